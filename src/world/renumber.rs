//! Moving a state to rules that number their names differently, as after a reload or on opening a save.

use super::walk::{Leaf, Outcome, Sort, Traverse, Visitor};
use super::{Npc, State};
use crate::base::Id;
use crate::rules::Renumbering;

impl Visitor for Renumbering<'_> {
    const DROPS_THE_PAST: bool = true;

    fn definition<I: Id>(&self, sort: Sort, id: I) -> Result<I, String> {
        sort(self).require(id)
    }

    fn leaf(&self, _: Leaf) -> Outcome {
        Ok(())
    }
}

impl State {
    /// Renumbers the state in place. A memory, a cooldown or the like is dropped if the new rules lack its
    /// definition. Anything else that they lack is an error, and leaves the state half done.
    pub fn renumber(&mut self, numbers: &Renumbering) -> Outcome {
        self.walk(numbers)?;
        self.npcs.everyone_mut().for_each(|npc| reorder(npc, numbers));
        self.teams.values_mut().for_each(|team| team.targets.sort_by_key(|target| target.goods));
        let scripts = std::mem::take(&mut self.scripts).into_iter();
        self.scripts
            .extend(scripts.filter_map(|((object, goal), run)| {
                Some(((object, numbers.goals.require(goal).ok()?), run))
            }));
        let accounts = std::mem::take(&mut self.accounts).into_iter();
        self.accounts.extend(
            accounts
                .filter_map(|((item, cause), sum)| Some(((numbers.items.require(item).ok()?, cause), sum))),
        );
        Ok(())
    }
}

/// Reorders the lists of an NPC that follow the order of the rules.
fn reorder(npc: &mut Npc, numbers: &Renumbering) {
    npc.roles.sort_unstable();
    let levels = std::mem::replace(&mut npc.levels, vec![None; numbers.gauges.new_count]);
    for (old, level) in levels.into_iter().enumerate() {
        if let Some(new) = numbers.gauges.get(old) {
            npc.levels[new] = level;
        }
    }
    if !numbers.axes.is_identity() {
        let amounts = std::mem::replace(&mut npc.personality, vec![0.0; numbers.axes.new_count]);
        for (old, amount) in amounts.into_iter().enumerate() {
            match numbers.axes.get(old) {
                Some(new) => npc.personality[new] = amount,
                None => npc.personality.push(amount),
            }
        }
    }
}

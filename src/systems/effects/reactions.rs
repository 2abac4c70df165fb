//! Running reactions, whether an event has set them off or their interval has come round.

use std::sync::Arc;

use super::budget;
use crate::base::Id;
use crate::rules::{ReactionId, Reactor};
use crate::systems::Scene;
use crate::world::{Event, NpcId, Party, Scope};

impl Scene {
    /// Runs the timed reactions that are due. Once the budget is spent the rest are queued, so one busy rule cannot
    /// starve the others.
    pub(super) fn run_timers(&mut self) {
        let (rules, now) = (Arc::clone(&self.world.rules), self.world.now());
        for &(id, every) in &rules.reactions.timed {
            let (world, reactor) = (&self.world, rules.reactions.all[id].reactor);
            let due: Vec<Party> = match reactor {
                Reactor::World => Vec::from_iter(now.is_turn(every, 0).then_some(Scope::COLONY.doer)),
                Reactor::Object(_) => {
                    world.index.due(id, every, now).filter_map(|object| world.party_of(object)).collect()
                }
                // Each NPC has its own tick of the interval, so that a flock does not act as one.
                _ => {
                    let turns = ((every - now.0 % every) as usize % every as usize..world.state.npcs.len())
                        .step_by(every as usize);
                    turns.map(|index| Party::Npc(NpcId::from_index(index))).collect()
                }
            };
            self.charge(due.len() * budget::LOOK, &rules.names.reactions[id]);
            for party in due {
                let world = &self.world;
                let is_there = match party {
                    Party::Npc(npc) => world.npc(npc).is_alive() && world.is_reactor(party, reactor),
                    Party::Object(_) => world.object_of(party).is_some_and(|object| object.since < now),
                    Party::Tile(_) | Party::Team(_) => true,
                };
                let scope = world.scope(party, None);
                if is_there && !self.budget.is_spent() {
                    self.react(id, scope);
                } else if is_there && !self.world.set_off(id, scope) {
                    return;
                }
            }
        }
    }

    /// Runs a reaction if its conditions hold, testing the cheapest first.
    pub(super) fn react(&mut self, id: ReactionId, mut scope: Scope) {
        let rules = Arc::clone(&self.world.rules);
        let (reaction, name) = (&rules.reactions.all[id], &rules.names.reactions[id]);
        if !(self.afford(8 * budget::LOOK, name)
            && reaction.when.matches(&self.tags_of(scope.doer))
            && self.roll(reaction.chance))
        {
            return;
        }
        let at = self.world.area_of(scope.doer).at;
        if let Some(near) = &reaction.near {
            let found = self.around(
                scope.doer,
                near.filter.within.unwrap_or(1),
                near.sort(),
                &near.filter,
                &scope,
                name,
            );
            let Some(nearest) = found.into_iter().min_by_key(|&party| self.world.area_of(party).distance(at))
            else {
                return;
            };
            scope.target = Some(nearest);
        }
        if self.holds(&reaction.requires, &scope, name) && self.afford(budget::CHANGE / 8, name) {
            self.world.emit(Event::Reacted { reaction: name.to_owned(), npc: scope.doer.npc(), at });
            self.apply_effects(&reaction.then, &scope);
        }
    }
}

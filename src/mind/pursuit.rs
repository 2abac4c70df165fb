//! Aiming a goal where the player says, in place of where the NPC would choose.

use crate::base::{Pos, Rect};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, ItemId, TargetSpec, Verb};
use crate::world::{Reach, Target, TargetCandidate};

/// The way to pursue a goal at a place that the player has chosen.
pub fn candidate_at(
    view: &NpcView,
    goal: GoalId,
    at: Option<Pos>,
    item: Option<ItemId>,
) -> Result<TargetCandidate, Reason> {
    let target = &view.rules.goals[goal].target;
    if let (TargetSpec::None, Some(at)) = (target, at) {
        return view.free_candidate(goal, at, item);
    }
    let mut search = Search { wanted: 64, within: u32::MAX, explains: true, ..Search::new(view, goal) };
    super::plan::find_targets(&mut search, target, &[]);
    let is_there = |target: Target| at.is_none_or(|at| target.area().is_some_and(|area| area.contains(at)));
    let fits = |candidate: &TargetCandidate| {
        is_there(candidate.target) && (item.is_none() || candidate.item == item)
    };
    let rejection = || {
        search
            .rejected
            .iter()
            .find(|(target, _)| is_there(*target))
            .map_or(Reason::KnowsNone, |&(_, reason)| reason)
    };
    search.candidates.iter().copied().find(fits).ok_or_else(rejection)
}

impl NpcView<'_> {
    /// A goal with no target of its own can be aimed at anything: someone, something, or a tile.
    fn free_candidate(&self, goal: GoalId, at: Pos, item: Option<ItemId>) -> Result<TargetCandidate, Reason> {
        if !self.map_size().contains(at) {
            return Err(Reason::Unreachable);
        }
        let does = |verb: fn(&Verb) -> bool| self.rules.goals[goal].steps.iter().any(|step| verb(&step.verb));
        let person =
            self.me.knowledge.people.iter().find(|seen| seen.at == at).filter(|_| does(Verb::needs_person));
        let thing = self.known_at(at).filter(|_| does(Verb::needs_object));
        if let Some(known) = thing.filter(|_| person.is_none()) {
            self.may_use(self.rules.goals[goal].access(), known)?;
        }
        let target = match (person, thing) {
            (Some(seen), _) => Target::Npc(seen.npc, at),
            (None, _) if does(Verb::needs_person) => return Err(Reason::NoOneThere),
            (None, Some(known)) => Target::Object(known.spot),
            (None, None) if does(|verb| verb.needs_object() && !matches!(verb, Verb::Put(_))) => {
                return Err(Reason::Empty);
            }
            (None, None) if self.is_open(at) => Target::Tile(at),
            (None, None) => Target::Edge(at),
        };
        let area = target.area().unwrap_or(Rect::tile(at));
        if !self.can_reach(if matches!(target, Target::Tile(_)) {
            Reach::Onto(at)
        } else {
            Reach::Beside(area)
        }) {
            return Err(Reason::Unreachable);
        }
        if let Some(known) = thing.filter(|_| does(|verb| matches!(verb, Verb::Collect(_)))) {
            let item =
                item.or_else(|| known.holds.iter().next().map(|(item, _)| item)).ok_or(Reason::Empty)?;
            let count = self.available(known, item)?.min(self.room_for(item));
            return if count > 0 {
                Ok(self.source_candidate(known, item, count))
            } else {
                Err(Reason::PackFull)
            };
        }
        let item = item
            .or(self.me.pack.iter().next().map(|(item, _)| item))
            .filter(|&item| self.me.pack.count(item) > 0);
        if item.is_none() && does(|verb| matches!(verb, Verb::Put(_) | Verb::Give(..))) {
            return Err(Reason::NotCarried);
        }
        // A load is put down whole, but gifts go one at a time.
        let count = item.map_or(0, |item| if person.is_some() { 1 } else { self.me.pack.count(item) });
        Ok(TargetCandidate { target, item, count, ..TargetCandidate::default() })
    }
}

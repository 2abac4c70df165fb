//! The slots of a smart object: who holds them, and which one an NPC can take.

use crate::base::Pos;
use crate::beliefs::{NpcView, Reason};
use crate::rules::GoalId;
use crate::world::{Claimed, NpcId, Reach, Spot};

impl NpcView<'_> {
    /// A goal's slots and script belong to its own target, not to what its plan visits on the way.
    pub(super) fn is_target_of(&self, goal: GoalId, spot: Spot) -> bool {
        self.rules.goals[goal].target.kinds().any(|kind| kind == spot.kind)
    }

    pub(super) fn slot_holders(&self, spot: Spot, goal: GoalId) -> impl Iterator<Item = NpcId> {
        let slots = 0..self.rules.goals[goal].usage.slots.len() as u8;
        slots.filter_map(move |slot| self.claimant(Claimed::Slot(spot.object, goal, slot)))
    }

    /// The nearest slot that this NPC can take; `None` if the goal has no slots.
    pub(super) fn free_slot(&self, spot: Spot, goal: GoalId) -> Result<Option<u8>, Reason> {
        if self.phase(spot.object, goal).is_some_and(|phase| !phase.is_open()) {
            return Err(Reason::Closed);
        }
        let slots = self.rules.goals[goal].usage.slots.iter().zip(0u8..);
        // A bed has room for one, whether to sleep or to mend.
        let is_in_other_use = |place: Option<Pos>| {
            let place_of =
                |goal: GoalId, number| self.rules.goals[goal].usage.slots.get(usize::from(number))?.at;
            let is_there =
                |what| matches!(what, Claimed::Slot(_, other, number) if place_of(other, number) == place);
            place.is_some() && self.claims_on(spot.object).any(|claim| is_there(claim.what))
        };
        let verdicts = slots.map(|(slot, number)| match spot.reach_of(slot, self.rules) {
            _ if !slot.when.matches(&self.tags) => Err((3, Reason::SlotNotForThem)),
            Reach::Onto(at) if !self.is_open(at) => Err((2, Reason::SlotBlocked)),
            reach if !self.can_reach(reach) => Err((1, Reason::Unreachable)),
            _ if self.claimant(Claimed::Slot(spot.object, goal, number)).is_some()
                || is_in_other_use(slot.at) =>
            {
                Err((0, Reason::NoFreeSlot))
            }
            Reach::Onto(at) => Ok((self.me.at.distance(at), number)),
            Reach::Beside(area) => Ok((area.distance(self.me.at), number)),
        });
        // Failing a slot, report the one that came closest to being usable.
        let best =
            verdicts.min_by_key(|verdict| verdict.map(|(distance, _)| distance).map_err(|(rank, _)| rank));
        best.map(|verdict| verdict.map(|(_, number)| number).map_err(|(_, reason)| reason)).transpose()
    }
}

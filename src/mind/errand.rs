//! Scoring a candidate again once its plan is known.
//!
//! A candidate is first scored on the walk to its own target, since planning for every candidate would cost too much.
//! Its plan may go far out of the way, as when the hearth is at hand and the firewood is across the village.

use super::deliberation::{Candidate, Errand};
use super::{Deliberation, Prepared};
use crate::base::{Rect, tiles};
use crate::beliefs::NpcView;
use crate::utility::Standing;
use crate::world::PlanStep;

/// A plan that adds fewer tiles than this is not worth a second score.
const LEAST_DETOUR: f32 = 12.0;

impl Errand {
    fn of(candidate: &Candidate, plan: &[PlanStep], view: &NpcView) -> Option<Self> {
        // Without the planner's actions, a plan goes only where its candidate says.
        plan.iter().find_map(|step| step.action)?;
        let view = view.for_goal(candidate.goal);
        let whole = tiles(view.walk_through(plan.iter().flat_map(stops)));
        let detour = whole - tiles(view.walk_through(candidate.aim.stops()));
        (detour >= LEAST_DETOUR).then_some(Self { whole, detour })
    }
}

fn stops(step: &PlanStep) -> impl Iterator<Item = Rect> {
    let sources = step.binding.sources.iter().map(|stop| stop.spot.area);
    sources.chain(step.binding.target.area().filter(|_| step.binding.sources.is_empty()))
}

impl Deliberation {
    /// Counts the whole walk of a candidate's plan in its score. If that changes its standing, gives the chance with
    /// which it should keep a draw that it has won.
    pub(super) fn rescore_for_errand(
        &mut self,
        index: usize,
        prepared: &Prepared,
        view: &NpcView,
    ) -> Option<f32> {
        let (candidate, before) = (&mut self.candidates[index], self.entries[index]);
        if candidate.errand.is_some() {
            return None;
        }
        candidate.errand = Some(Errand::of(candidate, &prepared.plan, view)?);
        let goal = candidate.goal;
        self.score(index, &self.as_foreseen(view, goal));
        let after = self.entries[index];
        let is_out = after.tier != before.tier || after.standing == Standing::Withdrawn;
        if is_out || !self.selector.admits(&after) {
            return Some(0.0);
        }
        (after.score < before.score).then(|| self.selector_in_force().share_kept(before.score, after.score))
    }
}

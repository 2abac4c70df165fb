//! The most that a goal could score, found without looking for a target. Most goals end here.

use super::character::multiplier;
use super::offers::attraction;
use super::score::{LEAST_SCORE, Score};
use super::{inputs, sway};
use crate::beliefs::NpcView;
use crate::rules::{Consideration, GoalId};
use crate::world::{Priority, TargetCandidate};

/// An upper bound on a goal's base, from its weight and multipliers alone.
pub fn ceiling(view: &NpcView, id: GoalId) -> f32 {
    let goal = &view.rules.goals[id];
    let most = goal.scoring.weight * multiplier(view, id) * Priority::High.multiplier(Priority::High);
    if goal.offer.is_some() { goal.ceiling } else { goal.ceiling.min(most) }
}

/// Upper bounds on a goal's base and score for any target, as the NPC now is. This is far cheaper than finding a
/// target.
pub fn best_case(view: &NpcView, id: GoalId, role_priority: Priority) -> Score {
    /// A margin for rounding, since the real sums are done in another order.
    const MARGIN: f32 = 1.001;
    let (goal, selector_settings, view) =
        (&view.rules.goals[id], view.selector_settings(), &view.for_goal(id));
    let at_best = |it: &Consideration| match it.is_general {
        true => it.response.read(inputs::read(&it.input, view, &TargetCandidate::default())).weighted,
        false => 1.0,
    };
    let combined = goal.scoring.combine.apply(goal.scoring.consider.iter().map(at_best));
    if combined == 0.0 {
        return Score { base: 0.0, score: 0.0 };
    }
    let offered = goal.offer.map_or(1.0, |offer| match offer.distance < 0.0 {
        true => 1e6,
        false => attraction(view, goal, None) + offer.social.max(0.0),
    });
    let priority = if goal.task().is_some() { Priority::High } else { Priority::Normal };
    let base = (offered
        * combined
        * goal.scoring.weight
        * multiplier(view, id)
        * priority.multiplier(role_priority)
        * MARGIN)
        .min(goal.ceiling);
    let director = &view.me.director;
    let base = (base * sway::most_favour(view, id)).min(goal.ceiling);
    let bonuses = selector_settings.preference.abs()
        + (selector_settings.opinion * goal.opinion).abs()
        + selector_settings.incentive * (view.me.incentive(id) + director.incentive(id).max(0.0));
    Score { base, score: (base + bonuses).max(LEAST_SCORE) * MARGIN }
}

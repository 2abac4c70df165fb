//! The utility of one candidate, which is a goal and a target:
//!
//! ```text
//! base  = offer × considerations × weight × character × priority, up to the goal's ceiling
//! score = base + preference + incentive + opinion
//! ```
//!
//! The base says how much the candidate matters, and so decides whether it is urgent. The three bonuses
//! only tip the choice among candidates that matter about as much. A director can scale a base that
//! is not urgent, and add a fourth bonus, `urging`. All of that is in `sway.rs`.

use smallvec::SmallVec;

use super::breakdown::ScoreBreakdown;
use super::character::{multiplier, multipliers, opinion_of_company};
use super::inputs;
use super::offers::score_offer;
use super::sway::{self, Sway};
use crate::beliefs::NpcView;
use crate::rules::{Consideration, GoalId, Scoring};
use crate::utility::{Reading, cosine};
use crate::world::{Priority, TargetCandidate};

/// Anything that is not vetoed keeps some chance.
pub(super) const LEAST_SCORE: f32 = 0.001;

/// A candidate's utility before and after the bonuses.
#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub base: f32,
    pub score: f32,
}

fn formula(
    view: &NpcView,
    id: GoalId,
    candidate: &TargetCandidate,
    role_priority: Priority,
    mut breakdown: Option<&mut ScoreBreakdown>,
) -> Score {
    let (goal, settings, view) = (&view.rules.goals[id], view.selector_settings(), &view.for_goal(id));
    let trip_time = std::cell::OnceCell::new();
    let timed = view.timing(&trip_time);
    let readings = || read_all(&timed, &goal.scoring.consider, candidate);

    let combined = goal.scoring.combine.apply(readings().map(|reading| reading.weighted));
    let offered =
        goal.offer.map_or(1.0, |offer| score_offer(view, id, offer, candidate, breakdown.as_deref_mut()));
    let priority = candidate.priority.multiplier(role_priority);
    let product = offered * combined * goal.scoring.weight * multiplier(view, id) * priority;
    let own_base = product.min(goal.ceiling);
    let Sway { base, urging } = Sway::of(view, id, candidate, own_base);

    let preference = settings.preference * cosine(&view.me.personality, &goal.appeal);
    let incentive = settings.incentive * view.me.incentive(id);
    let opinion = settings.opinion * goal.opinion * opinion_of_company(view, id, candidate) / 100.0;
    // A base of 0 is a veto, which no bonus lifts.
    let score =
        if base > 0.0 { (base + preference + incentive + urging + opinion).max(LEAST_SCORE) } else { 0.0 };

    if let Some(breakdown) = breakdown {
        let raw = |it| {
            view.rules
                .raw_inputs(it)
                .into_iter()
                .map(|(_, input)| inputs::read(input, view, candidate))
                .collect()
        };
        *breakdown = ScoreBreakdown {
            readings: readings().collect(),
            raw: goal.scoring.consider.iter().map(raw).collect(),
            multipliers: multipliers(view, id).collect(),
            held_to: if own_base < product { own_base / product } else { 1.0 },
            favour: if base == own_base { 1.0 } else { base / own_base },
            combined,
            priority,
            urging,
            preference,
            incentive,
            opinion,
            ..std::mem::take(breakdown)
        };
    }
    Score { base, score }
}

/// The formula, with any of the director's influence that would be unfair to this candidate left out.
pub fn score(
    view: &NpcView,
    id: GoalId,
    candidate: &TargetCandidate,
    role_priority: Priority,
    breakdown: Option<&mut ScoreBreakdown>,
) -> Score {
    let view =
        sway::fair_view(view, candidate, |view| formula(view, id, candidate, role_priority, None).base);
    formula(&view, id, candidate, role_priority, breakdown)
}

/// Scores an incident or a policy as a goal is scored. Each consideration's reading comes with it.
pub fn score_for_team(view: &NpcView, scoring: &Scoring) -> (f32, SmallVec<[Reading; 6]>) {
    let readings =
        SmallVec::<[Reading; 6]>::from_iter(read_all(view, &scoring.consider, &TargetCandidate::default()));
    (scoring.combine.apply(readings.iter().map(|reading| reading.weighted)) * scoring.weight, readings)
}

fn read_all(
    view: &NpcView,
    consider: &[Consideration],
    candidate: &TargetCandidate,
) -> impl ExactSizeIterator<Item = Reading> {
    consider.iter().map(|it| it.response.read(inputs::read(&it.input, view, candidate)))
}

//! Every way in which a director sways a score. One rule covers them all: a director has no say in
//! what is urgent, and cannot make anything so.

use crate::beliefs::NpcView;
use crate::rules::GoalId;
use crate::world::TargetCandidate;

/// How much better an offer seems at the place that a director points to.
const VISIT_MULTIPLIER: f32 = 1.5;

/// What a director makes of a base.
pub(super) struct Sway {
    pub base: f32,
    /// Added to the score.
    pub urging: f32,
}

impl Sway {
    pub fn of(view: &NpcView, id: GoalId, candidate: &TargetCandidate, base: f32) -> Self {
        let (settings, director) = (view.selector_settings(), &view.me.director);
        match base < settings.urgent && !director.nudges.is_empty() {
            true => Self {
                base: favoured(view, id, candidate, base),
                urging: settings.incentive * director.incentive(id),
            },
            false => Self { base, urging: 0.0 },
        }
    }
}

/// The view to score a candidate in: without the director's biases, if it is urgent with them or without.
pub(super) fn fair_view<'a>(
    view: &NpcView<'a>,
    candidate: &TargetCandidate,
    base_in: impl Fn(&NpcView) -> f32,
) -> NpcView<'a> {
    let involves_others = candidate.target.npc().is_some() || candidate.crowding > 0.0;
    let is_urgent = |view: &NpcView| base_in(view) >= view.selector_settings().urgent;
    let is_unfair =
        involves_others && view.me.director.has_bias() && (is_urgent(view) || is_urgent(&view.impartial()));
    if is_unfair { view.impartial() } else { *view }
}

/// Whether the penalty for distance is waived. It is for a place that a director points to, unless that would make
/// the offer urgent.
pub(super) fn waives_distance(
    view: &NpcView,
    id: GoalId,
    candidate: &TargetCandidate,
    base_at_door: impl Fn() -> f32,
) -> bool {
    is_pointed_at(view, id, candidate)
        && base_at_door().min(view.rules.goals[id].ceiling) < view.selector_settings().urgent
}

/// The most that a director could multiply a goal's base by, whatever its target.
pub(super) fn most_favour(view: &NpcView, id: GoalId) -> f32 {
    let director = &view.me.director;
    director.favour(id).max(1.0) * director.place_to_visit(id).map_or(1.0, |_| VISIT_MULTIPLIER)
}

/// A base that is not urgent, after the director's filter.
fn favoured(view: &NpcView, id: GoalId, candidate: &TargetCandidate, base: f32) -> f32 {
    let (director, goal) = (&view.me.director, &view.rules.goals[id]);
    let most = (view.selector_settings().urgent * 0.99).min(goal.ceiling).max(base);
    let visit_multiplier = if is_pointed_at(view, id, candidate) { VISIT_MULTIPLIER } else { 1.0 };
    // An offer can be the only way to meet an urgent need, and yet score too little to be urgent itself.
    let is_needed = || {
        goal.usage
            .effects
            .iter()
            .any(|it| it.rate > 0.0 && view.urgency(it.on) >= view.selector_settings().urgent)
    };
    let favour = match director.favour(id) {
        ..1.0 if is_needed() => 1.0,
        favour => favour,
    };
    (base * favour * visit_multiplier).min(most)
}

fn is_pointed_at(view: &NpcView, id: GoalId, candidate: &TargetCandidate) -> bool {
    view.me.director.place_to_visit(id).is_some_and(|at| candidate.target.at() == Some(at))
}

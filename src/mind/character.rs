//! What an NPC's own character and opinions bring to a score.

use crate::beliefs::NpcView;
use crate::rules::GoalId;
use crate::world::{Origin, Target, TargetCandidate};

/// What the NPC's age, traits and conditions multiply this goal by.
pub(super) fn multipliers<'a>(
    view: &NpcView<'a>,
    goal: GoalId,
) -> impl Iterator<Item = (Origin, f32)> + use<'a> {
    let group = view.rules.goals[goal].group;
    view.me.status_effects(view.rules).filter_map(move |(origin, status_effect, strength)| {
        let by = status_effect.multiplier_for(goal, group)?;
        Some((origin, (1.0 + (by - 1.0) * strength).max(0.0)))
    })
}

/// The product of those multipliers, capped so that it stays finite.
pub(super) fn multiplier(view: &NpcView, goal: GoalId) -> f32 {
    multipliers(view, goal).fold(1.0, |product, (_, by)| f32::min(product * by, 1e6))
}

/// The opinion of the person aimed at, or the mean opinion of those already at the object.
pub(super) fn opinion_of_company(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> f32 {
    let opinion = |npc| view.regard_for(npc);
    match candidate.target {
        Target::Npc(npc, _) => opinion(npc),
        Target::Object(spot) if candidate.crowding > 0.0 => {
            let (sum, count) = view
                .slot_holders(spot, goal)
                .fold((0.0, 0.0), |(sum, count), npc| (sum + opinion(npc), count + 1.0));
            sum / f32::max(count, 1.0)
        }
        _ => 0.0,
    }
}

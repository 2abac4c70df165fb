//! Scoring what a smart object offers: the needs that it would meet, the company, and the way there.

use smallvec::SmallVec;

use super::breakdown::{EffectBreakdown, ScoreBreakdown};
use super::character::multiplier;
use super::{inputs, sway};
use crate::beliefs::NpcView;
use crate::rules::{Goal, GoalId, Offer};
use crate::world::TargetCandidate;

/// What an offer's effects seem to be worth to this NPC now, wherever the object is.
pub fn attraction(view: &NpcView, goal: &Goal, mut effects: Option<&mut Vec<EffectBreakdown>>) -> f32 {
    let (me, rules) = (view.me, view.rules);
    let mut total = 0.0;
    for effect in &goal.usage.effects {
        let gauge = &rules.gauges[effect.on];
        let (Some(motive), Some(_)) = (&gauge.motive, me.level(effect.on)) else { continue };
        let ahead = if view.selector_settings().forecast_offers { gauge.forecast as f32 } else { 0.0 };
        let level = view.forecast(effect.on, ahead);
        let urgency = gauge.urgency(level);
        let by_tags = effect.modifiers.iter().filter(|modifier| modifier.tags.overlaps(&view.tags));
        let by_tags = by_tags.map(|modifier| {
            (modifier.tag.as_str(), modifier.by * modifier.scaled_by.map_or(1.0, |id| me.strength(id)))
        });
        let by_character = me.status_effects(rules).filter_map(|(origin, status_effect, strength)| {
            let &(_, by) = status_effect.perceives.iter().find(|(on, _)| *on == effect.on)?;
            Some((origin.name(rules), by * strength))
        });
        let modifiers: SmallVec<[(&str, f32); 4]> = if urgency > 0.0 || effects.is_some() {
            by_tags.chain(by_character).collect()
        } else {
            SmallVec::new()
        };
        let seeming = modifiers.iter().fold(effect.perceived, |sum, (_, by)| sum + by).clamp(-100.0, 100.0);
        let value = urgency * motive.weight * seeming * 0.01;
        total += value;
        if let Some(effects) = &mut effects {
            effects.push(EffectBreakdown {
                on: effect.on,
                level,
                urgency,
                weight: motive.weight,
                forecast: me.forecast(effect.on, gauge.forecast as f32, rules),
                perceived: effect.perceived,
                modifiers: modifiers.iter().map(|&(name, by)| (name.to_owned(), by)).collect(),
                value,
            });
        }
    }
    total
}

pub(super) fn score_offer(
    view: &NpcView,
    id: GoalId,
    offer: Offer,
    candidate: &TargetCandidate,
    mut breakdown: Option<&mut ScoreBreakdown>,
) -> f32 {
    let goal = &view.rules.goals[id];
    let effects = attraction(view, goal, breakdown.as_deref_mut().map(|breakdown| &mut breakdown.effects));
    // Greatest when half of the slots are taken: company, and still room.
    let company = offer.social * 4.0 * candidate.crowding * (1.0 - candidate.crowding);
    let mut remoteness = offer.distance * libm::log1pf(inputs::distance(view, candidate));
    if sway::waives_distance(view, id, candidate, || {
        (effects + company) * goal.scoring.weight * multiplier(view, id)
    }) {
        remoteness = 0.0;
    }
    if let Some(breakdown) = breakdown {
        (breakdown.company, breakdown.remoteness) = (company, remoteness);
    }
    (effects + company - remoteness).max(0.0)
}

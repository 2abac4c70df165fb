//! The word beside an NPC in the roster that says what is most wrong with it.

use super::token::is_hurt;
use crate::base::text::spaced;
use crate::rules::Rules;
use crate::world::Npc;

/// The one thing about an NPC that the player would most want to know: "thirsty", "drunk".
#[derive(Clone, Debug)]
pub struct Worry {
    pub word: String,
    /// A shorter form, for where `word` will not fit.
    pub brief: Option<String>,
    pub is_grave: bool,
    /// No harm will come of it.
    pub is_slight: bool,
    /// It matters more than what they are doing.
    pub comes_first: bool,
}

impl Worry {
    /// A need is mentioned once it presses this hard.
    const URGENCY: f32 = 0.42;

    pub(super) fn of(npc: &Npc, is_fighting: bool, rules: &Rules) -> Option<Self> {
        let conditions = || {
            npc.conditions().map(|id| &rules.conditions[id]).filter(|it| !it.is_quiet && it.tale.is_none())
        };
        // In a fight, the one thing that matters is how it is going.
        let vital = rules
            .gauges
            .iter()
            .filter(|(_, gauge)| gauge.stat.death.is_some())
            .find_map(|(id, gauge)| Some((gauge, npc.level(id)?.value)));
        if let Some((gauge, level)) = vital.filter(|_| is_fighting) {
            return Some(Self {
                word: format!("{} {level:.0}%", spaced(&gauge.name)),
                brief: Some(format!("{level:.0}%")),
                is_grave: is_hurt(npc, rules),
                is_slight: level >= 99.5,
                comes_first: level < 99.5,
            });
        }
        // Several stats can kill at 0. Only a drop in the first is called being hurt.
        let is_wounded = vital.is_some_and(|(gauge, level)| level < 0.75 * gauge.start);
        let grave = conditions()
            .find(|it| it.alert)
            .map(|it| spaced(&it.name))
            .or_else(|| is_hurt(npc, rules).then(|| if is_wounded { "hurt" } else { "weak" }.to_owned()));
        let needs = rules.gauges.iter().filter_map(|(id, gauge)| {
            Some((gauge.urgency(npc.level(id)?.value) * gauge.motive.as_ref()?.weight, gauge))
        });
        let need = needs.filter(|&(urgency, _)| urgency >= Self::URGENCY).max_by(|a, b| a.0.total_cmp(&b.0));
        let is_slight = need.is_none_or(|(_, gauge)| gauge.fatal_after().is_none());
        let need = need
            .map(|(_, gauge)| gauge.adjective())
            .or_else(|| conditions().next().map(|it| spaced(&it.name)));
        // No one is called bored with an enemy about.
        let need = need.filter(|_| !is_slight || !npc.situation.overlaps(&rules.tags.danger_known));
        Some(Self {
            brief: None,
            is_grave: grave.is_some(),
            is_slight,
            comes_first: grave.is_some(),
            word: grave.or(need).filter(|_| npc.is_alive())?,
        })
    }
}

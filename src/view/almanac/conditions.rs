//! The page about a condition.

use super::page::Article;
use super::phrases;
use crate::base::text::{reading, spaced};
use crate::rules::{ConditionId, GaugeId, Rules, TargetSpec};

pub fn write(id: ConditionId, rules: &Rules, article: &mut Article) {
    let condition = &rules.conditions[id];
    let bound = |side: &'static str| {
        move |&(gauge, level): &(GaugeId, f32)| {
            format!("{} is {side} {}", spaced(&rules.gauges[gauge].name), reading(level))
        }
    };
    article.list(
        "Holds while",
        condition.below.iter().map(bound("under")).chain(condition.above.iter().map(bound("over"))),
    );
    phrases::status_effect(&condition.status_effect, rules, article);
    let is_sought = |target: &TargetSpec| matches!(target, TargetSpec::Npc { query, .. } if query.asks_for(&condition.status_effect.tags));
    for (goal, it) in rules.goals.iter().filter(|(_, it)| is_sought(&it.target)) {
        let job = rules.roles.values().find(|role| role.is_job && role.goals.contains(&goal));
        let whose = job.map(|role| format!(", by the {}", spaced(&role.name))).unwrap_or_default();
        article.say("Brings on", format!("{}{whose}", it.title));
    }
}

//! `[rules.choice]`: how an NPC chooses, and how readily it changes its mind. A type may override it.

use super::source::Value;
use crate::utility::{Method, Selector};

#[derive(Clone, Copy, Debug)]
pub struct SelectorSettings {
    pub selector: Selector,
    /// How many times better a new candidate must be to displace what is under way.
    pub momentum: f32,
    /// The weight of personality against a candidate's appeal.
    pub preference: f32,
    /// The weight of long-term leanings.
    pub incentive: f32,
    /// The weight of opinions of other people.
    pub opinion: f32,
    /// Ticks between looks at the alternatives.
    pub interval: u32,
    /// The chance, each tick, of an early look.
    pub glance: f32,
    /// How many targets of one goal are scored.
    pub targets: usize,
    /// How many states the planner may expand.
    pub plan_budget: usize,
}

impl SelectorSettings {
    pub(super) fn overridden(self, table: Option<Value>) -> Self {
        let Some(fields) = table.map(Value::fields) else { return self };
        let number = |key, default| fields.read(key, Value::not_negative).unwrap_or(default);
        let share = |key, default| fields.read(key, |value| value.number_in(0.0..=1.0)).unwrap_or(default);
        let limit = |key, most, default| {
            fields.read(key, |value| value.whole_in(1..=most)).map_or(default, |n: u32| n as usize)
        };
        let temperature = fields.read("temperature", |value| match value.not_negative()? {
            0.0 => value
                .refuse("the temperature must be above 0", "to always take the best, set method = \"best\""),
            temperature => Some(temperature),
        });
        Self {
            selector: Selector {
                method: fields
                    .read("method", |value| value.word("method", &Method::NAMED))
                    .unwrap_or(self.selector.method),
                minimum: number("minimum", self.selector.minimum),
                urgent: number("urgent", self.selector.urgent),
                top: limit("top", 1000, self.selector.top),
                share: share("share", self.selector.share),
                temperature: temperature.unwrap_or(self.selector.temperature),
            },
            momentum: number("momentum", self.momentum),
            preference: number("preference", self.preference),
            incentive: number("incentive", self.incentive),
            opinion: number("opinion", self.opinion),
            interval: fields.read("interval", Value::positive).unwrap_or(self.interval),
            glance: share("glance", self.glance),
            targets: limit("targets", 16, self.targets),
            plan_budget: limit("plan_budget", super::limits::PLAN_BUDGET, self.plan_budget),
        }
    }
}

impl Default for SelectorSettings {
    fn default() -> Self {
        Self {
            selector: Selector {
                method: Method::Weighted,
                minimum: 0.05,
                urgent: 0.8,
                top: 3,
                share: 0.2,
                temperature: 1.0,
            },
            momentum: 1.25,
            preference: 0.1,
            incentive: 0.1,
            opinion: 0.1,
            interval: 30,
            glance: 0.0,
            targets: 3,
            plan_budget: 500,
        }
    }
}

//! `[rules.choice]`: how an NPC chooses, and how readily it changes its mind.

use super::declare::*;
use super::limits;
use super::source::{Node, Value};
use crate::utility::{Method, Selector};
use serde::Serialize;

table! {
    /// How an NPC chooses among its candidates. A type's own `choice` overrides any of these keys.
    #[derive(Clone, Copy, Debug, Default)]
    pub struct SelectorSettings("Choice") {
        /// How scores become chances.
        method: Method = word("method", &Method::NAMED).or("weighted"),
        /// How many of the best the method `top` draws among.
        top: usize = whole_in(1..=1000).map(|top: u32| top as usize).or(3),
        /// How far below the best the method `percentile` reaches, as a share of the best.
        share: f32 = share().or(0.2),
        /// For the method `softmax`. The higher it is, the more even the chances are.
        temperature: f32 = not_negative()
            .unless(|&it| it == 0.0, "the temperature must be above 0", "to always take the best, set method = \"best\"")
            .or(1),
        /// A candidate whose chance would be less than this share of the likeliest one's is left out of the draw.
        long_shot: f32 = share().or(0),
        /// A candidate whose base score is lower than this drops out.
        minimum: f32 = not_negative().or(0.05),
        /// A candidate whose base score is this high shuts out all that are not.
        urgent: f32 = not_negative().or(0.8),
        /// Among urgent candidates, the best is taken whatever the `method`.
        firm: bool = switch(),
        /// The method also shares each goal's chance among its targets. Otherwise the best target has all of it.
        among_targets: bool = switch(),
        /// An offer is scored by each motive's `forecast`, and not by its present value.
        forecast_offers: bool = switch(),
        /// How many times better a new candidate must be to displace what is under way.
        momentum: f32 = not_negative().or(1.25),
        /// The weight of the bonus for a personality that fits a goal's `appeal`.
        preference: f32 = not_negative().or(0.1),
        /// The weight of the bonus for an NPC's `incentives`.
        incentive: f32 = not_negative().or(0.1),
        /// The weight of the bonus for liking those involved.
        opinion: f32 = not_negative().or(0.1),
        /// The ticks between one look at the alternatives and the next.
        interval: u32 = positive().or(30),
        /// The chance, in each tick, of an early look.
        glance: f32 = share().or(0),
        /// How many of the nearest targets of one goal are scored.
        targets: usize = whole_in(1..=16).map(|targets: u32| targets as usize).or(3),
        /// How many states the planner may expand for one plan.
        plan_budget: usize = whole_in(1..=limits::PLAN_BUDGET).map(|states| states as usize).or(500),
    }
}

impl SelectorSettings {
    /// A type's own keys, and where it has none, those that hold for `everyone`.
    pub(super) fn of_type(definition: Value, everyone: Option<Value>, cx: &Context) -> Self {
        let empty = Node::empty_table();
        let inherited =
            Self::info().keys.into_iter().filter_map(|key| Some((key.name, everyone?.peek(key.name)?)));
        let own = definition.peek("choice").unwrap_or(definition.as_if(&empty));
        Self::read(&own.fields().or_else(inherited), cx).unwrap_or_default()
    }

    pub fn selector(&self) -> Selector {
        let Self { method, minimum, urgent, top, share, temperature, .. } = *self;
        Selector { method, minimum, urgent, top, share, temperature }
    }
}

table! {
    /// One NPC's own way of choosing. What is left out stays as it was, which at first is what `choice` gives its type.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
    pub struct OwnChoice("Own choice") {
        /// How scores become chances.
        method: Option<Method> = word("method", &Method::NAMED).optional(),
        /// The weight of the bonus for a personality that fits a goal's `appeal`.
        preference: Option<f32> = not_negative().optional(),
        /// The weight of the bonus for its `incentives`.
        incentive: Option<f32> = not_negative().optional(),
        /// The weight of the bonus for liking those involved.
        opinion: Option<f32> = not_negative().optional(),
    }
}

impl OwnChoice {
    /// These, and where they say nothing, the `earlier` ones.
    pub fn over(self, earlier: Self) -> Self {
        Self {
            method: self.method.or(earlier.method),
            preference: self.preference.or(earlier.preference),
            incentive: self.incentive.or(earlier.incentive),
            opinion: self.opinion.or(earlier.opinion),
        }
    }

    pub fn applied_to(&self, usual: &SelectorSettings) -> SelectorSettings {
        SelectorSettings {
            method: self.method.unwrap_or(usual.method),
            preference: self.preference.unwrap_or(usual.preference),
            incentive: self.incentive.unwrap_or(usual.incentive),
            opinion: self.opinion.unwrap_or(usual.opinion),
            ..*usual
        }
    }
}

//! What the rules offer against a need: goals, buildings and goods.

use crate::rules::{Consideration, GaugeId, Goal, GoodsId, Group, Input, KindId, PolicyOrder, Rules};

/// Whether a goal is one that someone takes up for the sake of a motive.
pub fn answers_need(goal: &Goal, need: GaugeId, rules: &Rules) -> bool {
    let rises_with_it = |it: &Consideration| {
        let score = |input| it.response.read(input).weighted;
        match it.input {
            Input::Urgency(of) => of == need && score(1.0) > score(0.0),
            Input::Motive(of) | Input::Forecast(of) | Input::ForecastAtFinish(of) => {
                of == need && score(0.0) > score(100.0)
            }
            Input::Derived(_) => {
                let mut needs = rules.raw_inputs(it).into_iter().filter_map(|(_, input)| match *input {
                    Input::Urgency(of)
                    | Input::Motive(of)
                    | Input::Forecast(of)
                    | Input::ForecastAtFinish(of) => Some(of),
                    _ => None,
                });
                needs.next() == Some(need) && needs.all(|of| of == need)
            }
            _ => false,
        }
    };
    goal.usage.effects.iter().any(|it| it.on == need && it.rate + rules.gauges[need].rate > 0.0)
        || goal.group == Group::Needs && goal.scoring.consider.iter().any(rises_with_it)
}

/// Whether an object meets a need, by use, by harvest or by standing near.
pub fn helps(kind: KindId, need: GaugeId, rules: &Rules) -> bool {
    let is_aimed_at = |goal: &Goal| goal.target.kinds().any(|it| it == kind);
    rules.kind_meets(kind, need)
        || rules.goals.values().any(|goal| is_aimed_at(goal) && answers_need(goal, need, rules))
}

/// Whether goods meet a need, or fuel something that does.
pub fn supplies(goods: GoodsId, need: GaugeId, rules: &Rules) -> bool {
    let is_fuel = rules.kinds.iter().any(|(id, kind)| {
        kind.reserve.iter().flat_map(|it| &it.items).any(|&(item, _)| rules.covers(goods, item))
            && helps(id, need, rules)
    });
    is_fuel || rules.items_of(goods).all(|item| rules.items[item].effect_on(need) > 0.0)
}

/// Whether a policy orders something that meets a need.
pub fn serves(order: PolicyOrder, need: GaugeId, rules: &Rules) -> bool {
    match order {
        PolicyOrder::Build(kind, _) => helps(kind, need, rules),
        PolicyOrder::Plan(plan, _) => {
            rules.plans[plan].pieces.iter().flat_map(|(_, kinds)| kinds).any(|&it| helps(it, need, rules))
        }
        PolicyOrder::Stock(goods) => supplies(goods, need, rules),
        PolicyOrder::Buy(item, _) => supplies(item.into(), need, rules),
        _ => false,
    }
}

/// Whether a goal is chosen for a need that can kill. An effect that people do not perceive, such as beer's
/// on thirst, does not count.
pub fn is_vital(goal: &Goal, rules: &Rules) -> bool {
    let is_unnoticed = |need| goal.usage.effects.iter().any(|it| it.on == need && it.perceived == 0.0);
    rules.gauges.iter().any(|(need, it)| {
        it.fatal_after().is_some() && answers_need(goal, need, rules) && !is_unnoticed(need)
    })
}

//! Everything that could ever be had, made so, or scored, with luck.

use std::collections::BTreeSet;

use super::Presence;
use crate::base::{Id, IdSet};
use crate::planner::Facts;
use crate::rules::{
    Action, Consideration, EffectVerb, Fact, GaugeId, Goal, GoalId, GoodsId, Input, KindId, Rules,
    TargetSpec, Terms,
};

pub struct Reach {
    pub items: IdSet,
    pub kinds: BTreeSet<KindId>,
    pub facts: Facts,
    pub largest_pack: u32,
}

impl Reach {
    pub fn of(rules: &Rules, presence: Option<&Presence>, is_everywhere: impl Fn(KindId) -> bool) -> Self {
        let is_there =
            |&kind: &KindId| is_everywhere(kind) || presence.is_none_or(|it| it.kinds.contains(&kind));
        let packs = rules.types.values().map(|kind| kind.capacity).chain(presence.map(|it| it.largest_pack));
        let mut reach = Self {
            items: presence.map_or(IdSet::NONE, |it| it.items),
            kinds: rules.kinds.ids().filter(is_there).collect(),
            facts: presence.map_or(Facts::NONE, |it| it.facts),
            largest_pack: packs.max().unwrap_or(0),
        };
        let dropped = rules.types.values().flat_map(|kind| &kind.drops);
        let brought = rules
            .incidents
            .values()
            .flat_map(|it| it.arrival.iter().flat_map(|arrival| &arrival.newcomer.carries).chain(&it.brings));
        dropped.chain(brought).for_each(|(item, _)| reach.items.insert(item.index()));
        for market in rules.markets.values() {
            market
                .sells
                .iter()
                .map(|&(item, _)| item)
                .chain([market.money])
                .for_each(|item| reach.items.insert(item.index()));
        }
        for effect in rules.effects() {
            let made = match &effect.verb {
                EffectVerb::Gain(items)
                | EffectVerb::Drop(items)
                | EffectVerb::Place { holds: items, .. } => &items[..],
                EffectVerb::Exchange(terms) => &terms.gets,
                EffectVerb::Bring { newcomer, .. } => &newcomer.carries,
                _ => &[],
            };
            made.iter().for_each(|(item, _)| reach.items.insert(item.index()));
            match effect.verb {
                EffectVerb::Place { object: kind, .. } | EffectVerb::Transform(kind, _) => {
                    _ = reach.kinds.insert(kind)
                }
                EffectVerb::Exchange(Terms { pays_in: Some(money), ref gives, .. }) if !gives.is_empty() => {
                    reach.items.insert(money.index())
                }
                _ => {}
            }
        }
        reach.kinds.extend(rules.types.values().filter_map(|kind| kind.remains));
        let mut before = None;
        while before.replace((reach.items, reach.kinds.len(), reach.facts))
            != Some((reach.items, reach.kinds.len(), reach.facts))
        {
            reach.widen(rules);
        }
        reach
    }

    fn widen(&mut self, rules: &Rules) {
        for (id, kind) in rules.kinds.iter() {
            if kind.build.as_ref().is_some_and(|blueprint| self.has_all(&blueprint.materials, rules)) {
                self.kinds.insert(id);
            }
            if let Some(harvest) = kind.harvest.filter(|_| self.kinds.contains(&id)) {
                self.items.insert(harvest.item.index());
            }
        }
        for recipe in rules.recipes.values() {
            if self.has_all(&recipe.materials, rules)
                && self.has_target(&rules.actions[recipe.action].target, rules)
            {
                recipe.makes.iter().for_each(|(item, _)| self.items.insert(item.index()));
            }
        }
        for (number, fact) in rules.facts.iter().enumerate() {
            let is_so = match *fact {
                Fact::Has(goods, count) => {
                    self.has(goods, rules) && rules.least_bulk(&[(goods, count)]) <= self.largest_pack
                }
                Fact::Knows(kind) => self.kinds.contains(&kind),
                Fact::Plain(_) | Fact::Made(_) => rules
                    .actions
                    .values()
                    .any(|action| action.operator.effects.yes.contains(number) && self.allows(action, rules)),
            };
            if is_so {
                self.facts.insert(number);
            }
        }
    }

    pub fn has(&self, goods: GoodsId, rules: &Rules) -> bool {
        rules.goods[goods].overlaps(&self.items)
    }

    fn has_all(&self, materials: &[(GoodsId, u32)], rules: &Rules) -> bool {
        materials.iter().all(|&(goods, _)| self.has(goods, rules))
    }

    pub fn has_target(&self, target: &TargetSpec, rules: &Rules) -> bool {
        match *target {
            TargetSpec::Object { optional, floor, .. } => {
                optional || floor || target.kinds().any(|kind| self.kinds.contains(&kind))
            }
            TargetSpec::Item { goods, .. } => self.has(goods, rules),
            _ => true,
        }
    }

    pub fn allows(&self, action: &Action, rules: &Rules) -> bool {
        (action.operator.preconditions.yes & !self.facts).is_empty() && self.has_target(&action.target, rules)
    }
}

/// The highest base that a goal can have, before traits and priorities. With `empty`, while that motive is 0.
pub fn best_base(id: GoalId, empty: Option<GaugeId>, rules: &Rules) -> f32 {
    let goal = &rules.goals[id];
    let combined =
        goal.scoring.combine.apply(goal.scoring.consider.iter().map(|it| best_result(it, empty, rules)));
    (goal.offer.map_or(1.0, |offer| best_offer(goal, empty, rules) + offer.social.max(0.0))
        * combined
        * goal.scoring.weight)
        .min(goal.ceiling)
}

/// The least and the most that an input can read, if it cannot go beyond those.
pub fn bounds_of(input: &Input) -> Option<[f32; 2]> {
    Some(input.bounds()).filter(|bounds| bounds.is_strict).map(|bounds| [bounds.least, bounds.most])
}

pub fn best_result(consideration: &Consideration, empty: Option<GaugeId>, rules: &Rules) -> f32 {
    const SAMPLES: u16 = 200;
    let (input, response) = (&consideration.input, &consideration.response);
    let [least, most] = match (input, input.gauge().filter(|&gauge| Some(gauge) == empty)) {
        (Input::Urgency(_), Some(gauge)) => [rules.gauges[gauge].urgency(0.0); 2],
        (_, Some(_)) => [0.0; 2],
        _ => bounds_of(input).unwrap_or([f32::MIN, f32::MAX]),
    };
    let [from, to] = response.range.map(|end| end.clamp(least, most));
    let samples = (0..=SAMPLES).map(|sample| from + (to - from) * f32::from(sample) / f32::from(SAMPLES));
    samples.map(|input| response.read(input).weighted).fold(0.0, f32::max)
}

/// A need must be met whoever has it, so with `empty` only conditions are counted on, not traits.
fn best_offer(goal: &Goal, empty: Option<GaugeId>, rules: &Rules) -> f32 {
    let worth =
        goal.usage.effects.iter().filter(|effect| empty.is_none_or(|need| need == effect.on)).filter_map(
            |effect| {
                let gauge = &rules.gauges[effect.on];
                let by_tags = effect
                    .modifiers
                    .iter()
                    .filter(|it| empty.is_none() || it.scaled_by.is_none())
                    .map(|it| it.by);
                let traits = rules.traits.values().map(|it| &it.status_effect).filter(|_| empty.is_none());
                let status_effects = traits
                    .chain(rules.conditions.values().map(|it| &it.status_effect))
                    .chain(rules.ages.values().map(|it| &it.status_effect));
                let by_status = status_effects
                    .flat_map(|status_effect| &status_effect.perceives)
                    .filter(|(on, _)| *on == effect.on)
                    .map(|&(_, by)| by);
                let seeming = effect.perceived + by_tags.chain(by_status).filter(|&by| by > 0.0).sum::<f32>();
                let urgency = if empty.is_some() { gauge.urgency(0.0) } else { 1.0 };
                Some(urgency * gauge.motive.as_ref()?.weight * seeming.clamp(0.0, 100.0) / 100.0)
            },
        );
    worth.sum()
}

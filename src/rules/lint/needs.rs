//! Needs that nothing meets, or that can kill without ever coming first.

use super::Linter;
use super::reach::best_base;
use crate::base::Id;
use crate::base::english::with_article;
use crate::rules::{EffectVerb, GaugeId, Goal, GoalId, GoodsId, TargetSpec, TypeId, Verb, Who};

impl Linter<'_> {
    pub(super) fn check_needs(&self) {
        let rules = self.rules;
        for ((need, gauge), written) in rules.gauges.iter().zip(self.section("motives")) {
            let name = &gauge.name;
            let mut types =
                rules.types.iter().filter(|(_, kind)| kind.gauges().contains(need.index())).peekable();
            if types.peek().is_none() && written.is_new {
                let help = format!(
                    "to give it to colonists, write add_motives = [\"{name}\"] under [rules.types.human]"
                );
                written.body.warn(format!("no type has the need `{name}`, so no one will feel it"), help);
            } else if types.peek().is_none()
                && let Some(usual) =
                    self.section("types").get(crate::base::Id::index(rules.defaults.npc_type))
            {
                usual.at("motives").warn(
                    format!("this list replaces the usual one, so no one needs `{name}`"),
                    "to keep the usual needs too, write `add_motives`",
                );
            }
            if gauge.rate >= 0.0 || self.is_met_unasked(need) {
                continue;
            }
            let meeting: Vec<GoalId> = rules
                .goals
                .iter()
                .filter(|(_, goal)| self.meets(goal, need, false))
                .map(|(id, _)| id)
                .collect();
            let is_helped = rules.goals.values().any(|goal| self.meets(goal, need, true));
            for (id, kind) in types {
                let own = || meeting.iter().copied().filter(|&goal| self.can_choose(id, goal));
                let can_be_urgent = own().filter(|&goal| !rules.goals[goal].last_resort);
                let best = can_be_urgent
                    .map(|goal| (best_base(goal, Some(need), rules), goal))
                    .max_by(|a, b| a.0.total_cmp(&b.0));
                let urgent = kind.selector_settings.urgent;
                match best.or(own().next().map(|goal| (0.0, goal))) {
                    // Some needs are only ever met by someone else.
None if is_helped && meeting.is_empty() => continue,
                    None => written.body.warn(
                        format!("nothing satisfies the need `{name}` of {}", with_article(&kind.name)),
                        format!("add an offer with effects = [{{ on = \"{name}\", rate = 2, perceived = 70 }}], or a goal of theirs that raises it"),
                    ),
                    Some((best, goal)) if gauge.fatal_after().is_some() && best < urgent => written.at("fatal_after").warn(
                        format!("`{name}` can kill {} without ever becoming urgent", with_article(&kind.name)),
                        format!(
                            "at 0, `{}` scores at most {best:.2}, and urgent is {urgent}; raise its weight, ceiling or perceived value, or the need's weight",
                            rules.goals[goal].name
                        ),
                    ),
                    Some(_) => continue,
                }
                break;
            }
        }
        for (condition, written) in rules.conditions.values().zip(self.section("conditions")) {
            let is_closed = |&(gauge, above): &(GaugeId, f32)| {
                above >= 100.0 || condition.below.iter().any(|&(of, below)| of == gauge && below <= above)
            };
            if condition.above.iter().any(is_closed) || condition.below.iter().any(|&(_, below)| below <= 0.0)
            {
                let help = "it holds only while a value is over `above` and under `below`, and values run from 0 to 100";
                written.body.warn(format!("the condition `{}` can never hold", condition.name), help);
            }
        }
    }

    /// Whether a trait, a condition or an age meets the need, with no goal.
    fn is_met_unasked(&self, need: GaugeId) -> bool {
        let rules = self.rules;
        let mut rates = rules.status_effects().flat_map(|status_effect| &status_effect.rates);
        rates.any(|&(on, rate)| on == need && rate + rules.gauges[need].rate >= 0.0)
    }

    fn can_choose(&self, kind: TypeId, goal: GoalId) -> bool {
        let mut roles = self.rules.roles.iter().filter(|(_, role)| role.goals.contains(&goal));
        self.rules.goals[goal].offer.is_some() || roles.any(|(role, _)| self.is_held(role, Some(kind)))
    }

    /// Whether a goal or its plan raises the need: the doer's own, or with `of_others` someone else's.
    fn meets(&self, goal: &Goal, need: GaugeId, of_others: bool) -> bool {
        let rules = self.rules;
        let is_for = |who: Who| who == Who::Both || (who != Who::Doer) == of_others;
        let feeds = |goods: Option<GoodsId>| {
            let aimed_at = if let TargetSpec::Item { goods, .. } = goal.target { Some(goods) } else { None };
            let mut items = rules
                .items
                .iter()
                .filter(|&(item, _)| goods.or(aimed_at).is_none_or(|goods| rules.covers(goods, item)));
            items.any(|(id, item)| item.effect_on(need) > 0.0 && self.reach.items.contains(id.index()))
        };
        let from_object = if let TargetSpec::Object { kind, .. } = goal.target {
            &rules.kinds[kind].rates[..]
        } else {
            &[]
        };
        let rates = goal
            .usage
            .effects
            .iter()
            .map(|effect| (effect.on, effect.rate))
            .chain(from_object.iter().copied());
        let net_rate =
            rules.gauges[need].rate + rates.filter(|&(on, _)| on == need).map(|(_, rate)| rate).sum::<f32>();
        let planned = goal.actions.iter().flatten().flat_map(|&action| &rules.actions[action].steps);
        let raises = goal.steps.iter().chain(planned).any(|step| match step.verb {
            Verb::Use => !of_others && net_rate > 0.0,
            Verb::Effect(ref effect) if let EffectVerb::Change { on, ref by, .. } = effect.verb => {
                on == need && by.bounds().most > 0.0 && is_for(effect.aim.who.unwrap_or(Who::Doer))
            }
            Verb::Consume(goods, who) => is_for(who) && feeds(goods),
            _ => false,
        });
        raises && goal.scoring.weight > 0.0 && self.reach.has_target(&goal.target, rules)
    }
}

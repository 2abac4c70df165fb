//! Materials with no source, objects that are nowhere, and keys that do nothing.

use std::collections::{BTreeMap, BTreeSet};

use super::{Linter, Written};
use crate::base::english::with_article;
use crate::rules::source::Value;
use crate::rules::{GoodsId, KindId, TargetSpec};

impl<'a> Linter<'a> {
    pub(super) fn check_things(&self) {
        self.check_materials();
        self.check_whereabouts();
        let rules = self.rules;
        for (kind, written) in rules.kinds.values().zip(self.kinds.values()) {
            if kind
                .reserve
                .as_ref()
                .is_some_and(|reserve| !(reserve.when.mentioned() & !rules.global_tags()).is_empty())
            {
                let reserve = written.at("reserve");
                reserve.peek("when").unwrap_or(reserve).warn(
                    "a reserve's `when` sees only the time of day, the season and incidents",
                    "leave out the tags that only an NPC or a place can have",
                );
            }
            if written.has("accepts") && kind.room == 0 {
                written.at("accepts").warn(
                    format!("{} stores nothing, so `accepts` does nothing", with_article(&kind.name)),
                    "give it some `room`",
                );
            }
        }
        for (recipe, written) in rules.recipes.values().zip(self.section("recipes")) {
            let bulk = rules.least_bulk(&recipe.materials);
            if bulk > self.reach.largest_pack {
                let problem =
                    format!("these take up {bulk}, and the largest pack holds {}", self.reach.largest_pack);
                written.at("materials").warn(
                    problem,
                    "all of a recipe's materials are carried at once; use fewer, or raise `capacity`",
                );
            }
        }
        let terrains = rules.terrains.values().map(|it| (&it.look, &it.name)).zip(self.section("terrain"));
        let kinds = rules.kinds.values().map(|it| (&it.look, &it.name)).zip(self.kinds.values().copied());
        let mut symbols = BTreeMap::new();
        for ((look, name), written) in terrains.chain(kinds) {
            if let Some((symbol, (other, other_written))) =
                look.symbol.and_then(|it| Some((it, symbols.insert(it, (name, written))?)))
            {
                let place: Written = if written.is_new { written } else { other_written };
                place.at("symbol").warn(format!("`{symbol}` is the symbol of both {other} and {name}, and a map will take it as {name}"), "give one of them another");
            }
        }
    }

    /// Once for each material, where it is last asked for, which is in the author's own file if anywhere.
    fn check_materials(&self) {
        let rules = self.rules;
        let mut wanted: BTreeMap<GoodsId, (&str, Value<'a>)> = BTreeMap::new();
        let mut want = |materials: &[(GoodsId, u32)], by: &'a str, at: Value<'a>| {
            for &(goods, _) in materials.iter().filter(|&&(goods, _)| !self.reach.has(goods, rules)) {
                if !(at.is_built_in() && wanted.contains_key(&goods)) {
                    wanted.insert(goods, (by, at));
                }
            }
        };
        for (kind, written) in rules.kinds.values().zip(self.kinds.values()) {
            want(
                kind.build.as_ref().map_or(&[], |blueprint| &blueprint.materials),
                &kind.name,
                written.at("build"),
            );
        }
        for (recipe, written) in rules.recipes.values().zip(self.section("recipes")) {
            want(&recipe.materials, &rules.actions[recipe.action].name, written.at("materials"));
        }
        for (goal, written) in rules.goals.values().zip(self.goals.values()) {
            want(&goal.usage.serves, &goal.name, written.at("serves"));
            if let (TargetSpec::Item { goods, .. }, None) = (&goal.target, goal.offer) {
                want(&[(*goods, 1)], &goal.name, written.at("target"));
            }
        }
        for (goods, (by, at)) in wanted {
            let plant =
                rules.kinds.values().find(|kind| kind.harvest.is_some_and(|it| rules.covers(goods, it.item)));
            let recipe = rules
                .recipes
                .values()
                .find(|recipe| recipe.makes.iter().any(|&(item, _)| rules.covers(goods, item)));
            let help = match (plant, recipe) {
                (Some(plant), _) => format!("it is harvested from {}; put one on the map", with_article(&plant.name)),
                (_, Some(recipe)) => format!("the recipe `{}` makes it, but lacks its own materials or its workstation", rules.actions[recipe.action].name),
                _ => "add an object that it is harvested from or a recipe that makes it, or put some in a container".to_owned(),
            };
            at.warn(format!("`{}` has no source, and `{by}` needs it", &rules.names.goods[goods]), help);
        }
    }

    fn check_whereabouts(&self) {
        let rules = self.rules;
        let goals = rules.goals.values().map(|goal| (&goal.target, &goal.name));
        let mut told: BTreeSet<KindId> = BTreeSet::new();
        for (target, user) in goals.chain(rules.actions.values().map(|action| (&action.target, &action.name)))
        {
            // One that lacks only its materials has been told of already.
            if let &TargetSpec::Object { kind, optional: false, floor: false, ref others, .. } = target
                && others.is_empty()
                && !self.reach.kinds.contains(&kind)
                && rules.kinds[kind].build.is_none()
                && told.insert(kind)
            {
                let problem = format!(
                    "there is no {} in this world and none can be built, but `{user}` needs one",
                    rules.kinds[kind].name
                );
                self.kinds[kind]
                    .body
                    .warn(problem, "place one under [[objects]], or give it a `build` table");
            }
        }
    }
}

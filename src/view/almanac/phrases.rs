//! Rules in a few words, for every sort of page.

use super::page::{Article, Topic};
use crate::base::IdSet;
use crate::base::english::{listed, with_article};
use crate::base::text::{duration, reading, spaced};
use crate::rules::{GaugeId, GoodsId, KindId, Recipe, Requirement, Rules, StatusEffect, TargetSpec};

const TICKS_IN_AN_HOUR: f32 = 60.0;

pub fn signed(amount: f32) -> String {
    format!("{}{}", if amount > 0.0 { "+" } else { "" }, reading(amount))
}

/// "warmth +12 an hour".
pub fn hourly(gauge: GaugeId, rate: f32, rules: &Rules) -> String {
    format!("{} {} an hour", spaced(&rules.gauges[gauge].name), signed(rate * TICKS_IN_AN_HOUR))
}

pub fn materials(materials: &[(GoodsId, u32)], rules: &Rules) -> String {
    listed(&Vec::from_iter(materials.iter().map(|&(goods, count)| rules.counted(goods, count))), "and")
}

pub fn products(recipe: &Recipe, rules: &Rules) -> String {
    listed(&Vec::from_iter(recipe.makes.iter().map(|&(item, count)| rules.items[item].counted(count))), "and")
}

/// The kinds of object that a goal or an action aims at.
pub fn kinds_of(target: &TargetSpec) -> Vec<KindId> {
    match target {
        TargetSpec::Object { kind, others, .. } => [&[*kind], &others[..]].concat(),
        _ => Vec::new(),
    }
}

pub fn workplaces(recipe: &Recipe, rules: &Rules) -> Vec<KindId> {
    kinds_of(&rules.actions[recipe.action].target)
}

/// "2 bread from 1 flour at an oven, in 20 min".
pub fn recipe(recipe: &Recipe, rules: &Rules) -> String {
    let after = |word: &str, text: String| if text.is_empty() { text } else { format!(" {word} {text}") };
    let places = workplaces(recipe, rules).into_iter().map(|id| with_article(&spaced(&rules.kinds[id].name)));
    format!(
        "{}{}{}, in {}",
        products(recipe, rules),
        after("from", materials(&recipe.materials, rules)),
        after("at", listed(&Vec::from_iter(places), "or")),
        duration(recipe.work)
    )
}

pub fn requirements(requires: &[Requirement], rules: &Rules, article: &mut Article) {
    for requirement in requires {
        article.link("Needs", &requirement.about, rules.discovery_asked_by(requirement).map(Topic::Trait));
    }
}

/// All that it does to a body and its work: "work ×1.2", "mood +5".
pub fn changes(effect: &StatusEffect, rules: &Rules) -> Vec<String> {
    let factors = [
        ("walking", effect.speed),
        ("work", effect.work),
        ("blows dealt", effect.force),
        ("blows taken", effect.harm),
    ];
    let factors = factors.into_iter().filter(|&(_, by)| by != 1.0);
    (factors.map(|(what, by)| format!("{what} ×{}", reading(by))))
        .chain((effect.mood != 0.0).then(|| format!("mood {}", signed(effect.mood))))
        .chain(effect.rates.iter().map(|&(gauge, rate)| hourly(gauge, rate, rules)))
        .collect()
}

/// A tag means nothing by itself, so this tells what the rules make of having these.
pub fn consequences(tags: &IdSet, rules: &Rules, article: &mut Article) {
    let conditions = || rules.conditions.values();
    for condition in conditions().filter(|it| it.when.asks_for(tags)) {
        let (name, changes) = (spaced(&condition.name), changes(&condition.status_effect, rules));
        let text = if changes.is_empty() { name } else { format!("{name}: {}", changes.join(", ")) };
        article.say("Can bring", text);
    }
    article.list("Keeps off", conditions().filter(|it| it.when.rules_out(tags)).map(|it| spaced(&it.name)));
    let goals = || rules.goals.values();
    article.list("Allows", goals().filter(|it| it.when.asks_for(tags)).map(|it| it.title.clone()));
}

//! Rules in a few words, for every sort of page.

use super::page::{Article, Topic};
use crate::base::english::{counted, listed, with_article};
use crate::base::text::{duration, reading, spaced};
use crate::base::{IdSet, TICKS_PER_DAY};
use crate::rules::{GaugeId, GoodsId, KindId, Recipe, Requirement, Rules, StatusEffect};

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

/// As [`duration`], but to the half day.
pub fn span(ticks: u32) -> String {
    match ticks / TICKS_PER_DAY {
        0 | 1 => duration(ticks),
        _ => format!("{} days", (2.0 * ticks as f32 / TICKS_PER_DAY as f32).round() / 2.0),
    }
}

pub fn workplaces(recipe: &Recipe, rules: &Rules) -> Vec<KindId> {
    rules.actions[recipe.action].target.kinds().collect()
}

/// "2 bread from 1 flour at an oven, in 20 min".
pub fn recipe(recipe: &Recipe, rules: &Rules) -> String {
    let after = |word: &str, text: String| if text.is_empty() { text } else { format!(" {word} {text}") };
    let places = workplaces(recipe, rules).into_iter().map(|id| with_article(&spaced(&rules.kinds[id].name)));
    format!(
        "{}{}{}{}, in {}",
        products(recipe, rules),
        after("from", materials(&recipe.materials, rules)),
        after("at", listed(&Vec::from_iter(places), "or")),
        after(
            "by",
            if recipe.materials.is_empty() {
                rules.actions[recipe.action].doing.clone()
            } else {
                String::new()
            }
        ),
        duration(recipe.work)
    )
}

pub fn requirements(requires: &[Requirement], rules: &Rules, article: &mut Article) {
    for requirement in requires {
        article.link("Needs", &requirement.about, rules.discovery_asked_by(requirement).map(Topic::Trait));
    }
}

/// All that it does to a body and its work: "work ×1.2", "mood +5".
fn changes(effect: &StatusEffect, rules: &Rules) -> Vec<String> {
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

pub fn status_effect(effect: &StatusEffect, rules: &Rules, article: &mut Article) {
    article.list("Changes", changes(effect, rules));
    let goals = effect.goals.iter().map(|&(goal, by)| (rules.goals[goal].labelled(None), by));
    let groups = effect.groups.iter().map(|&(group, by)| (format!("any {} goal", group.name()), by));
    let factors = Vec::from_iter(groups.chain(goals));
    let scaled = |(what, by): &(String, f32)| format!("{what} ×{}", reading(*by));
    article.list("Keener", factors.iter().filter(|(_, by)| *by > 1.0).map(scaled));
    article.list("Less keen", factors.iter().filter(|(_, by)| 0.0 < *by && *by < 1.0).map(scaled));
    article.list("Never", factors.iter().filter(|(_, by)| *by == 0.0).map(|(what, _)| what.clone()));
    let values =
        effect.perceives.iter().map(|&(on, by)| format!("{} {}", spaced(&rules.gauges[on].name), signed(by)));
    article.list("Values", values);
    consequences(&effect.tags, rules, article);
    if let Some(aura) = &effect.aura {
        article.say("Felt by", format!("everyone within {}, as below", counted(aura.tiles as usize, "tile")));
        consequences(&aura.tags, rules, article);
    }
}

/// A tag means nothing by itself, so this tells what the rules make of having these.
pub fn consequences(tags: &IdSet, rules: &Rules, article: &mut Article) {
    let conditions = || rules.conditions.iter();
    for (id, condition) in conditions().filter(|(_, it)| it.when.asks_for(tags)) {
        let (name, changes) = (spaced(&condition.name), changes(&condition.status_effect, rules));
        let link = (!condition.is_quiet).then_some(Topic::Condition(id));
        match changes.is_empty() {
            true if condition.is_quiet => {}
            true => article.link("Leads to", name, link),
            false => article.link("Leads to", format!("“{name}”: {}", changes.join(", ")), link),
        }
    }
    let averted = conditions()
        .filter(|(_, it)| it.when.rules_out(tags) && !changes(&it.status_effect, rules).is_empty());
    article.list("Prevents", averted.map(|(_, it)| format!("“{}”", spaced(&it.name))));
    let goals = || rules.goals.values();
    article.list("Allows", goals().filter(|it| it.when.asks_for(tags)).map(|it| it.title.clone()));
}

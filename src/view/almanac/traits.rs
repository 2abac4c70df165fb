//! The page about a trait or a discovery.

use super::page::{Article, Topic};
use super::phrases::{self, signed};
use crate::base::text::{reading, spaced};
use crate::rules::{EffectVerb, Rules, TraitId};

pub fn write(id: TraitId, rules: &Rules, article: &mut Article) {
    let effect = &rules.traits[id].status_effect;
    if rules.is_discovery(id) {
        discovery(id, rules, article);
    }
    article.list("Changes", phrases::changes(effect, rules));
    let groups = effect.groups.iter().map(|&(group, by)| (format!("all {} goals", group.name()), by));
    let factors = Vec::from_iter(
        effect.goals.iter().map(|&(goal, by)| (rules.goals[goal].title.clone(), by)).chain(groups),
    );
    let scaled = |(what, by): &(String, f32)| format!("{what} ×{}", reading(*by));
    article.list("Drawn to", factors.iter().filter(|(_, by)| *by > 1.0).map(scaled));
    article.list("Shuns", factors.iter().filter(|(_, by)| *by < 1.0).map(scaled));
    let values =
        effect.perceives.iter().map(|&(on, by)| format!("{} {}", spaced(&rules.gauges[on].name), signed(by)));
    article.list("Values", values);
    phrases::consequences(&effect.tags, rules, article);
    if let Some(aura) = &effect.aura {
        article.say("Felt by", format!("everyone within {} tiles, as below", aura.tiles));
        phrases::consequences(&aura.tags, rules, article);
    }
    for (other, it) in rules.traits.iter() {
        if it.excludes.contains(&id) || rules.traits[id].excludes.contains(&other) {
            article.link("Seldom with", spaced(&it.name), Some(Topic::Trait(other)));
        }
    }
    let gives = |verb: &EffectVerb| matches!(*verb, EffectVerb::GiveTrait(given, strength) if given == id && strength > 0.0);
    article.list("Comes of", rules.effects().filter(|it| gives(&it.verb)).map(|it| spaced(&it.rule)));
}

fn discovery(id: TraitId, rules: &Rules, article: &mut Article) {
    let named = |other: TraitId| (spaced(&rules.traits[other].name), Some(Topic::Trait(other)));
    if let Some(discovery) = &rules.traits[id].discovery {
        for (name, link) in discovery.after.iter().copied().map(named) {
            article.link("Follows", name, link);
        }
        phrases::requirements(&discovery.requires, rules, article);
    }
    for kind in rules.buildings_that_need(id) {
        article.link("Builds", spaced(&rules.kinds[kind].name), Some(Topic::Object(kind)));
    }
    for (_, recipe) in rules.recipes.iter().filter(|&(recipe, _)| rules.discovery_for(recipe) == Some(id)) {
        let product = recipe.makes.first().map(|&(item, _)| Topic::Item(item));
        article.link("Makes", phrases::recipe(recipe, rules), product);
    }
    for (name, link) in
        rules.discoveries().filter(|(_, it)| it.after.contains(&id)).map(|(next, _)| named(next))
    {
        article.link("Leads to", name, link);
    }
}

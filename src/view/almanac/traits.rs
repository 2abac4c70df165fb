//! The page about a trait, a discovery or an ambition.

use super::page::{Article, Topic};
use super::phrases::{self, signed};
use crate::base::text::spaced;
use crate::rules::{Input, Reactor, Rules, TraitId};

pub fn write(id: TraitId, rules: &Rules, article: &mut Article) {
    if rules.is_discovery(id) {
        discovery(id, rules, article);
    }
    if let Some(ambition) = &rules.traits[id].ambition {
        phrases::requirements(&ambition.requires, rules, article);
    }
    phrases::status_effect(&rules.traits[id].status_effect, rules, article);
    leanings(id, rules, article);
    let reactions =
        rules.reactions.all.values().filter(|it| matches!(it.reactor, Reactor::Trait(own) if own == id));
    reactions.for_each(|reaction| article.say("Also", &reaction.about));
    for (other, it) in rules.traits.iter() {
        if it.excludes.contains(&id) || rules.traits[id].excludes.contains(&other) {
            article.link("Seldom with", spaced(&it.name), Some(Topic::Trait(other)));
        }
    }
}

/// Goals and offers can also name a trait, in a consideration or in how good an effect looks.
fn leanings(id: TraitId, rules: &Rules, article: &mut Article) {
    let tags = &rules.traits[id].status_effect.tags;
    for goal in rules.goals.values() {
        for effect in &goal.usage.effects {
            for modifier in effect.modifiers.iter().filter(|it| it.tags.overlaps(tags)) {
                let (need, by) = (spaced(&rules.gauges[effect.on].name), signed(modifier.by));
                article.say("Expects", format!("{need} {by} from {}", goal.title));
            }
        }
    }
    let is_read = |(_, input): &(&str, &Input)| match input {
        Input::TraitStrength(read) => *read == id,
        Input::Tag(read) => read.overlaps(tags),
        _ => false,
    };
    let swayed = rules.goals.values().filter(|goal| {
        goal.scoring.consider.iter().any(|consideration| rules.raw_inputs(consideration).iter().any(is_read))
    });
    article.list("Bears on", swayed.map(|goal| goal.title.clone()));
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

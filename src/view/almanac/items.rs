//! The page about an item.

use std::sync::Arc;

use super::page::{Article, Topic};
use super::phrases::{self, signed};
use crate::base::text::{duration, reading, spaced};
use crate::rules::{Effect, EffectVerb, GoodsId, ItemId, Reactor, Rules};

pub fn write(id: ItemId, rules: &Rules, article: &mut Article) {
    let item = &rules.items[id];
    let effects =
        item.effects.iter().map(|&(on, by)| format!("{} {}", spaced(&rules.gauges[on].name), signed(by)));
    let mood = item.memory.map(|memory| &rules.memories[memory]).filter(|memory| memory.mood != 0.0);
    let mood =
        mood.map(|memory| format!("mood {}, fading over {}", signed(memory.mood), duration(memory.lasts)));
    article.list("One gives", effects.chain(mood));
    phrases::consequences(&item.grants, rules, article);
    article.list("Keeps", item.spoils.map(|ticks| format!("about {}", duration(ticks))));
    article.list("Wears out", item.wears.map(|ticks| format!("in about {}", duration(ticks))));
    let tags =
        rules.goods.ids().filter(|&goods| Topic::of_goods(goods, rules).is_none() && rules.covers(goods, id));
    article.list("Counts as", tags.map(|goods| rules.names.goods[goods].replace(['_', '.'], " ")));
    article.list("Size", (item.size > 1).then(|| format!("{} in a pack or a store", item.size)));
    article
        .list("Worth", (rules.markets.len() > 0).then(|| format!("about {} in trade", reading(item.price))));
    sources(id, rules, article);
    uses(id, rules, article);
}

fn sources(id: ItemId, rules: &Rules, article: &mut Article) {
    let has = |listed: &[(ItemId, u32)]| listed.iter().any(|&(item, _)| item == id);
    for (kind, object) in rules.kinds.iter().filter(|(_, it)| it.harvest.is_some_and(|it| it.item == id)) {
        article.link("Comes from", spaced(&object.name), Some(Topic::Object(kind)));
    }
    let animals =
        rules.types.values().filter(|it| has(&it.drops)).map(|it| format!("a dead {}", spaced(&it.name)));
    let work = rules.goals.values().filter(|goal| has(&goal.supplies)).map(|goal| goal.title.clone());
    article.list("Comes from", animals.chain(work));
    for (made_by, recipe) in rules.recipes.iter().filter(|(_, it)| has(&it.makes)) {
        let place = phrases::workplaces(recipe, rules).first().copied().map(Topic::Object);
        article.link("Recipe", phrases::recipe(recipe, rules), place);
        if let Some(discovery) = rules.discovery_for(made_by) {
            let text = format!("by someone who knows {}", spaced(&rules.traits[discovery].name));
            article.link("Recipe", text, Some(Topic::Trait(discovery)));
        }
    }
    let gives = |effect: &Arc<Effect>| matches!(&effect.verb, EffectVerb::Gain(items) | EffectVerb::Drop(items) if has(items));
    for reaction in rules.reactions.all.values().filter(|it| it.then.iter().any(gives)) {
        if let Reactor::Object(kind) = reaction.reactor {
            article.link("Comes from", spaced(&rules.kinds[kind].name), Some(Topic::Object(kind)));
        }
    }
    if rules.effects().any(gives)
        && !article.facts.iter().any(|fact| ["Comes from", "Recipe"].contains(&fact.label))
    {
        article.say("Comes from", "what people do and what befalls them, and cannot be ordered");
    }
    let markets = rules.markets.values().filter(|market| market.sells.iter().any(|&(item, _)| item == id));
    article.list("Sold by", markets.map(|market| market.title.clone()));
}

fn uses(id: ItemId, rules: &Rules, article: &mut Article) {
    let takes = |materials: &[(GoodsId, u32)]| materials.iter().any(|&(goods, _)| rules.covers(goods, id));
    for recipe in rules.recipes.values().filter(|it| takes(&it.materials)) {
        for &(product, _) in &recipe.makes {
            article.link("Made into", &rules.items[product].plural, Some(Topic::Item(product)));
        }
    }
    let goals = rules.goals.values().filter(|goal| takes(&goal.usage.uses) || takes(&goal.usage.serves));
    article.list("Used up by", goals.map(|goal| goal.title.clone()));
    let markets = rules.markets.values().filter(|market| market.buys.iter().any(|&(item, _)| item == id));
    article.list("Bought by", markets.map(|market| market.title.clone()));
    for (kind, object) in rules.kinds.iter() {
        if object.reserve.iter().flat_map(|it| &it.items).any(|&(item, _)| item == id) {
            article.link("Fills", spaced(&object.name), Some(Topic::Object(kind)));
        }
    }
    for (kind, object) in rules.kinds.iter() {
        if object.build.as_ref().is_some_and(|blueprint| takes(&blueprint.materials)) {
            article.link("Builds", spaced(&object.name), Some(Topic::Object(kind)));
        }
    }
}

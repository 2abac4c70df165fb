//! The page about a kind of object.

use super::page::{Article, Topic};
use super::phrases::{self, hourly, signed, span};
use crate::base::Id;
use crate::base::english::{counted, listed};
use crate::base::text::{duration, reading, spaced};
use crate::rules::{KindId, ObjectKind, Rules};

pub fn write(id: KindId, rules: &Rules, article: &mut Article) {
    let kind = &rules.kinds[id];
    building(kind, rules, article);
    yields(kind, rules, article);
    uses(id, rules, article);
    upkeep(kind, rules, article);
    if let Some(aura) = &kind.aura {
        article.say("Reaches", format!("{}, or the whole of its room", counted(aura.tiles as usize, "tile")));
        phrases::consequences(&aura.tags, rules, article);
    }
    let quality = |&(id, by): &(_, f32)| format!("{} {}", spaced(&rules.names.qualities[id]), signed(by));
    article.list("In a room", kind.qualities.iter().map(quality));
    let rooms = rules.rooms.iter().filter(|(_, room)| room.holds.iter().any(|&(held, _)| held == id));
    article.list("Furnishes", rooms.map(|(room, _)| spaced(&rules.names.rooms[room])));
    let notes = [
        (kind.size.area() > 1, format!("{} by {} tiles", kind.size.width, kind.size.height)),
        (kind.blocks, "blocks the way".to_owned()),
        (kind.opaque, "blocks sight".to_owned()),
        (kind.is_barred, format!("barred to enemies, with strength {}", reading(kind.strength))),
        (kind.is_personal, "can be given to one colonist".to_owned()),
        (kind.keeps_map, "keeps the team map".to_owned()),
    ];
    let pace = kind.cost.map(|tenths| format!("crossed at ×{} speed", reading(10.0 / f32::from(tenths))));
    article.list("Also", notes.into_iter().filter_map(|(is_so, note)| is_so.then_some(note)).chain(pace));
}

fn building(kind: &ObjectKind, rules: &Rules, article: &mut Article) {
    let Some(blueprint) = &kind.build else { return };
    for &(goods, count) in &blueprint.materials {
        article.link("Built of", rules.counted(goods, count), Topic::of_goods(goods, rules));
    }
    match (blueprint.work, blueprint.crew) {
        (0, _) => {}
        (work, 1) => article.say("Takes", format!("{} of work", duration(work))),
        (work, crew) => article.say("Takes", format!("{} of work, which {crew} can share", duration(work))),
    }
    phrases::requirements(&blueprint.requires, rules, article);
    let terrains = Vec::from_iter(kind.stands_on.iter().map(|&id| spaced(&rules.terrains[id].name)));
    article.say("Stands on", listed(&terrains, "or"));
}

fn yields(kind: &ObjectKind, rules: &Rules, article: &mut Article) {
    if let Some(harvest) = kind.harvest {
        let again = match harvest.regrow {
            None => ", and is then gone".to_owned(),
            Some(ticks) if harvest.at_once => format!(", after {} of growth", span(ticks)),
            Some(ticks) => format!(", and one grows back every {}", span(ticks)),
        };
        let frost = if harvest.withers { ". A frost strips it" } else { "" };
        let text = format!("{}{again}{frost}", rules.items[harvest.item].counted(harvest.count));
        article.link("Gives", text, Some(Topic::Item(harvest.item)));
    }
    if kind.is_output {
        article.say("Holds", format!("up to {} of what it yields", kind.room));
    } else if kind.room > 0 {
        let accepted = Vec::from_iter(rules.items.iter().filter(|(id, _)| kind.accepts.contains(id.index())));
        let what = match accepted.len() == rules.items.len() {
            true => "anything".to_owned(),
            false => listed(&Vec::from_iter(accepted.iter().map(|(_, item)| &item.plural)), "and"),
        };
        article.say("Stores", format!("{what}, with room for {}", kind.room));
    }
    if kind.is_container() && kind.spoilage != 1.0 {
        article.say("Spoiling", format!("×{} as fast", reading(kind.spoilage)));
    }
}

fn uses(id: KindId, rules: &Rules, article: &mut Article) {
    for recipe in rules.recipes.values().filter(|it| phrases::workplaces(it, rules).contains(&id)) {
        let product = recipe.makes.first().map(|&(item, _)| Topic::Item(item));
        article.link("Makes", phrases::recipe(recipe, rules), product);
    }
    let goals = rules.goals.values().filter(|goal| goal.target.kinds().any(|kind| kind == id));
    // What an intruder does to it is not what it is for.
    let goals = goals.filter(|goal| !goal.target.trespasses());
    let (felt, others): (Vec<_>, Vec<_>) =
        goals.partition(|goal| goal.usage.effects.iter().any(|it| it.rate != 0.0));
    for goal in felt {
        let effects = goal.usage.effects.iter().filter(|it| it.rate != 0.0);
        let effects = Vec::from_iter(effects.map(|it| hourly(it.on, it.rate, rules)));
        article.say("Used for", format!("{}: {}", goal.title, effects.join(", ")));
    }
    article.list("Used for", others.into_iter().map(|goal| goal.title.clone()));
    article.list("In any use", rules.kinds[id].rates.iter().map(|&(gauge, rate)| hourly(gauge, rate, rules)));
}

fn upkeep(kind: &ObjectKind, rules: &Rules, article: &mut Article) {
    let Some(reserve) = &kind.reserve else { return };
    let lasts = |amount: u32| duration((amount as f32 / reserve.drains) as u32);
    if reserve.drains > 0.0 {
        let outdoors = match reserve.outdoors {
            1.0 => String::new(),
            by => format!(", and goes ×{} as fast outdoors", reading(by)),
        };
        article
            .say("Upkeep", format!("its {} lasts {} of use{outdoors}", reserve.name, lasts(reserve.holds)));
    }
    for &(id, adds) in &reserve.items {
        let worth = match reserve.drains > 0.0 {
            true => format!("one lasts {}", lasts(adds)),
            false => format!("it holds {}", reserve.holds.div_ceil(adds)),
        };
        article.link(
            "Filled with",
            format!("{}, of which {worth}", rules.items[id].plural),
            Some(Topic::Item(id)),
        );
    }
}

//! What a model is told of a colonist: only what that colonist knows, and briefly.

use crate::base::text::{clip, spaced};
use crate::beliefs::NpcView;
use crate::world::{NpcId, World};

/// Ollama cuts a long prompt short without saying so, so every part of one is bounded.
const LONGEST_BACKSTORY: usize = 600;
const LONGEST_NAME: usize = 60;
const MOST_LISTED: usize = 8;

/// The first few parts, with none repeated.
pub fn listed(all: impl IntoIterator<Item = String>) -> String {
    let mut parts = Vec::new();
    for part in all.into_iter().map(|part| clip(&part, 2 * LONGEST_NAME).to_owned()) {
        if parts.len() < MOST_LISTED && !parts.contains(&part) {
            parts.push(part);
        }
    }
    if parts.is_empty() { "none".to_owned() } else { parts.join("; ") }
}

pub fn name_of(world: &World, id: NpcId) -> &str {
    clip(&world.npc(id).name, LONGEST_NAME)
}

/// Newest first, and only those of one person if one is given.
pub fn memories(world: &World, view: &NpcView, of: Option<NpcId>) -> String {
    let fresh = view
        .me
        .memories
        .iter()
        .rev()
        .filter(|it| it.freshness(view.now, view.rules) > 0.0 && (of.is_none() || it.of == of));
    listed(fresh.map(|it| {
        format!(
            "{} {}",
            it.of.map_or("I", |other| name_of(world, other)),
            view.rules.memories[it.memory].about
        )
    }))
}

pub fn origins(world: &World, view: &NpcView) -> String {
    let (me, rules) = (view.me, view.rules);
    format!(
        "You direct the characters of a small colony in a game. You set their intent, and they do the acting.\n\n\
         Name: {} ({})\nBackstory: {}\nTraits: {}",
        name_of(world, view.id),
        spaced(&rules.ages[me.age].name),
        if me.backstory.is_empty() { "none" } else { clip(&me.backstory, LONGEST_BACKSTORY) },
        listed(
            me.traits
                .iter()
                .filter(|&&(id, _)| rules.is_character(id))
                .map(|&(id, _)| spaced(&rules.traits[id].name))
        ),
    )
}

pub fn in_full(world: &World, view: &NpcView) -> String {
    let (me, rules) = (view.me, view.rules);
    let axes = rules.axes.iter().zip(&me.personality).filter(|(_, amount)| **amount != 0.0);
    let pressing =
        rules.gauges.iter().filter(|&(id, gauge)| gauge.motive.is_some() && view.urgency(id) > 0.0);
    let season =
        rules.calendar.date(view.now).map_or(String::new(), |date| format!(", in {}", date.season.name));
    format!(
        "{}\nPersonality, from -10 to 10: {}\nIt is {}{season}.\nFeels: {}\nIs: {}\nRemembers: {}{}",
        origins(world, view),
        listed(axes.map(|(axis, amount)| format!("{axis} {:.0}", amount * 10.0))),
        view.now,
        listed(pressing.map(|(id, gauge)| gauge.feeling(me.value(id, rules)))),
        listed(me.conditions().map(|id| spaced(&rules.conditions[id].name))),
        memories(world, view, None),
        life(world, view),
    )
}

/// What it has seen or heard that people did, the newest first, and only of one person if one is given.
pub fn rumours(world: &World, view: &NpcView, of: Option<NpcId>) -> String {
    let believed = view.me.knowledge.rumours.iter().rev().filter(|it| it.weight(view.now, view.rules) > 0.0);
    listed(believed.filter(|it| of.is_none_or(|of| of == it.doer)).map(|it| {
        let source = it.source.map_or("seen".to_owned(), |teller| format!("says {}", name_of(world, teller)));
        format!("{} ({source})", world.rumour_in_words(it))
    }))
}

/// The lines about its ties, its ambition and what it has heard, for those that it has.
fn life(world: &World, view: &NpcView) -> String {
    let (me, rules) = (view.me, view.rules);
    let ties = listed(
        me.bonds
            .iter()
            .map(|&(other, bond)| format!("{} {}", name_of(world, other), rules.bonds[bond].about)),
    );
    let ambitions = rules.ambitions().filter(|&(id, _)| me.strength(id) > 0.0);
    let wants = listed(ambitions.map(|(id, _)| rules.traits[id].about.clone()));
    let parts = [("Wants to", wants), ("Ties", ties), ("Believes", rumours(world, view, None))];
    parts
        .into_iter()
        .filter(|(_, part)| part != "none")
        .map(|(label, part)| format!("\n{label}: {part}"))
        .collect()
}

//! A game summed up in a few lines: who lived, who died and of what, and what ran out.

use std::collections::BTreeSet;

use crate::base::Tick;
use crate::base::english::{counted, listed};
use crate::base::text::{capitalised, reading, spaced};
use crate::rules::Outcome;
use crate::systems::Scene;
use crate::world::TeamId;

pub(super) fn reckoning(scene: &Scene) -> Vec<String> {
    const MOST_NAMED: usize = 12;
    let world = &scene.world;
    let members = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| npc.is_colonist());
    let named = |names: Vec<&str>| {
        if names.len() > MOST_NAMED { counted(names.len(), "colonist") } else { listed(&names, "and") }
    };
    let living = named(members().filter(|npc| npc.is_alive()).map(|npc| &*npc.name).collect());
    let mut lines = Vec::from_iter((!living.is_empty()).then(|| format!("Alive: {living}.")));
    for cause in BTreeSet::from_iter(members().filter_map(|npc| npc.cause_of_death())) {
        let dead = members().filter(|npc| npc.cause_of_death() == Some(cause));
        lines.push(format!("Died of {}: {}.", spaced(cause), named(dead.map(|npc| &*npc.name).collect())));
    }
    let records = &world.state.story.records;
    let is_headline = |name: &String| world.rules.story.headlines.contains(name);
    let charts = world.rules.story.charts.iter().filter(|(name, _)| is_headline(name));
    let figures = charts.map(|(name, input)| format!("{name} {:.0}", scene.read_for(TeamId::PLAYER, input)));
    let figures = Vec::from_iter(figures).join(", ");
    lines.extend((!figures.is_empty()).then(|| format!("At the end: {figures}.")));
    let foes = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| world.is_danger(npc));
    if foes().next().is_some() {
        let killed = foes().filter(|npc| npc.cause_of_death().is_some()).count();
        lines.push(format!("Attackers: {} came, and {killed} died.", foes().count()));
    }
    for (name, values) in records
        .series
        .iter()
        .filter(|(name, _)| is_headline(name))
        .filter(|_| world.state.story.result.as_ref().is_some_and(|it| it.outcome == Outcome::Lost))
    {
        let peak = values.iter().copied().fold(0.0, f32::max);
        match values.iter().rposition(|&value| value > peak / 50.0).map(|last| last + 1) {
            Some(gone) if gone < values.len() => {
                let day = Tick((gone as u32).saturating_mul(records.every)).day();
                lines.push(format!(
                    "{}: never more than {}, and none from day {day} on.",
                    capitalised(name),
                    reading(peak.round())
                ));
            }
            None if !values.is_empty() => lines.push(format!("{}: never above 0.", capitalised(name))),
            _ => {}
        }
    }
    lines
}

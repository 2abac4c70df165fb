//! What the colony knows how to do, and how near it is to losing each thing.

use crate::base::english::{listed, with_article};
use crate::base::text::{capitalised, spaced};
use crate::rules::{Rules, TraitId};
use crate::world::{TeamId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Safety {
    /// One person knows it, and it is not written down.
    AtRisk,
    OnlyWritten,
    Safe,
}

#[derive(Clone, Debug)]
pub struct DiscoveryShown {
    pub name: String,
    pub safety: Safety,
    /// "Only Ada knows it."
    pub keepers: String,
    pub about: String,
}

/// Those that are most at risk come first.
pub(super) fn know_how(world: &World) -> Vec<DiscoveryShown> {
    const MOST_NAMED: usize = 6;
    let (rules, library) = (&world.rules, Vec::from_iter(world.library(TeamId::PLAYER)));
    let shown = rules.discoveries().filter_map(|(id, _)| {
        let names = Vec::from_iter(world.knowers(TeamId::PLAYER, id).map(|(_, npc)| &*npc.name));
        let is_written = library.iter().any(|object| object.writings.contains(&id));
        let (safety, who) = match names[..] {
            [] if !is_written => return None,
            [] => (Safety::OnlyWritten, "No one knows it".to_owned()),
            [one] => (if is_written { Safety::Safe } else { Safety::AtRisk }, format!("Only {one} knows it")),
            _ if names.len() > MOST_NAMED => (Safety::Safe, format!("{} people know it", names.len())),
            _ => (Safety::Safe, format!("{} know it", listed(&names, "and"))),
        };
        Some(DiscoveryShown {
            name: capitalised(&spaced(&rules.traits[id].name)),
            safety,
            keepers: format!("{who}{}.", if is_written { ". It is written down" } else { "" }),
            about: described(id, rules),
        })
    });
    let mut shown = Vec::from_iter(shown);
    shown.sort_by_key(|it| it.safety);
    shown
}

/// The rules' line about it, and what it opens up.
pub(super) fn described(id: TraitId, rules: &Rules) -> String {
    let buildings = rules.buildings_that_need(id);
    let buildings = Vec::from_iter(buildings.map(|kind| with_article(&spaced(&rules.kinds[kind].name))));
    let next = rules.discoveries().filter(|(_, it)| it.after.contains(&id));
    let next = Vec::from_iter(next.map(|(id, _)| spaced(&rules.traits[id].name)));
    let sentence = |start: &str, names: &[String]| {
        if names.is_empty() { String::new() } else { format!(" {start} {}.", listed(names, "and")) }
    };
    let (opens, leads) = (sentence("It is needed for", &buildings), sentence("It leads to", &next));
    format!("{}{opens}{leads}", rules.traits[id].about).trim().to_owned()
}

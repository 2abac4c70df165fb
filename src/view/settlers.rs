//! Someone who could come on the wagon, as the player sees them before the game begins.

use super::know_how::described;
use crate::base::text::{capitalised, spaced};
use crate::rules::{Rules, TraitId};
use crate::world::{Npc, World};

#[derive(Clone, Debug)]
pub struct SettlerShown {
    pub name: String,
    pub knows: String,
    pub best_at: String,
    pub traits: String,
    pub backstory: String,
    /// What each of their discoveries and traits means.
    pub notes: Vec<(String, String)>,
}

impl SettlerShown {
    /// A world's settlers come after its other NPCs.
    pub fn last(count: usize, world: &World) -> Vec<Self> {
        let others = world.living().count().saturating_sub(count);
        world.living().skip(others).map(|(_, npc)| Self::of(npc, &world.rules)).collect()
    }

    fn of(npc: &Npc, rules: &Rules) -> Self {
        let held = rules.traits.ids().filter(|&id| npc.strength(id) > 0.0);
        let (discoveries, traits): (Vec<TraitId>, Vec<TraitId>) =
            held.partition(|&id| rules.traits[id].discovery.is_some());
        let name = |&id: &TraitId| spaced(&rules.traits[id].name);
        let skills = rules
            .gauges
            .iter()
            .filter(|(_, gauge)| gauge.stat.practice > 0.0)
            .map(|(id, gauge)| (npc.value(id, rules), &gauge.name));
        let best = skills.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|&(level, _)| level > 0.0);
        Self {
            name: npc.name.to_string(),
            knows: Vec::from_iter(discoveries.iter().map(name)).join(", "),
            best_at: best.map(|(level, skill)| format!("{} {level:.0}", spaced(skill))).unwrap_or_default(),
            traits: Vec::from_iter(traits.iter().map(name)).join(", "),
            backstory: npc.backstory.to_string(),
            notes: discoveries
                .iter()
                .chain(&traits)
                .map(|id| (capitalised(&name(id)), described(*id, rules)))
                .collect(),
        }
    }
}

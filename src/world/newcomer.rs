//! Making an NPC from the rules' description of a newcomer, and the dice.

use super::{Npc, Priority, TeamId};
use crate::base::{Dice, Pos};
use crate::rules::{Newcomer, Rules};

const TRAITS_EACH: usize = 2;

impl Npc {
    /// Whether a trait can go with those that it has.
    pub fn is_suited_to(&self, new: crate::rules::TraitId, rules: &Rules) -> bool {
        let excludes = |one, other| rules.traits[one].excludes.contains(&other);
        !self.traits.iter().any(|&(held, _)| excludes(held, new) || excludes(new, held))
    }

    /// Makes an NPC from a description. Its pack is left empty, since only the world can make items.
    pub fn like(newcomer: &Newcomer, name: &str, team: TeamId, at: Pos, dice: Dice, rules: &Rules) -> Self {
        let mut npc =
            Self::new(name, newcomer.kind, newcomer.age.unwrap_or(rules.defaults.age), team, at, dice, rules);
        newcomer.roles.iter().for_each(|&role| npc.set_role(role, Some(Priority::Normal), rules));
        for _ in 0..TRAITS_EACH {
            if let Some(&id) = npc.dice.pick(&newcomer.traits).filter(|&&id| npc.is_suited_to(id, rules)) {
                npc.set_trait(id, 1.0, rules);
            }
        }
        if !newcomer.discoveries.is_empty() {
            let known = npc.dice.pick(&newcomer.discoveries).copied();
            known.into_iter().for_each(|id| npc.set_trait(id, 1.0, rules));
        }
        newcomer
            .motives
            .iter()
            .chain(&newcomer.stats)
            .for_each(|&(gauge, level)| npc.set_level(gauge, level));
        npc.backstory = npc.dice.pick(&newcomer.backstories).map_or("", String::as_str).into();
        // The director reads a personality from a backstory, if there is one.
        if team == TeamId::PLAYER && npc.backstory.is_empty() {
            npc.personality = rules.axes.iter().map(|_| npc.dice.offset(8) as f32 / 10.0).collect();
        }
        npc
    }
}

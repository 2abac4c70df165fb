//! The `set` order, which changes one NPC's body or character.

use std::sync::Arc;

use super::bodies;
use crate::base::text::{spaced, suggest};
use crate::rules::source::Value;
use crate::rules::{GaugeId, GoalId, OwnChoice, Rules, STRONGEST_TRAIT, TraitId};
use crate::world::{Leanings, Npc, NpcId, World};

/// The order with its names looked up and its numbers checked.
pub struct Alteration {
    levels: Vec<(GaugeId, f32)>,
    traits: Vec<(TraitId, f32)>,
    /// By the number of the axis.
    personality: Vec<(usize, f32)>,
    incentives: Vec<(GoalId, f32)>,
    choice: OwnChoice,
}

fn look_up<I>(
    named: &[(String, f32)],
    [least, most]: [f32; 2],
    id_of: impl Fn(&str) -> Result<I, String>,
) -> Result<Vec<(I, f32)>, String> {
    let checked = |(name, value): &(String, f32)| match (id_of(name)?, (least..=most).contains(value)) {
        (id, true) => Ok((id, *value)),
        (_, false) => Err(format!("{value} is not from {least} to {most}")),
    };
    named.iter().map(checked).collect()
}

impl Alteration {
    pub fn resolve(
        npc: &Npc,
        levels: &[(String, f32)],
        traits: &[(String, f32)],
        leanings: &Leanings,
        rules: &Rules,
    ) -> Result<Self, String> {
        let (names, any) = (&rules.names, [-Value::LARGEST, Value::LARGEST]);
        let gauge = |name: &str| {
            let id = names.gauges.lookup(name)?;
            npc.level(id).map(|_| id).ok_or_else(|| format!("{} has no {}", npc.name, spaced(name)))
        };
        let axis = |name: &str| {
            let unknown =
                || format!("unknown axis `{name}`; {}", suggest(name, rules.axes.iter().map(String::as_str)));
            rules.axes.iter().position(|axis| axis == name).ok_or_else(unknown)
        };
        Ok(Self {
            levels: look_up(levels, [0.0, 100.0], gauge)?,
            traits: look_up(traits, [0.0, STRONGEST_TRAIT], |name| names.traits.lookup(name))?,
            personality: look_up(&leanings.personality, any, axis)?,
            incentives: look_up(&leanings.incentives, any, |name| names.goals.lookup(name))?,
            choice: leanings.choice,
        })
    }

    pub fn apply(self, world: &mut World, id: NpcId) {
        let (rules, now) = (Arc::clone(&world.rules), world.now());
        let npc = world.npc_mut(id);
        self.levels.into_iter().for_each(|(gauge, value)| npc.set_level(gauge, value));
        self.traits.into_iter().for_each(|(of, strength)| npc.set_trait(of, strength, &rules));
        for (axis, amount) in self.personality {
            npc.personality.resize(npc.personality.len().max(rules.axes.len()), 0.0);
            npc.personality[axis] = amount;
        }
        for (goal, amount) in self.incentives {
            npc.incentives.retain(|&(toward, _)| toward != goal);
            npc.incentives.extend((amount != 0.0).then_some((goal, amount)));
        }
        if self.choice != OwnChoice::default() {
            let earlier = npc.own_choice.as_deref().copied().unwrap_or_default();
            npc.own_choice = Some(Box::new(self.choice.over(earlier)));
        }
        npc.wake = now;
        bodies::update_conditions(world, id, &rules);
    }
}

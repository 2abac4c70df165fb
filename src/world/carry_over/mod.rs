//! Carrying a state over to rules that number their names differently.
//!
//! The walk visits every index, id and place in the state and checks each, so it is also what makes
//! a state from a file safe to use. Structs are taken apart field by field: adding one is a compile
//! error in `parts` until it is either carried or listed as plain.

mod parts;

use std::sync::Arc;

use super::*;
use crate::base::Id;
use crate::base::text::{is_printable, printable};
use crate::rules::Renumbering;

pub(super) type Outcome = Result<(), String>;

/// What a state is carried over to.
pub(super) struct Crossing<'a> {
    numbers: &'a Renumbering<'a>,
    rules: &'a Rules,
    pub map: Size,
    npcs: usize,
    teams: usize,
}

impl Crossing<'_> {
    /// For what holds no index of the rules, and so cannot change.
    fn check(&self, mut value: impl Carry) -> Outcome {
        value.carry(self)
    }
}

pub(super) trait Carry {
    fn carry(&mut self, crossing: &Crossing) -> Outcome;
}

pub(super) fn ensure(holds: bool, otherwise: &str) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise.to_owned()) }
}

fn is_text(text: &str) -> Outcome {
    ensure(text.chars().all(is_printable), "it has a control character in a name or a text")
}

impl State {
    /// What only coloured the past, such as a memory or a cooldown, is dropped if the new rules lack
    /// it. Anything that exists in the world is an error, and leaves the state half done.
    pub fn carry_over(&mut self, numbers: &Renumbering, rules: &Rules) -> Outcome {
        let Self {
            terrain,
            npcs,
            objects,
            teams,
            claims,
            snapshots,
            scripts,
            accounts,
            suggestions,
            story,
            occasions,
            name,
            seed: _,
            tick: _,
            growth: _,
            script: _,
            effort: _,
        } = self;
        let map = terrain.size();
        let is_size = |side| (1..=Size::LONGEST).contains(&side);
        ensure(is_size(map.width) && is_size(map.height) && terrain.covers(map), "its map is incomplete")?;
        ensure((1..=TeamId::LIMIT).contains(&teams.len()), "it has no teams, or too many")?;
        ensure(npcs.len() <= Self::MOST_NPCS && claims.held.len() <= npcs.len(), "it has too many NPCs")?;

        let crossing = &Crossing { numbers, rules, map, npcs: npcs.len(), teams: teams.len() };

        is_text(name)?;
        story.carry(crossing)?;
        occasions.retain_mut(|occasion| occasion.carry(crossing).is_ok());
        suggestions.iter().try_for_each(|suggestion| is_text(&suggestion.text))?;
        if terrain.cells().iter().any(|&old| numbers.terrains.require(old) != Ok(old)) {
            Arc::make_mut(terrain).cells_mut().carry(crossing)?;
        }
        for object in objects.rows_mut() {
            object.carry(crossing).map_err(|cause| format!("at {}, {cause}", object.at))?;
        }
        for npc in npcs.values_mut() {
            npc.carry(crossing).map_err(|cause| format!("for {}, {cause}", printable(&npc.name)))?;
        }
        teams
            .values_mut()
            .try_for_each(|team| team.carry(crossing))
            .map_err(|cause| format!("on the task board, {cause}"))?;
        claims.held.iter_mut().flatten().try_for_each(|claim| claim.carry(crossing))?;
        snapshots.carry(crossing).map_err(|cause| format!("in what is remembered of the map, {cause}"))?;
        let maps = teams.values_mut().flat_map(|team| team.map.map_beliefs_mut());
        for map_belief in npcs.values_mut().map(|npc| &mut npc.knowledge.map_belief).chain(maps) {
            map_belief.resummarise(map, snapshots)?;
            map_belief.patches().try_for_each(|patch| crossing.check(patch.source))?;
        }

        let running = std::mem::take(scripts).into_iter();
        scripts.extend(
            running
                .filter_map(|((object, goal), it)| Some(((object, numbers.goals.require(goal).ok()?), it))),
        );
        let counted = std::mem::take(accounts).into_iter();
        accounts.extend(
            counted
                .filter_map(|((item, cause), sum)| Some(((numbers.items.require(item).ok()?, cause), sum))),
        );
        ensure(accounts.values().all(|sum| sum.unsigned_abs() < 1 << 56), "a count is out of range")?;
        suggestions.retain_mut(|suggestion| suggestion.order.carry(crossing).is_ok());
        Ok(())
    }
}

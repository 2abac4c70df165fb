//! Adding an NPC to a running world, and naming it.

use std::sync::Arc;

use super::{Scene, bodies};
use crate::base::text::{capitalised, fold, spaced};
use crate::base::{Dice, Pos, Stream};
use crate::rules::{Milestone, Moment, Newcomer, TraitId};
use crate::world::{Cause, Errand, Event, Holder, Npc, NpcId, Party, TeamId};

/// Where a newcomer appears, and whose it is.
#[derive(Clone, Copy)]
pub struct Entry {
    pub team: TeamId,
    pub at: Pos,
    pub home: Pos,
    pub errand: Option<Errand>,
    /// It has one of the story's names, and is not called after its type.
    pub is_named: bool,
    /// One of those that it is born to.
    pub parent: Option<NpcId>,
}

pub fn add(
    scene: &mut Scene,
    newcomer: &Newcomer,
    Entry { team, at, home, errand, is_named, parent }: Entry,
) -> NpcId {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    let mut dice =
        Dice::new(scene.world.state.seed_at(scene.world.now()), Stream::Npc(scene.world.state.npcs.len()));
    let name = unused_name(scene, newcomer, is_named, &mut dice);
    let mut newcomer = newcomer.clone();
    let is_new = |&id: &TraitId| scene.world.knowers(team, id).next().is_none();
    if newcomer.discoveries.iter().any(is_new) {
        newcomer.discoveries.retain(is_new);
    }
    let mut npc = Npc::like(&newcomer, &name, team, at, dice, &rules);
    (npc.aged, npc.wake) = (now, now);
    (npc.home, npc.errand) = (home, errand);
    let is_like_a_member = scene.world.living().any(|(_, other)| other.kind == npc.kind && other.is_member());
    npc.membership = npc.usual_membership(
        npc.is_animal(&rules) && !is_like_a_member,
        scene.world.members(team).next().is_some(),
    );
    let id = scene.world.state.npcs.push(npc);
    Arc::make_mut(&mut scene.names).insert(fold(&name), id);
    let world = &mut scene.world;
    for &(item, count) in &newcomer.carries {
        world.create(
            Holder::Npc(id),
            item,
            count.min(world.npc(id).room(&rules) / rules.items[item].size),
            Cause::Placed,
        );
    }
    bodies::update_conditions(world, id, &rules);
    world.state.occasions.push((id, crate::world::Occasion::Arrived));
    let milestone = if parent.is_some() { Milestone::Born } else { Milestone::Arrived };
    world.record(milestone, id, parent, |rules| &rules.names.types[newcomer.kind]);
    world.emit(Event::Arrived { npc: id, at });
    world.notice(Moment::Arrived, newcomer.kind, Party::Npc(id), None);
    id
}

/// A member has one of the story's names, and anyone else is called after its type: "Wolf 3".
fn unused_name(scene: &Scene, newcomer: &Newcomer, is_named: bool, dice: &mut Dice) -> String {
    let (rules, is_unused) = (&scene.world.rules, |name: &String| !scene.names.contains_key(&fold(name)));
    let names = if is_named && newcomer.names.is_empty() { &rules.story.names } else { &newcomer.names };
    let unused = Vec::from_iter(names.iter().filter(|name| is_unused(name)));
    // The map shows a colonist by their initial.
    let colonists = scene.world.living().filter(|(_, npc)| npc.is_colonist());
    let initials = std::collections::BTreeSet::from_iter(colonists.map(|(_, npc)| npc.name.chars().next()));
    let distinct =
        Vec::from_iter(unused.iter().copied().filter(|name| !initials.contains(&name.chars().next())));
    if let Some(&name) = dice.pick(if distinct.is_empty() { &unused } else { &distinct }) {
        return name.clone();
    }
    let stem =
        dice.pick(names).cloned().unwrap_or_else(|| capitalised(&spaced(&rules.types[newcomer.kind].name)));
    let numbered = |number: u32| format!("{stem} {number}");
    // The numbers are taken in order, so even after thousands the next is found in a few leaps.
    let mut taken = 0;
    for leap in (0..20).rev().map(|power| 1 << power) {
        taken += if is_unused(&numbered(taken + leap)) { 0 } else { leap };
    }
    (taken + 1..).map(numbered).find(is_unused).unwrap_or(stem)
}

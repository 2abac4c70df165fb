//! Bringing new NPCs into a running world: newcomers, babies, beasts and raiders.

use std::sync::Arc;

use crate::base::text::{capitalised, fold, spaced};
use crate::base::{Dice, Pos, Stream};
use crate::rules::{Arrival, BondId};
use crate::systems::{Scene, bodies};
use crate::world::{Cause, Errand, Event, Holder, Npc, NpcId, Priority, State, TeamId, World};

const LARGEST_PARTY: f32 = 40.0;
const TRAITS_EACH: usize = 2;

#[derive(Default)]
pub struct Party {
    pub npcs: Vec<NpcId>,
    pub parents: Vec<NpcId>,
}

/// The pairs of grown members who both feel this bond.
fn couples(world: &World, bond: BondId) -> impl Iterator<Item = [NpcId; 2]> {
    let is_grown = |npc: &Npc| npc.is_alive() && npc.is_colonist() && npc.age == world.rules.defaults.age;
    world.living().filter(move |(_, npc)| is_grown(npc)).flat_map(move |(id, npc)| {
        let partners = npc
            .bonds
            .iter()
            .filter(move |&&(other, held)| held == bond && other > id)
            .map(|&(other, _)| other);
        partners
            .filter(move |&other| is_grown(world.npc(other)) && world.npc(other).bonds.contains(&(id, bond)))
            .map(move |other| [id, other])
    })
}

pub fn can_come(world: &World, arrival: &Arrival) -> bool {
    world.living().count() < State::MOST_NPCS
        && (arrival.team.is_none() || world.rules.story.difficulty > 0.0)
        && arrival.born_to.is_none_or(|bond| couples(world, bond).next().is_some())
}

pub fn bring(scene: &mut Scene, arrival: &Arrival, at: Pos, centre: Pos) -> Party {
    let grown = arrival.per.iter().map(|(input, each)| scene.read_for(TeamId::PLAYER, input) * each);
    let difficulty = if arrival.team.is_some() { scene.world.rules.story.difficulty } else { 1.0 };
    let count =
        (grown.fold(arrival.count, |sum, more| sum + more) * difficulty).round().clamp(1.0, LARGEST_PARTY);
    let world = &mut scene.world;
    let team = arrival.team.as_deref().map_or(Some(TeamId::PLAYER), |name| world.team_named(name));
    let couples = Vec::from_iter(arrival.born_to.into_iter().flat_map(|bond| couples(world, bond)));
    let parents = world.state.story.dice.pick(&couples).map_or(Vec::new(), |couple| couple.to_vec());
    let mut party = Party { npcs: Vec::new(), parents };
    for _ in 0..count as usize {
        let Some(team) = team.filter(|_| can_come(&scene.world, arrival)) else { break };
        party.npcs.push(add(scene, arrival, team, at, centre));
    }
    party
}

fn add(scene: &mut Scene, arrival: &Arrival, team: TeamId, at: Pos, centre: Pos) -> NpcId {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    let mut dice = Dice::new(scene.world.state.seed, Stream::Npc(scene.world.state.npcs.len()));
    let (name, is_visitor) = (unused_name(scene, arrival, &mut dice), team != TeamId::PLAYER);
    let mut npc =
        Npc::new(&name, arrival.kind, arrival.age.unwrap_or(rules.defaults.age), team, at, dice, &rules);
    (npc.aged, npc.wake) = (now, now);
    npc.errand = is_visitor.then_some(Errand { at: centre, until: now + arrival.stays });
    arrival.roles.iter().for_each(|&role| npc.set_role(role, Some(Priority::Normal), &rules));
    let is_like_a_member = scene.world.living().any(|(_, other)| other.kind == npc.kind && other.is_member());
    npc.membership = npc.usual_membership(
        npc.is_animal(&rules) && !is_like_a_member,
        scene.world.members(team).next().is_some(),
    );
    for _ in 0..TRAITS_EACH {
        if let Some(&id) = npc.dice.pick(&arrival.traits) {
            npc.set_trait(id, 1.0, &rules);
        }
    }
    arrival.motives.iter().for_each(|&(motive, level)| npc.set_level(motive, level));
    npc.backstory = npc.dice.pick(&arrival.backstories).map_or("", String::as_str).into();
    if !is_visitor {
        npc.home = centre;
    }
    // The director reads a personality from a backstory, if there is one.
    if !is_visitor && npc.backstory.is_empty() {
        npc.personality = rules.axes.iter().map(|_| npc.dice.offset(8) as f32 / 10.0).collect();
    }
    let id = scene.world.state.npcs.push(npc);
    Arc::make_mut(&mut scene.names).insert(fold(&name), id);
    let world = &mut scene.world;
    for &(item, count) in &arrival.carries {
        world.create(
            Holder::Npc(id),
            item,
            count.min(world.npc(id).room(&rules) / rules.items[item].size),
            Cause::Placed,
        );
    }
    bodies::update_conditions(world, id, &rules);
    world.state.occasions.push((id, crate::world::Occasion::Arrived));
    world.emit(Event::Arrived { npc: id, at });
    id
}

/// A member has one of the story's names, and anyone else is called after its type: "Wolf 3".
fn unused_name(scene: &Scene, arrival: &Arrival, dice: &mut Dice) -> String {
    let (rules, is_unused) = (&scene.world.rules, |name: &String| !scene.names.contains_key(&fold(name)));
    let names = if arrival.team.is_none() { &rules.story.names[..] } else { &[] };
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
        dice.pick(names).cloned().unwrap_or_else(|| capitalised(&spaced(&rules.types[arrival.kind].name)));
    (1..).map(|number: u32| format!("{stem} {number}")).find(is_unused).unwrap_or(stem)
}

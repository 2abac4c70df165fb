//! The party that an incident brings: newcomers, babies, beasts or raiders.

use crate::base::Pos;
use crate::rules::{Arrival, BondId};
use crate::systems::Scene;
use crate::systems::newcomers::{self, Entry};
use crate::world::{Errand, Npc, NpcId, State, TeamId, World};

const LARGEST_PARTY: f32 = 40.0;

#[derive(Default)]
pub struct Band {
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
        && (!arrival.goes_by_difficulty() || world.rules.story.difficulty > 0.0)
        && arrival.born_to.is_none_or(|bond| couples(world, bond).next().is_some())
}

pub fn bring(scene: &mut Scene, arrival: &Arrival, at: Pos, centre: Pos) -> Band {
    let grown = arrival.per.iter().map(|(input, each)| scene.read_for(TeamId::PLAYER, input) * each);
    let difficulty = if arrival.goes_by_difficulty() { scene.world.rules.story.difficulty } else { 1.0 };
    let count =
        (grown.fold(arrival.count, |sum, more| sum + more) * difficulty).round().clamp(1.0, LARGEST_PARTY);
    let world = &mut scene.world;
    let team = arrival.team.as_deref().map_or(Some(TeamId::PLAYER), |name| world.team_named(name));
    let couples = Vec::from_iter(arrival.born_to.into_iter().flat_map(|bond| couples(world, bond)));
    let parents = world.state.story.dice.pick(&couples).map_or(Vec::new(), |couple| couple.to_vec());
    let parent = parents.first().copied();

    let mut party = Band { npcs: Vec::new(), parents };
    for _ in 0..count as usize {
        let Some(team) = team.filter(|_| can_come(&scene.world, arrival)) else { break };
        let errand = Errand { at: centre, until: scene.world.now() + arrival.stays };
        let entry = match team {
            TeamId::PLAYER => {
                Entry { team, at, home: centre, errand: None, is_named: arrival.team.is_none(), parent }
            }
            _ => Entry { team, at, home: at, errand: Some(errand), is_named: false, parent },
        };
        let id = newcomers::add(scene, &arrival.newcomer, entry);
        join_family(&mut scene.world, id, &party.parents, arrival);
        party.npcs.push(id);
    }
    party
}

/// Gives a baby its bonds. In place of the traits that it drew, it has one from each parent who has any to give, and
/// its personality is the mean of theirs and its own.
fn join_family(world: &mut World, baby: NpcId, parents: &[NpcId], arrival: &Arrival) {
    let (Some(bond), rules) = (arrival.parents, std::sync::Arc::clone(&world.rules)) else { return };
    let is_heritable = |id: &_| arrival.newcomer.traits.contains(id);
    let heritable = |npc: &Npc| Vec::from_iter(npc.traits.iter().map(|&(id, _)| id).filter(is_heritable));
    let givers = parents.iter().filter(|&&parent| !heritable(world.npc(parent)).is_empty()).count();
    for drawn in heritable(world.npc(baby)).into_iter().take(givers) {
        world.npc_mut(baby).set_trait(drawn, 0.0, &rules);
    }
    for (number, &parent) in parents.iter().enumerate() {
        let (traits, personality) = (heritable(world.npc(parent)), world.npc(parent).personality.clone());
        let child = world.npc_mut(baby);
        if let Some(&inherited) = child.dice.pick(&traits).filter(|&&it| child.is_suited_to(it, &rules)) {
            child.set_trait(inherited, 1.0, &rules);
        }
        child
            .personality
            .iter_mut()
            .zip(personality)
            .for_each(|(own, theirs)| *own += (theirs - *own) / (number + 2) as f32);

        let elder_children =
            world.living().filter(|(_, npc)| npc.bonds.contains(&(parent, bond))).map(|(id, _)| id);
        for (sibling, kinship) in
            Vec::from_iter(elder_children).into_iter().zip(arrival.siblings.into_iter().cycle())
        {
            world.make_bond(baby, sibling, kinship);
        }
        world.make_bond(baby, parent, bond);
    }
}

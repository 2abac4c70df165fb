//! News travels between teammates who meet, and by way of the team map at the hearth.

use super::Scene;
use crate::base::{Id, Nearest, STRAIGHT};
use crate::world::{NpcId, Shelf, Sighting, Source, World};

const EARSHOT: u32 = 2;
/// The same two do not swap news again, nor does anyone reread the map, for this many ticks.
const NOTHING_NEW_FOR: u32 = 60;
/// In a crowd, an NPC starts no more conversations than this in that time.
const MOST_CONFIDANTS: usize = 4;
/// More than the steps between two looks, so that no one walks past the map unawares.
const MAP_RANGE: u32 = 4 * STRAIGHT;

pub fn run(scene: &mut Scene) {
    let now = scene.world.now();
    for id in scene.world.state.npcs.ids() {
        let npc = scene.world.npc(id);
        // Two who pass each other are within earshot for at least two ticks.
        if !npc.is_alive() || !(now.is_turn(2, id.index()) || npc.wake <= now) {
            continue;
        }
        let recent =
            || npc.knowledge.confidants.iter().filter(|(_, when)| now.since(*when) < NOTHING_NEW_FOR);
        if recent().count() >= MOST_CONFIDANTS {
            continue;
        }
        let near = scene.crowd.near(npc.at, EARSHOT).map(|(other, _)| other);
        let unmet = near.filter(|&other| other != id && recent().all(|(met, _)| *met != other));
        let teammates: smallvec::SmallVec<[NpcId; MOST_CONFIDANTS]> = unmet
            .filter(|&other| scene.world.npc(other).team == npc.team)
            .take(MOST_CONFIDANTS - recent().count())
            .collect();
        for other in teammates {
            exchange(&mut scene.world, id, other);
        }
    }
}

pub fn exchange(world: &mut World, first: NpcId, second: NpcId) {
    tell(world, first, second);
    tell(world, second, first);
}

fn tell(world: &mut World, speaker: NpcId, listener: NpcId) {
    let now = world.now();
    let (atlas, people) =
        (world.npc(speaker).knowledge.atlas.clone(), world.npc(speaker).knowledge.people.clone());
    let npc = &mut world.state.npcs[listener];
    let (knowledge, source) = (&mut npc.knowledge, Source::Told(speaker));
    knowledge.hear(&atlas, source, npc.at, now, &world.state.snapshots);
    for sighting in people.into_iter().filter(|sighting| sighting.npc != listener) {
        knowledge.note(Sighting { source, ..sighting });
    }
    knowledge.confidants.retain(|(met, _)| *met != speaker);
    if knowledge.confidants.len() >= MOST_CONFIDANTS {
        knowledge.confidants.remove(0);
    }
    knowledge.confidants.push((speaker, now));
}

/// Whoever passes the team map adds to it and learns from it.
pub fn visit_team_map(world: &mut World, id: NpcId) {
    let (now, state) = (world.now(), &mut world.state);
    let npc = &mut state.npcs[id];
    if npc.knowledge.mapped.is_some_and(|when| now.since(when) < NOTHING_NEW_FOR) {
        return;
    }
    let mut nearest = Nearest::new(npc.at, 1, MAP_RANGE);
    if let Some(keepers) = world.index.shelf(npc.team, Shelf::MapKeepers) {
        keepers.search(&mut nearest, Some);
    }
    if nearest.found().next().is_some() {
        let map = &mut state.teams[npc.team].map;
        for patch in npc.knowledge.atlas.patches() {
            map.learn(patch.told_by(id), now, &state.snapshots);
        }
        npc.knowledge.read(map, npc.at, now, &state.snapshots);
        npc.knowledge.mapped = Some(now);
    }
}

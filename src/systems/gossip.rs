//! News travels between teammates who meet, and by way of the team map at the hearth.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Scene;
use crate::base::{Id, Nearest, STRAIGHT, Tick, parallel, prefetch};
use crate::world::{DangerReport, Index, IndexKey, Npc, NpcId, Sighting, Snapshots, Source, World};

const EARSHOT: u32 = 2;
/// The same two do not swap news again, nor does anyone reread the map, for this many ticks.
const NOTHING_NEW_FOR: u32 = 60;
/// In a crowd, an NPC starts no more conversations than this in that time.
const MOST_TALKS: usize = 4;
/// More than the steps between two looks, so that no one walks past the map unawares.
const MAP_RANGE: u32 = 4 * STRAIGHT;

/// No one is in two conversations in one tick, so they can all be held at once.
pub fn run(scene: &mut Scene) {
    let (world, now) = (&scene.world, scene.world.now());
    let mut partners = FxHashMap::<NpcId, NpcId>::default();
    // Two who pass each other are within earshot for at least two ticks.
    for (id, npc) in world.living().filter(|(id, npc)| now.is_turn(2, id.index()) || npc.wake <= now) {
        let recent =
            || npc.knowledge.recent_talks.iter().filter(|(_, when)| now.since(*when) < NOTHING_NEW_FOR);
        if recent().count() >= MOST_TALKS || partners.contains_key(&id) {
            continue;
        }
        let is_free = |other: NpcId| {
            other != id && recent().all(|(met, _)| *met != other) && !partners.contains_key(&other)
        };
        let mut near = scene.crowd.near(npc.at, EARSHOT).map(|(other, _)| other);
        if let Some(other) = near.find(|&other| is_free(other) && world.npc(other).team == npc.team) {
            partners.extend([(id, other), (other, id)]);
        }
    }

    if partners.is_empty() {
        return;
    }
    let mut talkers = Vec::from_iter(partners.keys().copied());
    talkers.sort_unstable();
    let state = &mut scene.world.state;
    let (mut waiting, mut pairs) = (FxHashMap::default(), Vec::new());
    for (id, npc) in state.npcs.several_mut(talkers.iter().copied()) {
        match waiting.remove_entry(&partners[&id]) {
            Some(first) => pairs.push((first, (id, npc))),
            None => drop(waiting.insert(id, npc)),
        }
    }
    parallel::map(pairs, |(first, second)| converse(first, second, now, &state.snapshots));
    if scene.world.rules.deeds.values().any(|kind| kind.is_urgent) {
        talkers.into_iter().for_each(|id| _ = scene.pass_news(id, partners[&id], true));
    }
}

pub fn exchange(world: &mut World, first: NpcId, second: NpcId) {
    let state = &mut world.state;
    let mut both = state.npcs.several_mut(BTreeSet::from([first, second]));
    if let (Some(first), Some(second)) = (both.next(), both.next()) {
        converse(first, second, state.tick, &state.snapshots);
    }
}

fn converse(first: (NpcId, &mut Npc), second: (NpcId, &mut Npc), now: Tick, store: &Snapshots) {
    for npc in [&first.1, &second.1] {
        prefetch(npc.knowledge.map_belief.chunks());
        prefetch(&npc.knowledge.people);
    }
    tell((first.0, first.1), (second.0, second.1), now, store);
    tell((second.0, second.1), (first.0, first.1), now, store);
}

fn tell((speaker, them): (NpcId, &Npc), (listener, npc): (NpcId, &mut Npc), now: Tick, store: &Snapshots) {
    let (knowledge, source) = (&mut npc.knowledge, Source::Told(speaker));
    knowledge.hear(&them.knowledge.map_belief, source, npc.at, now, store);
    for &sighting in them.knowledge.people.iter().filter(|sighting| sighting.npc != listener) {
        knowledge.note(Sighting { source, ..sighting }, npc.team);
    }
    // One team's enemy may be another's friend.
    for &report in them.knowledge.danger_reports.iter().filter(|_| them.team == npc.team) {
        knowledge.note_danger(DangerReport { source, ..report });
    }
    knowledge.recent_talks.retain(|(met, _)| *met != speaker);
    if knowledge.recent_talks.len() >= MOST_TALKS {
        knowledge.recent_talks.remove(0);
    }
    knowledge.recent_talks.push((speaker, now));
}

/// Whether the NPC is near a team map, and has not read one lately.
pub fn is_at_team_map(npc: &Npc, index: &Index, now: Tick) -> bool {
    let is_due = npc.knowledge.mapped.is_none_or(|when| now.since(when) >= NOTHING_NEW_FOR);
    let Some(keepers) = is_due.then(|| index.filed(npc.team, IndexKey::MapKeepers)).flatten() else {
        return false;
    };
    let mut nearest = Nearest::new(npc.at, 1, MAP_RANGE);
    keepers.search(&mut nearest, Some);
    nearest.found().next().is_some()
}

/// Whoever passes the team map adds to it and learns from it. `visitors` must be in order.
pub fn visit_team_maps(world: &mut World, visitors: &[NpcId]) {
    let (now, state) = (world.now(), &mut world.state);
    for &id in visitors {
        let npc = &state.npcs[id];
        state.teams[npc.team].map.copy_in(&npc.knowledge.map_belief, id, now, &state.snapshots);
    }
    let readers = state.npcs.several_mut(visitors.iter().copied()).collect();
    parallel::map(readers, |(_, npc)| {
        npc.knowledge.read(&state.teams[npc.team].map, npc.at, now, &state.snapshots)
    });
}

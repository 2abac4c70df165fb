//! Looking around: the way that the world gets into beliefs.

use smallvec::SmallVec;

use super::{Scene, gossip};
use crate::base::Nearest;
use crate::nav::FieldOfView;
use crate::world::{NpcId, Patch, Sighting, Source};

/// A field of view barely changes in one step, so an NPC looks after this many, before every
/// decision, and now and then while standing still.
const STEPS_BETWEEN_LOOKS: u32 = 3;
const TICKS_BETWEEN_LOOKS: u32 = 20;
/// In a crowd, only the nearest few are noticed.
const PEOPLE_NOTICED: usize = 8;

pub fn run(scene: &mut Scene) {
    let now = scene.world.now();
    for id in scene.world.state.npcs.ids() {
        let npc = scene.world.npc(id);
        let is_due = npc.knowledge.looked.is_none_or(|(when, from)| {
            npc.wake <= now
                || npc.steered
                || npc.at.steps(from) >= STEPS_BETWEEN_LOOKS
                || now.since(when) >= TICKS_BETWEEN_LOOKS
        });
        if is_due && npc.is_alive() {
            look(scene, id);
        }
    }
}

pub fn look(scene: &mut Scene, id: NpcId) {
    let world = &mut scene.world;
    let (now, at) = (world.now(), world.npc(id).at);
    let sight = world.sight_of(world.npc(id));
    let view = scene.nav.field_of_view(at, sight);
    for (chunk, tiles) in view.by_chunk() {
        let snapshot = world.snapshot_of(chunk);
        let store = &world.state.snapshots;
        world.state.npcs[id].knowledge.see(
            Patch::new(chunk, snapshot, tiles, now, Source::Seen, store),
            at,
            now,
            store,
        );
    }
    world.npc_mut(id).knowledge.looked = Some((now, at));
    notice_people(scene, id, &view, sight.unsigned_abs());
    gossip::visit_team_map(&mut scene.world, id);
}

fn notice_people(scene: &mut Scene, id: NpcId, view: &FieldOfView, sight: u32) {
    let world = &mut scene.world;
    let (now, at) = (world.now(), world.npc(id).at);
    let is_in_view = |other: NpcId| world.npc(other).is_alive() && view.contains(world.npc(other).at);
    let mut nearest = Nearest::new(at, PEOPLE_NOTICED, u32::MAX);
    for (other, stood) in scene.crowd.near(at, sight).filter(|&(other, _)| other != id) {
        nearest.offer(stood, || is_in_view(other).then_some(other));
    }
    // Whoever it is on its way to is picked out of any crowd.
    let sought = world.npc(id).activity.as_ref().and_then(|activity| activity.binding()?.target.npc());
    let noticed = nearest.found().chain(sought.filter(|&other| is_in_view(other)));
    let seen: SmallVec<[Sighting; 9]> =
        noticed.map(|other| Sighting::of(other, world.npc(other), now, Source::Seen)).collect();
    let knowledge = &mut world.npc_mut(id).knowledge;
    knowledge.people.retain(|believed| !view.contains(believed.at));
    for sighting in seen {
        knowledge.note(sighting);
    }
}

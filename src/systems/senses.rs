//! Looking around: the way that the world gets into beliefs.

use smallvec::SmallVec;

use super::{Scene, gossip};
use crate::base::text::spaced;
use crate::base::{Id, Nearest};
use crate::nav::FieldOfView;
use crate::world::{NpcId, Patch, Sighting, Source};

/// A field of view barely changes in one step, so an NPC looks after this many, before every
/// decision, and now and then while standing still.
const STEPS_BETWEEN_LOOKS: u32 = 3;
const TICKS_BETWEEN_LOOKS: u32 = 20;
/// In a crowd, only the nearest few are noticed.
const PEOPLE_NOTICED: usize = 8;
const EYES_CAUGHT_WITHIN: u32 = 12;
const MOST_EYES_CAUGHT: usize = 32;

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
    catch_eyes(scene);
}

/// Something dangerous draws the eye, or it could cross a field of view between two looks.
fn catch_eyes(scene: &mut Scene) {
    let (world, now) = (&scene.world, scene.world.now());
    let dangers = world.living().filter(|(id, npc)| {
        world.rules.types[npc.kind].threat > 0.0 && now.is_turn(STEPS_BETWEEN_LOOKS, id.index())
    });
    let onlookers = dangers.flat_map(|(_, danger)| {
        scene
            .crowd
            .near(danger.at, EYES_CAUGHT_WITHIN)
            .filter(|&(id, _)| world.npc(id).team != danger.team)
            .take(MOST_EYES_CAUGHT)
    });
    for id in Vec::from_iter(onlookers.map(|(id, _)| id)) {
        if scene.world.npc(id).knowledge.looked.is_none_or(|(when, _)| when < now) {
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
    let is_danger = |other: NpcId| {
        world.npc(other).team != world.npc(id).team && world.rules.types[world.npc(other).kind].threat > 0.0
    };
    let (mut nearest, mut dangers) =
        (Nearest::new(at, PEOPLE_NOTICED, u32::MAX), Nearest::new(at, PEOPLE_NOTICED / 2, u32::MAX));
    for (other, stood) in scene.crowd.near(at, sight).filter(|&(other, _)| other != id) {
        if is_danger(other) { &mut dangers } else { &mut nearest }
            .offer(stood, || is_in_view(other).then_some(other));
    }
    // Whoever it is on its way to is picked out of any crowd, and so is danger.
    let sought = world.npc(id).activity.as_ref().and_then(|activity| activity.binding()?.target.npc());
    let dangers: SmallVec<[NpcId; 4]> = dangers.found().collect();
    let noticed =
        nearest.found().chain(dangers.iter().copied()).chain(sought.filter(|&other| is_in_view(other)));
    let seen: SmallVec<[Sighting; 9]> =
        noticed.map(|other| Sighting::of(other, world.npc(other), now, Source::Seen)).collect();
    if let Some(danger) = dangers.first().map(|&other| world.npc(other)) {
        let what = spaced(&world.rules.types[danger.kind].name);
        let text = format!("{} has seen a {what}.", world.npc(id).name);
        world.alert(world.npc(id).team, what, text, Some(danger.at));
    }
    let knowledge = &mut world.npc_mut(id).knowledge;
    knowledge.people.retain(|believed| !view.contains(believed.at));
    for sighting in seen {
        knowledge.note(sighting);
    }
}

//! Turning each NPC's circumstances into tags, which is how rules learn of rooms, gear and danger.

use std::sync::Arc;

use super::{Scene, bodies};
use crate::base::IdSet;
use crate::world::Npc;

/// While danger is near, an NPC looks around and thinks again at least this often.
const ON_EDGE: u32 = 4;

pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    for (place, id) in scene.world.state.npcs.present_ids().enumerate() {
        scene.world.state.npcs.present().get(place + 8).inspect(|ahead| scene.nav.places.prefetch(ahead.at));
        let npc = scene.world.npc(id);
        if !npc.is_alive() {
            continue;
        }
        let (situation, before) = (situation_of(scene, npc), npc.situation);
        let npc = scene.world.npc_mut(id);
        if situation.overlaps(&rules.tags.danger_near) {
            npc.wake = npc.wake.min(now + ON_EDGE);
        }
        if situation == before {
            continue;
        }
        if (situation & !before).overlaps(&(rules.tags.danger_known | rules.tags.danger_near)) {
            npc.wake = now;
            // This is news, even for those that it has just talked to.
            npc.knowledge.recent_talks.clear();
        }
        npc.set_situation(situation, &rules);
        bodies::update_conditions(&mut scene.world, id, &rules);
    }
}

fn situation_of(Scene { world, nav, .. }: &Scene, npc: &Npc) -> IdSet {
    let (rules, now) = (&world.rules, world.now());
    let mut tags = npc
        .pack
        .iter()
        .fold(nav.places.tags(npc.at, rules), |tags, (item, _)| tags | rules.items[item].grants);
    tags |=
        world.state.teams[npc.team].zone_tags(npc.at, rules) | world.state.teams[npc.team].flags.tags(rules);
    if let Some(activity) = npc.activity.as_ref().filter(|activity| activity.using) {
        tags |= rules.goals[activity.goal].usage.tags;
    }
    if world.state.teams[npc.team].is_sheltering {
        tags |= rules.tags.sheltering;
    }
    if npc.dangers(now, &world.state.relations, rules).next().is_some() {
        tags |= rules.tags.danger_known;
        if npc.threat(now, &world.state.relations, rules) > 0.0 {
            tags |= rules.tags.danger_near;
        }
    }
    tags
}

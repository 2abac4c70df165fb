//! Turning each NPC's circumstances into tags, which is how rules learn of rooms, gear and danger.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Scene, bodies};
use crate::base::{IdSet, prefetch_one};
use crate::world::{Npc, NpcId};

/// While danger is near, an NPC looks around and thinks again at least this often.
const WAKE_IN_DANGER_EVERY: u32 = 4;

pub fn run(scene: &mut Scene) {
    let (rules, now) = (Arc::clone(&scene.world.rules), scene.world.now());
    let auras = auras_of_npcs(scene);
    for (place, id) in scene.world.state.npcs.present_ids().enumerate() {
        if let Some(ahead) = scene.world.state.npcs.present().get(place + 8) {
            scene.nav.places.prefetch(ahead.at);
            prefetch_one(&scene.world.state.terrain[ahead.at]);
        }
        let npc = scene.world.npc(id);
        if !npc.is_alive() {
            continue;
        }
        let (situation, before) =
            (auras.get(&id).map_or(IdSet::NONE, |&tags| tags) | situation_of(scene, npc), npc.situation);
        let npc = scene.world.npc_mut(id);
        if situation.overlaps(&rules.tags.danger_near) {
            npc.wake = npc.wake.min(now + WAKE_IN_DANGER_EVERY);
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

/// The tags that each NPC has from those around it.
fn auras_of_npcs(Scene { world, nav, crowd, .. }: &Scene) -> FxHashMap<NpcId, IdSet> {
    /// In a crowd, one aura reaches no more than this many.
    const MOST_REACHED: usize = 64;
    let (rules, mut given) = (&world.rules, FxHashMap::<NpcId, IdSet>::default());
    for (id, npc) in world.living().take(if rules.has_npc_auras { usize::MAX } else { 0 }) {
        let auras = npc.status_effects(rules).map(|(_, it, _)| it.aura).chain([rules.types[npc.kind].aura]);
        for aura in auras.flatten() {
            let in_sight = nav.field_of_view(npc.at, aura.tiles);
            let near = crowd.near(npc.at, aura.tiles.unsigned_abs()).take(MOST_REACHED);
            for (other, _) in near.filter(|&(other, at)| other != id && in_sight.contains(at)) {
                *given.entry(other).or_default() |= aura.tags;
            }
        }
    }
    given
}

fn situation_of(Scene { world, nav, .. }: &Scene, npc: &Npc) -> IdSet {
    let (rules, now) = (&world.rules, world.now());
    let mut tags = npc
        .pack
        .iter()
        .fold(nav.places.tags(npc.at, rules), |tags, (item, _)| tags | rules.items[item].grants);
    tags |=
        world.state.teams[npc.team].zone_tags(npc.at, rules) | world.state.teams[npc.team].flags.tags(rules);
    tags |= rules.terrains[world.state.terrain[npc.at]].tags;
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

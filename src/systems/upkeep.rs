//! What time takes: fires burn down, food spoils and tools wear out.
//!
//! An inventory is only counts, so no item has an age. A team loses the share of each item that
//! would have gone by now, and the fractions are carried from one hour to the next.

use std::sync::Arc;

use super::Scene;
use crate::rules::ItemId;
use crate::world::{Cause, Event, Holder, IndexKey, Inventory, TeamId, World};

const DRAIN_EVERY: u32 = 10;
const DECAY_EVERY: u32 = 60;

pub fn run(scene: &mut Scene) {
    let now = scene.world.now();
    for team in scene.world.state.teams.ids() {
        if now.is_turn(DRAIN_EVERY, 0) {
            drain(scene, team);
        }
        if now.is_turn(DECAY_EVERY, 0) {
            for item in scene.world.rules.items.ids() {
                spoil(&mut scene.world, team, item);
                wear(&mut scene.world, team, item);
            }
        }
    }
    scene.settle_ground();
}

fn drain(Scene { world, nav, .. }: &mut Scene, team: TeamId) {
    let rules = Arc::clone(&world.rules);
    for (kind, reserve) in rules.kinds.iter().filter_map(|(id, kind)| Some((id, kind.reserve.as_ref()?))) {
        if reserve.drains > 0.0 && reserve.when.matches(&world.global_tags) {
            for id in world.index.list(team, IndexKey::Built(kind)) {
                let is_indoors = world.object(id).is_some_and(|object| nav.places.is_indoors(object.at));
                world.draw_on(
                    id,
                    reserve.drains * DRAIN_EVERY as f32 * if is_indoors { 1.0 } else { reserve.outdoors },
                );
            }
        }
    }
}

/// Adds to the part of an item that has gone so far, and takes out the whole ones.
fn whole_losses(parts: &mut Vec<(ItemId, f32)>, item: ItemId, more: f32) -> u32 {
    let place = parts.iter().position(|&(of, _)| of == item).unwrap_or_else(|| {
        parts.push((item, 0.0));
        parts.len() - 1
    });
    let total = parts[place].1 + more;
    parts[place].1 = total.fract();
    total as u32
}

fn spoil(world: &mut World, team: TeamId, item: ItemId) {
    let rules = Arc::clone(&world.rules);
    let Some(lasts) = rules.items[item].spoils else { return };
    let season = rules.calendar.date(world.now()).map_or(1.0, |date| date.season.spoilage);
    for id in [IndexKey::Holding(item), IndexKey::HoldingPrivately(item)]
        .map(|key| world.index.list(team, key))
        .concat()
    {
        let Some(store) = world.object(id) else { continue };
        let (held, at) = (store.holds.count(item), store.at);
        let share = DECAY_EVERY as f32 / lasts as f32 * season * rules.kinds[store.kind].spoilage;
        let count =
            whole_losses(&mut world.state.teams[team].spoilt, item, held as f32 * share.min(1.0)).min(held);
        if count > 0 {
            world.destroy(Holder::Object(id), &Inventory::from_iter([(item, count)]), Cause::Spoiled);
            world.emit(Event::Spoiled { team, item, count, at });
        }
    }
}

fn wear(world: &mut World, team: TeamId, item: ItemId) {
    let Some(lasts) = world.rules.items[item].wears else { return };
    let carriers = Vec::from_iter(
        world.on_team(team).map(|(id, npc)| (id, npc.pack.count(item))).filter(|&(_, held)| held > 0),
    );
    for (id, held) in carriers {
        let share = f32::min(DECAY_EVERY as f32 / lasts as f32, 1.0);
        let count = whole_losses(&mut world.state.teams[team].worn, item, held as f32 * share).min(held);
        if count > 0 {
            world.destroy(Holder::Npc(id), &Inventory::from_iter([(item, count)]), Cause::Spoiled);
            world.emit(Event::WoreOut { npc: id, item, count });
        }
    }
}

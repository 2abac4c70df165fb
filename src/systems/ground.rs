//! Catching up with changes to the ground.

use super::{Scene, endings};
use crate::base::Rect;
use crate::rules::Rules;
use crate::world::Ending;

impl Scene {
    /// Whoever stands where a bridge has gone or the water has risen scrambles to the nearest ground.
    pub(super) fn settle_ground(&mut self) {
        let world = &mut self.world;
        let mut changed = world.reshaped.iter().copied().flat_map(Rect::tiles);
        if changed.any(|at| world.footing(at).is_none()) {
            let corners = world.reshaped.iter().flat_map(|area| [area.at, area.last()]);
            let bounds = corners.fold(world.reshaped[0], Rect::including);
            let stranded =
                world.living().filter(|(_, npc)| bounds.contains(npc.at) && world.footing(npc.at).is_none());
            for (id, at) in Vec::from_iter(stranded.map(|(id, npc)| (id, npc.at))) {
                world.end_activity(id, Ending::Interrupted);
                match world.nearest_tile(at, |tile| world.footing(tile).is_some()) {
                    Some(ground) => world.npc_mut(id).at = ground,
                    None => endings::die(world, id, Rules::MISADVENTURE),
                }
            }
        }
        self.nav.sync(world);
    }
}

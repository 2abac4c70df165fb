//! Harvested plants grow back, one item at a time.

use crate::world::{Cause, Holder, World};

pub fn run(world: &mut World) {
    while let Some(&(due, id)) = world.state.growth.first().filter(|(due, _)| *due <= world.now()) {
        world.state.growth.pop_first();
        let Some(plant) = world.object(id) else { continue };
        let Some(harvest) = world.rules.kinds[plant.kind].harvest else { continue };
        let missing = harvest.count.saturating_sub(plant.holds.count(harvest.item));
        world.create(Holder::Object(id), harvest.item, missing.min(1), Cause::Regrown);
        if let Some(ticks) = harvest.regrow.filter(|_| missing > 1) {
            world.state.growth.insert((due + ticks, id));
        }
    }
}

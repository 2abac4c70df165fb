//! Harvested plants grow back as the season allows, and a frost strips them.

use crate::world::{Cause, Holder, ObjectId, World};

/// How soon a field that has had no care is looked at again.
const NEGLECTED_FOR: u32 = 60;

pub fn run(world: &mut World) {
    let now = world.now();
    if world.last_frost == Some(now) {
        strip(world, |harvest| harvest.withers);
    }
    while let Some(&(_, id)) = world.state.growth.first().filter(|(due, _)| *due <= now) {
        world.state.growth.pop_first();
        let Some(plant) = world.object(id) else { continue };
        let Some(harvest) = world.rules.kinds[plant.kind].harvest else { continue };
        if !plant.is_working(&world.rules) {
            world.state.growth.insert((world.rules.calendar.after_growing(now, NEGLECTED_FOR), id));
            continue;
        }
        let missing = harvest.count.saturating_sub(plant.holds.count(harvest.item));
        world.create(Holder::Object(id), harvest.item, missing.min(harvest.at_a_time()), Cause::Regrown);
        if missing > harvest.at_a_time() {
            world.start_growing(id);
        }
    }
}

/// Takes the crop off every plant that grows back and `is_hit`.
pub fn strip(world: &mut World, is_hit: impl Fn(crate::rules::Harvest) -> bool) {
    let is_hit = |kind| {
        world.rules.kinds[kind].harvest.is_some_and(|harvest| harvest.regrow.is_some() && is_hit(harvest))
    };
    let plants = world
        .state
        .objects
        .iter()
        .filter(|(_, plant)| plant.site.is_none() && !plant.holds.is_empty() && is_hit(plant.kind));
    let crops: Vec<(ObjectId, _)> = plants.map(|(id, plant)| (id, plant.holds.clone())).collect();
    for (id, crop) in crops {
        world.destroy(Holder::Object(id), &crop, Cause::Withered);
    }
}

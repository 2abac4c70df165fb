//! Steps that put buildings up and take them down.

use super::{Actor, Pause, Progress};
use crate::rules::Moment;
use crate::systems::board;
use crate::systems::walls::Blockage;
use crate::world::{Cause, Claimed, Event, Failure, Holder, Party, Reach, Spot};

impl Actor<'_> {
    /// Builds in whatever has been delivered.
    pub(super) fn build(&mut self) -> Progress {
        let spot = self.binding()?.target.spot().ok_or(Failure::NoTarget)?;
        // A walk onto one tile is the builder getting to the safe side.
        let to = self.activity()?.walk.as_ref().map_or(Reach::Beside(spot.area), |walk| walk.to);
        self.approach(spot, to)?;
        let site = self.scene.world.object(spot.object).ok_or(Failure::Gone)?;
        if let Some((_, work)) = site.to_clear(self.rules) {
            return self.clear_ground(spot, work);
        }
        let (open, done) = (site.work_open(self.rules), site.site.as_ref().map_or(0, |site| site.work_done));
        if open == 0 {
            return Ok(());
        }
        let before_last = site.total_work(self.rules) - 1 - done;
        if before_last == 0 {
            return self.finish_building(spot);
        }
        let skill = self.goal_skill()?;
        let work = self.exert(skill)?.min(open).min(before_last);
        self.scene.world.add_work(spot.object, work);
        Err(Pause::Busy)
    }

    fn clear_ground(&mut self, spot: Spot, work: u32) -> Progress {
        // Longer than one shift of building, it would never be done.
        let shift = self.rules.goals[self.activity()?.goal].pacing.most.map_or(u32::MAX, |most| most / 2);
        self.skilled_work_at_goal(work.min(shift))?;
        let (npc, here, team) = (self.id, self.npc().at, self.npc().team);
        let world = &mut self.scene.world;
        for (item, count) in world.clear_site(spot.object, here, team).iter() {
            world.emit(Event::Harvested { npc, item, count, at: spot.area.at });
        }
        world.state.teams[team].review_soon(world.state.tick);
        Err(Pause::Busy)
    }

    fn finish_building(&mut self, spot: Spot) -> Progress {
        let (id, here, team) = (spot.object, self.npc().at, self.npc().team);
        if let Some(blockage) = Blockage::of(self.scene, id) {
            if let Some(objection) = blockage.objection(self.scene) {
                board::set_waiting(&mut self.scene.world, team, id, Some(objection));
                return Ok(());
            }
            if blockage.takes(here) {
                self.travel(Reach::Onto(blockage.safe_stand(self.scene, here).ok_or(Failure::NoRoute)?))?;
            }
            self.spend_tick()?;
            if !blockage.clear(self.scene) {
                return Err(Pause::Busy);
            }
            blockage.warn_of_sealing(self.scene, team);
        } else {
            self.spend_tick()?;
        }
        let world = &mut self.scene.world;
        let materials = world.object(id).ok_or(Failure::Gone)?.holds.clone();
        world.destroy(Holder::Object(id), &materials, Cause::Built);
        let kind = &self.rules.kinds[spot.kind];
        // It has yet to be filled, and whatever is planted has yet to grow.
        let drawn = kind
            .reserve
            .as_ref()
            .filter(|reserve| !reserve.items.is_empty())
            .map_or(0.0, |reserve| reserve.holds as f32);
        world.edit_object(id, |object| (object.site, object.drawn) = (None, drawn));
        world.start_growing(id);
        if let Some(harvest) = kind.harvest.filter(|harvest| harvest.regrow.is_none()) {
            world.create(Holder::Object(id), harvest.item, harvest.count, Cause::Built);
        }
        let verb = if crate::base::english::is_plural(&kind.name) { "were" } else { "was" };
        let news = format!("The first {} {verb} finished.", crate::base::text::spaced(&kind.name));
        let is_first = team == crate::world::TeamId::PLAYER
            && world.ordered(team, spot.kind).filter(|it| it.site.is_none()).nth(1).is_none();
        if is_first && !world.is_in_chronicle(&news) {
            world.write_down(news, false);
        }
        world.state.teams[team].review_soon(world.state.tick);
        world.emit(Event::Built { kind: spot.kind, at: spot.area.at });
        world.notice(Moment::Built, spot.kind, Party::Npc(self.id), Some(Party::Object(spot)));
        self.scene.settle_ground();
        Ok(())
    }

    /// Takes half as long as building did, and leaves the materials and any contents in a pile.
    pub(super) fn dismantle(&mut self) -> Progress {
        let (spot, team) = (self.binding()?.target.spot().ok_or(Failure::NoTarget)?, self.npc().team);
        let blueprint = self.rules.kinds[spot.kind].build.as_ref().ok_or(Failure::NoTarget)?;
        self.approach(spot, Reach::Beside(spot.area))?;
        self.scene
            .world
            .object(spot.object)
            .filter(|it| it.site.is_none() && it.team == Some(team))
            .ok_or(Failure::NoTarget)?;
        self.skilled_work_at_goal(blueprint.work.div_ceil(2))?;
        let (here, world) = (self.npc().at, &mut self.scene.world);
        world.settle(self.id, Claimed::Work(spot.object), 1);
        world.notice(Moment::Dismantled, spot.kind, Party::Npc(self.id), Some(Party::Object(spot)));
        world.break_up(spot.object, here, Some(team));
        for &(goods, count) in &blueprint.materials {
            let returned = self.rules.items_of(goods).next();
            if let Some(item) = returned {
                world.create(Holder::Ground(here, Some(team)), item, count, Cause::Dismantled)
            }
        }
        world.emit(Event::Dismantled { kind: spot.kind, at: spot.area.at });
        self.scene.settle_ground();
        Ok(())
    }
}

//! Steps for danger: striking, warning, plundering and getting away.

use super::{Actor, Pause, Progress};
use crate::base::text::spaced;
use crate::base::{Pos, Rect};
use crate::rules::{Blow, GoodsId};
use crate::systems::{lives, senses};
use crate::world::{Event, Failure, Holder, NpcId, Reach, Relation, Sighting, Source, Stop, Target, TeamId};

/// What a skill of 100 adds to the chance of a hit.
const MASTERY: f32 = 0.3;
/// A blow teaches as much as this many ticks of work.
const LESSON: u32 = 12;
const RANSACKING: u32 = 8;

impl Actor<'_> {
    fn can_see(&self, at: Pos, tiles: u32) -> bool {
        self.npc().at.steps(at) <= tiles
            && self.scene.nav.field_of_view(self.npc().at, tiles as i32).contains(at)
    }

    fn can_hit(&self, other: NpcId, range: u32) -> bool {
        let (them, nav) = (self.scene.world.npc(other), &self.scene.nav);
        let is_shut_out = self.rules.types[self.npc().kind].stays_outside && nav.is_behind_doors(them.at);
        them.is_alive()
            && !is_shut_out
            && (nav.has_reached(self.npc().at, Reach::Beside(Rect::tile(them.at)))
                || range > 1 && self.can_see(them.at, range))
    }

    /// The wind-up goes on during the chase, or no one who runs could ever be hit.
    pub(super) fn strike(&mut self, blow: &Blow) -> Progress {
        let Target::Npc(other, believed) = self.binding()?.target else {
            return Err(Failure::NoTarget.into());
        };
        let (them, sight) =
            (self.scene.world.npc(other), self.scene.world.sight_of(self.npc()).unsigned_abs());
        if !them.is_alive() && self.can_see(them.at, sight) {
            senses::look(self.scene, self.id);
            return Ok(());
        }
        self.activity()?.worked += 1;
        if !self.can_hit(other, blow.range) {
            senses::look(self.scene, self.id);
        }
        self.catch_up(other, believed, |actor| actor.can_hit(other, blow.range))?;
        if self.activity()?.worked < blow.ticks {
            return Err(Pause::Busy);
        }
        let activity = self.activity()?;
        (activity.worked, activity.detours) = (0, 0);
        self.deal(other, blow)?;
        if blow.repeats && self.scene.world.npc(other).is_alive() { Err(Pause::Busy) } else { Ok(()) }
    }

    fn deal(&mut self, other: NpcId, blow: &Blow) -> Progress {
        let (rules, id, skill) = (self.rules, self.id, self.goal_skill()?);
        let chance = blow.chance + MASTERY * self.practise(skill, LESSON) / 100.0;
        let (now, world) = (self.scene.world.now(), &mut self.scene.world);
        let is_hit = world.npc_mut(id).dice.fraction() < chance;
        let damage = blow.damage
            * world.npc(id).factor(rules, |status_effect| status_effect.force)
            * world.npc(other).factor(rules, |status_effect| status_effect.harm);
        let attacker = Sighting::of(id, world.npc(id), now, Source::Seen);
        let victim = world.npc_mut(other);
        victim.knowledge.note(attacker, victim.team);
        victim.wake = now;
        if is_hit {
            victim.change(blow.on, -damage);
            let is_down = victim.level(blow.on).is_some_and(|level| level.value == 0.0);
            world.emit(Event::Struck { npc: id, other, damage: damage.round() as u32 });
            if let Some(death) = rules.gauges[blow.on].stat.death.as_ref().filter(|_| is_down) {
                lives::die(world, other, blow.death.as_ref().unwrap_or(death));
            }
        }
        senses::look(self.scene, id);
        Ok(())
    }

    pub(super) fn warn(&mut self, tiles: u32) -> Progress {
        let (now, at, team) = (self.scene.world.now(), self.npc().at, self.npc().team);
        let dangers = Vec::from_iter(
            self.npc()
                .dangers(now, &self.scene.world.state.relations, self.rules)
                .map(|&seen| Sighting { source: Source::Told(self.id), ..seen }),
        );
        for (other, _) in
            self.scene.crowd.near(at, tiles).filter(|&(other, _)| other != self.id && !dangers.is_empty())
        {
            let hearer = self.scene.world.npc_mut(other);
            if hearer.team == team {
                dangers.iter().for_each(|&danger| hearer.knowledge.note(danger, team));
            }
        }
        Ok(())
    }

    /// No one can see into another team's store, so it tries the nearest, full or not.
    pub(super) fn plunder(&mut self, goods: Option<GoodsId>) -> Progress {
        if self.binding()?.sources.is_empty() {
            let Some(stop) = self.foreign_store() else { return Ok(()) };
            self.binding()?.sources.push(stop);
        }
        let spot = self.binding()?.sources[0].spot;
        self.approach(spot, Reach::Beside(spot.area))?;
        self.work(RANSACKING)?;
        let goal = self.activity()?.goal;
        self.binding()?.sources.clear();
        let (rules, id, world) = (self.rules, self.id, &mut self.scene.world);
        let (held, owner) =
            world.object(spot.object).map(|store| (store.holds.clone(), store.team)).ok_or(Failure::Gone)?;
        let until = world.now() + crate::base::TICKS_PER_DAY;
        world.npc_mut(id).cooldowns.push(crate::world::Cooldown {
            goal,
            at: Some(spot.area.at),
            failure: None,
            until,
        });
        for (item, count) in
            held.iter().filter(|&(item, _)| goods.is_none_or(|goods| rules.covers(goods, item)))
        {
            let count = world.transfer(
                Holder::Object(spot.object),
                Holder::Npc(id),
                item,
                count.min(world.npc(id).room(rules) / rules.items[item].size),
            );
            if let Some(owner) = owner.filter(|_| count > 0) {
                let (name, at) = (&world.npc(id).name, spot.area.at);
                let text = format!("{name} is plundering the {}.", spaced(&rules.kinds[spot.kind].name));
                if owner == TeamId::PLAYER {
                    world.write_down(format!("{name} stole {}.", rules.items[item].counted(count)), false);
                }
                world.alert(owner, "plunder".to_owned(), text, Some(at));
                world.emit(Event::Took { npc: id, item, count, at });
            }
        }
        Ok(())
    }

    /// The nearest in sight that it has not tried.
    fn foreign_store(&self) -> Option<Stop> {
        let (world, npc) = (&self.scene.world, self.npc());
        let sight = world.sight_of(npc);
        let in_sight = self.scene.nav.field_of_view(npc.at, sight);
        let objects = Rect::tile(npc.at)
            .grown(sight)
            .tiles()
            .filter(|&at| in_sight.contains(at))
            .filter_map(|at| world.object_at(at));
        let stores = objects.filter(|(_, it)| {
            it.is_container(self.rules)
                && it
                    .team
                    .is_some_and(|owner| world.state.relations.between(npc.team, owner) != Relation::Friendly)
        });
        let spots = stores.map(|(id, store)| store.spot(id, self.rules));
        let untried =
            spots.filter(|spot| npc.cooldowns.iter().all(|cooldown| cooldown.at != Some(spot.area.at)));
        let reachable = untried.filter(|spot| self.scene.nav.can_reach(npc.at, Reach::Beside(spot.area)));
        reachable
            .min_by_key(|spot| (spot.area.distance(npc.at), spot.area.at))
            .map(|spot| Stop { spot, count: 0 })
    }

    pub(super) fn leave(&mut self) -> Progress {
        self.scene.world.end_activity(self.id, crate::world::Ending::Done);
        lives::leave(&mut self.scene.world, self.id);
        Err(Pause::Ended)
    }
}

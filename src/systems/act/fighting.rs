//! Steps for danger: striking, warning and getting away.

use super::{Actor, Pause, Progress};
use crate::base::{Pos, Rect};
use crate::rules::{Blow, Membership, Moment, Rules};
use crate::systems::{endings, senses};
use crate::world::{DangerReport, Event, Failure, Npc, NpcId, Party, Reach, Sighting, Source, Target};

/// What a skill of 100 adds to the chance of a hit.
const MOST_SKILL_BONUS: f32 = 0.3;
/// A blow teaches as much as this many ticks of work.
const PRACTICE_PER_BLOW: u32 = 12;

impl Actor<'_> {
    fn can_see(&self, from: Pos, at: Pos, tiles: u32) -> bool {
        from.steps(at) <= tiles && self.scene.nav.field_of_view(from, tiles as i32).contains(at)
    }

    pub(super) fn can_hit(&self, other: NpcId, range: u32) -> bool {
        self.can_hit_from(self.npc().at, other, range)
    }

    fn can_hit_from(&self, from: Pos, other: NpcId, range: u32) -> bool {
        let (them, nav) = (self.scene.world.npc(other), &self.scene.nav);
        let is_shut_out = self.rules.types[self.npc().kind].stays_outside && nav.is_behind_doors(them.at);
        them.is_alive()
            && !is_shut_out
            && (nav.has_reached(from, Reach::Beside(Rect::tile(them.at)))
                || range > 1 && self.can_see(from, them.at, range))
    }

    /// Chases the target and hits it. The wind-up goes on during the chase, or no one who runs could ever be hit.
    pub(super) fn strike(&mut self, blow: &Blow) -> Progress {
        let Target::Npc(other, believed) = self.binding()?.target else {
            return Err(Failure::NoTarget.into());
        };
        let (them, sight) =
            (self.scene.world.npc(other), self.scene.world.sight_of(self.npc()).unsigned_abs());
        if !them.is_alive() && self.can_see(self.npc().at, them.at, sight) {
            senses::look(self.scene, self.id);
            self.report_enemy_down(other);
            return Ok(());
        }
        // An enemy who has given in is let be.
        if blow.repeats && them.team == self.npc().team && them.membership == Membership::Prisoner {
            senses::look(self.scene, self.id);
            self.report_enemy_down(other);
            return Ok(());
        }
        // So is one whom a comrade is carrying off.
        if self.comrades_at(other).any(|(_, npc)| npc.bears(other)) {
            return Err(Failure::Unavailable.into());
        }
        self.activity()?.worked += 1;
        if !self.can_hit(other, blow.range) {
            senses::look(self.scene, self.id);
        }
        self.catch_up(other, believed, |actor| actor.can_hit(other, blow.range))?;
        self.spread_out(|actor, tile| actor.can_hit_from(tile, other, blow.range));
        if self.activity()?.worked < blow.ticks
            || blow.abreast.is_some_and(|most| self.place_in_line(other) >= most)
        {
            return Err(Pause::Busy);
        }
        let activity = self.activity()?;
        (activity.worked, activity.detours) = (0, 0);
        self.deal(other, blow)?;
        if blow.repeats && self.scene.world.npc(other).is_alive() { Err(Pause::Busy) } else { Ok(()) }
    }

    /// The teammates who are beside a person, or on the same tile.
    fn comrades_at(&self, other: NpcId) -> impl Iterator<Item = (NpcId, &Npc)> {
        let (world, at) = (&self.scene.world, self.scene.world.npc(other).at);
        // The crowd has where everyone stood as the tick began.
        let near = self.scene.crowd.near(at, 3).map(|(id, _)| (id, world.npc(id)));
        near.filter(move |(_, it)| it.team == self.npc().team && it.is_alive() && it.at.steps(at) <= 1)
    }

    /// How many who are set on the same person have their turn first. They go in order of id.
    fn place_in_line(&self, other: NpcId) -> u32 {
        let is_at_them =
            |npc: &Npc| npc.activity.as_ref().is_some_and(|it| it.aim.target.npc() == Some(other));
        self.comrades_at(other).filter(|&(id, npc)| id < self.id && is_at_them(npc)).count() as u32
    }

    fn deal(&mut self, other: NpcId, blow: &Blow) -> Progress {
        let (rules, id, skill) = (self.rules, self.id, self.goal_skill()?);
        let chance = blow.chance + MOST_SKILL_BONUS * self.practise(skill, PRACTICE_PER_BLOW) / 100.0;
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
            world.notice(Moment::Hit, world.npc(other).kind, Party::Npc(id), Some(Party::Npc(other)));
            world.notice(Moment::WasHit, world.npc(id).kind, Party::Npc(other), Some(Party::Npc(id)));
            if let Some(death) = rules.gauges[blow.on].stat.death.as_ref().filter(|_| is_down) {
                endings::die_by(world, other, blow.death.as_ref().unwrap_or(death), Some(id));
            }
        } else {
            world.emit(Event::Missed { npc: id, other });
        }
        self.cry_out(other, attacker);
        senses::look(self.scene, id);
        if !self.scene.world.npc(other).is_alive() {
            self.report_enemy_down(other);
        }
        Ok(())
    }

    /// Lets its teammates know that an enemy is dead or taken.
    fn report_enemy_down(&mut self, dead: NpcId) {
        let world = &mut self.scene.world;
        let body = Sighting::of(dead, world.npc(dead), world.now(), Source::Seen);
        let (report, me) =
            (DangerReport { is_over: true, ..body.as_danger(self.rules) }, world.npc_mut(self.id));
        if me.knowledge.danger_reports.iter().any(|it| it.npc == dead) {
            me.knowledge.note_danger(report);
            let tiles = self.rules.types[me.kind].cry;
            self.shout(self.id, tiles, |hearer, source| {
                hearer.knowledge.note_danger(DangerReport { source, ..report })
            });
        }
    }

    /// Whoever is attacked by an enemy lets their teammates know where, and by whom.
    pub(super) fn cry_out(&mut self, victim: NpcId, attacker: Sighting) {
        let (world, rules) = (&mut self.scene.world, self.rules);
        let (them, now) = (world.npc(victim), world.now());
        if them.is_alive() && world.state.relations.fears(them.team, &attacker, self.rules) {
            let (cry, tiles) =
                (Sighting::of(victim, them, now, Source::Seen), self.rules.types[them.kind].cry);
            world.npc_mut(victim).knowledge.note_danger(attacker.as_danger(rules));
            self.shout(victim, tiles, |hearer, source| {
                hearer.knowledge.note(Sighting { source, ..cry }, hearer.team);
                hear_of(hearer, attacker, source, rules);
                hearer.wake = hearer.wake.min(now + 2);
            });
        }
    }

    pub(super) fn warn(&mut self, tiles: u32) -> Progress {
        let (world, rules) = (&self.scene.world, self.rules);
        let dangers = Vec::from_iter(self.npc().dangers(world.now(), &world.state.relations, rules).copied());
        if !dangers.is_empty() {
            let caller = Sighting::of(self.id, self.npc(), world.now(), Source::Seen);
            self.shout(self.id, tiles, |hearer, source| {
                hearer.knowledge.note(Sighting { source, ..caller }, hearer.team);
                dangers.iter().for_each(|&it| hear_of(hearer, it, source, rules))
            });
        }
        Ok(())
    }

    pub(super) fn leave(&mut self) -> Progress {
        self.scene.world.end_activity(self.id, crate::world::Ending::Done);
        endings::leave(&mut self.scene.world, self.id);
        Err(Pause::Ended)
    }
}

fn hear_of(hearer: &mut Npc, enemy: Sighting, source: Source, rules: &Rules) {
    let enemy = Sighting { source, ..enemy };
    hearer.knowledge.note(enemy, hearer.team);
    hearer.knowledge.note_danger(enemy.as_danger(rules));
}

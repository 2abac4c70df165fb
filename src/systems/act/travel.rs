//! Steps that walk. Every step that needs to be somewhere goes there first.

use std::cmp::Reverse;

use super::{Actor, MOST_DETOURS, Pause, Progress};
use crate::base::{NEIGHBOURS, Pos, Rect, STRAIGHT};
use crate::mind;
use crate::nav::PLAIN_STEP;
use crate::rules::{GoalId, TargetSpec, Waypoint};
use crate::systems::senses;
use crate::world::{Failure, NpcId, Reach, Spot, Target, Walk};

/// Close enough to talk to someone or hand them something.
const TALKING_RANGE: u32 = 2;
/// Someone who flees bears toward a teammate who is this near.
const FRIENDS_WITHIN: u32 = 16;

impl Actor<'_> {
    pub(super) fn travel(&mut self, to: Reach) -> Progress {
        if self.scene.nav.has_reached(self.npc().at, to) {
            self.activity()?.walk = None;
            return Ok(());
        }
        self.spend_tick()?;
        let now = self.scene.world.now();
        if self.activity()?.awaited(now).is_some() {
            return Err(Pause::Busy);
        }
        self.has_walked = true;
        let mut walk = self.walk_to(to)?;
        let beyond_reach = walk.steps.len() - self.steps_clear(&mut walk.steps);
        let (nav, npc) = (&self.scene.nav, &mut self.scene.world.state.npcs[self.id]);
        let slot = &mut npc.activity.as_mut().ok_or(Pause::Ended)?.walk;
        let next_effort =
            |at: Pos, steps: &[u8]| steps[beyond_reach..].last().and_then(|&step| nav.step_effort(at, step));
        walk.stride += (PLAIN_STEP as f32 * npc.speed) as u32;
        while let Some(effort) = next_effort(npc.at, &walk.steps).filter(|&effort| effort <= walk.stride) {
            walk.stride -= effort;
            npc.at = walk.steps.pop().map_or(npc.at, |step| npc.at.shifted(NEIGHBOURS[usize::from(step)]));
        }
        // Time that is spent waiting is not made up afterwards.
        if walk.steps.len() == beyond_reach {
            walk.stride = 0;
        }
        if nav.has_reached(npc.at, to) {
            return Ok(());
        }
        *slot = Some(walk);
        Err(Pause::Busy)
    }

    /// The walk that is under way, or a new one if there is none, or if a wall or an enemy has come across it.
    fn walk_to(&mut self, to: Reach) -> Progress<Walk> {
        let (goal, kept) = self.activity().map(|activity| (activity.goal, activity.walk.take()))?;
        let (scene, at) = (&*self.scene, self.npc().at);
        let ways = || scene.view(self.id).for_goal(goal).ways();
        let is_open =
            |walk: &Walk| walk.steps.last().is_some_and(|&step| scene.nav.step_effort(at, step).is_some());
        let is_safe =
            |walk: &Walk| self.npc().knowledge.danger_reports.is_empty() || ways().is_safe(at, &walk.steps);
        let stride = match kept.filter(|walk| walk.to == to && is_open(walk)) {
            Some(walk) if is_safe(&walk) => return Ok(walk),
            Some(walk) => walk.stride,
            None => 0,
        };
        let ways = ways();
        let failure = if ways.zones.is_empty() { Failure::NoRoute } else { Failure::Dangerous };
        let route = ways.route(at, to);
        self.scene.world.count_effort(self.id, |effort| effort.routes += 1);
        Ok(Walk { to, steps: route.ok_or(failure)?.steps, stride })
    }

    /// Walks to an object that may no longer be there, and gives up as soon as it sees as much.
    pub(super) fn approach(&mut self, spot: Spot, to: Reach) -> Progress {
        if self.has_just_looked()
            && self.scene.view(self.id).recall(spot).is_none()
            && self.scene.world.object(spot.object).is_none()
        {
            return Err(self.surprised(Failure::Gone));
        }
        self.travel(to)?;
        if self.scene.world.object(spot.object).is_some() {
            Ok(())
        } else {
            Err(self.surprised(Failure::Gone))
        }
    }

    pub(super) fn has_just_looked(&self) -> bool {
        self.npc().knowledge.looked.is_some_and(|(when, _)| when == self.scene.world.now())
    }

    /// Corrects a belief that proved wrong: the NPC looks around, and has news for whoever it meets next.
    pub(super) fn surprised(&mut self, failure: Failure) -> Pause {
        senses::look(self.scene, self.id);
        let knowledge = &mut self.scene.world.npc_mut(self.id).knowledge;
        knowledge.recent_talks.clear();
        knowledge.mapped = None;
        failure.into()
    }

    pub(super) fn go(&mut self, place: Waypoint) -> Progress {
        let binding = self.binding()?;
        let (source, destination) = (
            binding.sources.first().map(|stop| stop.spot),
            binding.destinations.first().map(|stop| stop.spot),
        );
        let stop = match place {
            Waypoint::Source => source,
            Waypoint::Destination => destination,
            Waypoint::Target if binding.target.spot().is_some_and(|spot| Some(spot) == source) => source,
            Waypoint::Target => return self.go_to_target(),
        };
        match stop.map(|spot| self.approach(spot, Reach::Beside(spot.area))) {
            Some(Err(pause @ (Pause::Busy | Pause::Failed(Failure::Dangerous)))) => Err(pause),
            // If this stop has come to nothing, the step that follows goes on to the next.
            _ => Ok(()),
        }
    }

    pub(super) fn go_to_target(&mut self) -> Progress {
        let goal = self.activity()?.goal;
        let (target, slot) = (self.binding()?.target, self.binding()?.slot);
        match target {
            Target::None | Target::Pack => Ok(()),
            Target::Tile(at) => self.travel(Reach::Onto(at)),
            Target::Edge(at) => self.travel(Reach::Beside(Rect::tile(at))),
            Target::Npc(other, at) => self.catch_up(other, at, |actor| {
                let them = actor.scene.world.npc(other);
                them.is_alive() && them.at.steps(actor.npc().at) <= TALKING_RANGE
            }),
            Target::Object(spot) => {
                let slot = slot.map(|number| &self.rules.goals[goal].usage.slots[usize::from(number)]);
                let to = slot.map_or(Reach::Beside(spot.area), |slot| spot.reach_of(slot, self.rules));
                self.approach(spot, to)?;
                if self.rules.goals[goal].braves_danger {
                    self.spread_out(|actor, tile| actor.scene.nav.has_reached(tile, to));
                }
                Ok(())
            }
        }
    }

    /// Heads for where someone was last seen, correcting course at each look.
    pub(super) fn catch_up(
        &mut self,
        other: NpcId,
        believed: Pos,
        is_close: impl Fn(&Self) -> bool,
    ) -> Progress {
        if is_close(self) {
            self.activity()?.walk = None;
            return Ok(());
        }
        let latest = self.npc().knowledge.sighting_of(other).map_or(believed, |seen| seen.at);
        if latest != believed {
            self.binding()?.target = Target::Npc(other, latest);
            let activity = self.activity()?;
            activity.detours += 1;
            if activity.detours > MOST_DETOURS {
                return Err(Failure::Gone.into());
            }
        }
        self.travel(Reach::Beside(Rect::tile(latest)))?;
        if is_close(self) {
            return Ok(());
        }
        senses::look(self.scene, self.id);
        Err(if self.npc().knowledge.sighting_of(other).is_some_and(|seen| seen.at != latest) {
            Pause::Busy
        } else {
            Failure::Gone.into()
        })
    }

    /// Goes on with a walk that this step has begun, or begins one to the place that `choose` gives.
    fn stroll(&mut self, choose: impl FnOnce(&mut Self) -> Option<Pos>) -> Progress {
        let under_way = self.activity()?.walk.as_ref().map(|walk| walk.to);
        if under_way.is_none() && self.is_spent {
            return Err(Pause::Busy);
        }
        match under_way.or_else(|| choose(self).map(Reach::Onto)).map(|to| self.travel(to)) {
            Some(Err(Pause::Busy)) => Err(Pause::Busy),
            _ => Ok(()),
        }
    }

    /// Walks to a random place near the target, or near where it stands, that takes no long detour.
    pub(super) fn wander(&mut self, tiles: u32) -> Progress {
        let (goal, centre) = (self.activity()?.goal, self.binding()?.target.at().unwrap_or(self.npc().at));
        self.stroll(|actor| {
            let dice = &mut actor.scene.world.npc_mut(actor.id).dice;
            let tries: [Pos; 4] = std::array::from_fn(|_| {
                centre.shifted((dice.offset(tiles as i32), dice.offset(tiles as i32)))
            });
            let view = actor.scene.view(actor.id).for_goal(goal);
            let (ways, farthest) =
                (view.ways(), view.walk_to(Rect::tile(centre)) + (3 * tiles + 8) * STRAIGHT);
            let is_near = |at| ways.length(view.me.at, Rect::tile(at)).is_some_and(|walk| walk <= farthest);
            tries.into_iter().find(|&at| {
                view.can_reach(Reach::Onto(at))
                    && !ways.is_exposed(at)
                    && view.forbidding(at).is_none()
                    && view.hazard_at(at).is_none()
                    && is_near(at)
            })
        })
    }

    /// To wherever is farthest from the target and from every enemy, by a way that comes within reach of fewest.
    /// Of places that are much alike, it takes the one toward the teammate who is safest.
    pub(super) fn flee(&mut self, tiles: u32) -> Progress {
        let fled = self.binding()?.target.at().ok_or(Failure::NoTarget)?;
        if self.activity()?.walk.is_some() || self.is_spent {
            return self.stroll(|_| None);
        }
        let (view, from) = (self.scene.view(self.id), self.npc().at);
        let enemies = Vec::from_iter(view.me.dangers(view.now, view.relations(), self.rules).map(|it| it.at));
        let gap = |at: Pos| enemies.iter().fold(at.distance(fled), |gap, &enemy| gap.min(at.distance(enemy)));
        let is_open = |at: &Pos| view.can_reach(Reach::Onto(*at)) && gap(*at) + STRAIGHT > gap(from);
        // Each tile of a straight run, with how many steps so far have been within an enemy's reach.
        let run = |(dx, dy): (i32, i32)| {
            let way = (1..=tiles as i32).map(move |far| from.shifted((dx * far, dy * far)));
            way.take_while(is_open).scan(0, |risks, at| {
                *risks += enemies.iter().filter(|enemy| enemy.steps(at) <= 1).count();
                Some((at, *risks))
            })
        };
        let friend = view.allies_near(from, FRIENDS_WITHIN).map(|it| it.at).max_by_key(|&at| (gap(at), at));
        let appeal = |at: Pos| i64::from(2 * gap(at)) - i64::from(friend.map_or(0, |it| it.distance(at)));
        let farther = NEIGHBOURS.into_iter().flat_map(run).filter(|&(at, _)| gap(at) > gap(from));
        match farther.max_by_key(|&(at, risks)| (Reverse(risks), appeal(at), at)).map(|(at, _)| at) {
            None if !enemies.is_empty() && tiles > 0 => Err(Failure::Cornered.into()),
            refuge => self.stroll(|_| refuge),
        }
    }

    /// Walks into the unknown, until it gets there or learns of what it was looking for.
    pub(super) fn explore(&mut self) -> Progress {
        let goal = self.activity()?.goal;
        if let TargetSpec::Unexplored { lacking, .. } = &self.rules.goals[goal].target
            && self.has_just_looked()
            && !lacking.is_empty()
            && !lacking.iter().any(|&other| self.still_lacks(other))
        {
            return Ok(());
        }
        self.go_to_target()
    }

    fn still_lacks(&mut self, goal: GoalId) -> bool {
        let view = self.scene.view(self.id);
        if !crate::jobs::of_goal(&self.rules.goals[goal]).is_some_and(|job| job.needs_wild_sources()) {
            return mind::lacks_target(&view, goal);
        }
        let (sourceless, now) = (mind::sourceless(&view, goal), view.now);
        for &goods in &sourceless {
            self.scene.world.npc_mut(self.id).knowledge.note_no_source(goods, now);
        }
        !sourceless.is_empty()
    }
}

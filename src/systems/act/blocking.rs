//! What stands in a fighter's way: defenders, its own front rank, and barred doors.
//!
//! Routes know nothing of these, since they are the same for everyone. An attacker finds out as it walks.

use super::{Actor, Progress};
use crate::base::text::spaced;
use crate::base::{Id, NEIGHBOURS, Pos, Rect};
use crate::world::{Change, Event, Npc, ObjectId, Target, TeamId};

/// No one walks farther than this in one tick.
const MOST_STEPS: usize = 16;
/// Battering is heard once in this many ticks.
const NOISE_EVERY: u32 = 8;

enum Obstacle {
    Person,
    Barred(ObjectId),
}

fn stepped(at: Pos, step: u8) -> Pos {
    at.shifted(NEIGHBOURS[usize::from(step)])
}

impl Actor<'_> {
    /// How many of a walk's next steps it can take. It goes round what is right in front if it can, and otherwise batters what is barred.
    pub(super) fn steps_clear(&mut self, steps: &mut [u8]) -> usize {
        let at = self.npc().at;
        if self.rules.types[self.npc().kind].threat == 0.0 {
            return steps.len();
        }
        match steps.last().and_then(|&step| self.obstacle_at(stepped(at, step))) {
            Some(Obstacle::Barred(object)) if self.go_round(steps).is_none() => {
                self.batter(object);
                return 0;
            }
            Some(Obstacle::Person) => self.go_round(steps).unwrap_or_default(),
            _ => {}
        }
        let ahead = steps.iter().rev().take(MOST_STEPS).scan(at, |at, &step| {
            *at = stepped(*at, step);
            Some(*at)
        });
        ahead.take_while(|&tile| self.obstacle_at(tile).is_none()).count()
    }

    /// Those who share a tile spread out over the free ones beside it that will do as well, so that a line looks like one.
    pub(super) fn spread_out(&mut self, will_do: impl Fn(&Self, Pos) -> bool) {
        let at = self.npc().at;
        let near = self.scene.npcs_in(Rect::tile(at).grown(1));
        let count_on = |tile: Pos| near.iter().filter(|&&id| self.scene.world.npc(id).at == tile).count();
        let has_passenger = self.npc().activity.as_ref().is_some_and(|it| it.passenger.is_some());
        if self.has_walked || has_passenger || count_on(at) < 2 {
            return;
        }
        let open = (0..NEIGHBOURS.len() as u8).filter(|&step| self.scene.nav.step_effort(at, step).is_some());
        let is_free = |&tile: &Pos| {
            count_on(tile) == 0 && !self.scene.nav.is_doorway(tile) && self.obstacle_at(tile).is_none()
        };
        if let Some(tile) =
            open.map(|step| stepped(at, step)).filter(is_free).find(|&tile| will_do(self, tile))
        {
            self.scene.world.npc_mut(self.id).at = tile;
            self.has_walked = true;
        }
    }

    /// The `wait` step. Fighters with no assigned place spread out while they wait.
    pub(super) fn wait(&mut self, ticks: u32) -> Progress {
        let goal = self.activity()?.goal;
        if self.rules.goals[goal].braves_danger && self.binding()?.target.spot().is_none() {
            self.spread_out(|_, _| true);
        }
        self.work(ticks)
    }

    fn obstacle_at(&self, at: Pos) -> Option<Obstacle> {
        let (world, me) = (&self.scene.world, self.npc());
        let is_feared_by =
            |team: TeamId| world.state.relations.threat(team, me.kind, me.team, self.rules) > 0.0;
        let bars = |other: &Npc| match &other.activity {
            // Those who stand and strike leave no room for another, so a doorway is attacked by only a few at once.
            activity if other.team == me.team => activity
                .as_ref()
                .is_some_and(|it| it.walk.is_none() && matches!(it.aim.target, Target::Npc(..))),
            // A defender is someone who means to stand there. A hen, a sleeper or a passer-by is pushed past.
            activity => {
                let stands =
                    activity.as_ref().map_or(other.steered, |it| self.rules.goals[it.goal].braves_danger);
                stands && is_feared_by(other.team)
            }
        };
        // A bar is for keeping enemies out, so it is lifted for one that is making off.
        let is_leaving = me.goal().is_some_and(|goal| self.rules.goals[goal].is_retreat);
        let barred = world.object_at(at).filter(|_| !is_leaving).filter(|(_, it)| {
            self.rules.kinds[it.kind].is_barred && it.site.is_none() && it.team.is_some_and(is_feared_by)
        });
        let is_held = || self.scene.npcs_in(Rect::tile(at)).into_iter().any(|id| bars(world.npc(id)));
        barred.map(|(id, _)| Obstacle::Barred(id)).or_else(|| is_held().then_some(Obstacle::Person))
    }

    /// Changes the next two steps for two others that end on the same tile.
    fn go_round(&self, steps: &mut [u8]) -> Option<()> {
        let ([.., second, first], at, nav) = (steps, self.npc().at, &self.scene.nav) else { return None };
        let (beyond, all) = (stepped(stepped(at, *first), *second), 0..NEIGHBOURS.len() as u8);
        let mut pairs = all.clone().flat_map(|one| all.clone().map(move |two| (one, two)));
        (*first, *second) = pairs.find(|&(one, two)| {
            let aside = stepped(at, one);
            stepped(aside, two) == beyond
                && nav.step_effort(at, one).is_some()
                && nav.step_effort(aside, two).is_some()
                && self.obstacle_at(aside).is_none()
        })?;
        Some(())
    }

    fn batter(&mut self, id: ObjectId) -> Option<()> {
        let (rules, me) = (self.rules, self.npc());
        let (by, name, goal) = (rules.types[me.kind].breaks, me.name.clone(), me.goal()?);
        if by > 0.0 && self.scene.world.now().is_turn(NOISE_EVERY, self.id.index()) {
            self.make_noise(id);
        }
        let world = &mut self.scene.world;
        let object = world.object(id).filter(|_| by > 0.0)?;
        let (kind, at, team, damage) =
            (&rules.kinds[object.kind], object.at, object.team?, object.damage + by);
        if damage < kind.strength {
            world.alert(
                team,
                format!("battering at {at}"),
                format!("{name} is breaking the {} down.", spaced(&kind.name)),
                Some(at),
            );
            return world.edit_object(id, |object| object.damage = damage).map(drop);
        }
        world.emit(Event::Changed(Box::new(Change {
            effect: "damage".into(),
            rule: rules.names.goals[goal].into(),
            npc: Some(self.id),
            name: kind.name.clone(),
            count: 1,
            at,
            text: format!("{name} broke the {} down.", spaced(&kind.name)),
            is_news: team == TeamId::PLAYER,
            is_loss: true,
        })));
        world.wreck(id, at, Some(team));
        Some(())
    }
}

//! The `use` step: occupying a slot while a goal's effects apply.

use super::{Actor, Pause, Progress};
use crate::base::Pos;
use crate::rules::{GoalId, Moment, UseEffect};
use crate::systems::Scene;
use crate::world::{Cause, Failure, Holder, Origin, Party, ScriptRun, Spot, Target};

/// Full enough to stop: a rate can leave a value a hair under 100.
const FULL: f32 = 99.9;

impl Actor<'_> {
    pub(super) fn use_target(&mut self) -> Progress {
        let (goal, spot) = (self.activity()?.goal, self.binding()?.target.spot());
        if !self.activity()?.using {
            self.go_to_target()?;
            self.find_clear_ground()?;
            self.occupy(goal, spot)?;
        }
        let (rules, usage) = (self.rules, &self.rules.goals[goal].usage);
        if spot.is_some_and(|spot| self.scene.world.object(spot.object).is_none()) {
            return Err(self.surprised(Failure::Gone));
        }
        let phase = spot.filter(|_| !usage.script.is_empty()).and_then(|spot| {
            self.scene.view(self.id).phase(spot.object, goal).map(|phase| (phase.active, phase.ends))
        });
        let (is_active, is_over) = phase.unwrap_or((true, false));
        let npc = self.scene.world.npc_mut(self.id);
        let is_raised = |effect: &&UseEffect| {
            let gauge = &rules.gauges[effect.on];
            // An effect that only slows a fall will never fill anything.
            gauge.motive.is_some() && effect.rate > 0.0 && effect.rate + gauge.rate > 0.0
        };
        let mut raised =
            usage.effects.iter().filter(is_raised).filter_map(|effect| npc.level(effect.on)).peekable();
        if is_over || (raised.peek().is_some() && raised.all(|level| level.value >= FULL)) {
            return Ok(());
        }
        if is_active
            != npc.rate_modifiers.iter().any(|rate_modifier| rate_modifier.origin == Origin::Use(goal))
        {
            let own = usage.effects.iter().map(|effect| (effect.on, effect.rate));
            let from_object = spot.into_iter().flat_map(|spot| rules.kinds[spot.kind].rates.iter().copied());
            npc.set_rates(Origin::Use(goal), own.chain(from_object).filter(|_| is_active), rules);
        }
        // Effects are applied after everyone has acted, so the step ends in the tick after its last.
        let activity = self.activity()?;
        activity.worked += 1;
        if activity.worked > usage.duration { Ok(()) } else { Err(Pause::Busy) }
    }

    /// With no object to use, it settles down beside the furniture, the doorway and its neighbours, and not on them.
    fn find_clear_ground(&mut self) -> Progress {
        const NEARBY: u32 = 4;
        if self.activity()?.detours > 2 || !matches!(self.binding()?.target, Target::None | Target::Tile(_)) {
            return Ok(());
        }
        let (Scene { world, nav, crowd, .. }, here) = (&*self.scene, self.npc().at);
        let is_settled =
            |other| other != self.id && world.npc(other).activity.as_ref().is_some_and(|it| it.using);
        let is_clear = |at: Pos| {
            world.object_at(at).is_none_or(|(_, object)| object.team.is_none())
                && nav.places.is_indoors(at) == nav.places.is_indoors(here)
                && !crowd.near(at, 1).any(|(other, _)| world.npc(other).at == at && is_settled(other))
        };
        let clear = nav.closest(here, |at| at.steps(here) > NEARBY || is_clear(at));
        let Some(at) = clear.filter(|&at| at != here && at.steps(here) <= NEARBY) else { return Ok(()) };
        self.activity()?.detours += 1;
        self.binding()?.target = Target::Tile(at);
        self.go_to_target()
    }

    /// What was true when the slot was reserved is checked again on arrival.
    fn occupy(&mut self, goal: GoalId, spot: Option<Spot>) -> Progress {
        let (rules, usage) = (self.rules, &self.rules.goals[goal].usage);
        let used_up = self.npc().pack.select(&usage.uses, rules).ok_or(Failure::NotCarried)?;
        if let Some(spot) = spot {
            let (view, slot) = (
                self.scene.view(self.id),
                self.npc().activity.as_ref().and_then(|activity| activity.binding()?.slot),
            );
            let is_welcome = slot.is_none_or(|slot| usage.slots[usize::from(slot)].when.matches(&view.tags))
                && view.phase(spot.object, goal).is_none_or(|phase| phase.is_open());
            let served = self
                .scene
                .world
                .object(spot.object)
                .and_then(|object| object.holds.select(&usage.serves, rules));
            let owned = self.scene.world.object(spot.object).filter(|object| object.team.is_some());
            let (is_owned, has_run_out) = (
                owned.is_some(),
                owned.and_then(|object| object.reserve(rules)).is_some_and(|left| left < usage.draws as f32),
            );
            let Some(served) = served.filter(|_| is_welcome && !has_run_out) else {
                return Err(self.surprised(Failure::Unavailable));
            };
            let world = &mut self.scene.world;
            world.destroy(Holder::Object(spot.object), &served, Cause::Consumed);
            if is_owned && usage.draws > 0 {
                world.draw_on(spot.object, usage.draws as f32);
            }
            world.notice(Moment::Used, spot.kind, Party::Npc(self.id), Some(Party::Object(spot)));
            if !usage.script.is_empty() {
                let since = world.now();
                world.state.scripts.entry((spot.object, goal)).or_insert(ScriptRun {
                    phase: 0,
                    since,
                    users: 0,
                });
            }
        }
        self.scene.world.destroy(Holder::Npc(self.id), &used_up, Cause::Consumed);
        self.activity()?.using = true;
        Ok(())
    }
}

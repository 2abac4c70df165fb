//! Steps that touch other people.

use super::{Actor, Progress};
use crate::rules::{ActionKind, Group};
use crate::systems::gossip;
use crate::world::{Activity, Failure, Npc, NpcId, PlanStep, Sighting, Source};

impl Actor<'_> {
    /// Goes up to the person that this plan step aims at.
    pub(super) fn meet(&mut self) -> Progress<NpcId> {
        let other = self.binding()?.target.npc().ok_or(Failure::NoTarget)?;
        self.go_to_target().map(|()| other)
    }

    /// Calls to the teammate that it is coming to help, who answers, and stands still if they have nothing worse on their mind.
    pub(super) fn hail(&mut self) {
        const PATIENCE: u32 = 60;
        /// How far away the one whom a recipe is done with stands still for it.
        const WORKING_WITH: u32 = 6;
        let (world, rules) = (&self.scene.world, self.rules);
        let (me, now) = (world.npc(self.id), world.now());
        let Some(activity) = &me.activity else { return };
        let is_recipe = |step: &&PlanStep| {
            step.action.is_some_and(|id| matches!(rules.actions[id].kind, ActionKind::Recipe(..)))
        };
        let worked_with = || activity.plan.get(activity.plan_step).filter(is_recipe)?.binding.target.npc();
        let (other, earshot) = match activity.aim.target.npc() {
            Some(other) => (other, rules.goals[activity.goal].hail.unwrap_or(0)),
            None if rules.has_recipes_with_npcs
                && let Some(other) = worked_with() =>
            {
                (other, WORKING_WITH)
            }
            None => return,
        };
        let them = world.npc(other);
        if earshot == 0 || them.at.steps(me.at) > earshot || them.team != me.team || !them.is_alive() {
            return;
        }
        let is_free =
            |it: &Activity| rules.goals[it.goal].group != Group::Danger && it.aim.target.npc().is_none();
        let waits = (now.since(activity.started) < PATIENCE || activity.aim.target.npc().is_none())
            && !them.steered
            && !them.situation.overlaps(&rules.tags.danger_near)
            && them.activity.as_ref().is_some_and(is_free)
            && !self.scene.view(other).is_suffering_here();
        let (answer, team) = (Sighting::of(other, them, now, Source::Told(other)), me.team);
        let world = &mut self.scene.world;
        world.npc_mut(self.id).knowledge.note(answer, team);
        if let Some(theirs) = world.npc_mut(other).activity.as_mut().filter(|_| waits) {
            theirs.hailed = Some((self.id, now));
        }
    }

    pub(super) fn tell(&mut self) -> Progress {
        let other = self.meet()?;
        gossip::exchange(&mut self.scene.world, self.id, other);
        self.scene.pass_news(self.id, other, false);
        self.scene.pass_news(other, self.id, false);
        Ok(())
    }

    pub(super) fn look_round(&mut self) -> Progress {
        self.work(2)?;
        crate::systems::senses::look(self.scene, self.id);
        let (world, rules) = (&self.scene.world, self.rules);
        let is_watching = |seen: &Sighting| {
            (seen.source, seen.date) == (Source::Seen, world.now())
                && !rules.types[seen.kind].seems_animal
                && rules.rumours.witnesses.matches(&seen.tags)
        };
        if self.npc().knowledge.people.iter().any(is_watching) {
            Err(Failure::Watched.into())
        } else {
            Ok(())
        }
    }

    /// Tells teammates within `tiles` where the NPC is.
    pub(super) fn call(&mut self, tiles: u32) -> Progress {
        let caller = Sighting::of(self.id, self.npc(), self.scene.world.now(), Source::Seen);
        self.shout(self.id, tiles, |hearer, source| {
            hearer.knowledge.note(Sighting { source, ..caller }, hearer.team);
            hearer.wake = caller.date;
        });
        Ok(())
    }

    /// Has each of the speaker's teammates within `tiles` hear something. Walls do not stop the sound.
    pub(super) fn shout(&mut self, speaker: NpcId, tiles: u32, hear: impl Fn(&mut Npc, Source)) {
        let (at, team) = (self.scene.world.npc(speaker).at, self.scene.world.npc(speaker).team);
        for (other, _) in self.scene.crowd.near(at, tiles).filter(|&(other, _)| other != speaker) {
            let hearer = self.scene.world.npc_mut(other);
            if hearer.team == team && hearer.is_alive() {
                hear(hearer, Source::Told(speaker));
            }
        }
    }
}

//! Steps that touch other people.

use super::{Actor, Progress};
use crate::rules::{GaugeId, MemoryId, Who};
use crate::systems::gossip;
use crate::world::{Failure, NpcId, Sighting, Source};

/// How far away someone can be and still notice what is done.
const NOTICING: i32 = 6;

impl Actor<'_> {
    /// Goes up to the person that this plan step aims at.
    pub(super) fn meet(&mut self) -> Progress<NpcId> {
        let other = self.binding()?.target.npc().ok_or(Failure::NoTarget)?;
        self.go_to_target().map(|()| other)
    }

    pub(super) fn tell(&mut self) -> Progress {
        let other = self.meet()?;
        gossip::exchange(&mut self.scene.world, self.id, other);
        Ok(())
    }

    fn target_person(&self) -> Option<NpcId> {
        let activity = self.npc().activity.as_ref()?;
        activity.binding()?.target.npc().filter(|&other| self.scene.world.npc(other).is_alive())
    }

    fn people(&self, who: Who) -> Vec<NpcId> {
        match who {
            Who::Doer => vec![self.id],
            Who::Target => self.target_person().into_iter().collect(),
            Who::Both => self.target_person().into_iter().chain([self.id]).collect(),
            Who::Witnesses => {
                let in_sight = self.scene.nav.field_of_view(self.npc().at, NOTICING);
                let near = self.scene.crowd.near(self.npc().at, NOTICING.unsigned_abs());
                near.filter(|&(other, stood)| other != self.id && in_sight.contains(stood))
                    .map(|(other, _)| other)
                    .collect()
            }
        }
    }

    pub(super) fn say(&mut self, line: &str) -> Progress {
        self.scene.world.say(self.id, line);
        Ok(())
    }

    pub(super) fn change(&mut self, on: GaugeId, by: f32, who: Who) -> Progress {
        for npc in self.people(who) {
            self.scene.world.npc_mut(npc).change(on, by);
        }
        Ok(())
    }

    /// Others remember it of the doer; the doer remembers it of the target, if there is one.
    pub(super) fn remember(&mut self, memory: MemoryId, who: Who) -> Progress {
        let target = self.target_person();
        for npc in self.people(who) {
            self.scene.world.remember(npc, if npc == self.id { target } else { Some(self.id) }, memory);
        }
        Ok(())
    }

    /// Tells teammates within `tiles` where the NPC is. Walls do not stop the sound.
    pub(super) fn call(&mut self, tiles: u32) -> Progress {
        let (now, at, team) = (self.scene.world.now(), self.npc().at, self.npc().team);
        let heard = Sighting::of(self.id, self.npc(), now, Source::Told(self.id));
        for (other, _) in self.scene.crowd.near(at, tiles).filter(|&(other, _)| other != self.id) {
            let hearer = self.scene.world.npc_mut(other);
            if hearer.team == team {
                hearer.knowledge.note(heard, team);
                hearer.wake = now;
            }
        }
        Ok(())
    }
}

//! Steps that carry a whole object, such as a body, or a person.

use super::{Actor, Progress};
use crate::rules::TargetSpec;
use crate::world::{Burden, Ending, Failure, NpcId, Reach, Sighting, Source, Target};

impl Actor<'_> {
    pub(super) fn lift(&mut self) -> Progress {
        let spot = self.binding()?.target.spot().ok_or(Failure::NoTarget)?;
        self.approach(spot, Reach::Beside(spot.area))?;
        self.work(1)?;
        let is_burdened = self.activity()?.burden.is_some();
        let object = self.scene.world.object(spot.object).ok_or(Failure::Gone)?;
        if is_burdened
            || object.site.is_some()
            || !object.holds.is_empty()
            || self.rules.kinds[object.kind].blocks
        {
            return Err(Failure::Unavailable.into());
        }
        let burden = Burden {
            kind: object.kind,
            team: object.team,
            flags: object.flags.clone(),
            remains_of: object.remains_of,
        };
        self.activity()?.burden = Some(Box::new(burden));
        self.scene.world.let_go(self.id, spot.object);
        self.scene.world.remove_object(spot.object);
        Ok(())
    }

    pub(super) fn carry(&mut self) -> Progress {
        let Target::Npc(other, believed) = self.binding()?.target else {
            return Err(Failure::NoTarget.into());
        };
        if self.no_longer_fits(other) {
            return Err(Failure::Unavailable.into());
        }
        // Words carry through a wall, but lifting needs the same reach as a blow.
        self.catch_up(other, believed, |actor| actor.can_hit(other, 1))?;
        self.work(2)?;
        if self.scene.world.living().any(|(id, npc)| id != self.id && npc.bears(other)) {
            return Err(Failure::Unavailable.into());
        }
        self.activity()?.passenger = Some(other);
        Ok(())
    }

    /// Whether the one whom the goal aims at is now known not to be what it looks for, as when they have been carried in.
    fn no_longer_fits(&self, other: NpcId) -> bool {
        let npc = self.npc();
        let Some(activity) = npc.activity.as_ref().filter(|it| it.aim.target.npc() == Some(other)) else {
            return false;
        };
        let TargetSpec::Npc { query, .. } = &self.rules.goals[activity.goal].target else { return false };
        !npc.steered && npc.knowledge.sighting_of(other).is_some_and(|seen| !query.matches(&seen.tags))
    }

    /// Whoever is carried does nothing else, and thinks again once they are put down. If it is by an enemy, they keep
    /// crying out.
    pub(super) fn bring_passenger(&mut self) {
        const CRIES_EVERY: u32 = 6;
        let Some(passenger) = self.npc().activity.as_ref().and_then(|it| it.passenger) else { return };
        let (at, world) = (self.npc().at, &mut self.scene.world);
        if world.npc(passenger).is_alive() {
            world.end_activity(passenger, Ending::Interrupted);
            let (wake, npc) = (world.now() + 2, world.npc_mut(passenger));
            (npc.at, npc.wake) = (at, wake);
            let (now, bearer) = (self.scene.world.now(), self.npc());
            if now.0.is_multiple_of(CRIES_EVERY) {
                self.cry_out(passenger, Sighting::of(self.id, bearer, now, Source::Seen));
            }
        } else {
            world.end_activity(self.id, Ending::Failed(Failure::Gone));
        }
    }

    pub(super) fn lay(&mut self) -> Progress {
        self.go_to_target()?;
        self.work(1)?;
        let (target, here) = (self.binding()?.target, self.npc().at);
        if target
            .spot()
            .and_then(|spot| self.scene.world.object(spot.object))
            .is_some_and(|it| it.remains_of.is_some())
        {
            return Err(Failure::NoRoom.into());
        }
        let burden = *self.activity()?.burden.take().ok_or(Failure::NotCarried)?;
        let (rules, world) = (self.rules, &mut self.scene.world);
        if let Some((npc, grave)) = burden.remains_of.zip(target.spot()) {
            world.emit(crate::world::Event::Buried { npc, at: grave.area.at });
            world.record_as(crate::rules::Milestone::Buried, self.id, Some(npc), "");
        }
        match target.spot() {
            Some(spot) => drop(world.edit_object(spot.object, |object| {
                object.remains_of = burden.remains_of;
                burden.flags.iter().for_each(|(flag, value)| object.flags.set(flag, value, rules));
            })),
            None => drop(world.set_down(burden, here)),
        }
        Ok(())
    }
}

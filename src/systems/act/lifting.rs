//! Steps that carry a whole object, such as a body.

use crate::systems::act::Actor;
use crate::systems::act::Progress;
use crate::world::{Burden, Failure, Reach};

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

//! Effects on the lasting numbers of teams, NPCs and objects.

use std::sync::Arc;

use super::Doing;
use crate::base::text::{reading, spaced};
use crate::rules::{FlagId, Moment};
use crate::world::{Flags, Party};

impl Doing<'_> {
    pub(super) fn change_flag(&mut self, flag: FlagId, change: impl Fn(f32) -> f32) -> Option<()> {
        let (rules, world) = (&*Arc::clone(&self.scene.world.rules), &mut self.scene.world);
        let mut flags: Flags = world.flags_of(self.party)?.clone();
        let before = flags.get(flag);
        flags.set(flag, change(before), rules);
        let value = Some(flags.get(flag)).filter(|&value| value != before)?;
        match self.party {
            Party::Npc(id) => world.npc_mut(id).set_flag(flag, value, rules),
            Party::Object(spot) => world.edit_object(spot.object, |object| object.flags = flags)?,
            Party::Team(team) => {
                world.state.teams[team].flags = flags;
                world.state.teams[team].review_soon(world.state.tick);
            }
            Party::Tile(_) => {}
        }
        if before <= 0.0 && value > 0.0 {
            world.notice(Moment::FlagSet, flag, self.party, None);
        }
        let name = &rules.names.flags[flag];
        self.report(name, 1, &format!("has the flag “{}” at {}", spaced(name), reading(value)))
    }
}

//! Setting breakpoints, and pausing when one is hit.

use super::Game;
use crate::base::Tick;
use crate::inspect::{Breakpoint, Trigger};
use crate::view::Pace;
use crate::world::{Event, NpcId};

impl Game {
    pub(super) fn cycle_breakpoint(&mut self, trigger: Trigger, npc: Option<NpcId>) {
        let named = |id| Some((id, self.present.world().state.npcs.get(id)?.name.to_string()));
        let own = Breakpoint { npc: npc.filter(|_| trigger.is_personal()).and_then(named), trigger };
        let anyone = Breakpoint { npc: None, ..own.clone() };
        if self.breakpoints.contains(&anyone) {
            self.breakpoints.retain(|set| set.trigger != own.trigger);
        } else if self.breakpoints.contains(&own) {
            self.breakpoints.retain(|set| set.trigger != own.trigger);
            self.breakpoints.push(anyone);
        } else {
            self.breakpoints.push(own);
        }
    }

    pub(super) fn stop_at_breakpoints(&mut self, events: &[(Tick, Event)]) {
        let world = self.shown().world();
        let hit = events.iter().find_map(|(_, event)| {
            let mut set = self
                .breakpoints
                .iter()
                .filter(|it| it.npc.as_ref().is_none_or(|(id, _)| Some(*id) == event.npc()));
            Some((set.find(|it| it.trigger.is_met_by(event, world))?.trigger.describe(), event.npc()))
        });
        if let Some((what, npc)) = hit {
            let who = npc.map_or(String::new(), |id| format!("{} ", world.npc(id).name));
            self.pace = Pace::Paused;
            self.tell(format!("Breakpoint: {who}{what}. <inspect> inspects; <pause> goes on."));
            self.notice.about = npc;
        }
    }
}

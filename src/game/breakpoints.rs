//! Pausing when something happens.

use super::{Game, Pace};
use crate::base::Tick;
use crate::base::text::spaced;
use crate::sim::{EVENT_FIELDS, event_name};
use crate::world::{Event, NpcId, TeamId, World};

/// By name, so that it outlasts a reload.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Goal(String),
    Condition(String),
    Event(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub trigger: Trigger,
    /// With their name. Without one, it is for anyone.
    pub npc: Option<(NpcId, String)>,
}

impl Trigger {
    /// "starts eat".
    pub fn describe(&self) -> String {
        match self {
            Self::Goal(goal) => format!("starts {}", spaced(goal)),
            Self::Condition(condition) => format!("becomes {}", spaced(condition)),
            Self::Event(event) => format!("event: {event}"),
        }
    }

    pub fn is_personal(&self) -> bool {
        let has_npc =
            |event| EVENT_FIELDS.iter().any(|&(name, fields)| name == event && fields.contains(&"npc"));
        !matches!(*self, Self::Event(event) if !has_npc(event))
    }

    fn is_met_by(&self, event: &Event, world: &World) -> bool {
        let names = &world.rules.names;
        match (self, event) {
            (Self::Goal(name), Event::GoalStarted { goal, .. }) => names.goals[*goal] == **name,
            (Self::Condition(name), Event::ConditionStarted { condition, .. }) => {
                names.conditions[*condition] == **name
            }
            (_, Event::Alert { team, .. }) if *team != TeamId::PLAYER => false,
            (Self::Event(name), event) => *name == event_name(event),
            _ => false,
        }
    }
}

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

//! Pausing when something happens.

use super::{EVENT_FIELDS, event_name};
use crate::base::text::spaced;
use crate::world::{Event, NpcId, TeamId, World};

/// What a breakpoint waits for. It holds names, not ids, so that it survives a reload of the rules.
#[derive(Clone, Debug, PartialEq)]
pub enum Trigger {
    Goal(String),
    Condition(String),
    Event(&'static str),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Breakpoint {
    pub trigger: Trigger,
    /// The NPC to watch, and its name. `None` watches everyone.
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

    pub fn is_met_by(&self, event: &Event, world: &World) -> bool {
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

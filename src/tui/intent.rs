//! What one part of the screen can ask of another. None of them knows the others: it posts an intent, and
//! the app passes that on.

use super::keys::Action;
use crate::base::{Facing, Pos};
use crate::inspect::WorkQuestion;
use crate::rules::{GoodsId, KindId, MarkKind, Rules, ZoneId};
use crate::view::{Layer, Topic};

/// What the cursor carries on the map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tool {
    Build {
        kind: KindId,
        facing: Facing,
        filled: bool,
    },
    Room {
        door: Facing,
    },
    Plan(crate::rules::PlanId),
    Mark(MarkKind),
    /// Paints a zone. `None` clears zones.
    Zone(Option<ZoneId>),
    Cancel,
}

impl Tool {
    /// A drag of walls or furniture makes an outline, and a drag of fields covers the ground.
    pub fn build(kind: KindId, rules: &Rules) -> Self {
        Self::Build { kind, facing: Facing::North, filled: rules.kinds[kind].harvest.is_some() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Intent {
    Act(Action),
    TakeUp(Tool),
    /// Moves the map to a place.
    Show(Pos),
    /// The same, but only if the place is out of view.
    Reveal(Pos),
    /// Gives the keys to the map, empty-handed, with the cursor at a place.
    Walk(Pos),
    Overlay(Option<Layer>),
    /// Opens the timeline.
    Rewind,
    Inspect {
        goal: Option<String>,
        decided: bool,
    },
    /// With how the question goes on from "Who would".
    Who(WorkQuestion, String),
    Stores(GoodsId),
    /// Opens the almanac at a page.
    Read(Topic),
    /// Follows a rumour back from one who believes it.
    Trail(crate::world::DeedId, crate::world::NpcId),
    /// Lists what can be done at the cursor.
    Here,
    /// Shows what the latest notice has to say at length.
    Details,
    Ending,
    /// Shows the question that has just been asked.
    Question,
}

/// What only the program around the screen can do.
#[derive(Clone, Debug)]
pub enum Effect {
    Suspend,
    /// Keeps a setting in the config file.
    Remember(&'static str, toml_edit::Value),
}

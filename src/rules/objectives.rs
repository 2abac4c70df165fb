//! What a colony is for: milestones, and ways to win and to lose.

use super::declare::*;
use super::effects::{Effects, effects};
use super::requirements::{Requirement, requirements};
use super::tale::{Tale, tale};
use super::{IncidentId, ObjectiveId};
use crate::base::Pos;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
}

impl Outcome {
    pub const NAMED: [(&str, Self); 2] = [("won", Self::Won), ("lost", Self::Lost)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

words! {
    /// A part of the dashboard that a lesson can keep back until it is needed.
    pub enum Panel {
        "colonists" => Colonists,
        "scores" => Scores,
        "tasks" => Tasks,
        "news" => News,
    }
}

table! {
    /// A milestone, or with an `outcome`, a way to win or to lose. It has either `requires` or an `action`.
    #[derive(Debug)]
    pub struct Objective("Objective") {
        /// What to do, in a few words.
        text: String = text().required(),
        /// How to go about it. Here and in `lesson`, `<build>` stands for the key of that action.
        about: String = text().or_empty(),
        /// It is no goal, and is not listed. For three hours after it is met, the status line shows its `text`.
        is_hint as "hint": bool = switch(),
        /// Shown over the map while this is the next objective.
        lesson: Option<String> = text().optional(),
        /// While this is the next objective, only these panels are shown beside the map. Left out, all are.
        panels: Option<Vec<Panel>> = word("panel", &Panel::NAMED).list().optional(),
        /// The cursor is put here when this becomes the next objective.
        points_at: Option<Pos> = place().optional(),
        /// An objective that is written earlier, and must be met first.
        after: Option<ObjectiveId> = name!(objectives, "objective").optional(),
        /// It is met when all of these hold at once.
        requires: Vec<Requirement> = requirements(),
        /// It is met when the player does this.
        action: Option<String> = word("action", &Objective::ACTIONS.map(|it| (it, it))).map(str::to_owned).optional(),
        /// Meeting it ends the game in this way. The first outcome stands.
        outcome: Option<Outcome> = word("outcome", &Outcome::NAMED).optional(),
        /// A line for the chronicle when it is met.
        tale: Option<Tale> = tale(&[]).optional(),
        /// An incident that meeting it starts.
        triggers: Option<IncidentId> = incident().optional(),
        /// What else happens when it is met. `self` is the colony.
        then: Effects = effects(),
    }
    derived { name: String, }
}

impl Objective {
    /// What an objective can wait for the player to do.
    pub const ACTIONS: [&str; 12] = [
        "pause",
        "faster",
        "next_colonist",
        "profile",
        "look",
        "jobs",
        "shelter",
        "alert",
        "annals",
        "who",
        "timeline",
        "inspect",
    ];

    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let requires = entry.body.peek("requires").filter(|list| !list.is_list() || !list.list().is_empty());
        match (requires, entry.body.peek("action")) {
            (None, None) => entry.body.error(
                "this objective would be met at once",
                "add requires = [{ input = \"day\", at_least = 10 }], or an `action`",
            ),
            (Some(_), Some(action)) => action.error(
                "an objective cannot have both `requires` and an `action`",
                "make two objectives, one `after` the other",
            ),
            _ => {}
        }
        let read = Self::read_entry(entry, cx)?;
        if let Some(after) =
            entry.body.peek("after").filter(|_| read.after >= cx.names.objectives.find(&entry.name))
        {
            after.error("an objective can come only after one that is written before it", "move it down");
        }
        Some(Self { name: entry.name.clone(), ..read })
    }
}

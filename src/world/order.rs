//! Commands: the only way to change a world from outside. They hold names rather than indexes, so
//! a log of them means the same whatever order the rules come in.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Priority;
use crate::base::{Facing, Pos};
use crate::rules::{GoodsId, KindId, MarkKind, Tuning};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    /// The player's own team when absent.
    pub team: Option<String>,
    pub order: Order,
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        Self { team: None, order }
    }
}

/// An order with `at` and `to` covers the rectangle that has those corners.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    /// Sites along the rectangle's rim, or all over it if `filled`.
    Build {
        kind: String,
        at: Pos,
        to: Pos,
        facing: Facing,
        filled: bool,
    },
    /// Withdraws sites and marks.
    Cancel {
        at: Pos,
        to: Pos,
    },
    Mark {
        mark: MarkKind,
        at: Pos,
        to: Pos,
    },
    /// Sets the priority of sites and marks.
    Prioritise {
        at: Pos,
        to: Pos,
        priority: Priority,
    },
    Stock {
        item: String,
        count: u32,
        priority: Option<Priority>,
    },
    /// What a container stores. `None` goes back to what its kind does.
    Filter {
        at: Pos,
        accepts: Option<Vec<String>>,
    },
    /// `None` takes the role away.
    Role {
        npc: String,
        role: String,
        priority: Option<Priority>,
    },
    /// Sends the team indoors and its guards to their posts, or lets them out again.
    Shelter(bool),
    /// Has the steward give the team's orders too, or not.
    Steward(bool),
    /// For authors: starts an incident, with its warning.
    Incident(String),
    /// The player has done what an objective asked.
    Achieve(String),
    /// Takes an NPC over.
    Steer {
        npc: String,
    },
    /// Hands it back.
    Release {
        npc: String,
    },
    /// Has an NPC start a goal now, aimed at what is at a place.
    Pursue {
        npc: String,
        goal: String,
        at: Option<Pos>,
        item: Option<String>,
    },
    /// For authors: a finished object appears.
    Place {
        kind: String,
        at: Pos,
        facing: Facing,
    },
    /// For authors.
    Kill {
        npc: String,
    },
    /// For authors: the object there vanishes.
    Remove {
        at: Pos,
    },
    /// What if: gives an NPC other levels of its motives and stats, and other strengths of traits.
    Set {
        npc: String,
        levels: Vec<(String, f32)>,
        traits: Vec<(String, f32)>,
    },
    /// A model has answered as the director.
    Direct(super::Answer),
    /// Replaces the changes that have been made to the rules from within the game.
    Tune(Tuning),
    /// Replaces the rules with this merged text.
    Reload(Arc<str>),
}

impl Order {
    /// The places that it names.
    pub fn places(&self) -> Vec<Pos> {
        self.clone().places_mut().into_iter().map(|at| *at).collect()
    }

    pub fn places_mut(&mut self) -> Vec<&mut Pos> {
        match self {
            Self::Build { at, to, .. }
            | Self::Cancel { at, to }
            | Self::Mark { at, to, .. }
            | Self::Prioritise { at, to, .. } => vec![at, to],
            Self::Filter { at, .. }
            | Self::Place { at, .. }
            | Self::Remove { at }
            | Self::Pursue { at: Some(at), .. } => vec![at],
            _ => Vec::new(),
        }
    }
}

/// Advice that is shown until the player has followed it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Suggestion {
    pub text: String,
    pub order: Suggested,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Suggested {
    Build(KindId),
    Stock(GoodsId),
}

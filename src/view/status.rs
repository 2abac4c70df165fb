//! How the game is being run, which a frame shows beside the world itself.

use std::sync::Arc;

use crate::base::{Pos, Tick};
use crate::files::SaveEntry;
use crate::inspect::Breakpoint;
use crate::world::NpcId;

#[derive(Clone, Debug)]
pub struct Status {
    /// The tick that the player is on the way to.
    pub target: Tick,
    pub present: Tick,
    /// The way to `target` is still being run.
    pub is_seeking: bool,
    /// How many commands had arrived when this was made.
    pub commands_seen: u32,
    /// The length of the present game's command log.
    pub orders_given: usize,
    /// Changes when another game is opened.
    pub generation: u32,
    pub pace: Pace,
    /// Ticks a second; `None` is as fast as possible.
    pub speed: Option<u32>,
    /// The true ticks a second, if the machine cannot keep up.
    pub speed_reached: Option<f32>,
    /// How the model is doing, if one directs.
    pub director: Option<&'static str>,
    pub notice: Notice,
    pub breakpoints: Vec<Breakpoint>,
    /// The world file has been saved with mistakes, and the game runs on its older rules.
    pub is_file_broken: bool,
    pub saves: Arc<[SaveEntry]>,
    pub inquiries: super::Inquiries,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Paused,
    Running,
    /// Runs until this NPC has decided since this tick.
    ToDecision(NpcId, Tick),
    /// Runs while a steered NPC does what it was told, as a turn does in a roguelike.
    ToIdle(NpcId),
}

/// A message for the player. In its text, the name of a key's action in `<brackets>` stands for that key.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    /// Goes up with each notice, so that the screen can tell a new one.
    pub number: u32,
    pub text: String,
    pub is_problem: bool,
    /// A longer explanation, which the player can open.
    pub details: Option<String>,
    /// The NPC that it is about, whom the screen then selects.
    pub about: Option<NpcId>,
    /// Where it happened, which the map then shows.
    pub at: Option<Pos>,
}

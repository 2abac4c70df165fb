//! A running game: the simulation, its pace, and what the screen is shown of it.
//!
//! One thread owns the [`Game`]. The screen sends it [`Request`]s and draws the [`Frame`]s that come
//! back, so a slow tick can delay a picture but never a key.

mod frame;
mod journal;
mod on_foot;
mod picture;
mod place;
mod profile;
mod recorder;
mod thread;

use std::path::PathBuf;

pub use frame::{ColonistRow, Frame, Lens, Wish};
pub use journal::{Line, Tone};
pub use picture::{Belief, Cell};
pub use profile::{Need, Profile};
pub use recorder::SPAN as CHART_SPAN;
pub use thread::{Update, spawn};

use crate::base::Tick;
use crate::base::text::{counted, spaced};
use crate::files;
use crate::sim::Sim;
use crate::systems::Watching;
use crate::world::{Command, NpcId, Order};

/// Ticks a second; `None` is as fast as possible.
pub const SPEEDS: [Option<u32>; 7] = [Some(1), Some(4), Some(8), Some(16), Some(48), Some(160), None];
const NORMAL_SPEED: usize = 2;
/// Up to this many NPCs, everyone's decisions and scores are kept, not only the selected one's.
const FEW: usize = 16;

#[derive(Clone, Debug)]
pub enum Request {
    Show(Wish),
    Command(Command),
    TogglePause,
    Step,
    Faster,
    Slower,
    RunToDecision(NpcId),
    Save,
    /// Saves first. If that fails, the game goes on, unless `insist` is set.
    Quit {
        insist: bool,
    },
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

/// A message for the player. Its number tells a new one from one that has been seen.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notice {
    pub number: u32,
    pub text: String,
    pub is_problem: bool,
}

pub struct Game {
    sim: Sim,
    save_dir: PathBuf,
    pace: Pace,
    speed: usize,
    wish: Wish,
    journal: journal::Journal,
    recorder: recorder::Recorder,
    notice: Notice,
    commands_seen: u32,
}

impl Game {
    pub fn new(sim: Sim, save_dir: PathBuf) -> Self {
        let mut game = Self {
            wish: Wish::first(sim.world()),
            sim,
            save_dir,
            pace: Pace::Paused,
            speed: NORMAL_SPEED,
            journal: journal::Journal::default(),
            recorder: recorder::Recorder::default(),
            notice: Notice::default(),
            commands_seen: 0,
        };
        game.watch();
        // Until the first tick no one has looked around, and every score would say "knows of none".
        if game.sim.now() == Tick(0) {
            game.tick()
        } else {
            game.record()
        }
        game
    }

    /// Gives the outcome of saving once the game is over.
    pub fn handle(&mut self, request: Request) -> Option<Result<PathBuf, files::Error>> {
        match request {
            Request::Show(wish) => {
                self.wish = wish;
                self.watch();
            }
            Request::Command(command) => self.command(command),
            Request::TogglePause => {
                self.pace = if self.pace == Pace::Paused { Pace::Running } else { Pace::Paused }
            }
            Request::Step => {
                self.pace = Pace::Paused;
                self.tick();
            }
            Request::Faster => self.speed = (self.speed + 1).min(SPEEDS.len() - 1),
            Request::Slower => self.speed = self.speed.saturating_sub(1),
            Request::RunToDecision(npc) => match self.sim.world().npc(npc) {
                it if !it.is_alive() || it.steered => {
                    self.tell(format!("{} will make no decisions.", it.name), true)
                }
                _ => self.pace = Pace::ToDecision(npc, self.sim.now()),
            },
            Request::Save => match self.save() {
                Ok(path) => self.tell(format!("Saved as {}", path.display()), false),
                Err(error) => self.tell(error.to_string(), true),
            },
            Request::Quit { insist } => match self.save() {
                Err(error) if !insist => {
                    self.tell(format!("Press q again to quit without saving. {error}"), true)
                }
                outcome => return Some(outcome),
            },
        }
        None
    }

    /// `None` while paused; otherwise ticks a second, which is `None` for as fast as possible.
    fn tick_rate(&self) -> Option<Option<u32>> {
        let at_least = |least: u32| SPEEDS[self.speed].map(|rate| rate.max(least));
        match self.pace {
            Pace::Paused => None,
            Pace::Running => Some(SPEEDS[self.speed]),
            Pace::ToDecision(..) => Some(at_least(160)),
            Pace::ToIdle(_) => Some(at_least(32)),
        }
    }

    pub fn tick(&mut self) {
        self.sim.step();
        self.sim.keep_checkpoints();
        self.record();
        let npc = |id| self.sim.world().npc(id);
        let has_arrived = match self.pace {
            Pace::ToDecision(id, since) => {
                !npc(id).is_alive() || npc(id).steered || npc(id).decided > Some(since)
            }
            Pace::ToIdle(id) => npc(id).activity.is_none() || !npc(id).steered,
            Pace::Paused | Pace::Running => false,
        };
        if has_arrived {
            // On a small screen the log may be hidden, so say how a turn on foot came out.
            let outcome = self.journal.lines().next().filter(|line| line.tick == self.sim.now());
            if let (Pace::ToIdle(_), Some(line)) = (self.pace, outcome) {
                self.tell(line.text.clone(), false);
            }
            self.pace = Pace::Paused;
        }
    }

    fn is_few(&self) -> bool {
        self.sim.world().state.npcs.len() <= FEW
    }

    fn watch(&mut self) {
        self.sim.watch(if self.is_few() {
            Watching::Everyone
        } else {
            self.wish.selected.map_or(Watching::NoOne, Watching::One)
        });
    }

    fn record(&mut self) {
        let (everyone, selected) = (self.is_few(), self.wish.selected);
        for (tick, event) in self.sim.take_events() {
            self.journal.note(tick, &event, self.sim.world(), |npc| everyone || Some(npc) == selected);
        }
        self.recorder.sample(&self.sim, selected, everyone && self.tick_rate() != Some(None));
    }

    fn command(&mut self, command: Command) {
        self.commands_seen += 1;
        let pursuer = match &command.order {
            Order::Pursue { npc, .. } => self.sim.scene().npc_named(npc).ok(),
            _ => None,
        };
        let confirmation = self.confirmation(&command);
        match (self.sim.command(command), pursuer) {
            (Err(reason), _) => self.tell(format!("Refused: {reason}."), true),
            (Ok(()), Some(npc)) if self.pace != Pace::Running => self.pace = Pace::ToIdle(npc),
            (Ok(()), _) if let Some(text) = confirmation => self.tell(text, false),
            (Ok(()), _) => {}
        }
        self.record();
    }

    /// What to say if an order is accepted, for those whose effect may not be plain to see.
    fn confirmation(&self, command: &Command) -> Option<String> {
        Some(match &command.order {
            Order::Build { kind, .. } => {
                let footprints = place::Ghost::of(self.sim.scene(), command).footprints;
                let placed = footprints.iter().filter(|(_, fits)| *fits).count();
                let skipped = if placed < footprints.len() {
                    format!(", skipping {}", counted(footprints.len() - placed, "place"))
                } else {
                    String::new()
                };
                format!(
                    "Ordered {}{skipped}. Move to place more, or press Esc.",
                    counted(placed, &spaced(kind))
                )
            }
            Order::Mark { mark, .. } => format!("Marked to {}. Mark more, or press Esc.", mark.name()),
            Order::Cancel { .. } => "Cancelled.".to_owned(),
            Order::Prioritise { priority, .. } => format!("Its priority is now {}.", priority.name()),
            Order::Release { npc } => format!("{npc} makes their own choices again."),
            _ => return None,
        })
    }

    fn tell(&mut self, text: String, is_problem: bool) {
        self.notice = Notice { number: self.notice.number + 1, text, is_problem };
    }

    /// The name includes the state's hash, so one game's save never replaces another's.
    fn save(&self) -> Result<PathBuf, files::Error> {
        let (state, now) = (&self.sim.world().state, self.sim.now());
        let slug: String = state
            .name
            .to_lowercase()
            .chars()
            .take(32)
            .map(|c| if c.is_alphanumeric() { c } else { '-' })
            .collect();
        let name = format!(
            "{slug}-day{}-{}-{}.save",
            now.day(),
            now.time_of_day().replace(':', ""),
            &self.sim.hash()[..6]
        );
        let path = self.save_dir.join(name.trim_start_matches('-'));
        // If this fails, so does saving, with the better message.
        std::fs::create_dir_all(&self.save_dir).unwrap_or_default();
        files::save(&self.sim, &path).map(|()| path)
    }
}

//! A running game: the simulation, its pace, and what the player asks of it.
//!
//! One thread owns the [`Game`]. The screen sends it [`Request`]s and draws the [`Frame`]s that come
//! back, so a slow tick can delay a picture but never a key.

mod alarm;
mod breakpoints;
mod commands;
mod directing;
mod inquiring;
mod past;
mod reload;
mod saver;
mod saving;
mod speedometer;
mod thread;
mod tunables;
mod undo;

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

pub use alarm::PauseFor;
pub use past::Seek;
#[cfg(test)]
pub use reload::Reread;
pub use thread::{Update, spawn};
pub use tunables::Turn;

use crate::base::Tick;
use crate::files::{self, Opened, SaveFolder};
use crate::inspect::{Breakpoint, Trigger};
use crate::sim::Sim;
use crate::systems::{Draft, Watching};
use crate::view::{Frame, Journal, Notice, Pace, Status, ViewRequest, Viewer, affordable_ticks};
use crate::world::{Event, NpcId};

/// Ticks a second; `None` is as fast as possible.
const SPEEDS: [Option<u32>; 7] = [Some(1), Some(4), Some(NORMAL_RATE), Some(16), Some(48), Some(160), None];
pub const NORMAL_RATE: u32 = 8;
const NORMAL_SPEED: usize = 2;

#[derive(Clone, Debug)]
pub enum Request {
    Show(Box<ViewRequest>),
    Give(Draft),
    Undo,
    TogglePause,
    Step,
    Faster,
    Slower,
    PauseFor(PauseFor),
    RunToDecision(NpcId),
    Seek(Seek),
    /// Makes the past that is being shown the present.
    Branch,
    Inquire(crate::view::Inquiry),
    CancelInquiry,
    /// Branches at a tick, and gives some orders there.
    TryRemedy(Tick, crate::experiments::Course),
    Turn(Turn),
    UndoTuning,
    WriteTuning,
    /// Writes the colony's history as a web page, beside the saves.
    WriteHistory,
    /// Goes round: off, for this NPC, for anyone.
    CycleBreakpoint(Trigger, Option<NpcId>),
    ClearBreakpoints,
    Reload(reload::Reread),
    Save {
        name: String,
        replace: bool,
    },
    Open(PathBuf),
    Delete(PathBuf),
    /// Saves first. If that fails, the game goes on, unless `insist` is set.
    Quit {
        insist: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rate {
    Stopped,
    EachSecond(u32),
    Unlimited,
}

/// Where and how often a game is saved.
#[derive(Clone, Debug)]
pub struct SaveSettings {
    pub folder: SaveFolder,
    pub autosave_every: Option<Duration>,
}

pub struct Game {
    present: Sim,
    journal: Journal,
    past: Option<past::Past>,
    /// How many other games have been opened in this one's place.
    generation: u32,
    /// The world file and those that it includes, if the game was started from one.
    files: Vec<PathBuf>,
    overrides: Vec<files::Override>,
    /// What those files said when they were last reloaded, and whether they have mistakes now.
    reloaded: Option<Arc<str>>,
    is_file_broken: bool,
    saves: saving::Saves,
    director: Option<crate::director::Director>,
    pace: Pace,
    inquirer: inquiring::Inquirer,
    speed: usize,
    pause_for: PauseFor,
    alarm: alarm::Alarm,
    /// How to undo the latest orders, the newest last.
    undos: VecDeque<undo::Undo>,
    view_request: ViewRequest,
    viewer: Viewer,
    breakpoints: Vec<Breakpoint>,
    notice: Notice,
    commands_seen: u32,
}

impl Game {
    pub fn new(opened: Opened, source: &std::path::Path, save_settings: SaveSettings) -> Self {
        let Opened { mut sim, mut warnings, files, overrides, .. } = opened;
        sim.keep_checkpoints();
        let (affordable, rerun_from) = (affordable_ticks(&sim), sim.checkpoint_before(sim.now()));
        let is_rerun = sim.now().since(rerun_from) <= affordable;
        let mut journal = Journal::from_chronicle(sim.world(), if is_rerun { rerun_from } else { sim.now() });
        if let Err(cause) =
            sim.restore_checkpoints(affordable, |world, events| journal.note_all(events, world, None))
        {
            journal = Journal::from_chronicle(sim.world(), sim.now());
            warnings.push(format!(
                "warning: the game opens whole, but its past cannot be replayed, because {cause}"
            ));
            sim.keep_checkpoints();
        }
        let mut game = Self {
            view_request: ViewRequest::first(sim.world()),
            present: sim,
            journal,
            past: None,
            generation: 0,
            files,
            overrides,
            reloaded: None,
            is_file_broken: false,
            saves: saving::Saves::new(save_settings, source),
            director: None,
            inquirer: Default::default(),
            pace: Pace::Paused,
            speed: NORMAL_SPEED,
            pause_for: PauseFor::default(),
            alarm: alarm::Alarm::default(),
            undos: VecDeque::new(),
            viewer: Viewer::default(),
            breakpoints: Vec::new(),
            notice: Notice::default(),
            commands_seen: 0,
        };
        game.follow_selected();
        // Until the first tick no one has looked around, and every score would say "knows of none".
        if game.present.now() == Tick(0) {
            game.tick()
        } else {
            // The journal has these already.
            game.present.take_events();
            game.record()
        }
        if !warnings.is_empty() {
            game.tell(format!(
                "It opened with {}.",
                crate::base::english::counted(warnings.len(), "warning")
            ));
            game.notice.details = Some(warnings.join("\n\n"));
        }
        game
    }

    /// Handles one request. Returns the result of the final save if the request ends the game.
    pub fn handle(&mut self, request: Request) -> Option<Result<PathBuf, files::Error>> {
        match request {
            Request::Show(view_request) => self.show(*view_request),
            Request::Give(draft) => {
                self.commands_seen += 1;
                self.give(&draft);
            }
            Request::Undo => self.undo(),
            Request::TogglePause => {
                self.pace = if self.pace == Pace::Paused { Pace::Running } else { Pace::Paused }
            }
            Request::Step => {
                self.pace = Pace::Paused;
                if self.past.is_some() { self.seek(Seek::By(1)) } else { self.tick() }
            }
            Request::Faster => self.set_speed(self.speed + 1),
            Request::Slower => self.set_speed(self.speed.saturating_sub(1)),
            Request::PauseFor(pause_for) => self.pause_for = pause_for,
            Request::RunToDecision(id) => match self.shown().world().state.npcs.get(id) {
                Some(npc) if !npc.is_alive() || npc.steered => {
                    self.complain(format!("{} will make no decisions.", npc.name))
                }
                Some(_) => self.pace = Pace::ToDecision(id, self.shown().now()),
                None => {}
            },
            Request::Seek(seek) => self.seek(seek),
            Request::Branch => self.branch(),
            Request::Inquire(inquiry) => self.inquire(inquiry),
            Request::CancelInquiry => self.cancel_inquiry(),
            Request::TryRemedy(tick, course) => self.try_remedy(tick, course),
            Request::Turn(turn) => self.turn(turn),
            Request::UndoTuning => self.undo_tuning(),
            Request::WriteTuning => self.write_tuning(),
            Request::WriteHistory => self.write_history(),
            Request::CycleBreakpoint(trigger, npc) => self.cycle_breakpoint(trigger, npc),
            Request::ClearBreakpoints => self.breakpoints.clear(),
            Request::Reload(reread) => self.reload(reread),
            Request::Save { name, replace } => self.save_as(&name, replace),
            Request::Open(path) => self.open(&path),
            Request::Delete(path) => self.delete(&path),
            Request::Quit { insist } => match self.save_now() {
                Err(error) if !insist => {
                    self.complain("Not saved. Press the same key again to go without saving.".to_owned());
                    self.notice.details = Some(error.to_string());
                }
                outcome => return Some(outcome),
            },
        }
        None
    }

    fn set_speed(&mut self, speed: usize) {
        (self.speed, self.alarm.former_speed) = (speed.min(SPEEDS.len() - 1), None);
    }

    /// The present, or the past that the player has gone back to.
    pub fn shown(&self) -> &Sim {
        self.past.as_ref().map_or(&self.present, |past| &past.rerun.sim)
    }

    fn show(&mut self, mut view_request: ViewRequest) {
        // A view request may have been on its way while another game was opened.
        view_request.selected =
            view_request.selected.filter(|&id| self.present.world().state.npcs.get(id).is_some());
        if view_request.lists_saves && !self.view_request.lists_saves {
            self.saves.look_again();
        }
        self.view_request = view_request;
        self.follow_selected();
    }

    /// Points everything that follows one NPC at the selected one.
    fn follow_selected(&mut self) {
        let watching = self.view_request.selected.map_or(Watching::NoOne, Watching::One);
        self.present.watch(watching);
        if let Some(past) = &mut self.past {
            past.rerun.sim.watch(watching);
        }
        let shown = self.past.as_ref().map_or(self.present.now(), |past| past.target);
        self.viewer.timeline.aim(&self.view_request, shown, &self.present);
    }

    pub fn tick_rate(&self) -> Rate {
        let at_least =
            |least: u32| SPEEDS[self.speed].map_or(Rate::Unlimited, |rate| Rate::EachSecond(rate.max(least)));
        match self.pace {
            _ if self.is_seeking() => Rate::Stopped,
            Pace::Paused => Rate::Stopped,
            Pace::Running => at_least(1),
            Pace::ToDecision(..) => at_least(160),
            Pace::ToIdle(_) => at_least(32),
        }
    }

    pub fn tick(&mut self) {
        if self.past.is_some() {
            self.play_back();
        } else {
            let was_short = self.present.history().is_short_of_memory();
            self.present.step();
            if self.present.history().is_short_of_memory() && !was_short {
                self.tell("This world is too large to keep all of its last day at hand, so going back will be slower.".to_owned());
            }
            self.record();
        }
        let (sim, now) = (self.shown(), self.shown().now());
        let npc = |id| sim.world().npc(id);
        let has_arrived = match self.pace {
            Pace::ToDecision(id, since) => {
                !npc(id).is_alive() || npc(id).steered || npc(id).decided > Some(since)
            }
            Pace::ToIdle(id) => npc(id).activity.is_none() || !npc(id).steered,
            Pace::Paused | Pace::Running => false,
        };
        if has_arrived {
            // On a small screen the log may be hidden, so say how a turn on foot came out.
            let outcome = self.journal.lines().next().filter(|line| line.tick == now);
            if let (Pace::ToIdle(_), Some(line)) = (self.pace, outcome) {
                self.tell(line.text.clone());
            }
            self.pace = Pace::Paused;
        }
    }

    /// Whether [`Self::work`] has anything to do.
    pub fn has_work(&self) -> bool {
        self.is_seeking() || self.viewer.timeline.is_filling()
    }

    /// Does a tick's worth of running the history again, so that a long way back never blocks the screen.
    pub fn work(&mut self) {
        if self.is_seeking() {
            self.step_past();
            self.play_on_with_remedy();
        } else {
            self.viewer.timeline.fill(&self.present, self.past.as_ref().map(|past| &past.rerun.sim));
        }
    }

    /// Takes in what has just happened in the simulation that is shown, as time ran or an order was given.
    fn record(&mut self) {
        let events = self.note_events();
        if let (Some(director), None) = (&mut self.director, &self.past) {
            director.notice(&events, self.present.world());
        }
        self.follow_selected();
        if self.past.is_none() {
            self.check_for_alarms(&events);
        }
        self.stop_at_breakpoints(&events);
    }

    pub fn frame(&mut self) -> Frame {
        let status = Status {
            target: self.past.as_ref().map_or(self.present.now(), |past| past.target),
            present: self.present.now(),
            is_seeking: self.is_seeking(),
            commands_seen: self.commands_seen,
            generation: self.generation,
            pace: self.pace,
            speed: SPEEDS[self.speed],
            speed_reached: None,
            director: self.director.as_ref().map(crate::director::Director::status),
            notice: self.notice.clone(),
            breakpoints: self.breakpoints.clone(),
            is_file_broken: self.is_file_broken,
            saves: Arc::clone(&self.saves.listing),
            inquiries: self.inquiries(),
            orders_given: self.present.history().log().len(),
        };
        let (sim, journal) = self
            .past
            .as_ref()
            .map_or((&self.present, &self.journal), |past| (&past.rerun.sim, &past.journal));
        self.viewer.frame(sim, journal, &self.view_request, status)
    }

    fn note_events(&mut self) -> Vec<(Tick, Event)> {
        let (sim, journal) = match &mut self.past {
            Some(past) => (&mut past.rerun.sim, &mut past.journal),
            None => (&mut self.present, &mut self.journal),
        };
        let (events, selected) = (sim.take_events(), self.view_request.selected);
        journal.note_all(&events, sim.world(), selected);
        self.viewer.timeline.record(sim);
        if self.past.is_none() {
            self.viewer.audit.watch(self.present.scene(), &events);
        }
        events
    }

    fn tell(&mut self, text: String) {
        self.notice = Notice { number: self.notice.number + 1, text, ..Notice::default() };
    }

    fn complain(&mut self, text: String) {
        self.tell(text);
        self.notice.is_problem = true;
    }
}

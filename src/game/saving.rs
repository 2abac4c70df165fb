//! When the game saves, and what the player can do with saves.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::saver::{Outcome, Saver, Slot};
use super::{Game, SaveSettings};
use crate::base::Tick;
use crate::files::{self, SaveEntry};
use crate::sim::Sim;

/// How often the game looks whether a save has finished.
const POLL: Duration = Duration::from_millis(20);

pub struct Saves {
    pub save_settings: SaveSettings,
    saver: Saver,
    /// How far the game had got at the last autosave, and when that was.
    autosaved: Option<(Tick, usize)>,
    autosaved_at: Instant,
    pub listing: Arc<[SaveEntry]>,
}

fn progress(sim: &Sim) -> (Tick, usize) {
    (sim.now(), sim.history().log().len())
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

impl Saves {
    pub fn new(save_settings: SaveSettings, opened: &Path) -> Self {
        let saver = Saver::new(save_settings.folder.clone(), save_settings.folder.series_of(opened));
        Self { save_settings, saver, autosaved: None, autosaved_at: Instant::now(), listing: Arc::new([]) }
    }

    pub fn look_again(&mut self) {
        self.listing = self.save_settings.folder.list().collect();
    }
}

impl Game {
    /// How long until [`Self::tend_saves`] has something to do, if it ever will.
    pub(super) fn saves_due_in(&self) -> Option<Duration> {
        let saves = &self.saves;
        if saves.saver.is_busy() {
            return Some(POLL);
        }
        let every = saves
            .save_settings
            .autosave_every
            .filter(|_| saves.autosaved != Some(progress(&self.present)))?;
        Some(every.saturating_sub(saves.autosaved_at.elapsed()))
    }

    /// Starts an autosave if one is due, and reports the saves that have finished. With `waits`, it waits for
    /// them all.
    pub fn tend_saves(&mut self, waits: bool) {
        if self.saves_due_in() == Some(Duration::ZERO) {
            (self.saves.autosaved, self.saves.autosaved_at) = (Some(progress(&self.present)), Instant::now());
            self.saves.saver.start(Slot::Autosave { spared: None }, &self.present);
        }
        while let Some(outcome) = self.saves.saver.outcome(waits) {
            self.tell_of(outcome);
        }
    }

    fn tell_of(&mut self, outcome: Outcome) {
        match outcome {
            (Slot::Named { .. } | Slot::Numbered(_), Ok(path)) => {
                self.tell(format!("Saved as {}.save. <open> lists the saves.", name_of(&path)))
            }
            (Slot::Autosave { .. }, Ok(_)) => {}
            (_, Err(error)) => {
                self.saves.autosaved = None;
                self.complain("The game could not be saved. Earlier saves are untouched.".to_owned());
                self.notice.details = Some(error.to_string());
            }
        }
        if self.view_request.lists_saves {
            self.saves.look_again();
        }
    }

    fn save_and_wait(&mut self, slot: Slot) -> Result<PathBuf, files::Error> {
        while let Some(earlier) = self.saves.saver.outcome(true) {
            self.tell_of(earlier);
        }
        self.saves.saver.start(slot, &self.present);
        let outcome = self.saves.saver.outcome(true).map(|(_, outcome)| outcome);
        outcome
            .unwrap_or_else(|| Err(files::Error::about(&self.saves.save_settings.folder.0, "could not save")))
    }

    pub(super) fn save_now(&mut self) -> Result<PathBuf, files::Error> {
        self.save_and_wait(Slot::Autosave { spared: None })
    }

    /// Saves the present before a branch replaces it, and returns the save's name.
    pub(super) fn save_branch(&mut self) -> Result<String, files::Error> {
        let (world, now) = (files::file_stem(&self.present.world().state.name), self.present.now());
        let name = format!("{world:.24} branch day {} {}", now.day(), now.time_of_day());
        self.saves.autosaved = None;
        self.save_and_wait(Slot::Numbered(name)).map(|path| name_of(&path))
    }

    pub(super) fn save_as(&mut self, name: &str, replace: bool) {
        let path = self.saves.save_settings.folder.named(name);
        // A game that was killed while saving leaves an empty file, which is no loss.
        let size = path.metadata().map(|file| file.len()).ok();
        match (size > Some(0), replace) {
            (true, _) if let Err(problem) = files::check_whole(&path) => {
                self.complain(format!("Not saved, so as to leave {} untouched: {problem}.", name_of(&path)))
            }
            (true, false) => {
                self.complain(format!("Not saved: there is already a save named {}.", name_of(&path)))
            }
            _ => {
                self.saves.saver.start(Slot::Named { path, replaces: size.is_some() }, &self.present);
                self.tell("Saving…".to_owned());
            }
        }
    }

    /// Opens another game in place of this one, which is autosaved once the other has loaded.
    pub(super) fn open(&mut self, path: &Path) {
        match files::open(path, None).and_then(|opened| {
            self.save_and_wait(Slot::Autosave { spared: Some(path.to_owned()) }).map(|_| opened)
        }) {
            Ok(opened) => {
                let game = Self::new(opened, path, self.saves.save_settings.clone())
                    .directed_by(self.director.take());
                let (old, new) = (&self.present.world().state, &game.present.world().state);
                let is_same_world = (&old.name, old.seed) == (&new.name, new.seed);
                let aside = if is_same_world || self.files.is_empty() {
                    ""
                } else {
                    " Its world file is not followed now."
                };
                let files = if is_same_world { std::mem::take(&mut self.files) } else { Vec::new() };
                let (details, number) = (game.notice.details.clone(), self.notice.number);
                *self = Self {
                    generation: self.generation + 1,
                    commands_seen: self.commands_seen,
                    pause_for: self.pause_for,
                    files,
                    ..game
                };
                self.notice.number = number;
                self.tell(format!("Opened {}. The last game was autosaved.{aside}", name_of(path)));
                self.notice.details = details;
            }
            Err(error) => {
                self.complain(format!("{} was not opened.", name_of(path)));
                self.notice.details = Some(error.to_string());
            }
        }
    }

    pub(super) fn write_history(&mut self) {
        let (sim, folder) = (self.shown(), &self.saves.save_settings.folder.0);
        std::fs::create_dir_all(folder).unwrap_or_default();
        let stem = format!("{}-day-{}", files::file_stem(&sim.world().state.name), sim.now().day());
        let path = files::unused_path(folder, &stem, "html");
        match files::create(&path, &files::history_page(sim.scene())) {
            Ok(()) => self.tell(format!("Written to {}", path.display())),
            Err(error) => self.complain(format!("The history was not written. {error}")),
        }
    }

    pub(super) fn delete(&mut self, path: &Path) {
        match std::fs::remove_file(path) {
            Ok(()) => self.tell(format!("Deleted {}.", name_of(path))),
            Err(error) => self.complain(format!("{} was not deleted: {error}.", name_of(path))),
        }
        self.saves.look_again();
    }
}

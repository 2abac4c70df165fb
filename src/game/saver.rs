//! Writing saves on a thread of their own, one at a time, so that the game never waits for a disk.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, Sender};

use crate::files::{Error, SaveFolder, Series};
use crate::sim::Sim;

#[derive(Clone, Debug, PartialEq)]
pub enum Slot {
    Autosave {
        spared: Option<PathBuf>,
    },
    /// Refused if the name is taken, unless the player has agreed to replace that save.
    Named {
        path: PathBuf,
        replaces: bool,
    },
    /// The name gets a number if it is taken.
    Numbered(String),
}

pub type Outcome = (Slot, Result<PathBuf, Error>);

pub struct Saver {
    jobs: Sender<(Slot, Sim)>,
    outcomes: Receiver<Outcome>,
    under_way: usize,
}

impl Saver {
    pub fn new(folder: SaveFolder, mut series: Option<Series>) -> Self {
        let ((jobs, inbox), (done, outcomes)) = (mpsc::channel::<(Slot, Sim)>(), mpsc::channel());
        std::thread::spawn(move || {
            for (slot, sim) in inbox {
                let outcome = match &slot {
                    Slot::Named { path, replaces: true } => folder.replace(&sim, path).map(|()| path.clone()),
                    Slot::Named { path, replaces: false } => {
                        folder.write_new(&sim, path).and_then(|was_free| {
                            was_free
                                .then(|| path.clone())
                                .ok_or_else(|| Error::about(path, "another game has just taken this name"))
                        })
                    }
                    Slot::Numbered(name) => folder.write_numbered(&sim, name),
                    Slot::Autosave { spared } => folder.autosave(&sim, &mut series, spared.as_deref()),
                };
                done.send((slot, outcome)).unwrap_or_default();
            }
        });
        Self { jobs, outcomes, under_way: 0 }
    }

    /// Queues a copy of the game for saving. The copy is cheap, since it shares most of its memory.
    pub fn start(&mut self, slot: Slot, sim: &Sim) {
        self.under_way += usize::from(self.jobs.send((slot, sim.clone())).is_ok());
    }

    pub fn is_busy(&self) -> bool {
        self.under_way > 0
    }

    /// The result of the oldest queued save, if it has finished. With `waits`, it blocks until then.
    pub fn outcome(&mut self, waits: bool) -> Option<Outcome> {
        let outcome = match waits && self.is_busy() {
            true => self.outcomes.recv().ok(),
            false => self.outcomes.try_recv().ok(),
        };
        self.under_way -= usize::from(outcome.is_some());
        outcome
    }
}

//! Taking up a world file's rules again whenever it is saved.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, SystemTime};

use super::{Game, Request};
use crate::base::english::counted;
use crate::files::{self, Override};
use crate::world::Order;

/// Looking at a few files this often costs next to nothing. Unlike notifications it works on every
/// file system, and with editors that save by renaming.
const LOOK_EVERY: Duration = Duration::from_millis(300);

#[derive(Clone, Debug)]
pub struct Reread {
    /// The merged rules and the warnings, or the errors.
    outcome: Result<(Arc<str>, Vec<String>), String>,
}

impl Reread {
    /// The whole world is checked, though only its rules are taken. `files` gets those to look at next.
    /// The seed is the game's, since it picks the land.
    pub fn of(world: &Path, seed: u64, overrides: &[Override], files: &mut Vec<PathBuf>) -> Self {
        files.clear();
        let outcome = files::open_noting(world, Some(seed), overrides, files);
        if files.is_empty() {
            files.push(world.to_owned());
        }
        let outcome = outcome.map(|opened| (Arc::clone(&opened.sim.world().rules.text), opened.warnings));
        Self { outcome: outcome.map_err(|error| error.to_string()) }
    }
}

fn stamps(files: &[PathBuf]) -> Vec<Option<(SystemTime, u64)>> {
    files
        .iter()
        .map(|path| path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok())
        .collect()
}

/// `files` has the world file first. The thread ends when the sender of `stop` is dropped.
pub fn watch(
    mut files: Vec<PathBuf>,
    seed: u64,
    overrides: Vec<Override>,
    requests: Sender<Request>,
    stop: Receiver<()>,
) {
    let Some(world) = files.first().cloned() else { return };
    let mut read = stamps(&files);
    std::thread::spawn(move || {
        let mut seen = read.clone();
        while stop.recv_timeout(LOOK_EVERY) == Err(RecvTimeoutError::Timeout) {
            // A file is read only once it has stopped changing, so that half of one never is.
            let now = stamps(&files);
            if std::mem::replace(&mut seen, now) != seen || seen == read {
                continue;
            }
            let before = files.clone();
            let reread = Reread::of(&world, seed, &overrides, &mut files);
            read = if files == before { seen.clone() } else { stamps(&files) };
            if requests.send(Request::Reload(reread)).is_err() {
                return;
            }
        }
    });
}

impl Game {
    pub(super) fn reload(&mut self, reread: Reread) {
        let Some(name) = self.files.first().and_then(|path| path.file_name()) else { return };
        let name = name.to_string_lossy().into_owned();
        let tuned = self.present.world().rules.tuning.keys();
        let outcome = reread.outcome.and_then(|(text, warnings)| {
            let is_new = text != self.present.world().rules.text;
            if is_new {
                let refused = |reason| format!("error: the new rules cannot be used in this game: {reason}");
                self.present.command(Order::Reload(Arc::clone(&text)).into()).map_err(refused)?;
            }
            Ok((text, warnings, is_new))
        });
        self.is_file_broken = outcome.is_err();
        match outcome {
            Ok((text, mut warnings, is_new)) => {
                self.reloaded = Some(text);
                let kept = self.present.world().rules.tuning.keys();
                let dropped = tuned.into_iter().filter(|key| !kept.contains(key));
                warnings.extend(dropped.map(|key| {
                    format!("warning: the file has changed `{key}`, so its dials are as the file has them")
                }));
                if self.past.is_none() {
                    self.record();
                }
                let caveat = if warnings.is_empty() {
                    String::new()
                } else {
                    format!(", with {}", counted(warnings.len(), "warning"))
                };
                self.tell(match (is_new, &self.past) {
                    (false, _) => {
                        format!("{name} has the same rules{caveat}. Its map and people are for a new game.")
                    }
                    (true, None) => format!("Reloaded the rules of {name}{caveat}."),
                    (true, Some(_)) => format!("Reloaded {name}{caveat}, for the present or a new branch."),
                });
                self.notice.details = (!warnings.is_empty()).then(|| warnings.join("\n\n"));
            }
            Err(errors) => {
                self.complain(format!("{name} was not reloaded. The old rules stay."));
                self.notice.details = Some(errors);
            }
        }
    }

    /// A branch from before a reload still gets what the files now say.
    pub(super) fn catch_up_with_files(&mut self) {
        if let Some(text) = self.reloaded.clone().filter(|text| *text != self.present.world().rules.text) {
            self.order(Order::Reload(text));
        }
    }
}

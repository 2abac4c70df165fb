//! The player's folder of saves: named ones, and each game's last few autosaves.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{Error, Label, save};
use crate::base::text::{duration, fit, printable};
use crate::sim::Sim;

const AUTOSAVES_KEPT: u64 = 3;
const LONGEST_NAME: usize = 48;
/// A listing checks this many bytes of the newest saves, and takes the rest at their word, so as not to keep the player waiting.
const QUICKLY_CHECKED: u64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct SaveFolder(pub PathBuf);

#[derive(Clone, Debug)]
pub struct SaveEntry {
    pub path: PathBuf,
    pub name: String,
    pub written: SystemTime,
    /// The save's label, or why it cannot be opened.
    pub label: Result<Label, String>,
}

impl SaveEntry {
    pub const HEADINGS: &str = "name                         world        game time      alive  saved";

    /// Lines up under [`Self::HEADINGS`].
    pub fn row(&self) -> String {
        let ago = match self.written.elapsed().unwrap_or_default().as_secs() / 60 {
            0 => "just now".to_owned(),
            minutes => format!("{} ago", duration(minutes.min(1 << 24) as u32)),
        };
        let contents = match &self.label {
            Ok(label) => format!(
                "{} {:<14} {:>5}",
                fit(&printable(&label.world), 12),
                label.tick.to_string(),
                label.alive
            ),
            Err(_) => fit("cannot be opened", 33),
        };
        format!("{} {contents}  {ago}", fit(&self.name, 28))
    }
}

/// One game's autosaves are `SERIES.auto-1.save`, `SERIES.auto-2.save` and so on. No game ever
/// replaces another's, because each has a series of its own.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    name: String,
    /// The number of the last that this game wrote or was opened from.
    latest: Option<u64>,
}

/// Only letters, digits and dashes are kept, so that no name can lead out of the folder, or be
/// taken for an autosave, a flag or a device.
pub fn file_stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String = Vec::from_iter(words).join("-").to_lowercase().chars().take(LONGEST_NAME).collect();
    let is_device = matches!(
        stem.trim_end_matches(|c: char| c.is_numeric()),
        "con" | "prn" | "aux" | "nul" | "com" | "lpt"
    );
    match stem.trim_end_matches('-') {
        "" => "game".to_owned(),
        stem if is_device => format!("{stem}-game"),
        stem => stem.to_owned(),
    }
}

fn autosave_of(path: &Path) -> Option<(String, u64)> {
    let (series, number) = path.file_name()?.to_str()?.strip_suffix(".save")?.rsplit_once(".auto-")?;
    Some((series.to_owned(), number.parse().ok().filter(|&number| number < u64::MAX)?))
}

impl SaveFolder {
    /// The given folder, or else the one in the platform's data folder.
    pub fn given_or_usual(given: Option<PathBuf>) -> Result<Self, Error> {
        use etcetera::BaseStrategy;
        if let Some(folder) = given {
            return Ok(Self(folder));
        }
        let places = etcetera::choose_base_strategy()
            .map_err(|_| Error("error: there is no home folder for saves; give --save-dir".to_owned()))?;
        Ok(Self(places.data_dir().join("hearthmind").join("saves")))
    }

    /// Every name that is taken, including those that are only reserved.
    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let paths = self.0.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
        paths.filter(|path| path.extension().is_some_and(|extension| extension == "save"))
    }

    /// The newest first. Each is read only when its turn comes.
    pub fn list(&self) -> impl Iterator<Item = SaveEntry> + use<> {
        let found = self.paths().filter_map(|path| {
            let file = path.metadata().ok().filter(|file| file.is_file() && file.len() > 0)?;
            Some((file.modified().unwrap_or(SystemTime::UNIX_EPOCH), file.len(), path))
        });
        let (mut found, mut allowance) = (Vec::from_iter(found), QUICKLY_CHECKED);
        found.sort_by_cached_key(|(written, _, path)| {
            std::cmp::Reverse((*written, autosave_of(path).map(|(_, number)| number)))
        });
        found.into_iter().map(move |(written, size, path)| {
            let label = if size <= allowance {
                allowance -= size;
                save::check_whole(&path)
            } else {
                save::read_label(&path)
            };
            let name = printable(&path.file_stem().unwrap_or_default().to_string_lossy());
            SaveEntry { path, name, written, label }
        })
    }

    pub fn named(&self, name: &str) -> PathBuf {
        self.0.join(format!("{}.save", file_stem(name)))
    }

    /// Replaces whatever is at `path`.
    pub fn replace(&self, sim: &Sim, path: &Path) -> Result<(), Error> {
        // If this fails, so does saving, with the better message.
        fs::create_dir_all(&self.0).unwrap_or_default();
        save::write(sim, path)
    }

    /// Writes a save that replaces none, and says whether the name was free. The name is first reserved
    /// with an empty file, which only one of several games that save at the same moment can create.
    pub fn write_new(&self, sim: &Sim, path: &Path) -> Result<bool, Error> {
        match fs::create_dir_all(&self.0).and_then(|()| fs::File::create_new(path).map(drop)) {
            Ok(()) => save::write(sim, path)
                .map(|()| true)
                .inspect_err(|_| fs::remove_file(path).unwrap_or_default()),
            Err(_) if path.symlink_metadata().is_ok() => Ok(false),
            Err(error) => Err(Error::about(path, format!("could not save: {error}"))),
        }
    }

    /// Saves as the first of `NAME`, `NAME-2`, … that is free.
    pub fn write_numbered(&self, sim: &Sim, name: &str) -> Result<PathBuf, Error> {
        loop {
            let path = unused_path(&self.0, &file_stem(name), "save");
            if self.write_new(sim, &path)? {
                return Ok(path);
            }
        }
    }

    fn latest_in(&self, series: &str) -> Option<u64> {
        self.paths()
            .filter_map(|path| autosave_of(&path))
            .filter(|(of, _)| of == series)
            .map(|(_, number)| number)
            .max()
    }

    /// The series that a game may go on with, if it was opened from one.
    pub fn series_of(&self, opened: &Path) -> Option<Series> {
        let (name, number) = autosave_of(opened)?;
        (opened.canonicalize().ok()?.parent()? == self.0.canonicalize().ok()?)
            .then_some(Series { name, latest: Some(number) })
    }

    /// `lost` has the names that another game turned out to have reserved.
    fn new_series(&self, world: &str, lost: &[String]) -> Series {
        let stem = file_stem(world);
        let mut names =
            (1..).map(|game: u32| if game == 1 { stem.clone() } else { format!("{stem}-{game}") });
        let taken = Vec::from_iter(self.paths().filter_map(|path| autosave_of(&path)).map(|(name, _)| name));
        Series {
            name: names.find(|name| !taken.contains(name) && !lost.contains(name)).unwrap_or(stem.clone()),
            latest: None,
        }
    }

    /// A game whose series has gone on without it, as when two are played from one save, starts another.
    /// Old autosaves go only once the new one is safely written, and never the one that is `spared`.
    pub fn autosave(
        &self,
        sim: &Sim,
        series: &mut Option<Series>,
        spared: Option<&Path>,
    ) -> Result<PathBuf, Error> {
        series.take_if(|series| self.latest_in(&series.name) != series.latest);
        let mut lost = Vec::new();
        let (series, number, path) = loop {
            let tried = series.get_or_insert_with(|| self.new_series(&sim.world().state.name, &lost));
            let number = tried.latest.unwrap_or(0) + 1;
            let path = self.0.join(format!("{}.auto-{number}.save", tried.name));
            if self.write_new(sim, &path)? {
                break (tried, number, path);
            }
            lost.extend(series.take().map(|series| series.name));
        };
        series.latest = Some(number);
        for old in self.paths().filter(|old| Some(old.as_path()) != spared) {
            let is_spare = autosave_of(&old)
                .is_some_and(|(of, old)| of == series.name && old.saturating_add(AUTOSAVES_KEPT) <= number);
            if is_spare && save::check_whole(&old).is_ok() {
                // One that cannot be removed does no harm.
                fs::remove_file(old).unwrap_or_default();
            }
        }
        Ok(path)
    }
}

/// The first of `STEM.EXTENSION`, `STEM-2.EXTENSION`, … that does not exist.
pub fn unused_path(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let path = |copy: u32| {
        folder.join(if copy == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}-{copy}.{extension}")
        })
    };
    (1..).map(path).find(|path| path.symlink_metadata().is_err()).unwrap_or_else(|| path(1))
}

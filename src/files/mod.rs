//! Worlds and saves on disk. This is the lowest module that touches a file.

mod bundled;
mod districts;
mod drawing;
mod edition;
mod expectations;
mod export;
mod generate;
mod history;
mod includes;
mod layout;
mod map;
mod settlers;
mod sketch;

mod npc_names;
mod objects;
mod orders;
mod overrides;
mod people;
mod presence;
mod save;
mod save_folder;
mod schema;
mod setup;
mod text;
mod world_file;

use std::path::{Path, PathBuf};

pub use bundled::{STARTER, WORLDS, about, base_rules, world as bundled_world};
pub use export::export;
pub use history::history_page;
pub use orders::{parse_command, parse_input};
pub use overrides::{Override, Variation};
pub use save::{Label, check_whole, check_writable, is_save, write as save};
pub use save_folder::{SaveEntry, SaveFolder, Series, file_stem, unused_path};
pub use schema::schema;
pub use setup::Setup;
pub use sketch::{Detail, Paint, Sketch};
pub use text::read as read_text;
use world_file::Text;
pub use world_file::{Checked, is_other_toml};

use crate::base::text::{closest, printable};
use crate::inspect::Expectation;
use crate::sim::Sim;

/// Something that could not be read or written. Its text is complete and safe to print.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(pub String);

impl Error {
    pub fn about(path: &Path, problem: impl std::fmt::Display) -> Self {
        Self(printable(&format!("error: {}: {problem}", path.display())))
    }
}

#[derive(Debug)]
pub struct Opened {
    pub sim: Sim,
    /// Warnings, formatted for printing.
    pub warnings: Vec<String>,
    pub expectations: Vec<Expectation>,
    /// The world file and those that it includes; none for a save or a bundled world.
    pub files: Vec<PathBuf>,
    /// What was laid over those files, and must be again if they are reread.
    pub overrides: Vec<Override>,
}

impl From<Sim> for Opened {
    fn from(sim: Sim) -> Self {
        Self { sim, warnings: Vec::new(), expectations: Vec::new(), files: Vec::new(), overrides: Vec::new() }
    }
}

/// Opens a world file, a save or a bundled world. A file wins over a bundled world of the same name.
pub fn open(source: &Path, seed: Option<u64>) -> Result<Opened, Error> {
    open_changed(source, seed, &[])
}

pub fn open_changed(source: &Path, seed: Option<u64>, overrides: &[Override]) -> Result<Opened, Error> {
    open_noting(source, seed, overrides, &mut Vec::new())
}

/// Also lists the files that were read or looked for, even if the world does not open.
pub fn open_noting(
    source: &Path,
    seed: Option<u64>,
    overrides: &[Override],
    files: &mut Vec<PathBuf>,
) -> Result<Opened, Error> {
    let name = source.to_string_lossy();
    if !is_save(source) {
        let text = world_text(source, &name)?;
        files.extend(text.path.map(Path::to_owned));
        return world_file::load(text, seed, overrides, files);
    }
    let loaded = if seed.is_some() {
        Err("a save cannot be given a new seed".to_owned())
    } else if !overrides.is_empty() {
        Err("--set changes a world file, and this is a save; `hearthmind export` makes a world of one"
            .to_owned())
    } else {
        save::read(source)
    };
    let save::Loaded { sim, lost_history } = loaded.map_err(|problem| Error::about(source, problem))?;
    let warning = |cause| {
        printable(&format!(
            "warning: {name}: the game opens whole, but its past cannot be replayed, because {cause}"
        ))
    };
    Ok(Opened { warnings: lost_history.map(warning).into_iter().collect(), ..sim.into() })
}

pub fn check(source: &Path, seed: Option<u64>) -> Result<Checked, Error> {
    match is_save(source) {
        true => open(source, seed).map(|Opened { warnings, .. }| Checked {
            warnings,
            notes: Vec::new(),
            is_world: true,
        }),
        false => world_file::check(world_text(source, &source.to_string_lossy())?, seed),
    }
}

fn world_text<'a>(source: &'a Path, name: &'a str) -> Result<Text<'a>, Error> {
    if let Some(text) = bundled::world(name).filter(|_| !source.is_file()) {
        return Ok(Text { name, text: text::tidied(text), path: None });
    }
    if !source.exists() {
        let names = Vec::from_iter(edition::CURRENT.world_names());
        let help = closest(name, names.iter().copied()).map_or_else(
            || format!("the bundled worlds are {}", names.join(", ")),
            |meant| format!("did you mean `{meant}`?"),
        );
        let in_saves =
            SaveFolder::given_or_usual(None).ok().map(|folder| folder.0.join(format!("{name}.save")));
        let meant = [".toml", ".save"]
            .map(|ending| PathBuf::from(format!("{name}{ending}")))
            .into_iter()
            .chain(in_saves)
            .find(|path| path.is_file());
        let help = meant.map_or(help, |path| format!("did you mean `{}`?", path.display()));
        return Err(Error::about(source, format!("there is no such file or bundled world; {help}")));
    }
    Ok(Text { name, text: text::read(source, text::LARGEST_WORLD)?, path: Some(source) })
}

/// Loads a world from text. It can include bundled worlds, but no files.
pub fn from_text(name: &str, text: &str, seed: Option<u64>) -> Result<Opened, Error> {
    if text.len() > text::LARGEST_WORLD {
        return Err(text::too_large(name).into());
    }
    world_file::load(Text { name, text: text::tidied(text), path: None }, seed, &[], &mut Vec::new())
}

/// Writes a new text file, and never replaces one.
pub fn create(path: &Path, text: &str) -> Result<(), Error> {
    let written = std::fs::File::create_new(path).and_then(|mut file| {
        std::io::Write::write_all(&mut file, text.as_bytes())
            .inspect_err(|_| std::fs::remove_file(path).unwrap_or_default())
    });
    written.map_err(|error| match error.kind() {
        std::io::ErrorKind::AlreadyExists => {
            Error::about(path, "this file exists already, and is left as it is")
        }
        _ => Error::about(path, format!("could not write: {error}")),
    })
}

#[cfg(test)]
mod tests;

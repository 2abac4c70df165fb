//! Worlds and saves on disk. This is the lowest module that touches a file.

mod bundled;
mod expectations;
mod generate;
mod includes;
mod layout;
mod map;
mod orders;
mod people;
mod save;
mod text;
mod world_file;

use std::path::{Path, PathBuf};

pub use bundled::WORLDS;
pub use orders::parse_command;
pub use save::{is_save, write as save};

use crate::base::text::{closest, printable};
use crate::sim::{Expectation, Sim};

/// Something that could not be read or written. Its text is complete and safe to print.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl Error {
    fn about(path: &Path, problem: impl std::fmt::Display) -> Self {
        Self(printable(&format!("error: {}: {problem}", path.display())))
    }
}

#[derive(Debug)]
pub struct Opened {
    pub sim: Sim,
    /// Each ready to print.
    pub warnings: Vec<String>,
    pub expectations: Vec<Expectation>,
}

/// Opens a world file, a save or a bundled world. A file wins over a bundled world of the same name.
pub fn open(source: &Path, seed: Option<u64>) -> Result<Opened, Error> {
    let name = source.to_string_lossy();
    if !source.is_file()
        && let Some(text) = bundled::world(&name)
    {
        return world_file::load(&name, text, None, seed);
    }
    if !source.exists() {
        let names = WORLDS.map(|(name, _)| name);
        let help = closest(&name, names).map_or_else(
            || format!("the bundled worlds are {}", names.join(", ")),
            |meant| format!("did you mean `{meant}`?"),
        );
        return Err(Error::about(source, format!("there is no such file or bundled world; {help}")));
    }
    if is_save(source) {
        let sim = match seed {
            Some(_) => Err("a save cannot be given a new seed".to_owned()),
            None => save::read(source),
        };
        return Ok(Opened {
            sim: sim.map_err(|problem| Error::about(source, problem))?,
            warnings: Vec::new(),
            expectations: Vec::new(),
        });
    }
    let text = text::read(source, text::LARGEST_WORLD)
        .map_err(|problem| Error(printable(&format!("error: {problem}"))))?;
    world_file::load(&name, &text, Some(source), seed)
}

/// Loads a world from text. It can include bundled worlds, but no files.
pub fn from_text(name: &str, text: &str, seed: Option<u64>) -> Result<Opened, Error> {
    world_file::load(name, &text.replace("\r\n", "\n"), None, seed)
}

/// Where players' saves go unless they say otherwise.
pub fn default_save_dir() -> Result<PathBuf, Error> {
    use etcetera::BaseStrategy;
    let places = etcetera::choose_base_strategy()
        .map_err(|_| Error("error: there is no home folder for saves; give --save-dir".to_owned()))?;
    Ok(places.data_dir().join("hearthmind").join("saves"))
}

#[cfg(test)]
mod tests;

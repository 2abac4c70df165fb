//! `hearthmind saves`: listing the saves.

use std::io::Write;
use std::path::PathBuf;

use super::quoted;
use crate::files::{SaveEntry, SaveFolder};

/// List your saves, the newest first
#[derive(clap::Args)]
pub struct Saves {
    /// Where they are [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

impl Saves {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let folder = SaveFolder::given_or_usual(self.save_dir)?;
        let saves = Vec::from_iter(folder.list());
        let Some(newest) = saves.iter().find(|save| save.label.is_ok()).or(saves.first()) else {
            return Ok(writeln!(out, "There are no saves in {}", quoted(&folder.0))?);
        };
        writeln!(out, "{}", SaveEntry::HEADINGS)?;
        saves.iter().try_for_each(|save| writeln!(out, "{}", save.row()))?;
        Ok(writeln!(out, "\nTo go on with the newest: hearthmind play {}", quoted(&newest.path))?)
    }
}

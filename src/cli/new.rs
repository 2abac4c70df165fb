//! `hearthmind new`: writing a starter world.

use std::io::Write;
use std::path::PathBuf;

use super::quoted;
use crate::files;

/// Write a commented world to start from
#[derive(clap::Args)]
pub struct New {
    /// The file to write, which must not exist yet
    #[arg(default_value = "my-world.toml")]
    file: PathBuf,
}

impl New {
    pub fn execute(mut self, out: &mut impl Write) -> anyhow::Result<()> {
        if self.file.extension().is_none() {
            self.file.set_extension("toml");
        }
        files::create(&self.file, files::STARTER)?;
        Ok(writeln!(out, "Written. To play it: hearthmind play {}", quoted(&self.file))?)
    }
}

use std::io::{IsTerminal, Write, stdin, stdout};
use std::path::PathBuf;

use anyhow::ensure;

use super::WorldArgs;
use crate::files::SaveFolder;
use crate::game::{Game, Keeping};
use crate::{files, tui};

/// Play a world on the dashboard
#[derive(clap::Args)]
pub struct Play {
    #[command(flatten)]
    world: WorldArgs,
    /// Where saves go [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    save_dir: Option<PathBuf>,
}

impl Play {
    pub fn meadow() -> Self {
        Self { world: WorldArgs { world: "meadow".into(), seed: None }, save_dir: None }
    }

    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let opened = files::open(&self.world.world, self.world.seed)?;
        ensure!(
            stdin().is_terminal() && stdout().is_terminal(),
            "playing needs a terminal; without one, use `hearthmind run`"
        );
        let folder = self.save_dir.map_or_else(SaveFolder::usual, |folder| Ok(SaveFolder(folder)))?;
        let keeping = Keeping { folder, autosave_every: Some(std::time::Duration::from_secs(180)) };
        let saved = tui::play(Game::new(opened, &self.world.world, keeping))?;
        // The terminal may be gone by now, and the game is saved either way.
        writeln!(out, "Saved. To go on: hearthmind play \"{}\"", saved.display()).unwrap_or_default();
        Ok(())
    }
}

//! `hearthmind replay`: checking that a save's history leads to its state.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{anyhow, bail, ensure};

use crate::base::english::counted;
use crate::files;

/// Run a save's history again, and check that it ends in the same state
#[derive(clap::Args)]
pub struct Replay {
    /// A save
    save: PathBuf,
}

impl Replay {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (files::Opened { sim: saved, warnings, .. }, name) =
            (files::open(&self.save, None)?, self.save.display());
        ensure!(files::is_save(&self.save), "{name} is a world, not a save, so it has no history");
        if let Some(warning) = warnings.first() {
            bail!("{}", warning.trim_start_matches("warning: "));
        }
        let replayed = saved.replay().map_err(|reason| anyhow!("{name} does not replay: {reason}"))?.hash();
        let hash = saved.hash();
        ensure!(
            hash == replayed,
            "{name} does not replay: it was saved with hash {hash}, but its history leads to {replayed}"
        );
        let (start, end, orders) =
            (saved.history().start().0, saved.now().0, counted(saved.history().log().len(), "order"));
        Ok(writeln!(out, "Replayed ticks {start} to {end} and {orders}: the same state, hash {hash}")?)
    }
}

use std::io::Write;
use std::path::PathBuf;

use anyhow::{anyhow, ensure};

use crate::base::text::counted;
use crate::files;

/// Run a save's history again, and check that it ends in the same state
#[derive(clap::Args)]
pub struct Replay {
    /// A save
    save: PathBuf,
}

impl Replay {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let (saved, name) = (files::open(&self.save, None)?.sim, self.save.display());
        ensure!(files::is_save(&self.save), "{name} is a world, not a save, so it has no history");
        let (hash, replayed) = (
            saved.hash(),
            saved.replay().map_err(|reason| anyhow!("{name} does not replay: {reason}"))?.hash(),
        );
        ensure!(
            hash == replayed,
            "{name} does not replay: it was saved with hash {hash}, but its history leads to {replayed}"
        );
        let (history, end) = (saved.history(), saved.now().0);
        Ok(writeln!(
            out,
            "Replayed ticks {} to {end} and {}: the same state, hash {hash}",
            history.start().0,
            counted(history.commands(), "order")
        )?)
    }
}

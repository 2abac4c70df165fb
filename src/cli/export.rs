//! `hearthmind export`: printing a game as a world file.

use std::io::Write;

use super::WorldArgs;
use crate::files;

/// Print a game as a world file, with its land, objects and living people as they stand
#[derive(clap::Args)]
pub struct Export {
    #[command(flatten)]
    world: WorldArgs,
}

impl Export {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        Ok(out.write_all(files::export(self.world.open()?.world()).as_bytes())?)
    }
}

//! `hearthmind config`: printing a config file with every default.

use std::io::Write;

use crate::tui::Settings;

/// Print a config file with every setting and key at its default, and where it goes
#[derive(clap::Args)]
pub struct Config;

impl Config {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        Ok(out.write_all(Settings::template().as_bytes())?)
    }
}

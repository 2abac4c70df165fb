//! `hearthmind worlds`: listing and exporting the bundled worlds.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Context;

use super::quoted;
use crate::base::text::{fold, suggest};
use crate::files::{self, WORLDS};

const BASE: &str = "base";

/// List the bundled worlds, or export one of them or the base rules for editing
#[derive(clap::Args)]
pub struct Worlds {
    /// The world to print, or `base` for the base rules
    name: Option<String>,
    /// Write it to this file, which must not exist yet
    #[arg(long, short, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

impl Worlds {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let Some(name) = self.name else {
            for (name, text) in WORLDS {
                writeln!(out, "{name:<12} {}", files::about(text))?;
            }
            return Ok(writeln!(out, "{BASE:<12} Not a world: the rules that lie under all of them.")?);
        };
        let names = || WORLDS.iter().map(|&(name, _)| name).chain([BASE]);
        let text = files::bundled_world(&name)
            .map(str::to_owned)
            .or_else(|| (fold(&name) == BASE).then(files::base_rules));
        let text =
            text.with_context(|| format!("there is no bundled world `{name}`; {}", suggest(&name, names())))?;
        match self.output {
            Some(path) => {
                Ok(files::create(&path, &text).map(|()| writeln!(out, "Wrote {}", quoted(&path)))??)
            }
            None => Ok(out.write_all(text.as_bytes())?),
        }
    }
}

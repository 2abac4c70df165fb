use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::complain;
use crate::base::text::{counted, printable};
use crate::files;

/// Report every problem in world files, each with its line
#[derive(clap::Args)]
pub struct Check {
    /// World files, saves or bundled worlds
    #[arg(value_name = "WORLD", required = true)]
    worlds: Vec<PathBuf>,
    /// Replace each world's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut failed = 0;
        for world in &self.worlds {
            match files::open(world, self.seed) {
                Ok(opened) => {
                    opened.warnings.iter().for_each(|warning| complain(&format!("{warning}\n")));
                    let warnings = if opened.warnings.is_empty() {
                        String::new()
                    } else {
                        format!(", with {}", counted(opened.warnings.len(), "warning"))
                    };
                    writeln!(out, "{}: ok{warnings}", printable(&world.to_string_lossy()))?;
                }
                Err(error) => {
                    complain(&error.to_string());
                    failed += 1;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} cannot be opened", counted(self.worlds.len(), "world"));
        Ok(())
    }
}

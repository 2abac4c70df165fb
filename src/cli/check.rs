//! `hearthmind check`: reporting the problems in world files.

use std::io::Write;
use std::path::PathBuf;

use anyhow::ensure;

use super::complain;
use crate::base::english::counted;
use crate::base::text::printable;
use crate::files;

/// Report every problem in world files, each with its line, and warn of rules that cannot work
#[derive(clap::Args)]
pub struct Check {
    /// World files, files of rules, saves or bundled worlds
    #[arg(value_name = "WORLD", required = true)]
    worlds: Vec<PathBuf>,
    /// Replace each world's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

impl Check {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut failed = 0;
        for world in &self.worlds {
            match files::check(world, self.seed) {
                Ok(files::Checked { warnings, notes, is_world }) => {
                    warnings.iter().for_each(|warning| complain(&format!("{warning}\n")));
                    notes.iter().for_each(|note| complain(note));
                    failed += usize::from(self.strict && !warnings.is_empty());
                    let sort = if is_world { "" } else { " (rules only)" };
                    let caveat = if warnings.is_empty() {
                        String::new()
                    } else {
                        format!(", with {}", counted(warnings.len(), "warning"))
                    };
                    writeln!(out, "{}: ok{sort}{caveat}", printable(&world.to_string_lossy()))?;
                }
                Err(error) => {
                    complain(&error.to_string());
                    failed += 1;
                }
            }
        }
        ensure!(failed == 0, "{failed} of {} did not pass", counted(self.worlds.len(), "file"));
        Ok(())
    }
}

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::base::text::printable;
use crate::files;
use crate::inspect::ExpectationChecker;
use crate::rules::Outcome;

/// Run worlds and check the expectations written in them
#[derive(clap::Args)]
pub struct Test {
    /// World files, folders of them, or bundled worlds
    #[arg(value_name = "WORLD", required = true)]
    worlds: Vec<PathBuf>,
    /// Replace each world's seed
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Test {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        let mut worlds = Vec::new();
        for path in &self.worlds {
            let before = worlds.len();
            collect(path, &mut worlds).with_context(|| format!("cannot read {}", path.display()))?;
            ensure!(worlds.len() > before, "there are no world files in {}", path.display());
        }
        let mut failed = 0;
        for world in &worlds {
            let opened = files::open(world, self.seed);
            if opened.is_err() && files::check(world, self.seed).is_ok_and(|checked| !checked.is_world) {
                writeln!(out, "ok   {} (rules only)", printable(&world.to_string_lossy()))?;
                continue;
            }
            let mut ending = String::new();
            let complaints = match opened {
                Ok(opened) if opened.expectations.is_empty() => {
                    vec!["it has no [[expect]] tables, so there is nothing to check".to_owned()]
                }
                Ok(mut opened) => {
                    let complaints = ExpectationChecker::judge(&mut opened.sim, &opened.expectations);
                    let result = opened.sim.world().state.story.result.as_ref();
                    if let Some(lost) = result.filter(|it| it.outcome == Outcome::Lost) {
                        ending = format!(" (the game was lost at tick {})", lost.tick.0);
                    }
                    complaints
                }
                Err(error) => vec![error.to_string()],
            };
            writeln!(
                out,
                "{} {}{ending}",
                if complaints.is_empty() { "ok  " } else { "FAIL" },
                printable(&world.to_string_lossy())
            )?;
            complaints
                .iter()
                .flat_map(|complaint| complaint.lines())
                .try_for_each(|line| writeln!(out, "     {}", printable(line)))?;
            failed += usize::from(!complaints.is_empty());
        }
        writeln!(out, "{} passed, {failed} failed", worlds.len() - failed)?;
        ensure!(failed == 0, "not every world met its expectations");
        Ok(())
    }
}

/// A folder stands for the world files in it and in its folders, in order of name.
fn collect(path: &Path, worlds: &mut Vec<PathBuf>) -> std::io::Result<()> {
    if !path.is_dir() {
        worlds.push(path.to_owned());
        return Ok(());
    }
    let mut entries =
        path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<PathBuf>>>()?;
    entries.sort();
    let is_wanted = |entry: &&PathBuf| {
        (entry.is_dir() && !entry.is_symlink())
            || entry.extension().is_some_and(|extension| extension == "toml")
    };
    entries.iter().filter(is_wanted).try_for_each(|entry| collect(entry, worlds))
}

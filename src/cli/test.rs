//! `hearthmind test`: checking the expectations written in worlds.

use crate::inspect::Expectation;
use rayon::prelude::*;
use std::io::Write;
use std::ops::RangeInclusive;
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
    /// Run each world on all of these seeds, and say how often each expectation holds
    #[arg(long, value_name = "FIRST..LAST", value_parser = super::seeds::parse, conflicts_with = "seed")]
    seeds: Option<RangeInclusive<u64>>,
    /// An expectation passes if it holds on this percentage of the seeds
    #[arg(long, value_name = "PERCENT", default_value_t = 100, requires = "seeds", value_parser = clap::value_parser!(u8).range(1..=100))]
    at_least: u8,
    #[command(flatten)]
    changes: super::SetArgs,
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
            let opened = files::open_changed(world, self.seed, &self.changes.set);
            if opened.is_err() && files::check(world, self.seed).is_ok_and(|checked| !checked.is_world) {
                writeln!(out, "ok   {} (rules only)", printable(&world.to_string_lossy()))?;
                continue;
            }
            let (mut ending, mut rates) = (String::new(), Vec::new());
            let complaints = match opened {
                Ok(opened) if opened.expectations.is_empty() => {
                    vec!["it has no [[expect]] tables, so there is nothing to check".to_owned()]
                }
                Ok(opened) if let Some(seeds) = self.seeds.clone() => {
                    let (met, unmet) = self
                        .over_seeds(world, &opened.expectations, seeds)
                        .unwrap_or_else(|error| (Vec::new(), vec![error]));
                    rates = met;
                    unmet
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
                .chain(&rates)
                .flat_map(|complaint| complaint.lines())
                .try_for_each(|line| writeln!(out, "     {}", printable(line)))?;
            failed += usize::from(!complaints.is_empty());
        }
        writeln!(out, "{} passed, {failed} failed", worlds.len() - failed)?;
        ensure!(failed == 0, "not every world met its expectations");
        Ok(())
    }

    /// A line for each expectation: those that held often enough, and those that did not.
    fn over_seeds(
        &self,
        world: &Path,
        expectations: &[Expectation],
        seeds: RangeInclusive<u64>,
    ) -> Result<(Vec<String>, Vec<String>), String> {
        const MOST_NAMED: usize = 5;
        let run = |seed| {
            let mut opened = files::open_changed(world, Some(seed), &self.changes.set)
                .map_err(|error| error.to_string())?;
            let verdicts = ExpectationChecker::verdicts(&mut opened.sim, &opened.expectations);
            verdicts.map(|verdicts| (seed, verdicts)).map_err(|broken| format!("on seed {seed}, {broken}"))
        };
        let runs: Vec<_> = seeds.into_par_iter().map(run).collect::<Result<_, String>>()?;
        let (mut met, mut unmet) = (Vec::new(), Vec::new());
        for (place, Expectation { written_at, subject, .. }) in expectations.iter().enumerate() {
            let failures = Vec::from_iter(
                runs.iter().filter(|(_, verdicts)| !verdicts[place]).map(|(seed, _)| seed.to_string()),
            );
            let (held, all) = (runs.len() - failures.len(), runs.len());
            let examples = match failures.len() {
                0 => String::new(),
                1..=MOST_NAMED => format!(" (not on {})", failures.join(", ")),
                _ => format!(" (not on {}, …)", failures[..MOST_NAMED].join(", ")),
            };
            let list = if held * 100 >= all * usize::from(self.at_least) { &mut met } else { &mut unmet };
            list.push(format!("{written_at}: {subject}: held on {held} of {all} seeds{examples}"));
        }
        Ok((met, unmet))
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

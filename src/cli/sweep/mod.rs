//! `hearthmind sweep`: running a world on many seeds.

mod spreadsheet;
mod table;

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use rayon::prelude::*;
use serde_json::json;

use super::{SetArgs, print_json};
use crate::base::english::counted;
use crate::experiments::{Measured, MetricSampler, Progress, differences};
use crate::files::{self, Override, Variation};
use crate::inspect::{Audit, Tally, Totals};
use crate::sim::Sim;

const MOST_TUNINGS: usize = 64;

/// Run a world once for each seed, on all cores, and sum up what happened
#[derive(clap::Args)]
pub struct Sweep {
    /// A world file or a bundled world
    world: PathBuf,
    /// The seeds, both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = super::seeds::parse)]
    seeds: RangeInclusive<u64>,
    /// How many ticks each run lasts, unless it is won or lost first; a day is 1440
    #[arg(long, value_name = "N")]
    ticks: u32,
    #[command(flatten)]
    steward: super::StewardArgs,
    #[command(flatten)]
    changes: SetArgs,
    /// Run every seed with each of these values, and compare them with the first; it can be given again
    #[arg(long, value_name = "KEY=A,B")]
    vary: Vec<Variation>,
    /// Also measure this input, such as stock:food, as its mean and its last reading; it can be given again
    #[arg(long, value_name = "INPUT")]
    metric: Vec<String>,
    /// Count what a player would call stupid, by kind
    #[arg(long)]
    audit: bool,
    /// Print every run and the summary as JSON
    #[arg(long)]
    json: bool,
    /// Print a row for each run, and one for all of them, as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
}

impl Sweep {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        ensure!(
            !files::is_save(&self.world),
            "{} is a save, which has its seed; sweep a world",
            self.world.display()
        );
        let (tunings, seeds) = (self.tunings()?, Vec::from_iter(self.seeds.clone()));
        ensure!(
            self.vary.is_empty() || seeds.len() > 1,
            "a comparison needs at least two seeds, to tell a change from luck"
        );
        let mut keys = tunings[0].iter().chain(&self.changes.set).map(|it| crate::base::text::fold(&it.key));
        ensure!(
            keys.all(|key| key != "seed"),
            "a sweep takes its seeds from --seeds, so `seed` cannot be set or varied"
        );
        // Each is opened once before any run, so that its mistakes and warnings are printed early and only
        // once.
        let (mut name, mut told) = (String::new(), std::collections::BTreeSet::new());
        for tuning in &tunings {
            let files::Opened { sim, warnings, .. } = self.open(tuning, seeds[0])?;
            warnings
                .into_iter()
                .filter(|it| told.insert(it.clone()))
                .for_each(|it| super::complain(&format!("{it}\n")));
            self.sampler(&sim)?;
            name.clone_from(&sim.world().state.name);
        }
        let trials =
            Vec::from_iter(tunings.iter().flat_map(|tuning| seeds.iter().map(move |&seed| (tuning, seed))));
        let runs: Result<Vec<Measured>, files::Error> =
            super::progress::shown(counted(trials.len(), "run"), |progress| {
                progress.expect(trials.len() as u64 * u64::from(self.ticks));
                trials
                    .par_iter()
                    .with_max_len(1)
                    .map(|&(tuning, seed)| self.run(tuning, seed, progress))
                    .collect()
            })?;
        let runs = runs?;
        let (totals, by_tuning) =
            (Totals::of(runs.iter().map(|run| &run.tally)), Vec::from_iter(runs.chunks(seeds.len())));
        let differences =
            Vec::from_iter(by_tuning[1..].iter().map(|other| differences(by_tuning[0], other, &totals)));
        if self.json {
            let mut all = json!({ "runs": runs, "summary": totals });
            if !differences.is_empty() {
                all["differences"] = json!(differences.concat());
            }
            return print_json(out, &all);
        } else if self.csv {
            return spreadsheet::write(out, &by_tuning, &differences, &totals);
        }
        writeln!(out, "{name}: {} of {}", counted(runs.len(), "run"), counted(self.ticks as usize, "tick"))?;
        if differences.is_empty() {
            writeln!(out)?;
            return table::write_runs(out, &runs, &totals);
        }
        differences.iter().try_for_each(|list| table::write_differences(out, &runs[0].set, list))
    }

    /// Every combination of the varied values. With nothing varied there is one, which is empty.
    fn tunings(&self) -> anyhow::Result<Vec<Vec<Override>>> {
        self.vary.iter().try_fold(vec![Vec::new()], |so_far: Vec<Vec<Override>>, Variation(values)| {
            ensure!(
                so_far.len() * values.len() <= MOST_TUNINGS,
                "a sweep can compare at most {MOST_TUNINGS} tunings"
            );
            ensure!(
                so_far[0].iter().all(|it| it.key != values[0].key),
                "`{}` is varied twice",
                values[0].key
            );
            let extended = so_far
                .iter()
                .flat_map(|tuning| values.iter().map(|it| tuning.iter().chain([it]).cloned().collect()));
            Ok(extended.collect())
        })
    }

    fn open(&self, tuning: &[Override], seed: u64) -> Result<files::Opened, files::Error> {
        files::open_changed(&self.world, Some(seed), &[&self.changes.set, tuning].concat())
    }

    fn sampler(&self, sim: &Sim) -> Result<MetricSampler, files::Error> {
        let inputs =
            self.metric.iter().map(|name| Ok((name.clone(), files::parse_input(name, sim.world())?)));
        inputs.collect::<Result<_, _>>().map(MetricSampler::new)
    }

    fn run(&self, tuning: &[Override], seed: u64, progress: &Progress) -> Result<Measured, files::Error> {
        let mut sim = self.open(tuning, seed)?.sim;
        self.steward.appoint(&mut sim)?;
        let mut sampler = self.sampler(&sim)?;
        let tally = Tally::of_run(sim, self.ticks, self.audit.then(Audit::default), |sim| {
            sampler.watch(sim, sim.now().0 == self.ticks || sim.is_over());
            progress.advance(1).is_ok()
        });
        progress.advance(self.ticks.saturating_sub(tally.tick)).map_err(files::Error)?;
        let set = tuning.iter().map(|it| (it.key.clone(), it.value.clone())).collect();
        Ok(Measured { tally, set, metrics: sampler.metrics() })
    }
}

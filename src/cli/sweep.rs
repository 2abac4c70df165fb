use std::io::Write;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::ensure;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use serde_json::json;

use super::{WorldArgs, print_json};
use crate::base::english::counted;
use crate::files;
use crate::inspect::{Audit, Tally, Totals};

const MOST_SEEDS: u64 = 100_000;

/// Run a world once for each seed, on all cores, and sum up what happened
#[derive(clap::Args)]
pub struct Sweep {
    /// A world file or a bundled world
    world: PathBuf,
    /// The seeds, both ends included
    #[arg(long, value_name = "FIRST..LAST", value_parser = parse_seeds)]
    seeds: RangeInclusive<u64>,
    /// How many ticks each run lasts, unless it is won or lost first; a day is 1440
    #[arg(long, value_name = "N")]
    ticks: u32,
    #[command(flatten)]
    steward: super::StewardArgs,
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

fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, String> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.trim().parse::<u64>(), last.trim_start_matches('=').trim().parse::<u64>()) {
        (Ok(first), Ok(last)) if first > last => Err("the first seed is above the last".to_owned()),
        (Ok(first), Ok(last)) if last - first >= MOST_SEEDS => {
            Err(format!("a sweep can have at most {MOST_SEEDS} seeds"))
        }
        (Ok(first), Ok(last)) => Ok(first..=last),
        _ => Err("write whole numbers as FIRST..LAST, such as 1..20".to_owned()),
    }
}

impl Sweep {
    pub fn execute(self, out: &mut impl Write) -> anyhow::Result<()> {
        ensure!(
            !files::is_save(&self.world),
            "{} is a save, which has its seed; sweep a world",
            self.world.display()
        );
        // Opened once first, so that its mistakes and warnings are told once.
        let name = WorldArgs { world: self.world.clone(), seed: Some(*self.seeds.start()), changes: Default::default() }
            .open()?
            .world()
            .state
            .name
            .clone();
        let seeds: Vec<u64> = self.seeds.clone().collect();
        // It draws only if standard error is a terminal.
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left")?;
        let progress = ProgressBar::new(seeds.len() as u64 * u64::from(self.ticks)).with_style(style);
        progress.set_message(counted(seeds.len(), "run"));
        let run = |&seed: &u64| {
            let mut sim = files::open(&self.world, Some(seed))?.sim;
            self.steward.appoint(&mut sim)?;
            let tally = Tally::of_run(sim, self.ticks, self.audit.then(Audit::default), || progress.inc(1));
            progress.inc(self.ticks.saturating_sub(tally.tick).into());
            Ok(tally)
        };
        let runs: Result<Vec<Tally>, files::Error> = seeds.par_iter().with_max_len(1).map(run).collect();
        progress.finish_and_clear();
        let runs = runs?;
        let totals = Totals::of(&runs);
        if self.json {
            print_json(out, &json!({ "runs": runs, "summary": totals }))
        } else if self.csv {
            write_csv(out, &runs, &totals)
        } else {
            writeln!(
                out,
                "{name}: {} of {}\n",
                counted(runs.len(), "run"),
                counted(self.ticks as usize, "tick")
            )?;
            write_table(out, &runs, &totals)
        }
    }
}

fn listed<'a>(counts: impl Iterator<Item = (&'a str, &'a u64)>) -> String {
    let counts: Vec<String> = counts.map(|(name, count)| format!("{count} {name}")).collect();
    if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }
}

fn write_table(out: &mut impl Write, runs: &[Tally], totals: &Totals) -> anyhow::Result<()> {
    writeln!(out, "{:>6} {:>8}  {:<8} {:>5}  {:<16}  deaths", "seed", "tick", "outcome", "alive", "hash")?;
    for Tally { seed, tick, outcome, alive, hash, deaths, .. } in runs {
        let deaths = listed(deaths.iter().map(|(cause, count)| (cause.as_str(), count)));
        writeln!(out, "{seed:>6} {tick:>8}  {outcome:<8} {alive:>5}  {hash}  {deaths}")?;
    }
    writeln!(
        out,
        "\nOutcomes: {}",
        listed(totals.outcomes.iter().map(|(&outcome, count)| (outcome, count)))
    )?;
    writeln!(out, "Deaths: {}", listed(totals.deaths.iter().map(|(cause, count)| (cause.as_str(), count))))?;
    if let Some(blunders) = &totals.blunders {
        writeln!(out, "Blunders: {}", listed(blunders.iter().map(|(&kind, count)| (kind, count))))?;
    }
    writeln!(out, "\n{:<20} {:>6} {:>8} {:>5}", "goal", "time", "chosen", "runs")?;
    for total in &totals.goals {
        writeln!(
            out,
            "{:<20} {:>5.1}% {:>8} {:>5}",
            total.goal,
            total.time * 100.0,
            total.chosen,
            total.runs
        )?;
    }
    let names = |names: &[String]| if names.is_empty() { "none".to_owned() } else { names.join(", ") };
    Ok(writeln!(
        out,
        "\nNever chosen: {}\nNever built: {}",
        names(&totals.never_chosen),
        names(&totals.never_built)
    )?)
}

/// Text from a world appears only in headings, after a prefix, so no cell can be read as a formula.
fn write_csv(out: &mut impl Write, runs: &[Tally], totals: &Totals) -> anyhow::Result<()> {
    let goals: Vec<&String> =
        totals.goals.iter().map(|total| &total.goal).chain(&totals.never_chosen).collect();
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = ["seed", "tick", "hash", "outcome", "alive"].map(str::to_owned).into_iter();
    let headings = headings.chain(totals.deaths.keys().map(|cause| format!("died:{cause}")));
    let blunders = || totals.blunders.iter().flat_map(|kinds| kinds.keys());
    let headings = headings.chain(goals.iter().map(|goal| format!("time:{goal}")));
    table.write_record(headings.chain(blunders().map(|kind| format!("blunders:{kind}"))))?;
    let counts = |runs: &[Tally]| {
        let sum = |count: &dyn Fn(&Tally) -> Option<u64>| runs.iter().filter_map(count).sum::<u64>();
        let lived = sum(&|run| Some(run.ticks_lived())).max(1) as f64;
        let mut cells = vec![sum(&|run| Some(run.alive as u64)).to_string()];
        cells
            .extend(totals.deaths.keys().map(|cause| sum(&|run| run.deaths.get(cause).copied()).to_string()));
        let time = |goal: &String| sum(&|run| run.goals.get(goal).map(|spent| spent.ticks)) as f64 / lived;
        cells.extend(goals.iter().map(|goal| format!("{:.6}", time(goal))));
        cells
            .extend(blunders().map(|kind| sum(&|run| run.blunders.as_ref()?.get(kind).copied()).to_string()));
        cells
    };
    for run in runs {
        let about = [run.seed.to_string(), run.tick.to_string(), run.hash.clone(), run.outcome.to_owned()];
        table.write_record(about.into_iter().chain(counts(std::slice::from_ref(run))))?;
    }
    table.write_record(["all", "", "", ""].map(str::to_owned).into_iter().chain(counts(runs)))?;
    Ok(out.write_all(&table.into_inner()?)?)
}

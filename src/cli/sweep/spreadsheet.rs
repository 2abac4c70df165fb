//! A sweep as CSV. Text from a world appears only after a prefix or within quotes, so no cell can be read as a formula.

use std::io::Write;

use crate::experiments::{Difference, Measured, columns};
use crate::inspect::Totals;

/// `tunings` has the runs of each, and `differences` has a list for each but the first.
pub fn write(
    out: &mut impl Write,
    tunings: &[&[Measured]],
    differences: &[Vec<Difference>],
    totals: &Totals,
) -> anyhow::Result<()> {
    let mut table = csv::Writer::from_writer(Vec::new());
    let headings = ["seed", "tick", "hash", "outcome"].map(str::to_owned).into_iter();
    let headings = headings.chain(columns(tunings[0], totals).into_iter().map(|(name, _)| name));
    table.write_record(headings.chain(tunings[0][0].set.keys().map(|key| format!("set:{key}"))))?;
    let mut row = |about: [String; 4], numbers: Vec<(String, f64)>, set: &toml::Table| {
        let cell = |(name, value): (String, f64)| {
            if name.starts_with("time:") { format!("{value:.6}") } else { value.to_string() }
        };
        table.write_record(
            about
                .into_iter()
                .chain(numbers.into_iter().map(cell))
                .chain(set.values().map(ToString::to_string)),
        )
    };
    let labelled = |label: &str| [label, "", "", ""].map(str::to_owned);
    for runs in tunings {
        for run in runs.chunks(1) {
            let it = &run[0].tally;
            let about = [it.seed.to_string(), it.tick.to_string(), it.hash.clone(), it.outcome.to_owned()];
            row(about, columns(run, totals), &run[0].set)?;
        }
        row(labelled("all"), columns(runs, totals), &runs[0].set)?;
    }
    for list in differences {
        for (part, label) in ["difference", "low", "high"].into_iter().enumerate() {
            let numbers = list.iter().map(|it| (it.metric.clone(), [it.mean, it.low, it.high][part]));
            row(labelled(label), numbers.collect(), &list[0].set)?;
        }
    }
    Ok(out.write_all(&table.into_inner()?)?)
}

//! A sweep as text.

use std::io::Write;

use crate::base::text::{printable, reading};
use crate::experiments::{Difference, Measured, columns};
use crate::inspect::{Tally, Totals};

fn listed<'a>(counts: impl Iterator<Item = (&'a str, &'a u64)>) -> String {
    let counts: Vec<String> = counts.map(|(name, count)| format!("{count} {name}")).collect();
    if counts.is_empty() { "none".to_owned() } else { counts.join(", ") }
}

pub fn write_runs(out: &mut impl Write, runs: &[Measured], totals: &Totals) -> anyhow::Result<()> {
    writeln!(out, "{:>6} {:>8}  {:<8} {:>5}  {:<16}  deaths", "seed", "tick", "outcome", "alive", "hash")?;
    for Tally { seed, tick, outcome, alive, hash, deaths, .. } in runs.iter().map(|run| &run.tally) {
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
    for (metric, mean) in columns(runs, totals).iter().filter(|(name, _)| runs[0].metrics.contains_key(name))
    {
        writeln!(out, "{}: {}", printable(metric), reading(*mean as f32))?;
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

/// "rules.goals.eat.weight = 0.6".
pub fn named(set: &toml::Table) -> String {
    printable(&Vec::from_iter(set.iter().map(|(key, value)| format!("{key} = {value}"))).join(", "))
}

/// Of one tuning against the first. A share of time is given in percent.
pub fn write_differences(
    out: &mut impl Write,
    first: &toml::Table,
    differences: &[Difference],
) -> anyhow::Result<()> {
    let Some(any) = differences.first() else { return Ok(()) };
    writeln!(out, "\n{}\nagainst {}\n", named(&any.set), named(first))?;
    writeln!(out, "  {:<24} {:>8} {:>8}  95% interval", "metric", "was", "change")?;
    let is_asked_for = |it: &Difference| it.metric.starts_with("mean:") || it.metric.starts_with("last:");
    let is_headline = |it: &Difference| {
        it.metric == "alive" || !it.metric.starts_with("time:") && (it.low, it.high) != (0.0, 0.0)
    };
    let (shown, others): (Vec<_>, Vec<_>) =
        differences.iter().partition(|it| it.is_clear() || is_asked_for(it) || is_headline(it));
    for it in shown {
        let (scale, unit) = if it.metric.starts_with("time:") { (100.0, "%") } else { (1.0, " ") };
        let [base, mean, low, high] = [it.base, it.mean, it.low, it.high].map(|value| value * scale);
        let (mark, metric) = (if it.is_clear() { '*' } else { ' ' }, printable(&it.metric));
        writeln!(out, "{mark} {metric:<24} {base:>7.2}{unit} {mean:>+7.2}{unit}  {low:+.2} to {high:+.2}")?;
    }
    Ok(writeln!(
        out,
        "\n* marks an interval that leaves out 0, as one in twenty does by chance. {} more metrics show no clear change.",
        others.len()
    )?)
}

//! Comparing two tunings. Each seed is run under both, so the luck of the land cancels out of the difference.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::base::text::tidy;
use crate::inspect::{Tally, Totals};
use crate::rules::Input;
use crate::sim::Sim;
use crate::world::Scope;

/// One run of a sweep. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Measured {
    #[serde(flatten)]
    pub tally: Tally,
    /// The value of each key that was varied.
    #[serde(skip_serializing_if = "toml::Table::is_empty")]
    pub set: toml::Table,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub metrics: BTreeMap<String, f64>,
}

/// Reads an author's own metrics through a run.
pub struct MetricSampler {
    inputs: Vec<(String, Input)>,
    /// For each input, the sum of its readings and the latest of them.
    readings: Vec<(f64, f32)>,
    taken: u32,
}

impl MetricSampler {
    const EVERY: u32 = 10;

    pub fn new(inputs: Vec<(String, Input)>) -> Self {
        Self { readings: vec![(0.0, 0.0); inputs.len()], inputs, taken: 0 }
    }

    pub fn watch(&mut self, sim: &Sim, is_last: bool) {
        if !is_last && !sim.now().is_turn(Self::EVERY, 0) {
            return;
        }
        for ((_, input), (sum, latest)) in self.inputs.iter().zip(&mut self.readings) {
            *latest = sim.scene().read_in(&Scope::COLONY, input);
            *sum += f64::from(*latest);
        }
        self.taken += 1;
    }

    pub fn metrics(&self) -> BTreeMap<String, f64> {
        let both = self.inputs.iter().zip(&self.readings).flat_map(|((name, _), &(sum, latest))| {
            let mean = rounded(sum / f64::from(self.taken.max(1)));
            [(format!("mean:{name}"), mean), (format!("last:{name}"), tidy(latest))]
        });
        both.collect()
    }
}

fn rounded(number: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * 1e6).round() / 1e6 + 0.0
}

/// Every metric of some runs together, by its name in a CSV heading. `totals` are of all the runs, and decide which
/// columns there are.
pub fn columns(runs: &[Measured], totals: &Totals) -> Vec<(String, f64)> {
    let sum = |count: &dyn Fn(&Tally) -> Option<u64>| {
        runs.iter().filter_map(|run| count(&run.tally)).sum::<u64>() as f64
    };
    let lived = sum(&|run| Some(run.ticks_lived())).max(1.0);
    let mut columns = vec![("alive".to_owned(), sum(&|run| Some(run.alive as u64)))];
    for cause in totals.deaths.keys() {
        columns.push((format!("died:{cause}"), sum(&|run| run.deaths.get(cause).copied())));
    }
    for goal in totals.goals.iter().map(|total| &total.goal).chain(&totals.never_chosen) {
        columns.push((format!("time:{goal}"), sum(&|run| Some(run.goals.get(goal)?.ticks)) / lived));
    }
    for kind in totals.blunders.iter().flat_map(BTreeMap::keys) {
        columns.push((format!("blunders:{kind}"), sum(&|run| run.blunders.as_ref()?.get(kind).copied())));
    }
    for outcome in ["won", "lost"].into_iter().filter(|_| runs.iter().any(|run| !run.set.is_empty())) {
        columns.push((outcome.to_owned(), sum(&|run| Some((run.outcome == outcome).into()))));
    }
    for name in runs.iter().take(1).flat_map(|run| run.metrics.keys()) {
        let sum: f64 = runs.iter().filter_map(|run| run.metrics.get(name)).sum();
        columns.push((name.clone(), rounded(sum / runs.len() as f64)));
    }
    columns
}

/// How far one metric is above its value under the first tuning. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Difference {
    pub set: toml::Table,
    pub metric: String,
    /// The metric's own mean, under the first tuning.
    pub base: f64,
    pub mean: f64,
    /// The ends of a 95% interval.
    pub low: f64,
    pub high: f64,
}

impl Difference {
    /// Whether luck is an unlikely cause of it.
    pub fn is_clear(&self) -> bool {
        self.low > 0.0 || self.high < 0.0
    }
}

/// The paired difference in each metric. Both lists must have the same seeds in the same order, and at least
/// two.
pub fn differences(first: &[Measured], other: &[Measured], totals: &Totals) -> Vec<Difference> {
    let [before, after] =
        [first, other].map(|runs| Vec::from_iter(runs.chunks(1).map(|run| columns(run, totals))));
    let difference = |(column, (metric, _)): (usize, &(String, f64))| {
        let gains = Vec::from_iter(before.iter().zip(&after).map(|(old, new)| new[column].1 - old[column].1));
        let (mean, margin) = mean_and_margin(&gains);
        Difference {
            set: other[0].set.clone(),
            metric: metric.clone(),
            base: rounded(before.iter().map(|old| old[column].1).sum::<f64>() / before.len() as f64),
            mean: rounded(mean),
            low: rounded(mean - margin),
            high: rounded(mean + margin),
        }
    };
    before[0].iter().enumerate().map(difference).collect()
}

/// The margin is half the width of Student's 95% interval.
fn mean_and_margin(samples: &[f64]) -> (f64, f64) {
    /// For 1 to 4 degrees of freedom. From 5 on, the series below is within 1%.
    const FEW: [f64; 4] = [12.706, 4.303, 3.182, 2.776];
    let (count, freedom) = (samples.len() as f64, samples.len() as f64 - 1.0);
    let mean = samples.iter().sum::<f64>() / count;
    let variance = samples.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / freedom;
    let t = FEW.get(samples.len() - 2).copied().unwrap_or(1.96 + 2.372 / freedom + 2.823 / freedom.powi(2));
    (mean, t * (variance / count).sqrt())
}

#[cfg(test)]
mod tests {
    #[test]
    fn intervals_agree_with_the_published_table() {
        for (count, t) in [(2, 12.706), (4, 3.182), (6, 2.571), (10, 2.262), (30, 2.045), (122, 1.980)] {
            let samples = Vec::from_iter((0..count).map(|place| if place % 2 == 0 { 4.0 } else { 6.0 }));
            let (mean, margin) = super::mean_and_margin(&samples);
            assert_eq!(mean, 5.0);
            assert!((margin * f64::from(count - 1).sqrt() / t - 1.0).abs() < 0.01, "{count}: {margin}");
        }
    }
}

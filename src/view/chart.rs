//! A timeline's window, made ready to draw.

use std::collections::BTreeMap;

use super::timeline::{GoalName, Timeline};
use crate::base::Tick;

const MOST_SERIES: usize = 6;

#[derive(Clone, Debug)]
pub struct Series {
    pub goal: GoalName,
    /// The tick, and the score.
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Debug, Default)]
pub struct Chart {
    pub from: Tick,
    /// It may lie in the future, early in a game.
    pub to: Tick,
    /// What the NPC was doing, with the first and the last tick of each stretch.
    pub band: Vec<(Tick, Tick, GoalName)>,
    pub series: Vec<Series>,
}

impl Timeline {
    pub fn chart(&self) -> Chart {
        let moments = || self.moments.range(self.from..=self.to);
        let mut band: Vec<(Tick, Tick, GoalName)> = Vec::new();
        // The goals that get a line are those that scored highest or were pursued longest.
        let mut merits = BTreeMap::<&GoalName, (f32, f32)>::new();
        for (&tick, moment) in moments() {
            for (goal, score) in moment.scores.iter().flatten().filter(|(_, score)| *score > 0.0) {
                let (peak, _) = merits.entry(goal).or_default();
                *peak = peak.max(*score);
            }
            let Some(goal) = &moment.goal else { continue };
            merits.entry(goal).or_default().1 += 4.0 / self.to.since(self.from) as f32;
            match band.last_mut() {
                // There is a tick between one activity's end and the next decision.
                Some((_, last, same)) if same == goal && tick.since(*last) <= 2 => *last = tick,
                _ => band.push((tick, tick, goal.clone())),
            }
        }
        let mut goals: Vec<&GoalName> = merits.keys().copied().collect();
        let merit = |goal: &GoalName| merits[goal].0 + merits[goal].1;
        goals.sort_by(|a, b| merit(b).total_cmp(&merit(a)));
        goals.truncate(MOST_SERIES);
        // In a steady order, so that their colours stay put.
        goals.sort_by_key(|&goal| self.names.iter().position(|name| name == goal));
        let series = |goal: &GoalName| {
            let score = |scores: &[(GoalName, f32)]| {
                scores.iter().find(|(name, _)| name == goal).map_or(0.0, |it| it.1)
            };
            let points = moments()
                .filter_map(|(tick, moment)| Some((tick.0.into(), score(moment.scores.as_ref()?).into())));
            Series { goal: goal.clone(), points: points.collect() }
        };
        Chart { from: self.from, to: self.to, band, series: goals.into_iter().map(series).collect() }
    }
}

//! How one change did in its reruns, compared with no change.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Course;
use super::means::is_vital;
use crate::base::text::{spaced, tidy};
use crate::rules::{GoalId, Group, Rules};

/// The result of one change. Its figures are means over the reruns. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Tried {
    pub text: String,
    /// Each is the body of an `[[orders]]` table, without `tick`. A change of weight has none.
    pub orders: Vec<String>,
    /// How often the goal is carried through with it, and without it.
    pub done: f64,
    pub untouched: f64,
    /// How many more of the colony die with it. It is less than 0 if it saves lives.
    pub more_deaths: f64,
    /// The other work that falls most, if any clearly does.
    pub at_the_cost_of: Option<String>,
    /// It gains more than luck would, or saves lives from the need that the goal meets.
    pub helps: bool,
    #[serde(skip)]
    pub course: Course,
}

/// What was counted in one rerun.
#[derive(Clone, Default)]
pub(super) struct Counts {
    /// How many times each goal was completed.
    pub done: BTreeMap<GoalId, u32>,
    pub deaths: u32,
}

impl Tried {
    pub(super) fn of(course: &Course, goal: GoalId, [with, without]: [&[Counts]; 2], rules: &Rules) -> Self {
        /// A smaller change is not worth telling of, however sure it is.
        const CLEARLY: f32 = 1.15;
        let done = |run: &Counts, goal| run.done.get(&goal).copied().unwrap_or(0);
        let mean = |runs: &[Counts], goal| {
            runs.iter().map(|it| done(it, goal)).sum::<u32>() as f32 / runs.len() as f32
        };
        let exceeds = |more: &[Counts], fewer: &[Counts], goal| {
            more.iter().zip(fewer).all(|(a, b)| done(a, goal) > done(b, goal))
                && mean(more, goal) >= CLEARLY * mean(fewer, goal)
        };
        let saves = with.iter().zip(without).all(|(with, without)| with.deaths < without.deaths);
        let kills =
            2 * with.iter().zip(without).filter(|(with, without)| with.deaths > without.deaths).count()
                > with.len();
        let [deaths, untouched_deaths] =
            [with, without].map(|runs| runs.iter().map(|it| it.deaths).sum::<u32>() as f32);
        let losers = rules
            .goals
            .iter()
            .filter(|&(id, it)| id != goal && it.group == Group::Work && exceeds(without, with, id));
        let loss = |id| mean(without, id) - mean(with, id);
        Self {
            text: course.text.clone(),
            orders: if course.changes_the_rules() { Vec::new() } else { course.written() },
            done: tidy(mean(with, goal)),
            untouched: tidy(mean(without, goal)),
            more_deaths: tidy((deaths - untouched_deaths) / with.len() as f32),
            at_the_cost_of: losers
                .max_by(|a, b| loss(a.0).total_cmp(&loss(b.0)))
                .map(|(_, it)| it.name.clone()),
            helps: exceeds(with, without, goal) && !kills && deaths < untouched_deaths + with.len() as f32
                || saves && is_vital(&rules.goals[goal], rules),
            course: course.clone(),
        }
    }

    /// "it is done 12 times in place of 3, with less time to build".
    pub fn result(&self) -> String {
        let figure = |mean: f64| if mean < 3.0 { (mean * 10.0).round() / 10.0 } else { mean.round() };
        let times = if figure(self.done) == 1.0 { "time" } else { "times" };
        let done = format!("it is done {} {times} in place of {}", figure(self.done), figure(self.untouched));
        let cost = self
            .at_the_cost_of
            .as_ref()
            .map(|it| format!(", with less time to {}", spaced(it)))
            .unwrap_or_default();
        match self.more_deaths.trunc() as i32 {
            0 => done + &cost,
            ..0 if !self.helps => done,
            more @ 1.. => format!("{done}, but deaths rise by {more}"),
            fewer if self.done > self.untouched => format!("deaths fall by {}, and {done}", -fewer),
            fewer => format!("deaths fall by {}", -fewer),
        }
    }
}

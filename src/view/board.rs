//! The task board in a player's words, with like tasks put together: "Build 12 walls".

use super::filter::finds;
use crate::base::english::{counted, with_article};
use crate::base::text::{capitalised, spaced};
use crate::inspect::Task;
use crate::inspect::phrases::plainly;
use crate::jobs::{self, Subject};
use crate::rules::Rules;
use crate::sim::Sim;
use crate::world::TeamId;

/// A large colony has thousands of tasks. This many are read of those that are held, and as many of the rest.
const MOST_READ: usize = 400;

#[derive(Clone, Debug)]
pub struct TaskGroup {
    pub text: String,
    /// At least one task. They differ only in their place, their count and who holds them.
    pub tasks: Vec<Task>,
}

impl TaskGroup {
    pub fn first(&self) -> &Task {
        &self.tasks[0]
    }

    /// Why it is stuck, if it is.
    pub fn waiting(&self) -> Option<String> {
        self.first().waiting.as_deref().map(plainly)
    }

    pub fn holders(&self) -> Vec<&str> {
        self.tasks.iter().filter_map(|task| task.holder.as_deref()).collect()
    }
}

#[derive(Clone, Debug, Default)]
pub struct Board {
    pub team: TeamId,
    pub team_name: String,
    /// What is stuck, then what is held, then what is open.
    pub groups: Vec<TaskGroup>,
    /// There are more tasks than were read.
    pub has_more: bool,
}

impl Board {
    pub(super) fn of(sim: &Sim, team: TeamId, filter: &str) -> Self {
        let (rules, mut read) = (&sim.world().rules, [0; 2]);
        let mut alike: Vec<Vec<Task>> = Vec::new();
        let is_found = |task: &Task| finds(filter, || words_for(task, rules));
        for task in sim.tasks(team).filter(is_found) {
            let is_held = usize::from(task.holder.is_some());
            read[is_held] += 1;
            match alike.iter_mut().rfind(|tasks| is_like(&tasks[0], &task)) {
                _ if read[0] > MOST_READ => break,
                _ if read[is_held] > MOST_READ => {}
                Some(tasks) => tasks.push(task),
                None => alike.push(vec![task]),
            }
        }
        alike
            .sort_by_key(|tasks| (!tasks[0].is_stuck, tasks[0].holder.is_none(), tasks[0].waiting.is_some()));
        Self {
            team,
            team_name: sim.world().state.teams[team].name.clone(),
            groups: alike.into_iter().map(|tasks| TaskGroup { text: worded(&tasks, rules), tasks }).collect(),
            has_more: read.iter().any(|&count| count > MOST_READ),
        }
    }
}

fn is_like(one: &Task, other: &Task) -> bool {
    (one.kind, &one.mark, &one.item, &one.purpose, one.priority, &one.waiting, one.holder.is_some())
        == (
            other.kind,
            &other.mark,
            &other.item,
            &other.purpose,
            other.priority,
            &other.waiting,
            other.holder.is_some(),
        )
}

fn words_for(task: &Task, rules: &Rules) -> String {
    let state = task.holder.as_deref().unwrap_or(task.state());
    let waiting = task.waiting.as_deref().unwrap_or_default();
    [&worded(std::slice::from_ref(task), rules), task.verb(), task.priority.name(), state, waiting].join(" ")
}

fn worded(tasks: &[Task], rules: &Rules) -> String {
    let task = &tasks[0];
    let places = std::collections::BTreeSet::from_iter(tasks.iter().map(|task| task.at)).len();
    let kind = rules.kinds.values().find(|kind| spaced(&kind.name) == task.purpose);
    let things = match (kind, places) {
        (None, _) if task.purpose == "ground" => counted(places, "tile"),
        (None, _) => task.purpose.clone(),
        (Some(_), 1) => with_article(&task.purpose),
        (Some(_), _) => counted(places, &task.purpose),
    };
    let goods = task.item.as_deref().and_then(|name| rules.names.goods.find(name));
    let total = tasks.iter().fold(0, |total: u32, task| total.saturating_add(task.count));
    let load =
        goods.map(
            |goods| if total == 0 { spaced(&rules.names.goods[goods]) } else { rules.counted(goods, total) },
        );
    let is_source = kind.and_then(|kind| kind.harvest).is_some_and(|it| Some(it.item.into()) == goods);
    let job = jobs::of(task.kind);
    let verb = job.verb().unwrap_or(task.verb());
    capitalised(&match (job.subject(), load) {
        (Subject::Place, _) | (_, None) => {
            format!("{} {things}", spaced(verb))
        }
        (Subject::Load, Some(load)) => format!("{verb} {load}"),
        (_, Some(load)) if kind.is_none() => format!("{verb} {load}"),
        (_, Some(load)) => format!("{verb} {load} {} {things}", if is_source { "from" } else { "for" }),
    })
}

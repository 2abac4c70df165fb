//! Where the hours go: by person and by goal, with what holds work up, and why each goal is not chosen more.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Serialize;

use super::{Progress, WhyNot};
use crate::base::text::spaced;
use crate::base::{Pos, Tick};
use crate::beliefs::Reason;
use crate::rules::{Group, Rules};
use crate::sim::Sim;
use crate::systems::Watching;
use crate::world::{NpcId, TeamId};

/// The task board is sampled once in this many ticks.
const BOARD_EVERY: u32 = 30;
const MOST_TASKS: usize = 500;

/// How time was spent. Times are in ticks, and each list has the largest first. Scripts rely on its JSON
/// fields.
#[derive(Clone, Debug, Serialize)]
pub struct Hours {
    pub from: Tick,
    pub until: Tick,
    /// `goals` and `people` cover only the player's colonists.
    pub goals: Vec<Time>,
    pub people: Vec<Person>,
    pub shortages: Vec<Shortage>,
    #[serde(skip)]
    pub why_not: Vec<WhyNot>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Time {
    pub goal: String,
    pub ticks: u64,
    /// Its group, or `idle` for a last resort.
    pub group: &'static str,
}

#[derive(Clone, Debug, Serialize)]
pub struct Person {
    pub name: String,
    pub goals: Vec<Time>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Shortage {
    pub lack: String,
    /// For how long it held anything up.
    pub ticks: u64,
    /// What it held up: "wall", "the stock of bread".
    pub work: Vec<String>,
    pub at: Option<Pos>,
}

/// Follows a run in which everyone is watched.
pub struct HoursLog {
    from: Tick,
    spent: BTreeMap<NpcId, BTreeMap<String, u64>>,
    shortages: BTreeMap<String, Shortage>,
    why_not: BTreeMap<String, WhyNot>,
}

impl HoursLog {
    pub fn begin(sim: &mut Sim) -> Self {
        sim.watch(Watching::Everyone);
        let why_not = sim
            .world()
            .rules
            .goals
            .values()
            .map(|goal| (goal.name.clone(), WhyNot::new(goal, &sim.world().rules)))
            .collect();
        Self { from: sim.now(), spent: BTreeMap::new(), shortages: BTreeMap::new(), why_not }
    }

    /// Counts one tick. Call it after each.
    pub fn watch(&mut self, sim: &Sim) {
        let world = sim.world();
        for (id, npc) in world.living().filter(|(_, npc)| npc.is_colonist()) {
            let Some(goal) = npc.goal().map(|goal| &world.rules.goals[goal].name) else { continue };
            *self.spent.entry(id).or_default().entry(goal.clone()).or_default() += 1;
        }
        for (id, decision) in sim.decisions() {
            let (is_member, mut seen) = (world.npc(id).is_member(), FxHashSet::default());
            for best in decision.candidates.iter().filter(|it| seen.insert(&it.goal)) {
                let is_theirs = !matches!(best.cause, Some(Reason::NoRole | Reason::OnlyGiven));
                let is_offer = || {
                    world
                        .rules
                        .names
                        .goals
                        .find(&best.goal)
                        .is_some_and(|id| world.rules.goals[id].offer.is_some())
                };
                let counts = is_member || is_theirs && (world.npc(id).team == TeamId::PLAYER || !is_offer());
                // Animals and visitors count only for goals that are meant for them.
                if let Some(tally) = self.why_not.get_mut(&best.goal).filter(|_| counts) {
                    tally.is_of_members |= is_member && is_theirs;
                    tally.note(&decision, best);
                }
            }
        }
        if sim.now().is_turn(BOARD_EVERY, 0) {
            self.look_at_board(sim);
        }
    }

    fn look_at_board(&mut self, sim: &Sim) {
        let mut seen = FxHashSet::default();
        for task in sim.tasks(TeamId::PLAYER).take(MOST_TASKS).filter(|task| task.is_stuck) {
            let Some(lack) = task.waiting else { continue };
            let shortage = self
                .shortages
                .entry(lack.clone())
                .or_insert_with(|| Shortage { lack: lack.clone(), ..Shortage::default() });
            shortage.ticks += u64::from(seen.insert(lack)) * u64::from(BOARD_EVERY);
            shortage.at = task.at.or(shortage.at);
            let work = match (task.at, task.item) {
                (None, Some(item)) => Shortage::of_stock(&item),
                _ => format!("the {}", task.purpose),
            };
            if !shortage.work.contains(&work) {
                shortage.work.push(work);
            }
        }
    }

    pub fn finish(self, sim: &Sim) -> Hours {
        let (rules, mut together) = (&sim.world().rules, BTreeMap::new());
        self.spent
            .values()
            .flatten()
            .for_each(|(goal, ticks)| *together.entry(goal.clone()).or_default() += ticks);
        let person =
            |(id, spent)| Person { name: sim.world().npc(id).name.to_string(), goals: times(spent, rules) };
        let mut shortages = Vec::from_iter(self.shortages.into_values());
        shortages.sort_by_key(|it| Reverse(it.ticks));
        Hours {
            from: self.from,
            until: sim.now(),
            goals: times(together, rules),
            people: self.spent.into_iter().map(person).collect(),
            shortages,
            why_not: self.why_not.into_values().map(|it| it.summed_up(rules)).collect(),
        }
    }
}

fn times(spent: BTreeMap<String, u64>, rules: &Rules) -> Vec<Time> {
    let mut times = Vec::from_iter(spent.into_iter().map(|(goal, ticks)| {
        let known = rules.names.goals.find(&goal).map(|id| &rules.goals[id]);
        let group =
            known.map_or(Group::Hobby.name(), |it| if it.last_resort { "idle" } else { it.group.name() });
        Time { goal, ticks, group }
    }));
    times.sort_by_key(|it| Reverse(it.ticks));
    times
}

impl Hours {
    /// Counts the last `ticks` of a game by running them again, as far back as its history goes.
    pub fn of_past(sim: &Sim, ticks: u32, progress: &Progress) -> Result<Self, String> {
        let from = Tick(sim.now().0.saturating_sub(ticks)).max(sim.history().start());
        progress.expect(sim.now().since(from).into());
        let mut rerun = progress.rerun_to(sim, from)?;
        let mut log = HoursLog::begin(&mut rerun.sim);
        while rerun.sim.now() < sim.now() {
            rerun.step()?;
            rerun.sim.take_events();
            log.watch(&rerun.sim);
            progress.advance(1)?;
        }
        Ok(log.finish(&rerun.sim))
    }

    /// A line about what held work up, for when no shortage did.
    pub fn without_shortage(&self) -> String {
        let idle: f32 =
            self.goals.iter().filter(|it| it.group == "idle").map(|it| it.share_of(&self.goals)).sum();
        match idle > 0.15 {
            true => format!(
                "No shortage held up any work, but {:.0}% of the time was idle. They need buildings, marks or stock targets to work on.",
                idle * 100.0
            ),
            false => "No shortage held up any work.".to_owned(),
        }
    }

    pub fn why_not(&self, goal: &str) -> Option<&WhyNot> {
        self.why_not.iter().find(|it| it.goal == goal)
    }
}

impl Time {
    /// Its share of a whole list, from 0 to 1.
    pub fn share_of(&self, all: &[Self]) -> f32 {
        self.ticks as f32 / all.iter().map(|it| it.ticks).sum::<u64>().max(1) as f32
    }
}

impl Person {
    /// "sleep 33%, haul 20%, eat 8%".
    pub fn chiefly(&self, count: usize) -> String {
        let told = |it: &Time| format!("{} {:.0}%", spaced(&it.goal), it.share_of(&self.goals) * 100.0);
        Vec::from_iter(self.goals.iter().take(count).map(told)).join(", ")
    }
}

impl Shortage {
    /// How a stock target is named among its `work`.
    pub(super) fn of_stock(item: &str) -> String {
        format!("the stock of {}", spaced(item))
    }

    pub fn sentence(&self) -> String {
        const MOST_NAMED: usize = 3;
        let more = self
            .work
            .len()
            .checked_sub(MOST_NAMED)
            .filter(|&more| more > 0)
            .map(|more| format!("{more} more"));
        let work = Vec::from_iter(self.work.iter().take(MOST_NAMED).cloned().chain(more));
        let (lack, time) =
            (crate::base::text::capitalised(&self.lack), crate::base::text::duration(self.ticks as u32));
        format!("{lack}. That held up {} for {time}.", crate::base::english::listed(&work, "and"))
    }
}

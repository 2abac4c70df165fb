//! Counting what happens in a run, so that runs can be compared. Scripts rely on the JSON fields.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use super::Audit;
use crate::base::{Id, Table};
use crate::rules::GoalId;
use crate::sim::Sim;
use crate::world::{Event, Npc};

/// Every tick of every living NPC is counted once: under its goal, or under no goal.
#[derive(Clone, Debug, Serialize)]
pub struct Tally {
    pub seed: u64,
    pub tick: u32,
    pub hash: String,
    pub outcome: &'static str,
    /// `alive` and `deaths` leave out visitors, such as wolves.
    pub alive: usize,
    pub deaths: BTreeMap<String, u64>,
    /// For each kind that can be built, how many were.
    pub built: BTreeMap<String, u64>,
    /// Each goal that anyone could have held, chosen or not.
    pub goals: BTreeMap<String, Spent>,
    pub ticks_without_goal: u64,
    /// The number of blunders of each kind, if the run was audited.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blunders: Option<BTreeMap<&'static str, u64>>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Spent {
    pub chosen: u64,
    pub ticks: u64,
}

impl Tally {
    /// Runs `ticks` more or until the game is over, and calls `goes_on` after each, which may stop it.
    pub fn of_run(
        mut sim: Sim,
        ticks: u32,
        mut audit: Option<Audit>,
        mut goes_on: impl FnMut(&Sim) -> bool,
    ) -> Self {
        let mut spent: Table<GoalId, Spent> =
            sim.world().rules.goals.ids().map(|_| Spent::default()).collect();
        let mut ticks_without_goal = 0;
        let buildable = sim.world().rules.kinds.values().filter(|kind| kind.build.is_some());
        let mut built: BTreeMap<String, u64> = buildable.map(|kind| (kind.name.clone(), 0)).collect();
        let (start, end) = (sim.now(), sim.now() + ticks);
        loop {
            let mut just_ended = BTreeMap::new();
            let events = sim.take_events();
            audit.iter_mut().for_each(|audit| audit.watch(sim.scene(), &events));
            for (_, event) in events {
                match event {
                    Event::GoalStarted { goal, .. } => spent[goal].chosen += 1,
                    Event::Built { kind, .. } => {
                        *built.entry(sim.world().rules.kinds[kind].name.clone()).or_default() += 1
                    }
                    Event::GoalEnded { npc, goal, .. } => drop(just_ended.insert(npc, goal)),
                    _ => {}
                }
            }
            // A goal's last tick counts toward it, though it is over by the time that the tick is.
            for (id, npc) in sim.world().living().filter(|_| sim.now() > start) {
                match npc.goal().or(just_ended.get(&id).copied()) {
                    Some(goal) => spent[goal].ticks += 1,
                    None => ticks_without_goal += 1,
                }
            }
            if sim.now() >= end || sim.is_over() {
                break;
            }
            sim.step();
            if !goes_on(&sim) {
                break;
            }
        }

        let (world, rules) = (sim.world(), &sim.world().rules);
        let mut deaths = BTreeMap::new();
        let members = || world.state.npcs.everyone().map(|(_, npc)| npc).filter(|npc| npc.is_member());
        let is_new = |npc: &&Npc| start.0 == 0 || npc.death.as_ref().is_some_and(|death| death.tick > start);
        for cause in members().filter(is_new).filter_map(Npc::cause_of_death) {
            *deaths.entry(cause.to_owned()).or_default() += 1;
        }
        let in_roles: BTreeSet<usize> =
            rules.roles.values().flat_map(|role| &role.goals).map(|goal| goal.index()).collect();
        let can_be_chosen = |id: GoalId| in_roles.contains(&id.index()) || rules.goals[id].offer.is_some();
        let listed = spent.iter().filter(|&(id, spent)| can_be_chosen(id) || spent.chosen > 0);
        Self {
            seed: world.state.seed,
            tick: sim.now().0,
            hash: sim.hash(),
            outcome: sim.outcome(),
            alive: members().filter(|npc| npc.is_alive()).count(),
            built,
            deaths,
            goals: listed.map(|(id, &spent)| (rules.goals[id].name.clone(), spent)).collect(),
            ticks_without_goal,
            blunders: audit.map(|audit| summed(audit.blunders.iter().map(|it| (it.kind.into(), 1)))),
        }
    }

    pub fn ticks_lived(&self) -> u64 {
        self.ticks_without_goal + self.goals.values().map(|spent| spent.ticks).sum::<u64>()
    }
}

/// Several runs together.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Totals {
    pub outcomes: BTreeMap<&'static str, u64>,
    pub deaths: BTreeMap<String, u64>,
    /// The goals that were chosen, with the one that took most time first.
    pub goals: Vec<GoalTotal>,
    pub never_chosen: Vec<String>,
    pub never_built: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blunders: Option<BTreeMap<&'static str, u64>>,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct GoalTotal {
    pub goal: String,
    /// Its share of all the time that NPCs lived.
    pub time: f64,
    pub chosen: u64,
    /// In how many runs it was chosen.
    pub runs: u64,
}

impl Totals {
    pub fn of<'a>(runs: impl IntoIterator<Item = &'a Tally>) -> Self {
        let runs = Vec::from_iter(runs);
        let (mut totals, mut goals) = (Self::default(), BTreeMap::<&String, GoalTotal>::new());
        let lived = runs.iter().map(|run| run.ticks_lived()).sum::<u64>().max(1);
        for &run in &runs {
            *totals.outcomes.entry(run.outcome).or_default() += 1;
            for (cause, count) in &run.deaths {
                *totals.deaths.entry(cause.clone()).or_default() += count;
            }
            for (goal, spent) in &run.goals {
                let total = goals
                    .entry(goal)
                    .or_insert_with(|| GoalTotal { goal: goal.clone(), ..GoalTotal::default() });
                total.time += spent.ticks as f64 / lived as f64;
                total.chosen += spent.chosen;
                total.runs += u64::from(spent.chosen > 0);
            }
        }
        for total in goals.into_values() {
            match total.chosen {
                0 => totals.never_chosen.push(total.goal),
                _ => totals.goals.push(GoalTotal { time: (total.time * 1e6).round() / 1e6, ..total }),
            }
        }
        let kinds = BTreeSet::from_iter(runs.iter().flat_map(|run| run.built.keys()));
        totals.never_built = kinds
            .into_iter()
            .filter(|&kind| runs.iter().all(|run| run.built.get(kind).is_none_or(|&count| count == 0)))
            .cloned()
            .collect();
        let audits = Vec::from_iter(runs.iter().filter_map(|run| run.blunders.clone()));
        totals.blunders = (!audits.is_empty()).then(|| summed(audits.into_iter().flatten()));
        totals.goals.sort_by(|a, b| b.time.total_cmp(&a.time));
        totals
    }
}

fn summed(counts: impl Iterator<Item = (&'static str, u64)>) -> BTreeMap<&'static str, u64> {
    let mut sums = BTreeMap::new();
    counts.for_each(|(kind, count)| *sums.entry(kind).or_default() += count);
    sums
}

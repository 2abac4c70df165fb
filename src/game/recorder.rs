//! Scores over time, for the chart, and the selected NPC's latest decision.

use std::collections::{BTreeMap, VecDeque};

use crate::base::Tick;
use crate::mind::Deliberation;
use crate::rules::{GoalId, Rules};
use crate::sim::{Explanation, Sim};
use crate::world::NpcId;

const SAMPLE_EVERY: u32 = 4;
/// How many ticks the chart covers.
pub const SPAN: u32 = 240;
const MOST_SERIES: usize = 5;
/// Recovering an unwatched decision stalls the game for at most about this many NPC-ticks.
const RERUN_BUDGET: usize = 400_000;

#[derive(Clone, Debug)]
pub struct Series {
    pub goal: String,
    /// Ticks before now, as a negative number, and the score.
    pub points: Vec<(f64, f64)>,
}

/// The best score of each goal that had one.
type Sample = (Tick, BTreeMap<GoalId, f32>);

#[derive(Default)]
pub struct Recorder {
    samples: BTreeMap<NpcId, VecDeque<Sample>>,
    decision: Option<(NpcId, Option<Tick>, Option<Explanation>)>,
}

impl Recorder {
    pub fn sample(&mut self, sim: &Sim, selected: Option<NpcId>, everyone: bool) {
        let now = sim.now();
        if !now.is_turn(SAMPLE_EVERY, SAMPLE_EVERY as usize - 1) {
            return;
        }
        self.samples.retain(|_, samples| {
            samples.retain(|(tick, _)| now.since(*tick) <= SPAN && *tick != now);
            !samples.is_empty()
        });
        let npcs: Vec<NpcId> =
            if everyone { sim.world().state.npcs.ids().collect() } else { selected.into_iter().collect() };
        for npc in npcs.into_iter().filter(|&npc| sim.world().npc(npc).is_alive()) {
            let preview = Deliberation::preview(&sim.scene().view(npc));
            let mut scores = BTreeMap::new();
            for (candidate, entry) in preview
                .candidates
                .iter()
                .zip(&preview.entries)
                .filter(|(it, entry)| it.withdrawn.is_none() && entry.score > 0.0)
            {
                let best: &mut f32 = scores.entry(candidate.goal).or_default();
                *best = best.max(entry.score);
            }
            self.samples.entry(npc).or_default().push_back((now, scores));
        }
    }

    /// The goals that have scored highest lately, in a steady order so that their colours stay put.
    pub fn chart(&self, npc: NpcId, rules: &Rules) -> Vec<Series> {
        let Some(samples) = self.samples.get(&npc) else { return Vec::new() };
        let now = samples.back().map(|(tick, _)| *tick).unwrap_or_default();
        let mut peaks = BTreeMap::<GoalId, f32>::new();
        for (&goal, &score) in samples.iter().flat_map(|(_, scores)| scores) {
            peaks.entry(goal).and_modify(|peak| *peak = peak.max(score)).or_insert(score);
        }
        let mut goals: Vec<GoalId> = peaks.keys().copied().collect();
        goals.sort_by(|a, b| peaks[b].total_cmp(&peaks[a]));
        goals.truncate(MOST_SERIES);
        goals.sort_unstable();
        let points = |goal| {
            samples.iter().map(move |(tick, scores)| {
                (-f64::from(now.since(*tick)), scores.get(&goal).map_or(0.0, |&score| score.into()))
            })
        };
        goals
            .into_iter()
            .map(|goal| Series { goal: rules.goals[goal].name.clone(), points: points(goal).collect() })
            .collect()
    }

    /// Looked up once for each decision, since it may mean running some history again.
    pub fn decision(&mut self, sim: &Sim, npc: NpcId) -> Option<Explanation> {
        let decided = sim.world().npc(npc).decided;
        if self.decision.as_ref().is_none_or(|&(of, tick, _)| (of, tick) != (npc, decided)) {
            self.decision =
                Some((npc, decided, sim.explain(npc, (RERUN_BUDGET / sim.world().state.npcs.len()) as u32)));
        }
        self.decision.as_ref()?.2.clone()
    }
}

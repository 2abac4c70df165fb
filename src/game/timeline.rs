//! The selected NPC's goals and scores over time. Only one NPC is followed as the game runs; when
//! the player turns to another, or to another stretch of time, the history is run again to fill it in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Wish, affordable_ticks};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::mind::Deliberation;
use crate::rules::GoalId;
use crate::sim::{Rerun, Sim};
use crate::world::NpcId;

/// How many ticks the timeline can show at once.
pub const SPANS: [u32; 3] = [240, TICKS_PER_DAY, 4 * TICKS_PER_DAY];
const SAMPLE_EVERY: u32 = 4;
const MOST_SERIES: usize = 6;

/// Goals go by name, since a reload may number them differently.
type GoalName = Arc<str>;

struct Moment {
    goal: Option<GoalName>,
    decided: Option<Tick>,
    /// On some ticks only: the best live score of each goal that had one.
    scores: Option<Vec<(GoalName, f32)>>,
}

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

#[derive(Default)]
pub struct Timeline {
    npc: Option<NpcId>,
    moments: BTreeMap<Tick, Moment>,
    names: Vec<GoalName>,
    from: Tick,
    to: Tick,
    /// Whether the player is looking at it, and so would rather wait than see gaps.
    is_open: bool,
    may_have_gaps: bool,
    filler: Option<Rerun>,
}

impl Timeline {
    /// Moves the window, if it must, so that `shown` is in it.
    pub fn aim(&mut self, wish: &Wish, shown: Tick, present: &Sim) {
        let (span, start) = (wish.timeline.unwrap_or(SPANS[0]), present.history().start());
        if self.npc != wish.selected {
            *self = Self { npc: wish.selected, may_have_gaps: true, ..Self::default() };
        }
        let is_resized = self.to.since(self.from) != span || self.is_open != wish.timeline.is_some();
        if is_resized || !(self.from..=self.to).contains(&shown) || self.to > present.now().max(start + span)
        {
            // While time runs the window slides with it, and each tick is recorded as it comes.
            self.may_have_gaps |= is_resized || shown != self.to + 1 || shown < present.now();
            self.to = (shown + span / 2).min(present.now()).max(start + span);
            (self.from, self.is_open) = (Tick(self.to.0.saturating_sub(span)), wish.timeline.is_some());
            let (first, last) = (Tick(self.from.0.saturating_sub(SPANS[1])), self.to + SPANS[1]);
            while self.moments.first_key_value().is_some_and(|(&tick, _)| tick < first) {
                self.moments.pop_first();
            }
            self.moments.split_off(&last);
        }
    }

    pub fn forget_after(&mut self, tick: Tick) {
        self.moments.split_off(&(tick + 1));
        (self.filler, self.may_have_gaps) = (None, true);
    }

    pub fn record(&mut self, sim: &Sim) {
        let (Some(id), now) = (self.npc, sim.now()) else { return };
        if now + SPANS[1] < self.from {
            return;
        }
        let (npc, names) = (sim.world().npc(id), &mut self.names);
        let mut name = |goal: GoalId| {
            let name = &sim.world().rules.names.goals[goal];
            names
                .iter()
                .find(|known| ***known == *name)
                .cloned()
                .unwrap_or_else(|| names.push_mut(name.into()).clone())
        };
        let scores = (now.is_turn(SAMPLE_EVERY, SAMPLE_EVERY as usize - 1) && npc.is_alive()).then(|| {
            let preview = Deliberation::preview(&sim.scene().view(id), false);
            let mut best = BTreeMap::<GoalId, f32>::new();
            for (candidate, entry) in
                preview.candidates.iter().zip(&preview.entries).filter(|(it, _)| it.withdrawn.is_none())
            {
                best.entry(candidate.goal)
                    .and_modify(|score| *score = score.max(entry.score))
                    .or_insert(entry.score);
            }
            best.into_iter().map(|(goal, score)| (name(goal), score)).collect()
        });
        self.moments.insert(now, Moment { goal: npc.goal().map(name), decided: npc.decided, scores });
    }

    pub fn is_filling(&self) -> bool {
        self.npc.is_some() && self.may_have_gaps
    }

    /// Fills in one more tick, or gets nearer to the next that is missing.
    pub fn fill(&mut self, present: &Sim, lender: Option<&Sim>) {
        let (first, last) =
            (self.from.max(present.history().start()).max(Tick(1)), self.to.min(present.now()));
        if let Some(mut rerun) = self.filler.take() {
            let next = rerun.sim.now() + 1;
            let is_of_use = next <= last && (next < first || !self.moments.contains_key(&next));
            if is_of_use {
                self.may_have_gaps = rerun.step().is_ok();
                rerun.sim.take_events();
                self.record(&rerun.sim);
                self.filler = Some(rerun).filter(|_| self.may_have_gaps);
                return;
            }
        }
        let is_affordable = |&gap: &Tick| {
            self.is_open || last.since(present.checkpoint_before(gap)) <= affordable_ticks(present)
        };
        let gap =
            (first.0..=last.0).map(Tick).find(|tick| !self.moments.contains_key(tick)).filter(is_affordable);
        self.filler = gap.and_then(|gap| {
            let rerun = present.rewind(gap, lender).ok()?;
            // What is known between the checkpoint and the gap is filled in again, to get there.
            self.moments.retain(|tick, _| !(rerun.sim.now()..gap).contains(tick));
            self.record(&rerun.sim);
            Some(rerun)
        });
        self.may_have_gaps = self.filler.is_some();
    }

    pub fn decision_before(&self, tick: Tick) -> Option<Tick> {
        self.moments
            .range(..=tick)
            .rev()
            .filter_map(|(_, moment)| moment.decided)
            .find(|&decided| decided < tick)
    }

    pub fn decision_after(&self, tick: Tick) -> Option<Tick> {
        self.moments.range(tick..).filter_map(|(_, moment)| moment.decided).find(|&decided| decided > tick)
    }

    pub fn chart(&self) -> Chart {
        let moments = || self.moments.range(self.from..=self.to);
        let mut band: Vec<(Tick, Tick, GoalName)> = Vec::new();
        // A goal earns its line by how high it has scored, and by how long it was pursued.
        let mut claims = BTreeMap::<&GoalName, (f32, f32)>::new();
        for (&tick, moment) in moments() {
            for (goal, score) in moment.scores.iter().flatten().filter(|(_, score)| *score > 0.0) {
                let (peak, _) = claims.entry(goal).or_default();
                *peak = peak.max(*score);
            }
            let Some(goal) = &moment.goal else { continue };
            claims.entry(goal).or_default().1 += 4.0 / self.to.since(self.from) as f32;
            match band.last_mut() {
                // There is a tick between one activity's end and the next decision.
                Some((_, last, same)) if same == goal && tick.since(*last) <= 2 => *last = tick,
                _ => band.push((tick, tick, goal.clone())),
            }
        }
        let mut goals: Vec<&GoalName> = claims.keys().copied().collect();
        let claim = |goal: &GoalName| claims[goal].0 + claims[goal].1;
        goals.sort_by(|a, b| claim(b).total_cmp(&claim(a)));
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

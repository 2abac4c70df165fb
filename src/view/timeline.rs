//! The selected NPC's goals and scores over time. Only one NPC is followed as the game runs; when
//! the player turns to another, or to another stretch of time, the history is run again to fill it in.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{ViewRequest, affordable_ticks};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::mind::Deliberation;
use crate::rules::GoalId;
use crate::sim::{Rerun, Sim};
use crate::world::NpcId;

/// How many ticks the timeline can show at once.
pub const SPANS: [u32; 3] = [240, TICKS_PER_DAY, 4 * TICKS_PER_DAY];
const SAMPLE_EVERY: u32 = 4;

/// Goals go by name, since a reload may number them differently.
pub(super) type GoalName = Arc<str>;

pub(super) struct Moment {
    pub goal: Option<GoalName>,
    /// On some ticks only: the best live score of each goal that had one.
    pub scores: Option<Vec<(GoalName, f32)>>,
}

#[derive(Default)]
pub struct Timeline {
    npc: Option<NpcId>,
    pub(super) moments: BTreeMap<Tick, Moment>,
    pub(super) names: Vec<GoalName>,
    pub(super) from: Tick,
    pub(super) to: Tick,
    /// Whether the player is looking at it, and so would rather wait than see gaps.
    is_open: bool,
    may_have_gaps: bool,
    /// The rerun that fills gaps, and the length of the command log when it began. A later command makes it
    /// stale.
    filler: Option<(Rerun, usize)>,
}

impl Timeline {
    /// Moves the window, if it must, so that `shown` is in it.
    pub fn aim(&mut self, view_request: &ViewRequest, shown: Tick, present: &Sim) {
        let (span, start) = (view_request.timeline.unwrap_or(SPANS[0]), present.history().start());
        if self.npc != view_request.selected {
            *self = Self { npc: view_request.selected, may_have_gaps: true, ..Self::default() };
        }
        let is_resized = self.to.since(self.from) != span || self.is_open != view_request.timeline.is_some();
        if is_resized || !(self.from..=self.to).contains(&shown) || self.to > present.now().max(start + span)
        {
            // While time runs the window slides with it, and each tick is recorded as it comes.
            self.may_have_gaps |= is_resized || shown != self.to + 1 || shown < present.now();
            self.to = (shown + span / 2).min(present.now()).max(start + span);
            (self.from, self.is_open) =
                (Tick(self.to.0.saturating_sub(span)), view_request.timeline.is_some());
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
        // It may not have arrived yet.
        let (Some(npc), names) = (sim.world().state.npcs.get(id), &mut self.names) else {
            self.moments.insert(now, Moment { goal: None, scores: None });
            return;
        };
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
        self.moments.insert(now, Moment { goal: npc.goal().map(name), scores });
    }

    pub fn is_filling(&self) -> bool {
        self.npc.is_some() && self.may_have_gaps
    }

    /// Fills in one more tick, or gets nearer to the next that is missing.
    pub fn fill(&mut self, present: &Sim, lender: Option<&Sim>) {
        let (first, last) =
            (self.from.max(present.history().start()).max(Tick(1)), self.to.min(present.now()));
        let commands = present.history().log().len();
        let is_of_use = |(rerun, known): &(Rerun, usize)| {
            let next = rerun.sim.now() + 1;
            let is_on_course = if next < first {
                next > present.checkpoint_before(first)
            } else {
                !self.moments.contains_key(&next)
            };
            *known == commands && next <= last && is_on_course
        };
        let rerun = match self.filler.take().filter(is_of_use) {
            Some((mut rerun, _)) => rerun.step().ok().map(|()| rerun),
            None => self.rerun_for_gap(first, last, present, lender),
        };
        self.may_have_gaps = rerun.is_some();
        if let Some(mut rerun) = rerun {
            rerun.sim.take_events();
            self.record(&rerun.sim);
            self.filler = Some((rerun, commands));
        }
    }

    fn rerun_for_gap(
        &mut self,
        first: Tick,
        last: Tick,
        present: &Sim,
        lender: Option<&Sim>,
    ) -> Option<Rerun> {
        let gap = (first.0..=last.0).map(Tick).find(|tick| !self.moments.contains_key(tick))?;
        if !self.is_open && last.since(present.checkpoint_before(gap)) > affordable_ticks(present) {
            return None;
        }
        let rerun = present.rewind(gap, lender).ok()?;
        // What is known between the checkpoint and the gap is filled in again, to get there.
        self.moments.retain(|tick, _| !(rerun.sim.now()..gap).contains(tick));
        Some(rerun)
    }
}

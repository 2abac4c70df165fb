//! Caches for what is too slow to work out for every frame: a past decision, and flips.

use super::{Detail, ViewRequest, affordable_ticks};
use crate::base::Tick;
use crate::inspect::{Explanation, Flip};
use crate::sim::Sim;
use crate::world::NpcId;

#[derive(Clone, Debug, Default)]
pub struct Flips {
    /// What would put the highlighted goal first; `None` if it is first already.
    pub toward: Option<Vec<Flip>>,
    /// What would put any other goal first; `None` if the decision is too far back to be run again.
    pub any: Option<Vec<Flip>>,
}

/// The latest answer, kept until the question changes.
struct Cached<Q, A>(Option<(Q, A)>);

impl<Q, A> Default for Cached<Q, A> {
    fn default() -> Self {
        Self(None)
    }
}

impl<Q: PartialEq, A: Clone> Cached<Q, A> {
    fn answer(&mut self, question: Q, work_out: impl FnOnce() -> A) -> A {
        let kept = self.0.take().filter(|(asked, _)| *asked == question);
        self.0.insert(kept.unwrap_or_else(|| (question, work_out()))).1.clone()
    }
}

/// A cache key: an NPC and the tick of its decision, or an NPC, the current tick and the length of the
/// command log.
#[derive(Clone, Copy, PartialEq)]
enum CacheKey {
    Decided(NpcId, Option<Tick>),
    Live(NpcId, Tick, usize),
}

#[derive(Default)]
pub struct Findings {
    decision: Cached<CacheKey, Option<Explanation>>,
    any: Cached<CacheKey, Option<Vec<Flip>>>,
    toward: Cached<(CacheKey, String), Option<Vec<Flip>>>,
}

impl Findings {
    pub(super) fn decision(&mut self, sim: &Sim, npc: NpcId) -> Option<Explanation> {
        let when = CacheKey::Decided(npc, sim.world().npc(npc).decided);
        self.decision.answer(when, || sim.explain(npc, affordable_ticks(sim)))
    }

    /// What would change the NPC's mind. `first` is the goal that is on top now.
    pub(super) fn flips(
        &mut self,
        sim: &Sim,
        asked: &ViewRequest,
        npc: NpcId,
        first: Option<&str>,
    ) -> Option<Flips> {
        let Detail::Flips { decided } = asked.detail else { return None };

        let when = match decided {
            true => CacheKey::Decided(npc, sim.world().npc(npc).decided),
            false => CacheKey::Live(npc, sim.now(), sim.history().log().len()),
        };
        let find = |toward| match decided {
            true => sim.flips_then(npc, toward, affordable_ticks(sim)),
            false => Some(sim.flips_now(npc, toward)),
        };
        let goal = asked.goal.as_deref().filter(|&goal| Some(goal) != first);
        Some(Flips {
            any: self.any.answer(when, || find(None)),
            toward: goal.and_then(|goal| self.toward.answer((when, goal.to_owned()), || find(Some(goal)))),
        })
    }
}

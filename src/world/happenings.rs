//! The record of notable events in colonists' lives. Life stories and arcs are read from it, but no decision is.

use std::sync::Arc;

use serde::Serialize;

use super::{NpcId, Party, Scope, TeamId, World};
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::rules::{Milestone, Rules};

#[derive(Clone, Debug, Serialize)]
pub struct Happening {
    /// It rises through the record, and stays the same when earlier ones are forgotten.
    pub number: u32,
    pub tick: Tick,
    pub at: Pos,
    pub milestone: Milestone,
    /// The deed, the bond or the like. It is held by name, so it outlives any change of rules.
    pub of: Arc<str>,
    pub npc: NpcId,
    pub other: Option<NpcId>,
    /// The same thing again within a few days is counted, and not written down.
    pub times: u32,
    /// For a question or an accusation, the words of the answer.
    pub answer: Option<Arc<str>>,
    pub cause: Option<Antecedent>,
}

/// The earlier happening that one follows from.
#[derive(Clone, Debug, Serialize)]
pub struct Antecedent {
    pub happening: u32,
    /// Who told them of it, if they were not there.
    pub teller: Option<NpcId>,
    /// The deed that it had grown into by then.
    pub grown_into: Option<Arc<str>>,
}

impl Happening {
    const MOST: usize = 3000;
    pub(super) const REPEATS_WITHIN: u32 = 4 * TICKS_PER_DAY;

    /// Whether it is of a common sort. When the record is full, the oldest such is forgotten first.
    fn is_everyday(&self) -> bool {
        matches!(self.milestone, Milestone::Did | Milestone::Remembered | Milestone::Taught)
    }
}

impl World {
    /// The words that follow the name of someone who has left, such as "was banished", if they are on record.
    pub fn how_left(&self, npc: NpcId) -> Option<&str> {
        let mut happenings = self.state.story.happenings.iter();
        happenings.rfind(|it| it.npc == npc && it.milestone == Milestone::Left).map(|it| &*it.of)
    }

    /// Records a happening, if the rules have arcs or it is how someone left. A memory is recorded only if it is a grief, has a `told_as`, or
    /// is named by an arc.
    pub fn record(
        &mut self,
        milestone: Milestone,
        npc: NpcId,
        other: Option<NpcId>,
        of: impl FnOnce(&Rules) -> &str,
    ) {
        self.record_as(milestone, npc, other, of(&Arc::clone(&self.rules)));
    }

    /// Like [`Self::record`], for a subject whose name does not come from the rules.
    pub fn record_as(&mut self, milestone: Milestone, npc: NpcId, other: Option<NpcId>, of: &str) {
        let is_ours = |id: NpcId| self.npc(id).team == TeamId::PLAYER && !self.npc(id).is_animal(&self.rules);
        if self.rules.arcs.len() == 0 && milestone != Milestone::Left || !is_ours(npc) {
            return;
        }
        let (tick, at) = (self.now(), self.npc(npc).at);
        let mut beats = self.rules.arcs.values().flat_map(|arc| &arc.beats);
        let is_told = || {
            let memory = self.rules.names.memories.find(of);
            memory.is_some_and(|id| self.rules.memories[id].told_as.is_some())
                || self.rules.bonds.values().any(|it| it.grief == memory)
        };
        if milestone == Milestone::Remembered && !is_told() && !beats.any(|beat| beat.is_about(milestone, of))
        {
            return;
        }
        let number = self.state.story.happenings.last().map_or(0, |last| last.number.saturating_add(1));
        let new = Happening {
            number,
            tick,
            at,
            milestone,
            of: of.into(),
            npc,
            other,
            times: 1,
            answer: None,
            cause: None,
        };
        let new = Happening { cause: self.cause_of(&new), ..new };
        let record = Arc::make_mut(&mut self.state.story.happenings);
        let mut lately =
            record.iter_mut().rev().take_while(|it| tick.since(it.tick) < Happening::REPEATS_WITHIN);
        let is_same =
            |it: &Happening| (it.milestone, &it.of, it.npc, it.other) == (milestone, &new.of, npc, other);
        match lately.find(|it| new.is_everyday() && is_same(it)) {
            Some(earlier) => earlier.times += 1,
            None => {
                if record.len() >= Happening::MOST {
                    record.remove(record.iter().position(Happening::is_everyday).unwrap_or(0));
                }
                record.push(new);
            }
        }
    }

    /// Records the answer to a question about someone. Gives the happening that its effects follow from.
    pub fn record_answer(&mut self, question: &str, answer: &str, scope: &Scope) -> Option<u32> {
        let (npc, other) = (scope.doer.npc()?, scope.target.and_then(Party::npc));
        let milestone = if scope.deed.is_some() { Milestone::Accused } else { Milestone::Answered };
        if milestone == Milestone::Answered {
            self.record_as(milestone, npc, other, question);
        }
        let mut record = Arc::make_mut(&mut self.state.story.happenings).iter_mut();
        let asked = record
            .rfind(|it| (it.milestone, it.npc, it.other) == (milestone, npc, other) && it.answer.is_none())?;
        asked.answer = Some(answer.trim_end_matches('.').into());
        Some(asked.number)
    }

    /// The number of the latest happening that `suits`.
    pub(super) fn latest(&self, suits: impl Fn(&Happening) -> bool) -> Option<u32> {
        self.state.story.happenings.iter().rfind(|it| suits(it)).map(|it| it.number)
    }

    /// Where in the record the cause of a happening is, unless it has been forgotten.
    pub fn place_of_cause(&self, happening: &Happening) -> Option<usize> {
        let number = happening.cause.as_ref()?.happening;
        let record = &self.state.story.happenings;
        record.binary_search_by_key(&number, |it| it.number).ok().filter(|_| number < happening.number)
    }
}

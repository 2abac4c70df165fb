//! The record of the turns in colonists' lives. Life stories and arcs are read from it, and no mind ever is.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{NpcId, TeamId, World};
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::rules::{Milestone, Rules};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Happening {
    pub tick: Tick,
    pub at: Pos,
    pub milestone: Milestone,
    /// The deed, the bond or the like. It is held by name, so it outlives any change of rules.
    pub of: Arc<str>,
    pub npc: NpcId,
    pub other: Option<NpcId>,
    /// The same thing again within a few days is counted, and not written down.
    pub times: u32,
}

impl Happening {
    const MOST: usize = 3000;
    const REPEATS_WITHIN: u32 = 4 * TICKS_PER_DAY;

    /// The oldest of these is forgotten first when the record is full.
    fn is_everyday(&self) -> bool {
        matches!(self.milestone, Milestone::Did | Milestone::Remembered | Milestone::Taught)
    }
}

impl World {
    /// Only a world that has arcs keeps the record, and of memories it keeps only griefs and those that an arc names.
    pub fn record(
        &mut self,
        milestone: Milestone,
        npc: NpcId,
        other: Option<NpcId>,
        of: impl FnOnce(&Rules) -> &str,
    ) {
        self.record_as(milestone, npc, other, of(&Arc::clone(&self.rules)));
    }

    /// The same, for what is not named in the rules.
    pub fn record_as(&mut self, milestone: Milestone, npc: NpcId, other: Option<NpcId>, of: &str) {
        let is_ours = |id: NpcId| self.npc(id).team == TeamId::PLAYER && !self.npc(id).is_animal(&self.rules);
        if self.rules.arcs.len() == 0 || !is_ours(npc) {
            return;
        }
        let (tick, at) = (self.now(), self.npc(npc).at);
        let mut beats = self.rules.arcs.values().flat_map(|arc| &arc.beats);
        let is_grief = || {
            self.rules.bonds.values().filter_map(|it| it.grief).any(|id| &self.rules.names.memories[id] == of)
        };
        if milestone == Milestone::Remembered
            && !is_grief()
            && !beats.any(|beat| beat.is_about(milestone, of))
        {
            return;
        }
        let new = Happening { tick, at, milestone, of: of.into(), npc, other, times: 1 };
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
}

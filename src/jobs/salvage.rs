//! Salvaging: the part of gathering that saves a crop, for those who do not gather otherwise.

use super::gather::Gather;
use super::{Claims, Job, Subject};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, Rules};
use crate::world::{Binding, Object, TargetCandidate};

pub struct Salvage;

impl Job for Salvage {
    fn subject(&self) -> Subject {
        Subject::Goods
    }

    fn verb(&self) -> Option<&'static str> {
        Some("save")
    }

    fn candidates(&self, search: &mut Search) {
        search.gather_doomed();
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        work: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        Gather.claim(view, goal, work)
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.team.is_some() && object.site.is_none() && rules.kinds[object.kind].harvest.is_some()
    }
}

//! Dismantling: taking down what the player has marked, in half the time that it took to build.

use super::survey::Survey;
use super::{Claims, Job, Subject, labour};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, MarkKind, Rules, TaskKind};
use crate::world::{Binding, Object, ObjectId, TargetCandidate, Topic, Waiting, Work, Workplace};

pub struct Dismantle;

impl Job for Dismantle {
    fn subject(&self) -> Subject {
        Subject::Place
    }

    fn verb(&self) -> Option<&'static str> {
        Some("take down")
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        for mark in place.object.marks.iter().filter(|mark| mark.kind == MarkKind::Dismantle) {
            each(Work { unclaimed: place.unworked(mark.team), ..mark.work(TaskKind::Dismantle) });
        }
    }

    fn candidates(&self, search: &mut Search) {
        labour::candidates(search, TaskKind::Dismantle, Topic::Any, |object, rules| {
            object.total_work(rules) / 2
        });
    }

    fn claim(
        &self,
        view: &NpcView,
        _: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        labour::claim(view, candidate)
    }

    fn waits(&self, survey: &mut Survey, _: u32, id: ObjectId, object: &Object) -> Option<Waiting> {
        object.mark_of(survey.team).filter(|mark| mark.kind == MarkKind::Dismantle)?;
        survey.hazards.of_removing(survey.team, id, object).or_else(|| survey.needs(TaskKind::Dismantle))
    }

    fn is_done_on_the_spot(&self) -> bool {
        true
    }

    fn concerns(&self, object: &Object, _: &Rules) -> bool {
        object.marks.iter().any(|mark| mark.kind == MarkKind::Dismantle)
    }
}

//! Building: working on a site, as far as its materials go.

use super::survey::Survey;
use super::{Claims, Job, Subject, labour};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, Rules, TaskKind};
use crate::world::{
    Binding, Claimed, Object, ObjectId, Posting, TargetCandidate, Topic, Waiting, Work, Workplace,
};

pub struct Build;

impl Job for Build {
    fn subject(&self) -> Subject {
        Subject::Place
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        let (Some(site), Some(team)) = (&place.object.site, place.object.team) else { return };
        if place.object.work_open(place.rules) > 0 {
            let is_asleep = matches!(
                site.waiting,
                Some(
                    Waiting::Unreachable
                        | Waiting::ForSite(_)
                        | Waiting::VitalResource(_)
                        | Waiting::ShutsIn(_)
                )
            );
            each(Work {
                team,
                posting: Posting::of(TaskKind::Build, site.priority),
                goods: None,
                unclaimed: place.free_hands(team),
                waiting: site.waiting,
                is_asleep,
            });
        }
    }

    fn candidates(&self, search: &mut Search) {
        labour::candidates(search, TaskKind::Build, Topic::Any, Object::work_open);
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let spot = candidate.target.spot().ok_or(Reason::KnowsNone)?;
        let crew = view.rules.kinds[spot.kind].build.as_ref().map_or(1, |it| it.crew);
        if crew == 1 {
            return labour::claim(view, candidate);
        }
        // Each of a crew has a place of their own, and no one claims the whole site.
        let mut places = (0..crew).map(|place| Claimed::Slot(spot.object, goal, place));
        let free = places.find(|&place| view.unclaimed(place).is_ok());
        labour::claim_alone(view, candidate.target, free.unwrap_or(Claimed::Slot(spot.object, goal, 0)))
    }

    fn waits(&self, survey: &mut Survey, _: u32, id: ObjectId, object: &Object) -> Option<Waiting> {
        object.site.as_ref()?;
        survey.hazards.of_building(id).or_else(|| survey.needs(TaskKind::Build))
    }

    fn finishes_sites(&self) -> bool {
        true
    }

    fn is_done_on_the_spot(&self) -> bool {
        true
    }

    fn concerns(&self, object: &Object, _: &Rules) -> bool {
        object.site.is_some()
    }
}

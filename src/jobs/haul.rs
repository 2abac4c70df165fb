//! Hauling: carrying materials that the team already has to a site. What a site lacks is posted
//! here, and gathering and crafting serve the same posts when there is nothing to haul.

use smallvec::SmallVec;

use super::destinations::room_left;
use super::survey::Survey;
use super::trips::Trip;
use super::{Claims, Job, Subject};
use crate::beliefs::{KnownObject, NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoalId, GoodsId, ItemId, Rules, TaskKind};
use crate::world::{
    Binding, Object, ObjectId, Posting, Stage, Target, TargetCandidate, Topic, Waiting, Work, Workplace,
};

pub struct Haul;

impl Job for Haul {
    fn subject(&self) -> Subject {
        Subject::Goods
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        let Workplace { object, rules, .. } = place;
        let (Some(site), Some(team)) = (&object.site, object.team) else { return };
        for (goods, _) in object.missing(rules) {
            let stage = match site.waiting {
                Some(Waiting::NoSource(other) | Waiting::Growing(other)) if other != goods => Stage::Stalled,
                _ if site.begun => Stage::Begun,
                _ => Stage::Fresh,
            };
            let room = |item| room_left(object, item, place.claims_of(team), rules).0;
            each(Work {
                team,
                posting: Posting {
                    task: TaskKind::Haul,
                    topic: Topic::Material(goods, stage),
                    priority: site.priority,
                },
                goods: Some(goods),
                unclaimed: rules.items_of(goods).next().map_or(0, room),
                waiting: site.waiting,
                is_asleep: site.waiting == Some(Waiting::Unreachable),
            });
        }
    }

    fn candidates(&self, search: &mut Search) {
        search.view.wanted_by_sites().for_each(|goods| search.haul(goods));
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let item = candidate.item.ok_or(Reason::KnowsNone)?;
        let wanted = if candidate.source.is_some() { view.room_for(item) } else { view.me.pack.count(item) };
        Trip { item, wanted, more: Some(ObjectQuery::Stored(item)) }.claim(view, goal, candidate)
    }

    fn waits(&self, survey: &mut Survey, region: u32, _: ObjectId, object: &Object) -> Option<Waiting> {
        // Clearing the ground comes first, and may yield what is missing.
        object.to_clear(survey.rules).is_none().then_some(())?;
        object.missing(survey.rules).find_map(|(goods, _)| survey.material_waits(region, goods))
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.missing(rules).next().is_some() || object.is_container(rules)
    }
}

impl<'a> Search<'_, 'a> {
    fn haul(&mut self, goods: GoodsId) {
        let view = self.view;
        let Some(queue) = self.queue_for(goods, view.me.at, &[]) else { return };
        if let Some((item, _)) = view.me.pack.matching(goods, view.rules).next() {
            return self.candidates.extend(
                queue.sites.iter().map(|&site| view.site_candidate(site, goods, item, queue.priority)),
            );
        }
        // That the sources are taken, or out of reach, says more than that there are none.
        let mut stores =
            Search { few: self.few, within: self.within, explains: true, ..Search::new(view, self.goal) };
        let mut sources: SmallVec<[(ItemId, KnownObject); 4]> = SmallVec::new();
        for item in view.rules.items_of(goods) {
            let found = stores.sources(ObjectQuery::Stored(item), item, view.me.at, 2);
            if !found.is_empty() && stores.has_room(item) {
                sources.extend(found.into_iter().map(|(store, _)| (item, store)));
            }
        }
        stores.rejected.iter().for_each(|&(target, reason)| self.reject(target, reason));
        let mut is_explained = !stores.rejected.is_empty();
        for &site in &queue.sites {
            let trip = |(_, store): &&(ItemId, KnownObject)| {
                store.spot.area.distance(view.me.at) + site.spot.area.distance(store.spot.area.at)
            };
            match sources.iter().min_by_key(trip) {
                Some(&(item, store)) => self.candidates.push(TargetCandidate {
                    source: Some(store.spot),
                    ..view.site_candidate(site, goods, item, queue.priority)
                }),
                None if !std::mem::replace(&mut is_explained, true) => {
                    self.reject(Target::Object(site.spot), Reason::NoSource(goods))
                }
                None => {}
            }
        }
    }
}

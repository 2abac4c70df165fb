//! Tidying: carrying a pile, or what a container does not accept, to a store.

use smallvec::SmallVec;

use super::survey::Survey;
use super::trips::Trip;
use super::{Claims, Job, Subject};
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoalId, ItemId, Rules, TaskKind};
use crate::world::{Binding, Object, Posting, Priority, Target, TargetCandidate, Work, Workplace};

pub struct Tidy;

impl Job for Tidy {
    fn subject(&self) -> Subject {
        Subject::Load
    }

    fn verb(&self) -> Option<&'static str> {
        Some("put away")
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        let Some(team) = place.object.team else { return };
        for (item, _) in place.object.misplaced(place.rules) {
            each(Work {
                team,
                posting: Posting::of(TaskKind::Tidy, Priority::Normal),
                goods: Some(item.into()),
                unclaimed: place.untaken(team, item),
                waiting: None,
                is_asleep: false,
            });
        }
    }

    fn candidates(&self, search: &mut Search) {
        search.tidy(ObjectQuery::Posted(Posting::of(TaskKind::Tidy, Priority::Normal)));
        // What a wild animal has left is on no board, but is anyone's who knows of it.
        search.tidy(ObjectQuery::Wild(search.view.rules.defaults.pile));
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let item = candidate.item.ok_or(Reason::KnowsNone)?;
        Trip { item, wanted: view.room_for(item), more: None }.claim(view, goal, candidate)
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.is_container(rules)
    }

    /// A pile that no store has room for is not a task: it is where those goods are kept.
    fn is_listed(&self, work: &Work, survey: &Survey) -> bool {
        work.goods
            .into_iter()
            .flat_map(|goods| survey.rules.items_of(goods))
            .any(|item| survey.has_store_for(item))
    }
}

impl<'a> Search<'_, 'a> {
    fn tidy(&mut self, piles: ObjectQuery) {
        // Piles are many and kinds of item few, so ask once for each how far it is to any store that would take it.
        let (view, within) = (self.view, self.view.rules.goals[self.goal].within);
        let stores = Search { on_foot: false, ..Search::new(view, self.goal) };
        let to_store = |item| {
            let store = stores.nearest_store(item, view.me.at, within.saturating_mul(2));
            store.map_or(u32::MAX, |it| view.me.at.distance(it.spot.area.at))
        };
        let mut asked: SmallVec<[(ItemId, u32); 8]> = SmallVec::new();
        let found = self.find(piles, view.me.at, self.wanted.min(self.few), |pile| {
            let mut verdict = Err(Reason::KnowsNone);
            let own = pile.on_board.into_iter().flat_map(|object| object.misplaced(view.rules));
            for (item, _) in own.chain(pile.holds.iter().filter(|_| pile.on_board.is_none())) {
                let known = asked.iter().find(|&&(other, _)| other == item).map(|&(_, distance)| distance);
                let distance = known.unwrap_or_else(|| to_store(item));
                asked.extend(known.is_none().then_some((item, distance)));
                verdict = verdict.or_else(|_| {
                    let at = pile.spot.area.at;
                    if distance == u32::MAX || distance > within.saturating_add(view.me.at.distance(at)) {
                        return Err(Reason::NoRoom);
                    }
                    let count = view.available(pile, item)?.min(view.room_for(item));
                    stores.store_for(item, at, &[pile.spot], within).ok_or(Reason::NoRoom)?;
                    if count > 0 { Ok((pile, item, count)) } else { Err(Reason::PackFull) }
                });
            }
            verdict
        });
        // Which store is nearest on foot is worked out only for the piles that are kept.
        for (pile, item, count) in found {
            match self.store_for(item, pile.spot.area.at, &[pile.spot], within) {
                Some(store) => self.candidates.push(TargetCandidate {
                    destination: Some(store.spot),
                    ..view.source_candidate(pile, item, count)
                }),
                None => self.reject(Target::Object(pile.spot), Reason::NoRoom),
            }
        }
    }
}

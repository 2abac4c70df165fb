//! Tidying: carrying a pile, or what a container does not accept, to a store.

use smallvec::SmallVec;

use super::survey::Survey;
use super::trips::Trip;
use super::{Claims, Job, Subject};
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoalId, ItemId, Rules, TaskKind};
use crate::world::{Binding, Object, Posting, Priority, TargetCandidate, Work, Workplace};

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
        let (view, stores) = (self.view, Search::new(self.view, self.goal));
        // Piles are many and kinds of item few, so ask once for each whether it has any home at all.
        let anywhere = Search { on_foot: false, ..Search::new(view, self.goal) };
        let homeless =
            |item| anywhere.store_for(item, view.me.at, &[], stores.within.saturating_mul(2)).is_none();
        let mut asked: SmallVec<[(ItemId, bool); 8]> = SmallVec::new();
        let found = self.find(piles, view.me.at, self.wanted.min(self.few), |pile| {
            let mut verdict = Err(Reason::KnowsNone);
            let own = pile.on_board.into_iter().flat_map(|object| object.misplaced(view.rules));
            for (item, _) in own.chain(pile.holds.iter().filter(|_| pile.on_board.is_none())) {
                if asked.iter().all(|&(other, _)| other != item) {
                    asked.push((item, homeless(item)));
                }
                verdict = verdict.or_else(|_| {
                    let count = view.available(pile, item)?.min(view.room_for(item));
                    let store = || stores.store_for(item, pile.spot.area.at, &[pile.spot], stores.within);
                    let store = asked.contains(&(item, false)).then(store).flatten().ok_or(Reason::NoRoom)?;
                    let candidate = TargetCandidate {
                        destination: Some(store.spot),
                        ..view.source_candidate(pile, item, count)
                    };
                    if count > 0 { Ok(candidate) } else { Err(Reason::PackFull) }
                });
            }
            verdict
        });
        self.candidates.extend(found);
    }
}

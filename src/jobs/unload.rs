//! Unloading: emptying one's own pack. No one else can do that, so it is never posted.

use super::trips::Trip;
use super::{Claims, Job, Subject};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, ItemId, Rules};
use crate::world::{Binding, Object, Target, TargetCandidate};

pub struct Unload;

impl Job for Unload {
    fn subject(&self) -> Subject {
        Subject::Load
    }

    fn verb(&self) -> Option<&'static str> {
        Some("put away")
    }

    fn candidates(&self, search: &mut Search) {
        search.view.me.pack.iter().for_each(|(item, _)| search.unload(item));
        if search.explains && search.candidates.is_empty() && search.rejected.is_empty() {
            search.reject(Target::None, Reason::NoLeftovers);
        }
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let item = candidate.item.ok_or(Reason::KnowsNone)?;
        let wanted = view.me.pack.count(item).saturating_sub(view.me.keeps(item, view.rules));
        Trip { item, wanted, more: None }.claim(view, goal, candidate)
    }

    fn empties_pack(&self) -> bool {
        true
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.is_container(rules)
    }
}

impl<'a> Search<'_, 'a> {
    /// Leftovers go to a site that wants them, or to a store. With neither, they stay in the pack
    /// unless they are in the way of work.
    fn unload(&mut self, item: ItemId) {
        let (view, me) = (self.view, self.view.me);
        let count = me.pack.count(item).saturating_sub(view.me.keeps(item, view.rules));
        if count == 0 {
            return;
        }
        for goods in view.wanted_by_sites().filter(|&goods| view.rules.covers(goods, item)) {
            if let Some(queue) = self.queue_for(goods, me.at, &[]) {
                return self.candidates.push(view.site_candidate(
                    queue.sites[0],
                    goods,
                    item,
                    queue.priority,
                ));
            }
        }
        let destination =
            self.home_for(item, me.at).filter(|home| view.rules.kinds[home.kind].is_container());
        let bulkiest = view
            .rules
            .items
            .values()
            .map(|item| item.size)
            .filter(|&size| size <= me.capacity)
            .max()
            .unwrap_or(1);
        if destination.is_some() || me.room(view.rules) < bulkiest.max(me.capacity.div_ceil(2)) {
            let target = destination.map_or(Target::None, Target::Object);
            self.candidates.push(TargetCandidate {
                target,
                destination,
                item: Some(item),
                count,
                ..TargetCandidate::default()
            });
        } else {
            self.reject(Target::Pack, Reason::NoRoom);
        }
    }
}

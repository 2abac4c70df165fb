//! Laying a site out over what stands there, clearing that away, and putting it back if the site is cancelled.
//!
//! A tile has one object, so the site takes in what it covers. The harvest of a covered plant is off the books
//! until it is cleared or put back.

use super::{Cause, Holder, Inventory, Object, ObjectId, Site, TeamId, World};
use crate::base::Pos;

impl World {
    /// What a site with this footprint would take in. Piles are moved aside, and another site hands over what it covers.
    pub fn covered_by(&self, building: &Object) -> Vec<Object> {
        let mut ids =
            Vec::from_iter(building.area(&self.rules).tiles().filter_map(|at| self.index.occupant(at)));
        ids.sort_unstable();
        ids.dedup();
        let there =
            ids.into_iter().filter_map(|id| self.object(id)).filter(|it| !self.rules.kinds[it.kind].loose);
        let standing =
            there.flat_map(|it| it.site.as_ref().map_or(std::slice::from_ref(it), |site| &site.standing));
        let holds = |it: &Object| if it.team.is_none() { it.holds.clone() } else { Inventory::default() };
        let inside = standing.filter(|it| building.area(&self.rules).contains(it.at));
        inside.map(|it| Object { holds: holds(it), marks: Default::default(), ..it.clone() }).collect()
    }

    pub fn add_site(&mut self, building: Object) -> ObjectId {
        let standing = self.covered_by(&building);
        for wild in standing.iter().filter(|it| it.team.is_none()) {
            if let Some((id, _)) = self.object_at(wild.at).filter(|(_, it)| it.site.is_none()) {
                self.remove_object(id);
            }
        }
        self.add_over_piles(
            Object { site: Some(Box::new(Site { standing, ..Site::default() })), ..building },
            Self::add_object,
        )
    }

    /// Clears one wild thing from a site, and leaves its harvest on the ground near `at`.
    pub fn clear_site(&mut self, id: ObjectId, at: Pos, team: TeamId) -> Inventory {
        let mut cleared = Inventory::default();
        self.edit_site(id, |site| {
            if let Some(place) = site.standing.iter().position(|it| it.team.is_none()) {
                cleared = site.standing.remove(place).holds;
            }
        });
        cleared.iter().for_each(|(item, count)| {
            self.create(Holder::Ground(at, Some(team)), item, count, Cause::Placed)
        });
        cleared
    }

    /// What it covered is as it was, and the materials that were delivered are left in a pile.
    pub fn cancel_site(&mut self, id: ObjectId, team: TeamId) {
        let Some(Object { at, site: Some(site), holds, .. }) = self.object(id).cloned() else { return };
        self.remove_object(id);
        for covered in site.standing {
            let restored = self.add_object(Object { holds: Inventory::default(), ..covered.clone() });
            covered
                .holds
                .iter()
                .for_each(|(item, count)| self.create(Holder::Object(restored), item, count, Cause::Placed));
            if self.rules.kinds[covered.kind]
                .harvest
                .is_some_and(|it| covered.holds.count(it.item) < it.count)
            {
                self.start_growing(restored);
            }
        }
        holds.iter().for_each(|(item, count)| {
            self.create(Holder::Ground(at, Some(team)), item, count, Cause::Removed)
        });
    }
}

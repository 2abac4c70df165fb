//! Moving, making and using up items. Items appear and vanish only here, and only by a named cause.

use serde::Serialize;

use super::npc::Npc;
use super::{Inventory, NpcId, Object, ObjectId, TeamId, World};
use crate::base::{Facing, Pos};
use crate::rules::ItemId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Placed,
    Regrown,
    Crafted,
    Consumed,
    Built,
    Dismantled,
    Removed,
    Spoiled,
    Withered,
    Dropped,
    CarriedOff,
    /// By the effects `gain`, `drop` and `place`.
    Gained,
    /// By the effect `lose`.
    Forfeited,
    /// With those beyond the map.
    Traded,
    /// Dropped where there was not one free tile on the whole map.
    Lost,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Holder {
    Npc(NpcId),
    Object(ObjectId),
    /// A pile of this team's, on the nearest free tile.
    Ground(Pos, Option<TeamId>),
}

impl World {
    /// Moves up to `count`, and says how many there were. The caller has checked for room.
    pub fn transfer(&mut self, from: Holder, to: Holder, item: ItemId, count: u32) -> u32 {
        let moved = self.withdraw(from, item, count);
        self.deposit(to, item, moved);
        moved
    }

    pub fn create(&mut self, to: Holder, item: ItemId, count: u32, cause: Cause) {
        self.account(item, cause, count.into());
        self.deposit(to, item, count);
    }

    pub fn destroy(&mut self, from: Holder, items: &Inventory, cause: Cause) {
        for (item, count) in items.iter() {
            let destroyed = self.withdraw(from, item, count);
            self.account(item, cause, -i64::from(destroyed));
        }
    }

    /// Removes an object and leaves what it held on the ground near `at`.
    pub fn break_up(&mut self, id: ObjectId, at: Pos, team: Option<TeamId>) {
        let held = self.edit_object(id, |object| std::mem::take(&mut object.holds)).unwrap_or_default();
        self.remove_object(id);
        held.iter().for_each(|(item, count)| self.deposit(Holder::Ground(at, team), item, count));
    }

    /// Adds an object in place of any that are there. What they held is moved aside.
    pub fn add_over_piles(
        &mut self,
        object: Object,
        add: impl FnOnce(&mut Self, Object) -> ObjectId,
    ) -> ObjectId {
        let mut swept = Vec::new();
        for at in object.area(&self.rules).tiles() {
            let Some(id) = self.index.occupant(at) else { continue };
            swept.extend(
                self.edit_object(id, |pile| (Holder::Ground(at, pile.team), std::mem::take(&mut pile.holds))),
            );
            self.remove_object(id);
        }
        let id = add(self, object);
        for (ground, held) in swept {
            held.iter().for_each(|(item, count)| self.deposit(ground, item, count));
        }
        id
    }

    pub(super) fn account(&mut self, item: ItemId, cause: Cause, change: i64) {
        *self.state.accounts.entry((item, cause)).or_default() += change;
    }

    fn withdraw(&mut self, from: Holder, item: ItemId, count: u32) -> u32 {
        match from {
            Holder::Npc(id) => {
                let Npc { pack, belongings, .. } = self.npc_mut(id);
                let removed = pack.remove(item, count);
                belongings.remove(item, belongings.count(item).saturating_sub(pack.count(item)));
                self.index.count_owned(self.state.npcs[id].team, item, -i64::from(removed));
                removed
            }
            Holder::Object(id) => {
                let removed = self.edit_object(id, |object| object.holds.remove(item, count)).unwrap_or(0);
                self.after_withdrawal(id, removed);
                removed
            }
            Holder::Ground(..) => 0,
        }
    }

    /// An emptied pile or tree is gone; a plant that was full starts to grow back.
    fn after_withdrawal(&mut self, id: ObjectId, removed: u32) {
        let Some(object) = self.object(id).filter(|object| object.site.is_none() && removed > 0) else {
            return;
        };
        let kind = &self.rules.kinds[object.kind];
        match kind.harvest.filter(|harvest| harvest.regrow.is_some()) {
            Some(harvest) => {
                let left = object.holds.count(harvest.item);
                if left < harvest.count && left + removed >= harvest.count {
                    self.start_growing(id);
                }
                if left == 0 {
                    self.edit_object(id, |plant| plant.marks.retain(|mark| mark.kind != harvest.mark));
                }
            }
            None if object.holds.is_empty() && (kind.loose || kind.harvest.is_some()) => {
                self.remove_object(id)
            }
            None => {}
        }
    }

    fn deposit(&mut self, to: Holder, item: ItemId, count: u32) {
        if count == 0 {
            return;
        }
        let object = match to {
            Holder::Npc(id) => {
                self.npc_mut(id).pack.add(item, count);
                return self.index.count_owned(self.state.npcs[id].team, item, count.into());
            }
            Holder::Object(id) => Some(id),
            Holder::Ground(at, team) => self.pile_near(at, team),
        };
        if object.and_then(|id| self.edit_object(id, |object| object.holds.add(item, count))).is_none() {
            self.account(item, Cause::Lost, -i64::from(count));
        }
    }

    /// The team's pile right beside `at`, or else a new one on the nearest free tile.
    pub fn pile_near(&mut self, at: Pos, team: Option<TeamId>) -> Option<ObjectId> {
        let pile = self.rules.defaults.pile;
        let own_pile = |at: Pos| {
            self.object_at(at).filter(|(_, it)| it.kind == pile && it.team == team && it.site.is_none())
        };
        if let Some((id, _)) = std::iter::once(at).chain(at.sides()).find_map(own_pile) {
            return Some(id);
        }
        let tile = self.nearest_tile(at, |tile| own_pile(tile).is_some() || self.is_free(tile))?;
        let there = own_pile(tile).map(|(id, _)| id);
        Some(there.unwrap_or_else(|| self.add_object(Object::new(pile, tile, Facing::North, team))))
    }
}

//! What is one person's, and not the whole team's.

use std::collections::BTreeSet;

use super::activity::Ending;
use super::claims::Subject;
use super::index::IndexKey;
use super::inventory::Inventory;
use super::npc::Npc;
use super::object::Object;
use super::{NpcId, ObjectId, World};
use crate::rules::{ItemId, Rules};

impl Npc {
    /// How many of an item stay in the pack when the rest is put away.
    pub fn keeps(&self, item: ItemId, rules: &Rules) -> u32 {
        self.belongings.count(item).max(rules.items[item].keep)
    }
}

impl World {
    /// The oldest first.
    pub fn owned_by(&self, npc: NpcId) -> Vec<ObjectId> {
        self.index.list(self.npc(npc).team, IndexKey::OwnedBy(npc))
    }

    /// Whoever is given something gives up any other of its kind. What was wild, or another team's, becomes their team's.
    pub fn set_owner(&mut self, id: ObjectId, owner: Option<NpcId>) {
        let Some(&Object { kind, team, .. }) = self.object(id).filter(|it| it.owner != owner) else { return };
        for former in owner.map(|npc| self.owned_by(npc)).unwrap_or_default() {
            self.edit_object(former, |it| it.owner.take_if(|_| it.kind == kind));
        }
        let team = owner.map(|npc| self.npc(npc).team).or(team);
        self.edit_object(id, |object| (object.owner, object.team) = (owner, team));
        let claims = self.state.claims.on(Subject::Object(id)).iter().map(|claim| claim.holder);
        for other in BTreeSet::from_iter(claims.filter(|&holder| owner.is_some_and(|owner| owner != holder)))
        {
            self.end_activity(other, Ending::Interrupted);
        }
    }

    /// All that was someone's own is their team's again.
    pub fn disown(&mut self, npc: NpcId) {
        self.owned_by(npc).into_iter().for_each(|id| self.set_owner(id, None));
        self.npc_mut(npc).belongings = Inventory::default();
    }
}

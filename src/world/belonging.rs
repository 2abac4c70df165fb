//! Telling people from animals, and giving each NPC its membership.

use std::collections::BTreeSet;

use super::{Npc, NpcId, State, TeamId};
use crate::rules::{Membership, Rules};

impl Npc {
    pub fn is_member(&self) -> bool {
        self.membership == Membership::Member
    }

    /// A member of the player's team: one of those whom the story is about.
    pub fn is_colonist(&self) -> bool {
        self.is_member() && self.team == TeamId::PLAYER
    }

    /// What it is when nothing says. `is_kept` is whether its team has people to keep animals.
    pub fn usual_membership(&self, is_animal: bool, is_kept: bool) -> Membership {
        match (is_animal, self.errand.is_some()) {
            (false, false) => Membership::Member,
            (false, true) => Membership::Visitor,
            (true, false) if is_kept => Membership::Animal,
            // A world may be about nothing but deer.
            (true, false) if self.team == TeamId::PLAYER => Membership::Member,
            (true, _) => Membership::Wild,
        }
    }

    /// One whose type does not say is a person if it has work of its own, whatever the type suggests.
    pub fn is_animal(&self, rules: &Rules) -> bool {
        let kind = &rules.types[self.kind];
        kind.seems_animal
            && (kind.is_animal.is_some() || !self.roles.iter().any(|&(role, _)| rules.is_work(role)))
    }
}

impl State {
    /// Gives everyone the membership that is `stated` for it, or else the usual one. If one of a type is
    /// a person by its work, all of that type are people.
    pub fn assign_memberships(&mut self, stated: impl Fn(NpcId) -> Option<Membership>, rules: &Rules) {
        let people = BTreeSet::from_iter(
            self.npcs.everyone().filter(|(_, npc)| !npc.is_animal(rules)).map(|(_, npc)| npc.kind),
        );
        let membership = |(id, npc): (NpcId, &Npc), is_kept| {
            stated(id).unwrap_or_else(|| npc.usual_membership(!people.contains(&npc.kind), is_kept))
        };
        let members = self.npcs.everyone().filter(|&it| membership(it, true) == Membership::Member);
        let peopled = BTreeSet::from_iter(members.map(|(_, npc)| npc.team));
        let assigned = Vec::from_iter(
            self.npcs.everyone().map(|it| (it.0, membership(it, peopled.contains(&it.1.team)))),
        );
        for (id, membership) in assigned {
            self.npcs[id].membership = membership;
        }
    }
}

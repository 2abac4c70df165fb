//! Telling people from animals, and giving each NPC its membership.

use super::{Npc, NpcId, State, TeamId};
use crate::rules::Membership;
use crate::rules::Rules;

impl Npc {
    pub fn is_member(&self) -> bool {
        self.membership == Membership::Member
    }

    /// A member of the player's team: one of those whom the story is about.
    pub fn is_colonist(&self) -> bool {
        self.is_member() && self.team == TeamId::PLAYER
    }

    /// A type that does not say is judged by what the NPC has: only people have work, skills or a mood.
    pub fn is_animal(&self, rules: &Rules) -> bool {
        let kind = &rules.types[self.kind];
        kind.is_animal.unwrap_or_else(|| {
            let mut human_gauges =
                rules.goals.values().filter_map(|goal| goal.skill).chain(rules.defaults.mood);
            self.kind != rules.defaults.npc_type
                && !self.roles.iter().any(|&(role, _)| rules.is_work(role))
                && !human_gauges.any(|gauge| kind.gauges().contains(crate::base::Id::index(gauge)))
        })
    }
}

impl State {
    /// What an NPC is when nothing says. `is_kept` is whether its team has people to keep animals.
    pub fn usual_membership(npc: &Npc, is_kept: bool, rules: &Rules) -> Membership {
        match (npc.is_animal(rules), npc.errand.is_some()) {
            (false, false) => Membership::Member,
            (false, true) => Membership::Visitor,
            (true, false) if is_kept => Membership::Animal,
            // A world may be about nothing but deer.
            (true, false) if npc.team == TeamId::PLAYER => Membership::Member,
            (true, _) => Membership::Wild,
        }
    }

    /// Gives everyone the membership that is `stated` for it, or else the usual one.
    pub fn assign_memberships(&mut self, stated: impl Fn(NpcId) -> Option<Membership>, rules: &Rules) {
        let is_person = |&(id, npc): &(NpcId, &Npc)| {
            stated(id).unwrap_or_else(|| Self::usual_membership(npc, true, rules)) == Membership::Member
        };
        let peopled = std::collections::BTreeSet::from_iter(
            self.npcs.everyone().filter(is_person).map(|(_, npc)| npc.team),
        );
        let usual = |npc: &Npc| Self::usual_membership(npc, peopled.contains(&npc.team), rules);
        let assigned = Vec::from_iter(
            self.npcs.everyone().map(|(id, npc)| (id, stated(id).unwrap_or_else(|| usual(npc)))),
        );
        for (id, membership) in assigned {
            self.npcs[id].membership = membership;
        }
    }
}

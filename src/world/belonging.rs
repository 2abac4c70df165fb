//! Telling people from animals, and giving each NPC its membership.

use std::collections::BTreeSet;

use super::{Ending, Npc, NpcId, State, TeamId, World};
use crate::rules::{Membership, Rules};

impl Npc {
    pub fn is_member(&self) -> bool {
        self.membership == Membership::Member
    }

    /// A member of the player's team: one of those whom the story is about.
    pub fn is_colonist(&self) -> bool {
        self.is_member() && self.team == TeamId::PLAYER
    }

    /// Its membership when none is stated. `is_kept` is whether its team has people to keep animals.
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

    /// Whether it is an animal. Unless its type says so outright, an NPC with a work role counts as a person.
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

impl World {
    /// Moves an NPC to another team. It keeps its pack but gives up what it owned. With no `membership`, it gets
    /// the usual one.
    pub fn change_team(&mut self, id: NpcId, team: TeamId, membership: Option<Membership>) {
        self.end_activity(id, Ending::Interrupted);
        let (former, now, home) = (self.npc(id).team, self.now(), self.centre_of(team));
        if former != team {
            self.disown(id);
            for (item, count) in self.state.npcs[id].pack.iter() {
                self.index.count_owned(former, item, -i64::from(count));
                self.index.count_owned(team, item, count.into());
            }
        }
        let is_kept = self.members(team).any(|(other, _)| other != id);
        let npc = &mut self.state.npcs[id];
        (npc.team, npc.errand, npc.steered, npc.wake) = (team, None, false, now);
        npc.home = home.filter(|_| is_kept).unwrap_or(npc.at);
        npc.membership = membership.unwrap_or(npc.usual_membership(npc.is_animal(&self.rules), is_kept));
        // Whom it fears, and who fears it, are no longer what they were.
        (npc.knowledge.danger_reports, npc.knowledge.people) = Default::default();
        for other in self.state.npcs.present_mut().iter_mut().filter(|other| other.team == team) {
            other.knowledge.danger_reports.retain(|report| report.npc != id);
            other.knowledge.people.retain(|seen| seen.npc != id);
        }
        self.state
            .story
            .under_way
            .iter_mut()
            .for_each(|incident| incident.visitors.retain(|&visitor| visitor != id));
        if former != team {
            let kind = self.npc(id).kind;
            self.record(crate::rules::Milestone::Arrived, id, None, |rules| &rules.names.types[kind]);
        }
        [former, team].into_iter().for_each(|team| self.state.teams[team].review_soon(now));
    }
}

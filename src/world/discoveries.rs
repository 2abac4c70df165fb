//! Who knows how to do what, and where it is written down.

use super::{Npc, NpcId, Object, Party, TeamId, World};
use crate::base::text::spaced;
use crate::rules::{Rules, TraitId};

impl Npc {
    pub fn discoveries<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = TraitId> + 'a {
        self.traits.iter().map(|&(id, _)| id).filter(|&id| rules.is_discovery(id))
    }
}

impl World {
    /// What an NPC knows, or what is written in an object.
    pub fn discoveries_of(&self, party: Party) -> Vec<TraitId> {
        match party {
            Party::Npc(id) => self.npc(id).discoveries(&self.rules).collect(),
            _ => self.object_of(party).map(|object| object.writings.to_vec()).unwrap_or_default(),
        }
    }

    /// The team's living people who know a discovery.
    pub fn knowers(&self, team: TeamId, discovery: TraitId) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.members(team).filter(move |(_, npc)| npc.strength(discovery) > 0.0)
    }

    /// The team's objects that have anything written in them.
    pub fn library(&self, team: TeamId) -> impl Iterator<Item = &Object> {
        let objects = self.state.objects.iter().map(|(_, object)| object);
        objects.filter(move |object| object.team == Some(team) && !object.writings.is_empty())
    }

    /// The discoveries that the team neither knows nor has in writing, and whose prerequisites it knows.
    pub fn within_reach(&self, team: TeamId) -> Vec<TraitId> {
        let written = Vec::from_iter(self.library(team).flat_map(|object| &object.writings));
        let is_known = |id: TraitId| self.knowers(team, id).next().is_some();
        let open = self.rules.discoveries().filter(|&(id, discovery)| {
            !is_known(id) && !written.contains(&&id) && discovery.after.iter().copied().all(is_known)
        });
        open.map(|(id, _)| id).collect()
    }

    /// Tells of what the colony no longer knows, now that one of its people is gone.
    pub fn tell_of_lost_discoveries(&mut self, gone: NpcId) {
        for id in self.discoveries_of(Party::Npc(gone)) {
            if self.knowers(TeamId::PLAYER, id).next().is_none() {
                let is_written = self.library(TeamId::PLAYER).any(|object| object.writings.contains(&id));
                let text = format!(
                    "{} was the last who knew {}. {}",
                    self.npc(gone).name,
                    spaced(&self.rules.traits[id].name),
                    if is_written { "It is written down, for someone to read." } else { "It is lost." }
                );
                self.tell_tale(text, Some(self.npc(gone).at), !is_written);
            }
        }
    }
}

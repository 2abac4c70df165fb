//! Ties between people. Some follow an opinion as it rises and falls, and others are made and ended by effects.

use std::sync::Arc;

use super::{Event, Npc, NpcId, TeamId, World};
use crate::base::{Dice, Id, Stream};
use crate::rules::{BondId, Membership, Milestone};

impl Npc {
    /// No more than this many grow out of opinions. There is as much room again for those that are made.
    const MOST_BONDS: usize = 16;

    /// Those with whom it has a bond.
    pub fn bound_by(&self, bond: BondId) -> impl Iterator<Item = NpcId> {
        self.bonds.iter().filter(move |&&(_, held)| held == bond).map(|&(other, _)| other)
    }

    pub fn bonds_with(&self, other: NpcId) -> impl Iterator<Item = BondId> {
        self.bonds.iter().filter(move |&&(to, _)| to == other).map(|&(_, bond)| bond)
    }
}

impl World {
    /// Forms or ends what `id` feels for `other`, as its opinion now stands.
    pub fn review_bonds(&mut self, id: NpcId, other: NpcId) {
        let rules = Arc::clone(&self.rules);
        let opinion = self.npc(id).opinion_of(other, self.now(), &rules);
        for (bond, definition) in rules.bonds.iter() {
            let (npc, them) = (self.npc(id), self.npc(other));
            let held = npc.bonds.contains(&(other, bond));
            let are_there = npc.is_alive() && (them.is_alive() || held && npc.knowledge.awaits(other));
            let can_share = [npc, them].iter().all(|it| {
                !matches!(it.membership, Membership::Visitor | Membership::Wild)
                    && definition.when.matches(&it.tags)
            });
            let holds = are_there && can_share && definition.holds_at(opinion, held);
            if held && !holds {
                self.drop_bond(id, other, bond);
            } else if holds && !held && npc.bonds.len() < Npc::MOST_BONDS {
                self.add_bond(id, other, bond);
            }
        }
    }

    /// Makes a bond and its reciprocal. Returns `None` if they had it already, or have no room for it.
    pub fn make_bond(&mut self, id: NpcId, other: NpcId, bond: BondId) -> Option<()> {
        let has_room = |id| self.npc(id).is_alive() && self.npc(id).bonds.len() < 2 * Npc::MOST_BONDS;
        (id != other && has_room(id) && has_room(other) && !self.npc(id).bonds.contains(&(other, bond)))
            .then_some(())?;
        let (is_marriage, returned) = (self.rules.bonds[bond].is_marriage, self.rules.bonds[bond].returned);
        if is_marriage {
            for spouse in [id, other] {
                for former in Vec::from_iter(self.npc(spouse).bound_by(bond)) {
                    self.end_bond(spouse, former, bond);
                }
            }
            self.emit(Event::Partnered { npc: id, other });
        }
        self.add_bond(id, other, bond);
        if let Some(returned) = returned.filter(|&it| !self.npc(other).bonds.contains(&(id, it))) {
            self.add_bond(other, id, returned);
        }
        Some(())
    }

    /// Ends a bond and its reciprocal.
    pub fn end_bond(&mut self, id: NpcId, other: NpcId, bond: BondId) {
        self.drop_bond(id, other, bond);
        if let Some(returned) = self.rules.bonds[bond].returned.filter(|_| self.npc(other).is_alive()) {
            self.drop_bond(other, id, returned);
        }
    }

    fn add_bond(&mut self, id: NpcId, other: NpcId, bond: BondId) {
        let (npc, them, tale) = (self.npc(id), self.npc(other), self.rules.bonds[bond].tale.as_ref());
        // The chronicle tells of a pair once, whichever of them formed the bond first.
        let tell = |first: &Npc, second: &Npc| {
            tale.map(|it| it.told(&[("name", &first.name), ("other", &second.name)]))
        };
        let is_old = |text: &String| self.is_in_chronicle(text);
        let news = tell(npc, them).filter(|text| {
            let is_family = npc.bonds_with(other).any(|held| self.rules.bonds[held].opinion.is_none());
            // That a mother likes her child is no news.
            let is_expected = is_family && self.rules.bonds[bond].opinion > Some(0.0);
            npc.team == TeamId::PLAYER
                && !is_expected
                && !is_old(text)
                && !tell(them, npc).as_ref().is_some_and(is_old)
        });
        let (at, npc) = (npc.at, &mut self.state.npcs[id]);
        npc.bonds.push((other, bond));
        npc.refresh(&self.rules);
        self.emit(Event::Bonded { npc: id, other, bond });
        self.record(Milestone::Bonded, id, Some(other), |rules| &rules.bonds[bond].name);
        if let Some(text) = news {
            self.tell_tale(text, Some(at), self.rules.bonds[bond].is_marriage);
        }
    }

    fn drop_bond(&mut self, id: NpcId, other: NpcId, bond: BondId) {
        let npc = &mut self.state.npcs[id];
        let Some(place) = npc.bonds.iter().position(|&it| it == (other, bond)) else { return };
        npc.bonds.remove(place);
        npc.refresh(&self.rules);
        if self.npc(other).is_alive() {
            self.record(Milestone::Unbonded, id, Some(other), |rules| &rules.bonds[bond].name);
        }
    }

    /// How well two people suit each other, from 0 to 1. Half is likeness of personality, and half is luck.
    pub fn affinity(&self, one: NpcId, other: NpcId) -> f32 {
        let pair = Stream::Pair(one.min(other).index(), one.max(other).index());
        let likeness = crate::utility::cosine(&self.npc(one).personality, &self.npc(other).personality);
        (likeness + 1.0) / 4.0 + Dice::new(self.state.seed, pair).fraction() / 2.0
    }
}

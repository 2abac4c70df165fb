//! Memories, and what they add up to: opinions, bonds and a mood.

use super::{Event, HeldMemory, Npc, NpcId, Origin, TeamId, World};
use crate::base::Tick;
use crate::rules::{BondId, Membership, MemoryId, Rules};

impl HeldMemory {
    /// From 1 when it is new, down to 0.
    pub fn freshness(&self, now: Tick, rules: &Rules) -> f32 {
        (1.0 - now.since(self.date) as f32 / rules.memories[self.memory].lasts as f32).max(0.0)
    }

    fn strength(&self, now: Tick, rules: &Rules) -> f32 {
        let memory = &rules.memories[self.memory];
        (memory.opinion.abs() + memory.mood.abs()) * self.freshness(now, rules)
    }
}

/// One reason to be glad or sorry.
#[derive(Clone, Copy, Debug)]
pub enum Feeling {
    Being(Origin),
    Remembering(HeldMemory),
    Bound(NpcId, BondId),
}

impl Npc {
    const MOST_MEMORIES: usize = 32;
    const MOST_BONDS: usize = 16;

    /// Those with whom it has a bond.
    pub fn bound_by(&self, bond: BondId) -> impl Iterator<Item = NpcId> {
        self.bonds.iter().filter(move |&&(_, held)| held == bond).map(|&(other, _)| other)
    }

    /// The sum of its memories of someone, from -100 to 100.
    pub fn opinion_of(&self, other: NpcId, now: Tick, rules: &Rules) -> f32 {
        let about_them = self.memories.iter().filter(|it| it.of == Some(other));
        about_them
            .fold(0.0, |opinion, it| opinion + rules.memories[it.memory].opinion * it.freshness(now, rules))
            .clamp(-100.0, 100.0)
    }

    /// Each with what it adds to the mood. Of each memory and each bond, only the newest counts.
    pub fn feelings<'a>(&'a self, now: Tick, rules: &'a Rules) -> impl Iterator<Item = (Feeling, f32)> {
        let being = self
            .status_effects(rules)
            .map(|(origin, status_effect, strength)| (Feeling::Being(origin), status_effect.mood * strength));
        let (mut memories, mut bonds) = (crate::base::IdSet::NONE, crate::base::IdSet::NONE);
        let remembering = self.memories.iter().rev().filter(move |it| is_first(&mut memories, it.memory));
        let bound = self.bonds.iter().rev().filter(move |(_, bond)| is_first(&mut bonds, *bond));
        being
            .chain(remembering.map(move |&it| {
                (Feeling::Remembering(it), rules.memories[it.memory].mood * it.freshness(now, rules))
            }))
            .chain(bound.map(|&(other, bond)| (Feeling::Bound(other, bond), rules.bonds[bond].mood)))
            .filter(|&(_, by)| by != 0.0)
    }

    /// Deeds add up, but something that only happened replaces the last time that it did.
    pub fn remember(&mut self, new: HeldMemory, rules: &Rules) {
        let strength = |old: &HeldMemory| old.strength(new.date, rules);
        self.memories.retain(|old| {
            strength(old) > 0.0 && (new.of.is_some() || (old.of, old.memory) != (None, new.memory))
        });
        if self.memories.len() >= Self::MOST_MEMORIES
            && let Some(faintest) = (0..self.memories.len())
                .min_by(|&a, &b| strength(&self.memories[a]).total_cmp(&strength(&self.memories[b])))
        {
            self.memories.remove(faintest);
        }
        self.memories.push(new);
    }
}

fn is_first(seen: &mut crate::base::IdSet, id: impl crate::base::Id) -> bool {
    let is_first = !seen.contains(id.index());
    seen.insert(id.index());
    is_first
}

impl World {
    pub fn remember(&mut self, npc: NpcId, of: Option<NpcId>, memory: MemoryId) {
        self.state.npcs[npc].remember(HeldMemory { of, memory, date: self.state.tick }, &self.rules);
        self.emit(Event::Remembered { npc, of, memory });
        self.state.occasions.push((npc, super::Occasion::Remembered(memory, of)));
        if let Some(other) = of {
            self.review_bonds(npc, other);
        }
    }

    /// Forms or ends what `id` feels for `other`, as its opinion now stands.
    pub fn review_bonds(&mut self, id: NpcId, other: NpcId) {
        let rules = std::sync::Arc::clone(&self.rules);
        let opinion = self.npc(id).opinion_of(other, self.now(), &rules);
        for (bond, definition) in rules.bonds.iter() {
            let (npc, them) = (self.npc(id), self.npc(other));
            let held = npc.bonds.contains(&(other, bond));
            let can_share = [npc, them].iter().all(|it| {
                it.is_alive()
                    && !matches!(it.membership, Membership::Visitor | Membership::Wild)
                    && definition.when.matches(&it.tags)
            });
            let holds = can_share && definition.holds_at(opinion, held);
            if held && !holds {
                self.npc_mut(id).bonds.retain(|&it| it != (other, bond));
            } else if holds && !held && npc.bonds.len() < Npc::MOST_BONDS {
                // The same two are told of once, whichever of them felt it first.
                let tell = |first: &Npc, second: &Npc| {
                    definition
                        .tale
                        .as_ref()
                        .map(|tale| tale.told(&[("name", &first.name), ("other", &second.name)]))
                };
                let is_old = |text: &String| self.is_in_chronicle(text);
                let news = tell(npc, them).filter(|text| {
                    npc.team == TeamId::PLAYER
                        && !is_old(text)
                        && !tell(them, npc).as_ref().is_some_and(is_old)
                });
                let at = npc.at;
                self.npc_mut(id).bonds.push((other, bond));
                self.emit(Event::Bonded { npc: id, other, bond });
                if let Some(text) = news {
                    self.tell_tale(text, Some(at), false);
                }
            }
        }
    }
}

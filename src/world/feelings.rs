//! Memories, and what they add up to: opinions and a mood.

use super::{Event, HeldMemory, Npc, NpcId, Origin, World};
use crate::base::Tick;
use crate::rules::{BondId, MemoryId, Milestone, Rules};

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

    /// The sum of what it remembers of someone, what it believes of them, and what they are to it, from -100 to 100.
    pub fn opinion_of(&self, other: NpcId, now: Tick, rules: &Rules) -> f32 {
        let memories = self.memories.iter().filter(|it| it.of == Some(other));
        let rumours = self.knowledge.rumours.iter().filter(|it| it.doer == other);
        let bonds = self.bonds.iter().filter(|&&(to, _)| to == other);
        (memories.map(|it| rules.memories[it.memory].opinion * it.freshness(now, rules)))
            .chain(rumours.map(|it| it.opinion(now, rules)))
            .chain(bonds.map(|&(_, bond)| rules.bonds[bond].regard))
            .fold(0.0, |sum, part| sum + part)
            .clamp(-100.0, 100.0)
    }

    /// Its feelings, each with what it adds to the mood. Only the newest of each kind of memory and bond counts.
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

    /// Adds a memory. Those about a person accumulate, while one about no one replaces the last of its kind.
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
        self.record(Milestone::Remembered, npc, of, |rules| &rules.names.memories[memory]);
        self.state.occasions.push((npc, super::Occasion::Remembered(memory, of)));
        if let Some(other) = of {
            self.review_bonds(npc, other);
        }
    }
}

//! What an NPC makes of items: how many it can take, carry and use.

use super::{KnownObject, NpcView, Reason};
use crate::rules::{Access, GaugeId, ItemId};
use crate::world::{Claimed, Target, TargetCandidate};

impl NpcView<'_> {
    /// Taking `count` of an item from a source.
    pub fn source_candidate(&self, known: KnownObject, item: ItemId, count: u32) -> TargetCandidate {
        TargetCandidate {
            target: Target::Object(known.spot),
            source: Some(known.spot),
            item: Some(item),
            count,
            work: self.work_to_collect(known, count),
            staleness: known.staleness,
            ..TargetCandidate::default()
        }
    }

    /// How many of an item would fit in the pack.
    pub fn room_for(&self, item: ItemId) -> u32 {
        self.me.room(self.rules) / self.rules.items[item].size
    }

    /// How many of an item are there and not spoken for.
    pub fn available(&self, known: KnownObject, item: ItemId) -> Result<u32, Reason> {
        self.may_use(Access::Take, known)?;
        let (expected, what) = (self.expected(known, item), Claimed::Take(known.spot.object, item));
        match expected.saturating_sub(self.claimed(what)) {
            _ if expected == 0 => Err(Reason::Empty),
            0 if self
                .desperate_need_met_by(item)
                .is_some_and(|need| self.claimed_in_need(what, need) < expected) =>
            {
                Ok(1)
            }
            0 => Err(self.claimant(what).map_or(Reason::Empty, Reason::ClaimedBy)),
            free => Ok(free),
        }
    }

    /// The need that the NPC is desperate for, if the item would meet one.
    fn desperate_need_met_by(&self, item: ItemId) -> Option<GaugeId> {
        let mut effects = self.rules.items[item].effects.iter();
        effects.find(|&&(gauge, by)| by > 0.0 && self.is_desperate_for(gauge)).map(|&(gauge, _)| gauge)
    }

    /// How many of an item the NPC could consume without waste; at least one.
    pub fn appetite(&self, item: ItemId) -> u32 {
        self.helpings(item).max(1).min(self.me.capacity / self.rules.items[item].size)
    }

    /// How many of an item it could consume before the item's main motive overflowed.
    pub fn helpings(&self, item: ItemId) -> u32 {
        self.main_effect(item)
            .map_or(0, |(gauge, by)| ((100.0 - self.me.value(gauge, self.rules)) / by) as u32)
    }

    /// Whether the motive that the item does most for has stopped pressing.
    pub fn is_sated_with(&self, item: ItemId) -> bool {
        self.main_effect(item).is_some_and(|(gauge, _)| self.urgency(gauge) == 0.0)
    }

    fn main_effect(&self, item: ItemId) -> Option<(GaugeId, f32)> {
        let effects = self.rules.items[item].effects.iter().copied();
        effects
            .filter(|&(gauge, by)| by > 0.0 && self.rules.gauges[gauge].motive.is_some())
            .max_by(|a, b| a.1.total_cmp(&b.1))
    }

    /// The ticks that it takes to get `count` out of a source.
    pub fn work_to_collect(&self, known: KnownObject, count: u32) -> u32 {
        self.rules.kinds[known.spot.kind].harvest.map_or(1, |harvest| harvest.work.saturating_mul(count))
    }

    pub fn unclaimed(&self, what: Claimed) -> Result<(), Reason> {
        self.claimant(what).map_or(Ok(()), |holder| Err(Reason::ClaimedBy(holder)))
    }
}

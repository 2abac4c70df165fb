//! Counts of items, in a pack, a container, a site or a plant.

use serde::Serialize;
use smallvec::SmallVec;

use crate::rules::{GoodsId, ItemId, Rules};

/// Sorted by item and without zeros, so that equal contents are equal data.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Inventory(SmallVec<[(ItemId, u32); 2]>);

impl Inventory {
    pub fn count(&self, item: ItemId) -> u32 {
        self.iter().find(|&(held, _)| held == item).map_or(0, |(_, count)| count)
    }

    pub fn matching<'a>(
        &'a self,
        goods: GoodsId,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (ItemId, u32)> + 'a {
        self.iter().filter(move |&(item, _)| rules.covers(goods, item))
    }

    pub fn count_of(&self, goods: GoodsId, rules: &Rules) -> u32 {
        self.matching(goods, rules).map(|(_, count)| count).sum()
    }

    /// The room that it all takes up.
    pub fn bulk(&self, rules: &Rules) -> u32 {
        self.iter().fold(0, |bulk: u32, (item, count)| {
            bulk.saturating_add(count.saturating_mul(rules.items[item].size))
        })
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = (ItemId, u32)> + '_ {
        self.0.iter().copied()
    }

    pub fn add(&mut self, item: ItemId, count: u32) {
        match self.0.binary_search_by_key(&item, |&(held, _)| held) {
            Ok(place) => self.0[place].1 = self.0[place].1.saturating_add(count),
            Err(place) if count > 0 => self.0.insert(place, (item, count)),
            Err(_) => {}
        }
    }

    /// Removes up to `count`, and says how many there were to remove.
    pub fn remove(&mut self, item: ItemId, count: u32) -> u32 {
        let Ok(place) = self.0.binary_search_by_key(&item, |&(held, _)| held) else { return 0 };
        let removed = count.min(self.0[place].1);
        self.0[place].1 -= removed;
        if self.0[place].1 == 0 {
            self.0.remove(place);
        }
        removed
    }

    /// Which items would make up `materials`, if there are enough.
    pub fn select(&self, materials: &[(GoodsId, u32)], rules: &Rules) -> Option<Self> {
        let mut chosen = Self::default();
        for &(goods, mut missing) in materials {
            for (item, held) in self.matching(goods, rules) {
                let taken = missing.min(held - chosen.count(item));
                chosen.add(item, taken);
                missing -= taken;
            }
            if missing > 0 {
                return None;
            }
        }
        Some(chosen)
    }

    /// "3 wood, 2 stone".
    pub fn describe(&self, rules: &Rules) -> String {
        let parts: Vec<String> = self.iter().map(|(item, count)| rules.items[item].counted(count)).collect();
        parts.join(", ")
    }
}

impl FromIterator<(ItemId, u32)> for Inventory {
    fn from_iter<I: IntoIterator<Item = (ItemId, u32)>>(items: I) -> Self {
        let mut inventory = Self::default();
        for (item, count) in items {
            inventory.add(item, count);
        }
        inventory
    }
}

//! A team: what it wants, what it has written on its map, and how its time is spent.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::flags::Flags;
use super::{ObjectId, Priority, TeamMap, Waiting};
use crate::base::{Chunk, IdSet, Pages, Pos, TICKS_PER_DAY, Tick};
use crate::rules::{GoodsId, ItemId, Rules, ZoneId};

#[derive(Clone, Copy, Debug, Serialize)]
pub struct StockTarget {
    pub goods: GoodsId,
    pub count: u32,
    pub priority: Priority,
    pub waiting: Option<Waiting>,
    /// It has been reached once, so from now on it is only topped up.
    pub was_met: bool,
}

impl StockTarget {
    /// Whether so few are missing that topping it up can wait for a `load` that is worth a trip.
    pub fn can_wait(&self, missing: u32, load: u32) -> bool {
        self.was_met && missing < load.min(self.count.div_ceil(3))
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Harvested {
    pub date: Tick,
    pub left: u32,
}

#[derive(Clone, Debug, Default, Serialize)]
pub struct Team {
    pub name: String,
    pub targets: Vec<StockTarget>,
    pub marked_tiles: BTreeMap<Pos, super::Mark>,
    /// Shared between checkpoints, since it seldom changes.
    pub zones: Arc<BTreeMap<Pos, ZoneId>>,
    pub flags: Flags,
    /// The team map, kept at its hearths.
    pub map: TeamMap,
    /// Finished harvests stay on the board for a while, so that no one sets out for a tree that a
    /// teammate has felled. This can only lower what someone expects: it reveals no source.
    pub harvests: Pages<ObjectId, Harvested>,
    /// When its board is next reviewed.
    pub review_at: Tick,
    /// Where a review that is under way goes on from.
    pub reviewing: Option<Chunk>,
    /// The player has given an order since the last review.
    pub has_orders: bool,
    /// Places with new work, for which a few idle members nearby will be woken.
    pub new_work: Vec<Pos>,
    /// Recent alerts by topic, so that the player hears of each once.
    pub alerted: Vec<(String, Tick)>,
    /// The shelter order is in force.
    pub is_sheltering: bool,
    pub has_steward: bool,
    /// The steward leaves questions and trade to the player.
    pub is_consulted: bool,
    /// How many of its members have died.
    pub deaths: u32,
    /// By item: the part of one that has spoilt in its stores, and worn out in its packs, so far.
    pub spoilt: Vec<(ItemId, f32)>,
    pub worn: Vec<(ItemId, f32)>,
}

impl Team {
    /// Whether the steward sees to everything, so that the player is only watching.
    pub fn is_left_to_steward(&self) -> bool {
        self.has_steward && !self.is_consulted
    }

    /// Marked tiles are limited, since each search for work on them passes over them all.
    pub const MOST_MARKED_TILES: usize = 4096;

    pub const MOST_ZONED_TILES: usize = 16_384;

    /// `None` clears the tile. Nothing is added beyond the limit.
    pub fn set_zone(&mut self, at: Pos, zone: Option<ZoneId>) {
        let zones = Arc::make_mut(&mut self.zones);
        zones.remove(&at);
        zones.extend(zone.filter(|_| zones.len() < Self::MOST_ZONED_TILES).map(|zone| (at, zone)));
    }

    pub fn zone_tags(&self, at: Pos, rules: &Rules) -> IdSet {
        self.zones.get(&at).map_or(IdSet::NONE, |&zone| rules.zones[zone].tags)
    }

    pub fn target_of(&self, goods: GoodsId) -> u32 {
        self.targets.iter().find(|target| target.goods == goods).map_or(0, |target| target.count)
    }

    pub fn forget_old_harvests(&mut self, now: Tick) {
        const KEPT_FOR: u32 = 4 * TICKS_PER_DAY;
        let recent: Vec<ObjectId> =
            self.harvests.iter().filter(|(_, it)| now.since(it.date) < KEPT_FOR).map(|(id, _)| id).collect();
        self.harvests.keep_only(recent.into_iter());
    }

    /// Brings the next review of the board forward. The short delay lets one review cover many changes.
    pub fn review_soon(&mut self, now: Tick) {
        self.review_at = self.review_at.min(now + 6);
    }
}

/// How well everyone's time has been spent since the world began.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Effort {
    /// Every time that anyone ranked their goals, whether or not that led to a change.
    pub decisions: u64,
    pub routes: u64,
    pub started: u64,
    pub failed: u64,
    /// Left for another goal that was not urgent.
    pub dropped: u64,
    pub idle_ticks: u64,
    pub walking_ticks: u64,
    pub working_ticks: u64,
    /// Eating, sleeping, talking and playing.
    pub living_ticks: u64,
}

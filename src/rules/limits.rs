//! How much of each thing the rules can hold. What a decision costs is a product of these, so they
//! are what keeps any set of rules from stalling a tick. docs/checking.md lists them.

use super::source::Value;
use crate::base::IdSet;

/// Counts toward one limit. Only what an author adds counts, so a larger base takes nothing from them.
/// Except for tags, there is as much room again for what is built in. The rules in a save all count as built in.
#[derive(Clone, Debug)]
pub struct Allowance {
    pub limit: usize,
    /// The limit on what is added and what is built in together.
    pub room: usize,
    added: usize,
    total: usize,
}

impl Allowance {
    pub fn of(limit: usize) -> Self {
        Self { limit, room: 2 * limit, added: 0, total: 0 }
    }

    /// Nearly every definition gives a tag, so a whole game that is written in one file needs most of the room.
    pub fn of_tags() -> Self {
        Self { room: IdSet::CAPACITY, ..Self::of(512) }
    }

    pub fn is_full(&self) -> bool {
        self.total >= self.room
    }

    /// Counts one that the engine itself defines. Those come first and are few, so it always fits.
    pub fn reserve(&mut self) {
        self.total += 1;
    }

    /// Counts one more, and says whether it is within the limit.
    pub fn admits(&mut self, written: Value) -> bool {
        let added = self.added + usize::from(!written.is_built_in());
        let fits = added <= self.limit && !self.is_full();
        if fits {
            (self.added, self.total) = (added, self.total + 1);
        }
        fits
    }
}

/// Of each sort that an [`IdSet`] holds, such as items and conditions.
pub const SET_MEMBERS: usize = 255;
pub const FACTS: usize = 128;
/// The most definitions of any other sort: goals, actions, objects and so on.
pub const DEFINITIONS: usize = 1024;
pub const AXES: usize = 64;
/// The most considerations in one goal or action.
pub const CONSIDERATIONS: usize = 16;
pub const EFFECTS: usize = 32;
pub const STEPS: usize = 256;
/// The most points in one curve.
pub const POINTS: usize = 64;
/// The built-in inputs and numbers that one author's input comes down to.
pub const READINGS: usize = 64;
/// The names in every goal's `lacking` together, each of which is a search and some plans.
pub const LACKING: usize = 32;
/// The states that one plan may expand.
pub const PLAN_BUDGET: u32 = 2000;

/// The most words that one cue looks for.
pub const WORDS: usize = 64;
/// Of each: incidents, objectives, policies, plans, markets, cues and marks.
pub const STORY_PARTS: usize = 128;
pub const SEASONS: usize = 16;
pub const BONDS: usize = 16;
pub const CHARTS: usize = 12;
/// Kinds of object that have one. A tile keeps a bit for each.
pub const AURAS: usize = 15;

/// Kinds of room. A tile keeps a bit for each.
pub const ROOMS: usize = 16;
/// Of each list in the landscape, since every tile is tried against them.
pub const BANDS: usize = 32;

pub const STRONGEST_TRAIT: f32 = 10.0;

/// With their copies for each item and each batch, and those of the base.
pub const ACTIONS_WITH_COPIES: usize = 2 * DEFINITIONS;

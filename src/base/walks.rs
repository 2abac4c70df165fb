//! How far it is on foot to every tile around one place.

use super::{Pos, STRAIGHT};

pub struct Walks {
    pub from: Pos,
    /// No walk that is longer than this was followed.
    pub limit: u32,
    /// The walk onto a tile. What it says of one that is past the limit means nothing.
    pub length_to: Box<dyn Fn(Pos) -> Option<u32>>,
}

impl Walks {
    /// The walk to a tile, or to beside it. It is `None` for a place that looks close and is not, and only
    /// a least figure for one that is past the limit.
    pub fn to(&self, at: Pos) -> Option<u32> {
        let length = |at: Pos| (self.length_to)(at).filter(|&length| length <= self.limit);
        let line = self.from.distance(at);
        let beside = || at.sides().filter_map(length).min().map(|length| length + STRAIGHT);
        let past_the_limit = || (line >= self.limit * 3 / 4).then_some(self.limit);
        length(at).or_else(beside).or_else(past_the_limit).map(|length| length.max(line))
    }
}

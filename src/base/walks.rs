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
    /// The length of the walk to a tile, or to beside it. For a tile that was not reached, it is a lower bound if
    /// the tile is near or past the limit, and otherwise `None`.
    pub fn to(&self, at: Pos) -> Option<u32> {
        let length = |at: Pos| (self.length_to)(at).filter(|&length| length <= self.limit);
        let line = self.from.distance(at);
        let beside = || at.sides().filter_map(length).min().map(|length| length + STRAIGHT);
        let past_the_limit = || (line >= self.limit * 3 / 4).then_some(self.limit);
        length(at).or_else(beside).or_else(past_the_limit).map(|length| length.max(line))
    }
}

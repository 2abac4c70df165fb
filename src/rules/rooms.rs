//! What a room is, and what it is like, by what is in it.

use super::declare::*;
use super::tags::given_tags;
use super::{KindId, QualityId};
use crate::base::IdSet;

table! {
    /// Something that a room has more or less of, such as beauty. It is the sum over the objects in the room and the terrain under it.
    #[derive(Debug)]
    pub struct Quality("Quality") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// The sum is divided by the room's tiles, so that a larger room needs more.
        per_tile: bool = switch(),
    }
}

impl Quality {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        Self::read_entry(entry, cx)
    }
}

pub(super) fn quality() -> Shape<QualityId> {
    name!(qualities, "quality")
}

table! {
    /// A kind of room. Everyone in a room that fits has the tag `room.NAME`. A room can be of several kinds, and the
    /// screen calls it by the first.
    #[derive(Debug)]
    pub struct RoomKind("Kind of room") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// It has at least this many of each.
        holds: Vec<(KindId, u32)> = object_kind().to(positive()).or_empty(),
        /// It has at most this many of each, which may be none.
        at_most: Vec<(KindId, u32)> = object_kind().to(count()).or_empty(),
        /// Each of these qualities is at least this high.
        above: Vec<(QualityId, f32)> = quality().to(number()).or_empty(),
        /// Each of these qualities is less than this.
        below: Vec<(QualityId, f32)> = quality().to(number()).or_empty(),
        /// The least and the most tiles of floor that it has.
        tiles: [u32; 2] = count().pair("bounds, [least, most]").otherwise(|| [0, u32::MAX]),
        /// More tags that it gives.
        tags: IdSet = given_tags(),
    }
}

impl RoomKind {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self { tags: read.tags | cx.names.own_tag("room", &entry.name), ..read })
    }

    pub fn counts(&self, kind: KindId) -> bool {
        self.holds.iter().chain(&self.at_most).any(|&(counted, _)| counted == kind)
    }
}

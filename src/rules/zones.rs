//! Ground that a team has set aside.

use super::ZoneId;
use super::colour::{Colour, colour};
use super::declare::*;
use super::tags::{TagQuery, given_tags, query};
use crate::base::IdSet;

table! {
    /// Something that the player can [set ground aside as](effects.md#zones). Those of the team who stand in it have the tag `zone.NAME`.
    #[derive(Debug)]
    pub struct Zone("Zone") {
        /// A line that the menu of marks shows.
        about: String = text().or_empty(),
        /// What the map tints it with.
        colour: Colour = colour().or("yellow"),
        /// Those of the team who match this choose no target in it, unless they are dying.
        keeps_out: Option<TagQuery> = query().optional(),
        /// More tags that it gives.
        tags: IdSet = given_tags(),
    }
}

impl Zone {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self { tags: read.tags | cx.names.own_tag("zone", &entry.name), ..read })
    }
}

pub fn zone() -> Shape<ZoneId> {
    name!(zones, "zone")
}

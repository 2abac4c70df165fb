//! What an object uses up, and what it does for the place around it.

use super::ItemId;
use super::declare::*;
use super::tags::{TagQuery, given_tags, query};
use crate::base::IdSet;

table! {
    /// The fuel in a hearth, the beer in a keg, or the care that a field has had. Once it is empty, the
    /// object's aura and growth stop. An object that is placed starts full, and one that is built and takes
    /// items starts empty. A wild one never runs out.
    #[derive(Debug)]
    pub struct Reserve("Reserve") {
        /// What the screen calls it.
        name: String = text().or("reserve"),
        /// How much it holds when it is full.
        holds: u32 = positive().required(),
        /// How much it loses in each tick.
        drains: f32 = not_negative().or(0),
        /// It drains only while the tags of the time and the season match this.
        when: TagQuery = query().or_empty(),
        /// Multiplies the drain outside a room.
        outdoors: f32 = not_negative().or(1),
        /// What one of each item adds to it. With no items, work alone fills it.
        items: Vec<(ItemId, u32)> = item().to(positive()).or_empty(),
        /// The ticks to put in each item, or to fill it.
        work: u32 = count().or(1),
    }
}

table! {
    /// Tags for those who are close to an object or an NPC. An object that is in a room gives them to the whole room.
    #[derive(Clone, Copy, Debug)]
    pub struct Aura("Aura") {
        /// The tags that it gives.
        tags: IdSet = given_tags(),
        /// How far it reaches.
        tiles: i32 = whole_in(0..=Aura::FARTHEST).or(2),
        /// For an object's: [no one picks a place or a thing](sense.md#hazards) that it covers.
        hazard: bool = switch(),
    }
}

impl Aura {
    pub const FARTHEST: i32 = 8;

    pub(super) fn of_an_npc() -> Shape<Self> {
        table().unless(
            |it: &Self| it.hazard,
            "only an object's aura can be a hazard",
            "to make people keep away from an NPC, give its type a `threat`",
        )
    }
}

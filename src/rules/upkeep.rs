//! What an object uses up, and what it does for the place around it.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{ItemId, TagQuery};
use crate::base::Bits;

/// The fuel in a hearth, the beer in a keg, or the care that a field has had.
#[derive(Debug)]
pub struct Reserve {
    /// What it is called on the screen.
    pub name: String,
    pub holds: u32,
    /// Each tick, while `when` matches the time and the season.
    pub drains: f32,
    pub when: TagQuery,
    /// Multiplies the drain outside a room.
    pub outdoors: f32,
    /// What one of each adds. With none, work alone fills it.
    pub items: Vec<(ItemId, u32)>,
    /// Ticks for each item, or for filling it.
    pub work: u32,
}

impl Reserve {
    pub(super) fn read(fields: &Fields, cx: &Context) -> Self {
        Self {
            name: fields.read("name", Value::text).unwrap_or_else(|| "reserve".to_owned()),
            holds: fields.require("holds", Value::positive).unwrap_or(1),
            drains: fields.read("drains", Value::not_negative).unwrap_or(0.0),
            when: TagQuery::read_when(fields, cx.names),
            outdoors: fields.read("outdoors", Value::not_negative).unwrap_or(1.0),
            items: fields.pairs("items", |key| cx.names.items.read(key), Value::positive),
            work: fields.read("work", Value::count).unwrap_or(1),
        }
    }
}

/// Tags for whoever is in the same room, or out of doors, for whoever is close.
#[derive(Clone, Copy, Debug)]
pub struct Aura {
    pub tags: Bits,
    pub tiles: i32,
}

impl Aura {
    pub const FARTHEST: i32 = 8;

    pub(super) fn read(fields: &Fields, cx: &Context) -> Self {
        Self {
            tags: cx.names.tags_listed("tags", fields),
            tiles: fields.read("tiles", |value| value.whole_in(0..=Self::FARTHEST)).unwrap_or(2),
        }
    }
}

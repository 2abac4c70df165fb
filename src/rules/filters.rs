//! Which of the NPCs, objects or tiles round a place count, for an effect or a reaction.

use super::declare::*;
use super::source::Value;
use super::tags::{TagQuery, query};
use super::teams::{Membership, Side, memberships};
use super::{KindId, TerrainId};

/// The three sorts of thing that are on the map.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    Npc,
    Object,
    Tile,
}

/// What a tile can have on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feature {
    Terrain(TerrainId),
    Object(KindId),
}

table! {
    /// Only what fits all of these counts.
    #[derive(Debug)]
    pub struct Filter("") {
        /// All that is this many tiles away or fewer counts, in place of the one in the middle.
        within: Option<u32> = whole_in(0..=Filter::FARTHEST).optional(),
        /// With `within`, what is behind a wall does not count.
        in_sight: bool = switch(),
        /// Its tags must match this. An object has its kind's `tags`, and those of its flags, its place and the time.
        when: TagQuery = query().or_empty(),
        /// It is one of these objects, or is where one stands.
        objects: Vec<KindId> = object_kind().one_or_many().or_empty(),
        /// It is one of these terrains, or is on one.
        terrain: Vec<TerrainId> = name!(terrains, "terrain").one_or_many().or_empty(),
        /// One of these terrains or objects is on one of its four sides.
        beside: Vec<Feature> = feature().one_or_many().or_empty(),
        /// Which teams count, as `self` sees them.
        side as "team": Side = word("team", &Side::NAMED).or("any"),
        /// The [memberships](rules.md#teams) that count. Left out, a whole team is its members, and elsewhere all count.
        membership: Vec<Membership> = memberships(),
        /// `self` has this bond with it.
        bond: Option<super::BondId> = super::feelings::bond().optional(),
    }
}

impl Filter {
    pub const FARTHEST: u32 = 24;
}

/// The name of a terrain, or failing that of an object.
pub fn feature() -> Shape<Feature> {
    fn all(names: &super::Vocabulary) -> Vec<&str> {
        names.terrains.all().chain(names.kinds.all()).collect()
    }
    Shape::new(Form::Name("terrain or object", all), |value: Value, Context { names, .. }| {
        let name = value.text()?;
        let found =
            names.terrains.find(&name).map(Feature::Terrain).or(names.kinds.find(&name).map(Feature::Object));
        found.or_else(|| value.unknown(format!("unknown terrain or object `{name}`"), &name, all(names)))
    })
}

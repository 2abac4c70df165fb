//! Kinds of object, and kinds of terrain.

use super::declare::*;
use super::goals::OfferKeys;
use super::items::{item_set, materials};
use super::look::{GroundLook, Look, Nature, ObjectLook};
use super::reactions::own_reactions;
use super::requirements::{Requirement, requirements};
use super::rooms::quality;
use super::tags::given_tags;
use super::upkeep::{Aura, Reserve};
use super::{GaugeId, GoodsId, ItemId, KindId, MarkKind, QualityId, TerrainId};
use crate::base::{Id, IdSet, Size};

table! {
    /// A kind of ground.
    #[derive(Debug)]
    pub struct Terrain("Terrain") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// The ticks that it takes to cross. A step is half on each of its two tiles.
        tenths_to_cross as "cost": u8 = tenths_to_cross().or(1),
        /// No one can walk on it.
        blocks: bool = switch(),
        /// No one can see through it.
        opaque: bool = switch(),
        /// What each tile of it adds to the qualities of a room.
        qualities: Vec<(QualityId, f32)> = quality().to(number()).or_empty(),
        /// Tags for whoever stands on it.
        tags: IdSet = given_tags(),
        /// Those who match this choose no target on it, unless they are dying.
        keeps_out: Option<super::TagQuery> = super::tags::query().optional(),
        look: Look = shared(),
        ground_look: GroundLook = shared(),
    }
    derived {
        name: String,
        /// Tenths of a tick to step onto it; `None` if it blocks feet.
        cost: Option<u8>,
    }
}

fn tenths_to_cross() -> Shape<u8> {
    number_in(0.1..=25.0).map(|ticks| (ticks * 10.0).round() as u8)
}

impl Terrain {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        let cost = (!read.blocks).then_some(read.tenths_to_cross);
        Some(Self { name: entry.name.clone(), look: read.look.completed(entry), cost, ..read })
    }

    pub fn is_liquid(&self) -> bool {
        self.ground_look.liquid.unwrap_or(self.look.fills && self.blocks && !self.opaque)
    }

    /// The share of its tiles that are drawn with a glyph.
    pub fn density(&self) -> f32 {
        self.ground_look.density.unwrap_or(if self.look.fills { 0.3 } else { 0.14 })
    }
}

table! {
    /// What it takes to build an object. One that takes nothing is placed at once.
    #[derive(Debug)]
    pub struct Blueprint("Building an object") {
        /// What must be brought to the site.
        materials: Vec<(GoodsId, u32)> = materials(),
        /// The ticks of work.
        work: u32 = count().or(0),
        /// The team's own objects of these kinds make way for it, so that a door can go into a wall.
        replaces: Vec<KindId> = object_kind().list().or_empty(),
        /// How many builders can work on it at once.
        crew: u8 = whole_in(1..=16_u8).or(1),
        /// The team cannot order one until all of these hold.
        requires: Vec<Requirement> = requirements(),
    }
}

impl Blueprint {
    /// Costs nothing, so it is placed without a site.
    pub fn is_ready_made(&self) -> bool {
        self.materials.is_empty() && self.work == 0
    }
}

table! {
    /// What can be harvested from an object. One that regrows starts bare when it is built.
    #[derive(Clone, Copy, Debug)]
    pub struct Harvest("Harvest") {
        /// What it gives.
        item: ItemId = item().required(),
        /// How many it has when it is full.
        count: u32 = positive().or(1),
        /// The ticks of work for each.
        work: u32 = count().or(1),
        /// The ticks for one to grow back. Left out, the object is gone once it is empty.
        regrow: Option<u32> = positive().optional(),
        /// The whole crop grows back together, after `regrow` ticks.
        at_once: bool = switch(),
        /// A frost strips it, if it is one that grows back.
        withers: bool = switch(),
        /// The mark that orders it to be harvested.
        mark: MarkKind = word("mark", &MarkKind::BUILT_IN[..3]).or("forage"),
    }
}

impl Harvest {
    /// How many grow back at a time.
    pub fn at_a_time(self) -> u32 {
        if self.at_once { self.count } else { 1 }
    }
}

table! {
    /// Something that stands on the map. A workstation is any object that a recipe is `at`.
    #[derive(Debug)]
    pub struct ObjectKind("Object") {
        /// A line that the screen shows.
        about: String = text().or_empty().harmless(),
        /// Its heading in the build menu.
        category: String = text().or_empty().harmless(),
        /// Its footprint, as it faces north.
        size: Size = size(1..=8).or(vec![1, 1]),
        /// No one can walk through it.
        blocks: bool = switch(),
        /// No one can see through it. Rooms are shut in by such things.
        opaque: bool = switch(),
        /// Whoever has a `threat`, and is feared by its team, must break it to get through, unless it is leaving the map.
        is_barred as "barred": bool = switch(),
        /// The ticks that it takes to cross, in place of the terrain's. Routes take a road, and go round brambles.
        /// What it costs to make goes in `build`.
        cost: Option<u8> = tenths_to_cross().optional(),
        /// The only terrains that it can stand on. Left out, it stands on any that can be walked. With a `cost`, it can be
        /// walked on even where the terrain cannot, as a bridge can.
        stands_on: Vec<TerrainId> = name!(terrains, "terrain").list().or_empty(),
        /// Lets the player build it.
        build: Option<Blueprint> = table().optional(),
        /// Lets it be harvested.
        harvest: Option<Harvest> = table()
            .map(|it: Harvest| Harvest { withers: it.withers && it.regrow.is_some(), ..it })
            .optional(),
        /// How much it can store, in item sizes.
        room: u32 = count().or(0),
        /// What it stores until the player says otherwise. Left out or empty, it stores anything.
        accepts: IdSet = item_set().map(|it| if it.is_empty() { IdSet::ALL } else { it }).otherwise(|| IdSet::ALL),
        /// Only effects put things into it, as honey comes into a hive. People only take from it.
        is_output as "output": bool = switch(),
        /// Multiplies how fast what it stores spoils.
        spoilage: f32 = factor().or(1),
        /// It is a heap on the ground: it holds any amount, is tidied away, and is gone once empty.
        loose: bool = switch(),
        /// The player can give one to a colonist, after which no one else uses it or takes from it.
        is_personal as "personal": bool = switch(),
        /// The team map is kept here.
        keeps_map: bool = switch(),
        /// The fuel or other supply that it holds and uses up.
        reserve: Option<Reserve> = table().optional(),
        /// The tags that it gives to those who are near it.
        aura: Option<Aura> = table().optional(),
        /// Added to the rates of whoever uses it.
        rates: Vec<(GaugeId, f32)> = gauge().to(number()).or_empty(),
        /// What it adds to the qualities of the room that it is in.
        qualities: Vec<(QualityId, f32)> = quality().to(number()).or_empty(),
        /// Candidates for whoever knows of one.
        _offers as "offers": () = definitions::<OfferKeys>().harmless(),
        /// What each of them reacts to, once it is finished.
        _reactions as "reactions": () = own_reactions(),
        /// Tags by which effects and reactions can tell it from others, such as `flammable`.
        tags: IdSet = given_tags().harmless(),
        /// How much `damage` destroys it.
        strength: f32 = number_in(0.001..=1e6).or(100).harmless(),
        look: Look = shared(),
        object_look: ObjectLook = shared(),
    }
    derived {
        name: String,
        /// It can make a difference to what kind a room is.
        furnishes: bool,
    }
}

impl ObjectKind {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        if read.harvest.is_some() && read.is_container() {
            entry.body.error(
                "an object cannot both be harvested and store items",
                "keep either `harvest`, or `room` and `loose`",
            );
        }
        if let Some(cost) = entry.body.peek("cost").filter(|_| read.blocks) {
            cost.error(
                "no one crosses an object that `blocks`, so it has no `cost`",
                "keep one or the other",
            );
        }
        let nature = Nature {
            is_wall: read.blocks && read.opaque,
            is_chopped: read.harvest.is_some_and(|harvest| harvest.mark == MarkKind::Chop),
            is_planted: read.harvest.is_some_and(|harvest| harvest.regrow.is_some()) && read.build.is_some(),
            burns: read.keeps_map || read.aura.is_some() && read.reserve.is_some(),
        };
        let object_look = read.object_look.completed(&read.look, &nature);
        Some(Self { name: entry.name.clone(), look: read.look.completed(entry), object_look, ..read })
    }

    pub fn can_stand_on(&self, id: TerrainId, terrain: &Terrain) -> bool {
        if self.stands_on.is_empty() { terrain.cost.is_some() } else { self.stands_on.contains(&id) }
    }

    /// It shuts a room in, and can be walked through.
    pub fn is_door(&self) -> bool {
        self.opaque && !self.blocks
    }

    pub fn is_container(&self) -> bool {
        self.room > 0 || self.loose
    }
}

impl KindId {
    /// This kind's bit in a 64-bit summary of kinds. Kinds may share a bit, so a summary can rule
    /// a kind out, but never in.
    pub fn summary_bit(self) -> u64 {
        1 << (self.index() % 64)
    }
}

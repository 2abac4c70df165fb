//! Kinds of object, and kinds of terrain.

use serde::{Deserialize, Serialize};

use super::compile::{Context, Entry};
use super::items::read_materials;
use super::source::{Fields, Value};
use super::*;
use crate::base::Size;

/// Rules name a colour; the theme decides how it looks on this terminal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Plain,
    Grey,
    Red,
    Orange,
    Yellow,
    Brown,
    Moss,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
}

impl Colour {
    pub const NAMED: [(&str, Self); 12] = [
        ("plain", Self::Plain),
        ("grey", Self::Grey),
        ("red", Self::Red),
        ("orange", Self::Orange),
        ("yellow", Self::Yellow),
        ("brown", Self::Brown),
        ("moss", Self::Moss),
        ("green", Self::Green),
        ("cyan", Self::Cyan),
        ("blue", Self::Blue),
        ("purple", Self::Purple),
        ("pink", Self::Pink),
    ];
}

#[derive(Clone, Copy, Debug)]
pub struct Look {
    pub glyph: char,
    pub colour: Colour,
    /// Whether the glyph fills its tile, as a wall does, rather than standing in it.
    pub fills: bool,
    /// What stands for it in a hand-drawn map.
    pub symbol: Option<char>,
    /// Drawn in place of the glyph on a terminal that has only ASCII.
    pub ascii: char,
}

impl Look {
    fn read(name: &str, fields: &Fields) -> Self {
        let initial = name.chars().next().filter(char::is_ascii_graphic).unwrap_or('?');
        let (glyph, symbol) =
            (fields.read("glyph", Value::glyph).unwrap_or(initial), fields.read("symbol", Value::glyph));
        let ascii = fields.read("ascii", |value| match value.glyph()? {
            letter if letter.is_ascii() => Some(letter),
            _ => value.refuse("this is not an ASCII character", "use a plain letter, digit or sign"),
        });
        Self {
            glyph,
            symbol,
            ascii: [ascii, Some(glyph), symbol].into_iter().flatten().find(char::is_ascii).unwrap_or(initial),
            colour: fields.read("colour", |value| value.word("colour", &Colour::NAMED)).unwrap_or_default(),
            fills: fields.flag("fills"),
        }
    }
}

#[derive(Debug)]
pub struct Terrain {
    pub name: String,
    pub about: String,
    pub look: Look,
    /// Tenths of a tick to step onto it; `None` if it blocks feet.
    pub cost: Option<u8>,
    pub opaque: bool,
}

impl Terrain {
    pub(super) fn read(name: String, fields: &Fields) -> Self {
        let cost = fields.read("cost", |value| value.number_in(0.1..=25.0)).unwrap_or(1.0);
        Self {
            about: fields.text("about"),
            look: Look::read(&name, fields),
            cost: (!fields.flag("blocks")).then_some((cost * 10.0).round() as u8),
            opaque: fields.flag("opaque"),
            name,
        }
    }
}

/// What the player can mark things for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum MarkKind {
    Chop,
    Mine,
    Forage,
    Dismantle,
}

impl MarkKind {
    pub const NAMED: [(&str, Self); 4] = [
        ("chop", Self::Chop),
        ("mine", Self::Mine),
        ("forage", Self::Forage),
        ("dismantle", Self::Dismantle),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

#[derive(Debug)]
pub struct Blueprint {
    pub materials: Vec<(GoodsId, u32)>,
    pub work: u32,
    /// The team's own of these kinds make way for it, so a door can go into a wall.
    pub replaces: Vec<KindId>,
}

impl Blueprint {
    /// Costs nothing, so it is placed without a site.
    pub fn is_ready_made(&self) -> bool {
        self.materials.is_empty() && self.work == 0
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Harvest {
    pub item: ItemId,
    pub count: u32,
    /// Ticks for each item.
    pub work: u32,
    /// Ticks for one item to grow back. Without it, the object is gone once it is empty.
    pub regrow: Option<u32>,
    /// How many grow back at a time: one, or the whole crop.
    pub at_a_time: u32,
    /// A frost strips it.
    pub withers: bool,
    pub mark: MarkKind,
}

#[derive(Debug)]
pub struct ObjectKind {
    pub name: String,
    pub about: String,
    /// Its heading in the build menu.
    pub category: String,
    pub look: Look,
    pub size: Size,
    pub blocks: bool,
    pub opaque: bool,
    pub build: Option<Blueprint>,
    pub harvest: Option<Harvest>,
    /// How much it can store, in item sizes.
    pub room: u32,
    /// The items that it stores until the player says otherwise.
    pub accepts: Bits,
    /// A heap on the ground: it holds any amount, is tidied away, and is gone once empty.
    pub loose: bool,
    /// Whether the team map is kept here.
    pub keeps_map: bool,
    /// Extra rates on whoever uses it.
    pub rates: Vec<(GaugeId, f32)>,
    /// Multiplies how fast what it stores spoils.
    pub spoilage: f32,
    pub reserve: Option<Reserve>,
    pub aura: Option<Aura>,
}

impl ObjectKind {
    pub(super) fn read(name: String, fields: &Fields, goods: &Table<GoodsId, Bits>, cx: &Context) -> Self {
        // Offers are read as goals.
        fields.get("offers");
        let accepted = fields.each("accepts", |value| cx.names.goods.read(value));
        let kind = Self {
            about: fields.text("about"),
            category: fields.text("category"),
            look: Look::read(&name, fields),
            size: fields.read("size", |value| value.size(8)).unwrap_or(Size::TILE),
            blocks: fields.flag("blocks"),
            opaque: fields.flag("opaque"),
            build: fields.get("build").map(Value::fields).map(|build| Blueprint {
                materials: read_materials(&build, "materials", goods, cx),
                work: build.read("work", Value::count).unwrap_or(0),
                replaces: build.each("replaces", |value| cx.names.kinds.read(value)),
            }),
            harvest: fields.read("harvest", |value| read_harvest(&value.fields(), cx)),
            room: fields.read("room", Value::count).unwrap_or(0),
            accepts: accepted
                .into_iter()
                .map(|id| goods[id])
                .reduce(|all, more| all | more)
                .unwrap_or(Bits::ALL),
            loose: fields.flag("loose"),
            keeps_map: fields.flag("keeps_map"),
            spoilage: fields.read("spoilage", |value| value.number_in(0.0..=10.0)).unwrap_or(1.0),
            reserve: fields.get("reserve").map(|value| Reserve::read(&value.fields(), cx)),
            aura: fields.get("aura").map(|value| Aura::read(&value.fields(), cx)),
            rates: fields.pairs("rates", |key| cx.names.gauges.read(key), Value::number),
            name,
        };
        if kind.harvest.is_some() && kind.is_container() {
            fields.table.error(
                "an object cannot both be harvested and store items",
                "keep either `harvest`, or `room` and `loose`",
            );
        }
        kind
    }

    pub fn is_container(&self) -> bool {
        self.room > 0 || self.loose
    }
}

fn read_harvest(fields: &Fields, cx: &Context) -> Option<Harvest> {
    let item = fields.require("item", |value| cx.names.items.read(value));
    let count = fields.read("count", Value::positive).unwrap_or(1);
    let work = fields.read("work", Value::count).unwrap_or(1);
    let regrow = fields.read("regrow", Value::positive);
    let mark =
        fields.read("mark", |value| value.word("mark", &MarkKind::NAMED[..3])).unwrap_or(MarkKind::Forage);
    let (at_a_time, withers) =
        (if fields.flag("at_once") { count } else { 1 }, fields.flag("withers") && regrow.is_some());
    Some(Harvest { item: item?, count, work, regrow, at_a_time, withers, mark })
}

/// Says whether the pile and the ground will do.
pub(super) fn check_defaults(rules: &Rules, defaults: Value) -> bool {
    let pile = &rules.kinds[rules.defaults.pile];
    let will_do = pile.loose && !pile.blocks && pile.size == Size::TILE;
    if !will_do {
        defaults.error(
            format!(
                "dropped items become a `{}`, so it must be one loose tile that does not block",
                pile.name
            ),
            "give it loose = true, and no `size` or `blocks`",
        );
    }
    let ground = rules.terrains.get(rules.defaults.ground).filter(|ground| ground.cost.is_none());
    if let Some(ground) = ground {
        defaults.error(
            format!("`{}` is the ground, so it cannot block", ground.name),
            "make another terrain the ground",
        );
    }
    will_do && ground.is_none()
}

impl KindId {
    /// This kind's bit in a 64-bit summary of kinds. Kinds may share a bit, so a summary can rule
    /// a kind out, but never in.
    pub fn summary_bit(self) -> u64 {
        1 << (self.index() % 64)
    }
}

impl Rules {
    pub(super) fn link_kinds(&mut self, entries: &[Entry]) {
        for ((id, kind), entry) in self.kinds.iter().zip(entries) {
            self.auras.extend(kind.aura.map(|aura| (id, aura)));
            if kind.aura.is_some() && self.auras.len() > limits::AURAS {
                entry.body.error(
                    format!("at most {} kinds of object can have an aura", limits::AURAS),
                    "remove one with `unset`",
                );
            }
            if let Some(harvest) = kind.harvest {
                self.items[harvest.item].grown_by |= id.summary_bit();
            } else if kind.is_container() {
                self.container_kinds |= id.summary_bit();
            }
        }
    }
}

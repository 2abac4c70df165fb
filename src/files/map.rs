//! `[map]`: a hand-drawn map, or the size of one to generate.

use super::npc_names::NpcNames;
use crate::rules::Feature;
use crate::rules::ObjectKind;
use crate::rules::feature;
use crate::world::TeamId;
use rustc_hash::FxHashMap;

use crate::base::{Grid, Pos, Size};
use crate::rules::declare::*;
use crate::rules::source::Value;
use crate::rules::{KindId, Rules, TerrainId};

const LONGEST_SIDE: i32 = Size::LONGEST;

/// Terrain, and the things that stand on it. One with no team is wild.
pub struct Land {
    pub terrain: Grid<TerrainId>,
    pub things: Grid<Option<Thing>>,
}

pub enum Map {
    Drawn(Land),
    Generated(Size),
}

pub type Thing = (KindId, Option<TeamId>);
/// What a symbol stands for.
pub type Tile = (TerrainId, Option<Thing>);
pub type Legend = FxHashMap<char, Tile>;

table! {
    /// What a symbol of the drawing stands for.
    struct SymbolKeys("Symbol") {
        /// The ground, if that is not the default one.
        terrain: Option<TerrainId> = name!(terrains, "terrain").optional(),
        /// What stands on it.
        object: Option<KindId> = object_kind().optional(),
        /// The team that owns the object. Left out, or `"none"`, it is wild.
        _team as "team": () = described(Form::Text),
    }
}

table! {
    /// A map has either `rows` or a `size`.
    pub struct MapKeys("Map") {
        /// The map as a drawing. `.` is grass, `,` marsh, `~` deep water, `#` a cliff, `T` a tree, `o` a
        /// boulder and `*` a berry bush.
        _rows as "rows": () = described(Form::Text),
        /// More symbols for the drawing. Each is the name of a terrain or of a wild object, or a table.
        _legend as "legend": () = described(Form::ByName(Box::new(Form::Text), Box::new(Form::Either(vec![feature().form, Form::Table(SymbolKeys::info)])))),
        /// The size of a map to generate.
        size: Option<Size> = size(1..=LONGEST_SIDE).optional(),
    }
}

impl Map {
    pub fn read(table: Value, rules: &Rules, npc_names: &NpcNames, cx: &Context) -> Option<Self> {
        let MapKeys { size, .. } = MapKeys::read(&table.fields(), cx)?;
        let legend = read_legend(table, rules, npc_names, cx);
        match (table.peek("rows"), table.peek("size")) {
            (Some(rows), None) => read_rows(rows, &legend).map(Self::Drawn),
            (None, Some(_)) => {
                if let Some(legend) = table.peek("legend") {
                    legend.warn(
                        "a generated map has no use for a legend",
                        "leave it out, or draw the map with `rows`",
                    );
                }
                size.map(Self::Generated)
            }
            _ if table.is_table() => table.refuse(
                "a map needs either `rows` to draw it or `size` to generate it",
                "give one of the two: size = [64, 48] is the quickest",
            ),
            _ => None,
        }
    }

    pub fn size(&self) -> Size {
        match self {
            Self::Drawn(land) => land.terrain.size(),
            Self::Generated(size) => *size,
        }
    }
}

/// The symbols that the rules themselves give.
pub fn usual_legend(rules: &Rules) -> Legend {
    let terrains = rules.terrains.iter().filter_map(|(id, terrain)| Some((terrain.look.symbol?, (id, None))));
    let kinds = rules
        .kinds
        .iter()
        .filter_map(|(id, kind)| Some((kind.look.symbol?, (rules.defaults.ground, Some((id, None))))));
    terrains.chain(kinds).collect()
}

/// A store or a hearth that is drawn with no team is wild, which is seldom what is meant.
fn warn_if_wild(written: Value, id: KindId, rules: &Rules) {
    if let Some(ObjectKind { name, .. }) = rules.kinds.get(id).filter(|kind| kind.room > 0 || kind.keeps_map)
    {
        written.warn(
            format!("a drawn `{name}` is wild, so no team will keep anything there"),
            format!("write {{ object = \"{name}\", team = \"colony\" }}, or team = \"none\" if it is meant to be wild"),
        );
    }
}

pub fn read_legend(table: Value, rules: &Rules, npc_names: &NpcNames, cx: &Context) -> Legend {
    let ground = rules.defaults.ground;
    let meaning = |value: Value| {
        let (terrain, object) = match value.is_table() {
            true => SymbolKeys::read(&value.fields(), cx)
                .map(|keys| (keys.terrain.unwrap_or(ground), keys.object))?,
            false => match feature().read(value, cx)? {
                Feature::Terrain(terrain) => (terrain, None),
                Feature::Object(kind) => (ground, Some(kind)),
            },
        };
        let team = match (value.peek("team"), object) {
            (Some(team), None) => {
                team.refuse("only an object has a team", "add an `object`, or leave `team` out")
            }
            (Some(team), _) => team.folded().filter(|name| name != "none").and_then(|_| npc_names.team(team)),
            (None, kind) => {
                kind.into_iter().for_each(|kind| warn_if_wild(value, kind, rules));
                None
            }
        };
        let kind = object.and_then(|id| rules.kinds.get(id)).filter(|_| value.is_table());
        if let Some((kind, under)) =
            kind.zip(rules.terrains.get(terrain)).filter(|(kind, under)| !kind.can_stand_on(terrain, under))
        {
            value.error(
                format!("`{}` cannot stand on {}", kind.name, under.name),
                "give it another `terrain`",
            );
        }
        Some((terrain, object.map(|kind| (kind, team))))
    };
    // Here, unlike in names, letter case does tell keys apart.
    let written = table.peek("legend").map(Value::entries).unwrap_or_default();
    let added = written.into_iter().filter_map(|(symbol, value)| symbol.glyph().zip(meaning(value)));
    usual_legend(rules).into_iter().chain(added).collect()
}

fn read_rows(written: Value, legend: &Legend) -> Option<Land> {
    let text = written.raw_text()?;
    // Indentation, trailing spaces and blank lines around the map mean nothing.
    let rows = text.trim().lines().map(str::trim);
    let within = |row: &str, column: usize, length: usize| {
        let start = row.as_ptr().addr() - text.as_ptr().addr() + column;
        written.part(start..start + length)
    };
    // The middle width, so that it is the odd row that is blamed, even if that is the first.
    let mut widths = Vec::from_iter(rows.clone().take(LONGEST_SIDE as usize).map(|row| row.chars().count()));
    widths.sort_unstable();
    let Some(&width) = widths.get(widths.len() / 2) else {
        return written.refuse("the map is empty", "draw at least one row, with `.` for grass");
    };
    let height = rows.clone().count();
    if width.max(height) > LONGEST_SIDE as usize {
        return written.refuse(
            format!("this map is {width} by {height}, but no side can be over {LONGEST_SIDE}"),
            "draw a smaller map",
        );
    }
    let mut cells = Vec::with_capacity(width * height);
    let mut reported = Vec::new();
    let mut is_ragged = false;
    for row in rows {
        for (column, symbol) in row.char_indices().take(LONGEST_SIDE as usize) {
            cells.extend(legend.get(&symbol));
            if !legend.contains_key(&symbol) && !reported.contains(&symbol) && reported.len() < 20 {
                reported.push(symbol);
                refuse_symbol(within(row, column, symbol.len_utf8()), symbol, legend);
            }
        }
        let length = row.chars().count();
        if length != width && !std::mem::replace(&mut is_ragged, true) {
            let problem =
                format!("the rows are ragged: this one is {length} tiles wide, but another is {width}");
            within(row, 0, row.len()).error(problem, "make every row the same width");
        }
    }
    let size = Size::new(width as i32, height as i32);
    let cell = |at: Pos| -> Tile { cells[at.y as usize * width + at.x as usize] };
    (reported.is_empty() && !is_ragged).then(|| Land {
        terrain: Grid::from_fn(size, |at| cell(at).0),
        things: Grid::from_fn(size, |at| cell(at).1),
    })
}

fn refuse_symbol(written: Value, symbol: char, legend: &Legend) {
    let mut known: Vec<String> = legend.keys().map(char::to_string).collect();
    known.sort();
    let what = match symbol {
        '\t' => "a tab".to_owned(),
        ' ' => "a space".to_owned(),
        _ => format!("`{}`", symbol.escape_debug()),
    };
    written.error(
        format!("the map has {what}, which is not in the legend"),
        match symbol {
            '\t' | ' ' => {
                "write `.` for each tile of open ground; only the indentation may be blank".to_owned()
            }
            '…' => "an editor has turned three dots into one character; write them out again".to_owned(),
            _ => format!("use one of {}, or add it to `legend`", known.join(" ")),
        },
    );
}

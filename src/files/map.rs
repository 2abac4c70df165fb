//! `[map]`: a hand-drawn map, or the size of one to generate.

use rustc_hash::FxHashMap;

use crate::base::{Grid, Pos, Size};
use crate::rules::declare::*;
use crate::rules::source::Value;
use crate::rules::{KindId, Rules, TerrainId};

const LONGEST_SIDE: i32 = Size::LONGEST;

/// Terrain, and the wild things that stand on it.
pub struct Land {
    pub terrain: Grid<TerrainId>,
    pub things: Grid<Option<KindId>>,
}

pub enum Map {
    Drawn(Land),
    Generated(Size),
}

type Legend = FxHashMap<char, (TerrainId, Option<KindId>)>;

table! {
    /// A map has either `rows` or a `size`.
    pub struct MapKeys("Map") {
        /// The map as a drawing. `.` is grass, `,` marsh, `~` deep water, `#` a cliff, `T` a tree, `o` a
        /// boulder and `*` a berry bush.
        _rows as "rows": () = described(Form::Text),
        /// More symbols for the drawing, each for a terrain or an object.
        _legend as "legend": () = described(glyph().to(text()).form),
        /// The size of a map to generate.
        size: Option<Size> = size(1..=LONGEST_SIDE).optional(),
    }
}

impl Map {
    pub fn read(table: Value, rules: &Rules, cx: &Context) -> Option<Self> {
        let MapKeys { size, .. } = MapKeys::read(&table.fields(), cx)?;
        let legend = read_legend(table, rules);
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

fn read_legend(table: Value, rules: &Rules) -> Legend {
    let (names, ground) = (&rules.names, rules.defaults.ground);
    let terrains = rules.terrains.iter().filter_map(|(id, terrain)| Some((terrain.look.symbol?, (id, None))));
    let kinds = rules.kinds.iter().filter_map(|(id, kind)| Some((kind.look.symbol?, (ground, Some(id)))));
    let meaning = |value: Value| {
        let name = value.text()?;
        let meaning = names
            .terrains
            .find(&name)
            .map(|id| (id, None))
            .or(names.kinds.find(&name).map(|id| (ground, Some(id))));
        meaning.or_else(|| {
            value.unknown(
                format!("unknown terrain or object `{name}`"),
                &name,
                names.terrains.all().chain(names.kinds.all()),
            )
        })
    };
    // Here, unlike in names, letter case does tell keys apart.
    let written = table.peek("legend").map(Value::entries).unwrap_or_default();
    let added = written.into_iter().filter_map(|(symbol, value)| symbol.glyph().zip(meaning(value)));
    terrains.chain(kinds).chain(added).collect()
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
    let cell = |at: Pos| -> (TerrainId, Option<KindId>) { cells[at.y as usize * width + at.x as usize] };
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

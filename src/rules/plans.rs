//! Drawings of whole buildings, and the grid of lots on which the steward sets them out.

use super::declare::*;
use super::zones::zone;
use super::{KindId, ZoneId};
use crate::base::{Pos, Size};

const LONGEST_SIDE: i32 = 24;
/// Every lot is looked at in each of the steward's turns.
const LARGEST_CORE: i32 = 4;

table! {
    /// A [building with its furniture](story.md#plans), which the player or the steward orders at one stroke.
    #[derive(Debug)]
    pub struct Plan("Plan") {
        /// A line that the menu of buildings shows.
        about: String = text().or_empty(),
        /// The drawing, at most 24 by 24. `.` is left as it is. An object that is larger than a tile is drawn at its top left.
        rows: String = Shape::new(Form::Text, |value, _| value.raw_text().map(str::to_owned)).required(),
        /// What each symbol stands for. Of a list, the first that the team can build is ordered.
        legend: Vec<(char, Vec<KindId>)> = glyph().to(object_kind().one_or_many()).required(),
        /// All within its rim is set aside as this.
        zone: Option<ZoneId> = zone().optional(),
    }
    derived {
        name: String,
        size: Size,
        /// Each place from its top left, with what may stand there.
        pieces: Vec<(Pos, Vec<KindId>)>,
    }
}

impl Plan {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let (read, written) = (Self::read_entry(entry, cx)?, entry.body.peek("rows")?);
        let rows = Vec::from_iter(read.rows.trim().lines().map(str::trim));
        let width = rows.iter().map(|row| row.chars().count()).max().unwrap_or(0);
        if width == 0 || width.max(rows.len()) > LONGEST_SIDE as usize {
            return written
                .refuse(format!("a plan is from 1 to {LONGEST_SIDE} tiles on each side"), "draw it again");
        }
        let cells = rows
            .iter()
            .zip(0..)
            .flat_map(|(row, y)| row.chars().zip(0..).map(move |(symbol, x)| (Pos::new(x, y), symbol)));
        let piece = |(at, symbol): (Pos, char)| match read.legend.iter().find(|&&(known, _)| known == symbol)
        {
            Some((_, kinds)) => Some((at, kinds.clone())),
            None => written.refuse(
                format!("`{}` is not in the legend", symbol.escape_debug()),
                "add it to `legend`, or write `.`",
            ),
        };
        let pieces = cells.filter(|&(_, symbol)| symbol != '.').map(piece).collect::<Option<_>>()?;
        Some(Self {
            name: entry.name.clone(),
            size: Size::new(width as i32, rows.len() as i32),
            pieces,
            ..read
        })
    }
}

table! {
    /// How the steward [lays a village out](story.md#plans).
    #[derive(Debug)]
    pub struct Village("Village") {
        /// The size of a lot. A street runs along its top and its left, and a plan is set two tiles in.
        lot: Size = size(5..=LONGEST_SIDE + 3).or(vec![10, 9]),
        /// How many lots the core reaches from the hearth's, across and down. The perimeter goes round it, and the fields outside.
        core: [i32; 2] = whole_in(0..=LARGEST_CORE).pair("counts, [across, down]").or(vec![2, 1]),
    }
}

impl Default for Village {
    fn default() -> Self {
        Self { lot: Size::new(10, 9), core: [2, 1] }
    }
}

//! Positions, rectangles and facings on the tile grid.

use std::fmt;
use std::str::FromStr;

use serde::Serialize;

/// The length of a straight step. Distances are whole numbers so that sums and ties are exact.
pub const STRAIGHT: u32 = 70;
/// 99 / 70 is within 0.006% of √2.
pub const DIAGONAL: u32 = 99;

/// The eight steps, straight ones first.
pub const NEIGHBOURS: [(i32, i32); 8] =
    [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)];

/// A distance in tiles.
pub fn tiles(distance: u32) -> f32 {
    distance as f32 / STRAIGHT as f32
}

fn walking_distance(dx: u32, dy: u32) -> u32 {
    DIAGONAL * dx.min(dy) + STRAIGHT * dx.abs_diff(dy)
}

/// A tile, counted from the top left. Written as `[x, y]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "[i32; 2]")]
pub struct Pos {
    pub x: i32,
    pub y: i32,
}

impl Pos {
    /// The tiles of a straight line, one step apart. It leaves this one out, and ends with `to`.
    pub fn line_to(self, to: Self) -> impl Iterator<Item = Self> {
        let steps = self.steps(to) as i32;
        // In 65,536ths of a tile.
        let [across, down] = [to.x - self.x, to.y - self.y].map(|part| (part << 16) / steps.max(1));
        (1..=steps)
            .map(move |done| self.shifted(((across * done + 0x8000) >> 16, (down * done + 0x8000) >> 16)))
    }

    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    pub fn shifted(self, (dx, dy): (i32, i32)) -> Self {
        Self::new(self.x + dx, self.y + dy)
    }

    /// The nearest tile of a map.
    pub fn clamped(self, map: Size) -> Self {
        Rect::whole(map).nearest(self)
    }

    /// The length of a walk to `other` over open ground.
    pub fn distance(self, other: Self) -> u32 {
        walking_distance(self.x.abs_diff(other.x), self.y.abs_diff(other.y))
    }

    /// How many steps apart, a diagonal counting as one.
    pub fn steps(self, other: Self) -> u32 {
        self.x.abs_diff(other.x).max(self.y.abs_diff(other.y))
    }

    /// The four tiles that share an edge with this one.
    pub fn sides(self) -> impl Iterator<Item = Self> {
        NEIGHBOURS[..4].iter().map(move |&step| self.shifted(step))
    }
}

impl From<[i32; 2]> for Pos {
    fn from([x, y]: [i32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Pos> for [i32; 2] {
    fn from(pos: Pos) -> Self {
        [pos.x, pos.y]
    }
}

impl fmt::Display for Pos {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{},{}", self.x, self.y)
    }
}

impl FromStr for Pos {
    type Err = String;
    fn from_str(text: &str) -> Result<Self, String> {
        let number = |part: &str| part.trim().parse().ok();
        let pos = text.split_once(',').and_then(|(x, y)| Some(Self::new(number(x)?, number(y)?)));
        pos.ok_or_else(|| "write a place as X,Y, such as 3,12".to_owned())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Size {
    pub width: i32,
    pub height: i32,
}

impl Size {
    pub const TILE: Self = Self::new(1, 1);
    /// The longest side of a map.
    pub const LONGEST: i32 = 2048;

    pub const fn new(width: i32, height: i32) -> Self {
        Self { width, height }
    }

    pub fn contains(self, pos: Pos) -> bool {
        (0..self.width).contains(&pos.x) && (0..self.height).contains(&pos.y)
    }

    pub fn area(self) -> usize {
        self.width as usize * self.height as usize
    }
}

/// A block of tiles. `at` is its top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
pub struct Rect {
    pub at: Pos,
    pub size: Size,
}

impl Rect {
    pub fn tile(at: Pos) -> Self {
        Self { at, size: Size::TILE }
    }

    pub fn whole(size: Size) -> Self {
        Self { at: Pos::default(), size }
    }

    /// The smallest rectangle that holds both corners.
    pub fn spanning(a: Pos, b: Pos) -> Self {
        let at = Pos::new(a.x.min(b.x), a.y.min(b.y));
        Self { at, size: Size::new((a.x - b.x).abs() + 1, (a.y - b.y).abs() + 1) }
    }

    /// A window of this size, as nearly centred on `centre` as the edges of the map allow. Along a
    /// side where the map is the smaller, it is the map that is centred.
    pub fn around(centre: Pos, size: Size, map: Size) -> Self {
        let start = |centre: i32, window: i32, map: i32| {
            if window >= map { (map - window) / 2 } else { (centre - window / 2).clamp(0, map - window) }
        };
        Self {
            at: Pos::new(start(centre.x, size.width, map.width), start(centre.y, size.height, map.height)),
            size,
        }
    }

    /// The bottom right tile.
    pub fn last(self) -> Pos {
        self.at.shifted((self.size.width - 1, self.size.height - 1))
    }

    pub fn contains(self, pos: Pos) -> bool {
        self.size.contains(pos.shifted((-self.at.x, -self.at.y)))
    }

    pub fn including(self, pos: Pos) -> Self {
        let (first, last) = (self.at, self.last());
        Self::spanning(
            Pos::new(first.x.min(pos.x), first.y.min(pos.y)),
            Pos::new(last.x.max(pos.x), last.y.max(pos.y)),
        )
    }

    pub fn grown(self, by: i32) -> Self {
        Self {
            at: self.at.shifted((-by, -by)),
            size: Size::new(self.size.width + 2 * by, self.size.height + 2 * by),
        }
    }

    /// The part that lies on a map of this size, which may be empty.
    pub fn clipped(self, map: Size) -> Self {
        let at = Pos::new(self.at.x.max(0), self.at.y.max(0));
        let end = self.last().shifted((1, 1));
        Self {
            at,
            size: Size::new((end.x.min(map.width) - at.x).max(0), (end.y.min(map.height) - at.y).max(0)),
        }
    }

    /// The tile of this rectangle that is closest to `pos`.
    pub fn nearest(self, pos: Pos) -> Pos {
        let last = self.last();
        Pos::new(pos.x.min(last.x).max(self.at.x), pos.y.min(last.y).max(self.at.y))
    }

    pub fn distance(self, from: Pos) -> u32 {
        from.distance(self.nearest(from))
    }

    /// Row by row.
    pub fn tiles(self) -> impl Iterator<Item = Pos> {
        let last = self.last();
        (self.at.y..=last.y).flat_map(move |y| (self.at.x..=last.x).map(move |x| Pos::new(x, y)))
    }

    /// The outermost tiles, clockwise from the top left, so that each touches the next.
    pub fn rim(self) -> impl Iterator<Item = Pos> {
        let (first, last) = (self.at, self.last());
        let top = (first.x..=last.x).map(move |x| Pos::new(x, first.y));
        let right = (first.y + 1..=last.y).map(move |y| Pos::new(last.x, y));
        let bottom =
            (first.x..last.x).rev().filter(move |_| last.y > first.y).map(move |x| Pos::new(x, last.y));
        let left =
            (first.y + 1..last.y).rev().filter(move |_| last.x > first.x).map(move |y| Pos::new(first.x, y));
        top.chain(right).chain(bottom).chain(left)
    }
}

/// Which way a thing is turned. Footprints and slots are written as they are when facing north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Facing {
    #[default]
    North,
    East,
    South,
    West,
}

impl Facing {
    pub const NAMED: [(&str, Self); 4] =
        [("north", Self::North), ("east", Self::East), ("south", Self::South), ("west", Self::West)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    pub fn clockwise(self) -> Self {
        Self::NAMED[(self as usize + 1) % 4].1
    }

    pub fn turn_size(self, size: Size) -> Size {
        match self {
            Self::North | Self::South => size,
            Self::East | Self::West => Size::new(size.height, size.width),
        }
    }

    /// Where an offset from the top left of a north-facing footprint lies once that is turned.
    pub fn turn_offset(self, Pos { x, y }: Pos, unturned: Size) -> (i32, i32) {
        match self {
            Self::North => (x, y),
            Self::East => (unturned.height - 1 - y, x),
            Self::South => (unturned.width - 1 - x, unturned.height - 1 - y),
            Self::West => (y, unturned.width - 1 - x),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slot_above_a_table_goes_round_it_as_the_table_turns() {
        let turned = Facing::NAMED.map(|(_, facing)| facing.turn_offset(Pos::new(0, -1), Size::new(2, 1)));
        assert_eq!(turned, [(0, -1), (1, 0), (1, 1), (-1, 1)]);
    }

    #[test]
    fn a_rim_names_each_outer_tile_once() {
        for (width, height, expected) in [(1, 1, 1), (1, 4, 4), (4, 1, 4), (3, 3, 8), (5, 4, 14)] {
            let rim: Vec<Pos> = Rect::whole(Size::new(width, height)).rim().collect();
            let distinct: std::collections::BTreeSet<_> = rim.iter().collect();
            assert_eq!((rim.len(), distinct.len()), (expected, expected));
            assert!(rim.windows(2).all(|pair| pair[0].distance(pair[1]) == STRAIGHT));
        }
    }
}

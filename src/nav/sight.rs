//! Line of sight. The shadow of a wall depends only on where it is from the viewer, so shadows are
//! worked out once, and looking is a matter of taking a few of them out of a disc.

use std::cmp::Ordering;
use std::sync::OnceLock;

use super::Nav;
use crate::base::{Bits, CHUNK, Chunk, NEIGHBOURS, Pos, Rect};
use crate::rules::LONGEST_SIGHT;

/// The tiles that can be seen from one place, as a row of bits for each line of the map.
#[derive(Clone, Debug)]
pub struct FieldOfView {
    /// The square that it lies in, which may overhang the map.
    square: Rect,
    on_map: Rect,
    rows: [u64; 2 * LONGEST_SIGHT as usize + 1],
}

impl FieldOfView {
    pub fn contains(&self, at: Pos) -> bool {
        self.on_map.contains(at)
            && self.rows[(at.y - self.square.at.y) as usize] >> (at.x - self.square.at.x) & 1 == 1
    }

    /// The visible tiles of each chunk that has any.
    pub fn by_chunk(&self) -> impl Iterator<Item = (Chunk, Bits)> {
        let tiles_of = move |chunk: Chunk| {
            let corner = chunk.area().at;
            let shift = corner.x - self.square.at.x;
            let on_map = (1u32 << (self.on_map.last().x - corner.x + 1).min(CHUNK)) - 1;
            let mut tiles = Bits::NONE;
            for y in corner.y.max(self.on_map.at.y)..=(corner.y + CHUNK - 1).min(self.on_map.last().y) {
                let row = self.rows[(y - self.square.at.y) as usize];
                let aligned = if shift >= 0 { row >> shift } else { row << -shift };
                tiles.insert_row((y - corner.y) as usize, (aligned as u32 & on_map) as u16);
            }
            (chunk, tiles)
        };
        Chunk::covering(self.on_map).map(tiles_of).filter(|(_, tiles)| !tiles.is_empty())
    }
}

/// For one radius: the tiles that something opaque at each place in the square would hide.
struct Shadows {
    side: usize,
    /// A square of rows for each place, row by row.
    cast: Vec<u64>,
    disc: Vec<u64>,
}

impl Shadows {
    fn of(radius: i32) -> &'static Self {
        static BY_RADIUS: [OnceLock<Shadows>; LONGEST_SIGHT as usize + 1] = [const { OnceLock::new() }; _];
        BY_RADIUS[radius as usize].get_or_init(|| {
            let rows = move |is_set: &dyn Fn(Pos) -> bool| {
                let row = |y| {
                    (-radius..=radius).rev().fold(0, |row, x| row << 1 | u64::from(is_set(Pos::new(x, y))))
                };
                Vec::from_iter((-radius..=radius).map(row))
            };
            let square = Rect::tile(Pos::default()).grown(radius);
            Self {
                side: square.size.width as usize,
                cast: square.tiles().flat_map(|wall| rows(&|at| hides(wall, at))).collect(),
                disc: rows(&|at| at.x * at.x + at.y * at.y <= radius * radius),
            }
        })
    }
}

/// Whether the line from the origin to the centre of a tile passes within half a tile of a wall's.
/// That is the same from either end, which makes sight mutual.
fn hides(wall: Pos, at: Pos) -> bool {
    let (out, wall_out) = if at.y.abs() >= at.x.abs() { (at.y, wall.y) } else { (at.x, wall.x) };
    wall_out * out > 0
        && wall_out.abs() < out.abs()
        && (2 * (at.x * wall.y - wall.x * at.y)).abs() <= out.abs()
}

impl Nav {
    /// Whether a tile is opaque and touches one that is not. No other can be seen, or be first to block a line.
    pub(super) fn is_face(&self, at: Pos) -> bool {
        self.opaque[at] && NEIGHBOURS.iter().any(|&step| self.opaque.get(at.shifted(step)) == Some(&false))
    }

    pub fn field_of_view(&self, from: Pos, radius: i32) -> FieldOfView {
        let (square, shadows) = (Rect::tile(from).grown(radius), Shadows::of(radius));
        let mut view = FieldOfView { square, on_map: square.clipped(self.opaque.size()), rows: [0; _] };
        let (side, rows) = (shadows.side, &mut view.rows[..shadows.side]);
        rows.copy_from_slice(&shadows.disc);
        let (mut walls, mut has_walls) = ([0; 2 * LONGEST_SIGHT as usize + 1], false);
        for chunk in Chunk::covering(view.on_map) {
            for at in (self.faces[chunk.cell()] & chunk.tiles_in(square)).iter().map(|bit| chunk.tile(bit)) {
                let (x, y) = ((at.x - square.at.x) as usize, (at.y - square.at.y) as usize);
                let shadow = &shadows.cast[(y * side + x) * side..][..side];
                // A shadow falls away from the viewer.
                let fall = match y.cmp(&(radius as usize)) {
                    Ordering::Less => 0..y + 1,
                    Ordering::Equal => 0..side,
                    Ordering::Greater => y..side,
                };
                rows[fall.clone()].iter_mut().zip(&shadow[fall]).for_each(|(row, hidden)| *row &= !hidden);
                (walls[y], has_walls) = (walls[y] | 1 << x, true);
            }
        }
        // One wall hides the centre of the next along, but not its face: that is seen if the ground before it is.
        let (middle, lit) = (radius as usize, view.rows);
        let outward = |row: u64| row | (row >> middle << middle << 1) | (row & ((2 << middle) - 1)) >> 1;
        for y in (0..side).filter(|_| has_walls) {
            let nearer = if y < middle { y + 1 } else { y.max(middle + 1) - 1 };
            let ground = lit[y] & !walls[y] | lit[nearer] & !walls[nearer];
            view.rows[y] |= outward(ground) & walls[y] & shadows.disc[y];
        }
        view
    }
}

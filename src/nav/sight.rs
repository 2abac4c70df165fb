//! Line of sight, by shadowcasting.

use super::Nav;
use crate::base::{Bits, CHUNK, Chunk, Pos, Rect};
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

/// A slope as a fraction, so that no rounding can differ between machines.
#[derive(Clone, Copy)]
struct Slope {
    across: i32,
    out: i32,
}

impl Nav {
    pub fn field_of_view(&self, from: Pos, radius: i32) -> FieldOfView {
        let square = Rect::tile(from).grown(radius);
        let mut view = FieldOfView { square, on_map: square.clipped(self.costs.size()), rows: [0; _] };
        let is_clear = Chunk::covering(view.on_map).all(|chunk| self.opaque_counts[chunk.cell()] == 0);
        if !is_clear {
            view.rows[radius as usize] = 1 << radius;
            for facing in [(0, -1), (1, 0), (0, 1), (-1, 0)] {
                self.light(&mut view, facing, 1, Slope { across: -1, out: 1 }, Slope { across: 1, out: 1 });
            }
        }
        for (row, dy) in view.rows.iter_mut().zip(-radius..=radius) {
            let half = ((radius * radius - dy * dy) as f32).sqrt() as i32;
            let disc = ((1 << (2 * half + 1)) - 1) << (radius - half);
            *row = if is_clear { disc } else { *row & disc };
        }
        view
    }

    /// Lights the line of tiles `depth` away that lies between two slopes, then each gap beyond it.
    /// An open tile is seen only if its centre is lit, which makes sight symmetric.
    fn light(&self, view: &mut FieldOfView, (dx, dy): (i32, i32), depth: i32, mut left: Slope, right: Slope) {
        let radius = view.square.size.width / 2;
        if depth > radius {
            return;
        }
        let first = (2 * depth * left.across + left.out).div_euclid(2 * left.out);
        let last = -(right.out - 2 * depth * right.across).div_euclid(2 * right.out);
        let mut in_gap = false;
        for across in first..=last {
            let (x, y) = (radius + dx * depth - dy * across, radius + dy * depth + dx * across);
            let is_opaque = self.opaque.get(view.square.at.shifted((x, y))).copied().unwrap_or(true);
            let centre_is_lit =
                across * left.out >= depth * left.across && across * right.out <= depth * right.across;
            if is_opaque || centre_is_lit {
                view.rows[y as usize] |= 1 << x;
            }
            let near_edge = Slope { across: 2 * across - 1, out: 2 * depth };
            if is_opaque && in_gap {
                self.light(view, (dx, dy), depth + 1, left, near_edge);
            } else if !is_opaque && !in_gap && across > first {
                left = near_edge;
            }
            in_gap = !is_opaque;
        }
        if in_gap {
            self.light(view, (dx, dy), depth + 1, left, right);
        }
    }
}

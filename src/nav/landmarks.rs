//! The effort from a few places at the edge of the map to every tile. If one tile is 100 from a
//! landmark and another 130, there is at least 30 between them: an estimate that knows about lakes.
//!
//! They measure the bare terrain, as the world began. A wall can only make a way longer, so they stay
//! true as walls go up and come down, and are the same after a load.

use super::footing::Footing;
use super::regions::Regions;
use super::search::efforts_from;
use crate::base::{Grid, Pos, Rect};

/// As many as fit in one SIMD register of any processor.
const COUNT: usize = 8;

type Efforts = [u16; COUNT];

#[derive(Debug)]
pub(super) struct Landmarks {
    /// In `unit`s, rounded down. All 0 for ground that is cut off from them.
    efforts: Grid<Efforts>,
    unit: u32,
}

/// The least and the most effort from each landmark to any of a route's possible ends.
pub(super) struct Bounds(Efforts, Efforts);

impl Landmarks {
    pub fn new(ground: &Grid<Footing>) -> Self {
        let (map, mainland) = (Rect::whole(ground.size()), Regions::new(ground));
        let (last, largest) = (map.last(), mainland.largest());
        let compass = [(0, 0), (1, 0), (2, 0), (2, 1), (2, 2), (1, 2), (0, 2), (0, 1)];
        let mut landmarks = Self { efforts: Grid::filled(map.size, [0; COUNT]), unit: 1 };
        for (number, (x, y)) in compass.into_iter().enumerate() {
            let edge = Rect::tile(Pos::new(last.x * x / 2, last.y * y / 2));
            let mut inward =
                (0..=last.x.max(last.y)).flat_map(|radius| edge.grown(radius).clipped(map.size).rim());
            let Some(place) = inward.find(|&at| mainland.label(at) == Some(largest)) else { break };
            let efforts = efforts_from(ground, place);
            if number == 0 {
                // No two tiles are more than twice as far apart as the farthest is from here.
                landmarks.unit =
                    efforts.iter().flatten().max().map_or(0, |most| most / u32::from(u16::MAX / 2)) + 1;
            }
            for (cell, effort) in landmarks.efforts.cells_mut().iter_mut().zip(efforts) {
                cell[number] = (effort.unwrap_or(0) / landmarks.unit).min(u16::MAX.into()) as u16;
            }
        }
        landmarks
    }

    pub fn bounds(&self, ends: impl Iterator<Item = Pos>) -> Bounds {
        ends.map(|at| self.efforts[at]).fold(
            Bounds([u16::MAX; COUNT], [0; COUNT]),
            |Bounds(least, most), efforts| {
                Bounds(
                    std::array::from_fn(|n| least[n].min(efforts[n])),
                    std::array::from_fn(|n| most[n].max(efforts[n])),
                )
            },
        )
    }

    pub fn least_effort(&self, from: Pos, Bounds(least, most): &Bounds) -> u64 {
        let here = &self.efforts[from];
        let gaps: Efforts =
            std::array::from_fn(|n| least[n].saturating_sub(here[n]) | here[n].saturating_sub(most[n]));
        // One unit may be only the rounding.
        u64::from(gaps.into_iter().fold(0, u16::max).saturating_sub(1)) * u64::from(self.unit)
    }
}

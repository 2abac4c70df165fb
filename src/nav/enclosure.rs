//! What a new wall would cut off from the largest stretch of ground around it.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::Nav;
use crate::base::{Pos, Rect};

/// The tiles that would be cut off, sorted.
#[derive(Debug, Default)]
pub struct Enclosure(Vec<Pos>);

impl Enclosure {
    pub fn tiles(&self) -> &[Pos] {
        &self.0
    }

    pub fn contains(&self, at: Pos) -> bool {
        self.0.binary_search(&at).is_ok()
    }
}

/// A flood from one side of the wall. One that meets another is absorbed by it and left empty.
#[derive(Default)]
struct Flood {
    tiles: Vec<Pos>,
    frontier: VecDeque<Pos>,
}

impl Nav {
    /// Floods outward from each side of the wall, always growing the smallest flood, and stops as
    /// soon as the largest is known. So the cost follows the size of what is cut off, not of the map.
    pub fn enclosure(&self, wall: Rect) -> Enclosure {
        let mut floods: Vec<Flood> =
            self.sides_of(wall).map(|at| Flood { tiles: vec![at], frontier: [at].into() }).collect();
        let mut owners: FxHashMap<Pos, usize> =
            floods.iter().enumerate().map(|(number, flood)| (flood.tiles[0], number)).collect();
        let largest = loop {
            let size = |number: &usize| (floods[*number].tiles.len(), *number);
            let Some(largest) = (0..floods.len()).max_by_key(size) else { return Enclosure::default() };
            let growing = (0..floods.len()).filter(|&number| !floods[number].frontier.is_empty());
            let Some(current) = growing.min_by_key(size).filter(|&smallest| smallest != largest) else {
                break largest;
            };
            let Some(at) = floods[current].frontier.pop_front() else { break largest };
            for side in at.sides().filter(|&side| self.is_open(side) && !wall.contains(side)) {
                match owners.insert(side, current) {
                    None => {
                        floods[current].tiles.push(side);
                        floods[current].frontier.push_back(side);
                    }
                    Some(other) if other != current => {
                        let met = std::mem::take(&mut floods[other]);
                        owners.extend(met.tiles.iter().map(|&tile| (tile, current)));
                        floods[current].tiles.extend(met.tiles);
                        floods[current].frontier.extend(met.frontier);
                    }
                    Some(_) => {}
                }
            }
        };
        floods.swap_remove(largest);
        let mut tiles: Vec<Pos> = floods.into_iter().flat_map(|flood| flood.tiles).collect();
        tiles.sort_unstable();
        Enclosure(tiles)
    }

    /// One tile from each unbroken run of open ground that touches the wall's edges.
    fn sides_of(&self, wall: Rect) -> impl Iterator<Item = Pos> {
        let mut rim: Vec<Pos> = wall.grown(1).rim().collect();
        // Starting at a closed tile keeps a run from being split by the ends of the list.
        let start = rim.iter().position(|&at| !self.is_open(at)).unwrap_or(0);
        rim.rotate_left(start);
        let touches = |at: &Pos| at.sides().any(|side| wall.contains(side));
        let sides: Vec<Pos> =
            rim.split(|&at| !self.is_open(at)).filter_map(|run| run.iter().copied().find(touches)).collect();
        sides.into_iter()
    }
}

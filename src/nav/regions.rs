//! Labels for connected ground, kept right as walls go up and come down.
//!
//! A diagonal step needs both tiles beside it to be open, so whatever is connected at all is
//! connected by straight steps.

use super::Enclosure;
use crate::base::{Grid, Pos, Rect};

const CLOSED: u32 = 0;
/// Open, but not yet given a label.
const PENDING: u32 = 1;

#[derive(Clone, Debug)]
pub struct Regions {
    labels: Grid<u32>,
    /// By label. When two regions join, the smaller is relabelled.
    sizes: Vec<usize>,
}

impl Regions {
    pub fn new(ground: &Grid<super::footing::Footing>) -> Self {
        let labels = Grid::from_fn(ground.size(), |at| if ground[at].cost > 0 { PENDING } else { CLOSED });
        let mut regions = Self { labels, sizes: vec![0, 0] };
        for at in Rect::whole(ground.size()).tiles() {
            if regions.labels[at] == PENDING {
                let label = regions.new_label();
                regions.flood(at, label);
            }
        }
        regions
    }

    pub fn label(&self, at: Pos) -> Option<u32> {
        self.labels.get(at).copied().filter(|&label| label != CLOSED)
    }

    pub fn largest(&self) -> u32 {
        (0..self.sizes.len()).max_by_key(|&label| self.sizes[label]).unwrap_or(0) as u32
    }

    pub fn open(&mut self, at: Pos) {
        let largest =
            at.sides().filter_map(|side| self.label(side)).max_by_key(|&label| self.sizes[label as usize]);
        let label = largest.unwrap_or_else(|| self.new_label());
        self.labels[at] = PENDING;
        self.flood(at, label);
    }

    /// `enclosure` is what closing this tile cuts off.
    pub fn close(&mut self, at: Pos, enclosure: &Enclosure) {
        let old = std::mem::replace(&mut self.labels[at], CLOSED);
        self.sizes[old as usize] -= 1;
        for &tile in enclosure.tiles() {
            if self.labels[tile] == old {
                let label = self.new_label();
                self.flood(tile, label);
                self.sizes[old as usize] -= self.sizes[label as usize];
            }
        }
    }

    fn new_label(&mut self) -> u32 {
        self.sizes.push(0);
        self.sizes.len() as u32 - 1
    }

    /// Gives `label` to every tile that is connected to `from` by tiles that do not have it yet.
    fn flood(&mut self, from: Pos, label: u32) {
        let mut pending = vec![from];
        self.labels[from] = label;
        while let Some(at) = pending.pop() {
            self.sizes[label as usize] += 1;
            for side in at.sides() {
                if self.label(side).is_some_and(|other| other != label) {
                    self.labels[side] = label;
                    pending.push(side);
                }
            }
        }
    }
}

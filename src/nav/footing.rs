//! What walking needs to know of each tile.

use crate::base::{DIAGONAL, NEIGHBOURS, Pos, STRAIGHT};

/// What walking needs to know of a tile.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Footing {
    /// Tenths of a tick to cross it; 0 where no one can stand.
    pub cost: u8,
    /// A bit for each of [`NEIGHBOURS`] that can be stepped to.
    pub exits: u8,
}

impl Footing {
    pub fn of(at: Pos, cost_at: impl Fn(Pos) -> u8) -> Self {
        let [north, east, south, west, north_east, south_east, south_west, north_west] =
            NEIGHBOURS.map(|step| cost_at(at.shifted(step)) > 0);
        let corners = [
            north && east && north_east,
            south && east && south_east,
            south && west && south_west,
            north && west && north_west,
        ];
        let open = [north, east, south, west].into_iter().chain(corners);
        Self {
            cost: cost_at(at),
            exits: open.zip(0..).fold(0, |exits, (is_open, step)| exits | u8::from(is_open) << step),
        }
    }

    /// Half of a step is on each tile, so a way back costs the same, which landmarks rely on.
    #[inline]
    pub fn effort_to(self, next: Self, step: u8) -> u32 {
        (u32::from(self.cost) + u32::from(next.cost)) * if step < 4 { STRAIGHT } else { DIAGONAL } / 2
    }
}

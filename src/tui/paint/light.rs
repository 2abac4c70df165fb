//! Light and shadow, and the tint of what is only remembered.

use super::tile::{Salt, Scenery, Tile};
use crate::base::noise::speckle;
use crate::base::{Pos, Rgb, TICKS_PER_DAY};
use crate::view::{Belief, Cell};

const MEMORY: Rgb = Rgb::hex(0x28386c);

impl Scenery<'_> {
    /// Light multiplies colour. A fire adds to the sky's light, and by day it hardly shows.
    pub fn lit(&self, tile: Tile, at: Pos, cell: &Cell) -> Tile {
        let (sky, day) = (self.sky, 1.0 - self.sky.darkness);
        let flicker = 0.94 + 0.12 * speckle(Pos::default(), Salt::Ripple as u32 + self.phase / 3);
        let fire = Rgb(cell.light.0.map(|part| part.min(1.15))) * (flicker * (0.2 + 0.85 * sky.darkness));
        // Snow stays grey by night, and so is told from water.
        let outdoors = sky.light.mixed(Rgb::WHITE * sky.light.lightness(), 0.45 * sky.snow);
        // A floor is dark wood, and would hardly show the fire that snow does.
        let (overhead, fire) = match cell.is_indoors {
            true => (sky.light.mixed(Rgb::WHITE * sky.light.lightness(), 0.5), fire * 1.45),
            false if self.is_in_shadow(at, cell) => (outdoors * (1.0 - 0.17 * day), fire),
            false => (outdoors, fire * (1.0 - 0.3 * sky.snow)),
        };
        let light = overhead + fire;
        let ink = if tile.glows { tile.ink } else { tile.ink * light.mixed(Rgb::WHITE, tile.contrast) };
        let lit = Tile { ground: tile.ground * light, ink, ..tile };
        match (cell.belief, cell.remembered) {
            // The lie of the land is common knowledge; what stands on it is not.
            (Belief::Unknown, _) => {
                let ground = Rgb::WHITE * (0.03 + 0.22 * tile.ground.lightness()) + tile.ground * 0.08;
                Tile { ground, ink: ground * 1.6, contrast: 0.0, ..lit }
            }
            (_, Some(age)) => {
                let faded = 0.42 + 0.4 * f32::min(age as f32 / (3 * TICKS_PER_DAY) as f32, 1.0);
                let memory = MEMORY * (0.55 + 0.45 * day);
                Tile {
                    ground: lit.ground.mixed(memory, faded),
                    ink: ink.mixed(MEMORY * 2.4, 0.8 * faded),
                    ..lit
                }
            }
            (_, None) => lit,
        }
    }

    fn is_in_shadow(&self, at: Pos, cell: &Cell) -> bool {
        let is_tall = |cell: &Cell| {
            self.rules.terrains[cell.terrain].opaque || self.standing_on(cell).is_some_and(|kind| kind.opaque)
        };
        let toward_sun = at.shifted((-self.sky.shadow.0, -self.sky.shadow.1));
        self.has_fine_shades() && self.picture.cell(toward_sun).is_some_and(is_tall) && !is_tall(cell)
    }
}

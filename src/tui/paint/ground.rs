//! The ground: its texture, its season, its floors, its water and its snow.

use super::tile::{BLANK, Salt, Scenery, Tile};
use crate::base::noise::{mottle, pick, speckle};
use crate::base::{Id, NEIGHBOURS, Pos, Rgb};
use crate::rules::{Colour, Hue, Rules, Terrain, TerrainId};
use crate::view::{Cell, Sky};

const SAND: Rgb = Rgb::hex(0x847c4c);
const ICE: Rgb = Rgb::hex(0x80a4c8);

/// The colour of a terrain in this season, before any texture or snow. One that is written exactly is left as it is.
pub fn seasonal(terrain: TerrainId, sky: &Sky, rules: &Rules) -> Rgb {
    let colour = rules.terrains[terrain].look.colour;
    let own = colour.ground();
    let tinted = |season: usize| {
        sky.tints[season]
            .ground
            .filter(|_| terrain == rules.defaults.ground && matches!(colour, Colour::Named(_)))
            .map_or(own, |tint| own.mixed(tint, 0.6))
    };
    tinted(0).mixed(tinted(1), sky.turned)
}

/// A colour under this much snow, which on a liquid is ice.
pub fn snowed_on(colour: Rgb, terrain: &Terrain, depth: f32, rules: &Rules) -> Rgb {
    match (terrain.is_liquid(), terrain.opaque) {
        (true, _) => colour.mixed(ICE, 0.75 * depth),
        (_, true) => colour.mixed(rules.looks.snow, 0.3 * depth),
        _ => colour.mixed(rules.looks.snow, 0.94 * depth),
    }
}

impl Scenery<'_> {
    /// From 0 to 1. Snow settles in some places first, and lingers there.
    pub fn snow_on(&self, at: Pos) -> f32 {
        match self.sky.snow {
            0.0 | 1.0 => self.sky.snow,
            // Half of it lies evenly, since drifts with sharp edges look like ponds by night.
            cover => 0.5 * (cover + ((1.6 * cover - mottle(at, 3, Salt::Snow as u32)) / 0.6).clamp(0.0, 1.0)),
        }
    }

    pub fn ground(&self, at: Pos, cell: &Cell) -> Tile {
        let terrain = &self.rules.terrains[cell.terrain];
        if cell.is_indoors && !terrain.blocks {
            return self.floor(at);
        }
        let snow = self.snow_on(at);
        let mut colour = snowed_on(self.by_the_water(at, cell), terrain, snow, self.rules);
        if self.has_fine_shades() {
            let (patches, grain) =
                (mottle(at, 7, Salt::Patches as u32) - 0.5, speckle(at, Salt::Grain as u32) - 0.5);
            let roughness = if terrain.opaque { 0.24 } else { 0.07 };
            // Trees shade the gaps between them, so that a wood is one canopy.
            let shade =
                if cell.thing.is_none() { 0.075 * f32::from(self.neighbours.of(at).trees) } else { 0.0 };
            colour = colour * (1.0 + (0.3 * patches + roughness * grain - shade) * (1.0 - 0.65 * snow));
        }
        let sprite = self.ground_sprite(at, terrain, snow);
        let ink =
            colour.mixed(if snow > 0.5 && !terrain.opaque { Rgb::hex(0x60748c) } else { Rgb::WHITE }, 0.16);
        Tile {
            ground: colour,
            sprite,
            ink: if snow > 0.5 { ink } else { ink * 1.2 },
            hue: if snow > 0.5 && !terrain.blocks { Hue::Plain } else { terrain.look.colour.hue() },
            contrast: if terrain.blocks { 0.14 } else { 0.0 },
            glows: false,
        }
    }

    fn floor(&self, at: Pos) -> Tile {
        let board = if (at.x + at.y) % 2 == 0 && self.has_fine_shades() { 0.95 } else { 1.04 };
        let ground = self.rules.looks.floor * board;
        let sprite = if self.theme.has_backgrounds() { BLANK } else { ['.'; 2] };
        Tile { ground, sprite, ink: ground, hue: Hue::Brown, contrast: 0.0, glows: false }
    }

    /// A liquid is darker far from its shore, and the shore is sandy.
    fn by_the_water(&self, at: Pos, cell: &Cell) -> Rgb {
        let (colour, terrain) = (self.grounds[cell.terrain.index()], &self.rules.terrains[cell.terrain]);
        let is_wet = |at| self.terrain_at(at).map_or(terrain.is_liquid(), Terrain::is_liquid);
        if terrain.is_liquid() {
            let rings = [1, 2].map(|out| {
                NEIGHBOURS.iter().filter(|(dx, dy)| is_wet(at.shifted((dx * out, dy * out)))).count()
            });
            colour * (1.45 - 0.04 * (rings[0] + rings[1]) as f32).min(1.2)
        } else if !terrain.blocks && self.has_fine_shades() && self.neighbours.of(at).liquid {
            colour.mixed(SAND, 0.5)
        } else {
            colour
        }
    }

    fn ground_sprite(&self, at: Pos, terrain: &Terrain, snow: f32) -> [char; 2] {
        // With no colour behind it, only a glyph can show what is not open ground.
        if !self.theme.has_backgrounds() && (terrain.look.fills || terrain.cost != Some(10)) {
            return self.plain_sprite(&terrain.look);
        }
        // Each tile of a liquid changes at a moment of its own.
        let ripple = match terrain.is_liquid() && snow < 0.5 {
            true => {
                Salt::Ripple as u32 + (self.phase + (speckle(at, Salt::Ripple as u32) * 12.0) as u32) / 12
            }
            false => 0,
        };
        let buried = if terrain.opaque || !self.theme.has_backgrounds() { 0.0 } else { 0.6 * snow };
        // Among 256 colours, water and land are the same dark blue by night.
        let density = if terrain.is_liquid() && !self.has_fine_shades() {
            1.0
        } else {
            terrain.density() * (1.0 - buried)
        };
        if speckle(at, Salt::Sprinkle as u32 + ripple) >= density {
            return BLANK;
        }
        let glyph = self.theme.glyph(&terrain.look);
        let (usual, frozen) = ([[glyph, ' '], [' ', glyph]], [['-', ' '], ['-', '-']]);
        let sprites = match self.usable(&terrain.look.sprites) {
            _ if terrain.is_liquid() && snow >= 0.5 => &frozen,
            [] => &usual,
            sprites => sprites,
        };
        pick(sprites, at, Salt::Sprite as u32 + ripple).copied().unwrap_or(BLANK)
    }
}

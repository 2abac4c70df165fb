//! One tile while it is painted, and all that painting it may look at.

use super::neighbours::Neighbours;
use crate::base::{Pos, Rgb};
use crate::rules::{Hue, Look, ObjectKind, Rules, Sprite, Terrain};
use crate::tui::theme::{Depth, Theme};
use crate::view::{Cell, Picture, Sky};

pub const BLANK: Sprite = [' '; 2];

#[derive(Clone, Copy, Debug)]
pub struct Tile {
    pub ground: Rgb,
    pub sprite: Sprite,
    pub ink: Rgb,
    /// In place of `ink`, where there are only sixteen colours.
    pub hue: Hue,
    /// How much lighter or darker than the ground the glyphs must be, however dark the night.
    pub contrast: f32,
    /// It is not dimmed by the dark.
    pub glows: bool,
}

/// Keeps one pattern of noise from following another.
pub enum Salt {
    Patches,
    Grain,
    Sprinkle,
    Sprite,
    Leaf,
    Snow,
    Weather,
    /// It must be last, since the animation's phase is added to its number.
    Ripple,
}

pub struct Scenery<'a> {
    pub picture: &'a Picture,
    pub sky: &'a Sky,
    pub rules: &'a Rules,
    pub theme: Theme,
    /// Counts the steps of the animation. It stands still while the game does.
    pub phase: u32,
    /// The colour of each terrain in this season.
    pub grounds: Vec<Rgb>,
    pub neighbours: Neighbours,
}

impl Scenery<'_> {
    pub fn terrain_at(&self, at: Pos) -> Option<&Terrain> {
        Some(&self.rules.terrains[self.picture.cell(at)?.terrain])
    }

    /// What stands on a tile, and is finished.
    pub fn standing_on(&self, cell: &Cell) -> Option<&ObjectKind> {
        cell.thing.filter(|thing| thing.site.is_none()).map(|thing| &self.rules.kinds[thing.kind])
    }

    /// Whether subtle shades can be drawn. With only 256 colours they would flicker.
    pub fn has_fine_shades(&self) -> bool {
        self.theme.depth == Depth::True
    }

    /// The glyph alone, for a look that has no sprites or a terminal that could not show them.
    pub fn plain_sprite(&self, look: &Look) -> Sprite {
        let glyph = self.theme.glyph(look);
        [glyph, if look.fills { glyph } else { ' ' }]
    }

    pub fn usable<'s>(&self, sprites: &'s [Sprite]) -> &'s [Sprite] {
        if self.theme.is_ascii && !sprites.as_flattened().iter().all(char::is_ascii) { &[] } else { sprites }
    }
}

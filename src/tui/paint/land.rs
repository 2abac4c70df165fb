//! Every tile in view, and the weather over them.

use ratatui::style::{Modifier, Style};

use super::canvas::Canvas;
use super::ground::seasonal;
use super::neighbours::Neighbours;
use super::tile::{BLANK, Salt, Scenery, Tile};
use crate::base::noise::{pick, speckle};
use crate::base::{Pos, Rgb};
use crate::rules::{Hue, MarkKind, MarkedOn, Rules};
use crate::view::{Belief, Cell, Picture};

impl Canvas<'_> {
    /// `phase` counts the steps of the animation.
    pub fn paint_land(&mut self, picture: &Picture, rules: &Rules, phase: u32) {
        let grounds = rules.terrains.ids().map(|terrain| seasonal(terrain, &picture.sky, rules)).collect();
        let neighbours = Neighbours::in_view(self.view, picture, rules);
        let scenery =
            Scenery { picture, sky: &picture.sky, rules, theme: self.theme, phase, grounds, neighbours };
        for at in self.view.tiles() {
            let (Some(cell), Some(area)) = (picture.cell(at), self.area_of(at)) else { continue };
            let tile = scenery.tile(at, cell);
            let style = scenery.style_of(tile, cell);
            let glyphs = match tile.sprite {
                [' ', only] if self.tile_width == 1 => [only, ' '],
                ['▐', '▌'] if self.tile_width == 1 => ['█', ' '],
                both => both,
            };
            let first = self.buffer.index_of(area.x, area.y);
            let shown = &mut self.buffer.content[first..][..area.width.into()];
            for (column, (shown, glyph)) in shown.iter_mut().zip(glyphs).enumerate() {
                let falling = scenery
                    .falling(Pos::new(2 * at.x + column as i32, at.y), cell, tile)
                    .filter(|_| glyph == ' ' || cell.thing.is_none());
                let (glyph, style) = falling.map_or((glyph, style), |(glyph, ink)| (glyph, style.patch(ink)));
                shown.set_style(style);
                // The screen has been cleared, and most of the ground is blank.
                if glyph != ' ' {
                    shown.set_char(glyph);
                }
            }
            if let Some(zone) = cell.zone {
                let is_rim = at.sides().any(|side| picture.cell(side).is_some_and(|it| it.zone != cell.zone));
                let outline = if is_rim { Style::new().underlined() } else { Style::new() };
                self.wash(at, rules.zones[zone].colour.hue(), if is_rim { 0.24 } else { 0.1 }, outline);
            }
            match (cell.belief, cell.mark) {
                (Belief::Stale, _) => self.flag(at, tile, '?', Hue::Yellow),
                (_, Some(MarkKind::Dismantle)) => self.flag(at, tile, '×', Hue::Red),
                // Ground to be paved or boarded must not hide the furniture, or look condemned.
                (_, Some(MarkKind::Defined(id))) if rules.marks[id].on == MarkedOn::Area => {
                    match cell.thing {
                        Some(_) => self.wash(at, Hue::Plain, 0.12, Style::new()),
                        None => self.flag(at, tile, '·', Hue::Plain),
                    }
                }
                (_, Some(_)) => self.flag(at, tile, '×', Hue::Plain),
                (_, None) => {}
            }
        }
    }

    /// Puts a sign beside a tile's glyph.
    fn flag(&mut self, at: Pos, tile: Tile, sign: char, hue: Hue) {
        let glyph = tile.sprite.into_iter().find(|&glyph| glyph != ' ').filter(|_| self.tile_width > 1);
        self.wash(at, hue, 0.25, Style::new().underlined());
        self.write_in(at, &String::from_iter(glyph.into_iter().chain([sign])), hue.ink());
    }
}

impl Scenery<'_> {
    fn tile(&self, at: Pos, cell: &Cell) -> Tile {
        let mut tile = self.ground(at, cell);
        if let Some(thing) = cell.thing {
            tile = self.with_thing(tile, at, thing, if cell.is_indoors { 0.0 } else { self.snow_on(at) });
        } else if !self.theme.has_backgrounds() && !self.rules.terrains[cell.terrain].look.fills {
            // With no tints, a blank must mean unseen.
            match (cell.belief, cell.remembered) {
                (Belief::Unknown, _) => tile.sprite = BLANK,
                (_, Some(_)) if tile.sprite == BLANK => tile.sprite = ['·', ' '],
                _ => {}
            }
        }
        tile.ground = tile.ground.mixed(self.rules.looks.blood, 0.55 * cell.blood);
        self.lit(tile, at, cell)
    }

    fn style_of(&self, tile: Tile, cell: &Cell) -> Style {
        let theme = self.theme;
        if theme.has_backgrounds() {
            // Two of the 256 colours that are close may well be the same.
            let contrast = if self.has_fine_shades() { tile.contrast } else { tile.contrast + 0.16 };
            let ink = tile.ink.standing_out_from(tile.ground, contrast);
            return Style::new().fg(theme.colour(ink)).bg(theme.colour(tile.ground));
        }
        let is_dark = self.sky.darkness > 0.6 && cell.light.lightness() < 0.15 && !tile.glows;
        let is_dim = is_dark || cell.belief == Belief::Unknown;
        theme.ink(tile.hue).add_modifier(if is_dim { Modifier::DIM } else { Modifier::empty() })
    }

    /// The rain or snow in one cell. `spot` counts cells across, where a place counts tiles.
    fn falling(&self, spot: Pos, cell: &Cell, tile: Tile) -> Option<(char, Style)> {
        let weather =
            self.sky.weather.as_ref().filter(|_| !cell.is_indoors && cell.belief != Belief::Unknown)?;
        let fallen = (self.phase / 2 % (1 << 20)) as i32;
        let drop = spot.shifted((-weather.wind * fallen, -fallen));
        if speckle(drop, Salt::Weather as u32) >= weather.density {
            return None;
        }
        let colour = weather.colour * self.sky.light.mixed(Rgb::WHITE, 0.65);
        let ink = match self.theme.has_backgrounds() {
            true => Style::new().fg(self.theme.colour(colour.mixed(tile.ground, 0.1))),
            false => self.theme.coloured(weather.colour),
        };
        Some((*pick(&weather.glyphs, drop, Salt::Sprite as u32)?, ink))
    }
}

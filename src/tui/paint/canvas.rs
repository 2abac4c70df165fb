//! The map's part of the screen, addressed by tile.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;

use crate::base::text::clip;
use crate::base::{Pos, Rect, Rgb};
use crate::rules::Hue;
use crate::tui::theme::{Theme, rgb_of};

pub struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub area: Area,
    /// The tiles that are shown.
    pub view: Rect,
    /// Two cells make a tile look square, and one shows twice as much.
    pub tile_width: u16,
    pub theme: Theme,
}

impl Canvas<'_> {
    pub fn area_of(&self, at: Pos) -> Option<Area> {
        let (x, y) = self
            .view
            .contains(at)
            .then(|| ((at.x - self.view.at.x) as u16, (at.y - self.view.at.y) as u16))?;
        Some(Area::new(self.area.x + x * self.tile_width, self.area.y + y, self.tile_width, 1))
    }

    /// Replaces a tile's glyphs. Whatever the style leaves out, such as the ground, stays.
    pub fn write(&mut self, at: Pos, text: &str, style: Style) {
        if let Some(area) = self.area_of(at) {
            self.buffer.set_string(area.x, area.y, clip(&format!("{text}  "), area.width.into()), style);
        }
    }

    /// The colour behind a cell, where the terminal has true colour.
    fn ground_at(&self, point: Position) -> Option<Rgb> {
        rgb_of(self.buffer.cell(point)?.bg)
    }

    /// Writes on the ground in a colour that can be read there.
    pub fn write_in(&mut self, at: Pos, text: &str, colour: Rgb) {
        let style = match self.area_of(at).and_then(|area| self.ground_at(area.as_position())) {
            Some(ground) => Style::new().fg(self.theme.colour(colour.standing_out_from(ground, 0.38))),
            None => self.theme.coloured(colour),
        };
        self.write(at, text, style.bold().not_dim());
    }

    /// Tints a tile's ground. Where colours cannot be mixed, `otherwise` stands in.
    pub fn wash(&mut self, at: Pos, hue: Hue, strength: f32, otherwise: Style) {
        let Some(area) = self.area_of(at) else { return };
        let tint = if hue == Hue::Grey {
            Rgb::BLACK
        } else {
            Theme { palette: self.theme.palette.on_map(), ..self.theme }.shade(hue)
        };
        let style = match self.ground_at(area.as_position()) {
            Some(ground) => Style::new().bg(self.theme.colour(ground.mixed(tint, strength))),
            None => otherwise,
        };
        self.buffer.set_style(area, style);
    }
}

//! The whole land at once. Each cell shows two dots, one above the other, which makes them square.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;

use super::ground::{seasonal, snowed_on};
use super::things::{colour_of, ground_under};
use crate::base::noise::mottle;
use crate::base::{Pos, Rect, Rgb, Size};
use crate::rules::Rules;
use crate::tui::theme::{Depth, Theme};
use crate::view::{Overview, Token};

/// An overview in the middle of some room on the screen.
pub struct Atlas<'a> {
    pub overview: &'a Overview,
    pub area: Area,
}

impl<'a> Atlas<'a> {
    /// How many dots fit.
    pub fn room(area: Area) -> Size {
        Size::new(area.width.into(), 2 * i32::from(area.height))
    }

    pub fn new(overview: &'a Overview, room: Area) -> Self {
        let Size { width, height } = overview.dots.size();
        let (width, height) = (room.width.min(width as u16), room.height.min((height as u16).div_ceil(2)));
        Self {
            overview,
            area: Area::new(
                room.x + (room.width - width) / 2,
                room.y + (room.height - height) / 2,
                width,
                height,
            ),
        }
    }

    pub fn point_of(&self, at: Pos) -> Option<Position> {
        self.point_of_dot(self.overview.dot_of(at))
    }

    fn point_of_dot(&self, dot: Pos) -> Option<Position> {
        Some(Position::new(self.area.x + dot.x as u16, self.area.y + dot.y as u16 / 2))
            .filter(|&point| self.area.contains(point))
    }

    pub fn tile_at(&self, point: Position) -> Option<Pos> {
        self.area.contains(point).then(|| self.overview.tile_of(self.dot_at(point)))
    }

    fn dot_at(&self, point: Position) -> Pos {
        Pos::new((point.x - self.area.x).into(), 2 * i32::from(point.y - self.area.y))
    }

    /// `frame` is the part of the land that is outlined.
    pub fn paint(&self, frame: Option<Rect>, rules: &Rules, theme: Theme, buffer: &mut Buffer) {
        let frame = frame
            .map(|frame| Rect::spanning(self.overview.dot_of(frame.at), self.overview.dot_of(frame.last())));
        let is_on_frame =
            |dot| frame.is_some_and(|frame| frame.contains(dot) && !frame.grown(-1).contains(dot));
        for point in self.area.positions() {
            let dots =
                [0, 1].map(|down| self.dot_at(point).shifted((0, down)).clamped(self.overview.dots.size()));
            let (glyph, style) = if theme.has_backgrounds() {
                let [upper, lower] = dots.map(|dot| {
                    theme.colour(
                        self.colour(dot, rules, theme)
                            .mixed(Rgb::hex(0xffd890), if is_on_frame(dot) { 0.6 } else { 0.0 }),
                    )
                });
                (if theme.is_ascii { ' ' } else { '▄' }, Style::new().bg(upper).fg(lower))
            } else if dots.into_iter().any(is_on_frame) {
                ('+', theme.accent())
            } else {
                self.glyph(dots[0], rules, theme)
            };
            buffer[point].set_char(glyph).set_style(style);
        }
        for &(dot, token) in &self.overview.npcs {
            if let Some(point) = self.point_of_dot(dot) {
                buffer[point]
                    .set_char(theme.letter(token))
                    .set_style(theme.token(Token { sign: ' ', ..token }));
            }
        }
    }

    fn colour(&self, at: Pos, rules: &Rules, theme: Theme) -> Rgb {
        let (dot, sky) = (self.overview.dots[at], &self.overview.sky);
        let ground =
            snowed_on(seasonal(dot.terrain, sky, rules), &rules.terrains[dot.terrain], sky.snow, rules);
        let ground =
            if theme.depth == Depth::True { ground * (0.9 + 0.2 * mottle(at, 6, 0)) } else { ground };
        let land = match dot.thing.map(|(kind, is_owned)| (&rules.kinds[kind], is_owned)) {
            Some((kind, true)) => colour_of(kind, at, sky).mixed(ground_under(kind, ground, 0.0), 0.3),
            Some((kind, false)) if kind.object_look.is_foliage() => {
                (ground * 0.5).mixed(colour_of(kind, at, sky) * 0.5, 0.45)
            }
            Some((kind, false)) => ground.mixed(colour_of(kind, at, sky), 0.4),
            None => ground,
        };
        // A dot is paler the more people are in it.
        land.mixed(Rgb::hex(0xfff4e0), (0.12 * f32::from(dot.people).sqrt()).min(0.6))
    }

    fn glyph(&self, at: Pos, rules: &Rules, theme: Theme) -> (char, Style) {
        let dot = self.overview.dots[at];
        let terrain =
            Some(&rules.terrains[dot.terrain].look).filter(|_| dot.terrain != rules.defaults.ground);
        let look = dot.thing.map(|(kind, _)| &rules.kinds[kind].look).or(terrain);
        look.map_or((' ', Style::new()), |look| (theme.glyph(look), theme.ink(look.colour.hue())))
    }
}

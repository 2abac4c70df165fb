//! The map, with whoever is on it and whatever the player is about to order.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect as Area;
use ratatui::style::Style;
use ratatui::text::Line;
use ratatui::widgets::Widget;
use unicode_width::UnicodeWidthStr;

use crate::base::{Pos, Rect};
use crate::rules::{Hue, Look, MarkKind};
use crate::tui::app::{App, Tool};
use crate::tui::layout::Panel;
use crate::tui::widgets::{clip, fit};
use crate::view::{Belief, Cell, MapMode};
use crate::world::TeamId;

const MOST_BARKS: usize = 4;

/// The map's part of the screen, addressed by tile.
pub(super) struct Canvas<'a> {
    pub buffer: &'a mut Buffer,
    pub inside: Area,
    pub view: Rect,
    tile_width: u16,
}

impl Canvas<'_> {
    pub fn area_of(&self, at: Pos) -> Option<Area> {
        let (x, y) = self
            .view
            .contains(at)
            .then(|| ((at.x - self.view.at.x) as u16, (at.y - self.view.at.y) as u16))?;
        Some(Area::new(self.inside.x + x * self.tile_width, self.inside.y + y, self.tile_width, 1))
    }

    pub fn paint(&mut self, at: Pos, text: &str, style: Style) {
        if let Some(area) = self.area_of(at) {
            let text = fit(clip(text, area.width.into()), area.width.into());
            self.buffer.set_string(area.x, area.y, text, Style::reset().patch(style));
        }
    }

    pub fn restyle(&mut self, at: Pos, style: Style) {
        if let Some(area) = self.area_of(at) {
            self.buffer.set_style(area, style);
        }
    }
}

impl App {
    fn glyphs(&self, look: Look) -> String {
        let glyph = self.theme.glyph(&look);
        [glyph, if look.fills { glyph } else { ' ' }].iter().collect()
    }

    pub(super) fn draw_map(&self, buffer: &mut Buffer) {
        let name = self.profile().map_or("", |profile| &profile.name);
        let title = match self.frame.view_request.map_mode {
            MapMode::Truth if let Some(annotations) = &self.frame.picture.annotations => {
                format!("Map: {}", annotations.title)
            }
            MapMode::Truth => "Map".to_owned(),
            MapMode::TeamMap => "Team map; ? is stale".to_owned(),
            MapMode::Beliefs => format!("{name}'s beliefs; ? is stale"),
        };
        let inside = self.frame_panel(
            Panel::Map,
            &title,
            &match &self.frame.objective {
                _ if self.follow => format!("following {name}"),
                Some(objective) => format!(
                    "{}{}",
                    objective.text,
                    objective.progress.as_ref().map_or(String::new(), |progress| format!(": {progress}"))
                ),
                None => String::new(),
            },
            buffer,
        );
        if inside.is_empty() {
            return;
        }
        let description = format!(" {} {} ", self.frame.place.at, self.frame.place.description);
        let border = Area { y: inside.bottom(), height: 1, ..inside };
        Line::styled(fit(&description, description.width().min(border.width.into())), Style::reset())
            .render(Area { width: border.width.min(description.width() as u16), ..border }, buffer);

        let canvas = &mut Canvas { buffer, inside, view: self.viewport(), tile_width: self.tile_width() };
        let is_dark =
            self.frame.rules.times.iter().any(|time| time.sight < 1.0 && time.hours.include(self.frame.now));
        for at in canvas.view.tiles() {
            if let Some(cell) = self.frame.picture.cell(at) {
                let (text, style) = self.appearance(cell, at);
                canvas.paint(at, &text, if is_dark && !cell.is_lit { style.dim() } else { style });
            }
        }
        for &at in self
            .frame
            .picture
            .route
            .iter()
            .filter(|&&at| self.frame.picture.cell(at).is_some_and(|cell| !cell.has_thing))
        {
            canvas.paint(at, "•", self.theme.ink(Hue::Orange));
        }
        match &self.frame.picture.annotations {
            Some(annotations) => {
                self.draw_daubs(annotations, canvas);
                self.draw_labels(annotations, canvas);
                self.draw_figures(canvas);
            }
            None => {
                self.draw_figures(canvas);
                self.draw_barks(canvas);
            }
        }
        self.draw_tool(canvas);
    }

    fn appearance(&self, cell: &Cell, at: Pos) -> (String, Style) {
        let (theme, look) = (self.theme, cell.look.clone());
        let flagged = |flag: char| {
            if self.is_zoomed_out && !cell.has_thing {
                flag.to_string()
            } else {
                format!("{}{flag}", theme.glyph(&look))
            }
        };
        match (cell.belief, cell.mark) {
            // The lie of the land is common knowledge; what stands on it is not.
            (Belief::Unknown, _) => {
                (if look.fills { self.glyphs(look.clone()) } else { String::new() }, theme.faint().dim())
            }
            (Belief::Stale, _) => (flagged('?'), theme.ink(Hue::Yellow).underlined()),
            (_, Some(mark)) => {
                (flagged(if mark == MarkKind::Dismantle { '×' } else { '!' }), theme.accent().underlined())
            }
            _ if cell.is_site => (
                if look.fills { "░░".to_owned() } else { format!("{}░", theme.glyph(&look)) },
                theme.ink(Hue::Cyan),
            ),
            _ if cell.is_spent => (self.glyphs(look.clone()), theme.faint()),
            _ if cell.is_indoors && !cell.has_thing && !look.fills => {
                ("..".to_owned(), theme.ink(if cell.is_lit { Hue::Orange } else { Hue::Brown }))
            }
            // A speckle reads as ground; a full grid of dots would drown what stands on it.
            // Among beliefs, though, a blank must mean unseen.
            _ if !cell.has_thing
                && look.glyph == '·'
                && self.frame.view_request.map_mode == MapMode::Truth
                && (at.x * 7 + at.y * 13 + at.x * at.y) % 5 > 1 =>
            {
                (String::new(), Style::new())
            }
            _ => (self.glyphs(look.clone()), theme.ink(look.colour.hue())),
        }
    }

    fn draw_figures(&self, canvas: &mut Canvas) {
        let (selected, others): (Vec<_>, Vec<_>) =
            self.frame.picture.figures.iter().partition(|figure| Some(figure.npc) == self.selected);
        for figure in others.into_iter().chain(selected) {
            let style = match figure.belief {
                _ if Some(figure.npc) == self.selected => self.theme.accent().reversed(),
                Belief::True => self.theme.team(figure.team, figure.is_danger),
                _ => self.theme.faint().underlined(),
            };
            // Other teams are in small letters, so that colour is not all that tells them apart.
            let label = if figure.team == TeamId::PLAYER {
                figure.label.clone()
            } else {
                figure.label.to_lowercase()
            };
            let label = match label.chars().next() {
                Some(initial) if figure.is_marked => format!("{initial}!"),
                _ => label,
            };
            let initials = clip(&label, canvas.tile_width.into());
            canvas.paint(figure.at, if initials.is_empty() { "@" } else { initials }, style);
        }
    }

    fn draw_barks(&self, canvas: &mut Canvas) {
        let figures = self.frame.picture.figures.iter();
        let speaking = figures
            .filter_map(|figure| Some((canvas.area_of(figure.at)?, figure.bark.as_ref()?)))
            .take(MOST_BARKS);
        for (speaker, bark) in speaking.collect::<Vec<_>>() {
            let (inside, text) = (canvas.inside, format!("“{bark}”"));
            let width = text.width().min(inside.width.into()) as u16;
            let x = speaker.x.saturating_sub(width / 2).clamp(inside.x, inside.right() - width);
            let y =
                if speaker.y > inside.y { speaker.y - 1 } else { (speaker.y + 1).min(inside.bottom() - 1) };
            canvas.buffer.set_string(
                x,
                y,
                fit(&text, width.into()),
                Style::reset().patch(self.theme.ink(Hue::Cyan)).italic(),
            );
        }
    }

    fn draw_tool(&self, canvas: &mut Canvas) {
        // Just after an order, a ghost would only say that the new site is in its way.
        let order_preview = self
            .frame
            .order_preview
            .as_ref()
            .filter(|_| self.notice.as_ref().is_none_or(|notice| notice.is_problem));
        if let (Some(Tool::Build { kind, .. }), Some(order_preview)) = (self.tool, order_preview) {
            let look = self.frame.rules.kinds[kind].look.clone();
            for &(area, fits) in &order_preview.footprints {
                let (text, style) = match fits {
                    true if look.fills => ("░░".to_owned(), self.theme.ink(Hue::Green).reversed()),
                    true => (self.glyphs(look.clone()), self.theme.ink(Hue::Green).reversed()),
                    false => ("××".to_owned(), self.theme.warning().reversed()),
                };
                area.tiles().for_each(|at| canvas.paint(at, &text, style));
            }
            return;
        }
        let chosen = Rect::spanning(self.anchor.unwrap_or(self.cursor), self.cursor);
        for at in canvas.view.tiles().filter(|&at| chosen.contains(at)) {
            // Reversed, bare ground would look like a wall, and a wall would vanish.
            let is_bare = self.frame.picture.figures.iter().all(|figure| figure.at != at)
                && self.frame.picture.cell(at).is_some_and(|cell| cell.look.fills || !cell.has_thing);
            if is_bare && at == self.cursor {
                canvas.paint(at, if self.is_zoomed_out { "+" } else { "[]" }, Style::new());
            }
            canvas.restyle(at, self.theme.ink(Hue::Cyan).reversed());
        }
    }
}

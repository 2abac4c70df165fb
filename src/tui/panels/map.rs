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

        let mut canvas = crate::tui::paint::Canvas {
            buffer,
            area: inside,
            view: self.viewport(),
            tile_width: self.tile_width(),
            theme: self.theme,
        };
        canvas.paint_land(&self.frame.picture, &self.frame.rules, self.frame.now.0);
        canvas.paint_people(&self.frame.picture, self.selected);
        let canvas = &mut Canvas { buffer, inside, view: self.viewport(), tile_width: self.tile_width() };
        if let Some(annotations) = &self.frame.picture.annotations {
            self.draw_daubs(annotations, canvas);
            self.draw_labels(annotations, canvas);
        }
        self.draw_tool(canvas);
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
                    true => (self.theme.glyph(&look).to_string(), self.theme.ink(Hue::Green).reversed()),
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
                && self.frame.picture.cell(at).is_some_and(|cell| cell.thing.is_none());
            if is_bare && at == self.cursor {
                canvas.paint(at, if self.is_zoomed_out { "+" } else { "[]" }, Style::new());
            }
            canvas.restyle(at, self.theme.ink(Hue::Cyan).reversed());
        }
    }
}

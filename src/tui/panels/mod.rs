//! Drawing, one file for each panel.

mod bars;
mod charts;
mod colonists;
mod inspector;
mod layers;
mod log;
mod map;
mod menu;
mod pages;
mod saves;
mod scores;
mod story_page;
mod tasks;
mod timeline;

use super::app::{App, Overlay};
use super::layout::{Areas, Panel};

impl App {
    pub fn draw(&mut self, screen: &mut ratatui::Frame) {
        let lesson = self.lesson(screen.area().width.into());
        self.areas = Areas::divide(
            screen.area(),
            self.frame.colonists.length,
            self.tab,
            self.timeline.is_some(),
            lesson.len().min(6) as u16,
        );
        super::widgets::lines(lesson, self.areas.lesson, screen.buffer_mut());
        self.hits.clear();
        let buffer = screen.buffer_mut();
        for panel in Panel::ALL {
            match panel {
                _ if self.areas.of(panel).is_empty() || self.inspector.is_some() => {}
                Panel::Timeline => self.draw_timeline(buffer),
                Panel::Map => self.draw_map(buffer),
                Panel::Colonists => self.draw_colonists(buffer),
                Panel::Scores => self.draw_scores(buffer),
                Panel::Tasks => self.draw_tasks(buffer),
                Panel::Log => self.draw_log(buffer),
            }
        }
        if let Some(inspector) = self.inspector {
            self.draw_inspector(inspector, buffer);
        }
        self.draw_bars(buffer);
        self.hits.retain(|_| self.overlay.is_none());
        match self.overlay {
            Some(Overlay::Menu { menu, row, column }) => self.draw_menu(menu, row, column, buffer),
            Some(Overlay::Page { page, scroll }) => self.draw_page(page, scroll, buffer),
            Some(Overlay::Naming) => self.draw_naming(buffer),
            Some(Overlay::Finding) | None => {}
        }
        if self.theme.is_ascii {
            super::ascii::convert(buffer);
        }
    }
}

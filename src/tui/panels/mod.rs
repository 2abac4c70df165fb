//! Drawing, one file for each panel.

mod bars;
mod colonists;
mod log;
mod map;
mod menu;
mod pages;
mod scores;
mod tasks;

use super::app::{App, Overlay};
use super::layout::{Areas, Panel};

impl App {
    pub fn draw(&mut self, screen: &mut ratatui::Frame) {
        self.areas = Areas::divide(screen.area(), self.frame.colonists.length, self.tab);
        self.hits.clear();
        let buffer = screen.buffer_mut();
        for panel in Panel::ALL {
            match panel {
                _ if self.areas.of(panel).is_empty() => {}
                Panel::Map => self.draw_map(buffer),
                Panel::Colonists => self.draw_colonists(buffer),
                Panel::Scores => self.draw_scores(buffer),
                Panel::Tasks => self.draw_tasks(buffer),
                Panel::Log => self.draw_log(buffer),
            }
        }
        self.draw_bars(buffer);
        self.hits.retain(|_| self.overlay.is_none());
        match self.overlay {
            Some(Overlay::Menu { menu, row, column }) => self.draw_menu(menu, row, column, buffer),
            Some(Overlay::Page { page, scroll }) => self.draw_page(page, scroll, buffer),
            None => {}
        }
    }
}

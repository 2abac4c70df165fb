//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::app::{App, Overlay};
use super::keymap::Action;
use super::layout::Panel;
use super::menus::Menu;
use crate::base::Pos;

impl App {
    pub fn mouse(&mut self, event: MouseEvent) {
        let point = Position::new(event.column, event.row);
        let tile = self.tile_at(point).filter(|_| self.overlay.is_none());
        match (event.kind, tile) {
            (MouseEventKind::Down(MouseButton::Right), _) => self.perform(Action::Back),
            (MouseEventKind::Down(MouseButton::Left), Some(tile)) => self.press_tile(tile),
            (MouseEventKind::Down(MouseButton::Left), None) => self.click(point),
            (MouseEventKind::Drag(MouseButton::Left) | MouseEventKind::Moved, Some(tile))
                if self.tool.is_some() && self.cursor != tile =>
            {
                (self.cursor, self.notice) = (tile, None);
            }
            (MouseEventKind::Up(MouseButton::Left), _) if self.anchor.is_some() => self.apply_tool(),
            (MouseEventKind::ScrollUp, _) => self.scroll(point, (0, -1)),
            (MouseEventKind::ScrollDown, _) => self.scroll(point, (0, 1)),
            (MouseEventKind::ScrollLeft, Some(_)) => self.scroll(point, (-1, 0)),
            (MouseEventKind::ScrollRight, Some(_)) => self.scroll(point, (1, 0)),
            _ => {}
        }
    }

    fn tile_at(&self, point: Position) -> Option<Pos> {
        let inside = self.areas.inside(Panel::Map);
        let offset = inside
            .contains(point)
            .then(|| (((point.x - inside.x) / self.tile_width()).into(), (point.y - inside.y).into()))?;
        Some(self.viewport().at.shifted(offset).clamped(self.frame.map_size))
    }

    fn panel_at(&self, point: Position) -> Option<Panel> {
        Panel::ALL.into_iter().find(|&panel| self.areas.of(panel).contains(point))
    }

    /// Does not scroll, so that the map stays still under the pointer.
    fn press_tile(&mut self, tile: Pos) {
        let is_second_click = self.cursor == tile;
        (self.cursor, self.focus, self.follow, self.notice) = (tile, Panel::Map, false, None);
        match (self.tool, self.steered()) {
            (Some(_), _) => self.anchor = Some(tile),
            (None, Some(_)) if is_second_click => self.open_menu(Menu::Act),
            (None, Some(_)) => self.walk_to_cursor(),
            (None, None) => self.select_at_cursor(),
        }
    }

    fn click(&mut self, point: Position) {
        let hit = self.hits.iter().rev().find(|hit| hit.area.contains(point)).copied();
        match (self.overlay, hit, self.panel_at(point)) {
            (Some(Overlay::Menu { menu, column, .. }), Some(hit), _) => {
                let (row, column) = (hit.row, hit.column.unwrap_or(column));
                self.overlay = Some(Overlay::Menu { menu, row, column });
                self.perform(match (menu, hit.column) {
                    (Menu::Stock, Some(side)) => Action::Move(if side == 0 { -1 } else { 1 }, 0, false),
                    (Menu::Stock | Menu::Jobs, None) => return,
                    _ => Action::Confirm,
                });
            }
            (Some(_), ..) => self.overlay = None,
            (None, ..) if self.areas.keys.contains(point) => hit
                .and_then(|hit| self.key_bar_action(hit.row))
                .into_iter()
                .for_each(|action| self.perform(action)),
            // A click on the shared title of a small screen's tabs turns to the next.
            (None, _, Some(panel))
                if self.areas.is_compact && panel == self.tab && point.y == self.areas.of(panel).y =>
            {
                self.set_focus(Panel::ALL.get(panel as usize + 1).copied().unwrap_or(Panel::Scores));
            }
            (None, hit, Some(panel)) => {
                let is_second_click =
                    self.focus == panel && hit.is_some_and(|hit| hit.row == self.row(panel));
                self.set_focus(panel);
                match hit {
                    Some(_) if is_second_click => self.confirm(),
                    Some(hit) if panel == Panel::Colonists => self.select(hit.row),
                    Some(hit) => self.rows[panel as usize] = hit.row,
                    None => {}
                }
            }
            (None, _, None) => {}
        }
    }

    fn key_bar_action(&self, place: usize) -> Option<Action> {
        super::keymap::on_bar(&self.contexts())
            .get(place)
            .map_or(Some(Action::Help), |binding| binding.action())
    }

    fn scroll(&mut self, point: Position, (dx, dy): (i32, i32)) {
        match (self.overlay, self.panel_at(point)) {
            (None, Some(Panel::Map)) => {
                let view = self.viewport();
                self.follow = false;
                self.centre = view.at.shifted((view.size.width / 2 + 3 * dx, view.size.height / 2 + 3 * dy));
                self.cursor = self.viewport().nearest(self.cursor).clamped(self.frame.map_size);
            }
            (None, None) => {}
            (overlay, panel) => {
                if let Some(panel) = panel.filter(|_| overlay.is_none()) {
                    self.set_focus(panel);
                }
                self.perform(Action::Move(0, dy, false));
            }
        }
    }
}

//! What the mouse does.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;

use super::app::{App, Hit, Overlay};
use super::inspector::View;
use super::keys::Action;
use super::layout::Panel;
use super::menus::Menu;
use crate::base::Pos;
use crate::game::{Request, Seek};

impl App {
    pub fn mouse(&mut self, event: MouseEvent) {
        let point = Position::new(event.column, event.row);
        let tile = self.tile_at(point).filter(|_| self.overlay.is_none() && self.inspector.is_none());
        let is_held = matches!(
            event.kind,
            MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left)
        );
        if let Some(tick) =
            self.tick_at(point).filter(|_| is_held && self.overlay.is_none() && self.inspector.is_none())
        {
            self.set_focus(Panel::Timeline);
            return self.request(Request::Seek(Seek::To(tick)));
        }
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
            (None, Some(hit), _) if self.inspector.is_some() && !self.areas.keys.contains(point) => {
                self.click_inspector(hit)
            }
            (None, ..) if self.areas.keys.contains(point) => {
                if let Some(action) = hit.and_then(|hit| self.key_bar_action(hit.row)) {
                    self.perform(action);
                }
            }
            (None, None, _) if self.inspector.is_some() => {}
            // A click on the shared title of a small screen's tabs turns to the next.
            (None, _, Some(panel))
                if self.areas.is_compact && panel == self.tab && point.y == self.areas.of(panel).y =>
            {
                self.set_focus(if panel == Panel::Log {
                    Panel::Scores
                } else {
                    Panel::ALL[panel as usize + 1]
                });
            }
            (None, hit, Some(panel)) => {
                let is_second_click =
                    self.focus == panel && hit.is_some_and(|hit| hit.row == self.row(panel));
                self.set_focus(panel);
                match hit {
                    Some(_) if is_second_click => self.confirm(),
                    Some(hit) => self.set_row(panel, hit.row),
                    None => {}
                }
            }
            (None, _, None) => {}
        }
    }

    fn click_inspector(&mut self, hit: Hit) {
        let is_in_view = self.inspector_areas().view.intersects(hit.area);
        let Some(inspector) = &mut self.inspector else { return };
        let is_second_click = inspector.is_in_view && inspector.row == hit.row;
        inspector.is_in_view = is_in_view;
        match hit.column {
            Some(tab) if !is_in_view => self.perform(Action::Show(View::ALL[tab].0)),
            None if !is_in_view => {
                inspector.target = 0;
                self.highlight_goal(hit.row);
            }
            Some(side) => {
                inspector.row = hit.row;
                self.perform(Action::Move(if side == 0 { -1 } else { 1 }, 0, false));
            }
            None if is_second_click => self.perform(Action::Confirm),
            None => inspector.row = hit.row,
        }
    }

    fn key_bar_action(&self, place: usize) -> Option<Action> {
        self.keys
            .on_bar(&self.contexts())
            .get(place)
            .map_or(Some(Action::Help), |binding| binding.actions.last().copied())
    }

    fn scroll(&mut self, point: Position, (dx, dy): (i32, i32)) {
        let is_in_view = self.inspector_areas().view.contains(point);
        match (self.overlay, self.panel_at(point)) {
            (Some(Overlay::Naming | Overlay::Finding), _) => {}
            (None, _) if let Some(inspector) = &mut self.inspector => {
                inspector.is_in_view = is_in_view;
                self.perform(Action::Move(0, dy, false));
            }
            (None, Some(Panel::Timeline)) => {
                self.set_focus(Panel::Timeline);
                self.perform(Action::Move(dy, 0, false));
            }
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

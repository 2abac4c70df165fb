//! The whole land, to pick a part of it to look at.

use crossterm::event::{MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::{Position, Rect as Area};
use ratatui::style::Style;
use ratatui::text::Span;

use crate::base::{Pos, Rect};
use crate::rules::Hue;
use crate::tui::component::{Component, Hint, Response};
use crate::tui::intent::Intent;
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface};
use crate::tui::paint::Atlas;
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

pub struct WholeLand {
    centre: Pos,
    room: Area,
}

impl WholeLand {
    pub fn new(ui: &Shared) -> Self {
        Self { centre: ui.frame.view_request.centre, room: Area::default() }
    }

    fn frame(&self, ui: &Shared) -> Rect {
        Rect::around(self.centre, ui.frame.view_request.viewport, ui.frame.map_size)
    }
}

impl Component for WholeLand {
    fn draw(&mut self, area: Area, ui: &Shared, surface: &mut Surface) {
        surface.clear(area, Style::new());
        surface.target(area, Click::Inside);
        self.room = area;
        let Some(overview) = &ui.frame.overview else { return };
        let atlas = Atlas::new(overview, area);
        atlas.paint(Some(self.frame(ui)), &ui.frame.rules, ui.theme, surface.buffer);
        for point in
            ui.frame.threats.iter().filter(|it| it.is_coming).filter_map(|threat| atlas.point_of(threat.at))
        {
            surface.put(
                &mut Area::new(point.x, point.y, 1, 1),
                Span::styled("?", ui.theme.chip(Hue::Yellow)),
                None,
            );
        }
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        vec![Context::Overview]
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(dx, dy, is_far) => {
                let stride = (ui.frame.map_size.height / if is_far { 6 } else { 24 }).max(1);
                let frame = self.frame(ui);
                let middle = frame.at.shifted((frame.size.width / 2, frame.size.height / 2));
                self.centre =
                    middle.shifted((dx.signum() * stride, dy.signum() * stride)).clamped(ui.frame.map_size);
                return Response::Handled;
            }
            Action::Confirm => ui.post(Intent::Show(self.centre)),
            Action::Overview => {}
            _ => return Response::Ignored,
        }
        Response::Close
    }

    fn point(&mut self, mouse: MouseEvent, ui: &mut Shared) -> Response {
        let point = Position::new(mouse.column, mouse.row);
        let Some(at) = ui.frame.overview.as_ref().and_then(|it| Atlas::new(it, self.room).tile_at(point))
        else {
            return Response::Ignored;
        };
        self.centre = at.clamped(ui.frame.map_size);
        if mouse.kind == MouseEventKind::Down(MouseButton::Left) {
            self.act(Action::Confirm, ui)
        } else {
            Response::Ignored
        }
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.overview = Some(Atlas::room(self.room));
    }

    fn hint(&self, _: &Shared) -> Option<Hint> {
        Hint::new(Hue::Grey, "The whole land. Move the frame and press <confirm>, or click, to go there.")
    }
}

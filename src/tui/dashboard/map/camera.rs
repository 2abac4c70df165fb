//! Which part of the land is on the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};

use crate::base::{Pos, Rect, Size};
use crate::tui::paint::Canvas;
use crate::tui::shared::Shared;

pub struct Camera {
    pub centre: Pos,
    /// It keeps the selected NPC in the middle.
    pub follows: bool,
    pub is_zoomed_out: bool,
    /// Where the map was last drawn.
    pub area: Area,
}

impl Camera {
    pub fn new(centre: Pos) -> Self {
        Self { centre, follows: false, is_zoomed_out: false, area: Area::default() }
    }

    fn tile_width(&self) -> u16 {
        if self.is_zoomed_out { 1 } else { 2 }
    }

    /// The tiles on screen.
    pub fn view(&self, ui: &Shared) -> Rect {
        let size = Size::new((self.area.width / self.tile_width()).into(), self.area.height.into());
        Rect::around(self.centre, size, ui.frame.map_size)
    }

    pub fn canvas<'a>(&self, ui: &Shared, buffer: &'a mut Buffer) -> Canvas<'a> {
        Canvas {
            buffer,
            area: self.area,
            view: self.view(ui),
            tile_width: self.tile_width(),
            theme: ui.theme,
        }
    }

    pub fn tile_at(&self, point: Position, ui: &Shared) -> Option<Pos> {
        let offset = self.area.contains(point).then(|| {
            (((point.x - self.area.x) / self.tile_width()).into(), (point.y - self.area.y).into())
        })?;
        Some(self.view(ui).at.shifted(offset).clamped(ui.frame.map_size))
    }

    pub fn look_at(&mut self, at: Pos) {
        (self.centre, self.follows) = (at, false);
    }

    /// The cursor is carried along at the edge.
    pub fn pan(&mut self, (dx, dy): (i32, i32), ui: &mut Shared) {
        let view = self.view(ui);
        self.look_at(view.at.shifted((view.size.width / 2 + dx, view.size.height / 2 + dy)));
        ui.cursor = self.view(ui).nearest(ui.cursor).clamped(ui.frame.map_size);
    }

    /// Scrolls no more than is needed to keep a place clear of the edges.
    pub fn keep_in_view(&mut self, at: Pos, ui: &mut Shared) {
        let view = self.view(ui);
        let safe = view.grown(-(view.size.width.min(view.size.height) / 5)).nearest(at);
        self.pan((at.x - safe.x, at.y - safe.y), ui);
        ui.cursor = at;
    }
}

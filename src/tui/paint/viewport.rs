//! Which tiles fall on which cells of the screen.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect as Area};

use super::Canvas;
use crate::base::{Pos, Rect, Size};
use crate::tui::theme::Theme;

pub struct Viewport {
    pub centre: Pos,
    pub is_zoomed_out: bool,
    /// Where the map was last drawn.
    pub area: Area,
}

impl Viewport {
    pub fn new(centre: Pos) -> Self {
        Self { centre, is_zoomed_out: false, area: Area::default() }
    }

    fn tile_width(&self) -> u16 {
        if self.is_zoomed_out { 1 } else { 2 }
    }

    /// The tiles on screen, on a map of this size.
    pub fn view(&self, map: Size) -> Rect {
        let size = Size::new((self.area.width / self.tile_width()).into(), self.area.height.into());
        Rect::around(self.centre, size, map)
    }

    pub fn canvas<'a>(&self, map: Size, theme: Theme, buffer: &'a mut Buffer) -> Canvas<'a> {
        Canvas { buffer, area: self.area, view: self.view(map), tile_width: self.tile_width(), theme }
    }

    /// It may be off the edge of a small map.
    pub fn tile_at(&self, point: Position, map: Size) -> Option<Pos> {
        let offset = self.area.contains(point).then(|| {
            (((point.x - self.area.x) / self.tile_width()).into(), (point.y - self.area.y).into())
        })?;
        Some(self.view(map).at.shifted(offset))
    }

    /// Scrolls, and carries the cursor along at the edge.
    pub fn pan(&mut self, (dx, dy): (i32, i32), map: Size, cursor: &mut Pos) {
        let view = self.view(map);
        self.centre = view.at.shifted((view.size.width / 2 + dx, view.size.height / 2 + dy));
        *cursor = self.view(map).nearest(*cursor).clamped(map);
    }

    /// Scrolls no more than is needed to keep a place clear of the edges.
    pub fn keep_in_view(&mut self, mut at: Pos, map: Size) {
        let view = self.view(map);
        let safe = view.grown(-(view.size.width.min(view.size.height) / 5)).nearest(at);
        self.pan((at.x - safe.x, at.y - safe.y), map, &mut at);
    }
}

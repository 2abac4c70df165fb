//! The game's view of the map, which can follow someone, or a fight.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;

use crate::base::{Pos, Rect};
use crate::tui::paint::{Canvas, Viewport};
use crate::tui::shared::Shared;
use crate::view::Frame;

pub struct Camera {
    pub viewport: Viewport,
    /// It keeps the selected NPC in the middle.
    pub follows: bool,
    /// Where the fight was when blows were last being struck in this attack.
    last_front: Option<Pos>,
}

impl Camera {
    pub fn new(centre: Pos) -> Self {
        Self { viewport: Viewport::new(centre), follows: false, last_front: None }
    }

    pub fn view(&self, ui: &Shared) -> Rect {
        self.viewport.view(ui.frame.map_size)
    }

    pub fn canvas<'a>(&self, ui: &Shared, buffer: &'a mut Buffer) -> Canvas<'a> {
        self.viewport.canvas(ui.frame.map_size, ui.theme, buffer)
    }

    pub fn tile_at(&self, point: Position, ui: &Shared) -> Option<Pos> {
        Some(self.viewport.tile_at(point, ui.frame.map_size)?.clamped(ui.frame.map_size))
    }

    /// Whether a place is in view, and not so near the edge that a fight there would be half out of sight.
    pub fn shows_well(&self, at: Pos, ui: &Shared) -> bool {
        let view = self.view(ui);
        let around = Rect::tile(at).grown((view.size.height / 5).max(1)).clipped(ui.frame.map_size);
        around.rim().all(|tile| view.contains(tile))
    }

    /// Where the fight is, if it has just moved or begun out of the sight of a player who was watching the attack.
    /// One who has looked away is left to look.
    pub fn fight_leaving_view(&mut self, before: &Frame, ui: &Shared) -> Option<Pos> {
        self.last_front = self.last_front.filter(|_| ui.frame.tally.is_some());
        let front = ui.frame.tally?.front?;
        let sees_an_enemy = || before.threats.iter().any(|it| !it.is_coming && self.view(ui).contains(it.at));
        let was_watching = match before.tally?.front {
            Some(at) => self.shows_well(at, ui),
            None => sees_an_enemy() || self.last_front.is_some_and(|at| self.shows_well(at, ui)),
        };
        self.last_front = Some(front);
        Some(front).filter(|&at| was_watching && !self.shows_well(at, ui))
    }

    pub fn look_at(&mut self, at: Pos) {
        (self.viewport.centre, self.follows) = (at, false);
    }

    pub fn pan(&mut self, by: (i32, i32), ui: &mut Shared) {
        self.viewport.pan(by, ui.frame.map_size, &mut ui.cursor);
        self.follows = false;
    }

    pub fn keep_in_view(&mut self, at: Pos, ui: &mut Shared) {
        self.viewport.keep_in_view(at, ui.frame.map_size);
        (ui.cursor, self.follows) = (at, false);
    }
}

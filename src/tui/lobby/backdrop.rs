//! The village behind the start screen. It is a real world, run by the same engine as any game.

use ratatui::layout::Rect as Area;

use crate::base::{Pos, Rect, Size, TICKS_PER_DAY};
use crate::sim::Sim;
use crate::tui::kit::Surface;
use crate::tui::paint::Canvas;
use crate::view::{Journal, Picture, Tokens, ViewRequest};

const WORLD: &str = include_str!("../../../worlds/start-screen.toml");
/// It opens as the light begins to go, and starts afresh before its stores run out.
const OPENS_AT: u32 = 850;
const LASTS: u32 = 2 * TICKS_PER_DAY;

pub struct Backdrop {
    opening: Sim,
    sim: Sim,
    tokens: Tokens,
    phase: u32,
}

impl Backdrop {
    pub fn new() -> Option<Self> {
        let (mut sim, mut tokens) =
            (crate::files::from_text("start-screen", WORLD, None).ok()?.sim, Tokens::default());
        (0..OPENS_AT).for_each(|_| sim.step());
        sim.take_events();
        tokens.update(sim.world());
        Some(Self { opening: sim.clone(), sim, tokens, phase: 0 })
    }

    /// It runs at half of a game's usual speed.
    pub fn advance(&mut self) {
        self.phase = self.phase.wrapping_add(1);
        if self.sim.now().0 >= OPENS_AT + LASTS {
            self.sim = self.opening.clone();
        } else if self.phase.is_multiple_of(2) {
            self.sim.step();
            self.sim.take_events();
        }
    }

    pub fn draw(&self, area: Area, surface: &mut Surface) {
        let (world, viewport) = (self.sim.world(), Size::new((area.width / 2).into(), area.height.into()));
        // The hearth is in the middle of what the menu leaves free.
        let hearth = world.centre_of(Default::default()).unwrap_or_default();
        let centre = Pos::new(hearth.x - 11, hearth.y + 2);
        let request = ViewRequest { centre, viewport, ..ViewRequest::default() };
        let picture = Picture::take(self.sim.scene(), &request, &self.tokens, &Journal::default());
        let view = Rect::around(centre, viewport, world.size());
        let mut canvas = Canvas { buffer: surface.buffer, area, view, tile_width: 2, theme: surface.theme };
        canvas.paint_land(&picture, &world.rules, self.phase);
        canvas.paint_people(&picture, None);
    }
}

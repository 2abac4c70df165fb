//! A page to read, which scrolls and may have tabs.

use ratatui::layout::Rect;
use ratatui::text::Line;

use crate::tui::component::{Component, Response};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Surface, stepped};
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

/// What differs from one page to another.
pub trait Reading {
    /// The key that opened it closes it too.
    const KEY: Option<Action>;
    const TABS: &[&str] = &[];
    const CONTEXTS: &[Context] = &[Context::Page];
    const WIDEST: usize = 100;

    fn title(&self, ui: &Shared) -> String;

    /// `room` is the most that shows at once.
    fn lines(&self, tab: usize, room: Rect, ui: &Shared) -> Vec<Line<'static>>;

    fn ask(&self, _tab: usize, _request: &mut ViewRequest) {}
}

pub struct Page<R> {
    reading: R,
    tab: usize,
    scroll: usize,
}

impl<R: Reading> Page<R> {
    pub fn new(reading: R) -> Self {
        Self { reading, tab: 0, scroll: 0 }
    }
}

impl<R: Reading> Component for Page<R> {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let tabs = if R::TABS.is_empty() { 0 } else { 2 };
        let room = Rect::new(
            0,
            0,
            area.width.saturating_sub(4).min(R::WIDEST as u16),
            area.height.saturating_sub(2 + tabs),
        );
        let lines = self.reading.lines(self.tab, room, ui);
        // Tabs are all one size, so that the box stays still.
        let height = if tabs > 0 { area.height.into() } else { lines.len() };
        let mut inside = surface.window(area, &self.reading.title(ui), room.width.into(), height);
        surface.tabs(&mut inside.clone(), R::TABS, self.tab, Click::Tab);
        (inside.y, inside.height) = (inside.y + tabs.min(inside.height), inside.height.saturating_sub(tabs));
        self.scroll = surface.scrolled(inside, lines, self.scroll);
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        R::TABS.first().map(|_| Context::Leafing).into_iter().chain(R::CONTEXTS.iter().copied()).collect()
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        match action {
            Action::Move(0, dy, is_far) => self.scroll = stepped(self.scroll, dy, is_far, usize::MAX),
            Action::Move(by, ..) | Action::Focus(by) if !R::TABS.is_empty() => {
                return self
                    .click(Click::Tab((self.tab as i32 + by).rem_euclid(R::TABS.len() as i32) as usize), ui);
            }
            _ if action == Action::Confirm || Some(action) == R::KEY => return Response::Close,
            _ => return Response::Ignored,
        }
        Response::Handled
    }

    fn click(&mut self, click: Click, _: &mut Shared) -> Response {
        let Click::Tab(tab) = click else { return Response::Ignored };
        (self.tab, self.scroll) = (tab, 0);
        Response::Handled
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        self.reading.ask(self.tab, request);
    }
}

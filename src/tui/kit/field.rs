//! One line of text that is being typed.

use crossterm::event::{Event, KeyCode, KeyEvent};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;
use tui_input::backend::crossterm::EventHandler;
use tui_input::{Input, InputRequest};

use super::surface::Surface;
use crate::base::text::is_printable;

const LONGEST: usize = 200;

#[derive(Default)]
pub struct Field {
    input: Input,
    /// The text is only a suggestion, which typing replaces as it would a selection.
    is_suggestion: bool,
}

impl Field {
    pub fn new(text: &str) -> Self {
        Self { input: Input::new(text.to_owned()), is_suggestion: false }
    }

    pub fn suggesting(text: &str) -> Self {
        Self { is_suggestion: true, ..Self::new(text) }
    }

    pub fn text(&self) -> &str {
        self.input.value()
    }

    pub fn key(&mut self, key: KeyEvent) {
        let is_suggestion = std::mem::take(&mut self.is_suggestion);
        match key.code {
            KeyCode::Char(letter) if !is_printable(letter) || self.text().len() >= LONGEST => return,
            KeyCode::Char(_) if is_suggestion => self.input.reset(),
            _ => {}
        }
        self.input.handle_event(&Event::Key(key));
    }

    /// Line breaks become spaces, so that a paste never confirms anything.
    pub fn paste(&mut self, text: &str) {
        if std::mem::take(&mut self.is_suggestion) {
            self.input.reset();
        }
        let letters = text.trim().chars().map(|letter| if letter.is_whitespace() { ' ' } else { letter });
        for letter in
            letters.filter(|&letter| is_printable(letter)).take(LONGEST.saturating_sub(self.text().len()))
        {
            self.input.handle(InputRequest::InsertChar(letter));
        }
    }

    pub fn draw(&self, area: Rect, surface: &mut Surface) {
        let area = Rect { height: area.height.min(1), ..area };
        let scroll = self.input.visual_scroll(usize::from(area.width).saturating_sub(1));
        let shown = String::from_iter(self.text().chars().skip(scroll));
        surface.clear(area, surface.theme.band());
        surface.lines(
            area,
            [Line::from(ratatui::text::Span::styled(
                shown,
                if self.is_suggestion { Style::new().underlined() } else { Style::new().bold() },
            ))],
        );
        let x = area.x.saturating_add(self.input.visual_cursor().saturating_sub(scroll) as u16);
        surface.buffer.set_style(Rect { x, width: 1, ..area }.intersection(area), Style::new().reversed());
    }
}

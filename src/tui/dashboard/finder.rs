//! The words that a list is narrowed by.

use crossterm::event::{KeyCode, KeyEvent};

use crate::rules::Hue;
use crate::tui::component::{Hint, Response};
use crate::tui::kit::Field;

#[derive(Default)]
pub struct Finder {
    field: Field,
    /// The keys go to the field, and the list narrows at each.
    pub is_typing: bool,
}

impl Finder {
    pub fn text(&self) -> &str {
        self.field.text()
    }

    /// Says whether there was anything to clear.
    pub fn clear(&mut self) -> bool {
        !std::mem::take(self).text().is_empty()
    }

    pub fn key(&mut self, key: KeyEvent) -> Response {
        match key.code {
            _ if !self.is_typing => return Response::Ignored,
            KeyCode::Enter => self.is_typing = false,
            KeyCode::Esc => _ = self.clear(),
            _ => self.field.key(key),
        }
        Response::Handled
    }

    pub fn paste(&mut self, text: &str) {
        if self.is_typing {
            self.field.paste(text);
        }
    }

    /// `what` says what can be typed.
    pub fn hint(&self, what: &str) -> Option<Hint> {
        Hint::new(Hue::Orange, format!("Find {what}: {}_   Enter keeps, Esc clears", self.text()))
            .filter(|_| self.is_typing)
    }
}

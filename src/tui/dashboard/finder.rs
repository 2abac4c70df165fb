//! The words that a list is narrowed by.

use crossterm::event::{KeyCode, KeyEvent};

use crate::tui::kit::Field;

#[derive(Default)]
pub struct Finder {
    pub field: Field,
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

    pub fn key(&mut self, key: KeyEvent) {
        match key.code {
            KeyCode::Enter => self.is_typing = false,
            KeyCode::Esc => _ = self.clear(),
            _ => self.field.key(key),
        }
    }
}

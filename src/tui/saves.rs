//! Naming a save, and the browser of saves.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::app::{App, Overlay};
use super::keys::Key;
use crate::files::file_stem;
use crate::game::Request;

impl App {
    pub fn ask_for_name(&mut self) {
        let suggested = self
            .save_name
            .clone()
            .unwrap_or_else(|| format!("{} day {}", self.frame.name, self.frame.status.present.day()));
        (self.typed, self.is_name_fresh) = (Input::new(suggested), true);
        self.overlay = Some(Overlay::Naming);
    }

    /// Whether saving under the name that has been typed would replace a save.
    pub fn is_name_taken(&self) -> bool {
        self.frame.status.saves.iter().any(|save| save.name == file_stem(self.typed.value()))
    }

    /// Every key is text here, so the keymap does not apply.
    pub fn type_name(&mut self, key: KeyEvent) {
        let was_warned = std::mem::take(&mut self.is_sure);
        match key.code {
            _ if let Some(action) = Key::from(key).fixed_action() => self.perform(action),
            KeyCode::Esc => self.overlay = None,
            KeyCode::Enter if self.is_name_taken() && !was_warned => self.is_sure = true,
            KeyCode::Enter => {
                let name = self.typed.value().to_owned();
                (self.overlay, self.save_name) = (None, Some(name.clone()));
                self.request(Request::Save { name, replace: was_warned });
            }
            code => {
                // Typing replaces the suggestion, as it would a selected text.
                if std::mem::take(&mut self.is_name_fresh) && matches!(code, KeyCode::Char(_)) {
                    self.typed.reset();
                }
                self.typed.handle_event(&Event::Key(key));
            }
        }
    }

    pub fn open_save(&mut self, row: usize) {
        if let Some(path) = self.frame.status.saves.get(row).map(|save| save.path.clone()) {
            self.overlay = None;
            self.request(Request::Open(path));
        }
    }

    pub fn delete_save(&mut self, row: usize, is_second_press: bool) {
        let Some(save) = self.frame.status.saves.get(row).cloned() else { return };
        if is_second_press {
            self.last_action = None;
            self.request(Request::Delete(save.path));
        } else {
            self.complain(&format!("Press <cancel> again to delete {} for good.", save.name));
        }
    }
}

//! Typing a filter for the list of colonists, or of tasks.

use crossterm::event::{Event, KeyCode, KeyEvent};
use tui_input::Input;
use tui_input::backend::crossterm::EventHandler;

use super::app::{App, Overlay};
use super::keys::Key;
use super::layout::Panel;
use crate::base::text::printable;

impl App {
    /// Of the tasks if they have the focus, and otherwise of the colonists.
    pub fn filter(&mut self) -> &mut String {
        if self.focus == Panel::Tasks { &mut self.filters.tasks } else { &mut self.filters.colonists }
    }

    pub fn start_finding(&mut self) {
        if self.focus != Panel::Tasks {
            self.set_focus(Panel::Colonists);
        }
        (self.typed, self.overlay) = (Input::new(self.filter().clone()), Some(Overlay::Finding));
    }

    /// The list narrows at each key.
    pub fn type_filter(&mut self, key: KeyEvent) {
        match key.code {
            _ if let Some(action) = Key::from(key).fixed_action() => return self.perform(action),
            KeyCode::Enter => self.overlay = None,
            KeyCode::Esc => (self.typed, self.overlay) = (Input::default(), None),
            _ => drop(self.typed.handle_event(&Event::Key(key))),
        }
        *self.filter() = printable(self.typed.value());
        self.rows[Panel::Tasks as usize] = 0;
    }

    pub fn finding_prompt(&self) -> String {
        let what =
            if self.focus == Panel::Tasks { "a kind, item or holder" } else { "a name, goal, job or trait" };
        format!("Find {what}: {}_   Enter keeps, Esc clears", printable(self.typed.value()))
    }
}

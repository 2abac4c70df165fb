//! Naming a save.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::Length;
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::files::file_stem;
use crate::game::Request;
use crate::rules::Hue;
use crate::tui::component::{Component, Response};
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Field, Surface};
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

pub struct Naming {
    name: Field,
    /// The player has been told that the name is taken.
    is_warned: bool,
}

impl Naming {
    pub fn new(ui: &Shared) -> Self {
        let usual = || format!("{} day {}", ui.frame.name, ui.frame.status.present.day());
        Self { name: Field::suggesting(&ui.save_name.clone().unwrap_or_else(usual)), is_warned: false }
    }

    fn is_taken(&self, ui: &Shared) -> bool {
        ui.frame.status.saves.iter().any(|save| save.name == file_stem(self.name.text()))
    }
}

impl Component for Naming {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let [field, _, note, mut buttons] =
            Layout::vertical([Length(1); 4]).areas(surface.window(area, "Save as", 56, 4));
        let (theme, stem) = (ui.theme, file_stem(self.name.text()));
        self.name.draw(field, surface);
        let line = match (self.is_taken(ui), self.is_warned) {
            (true, true) => Line::styled(format!("Enter again replaces {stem}.save."), theme.warning()),
            (true, false) => Line::styled(format!("{stem}.save exists already."), theme.accent()),
            (false, _) => Line::styled(format!("It will be {stem}.save."), theme.faint()),
        };
        surface.lines(note, [line]);
        surface.put(
            &mut buttons,
            Span::styled(" Enter saves ", theme.chip(Hue::Orange)),
            Some(Click::Act(Action::Confirm)),
        );
        surface.put(
            &mut buttons,
            Span::styled("  Esc goes back", theme.faint()),
            Some(Click::Act(Action::Back)),
        );
    }

    fn is_typing(&self) -> bool {
        true
    }

    /// Every key is text here, so the keymap does not apply.
    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        match key.code {
            KeyCode::Esc => return Response::Close,
            KeyCode::Enter => return self.act(Action::Confirm, ui),
            _ => self.name.key(key),
        }
        self.is_warned = false;
        Response::Handled
    }

    fn paste(&mut self, text: &str, _: &mut Shared) {
        self.name.paste(text);
        self.is_warned = false;
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        if action != Action::Confirm {
            return Response::Ignored;
        } else if self.is_taken(ui) && !self.is_warned {
            self.is_warned = true;
            return Response::Handled;
        }
        let name = ui.save_name.insert(self.name.text().to_owned()).clone();
        ui.request(Request::Save { name, replace: self.is_warned });
        Response::Close
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        request.lists_saves = true;
    }
}

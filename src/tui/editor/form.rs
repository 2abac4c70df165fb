//! A window with a few lines to type in.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Field, Surface, paragraph};

const WIDTH: usize = 62;
const LABEL: u16 = 11;

pub struct FormLine {
    label: &'static str,
    /// Shown while the line has the focus.
    example: String,
    before: String,
    field: Field,
    /// What the left and right arrows go through. With none, they move the cursor.
    choices: &'static [&'static str],
}

impl FormLine {
    pub fn new(label: &'static str, text: &str, example: impl Into<String>) -> Self {
        Self {
            label,
            example: example.into(),
            before: text.to_owned(),
            field: Field::new(text),
            choices: &[],
        }
    }

    /// Typing replaces the text.
    pub fn suggesting(self) -> Self {
        Self { field: Field::suggesting(&self.before), ..self }
    }

    pub fn offering(self, choices: &'static [&'static str]) -> Self {
        Self { choices, ..self }
    }

    fn key(&mut self, key: KeyEvent) {
        let (count, place) =
            (self.choices.len(), self.choices.iter().position(|it| *it == self.field.text()));
        let next = match key.code {
            KeyCode::Right if count > 0 => place.map_or(0, |it| it + 1),
            KeyCode::Left if count > 0 => place.unwrap_or(0) + count - 1,
            _ => return self.field.key(key),
        };
        self.field = Field::suggesting(self.choices[next % count]);
    }
}

pub struct Form {
    title: String,
    lines: Vec<FormLine>,
    pub row: usize,
    /// Why it was not accepted.
    pub problem: Option<String>,
}

impl Form {
    pub fn new(title: impl Into<String>, lines: Vec<FormLine>) -> Self {
        Self { title: title.into(), lines, row: 0, problem: None }
    }

    pub fn text(&self, row: usize) -> &str {
        self.lines[row].field.text().trim()
    }

    /// Gives `Confirm` or `Back` once it is done.
    pub fn key(&mut self, key: KeyEvent) -> Option<Action> {
        match key.code {
            KeyCode::Enter => return Some(Action::Confirm),
            KeyCode::Esc => return Some(Action::Back),
            KeyCode::Down | KeyCode::Tab => self.row = (self.row + 1) % self.lines.len(),
            KeyCode::Up | KeyCode::BackTab => self.row = (self.row + self.lines.len() - 1) % self.lines.len(),
            _ => self.lines[self.row].key(key),
        }
        None
    }

    pub fn paste(&mut self, text: &str) {
        self.lines[self.row].field.paste(text);
    }

    pub fn draw(&self, area: Rect, surface: &mut Surface) {
        let (theme, inside) = (surface.theme, surface.window(area, &self.title, WIDTH, self.lines.len() + 5));
        let [lines, _, note, mut buttons] =
            Layout::vertical([Length(self.lines.len() as u16), Length(1), Fill(1), Length(1)]).areas(inside);
        for ((row, line), area) in self.lines.iter().enumerate().zip(lines.rows()) {
            let [label, text] = Layout::horizontal([Length(LABEL), Fill(1)]).areas(area);
            surface.lines(
                label,
                [Line::styled(line.label, if row == self.row { theme.accent() } else { theme.faint() })],
            );
            match row == self.row {
                true => line.field.draw(text, surface),
                false => surface.lines(text, [Line::raw(line.field.text())]),
            }
            surface.target(area, Click::Row(row));
        }
        let (text, style) = self
            .problem
            .as_ref()
            .map_or((&self.lines[self.row].example, theme.faint()), |it| (it, theme.warning()));
        surface.lines(note, paragraph(text, note.width.into(), style));
        surface.put(
            &mut buttons,
            Span::styled(" Enter accepts ", theme.chip(Hue::Orange)),
            Some(Click::Act(Action::Confirm)),
        );
        surface.put(
            &mut buttons,
            Span::styled("  Esc goes back", theme.faint()),
            Some(Click::Act(Action::Back)),
        );
        surface.put(
            &mut buttons,
            Span::styled(if self.lines.len() > 1 { "  Tab moves" } else { "" }, theme.faint()),
            None,
        );
    }
}

//! A menu: rows to choose from with the arrows, a hotkey or the mouse, and a note on the one in hand.

use crossterm::event::KeyEvent;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::text::{Line, Span};

use crate::base::text::capitalised;
use crate::tui::component::{Component, Response};
use crate::tui::keys::{Action, Context};
use crate::tui::kit::{Click, Entry, Surface, hotkeys, pressed, stepped, wrap};
use crate::tui::shared::Shared;
use crate::view::ViewRequest;

const NOTE_LINES: usize = 3;
const GUTTER: usize = 2;

pub struct Choice {
    /// Its hotkey is taken from this.
    pub name: String,
    /// Hotkeys are given out in this order, so that a row which moves keeps its own.
    pub turn: usize,
    /// Rows of one group are listed under a heading.
    pub group: String,
    pub line: Line<'static>,
    pub note: String,
}

impl Choice {
    pub fn new(name: impl Into<String>, note: impl Into<String>) -> Self {
        let name = name.into();
        Self { line: Line::raw(name.clone()), name, turn: 0, group: String::new(), note: note.into() }
    }
}

/// What differs from one menu to another.
pub trait Choices {
    const CONTEXTS: &[Context] = &[Context::Menu];
    const HAS_HOTKEYS: bool = true;

    fn title(&self, ui: &Shared) -> String;

    fn choices(&self, ui: &Shared) -> Vec<Choice>;

    fn choose(&mut self, row: usize, ui: &mut Shared) -> Response;

    /// The row that it opens at.
    fn first_row(&self, _ui: &Shared) -> usize {
        0
    }

    /// A menu that has pages says which is open, so that turning to another goes to its first row.
    fn page(&self) -> Option<usize> {
        None
    }

    /// The note while there is nothing to choose.
    fn if_empty(&self) -> &'static str {
        "There is nothing to choose from."
    }

    /// Any action but moving and choosing.
    fn act(&mut self, _action: Action, _row: usize, _ui: &mut Shared) -> Response {
        Response::Ignored
    }

    fn ask(&self, _request: &mut ViewRequest) {}
}

pub struct Menu<C> {
    choices: C,
    row: usize,
    /// Where a long menu is in two columns, the first row of the second.
    fold: Option<usize>,
}

impl<C: Choices> Menu<C> {
    pub fn new(choices: C, ui: &Shared) -> Self {
        Self { row: choices.first_row(ui), choices, fold: None }
    }

    fn hotkeys(choices: &[Choice], ui: &Shared) -> Vec<Option<char>> {
        let mut rows = Vec::from_iter((0..choices.len()).filter(|_| C::HAS_HOTKEYS));
        rows.sort_by_key(|&row| choices[row].turn);
        let names = Vec::from_iter(rows.iter().map(|&row| choices[row].name.clone()));
        let letters = hotkeys(&names, &ui.settings.keys, &[C::CONTEXTS, &[Context::Always]].concat());
        let mut given = Vec::from_iter(rows.into_iter().zip(letters));
        given.sort();
        given.into_iter().map(|(_, letter)| letter).collect()
    }

    fn entries(choices: &[Choice], ui: &Shared) -> Vec<Entry> {
        let (hotkeys, mut entries) = (Self::hotkeys(choices, ui), Vec::new());
        for (row, choice) in choices.iter().enumerate() {
            if !choice.group.is_empty() && (row == 0 || choices[row - 1].group != choice.group) {
                entries.push(Entry::heading(Line::styled(capitalised(&choice.group), ui.theme.faint())));
            }
            let mut line = choice.line.clone();
            if let Some(hotkey) = hotkeys.get(row) {
                line.spans.insert(0, Span::styled(format!("{} ", hotkey.unwrap_or(' ')), ui.theme.accent()));
            }
            entries.push(Entry::row(row, line));
        }
        entries
    }
}

impl<C: Choices> Component for Menu<C> {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface) {
        let (choices, title) = (self.choices.choices(ui), self.choices.title(ui));
        let mut entries = Self::entries(&choices, ui);
        let column = entries.iter().map(|entry| entry.line.width()).max().unwrap_or(0).max(20);
        let is_folded = entries.len() > 16 && 2 * column + GUTTER + 4 <= area.width.into();
        // A column begins at a heading, if there is one near the middle.
        let middle = entries.len().div_ceil(2);
        let fold = (middle.saturating_sub(2)..entries.len().min(middle + 3))
            .find(|&place| entries[place].row.is_none());
        let second = if is_folded { entries.split_off(fold.unwrap_or(middle)) } else { Vec::new() };
        self.fold = second.iter().find_map(|entry| entry.row);
        let width = if is_folded { 2 * column + GUTTER } else { column.max(title.len() + 4).max(44) };
        let inside = surface.window(area, &title, width, entries.len().max(second.len()) + 1 + NOTE_LINES);
        let [lists, _, foot] =
            Layout::vertical([Fill(1), Length(1), Length(NOTE_LINES as u16)]).areas(inside);
        let [left, _, right] = Layout::horizontal([Fill(1), Length(GUTTER as u16), Fill(1)]).areas(lists);
        surface.list(if is_folded { left } else { lists }, entries, Some(self.row));
        surface.list(right, second, Some(self.row));
        let note = choices.get(self.row).map_or(self.choices.if_empty(), |choice| &choice.note);
        surface.lines(foot, wrap(&ui.with_keys(note), foot.width.into()).into_iter().map(Line::raw));
    }

    fn contexts(&self, _: &Shared) -> Vec<Context> {
        C::CONTEXTS.to_vec()
    }

    fn key(&mut self, key: KeyEvent, ui: &mut Shared) -> Response {
        match pressed(&Self::hotkeys(&self.choices.choices(ui), ui), key) {
            Some(row) => self.click(Click::Row(row), ui),
            None => Response::Ignored,
        }
    }

    fn act(&mut self, action: Action, ui: &mut Shared) -> Response {
        let (length, page) = (self.choices.choices(ui).len(), self.choices.page());
        let mut response = Response::Handled;
        self.row = match (action, self.fold) {
            (Action::Move(0, dy, is_far), _) => stepped(self.row, dy, is_far, length),
            (Action::Move(1, ..), Some(fold)) if self.row < fold => {
                stepped(self.row, fold as i32, false, length)
            }
            (Action::Move(-1, ..), Some(fold)) if self.row >= fold => {
                (self.row - fold).min(fold.saturating_sub(1))
            }
            _ => {
                response = match action {
                    Action::Confirm if self.row < length => self.choices.choose(self.row, ui),
                    Action::Confirm => Response::Close,
                    _ => self.choices.act(action, self.row, ui),
                };
                if self.choices.page() == page { self.row } else { self.choices.first_row(ui) }
            }
        };
        response
    }

    fn click(&mut self, click: Click, ui: &mut Shared) -> Response {
        let (Click::Row(row) | Click::Hover(row)) = click else { return Response::Ignored };
        self.row = row;
        if click == Click::Row(row) { self.act(Action::Confirm, ui) } else { Response::Handled }
    }

    fn ask(&self, request: &mut ViewRequest, _: &Shared) {
        self.choices.ask(request);
    }

    fn receive(&mut self, _: &crate::view::Frame, ui: &mut Shared) {
        // A list is empty for a moment while the frame for it is on its way.
        if let Some(last) = self.choices.choices(ui).len().checked_sub(1) {
            self.row = self.row.min(last);
        }
    }
}

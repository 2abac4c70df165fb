//! Choosing who comes, from the settlers that the seed has made.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::screen::{Screen, Turn};
use crate::files::Setup;
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Entry, Surface, hanging, padded, paragraph, stepped};
use crate::view::SettlerShown;

pub struct Settlers {
    setup: Setup,
    candidates: Vec<SettlerShown>,
    /// Their numbers, from 1.
    chosen: Vec<u32>,
    wanted: usize,
    /// One of the candidates, or the line below them that starts the game.
    row: usize,
}

impl Settlers {
    pub fn new(setup: Setup) -> Self {
        let (among, wanted) = setup.settlers().unwrap_or_default();
        let with_everyone = Setup { chosen: Some((1..=among).collect()), ..setup.clone() }.open();
        let candidates = with_everyone
            .map(|opened| SettlerShown::last(among as usize, opened.sim.world()))
            .unwrap_or_default();
        Self { setup, candidates, chosen: Vec::new(), wanted, row: 0 }
    }

    fn is_ready(&self) -> bool {
        self.chosen.len() == self.wanted
    }

    /// Gives the places that are left to the first who have not been chosen.
    fn fill(&mut self) {
        let others = (1..=self.candidates.len() as u32).filter(|number| !self.chosen.contains(number));
        self.chosen.extend(Vec::from_iter(others.take(self.wanted - self.chosen.len())));
        self.chosen.sort_unstable();
    }

    fn toggle(&mut self, row: usize) {
        let number = row as u32 + 1;
        match self.chosen.binary_search(&number) {
            Ok(place) => drop(self.chosen.remove(place)),
            Err(place) if !self.is_ready() => self.chosen.insert(place, number),
            Err(_) => {}
        }
        self.row = if self.is_ready() && self.chosen.contains(&number) { self.candidates.len() } else { row };
    }
}

impl Screen for Settlers {
    fn draw(&self, area: Rect, surface: &mut Surface) {
        let (theme, rows) = (surface.theme, self.candidates.len() + 2);
        let inside = surface.window(area, "Who comes?", 92, rows + 12);
        let [top, list, _, foot] =
            Layout::vertical([Length(1), Length(rows as u16), Length(1), Fill(1)]).areas(inside);
        surface.lines(
            top,
            [Line::styled(format!("{:16}{:17}{:17}traits", "", "knows", "best at"), theme.faint())],
        );
        let entries = self.candidates.iter().enumerate().map(|(row, it)| {
            let comes = self.chosen.contains(&(row as u32 + 1));
            let (tick, style) =
                if comes { ("[x]", theme.ink(Hue::Green).bold()) } else { ("[ ]", Style::new()) };
            Entry::row(
                row,
                vec![
                    Span::styled(format!("{} ", row + 1), theme.accent()),
                    Span::styled(format!("{tick} {}", padded(&it.name, 10)), style),
                    Span::styled(padded(&it.knows, 17), theme.ink(Hue::Cyan)),
                    Span::raw(padded(&it.best_at, 17)),
                    Span::raw(it.traits.clone()),
                ],
            )
        });
        let start = match self.wanted - self.chosen.len() {
            0 => Span::styled(" Set out ", theme.chip(Hue::Green)),
            more => Span::styled(
                format!("Fill the wagon, which has room for {more} more"),
                theme.ink(Hue::Yellow),
            ),
        };
        surface.list(
            list,
            entries.chain([Entry::default(), Entry::row(self.candidates.len(), start)]).collect(),
            Some(self.row),
        );
        let width = foot.width.into();
        let lines = match self.candidates.get(self.row) {
            Some(it) => {
                let notes = it.notes.iter().flat_map(|(name, about)| {
                    hanging(
                        Span::styled(format!("{name}: "), Style::new().bold()),
                        about,
                        width,
                        Style::new(),
                    )
                });
                paragraph(&it.backstory, width, theme.faint()).into_iter().chain(notes).collect()
            }
            None => paragraph(
                "What only one of them knows is lost if that one dies, until it has been taught or written down.",
                width,
                theme.faint(),
            ),
        };
        surface.lines(foot, lines);
    }

    fn act(&mut self, action: Action) -> Option<Turn> {
        match action {
            Action::Move(0, dy, is_far) => {
                self.row = stepped(self.row, dy, is_far, self.candidates.len() + 1)
            }
            Action::Confirm if self.row < self.candidates.len() => self.toggle(self.row),
            Action::Confirm if self.is_ready() => {
                return Some(Turn::set_up(&Setup {
                    chosen: Some(self.chosen.clone()),
                    ..self.setup.clone()
                }));
            }
            Action::Confirm => self.fill(),
            _ => {}
        }
        None
    }

    fn back(&self) -> Turn {
        Turn::NewGame(Some(self.setup.clone()))
    }

    fn click(&mut self, click: Click) -> Option<Turn> {
        let (Click::Row(row) | Click::Hover(row)) = click else { return None };
        self.row = row;
        if click == Click::Row(row) { self.act(Action::Confirm) } else { None }
    }

    fn key(&mut self, key: KeyEvent) -> bool {
        let row = match key.code {
            KeyCode::Char(' ') => self.row,
            KeyCode::Char(digit @ '1'..='9') => digit as usize - '1' as usize,
            _ => return false,
        };
        if row < self.candidates.len() {
            self.toggle(row);
        }
        true
    }
}

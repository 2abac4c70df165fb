//! The title, and the first menu.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};

use super::screen::{Screen, Turn};
use crate::base::Rgb;
use crate::base::text::printable;
use crate::files::{SaveEntry, SaveFolder};
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Entry, Surface, shortened, stepped};

const NAME: [&str; 3] = [
    "█ █ █▀▀ ▄▀▄ █▀▄ ▀█▀ █ █ █▄ ▄█ █ █▄ █ █▀▄",
    "█▀█ █▀▀ █▀█ █▀▄  █  █▀█ █ ▀ █ █ █ ▀█ █ █",
    "▀ ▀ ▀▀▀ ▀ ▀ ▀ ▀  ▀  ▀ ▀ ▀   ▀ ▀ ▀  ▀ ▀▀ ",
];
const FLAME: [u32; 3] = [0xffe080, 0xffb040, 0xf07030];
const WIDTH: u16 = 44;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Choice {
    Continue,
    Tutorial,
    NewGame,
    Open,
    Edit,
    Quit,
}

pub struct Title {
    latest: Option<SaveEntry>,
    row: usize,
}

impl Title {
    pub fn new(saves: &SaveFolder) -> Self {
        let mut title = Self { latest: saves.list().find(|save| save.label.is_ok()), row: 0 };
        if title.latest.as_ref().is_some_and(|save| save.label.as_ref().is_ok_and(|it| it.is_over)) {
            title.row = title.choices().iter().position(|it| it.0 == Choice::NewGame).unwrap_or(0);
        }
        title
    }

    /// Each with its name and a few words.
    fn choices(&self) -> Vec<(Choice, &'static str, String)> {
        let latest = self.latest.as_ref().and_then(|save| save.label.as_ref().ok());
        let latest = latest.map(|label| {
            (Choice::Continue, "Continue", format!("{}, day {}", printable(&label.world), label.tick.day()))
        });
        let others = [
            (Choice::Tutorial, "Tutorial", "Learn by doing, in 5 minutes"),
            (Choice::NewGame, "New game", "Set out for the frontier"),
            (Choice::Open, "Open", "A save or a world"),
            (Choice::Edit, "Editor", "Make a world of your own"),
            (Choice::Quit, "Quit", ""),
        ];
        latest
            .into_iter()
            .chain(others.map(|(choice, name, about)| (choice, name, about.to_owned())))
            .collect()
    }
}

impl Screen for Title {
    fn draw(&self, area: Rect, surface: &mut Surface) {
        let (choices, theme) = (self.choices(), surface.theme);
        let (width, height) = (WIDTH.min(area.width), (choices.len() as u16 + 8).min(area.height));
        // It keeps to the left, and leaves the village in view.
        let card = Rect::new(
            area.x + (area.width - width) / 12 / 2 * 2,
            area.y + (area.height - height) / 2,
            width,
            height,
        );
        surface.clear(card, Style::new());
        let [name, motto, list] =
            Layout::vertical([Length(3), Length(2), Fill(1)]).areas(card.inner(Margin::new(2, 1)));
        match theme.is_ascii {
            true => surface.lines(
                name,
                [Line::default(), Line::styled("H E A R T H M I N D", theme.accent()).centered()],
            ),
            false => surface.lines(
                name,
                NAME.into_iter()
                    .zip(FLAME)
                    .map(|(row, colour)| Line::styled(row, theme.coloured(Rgb::hex(colour)))),
            ),
        }
        surface.lines(
            motto,
            [Line::styled("A colony that can explain every choice", theme.ink(Hue::Brown).italic())
                .centered()],
        );
        let line = |(row, (_, name, about)): (usize, (Choice, &str, String))| {
            let name = Span::styled(
                format!(" {name:<10}"),
                if row == self.row { theme.accent() } else { Style::new() },
            );
            Entry::row(
                row,
                vec![
                    name,
                    Span::styled(
                        shortened(&about, usize::from(list.width).saturating_sub(11)),
                        theme.faint(),
                    ),
                ],
            )
        };
        surface.list(list, choices.into_iter().enumerate().map(line).collect(), Some(self.row));
    }

    fn act(&mut self, action: Action) -> Option<Turn> {
        match (action, self.choices().get(self.row)?.0) {
            (Action::Move(0, dy, is_far), _) => {
                self.row = stepped(self.row, dy, is_far, self.choices().len())
            }
            (Action::Confirm, Choice::Continue) => {
                return Some(Turn::Open(self.latest.as_ref()?.path.clone()));
            }
            (Action::Confirm, Choice::Tutorial) => return Turn::bundled("tutorial"),
            (Action::Confirm, Choice::NewGame) => return Some(Turn::NewGame(None)),
            (Action::Confirm, Choice::Open) => return Some(Turn::Browser),
            (Action::Confirm, Choice::Edit) => return Some(Turn::EditorBrowser),
            (Action::Confirm, Choice::Quit) => return Some(Turn::Quit),
            _ => {}
        }
        None
    }

    fn can_close(&self) -> bool {
        false
    }

    fn click(&mut self, click: Click) -> Option<Turn> {
        let (Click::Row(row) | Click::Hover(row)) = click else { return None };
        self.row = row;
        (click == Click::Row(row)).then(|| self.act(Action::Confirm))?
    }
}

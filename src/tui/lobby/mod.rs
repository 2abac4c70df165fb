//! The start screen: where a game is chosen, set up or found, in front of a village that goes about its life.

mod backdrop;
mod browser;
mod new_game;
mod screen;
mod settlers;
mod title;

use std::path::PathBuf;

use backdrop::Backdrop;
use browser::Browser;
use crossterm::event::{Event, KeyEventKind, MouseButton, MouseEventKind};
use new_game::NewGame;
use ratatui::buffer::Buffer;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Position};
use ratatui::style::Style;
use ratatui::text::Line;
use screen::{Screen, Turn};
use title::Title;

use super::bars::draw_keys;
use super::keys::{Action, Context};
use super::kit::{Click, Surface, Target, shortened};
use super::settings::Settings;
use super::theme::Theme;
use super::windows::report_lines;
use crate::base::text::printable;
use crate::files::{self, Opened, SaveFolder, Setup};

const CONTEXTS: [Context; 2] = [Context::Menu, Context::Always];

pub enum Exit {
    /// A game to play, and the path that it came from.
    Play(Box<Opened>, PathBuf),
    Edit(Box<crate::files::Sketch>),
    Suspend,
    Quit,
}

pub struct Lobby {
    settings: Settings,
    theme: Theme,
    saves: SaveFolder,
    /// Whose world files the browser lists first.
    folder: PathBuf,
    seed: u64,
    backdrop: Option<Backdrop>,
    screen: Box<dyn Screen>,
    /// Why something did not open. It covers the screen until the next key.
    problem: Option<String>,
    /// What has been chosen. It is read once the screen has said so.
    opening: Option<PathBuf>,
    targets: Vec<Target>,
}

impl Lobby {
    pub fn new(settings: Settings, theme: Theme, saves: SaveFolder, folder: PathBuf, seed: u64) -> Self {
        let (screen, backdrop) = (Box::new(Title::new(&saves)), Backdrop::new());
        Self {
            settings,
            theme,
            saves,
            folder,
            seed,
            backdrop,
            screen,
            problem: None,
            opening: None,
            targets: Vec::new(),
        }
    }

    /// Lets the village live on for a moment.
    pub fn animate(&mut self) {
        self.backdrop.iter_mut().for_each(Backdrop::advance);
    }

    pub fn input(&mut self, event: Event) -> Option<Exit> {
        let turn = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                match self.settings.keys.action_for(key, &CONTEXTS) {
                    Some(action @ (Action::Quit | Action::Suspend)) => self.act(action),
                    _ if self.problem.take().is_some() || self.screen.key(key) => None,
                    action => self.act(action?),
                }
            }
            Event::Mouse(mouse) => {
                let target =
                    self.targets.iter().rfind(|it| it.area.contains(Position::new(mouse.column, mouse.row)));
                match (mouse.kind, target.map(|target| target.click)) {
                    (MouseEventKind::Down(_), _) if self.problem.take().is_some() => None,
                    (MouseEventKind::Down(MouseButton::Left), Some(Click::Act(action))) => self.act(action),
                    (MouseEventKind::Down(MouseButton::Left), Some(click)) => self.screen.click(click),
                    (MouseEventKind::Moved, Some(Click::Row(row))) => self.screen.click(Click::Hover(row)),
                    (MouseEventKind::Down(MouseButton::Right), _) => self.act(Action::Back),
                    (MouseEventKind::ScrollUp, _) => self.act(Action::Move(0, -1, false)),
                    (MouseEventKind::ScrollDown, _) => self.act(Action::Move(0, 1, false)),
                    _ => None,
                }
            }
            _ => None,
        };
        self.take(turn?)
    }

    pub fn is_opening(&self) -> bool {
        self.opening.is_some()
    }

    /// Reads what has been chosen, if anything has.
    pub fn open(&mut self) -> Option<Exit> {
        let path = self.opening.take()?;
        self.take(Turn::Play(files::open(&path, None).map(Box::new), path))
    }

    fn take(&mut self, turn: Turn) -> Option<Exit> {
        match turn {
            Turn::Open(path) => self.opening = Some(path),
            Turn::Title => self.screen = Box::new(Title::new(&self.saves)),
            Turn::NewGame(setup) => {
                self.screen = Box::new(NewGame::new(setup.unwrap_or(Setup::usual(self.seed))))
            }
            Turn::Settlers(setup) => self.screen = Box::new(settlers::Settlers::new(setup)),
            Turn::Browser => {
                self.screen = Box::new(Browser::new(Some(self.saves.clone()), self.folder.clone()))
            }
            Turn::EditorBrowser => self.screen = Box::new(Browser::new(None, self.folder.clone())),
            Turn::Edit(Ok(sketch)) => return Some(Exit::Edit(sketch)),
            Turn::Play(Ok(opened), source) => return Some(Exit::Play(opened, source)),
            Turn::Play(Err(error), _) | Turn::Edit(Err(error)) => self.problem = Some(error.to_string()),
            Turn::Suspend => return Some(Exit::Suspend),
            Turn::Quit => return Some(Exit::Quit),
        }
        None
    }

    fn act(&mut self, action: Action) -> Option<Turn> {
        match action {
            Action::Quit => Some(Turn::Quit),
            Action::Suspend => Some(Turn::Suspend),
            Action::Back => Some(self.screen.back()),
            _ => self.screen.act(action),
        }
    }

    pub fn draw(&mut self, buffer: &mut Buffer) {
        let (whole, theme) = (buffer.area, self.theme);
        let [body, keys] = Layout::vertical([Fill(1), Length(1)]).areas(whole);
        let mut surface =
            Surface { buffer, theme, keys: &self.settings.keys, has_focus: true, targets: Vec::new() };
        surface.clear(whole, Style::new());
        self.backdrop.iter().for_each(|backdrop| backdrop.draw(body, &mut surface));
        match &self.problem {
            Some(problem) => {
                let width = usize::from(body.width).saturating_sub(4).min(110);
                let lines = report_lines(problem, width, theme);
                let inside = surface.window(body, "It could not be opened", width, lines.len());
                surface.lines(inside, lines);
            }
            None if let Some(path) = &self.opening => {
                let name = printable(&path.file_name().unwrap_or_default().to_string_lossy());
                let inside = surface.window(body, "Opening…", 44, 2);
                let note = Line::styled("A large colony takes a few seconds.", theme.faint());
                surface.lines(inside, [Line::raw(shortened(&name, inside.width.into())), note]);
            }
            None => self.screen.draw(body, &mut surface),
        }
        draw_keys(
            keys,
            &[if self.screen.can_close() { Context::Menu } else { Context::Title }],
            &[(Action::Quit, "quit")],
            &mut surface,
        );
        self.targets = surface.targets;
        if theme.is_ascii {
            super::ascii::convert(buffer);
        }
    }
}

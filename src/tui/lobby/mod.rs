//! The start screen: where a game is chosen, set up or found.

mod browser;
mod drawing;
mod preview;

use std::path::{Path, PathBuf};

use browser::Entry;
use crossterm::event::{Event, KeyCode, KeyEventKind, MouseButton, MouseEventKind};
use ratatui::layout::{Position, Rect};

use super::actions::stepped;
use super::keys::{Action, Context, Keymap};
use super::theme::Theme;
use crate::files::{self, Opened, SaveEntry, SaveFolder, Setup};

const LARGEST_SEED: u64 = 999_999_999;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Choice {
    Continue,
    Tutorial,
    NewGame,
    Open,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Setting {
    World,
    Seed,
    Size,
    Difficulty,
}

impl Setting {
    const ALL: [Self; 4] = [Self::World, Self::Seed, Self::Size, Self::Difficulty];
}

enum View {
    Menu,
    /// With the world as it would be, which is also its preview.
    NewGame(Box<Result<Opened, files::Error>>),
    Browser(Vec<Entry>),
}

pub enum Exit {
    /// With where it came from.
    Play(Box<Opened>, PathBuf),
    Suspend,
    Quit,
}

pub struct Lobby {
    theme: Theme,
    keys: Keymap,
    saves: SaveFolder,
    latest: Option<SaveEntry>,
    /// Whose world files the browser lists.
    folder: PathBuf,
    setup: Setup,
    view: View,
    row: usize,
    /// A digit then starts a new seed, and does not lengthen the one shown.
    is_seed_fresh: bool,
    /// Why something did not open. It covers the screen until the next key.
    problem: Option<String>,
    /// Each row of the list as it was last drawn.
    hits: Vec<(Rect, usize)>,
}

impl Lobby {
    pub fn new(theme: Theme, keys: Keymap, saves: SaveFolder, folder: PathBuf, seed: u64) -> Self {
        let latest = saves.list().into_iter().find(|save| save.label.is_ok());
        Self {
            theme,
            keys,
            saves,
            latest,
            folder,
            setup: Setup::usual(seed),
            view: View::Menu,
            row: 0,
            is_seed_fresh: true,
            problem: None,
            hits: Vec::new(),
        }
    }

    fn choices(&self) -> Vec<Choice> {
        let all = [Choice::Continue, Choice::Tutorial, Choice::NewGame, Choice::Open, Choice::Quit];
        all.into_iter().filter(|&choice| choice != Choice::Continue || self.latest.is_some()).collect()
    }

    pub fn input(&mut self, event: Event) -> Option<Exit> {
        let action = match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => {
                let action = self.keys.action_for(key, &[Context::Menu, Context::Always]);
                if self.problem.take().is_some() && !matches!(action, Some(Action::Quit | Action::Suspend))
                    || self.type_seed(key.code)
                {
                    return None;
                }
                action?
            }
            Event::Mouse(mouse) => match mouse.kind {
                MouseEventKind::Down(_) if self.problem.take().is_some() => return None,
                MouseEventKind::Down(MouseButton::Left) => {
                    self.row = self
                        .hits
                        .iter()
                        .find(|(area, _)| area.contains(Position::new(mouse.column, mouse.row)))?
                        .1;
                    if matches!(self.view, View::NewGame(_)) && self.row < Setting::ALL.len() {
                        Action::Move(1, 0, false)
                    } else {
                        Action::Confirm
                    }
                }
                MouseEventKind::Down(MouseButton::Right) => Action::Back,
                MouseEventKind::ScrollUp => Action::Move(0, -1, false),
                MouseEventKind::ScrollDown => Action::Move(0, 1, false),
                _ => return None,
            },
            _ => return None,
        };
        self.perform(action)
    }

    fn perform(&mut self, action: Action) -> Option<Exit> {
        match (action, &self.view) {
            (Action::Quit, _) => return Some(Exit::Quit),
            (Action::Suspend, _) => return Some(Exit::Suspend),
            (Action::Back, _) => (self.view, self.row) = (View::Menu, 0),
            (Action::Move(0, dy, far), view) => {
                let length = match view {
                    View::Menu => self.choices().len(),
                    View::NewGame(_) => Setting::ALL.len() + 1,
                    View::Browser(entries) => entries.len(),
                };
                (self.row, self.is_seed_fresh) =
                    (stepped(self.row, if far { 8 * dy } else { dy }, length), true);
            }
            (Action::Move(by, ..), View::NewGame(_)) => self.turn(*Setting::ALL.get(self.row)?, by),
            (Action::Confirm, View::Menu) => match *self.choices().get(self.row)? {
                Choice::Continue => return self.open(&self.latest.clone()?.path),
                Choice::Tutorial => {
                    return self.play(
                        files::from_text("tutorial", files::bundled_world("tutorial")?, None),
                        "tutorial".as_ref(),
                    );
                }
                Choice::NewGame => (self.view, self.row) = (View::NewGame(Box::new(self.setup.open())), 0),
                Choice::Open => self.browse(),
                Choice::Quit => return Some(Exit::Quit),
            },
            (Action::Confirm, View::NewGame(_)) => {
                return self.play(self.setup.open(), self.setup.world.as_ref());
            }
            (Action::Confirm, View::Browser(entries)) => {
                return self.enter(entries.get(self.row)?.clone());
            }
            _ => {}
        }
        None
    }

    fn open(&mut self, path: &Path) -> Option<Exit> {
        self.play(files::open(path, None), path)
    }

    fn play(&mut self, opened: Result<Opened, files::Error>, source: &Path) -> Option<Exit> {
        opened
            .map(|opened| Exit::Play(Box::new(opened), source.to_owned()))
            .map_err(|error| self.problem = Some(error.to_string()))
            .ok()
    }

    fn turn(&mut self, setting: Setting, by: i32) {
        fn turned<T: Copy + PartialEq>(options: &[T], now: T, by: i32) -> T {
            let place = options.iter().position(|&option| option == now).unwrap_or(0);
            options[(place as i32 + by).rem_euclid(options.len() as i32) as usize]
        }
        let setup = &mut self.setup;
        match setting {
            Setting::World => setup.world = turned(&Setup::WORLDS, setup.world, by),
            Setting::Seed => setup.seed = setup.seed.saturating_add_signed(by.into()).min(LARGEST_SEED),
            Setting::Size => setup.size = turned(&Setup::SIZES, setup.size, by),
            Setting::Difficulty => setup.difficulty = turned(&Setup::DIFFICULTIES, setup.difficulty, by),
        }
        self.view = View::NewGame(Box::new(self.setup.open()));
    }

    /// Says whether the key was part of a seed.
    fn type_seed(&mut self, code: KeyCode) -> bool {
        if !matches!(self.view, View::NewGame(_)) || Setting::ALL.get(self.row) != Some(&Setting::Seed) {
            return false;
        }
        let so_far = if self.is_seed_fresh { 0 } else { self.setup.seed };
        self.setup.seed = match code {
            KeyCode::Char(letter) if let Some(digit) = letter.to_digit(10) => {
                Some(so_far * 10 + u64::from(digit)).filter(|&seed| seed <= LARGEST_SEED).unwrap_or(so_far)
            }
            KeyCode::Backspace => self.setup.seed / 10,
            _ => return false,
        };
        self.is_seed_fresh = false;
        self.turn(Setting::Seed, 0);
        true
    }
}

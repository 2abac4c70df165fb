//! Setting up a new game, with a picture of the land that it would be played on.

use crossterm::event::{KeyCode, KeyEvent};
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Rect};
use ratatui::style::Style;
use ratatui::text::Span;

use super::screen::{Screen, Turn};
use crate::files::{self, Opened, Setup};
use crate::rules::Hue;
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Entry, Surface, paragraph, stepped};
use crate::tui::paint::Atlas;
use crate::view::{Overview, Tokens};

const LARGEST_SEED: u64 = 999_999_999;
const WIDTH: u16 = 27;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Dial {
    World,
    Land,
    Seed,
    Size,
    Difficulty,
}

/// "vale", from `frontier/vale.toml`.
fn land_name(file: &str) -> String {
    std::path::Path::new(file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

pub struct NewGame {
    setup: Setup,
    /// The world as it would be.
    world: Result<Opened, files::Error>,
    /// The file of its land, if it has a choice of them.
    land: Option<String>,
    /// One of the dials, or the line below them that starts the game.
    row: usize,
    /// A digit then starts a new seed, and does not lengthen the one shown.
    is_seed_fresh: bool,
}

impl NewGame {
    pub fn new(setup: Setup) -> Self {
        Self { world: setup.open(), land: setup.land(), setup, row: 0, is_seed_fresh: true }
    }

    fn dials(&self) -> Vec<Dial> {
        let all = [Dial::World, Dial::Land, Dial::Seed, Dial::Size, Dial::Difficulty];
        all.into_iter().filter(|&dial| dial != Dial::Land || self.land.is_some()).collect()
    }

    fn turn(&mut self, dial: Dial, by: i32) {
        fn turned<T: Clone + PartialEq>(options: &[T], now: T, by: i32) -> T {
            let place = options.iter().position(|option| *option == now).unwrap_or(0);
            options[(place as i32 + by).rem_euclid(options.len() as i32) as usize].clone()
        }
        let setup = &mut self.setup;
        match dial {
            Dial::World => setup.world = turned(&Setup::WORLDS, setup.world, by),
            Dial::Land => setup.land = setup.land().map(|land| turned(&setup.lands(), land, by)),
            Dial::Seed => setup.seed = setup.seed.saturating_add_signed(by.into()).min(LARGEST_SEED),
            Dial::Size => setup.size = turned(&Setup::SIZES, setup.size, by),
            Dial::Difficulty => setup.difficulty = turned(&Setup::DIFFICULTIES, setup.difficulty, by),
        }
        (self.world, self.land) = (self.setup.open(), self.setup.land());
    }

    fn note(&self) -> String {
        let setup = &self.setup;
        match self.dials().get(self.row) {
            Some(Dial::Seed) => {
                "The same seed gives the same land. Type one, or step through them.".to_owned()
            }
            Some(Dial::Land) => {
                self.land.as_deref().and_then(files::bundled_world).map(files::about).unwrap_or_default()
            }
            Some(Dial::Size) => format!("{} by {} tiles.", setup.size.1.width, setup.size.1.height),
            Some(Dial::Difficulty) => setup.difficulty.about.to_owned(),
            Some(Dial::World) | None => files::about(files::bundled_world(setup.world).unwrap_or_default()),
        }
    }

    fn draw_land(&self, area: Rect, surface: &mut Surface) {
        match &self.world {
            Ok(opened) => {
                let (world, mut tokens) = (opened.sim.world(), Tokens::default());
                tokens.update(world);
                let overview = Overview::of(world, Atlas::room(area), &tokens);
                Atlas::new(&overview, area).paint(None, &world.rules, surface.theme, surface.buffer);
            }
            Err(error) => {
                surface.lines(area, paragraph(&error.to_string(), area.width.into(), surface.theme.warning()))
            }
        }
    }
}

impl Screen for NewGame {
    fn draw(&self, area: Rect, surface: &mut Surface) {
        let (setup, theme) = (&self.setup, surface.theme);
        let inside = surface.window(area, "New game", 120, 34);
        let [side, land] = Layout::horizontal([Length(WIDTH), Fill(1)]).spacing(2).areas(inside);
        let [list, note] = Layout::vertical([Length(self.dials().len() as u16 + 3), Fill(1)]).areas(side);
        let dial = |(row, dial): (usize, Dial)| {
            let (name, value) = match dial {
                Dial::World => ("World", setup.world.to_owned()),
                Dial::Land => ("Land", self.land.as_deref().map(land_name).unwrap_or_default()),
                Dial::Seed => ("Seed", setup.seed.to_string()),
                Dial::Size => ("Size", setup.size.0.to_owned()),
                Dial::Difficulty => ("Difficulty", setup.difficulty.name.to_owned()),
            };
            let arrow = |text| Span::styled(text, theme.accent());
            Entry::row(
                row,
                vec![
                    Span::raw(format!("{name:<12}")),
                    arrow("◂"),
                    Span::raw(format!("{value:^13}")),
                    arrow("▸"),
                ],
            )
        };
        let start = [
            Entry::default(),
            Entry::row(self.dials().len(), Span::styled(" Start ", theme.chip(Hue::Green))),
        ];
        for line in surface.list(
            list,
            self.dials().into_iter().enumerate().map(dial).chain(start).collect(),
            Some(self.row),
        ) {
            surface.cell_target(line, 11, 3, 0);
        }
        surface.lines(note, paragraph(&self.note(), note.width.into(), Style::new()));
        self.draw_land(land, surface);
    }

    fn act(&mut self, action: Action) -> Option<Turn> {
        match action {
            Action::Move(0, dy, is_far) => {
                (self.row, self.is_seed_fresh) = (stepped(self.row, dy, is_far, self.dials().len() + 1), true)
            }
            Action::Move(by, ..) => self.turn(*self.dials().get(self.row)?, by),
            Action::Confirm if self.setup.settlers().is_some() => {
                return Some(Turn::Settlers(self.setup.clone()));
            }
            Action::Confirm => return Some(Turn::set_up(&self.setup)),
            _ => {}
        }
        None
    }

    fn click(&mut self, click: Click) -> Option<Turn> {
        let (Click::Row(row) | Click::Cell(row, _)) = click else { return None };
        self.row = row;
        self.act(if row == self.dials().len() {
            Action::Confirm
        } else {
            Action::Move(if click == Click::Row(row) { 1 } else { -1 }, 0, false)
        })
    }

    fn key(&mut self, key: KeyEvent) -> bool {
        let so_far = if self.is_seed_fresh { 0 } else { self.setup.seed };
        self.setup.seed = match key.code {
            _ if self.dials().get(self.row) != Some(&Dial::Seed) => return false,
            KeyCode::Char(letter) if let Some(digit) = letter.to_digit(10) => {
                Some(so_far * 10 + u64::from(digit)).filter(|&seed| seed <= LARGEST_SEED).unwrap_or(so_far)
            }
            KeyCode::Backspace => self.setup.seed / 10,
            _ => return false,
        };
        self.is_seed_fresh = false;
        self.turn(Dial::Seed, 0);
        true
    }
}

//! The screen, driven without a terminal or a thread.

mod almanac;
mod ask;
mod controls;
mod dashboard;
mod editor;
mod inspector;
mod lobby;
mod map;
mod saves;
mod story;
mod terminal;
mod time;

use std::path::PathBuf;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::app::App;
use super::settings::Settings;
use super::theme::{Depth, Palette, Theme};
use crate::game::{Game, Rate};
use crate::sim::Sim;
use crate::view::{Frame, Pace};

const THEME: Theme = Theme { palette: Palette::Standard, depth: Depth::True, is_ascii: false };

struct Bench {
    game: Game,
    app: App,
    buffer: Buffer,
    saves: tempfile::TempDir,
}

fn settings(text: &str) -> Result<Settings, String> {
    Settings::parse("config.toml", text.to_owned()).map_err(|error| error.to_string())
}

fn key(name: &str) -> Event {
    let named = [
        ("Enter", KeyCode::Enter),
        ("Esc", KeyCode::Esc),
        ("Tab", KeyCode::Tab),
        ("Home", KeyCode::Home),
        ("End", KeyCode::End),
        ("F2", KeyCode::F(2)),
        ("Space", KeyCode::Char(' ')),
    ];
    let arrows = [("←", KeyCode::Left), ("→", KeyCode::Right), ("↑", KeyCode::Up), ("↓", KeyCode::Down)];
    let code = named.iter().chain(&arrows).find(|(known, _)| *known == name).map(|&(_, code)| code);
    Event::Key(KeyEvent::from(code.unwrap_or(KeyCode::Char(name.chars().next().unwrap()))))
}

fn text_of(buffer: &Buffer) -> String {
    let row =
        |y| (0..buffer.area.width).map(|x| buffer[(x, y)].symbol()).collect::<String>().trim_end().to_owned();
    (0..buffer.area.height).map(row).collect::<Vec<_>>().join("\n")
}

impl Bench {
    fn new(sim: Sim, width: u16, height: u16) -> Self {
        Self::with_files(sim, Vec::new(), width, height)
    }

    fn with_files(sim: Sim, files: Vec<PathBuf>, width: u16, height: u16) -> Self {
        let saves = tempfile::tempdir().unwrap();
        let mut game = crate::testing::game(sim, files, saves.path());
        let app = App::new(game.frame(), settings("").unwrap(), THEME);
        let mut bench = Self { game, app, buffer: Buffer::empty(Rect::new(0, 0, width, height)), saves };
        bench.run(0);
        bench
    }

    fn draw(&mut self) {
        self.app.draw(&mut self.buffer);
    }

    fn resize(&mut self, width: u16, height: u16) {
        self.buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.draw();
    }

    fn frame(&self) -> &Frame {
        &self.app.ui.frame
    }

    /// Passes requests and frames back and forth until there are no more.
    fn settle(&mut self) {
        loop {
            while self.game.has_work() {
                self.game.work();
            }
            self.game.tend_saves(true);
            while self.game.inquiry_due_in().is_some() {
                std::thread::sleep(std::time::Duration::from_millis(2));
                self.game.tend_inquiry();
            }
            self.app.receive(self.game.frame());
            self.draw();
            let requests = self.app.take_requests();
            if requests.is_empty() {
                return;
            }
            requests.into_iter().for_each(|request| drop(self.game.handle(request)));
        }
    }

    /// Runs `ticks`, and as many more as the requests call for.
    fn run(&mut self, ticks: u32) -> &mut Self {
        self.draw();
        self.app.take_requests().into_iter().for_each(|request| drop(self.game.handle(request)));
        (0..ticks).for_each(|_| self.game.tick());
        self.settle();
        while matches!(self.frame().status.pace, Pace::ToDecision(..) | Pace::ToIdle(_)) {
            self.game.tick();
            self.settle();
        }
        self
    }

    /// Lets time run until something pauses it.
    fn run_until_paused(&mut self, most_ticks: u32) -> &mut Self {
        self.press("Space");
        for _ in 0..most_ticks {
            if self.game.tick_rate() != Rate::Stopped {
                self.game.tick();
            }
        }
        self.run(0)
    }

    fn hash(&self) -> String {
        self.game.shown().hash()
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for name in keys.split(' ') {
            self.app.input(key(name));
            self.run(0);
        }
        self
    }

    fn mouse(&mut self, kind: MouseEventKind, column: u16, row: u16) -> &mut Self {
        self.app.input(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }));
        self.run(0)
    }

    /// The first place on the screen that shows `text`.
    #[track_caller]
    fn place_of(&self, text: &str) -> Position {
        let screen = self.screen();
        let found = screen
            .lines()
            .zip(0..)
            .find_map(|(line, y)| Some(Position::new(line[..line.find(text)?].chars().count() as u16, y)));
        found.unwrap_or_else(|| panic!("no `{text}` in\n{screen}"))
    }

    #[track_caller]
    fn click_on(&mut self, text: &str) -> &mut Self {
        let Position { x, y } = self.place_of(text);
        self.mouse(MouseEventKind::Down(MouseButton::Left), x, y)
    }

    #[track_caller]
    fn hides(&mut self, text: &str) -> &mut Self {
        assert!(!self.screen().contains(text), "`{text}` is in\n{}", self.screen());
        self
    }

    fn screen(&self) -> String {
        text_of(&self.buffer)
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no `{text}` in\n{}", self.screen());
        self
    }
}

//! The screen, driven without a terminal or a thread.

mod dashboard;
mod inspector;
mod lobby;
mod saves;
mod story;
mod terminal;
mod time;

use super::theme::Theme;
use crossterm::event::{Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::keys::Keymap;
use super::*;
use crate::game::Rate;
use crate::sim::Sim;
use crate::view::Pace;

struct Bench {
    game: Game,
    app: App,
    terminal: Terminal<TestBackend>,
    saves: tempfile::TempDir,
}

fn key(name: &str) -> Event {
    let named = [
        ("Enter", KeyCode::Enter),
        ("Esc", KeyCode::Esc),
        ("Tab", KeyCode::Tab),
        ("Home", KeyCode::Home),
        ("End", KeyCode::End),
        ("Space", KeyCode::Char(' ')),
    ];
    let arrows = [("←", KeyCode::Left), ("→", KeyCode::Right), ("↑", KeyCode::Up), ("↓", KeyCode::Down)];
    let code = named.iter().chain(&arrows).find(|(known, _)| *known == name).map(|&(_, code)| code);
    Event::Key(KeyEvent::from(code.unwrap_or(KeyCode::Char(name.chars().next().unwrap()))))
}

fn text_of(buffer: &ratatui::buffer::Buffer) -> String {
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
        let app = App::new(
            game.frame(),
            Theme { palette: Palette::Standard, depth: crate::tui::theme::Depth::True, is_ascii: false },
            Keymap::default(),
        );
        let mut bench =
            Self { game, app, terminal: Terminal::new(TestBackend::new(width, height)).unwrap(), saves };
        bench.run(0);
        bench
    }

    fn draw(&mut self) {
        self.terminal.draw(|frame| self.app.draw(frame)).unwrap();
    }

    /// Passes requests and frames back and forth until there are no more.
    fn settle(&mut self) {
        loop {
            while self.game.has_work() {
                self.game.work();
            }
            self.game.tend_saves(true);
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
        while matches!(self.app.frame.status.pace, Pace::ToDecision(..) | Pace::ToIdle(_)) {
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

    /// Clicks the first place on the screen that shows `text`.
    fn click_on(&mut self, text: &str) -> &mut Self {
        let found = self
            .screen()
            .lines()
            .enumerate()
            .find_map(|(row, line)| Some((line[..line.find(text)?].chars().count(), row)));
        let (column, row) = found.unwrap_or_else(|| panic!("no `{text}` in\n{}", self.screen()));
        self.mouse(MouseEventKind::Down(MouseButton::Left), column as u16, row as u16)
    }

    fn screen(&self) -> String {
        text_of(self.terminal.backend().buffer())
    }

    #[track_caller]
    fn shows(&mut self, text: &str) -> &mut Self {
        assert!(self.screen().contains(text), "no `{text}` in\n{}", self.screen());
        self
    }
}

//! The game in a real pseudo-terminal.
#![cfg(unix)]

use std::error::Error;
use std::io::{Read, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use hearthmind::Simulation;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Session {
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keys: Box<dyn Write + Send>,
    screen: Arc<Mutex<vt100::Parser>>,
    modes_before: String,
    saves: tempfile::TempDir,
}

/// Patient, since only a failure ever waits this long.
fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    })
}

impl Session {
    fn start() -> Outcome<Self> {
        let (pty, saves) = (
            native_pty_system().openpty(PtySize { rows: 42, cols: 140, ..PtySize::default() })?,
            tempfile::tempdir()?,
        );
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_hearthmind"));
        command.args(["play".as_ref(), "meadow".as_ref(), "--save-dir".as_ref(), saves.path().as_os_str()]);
        let modes_before = format!("{:?}", pty.master.get_termios());
        let (child, screen) =
            (pty.slave.spawn_command(command)?, Arc::new(Mutex::new(vt100::Parser::new(42, 140, 0))));
        let (mut output, parser) = (pty.master.try_clone_reader()?, Arc::clone(&screen));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut bytes) {
                parser.lock().unwrap_or_else(PoisonError::into_inner).process(&bytes[..count]);
            }
        });
        let session =
            Self { child, keys: pty.master.take_writer()?, master: pty.master, screen, modes_before, saves };
        session.shows("PAUSED");
        Ok(session)
    }

    fn look<T>(&self, at: impl FnOnce(&vt100::Screen) -> T) -> T {
        at(self.screen.lock().unwrap_or_else(PoisonError::into_inner).screen())
    }

    #[track_caller]
    fn shows(&self, text: &str) {
        assert!(
            eventually(|| self.look(|screen| screen.contents().contains(text))),
            "no `{text}` in\n{}",
            self.look(vt100::Screen::contents)
        );
    }

    #[track_caller]
    fn press(&mut self, keys: &str, then_shows: &str) -> Outcome {
        self.keys.write_all(keys.as_bytes())?;
        self.shows(then_shows);
        Ok(())
    }

    fn signal(&self, name: &str) -> Outcome {
        let id = self.child.process_id().ok_or("no process")?;
        std::process::Command::new("sh").args(["-c", &format!("kill -{name} {id}")]).status()?;
        Ok(())
    }

    fn is_restored(&self) -> bool {
        let is_plain = |screen: &vt100::Screen| {
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
        };
        self.look(is_plain) && format!("{:?}", self.master.get_termios()) == self.modes_before
    }

    /// Checks that the game ends well, and opens what it saved.
    fn ending(mut self) -> Outcome<Simulation> {
        assert!(
            eventually(|| self.child.try_wait().is_ok_and(|status| status.is_some()))
                && self.child.wait()?.success()
        );
        assert!(eventually(|| self.is_restored()));
        Ok(Simulation::open(self.saves.path().read_dir()?.next().ok_or("no save")??.path(), None)?)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

#[test]
fn a_game_is_played_from_the_first_suggestion_to_a_save() -> Outcome {
    let mut game = Session::start()?;
    assert!(!game.is_restored());
    game.press("b", "4 wood")?;
    game.press("\rjjj", "Placing a bed")?;
    game.press("\r", "haul 4 wood → bed")?;
    game.press("t\x1b[C\x1b[C\r", "food 8/20")?;
    game.press("++ ", "is ready.")?;
    game.press(" ", "PAUSED")?;
    game.press("q", "Saved.")?;
    let state = game.ending()?.state();
    assert!(
        state["objects"]
            .as_array()
            .is_some_and(|objects| objects.iter().any(|object| object["kind"] == "bed"))
    );
    Ok(())
}

#[test]
fn every_way_out_saves_and_restores_the_terminal() -> Outcome {
    for way in ["TERM", "HUP", "INT", "Ctrl-C"] {
        let mut game = Session::start()?;
        game.press("++++ ", "Day 2")?;
        if way == "Ctrl-C" {
            game.press("\x03", "Saved.")?
        } else {
            game.signal(way)?
        }
        assert!(game.ending()?.tick() > 1000, "{way}");
    }
    Ok(())
}

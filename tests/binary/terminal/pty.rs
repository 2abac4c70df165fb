//! A program in a real pseudo-terminal.

use std::error::Error;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use hearthmind::Simulation;
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

pub type Outcome<T = ()> = Result<T, Box<dyn Error>>;

pub const BINARY: &str = env!("CARGO_BIN_EXE_hearthmind");

/// Patient, since only a failure ever waits this long.
pub fn eventually(mut holds: impl FnMut() -> bool) -> bool {
    (0..3000).any(|_| {
        std::thread::sleep(Duration::from_millis(10));
        holds()
    })
}

pub struct Output {
    pub parser: vt100::Parser,
    pub bytes: Vec<u8>,
}

pub struct Terminal {
    child: Box<dyn Child + Send + Sync>,
    /// Gone once the terminal is closed.
    ends: Option<(Box<dyn MasterPty + Send>, Box<dyn Write + Send>)>,
    is_closing: Arc<AtomicBool>,
    output: Arc<Mutex<Output>>,
    modes_before: String,
    /// The working folder, and the home of the config and the saves.
    pub home: tempfile::TempDir,
}

impl Terminal {
    /// `script` is run by `sh`, in which `$0` is the binary.
    pub fn run(script: &str, files: &[(&str, &str)]) -> Outcome<Self> {
        let (pty, home) = (
            native_pty_system().openpty(PtySize { rows: 42, cols: 140, ..PtySize::default() })?,
            tempfile::tempdir()?,
        );
        for (name, text) in files {
            let path = home.path().join(name);
            std::fs::create_dir_all(path.parent().ok_or("no folder")?)
                .and_then(|()| std::fs::write(&path, text))?;
        }
        let mut command = CommandBuilder::new("sh");
        command.args(["-c", script, BINARY]);
        command.cwd(home.path());
        command.env_clear();
        command.env("PATH", std::env::var_os("PATH").unwrap_or_default());
        command.env("HOME", home.path());
        command.env("TERM", "xterm-256color");
        let modes_before = format!("{:?}", pty.master.get_termios());
        let child = pty.slave.spawn_command(command)?;
        let output =
            Arc::new(Mutex::new(Output { parser: vt100::Parser::new(42, 140, 0), bytes: Vec::new() }));
        let is_closing = Arc::new(AtomicBool::new(false));
        let (mut reader, written, stops) =
            (pty.master.try_clone_reader()?, Arc::clone(&output), Arc::clone(&is_closing));
        std::thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let (Ok(count @ 1..), false) = (reader.read(&mut bytes), stops.load(Ordering::SeqCst)) {
                let mut written = written.lock().unwrap_or_else(PoisonError::into_inner);
                written.parser.process(&bytes[..count]);
                written.bytes.extend(&bytes[..count]);
            }
        });
        let keys = pty.master.take_writer()?;
        Ok(Self { child, ends: Some((pty.master, keys)), is_closing, output, modes_before, home })
    }

    /// Once the dashboard is up.
    pub fn play(script: &str, files: &[(&str, &str)]) -> Outcome<Self> {
        let terminal = Self::run(script, files)?;
        terminal.shows("PAUSED");
        Ok(terminal)
    }

    pub fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn screen(&self) -> vt100::Screen {
        self.output().parser.screen().clone()
    }

    pub fn cells(&self) -> Vec<vt100::Cell> {
        let screen = self.screen();
        let (rows, columns) = screen.size();
        (0..rows)
            .flat_map(|row| (0..columns).map(move |column| (row, column)))
            .filter_map(|(row, column)| screen.cell(row, column).cloned())
            .collect()
    }

    #[track_caller]
    pub fn shows(&self, text: &str) {
        assert!(
            eventually(|| self.screen().contents().contains(text)),
            "no `{text}` in\n{}",
            self.screen().contents()
        );
    }

    #[track_caller]
    pub fn press(&mut self, keys: &str, then_shows: &str) -> Outcome {
        self.ends.as_mut().ok_or("closed")?.1.write_all(keys.as_bytes())?;
        self.shows(then_shows);
        Ok(())
    }

    pub fn resize(&self, cols: u16, rows: u16) -> Outcome {
        // The parser keeps its size, which is large enough for all of these.
        Ok(self.ends.as_ref().ok_or("closed")?.0.resize(PtySize { rows, cols, ..PtySize::default() })?)
    }

    /// As closing its window does. The reader holds the terminal open until it next reads something.
    pub fn close(&mut self) -> Outcome {
        self.is_closing.store(true, Ordering::SeqCst);
        self.resize(100, 30)?;
        self.ends = None;
        Ok(())
    }

    pub fn process(&self) -> Outcome<u32> {
        Ok(self.child.process_id().ok_or("no process")?)
    }

    pub fn signal(&self, name: &str) -> Outcome {
        std::process::Command::new("sh")
            .args(["-c", &format!("kill -{name} {}", self.process()?)])
            .status()?;
        Ok(())
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && self
                .ends
                .as_ref()
                .is_some_and(|(master, _)| format!("{:?}", master.get_termios()) == self.modes_before)
    }

    pub fn exit_code(&mut self) -> Outcome<u32> {
        assert!(
            eventually(|| self.child.try_wait().is_ok_and(|status| status.is_some())),
            "it is still running"
        );
        Ok(self.child.wait()?.exit_code())
    }

    /// In order of name.
    pub fn saves(&self) -> Vec<PathBuf> {
        let folder = self.home.path().join(Path::new(".local/share/hearthmind/saves"));
        let mut saves =
            Vec::from_iter(folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()));
        saves.retain(|path| path.extension().is_some_and(|extension| extension == "save"));
        saves.sort();
        saves
    }

    /// Checks that the game ends well, and opens what it saved.
    pub fn ending(mut self) -> Outcome<Simulation> {
        assert_eq!(self.exit_code()?, 0);
        assert!(self.ends.is_none() || eventually(|| self.is_restored()));
        Ok(Simulation::open(self.saves().last().ok_or("no save")?, None)?)
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().ok();
    }
}

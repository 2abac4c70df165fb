//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;

use crossterm::event::{self, DisableMouseCapture, EnableMouseCapture};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::Message;

/// Restores the terminal when dropped. Ratatui's own `Drop` is skipped, because it prints, and so
/// panics, when the terminal has gone.
pub struct Screen(ManuallyDrop<Terminal<CrosstermBackend<Stdout>>>);

fn take_over() -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, EnableMouseCapture)
}

/// Each part is tried even if another fails, since there is no one to report a failure to.
fn restore() {
    execute!(io::stdout(), DisableMouseCapture, LeaveAlternateScreen, cursor::Show).unwrap_or_default();
    disable_raw_mode().unwrap_or_default();
}

impl Screen {
    pub fn open() -> io::Result<Self> {
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let screen = Self(ManuallyDrop::new(Terminal::new(CrosstermBackend::new(io::stdout()))?));
        take_over()?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::Frame)) -> io::Result<()> {
        self.0.draw(draw).map(drop)
    }

    /// Stops as Ctrl-Z does, and returns when the shell brings the game back.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::emulate_default_handler(signal_hook::consts::SIGTSTP)?;
        take_over()?;
        let size = self.0.size()?;
        self.0.resize(size.into())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// The thread is never joined: reading may not return once the terminal has closed.
pub fn forward_input(messages: Sender<Message>) {
    std::thread::spawn(move || {
        while event::read().is_ok_and(|event| messages.send(Message::Input(event)).is_ok()) {}
        messages.send(Message::Leave).unwrap_or_default();
    });
}

#[cfg(unix)]
pub fn forward_signals(messages: Sender<Message>) -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP};
    let mut signals = signal_hook::iterator::Signals::new([SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGTSTP])?;
    std::thread::spawn(move || {
        for signal in &mut signals {
            messages
                .send(if signal == SIGTSTP { Message::Suspend } else { Message::Leave })
                .unwrap_or_default();
        }
    });
    Ok(())
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

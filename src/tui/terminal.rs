//! Taking the terminal over, and giving it back on every way out.

use std::io::{self, Stdout};
use std::mem::ManuallyDrop;
use std::sync::mpsc::Sender;

use crossterm::event::{
    self, DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::terminal::{EnterAlternateScreen, LeaveAlternateScreen, disable_raw_mode, enable_raw_mode};
use crossterm::{cursor, execute};
use ratatui::Terminal;
use ratatui::backend::CrosstermBackend;

use super::output::Output;
use crate::game::Update;

/// All that can wake the screen.
pub enum Message {
    Input(event::Event),
    Game(Update),
    /// A signal has asked the game to end, or the terminal is gone.
    Leave,
    #[cfg_attr(windows, expect(dead_code, reason = "only a Unix signal sends it"))]
    Suspend,
}

/// Restores the terminal when dropped. Ratatui's own `Drop` is skipped, because it prints, and so
/// panics, when the terminal has gone.
pub struct Screen {
    terminal: ManuallyDrop<Terminal<CrosstermBackend<Output<Stdout>>>>,
    has_mouse: bool,
}

fn take_over(has_mouse: bool) -> io::Result<()> {
    enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen)?;
    // Without this, pasted text arrives as keys. Old Windows consoles do not have it.
    execute!(io::stdout(), EnableBracketedPaste).unwrap_or_default();
    if has_mouse { execute!(io::stdout(), EnableMouseCapture) } else { Ok(()) }
}

/// Each part is tried even if another fails, since there is no one to report a failure to.
fn restore() {
    execute!(io::stdout(), DisableMouseCapture).unwrap_or_default();
    execute!(io::stdout(), DisableBracketedPaste).unwrap_or_default();
    execute!(io::stdout(), LeaveAlternateScreen, cursor::Show).unwrap_or_default();
    disable_raw_mode().unwrap_or_default();
}

impl Screen {
    pub fn open(has_mouse: bool) -> io::Result<Self> {
        // The theme obeys NO_COLOR. Left to itself, crossterm would erase bold and reverse as well.
        crossterm::style::force_color_output(true);
        let report_panic = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            restore();
            report_panic(panic);
        }));
        let screen = Self {
            terminal: ManuallyDrop::new(Terminal::new(CrosstermBackend::new(Output::new(io::stdout())))?),
            has_mouse,
        };
        take_over(has_mouse)?;
        Ok(screen)
    }

    pub fn draw(&mut self, draw: impl FnOnce(&mut ratatui::buffer::Buffer)) -> io::Result<()> {
        self.terminal.draw(|frame| draw(frame.buffer_mut())).map(drop)
    }

    /// Stops as Ctrl-Z does, and returns when the shell brings the game back. With no such shell, it does nothing.
    pub fn suspend(&mut self) -> io::Result<()> {
        if !has_job_control() {
            return Ok(());
        }
        restore();
        #[cfg(unix)]
        stop_until_continued()?;
        take_over(self.has_mouse)?;
        let size = self.terminal.size()?;
        self.terminal.resize(size.into())
    }
}

/// A shell with job control gives each job a process group of its own. Otherwise the game is in the group
/// that the terminal was opened with, which nothing would ever continue.
#[cfg(unix)]
fn has_job_control() -> bool {
    rustix::process::getsid(None).is_ok_and(|session| session != rustix::process::getpgrp())
}

#[cfg(not(unix))]
fn has_job_control() -> bool {
    false
}

/// Fails if it was woken only to be ended, as by `kill %1`. It is then in the background, where taking
/// the terminal over would stop it again before it had saved.
#[cfg(unix)]
fn stop_until_continued() -> io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};
    let mut endings = signal_hook::iterator::Signals::new([SIGHUP, SIGTERM])?;
    // The whole job stops, or a script that started the game would keep the shell waiting.
    rustix::process::kill_current_process_group(rustix::process::Signal::STOP)?;
    // The signal may be handled on another thread, which has only just woken too.
    std::thread::sleep(std::time::Duration::from_millis(30));
    endings.pending().next().map_or(Ok(()), |_| Err(io::ErrorKind::Interrupted.into()))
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
    forward_hangup(messages.clone());
    std::thread::spawn(move || {
        for signal in &mut signals {
            messages
                .send(if signal == SIGTSTP { Message::Suspend } else { Message::Leave })
                .unwrap_or_default();
        }
    });
    Ok(())
}

/// SIGHUP does not come if the shell that started the game ignores it, and crossterm then reads
/// nothing for ever. Waiting for no event at all returns only when the terminal has gone.
#[cfg(unix)]
fn forward_hangup(messages: Sender<Message>) {
    use rustix::event::{PollFd, PollFlags, poll};
    std::thread::spawn(move || {
        let input = io::stdin();
        let mut watched = [PollFd::new(&input, PollFlags::empty())];
        while poll(&mut watched, None) == Err(rustix::io::Errno::INTR) {}
        if watched[0].revents().intersects(PollFlags::HUP | PollFlags::ERR) {
            messages.send(Message::Leave).unwrap_or_default();
        }
    });
}

#[cfg(not(unix))]
pub fn forward_signals(_: Sender<Message>) -> io::Result<()> {
    Ok(())
}

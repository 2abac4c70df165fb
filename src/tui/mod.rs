//! The dashboard. [`App`] turns keys into requests and frames into pictures, and touches nothing
//! else; this file connects it to a real terminal and a running game.

mod actions;
mod app;
mod ascii;
mod inspector;
mod key;
mod keymap;
mod layout;
mod menus;
mod mouse;
mod panels;
mod plot;
mod saves;
mod settings;
mod terminal;
mod theme;
mod widgets;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Context;
use app::App;
use crossterm::event::Event;
pub use settings::Settings;
use terminal::Screen;
pub use theme::Palette;
use theme::Theme;

use crate::game::{self, Game, Request, Update};

enum Message {
    Input(Event),
    Game(Update),
    /// A signal has asked the game to end, or the terminal is gone.
    Leave,
    Suspend,
}

/// Plays until the player quits, and gives the path of the save.
pub fn play(mut game: Game, settings: Settings, palette: Option<Palette>) -> anyhow::Result<PathBuf> {
    let theme = Theme::choose(palette, &settings, |name| std::env::var(name).unwrap_or_default());
    let mut app = App::new(game.frame(), theme, settings.keys);
    let (messages, inbox) = mpsc::channel();
    terminal::forward_signals(messages.clone()).context("cannot listen for signals")?;
    let mut screen = Screen::open(settings.has_mouse).context("cannot set up the terminal")?;
    terminal::forward_input(messages.clone());
    let requests = game::spawn(game, move |update| messages.send(Message::Game(update)).unwrap_or_default());
    let send = |request| requests.send(request).unwrap_or_default();
    let mut is_leaving = false;
    loop {
        // Drawing only after a message means that an idle screen costs nothing.
        let has_lost_screen = !is_leaving && screen.draw(|frame| app.draw(frame)).is_err();
        app.take_requests().into_iter().for_each(send);
        let first = if has_lost_screen { Message::Leave } else { inbox.recv()? };
        for message in std::iter::once(first).chain(inbox.try_iter()) {
            match message {
                Message::Input(event) => app.input(event),
                Message::Game(Update::Frame(frame)) => app.receive(*frame),
                Message::Game(Update::Ended(saved)) => {
                    return Ok(saved.context("the simulation stopped unexpectedly")??);
                }
                Message::Suspend => app.wants_to_suspend = true,
                Message::Leave if is_leaving => {}
                Message::Leave => {
                    is_leaving = true;
                    send(Request::Quit { insist: true });
                }
            }
        }
        if std::mem::take(&mut app.wants_to_suspend) && screen.suspend().is_err() {
            send(Request::Quit { insist: true });
        }
    }
}

#[cfg(test)]
mod tests;

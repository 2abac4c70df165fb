//! The dashboard. [`App`] turns keys into requests and frames into pictures, and touches nothing
//! else; this file connects it to a real terminal and a running game.

mod actions;
mod app;
mod ascii;
mod bars;
mod component;
mod dashboard;
mod finding;
mod inspector;
mod intent;
mod keys;
mod kit;
mod layout;
mod lobby;
mod menus;
mod mouse;
mod output;
mod paint;
mod panels;
mod ranking;
mod saves;
mod settings;
mod shared;
mod terminal;
mod theme;
mod widgets;
mod windows;

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Context;
use app::App;
use crossterm::event::Event;
pub use settings::Settings;
use terminal::Screen;
pub use theme::Palette;

use crate::files::Opened;
use crate::game::{self, Game, Request, SaveSettings, Update};
use lobby::{Exit, Lobby};

enum Message {
    Input(Event),
    Game(Update),
    /// A signal has asked the game to end, or the terminal is gone.
    Leave,
    #[cfg_attr(windows, expect(dead_code, reason = "only a Unix signal sends it"))]
    Suspend,
}

/// A world that has been opened, and where it came from.
pub type Chosen = (Opened, PathBuf);

/// Plays until the player quits, and gives the path of the save. With no world chosen, it begins at the
/// start screen, and gives no path if the player quits from there. `prepare` is given the world first.
pub fn play(
    chosen: Option<Chosen>,
    prepare: impl FnOnce(&mut Opened) -> anyhow::Result<()>,
    save_settings: SaveSettings,
    director: Option<crate::director::Director>,
    settings: Settings,
    palette: Option<Palette>,
) -> anyhow::Result<Option<PathBuf>> {
    let theme = settings.theme(palette, |name| std::env::var(name).unwrap_or_default());
    let (messages, inbox) = mpsc::channel();
    terminal::forward_signals(messages.clone()).context("cannot listen for signals")?;
    let mut screen = Screen::open(settings.has_mouse).context("cannot set up the terminal")?;
    terminal::forward_input(messages.clone());
    let lobby = || {
        Lobby::new(
            theme,
            settings.keys.clone(),
            save_settings.folder.clone(),
            std::env::current_dir().unwrap_or_default(),
            fresh_seed(),
        )
    };
    let Some((mut opened, source)) = chosen.or_else(|| choose(lobby(), &mut screen, &inbox)) else {
        return Ok(None);
    };
    prepare(&mut opened)?;
    let mut game = Game::new(opened, &source, save_settings).directed_by(director);
    let app = App::new(game.frame(), theme, settings.keys);
    run(app, game, &mut screen, messages, &inbox).map(Some)
}

/// Short enough to tell a friend.
fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_millis() as u64 % 100_000)
}

fn choose(mut lobby: Lobby, screen: &mut Screen, inbox: &mpsc::Receiver<Message>) -> Option<Chosen> {
    loop {
        screen.draw(|frame| lobby.draw(frame)).ok()?;
        let exit = match inbox.recv().ok()? {
            Message::Input(event) => lobby.input(event),
            Message::Suspend => Some(Exit::Suspend),
            Message::Leave | Message::Game(_) => Some(Exit::Quit),
        };
        match exit {
            Some(Exit::Play(opened, source)) => return Some((*opened, source)),
            Some(Exit::Suspend) => screen.suspend().ok()?,
            Some(Exit::Quit) => return None,
            None => {}
        }
    }
}

fn run(
    mut app: App,
    game: Game,
    screen: &mut Screen,
    messages: mpsc::Sender<Message>,
    inbox: &mpsc::Receiver<Message>,
) -> anyhow::Result<PathBuf> {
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
            is_leaving = true;
            send(Request::Quit { insist: true });
        }
    }
}

#[cfg(test)]
mod tests;

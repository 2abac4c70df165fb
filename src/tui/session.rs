//! The loop that joins the terminal, the screen and the game, from the start screen to the last save.

use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use anyhow::Context;

use super::app::App;
use super::editor::{self, Editor};
use super::intent::Effect;
use super::lobby::{Exit, Lobby};
use super::settings::Settings;
use super::terminal::{self, Message, Screen};
use super::theme::{Palette, Theme};
use crate::director::Director;
use crate::files::{Opened, SaveFolder, Sketch};
use crate::game::{self, Game, Request, SaveSettings, Update};
use crate::view::Pace;

/// One step of the animation. It goes by the clock, so a fast game does not make the water race.
const PHASE: Duration = Duration::from_millis(125);

/// A world that has been opened, and where it came from.
pub type Chosen = (Opened, PathBuf);

/// What to begin with, or to go on to.
pub enum Start {
    Play(Box<Chosen>),
    Edit(Box<Sketch>),
}

/// How a game was left.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Quit,
    StartScreen,
    /// The terminal is gone, or the program has been told to end.
    Lost,
}

struct Session {
    screen: Screen,
    settings: Settings,
    theme: Theme,
    save_settings: SaveSettings,
    director: Option<Director>,
    messages: Sender<Message>,
    inbox: Receiver<Message>,
}

/// Plays until the player quits, and gives the path of the last save, if there was a game. With no world
/// chosen, it begins at the start screen. `prepare` is given each world first.
pub fn play(
    mut chosen: Option<Start>,
    mut prepare: impl FnMut(&mut Opened) -> anyhow::Result<()>,
    save_settings: SaveSettings,
    director: Option<Director>,
    settings: Settings,
    palette: Option<Palette>,
) -> anyhow::Result<Option<PathBuf>> {
    let theme = settings.theme(palette, |name| std::env::var(name).unwrap_or_default());
    // The start screen continues the newest save, which should not be a trial of the editor's.
    let saving = save_settings.clone();
    let saving_trials = SaveSettings { folder: SaveFolder(saving.folder.0.join("trials")), ..saving.clone() };
    let (messages, inbox) = mpsc::channel();
    terminal::forward_signals(messages.clone()).context("cannot listen for signals")?;
    let screen = Screen::open(settings.has_mouse).context("cannot set up the terminal")?;
    terminal::forward_input(messages.clone());
    let (mut session, mut saved) =
        (Session { screen, settings, theme, save_settings, director, messages, inbox }, None);
    let mut play = |session: &mut Session, (mut opened, source): Chosen, saving: SaveSettings| {
        prepare(&mut opened)?;
        session.run(Game::new(opened, &source, saving))
    };
    loop {
        let is_from_lobby = chosen.is_none();
        match chosen.take().or_else(|| session.choose()) {
            Some(Start::Play(chosen)) => {
                let (path, next) = play(&mut session, *chosen, saving.clone())?;
                saved = path.or(saved);
                if next != Next::StartScreen {
                    break;
                }
            }
            Some(Start::Edit(sketch)) => {
                let mut editor = Editor::new(*sketch, session.settings.keys.clone(), session.theme);
                let mut is_lost = false;
                while !is_lost && let Some(opened) = session.edit(&mut editor, &mut is_lost) {
                    // A trial game that could not be saved must not cost the author the world.
                    is_lost = play(&mut session, (opened, editor.sketch.path.clone()), saving_trials.clone())
                        .is_ok_and(|(_, next)| next == Next::Lost);
                }
                if is_lost && !editor.sketch.is_saved() {
                    // No one is there to be asked, so the work is kept without touching the file.
                    editor.sketch.save_copy().map_err(anyhow::Error::msg)?;
                }
                if is_lost || !is_from_lobby {
                    break;
                }
            }
            None => break,
        }
    }
    Ok(saved)
}

/// A new seed, short enough to tell a friend.
fn fresh_seed() -> u64 {
    std::time::UNIX_EPOCH.elapsed().map_or(1, |since| since.as_millis() as u64 % 100_000)
}

impl Session {
    /// Nothing if the player quits.
    fn choose(&mut self) -> Option<Start> {
        let (saves, folder) =
            (self.save_settings.folder.clone(), std::env::current_dir().unwrap_or_default());
        let mut lobby = Lobby::new(self.settings.clone(), self.theme, saves, folder, fresh_seed());
        let mut next_phase = Instant::now() + PHASE;
        loop {
            self.screen.draw(|buffer| lobby.draw(buffer)).ok()?;
            let wait = if self.settings.has_movement {
                next_phase.saturating_duration_since(Instant::now())
            } else {
                Duration::MAX
            };
            let message = (!lobby.is_opening()).then(|| self.inbox.recv_timeout(wait));
            let exit = match message {
                None => lobby.open(),
                Some(Ok(Message::Input(event))) => lobby.input(event),
                Some(Ok(Message::Suspend)) => Some(Exit::Suspend),
                Some(Ok(Message::Game(_))) => None,
                Some(Ok(Message::Leave) | Err(RecvTimeoutError::Disconnected)) => Some(Exit::Quit),
                Some(Err(RecvTimeoutError::Timeout)) => {
                    lobby.animate();
                    next_phase = Instant::now() + PHASE;
                    None
                }
            };
            match exit {
                Some(Exit::Play(opened, source)) => return Some(Start::Play(Box::new((*opened, source)))),
                Some(Exit::Edit(sketch)) => return Some(Start::Edit(sketch)),
                Some(Exit::Suspend) => self.screen.suspend().ok()?,
                Some(Exit::Quit) => return None,
                None => {}
            }
        }
    }

    /// Gives the world, if it is to be played.
    fn edit(&mut self, editor: &mut Editor, is_lost: &mut bool) -> Option<Opened> {
        while !*is_lost {
            let message =
                self.screen.draw(|buffer| editor.draw(buffer)).ok().and_then(|_| self.inbox.recv().ok());
            let exit = match message {
                Some(Message::Input(event)) => editor.input(event),
                Some(Message::Suspend) => Some(editor::Exit::Suspend),
                Some(Message::Game(_)) => None,
                Some(Message::Leave) | None => {
                    *is_lost = true;
                    None
                }
            };
            match exit {
                Some(editor::Exit::Play(opened)) => return Some(*opened),
                Some(editor::Exit::Suspend) => *is_lost = self.screen.suspend().is_err(),
                Some(editor::Exit::Quit) => break,
                None => {}
            }
        }
        None
    }

    /// Gives where the game was saved.
    fn run(&mut self, game: Game) -> anyhow::Result<(Option<PathBuf>, Next)> {
        let mut game = game.directed_by(self.director.take());
        let mut app = App::new(game.frame(), self.settings.clone(), self.theme);
        let messages = self.messages.clone();
        let requests =
            game::spawn(game, move |update| messages.send(Message::Game(update)).unwrap_or_default());
        let send = |request| requests.send(request).unwrap_or_default();
        let (mut must_end, mut last_phase) = (false, Instant::now());
        loop {
            if app.ui.settings.has_movement
                && app.ui.frame.status.pace != Pace::Paused
                && last_phase.elapsed() >= PHASE * 4 / 5
            {
                (app.ui.phase, last_phase) = (app.ui.phase.wrapping_add(1) % (1 << 24), Instant::now());
            }
            // Drawing only after a message means that an idle screen costs nothing.
            let mut is_lost = !must_end && self.screen.draw(|buffer| app.draw(buffer)).is_err();
            app.take_requests().into_iter().for_each(send);
            let first = if is_lost { None } else { Some(self.inbox.recv()?) };
            for message in first.into_iter().chain(self.inbox.try_iter()) {
                match message {
                    Message::Input(event) => app.input(event),
                    Message::Game(Update::Frame(frame)) => app.receive(*frame),
                    Message::Game(Update::Ended(ending)) => {
                        let (saved, director) = *ending.context("the simulation stopped unexpectedly")?;
                        (self.settings, self.theme, self.director) =
                            (app.ui.settings, app.ui.theme, director);
                        // Whoever insisted on leaving has been told that the game was not saved.
                        return Ok(match (must_end || is_lost, app.commands.is_leaving) {
                            (true, _) => (Some(saved?), Next::Lost),
                            (false, true) => (saved.ok(), Next::StartScreen),
                            (false, false) => (Some(saved?), Next::Quit),
                        });
                    }
                    Message::Suspend => app.ui.effects.push(Effect::Suspend),
                    Message::Leave => is_lost = true,
                }
            }
            for effect in std::mem::take(&mut app.ui.effects) {
                match (&effect, &self.settings.path) {
                    (Effect::Suspend, _) => is_lost |= self.screen.suspend().is_err(),
                    (Effect::Remember(key, value), Some(path))
                        if let Err(error) = Settings::remember(path, key, value.clone()) =>
                    {
                        let cause = error.to_string();
                        let cause = crate::base::text::printable(cause.lines().next().unwrap_or_default());
                        app.ui.complain(&format!(
                            "It is changed for now, but the config file could not be written: {cause}."
                        ))
                    }
                    (Effect::Remember(..), _) => {}
                }
            }
            if is_lost && !std::mem::replace(&mut must_end, true) {
                send(Request::Quit { insist: true });
            }
        }
    }
}

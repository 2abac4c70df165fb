//! What each of the start screen's views is, and where it can lead.

use std::path::PathBuf;

use crossterm::event::KeyEvent;
use ratatui::layout::Rect;

use crate::files::{self, Opened, Sketch};
use crate::tui::keys::Action;
use crate::tui::kit::{Click, Surface};

pub enum Turn {
    Title,
    /// With what was set up before, if the player has come back to it.
    NewGame(Option<files::Setup>),
    /// The choice of who comes, for a game that is otherwise set up.
    Settlers(files::Setup),
    Browser,
    /// The same, for a world to edit.
    EditorBrowser,
    Edit(Result<Box<Sketch>, files::Error>),
    /// A save or a world, which may take some seconds to read.
    Open(PathBuf),
    /// A game to play, or why it did not open, and the path that it came from.
    Play(Result<Box<Opened>, files::Error>, PathBuf),
    Suspend,
    Quit,
}

impl Turn {
    pub fn set_up(setup: &files::Setup) -> Self {
        Self::Play(setup.open().map(Box::new), setup.world.into())
    }

    /// Even if a file of that name is at hand.
    pub fn bundled(name: &str) -> Option<Self> {
        Some(Self::Play(files::from_text(name, files::bundled_world(name)?, None).map(Box::new), name.into()))
    }
}

pub trait Screen {
    fn draw(&self, area: Rect, surface: &mut Surface);

    fn act(&mut self, action: Action) -> Option<Turn>;

    fn click(&mut self, click: Click) -> Option<Turn>;

    fn back(&self) -> Turn {
        Turn::Title
    }

    /// Whether there is another view to go back to.
    fn can_close(&self) -> bool {
        true
    }

    /// Offers a key as typed text, and returns whether it was taken.
    fn key(&mut self, _key: KeyEvent) -> bool {
        false
    }
}

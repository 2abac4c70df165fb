//! A part of the screen that owns its state, its keys and its drawing.

use crossterm::event::{KeyEvent, MouseEvent};
use ratatui::layout::Rect;

use super::keys::{Action, Context};
use super::kit::{Click, Surface};
use super::shared::Shared;
use crate::rules::Hue;
use crate::view::{Frame, ViewRequest};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Response {
    /// Not handled, so it may be passed on.
    Ignored,
    Handled,
    /// Handled, and the window is done.
    Close,
}

/// A line for the foot of the screen. In its text, `<action>` stands for that action's key.
#[derive(Clone, Debug)]
pub struct Hint {
    pub text: String,
    pub hue: Hue,
}

impl Hint {
    pub fn new(hue: Hue, text: impl Into<String>) -> Option<Self> {
        Some(Self { text: text.into(), hue })
    }
}

/// Only drawing is a must. An action that a window or the inspector ignores is left to the app.
pub trait Component {
    fn draw(&mut self, area: Rect, ui: &Shared, surface: &mut Surface);

    /// The bindings that apply while it has the keys, the most particular first.
    fn contexts(&self, _ui: &Shared) -> Vec<Context> {
        Vec::new()
    }

    /// Whether every key is text to it, so that nothing may open over it.
    fn is_typing(&self) -> bool {
        false
    }

    /// A key before the keymap has seen it, for text, digits and hotkeys.
    fn key(&mut self, _key: KeyEvent, _ui: &mut Shared) -> Response {
        Response::Ignored
    }

    fn paste(&mut self, _text: &str, _ui: &mut Shared) {}

    fn act(&mut self, _action: Action, _ui: &mut Shared) -> Response {
        Response::Ignored
    }

    /// The mouse before any target has been looked for, for what goes by position.
    fn point(&mut self, _mouse: MouseEvent, _ui: &mut Shared) -> Response {
        Response::Ignored
    }

    /// A click on one of the targets that it drew.
    fn click(&mut self, _click: Click, _ui: &mut Shared) -> Response {
        Response::Ignored
    }

    /// Called when the focus moves to another panel.
    fn leave(&mut self) {}

    /// Says what the next frame must hold for it.
    fn ask(&self, _request: &mut ViewRequest, _ui: &Shared) {}

    /// A new frame has taken the place of `before`.
    fn receive(&mut self, _before: &Frame, _ui: &mut Shared) {}

    /// Whether the window's subject is gone, so that it should close by itself.
    fn is_moot(&self, _ui: &Shared) -> bool {
        false
    }

    fn hint(&self, _ui: &Shared) -> Option<Hint> {
        None
    }
}

//! One key press, as a config file names it and as the key bar writes it.

use std::fmt;
use std::str::FromStr;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};

use super::action::Action;

/// Shift is not part of it: it is in the letter already, and some terminals report it with `?` too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    modifiers: KeyModifiers,
}

impl Key {
    /// These two cannot be given away, so that there is always a way out.
    pub fn fixed_action(self) -> Option<Action> {
        match (self.code, self.modifiers) {
            (KeyCode::Char('c'), KeyModifiers::CONTROL) => Some(Action::Quit),
            (KeyCode::Char('z'), KeyModifiers::CONTROL) => Some(Action::Suspend),
            _ => None,
        }
    }
}

impl From<KeyEvent> for Key {
    fn from(KeyEvent { code, modifiers, .. }: KeyEvent) -> Self {
        // Windows reports AltGr, which types brackets on many keyboards, as Ctrl and Alt together.
        let alt_gr = KeyModifiers::CONTROL | KeyModifiers::ALT;
        Self {
            code,
            modifiers: if modifiers.contains(alt_gr) { KeyModifiers::NONE } else { modifiers & alt_gr },
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let [letter] = text.chars().collect::<Vec<_>>()[..] {
            return if letter.is_control() {
                Err("write this key by its name, such as \"tab\"".to_owned())
            } else {
                Ok(KeyEvent::from(KeyCode::Char(letter)).into())
            };
        }
        let event: KeyEvent =
            crokey::parse(text.trim()).map_err(|_| format!("`{text}` is not a key"))?.into();
        match (event.code, Self::from(event)) {
            (_, key) if key.fixed_action().is_some() => {
                Err(format!("{key} always quits or suspends the game"))
            }
            _ if event.modifiers.contains(KeyModifiers::CONTROL | KeyModifiers::ALT) => {
                Err("Ctrl cannot go with Alt, which some keyboards use for typing".to_owned())
            }
            (KeyCode::Char('i' | 'm' | '['), key) if key.modifiers == KeyModifiers::CONTROL => {
                Err(format!("terminals send {key} as Tab, Enter or Esc"))
            }
            (KeyCode::Char('A'..='Z') | KeyCode::BackTab, key) => Ok(key),
            _ if event.modifiers.contains(KeyModifiers::SHIFT) => {
                Err("Shift can go only with a letter".to_owned())
            }
            (_, key) => Ok(key),
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        for (modifier, name) in [(KeyModifiers::CONTROL, "Ctrl-"), (KeyModifiers::ALT, "Alt-")] {
            if self.modifiers.contains(modifier) {
                out.write_str(name)?;
            }
        }
        match self.code {
            KeyCode::Left => out.write_str("←"),
            KeyCode::Right => out.write_str("→"),
            KeyCode::Up => out.write_str("↑"),
            KeyCode::Down => out.write_str("↓"),
            // A Mac would otherwise call it Return.
            KeyCode::Enter => out.write_str("Enter"),
            code => write!(out, "{code}"),
        }
    }
}

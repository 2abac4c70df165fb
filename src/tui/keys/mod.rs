//! From a key press to an action.

mod action;
mod bindings;
mod key;
mod keymap;

pub use action::{Action, View};
pub use bindings::{BINDINGS, Context};
pub use key::Key;
pub use keymap::Keymap;

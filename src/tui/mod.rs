//! The screen. [`App`] turns input into requests and frames into pictures, and touches nothing else. Each of
//! its panels and windows is a [`Component`](component::Component) that owns its state, its keys and its
//! drawing. [`play`] connects it to a real terminal and a running game.

mod app;
mod ascii;
mod bars;
mod commands;
mod component;
mod dashboard;
mod editor;
mod intent;
mod keys;
mod kit;
mod lobby;
mod output;
mod paint;
mod ranking;
mod session;
mod settings;
mod shared;
mod terminal;
mod theme;
mod windows;

#[cfg(feature = "internals")]
pub use app::App;
pub use session::{Start, play};
pub use settings::Settings;
pub use theme::Palette;

#[cfg(test)]
mod tests;

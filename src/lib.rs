//! A colony simulator whose colonists decide by utility scoring, plan their steps, share a task
//! board, and know only what they have seen or been told.
//!
//! The library drives a world without a screen. Orders are written as in a world file, and answers
//! come as the same JSON that the command line prints.
//!
//! ```
//! use hearthmind::Simulation;
//!
//! let mut colony = Simulation::open("meadow", Some(7))?;
//! colony.order(r#"
//!     do = "stock"
//!     item = "wood"
//!     count = 20
//! "#)?;
//! for _ in 0..600 {
//!     colony.step();
//! }
//! assert!(colony.take_events().iter().any(|event| event["event"] == "harvested"));
//! println!("{}", colony.explain("Ada")?["summary"]);
//! # Ok::<(), hearthmind::Error>(())
//! ```

#![cfg_attr(feature = "internals", allow(missing_docs))]

// A module imports only from those above it. `tests/layering.rs` reads this list, and the blank
// lines keep it from being sorted.

mod base;

mod utility;

mod planner;

mod rules;

mod world;

mod nav;

mod beliefs;

mod jobs;

mod mind;

mod systems;

mod sim;

mod inspect;

mod experiments;

mod files;

mod director;

mod view;

mod game;

mod tui;

mod cli;

mod api;

#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;

#[cfg(test)]
mod testing;

pub use api::{Error, Simulation};
#[doc(hidden)]
pub use cli::run_command_line;

//! Painting the map: from what a picture says is there, to the colours and glyphs of each cell.
//!
//! A tile starts as its [ground](ground), gains whatever [stands on it](things), and is then [lit](light).
//! Weather falls over that, and people are drawn last, so that nothing dims or hides them.

mod canvas;
mod ground;
mod land;
mod light;
mod neighbours;
mod overview;
mod people;
mod sample;
mod things;
mod tile;
mod viewport;

pub use canvas::Canvas;
pub use overview::Atlas;
pub use sample::{sample, sample_of_terrain};
pub use things::{HEAVY, joined};
pub use viewport::Viewport;

//! The lines above and below whatever is open. They have no state of their own.

mod keys;
mod status;
mod top;

pub use keys::draw_keys;
pub use status::{draw_status, lesson};
pub use top::draw_top;

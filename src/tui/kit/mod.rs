//! The pieces that panels and windows are made of. Text is measured by its width on screen, not its length.

mod field;
mod hotkeys;
mod list;
mod meter;
mod plot;
mod surface;
mod text;

pub use field::Field;
pub use hotkeys::{hotkeys, pressed};
pub use list::{Entry, first_shown, stepped};
pub use meter::{meter, need_meters, sparkline};
pub use plot::{DOTS, Plot};
pub use surface::{Click, Surface, Target};
pub use text::{
    between, first_that_fits, hanging, padded, paragraph, shortened, side_by_side, whole_sentences, wrap,
};

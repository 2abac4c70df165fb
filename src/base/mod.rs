//! Building blocks that know nothing of colonies: ids, time, space and chance.

mod bits;
mod dice;
pub mod english;
mod footprint;
mod geometry;
mod grid;
mod id;
mod memo;
pub mod noise;
mod pages;
pub mod parallel;
mod prefetch;
mod rgb;
mod spatial;
mod spatial_index;
pub mod text;
mod time;
mod walks;

pub use bits::{Bits, IdSet};
pub use dice::{Dice, Stream};
pub use footprint::Footprint;
pub use geometry::{DIAGONAL, Facing, NEIGHBOURS, Pos, Rect, STRAIGHT, Size, tiles};
pub use grid::Grid;
pub(crate) use id::define_id;
pub use id::{Id, Table};
pub use memo::Memo;
pub use pages::Pages;
pub use prefetch::{prefetch, prefetch_one};
pub use rgb::Rgb;
pub use spatial::{CHUNK, Chunk, Kept, Nearest, Verdict};
pub use spatial_index::SpatialIndex;
pub use time::{TICKS_PER_DAY, Tick};
pub use walks::Walks;

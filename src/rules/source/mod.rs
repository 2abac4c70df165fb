//! TOML as a tree that remembers where each value was written, so that any later stage can point
//! at the line that is wrong, even after several files have been merged.

mod merge;
mod problem;
mod tree;
mod value;

pub use problem::{Problems, Severity, Sources, Span};
pub use tree::Node;
pub use value::{Fields, Value};

//! TOML as a tree that remembers where each value was written, so that any later stage can point
//! at the line that is wrong, even after several files have been merged.

mod assign;
mod fields;
mod merge;
mod problem;
mod syntax;
mod tree;
mod value;

pub use fields::Fields;

pub use problem::{Problems, Severity, Sources, Span};
pub use tree::{Node, quoted_key};
pub use value::Value;

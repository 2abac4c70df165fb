//! One declaration for each key, input, step and order.
//!
//! A declaration gives a key's type, bounds and default, and its doc comment is its line of help. The
//! reader, the JSON Schema, `docs/reference.md` and the inspector's dials are all made from it.
//!
//! ```text
//! table! {
//!     /// Something that happened to an NPC.
//!     pub struct Memory("Memories") {
//!         /// The ticks over which it fades.
//!         lasts: u32 = positive().or(4320),
//!     }
//! }
//! ```
//!
//! The right-hand side starts from a [`Shape`], which reads and checks one value. A method such as
//! `or`, `optional` or `required` then says what happens when it is left out, and makes it a [`Key`].

mod context;
mod form;
mod key;
mod macros;
mod shape;

pub use context::{Context, Entry, People};
pub use form::{Absent, Bounds, Form, KeyInfo, TableInfo, VariantInfo};
pub use key::{Declared, Key, Variants, definitions, described, one_of, shared, switch, table, tagged};
pub(crate) use macros::{key_info, key_name, table, variants, words};
pub use shape::*;

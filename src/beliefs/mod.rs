//! The world as one NPC believes it to be, and how it searches there.
//!
//! An [`NpcView`] is all that a deciding NPC can read: its own state, its beliefs about the map and about
//! other people, and its team's board, which plays the part of a blackboard. A [`Search`] finds the
//! nearest few things in a view that will do, and keeps a [`Reason`] for each nearer one that would not.

mod items;
mod nearest;
mod reason;
mod search;
mod view;

pub use nearest::nearest_on_foot;
pub use reason::Reason;
pub use search::{CLOSE_BY, Search};
pub use view::{KnownObject, NpcView, ObjectQuery, Supposition};

//! Deciding: gather candidates, filter, score, select, then plan and claim.
//!
//! Everything here reads a [`View`], which cannot reach what the NPC does not know, and nothing here
//! changes the world. The same code runs whether or not anyone is looking; looking only makes it
//! keep its working.

mod deliberation;
mod destinations;
mod inputs;
mod leads;
mod plan;
mod reason;
mod rounds;
mod score;
mod search;
mod tasks;
mod view;

pub use deliberation::{Deliberation, Notes};
pub use inputs::read as read_input;
pub use leads::{best_lead, lacks_target, lead_at, sourceless};
pub use plan::{Prepared, bind, prepare};
pub use reason::Reason;
pub use rounds::substitute;
pub use score::Working;
pub use tasks::recipes_for;
pub use view::{Seek, View};

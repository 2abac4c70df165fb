//! Deciding: gather candidates, filter, score, select, then plan and claim.
//!
//! Everything here reads a [`View`], which cannot reach what the NPC does not know, and nothing here
//! changes the world. The same code runs whether or not anyone is looking; looking only makes it
//! keep its working.

mod advice;
mod deliberation;
mod destinations;
mod flips;
mod inputs;
mod leads;
mod notes;
mod plan;
mod preview;
mod reason;
mod rounds;
mod score;
mod search;
mod tasks;
mod view;

pub use advice::{SHORTLIST, distant_places, goals_held};
pub use deliberation::Deliberation;
pub use flips::{Flip, Lever, flips};
pub use inputs::read as read_input;
pub use leads::{best_lead, lacks_target, lead_at, sourceless};
pub use notes::Notes;
pub use plan::{Prepared, bind, planning, prepare, prepare_as_advised};
pub use preview::appraise;
pub use reason::Reason;
pub use rounds::substitute;
pub use score::{Working, weigh};
pub use tasks::recipes_for;
pub use view::{Seek, View};

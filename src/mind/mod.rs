//! Deciding: gather candidates, filter, score, select, then plan and claim.
//!
//! Everything here reads a [`NpcView`], which cannot reach what the NPC does not know, and nothing here
//! changes the world. The same code runs whether or not anyone is looking; looking only makes it
//! keep its breakdown.

mod advice;
mod deliberation;
mod destinations;
mod flips;
mod inputs;
mod notes;
mod plan;
mod preview;
mod reason;
mod score;
mod search;
mod targets;
mod tasks;
mod trips;
mod view;

pub use advice::{SHORTLIST, distant_places, goals_held};
pub use deliberation::Deliberation;
pub use flips::{Flip, Lever, flips};
pub use inputs::read as read_input;
pub use notes::Notes;
pub use plan::{Prepared, bind, planning, prepare, prepare_as_advised};
pub use preview::appraise;
pub use reason::Reason;
pub use score::{ScoreBreakdown, score_for_team};
pub use targets::{candidate_at, lacks_target, nearest_candidate, sourceless};
pub use tasks::recipes_for;
pub use trips::substitute;
pub use view::{NpcView, ObjectQuery};

//! Deciding: gather candidates, filter, score, select, then plan and claim.
//!
//! Everything here reads a [`NpcView`], which cannot reach what the NPC does not know, and nothing here
//! changes the world. The same code runs whether or not anyone is looking; looking only makes it
//! keep its breakdown.

mod advice;
mod advised_plan;
mod binding;
mod deliberation;
mod flips;
mod inputs;
mod notes;
mod plan;
mod preview;
mod pursuit;
mod score;
mod targets;

pub use advice::{SHORTLIST, distant_places, goals_held};
pub use binding::bind;
pub use deliberation::Deliberation;
pub use flips::{Flip, Lever, flips};
pub use inputs::read as read_input;
pub use notes::Notes;
pub use plan::{Prepared, lacks_target, nearest_candidate, planning, prepare, prepare_as_advised};
pub use preview::appraise;
pub use pursuit::candidate_at;
pub use score::{ScoreBreakdown, score_for_team};
pub use targets::sourceless;

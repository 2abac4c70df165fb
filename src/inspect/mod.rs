//! Questions about a simulation: why someone chose as they did, who would do some work, what is on
//! the board, and what has happened. Asking never changes it.

mod audit;
mod board;
mod breakpoint;
mod events;
mod expectation;
mod explain;
mod explanation;
mod influence;
pub mod lives;
pub mod phrases;
mod report;
mod summary;
pub mod tag_words;
mod tally;
mod worker_ranking;

pub use audit::{Audit, Blunder};
pub use board::Task;
pub use breakpoint::{Breakpoint, Trigger};
pub use events::{EVENT_FIELDS, event_name};
pub use expectation::{Expectation, ExpectationChecker, Expected};
pub use explanation::{Candidate, Considered, Explanation, Flip, Term, UseEffect};
pub use influence::Influence;
pub use tally::{Tally, Totals};
pub use worker_ranking::{RankedWorker, WorkQuestion, WorkSubject};

//! Utility scoring, free of game types. Every option gets a number for how much it is worth doing now,
//! and the numbers decide.
//!
//! A **consideration** asks one question, such as "how hungry am I?". Its [`Response`] takes the raw input
//! through a range, a [`Curve`] and a weight, to a score from 0 to 1.
//!
//! ```
//! use hearthmind::internals::{Curve, Response};
//!
//! // Food runs from 100 down to 0, and only the lower half counts as hunger.
//! let hunger = Response { range: [50.0, 0.0], curve: Curve::default(), weight: 1.0 };
//! assert_eq!(hunger.read(80.0).weighted, 0.0);
//! assert_eq!(hunger.read(25.0).weighted, 0.5);
//! ```
//!
//! An option has several considerations, which [`Combine`] multiplies, so that any one of them can veto it.
//! A plain product shrinks with each one that is added, so the usual method makes up for their number.
//!
//! ```
//! use hearthmind::internals::Combine;
//!
//! assert_eq!(Combine::Product.apply([0.5, 0.5].into_iter()), 0.25);
//! assert_eq!(Combine::Compensated.apply([0.5, 0.5].into_iter()), 0.625 * 0.625);
//! assert_eq!(Combine::Compensated.apply([1.0, 0.0].into_iter()), 0.0);
//! ```
//!
//! A [`Selector`] turns scores into chances. Always taking the best looks mechanical, and a pure lottery
//! lets someone starve while playing dice. So options fall into tiers, and only the highest is in the draw.
//!
//! ```
//! use hearthmind::internals::{Method, Selector};
//!
//! let selector =
//!     Selector { method: Method::Weighted, minimum: 0.05, urgent: 0.8, top: 3, share: 0.2, temperature: 0.1 };
//! let chances = |scores: [f32; 2]| {
//!     let mut entries = [0, 1].map(|option| selector.enter(option, scores[option], scores[option], false));
//!     selector.settle(&mut entries);
//!     entries.map(|entry| entry.chance)
//! };
//! assert_eq!(chances([0.75, 0.25]), [0.75, 0.25]);
//! // The first is now urgent, so the second has no chance.
//! assert_eq!(chances([0.9, 0.25]), [1.0, 0.0]);
//! ```

mod choice;
mod combine;
mod curve;
mod response;

pub use choice::{Entry, Method, Selector, Standing, Tier};
pub use combine::Combine;
pub use curve::{Curve, Formula, Shape};
pub use response::{Reading, Response};

/// Clamps to 0..1. NaN becomes 0, so no arithmetic accident can poison a score.
#[inline]
pub fn unit(value: f32) -> f32 {
    // Each line is one instruction, with no branch to mispredict. `min` and `clamp` take several.
    let floored = if value > 0.0 { value } else { 0.0 };
    if floored < 1.0 { floored } else { 1.0 }
}

/// How alike two vectors are, from -1 to 1. It is 0 when either is absent or all zeros.
pub fn cosine(a: &[f32], b: &[f32]) -> f32 {
    let dot = |a: &[f32], b: &[f32]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f32>();
    let lengths = (dot(a, a) * dot(b, b)).sqrt();
    if lengths > 0.0 { (dot(a, b) / lengths).clamp(-1.0, 1.0) } else { 0.0 }
}

#[cfg(test)]
mod tests;

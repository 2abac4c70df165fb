//! Utility scoring, free of game types: **input → range → curve → weight**, then combine and choose.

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

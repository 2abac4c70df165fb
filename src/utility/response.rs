//! The way from a raw input to a consideration's score.

use super::{Curve, unit};

/// Maps a raw input to a score from 0 to 1, through a range, a curve and a weight.
#[derive(Clone, Debug, PartialEq)]
pub struct Response {
    /// The inputs that map to 0 and to 1. It may run downward.
    pub range: [f32; 2],
    pub curve: Curve,
    /// A negative weight inverts the curve first.
    pub weight: f32,
}

/// Every stage of one response, so that a trace can show the breakdown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reading {
    pub input: f32,
    pub normalized: f32,
    pub curved: f32,
    pub weighted: f32,
}

impl Response {
    #[inline]
    pub fn read(&self, input: f32) -> Reading {
        let [from, to] = self.range;
        let normalized = unit((input - from) / (to - from));
        let curved = self.curve.at(normalized);
        let facing = if self.weight < 0.0 { 1.0 - curved } else { curved };
        Reading { input, normalized, curved, weighted: unit(facing * self.weight.abs()) }
    }
}

impl Default for Response {
    fn default() -> Self {
        Self { range: [0.0, 1.0], curve: Curve::default(), weight: 1.0 }
    }
}

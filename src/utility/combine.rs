//! Turning several scores into one.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Combine {
    /// A product that makes up for its own length, so that a goal is not punished for being
    /// described in more detail.
    #[default]
    Compensated,
    Product,
    Mean,
}

impl Combine {
    pub const NAMED: [(&str, Self); 3] =
        [("compensated", Self::Compensated), ("product", Self::Product), ("mean", Self::Mean)];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }

    /// No scores at all give 1.
    pub fn apply(self, scores: impl ExactSizeIterator<Item = f32>) -> f32 {
        let count = scores.len() as f32;
        match self {
            _ if count == 0.0 => 1.0,
            Self::Compensated => scores.map(|s| s + (1.0 - s) * s * (1.0 - 1.0 / count)).product(),
            Self::Product => scores.product(),
            Self::Mean => scores.sum::<f32>() / count,
        }
    }

    /// Whether one score of 0 decides the result, whatever the others are.
    pub fn can_veto(self) -> bool {
        self != Self::Mean
    }
}

//! Turning several scores into one.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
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

    /// Combines scores into one, or gives 1 if there are none. A product stops reading scores at the first 0.
    #[inline]
    pub fn apply(self, mut scores: impl ExactSizeIterator<Item = f32>) -> f32 {
        let count = scores.len();
        let times =
            |product: f32, score| Some(product * self.part(score, count)).filter(|&product| product > 0.0);
        match self {
            Self::Mean if count > 0 => scores.sum::<f32>() / count as f32,
            _ => scores.try_fold(1.0, times).unwrap_or(0.0),
        }
    }

    /// What one of `count` scores brings to the product or the mean.
    #[inline]
    pub fn part(self, score: f32, count: usize) -> f32 {
        match self {
            Self::Compensated => score + (1.0 - score) * score * (1.0 - 1.0 / count as f32),
            Self::Product | Self::Mean => score,
        }
    }
}

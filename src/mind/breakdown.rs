//! The numbers behind a score, which are kept only while someone is looking.

use crate::rules::GaugeId;
use crate::utility::Reading;
use crate::world::Origin;

/// One effect's part in an offer's score.
#[derive(Clone, Debug)]
pub struct EffectBreakdown {
    pub on: GaugeId,
    /// The level that its urgency was read at.
    pub level: f32,
    pub urgency: f32,
    pub weight: f32,
    pub forecast: f32,
    pub perceived: f32,
    /// Each tag or trait that changes how it looks, and by how much.
    pub modifiers: Vec<(String, f32)>,
    pub value: f32,
}

/// Every number that went into a score. The scoring code itself fills this in.
#[derive(Clone, Debug, Default)]
pub struct ScoreBreakdown {
    /// One for each of the goal's considerations.
    pub readings: Vec<Reading>,
    /// For each consideration, what [`Rules::raw_inputs`](crate::rules::Rules::raw_inputs) read as.
    pub raw: Vec<Vec<f32>>,
    pub combined: f32,
    pub effects: Vec<EffectBreakdown>,
    pub company: f32,
    pub remoteness: f32,
    pub multipliers: Vec<(Origin, f32)>,
    pub priority: f32,
    /// The share of the base that the goal's ceiling let through.
    pub held_to: f32,
    /// What the director's filter multiplied the base by, and what its incentive added.
    pub favour: f32,
    pub urging: f32,
    pub preference: f32,
    pub incentive: f32,
    pub opinion: f32,
}

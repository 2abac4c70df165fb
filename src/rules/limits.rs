//! How much of each thing the rules can hold. What a decision costs is a product of these, so they
//! are what keeps any set of rules from stalling a tick. docs/worlds.md lists them.

/// Of each sort: goals, actions, objects and so on. Some have a smaller index, and so a lower limit.
pub const DEFINITIONS: usize = 1024;
pub const AXES: usize = 64;
/// Of one goal or action.
pub const CONSIDERATIONS: usize = 16;
pub const EFFECTS: usize = 32;
pub const STEPS: usize = 256;
/// Of one curve.
pub const POINTS: usize = 64;
/// The built-in inputs and numbers that one author's input comes down to.
pub const READINGS: usize = 64;
/// The names in every goal's `lacking` together, each of which is a search and some plans.
pub const LACKING: usize = 32;
/// The states that one plan may expand.
pub const PLAN_BUDGET: u32 = 2000;

/// That one cue looks for.
pub const WORDS: usize = 64;
/// Of each: incidents, objectives, policies and cues.
pub const STORY_PARTS: usize = 128;
pub const SEASONS: usize = 16;
pub const BONDS: usize = 16;
pub const CHARTS: usize = 12;
/// Kinds of object that have one. A tile keeps a bit for each.
pub const AURAS: usize = 15;

/// Of each list in the landscape, since every tile is tried against them.
pub const BANDS: usize = 32;

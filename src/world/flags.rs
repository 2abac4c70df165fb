//! The flags that a team, an NPC or an object has.

use serde::Serialize;
use thin_vec::ThinVec;

use crate::base::IdSet;
use crate::rules::{FlagId, Rules};

/// Named numbers, sorted by id. A flag that is 0 is not stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Flags(pub(super) ThinVec<(FlagId, f32)>);

impl Flags {
    pub fn from_values(values: ThinVec<(FlagId, f32)>) -> Self {
        Self(values)
    }

    pub fn of(values: &[(FlagId, f32)], rules: &Rules) -> Self {
        let mut flags = Self::default();
        // Rules that have errors may name a flag that does not exist.
        values
            .iter()
            .filter(|(flag, _)| rules.flags.get(*flag).is_some())
            .for_each(|&(flag, value)| flags.set(flag, value, rules));
        flags
    }

    pub fn get(&self, flag: FlagId) -> f32 {
        self.iter().find(|&(held, _)| held == flag).map_or(0.0, |(_, value)| value)
    }

    /// Sets a flag, clamped to its range.
    pub fn set(&mut self, flag: FlagId, value: f32, rules: &Rules) {
        let [least, most] = rules.flags[flag].range;
        self.0.retain(|&(held, _)| held != flag);
        self.0.extend(Some((flag, value.clamp(least, most))).filter(|&(_, value)| value != 0.0));
        self.0.sort_by_key(|&(flag, _)| flag);
    }

    pub fn iter(&self) -> impl Iterator<Item = (FlagId, f32)> {
        self.0.iter().copied()
    }

    pub fn tags(&self, rules: &Rules) -> IdSet {
        self.iter()
            .filter(|&(_, value)| value > 0.0)
            .fold(IdSet::NONE, |tags, (flag, _)| tags | rules.flags[flag].tags)
    }
}

//! What one person believes of a deed. It may have grown in the telling, or be about something that never happened.

use serde::Serialize;

use super::{DeedId, NpcId};
use crate::base::Tick;
use crate::rules::{DeedKindId, Rules};

/// One person's belief that someone did something.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Rumour {
    pub deed: DeedId,
    pub kind: DeedKindId,
    pub doer: NpcId,
    pub other: Option<NpcId>,
    /// When it was done.
    pub date: Tick,
    /// Who told it. Nothing for an eyewitness.
    pub source: Option<NpcId>,
    /// How sure of it they are, from 0 to 1.
    pub credence: f32,
    /// The doer has been accused since, and is not accused of it again.
    pub is_tried: bool,
    /// They made it up. They tell it as if they were sure, but it changes nothing in their own opinion.
    pub is_own_lie: bool,
}

impl Rumour {
    pub(super) const MOST_IN_MIND: usize = 32;
    /// No one is accused on less credence than this.
    pub(super) const SURE_ENOUGH: f32 = 0.5;

    /// Its credence, faded by age.
    pub fn weight(&self, now: Tick, rules: &Rules) -> f32 {
        self.credence * (1.0 - now.since(self.date) as f32 / rules.deeds[self.kind].lasts as f32).max(0.0)
    }

    pub fn opinion(&self, now: Tick, rules: &Rules) -> f32 {
        if self.is_own_lie { 0.0 } else { rules.deeds[self.kind].opinion * self.weight(now, rules) }
    }

    pub fn interest(&self, now: Tick, rules: &Rules) -> f32 {
        rules.deeds[self.kind].interest * self.weight(now, rules)
    }
}

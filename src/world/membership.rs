//! What an NPC is to its team.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Membership {
    /// One of the team's people. Only these count for the steward, the director, objectives and effort.
    #[default]
    Member,
    /// A creature that the team keeps.
    Animal,
    /// Lives with the team and shares its stores, but does none of its work.
    Guest,
    /// Uses the team's buildings, but neither takes from its stores nor does its work.
    Prisoner,
    /// A person who has come on an errand, and will go again.
    Visitor,
    /// A creature that no one keeps. Its team is only its pack or herd.
    Wild,
}

impl Membership {
    pub const NAMED: [(&str, Self); 6] = [
        ("member", Self::Member),
        ("animal", Self::Animal),
        ("guest", Self::Guest),
        ("prisoner", Self::Prisoner),
        ("visitor", Self::Visitor),
        ("wild", Self::Wild),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

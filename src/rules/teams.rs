//! The words that rules have for teams: what an NPC is to its own, and which others count.

use super::Rules;
use super::declare::*;
use crate::base::{Id, IdSet};

words! {
    /// What an NPC is to its team.
    pub enum Membership {
        /// One of the team's people. Only these count for the steward, the director, objectives and effort.
        "member" => Member,
        /// A creature that the team keeps.
        "animal" => Animal,
        /// Lives with the team and shares its stores, but does none of its work.
        "guest" => Guest,
        /// Uses the team's buildings, but neither takes from its stores nor does its work.
        "prisoner" => Prisoner,
        /// A person who has come on an errand, and will go again.
        "visitor" => Visitor,
        /// A creature that no one keeps. Its team is only its pack or herd.
        "wild" => Wild,
    }
}

words! {
    /// How two teams stand with each other.
    #[derive(Default)]
    pub enum Relation {
        /// They never fear each other, and may use each other's buildings.
        "friendly" => Friendly,
        /// They fear only those whose type is a threat.
        #[default]
        "neutral" => Neutral,
        /// They also fear every person on the other team.
        "hostile" => Hostile,
    }
}

impl Membership {
    /// An empty list stands for all.
    pub fn is_among(self, listed: &[Self]) -> bool {
        listed.is_empty() || listed.contains(&self)
    }
}

pub(super) fn memberships() -> Key<Vec<Membership>> {
    word("membership", &Membership::NAMED).one_or_many().or_empty()
}

/// What an NPC wants with an object.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// To sit, sleep or work at it.
    Use,
    /// To take items out of it, or put them in.
    Take,
    /// To do the work that its team has posted.
    Work,
}

/// Which teams count, as one NPC sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Own,
    /// Any team that is not friendly.
    Other,
    /// Whoever the NPC has cause to fear.
    Hostile,
    Any,
}

impl Side {
    pub const NAMED: [(&str, Self); 4] =
        [("own", Self::Own), ("other", Self::Other), ("hostile", Self::Hostile), ("any", Self::Any)];
}

impl Rules {
    /// Only people have work, skills or a mood.
    pub(super) fn guess_animals(&mut self) {
        let human_gauges = IdSet::from_iter(
            self.goals.values().filter_map(|goal| goal.skill).chain(self.defaults.mood).map(Id::index),
        );
        for id in self.types.ids() {
            let kind = &self.types[id];
            let is_person = id == self.defaults.npc_type
                || kind.gauges().overlaps(&human_gauges)
                || kind.roles.iter().any(|&role| self.is_work(role));
            self.types[id].seems_animal = kind.is_animal.unwrap_or(!is_person);
        }
    }
}

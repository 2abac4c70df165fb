//! What a person wants out of life. An ambition is kept as a trait, so it can bend choices and have reactions. Unlike
//! one, it is taken up and fulfilled.

use super::TraitId;
use super::considerations::Scoring;
use super::declare::*;
use super::effects::{Effects, effects};
use super::requirements::{Requirement, requirements};
use super::tags::{TagQuery, query};
use super::tale::{Tale, tale};

table! {
    /// Who takes an ambition up, and what fulfils it.
    #[derive(Debug)]
    pub struct Ambition("") {
        /// Only a member whose tags match this takes it up.
        when: TagQuery = query().or_empty(),
        /// It is met once all of these hold.
        requires: Vec<Requirement> = requirements(),
        /// What happens then.
        then: Effects = effects(),
        /// A line for the chronicle then, with `{name}`.
        tale: Option<Tale> = tale(&["name"]).optional(),
        scoring: Scoring = shared(),
    }
}

impl super::Rules {
    pub fn ambitions(&self) -> impl Iterator<Item = (TraitId, &Ambition)> {
        self.traits.iter().filter_map(|(id, it)| Some((id, it.ambition.as_ref()?)))
    }

    /// It is a trait proper, and neither a discovery nor an ambition.
    pub fn is_character(&self, id: TraitId) -> bool {
        self.traits[id].discovery.is_none() && self.traits[id].ambition.is_none()
    }
}

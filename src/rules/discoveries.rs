//! Know-how that lives in people. A discovery is kept as a trait, so it can do all that a trait can. Unlike one, it is
//! found, taught, written down and lost.

use super::TraitId;
use super::considerations::Scoring;
use super::declare::*;
use super::requirements::{Requirement, requirements};
use crate::base::Id;

table! {
    /// How a discovery comes to be made.
    #[derive(Debug)]
    pub struct Discovery("") {
        /// It is not offered until the team knows all of these.
        after: Vec<TraitId> = discovery().list().or_empty(),
        /// Nor until all of these hold.
        requires: Vec<Requirement> = requirements(),
        scoring: Scoring = shared(),
    }
}

pub fn discovery() -> Shape<TraitId> {
    Shape::new(
        Form::Name("discovery", |names| names.traits.all().skip(names.trait_count).collect()),
        |value, cx| {
            let (name, names) = (value.folded()?, &cx.names);
            names.traits.find(&name).filter(|id| id.index() >= names.trait_count).or_else(|| {
                value.unknown(
                    format!("unknown discovery `{name}`"),
                    &name,
                    names.traits.all().skip(names.trait_count),
                )
            })
        },
    )
}

impl super::Rules {
    pub fn discoveries(&self) -> impl Iterator<Item = (TraitId, &Discovery)> {
        self.traits.iter().filter_map(|(id, it)| Some((id, it.discovery.as_ref()?)))
    }

    pub fn is_discovery(&self, id: TraitId) -> bool {
        self.traits[id].discovery.is_some()
    }

    /// The discovery that a recipe's `when` asks for, if it asks for one.
    pub fn discovery_for(&self, recipe: super::RecipeId) -> Option<super::TraitId> {
        let asked = self.actions[self.recipes[recipe].action].when.mentioned();
        self.traits
            .ids()
            .find(|&id| self.is_discovery(id) && self.traits[id].status_effect.tags.overlaps(&asked))
    }
}

//! Know-how that lives in people. A discovery is kept as a trait, so it can do all that a trait can. Unlike one, it is
//! found, taught, written down and lost.

use super::considerations::Scoring;
use super::declare::*;
use super::requirements::{Requirement, requirements};
use super::{ColonyInput, Input, KindId, TraitId};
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

    /// The discovery that it wants someone to know, if it is about one.
    pub fn discovery_asked_by(&self, requirement: &Requirement) -> Option<TraitId> {
        let Input::Colony(ColonyInput::Tagged(asked)) = &requirement.input else { return None };
        self.discoveries().map(|(id, _)| id).find(|&id| self.traits[id].status_effect.tags.overlaps(asked))
    }

    pub fn buildings_that_need(&self, discovery: TraitId) -> impl Iterator<Item = KindId> {
        self.kinds.ids().filter(move |&kind| {
            let mut requires = self.kinds[kind].build.iter().flat_map(|blueprint| &blueprint.requires);
            requires.any(|requirement| self.discovery_asked_by(requirement) == Some(discovery))
        })
    }

    /// The discovery that a recipe's `when` asks for, if it asks for one.
    pub fn discovery_for(&self, recipe: super::RecipeId) -> Option<super::TraitId> {
        let asked = self.actions[self.recipes[recipe].action].when.mentioned();
        self.traits
            .ids()
            .find(|&id| self.is_discovery(id) && self.traits[id].status_effect.tags.overlaps(&asked))
    }
}

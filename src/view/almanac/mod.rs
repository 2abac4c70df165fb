//! The almanac: a page about each object, item, trait, discovery and condition. Every line of it is made from the rules,
//! so a world's own things have pages too, and no page can be out of date.

mod conditions;
mod items;
mod objects;
mod page;
mod phrases;
mod traits;

pub use page::{Article, Topic};

use crate::rules::Rules;

/// A part of the almanac.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chapter {
    Buildings,
    Items,
    Traits,
    Ambitions,
    Discoveries,
    Conditions,
    /// Objects that no one can build.
    Land,
}

impl Chapter {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Buildings, "Buildings"),
        (Self::Items, "Items"),
        (Self::Traits, "Traits"),
        (Self::Discoveries, "Discoveries"),
        (Self::Ambitions, "Ambitions"),
        (Self::Conditions, "Conditions"),
        (Self::Land, "Land"),
    ];

    pub fn of(topic: Topic, rules: &Rules) -> Self {
        match topic {
            Topic::Object(id) if rules.kinds[id].build.is_some() => Self::Buildings,
            Topic::Object(_) => Self::Land,
            Topic::Item(_) => Self::Items,
            Topic::Trait(id) if rules.is_discovery(id) => Self::Discoveries,
            Topic::Trait(id) if rules.is_character(id) => Self::Traits,
            Topic::Trait(_) => Self::Ambitions,
            Topic::Condition(_) => Self::Conditions,
        }
    }

    /// In the order of the alphabet.
    pub fn topics(self, rules: &Rules) -> Vec<Topic> {
        let mut topics = Vec::from_iter(Topic::all(rules).filter(|&topic| Self::of(topic, rules) == self));
        topics.sort_by_key(|topic| topic.name(rules));
        topics
    }
}

pub fn article(topic: Topic, rules: &Rules) -> Article {
    let mut article = Article::default();
    match topic {
        Topic::Object(id) => objects::write(id, rules, &mut article),
        Topic::Item(id) => items::write(id, rules, &mut article),
        Topic::Trait(id) => traits::write(id, rules, &mut article),
        Topic::Condition(id) => conditions::write(id, rules, &mut article),
    }
    article
}

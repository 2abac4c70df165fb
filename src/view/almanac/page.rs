//! What a page of the almanac is about, and what it holds.

use crate::base::Id;
use crate::rules::{ConditionId, GoodsId, ItemId, KindId, Rules, TraitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    Object(KindId),
    Item(ItemId),
    /// Or a discovery or an ambition, which the rules keep as traits.
    Trait(TraitId),
    Condition(ConditionId),
}

impl Topic {
    pub fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let (objects, items) = (rules.kinds.ids().map(Self::Object), rules.items.ids().map(Self::Item));
        // A quiet condition is a rule's own bookkeeping, which the player is never told of.
        let conditions =
            rules.conditions.ids().filter(|&id| !rules.conditions[id].is_quiet).map(Self::Condition);
        objects.chain(items).chain(rules.traits.ids().map(Self::Trait)).chain(conditions)
    }

    /// Nothing for a tag such as `food`, which stands for several items.
    pub fn of_goods(goods: GoodsId, rules: &Rules) -> Option<Self> {
        let item = ItemId::from_index(goods.index());
        rules.items.get(item).map(|_| Self::Item(item))
    }

    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Object(id) => &rules.kinds[id].name,
            Self::Item(id) => &rules.items[id].name,
            Self::Trait(id) => &rules.traits[id].name,
            Self::Condition(id) => &rules.conditions[id].name,
        }
    }

    /// The line that the rules have about it.
    pub fn about(self, rules: &Rules) -> &str {
        match self {
            Self::Object(id) => &rules.kinds[id].about,
            Self::Item(id) => &rules.items[id].about,
            Self::Trait(id) => &rules.traits[id].about,
            Self::Condition(id) => &rules.conditions[id].about,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fact {
    /// A word or two for the margin, such as "Made from".
    pub label: &'static str,
    pub text: String,
    /// The page that it leads to.
    pub link: Option<Topic>,
}

#[derive(Clone, Debug, Default)]
pub struct Article {
    pub facts: Vec<Fact>,
}

impl Article {
    /// What is empty, or has been said already, is left out.
    pub(super) fn link(&mut self, label: &'static str, text: impl Into<String>, link: Option<Topic>) {
        let fact = Fact { label, text: text.into(), link };
        if !fact.text.is_empty() && !self.facts.contains(&fact) {
            self.facts.push(fact);
        }
    }

    pub(super) fn say(&mut self, label: &'static str, text: impl Into<String>) {
        self.link(label, text, None);
    }

    /// One line that lists them all.
    pub(super) fn list(&mut self, label: &'static str, parts: impl IntoIterator<Item = String>) {
        let mut distinct = Vec::new();
        for part in parts {
            distinct.extend((!distinct.contains(&part)).then_some(part));
        }
        self.say(label, distinct.join(", "));
    }
}

//! The planner's facts, numbered as the rules mention them.

use std::cell::RefCell;

use super::limits::{self, Allowance};
use super::source::Value;
use super::{GoodsId, KindId, RecipeId};
use crate::planner::{Facts, Pattern};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Fact {
    /// Stored on the NPC.
    Plain(String),
    /// Read from the pack: at least this many.
    Has(GoodsId, u32),
    /// Read from the beliefs.
    Knows(KindId),
    /// True only within a plan that has just used this recipe.
    Made(RecipeId),
}

impl Fact {
    pub fn name(&self, names: &super::Vocabulary) -> String {
        match *self {
            Self::Plain(ref name) => name.clone(),
            Self::Has(goods, count) => format!("has_item:{}:{count}", &names.goods[goods]),
            Self::Knows(kind) => format!("knows:{}", &names.kinds[kind]),
            Self::Made(recipe) => format!("made:{}", &names.recipes[recipe]),
        }
    }
}

impl super::Rules {
    /// The facts that are stored on an NPC.
    pub fn plain_facts(&self) -> Facts {
        let plain = self.facts.iter().enumerate().filter(|(_, fact)| matches!(fact, Fact::Plain(_)));
        plain.map(|(number, _)| number).collect()
    }
}

/// The facts that have been mentioned so far.
pub struct FactBook {
    facts: RefCell<Vec<Fact>>,
    allowance: RefCell<Allowance>,
}

impl Default for FactBook {
    fn default() -> Self {
        Self { facts: RefCell::default(), allowance: Allowance::of(limits::FACTS).into() }
    }
}

impl FactBook {
    pub fn number(&self, fact: Fact, written: Value) -> Option<usize> {
        let fits = self.facts.borrow().contains(&fact) || self.allowance.borrow_mut().admits(written);
        fits.then(|| self.try_number(fact)).flatten().or_else(|| {
            written.refuse(
                format!("too many facts: a world can add {} for the planner to tell apart", limits::FACTS),
                "each plain fact, each count of an item and each recipe takes one; use fewer",
            )
        })
    }

    /// Gives nothing when the book is full.
    pub fn try_number(&self, fact: Fact) -> Option<usize> {
        let mut facts = self.facts.borrow_mut();
        if !facts.contains(&fact) && facts.len() < 2 * limits::FACTS {
            facts.push(fact.clone());
        }
        facts.iter().position(|known| *known == fact)
    }

    pub fn get(&self, number: usize) -> Option<Fact> {
        self.facts.borrow().get(number).cloned()
    }

    /// Requires each of `materials` to be in the pack.
    pub fn require_carried(&self, pattern: &mut Pattern, materials: &[(GoodsId, u32)], written: Value) {
        for &(goods, count) in materials {
            if let Some(fact) = self.number(Fact::Has(goods, count), written) {
                pattern.set(fact, true);
            }
        }
    }

    pub fn take(&self) -> Vec<Fact> {
        self.facts.take()
    }
}

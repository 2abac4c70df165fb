//! The planner's facts, numbered as the rules mention them.

use std::cell::RefCell;

use super::compile::Context;
use super::source::{Fields, Value};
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
        plain.fold(0, |facts, (number, _)| facts | 1 << number)
    }
}

#[derive(Default)]
pub(super) struct FactBook(RefCell<Vec<Fact>>);

impl FactBook {
    pub fn number(&self, fact: Fact, written: Value) -> Option<usize> {
        self.try_number(fact).or_else(|| {
            written.refuse(
                format!("too many facts: the planner can tell {} apart", Facts::BITS),
                "each plain fact, each count of an item and each recipe takes one; use fewer",
            )
        })
    }

    /// Gives nothing when the book is full.
    pub fn try_number(&self, fact: Fact) -> Option<usize> {
        let mut facts = self.0.borrow_mut();
        if !facts.contains(&fact) && facts.len() < Facts::BITS as usize {
            facts.push(fact.clone());
        }
        facts.iter().position(|known| *known == fact)
    }

    pub fn get(&self, number: usize) -> Option<Fact> {
        self.0.borrow().get(number).cloned()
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
        self.0.take()
    }
}

/// A table such as `{ sharp = true, "has_item:stone" = 2, "knows:oven" = true }`.
pub(super) fn read_pattern(fields: &Fields, key: &'static str, cx: &Context) -> Pattern {
    let mut pattern = Pattern::default();
    for (key, value) in fields.get(key).map(Value::entries).unwrap_or_default() {
        if let Some((fact, truth)) = read_fact(key, value, cx)
            && let Some(number) = cx.facts.number(fact, key)
        {
            pattern.set(number, truth);
        }
    }
    pattern
}

fn read_fact(key: Value, value: Value, cx: &Context) -> Option<(Fact, bool)> {
    let name = key.folded()?;
    let Some((family, argument)) = name.split_once(':') else {
        return Some((Fact::Plain(name), value.flag()?));
    };
    let is_item = key.word_in(family.trim(), "kind of fact", &[("has_item", true), ("knows", false)])?;
    if !is_item {
        return Some((Fact::Knows(cx.names.kinds.read_part(key, argument)?), value.flag()?));
    }
    let goods = cx.names.goods.read_part(key, argument)?;
    Some(if value.is_flag() {
        (Fact::Has(goods, 1), value.flag()?)
    } else {
        (Fact::Has(goods, value.positive()?), true)
    })
}

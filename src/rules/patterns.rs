//! The planner's preconditions and effects, as they are written.

use super::declare::*;
use super::facts::Fact;
use super::source::Value;
use crate::planner::Pattern;

/// A table such as `{ sharp = true, "has_item:stone" = 2, "knows:oven" = true }`.
pub(super) fn pattern() -> Key<Pattern> {
    let form = Form::ByName(
        Box::new(Form::Name("fact", |_| Vec::new())),
        Box::new(Form::Either(vec![Form::Flag, positive().form])),
    );
    let shape = Shape::new(form, |table, cx| {
        let mut pattern = Pattern::default();
        for (key, value) in table.entries() {
            if let Some((fact, truth)) = read_fact(key, value, cx)
                && let Some(number) = cx.facts.number(fact, key)
            {
                pattern.set(number, truth);
            }
        }
        Some(pattern)
    });
    shape.or_empty()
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

//! Shapes: each reads and checks one value, and can say how that value is written.

use std::ops::RangeInclusive;

use super::context::Context;
use super::form::Form;
use crate::base::{Facing, Pos, Size};
use crate::rules::limits::{Allowance, STRONGEST_TRAIT};
use crate::rules::source::{Span, Value};
use crate::rules::{GaugeId, GoalId, GoodsId, IncidentId, ItemId, KindId, MemoryId, RoleId};

type Reader<T> = dyn Fn(Value, &Context) -> Option<T>;

/// A value that is wrong reports itself and reads as `None`.
pub struct Shape<T> {
    pub form: Form,
    read: Box<Reader<T>>,
}

impl<T: 'static> Shape<T> {
    pub fn new(form: Form, read: impl Fn(Value, &Context) -> Option<T> + 'static) -> Self {
        Self { form, read: Box::new(read) }
    }

    pub fn read(&self, value: Value, cx: &Context) -> Option<T> {
        (self.read)(value, cx)
    }

    /// Goes on from what was read, to check it further or to make something else of it.
    pub fn then<U: 'static>(self, next: impl Fn(T, Value, &Context) -> Option<U> + 'static) -> Shape<U> {
        Shape::new(self.form.clone(), move |value, cx| next(self.read(value, cx)?, value, cx))
    }

    pub fn map<U: 'static>(self, change: impl Fn(T) -> U + 'static) -> Shape<U> {
        self.then(move |read, _, _| Some(change(read)))
    }

    /// Refuses a value for which `is_wrong` holds.
    pub fn unless(self, is_wrong: fn(&T) -> bool, problem: &'static str, help: &'static str) -> Self {
        self.then(
            move |read, value, _| if is_wrong(&read) { value.refuse(problem, help) } else { Some(read) },
        )
    }

    /// Keeps where it was written, for a problem that shows only later.
    pub fn spanned(self) -> Shape<(T, Span)> {
        self.then(|read, value, _| Some((read, value.span())))
    }

    pub fn list(self) -> Shape<Vec<T>> {
        Shape::new(Form::List(Box::new(self.form.clone()), None), move |list, cx| {
            Some(list.list().into_iter().filter_map(|value| self.read(value, cx)).collect())
        })
    }

    /// For a list whose length would otherwise be a way to stall a tick.
    pub fn list_up_to(self, most: usize) -> Shape<Vec<T>> {
        Shape::new(Form::List(Box::new(self.form.clone()), Some(most)), move |list, cx| {
            let (mut allowance, mut values) = (Allowance::of(most), list.list());
            if let Some(extra) = values.iter().position(|&value| !allowance.admits(value)) {
                values[extra].error(
                    format!("this list can have at most {most}"),
                    "remove this one and those after it",
                );
                values.truncate(extra);
            }
            Some(values.into_iter().filter_map(|value| self.read(value, cx)).collect())
        })
    }

    /// A list, or a lone value that stands for a list of one.
    pub fn one_or_many(self) -> Shape<Vec<T>> {
        let form = Form::Either(vec![self.form.clone(), Form::List(Box::new(self.form.clone()), None)]);
        Shape::new(form, move |list, cx| {
            Some(list.one_or_many().into_iter().filter_map(|value| self.read(value, cx)).collect())
        })
    }

    /// Exactly two. `what` names them in messages, and ends with how they are written: "a place, [x, y]".
    pub fn pair(self, what: &'static str) -> Shape<[T; 2]> {
        let shown = what.find('[').map_or(what, |bracket| &what[bracket..]);
        Shape::new(Form::Pair(Box::new(self.form.clone()), shown), move |pair, cx| {
            pair.pair(what, |value| self.read(value, cx))
        })
    }

    /// A table with keys of this shape, and values of another.
    pub fn to<V: 'static>(self, values: Shape<V>) -> Shape<Vec<(T, V)>> {
        let form = Form::ByName(Box::new(self.form.clone()), Box::new(values.form.clone()));
        Shape::new(form, move |table, cx| {
            let entries = table.distinct_entries().into_iter();
            Some(entries.filter_map(|(key, value)| self.read(key, cx).zip(values.read(value, cx))).collect())
        })
    }

    /// This shape, unless the value `is_other`.
    pub fn or_if(self, is_other: fn(Value) -> bool, other: Self) -> Self {
        Self::new(Form::Either(vec![self.form.clone(), other.form.clone()]), move |value, cx| {
            if is_other(value) { &other } else { &self }.read(value, cx)
        })
    }
}

/// A shape that is described once, under a title. It is made only when needed, so it can contain itself.
macro_rules! named {
    ($title:literal, $shape:expr) => {
        $crate::rules::declare::Shape::new(
            $crate::rules::declare::Form::Named($title, || $shape.form),
            |value, cx| $shape.read(value, cx),
        )
    };
}

/// The name of a definition, which reads as its index: `name!(goals, "goal")`.
macro_rules! name {
    ($table:ident, $what:literal) => {
        $crate::rules::declare::Shape::new(
            $crate::rules::declare::Form::Name($what, |names| names.$table.all().collect()),
            |value, cx| cx.names.$table.read(value),
        )
    };
}
pub(crate) use {name, named};

impl<T: 'static> Shape<T> {
    /// Checks a name, and keeps it as text. Commands hold names, so they outlive any numbering.
    pub fn kept_as_text(self) -> Shape<String> {
        self.then(|_, value, _| value.folded())
    }
}

pub fn flag() -> Shape<bool> {
    Shape::new(Form::Flag, |value, _| value.flag())
}

pub fn text() -> Shape<String> {
    Shape::new(Form::Text, |value, _| value.text())
}

/// Text in the form in which names are compared.
pub fn folded() -> Shape<String> {
    Shape::new(Form::Text, |value, _| value.folded())
}

pub fn glyph() -> Shape<char> {
    Shape::new(Form::Text, |value, _| value.glyph())
}

/// One of a fixed set of words.
pub fn word<T: Copy + 'static>(what: &'static str, options: &[(&'static str, T)]) -> Shape<T> {
    let (names, options) = (options.iter().map(|&(name, _)| name).collect(), options.to_vec());
    Shape::new(Form::Word(names), move |value, _| value.word(what, &options))
}

pub fn number_in(range: RangeInclusive<f32>) -> Shape<f32> {
    Shape::new(Form::Number(*range.start(), *range.end()), move |value, _| value.number_in(range.clone()))
}

pub fn number() -> Shape<f32> {
    number_in(-Value::LARGEST..=Value::LARGEST)
}

pub fn not_negative() -> Shape<f32> {
    number_in(0.0..=Value::LARGEST)
}

pub fn share() -> Shape<f32> {
    number_in(0.0..=1.0)
}

/// The value of a motive or a stat.
pub fn level() -> Shape<f32> {
    number_in(0.0..=100.0)
}

/// What something adds to a mood or an opinion.
pub fn feeling() -> Shape<f32> {
    number_in(-100.0..=100.0)
}

/// A multiplier.
pub fn factor() -> Shape<f32> {
    number_in(0.0..=10.0)
}

pub fn whole_in<N: Into<i64> + TryFrom<i64> + Copy + 'static>(range: RangeInclusive<N>) -> Shape<N> {
    let form = Form::Whole((*range.start()).into(), (*range.end()).into());
    Shape::new(form, move |value, _| value.whole_in(range.clone()))
}

/// A number of things, which may be none.
pub fn count() -> Shape<u32> {
    whole_in(0..=Value::LARGEST as u32)
}

pub fn positive() -> Shape<u32> {
    whole_in(1..=Value::LARGEST as u32)
}

pub fn ticks() -> Shape<u32> {
    whole_in(0..=1_000_000_000)
}

pub fn place() -> Shape<Pos> {
    whole_in(-1_000_000..=1_000_000).pair("a place, [x, y]").map(Pos::from)
}

pub fn size(sides: RangeInclusive<i32>) -> Shape<Size> {
    whole_in(sides).pair("a size, [width, height]").map(|[width, height]| Size::new(width, height))
}

pub fn motive() -> Shape<GaugeId> {
    Shape::new(
        Form::Name("motive", |names| names.gauges.all().take(names.motive_count).collect()),
        |value, cx| cx.names.gauge(value, true),
    )
}

pub fn stat() -> Shape<GaugeId> {
    Shape::new(
        Form::Name("stat", |names| names.gauges.all().skip(names.motive_count).collect()),
        |value, cx| cx.names.gauge(value, false),
    )
}

pub fn gauge() -> Shape<GaugeId> {
    name!(gauges, "motive or stat")
}

pub fn item() -> Shape<ItemId> {
    name!(items, "item")
}

/// An item, or a tag that stands for several.
pub fn goods() -> Shape<GoodsId> {
    name!(goods, "item or item tag")
}

pub fn object_kind() -> Shape<KindId> {
    name!(kinds, "object")
}

pub fn goal() -> Shape<GoalId> {
    name!(goals, "goal")
}

pub fn role() -> Shape<RoleId> {
    name!(roles, "role")
}

pub fn memory() -> Shape<MemoryId> {
    name!(memories, "memory")
}

pub fn incident() -> Shape<IncidentId> {
    name!(incidents, "incident")
}

/// An axis of personality.
pub fn axis() -> Shape<usize> {
    Shape::new(Form::Text, |value, cx| cx.axis(value))
}

/// The strength of a trait.
pub fn strength() -> Shape<f32> {
    number_in(0.0..=STRONGEST_TRAIT)
}

/// The name of one of the world's NPCs.
pub fn npc_name() -> Shape<String> {
    text().then(|name, value, cx| cx.people.is_none_or(|people| people.has_npc(value)).then_some(name))
}

pub fn team_name() -> Shape<String> {
    folded().then(|name, value, cx| cx.people.is_none_or(|people| people.has_team(value)).then_some(name))
}

pub fn facing() -> Shape<Facing> {
    word("facing", &Facing::NAMED)
}

//! `[rules.inputs]`: inputs that an author makes from others.

use super::declare::*;
use super::inputs::{Input, input_or_number};
use super::{DerivedId, limits};
use crate::base::{Id, Table};

/// An input or a number, as it is written and as it is read.
type Operands = Vec<(String, Input)>;

fn operands() -> Key<Operands> {
    let operand = input_or_number().then(|input, written, _| match input {
        Input::Constant(number) if !written.is_text() => Some((number.to_string(), input)),
        _ => Some((written.folded()?, input)),
    });
    let listed = operand.list().then(|operands, list, _| match list.is_list() && list.list().is_empty() {
        true => list.refuse("this list is empty", "list at least one input or number"),
        false => Some(operands),
    });
    listed.required()
}

variants! {
    /// It has exactly one of these.
    #[derive(Debug)]
    pub enum Derived("") {
        /// Adds them up.
        "sum" => Sum(sum: Operands = operands()),
        /// Takes the others from the first.
        "difference" => Difference(difference: Operands = operands()),
        /// Multiplies them.
        "product" => Product(product: Operands = operands()),
        /// Divides the first by the others.
        "ratio" => Ratio(ratio: Operands = operands()),
        /// Gives the least of them.
        "min" => Least(min: Operands = operands()),
        /// Gives the greatest of them.
        "max" => Most(max: Operands = operands()),
        /// Gives their mean.
        "mean" => Mean(mean: Operands = operands()),
    }
}

table! {
    /// An input that is made from other inputs and from numbers. It wins over a built-in input of the
    /// same name, so later versions can add inputs without changing a world. A cycle is refused.
    pub(super) struct DerivedKeys("Input of your own") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        operation: Derived = one_of("an input needs one operation"),
    }
}

impl Derived {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if Input::built_in(&entry.name).is_some_and(|input| input.keys.is_empty()) {
            entry.body.note(format!(
                "this takes the place of the built-in input `{}`, in the base rules too",
                entry.name
            ));
        }
        // Other inputs refer to this one by its place, so even one with a mistake keeps that.
        Some(DerivedKeys::read_entry(entry, cx).map_or(Self::Sum(Vec::new()), |keys| keys.operation))
    }

    pub fn operands(&self) -> &[(String, Input)] {
        let (Self::Sum(operands)
        | Self::Difference(operands)
        | Self::Product(operands)
        | Self::Ratio(operands)
        | Self::Least(operands)
        | Self::Most(operands)
        | Self::Mean(operands)) = self;
        operands
    }

    /// Always finite.
    pub fn value(&self, read: impl Fn(&Input) -> f32) -> f32 {
        let readings = self.operands().iter().map(|(_, operand)| read(operand));
        let value = readings.reduce(|so_far, next| match self {
            Self::Sum(_) | Self::Mean(_) => so_far + next,
            Self::Difference(_) => so_far - next,
            Self::Product(_) => so_far * next,
            Self::Ratio(_) => so_far / next,
            Self::Least(_) => so_far.min(next),
            Self::Most(_) => so_far.max(next),
        });
        let parts = if let Self::Mean(operands) = self { operands.len() } else { 1 };
        value.filter(|value| !value.is_nan()).map_or(0.0, |value| (value / parts as f32).clamp(-1e9, 1e9))
    }
}

/// Refuses inputs that refer to themselves, or that expand to so many readings as to stall a tick.
pub(super) fn refuse_cycles(derived: &Table<DerivedId, Derived>, entries: &[Entry]) {
    const MOST_READINGS: usize = limits::READINGS;
    for (id, entry) in derived.ids().zip(entries) {
        let mut pending = vec![(id, entry.name.clone())];
        let mut readings = 0;
        while let Some((next, path)) = pending.pop() {
            readings += derived[next].operands().len();
            if readings > MOST_READINGS {
                entry.body.error(
                    format!("the input `{}` expands to over {MOST_READINGS} readings", entry.name),
                    "make it from fewer inputs",
                );
                break;
            }
            for (_, operand) in derived[next].operands() {
                let &Input::Derived(inner) = operand else { continue };
                let name = &entries[inner.index()].name;
                if inner == id {
                    entry.body.error(
                        format!("the input `{name}` is defined by itself, in a cycle: {path} → {name}"),
                        "replace one of these with a built-in input or a number",
                    );
                } else if !path.split(" → ").any(|visited| visited == name) {
                    pending.push((inner, format!("{path} → {name}")));
                }
            }
        }
    }
}

//! What must be so before something can be built, made, chosen or achieved.

use super::declare::*;
use super::inputs::{Input, input_or_number};
use super::limits;
use super::source::Value;
use crate::base::text::spaced;

table! {
    /// A reading that must be within bounds. It needs at least one of them. An input alone, such as `"flag:masonry"`,
    /// must read at least 1.
    #[derive(Clone, Debug)]
    pub struct Requirement("Requirement") {
        /// What the screen calls it, in words that follow "it needs".
        about: String = text().or_empty(),
        /// What is read.
        input: Input = input_or_number().required(),
        /// The lower bound.
        at_least: Option<Input> = input_or_number().optional(),
        /// The upper bound.
        at_most: Option<Input> = input_or_number().optional(),
    }
    derived {
        /// What a checklist calls it: its `about` if that is written, or else its input in a word or two.
        label: String,
    }
}

pub(super) fn requirements() -> Key<Vec<Requirement>> {
    let in_full = table().then(|read: Requirement, table, _| {
        let bounds = [("at_least", "at least"), ("at_most", "at most")];
        let bounds = Vec::from_iter(
            bounds
                .into_iter()
                .filter_map(|(key, words)| Some(format!("{words} {}", table.peek(key)?.shown()))),
        );
        if bounds.is_empty() {
            return table.refuse("this requirement has no bound", "give `at_least` or `at_most`");
        }
        let about = || Some(format!("{} to be {}", subject(table.peek("input")?), bounds.join(" and ")));
        Some(match read.about.is_empty() {
            true => Requirement { about: about()?, label: subject(table.peek("input")?), ..read },
            false => Requirement { label: read.about.clone(), ..read },
        })
    });
    let alone = input_or_number().then(|input, written, _| {
        Some(Requirement {
            about: subject(written),
            label: subject(written),
            input,
            at_least: Some(Input::Constant(1.0)),
            at_most: None,
        })
    });
    in_full.or_if(|value| value.is_text(), alone).list_up_to(limits::CONSIDERATIONS).or_empty()
}

/// An input in a word or two: `flag:stone_masonry` is "stone masonry".
fn subject(written: Value) -> String {
    let input = written.shown();
    spaced(input.rsplit([':', '.']).next().unwrap_or_default())
}

impl Requirement {
    pub fn is_met(&self, read: impl Fn(&Input) -> f32) -> bool {
        let reading = read(&self.input);
        self.at_least.as_ref().is_none_or(|least| reading >= read(least))
            && self.at_most.as_ref().is_none_or(|most| reading <= read(most))
    }

    pub fn first_unmet(all: &[Self], read: impl Fn(&Input) -> f32) -> Option<&Self> {
        all.iter().find(|requirement| !requirement.is_met(&read))
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Input> {
        [Some(&self.input), self.at_least.as_ref(), self.at_most.as_ref()].into_iter().flatten()
    }
}

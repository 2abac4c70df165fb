//! Questions to the player, and what each answer does.

use std::sync::Arc;

use super::considerations::Scoring;
use super::declare::*;
use super::effects::{Effect, Effects, effects};
use super::requirements::{Requirement, requirements};
use super::source::Value;
use super::tale::{Tale, tale};
use crate::base::TICKS_PER_DAY;

const MOST_OPTIONS: usize = 9;

table! {
    /// One answer to a question. The steward takes the one that scores best, and of equals, the default.
    #[derive(Debug)]
    pub struct QuestionOption("Option") {
        /// The answer in a few words, with `{name}` and `{other}`.
        text: Tale = tale(&["name", "other"]).required(),
        /// What may come of it, which is shown below the list.
        about: String = text().or_empty(),
        /// The player can choose it only while all of these hold, and while each `exchange` in it can be made.
        requires: Vec<Requirement> = requirements(),
        /// What happens.
        then: Effects = effects(),
        scoring: Scoring = shared(),
    }
}

table! {
    /// A [choice for the player](effects.md#questions). The effect `ask` puts it.
    #[derive(Debug)]
    pub struct Question("Question") {
        /// A heading of a few words. Left out, it is the name.
        title: String = text().or_empty(),
        /// What is asked, with `{name}` for `self` and `{other}` for the target. In an accusation, `{deed}` is the charge.
        text: Tale = tale(&["name", "other", "deed"]).required(),
        /// How a [story](lives.md#stories) tells what had to be decided. Left out, it quotes `text`.
        told_as: Option<Tale> = tale(&["name", "other"]).optional(),
        /// From two to nine answers, under names of your own.
        options: Vec<(String, QuestionOption)> = folded().to(table()).or_empty(),
        /// In place of `options`: it offers this many discoveries, and `self` makes the one that is chosen. The default is the first.
        discoveries: Option<u32> = whole_in(1..=MOST_OPTIONS as u32).optional(),
        /// The name of the option that is taken if no answer comes.
        default: String = folded().or_empty(),
        /// How many ticks it waits for an answer.
        wait: u32 = positive().or(TICKS_PER_DAY / 2),
    }
}

impl Question {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let mut read = Self::read_entry(entry, cx)?;
        match (entry.body.peek("options"), entry.body.peek("default"), read.discoveries) {
            (Some(options), Some(default), None) => read.check_options(entry, options, default),
            (None, None, Some(_)) => {}
            _ => entry.body.error(
                "a question has `options` and a `default`, or else `discoveries`",
                "add what is missing, or take out what is not wanted",
            ),
        }
        if read.title.is_empty() {
            read.title = crate::base::text::capitalised(&crate::base::text::spaced(&entry.name));
        }
        Some(read)
    }

    fn check_options(&self, entry: &Entry, options: Value, default: Value) {
        let names = Vec::from_iter(options.entries().into_iter().filter_map(|(name, _)| name.folded()));
        if !(2..=MOST_OPTIONS).contains(&names.len()) {
            options.error(
                format!("a question has from 2 to {MOST_OPTIONS} options, and this has {}", names.len()),
                format!("write each as [rules.questions.{}.options.NAME]", entry.name),
            );
        } else if !names.contains(&self.default) {
            let problem = format!("there is no option `{}`", self.default);
            default.unknown::<()>(problem, &self.default, names.iter().map(String::as_str));
        }
        for ((name, option), (_, written)) in self.options.iter().zip(options.entries()) {
            if *name == self.default && !option.requires.is_empty() {
                written.error(
                    "the default is taken whatever holds, so it cannot have `requires`",
                    "make another option the default",
                );
            }
            let is_sure =
                |it: &&Arc<Effect>| it.is_exchange() && it.aim.after == 0 && it.aim.requires.is_empty();
            if option.then.iter().filter(is_sure).count() > 1 {
                written.error(
                    "an option can have only one exchange, or the first could be paid and the second fail",
                    "put all that is given into one",
                );
            }
        }
    }

    pub fn option(&self, name: &str) -> Option<&QuestionOption> {
        self.options.iter().find(|(own, _)| own == name).map(|(_, option)| option)
    }
}

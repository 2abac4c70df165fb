//! What NPCs remember, and the bonds that their opinions grow into.

use super::MemoryId;
use super::declare::*;
use super::tags::{TagQuery, query};
use super::tale::{Tale, tale};
use crate::base::TICKS_PER_DAY;
use crate::base::text::spaced;

table! {
    /// Something that happened to an NPC, or that another did to it.
    #[derive(Debug)]
    pub struct Memory("Memory") {
        /// The words that follow the other's name, or "I" if there is no other: "comforted me".
        about: String = text().or_empty(),
        /// Added to the opinion of the other.
        opinion: f32 = feeling().or(0),
        /// Added to the mood.
        mood: f32 = feeling().or(0),
        /// It fades evenly over this many ticks.
        lasts: u32 = positive().or(3 * TICKS_PER_DAY),
    }
}

impl Memory {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if entry.body.peek("opinion").or(entry.body.peek("mood")).is_none() {
            entry
                .body
                .error("this memory changes nothing", "give it an `opinion` or a `mood`, from -100 to 100");
        }
        let read = Self::read_entry(entry, cx)?;
        Some(Self { about: about_or_name(read.about, entry), ..read })
    }
}

fn about_or_name(about: String, entry: &Entry) -> String {
    if about.is_empty() { spaced(&entry.name) } else { about }
}

table! {
    /// A friendship or a feud. It is one person's feeling, and need not be returned.
    #[derive(Debug)]
    pub struct Bond("Bond") {
        /// The words that follow the other's name: "is my friend".
        about: String = text().or_empty(),
        /// It forms when an opinion gets this far from 0, in this direction.
        opinion: f32 = feeling().required(),
        /// It ends when the opinion has fallen back by this much.
        slack: f32 = number_in(0.0..=200.0).or(0),
        /// Both people must match this.
        when: TagQuery = query().or_empty(),
        /// Added to the mood.
        mood: f32 = feeling().or(0),
        /// Remembered when the other dies, in place of the default `grief`.
        grief: Option<MemoryId> = memory().optional(),
        /// A line for the chronicle when it forms, with `{name}` and `{other}`.
        tale: Option<Tale> = tale(&["name", "other"]).optional(),
    }
    derived { name: String, }
}

impl Bond {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        Some(Self { name: entry.name.clone(), about: about_or_name(read.about, entry), ..read })
    }

    pub fn holds_at(&self, opinion: f32, held_before: bool) -> bool {
        opinion * self.opinion.signum() >= self.opinion.abs() - if held_before { self.slack } else { 0.0 }
    }
}

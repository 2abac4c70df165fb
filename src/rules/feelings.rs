//! What NPCs remember, and the bonds that their opinions grow into.

use super::declare::*;
use super::tags::{TagQuery, given_tags, query};
use super::tale::{Tale, tale};
use super::{BondId, MemoryId};
use crate::base::text::spaced;
use crate::base::{IdSet, TICKS_PER_DAY};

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
        /// How a [story](lives.md#stories) tells of it, beginning with `{name}`. Without this, it is left out of a life story.
        told_as: Option<Tale> = tale(&["name", "other"]).optional(),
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
    /// A [tie to another person](lives.md#bonds). A friendship or a feud grows out of an opinion, and need not be returned. A marriage is made by an effect.
    #[derive(Debug)]
    pub struct Bond("Bond") {
        /// The words that follow the other's name: "is my friend".
        about: String = text().or_empty(),
        /// It forms when an opinion gets this far from 0, in this direction. Left out, only the effect `bond` or a birth makes it.
        opinion: Option<f32> = feeling().optional(),
        /// When it is made, the other person gets this bond in return.
        returned: Option<BondId> = bond().optional(),
        /// Each has it with one person at most, and making it gives the event `partnered`.
        is_marriage as "marriage": bool = switch(),
        /// Added to the opinion of the other, for a bond that is made.
        regard: f32 = feeling().or(0),
        /// The tags that whoever has it with anyone has.
        tags: IdSet = given_tags(),
        /// Drawn beside it in the picture of someone's ties.
        sign: Option<char> = glyph().optional(),
        /// It ends when the opinion has fallen back by this much.
        slack: f32 = number_in(0.0..=200.0).or(0),
        /// Both people must match this.
        when: TagQuery = query().or_empty(),
        /// Added to the mood.
        mood: f32 = feeling().or(0),
        /// Remembered when the other dies, in place of the default `grief`.
        grief: Option<MemoryId> = memory().optional(),
        /// Remembered when the other leaves for good, or is carried off.
        absence: Option<MemoryId> = memory().optional(),
        /// A line for the chronicle when it forms, with `{name}` and `{other}`.
        tale: Option<Tale> = tale(&["name", "other"]).optional(),
    }
    derived { name: String, }
}

impl Bond {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        let made_only = ["returned", "marriage", "regard"].into_iter().filter_map(|key| entry.body.peek(key));
        for written in made_only.filter(|_| read.opinion.is_some()) {
            written.error(
                "this is only for a bond that is made by an effect",
                "leave it out, or leave `opinion` out",
            );
        }
        Some(Self { name: entry.name.clone(), about: about_or_name(read.about, entry), ..read })
    }

    /// Whether the bond holds at this opinion. One that does not depend on opinion, such as a marriage,
    /// stays as it was.
    pub fn holds_at(&self, opinion: f32, held_before: bool) -> bool {
        let slack = if held_before { self.slack } else { 0.0 };
        self.opinion.map_or(held_before, |needed| opinion * needed.signum() >= needed.abs() - slack)
    }
}

pub(super) fn bond() -> Shape<BondId> {
    name!(bonds, "bond")
}

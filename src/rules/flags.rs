//! Lasting flags and numbers, on a team, an NPC or an object.

use super::FlagId;
use super::declare::*;
use super::source::Value;
use crate::base::IdSet;

words! {
    /// What has a flag.
    pub enum Bearer {
        "team" => Team,
        "npc" => Npc,
        "object" => Object,
    }
}

table! {
    /// A number that is 0 until an effect sets it. While it is more than 0, whatever has it has the tag `flag.NAME`, and
    /// for a team's flag, so do all of that team's NPCs and objects.
    #[derive(Debug)]
    pub struct FlagRule("Flag") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// What has it.
        on: Bearer = word("sort of thing", &Bearer::NAMED).or("team"),
        /// The least and the most that it can be.
        range: [f32; 2] = number()
            .pair("bounds, [least, most]")
            .unless(|&[least, most]| least > 0.0 || most < 0.0, "a flag starts at 0, which is outside this range", "write [0, MOST]")
            .otherwise(|| [-Value::LARGEST, Value::LARGEST]),
    }
    derived {
        tags: IdSet,
    }
}

impl FlagRule {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        Some(Self { tags: cx.names.own_tag("flag", &entry.name), ..Self::read_entry(entry, cx)? })
    }
}

pub fn flag_name() -> Shape<FlagId> {
    name!(flags, "flag")
}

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

/// The values that flags start at, on one sort of thing.
pub fn flags_on(bearer: Bearer) -> Key<Vec<(FlagId, f32)>> {
    let suitable = flag_name().then(move |flag, written, cx| {
        match cx.names.flag_bearers.get(flag).map(|&on| Bearer::NAMED[on].1) {
            Some(on) if on != bearer => written.refuse(
                format!("`{}` is a flag with on = \"{}\"", written.shown(), on.name()),
                format!("to have it here, give it on = \"{}\"", bearer.name()),
            ),
            _ => Some(flag),
        }
    });
    suitable.to(number()).or_empty()
}

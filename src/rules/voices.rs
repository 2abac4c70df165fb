//! What people say. A voice has many lines, and which of them fit depends on who speaks and what they know.

use super::declare::*;
use super::requirements::{Requirement, requirements};
use super::tags::{TagQuery, query};
use super::tale::{Tale, tale};
use super::{BondId, MemoryId, VoiceId};
use crate::base::TICKS_PER_DAY;

table! {
    /// Some lines of a voice, which fit whoever meets all of the other keys.
    #[derive(Debug)]
    pub struct Lines("Lines") {
        /// The lines. `{name}` is the speaker, and `{other}` is whom they speak to. `{subject}` is the person that `bond` or
        /// `memory` has found. In a deed's voice, it is the doer, and `{deed}` is the whole story.
        say: Tale = tale(&["name", "other", "subject", "deed"]).required(),
        /// The speaker's tags must match this.
        when: TagQuery = query().or_empty(),
        /// There must be someone to speak to, whose tags match this.
        to: Option<TagQuery> = query().optional(),
        /// All of these must hold.
        requires: Vec<Requirement> = requirements(),
        /// The speaker must have this bond with someone who is not being spoken to.
        bond: Option<BondId> = super::feelings::bond().optional(),
        /// The speaker must have this memory, and not of whoever is being spoken to.
        memory: Option<MemoryId> = memory().optional(),
        /// How likely these lines are, beside the others that fit.
        weight: f32 = not_negative().or(1),
    }
}

table! {
    /// All that can be [said](lives.md#voices) on one sort of occasion.
    #[derive(Debug)]
    pub struct Voice("Voice") {
        /// The lines, in sets under names of your own.
        lines: Vec<(String, Lines)> = folded().to(table()).or_empty(),
        /// Once anyone has said a line, no one says it again for this many ticks. If no line is left, nothing is said.
        cooldown: u32 = ticks().or(5 * TICKS_PER_DAY),
    }
}

impl Voice {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        if entry.body.peek("lines").is_none() {
            entry.body.error("this voice has nothing to say", "add lines.NAME = { say = [\"…\"] }");
        }
        Self::read_entry(entry, cx)
    }
}

pub(super) fn voice() -> Shape<VoiceId> {
    name!(voices, "voice")
}

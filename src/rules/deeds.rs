//! Things that people do which are news, and how news is passed on.

use super::declare::*;
use super::feelings::bond;
use super::tags::{TagQuery, query};
use super::tale::{Tale, tale};
use super::voices::voice;
use super::{BondId, DeedKindId, MemoryId, VoiceId};
use crate::base::TICKS_PER_DAY;

table! {
    /// Something that a person does, which is [known only to those who saw it or were told](lives.md#deeds).
    #[derive(Debug)]
    pub struct DeedKind("Deed") {
        /// The words that follow the doer's name, with `{other}` for whom it was done to: "struck {other}".
        about: Tale = tale(&["other"]).required(),
        /// Added to the opinion of the doer, by whoever is sure of it.
        opinion: f32 = feeling().or(0),
        /// How much it is worth telling, and keeping in mind. Left out, it is the size of `opinion`.
        interest: f32 = level().or(0),
        /// It fades evenly over this many ticks, from when it was done.
        lasts: u32 = positive().or(12 * TICKS_PER_DAY),
        /// It can be seen from this many tiles, by those who see that far.
        seen_from: u32 = whole_in(0..=24).or(8),
        /// What it can turn into, each time that it is told.
        grows_into: Option<DeedKindId> = deed().optional(),
        /// The chance of that.
        grows: f32 = share().or(0.2),
        /// Someone can be accused of it.
        is_crime as "crime": bool = switch(),
        /// It is told to every teammate who is met, and not only in conversation.
        is_urgent as "urgent": bool = switch(),
        /// Whoever comes to believe it, and has one of these bonds with either of the two people, has this memory of both.
        offends: Vec<(BondId, MemoryId)> = bond().to(memory()).or_empty(),
        /// Whoever comes to believe it, and has one of these bonds with the person that it was done to, has this memory of the doer.
        touches: Vec<(BondId, MemoryId)> = bond().to(memory()).or_empty(),
        /// What whoever tells it says.
        voice: Option<VoiceId> = voice().optional(),
        /// A line for the chronicle when it is done, with `{name}` and `{other}`.
        tale: Option<Tale> = tale(&["name", "other"]).optional(),
        /// How a [story](lives.md#stories) tells of it, beginning with `{name}`. Left out, that is followed by `about`.
        told_as: Option<Tale> = tale(&["name", "other"]).optional(),
        /// The heading of a story that begins with it, or with a lie about it.
        title: Option<Tale> = tale(&["name", "other"]).optional(),
    }
}

impl DeedKind {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let read = Self::read_entry(entry, cx)?;
        let interest = if entry.body.peek("interest").is_some() { read.interest } else { read.opinion.abs() };
        Some(Self { interest, ..read })
    }
}

table! {
    /// Who takes in news of deeds, and how far they believe it.
    #[derive(Debug, Default)]
    pub struct Rumours("Rumours") {
        /// Only someone whose tags match this sees a deed, or is told of one. An animal never does.
        witnesses: TagQuery = query().or_empty(),
        /// How far a teller is believed by someone who has no opinion of them. Each 10 of opinion adds 0.05.
        trust: f32 = share().or(0.8),
        /// No one spreads ill of someone that they think better of than this.
        loyal_above: f32 = feeling().or(45),
        /// At a trial, a witness says anything for someone that they think better of than this.
        perjures_above: f32 = feeling().or(60),
        /// After this many ticks with no news of someone, all but those who have a bond with them give them up.
        given_up_after: u32 = ticks().or(11520),
        /// The deed that a member's death is. Left out, word of a death reaches the whole team at once.
        death: Option<DeedKindId> = deed().optional(),
    }
}

pub(super) fn deed() -> Shape<DeedKindId> {
    name!(deeds, "deed")
}

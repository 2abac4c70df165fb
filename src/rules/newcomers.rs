//! An NPC who is brought into a running world, by an incident or an effect.

use super::declare::*;
use super::{AgeId, GaugeId, ItemId, RoleId, TraitId, TypeId};

table! {
    /// What each new NPC is like.
    #[derive(Clone, Debug)]
    pub struct Newcomer("") {
        /// What they are.
        kind as "type": TypeId = name!(types, "type").required(),
        /// Their age, if it is not the default one.
        age: Option<AgeId> = name!(ages, "age").optional(),
        /// Each NPC is given two of these.
        traits: Vec<TraitId> = name!(traits, "trait").list().or_empty(),
        /// Each NPC knows one of these. A newcomer knows one that its team does not, if there is one.
        discoveries: Vec<TraitId> = super::discovery().list().or_empty(),
        /// Each NPC is given one of these.
        backstories: Vec<String> = text().list().or_empty(),
        /// The roles that they have on top of their type's.
        roles: Vec<RoleId> = role().list().or_empty(),
        /// What each has in its pack.
        carries: Vec<(ItemId, u32)> = item().to(positive()).or_empty(),
        /// The values that these motives start at.
        motives: Vec<(GaugeId, f32)> = motive().to(level()).or_empty(),
        /// The values that these stats start at.
        stats: Vec<(GaugeId, f32)> = stat().to(level()).or_empty(),
        /// What they are called. Of a list, each takes one that is unused, and after that they are numbered. Left out, those who join the colony have one of the
        /// story's `names`, and others are called after their type.
        names as "name": Vec<String> = newcomer_name().one_or_many().or_empty(),
    }
}

pub(super) fn newcomer_name() -> Shape<String> {
    text().unless(
        |name| !(1..=60).contains(&name.chars().count()),
        "this name is empty, or too long",
        "use from 1 to 60 letters",
    )
}

//! `[rules.defaults]`: the few definitions that the engine itself needs.

use super::declare::*;
use super::source::Value;
use super::{AgeId, GaugeId, GoalId, KindId, MemoryId, Rules, TerrainId, TypeId};
use crate::base::Size;

table! {
    /// What the engine uses where a file says nothing.
    #[derive(Debug, Default)]
    pub struct Defaults("Defaults") {
        /// The type of an NPC that names none.
        npc_type as "type": TypeId = name!(types, "type").required(),
        /// The age of an NPC that names none.
        age: AgeId = name!(ages, "age").required(),
        /// The terrain under drawn objects, and wherever a generated map has no other.
        ground: TerrainId = name!(terrains, "terrain").required(),
        /// What dropped items become.
        pile: KindId = object_kind().required(),
        /// The goal that is given to whoever is in the way of a wall.
        make_way: GoalId = goal().required(),
        /// The stat that follows the sum of an NPC's reasons to be glad or sorry.
        mood: Option<GaugeId> = stat().optional(),
        /// Remembered by teammates who knew someone who has died.
        grief: Option<MemoryId> = memory().optional(),
    }
}

/// Returns whether the default pile and ground are usable.
pub(super) fn check_defaults(rules: &Rules, defaults: Value) -> bool {
    let pile = &rules.kinds[rules.defaults.pile];
    let will_do = pile.loose && !pile.blocks && pile.size == Size::TILE;
    if !will_do {
        defaults.error(
            format!(
                "dropped items become a `{}`, so it must be one loose tile that does not block",
                pile.name
            ),
            "give it loose = true, and no `size` or `blocks`",
        );
    }
    let ground = rules.terrains.get(rules.defaults.ground).filter(|ground| ground.cost.is_none());
    if let Some(ground) = ground {
        defaults.error(
            format!("`{}` is the ground, so it cannot block", ground.name),
            "make another terrain the ground",
        );
    }
    will_do && ground.is_none()
}

//! From text to definitions. Everything that colonists need, know how to do or can use is described
//! here, read from TOML. Names become indexes at load, so the simulation never compares strings.

mod actions;
mod calendar;
mod character;
mod compile;
mod considerations;
mod cues;
mod facts;
mod feelings;
mod goals;
mod inputs;
mod items;
mod landscape;
mod limits;
mod lint;
mod names;
mod numbering;
mod objects;
mod policies;
mod revision;
mod selector_settings;
pub mod source;
mod steps;
mod story;
mod tags;
mod tale;
mod targets;
mod tunables;
mod tuning;
mod upkeep;
mod usage;

pub use actions::{Action, ActionKind, Recipe};
pub use calendar::{Calendar, Season};
pub use character::{Age, Condition, Gauge, LONGEST_SIGHT, NpcType, Role, StatusEffect, TimeOfDay, Trait};
pub use considerations::{Consideration, Scoring};
pub use cues::{Cue, MOST_BIAS, MOST_FAVOUR, Prose, Trigger};
pub use facts::Fact;
pub use feelings::{Bond, Memory};
pub use goals::{Goal, Group, Interrupt, Offer};
pub use inputs::{BUILT_IN as INPUTS, ColonyInput, Derived, Input, Operation, TargetInput};
pub use items::Item;
pub use landscape::{Band, Landscape};
pub use lint::Presence;
pub use names::{Names, Vocabulary};
pub use numbering::{NameTables, Renumbering};
pub use objects::{Blueprint, Colour, Harvest, Look, MarkKind, ObjectKind, Terrain};
pub use policies::{Policy, PolicyOrder, Siting};
pub use revision::Conduct;
pub use selector_settings::SelectorSettings;
pub use steps::{Blow, Step, VERBS as STEPS, Verb, Waypoint, Who};
pub use story::{Arrival, Incident, Objective, Outcome, Story};
pub use tags::{EngineTags, TagQuery};
pub use tale::Tale;
pub use targets::{Place, Side, TargetSpec, TaskKind};
pub use tunables::{ScorePart, Tunable};
pub use tuning::Tuning;
pub use upkeep::{Aura, Reserve};
pub use usage::{Effect, Hours, Phase, Slot, Usage};

use std::sync::Arc;

use crate::base::{Bits, Id, Table, define_id};

define_id! {
    ActionId: u16;
    AgeId: u8;
    BondId: u8;
    ConditionId: u8;
    CueId: u8;
    DerivedId: u16;
    /// A motive or a stat.
    GaugeId: u8;
    GoalId: u16;
    /// An item or a tag of items: a tag works wherever an item is named. Items come first, in order.
    GoodsId: u16;
    IncidentId: u8;
    ItemId: u8;
    KindId: u16;
    MemoryId: u8;
    ObjectiveId: u8;
    PolicyId: u8;
    RecipeId: u16;
    RoleId: u8;
    SeasonId: u8;
    TagId: u8;
    TerrainId: u8;
    TraitId: u8;
    TypeId: u8;
}

impl From<ItemId> for GoodsId {
    fn from(item: ItemId) -> Self {
        Self::from_index(item.index())
    }
}

/// What the engine uses where a file says nothing.
#[derive(Debug, Default)]
pub struct Defaults {
    pub npc_type: TypeId,
    pub age: AgeId,
    pub ground: TerrainId,
    /// What dropped items become.
    pub pile: KindId,
    /// The goal given to whoever is in the way of a wall.
    pub make_way: GoalId,
    /// The stat that follows the sum of an NPC's reasons to be glad or sorry.
    pub mood: Option<GaugeId>,
    /// Remembered by teammates who knew someone who has died.
    pub grief: Option<MemoryId>,
}

#[derive(Debug, Default)]
pub struct Rules {
    /// The files' rules, merged, as TOML. A save carries this, so it opens whatever becomes of the files.
    pub text: Arc<str>,
    /// What has been changed in the game, on top of `text`.
    pub tuning: Tuning,
    /// These rules without their tuning, if they have any.
    pub untuned: Option<Arc<Rules>>,
    /// Rules that were read with errors can check names, and if this is true places, but not run a world.
    pub can_lay_out: bool,
    pub names: Vocabulary,
    pub defaults: Defaults,
    pub types: Table<TypeId, NpcType>,
    pub gauges: Table<GaugeId, Gauge>,
    pub traits: Table<TraitId, Trait>,
    pub conditions: Table<ConditionId, Condition>,
    pub ages: Table<AgeId, Age>,
    pub times: Vec<TimeOfDay>,
    pub roles: Table<RoleId, Role>,
    pub memories: Table<MemoryId, Memory>,
    pub bonds: Table<BondId, Bond>,
    pub calendar: Calendar,
    pub story: Story,
    pub incidents: Table<IncidentId, Incident>,
    pub objectives: Table<ObjectiveId, Objective>,
    pub policies: Table<PolicyId, Policy>,
    pub cues: Vec<Cue>,
    pub tags: EngineTags,
    pub derived: Table<DerivedId, Derived>,
    /// Goals first, then offers.
    pub goals: Table<GoalId, Goal>,
    pub offers: Vec<GoalId>,
    pub actions: Table<ActionId, Action>,
    pub recipes: Table<RecipeId, Recipe>,
    pub facts: Vec<Fact>,
    pub axes: Vec<String>,
    pub items: Table<ItemId, Item>,
    /// The items that each name of goods covers.
    pub goods: Table<GoodsId, Bits>,
    pub kinds: Table<KindId, ObjectKind>,
    pub terrains: Table<TerrainId, Terrain>,
    pub landscape: Landscape,
    /// The kinds that have one.
    pub auras: Vec<(KindId, Aura)>,
    /// The kinds that can hold items, as a summary made of [`KindId::summary_bit`].
    pub container_kinds: u64,
}

impl Rules {
    pub fn covers(&self, goods: GoodsId, item: ItemId) -> bool {
        self.goods[goods].contains(item.index())
    }

    /// What an NPC can carry unless its file says otherwise.
    pub fn usual_capacity(&self, kind: TypeId, age: AgeId) -> u32 {
        self.types[kind].capacity.min(self.ages[age].capacity.unwrap_or(u32::MAX))
    }

    /// Whether any of the goods can be harvested from something.
    pub fn is_grown(&self, goods: GoodsId) -> bool {
        self.items_of(goods).any(|item| self.items[item].grown_by != 0)
    }

    /// The least room that these goods can take up together.
    pub fn least_bulk(&self, goods: &[(GoodsId, u32)]) -> u32 {
        let smallest = |goods| self.items_of(goods).map(|item| self.items[item].size).min().unwrap_or(0);
        goods.iter().fold(0, |bulk: u32, &(goods, count)| bulk.saturating_add(smallest(goods) * count))
    }

    pub fn items_of(&self, goods: GoodsId) -> impl Iterator<Item = ItemId> + use<> {
        self.goods[goods].iter().map(ItemId::from_index)
    }
}

#[cfg(test)]
mod tests;

//! From text to definitions. Everything that colonists need, know how to do or can use is described
//! here, read from TOML. Names become indexes at load, so the simulation never compares strings.
//!
//! Each key, input and step is declared once, in the file of the thing that it belongs to. [`declare`]
//! explains how, and [`Rules::compile`] puts them together.

mod actions;
mod ambitions;
mod arcs;
mod calendar;
mod character;
mod colour;
mod compile;
mod considerations;
mod cues;
mod curves;
pub mod declare;
mod deeds;
mod defaults;
mod derived;
mod discoveries;
mod effect_verbs;
mod effects;
mod facts;
mod feelings;
mod filters;
mod flags;
mod gauges;
mod goals;
mod group;
mod inputs;
mod items;
mod landscape;
mod limits;
mod linking;
mod lint;
mod look;
mod markets;
mod marks;
mod names;
mod newcomers;
mod numbering;
mod objectives;
mod objects;
mod patterns;
mod plans;
mod policies;
mod queries;
mod questions;
mod reactions;
mod requirements;
mod revision;
mod rooms;
mod selector_settings;
mod sky;
pub mod source;
mod steps;
mod story;
mod tags;
mod tale;
mod targets;
mod teams;
mod tunables;
mod tuning;
mod upkeep;
mod usage;
mod verbs;
mod voices;
mod zones;

pub use actions::{Action, ActionKind, Recipe};
pub use ambitions::Ambition;
pub use arcs::{Beat, Milestone, Part, StoryArc};
pub use calendar::{Calendar, Season, TimeOfDay};
pub use character::{Age, Condition, LONGEST_SIGHT, NpcType, Role, StatusEffect, Trait, traits};
pub use colour::{Colour, Hue};
pub use compile::Sections;
pub use considerations::{Consideration, Scoring};
pub use cues::{Cue, MOST_BIAS, MOST_FAVOUR, Prose, Trigger};
pub use deeds::{DeedKind, Rumours};
pub use defaults::Defaults;
pub use derived::Derived;
pub use discoveries::discovery;
pub use effect_verbs::{EffectVerb, Partner, Terms};
pub use effects::{At, Effect, Who};
pub use facts::Fact;
pub use feelings::{Bond, Memory};
pub use filters::{Feature, Filter, Sort, feature};
pub use flags::{Bearer, flags_on};
pub use gauges::Gauge;
pub use goals::{Goal, Interrupt, Offer};
pub use group::Group;
pub use inputs::{ColonyInput, Input, TargetInput, input};
pub use items::{Item, item_set};
pub use landscape::{Band, Landscape};
pub use limits::STRONGEST_TRAIT;
pub use lint::Presence;
pub use look::{Light, Look, Sprite};
pub use markets::Market;
pub use marks::{MarkKind, MarkRule, MarkedOn, mark_name};
pub use names::{Names, Vocabulary};
pub use newcomers::Newcomer;
pub use numbering::{Mapping, NameTables, Renumbering};
pub use objectives::{Objective, Outcome, Panel};
pub use objects::{Blueprint, Harvest, ObjectKind, Terrain};
pub use plans::{Plan, Village};
pub use policies::{Policy, PolicyOrder, RoomPlan, Siting};
pub use questions::{Question, QuestionOption};
pub use reactions::{Moment, Reaction, Reactions, Reactor};
pub use requirements::Requirement;
pub use revision::Definitions;
pub use rooms::RoomKind;
pub use selector_settings::{OwnChoice, SelectorSettings};
pub use sky::{Looks, Weather};
pub use steps::{ActsOn, Blow, Step, Verb, Waypoint};
pub use story::{Arrival, Incident, Story};
pub use tags::{EngineTags, TagQuery};
pub use tale::Tale;
pub use targets::{Place, TargetSpec, TaskKind};
pub use teams::{Access, Membership, Relation, Side};
pub use tunables::{ScorePart, Tunable};
pub use tuning::Tuning;
pub use upkeep::Aura;
pub use usage::{Phase, Slot, Turnover, UseEffect};
pub use voices::{Lines, Voice};
pub use zones::zone;

use std::sync::Arc;

use flags::FlagRule;
use rooms::Quality;
use zones::Zone;

use crate::base::{Id, IdSet, Table, define_id};

define_id! {
    ActionId: u16;
    AgeId: u16;
    ArcId: u16;
    BondId: u16;
    ConditionId: u16;
    CueId: u16;
    DeedKindId: u16;
    DerivedId: u16;
    /// A motive or a stat.
    GaugeId: u16;
    QualityId: u16;
    RoomId: u16;
    ZoneId: u16;
    FlagId: u16;
    GoalId: u16;
    /// An item or a tag of items: a tag works wherever an item is named. Items come first, in order.
    GoodsId: u16;
    IncidentId: u16;
    ItemId: u16;
    KindId: u16;
    MarkId: u16;
    MarketId: u16;
    MemoryId: u16;
    ObjectiveId: u16;
    PlanId: u16;
    PolicyId: u16;
    QuestionId: u16;
    ReactionId: u16;
    RecipeId: u16;
    RoleId: u16;
    SeasonId: u16;
    TagId: u16;
    TerrainId: u16;
    TraitId: u16;
    TypeId: u16;
    VoiceId: u16;
}

impl From<ItemId> for GoodsId {
    fn from(item: ItemId) -> Self {
        Self::from_index(item.index())
    }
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
    pub voices: Table<VoiceId, Voice>,
    pub deeds: Table<DeedKindId, DeedKind>,
    pub rumours: Rumours,
    pub arcs: Table<ArcId, StoryArc>,
    pub marks: Table<MarkId, MarkRule>,
    pub qualities: Table<QualityId, Quality>,
    pub rooms: Table<RoomId, RoomKind>,
    pub zones: Table<ZoneId, Zone>,
    pub flags: Table<FlagId, FlagRule>,
    pub reactions: Reactions,
    pub questions: Table<QuestionId, Question>,
    /// The effects that have an `after`, by their source.
    pub delayed: rustc_hash::FxHashMap<Arc<str>, Arc<Effect>>,
    pub calendar: Calendar,
    pub story: Story,
    pub incidents: Table<IncidentId, Incident>,
    pub objectives: Table<ObjectiveId, Objective>,
    pub policies: Table<PolicyId, Policy>,
    pub markets: Table<MarketId, Market>,
    pub plans: Table<PlanId, Plan>,
    pub village: Village,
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
    pub goods: Table<GoodsId, IdSet>,
    pub kinds: Table<KindId, ObjectKind>,
    pub terrains: Table<TerrainId, Terrain>,
    pub landscape: Landscape,
    pub looks: Looks,
    pub weather: Vec<Weather>,
    /// The kinds of object that have an aura.
    pub auras: Vec<(KindId, Aura)>,
    pub has_hazards: bool,
    /// Whether any type, trait, condition or age has an aura.
    pub has_npc_auras: bool,
    /// The conditions that have an `alert`.
    pub alarming_conditions: IdSet,
    pub has_ambitions: bool,
    /// Whether any recipe has the key `with`.
    pub has_recipes_with_npcs: bool,
    /// The kinds that can hold items, as a summary made of [`KindId::summary_bit`].
    pub container_kinds: u64,
    /// All the tags that a place can give.
    pub place_tags: IdSet,
}

#[cfg(test)]
mod tests;

//! Names and their indexes. All names are collected first, so definitions may come in any order.

use rustc_hash::FxHashMap;

use super::limits::{self, Allowance};
use super::source::Value;
use super::{
    ActionId, AgeId, BondId, ConditionId, DerivedId, FlagId, GaugeId, GoalId, GoodsId, IncidentId, ItemId,
    KindId, MemoryId, ObjectiveId, PolicyId, QualityId, RecipeId, RoleId, RoomId, SeasonId, TagId, TerrainId,
    TraitId, TypeId, ZoneId,
};
use crate::base::english::with_article;
use crate::base::text::{fold, suggest};
use crate::base::{Id, Table};
use crate::rules::{QuestionId, ReactionId};

#[derive(Clone, Debug)]
pub struct Names<I> {
    /// What these are called in messages: "trait", "item".
    what: &'static str,
    names: Table<I, String>,
    ids: FxHashMap<String, I>,
    allowance: Allowance,
    /// Those that the author's own files have added.
    own: Vec<I>,
}

impl<I: Id> Names<I> {
    const LONGEST: usize = 80;

    fn new(what: &'static str) -> Self {
        Self {
            what,
            names: Table::default(),
            ids: FxHashMap::default(),
            allowance: Allowance::of(limits::SET_MEMBERS),
            own: Vec::new(),
        }
    }

    fn at_most(self, limit: usize) -> Self {
        Self { allowance: Allowance::of(limit), ..self }
    }

    /// Adds a name that must be new. Gives nothing, and says why, if it cannot.
    pub(super) fn define(&mut self, key: Value) -> Option<I> {
        let name = key.folded()?;
        if name.chars().count() > Self::LONGEST {
            key.refuse(
                format!("a name can have at most {} letters", Self::LONGEST),
                "put the rest in `about`",
            )
        } else if name.is_empty() || name.contains([':', '.']) {
            key.refuse("a name cannot be empty or contain `:` or `.`", "use letters, digits and `_`")
        } else if self.ids.contains_key(&name) {
            key.refuse(
                format!("there is already {} named `{name}`", with_article(self.what)),
                "give this one another name, or change the other where it is defined",
            )
        } else {
            self.intern(name, key)
        }
    }

    /// Adds a name unless it is there already.
    pub(super) fn intern(&mut self, name: String, written: Value) -> Option<I> {
        if let Some(&id) = self.ids.get(&name) {
            return Some(id);
        }
        if !self.allowance.admits(written) {
            let problem = match self.allowance.is_full() {
                true => format!(
                    "too many: with the bundled rules, there can be {} of each {}",
                    self.allowance.room, self.what
                ),
                false => format!("too many: a world can add {} of each {}", self.allowance.limit, self.what),
            };
            return written.refuse(problem, "remove some");
        }
        let id = self.add(name);
        self.own.extend(Some(id).filter(|_| !written.is_built_in()));
        Some(id)
    }

    /// Adds a name unless it is there already, without counting it toward the author's limit.
    pub(super) fn add_built_in(&mut self, name: String) -> I {
        if !self.ids.contains_key(&name) {
            self.allowance.reserve();
        }
        self.add(name)
    }

    fn add(&mut self, name: String) -> I {
        *self.ids.entry(name).or_insert_with_key(|name| self.names.push(name.clone()))
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.ids.get(&fold(name)).copied()
    }

    /// The id, or a sentence that says what might have been meant.
    pub fn lookup(&self, name: &str) -> Result<I, String> {
        self.find(name)
            .ok_or_else(|| format!("unknown {} `{name}`; {}", self.what, suggest(name, self.own_first())))
    }

    pub fn read(&self, value: Value) -> Option<I> {
        self.read_part(value, &value.text()?)
    }

    /// Resolves a name that is only part of `value`, such as the `food` of `"motive:food"`.
    pub fn read_part(&self, value: Value, name: &str) -> Option<I> {
        self.find(name).or_else(|| {
            value.unknown(format!("unknown {} `{}`", self.what, name.trim()), name, self.own_first())
        })
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.values().map(String::as_str)
    }

    /// A list of choices is cut short, and the author's own are the likeliest to be meant.
    fn own_first(&self) -> impl Iterator<Item = &str> + Clone {
        let is_built_in =
            |&(index, _): &(usize, &str)| self.own.binary_search_by_key(&index, |id| id.index()).is_err();
        self.own
            .iter()
            .map(|&id| &self[id])
            .chain(self.all().enumerate().filter(is_built_in).map(|(_, name)| name))
    }

    pub fn iter(&self) -> impl Iterator<Item = (I, &str)> {
        self.names.iter().map(|(id, name)| (id, name.as_str()))
    }
}

impl<I: Id> std::ops::Index<I> for Names<I> {
    type Output = str;
    fn index(&self, id: I) -> &str {
        &self.names[id]
    }
}

#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub types: Names<TypeId>,
    pub gauges: Names<GaugeId>,
    /// Motives are numbered before stats; this many gauges are motives.
    pub motive_count: usize,
    /// Ambitions come after the traits proper, and discoveries after the first `trait_count`.
    pub traits: Names<TraitId>,
    pub trait_count: usize,
    pub conditions: Names<ConditionId>,
    pub ages: Names<AgeId>,
    pub roles: Names<RoleId>,
    pub memories: Names<MemoryId>,
    pub bonds: Names<BondId>,
    pub voices: Names<super::VoiceId>,
    pub deeds: Names<super::DeedKindId>,
    pub arcs: Names<super::ArcId>,
    pub marks: Names<super::MarkId>,
    /// The teams that incidents and effects name.
    pub visiting_teams: Vec<String>,
    pub qualities: Names<QualityId>,
    pub rooms: Names<RoomId>,
    pub zones: Names<ZoneId>,
    pub flags: Names<FlagId>,
    /// What has each flag, as a place in `Bearer::NAMED`.
    pub flag_bearers: Table<FlagId, usize>,
    /// One that belongs to an object, a type, a trait or a condition is named after it: `fire.spread`.
    pub reactions: Names<ReactionId>,
    pub questions: Names<QuestionId>,
    pub seasons: Names<SeasonId>,
    pub incidents: Names<IncidentId>,
    pub objectives: Names<ObjectiveId>,
    pub policies: Names<PolicyId>,
    pub markets: Names<super::MarketId>,
    pub plans: Names<super::PlanId>,
    pub cues: Names<super::CueId>,
    pub derived: Names<DerivedId>,
    pub goals: Names<GoalId>,
    /// Goals are numbered before offers; this many are not offers.
    pub goal_count: usize,
    /// Authors' actions, then one for each recipe.
    pub actions: Names<ActionId>,
    pub recipes: Names<RecipeId>,
    pub items: Names<ItemId>,
    pub goods: Names<GoodsId>,
    pub kinds: Names<KindId>,
    pub terrains: Names<TerrainId>,
    pub tags: Names<TagId>,
}

impl Vocabulary {
    /// The name of a motive, or else that of a stat.
    pub(super) fn gauge(&self, value: Value, motive: bool) -> Option<GaugeId> {
        let (gauge, name) = (self.gauges.read(value)?, value.text()?);
        match (motive, gauge.index() < self.motive_count) {
            (true, false) => value.refuse(
                format!("`{name}` is a stat, not a motive"),
                format!("write `stat:{name}`, or list it under `stats`"),
            ),
            (false, true) => value.refuse(
                format!("`{name}` is a motive, not a stat"),
                format!("write `motive:{name}`, or list it under `motives`"),
            ),
            _ => Some(gauge),
        }
    }
}

impl Default for Vocabulary {
    fn default() -> Self {
        Self {
            types: Names::new("type"),
            gauges: Names::new("motive or stat"),
            motive_count: 0,
            goal_count: 0,
            traits: Names::new("trait"),
            trait_count: 0,
            conditions: Names::new("condition"),
            ages: Names::new("age"),
            roles: Names::new("role"),
            memories: Names::new("memory"),
            visiting_teams: Vec::new(),
            marks: Names::new("mark").at_most(limits::STORY_PARTS),
            bonds: Names::new("bond").at_most(limits::BONDS),
            voices: Names::new("voice").at_most(limits::STORY_PARTS),
            deeds: Names::new("deed").at_most(limits::STORY_PARTS),
            arcs: Names::new("arc").at_most(limits::STORY_PARTS),
            qualities: Names::new("quality").at_most(limits::STORY_PARTS),
            rooms: Names::new("room").at_most(limits::ROOMS),
            zones: Names::new("zone").at_most(limits::STORY_PARTS),
            flags: Names::new("flag"),
            flag_bearers: Table::default(),
            reactions: Names::new("reaction"),
            questions: Names::new("question").at_most(limits::STORY_PARTS),
            seasons: Names::new("season").at_most(limits::SEASONS),
            incidents: Names::new("incident").at_most(limits::STORY_PARTS),
            objectives: Names::new("objective").at_most(limits::STORY_PARTS),
            policies: Names::new("policy").at_most(limits::STORY_PARTS),
            markets: Names::new("market").at_most(limits::STORY_PARTS),
            plans: Names::new("plan").at_most(limits::STORY_PARTS),
            cues: Names::new("cue").at_most(limits::STORY_PARTS),
            derived: Names::new("input").at_most(limits::DEFINITIONS),
            goals: Names::new("goal or offer").at_most(limits::DEFINITIONS),
            actions: Names::new("action or recipe").at_most(limits::DEFINITIONS),
            recipes: Names::new("recipe").at_most(limits::DEFINITIONS),
            items: Names::new("item"),
            goods: Names::new("item or item tag").at_most(limits::DEFINITIONS),
            kinds: Names::new("object").at_most(limits::DEFINITIONS),
            terrains: Names::new("terrain"),
            tags: Names { allowance: Allowance::of_tags(), ..Names::new("tag") },
        }
    }
}

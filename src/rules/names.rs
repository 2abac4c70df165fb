//! Names and their indexes. All names are collected first, so definitions may come in any order.

use rustc_hash::FxHashMap;

use super::source::Value;
use super::*;
use crate::base::text::{fold, suggest};

#[derive(Clone, Debug)]
pub struct Names<I> {
    /// What these are called in messages: "trait", "item".
    what: &'static str,
    names: Table<I, String>,
    ids: FxHashMap<String, I>,
    limit: usize,
}

impl<I: Id> Names<I> {
    const LONGEST: usize = 80;

    fn new(what: &'static str) -> Self {
        Self {
            what,
            names: Table::default(),
            ids: FxHashMap::default(),
            limit: I::LIMIT.min(limits::DEFINITIONS),
        }
    }

    fn at_most(self, limit: usize) -> Self {
        Self { limit, ..self }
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
                format!("there is already a {} named `{name}`", self.what),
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
        let limit = self.limit;
        if self.names.len() >= limit {
            return written.refuse(
                format!("too many: the rules can hold {limit} of each {}", self.what),
                "remove some",
            );
        }
        let id = self.names.push(name.clone());
        self.ids.insert(name, id);
        Some(id)
    }

    pub fn find(&self, name: &str) -> Option<I> {
        self.ids.get(&fold(name)).copied()
    }

    /// The id, or a sentence that says what might have been meant.
    pub fn lookup(&self, name: &str) -> Result<I, String> {
        self.find(name)
            .ok_or_else(|| format!("unknown {} `{name}`; {}", self.what, suggest(name, self.all())))
    }

    pub fn read(&self, value: Value) -> Option<I> {
        self.read_part(value, &value.text()?)
    }

    /// Resolves a name that is only part of `value`, such as the `food` of `"motive:food"`.
    pub fn read_part(&self, value: Value, name: &str) -> Option<I> {
        self.find(name)
            .or_else(|| value.unknown(format!("unknown {} `{}`", self.what, name.trim()), name, self.all()))
    }

    pub fn all(&self) -> impl Iterator<Item = &str> + Clone {
        self.names.values().map(String::as_str)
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
    pub traits: Names<TraitId>,
    pub conditions: Names<ConditionId>,
    pub ages: Names<AgeId>,
    pub roles: Names<RoleId>,
    pub memories: Names<MemoryId>,
    pub bonds: Names<BondId>,
    pub seasons: Names<SeasonId>,
    pub incidents: Names<IncidentId>,
    pub objectives: Names<ObjectiveId>,
    pub policies: Names<PolicyId>,
    pub cues: Names<super::CueId>,
    pub derived: Names<DerivedId>,
    pub goals: Names<GoalId>,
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
    pub fn motive(&self, value: Value) -> Option<GaugeId> {
        self.gauge_part(value, &value.text()?, true)
    }

    pub fn stat(&self, value: Value) -> Option<GaugeId> {
        self.gauge_part(value, &value.text()?, false)
    }

    pub(super) fn gauge_part(&self, value: Value, name: &str, motive: bool) -> Option<GaugeId> {
        let gauge = self.gauges.read_part(value, name)?;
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
            traits: Names::new("trait"),
            conditions: Names::new("condition"),
            ages: Names::new("age"),
            roles: Names::new("role"),
            memories: Names::new("memory"),
            bonds: Names::new("bond").at_most(limits::BONDS),
            seasons: Names::new("season").at_most(limits::SEASONS),
            incidents: Names::new("incident").at_most(limits::STORY_PARTS),
            objectives: Names::new("objective").at_most(limits::STORY_PARTS),
            policies: Names::new("policy").at_most(limits::STORY_PARTS),
            cues: Names::new("cue").at_most(limits::STORY_PARTS),
            derived: Names::new("input"),
            goals: Names::new("goal or offer"),
            actions: Names::new("action or recipe"),
            recipes: Names::new("recipe"),
            items: Names::new("item"),
            goods: Names::new("item or item tag"),
            kinds: Names::new("object"),
            terrains: Names::new("terrain"),
            tags: Names::new("tag"),
        }
    }
}

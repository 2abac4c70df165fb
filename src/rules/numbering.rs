//! A state holds indexes, and other rules number the same names differently. This is the bridge,
//! for reloading rules into a running game and for opening a save.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::{ActionKind, Names, Rules};
use crate::base::Id;

macro_rules! tables {
    ($($table:ident: $what:literal,)+) => {
        /// The name behind every index that a state can hold.
        #[derive(Clone, Debug, Default, PartialEq, Serialize)]

        pub struct NameTables {
            $(pub $table: Vec<String>,)+
        }

        /// From the indexes of one set of rules to those of another.
        pub struct Renumbering<'a> {
            $(pub $table: Mapping<'a>,)+
        }

        impl NameTables {
            pub fn all(&self) -> impl Iterator<Item = &String> {
                [$(&self.$table),+].into_iter().flatten()
            }

            pub fn leading_to(&self, new: &Self) -> Renumbering<'_> {
                Renumbering { $($table: Mapping::new($what, &self.$table, &new.$table),)+ }
            }
        }
    };
}

tables! {
    types: "type",
    gauges: "motive or stat",
    traits: "trait",
    conditions: "condition",
    ages: "age",
    roles: "role",
    memories: "memory",
    bonds: "bond",
    deeds: "deed",
    marks: "mark",
    zones: "zone",
    flags: "flag",
    reactions: "reaction",
    questions: "question",
    goals: "goal",
    recipes: "recipe",
    items: "item",
    goods: "item or item tag",
    kinds: "object",
    terrains: "terrain",
    tags: "tag",
    axes: "axis",
    actions: "action",
    facts: "fact",
}

pub struct Mapping<'a> {
    what: &'static str,
    old_names: &'a [String],
    new_indexes: Vec<Option<usize>>,
    pub new_count: usize,
}

impl<'a> Mapping<'a> {
    fn new(what: &'static str, old_names: &'a [String], new_names: &[String]) -> Self {
        let places: FxHashMap<&String, usize> = new_names.iter().zip(0..).collect();
        let new_indexes = old_names.iter().map(|name| places.get(name).copied()).collect();
        Self { what, old_names, new_indexes, new_count: new_names.len() }
    }

    /// Nothing if the new rules lack it.
    pub fn get(&self, old: usize) -> Option<usize> {
        *self.new_indexes.get(old)?
    }

    /// For an index that cannot be done without.
    pub fn require<I: Id>(&self, old: I) -> Result<I, String> {
        self.get(old.index()).map(I::from_index).ok_or_else(|| match self.old_names.get(old.index()) {
            Some(name) => format!("the {} `{name}` is still in use", self.what),
            None => format!("it names an unknown {}", self.what),
        })
    }

    pub fn is_identity(&self) -> bool {
        self.new_indexes.iter().copied().eq((0..self.new_count).map(Some))
    }
}

impl Rules {
    pub fn name_tables(&self) -> NameTables {
        fn listed<I: Id>(names: &Names<I>) -> Vec<String> {
            names.all().map(str::to_owned).collect()
        }
        // The copies of one action share its name, and differ in their counts.
        let actions = self.actions.values().map(|action| match action.kind {
            ActionKind::Recipe(_, count) | ActionKind::Fetch(_, count) => format!("{}:{count}", action.name),
            ActionKind::Plain | ActionKind::FetchTemplate => action.name.clone(),
        });
        let names = &self.names;
        NameTables {
            types: listed(&names.types),
            gauges: listed(&names.gauges),
            traits: listed(&names.traits),
            conditions: listed(&names.conditions),
            ages: listed(&names.ages),
            roles: listed(&names.roles),
            memories: listed(&names.memories),
            bonds: listed(&names.bonds),
            deeds: listed(&names.deeds),
            marks: listed(&names.marks),
            zones: listed(&names.zones),
            flags: listed(&names.flags),
            reactions: listed(&names.reactions),
            questions: listed(&names.questions),
            goals: listed(&names.goals),
            recipes: listed(&names.recipes),
            items: listed(&names.items),
            goods: listed(&names.goods),
            kinds: listed(&names.kinds),
            terrains: listed(&names.terrains),
            tags: listed(&names.tags),
            axes: self.axes.clone(),
            actions: actions.collect(),
            facts: self.facts.iter().map(|fact| fact.name(names)).collect(),
        }
    }
}

//! Warnings about rules that load but cannot work.
//!
//! Each is hopeful: it assumes the best of whatever it cannot know, and so speaks only when the rules
//! could not work in any game of this world. What the base rules define is taken to be on every map.

mod cues;
mod effects;
mod goals;
mod marks;
mod needs;
mod reach;
mod slips;
mod things;

use std::collections::BTreeSet;

use super::source::{Node, Problems, Sources, Value};
use super::{GoalId, KindId, RoleId, Rules, TypeId};
use crate::base::{IdSet, Table};
use crate::planner::Facts;
use crate::rules::EffectVerb;

/// What a world starts with, or is given by its scripted orders.
#[derive(Default)]
pub struct Presence {
    pub kinds: BTreeSet<KindId>,
    pub items: IdSet,
    pub flags: IdSet,
    pub roles: BTreeSet<(TypeId, RoleId)>,
    pub pursued: BTreeSet<GoalId>,
    pub facts: Facts,
    pub largest_pack: u32,
}

#[derive(Clone, Copy)]
struct Written<'a> {
    body: Value<'a>,
    /// Whether the world's own files brought it in, rather than changed one of the base rules.
    is_new: bool,
}

impl<'a> Written<'a> {
    /// The key if it is written, and otherwise the whole definition.
    fn at(self, key: &str) -> Value<'a> {
        self.body.peek(key).unwrap_or(self.body)
    }

    fn has(self, key: &str) -> bool {
        self.body.peek(key).is_some()
    }
}

struct Linter<'a> {
    rules: &'a Rules,
    /// `None` for a file of rules alone, which any world might include.
    presence: Option<&'a Presence>,
    sources: &'a Sources,
    root: Value<'a>,
    goals: Table<GoalId, Written<'a>>,
    kinds: Table<KindId, Written<'a>>,
    reach: reach::Reach,
}

fn definitions<'a>(table: Option<Value<'a>>) -> Vec<Written<'a>> {
    let entries = table.map(Value::entries).unwrap_or_default().into_iter();
    entries.map(|(key, body)| Written { body, is_new: !key.is_built_in() }).collect()
}

impl<'a> Linter<'a> {
    /// In the order of their indexes.
    fn section(&self, name: &str) -> Vec<Written<'a>> {
        definitions(self.root.peek(name))
    }

    /// Whether anyone of this type, or of any, can come to hold the role.
    fn is_held(&self, role: RoleId, by: Option<TypeId>) -> bool {
        let suits = |kind: TypeId| by.is_none_or(|by| by == kind);
        self.rules.roles[role].is_job
            || self.rules.types.iter().any(|(id, kind)| suits(id) && kind.roles.contains(&role))
            || self
                .rules
                .incidents
                .values()
                .filter_map(|it| it.arrival.as_ref())
                .any(|it| suits(it.newcomer.kind) && it.newcomer.roles.contains(&role))
            || self.rules.effects().any(|effect| match &effect.verb {
                EffectVerb::GiveRole(given) => *given == role,
                EffectVerb::Bring { newcomer, .. } => suits(newcomer.kind) && newcomer.roles.contains(&role),
                _ => false,
            })
            || self.presence.is_none_or(|it| it.roles.iter().any(|&(kind, held)| held == role && suits(kind)))
    }
}

impl Rules {
    /// `tree` is what these rules were compiled from, without errors.
    pub fn lint(&self, tree: &Node, presence: Option<&Presence>, sources: &Sources, problems: &Problems) {
        let root = Value::new(tree, problems);
        let section = |name| definitions(root.peek(name));
        let owners = [section("objects"), section("items")].concat();
        let offers = owners.iter().flat_map(|owner| definitions(owner.body.peek("offers")));
        let kinds: Table<KindId, Written> = section("objects").into_iter().collect();
        let reach = reach::Reach::of(self, presence, |kind| !kinds[kind].is_new);
        let goals = section("goals").into_iter().chain(offers).collect();
        let linter = Linter { rules: self, presence, sources, root, goals, kinds, reach };
        linter.check_slips();
        linter.check_item_tags();
        linter.check_goals();
        linter.check_needs();
        linter.check_things();
        linter.check_foes();
        linter.check_cues();
        linter.check_marks();
        linter.check_effects();
    }
}

//! What the planner chains together: authors' actions, recipes, and fetching.

use super::Side;
use super::declare::*;
use super::effects::{Effects, effects};
use super::facts::Fact;
use super::goals::{Goal, busy_with};
use super::items::materials;
use super::patterns::pattern;
use super::requirements::{Requirement, requirements};
use super::steps::{Step, Verb, steps};
use super::tags::{TagQuery, query};
use super::targets::{TargetSpec, TaskKind, target_but_no_task};
use super::{ActionId, GaugeId, GoodsId, ItemId, KindId, RecipeId};
use crate::planner::{Operator, Pattern};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ActionKind {
    Plain,
    /// A recipe, used this many times running.
    Recipe(RecipeId, u32),
    /// Written once with `fetches = true`, and copied for all goods that any plan can need.
    FetchTemplate,
    Fetch(GoodsId, u32),
}

#[derive(Clone, Debug)]
pub struct Action {
    pub name: String,
    /// Completes "Ada is …".
    pub doing: String,
    pub kind: ActionKind,
    /// The action that it was copied from, which stands for it in a goal's list of actions.
    pub original: Option<ActionId>,
    /// Its cost is in hundredths, so that sums and ties are exact.
    pub operator: Operator,
    /// Added to the cost for each tile of the walk to its target.
    pub cost_per_tile: f32,
    /// Without one of its own, an action aims at its goal's.
    pub target: TargetSpec,
    pub when: TagQuery,
    pub requires: Vec<Requirement>,
    pub steps: Vec<Step>,
}

impl Action {
    pub fn is_at_the_goals_target(&self) -> bool {
        self.kind == ActionKind::Plain && matches!(self.target, TargetSpec::None)
    }
}

table! {
    /// The keys that actions and recipes share.
    pub(super) struct CommonKeys("") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty().harmless(),
        /// Completes "Ada is …".
        doing: Option<String> = text().optional().harmless(),
        /// The planner takes the chain of actions that costs least. It does not count time, so a slow one should cost more.
        cost: f32 = not_negative().or(1).harmless(),
        /// Added to the cost for each tile of the walk to its target.
        cost_per_tile: f32 = number_in(0.0..=1000.0).or(0.05).harmless(),
        /// Only an NPC whose tags match this can do it.
        when: TagQuery = query().or_empty(),
        /// It can be done only while all of these hold for the NPC.
        requires: Vec<Requirement> = requirements(),
    }
}

table! {
    /// Something that the planner can put into a plan.
    pub(super) struct ActionKeys("Action") {
        common: CommonKeys = shared(),
        /// Its preconditions: the facts that must be so first.
        needs: Pattern = pattern(),
        /// Its effects: the facts that it makes so.
        gives: Pattern = pattern(),
        /// What is done.
        steps: Vec<Step> = steps(),
        /// What it aims at. Left out, it is its goal's target.
        target: TargetSpec = target_but_no_task().or_empty(),
        /// It is a template, which is copied as `NAME_ITEM` for every item that a plan can need.
        fetches: bool = switch(),
    }
}

table! {
    /// A way to make items from other items.
    #[derive(Debug)]
    pub struct Recipe("") {
        /// What it uses up.
        materials: Vec<(GoodsId, u32)> = materials(),
        /// What it makes.
        makes: Vec<(ItemId, u32)> = item().to(positive()).required(),
        /// How many ticks it takes.
        work: u32 = count().or(10),
        /// The stat that speeds the work, and grows with it.
        skill: Option<GaugeId> = stat().optional(),
        /// What else happens each time. `self` is the worker, and the target is what it is made at or with.
        then: Effects = effects(),
    }
    derived {
        action: ActionId,
        /// What a plan must reach for this recipe to have been used.
        made: Pattern,
        /// The actions that can help to reach that.
        helpers: Vec<ActionId>,
    }
}

table! {
    /// A way to make items. It is also an action, which a plan may use up to 16 times running if all the
    /// materials for that fit in the pack at once.
    pub(super) struct RecipeKeys("Recipe") {
        common: CommonKeys = shared(),
        /// The workstation, if it needs one.
        at: Option<KindId> = object_kind().optional(),
        /// In place of `at`: it is done beside one of the team's NPCs who matches this, as milking is beside a cow.
        with: Option<TagQuery> = query().optional(),
        recipe: Recipe = shared(),
    }
}

impl Action {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let ActionKeys { common, needs, gives, steps, target, fetches } = ActionKeys::read_entry(entry, cx)?;
        let kind = if fetches { ActionKind::FetchTemplate } else { ActionKind::Plain };
        Some(Self { target, steps, ..Self::new(entry, kind, common, [needs, gives]) })
    }

    fn new(
        entry: &Entry,
        kind: ActionKind,
        keys: CommonKeys,
        [preconditions, effects]: [Pattern; 2],
    ) -> Self {
        Self {
            name: entry.name.clone(),
            doing: keys.doing.unwrap_or_else(|| busy_with(&entry.name)),
            kind,
            original: None,
            operator: Operator { preconditions, effects, cost: (keys.cost * 100.0).round() as u32 },
            cost_per_tile: keys.cost_per_tile,
            target: TargetSpec::None,
            when: keys.when,
            requires: keys.requires,
            steps: Vec::new(),
        }
    }
}

impl Recipe {
    /// A recipe comes with an action, so that the board and the planner use it in the same way. The two
    /// will have these ids.
    pub(super) fn define(
        entry: &Entry,
        id: RecipeId,
        action: ActionId,
        cx: &Context,
    ) -> Option<(Self, Action)> {
        let RecipeKeys { common, at, with, recipe } = RecipeKeys::read_entry(entry, cx)?;
        if let Some(with) = entry.body.peek("with").filter(|_| at.is_some()) {
            with.error("a recipe cannot have both `at` and `with`", "keep one or the other");
        }
        let beside =
            with.map(|query| TargetSpec::Npc { query, side: Side::Own, membership: Vec::new(), bond: None });
        let (mut needs, mut made) = (Pattern::default(), Pattern::default());
        cx.facts.require_carried(&mut needs, &recipe.materials, entry.body);
        made.set(cx.facts.number(Fact::Made(id), entry.key)?, true);
        let crafting = Action {
            target: at.map(TargetSpec::object).or(beside).unwrap_or_default(),
            steps: vec![Step::built_in("craft", Verb::Craft)],
            ..Action::new(entry, ActionKind::Recipe(id, 1), common, [needs, made])
        };
        Some((Self { action, made, ..recipe }, crafting))
    }
}

impl Goal {
    /// A goal for craft tasks takes the recipes of its own skill, and those of none.
    pub fn takes(&self, recipe: &Recipe) -> bool {
        self.target.task() == Some(TaskKind::Craft)
            && (recipe.skill.is_none() || self.skill.is_none() || recipe.skill == self.skill)
    }
}

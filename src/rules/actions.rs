//! What the planner chains together: authors' actions, recipes, and fetching.

use super::compile::Context;
use super::facts::{FactBook, read_pattern};
use super::items::read_materials;
use super::source::{Fields, Value};
use super::*;
use crate::base::text::spaced;
use crate::planner::{self, Operator, Pattern};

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
    /// Added to the cost for each tile to its target.
    pub cost_per_tile: f32,
    /// Without one of its own, an action aims at its goal's.
    pub target: TargetSpec,
    pub when: TagQuery,
    pub steps: Vec<Step>,
}

#[derive(Debug)]
pub struct Recipe {
    pub materials: Vec<(GoodsId, u32)>,
    pub makes: Vec<(ItemId, u32)>,
    pub work: u32,
    pub skill: Option<GaugeId>,
    pub action: ActionId,
    /// What a plan must reach for this recipe to have been used.
    pub made: Pattern,
    /// The actions that can help to reach that.
    pub helpers: Vec<ActionId>,
}

impl Action {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        let mut action = Self::read_common(name, fields, cx);
        action.operator.preconditions = read_pattern(fields, "needs", cx);
        action.operator.effects = read_pattern(fields, "gives", cx);
        action.steps = fields.few("steps", limits::STEPS, |value| Step::read(value, cx));
        action.target = fields
            .read("target", |value| match TargetSpec::read(value, cx)? {
                TargetSpec::Task(_) => {
                    value.refuse("an action cannot aim at a task", "make it the goal's target")
                }
                target => Some(target),
            })
            .unwrap_or_default();
        if fields.flag("fetches") {
            action.kind = ActionKind::FetchTemplate;
        }
        action
    }

    fn read_common(name: String, fields: &Fields, cx: &Context) -> Self {
        fields.text("about");
        let cost = fields.read("cost", Value::not_negative).unwrap_or(1.0);
        Self {
            doing: super::goals::read_doing(&name, fields),
            name,
            kind: ActionKind::Plain,
            original: None,
            operator: Operator { cost: (cost * 100.0).round() as u32, ..Operator::default() },
            cost_per_tile: fields.read("cost_per_tile", |value| value.number_in(0.0..=1000.0)).unwrap_or(0.0),
            target: TargetSpec::None,
            when: TagQuery::read_when(fields, cx.names),
            steps: Vec::new(),
        }
    }
}

impl Rules {
    /// A recipe is also an action, so that the board and the planner use it in the same way.
    pub(super) fn add_recipe(&mut self, name: String, fields: &Fields, cx: &Context) {
        let id = RecipeId::from_index(self.recipes.len());
        let mut action = Action::read_common(name, fields, cx);
        action.kind = ActionKind::Recipe(id, 1);
        action.steps = vec![Step::built_in("craft", Verb::Craft)];
        if let Some(kind) = fields.read("at", |value| cx.names.kinds.read(value)) {
            action.target = TargetSpec::Object { kind, optional: false };
        }
        let materials = read_materials(fields, "materials", &self.goods, cx);
        cx.facts.require_carried(&mut action.operator.preconditions, &materials, fields.table);
        if let Some(made) = cx.facts.number(Fact::Made(id), fields.table) {
            action.operator.effects.set(made, true);
        }
        fields.require("makes", Some);
        let recipe = Recipe {
            materials,
            makes: fields.pairs("makes", |key| cx.names.items.read(key), Value::positive),
            work: fields.read("work", Value::count).unwrap_or(10),
            skill: fields.read("skill", |value| cx.names.stat(value)),
            made: action.operator.effects,
            helpers: Vec::new(),
            action: self.actions.push(action),
        };
        self.recipes.push(recipe);
    }

    /// Facts are only true or false, so "make one plank" can never add up to "has two planks". For
    /// each count that a plan can need, this adds an action that uses a recipe often enough.
    pub(super) fn add_batches(&mut self, facts: &FactBook) {
        const MOST_TIMES: u32 = 16;
        let mut batches = Vec::new();
        // A batch needs more materials, which may call for a batch of something else in turn.
        for fact in (0..).map_while(|number| facts.get(number)) {
            let Fact::Has(goods, wanted) = fact else { continue };
            for (id, recipe) in self.recipes.iter() {
                let Some(&(_, made)) = recipe.makes.iter().find(|&&(item, _)| self.covers(goods, item))
                else {
                    continue;
                };
                let times = wanted.div_ceil(made);
                if !(2..=MOST_TIMES).contains(&times)
                    || batches.len() > limits::DEFINITIONS
                    || batches.contains(&(id, times))
                {
                    continue;
                }
                batches.push((id, times));
                let mut action = Action {
                    kind: ActionKind::Recipe(id, times),
                    original: Some(recipe.action),
                    ..self.actions[recipe.action].clone()
                };
                action.steps = vec![Step::built_in("craft", Verb::Craft); times as usize];
                action.operator.cost = action.operator.cost.saturating_mul(times);
                let needed = recipe
                    .materials
                    .iter()
                    .map(|&(goods, count)| facts.try_number(Fact::Has(goods, count * times)));
                if let Some(needed) = needed.collect::<Option<Vec<usize>>>() {
                    for fact in needed {
                        action.operator.preconditions.set(fact, true);
                    }
                    self.actions.push(action);
                }
            }
        }
    }

    /// Completes the actions' effects, copies the fetch templates, and gives each goal its actions.
    /// Says whether they are within the limit.
    pub(super) fn link_actions(&mut self) -> bool {
        for id in self.actions.ids() {
            self.actions[id].operator.effects = self.full_effect(&self.actions[id]);
        }
        for template in self.actions.ids() {
            for fetch in self.fetches_from(&self.actions[template]) {
                self.actions.push(Action { original: Some(template), ..fetch });
            }
            if self.actions.len() > limits::DEFINITIONS {
                return false;
            }
        }
        for id in self.goals.ids() {
            let goal = &self.goals[id];
            let is_listed =
                |list: &Vec<ActionId>, id: ActionId| list.contains(&self.actions[id].original.unwrap_or(id));
            let allowed = |id| goal.actions.as_ref().is_none_or(|list| is_listed(list, id));
            self.goals[id].actions = Some(self.useful_actions(goal.wants, allowed));
        }
        for id in self.recipes.ids() {
            self.recipes[id].helpers = self.useful_actions(self.recipes[id].made, |_| true);
        }
        true
    }

    fn fetches_from(&self, template: &Action) -> Vec<Action> {
        let carried = self.carrying_facts().filter(|_| template.kind == ActionKind::FetchTemplate);
        let fetch = |(_, goods, count): (usize, GoodsId, u32)| {
            let mut action = template.clone();
            action.name = format!("{}_{}", template.name, &self.names.goods[goods]);
            action.doing = format!("{} {}", template.doing, spaced(&self.names.goods[goods]));
            action.kind = ActionKind::Fetch(goods, count);
            // A hair dearer for each extra item, so that no more is fetched than is needed.
            action.operator.cost += count - 1;
            action.target = TargetSpec::Item { goods, carried: false, count: Some(count) };
            self.note_gain(&mut action.operator.effects, goods, count);
            action
        };
        carried.map(fetch).collect()
    }

    fn useful_actions(&self, wants: Pattern, allowed: impl Fn(ActionId) -> bool) -> Vec<ActionId> {
        let usable = |&id: &ActionId| self.actions[id].kind != ActionKind::FetchTemplate && allowed(id);
        let ids: Vec<ActionId> = self.actions.ids().filter(usable).collect();
        let operators: Vec<Operator> = ids.iter().map(|&id| self.actions[id].operator).collect();
        planner::relevant(&operators, wants).into_iter().map(|index| ids[index]).collect()
    }

    /// Facts about the pack imply one another: whoever gains a meal has gained food.
    fn full_effect(&self, action: &Action) -> Pattern {
        let mut effect = action.operator.effects;
        let written = |bits: u128| self.carrying_facts().filter(move |(fact, ..)| bits >> fact & 1 == 1);
        let mut lost: Vec<GoodsId> = written(effect.no).map(|(_, goods, _)| goods).collect();
        let mut gained: Vec<(GoodsId, u32)> =
            written(effect.yes).map(|(_, goods, count)| (goods, count)).collect();
        if let ActionKind::Recipe(recipe, times) = action.kind {
            lost.extend(self.recipes[recipe].materials.iter().map(|&(goods, _)| goods));
            gained
                .extend(self.recipes[recipe].makes.iter().map(|&(item, count)| (item.into(), count * times)));
        }
        for (fact, goods, _) in self.carrying_facts() {
            if lost.iter().any(|&lost| self.goods[lost].overlaps(&self.goods[goods])) {
                effect.set(fact, false);
            }
        }
        for (goods, count) in gained {
            self.note_gain(&mut effect, goods, count);
        }
        effect
    }

    fn note_gain(&self, effect: &mut Pattern, gained: GoodsId, count: u32) {
        for (fact, goods, least) in self.carrying_facts() {
            if least <= count && (self.goods[gained] & !self.goods[goods]).is_empty() {
                effect.set(fact, true);
            }
        }
    }

    /// The facts that are read from the pack: each one's number, goods and count.
    pub fn carrying_facts(&self) -> impl Iterator<Item = (usize, GoodsId, u32)> {
        self.facts.iter().enumerate().filter_map(|(number, fact)| match *fact {
            Fact::Has(goods, count) => Some((number, goods, count)),
            _ => None,
        })
    }
}

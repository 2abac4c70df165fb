//! The last pass over the rules, for what one definition cannot know alone.

use super::actions::{Action, ActionKind};
use super::declare::Entry;
use super::facts::{Fact, FactBook};
use super::inputs::{Input, TargetInput};
use super::limits::{self, Allowance};
use super::policies::PolicyOrder;
use super::steps::{Step, Verb};
use super::targets::TargetSpec;
use super::{ActionId, GoodsId, Requirement, Rules};
use crate::base::Id;
use crate::base::english::with_article;
use crate::planner::{self, Facts, Operator, Pattern};
use crate::rules::{Arc, EffectVerb};

impl Rules {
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
                    || matches!(self.actions[recipe.action].target, TargetSpec::Npc { .. })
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
        self.has_recipes_with_npcs = self
            .recipes
            .values()
            .any(|recipe| matches!(self.actions[recipe.action].target, TargetSpec::Npc { .. }));
        for id in self.actions.ids() {
            self.actions[id].operator.effects = self.full_effect(&self.actions[id]);
        }
        for template in self.actions.ids() {
            for fetch in self.fetches_from(&self.actions[template]) {
                self.actions.push(Action { original: Some(template), ..fetch });
            }
            if self.actions.len() > limits::ACTIONS_WITH_COPIES {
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
            action.doing = format!("{} {}", template.doing, self.plural_of(goods));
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
        let written = |bits: Facts| self.carrying_facts().filter(move |(fact, ..)| bits.contains(*fact));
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

    pub(super) fn link_effects(&mut self) {
        let delayed = self.effects().filter(|effect| effect.aim.after > 0);
        self.delayed = delayed.map(|effect| (Arc::clone(&effect.source), Arc::clone(effect))).collect();
        let teams = Vec::from_iter(self.effects().filter_map(|effect| match &effect.verb {
            EffectVerb::Bring { to: team, .. }
            | EffectVerb::Join { to: team, .. }
            | EffectVerb::Relate { with: team, .. } => team.clone(),
            _ => None,
        }));
        self.names.visiting_teams.extend(teams);
    }

    pub(super) fn link_conditions(&mut self) {
        self.alarming_conditions =
            self.conditions.iter().filter(|(_, it)| it.alert).map(|(id, _)| id.index()).collect();
        let has_aura = self.status_effects().any(|it| it.aura.is_some());
        self.has_npc_auras = has_aura || self.types.values().any(|kind| kind.aura.is_some());
        for condition in self.conditions.values() {
            let below =
                condition.below.iter().map(|&(gauge, limit)| (gauge, [limit, limit + condition.slack]));
            let above =
                condition.above.iter().map(|&(gauge, limit)| (gauge, [limit, limit - condition.slack]));
            below.chain(above).for_each(|(gauge, limits)| self.gauges[gauge].thresholds.extend(limits));
        }
        self.gauges.values_mut().for_each(|gauge| gauge.thresholds.sort_by(f32::total_cmp));
    }

    /// Finds the conditions by which a place changes how fast a gauge moves.
    pub(super) fn link_places(&mut self) {
        self.place_tags = self.auras.iter().fold(self.tags.indoors, |tags, (_, aura)| tags | aura.tags);
        self.place_tags = self.rooms.values().fold(self.place_tags, |tags, room| tags | room.tags);
        self.place_tags = self.terrains.values().fold(self.place_tags, |tags, terrain| tags | terrain.tags);
        self.place_tags = self.zones.values().fold(self.place_tags, |tags, zone| tags | zone.tags);
        for id in self.kinds.ids() {
            let has_qualities = !self.kinds[id].qualities.is_empty();
            self.kinds[id].furnishes = self.rooms.values().any(|room| has_qualities || room.counts(id));
        }
        for (id, condition) in self.conditions.iter().filter(|(_, it)| it.when.mentions(&self.place_tags)) {
            for &(gauge, rate) in &condition.status_effect.rates {
                self.gauges[gauge].rates_by_place.push((id, rate));
            }
        }
    }

    pub(super) fn link_considerations(&mut self) {
        for goal in self.goals.ids() {
            let mut sought_places = Vec::new();
            for place in 0..self.goals[goal].scoring.consider.len() {
                let inputs = self.raw_inputs(&self.goals[goal].scoring.consider[place]);
                for (_, input) in &inputs {
                    if let Input::Target(TargetInput::Place(tags)) = input
                        && !sought_places.contains(tags)
                    {
                        sought_places.push(*tags);
                    }
                }
                self.goals[goal].scoring.consider[place].is_general =
                    !inputs.iter().any(|(_, input)| input.depends_on_target());
            }
            self.goals[goal].sought_places = sought_places;
        }
    }

    pub(super) fn link_kinds(&mut self, entries: &[Entry]) {
        let mut allowance = Allowance::of(limits::AURAS);
        for ((id, kind), entry) in self.kinds.iter().zip(entries) {
            self.auras.extend(kind.aura.map(|aura| (id, aura)));
            self.has_hazards |= kind.aura.is_some_and(|aura| aura.hazard);
            if entry.body.peek("aura").is_some_and(|aura| !allowance.admits(aura)) {
                entry.body.error(
                    format!("at most {} kinds of object can have an aura", limits::AURAS),
                    "remove one with `unset`",
                );
            }
            if let Some(harvest) = kind.harvest {
                self.items[harvest.item].grown_by |= id.summary_bit();
            } else if kind.is_container() {
                self.container_kinds |= id.summary_bit();
            }
        }
    }
}

/// Checks what one goal says about another, once all are read.
pub(super) fn check_links(rules: &Rules, entries: &[Entry]) {
    let mut allowance = Allowance::of(limits::LACKING);
    for (goal, entry) in rules.goals.values().zip(entries) {
        let mut inputs = goal.scoring.consider.iter().flat_map(|it| rules.raw_inputs(it));
        if let Some((name, _)) = inputs.find(|(_, input)| matches!(input, Input::Colony(_))) {
            entry.body.peek("consider").unwrap_or(entry.body).error(
                format!("`{name}` counts the whole colony, which is too slow for every decision"),
                "use it only in objectives, incidents, policies and charts",
            );
        }
        if let TargetSpec::Object { kind, .. } = goal.target
            && rules.kinds[kind].reserve.is_none()
            && let Some(written) = entry.body.peek("draws").or(entry.body.peek("reserve_below"))
        {
            written.error(
                format!("{} has no reserve", with_article(&rules.kinds[kind].name)),
                "give it reserve = { holds = 10 }, or remove this with `unset`",
            );
        }
        let TargetSpec::Unexplored { lacking, .. } = &goal.target else { continue };
        let written = entry.body.peek("target").unwrap_or(entry.body);
        if !lacking.iter().all(|_| allowance.admits(written)) {
            entry.body.error(
                format!("all goals together can name at most {} in `lacking`", limits::LACKING),
                "have fewer goals go looking",
            );
        }
        for other in lacking.iter().map(|&other| &rules.goals[other]) {
            if matches!(other.target, TargetSpec::None | TargetSpec::Unexplored { .. }) {
                written.error(
                    format!("`lacking` names `{}`, which has no target to look for", other.name),
                    "name a goal that aims at an object, an item, a task or terrain",
                );
            }
        }
    }
}

/// An action's requirements are read whenever a plan is made.
pub(super) fn check_requirements(rules: &Rules, entries: &[Entry]) {
    for (action, entry) in rules.actions.values().zip(entries) {
        if action.requires.iter().flat_map(Requirement::inputs).any(|input| rules.is_slow(input)) {
            entry.body.peek("requires").unwrap_or(entry.body).error(
                "this counts the whole colony, which is too slow for every plan",
                "have a reaction set a flag when it holds, and require the flag",
            );
        }
    }
}

/// The steward finds what to mark by its kind.
pub(super) fn check_policies(rules: &Rules, entries: &[Entry]) {
    for (policy, entry) in rules.policies.values().zip(entries) {
        if let (&PolicyOrder::Mark(mark), Some(written)) = (&policy.order, entry.body.peek("mark"))
            && rules.marks[mark].objects.is_empty()
        {
            written.error(
                "the steward cannot tell what to put this mark on",
                "give the mark `on = \"object\"` and a list of `objects`",
            );
        }
    }
}

//! Questions about the rules as a whole.

use super::character::StatusEffect;
use super::considerations::Consideration;
use super::facts::Fact;
use super::goals::Goal;
use super::inputs::Input;
use super::steps::Verb;
use super::targets::TargetSpec;
use super::{AgeId, GaugeId, GoalId, GoodsId, ItemId, KindId, Rules, TerrainId, TypeId};
use crate::base::Id;
use crate::rules::{Arc, Effect, EffectVerb};

impl Rules {
    pub fn covers(&self, goods: GoodsId, item: ItemId) -> bool {
        self.goods[goods].contains(item.index())
    }

    /// The status effects of every trait, condition and age.
    pub(super) fn status_effects(&self) -> impl Iterator<Item = &StatusEffect> {
        let traits = self.traits.values().map(|it| &it.status_effect);
        traits
            .chain(self.conditions.values().map(|it| &it.status_effect))
            .chain(self.ages.values().map(|it| &it.status_effect))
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

    /// The facts that are read from the pack: each one's number, goods and count.
    pub fn carrying_facts(&self) -> impl Iterator<Item = (usize, GoodsId, u32)> {
        self.facts.iter().enumerate().filter_map(|(number, fact)| match *fact {
            Fact::Has(goods, count) => Some((number, goods, count)),
            _ => None,
        })
    }

    /// The kind of object that makes an offer, unless an item does.
    pub fn offered_by(&self, offer: GoalId) -> Option<KindId> {
        match self.goals[offer].target {
            TargetSpec::Object { kind, .. } if self.goals[offer].offer.is_some() => Some(kind),
            _ => None,
        }
    }

    /// Whether reading an input takes a count over a whole team or the whole world.
    pub fn is_slow(&self, input: &Input) -> bool {
        match *input {
            Input::Derived(id) => {
                self.derived[id].operands().iter().any(|(_, operand)| self.is_slow(operand))
            }
            _ => matches!(input, Input::Colony(_)),
        }
    }

    /// The built-in inputs that a consideration comes down to, each once, with its name.
    pub fn raw_inputs<'a>(&'a self, consideration: &'a Consideration) -> Vec<(&'a str, &'a Input)> {
        let (mut pending, mut found) =
            (vec![(consideration.reads.as_str(), &consideration.input)], Vec::new());
        while let Some((name, input)) = pending.pop() {
            match *input {
                Input::Derived(id) => pending
                    .extend(self.derived[id].operands().iter().rev().map(|(name, it)| (name.as_str(), it))),
                Input::Constant(_) => {}
                _ if found.contains(&(name, input)) => {}
                _ => found.push((name, input)),
            }
        }
        found
    }

    fn targets_meeting(&self, need: GaugeId) -> impl Iterator<Item = &TargetSpec> {
        let raises = move |goal: &&Goal| {
            goal.usage
                .effects
                .iter()
                .any(|effect| effect.on == need && effect.rate + self.gauges[need].rate > 0.0)
        };
        self.goals.values().filter(raises).map(|goal| &goal.target)
    }

    pub fn is_given_by_a_job(&self, goal: GoalId) -> bool {
        self.roles.values().any(|role| role.is_job && role.goals.contains(&goal))
    }

    /// Every effect, wherever it is written.
    pub fn effects(&self) -> impl Iterator<Item = &Arc<Effect>> {
        let steps = self
            .goals
            .values()
            .map(|goal| &goal.steps)
            .chain(self.actions.values().map(|action| &action.steps));
        let of_steps = steps
            .flatten()
            .filter_map(|step| if let Verb::Effect(effect) = &step.verb { Some(effect) } else { None });
        let options = self.questions.values().flat_map(|question| &question.options);
        let lists = (self.recipes.values().map(|it| &it.then))
            .chain(self.items.values().map(|it| &it.then))
            .chain(self.ambitions().map(|(_, it)| &it.then))
            .chain(self.goals.values().flat_map(|goal| &goal.usage.script).map(|phase| &phase.then))
            .chain(self.incidents.values().map(|it| &it.then))
            .chain(self.objectives.values().map(|it| &it.then))
            .chain(self.reactions.all.values().map(|it| &it.then))
            .chain(options.map(|(_, it)| &it.then));
        of_steps.chain(lists.flatten())
    }

    /// What the `kill` order gives as the cause.
    pub const MISADVENTURE: &str = "misadventure";

    pub fn causes_of_death(&self) -> impl Iterator<Item = &str> {
        let of_needs = self.gauges.values().filter_map(|gauge| {
            gauge
                .motive
                .as_ref()
                .filter(|it| it.fatal_after.is_some())
                .map(|it| &it.death)
                .or(gauge.stat.death.as_ref())
        });
        let steps = self
            .goals
            .values()
            .flat_map(|goal| &goal.steps)
            .chain(self.actions.values().flat_map(|action| &action.steps));
        let of_blows = steps
            .filter_map(|step| if let Verb::Strike(blow) = &step.verb { blow.death.as_ref() } else { None });
        let of_effects = self.effects().filter_map(|effect| match &effect.verb {
            EffectVerb::Kill(death) | EffectVerb::Change { death: Some(death), .. } => Some(death),
            _ => None,
        });
        of_needs.chain(of_blows).chain(of_effects).map(String::as_str).chain([Self::MISADVENTURE])
    }

    /// Whether using or harvesting this kind of object can raise a motive.
    pub fn kind_meets(&self, kind: KindId, need: GaugeId) -> bool {
        self.kinds[kind].harvest.is_some_and(|harvest| self.items[harvest.item].effect_on(need) > 0.0)
            || self.targets_meeting(need).any(
                |target| matches!(*target, TargetSpec::Object { kind: aimed_at, .. } if aimed_at == kind),
            )
    }

    pub fn terrains_meeting(&self, need: GaugeId) -> impl Iterator<Item = TerrainId> {
        self.targets_meeting(need).filter_map(|target| {
            if let TargetSpec::Terrain(terrain) = *target { Some(terrain) } else { None }
        })
    }
}

impl Rules {
    /// Whether a role is a job, or has a goal that takes work from the board.
    pub fn is_work(&self, role: super::RoleId) -> bool {
        let role = &self.roles[role];
        role.is_job || role.goals.iter().any(|&goal| self.goals[goal].task().is_some())
    }
}

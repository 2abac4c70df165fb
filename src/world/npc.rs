//! One NPC: body, character and memories.

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;
use thin_vec::ThinVec;

use super::flags::Flags;
use super::{Activity, Inventory, Knowledge, NpcId, Priority, Sighting, Source, TeamId};
use crate::base::{Dice, Id, IdSet, Pos, Tick};
use crate::planner::Facts;
use crate::rules::{
    AgeId, BondId, ConditionId, FlagId, GaugeId, Goal, GoalId, Group, Membership, MemoryId, RoleId, Rules,
    StatusEffect, TraitId, TypeId,
};

/// The present value of a motive or stat.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Level {
    pub value: f32,
    /// Its own rate plus every influence on it.
    pub rate: f32,
    /// For how many ticks it has been 0.
    pub empty_for: u32,
    /// Derived: while the value stays strictly between these, it has crossed no condition's threshold.
    #[serde(skip)]
    pub calm: [f32; 2],
    /// Derived: copied from its gauge, for the loop that every level goes through in every tick.
    #[serde(skip)]
    pub fatal_after: u32,
}

impl Level {
    /// Whether it has crossed no condition's threshold since `calm` was worked out.
    pub fn is_calm(&self) -> bool {
        self.calm[0] < self.value && self.value < self.calm[1]
    }
}

/// Where an influence comes from. A source removes only its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Age(AgeId),
    Trait(TraitId),
    Condition(ConditionId),
    Use(GoalId),
}

impl Origin {
    pub fn name(self, rules: &Rules) -> &str {
        match self {
            Self::Age(age) => &rules.ages[age].name,
            Self::Trait(id) => &rules.traits[id].name,
            Self::Condition(id) => &rules.conditions[id].name,
            Self::Use(goal) => &rules.goals[goal].name,
        }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct RateModifier {
    pub origin: Origin,
    pub on: GaugeId,
    pub rate: f32,
}

/// A goal that is left alone for a while, because it was just done or just failed.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Cooldown {
    pub goal: GoalId,
    /// Only the target at this place; otherwise the whole goal.
    pub at: Option<Pos>,
    /// The NPC who was at that place. They are left alone wherever they go, and the place is not.
    pub of: Option<NpcId>,
    pub failure: Option<super::Failure>,
    pub until: Tick,
}

impl Cooldown {
    pub fn of_goal(goal: GoalId, until: Tick) -> Self {
        Self { goal, at: None, of: None, failure: None, until }
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct HeldMemory {
    /// Whom it is about, unless it is only something that happened.
    pub of: Option<NpcId>,
    pub memory: MemoryId,
    pub date: Tick,
}

#[derive(Clone, Debug, Serialize)]
pub struct Death {
    pub tick: Tick,
    /// `None` for someone who has only left the map.
    pub cause: Option<String>,
}

impl std::fmt::Display for Death {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match &self.cause {
            Some(cause) => write!(out, "died of {cause} on {}", self.tick),
            None => write!(out, "left on {}", self.tick),
        }
    }
}

/// What brings a visitor: where it is headed, and when it is gone at the latest.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Errand {
    pub at: Pos,
    pub until: Tick,
}

/// Anyone who decides: a colonist, a raider or a cow.
#[derive(Clone, Debug, Serialize)]
pub struct Npc {
    pub name: Arc<str>,
    pub backstory: Arc<str>,
    pub kind: TypeId,
    pub age: AgeId,
    /// When it reached that age.
    pub aged: Tick,
    pub team: TeamId,
    pub membership: Membership,
    pub at: Pos,
    /// Where it started.
    pub home: Pos,
    pub errand: Option<Errand>,
    /// The last place that its team knows it to have set out for, other than in danger.
    pub bound_for: Option<Pos>,
    pub death: Option<Death>,
    pub marks: ThinVec<super::Mark>,
    pub flags: Flags,

    pub roles: SmallVec<[(RoleId, Priority); 8]>,
    /// Its traits, each with its strength.
    pub traits: SmallVec<[(TraitId, f32); 2]>,
    pub conditions: IdSet,
    /// By axis. Axes that no rule mentions come last.
    pub personality: Vec<f32>,
    pub incentives: Vec<(GoalId, f32)>,
    /// Its own overrides of its type's way of choosing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub own_choice: Option<Box<crate::rules::OwnChoice>>,
    pub director: super::DirectorInfluence,
    pub memories: Vec<HeldMemory>,
    pub bonds: Vec<(NpcId, BondId)>,
    /// The ambitions that it has met.
    pub fulfilled: Vec<TraitId>,
    /// The planner's plain facts.
    pub facts: Facts,

    /// By gauge; `None` for those that it lacks.
    pub levels: Vec<Option<Level>>,
    pub rate_modifiers: Vec<RateModifier>,
    /// The tags that it has from where it is, what it carries and does, and what it knows of danger.
    pub situation: IdSet,
    /// `tags` and `speed` are derived from type, age, roles, traits, conditions and situation: see
    /// [`Self::refresh`].
    pub tags: IdSet,
    pub speed: f32,
    /// Derived: what its age, traits and conditions multiply its work by.
    #[serde(skip)]
    pub work_pace: f32,
    /// Derived: its conditions are up to date, and need no check until its tags change or a level crosses a
    /// threshold.
    #[serde(skip)]
    pub is_settled: bool,

    pub pack: Inventory,
    /// How many of each item are its own, and so stay in its pack.
    pub belongings: Inventory,
    pub capacity: u32,
    pub knowledge: Knowledge,

    pub activity: Option<Activity>,
    /// The goal that it last ended, and when. It is only for showing, in the tick before the next is chosen.
    #[serde(skip)]
    pub last_goal: Option<(GoalId, Tick)>,
    /// When it next decides, or looks at the alternatives to what it is doing.
    pub wake: Tick,
    /// When it last chose something, or found nothing to choose.
    pub decided: Option<Tick>,
    pub cooldowns: Vec<Cooldown>,
    /// The player has taken over, so it makes no decisions.
    pub steered: bool,
    /// What it last said, and when.
    pub bark: Option<(Tick, String)>,
    pub dice: Dice,
}

impl Npc {
    /// An NPC with nothing but what its type and age give it.
    pub fn new(
        name: &str,
        kind: TypeId,
        age: AgeId,
        team: TeamId,
        at: Pos,
        dice: Dice,
        rules: &Rules,
    ) -> Self {
        let mut npc = Self {
            name: name.into(),
            backstory: "".into(),
            kind,
            age,
            team,
            at,
            aged: Tick(0),
            home: at,
            errand: None,
            membership: Membership::Member,
            bonds: Vec::new(),
            fulfilled: Vec::new(),
            bound_for: None,
            situation: IdSet::NONE,
            death: None,
            marks: ThinVec::new(),
            flags: Flags::default(),
            roles: SmallVec::new(),
            traits: SmallVec::new(),
            conditions: IdSet::NONE,
            personality: Vec::new(),
            incentives: Vec::new(),
            own_choice: None,
            director: super::DirectorInfluence::default(),
            memories: Vec::new(),
            facts: Facts::NONE,
            levels: vec![None; rules.gauges.len()],
            rate_modifiers: Vec::new(),
            tags: IdSet::NONE,
            speed: 1.0,
            work_pace: 1.0,
            is_settled: false,
            pack: Inventory::default(),
            belongings: Inventory::default(),
            capacity: rules.usual_capacity(kind, age),
            knowledge: Knowledge::default(),
            activity: None,
            last_goal: None,
            wake: Tick(0),
            decided: None,
            cooldowns: Vec::new(),
            steered: false,
            bark: None,
            dice,
        };
        rules.types[kind].roles.iter().for_each(|&role| npc.set_role(role, Some(Priority::Normal), rules));
        rules.types[kind].traits.iter().for_each(|&(id, strength)| npc.set_trait(id, strength, rules));
        npc.fit_levels(rules);
        npc
    }

    pub fn selector_settings(&self, rules: &Rules) -> crate::rules::SelectorSettings {
        let usual = &rules.types[self.kind].selector_settings;
        self.own_choice.as_ref().map_or(*usual, |own| own.applied_to(usual))
    }

    /// Its own incentive toward a goal, or 0.
    pub fn incentive(&self, goal: GoalId) -> f32 {
        self.incentives.iter().find(|(toward, _)| *toward == goal).map_or(0.0, |&(_, leaning)| leaning)
    }

    pub fn is_alive(&self) -> bool {
        self.death.is_none()
    }

    pub fn cause_of_death(&self) -> Option<&str> {
        self.death.as_ref()?.cause.as_deref()
    }

    pub fn status(&self) -> &'static str {
        match &self.death {
            None => "alive",
            Some(Death { cause: Some(_), .. }) => "dead",
            Some(_) => "gone",
        }
    }

    pub fn goal(&self) -> Option<GoalId> {
        self.activity.as_ref().map(|activity| activity.goal)
    }

    /// In a fight or when idle, goals are so short that whoever watches would often catch it between two. This is
    /// such a goal that it has just ended, if it has not chosen the next.
    pub fn between_goals<'a>(&self, now: Tick, rules: &'a Rules) -> Option<&'a Goal> {
        let (goal, _) =
            self.last_goal.filter(|&(_, when)| self.activity.is_none() && now.since(when) <= 1)?;
        Some(&rules.goals[goal])
            .filter(|goal| (goal.group == Group::Danger || goal.last_resort) && self.is_alive())
    }

    /// Whether it is carrying someone.
    pub fn bears(&self, other: NpcId) -> bool {
        self.activity.as_ref().is_some_and(|it| it.passenger == Some(other))
    }

    pub fn level(&self, gauge: GaugeId) -> Option<&Level> {
        self.levels.get(gauge.index())?.as_ref()
    }

    pub fn value(&self, gauge: GaugeId, rules: &Rules) -> f32 {
        self.level(gauge).map_or_else(|| rules.gauges[gauge].absent(), |level| level.value)
    }

    /// The value in `ticks` from now, at the rate now in force.
    pub fn forecast(&self, gauge: GaugeId, ticks: f32, rules: &Rules) -> f32 {
        let rate = self.level(gauge).map_or(0.0, |level| level.rate);
        (self.value(gauge, rules) + rate * ticks).clamp(0.0, 100.0)
    }

    /// Whether a need that can kill is all but empty.
    pub fn is_desperate_for(&self, gauge: GaugeId, rules: &Rules) -> bool {
        const DESPERATE: f32 = 10.0;
        self.value(gauge, rules) < DESPERATE && rules.gauges[gauge].fatal_after().is_some()
    }

    /// Does nothing to a gauge that the NPC lacks.
    pub fn change(&mut self, gauge: GaugeId, by: f32) {
        if let Some(Some(level)) = self.levels.get_mut(gauge.index()) {
            level.value = (level.value + by).clamp(0.0, 100.0);
        }
    }

    /// Does nothing to a gauge that the NPC lacks.
    pub fn set_level(&mut self, gauge: GaugeId, value: f32) {
        if let Some(Some(level)) = self.levels.get_mut(gauge.index()) {
            level.value = value;
        }
    }

    /// Whether its levels, its tags and the `global_tags` call for a condition. The thresholds of one that it
    /// already has are widened by `slack`, so that it does not flicker.
    pub fn is_due(&self, id: ConditionId, global_tags: IdSet, rules: &Rules) -> bool {
        self.is_due_with(id, self.tags | global_tags, rules)
    }

    /// Like [`Self::is_due`], as if it had only these tags.
    pub fn is_due_with(&self, id: ConditionId, tags: IdSet, rules: &Rules) -> bool {
        let condition = &rules.conditions[id];
        let slack = if self.conditions.contains(id.index()) { condition.slack } else { 0.0 };
        condition.below.iter().all(|&(gauge, limit)| self.value(gauge, rules) < limit + slack)
            && condition.above.iter().all(|&(gauge, limit)| self.value(gauge, rules) > limit - slack)
            && condition.when.matches(&tags)
    }

    pub fn room(&self, rules: &Rules) -> u32 {
        self.capacity.saturating_sub(self.pack.bulk(rules))
    }

    /// The strength of a trait, which is 0 if the NPC lacks it.
    pub fn strength(&self, of: TraitId) -> f32 {
        self.traits.iter().find(|(held, _)| *held == of).map_or(0.0, |&(_, strength)| strength)
    }

    pub fn conditions(&self) -> impl Iterator<Item = ConditionId> + use<> {
        self.conditions.iter().map(ConditionId::from_index)
    }

    /// Its age, traits and conditions, each with its strength.
    pub fn status_effects<'a>(
        &'a self,
        rules: &'a Rules,
    ) -> impl Iterator<Item = (Origin, &'a StatusEffect, f32)> {
        let traits = self
            .traits
            .iter()
            .map(|&(id, strength)| (Origin::Trait(id), &rules.traits[id].status_effect, strength));
        let conditions =
            self.conditions().map(|id| (Origin::Condition(id), &rules.conditions[id].status_effect, 1.0));
        std::iter::once((Origin::Age(self.age), &rules.ages[self.age].status_effect, 1.0))
            .chain(traits)
            .chain(conditions)
    }

    /// The product of one multiplier over all its status effects, each scaled by its strength.
    pub fn factor(&self, rules: &Rules, of: impl Fn(&StatusEffect) -> f32) -> f32 {
        self.status_effects(rules).fold(1.0, |product, (_, status_effect, strength)| {
            (product * (1.0 + (of(status_effect) - 1.0) * strength)).clamp(0.0, 20.0)
        })
    }

    pub fn set_flag(&mut self, flag: FlagId, value: f32, rules: &Rules) {
        self.flags.set(flag, value, rules);
        self.refresh(rules);
    }

    pub fn set_situation(&mut self, situation: IdSet, rules: &Rules) {
        self.situation = situation;
        self.refresh(rules);
    }

    /// Gives it the motives and stats of its type and age, and keeps the levels of those that it has.
    pub fn fit_levels(&mut self, rules: &Rules) {
        let has = rules.types[self.kind].gauges() & !rules.ages[self.age].without;
        for ((id, gauge), level) in rules.gauges.iter().zip(&mut self.levels) {
            let fresh = Level { value: gauge.start, rate: 0.0, empty_for: 0, calm: [0.0; 2], fatal_after: 0 };
            *level = has.contains(id.index()).then(|| level.unwrap_or(fresh));
        }
        self.set_rates(
            Origin::Age(self.age),
            rules.ages[self.age].status_effect.rates.iter().copied(),
            rules,
        );
    }

    /// `None` takes the role away.
    pub fn set_role(&mut self, role: RoleId, priority: Option<Priority>, rules: &Rules) {
        self.roles.retain(|(held, _)| *held != role);
        self.roles.extend(priority.map(|priority| (role, priority)));
        self.roles.sort_unstable();
        self.refresh(rules);
    }

    /// A strength of 0 takes the trait away.
    pub fn set_trait(&mut self, id: TraitId, strength: f32, rules: &Rules) {
        self.traits.retain(|(held, _)| *held != id);
        if strength > 0.0 {
            self.traits.push((id, strength));
        }
        let rates = rules.traits[id].status_effect.rates.iter().filter(|_| strength > 0.0);
        self.set_rates(Origin::Trait(id), rates.map(|&(on, rate)| (on, rate * strength)), rules);
    }

    pub fn set_condition(&mut self, id: ConditionId, holds: bool, rules: &Rules) {
        self.conditions.set(id.index(), holds);
        self.set_rates(
            Origin::Condition(id),
            rules.conditions[id].status_effect.rates.iter().copied().filter(|_| holds),
            rules,
        );
    }

    /// Replaces whatever `origin` was doing to this NPC. No rates at all end its influence.
    pub fn set_rates(
        &mut self,
        origin: Origin,
        rates: impl IntoIterator<Item = (GaugeId, f32)>,
        rules: &Rules,
    ) {
        self.rate_modifiers.retain(|rate_modifier| rate_modifier.origin != origin);
        self.rate_modifiers.extend(rates.into_iter().map(|(on, rate)| RateModifier { origin, on, rate }));
        self.refresh(rules);
    }

    /// Sums everything afresh, so that no rounding builds up as influences come and go.
    pub(super) fn refresh(&mut self, rules: &Rules) {
        let its_type = &rules.types[self.kind];
        self.is_settled = false;
        let tags = self
            .roles
            .iter()
            .fold(its_type.tags | self.situation | self.flags.tags(rules), |tags, &(role, _)| {
                tags | rules.roles[role].tags
            });
        let tags = self.bonds.iter().fold(tags, |tags, &(_, bond)| tags | rules.bonds[bond].tags);
        (self.tags, self.speed) = self.status_effects(rules).fold(
            (tags, its_type.speed),
            |(tags, speed), (_, status_effect, strength)| {
                (
                    tags | status_effect.tags,
                    (speed * (1.0 + (status_effect.speed - 1.0) * strength)).clamp(0.05, 8.0),
                )
            },
        );
        self.work_pace = self.factor(rules, |status_effect| status_effect.work);
        for ((id, gauge), level) in rules.gauges.iter().zip(&mut self.levels) {
            if let Some(level) = level {
                let on_it = self.rate_modifiers.iter().filter(|rate_modifier| rate_modifier.on == id);
                level.rate = on_it.fold(gauge.rate, |rate, rate_modifier| rate + rate_modifier.rate);
                level.fatal_after = gauge
                    .fatal_after()
                    .or(gauge.stat.death.as_ref().map(|_| 1))
                    .map_or(u32::MAX, |ticks| ticks.max(1));
            }
        }
    }
}

impl Sighting {
    pub fn of(id: NpcId, npc: &Npc, date: Tick, source: Source) -> Self {
        let moving = npc.activity.as_ref().is_some_and(|activity| activity.walk.is_some());
        Self {
            npc: id,
            kind: npc.kind,
            team: npc.team,
            at: npc.at,
            tags: npc.tags,
            goal: npc.goal(),
            moving,
            date,
            source,
        }
    }
}

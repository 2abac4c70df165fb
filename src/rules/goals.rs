//! Goals. An object's offer is a goal too: it differs only in who may choose it and how it scores.

use super::calendar::{Hours, hours};
use super::considerations::Scoring;
use super::declare::*;
use super::group::Group;
use super::patterns::pattern;
use super::steps::{Step, Verb, Waypoint, steps};
use super::tags::{TagQuery, query};
use super::tale::{Tale, tale};
use super::targets::{TargetSpec, target};
use super::usage::{Slot, Usage};
use super::{Access, ActionId, ActsOn, GaugeId, GoalId, KindId, limits};
use crate::base::text::spaced;
use crate::base::{Id, IdSet, STRAIGHT};
use crate::planner::Pattern;
use crate::rules::ItemId;
use crate::rules::TaskKind;

/// What may displace an activity before it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    Better,
    Urgent,
    Never,
}

impl Interrupt {
    const NAMED: [(&str, Self); 3] =
        [("better", Self::Better), ("urgent", Self::Urgent), ("never", Self::Never)];
}

table! {
    /// How long an activity lasts, and what can displace it.
    #[derive(Debug)]
    pub struct Pacing("") {
        /// Nothing displaces it for this many ticks.
        least: u32 = ticks().or(0),
        /// It ends after this many ticks.
        most: Option<u32> = positive().optional(),
        /// After it is done, it is not a candidate for this many ticks, unless someone waits for a partner in its script.
        cooldown: u32 = ticks().or(0),
        /// After it is done, the same NPC, object or place is not its target for this many ticks. Others can be.
        again_after: u32 = ticks().or(0),
        /// What may displace it: any candidate that is enough better, only an urgent one, or none.
        interrupt: Interrupt = word("interrupt", &Interrupt::NAMED).or("better"),
        /// Overrides the `interval` of `[rules.choice]` while it is under way.
        interval: Option<u32> = positive().optional(),
        /// Overrides the `glance` of `[rules.choice]` while it is under way.
        glance: Option<f32> = share().optional(),
    }
}

table! {
    /// Goals and offers share these keys, and one set of names.
    #[derive(Debug)]
    pub struct Goal("Goal or offer") {
        /// A line that the screen shows.
        about: String = text().or_empty().harmless(),
        /// Completes "Ada is …".
        doing: String = text().or_empty().harmless(),
        /// Stands for `doing` during a walk, such as "going to bed". Left out, a goal that is done in one place
        /// reads "going to" and its label while that place is far off.
        going: String = text().or_empty().harmless(),
        /// How a list of choices names it, such as "chat with {other}". `{other}` is the person that it aims at.
        /// Left out, it is the name.
        label: Option<Tale> = tale(&["other"]).optional().harmless(),
        /// Drawn beside whoever is at it. Left out, it is `z` for a goal that gives the tag `asleep`, `!` for one
        /// that strikes, `*` for work and `"` for what is social.
        sign: Option<char> = glyph().optional().harmless(),
        /// What sort of goal it is. One that aims at a task is `work` if this is left out.
        group: Group = word("group", &Group::NAMED).or("hobby"),
        /// Only an NPC whose tags match this may choose it.
        when: TagQuery = query().or_empty(),
        /// It may be chosen only between these hours, which may run past midnight.
        hours: Option<Hours> = hours().optional(),
        /// Targets that are more tiles away than this are out of range.
        within: u32 = count().map(|tiles| tiles * STRAIGHT).otherwise(|| u32::MAX),
        /// Overrides the `targets` of `[rules.choice]`, for a goal whose best target may be far from the nearest.
        targets: Option<usize> = whole_in(1..=16).map(|targets: u32| targets as usize).optional(),
        scoring: Scoring = shared(),
        /// Its base score never goes above this. The base rules keep work and leisure under `urgent` with it.
        ceiling: f32 = not_negative().otherwise(|| f32::MAX).dial(0.05).harmless(),
        /// The personality that it appeals to, as an amount for each axis.
        appeal: Vec<f32> = axis().to(number()).map(by_axis).or_empty().harmless(),
        /// How much a good opinion of those involved attracts. It is negative for a goal aimed at the disliked.
        opinion: f32 = number().or(1).harmless(),
        /// It is in the draw only when nothing else is.
        last_resort: bool = switch(),
        /// The player can give it to a colonist that they have taken over.
        on_foot: bool = switch(),
        /// It pays no heed to [places where enemies have been](sense.md#danger). Left out, that is so if it strikes,
        /// plunders, leaves the map or aims at an errand, or if it flees and its group is `danger`.
        braves_danger: bool = switch(),
        /// The teammate that it aims at stops walking while it is this many tiles away or fewer, for up to an hour.
        /// Left out, it is 24 for a goal that `wants` something, and otherwise 0.
        hail: Option<u32> = whole_in(0..=64).optional(),
        /// The only actions that its plan may use. Left out, it may use any.
        actions: Option<Vec<ActionId>> = name!(actions, "action or recipe").list_up_to(limits::DEFINITIONS).optional(),
        /// What is done once the plan is. An offer, or a goal with `effects`, goes to its target and uses it
        /// if this is left out.
        steps: Vec<Step> = steps(),
        /// About how many of each item it brings in. It is then a candidate only while a stock target or a site wants one
        /// of them, and has that task's priority.
        supplies: Vec<(ItemId, u32)> = item().to(positive()).or_empty(),
        /// The stat that grows with its work. At 100 it doubles the pace, and adds 0.3 to the chance of a blow.
        skill: Option<GaugeId> = stat().optional(),
        /// Said on starting.
        barks as "bark": Vec<String> = text().one_or_many().or_empty().harmless(),
        /// Said on leaving it for one of these goals.
        excuses: Vec<(GoalId, String)> = goal().to(text()).or_empty().harmless(),
        /// A line for the chronicle on starting, with `{name}` and `{other}`.
        tale: Option<Tale> = tale(&["name", "other"]).optional().harmless(),
        pacing: Pacing = shared(),
        usage: Usage = shared(),
    }
    derived {
        name: String,
        /// Completes "… came second".
        title: String,
        target: TargetSpec,
        /// What the planner must bring about before the steps run.
        wants: Pattern,
        offer: Option<Offer>,
        /// The tags that its considerations ask the target's place for.
        sought_places: Vec<IdSet>,
        /// It ends in leaving the map and harms no one on the way, so no one keeps clear of an enemy who is seen at it.
        is_retreat: bool,
    }
}

table! {
    /// A candidate for whoever holds a role that lists it.
    pub(super) struct GoalKeys("Goal") {
        /// What it aims at. There is a candidate for each such thing.
        target: TargetSpec = target().or_empty(),
        /// The facts that the planner must bring about before the steps run.
        wants: Pattern = pattern(),
        goal: Goal = shared(),
    }
}

table! {
    /// What only an offer has.
    #[derive(Clone, Copy, Debug)]
    pub struct Offer("") {
        /// The pull of company, which is greatest when half of the slots are taken.
        social: f32 = number().or(0).dial(0.05).harmless(),
        /// The cost of walking there, which is this times ln(1 + tiles).
        distance: f32 = number().or(0).dial(0.005).harmless(),
    }
}

table! {
    /// A smart object's advertisement: a candidate for whoever knows of the object or carries the item.
    pub(super) struct OfferKeys("Offer") {
        /// The facts that the planner must bring about before the steps run.
        needs: Pattern = pattern(),
        goal: Goal = shared(),
        offer: Offer = shared(),
    }
}

fn by_axis(amounts: Vec<(usize, f32)>) -> Vec<f32> {
    let mut appeal = Vec::new();
    for (axis, amount) in amounts {
        appeal.resize(appeal.len().max(axis + 1), 0.0);
        appeal[axis] = amount;
    }
    appeal
}

/// What completes "Ada is …" for a goal or an action that does not say.
pub(super) fn busy_with(name: &str) -> String {
    format!("busy with “{}”", spaced(name))
}

impl Goal {
    pub(super) fn define(entry: &Entry, cx: &Context) -> Option<Self> {
        let GoalKeys { target, wants, goal } = GoalKeys::read_entry(entry, cx)?;
        Some(Self { target, wants, ..goal }.completed(entry, cx))
    }

    /// "chat with Cleo", "sit by the fire".
    pub fn labelled(&self, other: Option<&str>) -> String {
        match (&self.label, other) {
            (Some(label), other) => label.told(&[("other", other.unwrap_or("someone"))]),
            (None, Some(other)) => format!("{} ({other})", spaced(&self.name)),
            (None, None) => spaced(&self.name),
        }
    }

    /// `owner` is the object or the item that makes the offer.
    pub(super) fn define_offer(entry: &Entry, owner: &TargetSpec, cx: &Context) -> Option<Self> {
        let OfferKeys { needs, goal, offer } = OfferKeys::read_entry(entry, cx)?;
        Some(Self { target: owner.clone(), wants: needs, offer: Some(offer), ..goal }.completed(entry, cx))
    }

    /// Fills in the defaults that depend on other keys, and checks the keys against one another.
    fn completed(mut self, Entry { name, body, .. }: &Entry, cx: &Context) -> Self {
        let lacks = |key| body.peek(key).is_none();
        if let Some(doing) = body.peek("doing").filter(|_| self.doing.contains("{other}")) {
            doing.warn(
                "`doing` has no gaps, so `{other}` is shown as it is written",
                "write \"someone\" here; a `label` can have `{other}`",
            );
        }
        let has_object = matches!(self.target, TargetSpec::Object { .. });
        for key in ["slots", "script", "serves", "draws", "reserve_below"].into_iter().filter(|_| !has_object)
        {
            if let Some(value) = body.peek(key) {
                value.error(
                    format!("`{key}` needs an object as the target"),
                    "add target = { object = KIND }, or make this an offer of the object",
                );
            }
        }
        if let Some(value) = body.peek("again_after").filter(|_| matches!(self.target, TargetSpec::None)) {
            value.error("`again_after` needs a target to leave alone", "give the goal a `cooldown` instead");
        }
        if lacks("slots") && has_object && self.offer.is_some() {
            self.usage.slots.push(Slot::default());
        }
        if lacks("steps") && (self.offer.is_some() || !self.usage.effects.is_empty()) {
            self.steps = vec![
                Step::built_in("go:target", Verb::Go(Waypoint::Target)),
                Step::built_in("use", Verb::Use),
            ];
        } else if body.is_table() && lacks("steps") && lacks("wants") {
            body.error("this goal has nothing to do", "give it `steps`, `wants` or `effects`");
        }
        if let Some(supplies) = body.peek("supplies").filter(|_| self.target.task().is_some()) {
            supplies.error(
                "a goal that aims at a task or a mark has its work already",
                "leave `supplies` out, or aim at an NPC, an object or a place",
            );
        }
        if lacks("group") && self.task().is_some() {
            self.group = Group::Work;
        }
        let has = |is_it: fn(&Verb) -> bool| self.steps.iter().any(|step| is_it(&step.verb));
        self.is_retreat = has(|it| matches!(it, Verb::Leave))
            && !has(|it| matches!(it, Verb::Carry | Verb::Strike(_) | Verb::Plunder(_)));
        if lacks("braves_danger") {
            self.braves_danger = self.steps.iter().any(|step| match step.verb {
                Verb::Strike(_) | Verb::Plunder(_) | Verb::Leave => true,
                Verb::Flee(_) => self.group == Group::Danger,
                _ => false,
            }) || matches!(self.target, TargetSpec::Place(super::Place::Errand));
        }
        self.hail = self.hail.or((self.wants != Pattern::default()).then_some(24));
        cx.facts.require_carried(&mut self.wants, &self.usage.uses, *body);
        let (title, doing) =
            if lacks("doing") { (spaced(name), busy_with(name)) } else { (self.doing.clone(), self.doing) };
        Self { name: name.clone(), title, doing, ..self }
    }

    /// The goal that the arrow keys give to a colonist on foot.
    pub fn is_plain_walk(&self) -> bool {
        self.on_foot && matches!(self.steps[..], [Step { verb: Verb::Go(Waypoint::Target), .. }])
    }
}

impl Goal {
    /// Whether one of its own steps is a blow.
    pub fn strikes(&self) -> bool {
        self.steps.iter().any(|step| matches!(step.verb, Verb::Strike(_)))
    }

    /// Whether its `doing` is true only once it has got there, as "reading" is and "hauling" is not.
    pub fn is_done_in_one_place(&self) -> bool {
        let is_on_the_move = |verb: &Verb| {
            matches!(verb, Verb::Wander(_) | Verb::Explore | Verb::Flee(_) | Verb::Strike(_) | Verb::Leave)
                || matches!(verb, Verb::Collect(_) | Verb::Give(..) | Verb::Find(_))
        };
        let is_only_going = |verb: &Verb| matches!(verb, Verb::Go(_) | Verb::Wait(_));
        let verbs = || self.steps.iter().map(|step| &step.verb);
        self.group != Group::Danger
            && self.target.task().is_none()
            && !verbs().any(is_on_the_move)
            && !verbs().all(is_only_going)
    }

    /// The kind of task on the board that it does.
    pub fn task(&self) -> Option<TaskKind> {
        self.target.task().or((!self.supplies.is_empty()).then_some(TaskKind::Supply))
    }

    /// What its steps want with the object that it aims at.
    pub fn access(&self) -> Access {
        let does = |acts_on| self.steps.iter().any(|step| step.verb.acts_on() == acts_on);
        if does(ActsOn::Building) {
            Access::Work
        } else if does(ActsOn::Contents) || !self.usage.serves.is_empty() {
            Access::Take
        } else {
            Access::Use
        }
    }
}

impl super::Rules {
    /// Whether a goal gives the tag `asleep`.
    pub fn is_sleep(&self, goal: &Goal) -> bool {
        self.names.tags.find("asleep").is_some_and(|tag| goal.usage.tags.contains(tag.index()))
    }

    pub fn is_bed(&self, kind: KindId) -> bool {
        self.goals.values().any(|goal| goal.target.kinds().any(|it| it == kind) && self.is_sleep(goal))
    }
}

//! Goals. An object's offer is a goal too: it differs only in who may choose it and how it scores.

use super::compile::{Context, Entry};
use super::facts::read_pattern;
use super::source::{Fields, Value};
use super::*;
use crate::base::STRAIGHT;
use crate::base::text::spaced;
use crate::planner::Pattern;
use crate::utility::Combine;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Group {
    Needs,
    Work,
    Social,
    Hobby,
    Danger,
}

impl Group {
    pub const NAMED: [(&str, Self); 5] = [
        ("needs", Self::Needs),
        ("work", Self::Work),
        ("social", Self::Social),
        ("hobby", Self::Hobby),
        ("danger", Self::Danger),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// What may displace an activity before it ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Interrupt {
    Better,
    Urgent,
    Never,
}

#[derive(Debug)]
pub struct Pacing {
    /// Nothing displaces it for this many ticks.
    pub least: u32,
    pub most: Option<u32>,
    pub interval: Option<u32>,
    pub glance: Option<f32>,
    pub interrupt: Interrupt,
    /// After it is done, it is not a candidate for this many ticks.
    pub cooldown: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Offer {
    pub social: f32,
    pub distance: f32,
}

#[derive(Debug)]
pub struct Goal {
    pub name: String,
    pub about: String,
    /// Completes "Ada is …".
    pub doing: String,
    /// Completes "… came second".
    pub title: String,
    pub group: Group,
    pub target: TargetSpec,
    /// Targets farther than this distance are out of range.
    pub within: u32,
    pub when: TagQuery,
    pub hours: Option<Hours>,
    pub consider: Vec<Consideration>,
    pub combine: Combine,
    pub weight: f32,
    /// Its base never goes above this, whatever multiplies it.
    pub ceiling: f32,
    pub appeal: Vec<f32>,
    /// How much a good opinion of those involved attracts. Negative for goals aimed at the disliked.
    pub opinion: f32,
    /// In the draw only when nothing else is.
    pub last_resort: bool,
    /// Offered to the player for a colonist that they have taken over.
    pub on_foot: bool,
    /// What the planner must bring about before the steps run.
    pub wants: Pattern,
    /// What the planner may use for that. Until the actions are linked, `None` allows them all.
    pub actions: Option<Vec<ActionId>>,
    pub steps: Vec<Step>,
    pub barks: Vec<String>,
    /// Said on leaving this for one of those goals.
    pub excuses: Vec<(GoalId, String)>,
    pub tale: Option<Tale>,
    /// The stat that speeds its work, and grows with it.
    pub skill: Option<GaugeId>,
    pub pacing: Pacing,
    pub usage: Usage,
    pub offer: Option<Offer>,
}

impl Goal {
    /// `offered_by` is the object or item that owns it, if it is an offer.
    pub(super) fn read(name: String, fields: &Fields, offered_by: Option<&TargetSpec>, cx: &Context) -> Self {
        let is_offer = offered_by.is_some();
        let target =
            offered_by.cloned().or_else(|| fields.read("target", |value| TargetSpec::read(value, cx)));
        let target = target.unwrap_or_default();
        let has_object = matches!(target, TargetSpec::Object { .. });
        let usage = Usage::read(fields, usize::from(is_offer && has_object), cx);
        for key in ["slots", "script", "serves", "draws", "reserve_below"].into_iter().filter(|_| !has_object)
        {
            if let Some(value) = fields.table.peek(key) {
                value.error(
                    format!("`{key}` needs an object as the target"),
                    "add target = { object = KIND }, or make this an offer of the object",
                );
            }
        }
        let mut wants = read_pattern(fields, if is_offer { "needs" } else { "wants" }, cx);
        cx.facts.require_carried(&mut wants, &usage.uses, fields.table);
        let mut steps = fields.few("steps", limits::STEPS, |value| Step::read(value, cx));
        if fields.table.peek("steps").is_none() && (is_offer || !usage.effects.is_empty()) {
            steps = vec![
                Step::built_in("go:target", Verb::Go(Waypoint::Target)),
                Step::built_in("use", Verb::Use),
            ];
        } else if fields.table.is_table()
            && fields.table.peek("steps").or(fields.table.peek("wants")).is_none()
        {
            fields.table.error("this goal has nothing to do", "give it `steps`, `wants` or `effects`");
        }
        let usual_group = if target.task().is_some() { Group::Work } else { Group::Hobby };
        let number = |key, default| fields.read(key, Value::number).unwrap_or(default);
        let allowed = fields.few("actions", limits::DEFINITIONS, |value| cx.names.actions.read(value));
        Self {
            about: fields.text("about"),
            doing: read_doing(&name, fields),
            title: fields.read("doing", Value::text).unwrap_or_else(|| spaced(&name)),
            group: fields.read("group", |value| value.word("group", &Group::NAMED)).unwrap_or(usual_group),
            within: fields.read("within", Value::count).map_or(u32::MAX, |tiles| tiles * STRAIGHT),
            when: TagQuery::read_when(fields, cx.names),
            hours: fields.read("hours", Hours::read),
            consider: fields.few("consider", limits::CONSIDERATIONS, |value| Consideration::read(value, cx)),
            combine: fields
                .read("combine", |value| value.word("way to combine", &Combine::NAMED))
                .unwrap_or_default(),
            weight: fields.read("weight", Value::not_negative).unwrap_or(1.0),
            ceiling: fields.read("ceiling", Value::not_negative).unwrap_or(f32::MAX),
            appeal: read_appeal(fields, cx),
            opinion: number("opinion", 1.0),
            last_resort: fields.flag("last_resort"),
            on_foot: fields.flag("on_foot"),
            actions: fields.table.peek("actions").map(|_| allowed),
            barks: fields
                .get("bark")
                .map(Value::one_or_many)
                .into_iter()
                .flatten()
                .filter_map(Value::text)
                .collect(),
            excuses: fields.pairs("excuses", |key| cx.names.goals.read(key), Value::text),
            tale: fields.read("tale", |value| Tale::read(value, &["name", "other"])),
            skill: fields.read("skill", |value| cx.names.stat(value)),
            pacing: Pacing::read(fields),
            offer: is_offer
                .then(|| Offer { social: number("social", 0.0), distance: number("distance", 0.0) }),
            name,
            target,
            wants,
            steps,
            usage,
        }
    }
}

impl Goal {
    /// A goal for craft tasks takes the recipes of its own skill, and those of none.
    pub fn takes(&self, recipe: &Recipe) -> bool {
        self.target.task() == Some(TaskKind::Craft)
            && (recipe.skill.is_none() || self.skill.is_none() || recipe.skill == self.skill)
    }

    /// The goal that the arrow keys give to a colonist on foot.
    pub fn is_plain_walk(&self) -> bool {
        self.on_foot && matches!(self.steps[..], [Step { verb: Verb::Go(Waypoint::Target), .. }])
    }
}

impl Pacing {
    fn read(fields: &Fields) -> Self {
        let ways =
            [("better", Interrupt::Better), ("urgent", Interrupt::Urgent), ("never", Interrupt::Never)];
        Self {
            least: fields.read("least", Value::ticks).unwrap_or(0),
            most: fields.read("most", Value::positive),
            interval: fields.read("interval", Value::positive),
            glance: fields.read("glance", |value| value.number_in(0.0..=1.0)),
            interrupt: fields
                .read("interrupt", |value| value.word("interrupt", &ways))
                .unwrap_or(Interrupt::Better),
            cooldown: fields.read("cooldown", Value::ticks).unwrap_or(0),
        }
    }
}

pub(super) fn read_doing(name: &str, fields: &Fields) -> String {
    fields.read("doing", Value::text).unwrap_or_else(|| format!("busy with “{}”", spaced(name)))
}

fn read_appeal(fields: &Fields, cx: &Context) -> Vec<f32> {
    let mut appeal = Vec::new();
    for (axis, amount) in fields.pairs("appeal", |key| cx.axis(key.folded()?, key), Value::number) {
        appeal.resize(appeal.len().max(axis + 1), 0.0);
        appeal[axis] = amount;
    }
    appeal
}

impl Rules {
    fn targets_meeting(&self, need: GaugeId) -> impl Iterator<Item = &TargetSpec> {
        let raises = move |goal: &&Goal| {
            goal.usage
                .effects
                .iter()
                .any(|effect| effect.on == need && effect.rate + self.gauges[need].rate > 0.0)
        };
        self.goals.values().filter(raises).map(|goal| &goal.target)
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
        of_needs.chain(of_blows).map(String::as_str).chain([Self::MISADVENTURE])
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

/// Checks what one goal says about another, once all are read.
pub(super) fn check_links(rules: &Rules, entries: &[Entry]) {
    let mut named = 0;
    for (goal, entry) in rules.goals.values().zip(entries) {
        let mut inputs = goal.consider.iter().flat_map(|it| rules.raw_inputs(it));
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
                format!("a {} has no reserve", rules.kinds[kind].name),
                "give it reserve = { holds = 10 }, or remove this with `unset`",
            );
        }
        let TargetSpec::Unexplored { lacking } = &goal.target else { continue };
        named += lacking.len();
        if named > limits::LACKING {
            entry.body.error(
                format!("all goals together can name at most {} in `lacking`", limits::LACKING),
                "have fewer goals go looking",
            );
        }
        for other in lacking.iter().map(|&other| &rules.goals[other]) {
            if matches!(other.target, TargetSpec::None | TargetSpec::Unexplored { .. }) {
                let written = entry.body.peek("target").unwrap_or(entry.body);
                written.error(
                    format!("`lacking` names `{}`, which has no target to look for", other.name),
                    "name a goal that aims at an object, an item, a task or terrain",
                );
            }
        }
    }
}

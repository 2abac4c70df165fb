//! What an NPC is made of: type, motives, stats, traits, conditions, age and roles.

use super::compile::Context;
use super::considerations::read_curve;
use super::source::{Fields, Value};
use super::*;
use crate::base::text::spaced;
use crate::utility::Curve;

/// The farthest that anyone sees. A row of a field of view must fit in 64 bits.
pub const LONGEST_SIGHT: i32 = 24;

#[derive(Debug)]
pub struct NpcType {
    pub name: String,
    pub about: String,
    /// Drawn in place of the NPC's initials.
    pub glyph: Option<char>,
    pub gauges: Bits,
    pub roles: Vec<RoleId>,
    pub tags: Bits,
    pub capacity: u32,
    pub sight: i32,
    /// Tiles of plain ground a tick.
    pub speed: f32,
    /// What one of these, close by and on another team, adds to the `threat` input.
    pub threat: f32,
    /// It cannot open a door.
    pub stays_outside: bool,
    /// Left behind when it dies.
    pub drops: Vec<(ItemId, u32)>,
    pub selector_settings: SelectorSettings,
}

impl NpcType {
    pub(super) fn read(
        name: String,
        fields: &Fields,
        selector_settings: SelectorSettings,
        cx: &Context,
    ) -> Self {
        let motives = fields.each("motives", |value| cx.names.motive(value));
        let stats = fields.each("stats", |value| cx.names.stat(value));
        Self {
            about: fields.text("about"),
            glyph: fields.read("glyph", Value::glyph),
            gauges: motives.into_iter().chain(stats).map(GaugeId::index).collect(),
            roles: fields.each("roles", |value| cx.names.roles.read(value)),
            tags: cx.names.tags_given("type", &name, fields),
            capacity: fields.read("capacity", Value::positive).unwrap_or(8),
            sight: fields.read("sight", |value| value.whole_in(2..=LONGEST_SIGHT)).unwrap_or(12),
            speed: read_speed(fields),
            threat: fields.read("threat", |value| value.number_in(0.0..=1.0)).unwrap_or(0.0),
            stays_outside: fields.flag("stays_outside"),
            drops: fields.pairs("drops", |key| cx.names.items.read(key), Value::positive),
            selector_settings: selector_settings.overridden(fields.get("choice")),
            name,
        }
    }
}

fn read_speed(fields: &Fields) -> f32 {
    fields.read("speed", |value| value.number_in(0.05..=8.0)).unwrap_or(1.0)
}

/// A number from 0 to 100 on an NPC: a motive if it can press for something, otherwise a stat.
#[derive(Debug)]
pub struct Gauge {
    pub name: String,
    pub about: String,
    pub start: f32,
    pub rate: f32,
    /// How many ticks ahead the forecast looks.
    pub forecast: u32,
    pub motive: Option<Motive>,
    pub stat: Stat,
    /// Every value at which some condition could start or end, in order.
    pub thresholds: Vec<f32>,
}

/// What only a stat can have.
#[derive(Debug, Default)]
pub struct Stat {
    /// For a skill: what a tick of work with it adds, while it is still 0.
    pub practice: f32,
    /// If it kills at 0, what of.
    pub death: Option<String>,
    /// Whether the screen lists it beside the needs.
    pub is_shown: bool,
}

#[derive(Debug)]
pub struct Motive {
    pub weight: f32,
    pub urgency: Curve,
    /// Above this, urgency is 0.
    pub threshold: f32,
    pub fatal_after: Option<u32>,
    /// What someone who dies of it is said to have died of.
    pub death: String,
    /// How someone who is short of it feels: "hungry".
    pub feels: Option<String>,
}

impl Gauge {
    pub(super) fn read_stat(name: String, fields: &Fields) -> Self {
        let stat = Stat {
            practice: fields.read("practice", Self::read_level).unwrap_or(0.0),
            death: fields.read("death", Value::text),
            is_shown: fields.flag("shown"),
        };
        let gauge = Self { stat, ..Self::read(name, fields, None) };
        if let Some(death) = fields.get("death").filter(|_| gauge.start == 0.0) {
            death.error("this stat starts at 0, where it kills", "give it a `start`");
        }
        gauge
    }

    pub(super) fn read_motive(name: String, fields: &Fields, cx: &Context) -> Self {
        let motive = Motive {
            weight: fields.read("weight", Value::not_negative).unwrap_or(1.0),
            urgency: fields.read("urgency", |value| read_curve(value, cx)).unwrap_or_default(),
            threshold: fields.read("threshold", Self::read_level).unwrap_or(100.0),
            fatal_after: fields.read("fatal_after", Value::ticks),
            feels: fields.read("feels", Value::text),
            death: fields.read("death", Value::text).unwrap_or_else(|| format!("lack of {}", spaced(&name))),
        };
        Self::read(name, fields, Some(motive))
    }

    fn read(name: String, fields: &Fields, motive: Option<Motive>) -> Self {
        Self {
            name,
            about: fields.text("about"),
            start: fields.read("start", Self::read_level).unwrap_or(if motive.is_some() {
                100.0
            } else {
                0.0
            }),
            rate: fields.read("rate", Value::number).unwrap_or(0.0),
            forecast: fields.read("forecast", Value::ticks).unwrap_or(60),
            motive,
            stat: Stat::default(),
            thresholds: Vec::new(),
        }
    }

    pub fn read_level(value: Value) -> Option<f32> {
        value.number_in(0.0..=100.0)
    }

    /// What it reads as for an NPC that does not have it.
    pub fn absent(&self) -> f32 {
        if self.motive.is_some() { 100.0 } else { self.start }
    }

    /// The thresholds on either side of a level. One that is on a threshold has no room to move.
    pub fn calm_around(&self, level: f32) -> [f32; 2] {
        let (below, above) =
            self.thresholds.split_at(self.thresholds.partition_point(|&limit| limit < level));
        match above.first().copied().unwrap_or(f32::MAX) {
            upper if upper == level => [level, level],
            upper => [below.last().copied().unwrap_or(f32::MIN), upper],
        }
    }

    /// How strongly this level presses, from 0 to 1. A stat never does.
    pub fn urgency(&self, level: f32) -> f32 {
        let pressing = self.motive.as_ref().filter(|motive| level <= motive.threshold);
        pressing.map_or(0.0, |motive| motive.urgency.at((100.0 - level) / 100.0))
    }

    /// "very hungry", "low on oil".
    pub fn feeling(&self, level: f32) -> String {
        let degree = match level {
            ..20.0 => "very ",
            ..45.0 => "",
            _ => "a little ",
        };
        match self.motive.as_ref().and_then(|motive| motive.feels.as_ref()) {
            Some(adjective) => format!("{degree}{adjective}"),
            None => format!("{degree}low on {}", spaced(&self.name)),
        }
    }

    pub fn fatal_after(&self) -> Option<u32> {
        self.motive.as_ref()?.fatal_after
    }
}

/// What a trait, a condition or an age does to whoever has it.
#[derive(Debug)]
pub struct StatusEffect {
    pub tags: Bits,
    pub rates: Vec<(GaugeId, f32)>,
    /// Multipliers on the scores of goals.
    pub goals: Vec<(GoalId, f32)>,
    /// Added to the perceived value of any offer's effect on a motive.
    pub perceives: Vec<(GaugeId, f32)>,
    /// Multipliers: on walking, on working, on the blows that it deals, and on those that it takes.
    pub speed: f32,
    pub work: f32,
    pub force: f32,
    pub harm: f32,
    pub mood: f32,
}

impl StatusEffect {
    fn read(family: &str, name: &str, fields: &Fields, cx: &Context) -> Self {
        let factor = |key| fields.read(key, |value| value.number_in(0.0..=10.0)).unwrap_or(1.0);
        Self {
            tags: cx.names.tags_given(family, name, fields),
            rates: fields.pairs("rates", |key| cx.names.gauges.read(key), Value::number),
            goals: fields.pairs(
                "goals",
                |key| cx.names.goals.read(key),
                |value| value.number_in(0.0..=100.0),
            ),
            perceives: fields.pairs("perceives", |key| cx.names.motive(key), Value::number),
            speed: read_speed(fields),
            work: factor("work"),
            force: factor("force"),
            harm: factor("harm"),
            mood: fields.read("mood", super::feelings::read_feeling).unwrap_or(0.0),
        }
    }
}

#[derive(Debug)]
pub struct Trait {
    pub name: String,
    pub about: String,
    pub status_effect: StatusEffect,
}

impl Trait {
    pub const STRONGEST: f32 = 10.0;

    pub fn read_strength(value: Value) -> Option<f32> {
        value.number_in(0.0..=Self::STRONGEST)
    }

    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        Self {
            about: fields.text("about"),
            status_effect: StatusEffect::read("trait", &name, fields, cx),
            name,
        }
    }
}

#[derive(Debug)]
pub struct Condition {
    pub name: String,
    pub about: String,
    pub above: Vec<(GaugeId, f32)>,
    pub below: Vec<(GaugeId, f32)>,
    /// Once it holds, each threshold gives way by this much, so that it does not flicker.
    pub slack: f32,
    /// Whether its start is worth the player's attention.
    pub alert: bool,
    pub when: TagQuery,
    /// It comes and goes with where the NPC is, so it is no news, and no reason to think again.
    pub is_quiet: bool,
    /// Remembered for as long as it holds, so that it starts to fade only then.
    pub memory: Option<MemoryId>,
    pub tale: Option<Tale>,
    pub status_effect: StatusEffect,
}

impl Condition {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        let thresholds = |key| fields.pairs(key, |key| cx.names.gauges.read(key), Gauge::read_level);
        if ["above", "below", "when"].iter().all(|key| fields.table.peek(key).is_none()) {
            fields
                .table
                .error("this condition has no threshold", "add `above = { … }`, `below = { … }` or `when`");
        }
        Self {
            about: fields.text("about"),
            above: thresholds("above"),
            below: thresholds("below"),
            slack: fields.read("slack", Gauge::read_level).unwrap_or(0.0),
            alert: fields.flag("alert"),
            when: TagQuery::read_when(fields, cx.names),
            is_quiet: fields.flag("quiet"),
            memory: fields.read("memory", |value| cx.names.memories.read(value)),
            tale: fields.read("tale", |value| Tale::read(value, &["name"])),
            status_effect: StatusEffect::read("condition", &name, fields, cx),
            name,
        }
    }
}

#[derive(Debug)]
pub struct Age {
    pub name: String,
    pub about: String,
    /// Motives and stats of its type that an NPC of this age does not have.
    pub without: Bits,
    pub uses_offers: bool,
    /// The most that it can carry, if less than its type can.
    pub capacity: Option<u32>,
    /// After this many ticks, it becomes that age.
    pub next: Option<(u32, AgeId)>,
    /// For whoever reaches this age: the jobs that they take up, and what the chronicle says.
    pub jobs: Vec<RoleId>,
    pub tale: Option<Tale>,
    pub status_effect: StatusEffect,
}

impl Age {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        Self {
            about: fields.text("about"),
            without: fields
                .each("without", |value| cx.names.gauges.read(value))
                .into_iter()
                .map(GaugeId::index)
                .collect(),
            uses_offers: fields.read("uses_offers", Value::flag).unwrap_or(true),
            capacity: fields.read("capacity", Value::positive),
            next: fields
                .read("becomes", |value| cx.names.ages.read(value))
                .and_then(|age| Some((fields.require("lasts", Value::positive)?, age))),
            jobs: fields.each("jobs", |value| cx.names.roles.read(value)),
            tale: fields.read("tale", |value| Tale::read(value, &["name"])),
            status_effect: StatusEffect::read("age", &name, fields, cx),
            name,
        }
    }
}

/// Part of each day, during which everyone has its tag.
#[derive(Debug)]
pub struct TimeOfDay {
    pub name: String,
    pub hours: Hours,
    pub tags: Bits,
    /// Multiplies how far everyone sees.
    pub sight: f32,
}

impl TimeOfDay {
    pub(super) fn read(name: &str, fields: &Fields, cx: &Context) -> Self {
        fields.text("about");
        Self {
            name: name.to_owned(),
            hours: fields.require("hours", Hours::read).unwrap_or_default(),
            tags: cx.names.tags_given("time", name, fields),
            sight: fields.read("sight", |value| value.number_in(0.0..=1.0)).unwrap_or(1.0),
        }
    }
}

#[derive(Debug)]
pub struct Role {
    pub name: String,
    pub about: String,
    /// Whether the player hands it out.
    pub is_job: bool,
    pub goals: Vec<GoalId>,
    /// The role is active only while the NPC's tags match.
    pub when: TagQuery,
    pub tags: Bits,
}

impl Role {
    pub(super) fn read(name: String, fields: &Fields, cx: &Context) -> Self {
        Self {
            about: fields.text("about"),
            is_job: fields.flag("job"),
            goals: fields.each("goals", |value| cx.names.goals.read(value)),
            when: TagQuery::read_when(fields, cx.names),
            tags: cx.names.tags_given("role", &name, fields),
            name,
        }
    }
}

impl super::Rules {
    pub(super) fn link_conditions(&mut self) {
        for condition in self.conditions.values() {
            let below =
                condition.below.iter().map(|&(gauge, limit)| (gauge, [limit, limit + condition.slack]));
            let above =
                condition.above.iter().map(|&(gauge, limit)| (gauge, [limit, limit - condition.slack]));
            below.chain(above).for_each(|(gauge, limits)| self.gauges[gauge].thresholds.extend(limits));
        }
        self.gauges.values_mut().for_each(|gauge| gauge.thresholds.sort_by(f32::total_cmp));
    }
}

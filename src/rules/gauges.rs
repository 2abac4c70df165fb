//! Motives and stats: the numbers from 0 to 100 that an NPC has.

use super::curves::curve;
use super::declare::*;
use crate::base::text::spaced;
use crate::utility::Curve;

table! {
    /// A number from 0 to 100 on an NPC: a motive if it can press for something, otherwise a stat.
    #[derive(Debug)]
    pub struct Gauge("") {
        /// A line that the screen shows.
        about: String = text().or_empty(),
        /// How much it changes in each tick.
        rate: f32 = number().or(0),
        /// How many ticks ahead the input `forecast` looks.
        forecast: u32 = ticks().or(60),
    }
    derived {
        name: String,
        start: f32,
        motive: Option<Motive>,
        stat: Stat,
        /// Every value at which some condition could start or end, in order.
        thresholds: Vec<f32>,
        /// The conditions that depend on where someone is, with what each adds to the rate.
        rates_by_place: Vec<(super::ConditionId, f32)>,
    }
}

table! {
    /// What only a motive has.
    #[derive(Debug)]
    pub struct Motive("") {
        /// Multiplies what any offer's effect on it is worth.
        weight: f32 = not_negative().or(1).dial(0.05),
        /// Above this value its urgency is 0.
        threshold: f32 = level().or(100).dial(5.0),
        /// Gives its urgency from how far it has fallen, as (100 − value) / 100.
        urgency: Curve = curve().or_empty(),
        /// It kills after this many ticks at 0.
        fatal_after: Option<u32> = ticks().optional(),
        /// What someone who dies of it is said to have died of. Left out, it is the lack of it.
        death: String = text().or_empty(),
        /// An adjective for someone who is short of it, such as "hungry".
        feels: Option<String> = text().optional(),
    }
}

words! {
    /// One end of the scale from 0 to 100.
    pub enum End {
        "high" => High,
        "low" => Low,
    }
}

table! {
    /// What only a stat has.
    #[derive(Debug, Default)]
    pub struct Stat("") {
        /// For a skill: what a tick of work adds while it is 0. It adds less as it nears 100.
        practice: f32 = level().or(0),
        /// It kills at 0, and this is the cause.
        death: Option<String> = text().optional(),
        /// The screen lists it beside the needs.
        is_shown as "shown": bool = switch(),
        /// Which end is good. Left out, it is `low` for a stat that starts at 0 and is no skill, and otherwise `high`.
        good: Option<End> = word("end", &End::NAMED).optional(),
    }
}

table! {
    /// A need, from 0 to 100, where 100 is satisfied. One that an NPC lacks reads as 100.
    pub(super) struct MotiveKeys("Motive") {
        gauge: Gauge = shared(),
        /// Its value at the start.
        start: f32 = level().or(100),
        motive: Motive = shared(),
    }
}

table! {
    /// Any other number from 0 to 100, such as health or a skill. One that an NPC lacks reads as its start.
    pub(super) struct StatKeys("Stat") {
        gauge: Gauge = shared(),
        /// Its value at the start.
        start: f32 = level().or(0),
        stat: Stat = shared(),
    }
}

impl Gauge {
    pub(super) fn define_motive(entry: &Entry, cx: &Context) -> Option<Self> {
        let MotiveKeys { gauge, start, mut motive } = MotiveKeys::read_entry(entry, cx)?;
        if motive.death.is_empty() {
            motive.death = format!("lack of {}", spaced(&entry.name));
        }
        Some(Self { name: entry.name.clone(), start, motive: Some(motive), ..gauge })
    }

    pub(super) fn define_stat(entry: &Entry, cx: &Context) -> Option<Self> {
        let StatKeys { gauge, start, stat } = StatKeys::read_entry(entry, cx)?;
        if let Some(death) = entry.body.peek("death").filter(|_| start == 0.0) {
            death.error("this stat starts at 0, where it kills", "give it a `start`");
        }
        Some(Self { name: entry.name.clone(), start, stat, ..gauge })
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

    /// How good a level is, from 0 to 100.
    pub fn goodness(&self, level: f32) -> f32 {
        let is_affliction = self.motive.is_none() && self.start == 0.0 && self.stat.practice == 0.0;
        if self.stat.good.map_or(is_affliction, |good| good == End::Low) { 100.0 - level } else { level }
    }

    /// "very hungry", "low on oil".
    pub fn feeling(&self, level: f32) -> String {
        let degree = match level {
            ..20.0 => "very ",
            ..45.0 => "",
            _ => "a little ",
        };
        format!("{degree}{}", self.adjective())
    }

    /// For someone who is short of it: "hungry", "low on oil".
    pub fn adjective(&self) -> String {
        self.motive
            .as_ref()
            .and_then(|motive| motive.feels.clone())
            .unwrap_or_else(|| format!("low on {}", spaced(&self.name)))
    }

    pub fn fatal_after(&self) -> Option<u32> {
        self.motive.as_ref()?.fatal_after
    }
}

//! What the `use` step does: effects, slots, and the script that several users share.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{GaugeId, GoodsId, TagQuery, TraitId, limits};

use crate::base::{Bits, Pos, Tick};

/// A stretch of each day, which may run past midnight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Hours {
    pub from: f32,
    pub to: f32,
}

impl Hours {
    pub(super) fn read(value: Value) -> Option<Self> {
        match value.pair("hours, [from, to]", |hour| hour.number_in(0.0..=24.0))? {
            [from, to] if from == to => value.refuse(
                "these hours are empty: the two ends must differ",
                "for the whole day, write [0, 24]",
            ),
            [from, to] => Some(Self { from, to }),
        }
    }

    pub fn include(self, now: Tick) -> bool {
        let hour = now.hour();
        if self.from <= self.to {
            self.from <= hour && hour < self.to
        } else {
            self.from <= hour || hour < self.to
        }
    }
}

/// Changes how an effect looks to those with a tag. It never touches the real rate.
#[derive(Debug)]
pub struct Modifier {
    pub tag: String,
    pub tags: Bits,
    /// If the tag is a trait's, the modifier grows with that trait's strength.
    pub scaled_by: Option<TraitId>,
    pub by: f32,
}

#[derive(Debug)]
pub struct Effect {
    pub on: GaugeId,
    pub rate: f32,
    pub perceived: f32,
    pub modifiers: Vec<Modifier>,
}

#[derive(Clone, Debug, Default)]
pub struct Slot {
    /// From the top left of the object when it faces north. Without one, any tile beside it will do.
    pub at: Option<Pos>,
    pub when: TagQuery,
}

/// A way out of a phase. It is taken when all that it mentions holds.
#[derive(Debug)]
pub struct Transition {
    pub to: u8,
    pub at_least: u32,
    pub at_most: u32,
    pub after: u32,
    pub on_join: bool,
    pub on_leave: bool,
}

#[derive(Debug)]
pub struct Phase {
    pub name: String,
    /// Whether the effects apply.
    pub active: bool,
    /// Whether anyone may join.
    pub open: bool,
    /// Whether everyone leaves when it begins.
    pub ends: bool,
    /// Said by a user when it begins.
    pub say: Option<String>,
    pub next: Vec<Transition>,
}

#[derive(Debug, Default)]
pub struct Usage {
    pub effects: Vec<Effect>,
    /// Use ends after this long, or sooner when the motives that it raises are full.
    pub duration: u32,
    pub slots: Vec<Slot>,
    /// Used up from the pack on starting.
    pub uses: Vec<(GoodsId, u32)>,
    /// Used up from the object's own store on starting.
    pub serves: Vec<(GoodsId, u32)>,
    /// Taken from the object's reserve on starting.
    pub draws: u32,
    /// Only an object with less than this share of its reserve is a target.
    pub reserve_below: Option<f32>,
    /// The NPC has these while it is using.
    pub tags: Bits,
    /// Starts in the first phase.
    pub script: Vec<Phase>,
}

impl Usage {
    const MOST_SLOTS: u32 = 64;

    pub(super) fn read(fields: &Fields, default_slots: usize, cx: &Context) -> Self {
        let goods = |key| fields.pairs(key, |name| cx.names.goods.read(name), Value::positive);
        let slots = fields.read("slots", |value| read_slots(value, cx));
        Self {
            effects: fields.few("effects", limits::EFFECTS, |value| read_effect(&value.fields(), cx)),
            duration: fields.read("duration", Value::positive).unwrap_or(120),
            slots: slots.unwrap_or_else(|| vec![Slot::default(); default_slots]),
            uses: goods("uses"),
            serves: goods("serves"),
            draws: fields.read("draws", Value::count).unwrap_or(0),
            reserve_below: fields.read("reserve_below", |value| value.number_in(0.0..=1.0)),
            tags: cx.names.tags_listed("tags", fields),
            script: fields.get("script").map(read_script).unwrap_or_default(),
        }
    }
}

fn read_slots(value: Value, cx: &Context) -> Option<Vec<Slot>> {
    if !value.is_list() {
        return Some(vec![Slot::default(); value.whole_in(1..=Usage::MOST_SLOTS)? as usize]);
    }
    let offset = |at: Value| at.pair("an offset, [x, y]", |part| part.whole_in(-8..=16)).map(Pos::from);
    let slot =
        |fields: Fields| Slot { at: fields.read("at", offset), when: TagQuery::read_when(&fields, cx.names) };
    let slots: Vec<Slot> = value.list().into_iter().map(Value::fields).map(slot).collect();
    let fits = (1..=Usage::MOST_SLOTS as usize).contains(&slots.len());
    if fits {
        Some(slots)
    } else {
        value.refuse("there are no slots here, or too many", format!("list from 1 to {}", Usage::MOST_SLOTS))
    }
}

fn read_effect(fields: &Fields, cx: &Context) -> Option<Effect> {
    let tag = |key: Value| key.folded().and_then(|tag| Some((cx.names.tags_under(key, &tag)?, tag)));
    let modifiers = fields.pairs("modifiers", tag, Value::number).into_iter().map(|((tags, tag), by)| {
        let scaled_by = tag.strip_prefix("trait.").and_then(|name| cx.names.traits.find(name));
        Modifier { tag, tags, scaled_by, by }
    });
    let number = |key| fields.read(key, Value::number).unwrap_or(0.0);
    let (rate, perceived) = (number("rate"), number("perceived"));
    Some(Effect {
        on: fields.require("on", |on| cx.names.gauges.read(on))?,
        rate,
        perceived,
        modifiers: modifiers.collect(),
    })
}

fn read_script(script: Value) -> Vec<Phase> {
    let mut phases = script.list();
    if phases.len() > usize::from(u8::MAX) {
        phases.truncate(u8::MAX.into());
        script.error(format!("a script can have at most {} phases", u8::MAX), "join some of them");
    }
    let name_of = |phase: &Value| phase.peek("phase").and_then(Value::folded).unwrap_or_default();
    let names: Vec<String> = phases.iter().map(name_of).collect();
    let read_phase = |(number, fields): (usize, Fields)| Phase {
        name: fields
            .require("phase", |name| match names[..number].contains(&names[number]) {
                true => name
                    .refuse("there is already a phase with this name", "give each phase a name of its own"),
                false => name.folded(),
            })
            .unwrap_or_default(),
        active: fields.read("active", Value::flag).unwrap_or(true),
        open: fields.read("open", Value::flag).unwrap_or(!fields.flag("ends")),
        ends: fields.flag("ends"),
        say: fields.read("say", Value::text),
        next: fields.few("next", limits::STEPS, |value| read_transition(&value.fields(), &names)),
    };
    phases.into_iter().map(Value::fields).enumerate().map(read_phase).collect()
}

fn read_transition(fields: &Fields, phases: &[String]) -> Option<Transition> {
    let on = fields.read("on", |value| value.word("moment", &[("join", true), ("leave", false)]));
    let (at_least, at_most) = (fields.read("at_least", Value::count), fields.read("at_most", Value::count));
    let after = fields.read("after", Value::ticks);
    let to = fields.require("to", |value| {
        let name = value.folded()?;
        let number = phases.iter().position(|phase| *phase == name);
        number.or_else(|| {
            value.unknown(format!("unknown phase `{name}`"), &name, phases.iter().map(String::as_str))
        })
    })?;
    Some(Transition {
        to: to as u8,
        at_least: at_least.unwrap_or(0),
        at_most: at_most.unwrap_or(u32::MAX),
        after: after.unwrap_or(0),
        on_join: on == Some(true),
        on_leave: on == Some(false),
    })
}

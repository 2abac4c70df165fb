//! `[[npcs]]`.

use super::layout::{NpcNames, read_inventory};
use crate::base::text::suggest;
use crate::base::{Dice, Id, Pos, Stream};
use crate::rules::source::{Fields, Value};
use crate::rules::{Fact, Gauge, GaugeId, Rules, Trait};
use crate::world::{Inventory, Npc, Priority};

#[derive(Clone)]
pub enum Knows<'a> {
    All,
    Places(Vec<(Pos, Value<'a>)>),
}

/// An NPC that has been read but not yet put on the map.
#[derive(Clone)]
pub struct Person<'a> {
    pub npc: Npc,
    pub carries: Inventory,
    pub knows: Knows<'a>,
    pub written_at: Value<'a>,
}

impl<'a> Person<'a> {
    /// Someone just like this, in another district.
    pub fn copied(&self, name: &str, shift: (i32, i32), dice: Dice) -> Self {
        let mut copy = self.clone();
        let at = self.npc.at.shifted(shift);
        (copy.npc.name, copy.npc.at, copy.npc.home, copy.npc.dice) = (name.into(), at, at, dice);
        if let Knows::Places(places) = &mut copy.knows {
            places.iter_mut().for_each(|(at, _)| *at = at.shifted(shift));
        }
        copy
    }

    pub fn read(fields: &Fields<'a>, rules: &Rules, seed: u64, npc_names: &mut NpcNames) -> Option<Self> {
        let names = &rules.names;
        let (enrolled, at) =
            (fields.require("name", |name| npc_names.enrol(name)), fields.require("at", Value::pos));
        let kind = fields.read("type", |value| names.types.read(value)).unwrap_or(rules.defaults.npc_type);
        let age = fields.read("age", |value| names.ages.read(value)).unwrap_or(rules.defaults.age);
        let team = fields.read("team", |value| npc_names.join(value)).unwrap_or_default();
        let (id, name) = enrolled.clone().unwrap_or_default();
        let dice = Dice::new(seed, Stream::Npc(id.index()));
        if rules.types.get(kind).is_none() || rules.ages.get(age).is_none() {
            // The rules lack their defaults, which has been reported.
            return fields.abandon();
        }
        let mut npc = Npc::new(&name, kind, age, team, at.unwrap_or_default(), dice, rules);
        read_character(fields, &mut npc, rules);
        read_levels(fields, "motives", &mut npc, rules, |key| names.motive(key));
        read_levels(fields, "stats", &mut npc, rules, |key| names.stat(key));
        npc.capacity = fields.read("capacity", Value::positive).unwrap_or(npc.capacity);
        let carries = read_inventory(fields, "carries", rules);
        if let Some(written) = fields.get("carries").filter(|_| carries.bulk(rules) > npc.capacity) {
            written.error(
                format!("this takes up {}, but {name} can carry {}", carries.bulk(rules), npc.capacity),
                "raise `capacity`",
            );
        }
        let knows = match fields.get("knows") {
            Some(all) if all.is_text() => {
                all.word("word", &[("all", ())]).map_or(Knows::Places(Vec::new()), |()| Knows::All)
            }
            _ => Knows::Places(fields.each("knows", |place| Some((place.pos()?, place)))),
        };
        enrolled.and(at)?;
        Some(Self { npc, carries, knows, written_at: fields.get("at")? })
    }
}

fn read_character(fields: &Fields, npc: &mut Npc, rules: &Rules) {
    let names = &rules.names;
    npc.backstory = fields.text("backstory").into();
    let roles = match fields.get("roles").is_some_and(Value::is_table) {
        true => fields.pairs(
            "roles",
            |key| names.roles.read(key),
            |value| value.word("priority", &Priority::NAMED),
        ),
        false => fields.each("roles", |value| Some((names.roles.read(value)?, Priority::Normal))),
    };
    for (role, priority) in roles {
        npc.set_role(role, Some(priority), rules);
    }
    let traits = match fields.get("traits").is_some_and(Value::is_table) {
        true => fields.pairs("traits", |key| names.traits.read(key), Trait::read_strength),
        false => fields.each("traits", |value| Some((names.traits.read(value)?, 1.0))),
    };
    for (id, strength) in traits {
        npc.set_trait(id, strength, rules);
    }
    npc.incentives = fields.pairs("incentives", |key| names.goals.read(key), Value::number);
    for ((axis, written), amount) in
        fields.pairs("personality", |key| Some((key.folded()?, key)), Value::number)
    {
        let known = rules.axes.iter().position(|known| *known == axis);
        if known.is_none() {
            written.warn(
                format!("no rule appeals to the axis `{axis}`"),
                suggest(&axis, rules.axes.iter().map(String::as_str)),
            );
        }
        let place = known.unwrap_or(npc.personality.len().max(rules.axes.len()));
        npc.personality.resize(npc.personality.len().max(place + 1), 0.0);
        npc.personality[place] = amount;
    }
    for (name, written) in fields.each("facts", |value| Some((value.folded()?, value))) {
        let plain = rules
            .facts
            .iter()
            .filter_map(|fact| if let Fact::Plain(name) = fact { Some(name.as_str()) } else { None });
        match rules.facts.iter().position(|fact| *fact == Fact::Plain(name.clone())) {
            Some(number) => npc.facts |= 1 << number,
            None => {
                written.warn(format!("no goal or action mentions the fact `{name}`"), suggest(&name, plain))
            }
        }
    }
}

fn read_levels(
    fields: &Fields,
    key: &'static str,
    npc: &mut Npc,
    rules: &Rules,
    gauge: impl Fn(Value) -> Option<GaugeId>,
) {
    for ((id, written), value) in fields.pairs(key, |name| Some((gauge(name)?, name)), Gauge::read_level) {
        match &mut npc.levels[id.index()] {
            Some(level) => level.value = value,
            None => {
                let (age, kind) = (&rules.ages[npc.age].name, &rules.types[npc.kind].name);
                let help = format!("give it to the type with `add_{key}` in [rules.types.{kind}]");
                written.error(format!("a {kind} of age `{age}` has no `{}`", rules.gauges[id].name), help);
            }
        }
    }
}

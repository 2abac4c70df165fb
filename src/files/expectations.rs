//! `[[expect]]`: what `hearthmind test` checks.

use crate::rules::Effect;
use crate::rules::EffectVerb;
use crate::rules::Newcomer;
use serde_json::json;
use std::collections::BTreeSet;
use std::sync::Arc;

use super::npc_names::NpcNames;
use crate::base::Tick;
use crate::inspect::{EVENT_FIELDS, Expectation, Expected};
use crate::rules::declare::*;
use crate::rules::source::{Fields, Sources, Value};
use crate::rules::{Input, Rules, input};

type EventFields = (&'static str, &'static [&'static str]);

variants! {
    /// An expectation measures exactly one of these.
    #[derive(Debug)]
    enum Measure("") {
        /// Counts these [events](json.md#events). Any of the event's fields can be a key too, to count only
        /// those that have it. `text` and `reason` match if they contain the words.
        "event" => Events {
            event: EventFields = word("event", &EVENT_FIELDS.map(|event| (event.0, event))).required(),
            /// Events before this tick do not count.
            from: Tick = ticks().map(Tick).or(0),
            /// Adds up the events' `count`, and does not count the events.
            total: bool = switch(),
        },
        /// Reads this input at the deadline.
        "input" => Reading {
            input: Input = input().required(),
            /// Whom it is read for. Left out, it is read for the colony.
            _npc as "npc": Option<String> = npc_name().optional(),
        },
    }
}

table! {
    /// What `hearthmind test` checks. An event that is given no bound is expected at least once.
    struct ExpectationKeys("Expectation") {
        /// Shown if it is not met.
        about: Option<String> = text().optional(),
        /// The deadline.
        by: Tick = ticks().map(Tick).required(),
        measure: Measure = one_of("an expectation needs either `event` or `input`"),
        /// The lower bound.
        at_least: Option<f32> = number().optional(),
        /// The upper bound.
        at_most: Option<f32> = number().optional(),
        /// Both bounds.
        exactly: Option<f32> = number().optional(),
        /// The same as `exactly = 0`.
        never: bool = switch(),
    }
}

pub fn form() -> Form {
    Form::Table(ExpectationKeys::info)
}

pub fn read(value: Value, rules: &Rules, npc_names: &NpcNames, sources: &Sources) -> Option<Expectation> {
    let fields = value.fields();
    let keys = ExpectationKeys::read(&fields, &Context::of_world(rules, Some(npc_names)));
    let ExpectationKeys { about, by, measure, at_least, at_most, exactly, never } =
        keys.or_else(|| fields.abandon())?;
    let (expected, measured) = match measure {
        Measure::Events { event, from, total } => read_events(event, from, total, &fields, rules, npc_names),
        Measure::Reading { input, .. } => {
            let written = value.peek("input")?.folded()?;
            match value.peek("npc") {
                Some(name) => (
                    Expected::Reading { npc: Some(npc_names.npc(name)?), input },
                    format!("{}'s {written}", name.text()?),
                ),
                None => (Expected::Reading { npc: None, input }, written),
            }
        }
    };
    if never && exactly.is_some() {
        return value.refuse("`never` cannot go with `exactly`", "keep one or the other");
    }
    let allowed = match (exactly.or(never.then_some(0.0)), at_least, at_most) {
        (Some(exactly), None, None) => exactly..=exactly,
        (Some(_), ..) => {
            return value.refuse(
                "`exactly` and `never` cannot go with `at_least` or `at_most`",
                "keep one or the other",
            );
        }
        (None, None, None) if matches!(expected, Expected::Reading { .. }) => {
            return value.refuse(
                "an expectation about an input needs a bound",
                "give `at_least`, `at_most` or `exactly`",
            );
        }
        (None, None, None) => 1.0..=f32::INFINITY,
        (None, least, most) => least.unwrap_or(f32::NEG_INFINITY)..=most.unwrap_or(f32::INFINITY),
    };
    if allowed.is_empty() || matches!(expected, Expected::Events { from, .. } if from > by) {
        return value.refuse(
            "this expectation is empty: its lower bound is above its upper one",
            "swap `at_least` and `at_most`, or `from` and `by`",
        );
    }
    let subject = about.map_or(measured.clone(), |about| format!("{about}: {measured}"));
    Some(Expectation { written_at: sources.line_of(value.span()), subject, expected, by, allowed })
}

/// The key that stands for an event's field. Two fields have names that an expectation has its own use for.
pub fn key_for(field: &'static str) -> &'static str {
    match field {
        "from" => "teller",
        "about" => "doer",
        _ => field,
    }
}

/// Reads the keys that narrow down which events count. Also gives what is measured, in words.
fn read_events(
    (name, keys): EventFields,
    from: Tick,
    sums_items: bool,
    fields: &Fields,
    rules: &Rules,
    npc_names: &NpcNames,
) -> (Expected, String) {
    if let Some(total) = fields.get("total").filter(|_| !keys.contains(&"count")) {
        total.error(format!("a `{name}` event has no `count` to add up"), "leave `total` out");
    }
    let mut wanted = vec![("event".to_owned(), json!(name))];
    let mut subject =
        if sums_items { format!("items in `{name}` events") } else { format!("`{name}` events") };
    for &field in keys {
        let key = key_for(field);
        let sort = if keys.contains(&"deed") && field == "kind" { "kind of deed" } else { key };
        if let Some(value) = fields.read(key, |value| read_field(sort, value, rules, npc_names)) {
            subject += &format!("{} {key} = {value}", if wanted.len() == 1 { " with" } else { "," });
            wanted.push((field.to_owned(), value));
        }
    }
    (Expected::Events { fields: wanted, from, sums_items }, subject)
}

/// Names are checked, or a slip in one would make a `never` that cannot fail.
fn read_field(key: &str, value: Value, rules: &Rules, npc_names: &NpcNames) -> Option<serde_json::Value> {
    let names = &rules.names;
    let is_among = |what: &str, known: BTreeSet<&str>| {
        value.word(what, &Vec::from_iter(known.into_iter().map(|name| (name, ())))).is_some()
    };
    let is_known = match key {
        "at" | "target" => return place().read(value, &Context::of_world(rules, None)).map(|at| json!(at)),
        "count" | "damage" | "deed" => return value.count().map(|count| json!(count)),
        "kind of deed" => names.deeds.read(value).is_some(),
        "discovery" | "ambition" => names.traits.read(value).is_some(),
        "npc" | "other" | "teller" | "doer" => is_newcomer(value, rules) || npc_names.npc(value).is_some(),
        "team" => names.visiting_teams.contains(&value.folded()?) || npc_names.team(value).is_some(),
        "default" => return value.flag().map(|flag| json!(flag)),
        "gave" | "got" => {
            let items = item().kept_as_text().to(positive()).read(value, &Context::of_world(rules, None))?;
            return Some(serde_json::Value::from_iter(items));
        }
        "options" => return Some(json!(folded().list().read(value, &Context::of_world(rules, None))?)),
        "reaction" => names.reactions.read(value).is_some(),
        "question" => names.questions.read(value).is_some(),
        "option" => is_among(
            "option",
            rules.questions.values().flat_map(|it| &it.options).map(|(name, _)| &name[..]).collect(),
        ),
        "effect" => is_among("effect", rules.effects().map(|it| &*it.word).collect()),
        "rule" => is_among("rule with effects", rules.effects().map(|it| &*it.rule).collect()),
        "name" => is_among(
            "name",
            rules
                .name_tables()
                .all()
                .chain(&names.visiting_teams)
                .map(|it| &it[..])
                .chain(npc_names.teams.values().map(|it| &it[..]))
                .collect(),
        ),
        "bond" => names.bonds.read(value).is_some(),
        "age" => names.ages.read(value).is_some(),
        "season" => names.seasons.read(value).is_some(),
        "incident" => names.incidents.read(value).is_some(),
        "objective" => names.objectives.read(value).is_some(),
        "policy" => names.policies.read(value).is_some(),
        "cause" => {
            let causes = Vec::from_iter(rules.causes_of_death().map(crate::base::text::fold));
            value.word("cause", &Vec::from_iter(causes.iter().map(|cause| (cause.as_str(), ())))).is_some()
        }
        "goal" => names.goals.read(value).is_some(),
        "item" => names.items.read(value).is_some(),
        "kind" => names.kinds.read(value).is_some(),
        "condition" => names.conditions.read(value).is_some(),
        "memory" => names.memories.read(value).is_some(),
        "result" => value.word("result", &[("done", ()), ("failed", ()), ("interrupted", ())]).is_some(),
        "phase" => {
            let phases = rules
                .goals
                .values()
                .flat_map(|goal| &goal.usage.script)
                .map(|phase| (phase.name.as_str(), ()));
            value.word("phase", &phases.collect::<Vec<_>>()).is_some()
        }
        _ => true,
    };
    value.text().filter(|_| is_known).map(|text| json!(text))
}

/// Whether an incident could bring someone of this name, such as "Wolf 1".
fn is_newcomer(written: Value, rules: &Rules) -> bool {
    let name = written.folded().unwrap_or_default();
    let stem = name
        .rsplit_once(' ')
        .filter(|(_, number)| number.parse::<u32>().is_ok())
        .map(|(stem, _)| stem.replace(' ', "_"));
    let is_listed = !rules.story.incidents.is_empty()
        && rules.story.names.iter().any(|listed| crate::base::text::fold(listed) == name);
    let is_called =
        |it: &Newcomer| it.names.iter().any(|own| name.starts_with(&crate::base::text::fold(own)));
    let is_brought =
        |it: &Arc<Effect>| matches!(&it.verb, EffectVerb::Bring { newcomer, .. } if is_called(newcomer));
    is_listed
        || rules.effects().any(is_brought)
        || rules.incidents.values().flat_map(|it| &it.arrival).any(|it| is_called(&it.newcomer))
        || stem.is_some_and(|stem| rules.names.types.find(&stem).is_some())
}

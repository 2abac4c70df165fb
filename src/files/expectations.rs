//! `[[expect]]`: what `hearthmind test` checks.

use serde_json::json;

use super::layout::NpcNames;
use crate::base::Tick;
use crate::rules::source::{Fields, Sources, Value};
use crate::rules::{Input, Rules};
use crate::sim::{EVENT_FIELDS, Expectation, Expected};

pub fn read(value: Value, rules: &Rules, npc_names: &NpcNames, sources: &Sources) -> Option<Expectation> {
    let fields = value.fields();
    let about = fields.read("about", Value::text);
    let by = fields.require("by", Value::ticks).map(Tick);
    let (exactly, is_never) = (fields.read("exactly", Value::number), fields.flag("never"));
    if is_never && exactly.is_some() {
        value.error("`never` cannot go with `exactly`", "keep one or the other");
    }
    let exactly = exactly.or(is_never.then_some(0.0));
    let (least, most) = (fields.read("at_least", Value::number), fields.read("at_most", Value::number));
    let order = match (fields.get("event"), fields.get("input")) {
        (Some(event), None) => read_events(event, &fields, rules, npc_names),
        (None, Some(input)) if exactly.or(least).or(most).is_some() => {
            read_reading(input, &fields, rules, npc_names)
        }
        (None, Some(_)) => value
            .refuse("an expectation about an input needs a bound", "give `at_least`, `at_most` or `exactly`")
            .or_else(|| fields.abandon()),
        _ => value
            .refuse(
                "an expectation needs either `event` or `input`",
                "for example: event = \"built\", or input = \"motive:food\" with an `npc`",
            )
            .or_else(|| fields.abandon()),
    };
    let allowed = match (exactly, least, most) {
        (Some(exactly), None, None) => exactly..=exactly,
        (Some(_), ..) => {
            return value.refuse(
                "`exactly` and `never` cannot go with `at_least` or `at_most`",
                "keep one or the other",
            );
        }
        (None, None, None) => 1.0..=f32::INFINITY,
        (None, least, most) => least.unwrap_or(f32::NEG_INFINITY)..=most.unwrap_or(f32::INFINITY),
    };
    let (expected, measured) = order?;
    if allowed.is_empty() || matches!(expected, Expected::Events { from, .. } if from > by?) {
        return value.refuse(
            "this expectation is empty: its lower bound is above its upper one",
            "swap `at_least` and `at_most`, or `from` and `by`",
        );
    }
    let subject = about.map_or(measured.clone(), |about| format!("{about}: {measured}"));
    Some(Expectation { written_at: sources.line_of(value.span()), subject, expected, by: by?, allowed })
}

fn read_reading(
    written: Value,
    fields: &Fields,
    rules: &Rules,
    npc_names: &NpcNames,
) -> Option<(Expected, String)> {
    let npc = fields.require("npc", |name| npc_names.npc(name).zip(name.text()));
    let text = written.folded()?;
    let input = Input::parse_named(&text, written, &rules.names)?;
    npc.map(|(npc, name)| (Expected::Reading { npc, input }, format!("{name}'s {text}")))
}

fn read_events(
    event: Value,
    fields: &Fields,
    rules: &Rules,
    npc_names: &NpcNames,
) -> Option<(Expected, String)> {
    let Some((name, keys)) = event.word("event", &EVENT_FIELDS.map(|(name, keys)| (name, (name, keys))))
    else {
        return fields.abandon();
    };
    let from = Tick(fields.read("from", Value::ticks).unwrap_or(0));
    let sums_items = keys.contains(&"count") && fields.flag("total");
    let mut wanted = vec![("event".to_owned(), json!(name))];
    let mut subject =
        if sums_items { format!("items in `{name}` events") } else { format!("`{name}` events") };
    for &key in keys {
        if let Some(value) = fields.read(key, |value| read_field(key, value, rules, npc_names)) {
            subject += &format!("{} {key} = {value}", if wanted.len() == 1 { " with" } else { "," });
            wanted.push((key.to_owned(), value));
        }
    }
    Some((Expected::Events { fields: wanted, from, sums_items }, subject))
}

/// Names are checked, or a slip in one would make a `never` that cannot fail.
fn read_field(key: &str, value: Value, rules: &Rules, npc_names: &NpcNames) -> Option<serde_json::Value> {
    let names = &rules.names;
    let is_known = match key {
        "at" | "target" => return value.pos().map(|at| json!(at)),
        "count" | "damage" => return value.count().map(|count| json!(count)),
        "npc" | "other" => is_newcomer(value, rules) || npc_names.npc(value).is_some(),
        "team" => {
            rules.incidents.values().any(|it| {
                it.arrival.as_ref().is_some_and(|it| it.team.is_some() && it.team == value.folded())
            }) || npc_names.team(value).is_some()
        }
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
    is_listed || stem.is_some_and(|stem| rules.names.types.find(&stem).is_some())
}

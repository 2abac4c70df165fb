//! `[[expect]]`: what `hearthmind test` checks.

use serde_json::json;

use super::layout::Cast;
use crate::base::Tick;
use crate::rules::source::{Fields, Sources, Value};
use crate::rules::{Input, Rules};
use crate::sim::{EVENT_FIELDS, Expectation, Expected};

pub fn read(value: Value, rules: &Rules, cast: &Cast, sources: &Sources) -> Option<Expectation> {
    let fields = value.fields();
    let about = fields.read("about", Value::text);
    let by = fields.require("by", Value::ticks).map(Tick);
    let exactly = fields.read("exactly", Value::number).or(fields.flag("never").then_some(0.0));
    let (least, most) = (fields.read("at_least", Value::number), fields.read("at_most", Value::number));
    let measure = match (fields.get("event"), fields.get("input")) {
        (Some(event), None) => read_events(event, &fields, rules, cast),
        (None, Some(input)) if exactly.or(least).or(most).is_some() => {
            read_reading(input, &fields, rules, cast)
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
    let (expected, measured) = measure?;
    if allowed.is_empty() || matches!(expected, Expected::Events { from, .. } if from > by?) {
        return value.refuse(
            "this expectation is empty: its lower bound is above its upper one",
            "swap `at_least` and `at_most`, or `from` and `by`",
        );
    }
    let subject = about.map_or(measured.clone(), |about| format!("{about}: {measured}"));
    Some(Expectation { written_at: sources.line_of(value.span()), subject, expected, by: by?, allowed })
}

fn read_reading(written: Value, fields: &Fields, rules: &Rules, cast: &Cast) -> Option<(Expected, String)> {
    let npc = fields.require("npc", |name| cast.npc(name).zip(name.text()));
    let text = written.folded()?;
    let input = Input::parse_named(&text, written, &rules.names)?;
    npc.map(|(npc, name)| (Expected::Reading { npc, input }, format!("{name}'s {text}")))
}

fn read_events(event: Value, fields: &Fields, rules: &Rules, cast: &Cast) -> Option<(Expected, String)> {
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
        if let Some(value) = fields.read(key, |value| read_field(key, value, rules, cast)) {
            subject += &format!("{} {key} = {value}", if wanted.len() == 1 { " with" } else { "," });
            wanted.push((key.to_owned(), value));
        }
    }
    Some((Expected::Events { fields: wanted, from, sums_items }, subject))
}

/// Names are checked, or a slip in one would make a `never` that cannot fail.
fn read_field(key: &str, value: Value, rules: &Rules, cast: &Cast) -> Option<serde_json::Value> {
    let names = &rules.names;
    let is_known = match key {
        "at" | "target" => return value.pos().map(|at| json!(at)),
        "count" => return value.count().map(|count| json!(count)),
        "npc" | "other" => cast.npc(value).is_some(),
        "team" => cast.team(value).is_some(),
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

//! The schema and the manual say what the reader reads: no more, and no less.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::files::orders::VERBS;
use crate::files::{STARTER, WORLDS, base_rules, from_text, schema};
use crate::rules::source::tables_asked_by;
use crate::rules::{INPUTS, STEPS};
use crate::sim::EVENT_FIELDS;
use crate::testing::load;
use crate::utility::Shape;

/// The keys of every sort of table. A reader asks for all of a table's keys, written or not, so it
/// is enough to show it one of each sort, however incomplete.
fn keys_read() -> BTreeSet<Vec<&'static str>> {
    let tables = |key: &str, names: &[&str]| {
        String::from_iter(names.iter().map(|name| format!("{{ {key} = '{name}' }},")))
    };
    let one_of_each = format!(
        "map.rows = '.'\norders = [{}]\nexpect = [{} {{ input = 'hour', exactly = 1 }}]\nrules.goals.g.steps = [{}]
        rules.goals.h.consider = [{{ input = 'hour' }}]",
        tables("do", &VERBS),
        tables("event", &EVENT_FIELDS.map(|(name, _)| name)),
        tables("do", &STEPS),
    );
    tables_asked_by(|| {
        for text in WORLDS.iter().map(|&(_, text)| text).chain([one_of_each.as_str()]) {
            from_text("test.toml", text, None).ok();
        }
    })
}

fn tables_in(schema: &Value) -> Vec<BTreeSet<&str>> {
    let own = schema
        .get("properties")
        .and_then(Value::as_object)
        .filter(|_| schema["additionalProperties"] == false);
    let own = own.map(|keys| {
        keys.keys().map(String::as_str).filter(|key| *key != "unset" && !key.starts_with("add_")).collect()
    });
    let children = schema
        .as_object()
        .into_iter()
        .flat_map(|it| it.values())
        .chain(schema.as_array().into_iter().flatten());
    own.into_iter().chain(children.flat_map(tables_in)).collect()
}

fn base_schema() -> Value {
    schema(&load("map.rows = '.'").world().rules)
}

#[test]
fn the_schema_has_exactly_the_keys_that_are_read() {
    let (read, schema) = (keys_read(), base_schema());
    let described = tables_in(&schema);
    for keys in &read {
        assert!(
            described.iter().any(|table| keys.iter().all(|key| table.contains(key))),
            "no table has all of {keys:?}"
        );
    }
    for table in &described {
        let read_in_it = read.iter().filter(|keys| keys.iter().all(|key| table.contains(key)));
        assert_eq!(&BTreeSet::from_iter(read_in_it.flatten().copied()), table);
    }
}

fn manual() -> String {
    [
        include_str!("../../../docs/worlds.md"),
        include_str!("../../../docs/rules.md"),
        include_str!("../../../docs/story.md"),
        include_str!("../../../docs/director.md"),
        include_str!("../../../docs/commands.md"),
    ]
    .concat()
}

#[test]
fn the_schema_accepts_every_example_and_refuses_mistakes() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("schema.json", base_schema()).unwrap();
    let compiled = compiler.compile("schema.json", &mut schemas).unwrap();
    let verdict = |text: &str| {
        schemas.validate(&toml::from_str(text).unwrap(), compiled).map_err(|error| format!("{error:#}"))
    };
    let (manual, base) = (manual(), base_rules());
    let examples = manual.split("```toml\n").skip(1).filter_map(|rest| rest.split("```").next());
    for text in WORLDS.iter().map(|&(_, text)| text).chain([STARTER, &base]).chain(examples) {
        assert_eq!(verdict(text), Ok(()));
    }
    for text in [
        "nmae = 'x'",
        "map.size = [1, 9999]",
        "npcs = [{ name = 'Ada' }]",
        "rules.goals.g.weight = 'high'",
        "rules.roles.r.add_job = []",
    ] {
        assert!(verdict(text).is_err(), "{text}");
    }
}

#[test]
fn the_manual_has_every_key_input_step_and_curve() {
    let manual = manual();
    let prose = String::from_iter(manual.split("```").step_by(2));
    let quoted = prose.split('`').skip(1).step_by(2);
    let words = BTreeSet::from_iter(
        quoted.flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_').chain(code.split(':'))),
    );
    let names = INPUTS
        .map(|input| input.trim_end_matches(':'))
        .into_iter()
        .chain(STEPS)
        .chain(VERBS)
        .chain(Shape::NAMED.map(|(name, _)| name));
    let missing = BTreeSet::from_iter(
        keys_read().into_iter().flatten().chain(names).filter(|name| !words.contains(name)),
    );
    assert!(missing.is_empty(), "{missing:?}");
}

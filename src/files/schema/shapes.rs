//! The few shapes that a schema is made of.

use serde::Serialize;
use serde_json::{Map, Value, json};

/// A key, its shape, and what it means.
pub type Key = (&'static str, Value, &'static str);

pub fn with(mut shape: Value, keyword: &str, value: impl Serialize) -> Value {
    shape[keyword] = json!(value);
    shape
}

/// With fixed keys.
pub fn table(keys: impl IntoIterator<Item = Key>) -> Value {
    let properties: Map<String, Value> = keys
        .into_iter()
        .map(|(key, shape, about)| (key.to_owned(), with(shape, "description", about)))
        .collect();
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

/// With keys that the author chooses.
pub fn by_name(each: Value) -> Value {
    json!({ "type": "object", "additionalProperties": each })
}

/// One of the schema's `definitions`. It is wrapped, because a description beside a `$ref` is ignored.
pub fn named(definition: &str) -> Value {
    json!({ "allOf": [{ "$ref": format!("#/definitions/{definition}") }] })
}

pub fn list(each: Value) -> Value {
    json!({ "type": "array", "items": each })
}

pub fn pair(each: Value) -> Value {
    json!({ "type": "array", "items": each, "minItems": 2, "maxItems": 2 })
}

pub fn either(shapes: impl IntoIterator<Item = Value>) -> Value {
    json!({ "anyOf": Vec::from_iter(shapes) })
}

pub fn text() -> Value {
    json!({ "type": "string" })
}

/// A sentence, or several to choose from.
pub fn tellings() -> Value {
    either([text(), list(text())])
}

/// Any text, with some to choose from.
pub fn suggesting<'a>(options: impl IntoIterator<Item = &'a str>) -> Value {
    either([words(options), text()])
}

pub fn words<'a>(options: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "enum": Vec::from_iter(options) })
}

pub fn word<T>(named: &[(&str, T)]) -> Value {
    words(named.iter().map(|(name, _)| *name))
}

pub fn flag() -> Value {
    json!({ "type": "boolean" })
}

pub fn number(least: f64, most: f64) -> Value {
    json!({ "type": "number", "minimum": least, "maximum": most })
}

pub fn any_number() -> Value {
    number(-1e6, 1e6)
}

pub fn not_negative() -> Value {
    number(0.0, 1e6)
}

pub fn share() -> Value {
    number(0.0, 1.0)
}

pub fn level() -> Value {
    number(0.0, 100.0)
}

pub fn whole(least: i64, most: i64) -> Value {
    json!({ "type": "integer", "minimum": least, "maximum": most })
}

pub fn count() -> Value {
    whole(0, 1_000_000)
}

pub fn positive() -> Value {
    whole(1, 1_000_000)
}

pub fn ticks() -> Value {
    whole(0, 1_000_000_000)
}

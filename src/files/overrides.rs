//! `--set KEY=VALUE`: changes to a world that are not written in its file.

use std::str::FromStr;

use crate::rules::Sections;
use crate::rules::declare::{Declared, Form};
use crate::rules::source::{Node, Problems, Sources, Value};

/// A dotted key of the world file, and its new value.
#[derive(Clone, Debug, PartialEq)]
pub struct Override {
    pub key: String,
    pub value: toml::Value,
}

/// A shell takes the quotes off a word, so one needs none.
fn parse_value(text: &str) -> Result<toml::Value, String> {
    let text = text.trim();
    let is_word = text.starts_with(char::is_alphabetic) && !text.contains(['"', '[', '{', '=']);
    text.parse().or_else(|error: toml::de::Error| match is_word {
        true => Ok(text.into()),
        false => Err(format!(
            "`{text}` is not a TOML value, such as 0.5, true, \"text\" or [1, 2]: {}",
            error.message()
        )),
    })
}

fn split(text: &str) -> Result<(String, &str), String> {
    let halves =
        text.split_once('=').filter(|(key, value)| !key.trim().is_empty() && !value.trim().is_empty());
    let (key, value) = halves.ok_or("write KEY=VALUE, as in rules.goals.eat.weight=0.6")?;
    Ok((key.trim().to_owned(), value))
}

impl FromStr for Override {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, value) = split(text)?;
        Ok(Self { key, value: parse_value(value)? })
    }
}

/// One key with each of several values, as `--vary` takes it.
#[derive(Clone, Debug)]
pub struct Variation(pub Vec<Override>);

impl FromStr for Variation {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (key, values) = split(text)?;
        let values = match format!("[{values}]").parse() {
            Ok(toml::Value::Array(values)) => values,
            _ => values.split(',').map(parse_value).collect::<Result<_, _>>()?,
        };
        if values.len() < 2 {
            return Err(
                "give at least two values to compare, as in rules.goals.eat.weight=0.5,0.8".to_owned()
            );
        }
        Ok(Self(values.into_iter().map(|value| Override { key: key.clone(), value }).collect()))
    }
}

impl std::fmt::Display for Override {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{} = {}", self.key, self.value)
    }
}

/// Makes the changes that are not to the rules. Gives the others, which wait until the rules are gathered.
pub(super) fn apply(
    overrides: &[Override],
    world: &mut Node,
    sources: &mut Sources,
    problems: &Problems,
) -> Vec<Node> {
    let mut of_rules = Vec::new();
    for change in overrides {
        let file = sources.add("--set", change.to_string());
        let Some(mut tree) = Node::parse(file, sources.text(file), problems) else { continue };
        match tree.extract("rules") {
            Some(rules) => of_rules.push(rules),
            None => world.assign(tree, problems),
        }
    }
    of_rules
}

pub(super) fn apply_to_rules(changes: Vec<Node>, rules: &mut Node, problems: &Problems) {
    for change in changes {
        if is_about_what_exists(Value::new(&change, problems), Value::new(rules, problems)) {
            rules.assign(change, problems);
        }
    }
}

/// In a file, a misspelt name would define something new. Here it could only go unnoticed, so it is refused.
fn is_about_what_exists(change: Value, rules: Value) -> bool {
    let Some(&(section, within)) = change.entries().first() else { return false };
    let section = section.folded().unwrap_or_default();
    let has_definitions =
        Sections::info().key(&section).is_some_and(|key| matches!(key.form, Form::ByName(..)));
    let Some((written, _)) = (has_definitions && within.is_table()).then(|| within.entries().pop()).flatten()
    else {
        return true;
    };
    let entries = rules.peek(&section).map(Value::entries).unwrap_or_default();
    let known = Vec::from_iter(entries.into_iter().filter_map(|(name, _)| name.folded()));
    let name = written.folded().unwrap_or_default();
    if known.contains(&name) {
        return true;
    }
    // An offer is tuned where it is written, which is easy to miss.
    let holder = ["objects", "items"].into_iter().filter(|_| section == "goals").find_map(|holders| {
        let mut entries = rules.peek(holders)?.entries().into_iter();
        let (holder, _) =
            entries.find(|(_, it)| it.peek("offers").and_then(|it| it.peek(&name)).is_some())?;
        Some(format!("rules.{holders}.{}.offers.{name}", holder.folded()?))
    });
    let message = format!("there is no `{name}` under `rules.{section}`");
    match holder {
        Some(path) => written.refuse(message, format!("it is an offer, at `{path}`")),
        None => written.unknown(message, &name, known.iter().map(String::as_str)),
    }
    .unwrap_or(false)
}

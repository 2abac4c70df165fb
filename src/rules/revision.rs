//! Telling a change in how things are scored from a change in how they are done. Only the second
//! has to restart what is under way.

use serde_json::Value as Json;

use super::tuning::lookup;
use super::{GoalId, Rules};

/// The keys that an activity under way does not rest on.
const HARMLESS: [&str; 21] = [
    "about",
    "appeal",
    "bark",
    "ceiling",
    "colour",
    "combine",
    "consider",
    "cost",
    "cost_per_tile",
    "distance",
    "doing",
    "excuses",
    "fills",
    "glyph",
    "modifiers",
    "opinion",
    "perceived",
    "social",
    "symbol",
    "tale",
    "weight",
];

/// The definitions that any plan may rest on, whatever its goal.
const SHARED: [&str; 4] = ["actions", "recipes", "items", "objects"];

/// How one set of rules has things done.
pub struct Conduct<'a> {
    rules: &'a Rules,
    definitions: Json,
}

/// A definition without what is harmless, or its offers, which are goals in their own right.
fn essence(definition: &Json) -> Json {
    let matters = |key: &String| key != "offers" && !HARMLESS.contains(&key.as_str());
    let kept = definition.as_object().into_iter().flatten().filter(|(key, _)| matters(key));
    kept.map(|(key, value)| match value {
        Json::Array(effects) if key == "effects" => (key.clone(), effects.iter().map(essence).collect()),
        _ => (key.clone(), value.clone()),
    })
    .collect()
}

impl<'a> Conduct<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self { rules, definitions: rules.definitions() }
    }

    /// The goals that `new` would have done in another way, or not at all.
    pub fn changed_by(&self, new: &Conduct) -> Vec<GoalId> {
        let differs = |path: &[String]| {
            lookup(&self.definitions, path).map(essence) != lookup(&new.definitions, path).map(essence)
        };
        let is_all_affected = SHARED.iter().any(|&section| {
            let mut names = self.definitions[section].as_object().into_iter().flatten();
            names.any(|(name, _)| differs(&[section.to_owned(), name.clone()]))
        });
        self.rules.goals.ids().filter(|&goal| is_all_affected || differs(&self.rules.path_of(goal))).collect()
    }
}

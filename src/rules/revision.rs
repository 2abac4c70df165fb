//! Telling a change in how things are scored from a change in how they are done. Only the second
//! has to restart what is under way.

use serde_json::Value as Json;

use super::compile::Sections;
use super::declare::{Declared, Form, TableInfo};
use super::goals::{GoalKeys, OfferKeys};
use super::tuning::lookup;
use super::{GoalId, Rules};

/// The sections that any plan may rest on, whatever its goal.
const SHARED: [&str; 4] = ["actions", "recipes", "items", "objects"];

/// One set of rules as it is written, for comparing with another.
pub struct Definitions<'a> {
    rules: &'a Rules,
    definitions: Json,
}

/// The table that the entries of a section or a list are.
fn table_of_each(form: &Form) -> Option<TableInfo> {
    match form {
        Form::List(each, _) | Form::ByName(_, each) if let Form::Table(table) = **each => Some(table()),
        _ => None,
    }
}

/// A definition without the keys that are declared harmless.
fn essence(definition: &Json, table: &TableInfo) -> Json {
    let keys = table.all_keys();
    let kept = definition.as_object().into_iter().flatten().filter_map(|(name, value)| {
        let key = keys.iter().find(|key| key.name == name && !key.is_harmless)?;
        Some(match (value, table_of_each(&key.form)) {
            (Json::Array(list), Some(each)) => {
                (name.clone(), list.iter().map(|it| essence(it, &each)).collect())
            }
            _ => (name.clone(), value.clone()),
        })
    });
    kept.collect()
}

impl<'a> Definitions<'a> {
    pub fn of(rules: &'a Rules) -> Self {
        Self { rules, definitions: rules.definitions() }
    }

    /// The goals that `new` would have done in another way, or not at all.
    pub fn changed_by(&self, new: &Definitions) -> Vec<GoalId> {
        let differs = |path: &[String], table: &TableInfo| {
            let [before, after] =
                [self, new].map(|it| lookup(&it.definitions, path).map(|it| essence(it, table)));
            before != after
        };
        let is_all_affected = SHARED.iter().any(|&section| {
            let table = Sections::info().key(section).and_then(|key| table_of_each(&key.form));
            let mut names = self.definitions[section].as_object().into_iter().flatten();
            table.is_some_and(|table| {
                names.any(|(name, _)| differs(&[section.to_owned(), name.clone()], &table))
            })
        });
        let (of_goals, of_offers) = (GoalKeys::info(), OfferKeys::info());
        let is_affected = |&goal: &GoalId| {
            let table = if self.rules.goals[goal].offer.is_some() { &of_offers } else { &of_goals };
            is_all_affected || differs(&self.rules.path_of(goal), table)
        };
        self.rules.goals.ids().filter(is_affected).collect()
    }
}

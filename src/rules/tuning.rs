//! Changes made to the rules from within the game. They are kept apart from what the files say, as
//! one more rules file, so that they can be undone, written out, or kept across a reload.

use std::sync::Arc;

use serde::Serialize;
use serde_json::Value as Json;

use super::source::{Node, Problems, Sources};
use super::{GoalId, Rules, TargetSpec};

/// A key of a definition, from its section down: `goals`, `eat`, `weight`.
pub(super) type KeyPath = Vec<String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Tuning(Vec<(KeyPath, Json)>);

pub(super) fn lookup<'a>(tree: &'a Json, path: &[String]) -> Option<&'a Json> {
    path.iter().try_fold(tree, |table, key| table.get(key))
}

impl From<Vec<(KeyPath, Json)>> for Tuning {
    fn from(changes: Vec<(KeyPath, Json)>) -> Self {
        Self(changes)
    }
}

impl Tuning {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What is changed: "goals.eat.weight".
    pub fn keys(&self) -> Vec<String> {
        self.0.iter().map(|(path, _)| path.join(".")).collect()
    }

    pub(super) fn with(&self, path: &KeyPath, value: Option<Json>) -> Self {
        let mut changes = self.0.clone();
        changes.retain(|(changed, _)| changed != path);
        changes.extend(value.map(|value| (path.clone(), value)));
        changes.sort_by(|a, b| a.0.cmp(&b.0));
        Self(changes)
    }

    /// As a rules file.
    pub fn to_toml(&self) -> String {
        let key = |name: &String| match name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
            true => name.clone(),
            false => super::source::quoted_key(name),
        };
        let (mut text, mut last_table) = (String::new(), None);
        for (path, value) in &self.0 {
            let (Some((name, table)), Ok(value)) = (path.split_last(), toml::Value::try_from(value)) else {
                continue;
            };
            if last_table.replace(table) != Some(table) {
                text += &format!("\n[rules.{}]\n", Vec::from_iter(table.iter().map(key)).join("."));
            }
            text += &match value {
                toml::Value::Array(list) => {
                    format!(
                        "{} = [\n{}]\n",
                        key(name),
                        String::from_iter(list.iter().map(|it| format!("  {it},\n")))
                    )
                }
                value => format!("{} = {value}\n", key(name)),
            };
        }
        text
    }
}

impl Rules {
    /// From the merged text that a save or a reload carries. It gives the first error, if any.
    pub fn from_text(text: &str, tuning: &Tuning) -> Result<Arc<Self>, String> {
        Arc::new(Self { text: text.into(), ..compile(text, "")? }).tuned(tuning)
    }

    /// These rules with another tuning in place of their own.
    pub fn tuned(self: &Arc<Self>, tuning: &Tuning) -> Result<Arc<Self>, String> {
        let untuned = Arc::clone(self.untuned.as_ref().unwrap_or(self));
        if tuning.is_empty() {
            return Ok(untuned);
        }
        let (text, rules) = (Arc::clone(&self.text), compile(&self.text, &tuning.to_toml())?);
        Ok(Arc::new(Self { text, tuning: tuning.clone(), untuned: Some(untuned), ..rules }))
    }

    /// These rules without the incidents that are set for a certain tick.
    pub fn unscheduled(self: &Arc<Self>) -> Result<Arc<Self>, String> {
        let unset = ["story", "unset"].map(str::to_owned).to_vec();
        match self.story.schedule.is_empty() {
            true => Ok(Arc::clone(self)),
            false => self.tuned(&self.tuning.with(&unset, Some(vec!["schedule"].into()))),
        }
    }

    /// New text from the files. What was tuned stays so, unless the files have changed that very key.
    pub fn reloaded(&self, text: &str) -> Result<Arc<Self>, String> {
        let (old, new) = (parse(&self.text), parse(text));
        let mut kept = self.tuning.clone();
        kept.0.retain(|(path, _)| {
            let is_defined = path.split_last().is_some_and(|(_, table)| lookup(&new, table).is_some());
            is_defined && lookup(&old, path) == lookup(&new, path)
        });
        Self::from_text(text, &kept).or_else(|_| Self::from_text(text, &Tuning::default()))
    }

    /// Every definition as it is written, tuning and all.
    pub(super) fn definitions(&self) -> Json {
        let mut tree = parse(&self.text);
        for (path, value) in &self.tuning.0 {
            let Some((name, table)) = path.split_last() else { continue };
            if let Some(Json::Object(table)) =
                table.iter().try_fold(&mut tree, |table, key| table.get_mut(key))
            {
                table.insert(name.clone(), value.clone());
            }
        }
        tree
    }

    /// The same, as TOML.
    pub fn as_table(&self) -> toml::Table {
        toml::Table::try_from(self.definitions()).unwrap_or_default()
    }

    /// Where a goal or an offer is defined.
    pub fn path_of(&self, id: GoalId) -> KeyPath {
        let goal = &self.goals[id];
        let path = match goal.target {
            TargetSpec::Object { kind, .. } if goal.offer.is_some() => {
                vec!["objects", &self.names.kinds[kind], "offers", &goal.name]
            }
            TargetSpec::Item { goods, .. } if goal.offer.is_some() => {
                vec!["items", &self.names.goods[goods], "offers", &goal.name]
            }
            _ => vec!["goals", &goal.name],
        };
        path.into_iter().map(str::to_owned).collect()
    }

    /// The tuning that these rules have, with another weight for one goal.
    pub fn with_weight(&self, id: GoalId, weight: f32) -> Tuning {
        let path = [self.path_of(id), vec!["weight".to_owned()]].concat();
        self.tuning.with(&path, Some(crate::base::text::tidy(weight).into()))
    }
}

pub(super) fn parse(text: &str) -> Json {
    toml::from_str(text).unwrap_or_default()
}

fn compile(text: &str, rules_file: &str) -> Result<Rules, String> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let mut read = |text: &str| Node::parse(sources.add_built_in("rules", ""), text, &problems);
    let rules = read(text).zip(read(rules_file)).map(|(mut tree, mut file)| {
        tree.merge(file.extract("rules").unwrap_or_else(Node::empty_table), &problems);
        Rules::compile(&tree, &problems)
    });
    rules.filter(|_| !problems.has_errors()).ok_or_else(|| problems.first_error().unwrap_or_default())
}

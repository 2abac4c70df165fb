//! The keys of one NPC or object, as a few lines that can be typed over.

use toml_edit::{InlineTable, Item, TableLike, Value};

use super::document::{self, List};
use super::page::Page;
use crate::base::Pos;
use crate::base::text::spaced;
use crate::rules::Rules;

/// How a key's value is typed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Typed {
    Text,
    /// "cook, healer", or with a word or a number after each.
    Names,
    /// "10 wood, 2 bread".
    Amounts,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Detail {
    pub key: &'static str,
    pub example: &'static str,
    pub text: String,
    typed: Typed,
}

const OF_NPCS: &[(&str, Typed, &str)] = &[
    ("name", Typed::Text, "Ada"),
    ("team", Typed::Text, "colony, or any other name"),
    ("age", Typed::Text, "adult"),
    ("roles", Typed::Names, "gatherer, cook"),
    ("traits", Typed::Names, "brave, lazy"),
    ("carries", Typed::Amounts, "2 bread, 1 spear"),
    ("backstory", Typed::Text, "a sentence or two"),
];
const OF_OBJECTS: &[(&str, Typed, &str)] = &[
    ("team", Typed::Text, "colony, or none for a wild one"),
    ("holds", Typed::Amounts, "10 wood, 4 bread"),
    ("owner", Typed::Text, "someone's name"),
];

fn shown(item: &Item, typed: Typed) -> String {
    let plain = |value: &Value| {
        value.as_str().map_or_else(|| value.clone().decorated("", "").to_string(), str::to_owned)
    };
    let parts: Vec<String> =
        match (item.as_table_like(), item.as_array()) {
            (Some(table), _) => {
                let pairs = table.iter().filter_map(|(name, it)| Some((name, plain(it.as_value()?))));
                pairs
                    .map(|(name, it)| {
                        if typed == Typed::Amounts { format!("{it} {name}") } else { format!("{name} {it}") }
                    })
                    .collect()
            }
            (_, Some(list)) => list.iter().map(plain).collect(),
            _ => Vec::from_iter(item.as_value().map(plain)),
        };
    parts.join(", ")
}

/// Names are not checked here, since reading the world will do that.
fn parsed(Detail { text, typed, .. }: &Detail, rules: &Rules) -> Option<Value> {
    let is_setting = |word: &&str| word.parse::<f64>().is_ok() || ["high", "normal", "low"].contains(word);
    let parts = Vec::from_iter(text.split(',').filter(|part| !part.trim().is_empty()).map(|part| {
        let (settings, words): (Vec<&str>, Vec<&str>) = part.split_whitespace().partition(is_setting);
        let said = crate::base::text::fold(&words.join(" "));
        // "20 loaves" is bread.
        let item = rules
            .items
            .values()
            .find(|it| *typed == Typed::Amounts && [&it.singular, &it.plural].contains(&&said));
        let name = item
            .filter(|_| rules.names.items.find(&said).is_none())
            .map_or(words.join("_"), |it| it.name.clone());
        (name, settings.first().map(|&word| word.parse::<Value>().unwrap_or_else(|_| word.into())))
    }));
    let usual = parts
        .iter()
        .find_map(|(_, setting)| setting.as_ref())
        .map(|it| if it.is_str() { "normal".into() } else { Value::from(1) });
    Some(match (typed, usual) {
        _ if parts.is_empty() => return None,
        (Typed::Text, _) => text.trim().into(),
        (Typed::Names, None) => parts.into_iter().map(|(name, _)| name).collect(),
        (_, usual) => {
            let usual = usual.unwrap_or(1.into());
            InlineTable::from_iter(
                parts.into_iter().map(|(name, setting)| (name, setting.unwrap_or(usual.clone()))),
            )
            .into()
        }
    })
}

impl Page<'_> {
    /// The entry of whoever is at a place, or else of the object there. One that is drawn is given an entry in its place.
    pub fn entry_at(&mut self, at: Pos) -> Option<(String, &mut dyn TableLike)> {
        let world = self.world;
        if let Some((_, npc)) = world.living().filter(|(_, npc)| npc.at == at).last() {
            return Some((npc.name.to_string(), List::of(&mut self.document, "npcs").at(at)?));
        }
        let (_, object) = world.object_at(at)?;
        if self.listed.insert(object.at) {
            self.clear(&[object.at].into());
            self.list_object(object.at, object.kind, object.facing, object.team);
        }
        Some((
            spaced(&world.rules.kinds[object.kind].name),
            List::of(&mut self.document, "objects").at(object.at)?,
        ))
    }

    /// The name and the editable details of what is at a place.
    pub fn details(&mut self, at: Pos) -> Option<(String, Vec<Detail>)> {
        let (title, entry) = self.entry_at(at)?;
        let keys = if document::get(entry, "kind").is_some() { OF_OBJECTS } else { OF_NPCS };
        let detail = |&(key, typed, example)| Detail {
            key,
            example,
            typed,
            text: document::get(entry, key).map(|it| shown(it, typed)).unwrap_or_default(),
        };
        Some((title, keys.iter().map(detail).collect()))
    }

    /// Only the keys that have been typed over are written.
    pub fn set_details(&mut self, at: Pos, details: &[Detail]) -> Option<()> {
        let (_, before) = self.details(at)?;
        for detail in details.iter().filter(|detail| !before.contains(detail)) {
            let value = parsed(detail, &self.world.rules);
            document::set(self.entry_at(at)?.1, detail.key, value);
            if detail.key == "team" {
                self.add_team(&detail.text);
            }
        }
        Some(())
    }

    /// Adds a team, unless there is one of that name.
    pub fn add_team(&mut self, name: &str) -> Option<()> {
        let name = crate::base::text::fold(name);
        let is_new = !["", "none"].contains(&name.as_str())
            && self.world.state.teams.values().all(|team| team.name != name);
        is_new.then(|| {
            document::table(document::table(self.document.as_table_mut(), "teams")?, &name).map(drop)
        })?
    }
}

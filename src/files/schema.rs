//! A JSON Schema of world files, for editors. It is made from the declarations that the reader uses.

use serde_json::{Map, Value as Json, json};

use super::world_file::WorldKeys;
use crate::base::text::tidy;
use crate::inspect::EVENT_FIELDS;
use crate::rules::declare::{Absent, Declared, Form, KeyInfo, TableInfo, VariantInfo};
use crate::rules::{Rules, Sections, Vocabulary};

/// `base` supplies the names that an editor suggests.
pub fn schema(base: &Rules) -> Json {
    let mut writer = Writer { names: &base.names, definitions: Map::new(), is_merged: false };
    let mut root = writer.table(&WorldKeys::info());
    for field in
        EVENT_FIELDS.iter().flat_map(|(_, fields)| *fields).map(|it| super::expectations::key_for(it))
    {
        writer.definitions["table-expectation"]["properties"][field]["description"] =
            json!("Only the events that have this count.");
    }
    root["$schema"] = json!("http://json-schema.org/draft-07/schema#");
    root["title"] = json!("Hearthmind world");
    root["definitions"] = writer.definitions.into();
    root
}

struct Writer<'a> {
    names: &'a Vocabulary,
    definitions: Map<String, Json>,
    /// Within `[rules]`, where a file may change part of a definition. No key is required there, and a
    /// table also takes `unset`, and `add_KEY` for each list.
    is_merged: bool,
}

impl Writer<'_> {
    /// Writes a shape under `definitions` unless it is there already, and refers to it.
    fn defined(&mut self, sort: &str, title: &str, write: impl FnOnce(&mut Self) -> Json) -> Json {
        let name = format!("{sort}-{}", title.to_lowercase().replace(' ', "-"));
        if !self.definitions.contains_key(&name) {
            // It may contain itself, so its place is taken first.
            self.definitions.insert(name.clone(), Json::Null);
            self.definitions[&name] = write(self);
        }
        // A description beside a bare `$ref` would be ignored.
        json!({ "anyOf": [{ "$ref": format!("#/definitions/{name}") }] })
    }

    fn form(&mut self, form: &Form) -> Json {
        match form {
            Form::Flag => json!({ "type": "boolean" }),
            Form::Text => json!({ "type": "string" }),
            Form::Number(least, most) => {
                json!({ "type": "number", "minimum": tidy(*least), "maximum": tidy(*most) })
            }
            Form::Whole(least, most) => json!({ "type": "integer", "minimum": least, "maximum": most }),
            Form::Word(words) => json!({ "enum": words }),
            Form::Name(what, known) => self.defined("name", what, |writer| match known(writer.names) {
                none if none.is_empty() => json!({ "type": "string" }),
                known => json!({ "anyOf": [{ "enum": known }, { "type": "string" }] }),
            }),
            Form::Variant(variants) => {
                let known = variants().into_iter().map(|VariantInfo { names, help, bounds, .. }| {
                    let reads = bounds.map_or(String::new(), |bounds| format!(" It reads {bounds}."));
                    json!({ "enum": names, "description": format!("{help}{reads}") })
                });
                json!({ "anyOf": Vec::from_iter(known.chain([json!({ "type": "string" })])) })
            }
            Form::List(each, None) => json!({ "type": "array", "items": self.form(each) }),
            Form::List(each, Some(most)) => {
                json!({ "type": "array", "items": self.form(each), "maxItems": most })
            }
            Form::Pair(each, _) => {
                json!({ "type": "array", "items": self.form(each), "minItems": 2, "maxItems": 2 })
            }
            Form::ByName(key, each) => {
                let (key, each) = (self.form(key), self.form(each));
                json!({ "type": "object", "propertyNames": key, "properties": self.unset(), "additionalProperties": each })
            }
            Form::Either(forms) => {
                json!({ "anyOf": Vec::from_iter(forms.iter().map(|form| self.form(form))) })
            }
            Form::Table(table) => self.defined("table", table().title, |writer| writer.table(&table())),
            Form::Named(title, form) => self.defined("any", title, |writer| writer.form(&form())),
        }
    }

    fn unset(&self) -> Map<String, Json> {
        let unset = json!({ "type": "array", "items": { "type": "string" }, "description": "Keys to remove from what earlier rules say." });
        self.is_merged.then(|| ("unset".to_owned(), unset)).into_iter().collect()
    }

    fn table(&mut self, table: &TableInfo) -> Json {
        let was_merged = self.is_merged;
        self.is_merged |= table.title == Sections::info().title;
        let (keys, mut properties) = (table.all_keys(), self.unset());
        for key in &keys {
            for name in [Some(key.name), key.alias].into_iter().flatten() {
                // Several steps or orders can have a key of one name.
                let declarations = Vec::from_iter(
                    keys.iter().filter(|other| other.name == name || other.alias == Some(name)),
                );
                properties.insert(name.to_owned(), self.key(&declarations));
            }
            if self.is_merged && takes_list(&key.form) {
                let description = format!("Appends to `{}`.", key.name);
                properties.insert(
                    format!("add_{}", key.name),
                    json!({ "type": "array", "description": description }),
                );
            }
        }
        let required = table.common_keys().into_iter().filter(|key| matches!(key.absent, Absent::Refused));
        let required = Vec::from_iter(required.map(|key| key.name).filter(|_| !self.is_merged));
        self.is_merged = was_merged;
        json!({ "type": "object", "description": table.about, "properties": properties, "required": required, "additionalProperties": false })
    }

    fn key(&mut self, declarations: &[&KeyInfo]) -> Json {
        let (mut shapes, mut helps) = (Vec::new(), Vec::new());
        for key in declarations {
            let shape = self.form(&key.form);
            shapes.extend((!shapes.contains(&shape)).then_some(shape));
            helps.extend((!helps.contains(&key.help)).then_some(key.help));
        }
        let mut shape = if shapes.len() == 1 { shapes.remove(0) } else { json!({ "anyOf": shapes }) };
        shape["description"] = json!(helps.join(" "));
        if let [KeyInfo { absent: Absent::Default(default), .. }] = declarations {
            shape["default"] = json!(default);
        }
        shape
    }
}

fn takes_list(form: &Form) -> bool {
    match form {
        Form::List(..) => true,
        Form::Either(forms) => forms.iter().any(takes_list),
        Form::Named(_, form) => takes_list(&form()),
        _ => false,
    }
}

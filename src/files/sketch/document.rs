//! Changing a world file's TOML in place, so that its comments, its order and its rules stay as the author wrote them.

use toml_edit::{ArrayOfTables, DocumentMut, InlineTable, Item, Table, TableLike, Value};

use crate::base::Pos;
use crate::base::text::fold;

/// A key as the file spells it, since letter case does not tell keys apart.
fn spelling(table: &dyn TableLike, key: &str) -> String {
    table.iter().map(|(written, _)| written).find(|written| fold(written) == key).unwrap_or(key).to_owned()
}

pub fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&spelling(table, key))
}

/// A comment after the old value stays. `None` takes the key out.
pub fn set(table: &mut dyn TableLike, key: &str, value: Option<Value>) {
    let key = spelling(table, key);
    match (value, table.get_mut(&key).and_then(Item::as_value_mut)) {
        (Some(mut new), Some(old)) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        (Some(new), None) => _ = table.insert(&key, new.into()),
        (None, _) => _ = table.remove(&key),
    }
}

/// It is made if there is none.
pub fn table<'a>(within: &'a mut dyn TableLike, key: &str) -> Option<&'a mut dyn TableLike> {
    let key = spelling(within, key);
    if !within.contains_key(&key) {
        let mut new = Table::new();
        new.set_implicit(key == "teams");
        within.insert(&key, new.into());
    }
    within.get_mut(&key)?.as_table_like_mut()
}

pub fn pair(first: i32, second: i32) -> Value {
    Value::from_iter([first, second].map(i64::from))
}

pub fn place_of(entry: &dyn TableLike) -> Option<Pos> {
    let [x, y] = [0, 1].map(|axis| {
        let part = get(entry, "at")?.as_array()?.get(axis)?;
        part.as_integer().or(part.as_float().map(|number| number as i64))
    });
    Some(Pos::new(x? as i32, y? as i32))
}

/// A list such as `npcs` is written either as `[[npcs]]` tables, or as one array.
pub struct List<'a> {
    document: &'a mut DocumentMut,
    key: String,
}

impl<'a> List<'a> {
    pub fn of(document: &'a mut DocumentMut, key: &str) -> Self {
        Self { key: spelling(document.as_table(), key), document }
    }

    pub fn entries(self) -> Vec<&'a mut dyn TableLike> {
        match self.document.get_mut(&self.key) {
            Some(Item::ArrayOfTables(tables)) => tables.iter_mut().map(|table| table as _).collect(),
            Some(Item::Value(Value::Array(values))) => {
                values.iter_mut().filter_map(|it| Some(it.as_inline_table_mut()? as _)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The last that is at a place.
    pub fn at(self, at: Pos) -> Option<&'a mut dyn TableLike> {
        self.entries().into_iter().rfind(|entry| place_of(*entry) == Some(at))
    }

    pub fn push(self, entry: InlineTable) {
        match self.document.entry(&self.key).or_insert(ArrayOfTables::new().into()) {
            Item::ArrayOfTables(tables) => tables.push(entry.into_table()),
            Item::Value(Value::Array(values)) => {
                values.push_formatted(Value::from(entry).decorated("\n  ", ""));
                values.set_trailing_comma(true);
                values.set_trailing(
                    values.trailing().as_str().filter(|text| text.contains('\n')).unwrap_or("\n").to_owned(),
                );
            }
            _ => {}
        }
    }

    /// The comments above an entry may be about more than that one, so they are kept, at the end of the file.
    pub fn remove(self, is_doomed: impl Fn(Pos) -> bool) {
        let mut comments = String::new();
        let mut stays = |entry: &dyn TableLike, above: &toml_edit::Decor| {
            let goes = place_of(entry).is_some_and(&is_doomed);
            let lines =
                above.prefix().and_then(|text| text.as_str()).filter(|_| goes).unwrap_or_default().lines();
            comments.extend(lines.filter(|line| line.contains('#')).map(|line| format!("{}\n", line.trim())));
            !goes
        };
        match self.document.get_mut(&self.key) {
            Some(Item::ArrayOfTables(tables)) => tables.retain(|table| stays(table, table.decor())),
            Some(Item::Value(Value::Array(values))) => {
                values.retain(|it| it.as_inline_table().is_none_or(|entry| stays(entry, it.decor())))
            }
            _ => {}
        }
        if !comments.is_empty() {
            let trailing = format!("{}\n{comments}", self.document.trailing().as_str().unwrap_or_default());
            self.document.set_trailing(trailing);
        }
    }
}

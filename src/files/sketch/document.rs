//! Changing a world file's TOML in place, so that its comments, its order and its rules stay as the author wrote them.

use toml_edit::{Array, ArrayOfTables, DocumentMut, InlineTable, Item, RawString, Table, TableLike, Value};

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

/// Sets one key in place of another, whose comments go above it.
pub fn replace(table: &mut dyn TableLike, old: &str, new: &str, value: Value) {
    let comments = comments_of_key(table, &spelling(table, old));
    set(table, old, None);
    set(table, new, Some(value));
    if let Some(mut key) = table.key_mut(new).filter(|_| !comments.is_empty()) {
        key.leaf_decor_mut().set_prefix(comments);
    }
}

/// The table under `key`, which is created if there is none.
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
                let (beside_last, below) = split_line(values.trailing().as_str());
                values.push_formatted(Value::from(entry).decorated(format!("{beside_last}\n  "), ""));
                values.set_trailing_comma(true);
                values.set_trailing(if below.is_empty() { "\n".to_owned() } else { below });
            }
            _ => {}
        }
    }

    /// An entry's comments may be about more than that one, so they are kept, at the end of the file.
    pub fn remove(self, is_doomed: impl Fn(Pos) -> bool) {
        let (mut comments, goes) =
            (String::new(), |entry: &dyn TableLike| place_of(entry).is_some_and(&is_doomed));
        match self.document.get_mut(&self.key) {
            Some(Item::ArrayOfTables(tables)) => {
                tables.iter().filter(|table| goes(*table)).for_each(|it| comments += &comments_of_table(it));
                tables.retain(|table| !goes(table));
            }
            Some(Item::Value(Value::Array(values))) => {
                for place in (0..values.len()).rev() {
                    if values.get(place).and_then(Value::as_inline_table).is_some_and(|entry| goes(entry)) {
                        comments.insert_str(0, &remove_element(values, place));
                    }
                }
            }
            _ => {}
        }
        if !comments.is_empty() {
            let trailing = format!("{}\n{comments}", self.document.trailing().as_str().unwrap_or_default());
            self.document.set_trailing(trailing);
        }
    }
}

/// Gives its comments. The comment beside an element is held as the first line of what comes before the next.
fn remove_element(values: &mut Array, place: usize) -> String {
    let mut gone = values.remove(place);
    let (beside_previous, above) = split_line(gone.decor().prefix().and_then(RawString::as_str));
    let (beside, rest) = split_line(match values.get(place) {
        Some(next) => next.decor().prefix().and_then(RawString::as_str),
        None => values.trailing().as_str(),
    });
    let joined = if rest.is_empty() && !above.is_empty() {
        format!("{beside_previous}\n")
    } else {
        beside_previous + &rest
    };
    match values.get_mut(place) {
        Some(next) => next.decor_mut().set_prefix(joined),
        None => values.set_trailing(joined),
    }
    gone.decor_mut().set_prefix(format!("{above}\n{beside}"));
    comments_of_value(&gone)
}

/// The rest of the line, and the lines after it, which begin with their line break.
fn split_line(text: Option<&str>) -> (String, String) {
    let text = text.unwrap_or_default();
    let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
    (first.to_owned(), rest.to_owned())
}

/// One to a line.
fn comments_in(blank: Option<&RawString>) -> String {
    let lines = blank.and_then(RawString::as_str).unwrap_or_default().lines();
    lines.filter(|line| line.contains('#')).map(|line| format!("{}\n", line.trim())).collect()
}

fn comments_of_value(value: &Value) -> String {
    let inside = match value {
        Value::Array(values) => {
            String::from_iter(values.iter().map(comments_of_value)) + &comments_in(Some(values.trailing()))
        }
        Value::InlineTable(table) => table.iter().map(|(key, _)| comments_of_key(table, key)).collect(),
        _ => String::new(),
    };
    comments_in(value.decor().prefix()) + &inside + &comments_in(value.decor().suffix())
}

fn comments_of_table(table: &Table) -> String {
    let inside = String::from_iter(table.iter().map(|(key, _)| comments_of_key(table, key)));
    comments_in(table.decor().prefix()) + &comments_in(table.decor().suffix()) + &inside
}

fn comments_of_key(table: &dyn TableLike, key: &str) -> String {
    let above = comments_in(table.key(key).and_then(|key| key.leaf_decor().prefix()));
    match table.get(key) {
        Some(Item::Value(value)) => above + &comments_of_value(value),
        Some(Item::Table(table)) => above + &comments_of_table(table),
        _ => above,
    }
}

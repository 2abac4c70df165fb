//! Reading a table whose keys are fixed.

use std::cell::{Cell, RefCell};

use super::Value;

/// When dropped, reports each key that no one asked for, so that nothing is silently ignored.
pub struct Fields<'a> {
    pub table: Value<'a>,
    asked: RefCell<Vec<&'static str>>,
    is_abandoned: Cell<bool>,
}

impl<'a> Fields<'a> {
    pub(super) fn of(table: Value<'a>) -> Self {
        Self { table, asked: RefCell::default(), is_abandoned: Cell::new(false) }
    }

    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        self.table.peek(key)
    }

    pub fn read<T>(&self, key: &'static str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub fn require<T>(&self, key: &'static str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        match self.get(key) {
            None if self.table.is_table() => self.table.refuse(
                format!("`{key}` is missing"),
                format!("add a line here: {key} = {}", example_of(key)),
            ),
            value => value.and_then(read),
        }
    }

    pub fn flag(&self, key: &'static str) -> bool {
        self.read(key, Value::flag).unwrap_or(false)
    }

    pub fn text(&self, key: &'static str) -> String {
        self.read(key, Value::text).unwrap_or_default()
    }

    /// The items of a list that may be absent.
    pub fn each<T>(&self, key: &'static str, read: impl FnMut(Value<'a>) -> Option<T>) -> Vec<T> {
        self.get(key).map(Value::list).unwrap_or_default().into_iter().filter_map(read).collect()
    }

    /// As [`Self::each`], for a list whose length would otherwise be a way to stall a tick.
    pub fn few<T>(&self, key: &'static str, most: usize, read: impl FnMut(Value<'a>) -> Option<T>) -> Vec<T> {
        let list = self.get(key).map(Value::list).unwrap_or_default();
        if let Some(extra) = list.get(most) {
            extra.error(format!("`{key}` can list at most {most}"), "remove this one and those after it");
        }
        list.into_iter().take(most).filter_map(read).collect()
    }

    /// The entries of a table that may be absent.
    pub fn pairs<K, V>(
        &self,
        key: &'static str,
        read_key: impl Fn(Value<'a>) -> Option<K>,
        read_value: impl Fn(Value<'a>) -> Option<V>,
    ) -> Vec<(K, V)> {
        let entries = self.get(key).map(Value::distinct_entries).unwrap_or_default();
        entries.into_iter().filter_map(|(key, value)| read_key(key).zip(read_value(value))).collect()
    }

    /// Stops checking keys, for when an earlier mistake makes it unclear which ones belong.
    pub fn abandon<T>(&self) -> Option<T> {
        self.is_abandoned.set(true);
        None
    }
}

impl Drop for Fields<'_> {
    fn drop(&mut self) {
        if self.is_abandoned.get() || !self.table.is_table() {
            return;
        }
        let (asked, mut seen) = (self.asked.get_mut(), Vec::new());
        note_asked(asked);
        for (key, _) in self.table.entries() {
            let Some(name) = key.folded() else { continue };
            if !asked.contains(&name.as_str()) {
                let known =
                    asked.iter().enumerate().filter(|&(place, known)| !asked[..place].contains(known));
                let meant = if name == "needs" && asked.contains(&"motives") { "motives" } else { &name };
                key.unknown::<()>(
                    format!("unknown key `{name}`"),
                    meant,
                    Vec::from_iter(known.map(|(_, known)| *known)),
                );
            } else if seen.contains(&name) {
                key.error(format!("`{name}` is written twice"), "letter case does not tell keys apart");
            } else {
                seen.push(name);
            }
        }
    }
}

fn example_of(key: &str) -> &'static str {
    match key {
        "at" => "[x, y]",
        "by" | "count" | "opinion" => "NUMBER",
        "hours" => "[from, to]",
        "makes" => "{ ITEM = COUNT }",
        "points" => "[[0, 0], [1, 1]]",
        _ => "\"…\"",
    }
}

#[cfg(not(test))]
fn note_asked(_: &[&'static str]) {}

#[cfg(test)]
pub use asked::{note_asked, tables_asked_by};

/// Lets tests hold the schema and the manual to the keys that are really read.
#[cfg(test)]
mod asked {
    use std::cell::RefCell;
    use std::collections::BTreeSet;

    type Tables = BTreeSet<Vec<&'static str>>;

    thread_local! {
        static TABLES: RefCell<Option<Tables>> = const { RefCell::new(None) };
    }

    pub fn note_asked(keys: &[&'static str]) {
        TABLES.with_borrow_mut(|tables| tables.as_mut().map(|tables| tables.insert(keys.to_vec())));
    }

    pub fn tables_asked_by(reading: impl FnOnce()) -> Tables {
        TABLES.set(Some(Tables::new()));
        reading();
        TABLES.take().unwrap()
    }
}

//! Reading a table whose keys are fixed.

use std::cell::{Cell, RefCell};

use super::Value;

/// When dropped, reports each key that no one asked for, so that nothing is silently ignored.
pub struct Fields<'a> {
    pub table: Value<'a>,
    asked: RefCell<Vec<&'static str>>,
    is_abandoned: Cell<bool>,
    fallbacks: Vec<(&'static str, Value<'a>)>,
    /// Keys that would be read if the table had some other key, each with that one.
    dependent: RefCell<Vec<(&'static str, &'static str)>>,
}

impl<'a> Value<'a> {
    /// A table with fixed keys.
    pub fn fields(self) -> Fields<'a> {
        if !self.is_table() {
            self.expected::<()>("a table");
        }
        Fields {
            table: self,
            asked: RefCell::default(),
            is_abandoned: Cell::new(false),
            fallbacks: Vec::new(),
            dependent: RefCell::default(),
        }
    }
}

impl<'a> Fields<'a> {
    /// Values for keys that the table does not have.
    pub fn or_else(mut self, fallbacks: impl IntoIterator<Item = (&'static str, Value<'a>)>) -> Self {
        self.fallbacks.extend(fallbacks);
        self
    }

    /// If `key` is written and never read, the error says what it lacks, and not that it is unknown.
    pub fn goes_only_with(&self, key: &'static str, other: &'static str) {
        self.dependent.borrow_mut().push((key, other));
    }

    /// Reports that a key is missing.
    pub fn missing<T>(&self, key: &str, example: &str) -> Option<T> {
        let table = self.table.is_table().then_some(self.table)?;
        table.refuse(format!("`{key}` is missing"), format!("add a line here: {key} = {example}"))
    }

    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        self.table.peek(key).or_else(|| Some(self.fallbacks.iter().find(|(name, _)| *name == key)?.1))
    }

    pub fn read<T>(&self, key: &'static str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub fn flag(&self, key: &'static str) -> bool {
        self.read(key, Value::flag).unwrap_or(false)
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

        for (key, _) in self.table.entries() {
            let Some(name) = key.folded() else { continue };
            let is_read = asked.contains(&name.as_str());
            if let Some((_, other)) =
                self.dependent.get_mut().iter().find(|(key, _)| !is_read && *key == name)
            {
                key.error(format!("`{name}` goes only with `{other}`"), "remove it");
            } else if !is_read && name == "format" {
                key.error("`format` belongs at the top of the file", "move it above the first [header]");
            } else if !is_read {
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

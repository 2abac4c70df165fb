//! Laying one file's rules over another's: tables merge by key, lists replace, `add_*` appends and
//! `unset` removes.

use rustc_hash::{FxHashMap, FxHashSet};

use super::tree::Content;
use super::{Node, Problems, Severity, Value};

impl Node {
    pub fn merge(&mut self, over: Self, problems: &Problems) {
        self.merge_at(0, over, problems);
    }

    /// As within a definition, where every `add_` appends.
    pub(super) fn merge_deep(&mut self, over: Self, problems: &Problems) {
        self.merge_at(2, over, problems);
    }

    fn merge_at(&mut self, depth: usize, mut over: Self, problems: &Problems) {
        let unset = over.extract("unset");
        let Content::Table(changes) = over.content else {
            *self = over;
            return;
        };
        let mut entries = match std::mem::replace(&mut self.content, Content::Flag(false)) {
            Content::Table(entries) => entries,
            _ => Vec::new(),
        };
        // Problems with the whole definition are best shown where it was last changed.
        self.span = over.span;
        if let Some(keys) = &unset {
            remove(&mut entries, Value::new(keys, problems).list());
        }
        let mut places: FxHashMap<String, usize> =
            entries.iter().enumerate().map(|(place, (key, _))| (key.folded(), place)).collect();
        let mut written = FxHashSet::default();
        // Appending comes last, so that `goals` and `add_goals` work together in either order. The first two
        // levels hold sections and names, where `add_fuel` is just a name, unless `fuel` is a list already.
        let is_list = |name: &str| {
            places.get(name).is_some_and(|&it| matches!(entries[it].1.content, Content::List(_)))
        };
        let (appended, replaced): (Vec<_>, Vec<_>) = changes.into_iter().partition(|(key, value)| {
            matches!(value.content, Content::List(_))
                && key.folded().strip_prefix("add_").is_some_and(|name| depth >= 2 || is_list(name))
        });
        let all = replaced
            .into_iter()
            .map(|entry| (entry, false))
            .chain(appended.into_iter().map(|entry| (entry, true)));
        for ((mut key, value), appends) in all {
            if !written.insert(key.folded()) {
                let help = "letter case does not tell names apart".to_owned();
                problems.add(Severity::Error, key.span, format!("`{}` is written twice", key.folded()), help);
            }
            if appends {
                key.content = Content::Text(key.folded()["add_".len()..].to_owned());
            }
            let place = *places.entry(key.folded()).or_insert_with(|| {
                entries.push((key, Self { span: value.span, content: Content::List(Vec::new()) }));
                entries.len() - 1
            });
            if appends {
                entries[place].1.append(value, problems);
            } else {
                entries[place].1.merge_at(depth + 1, value, problems);
            }
        }
        self.content = Content::Table(entries);
    }

    fn append(&mut self, more: Self, problems: &Problems) {
        match (&mut self.content, more.content) {
            (Content::List(list), Content::List(more)) => list.extend(more),
            _ => problems.add(
                Severity::Error,
                more.span,
                "`add_` works only on a list".to_owned(),
                "leave out the `add_`: a table is merged by key".to_owned(),
            ),
        }
    }
}

fn remove(entries: &mut Vec<(Node, Node)>, unset: Vec<Value>) {
    let keys: Vec<String> = entries.iter().map(|(key, _)| key.folded()).collect();
    let mut kept: FxHashSet<&String> = keys.iter().collect();
    for (written, name) in unset.into_iter().filter_map(|key| Some((key, key.folded()?))) {
        if !kept.remove(&name) {
            written.unknown::<()>(
                format!("there is no `{name}` to unset"),
                &name,
                keys.iter().map(String::as_str),
            );
        }
    }
    entries.retain(|(key, _)| kept.contains(&key.folded()));
}

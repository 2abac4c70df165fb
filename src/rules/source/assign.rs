//! Setting one key deep in a tree, as `--set` does. Unlike a merge, it reaches into lists.

use super::tree::Content;
use super::{Node, Problems, Value};
use crate::base::english::counted;

impl Node {
    /// The only entry of a table, which is what a dotted key is made of.
    fn only_entry(&self) -> Option<&(Self, Self)> {
        match &self.content {
            Content::Table(entries) if entries.len() == 1 => entries.first(),
            _ => None,
        }
    }

    /// An item of a list goes by its place, from 0, or by its name.
    pub fn assign(&mut self, change: Self, problems: &Problems) {
        let Some((key, rest)) = change.only_entry().cloned() else {
            return self.merge_deep(change, problems);
        };
        let name = key.folded();
        match &mut self.content {
            Content::List(items) => {
                let names = Vec::from_iter(items.iter().map(Self::name_in_list));
                let place = name.parse().ok().or_else(|| names.iter().position(|it| *it == name));
                let Some(item) = place.and_then(|place| items.get_mut(place)) else {
                    let message = format!(
                        "this list has {}, counted from 0, and none is `{name}`",
                        counted(names.len(), "item")
                    );
                    let known = names.iter().map(String::as_str).filter(|it| !it.is_empty());
                    return Value::new(&key, problems).unknown(message, &name, known).unwrap_or_default();
                };
                // A shared consideration's name becomes a use of it.
                if matches!((&item.content, &rest.content), (Content::Text(_), Content::Table(_))) {
                    let word = Self { span: item.span, content: Content::Text("use".to_owned()) };
                    item.content = Content::Table(vec![(word, item.clone())]);
                }
                item.assign(rest, problems);
            }
            Content::Table(entries)
                if let Some(place) = entries.iter().position(|(it, _)| it.is_key(&name)) =>
            {
                entries[place].1.assign(rest, problems)
            }
            _ => self.merge_deep(change, problems),
        }
    }

    fn name_in_list(&self) -> String {
        let Content::Table(entries) = &self.content else { return self.folded() };
        let named = ["name", "use"].iter().find_map(|key| entries.iter().find(|(it, _)| it.is_key(key)));
        named.map(|(_, name)| name.folded()).unwrap_or_default()
    }
}

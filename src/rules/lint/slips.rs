//! A new definition that was most likely meant as a change to one of the base rules.

use super::Linter;
use crate::base::text::closest;
use crate::rules::source::Value;

const SECTIONS: [&str; 13] = [
    "types",
    "motives",
    "stats",
    "traits",
    "conditions",
    "roles",
    "items",
    "objects",
    "recipes",
    "seasons",
    "incidents",
    "policies",
    "cues",
];
/// Each suspect costs a pass over its file.
const MOST_SUSPECTS: usize = 20;

/// "berry" for "berries", which is too many slips to be a typo.
fn is_other_form(name: &str, base: &str) -> bool {
    let shared = name.chars().zip(base.chars()).take_while(|(a, b)| a == b).count();
    shared >= 4 && name.chars().count() <= shared + 1 && base.chars().count() <= shared + 3
}

impl Linter<'_> {
    /// A tag that one item has and nothing asks for, and that is nearly another.
    pub(super) fn check_item_tags(&self) {
        let (rules, names) = (self.rules, &self.rules.names.goods);
        let tags = || names.iter().skip(rules.items.len());
        let written =
            self.section("items").into_iter().filter_map(|item| item.body.peek("tags")).flat_map(Value::list);
        let suspects = written.filter(|tag| !tag.is_built_in()).filter_map(|tag| {
            let name = tag
                .folded()
                .filter(|name| names.find(name).is_some_and(|id| rules.goods[id].count() == 1))?;
            let others = tags().map(|(_, other)| other).filter(|&other| other != name);
            Some((tag, closest(&name, others)?, name))
        });
        for (tag, meant, name) in suspects.take(MOST_SUSPECTS) {
            if self.mentions(tag, &name) <= 1 {
                tag.warn(
                    format!("no other item has the tag `{name}`, and nothing in this file asks for it"),
                    format!("did you mean `{meant}`?"),
                );
            }
        }
    }

    /// How often a name comes in the file where something is written.
    fn mentions(&self, written: Value, name: &str) -> usize {
        let text = self.sources.text(written.span().file).to_lowercase();
        let is_in_name =
            |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '.' && name.contains('.');
        text.split(|letter| !is_in_name(letter)).filter(|word| *word == name).count()
    }

    /// One that is described, or that its file mentions again, is taken to be meant.
    pub(super) fn check_slips(&self) {
        for section in SECTIONS {
            let entries = self.root.peek(section).map(Value::entries).unwrap_or_default();
            let (base, new): (Vec<_>, Vec<_>) = entries.into_iter().partition(|(key, _)| key.is_built_in());
            let base = Vec::from_iter(base.into_iter().filter_map(|(key, _)| key.folded()));
            let suspects =
                new.into_iter().filter(|(_, body)| body.peek("about").is_none()).filter_map(|(key, _)| {
                    let (name, base) = (key.folded()?, || base.iter().map(String::as_str));
                    Some((
                        key,
                        closest(&name, base()).or_else(|| base().find(|base| is_other_form(&name, base)))?,
                        name,
                    ))
                });
            for (key, meant, name) in suspects.take(MOST_SUSPECTS) {
                let (text, path) =
                    (self.sources.text(key.span().file).to_lowercase(), format!("{section}.{name}"));
                if self.mentions(key, &name) <= text.matches(&path).count().max(1) {
                    key.warn(
                        format!("`{name}` is new, and nothing in this file uses it"),
                        format!("did you mean `{meant}`? If not, give it an `about` line"),
                    );
                }
            }
        }
    }
}

//! Dotted tags, and queries over them.

use super::compile::Entry;
use super::source::{Fields, Value};
use super::{Names, TagId, Vocabulary};
use crate::base::text::fold;
use crate::base::{Bits, Id};

#[derive(Clone, Debug)]
pub enum TagQuery {
    /// Has at least one of these tags: a written tag, and every tag below it.
    Tag(Bits),
    All(Vec<TagQuery>),
    Any(Vec<TagQuery>),
    None(Vec<TagQuery>),
}

impl TagQuery {
    pub fn matches(&self, tags: &Bits) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(tags),
            Self::All(parts) => parts.iter().all(|part| part.matches(tags)),
            Self::Any(parts) => parts.is_empty() || parts.iter().any(|part| part.matches(tags)),
            Self::None(parts) => !parts.iter().any(|part| part.matches(tags)),
        }
    }

    /// What keeps `tags` from matching, in words.
    pub fn mismatch(&self, tags: &Bits, names: &Vocabulary) -> String {
        let list = |bits: Bits| {
            bits.iter().map(|bit| &names.tags[TagId::from_index(bit)]).collect::<Vec<_>>().join(" or ")
        };
        match self {
            Self::All(parts) => parts
                .iter()
                .find(|part| !part.matches(tags))
                .map(|part| part.mismatch(tags, names))
                .unwrap_or_default(),
            Self::None(_) => format!("not while {}", list(self.mentioned() & *tags)),
            Self::Tag(_) | Self::Any(_) => format!("needs {}", list(self.mentioned())),
        }
    }

    /// "age.baby and not condition.hungry"; empty for one that matches everyone.
    pub fn describe(&self, names: &Vocabulary) -> String {
        let joined = |parts: &[Self], word: &str| {
            Vec::from_iter(parts.iter().map(|part| part.describe(names)).filter(|text| !text.is_empty()))
                .join(word)
        };
        match self {
            Self::Tag(bits) => {
                Vec::from_iter(bits.iter().map(|bit| &names.tags[TagId::from_index(bit)])).join(" or ")
            }
            Self::All(parts) => joined(parts, " and "),
            Self::Any(parts) => joined(parts, " or "),
            Self::None(parts) if parts.is_empty() => String::new(),
            Self::None(parts) => format!("not {}", joined(parts, " or ")),
        }
    }

    pub(super) fn mentioned(&self) -> Bits {
        match self {
            Self::Tag(bits) => *bits,
            Self::All(parts) | Self::Any(parts) | Self::None(parts) => {
                parts.iter().fold(Bits::NONE, |bits, part| bits | part.mentioned())
            }
        }
    }

    /// A tag, a list of queries that must all match, or a table of `all`, `any` and `none`.
    pub(super) fn read(value: Value, names: &Vocabulary) -> Option<Self> {
        let parts =
            |list: Value| list.one_or_many().into_iter().filter_map(|part| Self::read(part, names)).collect();
        if value.is_text() {
            return Some(Self::Tag(names.tags_under(value, &value.text()?)?));
        }
        if value.is_list() {
            return Some(Self::All(parts(value)));
        }
        let fields = value.fields();
        let clauses = [
            fields.get("all").map(parts).map(Self::All),
            fields.get("any").map(parts).map(Self::Any),
            fields.get("none").map(parts).map(Self::None),
        ];
        Some(Self::All(clauses.into_iter().flatten().collect()))
    }

    pub(super) fn read_when(fields: &Fields, names: &Vocabulary) -> Self {
        fields.read("when", |value| Self::read(value, names)).unwrap_or_default()
    }
}

/// Matches everyone.
impl Default for TagQuery {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Vocabulary {
    /// The tag and all below it: `condition` covers `condition.drunk`.
    pub(super) fn tags_under(&self, written: Value, tag: &str) -> Option<Bits> {
        let tag = fold(tag);
        let is_under =
            |name: &str| name.strip_prefix(&tag).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let bits: Bits =
            self.tags.iter().filter(|(_, name)| is_under(name)).map(|(id, _)| id.index()).collect();
        if bits.is_empty() {
            let with_family = self.tags.all().find(|name| name.ends_with(&format!(".{tag}")));
            let problem = format!("unknown tag `{tag}`");
            return match with_family {
                Some(name) => written.refuse(problem, format!("did you mean `{name}`?")),
                None => written.unknown(problem, &tag, self.tags.all()),
            };
        }
        Some(bits)
    }

    /// The tags that a definition gives: its own, such as `role.cook`, and those that it lists.
    pub(super) fn tags_given(&self, family: &str, name: &str, fields: &Fields) -> Bits {
        self.tags_listed("tags", fields)
            | self.tags.find(&format!("{family}.{name}")).map(TagId::index).into_iter().collect()
    }

    pub(super) fn tags_listed(&self, key: &'static str, fields: &Fields) -> Bits {
        fields.each(key, |tag| self.tags.find(&tag.text()?)).into_iter().map(TagId::index).collect()
    }
}

impl super::Rules {
    /// Those that everyone has at once, or no one.
    pub(super) fn global_tags(&self) -> Bits {
        let incidents = self.incidents.values().map(|it| it.tags | it.warning_tags);
        let seasons = self.calendar.seasons.values().map(|it| it.tags);
        self.times
            .iter()
            .map(|it| it.tags)
            .chain(seasons)
            .chain(incidents)
            .fold(Bits::NONE, |all, tags| all | tags)
    }
}

/// The tags that the engine gives, where all others are given by a definition.
#[derive(Clone, Copy, Debug, Default)]
pub struct EngineTags {
    pub indoors: Bits,
    pub sheltering: Bits,
    pub danger_known: Bits,
    pub danger_near: Bits,
}

impl EngineTags {
    pub(super) fn name(rules: Value, tags: &mut Names<TagId>) -> Self {
        let mut tag =
            |name: &str| tags.intern(name.to_owned(), rules).map(TagId::index).into_iter().collect();
        Self {
            indoors: tag("place.indoors"),
            sheltering: tag("order.shelter"),
            danger_known: tag("danger.known"),
            danger_near: tag("danger.near"),
        }
    }
}

pub(super) fn name_tags(family: &str, entries: &[Entry], tags: &mut Names<TagId>) {
    for entry in entries {
        tags.intern(format!("{family}.{}", entry.name), entry.body);
        if let Some(list) = entry.body.peek("tags") {
            name_listed(list, tags);
        }
    }
}

pub(super) fn name_listed(list: Value, tags: &mut Names<TagId>) {
    for tag in list.list() {
        tag.folded().and_then(|name| tags.intern(name, tag));
    }
}

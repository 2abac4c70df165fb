//! Dotted tags, and queries over them.

use super::declare::*;
use super::source::Value;
use super::{Names, TagId, Vocabulary};
use crate::base::text::fold;
use crate::base::{Id, IdSet, Tick};

#[derive(Clone, Debug)]
pub enum TagQuery {
    /// Has at least one of these tags: a written tag, and every tag below it.
    Tag(IdSet),
    All(Vec<TagQuery>),
    Any(Vec<TagQuery>),
    None(Vec<TagQuery>),
}

/// How many parts of a query some tags fail, and the tags that the first of those parts misses or forbids.
#[derive(Default)]
struct Obstacles {
    count: usize,
    lacking: IdSet,
    barred: IdSet,
}

impl TagQuery {
    /// Queries are matched far more often than they are read, so one part is not wrapped in a list.
    fn all_of(parts: Vec<Self>) -> Self {
        <[Self; 1]>::try_from(parts).map_or_else(Self::All, |[only]| only)
    }

    /// Most queries are one tag or none, and those cost no call.
    #[inline]
    pub fn matches(&self, tags: &IdSet) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(tags),
            Self::All(parts) if parts.is_empty() => true,
            Self::None(parts) if let [Self::Tag(barred)] = &parts[..] => !barred.overlaps(tags),
            _ => self.matches_parts(tags),
        }
    }

    fn matches_parts(&self, tags: &IdSet) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(tags),
            Self::All(parts) => parts.iter().all(|part| part.matches(tags)),
            Self::Any(parts) => parts.is_empty() || parts.iter().any(|part| part.matches(tags)),
            Self::None(parts) => !parts.iter().any(|part| part.matches(tags)),
        }
    }

    /// Whether having some of these tags, and no others, could match it.
    pub fn can_match(&self, possible: &IdSet) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(possible),
            Self::All(parts) => parts.iter().all(|part| part.can_match(possible)),
            Self::Any(parts) => parts.is_empty() || parts.iter().any(|part| part.can_match(possible)),
            Self::None(_) => true,
        }
    }

    /// It was left out, and so matches everyone.
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::All(parts) if parts.is_empty())
    }

    /// Whether having any of these tags could make a difference to it.
    pub fn mentions(&self, tags: &IdSet) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(tags),
            Self::All(parts) | Self::Any(parts) | Self::None(parts) => {
                parts.iter().any(|it| it.mentions(tags))
            }
        }
    }

    /// Whether having one of these tags can help to match it.
    pub fn asks_for(&self, tags: &IdSet) -> bool {
        match self {
            Self::Tag(wanted) => wanted.overlaps(tags),
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.asks_for(tags)),
            Self::None(parts) => parts.iter().any(|part| part.rules_out(tags)),
        }
    }

    /// Whether having one of these tags can keep it from matching.
    pub fn rules_out(&self, tags: &IdSet) -> bool {
        match self {
            Self::Tag(_) => false,
            Self::All(parts) | Self::Any(parts) => parts.iter().any(|part| part.rules_out(tags)),
            Self::None(parts) => parts.iter().any(|part| part.asks_for(tags)),
        }
    }

    /// What keeps `tags` from matching, in words.
    pub fn mismatch(&self, tags: &IdSet, names: &Vocabulary) -> String {
        let list = |bits: IdSet| {
            bits.iter().map(|bit| &names.tags[TagId::from_index(bit)]).collect::<Vec<_>>().join(" or ")
        };
        match self.obstacles(tags) {
            Obstacles { count: 0, .. } => String::new(),
            Obstacles { barred, .. } if barred != IdSet::NONE => format!("not while {}", list(barred)),
            Obstacles { lacking, .. } => format!("needs {}", list(lacking)),
        }
    }

    fn obstacles(&self, tags: &IdSet) -> Obstacles {
        if self.matches(tags) {
            return Obstacles::default();
        }
        let of_each = |parts: &[Self]| Vec::from_iter(parts.iter().map(|part| part.obstacles(tags)));
        match self {
            Self::Tag(wanted) => Obstacles { count: 1, lacking: *wanted, barred: IdSet::NONE },
            Self::All(parts) => {
                let each = of_each(parts);
                let count = each.iter().map(|it| it.count).sum();
                Obstacles { count, ..each.into_iter().find(|it| it.count > 0).unwrap_or_default() }
            }
            // Of several ways to match, only those that come nearest are worth naming.
            Self::Any(parts) => {
                let each = of_each(parts);
                let count = each.iter().map(|it| it.count).min().unwrap_or(0);
                each.iter().filter(|it| it.count == count).fold(Obstacles::default(), |all, it| Obstacles {
                    count,
                    lacking: all.lacking | it.lacking,
                    barred: all.barred | it.barred,
                })
            }
            Self::None(parts) => {
                let met = parts.iter().filter(|part| part.matches(tags));
                let barred = met.fold(IdSet::NONE, |bits, part| bits | part.mentioned()) & *tags;
                Obstacles { count: 1, lacking: IdSet::NONE, barred }
            }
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

    pub(super) fn mentioned(&self) -> IdSet {
        match self {
            Self::Tag(bits) => *bits,
            Self::All(parts) | Self::Any(parts) | Self::None(parts) => {
                parts.iter().fold(IdSet::NONE, |bits, part| bits | part.mentioned())
            }
        }
    }
}

table! {
    /// A query is a tag, a list of queries that must all match, or a table of these keys. A tag also matches
    /// every tag below it, so `condition` matches `condition.drunk`. An empty query matches everyone.
    struct Clauses("Query") {
        /// Every one of these must match.
        all: Option<TagQuery> = query().one_or_many().map(TagQuery::all_of).optional(),
        /// At least one of these must match.
        any: Option<TagQuery> = query().one_or_many().map(TagQuery::Any).optional(),
        /// None of these may match.
        none: Option<TagQuery> = query().one_or_many().map(TagQuery::None).optional(),
    }
}

pub(super) fn query() -> Shape<TagQuery> {
    fn any_form() -> Shape<TagQuery> {
        let clauses = table().map(|Clauses { all, any, none }| {
            TagQuery::all_of([all, any, none].into_iter().flatten().collect())
        });
        clauses
            .or_if(|value| value.is_text(), tag().map(TagQuery::Tag))
            .or_if(|value| value.is_list(), query().list().map(TagQuery::all_of))
    }
    named!("Query", any_form())
}

/// A tag, and every tag below it.
pub(super) fn tag() -> Shape<IdSet> {
    Shape::new(Form::Name("tag", |names| names.tags.all().collect()), |value, cx| {
        cx.names.tags_under(value, &value.text()?)
    })
}

/// The tags that a definition gives. They were made when the names were collected.
pub(super) fn given_tags() -> Key<IdSet> {
    text()
        .then(|tag, _, cx| cx.names.tags.find(&tag).map(TagId::index))
        .list()
        .map(IdSet::from_iter)
        .or_empty()
}

/// Matches everyone.
impl Default for TagQuery {
    fn default() -> Self {
        Self::All(Vec::new())
    }
}

impl Vocabulary {
    /// The tag and all below it: `condition` covers `condition.drunk`.
    fn tags_under(&self, written: Value, tag: &str) -> Option<IdSet> {
        let tag = fold(tag);
        let is_under =
            |name: &str| name.strip_prefix(&tag).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'));
        let bits: IdSet =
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

    /// The tag that a definition gives by its name, such as `role.cook`.
    pub(super) fn own_tag(&self, family: &str, name: &str) -> IdSet {
        self.tags.find(&format!("{family}.{name}")).map(TagId::index).into_iter().collect()
    }
}

impl super::Rules {
    /// The tags of the times of day that a tick is in.
    pub fn time_tags(&self, tick: Tick) -> IdSet {
        let times = self.times.iter().filter(|time| time.hours.include(tick));
        times.fold(IdSet::NONE, |all, time| all | time.tags)
    }

    /// The tags that either everyone has or no one has.
    pub(super) fn global_tags(&self) -> IdSet {
        let incidents = self.incidents.values().map(|it| it.tags | it.warning_tags);
        let seasons = self.calendar.seasons.values().map(|it| it.tags);
        self.times
            .iter()
            .map(|it| it.tags)
            .chain(seasons)
            .chain(incidents)
            .fold(IdSet::NONE, |all, tags| all | tags)
    }
}

/// The tags that the engine gives, where all others are given by a definition.
#[derive(Clone, Copy, Debug, Default)]
pub struct EngineTags {
    pub indoors: IdSet,
    pub sheltering: IdSet,
    pub danger_known: IdSet,
    pub danger_near: IdSet,
}

impl EngineTags {
    pub(super) fn name(tags: &mut Names<TagId>) -> Self {
        let mut tag = |name: &str| IdSet::from_iter([tags.add_built_in(name.to_owned()).index()]);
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
        tags.intern(format!("{family}.{}", entry.name), entry.key);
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

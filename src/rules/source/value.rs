//! Typed reading of nodes. A value that is wrong reports itself and reads as `None`, so the reader
//! carries on and finds the next mistake too.

use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use super::tree::Content;
use super::{Node, Problems, Severity, Span};
use crate::base::text::{INVISIBLE, composed, fold, is_printable, suggest};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: &'a Node,
    problems: &'a Problems,
    /// Where its problems are shown: usually all of the node.
    span: Span,
    /// What the reference says of its key, if that is known.
    meaning: &'static str,
}

impl<'a> Value<'a> {
    /// No rule needs more, and sums and products of such numbers stay finite.
    pub const LARGEST: f32 = 1e6;
    const LONGEST_TEXT: usize = 10_000;

    pub fn new(node: &'a Node, problems: &'a Problems) -> Self {
        Self { node, problems, span: node.span, meaning: "" }
    }

    pub fn span(self) -> Span {
        self.span
    }

    pub fn is_built_in(self) -> bool {
        self.span.file.is_built_in
    }

    /// For reporting a problem at another place.
    pub fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    /// For telling an author who has mistaken the key what it is for.
    pub fn with_meaning(self, meaning: &'static str) -> Self {
        Self { meaning, ..self }
    }

    /// Another node, whose problems are reported along with this one's.
    pub fn as_if(self, node: &'a Node) -> Self {
        Self::new(node, self.problems)
    }

    /// Narrows where problems are shown to some bytes of a multi-line text. It is measured from the
    /// closing quotes, because a newline after the opening ones is not part of the text.
    pub fn part(self, bytes: std::ops::Range<usize>) -> Self {
        let Content::Text(text) = &self.node.content else { return self };
        let quotes = if self.span.end - self.span.start >= text.len() + 6 { 3 } else { 1 };
        let start = self.span.end.saturating_sub(quotes + text.len());
        Self { span: Span { start: start + bytes.start, end: start + bytes.end, ..self.span }, ..self }
    }

    /// Every problem comes with what to do about it.
    pub fn error(self, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(Severity::Error, self.span(), message.into(), help.into());
    }

    pub fn warn(self, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(Severity::Warning, self.span(), message.into(), help.into());
    }

    pub fn note(self, text: impl Into<String>) {
        self.problems.add_note(self.span(), text.into());
    }

    /// Reports an error and reads as nothing.
    pub fn refuse<T>(self, message: impl Into<String>, help: impl Into<String>) -> Option<T> {
        self.error(message, help);
        None
    }

    /// Refuses a name that is not among `options`, and suggests one that is.
    pub fn unknown<'o, T>(
        self,
        message: String,
        typed: &str,
        options: impl IntoIterator<Item = &'o str> + Clone,
    ) -> Option<T> {
        // Finding the closest takes a while, and a file can hold a million mistakes.
        let is_worth_it = self.problems.count() < 2 * Problems::MOST_SHOWN;
        self.refuse(
            message,
            if is_worth_it { suggest(typed, options) } else { "check its spelling".to_owned() },
        )
    }

    pub fn expected<T>(self, wanted: &str) -> Option<T> {
        let is_number = wanted.contains("number");
        let (found, help) = match &self.node.content {
            Content::Text(text) if is_number && text.trim().replace(',', ".").parse::<f64>().is_ok() => (
                "text in quotes".to_owned(),
                format!(
                    "write the number without quotes{}",
                    if text.contains(',') { ", and with a decimal point" } else { "" }
                ),
            ),
            Content::Text(_) if wanted.contains("list") => {
                ("text in quotes".to_owned(), "put it in [brackets]".to_owned())
            }
            Content::Text(_) => ("text in quotes".to_owned(), format!("write {wanted}, without quotes")),
            Content::Whole(_) | Content::Number(_) | Content::Flag(_) if wanted.contains("text") => {
                (self.node.plain().to_string(), "put it in \"quotes\"".to_owned())
            }
            Content::Whole(_) | Content::Number(_) | Content::Flag(_) => {
                (self.node.plain().to_string(), format!("write {wanted}"))
            }
            Content::List(list) if (3..=4).contains(&list.len()) && wanted.contains(", [") => (
                format!("a list of {}", list.len()),
                "give two numbers; a fraction takes a decimal point, not a comma".to_owned(),
            ),
            Content::List(list) if wanted == "a table" => (
                format!("a list of {}", list.len()),
                "write { key = value }, or a [header] in single brackets".to_owned(),
            ),
            Content::List(list) => (format!("a list of {}", list.len()), format!("write {wanted}")),
            Content::Table(_) if wanted.contains("list") => {
                ("a table".to_owned(), "put it in [brackets], or give its [[header]] double ones".to_owned())
            }
            Content::Table(_) if !self.meaning.is_empty() => {
                ("a table".to_owned(), format!("this key means: {}", self.meaning.trim()))
            }
            Content::Table(_) => ("a table".to_owned(), format!("write {wanted}")),
        };
        self.refuse(format!("expected {wanted}, found {found}"), help)
    }

    /// Exactly as written, for passing on to another program.
    pub fn to_json(self) -> serde_json::Value {
        match &self.node.content {
            Content::Text(text) => text.as_str().into(),
            &Content::Whole(whole) => whole.into(),
            &Content::Number(number) => number.into(),
            &Content::Flag(flag) => flag.into(),
            Content::List(_) => self.list().into_iter().map(Self::to_json).collect(),
            Content::Table(_) => self
                .entries()
                .into_iter()
                .filter_map(|(key, value)| Some((key.raw_text()?, value.to_json())))
                .collect(),
        }
    }

    pub fn is_text(self) -> bool {
        matches!(self.node.content, Content::Text(_))
    }

    pub fn is_table(self) -> bool {
        matches!(self.node.content, Content::Table(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self.node.content, Content::List(_))
    }

    pub fn is_flag(self) -> bool {
        matches!(self.node.content, Content::Flag(_))
    }

    /// As TOML on one line, but for text, which has no quotes.
    pub fn shown(self) -> String {
        match &self.node.content {
            Content::Text(text) => crate::base::text::printable(text.trim()),
            _ => self.node.plain().to_string(),
        }
    }

    /// Text exactly as written, line breaks and all.
    pub fn raw_text(self) -> Option<&'a str> {
        match &self.node.content {
            Content::Text(text) => Some(text),
            _ => self.expected("text in quotes"),
        }
    }

    /// Text for the screen: one line, and nothing that a terminal would obey.
    pub fn text(self) -> Option<String> {
        let text = self.raw_text()?.split_whitespace().collect::<Vec<_>>().join(" ").replace(INVISIBLE, "");
        if let Some(unsafe_letter) = text.chars().find(|&letter| !is_printable(letter)) {
            let problem = format!(
                "text cannot contain control characters, and this has U+{:04X}",
                u32::from(unsafe_letter)
            );
            return self.refuse(problem, "remove it: it may be invisible, or be written as an escape");
        }
        if text.len() > Self::LONGEST_TEXT {
            return self
                .refuse(format!("a text can be at most {} bytes long", Self::LONGEST_TEXT), "shorten it");
        }
        Some(composed(text))
    }

    pub fn folded(self) -> Option<String> {
        self.text().as_deref().map(fold)
    }

    pub fn glyph(self) -> Option<char> {
        match self.raw_text()?.chars().collect::<Vec<_>>()[..] {
            [glyph] if glyph.width() == Some(1) && is_printable(glyph) => Some(glyph),
            _ => self.refuse(
                "this must be one character that is one cell wide",
                "use a letter or a plain symbol; emoji and most CJK characters are two cells wide",
            ),
        }
    }

    pub fn flag(self) -> Option<bool> {
        match self.node.content {
            Content::Flag(flag) => Some(flag),
            _ => self.expected("true or false"),
        }
    }

    pub fn number_in(self, range: RangeInclusive<f32>) -> Option<f32> {
        match self.node.content {
            Content::Whole(number) if range.contains(&(number as f32)) => Some(number as f32),
            Content::Number(number) if range.contains(&(number as f32)) => Some(number as f32),
            _ => self.expected(&format!("a number from {} to {}", range.start(), range.end())),
        }
    }

    pub fn whole_in<N: Into<i64> + TryFrom<i64> + Copy>(self, range: RangeInclusive<N>) -> Option<N> {
        let (least, most): (i64, i64) = ((*range.start()).into(), (*range.end()).into());
        let whole = match self.node.content {
            Content::Whole(number) => Some(number),
            Content::Number(number) if number.fract() == 0.0 => Some(number as i64),
            _ => None,
        };
        let whole =
            whole.filter(|whole| (least..=most).contains(whole)).and_then(|whole| N::try_from(whole).ok());
        whole.or_else(|| self.expected(&format!("a whole number from {least} to {most}")))
    }

    /// A number of things, which may be none.
    pub fn count(self) -> Option<u32> {
        self.whole_in(0..=Self::LARGEST as u32)
    }

    pub fn positive(self) -> Option<u32> {
        self.whole_in(1..=Self::LARGEST as u32)
    }

    pub fn pair<T>(self, shape: &str, read: impl Fn(Self) -> Option<T>) -> Option<[T; 2]> {
        match &self.node.content {
            Content::List(list) if list.len() == 2 => {
                let (first, second) = (read(self.as_if(&list[0])), read(self.as_if(&list[1])));
                Some([first?, second?])
            }
            _ => self.expected(shape),
        }
    }

    /// One of a fixed set of words.
    pub fn word<T: Copy>(self, what: &str, options: &[(&str, T)]) -> Option<T> {
        self.word_in(&self.folded()?, what, options)
    }

    /// As [`Self::word`], for a word that is only part of this value's text.
    pub fn word_in<T: Copy>(self, word: &str, what: &str, options: &[(&str, T)]) -> Option<T> {
        let found = options.iter().find(|(name, _)| *name == word).map(|&(_, option)| option);
        found.or_else(|| {
            self.unknown(format!("unknown {what} `{word}`"), word, options.iter().map(|(name, _)| *name))
        })
    }

    pub fn list(self) -> Vec<Self> {
        match &self.node.content {
            Content::List(list) => list.iter().map(|node| self.as_if(node)).collect(),
            _ => self.expected("a list in [brackets]").unwrap_or_default(),
        }
    }

    /// A list, or a lone value that stands for a list of one.
    pub fn one_or_many(self) -> Vec<Self> {
        if self.is_list() { self.list() } else { vec![self] }
    }

    /// The keys and values of a table whose keys the author chooses.
    pub fn entries(self) -> Vec<(Self, Self)> {
        match &self.node.content {
            Content::Table(entries) => {
                entries.iter().map(|(key, value)| (self.as_if(key), self.as_if(value))).collect()
            }
            _ => self.expected("a table").unwrap_or_default(),
        }
    }

    /// As [`Self::entries`], refusing keys that differ only as names may.
    pub fn distinct_entries(self) -> Vec<(Self, Self)> {
        let (mut entries, mut seen) = (self.entries(), rustc_hash::FxHashSet::default());
        entries.retain(|(key, _)| {
            let (name, help) = (key.node.folded(), "letter case does not tell keys apart");
            seen.insert(name.clone())
                || key.refuse(format!("`{name}` is written twice"), help).unwrap_or(false)
        });
        entries
    }

    /// The items of a list in this table, which may be absent.
    pub fn each<T>(self, key: &str, read: impl FnMut(Self) -> Option<T>) -> Vec<T> {
        self.peek(key).map(Self::list).unwrap_or_default().into_iter().filter_map(read).collect()
    }

    /// One key of a table, without any checking; for a first pass over what is read in full later.
    pub fn peek(self, key: &str) -> Option<Self> {
        let Content::Table(entries) = &self.node.content else { return None };
        entries.iter().find(|(name, _)| name.is_key(key)).map(|(_, value)| self.as_if(value))
    }
}

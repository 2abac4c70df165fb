//! Typed reading of nodes. A value that is wrong reports itself and reads as `None`, so the reader
//! carries on and finds the next mistake too.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use unicode_width::UnicodeWidthChar;

use super::tree::Content;
use super::{Node, Problems, Severity, Span};
use crate::base::text::{fold, suggest};
use crate::base::{Pos, Size};

#[derive(Clone, Copy)]
pub struct Value<'a> {
    node: &'a Node,
    problems: &'a Problems,
    /// Where its problems are shown: usually all of the node.
    span: Span,
}

impl<'a> Value<'a> {
    /// No rule needs more, and sums and products of such numbers stay finite.
    pub const LARGEST: f32 = 1e6;

    pub fn new(node: &'a Node, problems: &'a Problems) -> Self {
        Self { node, problems, span: node.span }
    }

    pub fn span(self) -> Span {
        self.span
    }

    /// Narrows where problems are shown to some bytes of a multi-line text. It is measured from the
    /// closing quotes, because a newline after the opening ones is not part of the text.
    pub fn part(self, bytes: std::ops::Range<usize>) -> Self {
        let Content::Text(text) = &self.node.content else { return self };
        let quotes = if self.span.end - self.span.start >= text.len() + 6 { 3 } else { 1 };
        let start = self.span.end.saturating_sub(quotes + text.len());
        Self { span: Span { start: start + bytes.start, end: start + bytes.end, ..self.span }, ..self }
    }

    pub fn error(self, message: impl Into<String>) {
        self.problems.add(Severity::Error, self.span(), message.into(), None);
    }

    pub fn error_with(self, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(Severity::Error, self.span(), message.into(), Some(help.into()));
    }

    pub fn warn(self, message: impl Into<String>, help: impl Into<String>) {
        self.problems.add(Severity::Warning, self.span(), message.into(), Some(help.into()));
    }

    /// Reports an error and reads as nothing.
    pub fn refuse<T>(self, message: impl Into<String>) -> Option<T> {
        self.error(message);
        None
    }

    pub fn expected<T>(self, wanted: &str) -> Option<T> {
        let found = match &self.node.content {
            Content::Text(_) => "text in quotes".to_owned(),
            Content::Whole(number) => number.to_string(),
            Content::Number(number) => format!("{number:?}"),
            Content::Flag(flag) => flag.to_string(),
            Content::List(list) => format!("a list of {}", list.len()),
            Content::Table(_) => "a table".to_owned(),
        };
        self.refuse(format!("expected {wanted}, found {found}"))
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

    /// Text exactly as written, line breaks and all.
    pub fn raw_text(self) -> Option<&'a str> {
        match &self.node.content {
            Content::Text(text) => Some(text),
            _ => self.expected("text in quotes"),
        }
    }

    /// Text for the screen: one line, and nothing that a terminal would obey.
    pub fn text(self) -> Option<String> {
        let text = self.raw_text()?.split_whitespace().collect::<Vec<_>>().join(" ");
        if text.contains(char::is_control) {
            self.refuse("text cannot contain control characters")
        } else {
            Some(text)
        }
    }

    pub fn folded(self) -> Option<String> {
        self.text().as_deref().map(fold)
    }

    pub fn glyph(self) -> Option<char> {
        match self.raw_text()?.chars().collect::<Vec<_>>()[..] {
            [glyph] if glyph.width() == Some(1) => Some(glyph),
            _ => self.refuse("this must be one character that is one cell wide"),
        }
    }

    pub fn flag(self) -> Option<bool> {
        match self.node.content {
            Content::Flag(flag) => Some(flag),
            _ => self.expected("true or false"),
        }
    }

    pub fn number(self) -> Option<f32> {
        self.number_in(-Self::LARGEST..=Self::LARGEST)
    }

    pub fn not_negative(self) -> Option<f32> {
        self.number_in(0.0..=Self::LARGEST)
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

    pub fn ticks(self) -> Option<u32> {
        self.whole_in(0..=1_000_000_000)
    }

    pub fn pair<T>(self, shape: &str, read: impl Fn(Self) -> Option<T>) -> Option<[T; 2]> {
        match &self.node.content {
            Content::List(list) if list.len() == 2 => {
                let (first, second) = (read(self.child(&list[0])), read(self.child(&list[1])));
                Some([first?, second?])
            }
            _ => self.expected(shape),
        }
    }

    pub fn pos(self) -> Option<Pos> {
        self.pair("a place, [x, y]", |part| part.whole_in(-1_000_000..=1_000_000)).map(Pos::from)
    }

    pub fn size(self, longest: i32) -> Option<Size> {
        let [width, height] = self.pair("a size, [width, height]", |side| side.whole_in(1..=longest))?;
        Some(Size::new(width, height))
    }

    /// One of a fixed set of words.
    pub fn word<T: Copy>(self, what: &str, options: &[(&str, T)]) -> Option<T> {
        self.word_in(&self.folded()?, what, options)
    }

    /// As [`Self::word`], for a word that is only part of this value's text.
    pub fn word_in<T: Copy>(self, word: &str, what: &str, options: &[(&str, T)]) -> Option<T> {
        let found = options.iter().find(|(name, _)| *name == word).map(|&(_, option)| option);
        if found.is_none() {
            self.error_with(
                format!("unknown {what} `{word}`"),
                suggest(word, options.iter().map(|(name, _)| *name)),
            );
        }
        found
    }

    pub fn list(self) -> Vec<Self> {
        match &self.node.content {
            Content::List(list) => list.iter().map(|node| self.child(node)).collect(),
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
                entries.iter().map(|(key, value)| (self.child(key), self.child(value))).collect()
            }
            _ => self.expected("a table").unwrap_or_default(),
        }
    }

    /// One key of a table, without any checking; for a first pass over what is read in full later.
    pub fn peek(self, key: &str) -> Option<Self> {
        let Content::Table(entries) = &self.node.content else { return None };
        entries.iter().find(|(name, _)| name.folded() == key).map(|(_, value)| self.child(value))
    }

    /// A table with fixed keys.
    pub fn fields(self) -> Fields<'a> {
        if !self.is_table() {
            self.expected::<()>("a table");
        }
        Fields { table: self, asked: RefCell::default(), is_abandoned: Cell::new(false) }
    }

    fn child(self, node: &'a Node) -> Self {
        Self::new(node, self.problems)
    }
}

/// When dropped, reports each key that no one asked for, so that nothing is silently ignored.
pub struct Fields<'a> {
    pub table: Value<'a>,
    asked: RefCell<Vec<&'static str>>,
    is_abandoned: Cell<bool>,
}

impl<'a> Fields<'a> {
    pub fn get(&self, key: &'static str) -> Option<Value<'a>> {
        self.asked.borrow_mut().push(key);
        self.table.peek(key)
    }

    pub fn read<T>(&self, key: &'static str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        self.get(key).and_then(read)
    }

    pub fn require<T>(&self, key: &'static str, read: impl FnOnce(Value<'a>) -> Option<T>) -> Option<T> {
        match self.get(key) {
            None if self.table.is_table() => self.table.refuse(format!("`{key}` is missing")),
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

    /// The entries of a table that may be absent.
    pub fn pairs<K, V>(
        &self,
        key: &'static str,
        read_key: impl Fn(Value<'a>) -> Option<K>,
        read_value: impl Fn(Value<'a>) -> Option<V>,
    ) -> Vec<(K, V)> {
        let entries = self.get(key).map(Value::entries).unwrap_or_default();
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
        let (asked, Content::Table(entries)) = (self.asked.get_mut(), &self.table.node.content) else {
            return;
        };
        let mut seen = Vec::new();
        for (key, _) in entries.iter().filter(|_| !self.is_abandoned.get()) {
            let (name, key) = (key.folded(), self.table.child(key));
            if !asked.contains(&name.as_str()) {
                key.error_with(format!("unknown key `{name}`"), suggest(&name, asked.iter().copied()));
            } else if seen.contains(&name) {
                key.error_with(format!("`{name}` is written twice"), "letter case does not tell keys apart");
            } else {
                seen.push(name);
            }
        }
    }
}

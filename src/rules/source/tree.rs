//! Parsing TOML into spanned nodes, and writing nodes back out.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::problem::FileId;
use super::{Problems, Severity, Span, syntax};
use crate::base::text::fold;

#[derive(Clone, Debug)]
pub struct Node {
    pub span: Span,
    pub(super) content: Content,
}

#[derive(Clone, Debug)]
pub(super) enum Content {
    Text(String),
    Whole(i64),
    Number(f64),
    Flag(bool),
    List(Vec<Node>),
    /// Keys are text nodes, in the order written: that order numbers the definitions.
    Table(Vec<(Node, Node)>),
}

impl Node {
    pub fn empty_table() -> Self {
        Self::empty_table_at(Span::default())
    }

    pub fn empty_table_at(span: Span) -> Self {
        Self { span, content: Content::Table(Vec::new()) }
    }

    /// A value that is not in the file as such: a default, or the argument in `"wait:10"`.
    pub fn made_of(value: &toml::Value, span: Span) -> Self {
        let content = match *value {
            toml::Value::String(ref text) => Content::Text(text.clone()),
            toml::Value::Integer(whole) => Content::Whole(whole),
            toml::Value::Float(number) => Content::Number(number),
            toml::Value::Boolean(flag) => Content::Flag(flag),
            toml::Value::Array(ref list) => {
                Content::List(list.iter().map(|it| Self::made_of(it, span)).collect())
            }
            toml::Value::Table(_) | toml::Value::Datetime(_) => Content::Table(Vec::new()),
        };
        Self { span, content }
    }

    /// Gives nothing after a syntax error, since what follows one is mostly false alarms.
    pub fn parse(file: FileId, text: &str, problems: &Problems) -> Option<Self> {
        let refuse = |range: std::ops::Range<usize>, message: String, help: &str| {
            problems.add(
                Severity::Error,
                Span { file, start: range.start, end: range.end },
                message,
                help.to_owned(),
            );
            None
        };
        let outline = syntax::Outline::of(text);
        if let Some(at) = outline.too_many_at {
            return refuse(
                at..at + 1,
                format!("a file can have at most {} tables", syntax::MOST_TABLES),
                "draw what is wild in `rows`, where it takes one character",
            );
        }
        let (table, mut errors) = DeTable::parse_recoverable(text);
        let mut reported_to = 0;
        errors.sort_by_key(|error| error.span().map(|span| span.start));
        // All that follows is taken for part of it, so the parser's own complaints would be about innocent lines.
        let is_before_errors = |&(at, _): &(usize, &str)| {
            errors
                .first()
                .and_then(|error| text.get(at..error.span()?.start))
                .is_some_and(|between| between.contains('\n'))
        };
        if let Some((at, closer)) = outline.unclosed.filter(is_before_errors) {
            return refuse(
                at..at + closer.len(),
                "this is never closed".to_owned(),
                &format!("close it with {closer}"),
            );
        }
        for error in &errors {
            let range = error.span().unwrap_or(0..0);
            let start = text.floor_char_boundary(range.start);
            // One mistake sets off several more on its line.
            if start >= reported_to && problems.count() <= Problems::MOST_SHOWN {
                let line_start = text[..start].rfind('\n').map_or(0, |newline| newline + 1);
                let line = text[line_start..].lines().next().unwrap_or_default();
                reported_to = line_start + line.len() + 1;
                let (message, help) = syntax::diagnose(line, error.message());
                problems.add(Severity::Error, Span { file, start, end: range.end }, message, help.to_owned());
            }
        }
        let content = Content::Table(convert_table(file, table.get_ref(), problems));
        errors.is_empty().then_some(Self { span: Span { file, start: 0, end: 0 }, content })
    }

    /// Whether it folds to `key`. Most keys are written plainly, and then need no folding.
    pub(super) fn is_key(&self, key: &str) -> bool {
        match &self.content {
            Content::Text(text) if text.bytes().all(|byte| byte.is_ascii_graphic()) => {
                text.eq_ignore_ascii_case(key)
            }
            _ => self.folded() == key,
        }
    }

    /// A key as it is compared.
    pub(super) fn folded(&self) -> String {
        match &self.content {
            Content::Text(text) => fold(text),
            _ => String::new(),
        }
    }

    /// Removes and returns one entry of a table.
    pub fn extract(&mut self, key: &str) -> Option<Self> {
        let Content::Table(entries) = &mut self.content else { return None };
        let position = entries.iter().position(|(name, _)| name.folded() == key)?;
        Some(entries.remove(position).1)
    }

    /// TOML that parses to an equal tree, keys in the same order.
    pub fn to_toml(&self) -> String {
        let Content::Table(sections) = &self.content else { return String::new() };
        let line =
            |(key, value): &(Node, Node)| format!("{} = {}\n", quoted_key(&key.folded()), value.plain());
        let section = |(name, section): &(Node, Node)| match &section.content {
            Content::Table(entries) => {
                format!("[{}]\n{}", quoted_key(&name.folded()), entries.iter().map(line).collect::<String>())
            }
            _ => String::new(),
        };
        sections.iter().map(section).collect()
    }

    pub(super) fn plain(&self) -> toml::Value {
        match &self.content {
            Content::Text(text) => text.as_str().into(),
            Content::Whole(number) => (*number).into(),
            Content::Number(number) => (*number).into(),
            Content::Flag(flag) => (*flag).into(),
            Content::List(nodes) => toml::Value::Array(nodes.iter().map(Self::plain).collect()),
            Content::Table(entries) => {
                toml::Value::Table(entries.iter().map(|(key, value)| (key.folded(), value.plain())).collect())
            }
        }
    }
}

/// A JSON string is also a TOML one, and never takes the several lines that a key may not.
pub fn quoted_key(key: &str) -> String {
    serde_json::Value::from(key).to_string()
}

fn convert_table(file: FileId, table: &DeTable, problems: &Problems) -> Vec<(Node, Node)> {
    let key_node = |key: &Spanned<toml::de::DeString>| Node {
        span: Span { file, start: key.span().start, end: key.span().end },
        content: Content::Text(key.get_ref().to_string()),
    };
    table.iter().map(|(key, value)| (key_node(key), convert(file, value, problems))).collect()
}

fn convert(file: FileId, value: &Spanned<DeValue>, problems: &Problems) -> Node {
    let span = Span { file, start: value.span().start, end: value.span().end };
    let refuse = |message: &str| {
        problems.add(
            Severity::Error,
            span,
            message.to_owned(),
            "write a plain number, of at most a million".to_owned(),
        );
        Content::Whole(1)
    };
    let content = match value.get_ref() {
        DeValue::String(text) => Content::Text(text.to_string()),
        DeValue::Integer(whole) => i64::from_str_radix(whole.as_str(), whole.radix())
            .map_or_else(|_| refuse("this number is too large"), Content::Whole),
        DeValue::Float(number) => match number.as_str().parse::<f64>() {
            Ok(number) if number.is_finite() => Content::Number(number),
            _ => refuse("this must be a finite number"),
        },
        DeValue::Boolean(flag) => Content::Flag(*flag),
        DeValue::Datetime(_) => refuse("dates and clock times are not used here; time is counted in ticks"),
        DeValue::Array(values) => {
            Content::List(values.iter().map(|value| convert(file, value, problems)).collect())
        }
        DeValue::Table(table) => Content::Table(convert_table(file, table, problems)),
    };
    Node { span, content }
}

//! The shape of an answer. One description gives both the schema that is sent and the check of what
//! comes back, since no server can be trusted to enforce it.

use serde_json::{Map, Value, json};

use super::endpoint::Key;
use super::failure::Failure;
use crate::base::text::{INVISIBLE, is_printable};
use crate::world::Answer;

#[derive(Clone, Debug)]
pub enum Form {
    Whole(i64, i64),
    OneOf(Vec<String>),
    Sentence,
    /// From none to this many.
    List(Box<Form>, usize),
    Table(Vec<(String, Form)>),
}

impl Form {
    pub fn table<'a>(fields: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Table(fields.into_iter().map(|(name, form)| (name.to_owned(), form)).collect())
    }

    pub fn list(self, most: usize) -> Self {
        Self::List(Box::new(self), most)
    }

    /// As strict mode needs it: every property is required, and there are no others. Bounds are left out,
    /// because some hosts refuse them.
    pub fn schema(&self) -> Value {
        match self {
            Self::Whole(..) => json!({ "type": "integer" }),
            Self::OneOf(options) => json!({ "type": "string", "enum": options }),
            Self::Sentence => json!({ "type": "string" }),
            Self::List(each, _) => json!({ "type": "array", "items": each.schema() }),
            Self::Table(fields) => json!({
                "type": "object",
                "properties": Map::from_iter(fields.iter().map(|(name, form)| (name.clone(), form.schema()))),
                "required": Vec::from_iter(fields.iter().map(|(name, _)| name)),
                "additionalProperties": false,
            }),
        }
    }

    /// The shape on one line, to show in the prompt. Its gaps are not values, which a small model would only copy.
    pub fn example(&self) -> String {
        match self {
            Self::Whole(least, most) => format!("<{least} to {most}>"),
            Self::OneOf(_) => "<name>".to_owned(),
            Self::Sentence => "<sentence>".to_owned(),
            Self::List(each, _) => format!("[{}]", each.example()),
            Self::Table(fields) => {
                let fields = fields.iter().map(|(name, form)| format!("{}: {}", json!(name), form.example()));
                format!("{{{}}}", Vec::from_iter(fields).join(", "))
            }
        }
    }

    /// The same answer within its bounds. What is merely too large is cut down; what is of the wrong sort fails.
    pub(super) fn check(&self, written: &Value, key: &Key) -> Result<Value, Failure> {
        let wrong = Failure::Malformed;
        Ok(match self {
            &Self::Whole(least, most) => (written.as_f64().ok_or(wrong("a number is missing"))?.round()
                as i64)
                .clamp(least, most)
                .into(),
            Self::OneOf(options) if options.iter().any(|option| written == option) => written.clone(),
            Self::OneOf(_) => return Err(wrong("it names something that was not offered")),
            Self::Sentence => {
                tidied(written.as_str().ok_or(wrong("a reason is missing"))?, Answer::LONGEST_REASON, key)
                    .into()
            }
            Self::List(each, most) => {
                let items = written.as_array().ok_or(wrong("a list is missing"))?;
                items.iter().take(*most).map(|item| each.check(item, key)).collect::<Result<_, _>>()?
            }
            Self::Table(fields) => {
                let table = written.as_object().ok_or(wrong("a table is missing"))?;
                let field = |(name, form): &(String, Self)| {
                    Ok((name.clone(), form.check(table.get(name).unwrap_or(&Value::Null), key)?))
                };
                Value::Object(fields.iter().map(field).collect::<Result<_, _>>()?)
            }
        })
    }
}

/// Text from a server, as one short line that is safe to show and to save.
pub(super) fn tidied(text: &str, longest: usize, key: &Key) -> String {
    let words = Vec::from_iter(text.split_whitespace()).join(" ");
    let line = String::from_iter(
        words.chars().filter(|&letter| is_printable(letter) && !INVISIBLE.contains(&letter)).take(longest),
    );
    if key.is_in(&line) { "(withheld, as it quotes the key)".to_owned() } else { line }
}

//! Reading a step or an effect, which are written alike: `"verb"`, `"verb:argument"` or `{ do = "verb", key = … }`.

use super::declare::*;
use super::source::{Fields, Node, Value};

pub(super) struct WrittenVerb<'a> {
    pub whole: Value<'a>,
    /// The verb and its argument, as they are written.
    pub label: &'a str,
    pub verb: String,
    pub argument: Option<&'a str>,
}

/// Checks that the verb is one of `tables`, and that its argument suits it. `read` does the rest.
pub(super) fn read_verb<T>(
    whole: Value,
    cx: &Context,
    what: &str,
    tables: &[TableInfo],
    read: impl FnOnce(WrittenVerb, Fields) -> Option<T>,
) -> Option<T> {
    let no_keys = Node::empty_table_at(whole.span());
    let fields = if whole.is_text() {
        whole.as_if(&no_keys).fields().or_else([("do", whole)])
    } else {
        whole.fields()
    };
    let label = text().required().read("do", "", &fields, cx).or_else(|| fields.abandon())?;
    let (verb, argument) =
        label.split_once(':').map_or((&*label, None), |(verb, rest)| (verb, Some(rest.trim())));
    let verb = verb.trim().to_lowercase();
    let Some(declared) = tables.iter().find_map(|table| table.variant(&verb)) else {
        let known = Vec::from_iter(tables.iter().flat_map(TableInfo::variant_names));
        return whole.unknown(format!("unknown {what} `{verb}`"), &verb, known).or_else(|| fields.abandon());
    };
    match (declared.all_keys().first(), argument) {
        (None, Some(_)) => {
            whole.refuse(format!("`{verb}` takes nothing after a colon"), format!("write \"{verb}\" alone"))
        }
        (Some(KeyInfo { name, absent: Absent::Refused, .. }), None) if whole.is_text() => whole.refuse(
            format!("this {what} needs its `{name}`"),
            format!("write it after a colon, or as a table with the key `{name}`"),
        ),
        (Some(KeyInfo { name, form: Form::Whole(..), .. }), Some(argument))
            if argument.parse::<i64>().is_err() =>
        {
            whole.refuse(
                format!("`{verb}` takes a whole number of {name} after the colon"),
                format!("write \"{verb}:10\", for example"),
            )
        }
        _ => read(WrittenVerb { whole, label: &label, verb, argument }, fields),
    }
}

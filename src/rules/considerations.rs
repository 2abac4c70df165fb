//! Considerations. A shared one is expanded wherever it is used.

use super::curves::curve;
use super::declare::*;
use super::inputs::Input;
use super::limits;
use super::source::{Span, Value};
use crate::utility::{Combine, Curve, Response};

#[derive(Debug)]
pub struct Consideration {
    pub name: String,
    /// The input as written, such as `motive:food`.
    pub reads: String,
    pub input: Input,
    /// It reads the same for every target, so it can rule a goal out before any is looked for.
    pub is_general: bool,
    pub response: Response,
}

table! {
    /// How a goal, an incident, an answer or one of the steward's policies is scored.
    #[derive(Debug)]
    pub struct Scoring("Scoring") {
        /// The considerations, each of which gives a score from 0 to 1.
        consider: Vec<Consideration> = consideration().list_up_to(limits::CONSIDERATIONS).or_empty().harmless(),
        /// How their scores are made into one.
        combine: Combine = word("way to combine", &Combine::NAMED).or("compensated").harmless(),
        /// Multiplies the result.
        weight: f32 = not_negative().or(1).dial(0.05).harmless(),
    }
}

table! {
    /// A consideration that is defined once, to be used by name.
    #[derive(Default)]
    pub(super) struct SharedKeys("Shared consideration") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        /// The input that it reads. A shared consideration may leave the argument to each use.
        input: Option<(String, Span)> = Shape::new(Input::form(), |value, _| value.folded()).spanned().optional(),
        /// The readings that count as 0 and as 1. It may run downward. Left out, it is from 0 to 1.
        range: Option<[f32; 2]> = range().optional(),
        /// Turns that share of the range into a score. Left out, it is linear.
        curve: Option<Curve> = curve().optional(),
        /// Multiplies the score. A negative weight inverts the curve first. Left out, it is 1.
        weight: Option<f32> = number().optional().dial(0.05),
    }
}

table! {
    /// A consideration is the name of a shared one, `"NAME:argument"`, or a table of these keys. Its own
    /// keys win over those of the one that it uses.
    #[derive(Default)]
    struct OwnKeys("Consideration") {
        /// The shared consideration that it starts from.
        used as "use": Option<(String, Span)> = folded().spanned().optional(),
        /// The argument for its input.
        argument: Option<String> = folded().optional(),
        /// What the inspector calls it.
        name: Option<String> = text().optional(),
        own: SharedKeys = shared(),
    }
}

fn range() -> Shape<[f32; 2]> {
    number().pair("a range, [from, to]").unless(
        |[from, to]| from == to,
        "this range is empty: its two ends must differ",
        "give the input that scores 0, then the one that scores 1",
    )
}

fn consideration() -> Shape<Consideration> {
    fn any_form() -> Shape<Consideration> {
        let by_name = folded().spanned().map(|used| OwnKeys { used: Some(used), ..OwnKeys::default() });
        table().or_if(|value| value.is_text(), by_name).then(expand)
    }
    named!("Consideration", any_form())
}

fn expand(keys: OwnKeys, written: Value, cx: &Context) -> Option<Consideration> {
    let OwnKeys { used, mut argument, mut name, own } = keys;
    let mut shared = SharedKeys::default();
    if let Some((mut text, span)) = used.clone() {
        if let Some(colon) = text.find(':') {
            argument = Some(text.split_off(colon)[1..].trim().to_owned());
        }
        let Some(definition) = cx.considerations.get(text.trim()) else {
            let known = cx.considerations.keys().map(String::as_str);
            return written.at(span).unknown(
                format!("unknown consideration `{}`", text.trim()),
                text.trim(),
                known,
            );
        };
        shared = SharedKeys::read(&definition.fields(), cx)?;
        name =
            name.or_else(|| Some(argument.iter().fold(text, |name, argument| format!("{name}:{argument}"))));
    }
    if used.is_none() && written.is_table() && ["input", "use"].iter().all(|key| written.peek(key).is_none())
    {
        return written.refuse(
            "a consideration needs `input` or `use`",
            "for example: { input = \"motive:food\", range = [50, 10] }",
        );
    }
    let has_own_input = own.input.is_some();
    let (mut reads, input_span) = own.input.or(shared.input)?;
    if let Some(argument) = &argument {
        reads = format!("{}:{argument}", reads.split(':').next().unwrap_or_default());
    }
    let is_complete_where_defined = argument.is_none() && (has_own_input || reads.contains(':'));
    let plain = Response::default();
    Some(Consideration {
        input: Input::parse(
            &reads,
            if is_complete_where_defined { written.at(input_span) } else { written },
            cx,
        )?,
        name: name.unwrap_or_else(|| reads.clone()),
        reads,
        is_general: false,
        response: Response {
            range: own.range.or(shared.range).unwrap_or(plain.range),
            curve: own.curve.or(shared.curve).unwrap_or(plain.curve),
            weight: own.weight.or(shared.weight).unwrap_or(plain.weight),
        },
    })
}

/// Checks a shared consideration, which would otherwise be read only if something used it.
pub(super) fn check_shared(definition: Value, cx: &Context) {
    match SharedKeys::read(&definition.fields(), cx).and_then(|keys| keys.input) {
        // What is wrong with it has been reported.
        None if definition.peek("input").is_some() => {}
        None => definition.error("`input` is missing", "for example: input = \"motive:food\""),
        // One that leaves its argument to each use can be checked only there.
        Some((text, _)) if Input::is_open(&text) => {}
        Some((text, span)) => drop(Input::parse(&text, definition.at(span), cx)),
    }
}

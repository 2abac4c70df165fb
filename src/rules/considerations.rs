//! Considerations and curves. Shared ones are expanded where they are used.

use super::compile::Context;
use super::source::{Fields, Value};
use super::{Input, limits};

use crate::utility::{Combine, Curve, Formula, Response, Shape};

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

/// How something other than a goal is scored: an incident, or one of the steward's policies.
#[derive(Debug)]
pub struct Scoring {
    pub consider: Vec<Consideration>,
    pub combine: Combine,
    pub weight: f32,
}

impl Scoring {
    pub(super) fn read(fields: &Fields, cx: &Context) -> Self {
        Self {
            consider: fields.few("consider", limits::CONSIDERATIONS, |value| Consideration::read(value, cx)),
            combine: fields
                .read("combine", |value| value.word("way to combine", &Combine::NAMED))
                .unwrap_or_default(),
            weight: fields.read("weight", Value::not_negative).unwrap_or(1.0),
        }
    }
}

/// The keys that a shared consideration and a use of it have in common.
#[derive(Default)]
struct Parts<'a> {
    input: Option<Value<'a>>,
    range: Option<[f32; 2]>,
    curve: Option<Curve>,
    weight: Option<f32>,
}

impl<'a> Parts<'a> {
    fn read(fields: &Fields<'a>, cx: &Context) -> Self {
        fields.text("about");
        Self {
            input: fields.get("input"),
            range: fields.read("range", |value| match value.pair("a range, [from, to]", Value::number)? {
                [from, to] if from == to => value.refuse(
                    "this range is empty: its two ends must differ",
                    "give the input that scores 0, then the one that scores 1",
                ),
                range => Some(range),
            }),
            curve: fields.read("curve", |value| read_curve(value, cx)),
            weight: fields.read("weight", Value::number),
        }
    }

    fn shared(name: &str, written: Value, cx: &Context<'a>) -> Option<Self> {
        let Some(definition) = cx.considerations.get(name) else {
            return written.unknown(
                format!("unknown consideration `{name}`"),
                name,
                cx.considerations.keys().map(String::as_str),
            );
        };
        Some(Self::read(&definition.fields(), cx))
    }
}

impl Consideration {
    /// `"name"`, `"name:argument"`, `{ use = "name", … }` or `{ input = "…", … }`.
    pub(super) fn read(value: Value, cx: &Context) -> Option<Self> {
        let (own, used, name, mut argument) = if value.is_text() {
            (Parts::default(), Some(value), None, None)
        } else {
            let fields = value.fields();
            let (name, argument) = (fields.read("name", Value::text), fields.read("argument", Value::folded));
            (Parts::read(&fields, cx), fields.get("use"), name, argument)
        };
        let mut shared_name = None;
        let mut shared = Parts::default();
        if let Some(used) = used {
            let mut text = used.folded()?;
            if let Some(colon) = text.find(':') {
                argument = Some(text.split_off(colon)[1..].trim().to_owned());
            }
            shared = Parts::shared(text.trim(), used, cx)?;
            shared_name = Some(argument.iter().fold(text, |name, argument| format!("{name}:{argument}")));
        }
        let Some(input) = own.input.or(shared.input) else {
            return if used.is_none() {
                value.refuse(
                    "a consideration needs `input` or `use`",
                    "for example: { input = \"motive:food\", range = [50, 10] }",
                )
            } else {
                None
            };
        };
        let mut reads = input.folded()?;
        if let Some(argument) = &argument {
            reads = format!("{}:{argument}", reads.split(':').next().unwrap_or_default());
        }
        let is_complete_where_defined = argument.is_none() && (own.input.is_some() || reads.contains(':'));
        let plain = Response::default();
        Some(Self {
            input: Input::parse(&reads, if is_complete_where_defined { input } else { value }, cx)?,
            name: name.or(shared_name).unwrap_or_else(|| reads.clone()),
            reads,
            is_general: false,
            response: Response {
                range: own.range.or(shared.range).unwrap_or(plain.range),
                curve: own.curve.or(shared.curve).unwrap_or(plain.curve),
                weight: own.weight.or(shared.weight).unwrap_or(plain.weight),
            },
        })
    }
}

/// Checks the shared definitions, which would otherwise be read only if something used them.
pub(super) fn check_shared(cx: &Context) {
    for &curve in cx.curves.values() {
        read_curve_table(&curve.fields());
    }
    for &definition in cx.considerations.values() {
        let Some(written) = Parts::read(&definition.fields(), cx).input else {
            definition.error("`input` is missing", "for example: input = \"motive:food\"");
            continue;
        };
        // One that leaves its argument to each use can be checked only there.
        if let Some(text) = written.folded().filter(|text| !Input::is_open(text)) {
            Input::parse_named(&text, written, cx.names);
        }
    }
}

/// The name of a shape or of a curve in `[rules.curves]`, or a table.
pub(super) fn read_curve(value: Value, cx: &Context) -> Option<Curve> {
    if !value.is_text() {
        return read_curve_table(&value.fields());
    }
    let name = value.folded()?;
    if let Some(named) = cx.curves.get(&name) {
        return read_curve_table(&named.fields());
    }
    let shape = Shape::NAMED.iter().find(|(shape, _)| *shape == name);
    let known = cx.curves.keys().map(String::as_str).chain(Shape::NAMED.map(|(name, _)| name));
    shape
        .map(|&(_, shape)| Curve::Formula(Formula::plain(shape)))
        .or_else(|| value.unknown(format!("unknown curve `{name}`"), &name, known))
}

fn read_curve_table(fields: &Fields) -> Option<Curve> {
    fields.text("about");
    let shape = fields.get("shape");
    let is_points = shape
        .map_or(fields.table.peek("points").is_some(), |shape| shape.folded().as_deref() == Some("points"));
    if is_points {
        return fields.require("points", read_points);
    }
    let number = |key, default| fields.read(key, Value::number).unwrap_or(default);
    let (slope, exponent) = (number("slope", 1.0), number("exponent", 1.0));
    let (x_shift, y_shift) = (number("x_shift", 0.0), number("y_shift", 0.0));
    let shape = shape.map_or(Some(Shape::Linear), |shape| shape.word("shape", &Shape::NAMED))?;
    Some(Curve::Formula(Formula { shape, slope, exponent, x_shift, y_shift }))
}

fn read_points(list: Value) -> Option<Curve> {
    let points = list
        .list()
        .into_iter()
        .take(limits::POINTS + 1)
        .map(|point| point.pair("a point, [x, y]", Value::number));
    let points: Vec<[f32; 2]> = points.collect::<Option<_>>()?;
    if !(2..=limits::POINTS).contains(&points.len()) || points.windows(2).any(|pair| pair[0][0] > pair[1][0])
    {
        return list.refuse(
            format!("a curve needs from 2 to {} points, in order of rising x", limits::POINTS),
            "for example: points = [[0, 0], [0.5, 0.9], [1, 1]]",
        );
    }
    Some(Curve::Points(points))
}

impl super::Rules {
    pub(super) fn link_considerations(&mut self) {
        for goal in self.goals.ids() {
            for place in 0..self.goals[goal].consider.len() {
                let inputs = self.raw_inputs(&self.goals[goal].consider[place]);
                self.goals[goal].consider[place].is_general =
                    !inputs.iter().any(|(_, input)| input.depends_on_target());
            }
        }
    }
}

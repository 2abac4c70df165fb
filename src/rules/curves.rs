//! Response curves, as they are written.

use super::declare::*;
use super::limits;
use crate::utility::{Curve, Formula, Shape as CurveShape};

table! {
    /// A curve is the name of a shape, the name of one in `[rules.curves]`, or a table of these keys.
    /// [Rules](rules.md#curves) has each shape's formula.
    pub(super) struct CurveKeys("Curve") {
        /// A note for readers of the file.
        _about as "about": String = text().or_empty(),
        /// Which formula it follows.
        shape: Option<CurveShape> = shape().or("linear").dial(1.0),
        /// The formula's m, which stretches it upward.
        slope: f32 = number().or(1).dial(0.1),
        /// The formula's k, which makes it steeper.
        exponent: f32 = number().or(1).dial(0.25),
        /// The formula's c, which moves it to the right.
        x_shift: f32 = number().or(0).dial(0.05),
        /// The formula's b, which moves it up.
        y_shift: f32 = number().or(0).dial(0.05),
        /// In place of a formula: points in order of rising x, joined by straight lines.
        points: Option<Vec<[f32; 2]>> = number().pair("a point, [x, y]").list().optional(),
    }
}

/// `None` stands for "points".
fn shape() -> Shape<Option<CurveShape>> {
    let formulas = CurveShape::NAMED.map(|(name, shape)| (name, Some(shape)));
    word("shape", &[&formulas[..], &[("points", None)]].concat())
}

pub(super) fn curve_table() -> Shape<Curve> {
    table().then(|CurveKeys { shape, slope, exponent, x_shift, y_shift, points, .. }, table, _| {
        let has_formula =
            ["slope", "exponent", "x_shift", "y_shift"].iter().any(|key| table.peek(key).is_some())
                || shape.is_some() && table.peek("shape").is_some();
        match (shape, points.zip(table.peek("points"))) {
            (Some(shape), None) => Some(Curve::Formula(Formula { shape, slope, exponent, x_shift, y_shift })),
            (None, None) => table.refuse("`points` is missing", "add points = [[0, 0], [1, 1]]"),
            (_, Some((_, written))) if has_formula => {
                written.refuse("a curve has either `points` or a formula", "leave out the other keys")
            }
            (_, Some((points, _)))
                if (2..=limits::POINTS).contains(&points.len())
                    && points.is_sorted_by(|a, b| a[0] <= b[0]) =>
            {
                Some(Curve::Points(points))
            }
            (_, Some((_, written))) => written.refuse(
                format!("a curve needs from 2 to {} points, in order of rising x", limits::POINTS),
                "for example: points = [[0, 0], [0.5, 0.9], [1, 1]]",
            ),
        }
    })
}

fn curve_name() -> Shape<Curve> {
    let form = Form::Name("curve", |_| CurveShape::NAMED.map(|(name, _)| name).to_vec());
    Shape::new(form, |value, cx| {
        let name = value.folded()?;
        if let Some(&named) = cx.curves.get(&name) {
            return curve_table().read(named, cx);
        }
        let shape = CurveShape::NAMED.iter().find(|(shape, _)| *shape == name);
        let known = cx.curves.keys().map(String::as_str).chain(CurveShape::NAMED.map(|(name, _)| name));
        shape
            .map(|&(_, shape)| Curve::Formula(Formula::plain(shape)))
            .or_else(|| value.unknown(format!("unknown curve `{name}`"), &name, known))
    })
}

pub(super) fn curve() -> Shape<Curve> {
    named!("Curve", curve_table().or_if(|value| value.is_text(), curve_name()))
}

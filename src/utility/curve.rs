//! Response curves: how much a reading between 0 and 1 matters.

use std::f32::consts::TAU;

use serde::{Serialize, Serializer};
use serde_json::json;

use super::unit;
use crate::base::text::tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Linear,
    Polynomial,
    Logistic,
    Logit,
    Normal,
    Sine,
    Smooth,
    Step,
    Exponential,
}

impl Shape {
    pub const NAMED: [(&str, Self); 9] = [
        ("linear", Self::Linear),
        ("polynomial", Self::Polynomial),
        ("logistic", Self::Logistic),
        ("logit", Self::Logit),
        ("normal", Self::Normal),
        ("sine", Self::Sine),
        ("smooth", Self::Smooth),
        ("step", Self::Step),
        ("exponential", Self::Exponential),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMED[self as usize].0
    }
}

/// The curve `slope × shape(x − x_shift) + y_shift`. What `exponent` does depends on the shape.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Formula {
    pub shape: Shape,
    pub slope: f32,
    pub exponent: f32,
    pub x_shift: f32,
    pub y_shift: f32,
}

impl Formula {
    pub fn plain(shape: Shape) -> Self {
        Self { shape, slope: 1.0, exponent: 1.0, x_shift: 0.0, y_shift: 0.0 }
    }

    #[inline]
    fn at(&self, x: f32) -> f32 {
        let (k, x) = (self.exponent, x - self.x_shift);
        // The usual shapes take a tenth of the time this way, and are small enough to be inlined.
        let (y, lift) = match self.shape {
            Shape::Linear => (x, 0.0),
            Shape::Polynomial if k == 2.0 => (x * x, 0.0),
            Shape::Polynomial if k == 3.0 => (x * x * x, 0.0),
            _ => self.unscaled(x),
        };
        self.slope * y + lift + self.y_shift
    }

    /// The part that the slope multiplies, and the part that it does not. This uses `libm`, whose
    /// results are the same on every platform.
    fn unscaled(&self, x: f32) -> (f32, f32) {
        let k = self.exponent;
        match self.shape {
            Shape::Linear => (x, 0.0),
            Shape::Polynomial => (libm::powf(x, k), 0.0),
            Shape::Logistic => (1.0 / (1.0 + libm::expf(-10.0 * k * (x - 0.5))), 0.0),
            Shape::Logit => (libm::logf(x / (1.0 - x)) / 5.0, 0.5),
            Shape::Normal => (libm::expf(-30.0 * k * (x - 0.5) * (x - 0.5)), 0.0),
            Shape::Sine => (0.5 * libm::sinf(TAU * x), 0.5),
            Shape::Smooth => (unit(x) * unit(x) * (3.0 - 2.0 * unit(x)), 0.0),
            Shape::Step => (if x >= 0.5 { 1.0 } else { 0.0 }, 0.0),
            // The formula is 0 / 0 at k = 0, where its limit is a straight line.
            Shape::Exponential if k == 0.0 => (x, 0.0),
            Shape::Exponential => (libm::expm1f(5.0 * k * x) / libm::expm1f(5.0 * k), 0.0),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Curve {
    Formula(Formula),
    /// Straight lines through points whose x rises; level beyond both ends.
    Points(Vec<[f32; 2]>),
}

impl Curve {
    /// Always between 0 and 1.
    #[inline]
    pub fn at(&self, x: f32) -> f32 {
        unit(match self {
            Self::Formula(formula) => formula.at(x),
            Self::Points(points) => interpolated(points, x),
        })
    }
}

fn interpolated(points: &[[f32; 2]], x: f32) -> f32 {
    let (before, after) = points.split_at(points.partition_point(|point| point[0] <= x));
    match (before.last(), after.first()) {
        (Some([x0, y0]), Some([x1, y1])) => y0 + (y1 - y0) * (x - x0) / (x1 - x0),
        (Some([_, y]), None) | (None, Some([_, y])) => *y,
        (None, None) => 0.0,
    }
}

impl Curve {
    /// "logistic", "linear, slope 0.2, y shift 0.8", "4 points".
    pub fn describe(&self) -> String {
        let formula = match self {
            Self::Formula(formula) => formula,
            Self::Points(points) => return format!("{} points", points.len()),
        };
        let settings = [
            ("slope", formula.slope, 1.0),
            ("exponent", formula.exponent, 1.0),
            ("x shift", formula.x_shift, 0.0),
            ("y shift", formula.y_shift, 0.0),
        ];
        let changed = settings.into_iter().filter(|&(_, value, usual)| value != usual);
        changed
            .fold(formula.shape.name().to_owned(), |text, (name, value, _)| format!("{text}, {name} {value}"))
    }
}

/// As a rules file would write it.
impl Serialize for Curve {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let table = match self {
            Self::Formula(formula) => json!({
                "shape": formula.shape.name(),
                "slope": tidy(formula.slope),
                "exponent": tidy(formula.exponent),
                "x_shift": tidy(formula.x_shift),
                "y_shift": tidy(formula.y_shift),
            }),
            Self::Points(points) => {
                json!({ "shape": "points", "points": Vec::from_iter(points.iter().map(|point| point.map(tidy))) })
            }
        };
        table.serialize(out)
    }
}

impl Default for Curve {
    fn default() -> Self {
        Self::Formula(Formula::plain(Shape::Linear))
    }
}

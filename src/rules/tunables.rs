//! The numbers behind one goal's score, as tunables that can be turned a notch at a time.

use std::ops::RangeInclusive;

use serde_json::{Value as Json, json};

use super::tuning::{KeyPath, lookup, parse};
use super::{GaugeId, GoalId, Rules, Tuning};
use crate::base::text::{spaced, tidy};
use crate::utility::{Curve, Shape};

const ANY: RangeInclusive<f64> = -1e6..=1e6;
const NOT_NEGATIVE: RangeInclusive<f64> = 0.0..=1e6;

/// Which part of a score a tunable belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScorePart {
    Goal,
    /// By its place in the goal's list.
    Consideration(usize),
    Effect(GaugeId),
}

#[derive(Clone, Debug)]
pub struct Tunable {
    pub of: ScorePart,
    pub label: String,
    /// The key that turning it rewrites, and that key's value with the tunable's part spelt out.
    path: KeyPath,
    written: Json,
    /// Where in `written` the tunable is.
    pointer: String,
    notch: f64,
    bounds: RangeInclusive<f64>,
}

impl Tunable {
    fn setting(&self) -> &Json {
        self.written.pointer(&self.pointer).unwrap_or(&Json::Null)
    }

    pub fn shown(&self) -> String {
        match self.setting() {
            Json::String(word) => word.clone(),
            number => number.as_f64().unwrap_or_default().to_string(),
        }
    }

    fn turned(&self, notches: f64) -> Json {
        let setting = match self.setting() {
            Json::String(shape) => {
                let place = Shape::NAMED.iter().position(|(name, _)| name == shape).unwrap_or(0);
                json!(
                    Shape::NAMED[(place + if notches > 0.0 { 1 } else { Shape::NAMED.len() - 1 })
                        % Shape::NAMED.len()]
                    .0
                )
            }
            number => {
                let moved = number.as_f64().unwrap_or_default() + notches * self.notch;
                // Adding 0 turns -0 into 0.
                json!(((moved * 1e4).round() / 1e4).clamp(*self.bounds.start(), *self.bounds.end()) + 0.0)
            }
        };
        let mut written = self.written.clone();
        let (whole, end) = self.pointer.rsplit_once('/').unwrap_or_default();
        match written.pointer_mut(whole) {
            // A range cannot be empty, so an end that is turned onto the other changes places with it.
            Some(Json::Array(range))
                if whole.ends_with("/range") && range[usize::from(end == "0")] == setting =>
            {
                range.reverse()
            }
            _ => {
                if let Some(part) = written.pointer_mut(&self.pointer) {
                    *part = setting;
                }
            }
        }
        written
    }
}

/// Collects the tunables of one key.
struct Key<'a> {
    tunables: &'a mut Vec<Tunable>,
    of: ScorePart,
    path: KeyPath,
    written: Json,
}

impl Key<'_> {
    fn tunable(&mut self, label: &str, pointer: String, notch: f64, bounds: RangeInclusive<f64>) {
        let (path, written) = (self.path.clone(), self.written.clone());
        self.tunables.push(Tunable {
            of: self.of,
            label: label.to_owned(),
            path,
            written,
            pointer,
            notch,
            bounds,
        });
    }

    fn curve(&mut self, curve: &Curve, pointer: &str) {
        if let Curve::Points(points) = curve {
            for (place, [x, _]) in points.iter().enumerate() {
                self.tunable(
                    &format!("curve at {x}"),
                    format!("{pointer}/points/{place}/1"),
                    0.05,
                    0.0..=1.0,
                );
            }
            return;
        }
        let settings =
            [("shape", 1.0), ("slope", 0.1), ("exponent", 0.25), ("x_shift", 0.05), ("y_shift", 0.05)];
        for (name, notch) in settings {
            self.tunable(&format!("curve {}", spaced(name)), format!("{pointer}/{name}"), notch, ANY);
        }
    }
}

fn key<'a>(
    tunables: &'a mut Vec<Tunable>,
    of: ScorePart,
    table: &[String],
    name: &str,
    written: Json,
) -> Key<'a> {
    Key { tunables, of, path: [table, &[name.to_owned()]].concat(), written }
}

/// A list of tables with one key of one entry set. A shared consideration's name becomes a use of it.
fn with_key(list: &Json, place: usize, name: &str, value: Json) -> Json {
    let mut list = list.clone();
    if let Some(entry) = list.get_mut(place) {
        if entry.is_string() {
            *entry = json!({ "use": entry });
        }
        if let Json::Object(table) = entry {
            table.insert(name.to_owned(), value);
        }
    }
    list
}

impl Rules {
    pub fn tunables(&self, id: GoalId) -> Vec<Tunable> {
        let (goal, path, definitions) = (&self.goals[id], self.path_of(id), self.definitions());
        let written =
            |name: &str| lookup(&definitions, &path).and_then(|it| it.get(name)).unwrap_or(&Json::Null);
        let tunables = &mut Vec::new();

        let mut own = vec![("weight", goal.weight, 0.05)];
        if goal.ceiling < f32::MAX {
            own.push(("ceiling", goal.ceiling, 0.05));
        }
        if let Some(offer) = goal.offer {
            own.extend([("social", offer.social, 0.05), ("distance", offer.distance, 0.005)]);
        }
        for (name, value, notch) in own {
            let bounds = if matches!(name, "weight" | "ceiling") { NOT_NEGATIVE } else { ANY };
            key(tunables, ScorePart::Goal, &path, name, json!(tidy(value))).tunable(
                name,
                String::new(),
                notch,
                bounds,
            );
        }

        for (place, consideration) in goal.consider.iter().enumerate() {
            let (of, response) = (ScorePart::Consideration(place), &consideration.response);
            let spelt = |name, value| with_key(written("consider"), place, name, value);
            key(tunables, of, &path, "consider", spelt("weight", json!(tidy(response.weight)))).tunable(
                "weight",
                format!("/{place}/weight"),
                0.05,
                ANY,
            );
            let mut range =
                key(tunables, of, &path, "consider", spelt("range", json!(response.range.map(tidy))));
            let notch = match response.range[0].abs().max(response.range[1].abs()) {
                ..=2.0 => 0.05,
                ..=20.0 => 1.0,
                ..=150.0 => 5.0,
                _ => 25.0,
            };
            range.tunable("range from", format!("/{place}/range/0"), notch, ANY);
            range.tunable("range to", format!("/{place}/range/1"), notch, ANY);
            key(tunables, of, &path, "consider", spelt("curve", json!(response.curve)))
                .curve(&response.curve, &format!("/{place}/curve"));
        }

        for (place, effect) in goal.usage.effects.iter().enumerate().filter(|_| goal.offer.is_some()) {
            let (of, gauge) = (ScorePart::Effect(effect.on), &self.gauges[effect.on]);
            let Some(motive) = &gauge.motive else { continue };
            let spelt = with_key(written("effects"), place, "perceived", json!(tidy(effect.perceived)));
            let mut effects = key(tunables, of, &path, "effects", spelt);
            effects.tunable("perceived", format!("/{place}/perceived"), 5.0, -100.0..=100.0);
            for modifier in &effect.modifiers {
                let tag = modifier.tag.replace('~', "~0").replace('/', "~1");
                effects.tunable(&modifier.tag, format!("/{place}/modifiers/{tag}"), 5.0, -200.0..=200.0);
            }
            let table = ["motives".to_owned(), gauge.name.clone()];
            key(tunables, of, &table, "weight", json!(tidy(motive.weight))).tunable(
                "motive weight",
                String::new(),
                0.05,
                NOT_NEGATIVE,
            );
            key(tunables, of, &table, "threshold", json!(tidy(motive.threshold))).tunable(
                "threshold",
                String::new(),
                5.0,
                0.0..=100.0,
            );
            key(tunables, of, &table, "urgency", json!(motive.urgency)).curve(&motive.urgency, "");
        }
        std::mem::take(tunables)
    }

    /// The tuning with one tunable turned. A key that is back to what the files say is tuned no longer.
    pub fn turn(&self, tunable: &Tunable, notches: f64) -> Tuning {
        let written = tunable.turned(notches);
        let is_as_filed = lookup(&parse(&self.text), &tunable.path) == Some(&written);
        self.tuning.with(&tunable.path, (!is_as_filed).then_some(written))
    }
}

//! The numbers behind one goal's score, which the inspector's dials turn a notch at a time. The notch
//! and the bounds of each come from its key's declaration.

use std::ops::RangeInclusive;

use serde_json::{Value as Json, json};

use super::considerations::SharedKeys;
use super::curves::CurveKeys;
use super::declare::{Absent, Declared, Form, KeyInfo, TableInfo};
use super::gauges::Motive;
use super::goals::{GoalKeys, OfferKeys};
use super::tuning::{KeyPath, lookup, parse};
use super::usage::UseEffect;
use super::{GaugeId, GoalId, Rules, Tuning};
use crate::base::text::{spaced, tidy};
use crate::utility::{Curve, Shape};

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

/// The least and the most of a number, or of each number in a pair or a table.
fn bounds_of(form: &Form) -> RangeInclusive<f64> {
    match *form {
        Form::Number(least, most) => least.into()..=most.into(),
        Form::Pair(ref each, _) | Form::ByName(_, ref each) => bounds_of(each),
        _ => f64::MIN..=f64::MAX,
    }
}

fn dials_of(table: TableInfo) -> impl Iterator<Item = KeyInfo> {
    table.all_keys().into_iter().filter(|key| key.notch.is_some())
}

impl Key<'_> {
    fn add(&mut self, label: &str, pointer: String, notch: f64, bounds: RangeInclusive<f64>) {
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

    fn add_declared(&mut self, label: &str, pointer: String, declared: Option<KeyInfo>) {
        if let Some(KeyInfo { notch: Some(notch), form, .. }) = declared {
            self.add(label, pointer, notch, bounds_of(&form));
        }
    }

    fn add_curve(&mut self, curve: &Curve, pointer: &str) {
        match curve {
            Curve::Points(points) => {
                for (place, [x, _]) in points.iter().enumerate() {
                    self.add(
                        &format!("curve at {x}"),
                        format!("{pointer}/points/{place}/1"),
                        0.05,
                        0.0..=1.0,
                    );
                }
            }
            Curve::Formula(_) => {
                for key in dials_of(CurveKeys::info()) {
                    self.add_declared(
                        &format!("curve {}", spaced(key.name)),
                        format!("{pointer}/{}", key.name),
                        Some(key),
                    );
                }
            }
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
        // Every key of a definition that declares a dial, and that has a value or a default.
        let add_own = |tunables: &mut _, of, path: &[String], table, prefix: &str| {
            for declared in dials_of(table) {
                let default =
                    if let Absent::Default(value) = &declared.absent { json!(value) } else { Json::Null };
                let value =
                    lookup(&definitions, path).and_then(|it| it.get(declared.name)).unwrap_or(&default);
                if value.is_number() {
                    let label = format!("{prefix}{}", spaced(declared.name));
                    key(tunables, of, path, declared.name, value.clone()).add_declared(
                        &label,
                        String::new(),
                        Some(declared),
                    );
                }
            }
        };
        let table = if goal.offer.is_some() { OfferKeys::info() } else { GoalKeys::info() };
        add_own(tunables, ScorePart::Goal, &path, table, "");
        for (place, consideration) in goal.scoring.consider.iter().enumerate() {
            let (of, response) = (ScorePart::Consideration(place), &consideration.response);
            let (spelt, declared) =
                (|name, value| with_key(written("consider"), place, name, value), SharedKeys::info());
            key(tunables, of, &path, "consider", spelt("weight", json!(tidy(response.weight)))).add_declared(
                "weight",
                format!("/{place}/weight"),
                declared.key("weight"),
            );
            // A range is in the units of its input, so its notch goes by its size.
            let notch = match response.range[0].abs().max(response.range[1].abs()) {
                ..=2.0 => 0.05,
                ..=20.0 => 1.0,
                ..=150.0 => 5.0,
                _ => 25.0,
            };
            let mut range =
                key(tunables, of, &path, "consider", spelt("range", json!(response.range.map(tidy))));
            for (end, label) in ["range from", "range to"].into_iter().enumerate() {
                range.add_declared(
                    label,
                    format!("/{place}/range/{end}"),
                    declared.key("range").map(|key| KeyInfo { notch: Some(notch), ..key }),
                );
            }
            key(tunables, of, &path, "consider", spelt("curve", json!(response.curve)))
                .add_curve(&response.curve, &format!("/{place}/curve"));
        }
        for (place, effect) in goal.usage.effects.iter().enumerate().filter(|_| goal.offer.is_some()) {
            let (of, gauge) = (ScorePart::Effect(effect.on), &self.gauges[effect.on]);
            let Some(motive) = &gauge.motive else { continue };
            let spelt = with_key(written("effects"), place, "perceived", json!(tidy(effect.perceived)));
            let mut effects = key(tunables, of, &path, "effects", spelt);
            effects.add_declared(
                "perceived",
                format!("/{place}/perceived"),
                UseEffect::info().key("perceived"),
            );
            for modifier in &effect.modifiers {
                let tag = modifier.tag.replace('~', "~0").replace('/', "~1");
                effects.add_declared(
                    &modifier.tag,
                    format!("/{place}/modifiers/{tag}"),
                    UseEffect::info().key("modifiers"),
                );
            }
            let table = ["motives".to_owned(), gauge.name.clone()];
            add_own(tunables, of, &table, Motive::info(), "motive ");
            key(tunables, of, &table, "urgency", json!(motive.urgency)).add_curve(&motive.urgency, "");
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

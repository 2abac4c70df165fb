//! Checking what a world file expects to happen.

use std::ops::RangeInclusive;

use serde_json::Value;

use crate::base::Tick;
use crate::base::text::fold;
use crate::mind::read_input;
use crate::rules::Input;
use crate::sim::Sim;
use crate::world::{NpcId, Scope, TargetCandidate};

#[derive(Clone, Debug)]
pub enum Expected {
    /// How many events have these fields; or with `sums_items`, how many items they move.
    Events { fields: Vec<(String, Value)>, from: Tick, sums_items: bool },
    /// What an input reads for an NPC, or for the colony, when time is up.
    Reading { npc: Option<NpcId>, input: Input },
}

#[derive(Clone, Debug)]
pub struct Expectation {
    /// `FILE:LINE`.
    pub written_at: String,
    /// What is measured, in words.
    pub subject: String,
    pub expected: Expected,
    pub by: Tick,
    pub allowed: RangeInclusive<f32>,
}

/// Follows a run and measures each expectation.
pub struct ExpectationChecker<'a> {
    expectations: &'a [Expectation],
    measured: Vec<f32>,
    /// The first order that was refused, which is often why an expectation is not met.
    refusal: Option<String>,
}

impl<'a> ExpectationChecker<'a> {
    /// Runs until the last deadline, checking every invariant on the way, and gives each
    /// expectation that was not met, in words.
    pub fn judge(sim: &mut Sim, expectations: &'a [Expectation]) -> Vec<String> {
        let checker = match Self::run(sim, expectations) {
            Ok(checker) => checker,
            Err(broken) => return vec![broken],
        };
        let results = expectations.iter().zip(checker.measured);
        let unmet = results.filter(|(expectation, measured)| !expectation.allowed.contains(measured));
        let mut complaints = Vec::from_iter(unmet.map(|(it, measured)| it.complaint(measured)));
        if let Some((last, refusal)) = complaints.last_mut().zip(checker.refusal) {
            *last += &format!(" ({refusal})");
        }
        complaints
    }

    /// Runs as [`Self::judge`] does, and returns whether each expectation was met.
    pub fn verdicts(sim: &mut Sim, expectations: &'a [Expectation]) -> Result<Vec<bool>, String> {
        let measured = Self::run(sim, expectations)?.measured;
        Ok(expectations.iter().zip(measured).map(|(it, measured)| it.allowed.contains(&measured)).collect())
    }

    fn run(sim: &mut Sim, expectations: &'a [Expectation]) -> Result<Self, String> {
        let mut checker = Self { expectations, measured: vec![0.0; expectations.len()], refusal: None };
        let end = expectations.iter().map(|expectation| expectation.by).max().unwrap_or_default();
        checker.observe(sim);
        while sim.now() < end {
            sim.step();
            checker.observe(sim);
            sim.verify().map_err(|broken| format!("an invariant broke at tick {}: {broken}", sim.now().0))?;
        }
        Ok(checker)
    }

    fn observe(&mut self, sim: &mut Sim) {
        let events: Vec<Value> =
            sim.take_events().iter().map(|(tick, event)| sim.event_json(*tick, event)).collect();
        let refusal =
            events.iter().filter_map(|event| event["text"].as_str()?.strip_prefix(crate::systems::REFUSED));
        let refusal = refusal
            .map(|why| format!("an order was refused at tick {}: {}", sim.now().0, why.trim_end_matches('.')))
            .next();
        self.refusal = self.refusal.take().or(refusal);
        let running = self
            .expectations
            .iter()
            .zip(&mut self.measured)
            .filter(|(expectation, _)| sim.now() <= expectation.by);
        for (expectation, measured) in running {
            match &expectation.expected {
                Expected::Reading { npc: None, input } => {
                    *measured = sim.scene().read_in(&Scope::COLONY, input)
                }
                Expected::Reading { npc: Some(npc), input } => {
                    *measured = read_input(input, &sim.scene().view(*npc), &TargetCandidate::default())
                }
                Expected::Events { fields, from, sums_items } if sim.now() >= *from => {
                    for event in events.iter().filter(|event| {
                        fields.iter().all(|(field, wanted)| matches(field, &event[field], wanted))
                    }) {
                        *measured +=
                            if *sums_items { event["count"].as_f64().unwrap_or(0.0) as f32 } else { 1.0 };
                    }
                }
                Expected::Events { .. } => {}
            }
        }
    }
}

/// Sentences match if they contain the wanted words; all else must be equal.
fn matches(field: &str, found: &Value, wanted: &Value) -> bool {
    match (found.as_str(), wanted.as_str()) {
        (Some(found), Some(wanted)) if matches!(field, "text" | "reason") => {
            fold(found).contains(&fold(wanted))
        }
        (Some(found), Some(wanted)) => fold(found) == fold(wanted),
        _ => found == wanted,
    }
}

impl Expectation {
    fn complaint(&self, measured: f32) -> String {
        let wanted = match (*self.allowed.start(), *self.allowed.end()) {
            (least, most) if least == most => format!("exactly {least}"),
            (least, f32::INFINITY) => format!("at least {least}"),
            (f32::NEG_INFINITY, most) => format!("at most {most}"),
            (least, most) => format!("from {least} to {most}"),
        };
        format!(
            "{}: {} by tick {}: expected {wanted}, found {measured}",
            self.written_at, self.subject, self.by.0
        )
    }
}

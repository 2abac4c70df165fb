//! What would it take? For each input, the nearest value at which another goal would rank first.
//!
//! One need feeds several inputs, switches conditions on, and changes what offers seem worth, so no
//! formula gives the answer. Instead each value is tried on a copy of the NPC, by the code that decides.

use super::{Deliberation, inputs};
use crate::base::Id;
use crate::beliefs::{NpcView, Supposition};
use crate::rules::{GaugeId, GoalId, Input, STRONGEST_TRAIT, TargetInput, TraitId};
use crate::world::TargetCandidate;

/// A scale is searched in this many strides, so a flip that is narrower than one can be missed.
const STRIDES: i32 = 100;

/// Something that could be otherwise.
#[derive(Clone, Debug, PartialEq)]
pub enum Lever {
    /// With all that follows from it: forecasts, urgency and conditions.
    Gauge(GaugeId),
    Trait(TraitId),
    /// Any other input, as if that reading alone were different. One about a target is `of` one goal.
    Reading {
        name: String,
        input: Input,
        of: Option<GoalId>,
    },
}

/// A change to one input that would put another goal first.
#[derive(Clone, Debug, PartialEq)]
pub struct Flip {
    pub lever: Lever,
    pub now: f32,
    pub value: f32,
    pub goal: GoalId,
    /// The change, as a share of the lever's scale.
    pub effort: f32,
}

/// The values that a lever can take: whole numbers of notches.
#[derive(Clone, Copy)]
struct Scale {
    least: i32,
    most: i32,
    notches_in_one: f32,
}

impl Scale {
    fn new(least: f32, most: f32, notches_in_one: f32) -> Self {
        Self { least: (least * notches_in_one) as i32, most: (most * notches_in_one) as i32, notches_in_one }
    }

    fn of(lever: &Lever, now: f32) -> Self {
        let up_to = |usual: f32| (2.0 * now).clamp(usual, 1e6);
        let bounds = match *lever {
            Lever::Gauge(gauge) => Input::Motive(gauge).bounds(),
            Lever::Trait(_) => return Self::new(0.0, up_to(3.0).min(STRONGEST_TRAIT), 20.0),
            Lever::Reading { ref input, .. } => input.bounds(),
        };
        // A count or a distance has no upper end, so the scale stretches to take in its present value.
        let has_no_end = !bounds.is_strict && bounds.least == 0.0;
        Self::new(
            bounds.least,
            if has_no_end { up_to(bounds.most) } else { bounds.most },
            bounds.notches_in_one,
        )
    }

    /// The notch nearest to `now` at which `outcome` gives something.
    fn nearest<T>(self, now: f32, outcome: impl Fn(f32) -> Option<T>) -> Option<(f32, T)> {
        let value = |notch: i32| notch as f32 / self.notches_in_one;
        let (exact, stride) = (now * self.notches_in_one, ((self.most - self.least) / STRIDES).max(1));
        // One way is from the notch at or below `now` upward, and the other from that at or above it downward.
        let ways = [(exact.floor() as i32, 1), (exact.ceil() as i32, -1)];
        for strides in 0..=(self.most - self.least) / stride {
            let found = ways.into_iter().filter_map(|(start, way)| {
                let missed = (start + way * strides * stride).clamp(self.least - 1, self.most + 1);
                let tried = (missed + way * stride).clamp(self.least, self.most);
                let is_past_the_end = (tried - missed) * way <= 0;
                let result = if is_past_the_end { None } else { outcome(value(tried)) };
                let (notch, result) = bisect(missed, (tried, result?), |notch| outcome(value(notch)));
                Some((value(notch), result))
            });
            let nearest = found.min_by(|a, b| (a.0 - now).abs().total_cmp(&(b.0 - now).abs()));
            if nearest.is_some() {
                return nearest;
            }
        }
        None
    }
}

/// Closes in from a notch with no outcome and one with, to the first that has one.
fn bisect<T>(mut missed: i32, mut hit: (i32, T), outcome: impl Fn(i32) -> Option<T>) -> (i32, T) {
    while (hit.0 - missed).abs() > 1 {
        let middle = missed + (hit.0 - missed) / 2;
        match outcome(middle) {
            Some(result) => hit = (middle, result),
            None => missed = middle,
        }
    }
    hit
}

/// The smallest change first. With `toward`, only changes that would put that goal first.
pub fn flips(view: &NpcView, toward: Option<GoalId>) -> Vec<Flip> {
    let first = Deliberation::favourite(view);
    let toward = toward.filter(|&goal| Some(goal) != first);
    let is_flip = |goal: &GoalId| toward.map_or(Some(*goal) != first, |wanted| *goal == wanted);
    let flip = |(lever, now): (Lever, f32)| {
        let scale = Scale::of(&lever, now);
        let (value, goal) = scale.nearest(now, |value| favourite_if(view, &lever, value).filter(is_flip))?;
        let effort = (value - now).abs() * scale.notches_in_one / (scale.most - scale.least) as f32;
        Some(Flip { lever, now, value, goal, effort })
    };
    let mut flips: Vec<Flip> = levers(view, toward).into_iter().filter_map(flip).collect();
    // What the player can really change comes before what can only be supposed.
    let order = |flip: &Flip| (matches!(flip.lever, Lever::Reading { .. }), flip.effort.to_bits());
    flips.sort_by_key(order);
    flips
}

fn favourite_if(view: &NpcView, lever: &Lever, value: f32) -> Option<GoalId> {
    let (rules, mut me) = (view.rules, view.me.clone());
    match *lever {
        Lever::Gauge(gauge) => me.set_level(gauge, value),
        Lever::Trait(id) => me.set_trait(id, value, rules),
        Lever::Reading { ref input, of, .. } => {
            return Deliberation::favourite(&view.supposing(&Supposition {
                input: input.clone(),
                of,
                value,
            }));
        }
    }
    for id in rules.conditions.ids() {
        let is_due = me.is_due(id, view.tags & !view.me.tags, rules);
        if is_due != me.conditions.contains(id.index()) {
            me.set_condition(id, is_due, rules);
        }
    }
    Deliberation::favourite(&view.as_if(&me))
}

/// The inputs that a flip could change, each with its present value.
fn levers(view: &NpcView, toward: Option<GoalId>) -> Vec<(Lever, f32)> {
    let (me, rules) = (view.me, view.rules);
    let gauges = rules.gauges.ids().filter_map(|id| Some((Lever::Gauge(id), me.level(id)?.value)));
    // Any trait might bring one goal to the top, but a list of all that could would say little.
    let traits = rules.traits.ids().filter(|&id| toward.is_some() || me.strength(id) > 0.0);
    let mut levers: Vec<(Lever, f32)> =
        gauges.chain(traits.map(|id| (Lever::Trait(id), me.strength(id)))).collect();

    let preview = Deliberation::preview(view, true);
    let mut ranked: Vec<usize> = (0..preview.candidates.len()).collect();
    ranked.sort_by(|&a, &b| preview.entries[b].score.total_cmp(&preview.entries[a].score));
    for candidate in ranked.into_iter().map(|index| &preview.candidates[index]) {
        for (name, input) in inputs_of(view, candidate.goal, &candidate.aim) {
            let of = input.depends_on_target().then_some(candidate.goal);
            let now = inputs::read(&input, view, &candidate.aim);
            let lever = match input {
                Input::TraitStrength(id) => Lever::Trait(id),
                _ if input.gauge().is_some() => continue,
                _ => Lever::Reading { name: name.to_owned(), input, of },
            };
            if levers.iter().all(|(listed, _)| *listed != lever) {
                levers.push((lever, now));
            }
        }
    }
    levers
}

fn inputs_of<'a>(view: &NpcView<'a>, goal: GoalId, aim: &TargetCandidate) -> Vec<(&'a str, Input)> {
    let (rules, goal) = (view.rules, &view.rules.goals[goal]);
    let raw = goal.scoring.consider.iter().flat_map(|consideration| rules.raw_inputs(consideration));
    let mut read: Vec<(&str, Input)> = raw.map(|(name, input)| (name, input.clone())).collect();
    if goal.offer.is_some() && aim.target.area().is_some() {
        read.push(("target.distance", Input::Target(TargetInput::Distance)));
    }
    read
}

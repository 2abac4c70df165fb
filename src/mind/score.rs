//! Scoring one candidate.

use smallvec::SmallVec;

use super::inputs;
use crate::beliefs::NpcView;
use crate::rules::{Consideration, GaugeId, Goal, GoalId, Offer, Scoring};
use crate::utility::{Reading, cosine};
use crate::world::{Origin, Priority, Target, TargetCandidate};

/// Anything that is not vetoed keeps some chance.
const LEAST_SCORE: f32 = 0.001;
/// How much better an offer seems at the place that a director points to.
const ALLURE: f32 = 1.5;

/// One effect's part in an offer's score.
#[derive(Clone, Debug)]
pub struct EffectBreakdown {
    pub on: GaugeId,
    /// The level that its urgency was read at.
    pub level: f32,
    pub urgency: f32,
    pub weight: f32,
    pub forecast: f32,
    pub perceived: f32,
    /// Each tag or trait that changes how it looks, and by how much.
    pub modifiers: Vec<(String, f32)>,
    pub value: f32,
}

/// Every number that went into a score. The scoring code itself fills this in.
#[derive(Clone, Debug, Default)]
pub struct ScoreBreakdown {
    /// One for each of the goal's considerations.
    pub readings: Vec<Reading>,
    /// For each consideration, what [`Rules::raw_inputs`](crate::rules::Rules::raw_inputs) read as.
    pub raw: Vec<Vec<f32>>,
    pub combined: f32,
    pub effects: Vec<EffectBreakdown>,
    pub company: f32,
    pub remoteness: f32,
    pub multipliers: Vec<(Origin, f32)>,
    pub priority: f32,
    /// The share of the base that the goal's ceiling let through.
    pub held_to: f32,
    /// What the director's filter multiplied the base by, and what its incentive added.
    pub favour: f32,
    pub urging: f32,
    pub preference: f32,
    pub incentive: f32,
    pub opinion: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Score {
    pub base: f32,
    pub score: f32,
}

pub fn score(
    view: &NpcView,
    id: GoalId,
    candidate: &TargetCandidate,
    role_priority: Priority,
    breakdown: Option<&mut ScoreBreakdown>,
) -> Score {
    // A director's bias can neither sway what is urgent nor make anything so.
    let involves_others = candidate.target.npc().is_some() || candidate.crowding > 0.0;
    let is_urgent = |view: &NpcView| {
        work_out(view, id, candidate, role_priority, None).base >= view.selector_settings().urgent
    };
    if involves_others && view.me.director.has_bias() && (is_urgent(view) || is_urgent(&view.impartial())) {
        return work_out(&view.impartial(), id, candidate, role_priority, breakdown);
    }
    work_out(view, id, candidate, role_priority, breakdown)
}

fn work_out(
    view: &NpcView,
    id: GoalId,
    candidate: &TargetCandidate,
    role_priority: Priority,
    mut breakdown: Option<&mut ScoreBreakdown>,
) -> Score {
    let (goal, selector_settings, view) =
        (&view.rules.goals[id], view.selector_settings(), &view.for_goal(id));
    let combined = goal
        .scoring
        .combine
        .apply(read_all(view, &goal.scoring.consider, candidate).map(|reading| reading.weighted));
    let offered =
        goal.offer.map_or(1.0, |offer| score_offer(view, id, offer, candidate, breakdown.as_deref_mut()));
    let priority = candidate.priority.multiplier(role_priority);
    let uncapped = offered * combined * goal.scoring.weight * multiplier(view, id) * priority;
    let own_base = uncapped.min(goal.ceiling);
    // A director has no say in what is urgent, and cannot make anything so.
    let (base, urging) = match own_base < selector_settings.urgent && !view.me.director.nudges.is_empty() {
        true => (
            favoured(view, id, candidate, own_base),
            selector_settings.incentive * view.me.director.incentive(id),
        ),
        false => (own_base, 0.0),
    };

    let preference = selector_settings.preference * cosine(&view.me.personality, &goal.appeal);
    let incentive = selector_settings.incentive * leaning(view, id);
    let opinion = selector_settings.opinion * goal.opinion * opinion_of_company(view, id, candidate) / 100.0;
    if let Some(breakdown) = breakdown {
        (breakdown.readings, breakdown.combined, breakdown.held_to) = (
            read_all(view, &goal.scoring.consider, candidate).collect(),
            combined,
            if own_base < uncapped { own_base / uncapped } else { 1.0 },
        );
        (breakdown.favour, breakdown.urging) = (if base == own_base { 1.0 } else { base / own_base }, urging);
        let raw = |it| {
            view.rules
                .raw_inputs(it)
                .into_iter()
                .map(|(_, input)| inputs::read(input, view, candidate))
                .collect()
        };
        breakdown.raw = goal.scoring.consider.iter().map(raw).collect();
        (breakdown.multipliers, breakdown.priority) = (multipliers(view, id).collect(), priority);
        (breakdown.preference, breakdown.incentive, breakdown.opinion) = (preference, incentive, opinion);
    }
    // A base of 0 is a veto, which no bonus lifts.
    let score =
        if base > 0.0 { (base + preference + incentive + urging + opinion).max(LEAST_SCORE) } else { 0.0 };
    Score { base, score }
}

/// A base that is not urgent, after the director's filter.
fn favoured(view: &NpcView, id: GoalId, candidate: &TargetCandidate, base: f32) -> f32 {
    let (director, goal) = (&view.me.director, &view.rules.goals[id]);
    let most = (view.selector_settings().urgent * 0.99).min(goal.ceiling).max(base);
    let allure = if is_pointed_at(view, id, candidate) { ALLURE } else { 1.0 };
    // An offer can be the only way to meet an urgent need, and yet score too little to be urgent itself.
    let is_needed = || {
        goal.usage
            .effects
            .iter()
            .any(|it| it.rate > 0.0 && view.urgency(it.on) >= view.selector_settings().urgent)
    };
    let favour = match director.favour(id) {
        ..1.0 if is_needed() => 1.0,
        favour => favour,
    };
    (base * favour * allure).min(most)
}

fn is_pointed_at(view: &NpcView, id: GoalId, candidate: &TargetCandidate) -> bool {
    view.me.director.place_to_visit(id).is_some_and(|at| candidate.target.at() == Some(at))
}

/// What the NPC's age, traits and conditions multiply this goal by.
pub(super) fn multipliers<'a>(
    view: &NpcView<'a>,
    goal: GoalId,
) -> impl Iterator<Item = (Origin, f32)> + use<'a> {
    view.me.status_effects(view.rules).filter_map(move |(origin, status_effect, strength)| {
        let &(_, by) = status_effect.goals.iter().find(|(named, _)| *named == goal)?;
        Some((origin, (1.0 + (by - 1.0) * strength).max(0.0)))
    })
}

/// Kept finite however many there are.
fn multiplier(view: &NpcView, goal: GoalId) -> f32 {
    multipliers(view, goal).fold(1.0, |product, (_, by)| f32::min(product * by, 1e6))
}

/// No target could give this goal a higher base.
pub fn ceiling(view: &NpcView, id: GoalId) -> f32 {
    let goal = &view.rules.goals[id];
    let most = goal.scoring.weight * multiplier(view, id) * Priority::High.multiplier(Priority::High);
    if goal.offer.is_some() { goal.ceiling } else { goal.ceiling.min(most) }
}

/// No target could give a goal a higher base or score than these, as the NPC now is. This takes a
/// fraction of the time that looking for one does.
pub fn best_case(view: &NpcView, id: GoalId, role_priority: Priority) -> Score {
    /// Against rounding, since the real sums are done in another order.
    const MARGIN: f32 = 1.001;
    let (goal, selector_settings, view) =
        (&view.rules.goals[id], view.selector_settings(), &view.for_goal(id));
    let at_best = |it: &Consideration| match it.is_general {
        true => it.response.read(inputs::read(&it.input, view, &TargetCandidate::default())).weighted,
        false => 1.0,
    };
    let combined = goal.scoring.combine.apply(goal.scoring.consider.iter().map(at_best));
    if combined == 0.0 {
        return Score { base: 0.0, score: 0.0 };
    }
    let offered = goal.offer.map_or(1.0, |offer| match offer.distance < 0.0 {
        true => 1e6,
        false => attraction(view, goal, None) + offer.social.max(0.0),
    });
    let priority = if goal.target.task().is_some() { Priority::High } else { Priority::Normal };
    let base = (offered
        * combined
        * goal.scoring.weight
        * multiplier(view, id)
        * priority.multiplier(role_priority)
        * MARGIN)
        .min(goal.ceiling);
    let director = &view.me.director;
    let favour = director.favour(id).max(1.0) * director.place_to_visit(id).map_or(1.0, |_| ALLURE);
    let base = (base * favour).min(goal.ceiling);
    let bonuses = selector_settings.preference.abs()
        + (selector_settings.opinion * goal.opinion).abs()
        + selector_settings.incentive * (leaning(view, id) + director.incentive(id).max(0.0));
    Score { base, score: (base + bonuses).max(LEAST_SCORE) * MARGIN }
}

fn leaning(view: &NpcView, goal: GoalId) -> f32 {
    view.me.incentives.iter().find(|(toward, _)| *toward == goal).map_or(0.0, |&(_, leaning)| leaning)
}

/// What an offer's effects seem to be worth to this NPC now, wherever the object is.
pub fn attraction(view: &NpcView, goal: &Goal, mut effects: Option<&mut Vec<EffectBreakdown>>) -> f32 {
    let (me, rules) = (view.me, view.rules);
    let mut total = 0.0;
    for effect in &goal.usage.effects {
        let gauge = &rules.gauges[effect.on];
        let (Some(motive), Some(_)) = (&gauge.motive, me.level(effect.on)) else { continue };
        let urgency = view.urgency(effect.on);
        let by_tags = effect.modifiers.iter().filter(|modifier| modifier.tags.overlaps(&view.tags));
        let by_tags = by_tags.map(|modifier| {
            (modifier.tag.as_str(), modifier.by * modifier.scaled_by.map_or(1.0, |id| me.strength(id)))
        });
        let by_character = me.status_effects(rules).filter_map(|(origin, status_effect, strength)| {
            let &(_, by) = status_effect.perceives.iter().find(|(on, _)| *on == effect.on)?;
            Some((origin.name(rules), by * strength))
        });
        let modifiers: SmallVec<[(&str, f32); 4]> = if urgency > 0.0 || effects.is_some() {
            by_tags.chain(by_character).collect()
        } else {
            SmallVec::new()
        };
        let seeming = modifiers.iter().fold(effect.perceived, |sum, (_, by)| sum + by).clamp(-100.0, 100.0);
        let value = urgency * motive.weight * seeming * 0.01;
        total += value;
        if let Some(effects) = &mut effects {
            effects.push(EffectBreakdown {
                on: effect.on,
                level: view.forecast(effect.on, 0.0),
                urgency,
                weight: motive.weight,
                forecast: me.forecast(effect.on, gauge.forecast as f32, rules),
                perceived: effect.perceived,
                modifiers: modifiers.iter().map(|&(name, by)| (name.to_owned(), by)).collect(),
                value,
            });
        }
    }
    total
}

fn score_offer(
    view: &NpcView,
    id: GoalId,
    offer: Offer,
    candidate: &TargetCandidate,
    mut breakdown: Option<&mut ScoreBreakdown>,
) -> f32 {
    let goal = &view.rules.goals[id];
    let effects = attraction(view, goal, breakdown.as_deref_mut().map(|breakdown| &mut breakdown.effects));
    // Greatest when half of the slots are taken: company, and still room.
    let company = offer.social * 4.0 * candidate.crowding * (1.0 - candidate.crowding);
    let mut remoteness = offer.distance * libm::log1pf(inputs::distance(view, candidate));
    // The way to a place that a director points to is no hardship, unless the need could be urgent.
    let at_its_door = (effects + company) * goal.scoring.weight * multiplier(view, id);
    if is_pointed_at(view, id, candidate) && at_its_door.min(goal.ceiling) < view.selector_settings().urgent {
        remoteness = 0.0;
    }
    if let Some(breakdown) = breakdown {
        (breakdown.company, breakdown.remoteness) = (company, remoteness);
    }
    (effects + company - remoteness).max(0.0)
}

/// The opinion of the person aimed at, or the mean opinion of those already at the object.
fn opinion_of_company(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> f32 {
    let opinion = |npc| view.regard_for(npc);
    match candidate.target {
        Target::Npc(npc, _) => opinion(npc),
        Target::Object(spot) if candidate.crowding > 0.0 => {
            let (sum, count) = view
                .slot_holders(spot, goal)
                .fold((0.0, 0.0), |(sum, count), npc| (sum + opinion(npc), count + 1.0));
            sum / f32::max(count, 1.0)
        }
        _ => 0.0,
    }
}

/// Scores an incident or a policy as a goal is scored. Each consideration's reading comes with it.
pub fn score_for_team(view: &NpcView, scoring: &Scoring) -> (f32, SmallVec<[Reading; 6]>) {
    let readings =
        SmallVec::<[Reading; 6]>::from_iter(read_all(view, &scoring.consider, &TargetCandidate::default()));
    (scoring.combine.apply(readings.iter().map(|reading| reading.weighted)) * scoring.weight, readings)
}

fn read_all(
    view: &NpcView,
    consider: &[Consideration],
    candidate: &TargetCandidate,
) -> impl ExactSizeIterator<Item = Reading> {
    consider.iter().map(|it| it.response.read(inputs::read(&it.input, view, candidate)))
}

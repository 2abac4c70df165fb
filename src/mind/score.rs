//! Scoring one candidate.

use smallvec::SmallVec;

use super::{View, inputs};
use crate::rules::{Consideration, GaugeId, Goal, GoalId, Offer, Weighing};
use crate::utility::{Reading, cosine};
use crate::world::{Lead, Origin, Priority, Target};

/// Anything that is not vetoed keeps some chance.
const LEAST_SCORE: f32 = 0.001;
/// How much better an offer seems at the place that a director points to.
const ALLURE: f32 = 1.5;

/// One effect's part in an offer's score.
#[derive(Clone, Debug)]
pub struct EffectWorking {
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
pub struct Working {
    /// One for each of the goal's considerations.
    pub readings: Vec<Reading>,
    /// For each consideration, what [`Rules::raw_inputs`](crate::rules::Rules::raw_inputs) read as.
    pub raw: Vec<Vec<f32>>,
    pub combined: f32,
    pub effects: Vec<EffectWorking>,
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
    view: &View,
    id: GoalId,
    lead: &Lead,
    role_priority: Priority,
    working: Option<&mut Working>,
) -> Score {
    // A director's bias can neither sway what is urgent nor make anything so.
    let involves_others = lead.target.npc().is_some() || lead.crowding > 0.0;
    let is_urgent =
        |view: &View| work_out(view, id, lead, role_priority, None).base >= view.temperament().choice.urgent;
    if involves_others && view.me.direction.has_bias() && (is_urgent(view) || is_urgent(&view.impartial())) {
        return work_out(&view.impartial(), id, lead, role_priority, working);
    }
    work_out(view, id, lead, role_priority, working)
}

fn work_out(
    view: &View,
    id: GoalId,
    lead: &Lead,
    role_priority: Priority,
    mut working: Option<&mut Working>,
) -> Score {
    let (goal, temperament, view) = (&view.rules.goals[id], view.temperament(), &view.for_goal(id));
    let combined = goal.combine.apply(read_all(view, &goal.consider, lead).map(|reading| reading.weighted));
    let offered = goal.offer.map_or(1.0, |offer| score_offer(view, id, offer, lead, working.as_deref_mut()));
    let priority = lead.priority.multiplier(role_priority);
    let uncapped = offered * combined * goal.weight * multiplier(view, id) * priority;
    let own_base = uncapped.min(goal.ceiling);
    // A director has no say in what is urgent, and cannot make anything so.
    let (base, urging) = match own_base < temperament.choice.urgent && !view.me.direction.nudges.is_empty() {
        true => (favoured(view, id, lead, own_base), temperament.incentive * view.me.direction.incentive(id)),
        false => (own_base, 0.0),
    };

    let preference = temperament.preference * cosine(&view.me.personality, &goal.appeal);
    let incentive = temperament.incentive * leaning(view, id);
    let opinion = temperament.opinion * goal.opinion * opinion_of_company(view, id, lead) / 100.0;
    if let Some(working) = working {
        (working.readings, working.combined, working.held_to) = (
            read_all(view, &goal.consider, lead).collect(),
            combined,
            if own_base < uncapped { own_base / uncapped } else { 1.0 },
        );
        (working.favour, working.urging) = (if base == own_base { 1.0 } else { base / own_base }, urging);
        let raw = |it| {
            view.rules.raw_inputs(it).into_iter().map(|(_, input)| inputs::read(input, view, lead)).collect()
        };
        working.raw = goal.consider.iter().map(raw).collect();
        (working.multipliers, working.priority) = (multipliers(view, id).collect(), priority);
        (working.preference, working.incentive, working.opinion) = (preference, incentive, opinion);
    }
    // A base of 0 is a veto, which no bonus lifts.
    let score =
        if base > 0.0 { (base + preference + incentive + urging + opinion).max(LEAST_SCORE) } else { 0.0 };
    Score { base, score }
}

/// A base that is not urgent, after the director's filter.
fn favoured(view: &View, id: GoalId, lead: &Lead, base: f32) -> f32 {
    let (direction, goal) = (&view.me.direction, &view.rules.goals[id]);
    let most = (view.temperament().choice.urgent * 0.99).min(goal.ceiling).max(base);
    let allure = if is_pointed_at(view, id, lead) { ALLURE } else { 1.0 };
    // An offer can be the only way to meet an urgent need, and yet score too little to be urgent itself.
    let is_needed = || {
        goal.usage
            .effects
            .iter()
            .any(|it| it.rate > 0.0 && view.urgency(it.on) >= view.temperament().choice.urgent)
    };
    let favour = match direction.favour(id) {
        ..1.0 if is_needed() => 1.0,
        favour => favour,
    };
    (base * favour * allure).min(most)
}

fn is_pointed_at(view: &View, id: GoalId, lead: &Lead) -> bool {
    view.me.direction.place_to_visit(id).is_some_and(|at| lead.target.at() == Some(at))
}

/// What the NPC's age, traits and conditions multiply this goal by.
pub(super) fn multipliers<'a>(
    view: &View<'a>,
    goal: GoalId,
) -> impl Iterator<Item = (Origin, f32)> + use<'a> {
    view.me.sways(view.rules).filter_map(move |(origin, sway, strength)| {
        let &(_, by) = sway.goals.iter().find(|(named, _)| *named == goal)?;
        Some((origin, (1.0 + (by - 1.0) * strength).max(0.0)))
    })
}

/// Kept finite however many there are.
fn multiplier(view: &View, goal: GoalId) -> f32 {
    multipliers(view, goal).fold(1.0, |product, (_, by)| f32::min(product * by, 1e6))
}

/// No target could give this goal a higher base.
pub fn ceiling(view: &View, id: GoalId) -> f32 {
    let goal = &view.rules.goals[id];
    let most = goal.weight * multiplier(view, id) * Priority::High.multiplier(Priority::High);
    if goal.offer.is_some() { goal.ceiling } else { goal.ceiling.min(most) }
}

/// No target could give a goal a higher base or score than these, as the NPC now is. This takes a
/// fraction of the time that looking for one does.
pub fn best_case(view: &View, id: GoalId, role_priority: Priority) -> Score {
    /// Against rounding, since the real sums are done in another order.
    const MARGIN: f32 = 1.001;
    let (goal, temperament, view) = (&view.rules.goals[id], view.temperament(), &view.for_goal(id));
    let at_best = |it: &Consideration| match it.is_general {
        true => it.response.read(inputs::read(&it.input, view, &Lead::default())).weighted,
        false => 1.0,
    };
    let combined = goal.combine.apply(goal.consider.iter().map(at_best));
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
        * goal.weight
        * multiplier(view, id)
        * priority.multiplier(role_priority)
        * MARGIN)
        .min(goal.ceiling);
    let direction = &view.me.direction;
    let favour = direction.favour(id).max(1.0) * direction.place_to_visit(id).map_or(1.0, |_| ALLURE);
    let base = (base * favour).min(goal.ceiling);
    let bonuses = temperament.preference.abs()
        + (temperament.opinion * goal.opinion).abs()
        + temperament.incentive * (leaning(view, id) + direction.incentive(id).max(0.0));
    Score { base, score: (base + bonuses).max(LEAST_SCORE) * MARGIN }
}

fn leaning(view: &View, goal: GoalId) -> f32 {
    view.me.incentives.iter().find(|(toward, _)| *toward == goal).map_or(0.0, |&(_, leaning)| leaning)
}

/// What an offer's effects seem to be worth to this NPC now, wherever the object is.
pub fn attraction(view: &View, goal: &Goal, mut effects: Option<&mut Vec<EffectWorking>>) -> f32 {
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
        let by_character = me.sways(rules).filter_map(|(origin, sway, strength)| {
            let &(_, by) = sway.perceives.iter().find(|(on, _)| *on == effect.on)?;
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
            effects.push(EffectWorking {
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

fn score_offer(view: &View, id: GoalId, offer: Offer, lead: &Lead, mut working: Option<&mut Working>) -> f32 {
    let goal = &view.rules.goals[id];
    let effects = attraction(view, goal, working.as_deref_mut().map(|working| &mut working.effects));
    // Greatest when half of the slots are taken: company, and still room.
    let company = offer.social * 4.0 * lead.crowding * (1.0 - lead.crowding);
    let mut remoteness = offer.distance * libm::log1pf(inputs::distance(view, lead));
    // The way to a place that a director points to is no hardship, unless the need could be urgent.
    let at_its_door = (effects + company) * goal.weight * multiplier(view, id);
    if is_pointed_at(view, id, lead) && at_its_door.min(goal.ceiling) < view.temperament().choice.urgent {
        remoteness = 0.0;
    }
    if let Some(working) = working {
        (working.company, working.remoteness) = (company, remoteness);
    }
    (effects + company - remoteness).max(0.0)
}

/// The opinion of the person aimed at, or the mean opinion of those already at the object.
fn opinion_of_company(view: &View, goal: GoalId, lead: &Lead) -> f32 {
    let opinion = |npc| view.regard_for(npc);
    match lead.target {
        Target::Npc(npc, _) => opinion(npc),
        Target::Object(spot) if lead.crowding > 0.0 => {
            let (sum, count) = view
                .slot_holders(spot, goal)
                .fold((0.0, 0.0), |(sum, count), npc| (sum + opinion(npc), count + 1.0));
            sum / f32::max(count, 1.0)
        }
        _ => 0.0,
    }
}

/// Scores an incident or a policy as a goal is scored. Each consideration's reading comes with it.
pub fn weigh(view: &View, weighing: &Weighing) -> (f32, SmallVec<[Reading; 6]>) {
    let readings = SmallVec::<[Reading; 6]>::from_iter(read_all(view, &weighing.consider, &Lead::default()));
    (weighing.combine.apply(readings.iter().map(|reading| reading.weighted)) * weighing.weight, readings)
}

fn read_all(view: &View, consider: &[Consideration], lead: &Lead) -> impl ExactSizeIterator<Item = Reading> {
    consider.iter().map(|it| it.response.read(inputs::read(&it.input, view, lead)))
}

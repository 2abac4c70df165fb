//! From a chosen candidate to plan steps and claims: binding it, and planning for what it wants.

use super::bind;
use super::exposure::Exposure;
use crate::base::tiles;
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::jobs::{self, Claims};
use crate::planner::{self, Facts, NoPlan, Operator, Pattern};
use crate::rules::{
    Action, ActionId, ActionKind, Fact, GoalId, GoodsId, Group, Requirement, TargetSpec, TaskKind,
};
use crate::world::{Binding, Claim, Claimed, PlanStep, Target, TargetCandidate};

/// How many sources are planned for before a goal counts as having none that will do.
const MOST_TRIED: usize = 32;

/// Everything needed to start an activity. Nothing has been claimed yet.
#[derive(Debug)]
pub struct Prepared {
    pub plan: Vec<PlanStep>,
    pub claims: Vec<Claim>,
}

/// What a plan may be made of.
#[derive(Clone, Copy)]
enum Means<'a> {
    Any,
    Only(&'a dyn Fn(&Action) -> bool),
    /// These actions, in this order.
    Advised(&'a [String]),
}

/// Binds a candidate, plans for its goal and lists the claims that it needs, or says why it cannot be done.
pub fn prepare(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> Result<Prepared, Reason> {
    prepare_with(view, goal, candidate, Means::Any)
}

/// Whether there is a plan, though [`prepare`] might run out of budget before it found one. Food that can be eaten
/// as it is settles this without a search for every oven and ingredient, so a plan is first tried without recipes.
pub(super) fn can_prepare(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> bool {
    let is_direct = |action: &Action| match action.kind {
        ActionKind::Recipe(..) => false,
        ActionKind::Fetch(goods, _) => candidate.item.is_some_and(|item| view.rules.covers(goods, item)),
        _ => true,
    };
    prepare_with(view, goal, candidate, Means::Only(&is_direct)).is_ok()
        || prepare(view, goal, candidate).is_ok()
}

/// A candidate with no source, for a goal that found no item but can make what it wants from something else, as
/// bread is made from flour.
pub(super) fn crafting_fallback(view: &NpcView, goal: GoalId) -> Option<TargetCandidate> {
    let (definition, candidate) = (&view.rules.goals[goal], TargetCandidate::default());
    if !matches!(definition.target, TargetSpec::Item { carried: false, .. }) || !definition.steps.is_empty() {
        return None;
    }
    let mut actions = prepare(view, goal, &candidate).ok()?.plan.into_iter().filter_map(|step| step.action);
    actions.any(|id| matches!(view.rules.actions[id].kind, ActionKind::Recipe(..))).then_some(candidate)
}

/// Like [`prepare`], with the plan that the director has advised for this goal, if there is one and it works now.
pub fn prepare_as_advised(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> Option<Prepared> {
    let advised =
        view.me.director.plan(goal).filter(|_| wanted(view, goal, candidate).0 != Pattern::default())?;
    prepare_with(view, goal, candidate, Means::Advised(advised)).ok()
}

/// A planning problem, as it is put to a director.
pub struct Planning {
    pub start: Facts,
    pub wants: Pattern,
    /// The actions that the plan may use, and that have a target now.
    pub actions: Vec<ActionId>,
}

pub fn planning(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> Option<Planning> {
    let (wants, actions) =
        Some(wanted(view, goal, candidate)).filter(|(wants, _)| *wants != Pattern::default())?;
    let can_bind = |&id: &ActionId| bind_action(view, goal, &view.rules.actions[id], candidate).is_some();
    let actions = Vec::from_iter(actions.iter().copied().filter(can_bind));
    let mentioned = actions.iter().fold(wants.mentioned(), |facts, &id| {
        facts | view.rules.actions[id].operator.preconditions.mentioned()
    });
    Some(Planning { start: view.facts(mentioned), wants, actions })
}

fn prepare_with(
    view: &NpcView,
    goal: GoalId,
    candidate: &TargetCandidate,
    means: Means,
) -> Result<Prepared, Reason> {
    let definition = &view.rules.goals[goal];
    let can_wait = !matches!(definition.group, Group::Needs | Group::Danger) && !view.me.steered;
    let first_stop = candidate.stops().next().filter(|_| can_wait);
    if let Some(it) = first_stop.and_then(|to| Exposure::of_leaving(view, to)).filter(|it| it.is_too_much()) {
        return Err(Reason::WouldRunOut(it.need));
    }
    let (own, own_claims) = match definition.target.task() {
        Some(task) => jobs::of(task).claim(view, goal, candidate)?,
        None => bind(view, goal, candidate, &definition.steps)?,
    };
    let (wants, actions) = wanted(view, goal, candidate);
    let mut prepared = Prepared { plan: Vec::new(), claims: own_claims.into_vec() };
    if !definition.supplies.is_empty() {
        prepared.claims.extend(jobs::of(TaskKind::Supply).claim(view, goal, candidate)?.1);
    }
    if wants != Pattern::default() {
        // If the source has been lost to a teammate, it is worth looking for another.
        let lost = || {
            let verdict = view.available(view.recall(candidate.source?)?, candidate.item?);
            verdict.err().filter(|reason| matches!(reason, Reason::ClaimedBy(_)))
        };
        plan(view, goal, candidate, wants, actions, means, &mut prepared)
            .map_err(|why| lost().unwrap_or(why))?;
    }
    if !definition.steps.is_empty() {
        prepared.plan.push(PlanStep { action: None, binding: own });
    }
    Ok(prepared)
}

/// What a plan must bring about, and what it may use.
fn wanted<'a>(view: &NpcView<'a>, goal: GoalId, candidate: &TargetCandidate) -> (Pattern, &'a [ActionId]) {
    let definition = &view.rules.goals[goal];
    match candidate.recipe.map(|recipe| &view.rules.recipes[recipe]) {
        Some(recipe) => (recipe.made, &recipe.helpers),
        None => (definition.wants, definition.actions.as_deref().unwrap_or_default()),
    }
}

/// For a candidate with no plan: the first action that cannot be done, of the plan that has fewest such.
pub(super) fn first_obstacle(view: &NpcView, goal: GoalId, candidate: &TargetCandidate) -> Option<ActionId> {
    const OBSTACLE: u32 = 100_000;
    let (rules, (wants, actions)) = (view.rules, wanted(view, goal, candidate));
    // Fetching what can only be made would hide the recipe that is the real obstacle.
    let is_made = |goods| !rules.is_grown(goods) && jobs::recipes_for(goods, rules).next().is_some();
    let judged =
        actions.iter().map(|&id| (id, bind_action(view, goal, &rules.actions[id], candidate).is_some()));
    let judged = Vec::from_iter(judged.filter(|&(id, can)| {
        can || !matches!(rules.actions[id].kind, ActionKind::Fetch(goods, _) if is_made(goods))
    }));
    let operator = |&(id, can): &(ActionId, bool)| Operator {
        cost: if can { 1 } else { OBSTACLE },
        ..rules.actions[id].operator
    };
    let operators = Vec::from_iter(judged.iter().map(operator));
    let start = starting_facts(view, wants, &operators);
    let chain = planner::cheapest(start, wants, &operators, view.selector_settings().plan_budget).ok()?;
    chain.into_iter().map(|index| judged[index]).find(|&(_, can)| !can).map(|(id, _)| id)
}

/// Turns the actions into operators, runs the planner and adds its steps and claims to `into`. Each action binds
/// its target first, so the search itself is only arithmetic on bits.
fn plan(
    view: &NpcView,
    goal: GoalId,
    candidate: &TargetCandidate,
    wants: Pattern,
    actions: &[ActionId],
    means: Means,
    into: &mut Prepared,
) -> Result<(), Reason> {
    let (mut bound, walker) = (Vec::new(), view.for_goal(goal));
    let (mut operators, mut would_run_out) = (Vec::new(), None);
    for &id in actions {
        let action = &view.rules.actions[id];
        if matches!(means, Means::Only(suits) if !suits(action)) {
            continue;
        }
        let Some((binding, claims)) = bind_action(view, goal, action, candidate) else { continue };
        let distance = binding.target.area().map_or(0, |area| walker.walk_to(area));
        // The walk to the goal's own target was weighed when the goal was scored.
        let detour = binding.target.at().filter(|_| binding.target != candidate.target);
        let exposure = detour.and_then(|to| Exposure::of_errand(view, to, distance));
        // For a need of one's own, there may be no choice.
        if let Some(it) =
            exposure.filter(|it| it.is_too_much() && view.rules.goals[goal].group != Group::Needs)
        {
            would_run_out = Some(it.need);
            continue;
        }
        let more = action.cost_per_tile * tiles(distance) + exposure.map_or(0.0, Exposure::cost);
        let cost = action.operator.cost.saturating_add((more * 100.0) as u32);
        operators.push(Operator { cost, ..action.operator });
        bound.push((PlanStep { action: Some(id), binding }, claims));
    }
    let start = starting_facts(view, wants, &operators);
    let chain = match means {
        Means::Any | Means::Only(_) => {
            planner::cheapest(start, wants, &operators, view.selector_settings().plan_budget)
        }
        Means::Advised(advised) => {
            let names = Vec::from_iter(
                bound
                    .iter()
                    .flat_map(|(plan_step, _)| plan_step.action)
                    .map(|id| view.rules.actions[id].name.as_str()),
            );
            super::advised_plan::follow(advised, &names, &operators, start, wants)
                .map(Into::into)
                .ok_or(NoPlan::Impossible)
        }
    };
    let reason = |why| match why {
        NoPlan::OverBudget => Reason::PlanTooLong,
        NoPlan::Impossible => would_run_out.map_or(Reason::NoPlan, Reason::WouldRunOut),
    };
    for index in chain.map_err(reason)? {
        let (plan_step, claims) = &bound[index];
        into.plan.push(plan_step.clone());
        for claim in claims {
            if !claim.what.is_exclusive() || !into.claims.contains(claim) {
                into.claims.push(*claim);
            }
        }
    }
    Ok(())
}

/// The state that a search starts from. Only the facts that the goal or a precondition names are read.
fn starting_facts(view: &NpcView, wants: Pattern, operators: &[Operator]) -> Facts {
    view.facts(operators.iter().fold(wants.mentioned(), |facts, it| facts | it.preconditions.mentioned()))
}

/// The first of an action's requirements that does not hold for an NPC.
pub fn unmet<'a>(view: &NpcView, action: &'a Action) -> Option<&'a Requirement> {
    Requirement::first_unmet(&action.requires, |input| {
        super::inputs::read(input, view, &TargetCandidate::default())
    })
}

/// Finds a target and the claims for an action, or returns `None` if the NPC cannot do it now.
fn bind_action(
    view: &NpcView,
    goal: GoalId,
    action: &Action,
    goal_candidate: &TargetCandidate,
) -> Option<(Binding, Claims)> {
    let is_too_bulky = matches!(action.kind, ActionKind::Recipe(id, times) if view.rules.least_bulk(&view.rules.recipes[id].materials).saturating_mul(times) > view.me.capacity);
    if is_too_bulky || !action.when.matches(&view.tags) || unmet(view, action).is_some() {
        return None;
    }
    let candidate = match (action.kind, &action.target) {
        (ActionKind::Fetch(goods, count), _) => {
            return bind_fetch(view, goal, action, goods, count, goal_candidate);
        }
        (ActionKind::Recipe(..), &TargetSpec::Object { kind, .. }) => {
            let workstation = Search { within: u32::MAX, ..Search::new(view, goal) }.workstation(kind)?;
            let work = view.claim(Claimed::Work(workstation.object), 1);
            return Some((
                Binding { target: Target::Object(workstation), ..Binding::default() },
                Claims::from_elem(work, 1),
            ));
        }
        (ActionKind::Recipe(..), TargetSpec::None) => TargetCandidate::default(),
        (_, TargetSpec::None) => *goal_candidate,
        (_, target) => nearest_candidate(view, goal, target)?,
    };
    bind(view, goal, &candidate, &action.steps).ok()
}

/// A goal that aims at an item was scored on one source of it, so its plan uses that source and no
/// other sort of the same goods. Otherwise the trace would explain a trip that is never made.
fn bind_fetch(
    view: &NpcView,
    goal: GoalId,
    action: &Action,
    goods: GoodsId,
    count: u32,
    goal_candidate: &TargetCandidate,
) -> Option<(Binding, Claims)> {
    let rules = view.rules;
    let needed = count.saturating_sub(view.me.pack.count_of(goods, rules)).max(1);
    let pinned = match rules.goals[goal].target {
        TargetSpec::Item { goods: aimed_at, .. } if rules.goods[aimed_at].overlaps(&rules.goods[goods]) => {
            goal_candidate.item
        }
        _ => None,
    };
    let mut candidates = match pinned {
        Some(item) if !rules.covers(goods, item) => return None,
        Some(_) if goal_candidate.source.is_some() => vec![TargetCandidate {
            count: if count == 1 { goal_candidate.count } else { needed },
            ..*goal_candidate
        }],
        _ => {
            let mut search = Search { within: u32::MAX, ..Search::new(view, goal) };
            search.targets(&TargetSpec::Item {
                goods: pinned.map_or(goods, GoodsId::from),
                carried: false,
                count: Some(needed),
            });
            search.candidates
        }
    };
    let ways = view.for_goal(goal).ways();
    let ticks_for =
        |it: &TargetCandidate| Some(tiles(ways.length(view.me.at, it.source?.area)?) as u32 + it.work);
    let is_for_sites = view.is_kept_for_sites(goods, needed, goal_candidate);
    candidates.retain(|candidate| {
        ticks_for(candidate).is_some()
            && !(is_for_sites
                && candidate.source.is_some_and(|spot| rules.kinds[spot.kind].harvest.is_none()))
            && candidate
                .item
                .is_some_and(|item| count.saturating_mul(rules.items[item].size) <= view.me.capacity)
    });
    candidates.sort_by_key(ticks_for);
    let mut bindings =
        candidates.iter().filter_map(|candidate| bind(view, goal, candidate, &action.steps).ok());
    bindings.find(|(binding, _)| jobs::total(&binding.sources) >= needed)
}

impl NpcView<'_> {
    /// The truth of the facts among `mentioned`, read from the NPC, its pack and its beliefs.
    pub(super) fn facts(&self, mentioned: Facts) -> Facts {
        let asked = self.rules.facts.iter().enumerate().filter(|(number, _)| mentioned.contains(*number));
        let holding = asked.filter(|&(number, fact)| match *fact {
            Fact::Plain(_) => self.me.facts.contains(number),
            Fact::Has(goods, count) => self.me.pack.count_of(goods, self.rules) >= count,
            Fact::Knows(kind) => self.knows_any(ObjectQuery::Kind(kind), |_| true),
            Fact::Made(_) => false,
        });
        holding.map(|(number, _)| number).collect()
    }
}

/// Finds a goal's or an action's targets. Going to look for something is worth it only while one of
/// the goals that it serves has no target that it can plan for. `lacks` has what is known of that already.
pub(super) fn find_targets(search: &mut Search, target: &TargetSpec, lacks: &[(GoalId, bool)]) {
    let is_lacking = |&goal: &GoalId| {
        let known = lacks.iter().find(|&&(other, _)| other == goal);
        known.map_or_else(|| lacks_target(search.view, goal), |&(_, lacks)| lacks)
    };
    match target {
        TargetSpec::Unexplored { lacking, .. } if !lacking.is_empty() && !lacking.iter().any(is_lacking) => {
            search.reject(Target::None, Reason::NothingLacking)
        }
        _ => search.targets(target),
    }
}

/// Whether a goal is held back by not knowing of any target, so that going to look could help.
pub fn lacks_target(view: &NpcView, goal: GoalId) -> bool {
    let target = &view.rules.goals[goal].target;
    let mut search = Search {
        explains: !matches!(target, TargetSpec::Task(_) | TargetSpec::Item { .. }),
        ..Search::new(view, goal)
    };
    find_targets(&mut search, target, &[]);
    let mut reasons = search.rejected.iter().map(|&(_, reason)| reason);
    match target {
        TargetSpec::Task(_) => search.sourceless().next().is_some(),
        TargetSpec::Item { .. } => {
            !search.is_crowded
                && search
                    .candidates
                    .iter()
                    .take(MOST_TRIED)
                    .all(|candidate| !can_prepare(view, goal, candidate))
                && crafting_fallback(view, goal).is_none()
        }
        _ => {
            search.candidates.is_empty()
                && reasons
                    .all(|reason| matches!(reason, Reason::Unreachable | Reason::Empty | Reason::Refused(_)))
        }
    }
}

/// The nearest target of an action or a `find` step of `goal`.
pub fn nearest_candidate(view: &NpcView, goal: GoalId, target: &TargetSpec) -> Option<TargetCandidate> {
    let mut search = Search { wanted: 1, within: u32::MAX, ..Search::new(view, goal) };
    find_targets(&mut search, target, &[]);
    search.drop_unsafe_trips();
    let distance = |candidate: &TargetCandidate| match candidate.target {
        Target::None => u32::MAX,
        target => target.area().map_or(0, |area| view.for_goal(goal).walk_to(area)),
    };
    search.candidates.into_iter().min_by_key(distance)
}

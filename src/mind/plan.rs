//! From a chosen candidate to legs and claims: binding it, and planning for what it wants.

use smallvec::SmallVec;

use super::rounds::{self, DETOUR};
use super::search::Search;
use super::{Reason, Seek, View, best_lead};
use crate::base::{Chunk, Pos, tiles};
use crate::planner::{self, Facts, NoPlan, Operator, Pattern};
use crate::rules::{Action, ActionId, ActionKind, Fact, GoalId, GoodsId, Step, TargetSpec, TaskKind, Verb};
use crate::world::{Binding, Claim, Claimed, Demand, Lead, Leg, Target};

/// Everything needed to start an activity. Nothing has been claimed yet.
#[derive(Debug)]
pub struct Prepared {
    pub legs: Vec<Leg>,
    pub claims: Vec<Claim>,
}

type Claims = SmallVec<[Claim; 4]>;

pub fn prepare(view: &View, goal: GoalId, lead: &Lead) -> Result<Prepared, Reason> {
    prepare_with(view, goal, lead, None)
}

/// Nothing, unless the director has advised a plan for this goal and that plan works now.
pub fn prepare_as_advised(view: &View, goal: GoalId, lead: &Lead) -> Option<Prepared> {
    let advised =
        view.me.direction.plan(goal).filter(|_| wanted(view, goal, lead).0 != Pattern::default())?;
    prepare_with(view, goal, lead, Some(advised)).ok()
}

/// A planning problem, for someone else to solve.
pub struct Planning {
    pub start: Facts,
    pub wants: Pattern,
    /// Those that have a target now.
    pub actions: Vec<ActionId>,
}

pub fn planning(view: &View, goal: GoalId, lead: &Lead) -> Option<Planning> {
    let (wants, actions) =
        Some(wanted(view, goal, lead)).filter(|(wants, _)| *wants != Pattern::default())?;
    let can_bind = |&id: &ActionId| bind_action(view, goal, &view.rules.actions[id], lead).is_some();
    let actions = Vec::from_iter(actions.iter().copied().filter(can_bind));
    let mentioned = actions
        .iter()
        .fold(wants.mentioned(), |facts, &id| facts | view.rules.actions[id].operator.needs.mentioned());
    Some(Planning { start: view.facts(mentioned), wants, actions })
}

fn prepare_with(
    view: &View,
    goal: GoalId,
    lead: &Lead,
    advised: Option<&[String]>,
) -> Result<Prepared, Reason> {
    let definition = &view.rules.goals[goal];
    let (own, own_claims) = match definition.target.task() {
        Some(task) => bind_task(view, goal, task, lead)?,
        None => bind(view, goal, lead, &definition.steps)?,
    };
    let (wants, actions) = wanted(view, goal, lead);
    let mut prepared = Prepared { legs: Vec::new(), claims: own_claims.into_vec() };
    if wants != Pattern::default() {
        plan(view, goal, lead, wants, actions, advised, &mut prepared)?;
    }
    if !definition.steps.is_empty() {
        prepared.legs.push(Leg { action: None, binding: own });
    }
    Ok(prepared)
}

/// What a plan must bring about, and what it may use.
fn wanted<'a>(view: &View<'a>, goal: GoalId, lead: &Lead) -> (Pattern, &'a [ActionId]) {
    let definition = &view.rules.goals[goal];
    match lead.recipe.map(|recipe| &view.rules.recipes[recipe]) {
        Some(recipe) => (recipe.made, &recipe.helpers),
        None => (definition.wants, definition.actions.as_deref().unwrap_or_default()),
    }
}

/// For a candidate with no plan: the first action that cannot be done, of the plan that has fewest such.
pub(super) fn first_obstacle(view: &View, goal: GoalId, lead: &Lead) -> Option<ActionId> {
    const OBSTACLE: u32 = 100_000;
    let (rules, (wants, actions)) = (view.rules, wanted(view, goal, lead));
    // Fetching what can only be made would hide the recipe that is the real obstacle.
    let is_made = |goods| !rules.is_grown(goods) && super::recipes_for(goods, rules).next().is_some();
    let judged = actions.iter().map(|&id| (id, bind_action(view, goal, &rules.actions[id], lead).is_some()));
    let judged = Vec::from_iter(judged.filter(|&(id, can)| {
        can || !matches!(rules.actions[id].kind, ActionKind::Fetch(goods, _) if is_made(goods))
    }));
    let operator = |&(id, can): &(ActionId, bool)| Operator {
        cost: if can { 1 } else { OBSTACLE },
        ..rules.actions[id].operator
    };
    let operators = Vec::from_iter(judged.iter().map(operator));
    let mentioned =
        operators.iter().fold(wants.mentioned(), |facts, operator| facts | operator.needs.mentioned());
    let chain =
        planner::cheapest(view.facts(mentioned), wants, &operators, view.temperament().plan_budget).ok()?;
    chain.into_iter().map(|index| judged[index]).find(|&(_, can)| !can).map(|(id, _)| id)
}

/// Binds a lead that is not a task for these steps, claiming only what they will touch.
pub fn bind(view: &View, goal: GoalId, lead: &Lead, steps: &[Step]) -> Result<(Binding, Claims), Reason> {
    let does = |verb: fn(&Verb) -> bool| steps.iter().any(|step| verb(&step.verb));
    let mut binding =
        Binding { target: lead.target, item: lead.item, count: lead.count, ..Binding::default() };
    let mut claims = Claims::new();
    if let (Some(first), Some(item)) =
        (lead.source.filter(|_| does(|verb| matches!(verb, Verb::Collect(_)))), lead.item)
    {
        let mut search = Search { within: DETOUR, ..Search::new(view, goal) };
        let others = [Seek::Stored(item), Seek::Growing(item)];
        binding.sources = search.collecting_round(first, item, lead.count, &others)?;
        binding.count = rounds::total(&binding.sources);
        claims.extend(
            binding.sources.iter().map(|stop| view.claim(Claimed::Take(stop.spot.object, item), stop.count)),
        );
    }
    let exclusive = match lead.target {
        Target::Object(spot) if view.is_target_of(goal, spot) => {
            binding.slot = view.free_slot(spot, goal)?;
            binding.slot.map(|slot| Claimed::Slot(spot.object, goal, slot))
        }
        Target::Object(spot) if does(|verb| matches!(verb, Verb::Build | Verb::Dismantle | Verb::Craft)) => {
            Some(Claimed::Work(spot.object))
        }
        Target::Npc(npc, _) if !does(|verb| matches!(verb, Verb::Flee(_) | Verb::Strike(_))) => {
            Some(Claimed::Attend(npc, goal))
        }
        Target::Tile(at) if does(|verb| matches!(verb, Verb::Explore)) => {
            Some(Claimed::Explore(Chunk::of(at)))
        }
        _ => None,
    };
    if let Some(what) = exclusive {
        view.unclaimed(what)?;
        claims.push(view.claim(what, 1));
    }
    Ok((binding, claims))
}

fn bind_task(view: &View, goal: GoalId, task: TaskKind, lead: &Lead) -> Result<(Binding, Claims), Reason> {
    let Some(item) = lead.item else {
        let what = Claimed::Work(lead.target.spot().ok_or(Reason::KnowsNone)?.object);
        view.unclaimed(what)?;
        return Ok((
            Binding { target: lead.target, ..Binding::default() },
            Claims::from_elem(view.claim(what, 1), 1),
        ));
    };
    let binding = rounds::check_out(view, goal, task, lead, item)?;
    let takes =
        binding.sources.iter().map(|stop| view.claim(Claimed::Take(stop.spot.object, item), stop.count));
    let deliveries = binding
        .destinations
        .iter()
        .map(|stop| view.claim(Claimed::Deliver(stop.spot.object, item), stop.count));
    let mut claims: Claims = takes.chain(deliveries).collect();
    if matches!(task, TaskKind::Gather | TaskKind::Craft) {
        claims.push(
            view.claim(Claimed::Gain(item), if task == TaskKind::Craft { lead.count } else { binding.count }),
        );
    }
    if matches!(lead.demand, Demand::Site(_)) {
        claims.push(view.claim(Claimed::Spend(item), binding.count));
    }
    Ok((binding, claims))
}

/// Each action binds its target before the search, so the search itself is only arithmetic on bits.
fn plan(
    view: &View,
    goal: GoalId,
    lead: &Lead,
    wants: Pattern,
    actions: &[ActionId],
    advised: Option<&[String]>,
    into: &mut Prepared,
) -> Result<(), Reason> {
    let mut bound = Vec::new();
    let mut operators = Vec::new();
    for &id in actions {
        let action = &view.rules.actions[id];
        let Some((binding, claims)) = bind_action(view, goal, action, lead) else { continue };
        let distance = binding.target.area().map_or(0, |area| area.distance(view.me.at));
        let cost =
            action.operator.cost.saturating_add((action.cost_per_tile * tiles(distance) * 100.0) as u32);
        operators.push(Operator { cost, ..action.operator });
        bound.push((Leg { action: Some(id), binding }, claims));
    }
    let mentioned =
        operators.iter().fold(wants.mentioned(), |facts, operator| facts | operator.needs.mentioned());
    let chain = match advised {
        None => planner::cheapest(view.facts(mentioned), wants, &operators, view.temperament().plan_budget),
        Some(advised) => {
            let names = Vec::from_iter(
                bound.iter().flat_map(|(leg, _)| leg.action).map(|id| view.rules.actions[id].name.as_str()),
            );
            super::advice::follow(advised, &names, &operators, view.facts(mentioned), wants)
                .map(Into::into)
                .ok_or(NoPlan::Impossible)
        }
    };
    for index in
        chain.map_err(|why| if why == NoPlan::OverBudget { Reason::PlanTooLong } else { Reason::NoPlan })?
    {
        let (leg, claims) = &bound[index];
        into.legs.push(leg.clone());
        for claim in claims {
            if !claim.what.is_exclusive() || !into.claims.contains(claim) {
                into.claims.push(*claim);
            }
        }
    }
    Ok(())
}

fn bind_action(view: &View, goal: GoalId, action: &Action, goal_lead: &Lead) -> Option<(Binding, Claims)> {
    let is_too_bulky = matches!(action.kind, ActionKind::Recipe(id, times) if view.rules.least_bulk(&view.rules.recipes[id].materials).saturating_mul(times) > view.me.capacity);
    if is_too_bulky || !action.when.matches(&view.tags) {
        return None;
    }
    let lead = match (action.kind, &action.target) {
        (ActionKind::Fetch(goods, count), _) => {
            return bind_fetch(view, goal, action, goods, count, goal_lead);
        }
        (ActionKind::Recipe(..), &TargetSpec::Object { kind, .. }) => {
            let workstation = Search { within: u32::MAX, ..Search::new(view, goal) }.workstation(kind)?;
            let work = view.claim(Claimed::Work(workstation.object), 1);
            return Some((
                Binding { target: Target::Object(workstation), ..Binding::default() },
                Claims::from_elem(work, 1),
            ));
        }
        (ActionKind::Recipe(..), _) => Lead::default(),
        (_, TargetSpec::None) => *goal_lead,
        (_, target) => best_lead(view, goal, target)?,
    };
    bind(view, goal, &lead, &action.steps).ok()
}

/// A goal that aims at an item was scored on one source of it, so its plan uses that source and no
/// other sort of the same goods. Otherwise the trace would explain a trip that is never made.
fn bind_fetch(
    view: &View,
    goal: GoalId,
    action: &Action,
    goods: GoodsId,
    count: u32,
    goal_lead: &Lead,
) -> Option<(Binding, Claims)> {
    let rules = view.rules;
    let needed = count.saturating_sub(view.me.pack.count_of(goods, rules)).max(1);
    let pinned = match rules.goals[goal].target {
        TargetSpec::Item { goods: aimed_at, .. } if rules.goods[aimed_at].overlaps(&rules.goods[goods]) => {
            goal_lead.item
        }
        _ => None,
    };
    let mut leads = match pinned {
        Some(item) if !rules.covers(goods, item) => return None,
        Some(_) if goal_lead.source.is_some() => SmallVec::from_elem(
            Lead { count: if count == 1 { goal_lead.count } else { needed }, ..*goal_lead },
            1,
        ),
        _ => {
            let mut search = Search { within: u32::MAX, ..Search::new(view, goal) };
            search.gather(&TargetSpec::Item {
                goods: pinned.map_or(goods, GoodsId::from),
                carried: false,
                count: Some(needed),
            });
            search.leads
        }
    };
    let ticks_to = |at: Pos, work: u32| tiles(view.me.at.distance(at)) as u32 + work;
    leads.retain(|lead| {
        lead.source.is_some()
            && lead.item.is_some_and(|item| count.saturating_mul(rules.items[item].size) <= view.me.capacity)
    });
    leads.sort_by_key(|lead| lead.target.at().map(|at| ticks_to(at, lead.work)));
    let mut bindings = leads.iter().filter_map(|lead| bind(view, goal, lead, &action.steps).ok());
    bindings.find(|(binding, _)| rounds::total(&binding.sources) >= needed)
}

impl View<'_> {
    /// The truth of the facts among `mentioned`, read from the NPC, its pack and its beliefs.
    pub(super) fn facts(&self, mentioned: Facts) -> Facts {
        let asked = self.rules.facts.iter().enumerate().filter(|(number, _)| mentioned >> number & 1 == 1);
        let holding = asked.filter(|&(number, fact)| match *fact {
            Fact::Plain(_) => self.me.facts >> number & 1 == 1,
            Fact::Has(goods, count) => self.me.pack.count_of(goods, self.rules) >= count,
            Fact::Knows(kind) => self.knows_any(Seek::Kind(kind), |_| true),
            Fact::Made(_) => false,
        });
        holding.fold(0, |facts, (number, _)| facts | 1 << number)
    }
}

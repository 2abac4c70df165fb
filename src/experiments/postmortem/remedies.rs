//! The orders that might have helped at some moment. They are read from the rules and the steward's policies, so a
//! world's own needs, buildings and jobs get their turn.

use super::Case;
use super::chain::LastDays;
use crate::base::TICKS_PER_DAY;
use crate::experiments::Course;
use crate::experiments::means::serves;
use crate::experiments::provisions::{for_need, hands, holds, preparations};
use crate::rules::{GaugeId, Group, Role, RoleId, TargetSpec};
use crate::systems::{Proposal, Scene};
use crate::world::{Order, TeamId};

const TEAM: TeamId = TeamId::PLAYER;

/// The courses to try in this scene, the most promising first. The iterator is lazy, since siting a building
/// is slow.
pub fn at<'a>(
    scene: &'a Scene,
    case: &'a Case,
    last_days: &'a LastDays,
) -> impl Iterator<Item = Course> + 'a {
    let (rules, team) = (&*scene.world.rules, &scene.world.state.teams[TEAM]);
    let need = case.gauge.filter(|&id| rules.gauges[id].motive.is_some());
    let is_to_the_point =
        |it: &Proposal| need.is_some_and(|need| serves(rules.policies[it.policy].order, need, rules));
    let proposals =
        scene.proposals(TEAM).into_iter().filter(|it| !it.is_so && (it.is_due || is_to_the_point(it)));
    let (apt, others): (Vec<_>, Vec<_>) = proposals.partition(is_to_the_point);
    let proposed =
        |proposals: Vec<Proposal>| proposals.into_iter().filter_map(|it| Course::proposed(scene, &it));
    let remedies = need.into_iter().flat_map(|need| for_need(scene, need));
    let steward = (!team.has_steward).then(|| Course::of(Order::Steward(true), rules));
    let is_early = case.tick.since(scene.world.now()) > 2 * TICKS_PER_DAY;
    let need_days_ahead = need.filter(|_| is_early);
    let preparations = need_days_ahead.into_iter().filter_map(move |need| preparations(scene, need));
    // Shelter from a fight is offered only shortly before it, since a player could not have known sooner.
    let shelter = Some(Course::shelter(scene))
        .filter(|_| need.is_some() || case.tick.since(scene.world.now()) <= TICKS_PER_DAY / 2);
    let (at_once, at_last) =
        if need.is_none() || team.is_sheltering { (shelter, None) } else { (None, shelter) };
    let mut seen = Vec::new();
    preparations
        // Days ahead of the mishap, appointing the steward is more likely to help than any one order.
        .chain(steward.clone().filter(|_| is_early))
        .chain(at_once)
        .chain(remedies)
        .chain(other_work(scene, case, last_days))
        .chain(more_hands(scene, case, need))
        .chain(steward)
        .chain(proposed(apt))
        .chain(at_last)
        .chain(proposed(others))
        .filter(move |course| {
            let is_new = !seen.contains(&course.text);
            seen.push(course.text.clone());
            is_new && course.can_be_taken(scene)
        })
}

/// Orders that keep the victim from the work they were doing when the decline began.
fn other_work(scene: &Scene, case: &Case, last_days: &LastDays) -> Vec<Course> {
    let rules = &scene.world.rules;
    let victim = case.victim.and_then(|id| scene.world.state.npcs.get(id));
    let (Some(npc), Some((goal, at))) = (victim, last_days.pursuit) else { return Vec::new() };
    let jobs = npc
        .roles
        .iter()
        .map(|&(role, _)| &rules.roles[role])
        .filter(|role| role.is_job && role.goals.contains(&goal));
    let off =
        jobs.map(|role| Order::Role { npc: npc.name.to_string(), role: role.name.clone(), priority: None });
    let cancelled =
        at.filter(|_| rules.goals[goal].task().is_some()).map(|at| Order::Cancel { at, to: at, on: None });
    off.chain(cancelled).map(|order| Course::of(order, rules)).collect()
}

/// Gives the others each job that could help: one that fights or tends, or for a need, one that no one holds.
fn more_hands(scene: &Scene, case: &Case, need: Option<GaugeId>) -> Vec<Course> {
    const MOST_HANDS: usize = 3;
    let (world, rules) = (&scene.world, &scene.world.rules);
    let could_help = |&(id, role): &(RoleId, &Role)| match need {
        Some(_) => world.members(TEAM).all(|(_, npc)| !holds(npc, id)),
        None => role
            .goals
            .iter()
            .map(|&goal| &rules.goals[goal])
            .any(|goal| goal.group == Group::Danger || matches!(goal.target, TargetSpec::Npc { .. })),
    };
    let course = |(job, _)| {
        hands(scene, job, MOST_HANDS, |id, npc| {
            (need.is_some() || Some(id) != case.victim) && !holds(npc, job)
        })
    };
    rules.roles.iter().filter(|(_, role)| role.is_job).filter(could_help).filter_map(course).collect()
}

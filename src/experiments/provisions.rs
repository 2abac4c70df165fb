//! The orders that would provide something: goods, hands for a job, or whatever meets a need.

use super::Course;
use super::means::{helps, serves, supplies};
use crate::base::english::{listed, plural};
use crate::base::text::spaced;
use crate::rules::{
    GaugeId, Goal, GoodsId, KindId, PolicyOrder, Recipe, RoleId, Rules, TargetSpec, TaskKind,
};
use crate::systems::{Proposal, Scene};
use crate::world::{IndexKey, Npc, NpcId, Order, Priority, TeamId};

const TEAM: TeamId = TeamId::PLAYER;

pub fn building(scene: &Scene, kind: KindId) -> Option<Course> {
    let rules = &scene.world.rules;
    rules.kinds[kind].build.as_ref().filter(|_| scene.lock_on_building(TEAM, kind).is_none())?;
    Some(Course::of(scene.order_to_build(TEAM, kind)?, rules))
}

/// Gives a job, at a high priority, to the first few adults who suit.
pub fn hands(scene: &Scene, job: RoleId, most: usize, suits: impl Fn(NpcId, &Npc) -> bool) -> Option<Course> {
    let (world, rules) = (&scene.world, &scene.world.rules);
    let free = world.members(TEAM).filter(|&(id, npc)| npc.age == rules.defaults.age && suits(id, npc));
    let (names, role) =
        (Vec::from_iter(free.take(most).map(|(_, npc)| npc.name.to_string())), &rules.roles[job]);
    let order = |npc: &String| Order::Role {
        npc: npc.clone(),
        role: role.name.clone(),
        priority: Some(Priority::High),
    };
    match &names[..] {
        [] => None,
        [one] => Some(Course::of(order(one), rules)),
        _ => Some(Course {
            text: format!("{} as {}", listed(&names, "and"), plural(&spaced(&role.name))),
            orders: names.iter().map(order).collect(),
        }),
    }
}

pub fn holds(npc: &Npc, job: RoleId) -> bool {
    npc.roles.iter().any(|&(held, _)| held == job)
}

/// Gives one colonist a job with a goal that `is_apt`, unless someone has a role with such a goal already.
pub fn someone_for(scene: &Scene, is_apt: impl Fn(&Goal) -> bool) -> Option<Course> {
    let (world, rules) = (&scene.world, &scene.world.rules);
    let roles = rules.roles.iter().filter(|(_, role)| role.goals.iter().any(|&it| is_apt(&rules.goals[it])));
    let roles = Vec::from_iter(roles);
    let is_held = roles.iter().any(|&(role, _)| world.members(TEAM).any(|(_, npc)| holds(npc, role)));
    let &(job, _) = roles.iter().find(|(_, role)| role.is_job && !is_held)?;
    hands(scene, job, 1, |_, _| true)
}

pub fn is_gathered(goods: GoodsId, rules: &Rules) -> bool {
    rules.kinds.values().any(|it| it.harvest.is_some_and(|it| rules.covers(goods, it.item)))
}

/// A higher stock target. It is no use alone, so the workshop and the job that it takes come with it, if they are lacking.
pub fn goods(scene: &Scene, goods: GoodsId) -> Vec<Course> {
    let (world, rules) = (&scene.world, &*scene.world.rules);
    // No one needs more than one piece of gear.
    let each = if rules.items_of(goods).all(|it| rules.items[it].grants.is_empty()) { 10 } else { 1 };
    let count = (2 * world.state.teams[TEAM].target_of(goods)).max(each * world.members(TEAM).count() as u32);
    let target =
        Order::Stock { item: rules.names.goods[goods].to_owned(), count, priority: Some(Priority::High) };
    let is_gathered = is_gathered(goods, rules);
    let makes_it = |it: &&Recipe| !is_gathered && it.makes.iter().any(|&(item, _)| rules.covers(goods, item));
    let recipes = Vec::from_iter(rules.recipes.values().filter(makes_it));
    let workshops = Vec::from_iter(recipes.iter().map(|it| match rules.actions[it.action].target {
        TargetSpec::Object { kind, .. } => Some(kind),
        _ => None,
    }));
    let can_be_made = workshops
        .iter()
        .any(|it| it.is_none_or(|kind| world.index.filed(TEAM, IndexKey::Built(kind)).is_some()));
    let workshop =
        workshops.iter().flatten().filter(|_| !can_be_made).find_map(|&kind| building(scene, kind));
    let worker = someone_for(scene, |goal| {
        recipes.iter().any(|it| goal.takes(it))
            || is_gathered && goal.task() == Some(TaskKind::Gather)
            || goal.supplies.iter().any(|&(item, _)| !is_gathered && rules.covers(goods, item))
    });
    [Course::of(target, rules)].into_iter().chain(workshop).chain(worker).collect()
}

/// Orders to stock the goods that meet a need. A tag counts only if all of its items do.
fn goods_for(scene: &Scene, need: GaugeId) -> impl Iterator<Item = Vec<Course>> {
    const MOST_GOODS: usize = 2;
    let rules = &*scene.world.rules;
    let is_apt = |&goods: &GoodsId| rules.items_of(goods).all(|item| supplies(item.into(), need, rules));
    let mut apt = Vec::from_iter(rules.goods.ids().filter(is_apt));
    apt.sort_by_key(|&it| std::cmp::Reverse(rules.items_of(it).count()));
    apt.into_iter().take(MOST_GOODS).map(|it| goods(scene, it))
}

/// More of what meets a need: goods, or another building.
pub fn for_need(scene: &Scene, need: GaugeId) -> impl Iterator<Item = Course> {
    let rules = &*scene.world.rules;
    let kinds = rules.kinds.ids().filter(move |&it| helps(it, need, rules));
    goods_for(scene, need).map(Course::together).chain(kinds.filter_map(|it| building(scene, it)))
}

/// A building is seldom enough without the goods that it uses, so with days in hand they are tried together.
pub fn preparations(scene: &Scene, need: GaugeId) -> Option<Course> {
    let rules = &scene.world.rules;
    let is_building = |it: &&Proposal| {
        matches!(rules.policies[it.policy].order, PolicyOrder::Build(..) | PolicyOrder::Plan(..))
    };
    let proposals = scene.proposals(TEAM);
    let apt = proposals.iter().filter(|it| !it.is_so && serves(rules.policies[it.policy].order, need, rules));
    let building = apt.filter(is_building).find_map(|it| Course::proposed(scene, it))?;
    Some(Course::together(std::iter::once(building).chain(goods_for(scene, need).flatten())))
}

//! Keeping the task board honest: work that cannot be done says why, once, and sleeps until the
//! cause changes; new work wakes a few idle hands.

use super::Scene;
use super::survey::Survey;
use crate::base::text::spaced;
use crate::base::{Nearest, Pos};
use crate::world::{Npc, NpcId, ObjectId, Shelf, TeamId, Waiting, World};

/// Orders, walls and deaths prompt a review. This catches the slower causes, such as a
/// discovery.
const REVIEW_EVERY: u32 = 60;
const WOKEN_BY_ORDERS: usize = 12;
const WOKEN_BY_NEW_WORK: usize = 3;
const WAKING_RANGE: u32 = 24;

pub fn run(scene: &mut Scene) {
    for team in scene.world.state.teams.ids() {
        let now = scene.world.now();
        let has_orders = std::mem::take(&mut scene.world.state.teams[team].has_orders);
        if has_orders || scene.world.state.teams[team].review_at <= now {
            scene.world.state.teams[team].review_at = now + REVIEW_EVERY;
            if review(scene, team) || has_orders {
                let idle =
                    scene.world.living().filter(|(_, npc)| npc.team == team && is_idle(npc, &scene.world));
                let woken: Vec<NpcId> = idle.map(|(id, _)| id).take(WOKEN_BY_ORDERS).collect();
                wake(&mut scene.world, woken);
            }
        }
        for at in std::mem::take(&mut scene.world.state.teams[team].new_work) {
            let mut nearest = Nearest::new(at, WOKEN_BY_NEW_WORK, u32::MAX);
            for (id, stood) in scene.crowd.near(at, WAKING_RANGE) {
                let npc = scene.world.npc(id);
                nearest.offer(stood, || (npc.team == team && is_idle(npc, &scene.world)).then_some(id));
            }
            wake(&mut scene.world, nearest.found());
        }
    }
}

fn is_idle(npc: &Npc, world: &World) -> bool {
    !npc.steered && npc.goal().is_none_or(|goal| world.rules.goals[goal].last_resort)
}

fn wake(world: &mut World, npcs: impl IntoIterator<Item = NpcId>) {
    let now = world.now();
    for id in npcs {
        world.npc_mut(id).wake = now;
    }
}

/// Says whether any verdict changed.
fn review(scene: &mut Scene, team: TeamId) -> bool {
    let world = &scene.world;
    let (ordered, targets) = (world.index.list(team, Shelf::Ordered), &world.state.teams[team].targets);
    if (ordered.is_empty() && targets.is_empty()) || world.living().all(|(_, npc)| npc.team != team) {
        return false;
    }
    let mut survey = Survey::of(scene, team);
    let mut changed_objects = Vec::new();
    for (id, object) in ordered.into_iter().filter_map(|id| Some((id, world.object(id)?))) {
        let before = object
            .site
            .as_ref()
            .map_or_else(|| object.mark_of(team).and_then(|mark| mark.waiting), |site| site.waiting);
        let now = survey.object_waits(id, object);
        if now != before {
            changed_objects.push((id, now));
        }
    }
    let verdicts = targets.iter().map(|target| {
        let is_met = world.index.owned(team, target.goods, &world.rules) >= i64::from(target.count);
        if is_met { None } else { survey.stock_waits(target.goods) }
    });
    let changed_targets: Vec<(usize, Option<Waiting>)> =
        verdicts.enumerate().filter(|&(number, now)| now != targets[number].waiting).collect();

    let world = &mut scene.world;
    changed_objects.iter().for_each(|&(id, waiting)| set_waiting(world, team, id, waiting));
    for &(number, waiting) in &changed_targets {
        let target = &mut world.state.teams[team].targets[number];
        target.waiting = waiting;
        let what = format!("The {} target", spaced(&world.rules.names.goods[target.goods]));
        alert(world, team, &what, waiting, None);
    }
    !(changed_objects.is_empty() && changed_targets.is_empty())
}

pub fn set_waiting(world: &mut World, team: TeamId, id: ObjectId, waiting: Option<Waiting>) {
    let changed = world.edit_object(id, |object| {
        if let Some(site) = &mut object.site {
            site.waiting = waiting;
        }
        object.marks.iter_mut().filter(|mark| mark.team == team).for_each(|mark| mark.waiting = waiting);
        (object.kind, object.at)
    });
    if let Some((kind, at)) = changed {
        let what = format!("The {} at {at}", spaced(&world.rules.kinds[kind].name));
        alert(world, team, &what, waiting, Some(at));
    }
}

/// One alert covers all that waits for the same reason. Waiting one's turn, or for a crop, needs none.
fn alert(world: &mut World, team: TeamId, what: &str, waiting: Option<Waiting>, at: Option<Pos>) {
    if let Some(waiting) =
        waiting.filter(|waiting| !matches!(waiting, Waiting::ForSite(_) | Waiting::Growing(_)))
    {
        let reason = waiting.describe(&world.rules);
        world.alert(team, reason.clone(), format!("{what} waits: {reason}."), at);
    }
}

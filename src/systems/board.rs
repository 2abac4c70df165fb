//! Reviewing the task board. Work that cannot be done says why, once, and sleeps until the cause changes. New work
//! wakes a few idle NPCs.

use super::{Scene, vital_resources, walls};
use crate::base::text::spaced;
use crate::base::{Chunk, Nearest, Pos};
use crate::jobs::{Hazards, Survey};
use crate::rules::RecipeId;
use crate::world::{IndexKey, Mark, Npc, NpcId, Object, ObjectId, TeamId, Waiting, World};

/// Orders, walls and deaths prompt a review. This catches the slower causes, such as a
/// discovery.
const REVIEW_EVERY: u32 = 60;
/// A long board is reviewed a part at a time, so that no one tick pays for all of it.
const REVIEWED_IN_A_TICK: usize = 64;
const WOKEN_BY_ORDERS: usize = 12;
const WOKEN_BY_NEW_WORK: usize = 3;
const WAKING_RANGE: u32 = 24;

pub fn run(scene: &mut Scene) {
    for team in scene.world.state.teams.ids() {
        let now = scene.world.now();
        let has_orders = std::mem::take(&mut scene.world.state.teams[team].has_orders);
        let board = &mut scene.world.state.teams[team];
        if has_orders {
            board.review_at = now;
        }
        if board.reviewing.is_none() && board.review_at <= now {
            (board.reviewing, board.review_at) = (Some(Chunk::of(Pos::default())), now + REVIEW_EVERY);
        }
        let is_due = scene.world.state.teams[team].reviewing == Some(Chunk::of(Pos::default()));
        if (is_due && review_marks(scene, team)) | review(scene, team) || has_orders {
            let idle = scene.world.on_team(team).filter(|(_, npc)| is_idle(npc, &scene.world));
            let woken: Vec<NpcId> = idle.map(|(id, _)| id).take(WOKEN_BY_ORDERS).collect();
            wake(&mut scene.world, woken);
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

/// Goes on with the review that is under way, if any is. Says whether any verdict changed.
fn review(scene: &mut Scene, team: TeamId) -> bool {
    let Some(first) = scene.world.state.teams[team].reviewing.take() else { return false };
    scene.world.note_met_targets(team);
    let (mut ordered, mut rest) = (Vec::new(), None);
    for (chunk, objects) in
        scene.world.index.filed(team, IndexKey::Ordered).into_iter().flat_map(|all| all.by_chunk(first))
    {
        if ordered.len() >= REVIEWED_IN_A_TICK {
            rest = Some(chunk);
            break;
        }
        ordered.extend(objects);
    }
    ordered.sort_unstable();
    scene.world.state.teams[team].reviewing = rest;
    let world = &scene.world;
    let targets = if rest.is_none() { &world.state.teams[team].targets[..] } else { &[] };
    if (ordered.is_empty() && targets.is_empty()) || world.on_team(team).next().is_none() {
        return false;
    }
    let mut survey = scene.survey(team);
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
    // A target that has begun to wait is no news in a fight, so a later review finds it.
    let is_news = |&(number, now): &(usize, Option<Waiting>)| {
        now != targets[number].waiting && (now.is_none() || !is_under_attack(world, team))
    };
    let changed_targets = Vec::from_iter(verdicts.enumerate().filter(is_news));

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

/// Reviews the marks on NPCs and tiles. Says whether any verdict changed.
fn review_marks(scene: &mut Scene, team: TeamId) -> bool {
    if scene.world.rules.marks.values().next().is_none() {
        return false;
    }
    scene.world.cancel_misfits(team);
    let survey = scene.survey(team);
    let changed = Vec::from_iter(scene.world.marks_off_objects(team).filter_map(|(thing, at, mark)| {
        let waiting = survey.mark_waits_at(thing, at, &mark);
        (waiting != mark.waiting).then_some((thing, at, Mark { waiting, ..mark }))
    }));
    for &(thing, at, mark) in &changed {
        scene.world.set_mark(team, thing, Some(mark));
        let what = format!("The mark to {} at {at}", spaced(mark.kind.name(&scene.world.rules)));
        alert(&mut scene.world, team, &what, mark.waiting, Some(at));
    }
    !changed.is_empty()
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

fn is_under_attack(world: &World, team: TeamId) -> bool {
    world.on_team(team).any(|(_, npc)| npc.situation.overlaps(&world.rules.tags.danger_known))
}

/// One alert covers all that waits for the same reason. Waiting one's turn, or for a crop, needs none.
fn alert(world: &mut World, team: TeamId, what: &str, waiting: Option<Waiting>, at: Option<Pos>) {
    // The far end of a bridge or a tunnel is reached by way of the work beside it.
    let is_ordered = |at: Pos| {
        world.state.teams[team].marked_tiles.contains_key(&at)
            || world
                .object_at(at)
                .is_some_and(|(_, it)| it.site.is_some() && world.rules.kinds[it.kind].cost.is_some())
    };
    let is_in_turn = waiting == Some(Waiting::Unreachable)
        && at.is_some_and(|at| world.footing(at).is_none() && at.sides().any(is_ordered));
    // In a fight, someone who is marked is in and out of sight all the time.
    let is_news = |waiting: &Waiting| !is_in_turn && !waiting.is_passing() && *waiting != Waiting::Unseen;
    if let Some(waiting) = waiting.filter(is_news) {
        let reason = waiting.describe(&world.rules);
        world.alert(team, reason.clone(), format!("{what} waits: {reason}."), at);
    }
}

impl Scene {
    pub fn survey(&self, team: TeamId) -> Survey<'_> {
        Survey::of(&self.world, &self.nav, self, team)
    }
}

impl Hazards for Scene {
    fn lock_on(&self, recipe: RecipeId, worker: NpcId) -> Option<Waiting> {
        let action = &self.world.rules.actions[self.world.rules.recipes[recipe].action];
        let place = action.requires.element_offset(crate::mind::unmet(&self.view(worker), action)?)?;
        Some(Waiting::Locked(recipe, place as u8))
    }

    fn of_building(&self, site: ObjectId) -> Option<Waiting> {
        walls::objection_to(self, site)
    }

    fn of_removing(&self, team: TeamId, id: ObjectId, object: &Object) -> Option<Waiting> {
        vital_resources::lost_with(self, team, id, object).map(Waiting::LastSource)
    }
}

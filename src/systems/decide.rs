//! Everyone who is due ranks their candidates against the same unchanging world. Claims are then
//! granted one by one, by score and then id, and a loser comes back with its next candidate. So
//! contested work goes to whoever scores it highest, not to whoever was asked first.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use super::starting::{schedule_look, start};
use super::{Scene, board, walls};
use crate::base::{Tick, parallel};
use crate::beliefs::Reason;
use crate::mind::{self, Deliberation};
use crate::rules::{Interrupt, Rules};
use crate::utility::Tier;
use crate::world::{Hook, NpcId, World};

/// A decision as it was made.
#[derive(Clone, Debug)]
pub struct Decision {
    pub tick: Tick,
    /// The rules that were in force when the decision was made.
    pub rules: Arc<Rules>,

    pub deliberation: Deliberation,
    /// Which candidate was started, and its plan.
    pub chosen: Option<(usize, Vec<String>)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Watching {
    #[default]
    NoOne,
    One(NpcId),
    /// Also keeps the whole scene as it was when this NPC had just decided.
    Closely(NpcId),
    Everyone,
}

/// Keeps the latest decision of those being watched. It is not part of the state, and nothing that
/// happens depends on it.
#[derive(Clone, Debug, Default)]
pub struct Observer {
    pub watching: Watching,
    pub latest: BTreeMap<NpcId, Decision>,
    pub scene: Option<Arc<Scene>>,
}

pub fn run(scene: &mut Scene, observer: &mut Observer) {
    let now = scene.world.now();
    let due = scene.world.living().filter(|(_, npc)| npc.wake <= now && !npc.steered).map(|(id, _)| id);
    let (committed, free): (Vec<NpcId>, Vec<NpcId>) = due.partition(|&id| is_committed(&scene.world, id));
    committed.into_iter().for_each(|id| schedule_look(&mut scene.world, id));
    free.iter().for_each(|&id| scene.world.count_effort(id, |effort| effort.decisions += 1));
    let watching = observer.watching;
    let mut deliberations = parallel::map(free, |id| {
        let is_watched = [Watching::Everyone, Watching::One(id), Watching::Closely(id)].contains(&watching);
        Deliberation::open(&scene.view(id), is_watched)
    });
    // Scores are positive, so their bits sort as they do. Deliberations are in order of id.
    let bid = |deliberation: &mut Deliberation, number: usize, world: &mut World| {
        let picked = deliberation.pick(&mut world.npc_mut(deliberation.npc).dice)?;
        Some((deliberation.entries[picked].score.to_bits(), Reverse(number), picked))
    };
    let mut chosen = vec![None; deliberations.len()];
    let mut bids: BinaryHeap<_> = deliberations
        .iter_mut()
        .enumerate()
        .filter_map(|(number, it)| bid(it, number, &mut scene.world))
        .collect();
    while let Some((_, Reverse(number), picked)) = bids.pop() {
        let deliberation = &mut deliberations[number];
        if deliberation.foresee(picked, &scene.view(deliberation.npc)) {
            bids.extend(bid(deliberation, number, &mut scene.world));
            continue;
        }
        match commit(scene, deliberation, picked) {
            Ok(()) => chosen[number] = Some(picked),
            Err(reason) => {
                deliberation.withdraw(picked, reason, &scene.view(deliberation.npc));
                bids.extend(bid(deliberation, number, &mut scene.world));
            }
        }
    }
    for (deliberation, chosen) in deliberations.into_iter().zip(chosen) {
        conclude(&mut scene.world, deliberation, chosen, observer);
    }
    if matches!(observer.watching, Watching::Closely(npc) if scene.world.npc(npc).decided == Some(now)) {
        observer.scene = Some(Arc::new(scene.clone()));
    }
}

/// Whether the NPC's activity cannot be interrupted now.
fn is_committed(world: &World, id: NpcId) -> bool {
    world.npc(id).activity.as_ref().is_some_and(|activity| {
        let pacing = &world.rules.goals[activity.goal].pacing;
        pacing.interrupt == Interrupt::Never || world.now().since(activity.started) < pacing.least
    })
}

/// Plans the picked candidate, takes its claims and starts it, or says why that cannot be done.
fn commit(scene: &mut Scene, deliberation: &mut Deliberation, picked: usize) -> Result<(), Reason> {
    let (id, goal, aim) =
        (deliberation.npc, deliberation.candidates[picked].goal, deliberation.candidates[picked].aim);
    let is_urgent = deliberation.entries[picked].tier == Tier::Urgent;
    let advised = (!is_urgent).then(|| mind::prepare_as_advised(&scene.view(id), goal, &aim)).flatten();
    deliberation.follows_plan = advised.is_some();
    let prepared = advised.map_or_else(|| mind::prepare(&scene.view(id), goal, &aim), Ok)?;
    // This check searches the map, so it is made for the one site that was picked, not in scoring.
    if crate::jobs::of_goal(&scene.world.rules.goals[goal]).is_some_and(|job| job.finishes_sites())
        && let Some(site) = aim.target.spot()
        && let Some(objection) = walls::objection_to(scene, site.object)
    {
        let team = scene.world.npc(id).team;
        board::set_waiting(&mut scene.world, team, site.object, Some(objection));
        return Err(Reason::WouldCutOff);
    }
    let world = &mut scene.world;
    let rules = Arc::clone(&world.rules);
    let left = world.npc(id).goal().map(|left| &rules.goals[left]);
    let is_dropping = left.is_some_and(|left| !left.last_resort);
    start(world, id, goal, aim, prepared, deliberation.best_score())?;
    if let Some((_, excuse)) =
        left.and_then(|left| left.excuses.iter().find(|(for_goal, _)| *for_goal == goal))
    {
        world.say(id, excuse);
    }
    world.count_effort(id, |effort| effort.dropped += u64::from(is_dropping && !is_urgent));
    Ok(())
}

/// Records the outcome of a deliberation, and keeps its trace if it is watched.
fn conclude(world: &mut World, deliberation: Deliberation, chosen: Option<usize>, observer: &mut Observer) {
    let (id, tick) = (deliberation.npc, world.now());
    for &goods in &deliberation.sourceless {
        world.npc_mut(id).knowledge.note_no_source(goods, tick);
    }
    if chosen.is_none() {
        schedule_look(world, id);
    }
    // A look that changes nothing is not a decision.
    if chosen.is_none() && deliberation.is_reconsidering() {
        return;
    }
    world.npc_mut(id).decided = Some(tick);
    if world.npc(id).director.choice().is_some() {
        world.spend_advice(id, Hook::Choice, chosen.is_some() && chosen == deliberation.advised);
    }
    if chosen
        .is_some_and(|picked| world.npc(id).director.plan(deliberation.candidates[picked].goal).is_some())
    {
        world.spend_advice(id, Hook::Plan, deliberation.follows_plan);
    }
    if deliberation.notes.is_some() {
        let outline = world.npc(id).activity.iter().flat_map(|activity| activity.outline(&world.rules));
        let chosen = chosen.map(|picked| (picked, outline.map(|(step, _)| step).collect()));
        observer.latest.insert(id, Decision { tick, rules: Arc::clone(&world.rules), deliberation, chosen });
    }
}

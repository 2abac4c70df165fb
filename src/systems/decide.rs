//! Everyone who is due draws and plans against the same unchanging world, so all can do that at once. Claims are
//! then granted one by one, by score and then id, and a loser comes back with its next candidate. So
//! contested work goes to whoever scores it highest, not to whoever was asked first. Only someone who keeps losing
//! jumps the queue.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;

use super::starting::{schedule_look, start};
use super::{Scene, board, walls};
use crate::base::{Tick, parallel};
use crate::beliefs::Reason;
use crate::mind::{Deliberation, Proposal};
use crate::rules::{Interrupt, Rules};
use crate::utility::Tier;
use crate::world::{ClaimChanges, Hook, NpcId, World};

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
    let mut deciders = parallel::map(free, |id| {
        let is_watched = [Watching::Everyone, Watching::One(id), Watching::Closely(id)].contains(&watching);
        let view = scene.view(id);
        let mut deliberation = Deliberation::open(&view, is_watched);
        Decider { proposal: deliberation.propose(&view), deliberation, losses: 0, chosen: None, trace: None }
    });
    // Deciders are in order of id.
    let bid = |number: usize, decider: &Decider| Some((decider.bid()?, Reverse(number)));
    let mut bids =
        BinaryHeap::from_iter(deciders.iter().enumerate().filter_map(|(number, it)| bid(number, it)));
    let mut changes = ClaimChanges::default();
    while let Some((_, Reverse(number))) = bids.pop() {
        deciders[number].take_turn(scene, &mut changes);
        bids.extend(bid(number, &deciders[number]));
    }
    deciders.into_iter().for_each(|decider| decider.conclude(scene, observer));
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

/// One NPC on its way through the granting of claims.
struct Decider {
    deliberation: Deliberation,
    /// What it will ask for when its turn comes.
    proposal: Option<Proposal>,
    losses: u32,
    /// The candidate that it has started.
    chosen: Option<usize>,
    /// If it is watched, all that it weighed as it started.
    trace: Option<Box<Deliberation>>,
}

impl Decider {
    /// Scores are positive, so their bits sort as they do.
    fn bid(&self) -> Option<u32> {
        Some(self.deliberation.entries[self.proposal.as_ref()?.picked].score.to_bits())
    }

    /// Starts what it has proposed, or failing that, proposes something else.
    fn take_turn(&mut self, scene: &mut Scene, changes: &mut ClaimChanges) {
        /// The losers of one target all turn to the same next one, so in a crowd most would lose every time. After
        /// this many losses, an NPC takes what is free without waiting for its turn.
        const PATIENCE: u32 = 3;
        while let Some(proposal) = self.proposal.take() {
            let picked = proposal.picked;
            let Err(reason) = self.commit(proposal, scene, changes) else {
                self.chosen = Some(picked);
                return;
            };
            let view = scene.view(self.deliberation.npc);
            self.deliberation.withdraw(picked, reason, &view);
            (self.proposal, self.losses) = (self.deliberation.propose(&view), self.losses + 1);
            if self.losses < PATIENCE {
                return;
            }
        }
    }

    /// Takes a proposal's claims and starts it, or says why that cannot be done.
    fn commit(
        &mut self,
        proposal: Proposal,
        scene: &mut Scene,
        changes: &mut ClaimChanges,
    ) -> Result<(), Reason> {
        let (Proposal { picked, mut prepared, best_in_draw, mut trace }, deliberation) =
            (proposal, &mut self.deliberation);
        let (id, goal, aim) =
            (deliberation.npc, deliberation.candidates[picked].goal, deliberation.candidates[picked].aim);
        if changes.may_affect(&prepared.claims, aim.demand, &scene.world.rules) {
            prepared = deliberation.plan(picked, &scene.view(id))?;
        }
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
        world.npc_mut(id).dice = deliberation.dice.clone();
        changes.note(world.state.claims.held_by(id));
        changes.note(&prepared.claims);
        start(world, id, goal, aim, prepared, best_in_draw)?;
        trace.iter_mut().for_each(|trace| trace.follows_plan = deliberation.follows_plan);
        self.trace = trace;
        if let Some((_, excuse)) =
            left.and_then(|left| left.excuses.iter().find(|(for_goal, _)| *for_goal == goal))
        {
            world.say(id, excuse);
        }
        let is_urgent = deliberation.entries[picked].tier == Tier::Urgent;
        world.count_effort(id, |effort| effort.dropped += u64::from(is_dropping && !is_urgent));
        Ok(())
    }

    /// Records the outcome, and keeps its trace if it is watched.
    fn conclude(self, scene: &mut Scene, observer: &mut Observer) {
        let Self { deliberation, chosen, trace, .. } = self;
        let (id, tick, world) = (deliberation.npc, scene.world.now(), &mut scene.world);
        for &goods in &deliberation.sourceless {
            world.npc_mut(id).knowledge.note_no_source(goods, tick);
        }
        if chosen.is_none() {
            world.npc_mut(id).dice = deliberation.dice.clone();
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
        if chosen.is_some_and(|it| world.npc(id).director.plan(deliberation.candidates[it].goal).is_some()) {
            world.spend_advice(id, Hook::Plan, deliberation.follows_plan);
        }
        if let Some(deliberation) = trace.map(|it| *it).or_else(|| deliberation.trace(&scene.view(id))) {
            let rules = Arc::clone(&scene.world.rules);
            let outline = scene.world.npc(id).activity.iter().flat_map(|activity| activity.outline(&rules));
            let chosen = chosen.map(|picked| (picked, outline.map(|(step, _)| step).collect()));
            observer.latest.insert(id, Decision { tick, rules, deliberation, chosen });
        }
    }
}

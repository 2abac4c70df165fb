//! Acting: running each NPC's steps. This is where beliefs meet reality, and where a surprise
//! corrects them.

mod blocking;
mod carrying;
mod construction;
mod fighting;
mod lifting;
mod plunder;
mod skilled;
mod social;
mod travel;
mod using;

use std::sync::Arc;

use super::Scene;
use crate::base::{prefetch, prefetch_one};
use crate::mind;
use crate::rules::{Effect, Group, Rules, Step, TargetSpec, Verb};
use crate::world::{Activity, Binding, Ending, Failure, Npc, NpcId, Origin, Party};

/// Steps that take no time run one after another, but only this many in a tick.
const MOST_STEPS_A_TICK: usize = 16;
const MOST_REPLANS: u8 = 2;
const MOST_DETOURS: u32 = 24;

/// Why a step is not finished yet. Steps return it as an error, so `?` ends the turn until that part is done.
enum Pause {
    /// It has used up this tick.
    Busy,
    Failed(Failure),
    /// Its own doings have ended the activity, by removing something that the plan relied on.
    Ended,
}

impl From<Failure> for Pause {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

type Progress<T = ()> = Result<T, Pause>;

/// One NPC's turn.
struct Actor<'a> {
    scene: &'a mut Scene,
    rules: &'a Rules,
    id: NpcId,
    /// Whether this tick's walking or work has been done.
    is_spent: bool,
    has_walked: bool,
}

pub fn run(scene: &mut Scene) {
    let rules = Arc::clone(&scene.world.rules);
    for (place, id) in scene.world.state.npcs.present_ids().enumerate() {
        prefetch_turns(scene, place);
        if !scene.world.npc(id).is_alive() {
            continue;
        }
        let goal = scene.world.npc(id).goal().map(|goal| &rules.goals[goal]);
        let mut actor = Actor { scene, rules: &rules, id, is_spent: false, has_walked: false };
        actor.take_turn();
        actor.bring_passenger();
        let has_walked = actor.has_walked;
        scene.world.count_effort(id, |effort| {
            *match goal.filter(|goal| !goal.last_resort) {
                None => &mut effort.idle_ticks,
                Some(_) if has_walked => &mut effort.walking_ticks,
                Some(goal) if goal.group == Group::Work => &mut effort.working_ticks,
                Some(_) => &mut effort.living_ticks,
            } += 1
        });
        if !scene.world.reshaped.is_empty() {
            scene.settle_ground();
        }
    }
}

/// Prefetches what the next few NPCs' turns will read. Each pointer is followed a few turns after it was itself
/// prefetched.
fn prefetch_turns(Scene { world, nav, .. }: &Scene, from: usize) {
    let ahead = |by: usize| world.state.npcs.present().get(from + by);
    if let Some(npc) = ahead(14) {
        prefetch_one(&npc.activity);
        prefetch_one(&npc.levels);
        prefetch_one(&npc.rate_modifiers);
    }
    if let Some(activity) = ahead(10).and_then(|npc| npc.activity.as_ref()) {
        prefetch_one(&activity.plan_step);
        prefetch_one(&activity.walk);
    }
    if let Some((npc, activity)) = ahead(6).and_then(|npc| Some((npc, npc.activity.as_ref()?))) {
        activity.plan.get(activity.plan_step).inspect(|plan_step| prefetch_one(&plan_step.binding.target));
        activity.plan.get(activity.plan_step).inspect(|plan_step| prefetch_one(&plan_step.binding.sources));
        activity.walk.as_ref().and_then(|walk| walk.steps.last()).inspect(|step| prefetch_one(*step));
        nav.prefetch(npc.at);
        prefetch(&npc.levels);
        prefetch(&npc.rate_modifiers);
    }
    if let Some(spot) = ahead(3).and_then(|npc| npc.activity.as_ref()?.binding()?.target.spot()) {
        world.state.objects.prefetch(spot.object);
    }
}

impl<'a> Actor<'a> {
    fn take_turn(&mut self) {
        self.hail();
        for _ in 0..MOST_STEPS_A_TICK {
            let (rules, now) = (self.rules, self.scene.world.now());
            let Some(activity) = &self.npc().activity else { return };
            let is_overdue = rules.goals[activity.goal]
                .pacing
                .most
                .is_some_and(|most| now.since(activity.started) >= most);
            let Some(plan_step) = activity.plan.get(activity.plan_step).filter(|_| !is_overdue) else {
                if activity.plan_step >= activity.plan.len() {
                    self.scene.world.meet_mark(self.id);
                }
                return self.scene.world.end_activity(self.id, Ending::Done);
            };
            let steps = &plan_step.steps(activity.goal, rules)[activity.step..];
            let Some(step) = steps.first() else {
                self.finish_plan_step();
                continue;
            };
            match self.perform(&step.verb, steps) {
                Ok(()) => self.finish_step(),
                Err(Pause::Busy | Pause::Ended) => return,
                Err(Pause::Failed(failure)) => return self.fail(failure),
            }
        }
    }

    /// Carries out one step. `steps` is this step and those after it in the plan step.
    fn perform(&mut self, verb: &'a Verb, steps: &[Step]) -> Progress {
        match *verb {
            Verb::Find(ref target) => self.find(target, steps),
            Verb::Go(place) => self.go(place),
            Verb::Collect(goods) => self.collect(goods),
            Verb::Put(goods) => self.put(goods),
            Verb::Give(goods, count) => self.give(goods, count),
            Verb::Consume(goods, who) => self.consume(goods, who),
            Verb::Craft => self.craft(),
            Verb::Build => self.build(),
            Verb::Dismantle => self.dismantle(),
            Verb::Lift => self.lift(),
            Verb::Carry => self.carry(),
            Verb::Lay => self.lay(),
            Verb::Use => self.use_target(),
            Verb::Wait(ticks) => self.wait(ticks),
            Verb::Work(ticks) => self.skilled_work_at_goal(ticks),
            Verb::Refill(goods) => self.refill(goods),
            Verb::Strike(ref blow) => self.strike(blow),
            Verb::Warn(tiles) => self.warn(tiles),
            Verb::Plunder(goods) => self.plunder(goods),
            Verb::Leave => self.leave(),
            Verb::Flee(tiles) => self.flee(tiles),
            Verb::Wander(tiles) => self.wander(tiles),
            Verb::Explore => self.explore(),
            Verb::Tell => self.tell(),
            Verb::LookRound => self.look_round(),
            Verb::Effect(ref effect) => self.apply(effect),
            Verb::Call(tiles) => self.call(tiles),
        }
    }

    fn apply(&mut self, effect: &Arc<Effect>) -> Progress {
        let target = Party::aimed_at(self.binding()?.target);
        let scope = self.scene.world.scope(Party::Npc(self.id), target);
        let is_done = self.scene.apply_effects(std::slice::from_ref(effect), &scope);
        self.activity()?;
        if is_done { Ok(()) } else { Err(Failure::Unavailable.into()) }
    }

    fn npc(&self) -> &Npc {
        self.scene.world.npc(self.id)
    }

    fn activity(&mut self) -> Progress<&mut Activity> {
        self.scene.world.npc_mut(self.id).activity.as_mut().ok_or(Pause::Ended)
    }

    fn binding(&mut self) -> Progress<&mut Binding> {
        let activity = self.activity()?;
        activity.plan.get_mut(activity.plan_step).map(|plan_step| &mut plan_step.binding).ok_or(Pause::Ended)
    }

    /// Uses up this tick, unless that has happened already.
    fn spend_tick(&mut self) -> Progress {
        if std::mem::replace(&mut self.is_spent, true) { Err(Pause::Busy) } else { Ok(()) }
    }

    /// Finishes once `ticks` have been spent on it.
    fn work(&mut self, ticks: u32) -> Progress {
        if ticks > 0 {
            self.spend_tick()?;
        }
        let activity = self.activity()?;
        activity.worked += 1;
        if activity.worked < ticks {
            return Err(Pause::Busy);
        }
        activity.worked = 0;
        Ok(())
    }

    fn finish_step(&mut self) {
        self.leave_slot();
        if let Ok(activity) = self.activity() {
            (activity.step, activity.worked, activity.walk) = (activity.step + 1, 0, None);
        }
    }

    fn leave_slot(&mut self) {
        let npc = self.scene.world.npc_mut(self.id);
        if let Some(activity) = npc.activity.as_mut().filter(|activity| activity.using) {
            activity.using = false;
            let origin = Origin::Use(activity.goal);
            npc.set_rates(origin, [], self.rules);
        }
    }

    /// Of an action's effects only the plain facts are stored; the others are read from the pack
    /// and the beliefs, and so are true only if the steps made them so.
    fn finish_plan_step(&mut self) {
        let npc = self.scene.world.npc_mut(self.id);
        let Some(activity) = &mut npc.activity else { return };
        if let Some(action) = activity.plan[activity.plan_step].action {
            npc.facts =
                self.rules.actions[action].operator.effects.applied(npc.facts) & self.rules.plain_facts();
        }
        (activity.plan_step, activity.step) = (activity.plan_step + 1, 0);
    }

    /// A planned goal plans again from how things now stand. Anything else goes back to deciding.
    fn fail(&mut self, failure: Failure) {
        self.leave_slot();
        let Some(activity) = &self.npc().activity else { return };
        let (goal, candidate) = (activity.goal, activity.aim);
        let may_replan = activity.replans < MOST_REPLANS
            && activity.plan.get(activity.plan_step).is_some_and(|plan_step| plan_step.action.is_some());
        if may_replan && let Ok(prepared) = mind::prepare(&self.scene.view(self.id), goal, &candidate) {
            let world = &mut self.scene.world;
            if let (Ok(()), Some(activity)) =
                (world.exchange_claims(self.id, &prepared.claims), &mut world.npc_mut(self.id).activity)
            {
                let (replans, burden) = (activity.replans + 1, activity.burden.take());
                *activity = Activity {
                    replans,
                    burden,
                    ..Activity::new(goal, candidate, prepared.plan, activity.started, activity.best_in_draw)
                };
                return;
            }
        }
        self.scene.world.end_activity(self.id, Ending::Failed(failure));
    }

    /// Aims the rest of the plan step at the nearest known target of another sort.
    fn find(&mut self, target: &TargetSpec, steps: &[Step]) -> Progress {
        let goal = self.activity()?.goal;
        let view = self.scene.view(self.id);
        let candidate = mind::nearest_candidate(&view, goal, target).ok_or(Failure::NothingFound)?;
        let until_next_find =
            1 + steps[1..].iter().take_while(|step| !matches!(step.verb, Verb::Find(_))).count();
        let (found, claims) = mind::bind(&view, goal, &candidate, &steps[..until_next_find])
            .map_err(|_| Failure::Unavailable)?;
        self.scene.world.grant(&claims).map_err(|_| Failure::Unavailable)?;
        let binding = self.binding()?;
        // What it has picked up so far is still what a later `put` or `give` means.
        let (item, count) =
            if found.item.is_some() { (found.item, found.count) } else { (binding.item, binding.count) };
        *binding = Binding { item, count, ..found };
        Ok(())
    }
}

//! The audit watches a run for what a player would call stupid.
//!
//! It judges by what happened and by what the NPC knew, and never by the scores, so it also catches rules
//! whose numbers are wrong. It only reads, and is no part of the state.

mod carrying;
mod conduct;
mod harm;
mod stint;
mod tactics;

use std::sync::Arc;

use serde::Serialize;

use crate::base::{Id, Tick};
use crate::rules::{GoalId, Rules};
use crate::systems::Scene;
use crate::world::{Event, NpcId};
use stint::{Finding, Stint};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(into = "&str")]
pub enum BlunderKind {
    NeedlessHarm,
    IntoDanger,
    TurnedBack,
    Spinning,
    SmallLoad,
    CarriedInCircles,
    SleptRough,
    IdleBesideWork,
    ChargedAlone,
    LookedOn,
}

impl BlunderKind {
    /// Completes "Ada …".
    pub fn gist(self) -> &'static str {
        match self {
            Self::NeedlessHarm => "came to needless harm",
            Self::IntoDanger => "walked into danger",
            Self::TurnedBack => "turned back",
            Self::Spinning => "got stuck in a loop",
            Self::SmallLoad => "went far for next to nothing",
            Self::CarriedInCircles => "carried things in circles",
            Self::SleptRough => "slept rough near a free bed",
            Self::IdleBesideWork => "stood idle beside work",
            Self::ChargedAlone => "charged too many",
            Self::LookedOn => "looked on at a beating",
        }
    }
}

impl From<BlunderKind> for &str {
    fn from(kind: BlunderKind) -> Self {
        match kind {
            BlunderKind::NeedlessHarm => "needless_harm",
            BlunderKind::IntoDanger => "into_danger",
            BlunderKind::TurnedBack => "turned_back",
            BlunderKind::Spinning => "spinning",
            BlunderKind::SmallLoad => "small_load",
            BlunderKind::CarriedInCircles => "carried_in_circles",
            BlunderKind::SleptRough => "slept_rough",
            BlunderKind::IdleBesideWork => "idle_beside_work",
            BlunderKind::ChargedAlone => "charged_alone",
            BlunderKind::LookedOn => "looked_on",
        }
    }
}

/// One blunder that the audit found. Scripts rely on its JSON fields.
#[derive(Clone, Debug, Serialize)]
pub struct Blunder {
    /// The tick of the decision that was at fault, which may be some time before the harm.
    pub tick: Tick,
    pub npc: Arc<str>,
    pub goal: Option<String>,
    pub kind: BlunderKind,
    pub text: String,
    #[serde(skip)]
    pub id: NpcId,
    #[serde(skip)]
    noticed: Tick,
}

/// What the audit keeps in mind of one NPC.
#[derive(Default)]
struct Record {
    stint: Option<Stint>,
    conduct: conduct::Conduct,
    neglect: harm::Neglect,
    beating: harm::Beating,
    exposure: harm::Exposure,
    looking_on: tactics::LookingOn,
    load: carrying::Load,
    /// The blunders that it has lately been reported for.
    reported: Vec<(BlunderKind, Option<GoalId>, Tick)>,
}

#[derive(Default)]
pub struct Audit {
    /// Oldest first.
    pub blunders: Vec<Blunder>,
    /// Indexed by `NpcId`.
    records: Vec<Record>,
    moves: carrying::Moves,
    /// The rules that the records are numbered by, and the last tick that was watched.
    watched: Option<(Arc<Rules>, Tick)>,
}

impl Audit {
    /// The same blunder by the same NPC is reported once in this many ticks.
    const ONCE_IN: u32 = 360;

    /// Is called after each tick, with that tick's events. It may be called again for those of an order.
    pub fn watch(&mut self, scene: &Scene, events: &[(Tick, Event)]) {
        let (world, now) = (&scene.world, scene.world.now());
        let last = self.watched.replace((Arc::clone(&world.rules), now));
        if last.as_ref().is_some_and(|(rules, tick)| !Arc::ptr_eq(rules, &world.rules) || *tick > now) {
            (self.records, self.moves) = Default::default();
            self.blunders.retain(|blunder| blunder.noticed <= now);
        }
        self.records.resize_with(world.state.npcs.len(), Record::default);
        for (id, event) in events.iter().filter_map(|(_, event)| Some((event.npc()?, event))) {
            let found = self.follow(scene, id, event);
            self.report(scene, id, found);
            if let Event::Struck { other, .. } = *event {
                self.follow_blow(scene, id, other);
            }
        }
        for (id, npc) in world.living().filter(|_| last.as_ref().is_none_or(|&(_, tick)| tick != now)) {
            let Record { stint, conduct, neglect, exposure, .. } = &mut self.records[id.index()];
            let from = stint.as_mut().map(|stint| stint.advance(npc, now));
            if npc.is_member() && !npc.steered {
                let found = [
                    neglect.watch(scene, id),
                    exposure.watch(scene, id),
                    conduct.watch(scene, id, stint.as_ref(), from),
                ];
                self.report(scene, id, found.into_iter().flatten());
            }
        }
    }

    fn follow(&mut self, scene: &Scene, id: NpcId, event: &Event) -> Option<Finding> {
        let (Record { stint, conduct, load, .. }, npc) = (&mut self.records[id.index()], scene.world.npc(id));
        match *event {
            Event::GoalStarted { goal, target, .. } => {
                let next = stint.insert(Stint::new(scene, npc, goal, target));
                conduct.begin(scene, id, next)
            }
            Event::GoalEnded { ending, .. } => {
                let over = stint.take()?;
                load.follow(scene, &over, event, &mut self.moves);
                carrying::small_load(scene, id, &over, ending).or(conduct.end(scene, over, ending))
            }
            _ => {
                stint.iter_mut().for_each(|stint| stint.note(event));
                load.follow(scene, stint.as_ref()?, event, &mut self.moves)
            }
        }
    }

    fn follow_blow(&mut self, scene: &Scene, attacker: NpcId, victim: NpcId) {
        self.records[attacker.index()].beating.hit_back();
        let found = self.records[victim.index()].beating.take_blow(scene, victim, attacker);
        self.report(scene, victim, found);
        let npc = scene.world.npc(victim);
        if !npc.is_member() || npc.team == scene.world.npc(attacker).team {
            return;
        }
        let stint = self.records[victim.index()].stint.as_ref();
        let found = stint.and_then(|stint| tactics::charged_alone(scene, victim, stint));
        self.report(scene, victim, found);
        for id in tactics::onlookers(scene, victim, attacker) {
            let found = self.records[id.index()].looking_on.see_blow(scene, id, victim);
            self.report(scene, id, found);
        }
    }

    fn report(&mut self, scene: &Scene, id: NpcId, found: impl IntoIterator<Item = Finding>) {
        let (npc, now) = (scene.world.npc(id), scene.world.now());
        for Finding { kind, tick, goal, text } in found {
            let reported = &mut self.records[id.index()].reported;
            reported.retain(|&(.., when)| now.since(when) < Self::ONCE_IN);
            // Harm goes on through whatever goals are pursued meanwhile.
            let is_same = |&(earlier, of, _): &(_, _, _)| {
                earlier == kind && (of == goal || kind == BlunderKind::NeedlessHarm)
            };
            // An NPC that the player steers is never blamed.
            if npc.steered || reported.iter().any(is_same) {
                continue;
            }
            reported.push((kind, goal, now));
            let goal = goal.map(|goal| scene.world.rules.goals[goal].name.clone());
            let (npc, text) = (Arc::clone(&npc.name), format!("{} {text}.", npc.name));
            self.blunders.push(Blunder { tick, npc, goal, kind, text, id, noticed: now });
        }
    }
}

//! One activity, as the audit sees it from outside.

use super::BlunderKind;
use crate::base::{Pos, Tick};
use crate::rules::GoalId;
use crate::systems::Scene;
use crate::world::{Event, Npc, TargetCandidate};

/// Those within this many steps of a blow are in the same fight.
pub const IN_THE_FIGHT: u32 = 5;

/// How many enemies an NPC knows of in a fight at a place.
pub fn enemies_known_at(scene: &Scene, npc: &Npc, at: Pos) -> usize {
    let world = &scene.world;
    let known = npc.dangers(world.now(), &world.state.relations, &world.rules);
    known.filter(|it| it.at.steps(at) <= IN_THE_FIGHT && !it.is_leaving(&world.rules)).count()
}

/// A blunder without the NPC's name. Its text completes "Ada …".
pub struct Finding {
    pub kind: BlunderKind,
    pub tick: Tick,
    pub goal: Option<GoalId>,
    pub text: String,
}

pub struct Stint {
    pub goal: GoalId,
    pub target: Option<Pos>,
    /// `None` if the activity ended within its first tick.
    pub aim: Option<TargetCandidate>,
    /// How many enemies it knew to be round the target when it began.
    pub enemies_at_target: usize,
    pub started: Tick,
    pub from: Pos,
    pub at: Pos,
    pub steps: u32,
    /// For how many ticks it has been at work, or using something.
    pub busy: u32,
    /// How many things it has taken, made, eaten or struck, and how many it has delivered.
    pub deeds: u32,
    pub delivered: u32,
}

impl Stint {
    pub fn new(scene: &Scene, npc: &Npc, goal: GoalId, target: Option<Pos>) -> Self {
        let aim = npc.activity.as_ref().filter(|it| it.goal == goal).map(|it| it.aim);
        Self {
            goal,
            target,
            aim,
            enemies_at_target: target.map_or(0, |at| enemies_known_at(scene, npc, at)),
            started: scene.world.now(),
            from: npc.at,
            at: npc.at,
            steps: 0,
            busy: 0,
            deeds: 0,
            delivered: 0,
        }
    }

    /// Counts one more tick, and returns the NPC's previous position.
    pub fn advance(&mut self, npc: &Npc, now: Tick) -> Pos {
        self.steps += self.at.steps(npc.at);
        self.busy +=
            u32::from(npc.activity.as_ref().is_some_and(|it| it.walk.is_none() && it.awaited(now).is_none()));
        std::mem::replace(&mut self.at, npc.at)
    }

    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Put { count, .. } | Event::Gave { count, .. } => self.delivered += count,
            Event::Harvested { .. } | Event::Took { .. } | Event::Crafted { .. } => self.deeds += 1,
            Event::Consumed { .. } | Event::Struck { .. } => self.deeds += 1,
            _ => {}
        }
    }

    pub fn has_achieved_anything(&self) -> bool {
        self.deeds + self.delivered > 0 || self.busy > 3
    }

    /// Makes a finding that blames the decision which began this activity.
    pub fn finding(&self, kind: BlunderKind, text: String) -> Finding {
        Finding { kind, tick: self.started, goal: Some(self.goal), text }
    }
}

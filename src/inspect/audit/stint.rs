//! One activity, as the audit sees it from outside.

use super::BlunderKind;
use crate::base::{Pos, Tick};
use crate::rules::GoalId;
use crate::world::{Event, Npc, TargetCandidate};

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
    pub fn new(goal: GoalId, target: Option<Pos>, npc: &Npc, started: Tick) -> Self {
        let aim = npc.activity.as_ref().filter(|it| it.goal == goal).map(|it| it.aim);
        Self {
            goal,
            target,
            aim,
            started,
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

//! Things that happen. They are output only: nothing in the simulation reads them.

use super::{Ending, NpcId, TeamId, World};
use crate::base::{Pos, TICKS_PER_DAY};
use crate::rules::{AgeId, BondId, ConditionId, GoalId, ItemId, KindId, MemoryId, Renumbering};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    GoalStarted {
        npc: NpcId,
        goal: GoalId,
        target: Option<Pos>,
    },
    GoalEnded {
        npc: NpcId,
        goal: GoalId,
        ending: Ending,
    },
    Harvested {
        npc: NpcId,
        item: ItemId,
        count: u32,
        at: Pos,
    },
    Took {
        npc: NpcId,
        item: ItemId,
        count: u32,
        at: Pos,
    },
    Put {
        npc: NpcId,
        item: ItemId,
        count: u32,
        at: Pos,
    },
    Crafted {
        npc: NpcId,
        item: ItemId,
        count: u32,
        at: Pos,
    },
    Gave {
        npc: NpcId,
        to: NpcId,
        item: ItemId,
        count: u32,
    },
    Consumed {
        npc: NpcId,
        item: ItemId,
    },
    Built {
        kind: KindId,
        at: Pos,
    },
    Dismantled {
        kind: KindId,
        at: Pos,
    },
    PhaseStarted {
        goal: GoalId,
        phase: u8,
        at: Pos,
    },
    ConditionStarted {
        npc: NpcId,
        condition: ConditionId,
    },
    ConditionEnded {
        npc: NpcId,
        condition: ConditionId,
    },
    Remembered {
        npc: NpcId,
        of: Option<NpcId>,
        memory: MemoryId,
    },
    Bonded {
        npc: NpcId,
        other: NpcId,
        bond: BondId,
    },
    Struck {
        npc: NpcId,
        other: NpcId,
        damage: u32,
    },
    Missed {
        npc: NpcId,
        other: NpcId,
    },
    Spoiled {
        team: TeamId,
        item: ItemId,
        count: u32,
        at: Pos,
    },
    WoreOut {
        npc: NpcId,
        item: ItemId,
        count: u32,
    },
    Arrived {
        npc: NpcId,
        at: Pos,
    },
    Left {
        npc: NpcId,
    },
    Grew {
        npc: NpcId,
        age: AgeId,
    },
    SeasonStarted {
        season: String,
    },
    IncidentStarted {
        incident: String,
    },
    IncidentEnded {
        incident: String,
    },
    ObjectiveMet {
        objective: String,
        outcome: Option<crate::rules::Outcome>,
    },
    StewardOrdered {
        team: TeamId,
        policy: String,
        text: String,
        at: Option<Pos>,
    },
    Directed {
        npc: NpcId,
        hook: super::Hook,
        author: super::Author,
        reason: std::sync::Arc<str>,
        /// What the built-in director was answering, and whom that was about.
        occasion: String,
        other: Option<NpcId>,
    },
    AdviceWeighed {
        npc: NpcId,
        hook: super::Hook,
        is_followed: bool,
    },
    Reacted {
        reaction: String,
        npc: Option<NpcId>,
        at: Pos,
    },
    Changed(Box<Change>),
    Traded(Box<Trade>),
    Discovered {
        npc: NpcId,
        discovery: String,
    },
    Taught {
        npc: NpcId,
        /// The pupil.
        other: NpcId,
        discovery: String,
    },
    Witnessed {
        npc: NpcId,
        deed: super::DeedId,
        about: NpcId,
        kind: String,
    },
    Heard {
        npc: NpcId,
        from: NpcId,
        deed: super::DeedId,
        about: NpcId,
        /// What it had become by then.
        kind: String,
    },
    Met {
        npc: NpcId,
        other: NpcId,
    },
    Partnered {
        npc: NpcId,
        other: NpcId,
    },
    Buried {
        npc: NpcId,
        at: Pos,
    },
    AmbitionMet {
        npc: NpcId,
        ambition: String,
    },
    QuestionAsked {
        question: String,
        options: Vec<String>,
    },
    QuestionAnswered {
        question: String,
        option: String,
        /// No answer came in time.
        is_default: bool,
        /// The question's title and the option's words.
        text: String,
    },
    TaleTold {
        text: String,
        at: Option<Pos>,
    },
    Said {
        npc: NpcId,
        text: String,
    },
    Died {
        npc: NpcId,
        cause: String,
    },
    Alert {
        team: TeamId,
        text: String,
        at: Option<Pos>,
    },
}

/// What one effect did to one thing.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    /// The effect's verb, and the definition that it is written in.
    pub effect: std::sync::Arc<str>,
    pub rule: std::sync::Arc<str>,
    pub npc: Option<NpcId>,
    /// The item, kind of object, flag or the like that the effect names.
    pub name: String,
    pub count: u32,
    pub at: Pos,
    /// It all as a sentence.
    pub text: String,
    /// It was done to something of the player's, and is more than a flag or a scratch.
    pub is_news: bool,
    /// An object was destroyed.
    pub is_loss: bool,
}

/// Items are held by name, each with its count.
#[derive(Clone, Debug, PartialEq)]
pub struct Trade {
    pub team: Option<TeamId>,
    pub npc: Option<NpcId>,
    /// The name of the other side, unless that is beyond the map.
    pub with: Option<String>,
    pub gave: Vec<(String, u32)>,
    pub got: Vec<(String, u32)>,
    pub at: Pos,
    pub text: String,
    pub is_news: bool,
}

impl Event {
    /// The same event in other rules' numbers, unless they lack what it names.
    pub fn renumbered(mut self, numbers: &Renumbering) -> Option<Self> {
        match &mut self {
            Self::GoalStarted { goal, .. } | Self::GoalEnded { goal, .. } => {
                *goal = numbers.goals.require(*goal).ok()?
            }
            Self::Harvested { item, .. }
            | Self::Took { item, .. }
            | Self::Put { item, .. }
            | Self::Crafted { item, .. }
            | Self::Gave { item, .. }
            | Self::Spoiled { item, .. }
            | Self::WoreOut { item, .. }
            | Self::Consumed { item, .. } => *item = numbers.items.require(*item).ok()?,
            Self::Built { kind, .. } | Self::Dismantled { kind, .. } => {
                *kind = numbers.kinds.require(*kind).ok()?
            }
            Self::ConditionStarted { condition, .. } | Self::ConditionEnded { condition, .. } => {
                *condition = numbers.conditions.require(*condition).ok()?
            }
            Self::Remembered { memory, .. } => *memory = numbers.memories.require(*memory).ok()?,
            // The script may have lost the phase.
            Self::PhaseStarted { .. } => return None,
            Self::Bonded { bond, .. } => *bond = numbers.bonds.require(*bond).ok()?,
            Self::Grew { age, .. } => *age = numbers.ages.require(*age).ok()?,
            Self::Said { .. }
            | Self::Died { .. }
            | Self::Alert { .. }
            | Self::Directed { .. }
            | Self::AdviceWeighed { .. }
            | Self::Struck { .. }
            | Self::Missed { .. }
            | Self::Arrived { .. }
            | Self::Left { .. }
            | Self::SeasonStarted { .. }
            | Self::IncidentStarted { .. }
            | Self::IncidentEnded { .. }
            | Self::ObjectiveMet { .. }
            | Self::StewardOrdered { .. }
            | Self::Reacted { .. }
            | Self::Changed(_)
            | Self::Traded(_)
            | Self::Discovered { .. }
            | Self::Taught { .. }
            | Self::Witnessed { .. }
            | Self::Heard { .. }
            | Self::Met { .. }
            | Self::Partnered { .. }
            | Self::Buried { .. }
            | Self::AmbitionMet { .. }
            | Self::QuestionAsked { .. }
            | Self::QuestionAnswered { .. }
            | Self::TaleTold { .. } => {}
        }
        Some(self)
    }

    /// Whom it happened to, or who did it.
    pub fn npc(&self) -> Option<NpcId> {
        match *self {
            Self::GoalStarted { npc, .. }
            | Self::GoalEnded { npc, .. }
            | Self::Harvested { npc, .. }
            | Self::Took { npc, .. }
            | Self::Put { npc, .. }
            | Self::Crafted { npc, .. }
            | Self::Gave { npc, .. }
            | Self::Consumed { npc, .. }
            | Self::ConditionStarted { npc, .. }
            | Self::ConditionEnded { npc, .. }
            | Self::Remembered { npc, .. }
            | Self::Said { npc, .. }
            | Self::Bonded { npc, .. }
            | Self::Struck { npc, .. }
            | Self::Missed { npc, .. }
            | Self::Arrived { npc, .. }
            | Self::WoreOut { npc, .. }
            | Self::Directed { npc, .. }
            | Self::AdviceWeighed { npc, .. }
            | Self::Discovered { npc, .. }
            | Self::Taught { npc, .. }
            | Self::Witnessed { npc, .. }
            | Self::Heard { npc, .. }
            | Self::Met { npc, .. }
            | Self::Partnered { npc, .. }
            | Self::Buried { npc, .. }
            | Self::AmbitionMet { npc, .. }
            | Self::Left { npc }
            | Self::Grew { npc, .. }
            | Self::Died { npc, .. } => Some(npc),
            Self::Built { .. }
            | Self::Dismantled { .. }
            | Self::PhaseStarted { .. }
            | Self::Alert { .. }
            | Self::Spoiled { .. }
            | Self::SeasonStarted { .. }
            | Self::IncidentStarted { .. }
            | Self::IncidentEnded { .. }
            | Self::ObjectiveMet { .. }
            | Self::StewardOrdered { .. }
            | Self::QuestionAsked { .. }
            | Self::QuestionAnswered { .. }
            | Self::TaleTold { .. } => None,
            Self::Reacted { npc, .. } => npc,
            Self::Changed(ref change) => change.npc,
            Self::Traded(ref trade) => trade.npc,
        }
    }
}

impl World {
    /// Tells a team's player something, unless they heard about the same `topic` within a day.
    pub fn alert(&mut self, team: TeamId, topic: String, text: String, at: Option<Pos>) {
        let now = self.now();
        let alerted = &mut self.state.teams[team].alerted;
        alerted.retain(|(_, when)| now.since(*when) < TICKS_PER_DAY);
        if alerted.iter().all(|(heard, _)| *heard != topic) {
            alerted.push((topic, now));
            self.emit(Event::Alert { team, text, at });
        }
    }

    /// Whether a team has heard about a topic within so many ticks, which must be no more than a day.
    pub fn has_alerted(&self, team: TeamId, topic: &str, within: u32) -> bool {
        self.state.teams[team]
            .alerted
            .iter()
            .any(|(heard, when)| heard == topic && self.now().since(*when) < within)
    }

    pub fn say(&mut self, npc: NpcId, text: &str) {
        self.npc_mut(npc).bark = Some((self.now(), text.to_owned()));
        self.emit(Event::Said { npc, text: text.to_owned() });
    }
}

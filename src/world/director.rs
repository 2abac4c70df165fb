//! What a director has made of an NPC. A director only sets intent: all of this is read by the same
//! scoring and planning as everything else, and only personality counts for what is urgent.

use std::sync::Arc;

use serde::Serialize;

use super::NpcId;
use crate::base::{Pos, Tick};
use crate::rules::{ConditionId, GoalId, MemoryId};

/// The ways in which a director is asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Hook {
    Backstory,
    /// After a major event, personality drifts and incentives are revised.
    Reflection,
    Offers,
    Bias,
    Choice,
    Plan,
}

impl Hook {
    pub fn name(self) -> &'static str {
        ["backstory", "reflection", "offers", "bias", "choice", "plan"][self as usize]
    }
}

/// Which director gave an influence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Author {
    BuiltIn,
    Model,
}

/// One change of intent. In the state it holds ids, and in a command names.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Directive<Goal = GoalId, Person = NpcId> {
    /// What is added to each of these axes.
    Personality(Vec<(String, f32)>),
    Incentive(Goal, f32),
    /// A multiplier; 0 hides the offer.
    Offer(Goal, f32),
    /// Take this offer at that place, however far it is.
    Visit(Goal, Pos),
    Bias(Person, f32),
    /// At the next decision, pick this goal, at this object if one is given.
    Choice(Goal, Option<Pos>),
    /// When this goal is next chosen, do these actions.
    Plan(Goal, Vec<String>),
}

impl Directive {
    pub fn goal(&self) -> Option<GoalId> {
        match *self {
            Self::Incentive(goal, _)
            | Self::Offer(goal, _)
            | Self::Visit(goal, _)
            | Self::Choice(goal, _)
            | Self::Plan(goal, _) => Some(goal),
            Self::Personality(_) | Self::Bias(..) => None,
        }
    }

    pub(super) fn supersedes(&self, older: &Self) -> bool {
        match (self, older) {
            (Self::Incentive(a, _), Self::Incentive(b, _)) | (Self::Offer(a, _), Self::Offer(b, _)) => a == b,
            (Self::Bias(a, _), Self::Bias(b, _)) => a == b,
            (Self::Visit(..), Self::Visit(..))
            | (Self::Choice(..), Self::Choice(..))
            | (Self::Plan(..), Self::Plan(..)) => true,
            _ => false,
        }
    }
}

/// A directive that is in force.
#[derive(Clone, Debug, Serialize)]
pub struct Nudge {
    pub directive: Directive,
    pub hook: Hook,
    pub author: Author,
    pub reason: Arc<str>,
    /// When the thing happened that it answers.
    pub since: Tick,
    pub until: Option<Tick>,
}

/// A model's answer, as it is logged.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Answer {
    pub npc: String,
    pub hook: Hook,
    /// When the thing happened that it answers.
    pub since: Tick,
    pub reason: String,
    pub directives: Vec<Directive<String, String>>,
}

impl Answer {
    pub const LONGEST_REASON: usize = 200;
    pub const MOST_DIRECTIVES: usize = 8;
    pub const LONGEST_PLAN: usize = 8;
    /// The most that one reflection can move an axis.
    pub const MOST_DRIFT: f32 = 0.3;
}

/// Something that the built-in director has yet to look at.
#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Arrived,
    Remembered(MemoryId, Option<NpcId>),
    Became(ConditionId),
}

/// All that directors have done to one NPC.
#[derive(Clone, Debug, Default, Serialize)]
pub struct DirectorInfluence {
    /// The director's influences on the NPC, the oldest first.
    pub nudges: Vec<Nudge>,
    /// The axes of personality that it arrived with, which its backstory leaves alone.
    pub given_axes: Vec<String>,
    /// Each cue that has been given lately, whom it was about, and when it can be given again.
    pub cued: Vec<(Arc<str>, Option<NpcId>, Tick)>,
}

impl DirectorInfluence {
    pub const MOST: usize = 24;

    fn find<'a, T>(&'a self, read: impl Fn(&'a Directive) -> Option<T>) -> Option<T> {
        self.nudges.iter().find_map(|nudge| read(&nudge.directive))
    }

    pub fn incentive(&self, goal: GoalId) -> f32 {
        self.find(|it| match *it {
            Directive::Incentive(to, by) if to == goal => Some(by),
            _ => None,
        })
        .unwrap_or(0.0)
    }

    pub fn favour(&self, goal: GoalId) -> f32 {
        self.find(|it| match *it {
            Directive::Offer(offer, by) if offer == goal => Some(by),
            _ => None,
        })
        .unwrap_or(1.0)
    }

    pub fn place_to_visit(&self, goal: GoalId) -> Option<Pos> {
        self.find(|it| match *it {
            Directive::Visit(offer, at) if offer == goal => Some(at),
            _ => None,
        })
    }

    pub fn bias(&self, other: NpcId) -> f32 {
        self.find(|it| match *it {
            Directive::Bias(toward, by) if toward == other => Some(by),
            _ => None,
        })
        .unwrap_or(0.0)
    }

    pub fn has_bias(&self) -> bool {
        self.nudges.iter().any(|nudge| matches!(nudge.directive, Directive::Bias(..)))
    }

    pub fn choice(&self) -> Option<(GoalId, Option<Pos>)> {
        self.find(|it| match *it {
            Directive::Choice(goal, at) => Some((goal, at)),
            _ => None,
        })
    }

    pub fn plan(&self, goal: GoalId) -> Option<&[String]> {
        self.find(|it| match it {
            Directive::Plan(of, actions) if *of == goal => Some(&actions[..]),
            _ => None,
        })
    }

    pub fn expire(&mut self, now: Tick) {
        self.nudges.retain(|nudge| nudge.until.is_none_or(|until| until > now));
        self.cued.retain(|&(.., until)| until > now);
    }
}

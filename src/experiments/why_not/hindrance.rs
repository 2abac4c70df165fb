//! Why a goal was not chosen in one decision, and whether that is anything to mend.

use serde::Serialize;

use crate::base::text::spaced;
use crate::beliefs::Reason;
use crate::experiments::plain_words::veto_in_words;
use crate::inspect::Candidate;
use crate::inspect::phrases::plainly;
use crate::inspect::tag_words::mismatch_in_words;
use crate::rules::{Goal, Group, Rules, TargetSpec, TaskKind};
use crate::utility::Tier;

pub(in crate::experiments) const BEATEN_BY: &str = "beaten by ";

#[derive(Clone, Debug, Serialize)]
pub struct Hindrance {
    pub reason: String,
    pub count: u64,
    /// The tick of the first decision that it applied to.
    #[serde(skip)]
    pub since: u32,
    #[serde(skip)]
    pub sort: Sort,
    #[serde(skip)]
    pub(in crate::experiments) kind: Kind,
}

/// Whether a reason is anything to mend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sort {
    /// Whoever decided has no role with the goal, or none that applied.
    NotTheirs,
    /// It was the wrong occasion, there was no need, or it was being seen to.
    NoCall,
    InTheWay,
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::experiments) enum Kind {
    /// It never got as far as a draw.
    RuledOut(Reason),
    /// A consideration scored 0. This names its input.
    Vetoed(String),
    /// No motive that it serves was pressing, or its weight is 0.
    Worthless,
    Outscored,
    /// The named goal was urgent, so no weight would help.
    BeatenByUrgency(String),
}

/// Why a candidate was not chosen. The text has no names or numbers, so that equal reasons can be counted
/// together.
pub(in crate::experiments) fn hindrance(candidate: &Candidate, winner: Option<&Candidate>) -> (String, Kind) {
    let stated = || candidate.reason.clone().unwrap_or_default();
    let weakest = candidate.considerations.iter().min_by(|a, b| a.weighted.total_cmp(&b.weighted));
    match (candidate.cause, weakest, winner) {
        (Some(cause @ Reason::ClaimedBy(_)), ..) => {
            ("claimed by someone else".to_owned(), Kind::RuledOut(cause))
        }
        (Some(cause @ Reason::Empty), ..) => {
            ("all that they knew of was used up".to_owned(), Kind::RuledOut(cause))
        }
        (Some(cause @ Reason::OwnedBy(_)), ..) => {
            ("it is someone else's own".to_owned(), Kind::RuledOut(cause))
        }
        (Some(cause @ (Reason::RunOut | Reason::NoFreeSlot)), ..)
            if let Some((thing, _)) = candidate.about.split_once(" at ") =>
        {
            let text = if cause == Reason::RunOut {
                format!("the {thing} has run out")
            } else {
                format!("someone else was at the {thing} already")
            };
            (text, Kind::RuledOut(cause))
        }
        (Some(cause @ (Reason::TagsDoNotMatch | Reason::RoleInactive(_))), ..)
            if let Some(text) = mismatch_in_words(&stated()) =>
        {
            (text, Kind::RuledOut(cause))
        }
        (Some(cause @ (Reason::KnowsNone | Reason::OutOfRange)), ..)
            if let Some((before, rest)) = stated().split_once("one who fits (")
                && let Some((whom, after)) = rest.split_once(')')
                && !whom.contains([' ', ',']) =>
        {
            (format!("{before}{}{after}", plainly(whom)), Kind::RuledOut(cause))
        }
        (Some(Reason::NotWorthSwitching), ..) if candidate.score.is_none() => {
            ("they were busy, and did not weigh it".to_owned(), Kind::RuledOut(Reason::UnderWay))
        }
        (Some(cause), ..) if cause != Reason::NotWorthSwitching => (stated(), Kind::RuledOut(cause)),
        (_, Some(it), _) if it.weighted == 0.0 => (veto_in_words(it), Kind::Vetoed(it.reads.clone())),
        _ if candidate.base == Some(0.0) => ("it was worth nothing to them".to_owned(), Kind::Worthless),
        (None, ..) if candidate.rank.is_none() => {
            ("it scored too little to be worth doing".to_owned(), Kind::Outscored)
        }
        (_, _, Some(winner)) if winner.tier == Some(Tier::Urgent) && candidate.tier != winner.tier => (
            format!("it was more urgent to {}", spaced(&winner.goal)),
            Kind::BeatenByUrgency(winner.goal.clone()),
        ),
        (_, _, Some(winner)) => (format!("{BEATEN_BY}{}", spaced(&winner.goal)), Kind::Outscored),
        (_, _, None) => (stated(), Kind::Worthless),
    }
}

impl Sort {
    pub fn heading(self) -> &'static str {
        match self {
            Self::NotTheirs => "It was not theirs to do",
            Self::NoCall => "There was no call for it, or no time",
            Self::InTheWay => "What stood in its way",
        }
    }
}

impl Kind {
    pub(in crate::experiments) fn sort(&self, Nature { is_shared, is_a_chore }: Nature) -> Sort {
        match self {
            Self::RuledOut(Reason::NoRole | Reason::OnlyGiven | Reason::RoleInactive(_)) => Sort::NotTheirs,
            Self::RuledOut(Reason::ClaimedBy(_) | Reason::NoFreeSlot | Reason::LoadInUse) if is_shared => {
                Sort::NoCall
            }
            Self::RuledOut(Reason::KnowsNone | Reason::OutOfRange) if is_a_chore => Sort::NoCall,
            Self::RuledOut(
                Reason::TagsDoNotMatch
                | Reason::OutsideHours
                | Reason::SlotNotForThem
                | Reason::NoUsefulEffect
                | Reason::AlreadySo
                | Reason::JustDone
                | Reason::NothingLacking
                | Reason::FullEnough
                | Reason::InStores(_)
                | Reason::SmallLoad
                | Reason::CutShortBy(_)
                | Reason::OutOfDoors(_)
                | Reason::NoLeftovers
                | Reason::UnderWay,
            )
            | Self::Worthless => Sort::NoCall,
            // Most considerations say when a goal is wanted. These few say whether it can be done.
            Self::Vetoed(input) => match input.split(':').next() {
                Some("knows" | "has_item" | "item_count" | "target.distance" | "time_to_finish") => {
                    Sort::InTheWay
                }
                _ => Sort::NoCall,
            },
            Self::RuledOut(_) | Self::Outscored | Self::BeatenByUrgency(_) => Sort::InTheWay,
        }
    }
}

/// What it is about a goal that makes some reasons no hindrance to it.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::experiments) struct Nature {
    /// It is work that anyone may do for all, so it does not matter that someone else is at it.
    pub is_shared: bool,
    /// Its work comes up by itself, so it does not matter that there is none.
    is_a_chore: bool,
}

impl Nature {
    pub fn of(goal: &Goal, rules: &Rules) -> Self {
        let is_for_someone = matches!(goal.target, TargetSpec::Npc { .. } | TargetSpec::Missing(_));
        let is_upkeep = goal.usage.reserve_below.is_some() || matches!(goal.target, TargetSpec::Mark(_));
        let is_a_chore = match goal.task() {
            _ if matches!(goal.target, TargetSpec::Mark(_)) => true,
            // It is no problem to know of no such object, if it is a thing like a fire or a body.
            None if let TargetSpec::Object { kind, .. } = goal.target => {
                rules.kinds[kind].build.is_none() && goal.group != Group::Needs
            }
            Some(task) => {
                matches!(
                    task,
                    TaskKind::Haul
                        | TaskKind::Tidy
                        | TaskKind::Unload
                        | TaskKind::Salvage
                        | TaskKind::Dismantle
                )
            }
            None => is_for_someone,
        };
        Self { is_shared: goal.task().is_some() || is_upkeep || is_for_someone, is_a_chore }
    }
}

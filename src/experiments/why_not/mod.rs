//! Why does no one? What became of one goal, over many decisions. The tally leads to [`advice`] on paper, and to
//! [`changes`] that a [`trial`] puts to the test.

mod advice;
mod changes;
mod trial;

use serde::Serialize;

use super::plain_words::{mismatch_in_words, veto_in_words};
use crate::base::text::spaced;
use crate::beliefs::Reason;
use crate::inspect::{Candidate, Explanation};
use crate::rules::{Goal, TargetSpec, TaskKind};
use crate::utility::Tier;
pub use trial::{Trial, Tried};

/// The multiples of a goal's weight that are tried on paper.
const BOOSTS: [f32; 6] = [1.25, 1.5, 2.0, 3.0, 5.0, 10.0];

/// The fields are a promise. `chosen` and the counts of the reasons add up to `decisions`.
#[derive(Clone, Debug, Default, Serialize)]
pub struct WhyNot {
    pub goal: String,
    pub decisions: u64,
    pub chosen: u64,
    /// The commonest first, once it is summed up.
    pub reasons: Vec<Hindrance>,
    /// What mostly stood in its way when there was a call for it. It is the first part of the advice.
    #[serde(skip)]
    pub finding: String,
    /// The change that would help most. It is worked out on paper, until a trial takes its place.
    pub advice: String,
    /// The same as an argument of `--set`, if it is a change of weight.
    pub set: Option<String>,
    /// The changes that were put to the test, the best first.
    pub tried: Vec<Tried>,
    /// How long each of their reruns is, in words.
    #[serde(skip)]
    pub tried_over: String,
    /// What they come to. It is the second part of the advice.
    #[serde(skip)]
    pub verdict: String,
    /// Some member of a team has a role with it, so it is not only for animals or visitors.
    #[serde(skip)]
    pub is_of_members: bool,
    /// It is work that anyone may do for all, so someone else being at it is no hindrance.
    #[serde(skip)]
    is_shared: bool,
    /// Its work comes up by itself, so it is no hindrance that there is none.
    #[serde(skip)]
    is_a_chore: bool,
    /// In how many decisions it was scored and lost, and in how many of those each boost would have put it first.
    #[serde(skip)]
    lost: u64,
    #[serde(skip)]
    would_lead: [u64; BOOSTS.len()],
}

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
    kind: Kind,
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
enum Kind {
    /// It never got as far as a draw.
    RuledOut(Reason),
    /// With the input that scored 0.
    Vetoed(String),
    /// No motive that it serves was pressing, or its weight is 0.
    Worthless,
    Outscored,
    /// By this goal. No weight would help.
    BeatenByUrgency(String),
}

/// In words that leave out names and numbers, so that like can be counted with like.
fn hindrance(candidate: &Candidate, winner: Option<&Candidate>) -> (String, Kind) {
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
        (Some(cause), ..) if cause != Reason::NotWorthSwitching => (stated(), Kind::RuledOut(cause)),
        (_, Some(it), _) if it.weighted == 0.0 => (veto_in_words(it), Kind::Vetoed(it.reads.clone())),
        _ if candidate.base == Some(0.0) => ("it was worth nothing to them".to_owned(), Kind::Worthless),
        (None, ..) if candidate.rank.is_none() => ("scored under the minimum".to_owned(), Kind::Outscored),
        (_, _, Some(winner)) if winner.tier == Some(Tier::Urgent) && candidate.tier != winner.tier => (
            format!("it was more urgent to {}", spaced(&winner.goal)),
            Kind::BeatenByUrgency(winner.goal.clone()),
        ),
        (_, _, Some(winner)) => (format!("beaten by {}", spaced(&winner.goal)), Kind::Outscored),
        (_, _, None) => (stated(), Kind::Worthless),
    }
}

impl Sort {
    pub fn heading(self) -> &'static str {
        match self {
            Self::NotTheirs => "It was not theirs to do",
            Self::NoCall => "There was no call for it",
            Self::InTheWay => "What stood in its way",
        }
    }
}

impl Kind {
    fn sort(&self, &WhyNot { is_shared, is_a_chore, .. }: &WhyNot) -> Sort {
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

impl WhyNot {
    pub fn new(goal: &Goal) -> Self {
        let is_shared = goal.task().is_some()
            || goal.usage.reserve_below.is_some()
            || matches!(goal.target, TargetSpec::Npc { .. } | TargetSpec::Mark(_));
        let is_a_chore = matches!(
            goal.task(),
            Some(TaskKind::Tidy | TaskKind::Unload | TaskKind::Salvage | TaskKind::Dismantle)
        ) || goal.task().is_none()
            && matches!(goal.target, TargetSpec::Npc { .. } | TargetSpec::Missing(_));
        Self { goal: goal.name.clone(), is_a_chore, is_shared, ..Self::default() }
    }

    /// `candidate` is the goal's best in the decision.
    pub fn note(&mut self, decision: &Explanation, candidate: &Candidate) {
        self.decisions += 1;
        if decision.chosen.as_ref() == Some(&self.goal) {
            self.chosen += 1;
            return;
        }
        let (reason, kind) = hindrance(candidate, decision.candidates.iter().find(|it| it.chosen));
        if kind == Kind::Outscored {
            let best = decision
                .candidates
                .iter()
                .filter(|it| it.chance > 0.0)
                .filter_map(|it| it.score)
                .fold(0.0, f32::max);
            let (base, score) = (candidate.base.unwrap_or(0.0), candidate.score.unwrap_or(0.0));
            self.lost += 1;
            for (count, boost) in self.would_lead.iter_mut().zip(BOOSTS) {
                *count += u64::from(score + base * (boost - 1.0) > best);
            }
        }
        match self.reasons.iter_mut().find(|it| it.reason == reason) {
            Some(known) => known.count += 1,
            None => {
                let sort = kind.sort(self);
                self.reasons.push(Hindrance { reason, count: 1, since: decision.tick, sort, kind });
            }
        }
    }

    /// The commonest reason, among those who could have chosen it if anyone could.
    pub fn chief_hindrance(&self) -> Option<&Hindrance> {
        self.reasons.iter().rev().max_by_key(|it| (it.sort != Sort::NotTheirs, it.count))
    }

    /// Whether no one who decided has a role with this goal.
    pub fn is_no_ones(&self) -> bool {
        self.chosen == 0
            && self
                .reasons
                .iter()
                .all(|it| matches!(it.kind, Kind::RuledOut(Reason::NoRole | Reason::OnlyGiven)))
    }

    /// Whether it was chosen, or was mostly ruled out by something other than the time or the occasion.
    pub fn was_in_season(&self) -> bool {
        let is_untimely = |it: &Hindrance| {
            matches!(
                it.kind,
                Kind::RuledOut(Reason::TagsDoNotMatch | Reason::OutsideHours | Reason::RoleInactive(_))
            )
        };
        self.chosen > 0 || !self.chief_hindrance().is_some_and(is_untimely)
    }

    /// The commonest thing in its way, other than another goal.
    pub fn chief_obstacle(&self) -> Option<&Hindrance> {
        let obstacles =
            self.of_sort(Sort::InTheWay).filter(|it| matches!(it.kind, Kind::RuledOut(_) | Kind::Vetoed(_)));
        obstacles.min_by_key(|it| std::cmp::Reverse(it.count))
    }

    pub fn of_sort(&self, sort: Sort) -> impl Iterator<Item = &Hindrance> {
        self.reasons.iter().filter(move |it| it.sort == sort)
    }

    /// In how many decisions a reason of this sort applied.
    pub fn count_of(&self, sort: Sort) -> u64 {
        self.of_sort(sort).map(|it| it.count).sum()
    }

    /// Whether it was passed over far more often than it was chosen, when there was a call for it.
    pub fn is_held_up(&self) -> bool {
        self.is_no_ones() || self.count_of(Sort::InTheWay) > 4 * self.chosen + self.decisions / 50
    }
}

//! Why a goal is not chosen more often: a tally over many decisions, and the [`advice`] that follows from it.

mod advice;
mod hindrance;

use serde::Serialize;

use super::means::is_vital;
use super::tried::Tried;
use crate::base::english::listed;
use crate::beliefs::Reason;
use crate::inspect::{Candidate, Explanation};
use crate::rules::{Goal, Rules};
pub(super) use hindrance::Kind;
use hindrance::{BEATEN_BY, Nature, hindrance};
pub use hindrance::{Hindrance, Sort};

/// The multiples of a goal's weight whose effect is estimated from the recorded scores.
const BOOSTS: [f32; 6] = [1.25, 1.5, 2.0, 3.0, 5.0, 10.0];

/// One goal's tally. `chosen` and the counts of the reasons add up to `decisions`. Scripts rely on its JSON
/// fields.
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
    /// The change that would help most. It is an estimate, until a trial replaces it.
    pub advice: String,
    /// The same as an argument of `--set`, if it is a change of weight.
    pub set: Option<String>,
    /// The changes that were put to the test, the best first.
    pub tried: Vec<Tried>,
    /// How long each of their reruns is, in words.
    #[serde(skip)]
    pub tried_over: String,
    /// The conclusion from `tried`. It is the second part of the advice.
    #[serde(skip)]
    pub verdict: String,
    /// Some member of a team has a role with it, so it is not only for animals or visitors.
    #[serde(skip)]
    pub is_of_members: bool,
    #[serde(skip)]
    nature: Nature,
    /// In how many decisions it was scored and lost, and in how many of those each boost would have put it first.
    #[serde(skip)]
    lost: u64,
    #[serde(skip)]
    would_lead: [u64; BOOSTS.len()],
}

impl WhyNot {
    pub fn new(goal: &Goal, rules: &Rules) -> Self {
        Self { goal: goal.name.clone(), nature: Nature::of(goal, rules), ..Self::default() }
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
                let sort = kind.sort(self.nature);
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
    pub fn was_timely(&self) -> bool {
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

    /// In how many decisions there was a call for it, and it could not be done. For a job that no one has, that is all.
    pub fn times_blocked(&self) -> u64 {
        let is_a_block = |it: &&Hindrance| matches!(it.kind, Kind::RuledOut(_) | Kind::Vetoed(_));
        if self.is_no_ones() {
            self.decisions
        } else {
            self.of_sort(Sort::InTheWay).filter(is_a_block).map(|it| it.count).sum()
        }
    }

    /// Whether it was blocked far more often than it was chosen.
    pub fn is_held_up(&self) -> bool {
        self.is_often(self.times_blocked())
    }

    fn definition<'a>(&self, rules: &'a Rules) -> Option<&'a Goal> {
        rules.names.goals.find(&self.goal).map(|id| &rules.goals[id])
    }

    /// Whether it is vital, and was blocked in one decision in twenty or more.
    pub fn is_an_emergency(&self, rules: &Rules) -> bool {
        self.definition(rules).is_some_and(|it| is_vital(it, rules))
            && !self.is_no_ones()
            && 20 * self.times_blocked() >= self.decisions.max(1)
    }

    /// Whether it was never done, for want of a building or an item that no one can die without.
    pub fn lacks_a_luxury(&self, rules: &Rules) -> bool {
        let is_a_luxury =
            self.definition(rules).is_some_and(|it| it.task().is_none() && !is_vital(it, rules));
        let is_unknown = self.chief_obstacle().is_some_and(|it| it.kind == Kind::RuledOut(Reason::KnowsNone));
        self.chosen == 0 && is_unknown && is_a_luxury
    }

    /// Whether something else was mostly done when there was a call for it.
    pub fn is_passed_over(&self) -> bool {
        self.is_often(self.count_of(Sort::InTheWay))
    }

    /// Whether `count` is large compared with the times that the goal was chosen, and with the decisions of
    /// those who have it.
    fn is_often(&self, count: u64) -> bool {
        count > 2 * self.chosen + (self.decisions - self.count_of(Sort::NotTheirs)) / 10
    }

    /// The reasons of one sort with their counts, in at most so many rows. The goals that outscored it share one.
    pub fn rows(&self, sort: Sort, most: usize) -> Vec<(u64, String)> {
        const MOST_RIVALS: usize = 3;
        let (lost, others): (Vec<_>, Vec<_>) =
            self.of_sort(sort).partition(|it| it.reason.starts_with(BEATEN_BY));
        let rivals = lost
            .iter()
            .take(MOST_RIVALS)
            .map(|it| format!("{} ({})", &it.reason[BEATEN_BY.len()..], it.count));
        let outscored = match &lost[..] {
            [] => None,
            [one] => Some(one.reason.clone()),
            _ => Some(format!("outscored, most often by {}", listed(&Vec::from_iter(rivals), "and"))),
        };
        let mut rows = Vec::from_iter(others.iter().map(|it| (it.count, it.reason.clone())));
        rows.extend(outscored.map(|text| (lost.iter().map(|it| it.count).sum(), text)));
        rows.sort_by_key(|&(count, _)| std::cmp::Reverse(count));
        if rows.len() > most {
            let rest = rows.drain(most - 1..).map(|(count, _)| count).sum();
            rows.push((rest, "other reasons".to_owned()));
        }
        rows
    }
}

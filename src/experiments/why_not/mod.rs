//! Why does no one? What became of one goal, over many decisions.

use super::plain_words::{mismatch_in_words, veto_in_words};
use crate::rules::TaskKind;
use serde::Serialize;

use crate::base::english::{counted, with_article};
use crate::base::text::{reading, spaced};
use crate::beliefs::Reason;
use crate::inspect::{Candidate, Explanation};
use crate::rules::{Goal, GoalId, Rules, TargetSpec};
use crate::utility::Tier;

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
    /// The change that would help most.
    pub advice: String,
    /// The same as an argument of `--set`, if it is a change of weight.
    pub set: Option<String>,
    /// Some member of a team has a role with it, so it is not only for animals or visitors.
    #[serde(skip)]
    pub is_of_members: bool,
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
    kind: Kind,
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
    /// No weight would help.
    BeatenByUrgency,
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
        (_, _, Some(winner)) if winner.tier == Some(Tier::Urgent) && candidate.tier != winner.tier => {
            (format!("it was more urgent to {}", spaced(&winner.goal)), Kind::BeatenByUrgency)
        }
        (_, _, Some(winner)) => (format!("beaten by {}", spaced(&winner.goal)), Kind::Outscored),
        (_, _, None) => (stated(), Kind::Worthless),
    }
}

impl Hindrance {
    fn is_for_want_of_a_call(&self) -> bool {
        matches!(
            self.kind,
            Kind::RuledOut(
                Reason::TagsDoNotMatch
                    | Reason::OutsideHours
                    | Reason::RoleInactive(_)
                    | Reason::NoUsefulEffect
                    | Reason::AlreadySo
                    | Reason::NothingLacking
                    | Reason::FullEnough
                    | Reason::NotWanted
                    | Reason::NoLeftovers
            )
        )
    }

    /// Whoever decided has no role with the goal, or none that applied.
    pub fn is_not_theirs(&self) -> bool {
        matches!(self.kind, Kind::RuledOut(Reason::NoRole | Reason::RoleInactive(_)))
    }
}

impl WhyNot {
    pub fn new(goal: &str) -> Self {
        Self { goal: goal.to_owned(), ..Self::default() }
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
            None => self.reasons.push(Hindrance { reason, count: 1, since: decision.tick, kind }),
        }
    }

    /// The commonest reason, among those who could have chosen it if anyone could.
    pub fn chief_hindrance(&self) -> Option<&Hindrance> {
        self.reasons.iter().rev().max_by_key(|it| (!it.is_not_theirs(), it.count))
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

    /// The chief hindrance, if that was something in the way, and not only another goal or the wrong occasion.
    pub fn chief_obstacle(&self) -> Option<&Hindrance> {
        self.chief_hindrance().filter(|it| match it.kind {
            Kind::RuledOut(reason) => {
                !matches!(reason, Reason::TagsDoNotMatch | Reason::UnderWay | Reason::NotWorthSwitching)
            }
            Kind::Vetoed(_) => true,
            Kind::Outscored | Kind::Worthless | Kind::BeatenByUrgency => false,
        })
    }

    /// Whether there was a use for it, and something stood in the way.
    pub fn is_held_up(&self) -> bool {
        let is_needless = |it: &Hindrance| {
            matches!(
                it.kind,
                Kind::Vetoed(_)
                    | Kind::Worthless
                    | Kind::RuledOut(Reason::NoUsefulEffect | Reason::NothingLacking)
            )
        };
        self.was_in_season() && (self.chosen > 0 || !self.chief_hindrance().is_some_and(is_needless))
    }

    /// The commonest thing that was in its way, if that was so in one decision in fifty or more.
    fn obstacle_when_called_for(&self) -> Option<(&Hindrance, Reason)> {
        let common = self.reasons.iter().filter(|it| 50 * it.count >= self.decisions);
        common.filter(|it| !it.is_for_want_of_a_call() && !it.is_not_theirs()).find_map(|it| match it.kind {
            Kind::RuledOut(Reason::UnderWay | Reason::NotWorthSwitching | Reason::JustDone) => None,
            Kind::RuledOut(reason) => Some((it, reason)),
            _ => None,
        })
    }

    pub fn summed_up(mut self, rules: &Rules) -> Self {
        self.reasons.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.reason.cmp(&b.reason)));
        let (Some(id), Some(chief)) = (rules.names.goals.find(&self.goal), self.chief_hindrance()) else {
            let nothing = if self.decisions == 0 {
                "No one decided anything in this time."
            } else {
                "It was chosen every time."
            };
            return Self { advice: nothing.to_owned(), ..self };
        };
        // That there was mostly no call for it must not hide what stopped it when there was.
        if let Some((obstacle, reason)) =
            self.obstacle_when_called_for().filter(|_| chief.is_for_want_of_a_call())
        {
            let advice = format!(
                "When there was a call for it, {}. {}",
                obstacle.reason,
                advice_on(reason, id, rules)
            );
            return Self { advice, ..self };
        }
        // Losing to many different goals is one trouble.
        (self.advice, self.set) = match &chief.kind {
            kind if *kind == Kind::Outscored || self.lost > chief.count => self.advice_on_weight(id, rules),
            Kind::RuledOut(reason) => (advice_on(*reason, id, rules), None),
            Kind::Vetoed(input) => (
                format!(
                    "Mostly, {}. Change that in the colony, or in the rules, change how `{input}` is scored.",
                    chief.reason
                ),
                None,
            ),
            Kind::BeatenByUrgency => {
                ("No weight would help. Relieve what keeps becoming urgent.".to_owned(), None)
            }
            Kind::Worthless | Kind::Outscored => (
                "No one has enough need of it to walk as far as it is. Put what it uses closer to where people live.".to_owned(),
                None,
            ),
        };
        self
    }

    fn advice_on_weight(&self, id: GoalId, rules: &Rules) -> (String, Option<String>) {
        let mut boosts = BOOSTS.into_iter().zip(self.would_lead);
        let Some((boost, leads)) = boosts.find(|&(_, leads)| 2 * leads >= self.lost) else {
            return (
                "It scores so little that ten times its weight would not do. The inspector shows which part of its score is low."
                    .to_owned(),
                None,
            );
        };
        let goal = &rules.goals[id];
        let weight = reading(goal.scoring.weight * boost);
        let order =
            if rules.is_given_by_a_job(id) { " A high priority for its job works the same way." } else { "" };
        let advice = format!(
            "With a weight of {weight} in place of {}, it would have ranked first in {leads} of the {} that it lost on score.{order}",
            reading(goal.scoring.weight),
            counted(self.lost as usize, "decision"),
        );
        (advice, Some(format!("rules.{}.weight={weight}", rules.path_of(id).join("."))))
    }
}

fn advice_on(reason: Reason, id: GoalId, rules: &Rules) -> String {
    let goal: &Goal = &rules.goals[id];
    let goods = |goods| spaced(&rules.names.goods[goods]);
    let object =
        if let TargetSpec::Object { kind, .. } = goal.target { Some(&rules.kinds[kind]) } else { None };
    let role = rules.roles.values().filter(|role| role.goals.contains(&id)).min_by_key(|role| !role.is_job);
    match reason {
        Reason::NoRole if let Some(role) = role => {
            format!("Give someone the {} {}.", spaced(&role.name), if role.is_job { "job" } else { "role" })
        }
        Reason::NoRole => "No role has it. Add it to the `goals` of one.".to_owned(),
        Reason::OnlyGiven => "It is never chosen. Take someone over to have it done.".to_owned(),
        Reason::KnowsNone | Reason::OutOfRange if let Some(kind) = object => {
            let one = with_article(&spaced(&kind.name));
            if kind.build.is_some() {
                format!("Build {one} close to where people live.")
            } else {
                format!("They need to find {one}.")
            }
        }
        Reason::KnowsNone | Reason::NotCarried
            if let TargetSpec::Item { goods: wanted, .. } = goal.target =>
        {
            format!("Get some {}, by a stock target or by trade.", goods(wanted))
        }
        Reason::KnowsNone if let TargetSpec::Mark(mark) = goal.target => {
            format!("Mark something to {}.", spaced(&rules.names.marks[mark]))
        }
        Reason::KnowsNone if goal.task() == Some(TaskKind::Dismantle) => {
            "Mark a building to be taken down.".to_owned()
        }
        Reason::KnowsNone
            if matches!(goal.task(), Some(TaskKind::Tidy | TaskKind::Unload | TaskKind::Salvage)) =>
        {
            "Nothing stands in its way. There has been no call for it.".to_owned()
        }
        Reason::KnowsNone | Reason::NotWanted if goal.task().is_some() => {
            "There is none of this work to do. Set a stock target, or order a building.".to_owned()
        }
        Reason::NoSource(lacking) | Reason::Unsupplied(lacking) | Reason::NeededForSite(lacking) => {
            format!("Get more {}, by a stock target or by trade.", goods(lacking))
        }
        Reason::RunOut if let Some(&(fuel, _)) = object.and_then(|it| it.reserve.as_ref()?.items.first()) => {
            format!(
                "Keep it supplied: set a stock target for {}, and see that someone can make or fetch it.",
                rules.items[fuel].plural
            )
        }
        Reason::ClaimedBy(_) | Reason::NoFreeSlot | Reason::OwnedBy(_) => {
            match object.filter(|it| it.build.is_some()) {
                Some(kind) => format!("Build another {}.", spaced(&kind.name)),
                None => "There are more hands than there is of this to do.".to_owned(),
            }
        }
        Reason::TagsDoNotMatch | Reason::RoleInactive(_) | Reason::SlotNotForThem => {
            "For most of this time it was waiting for its occasion.".to_owned()
        }
        Reason::OutsideHours => "To have more of it, widen its `hours`.".to_owned(),
        Reason::JustDone => "To have more of it, shorten its `cooldown`.".to_owned(),
        Reason::NoUsefulEffect
        | Reason::AlreadySo
        | Reason::NothingLacking
        | Reason::FullEnough
        | Reason::NotWanted
        | Reason::NoLeftovers => {
            "Nothing stands in its way. They have seldom had need of it so far.".to_owned()
        }
        Reason::Unreachable | Reason::SlotBlocked | Reason::WouldCutOff => "Clear a way to it.".to_owned(),
        Reason::Dangerous | Reason::NoSafeWay => {
            "Drive off the enemy that is near it, or provide another in a safe place.".to_owned()
        }
        Reason::NoRoom | Reason::PackFull => "Build more storage.".to_owned(),
        Reason::NoPlan | Reason::NoPlanWithout(_) | Reason::Locked(..) | Reason::PlanTooLong => {
            "Provide what its plan lacks.".to_owned()
        }
        _ => "It mostly has nothing to aim at, so no weight would help.".to_owned(),
    }
}

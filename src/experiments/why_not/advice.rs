//! Advice that is estimated without reruns: what stood in a goal's way, and the likeliest cure.

use super::{BOOSTS, Hindrance, Kind, Sort, WhyNot};
use crate::base::english::{counted, listed, with_article};
use crate::base::text::{reading, spaced};
use crate::beliefs::Reason;
use crate::rules::{Goal, GoalId, Group, Rules, TargetSpec};

impl WhyNot {
    pub fn summed_up(mut self, rules: &Rules) -> Self {
        self.reasons.sort_by(|a, b| b.count.cmp(&a.count).then_with(|| a.reason.cmp(&b.reason)));
        let Some(id) = rules.names.goals.find(&self.goal) else { return self };
        let (finding, cure) = match (self.most_in_the_way(), self.chief_hindrance()) {
            (Some(_), _) if self.needs_no_change(id, rules) => (
                "Nothing much stands in its way.".to_owned(),
                format!(
                    "It was chosen in {} of the {} with a call for it.",
                    self.chosen,
                    counted(self.calls() as usize, "decision")
                ),
            ),
            (Some(chief), _) => (self.finding_of(chief), self.cure_for(chief, id, rules)),
            (None, _) if self.decisions == 0 => {
                ("No one decided anything in this time.".to_owned(), String::new())
            }
            (None, Some(chief)) if self.chosen == 0 && chief.sort == Sort::NotTheirs => {
                ("It was no one's to do.".to_owned(), self.cure_for(chief, id, rules))
            }
            (None, Some(chief)) if self.chosen == 0 => {
                (format!("There was never a call for it: {}.", chief.reason), self.cure_for(chief, id, rules))
            }
            (None, _) => ("It was chosen whenever there was a call for it.".to_owned(), String::new()),
        };
        let is_outscored = !self.needs_no_change(id, rules)
            && self.most_in_the_way().is_some_and(|it| it.kind == Kind::Outscored);
        let set = self.better_weight(id, rules).filter(|_| is_outscored).map(|it| it.argument(id, rules));
        Self { advice: format!("{finding} {cure}").trim_end().to_owned(), finding, set, ..self }
    }

    pub(in crate::experiments) fn most_in_the_way(&self) -> Option<&Hindrance> {
        self.of_sort(Sort::InTheWay).min_by_key(|it| std::cmp::Reverse(self.extent_of(it)))
    }

    /// The number of decisions that a hindrance applied to. Being outscored counts as one hindrance,
    /// whichever goal won.
    pub(in crate::experiments) fn extent_of(&self, hindrance: &Hindrance) -> u64 {
        if hindrance.kind == Kind::Outscored { self.lost } else { hindrance.count }
    }

    fn calls(&self) -> u64 {
        self.chosen + self.count_of(Sort::InTheWay)
    }

    /// Whether there is nothing to mend. More work is always worth having, but more meals or drinks are not.
    pub(in crate::experiments) fn needs_no_change(&self, id: GoalId, rules: &Rules) -> bool {
        let is_met =
            rules.goals[id].group == Group::Needs && self.count_of(Sort::InTheWay) <= 3 * self.chosen;
        let is_rare = 20 * self.count_of(Sort::InTheWay) < self.decisions - self.count_of(Sort::NotTheirs);
        !self.is_no_ones() && (is_rare || is_met && self.times_blocked() < self.chosen / 2 + 1)
    }

    fn finding_of(&self, chief: &Hindrance) -> String {
        let calls = self.calls();
        let what = if chief.kind == Kind::Outscored { "it was outscored" } else { &chief.reason };
        let count = self.extent_of(chief);
        let among = match calls == self.decisions {
            true => counted(calls as usize, "decision"),
            false => format!("the {} with a call for it", counted(calls as usize, "decision")),
        };
        format!("The chief reason, in {count} of {among}: {what}.")
    }

    fn cure_for(&self, hindrance: &Hindrance, id: GoalId, rules: &Rules) -> String {
        match &hindrance.kind {
            Kind::RuledOut(Reason::KnowsNone) if hindrance.sort == Sort::NoCall => match rules.goals[id]
                .target
            {
                TargetSpec::Mark(mark) => {
                    format!("Mark something to {}, if you want it done.", spaced(&rules.names.marks[mark]))
                }
                _ => String::new(),
            },
            Kind::RuledOut(_) if hindrance.sort == Sort::NoCall && self.nature.is_shared => String::new(),
            Kind::RuledOut(reason) => advice_on(*reason, id, rules),
            Kind::Vetoed(input) => format!("The rules decide that by `{input}`."),
            Kind::Worthless => "It may help to put what it uses closer to where people live.".to_owned(),
            Kind::BeatenByUrgency(rival) => {
                format!("No weight would help. Make it easier to {}.", spaced(rival))
            }
            Kind::Outscored => match self.better_weight(id, rules) {
                Some(Weight { weight, leads }) => format!(
                    "With a weight of {} in place of {}, it would have ranked first in {leads} of those.",
                    reading(weight),
                    reading(rules.goals[id].scoring.weight),
                ),
                None => {
                    "Ten times its weight would not do. The inspector shows which part of its score is low."
                        .to_owned()
                }
            },
        }
    }

    /// The lowest weight that would have put the goal first in half of the decisions that it lost on score.
    pub(in crate::experiments) fn better_weight(&self, id: GoalId, rules: &Rules) -> Option<Weight> {
        let mut boosts = BOOSTS.into_iter().zip(self.would_lead);
        let (boost, leads) = boosts.find(|&(_, leads)| self.lost > 0 && 2 * leads >= self.lost)?;
        Some(Weight { weight: reading(rules.goals[id].scoring.weight * boost).parse().ok()?, leads })
    }
}

pub(in crate::experiments) struct Weight {
    pub weight: f32,
    leads: u64,
}

impl Weight {
    /// As `--set` takes it.
    pub fn argument(&self, id: GoalId, rules: &Rules) -> String {
        format!("rules.{}.weight={}", rules.path_of(id).join("."), reading(self.weight))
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
                let locks = Vec::from_iter(kind.build.iter().flat_map(|it| &it.requires).map(|it| &it.about));
                let locks = if locks.is_empty() {
                    String::new()
                } else {
                    format!(" That needs {}.", listed(&locks, "and"))
                };
                format!("Build {one} close to where people live.{locks}")
            } else {
                format!("They need to find {one}.")
            }
        }
        Reason::KnowsNone | Reason::NotCarried | Reason::Empty
            if let TargetSpec::Item { goods: wanted, .. } = goal.target =>
        {
            format!("Get some {}, by a stock target or by trade.", goods(wanted))
        }
        Reason::KnowsNone | Reason::NotWanted if goal.task().is_some() => {
            "A stock target or a new building would make such work.".to_owned()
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
        Reason::OutsideHours => "To have more of it, widen its `hours`.".to_owned(),
        Reason::JustDone => "To have more of it, shorten its `cooldown` or its `again_after`.".to_owned(),
        Reason::Unreachable | Reason::SlotBlocked | Reason::WouldCutOff => "Clear a way to it.".to_owned(),
        Reason::Dangerous | Reason::NoSafeWay => {
            "Drive off the enemy that is near it, or provide another in a safe place.".to_owned()
        }
        Reason::WouldRunOut(_) => "Keep the work, and what it takes, close to shelter.".to_owned(),
        Reason::NoRoom | Reason::PackFull => "Build more storage.".to_owned(),
        Reason::NoPlan | Reason::NoPlanWithout(_) | Reason::Locked(..) | Reason::PlanTooLong => {
            "Provide what its plan lacks.".to_owned()
        }
        _ => String::new(),
    }
}

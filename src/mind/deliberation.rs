//! One NPC's decision, from the first candidate to the last draw. Personal goals, team tasks and
//! objects' offers all meet in this one pool. With its notes kept, a deliberation is its own trace.

use smallvec::SmallVec;

use super::incumbent::Incumbent;
use super::roles::active_goals;
use super::score::{self, Score};
use super::{Notes, ScoreBreakdown, inputs};
use crate::base::{Dice, Id};
use crate::beliefs::{NpcView, Reason, Search};
use crate::planner::Pattern;
use crate::rules::{ActionId, GoalId, GoodsId, TargetSpec, TaskKind};
use crate::utility::{Entry, Selector, Standing};
use crate::world::{Activity, NpcId, Priority, Target, TargetCandidate};

/// A goal with one of its targets.
#[derive(Clone, Debug)]
pub struct Candidate {
    pub goal: GoalId,
    pub aim: TargetCandidate,
    role_priority: Priority,
    /// Why it was taken out after it was scored.
    pub withdrawn: Option<Reason>,
    /// Set once it has been planned, if its plan goes far out of the way.
    pub errand: Option<Errand>,
}

/// The walk of a plan that goes well out of its way, in tiles.
#[derive(Clone, Copy, Debug)]
pub struct Errand {
    pub whole: f32,
    /// The part that the first score left out.
    pub detour: f32,
}

/// A goal whose targets have not been looked for yet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Unsearched {
    pub goal: GoalId,
    pub role_priority: Priority,
    /// No target can give it a better entry than this.
    pub at_best: Entry,
}

/// One decision in progress: its candidates, their scores, and the state of the draw.
#[derive(Clone, Debug)]
pub struct Deliberation {
    pub npc: NpcId,
    pub candidates: Vec<Candidate>,
    /// One for each candidate.
    pub entries: Vec<Entry>,
    /// The goals that could be drawn, and whose targets have not been looked for yet.
    pub(super) unsearched: Vec<Unsearched>,
    /// A copy of the NPC's own, which takes their place afterwards.
    pub dice: Dice,
    pub notes: Option<Box<Notes>>,
    pub selector: Selector,
    /// No dice are rolled among urgent candidates.
    pub(super) is_firm: bool,
    pub(super) draws_among_targets: bool,
    pub(super) long_shot: f32,
    incumbent: Option<Incumbent>,
    /// How many times a goal has searched again after losing its targets.
    second_looks: u8,
    /// How many candidates have turned out to have no plan, or to be taken.
    failures: u32,
    /// Goods that it would gather, but knows of no source for.
    pub sourceless: SmallVec<[GoodsId; 4]>,
    /// For each goal searched so far, whether it lacked a target. An exploring goal reads this instead of searching
    /// again.
    lacks: SmallVec<[(GoalId, bool); 8]>,
    /// The goal whose long trip made the NPC look at its needs again, and the ticks that the trip would take.
    pub foresaw: Option<(GoalId, f32)>,
    /// What the director advised, and the candidate that this picked in the latest draw.
    pub(super) advice: Option<(GoalId, Option<crate::base::Pos>)>,
    pub advised: Option<usize>,
    /// Whether the plan that was started is the one that the director advised.
    pub follows_plan: bool,
}

impl Deliberation {
    /// How often a loser may look for other targets within one decision.
    const MOST_SECOND_LOOKS: u8 = 3;
    /// This and `MOST_FAILURES` bound the work of a decision under any rules. Sensible rules come nowhere near
    /// either.
    const MOST_CANDIDATES: usize = 4096;
    const MOST_FAILURES: u32 = 64;

    /// Finds the goals that could be drawn, for an NPC that is free or is looking up from its activity.
    pub fn open(view: &NpcView, keep_notes: bool) -> Self {
        let mut deliberation = Self::against(view, view.me.activity.as_ref(), keep_notes);
        if deliberation.needs_every_score() {
            deliberation.search_all(view);
        }
        deliberation
    }

    /// As if the NPC were free, with every goal searched and scored.
    pub(super) fn afresh(view: &NpcView, keep_notes: bool) -> Self {
        let mut deliberation = Self::against(view, None, keep_notes);
        let bounds = Vec::from_iter(deliberation.unsearched.iter().map(|it| it.at_best));
        deliberation.search_all(view);
        let holds = |bound: &Entry| {
            let mut entries =
                deliberation.entries.iter().filter(|it| it.group == bound.group && it.base > 0.0);
            entries.all(|it| it.score <= bound.score && it.tier <= bound.tier)
        };
        debug_assert!(
            bounds.iter().all(holds),
            "a goal has scored more than its bound, which would skew the draw"
        );
        deliberation
    }

    fn against(view: &NpcView, activity: Option<&Activity>, keep_notes: bool) -> Self {
        // Someone who is busy usually finds nothing worth a look.
        let expected = if activity.is_some() { 0 } else { 12 };
        let mut deliberation = Self {
            npc: view.id,
            candidates: Vec::with_capacity(expected),
            entries: Vec::with_capacity(2 * expected),
            unsearched: Vec::with_capacity(2 * expected),
            dice: view.me.dice.clone(),
            notes: keep_notes.then(|| Box::new(Notes::of(view, activity))),
            selector: view.selector_settings().selector(),
            is_firm: view.selector_settings().firm,
            draws_among_targets: view.selector_settings().among_targets,
            long_shot: view.selector_settings().long_shot,
            incumbent: None,
            second_looks: 0,
            failures: 0,
            sourceless: SmallVec::new(),
            lacks: SmallVec::new(),
            foresaw: None,
            advice: view.me.director.choice(),
            advised: None,
            follows_plan: false,
        };
        let goals = active_goals(view);
        if let Some(notes) = &mut deliberation.notes {
            notes.note_inactive(view, &goals);
        }
        deliberation.incumbent = activity.map(|activity| {
            let role = goals.iter().find(|(goal, _)| *goal == activity.goal);
            Incumbent::of(activity, role.map_or(Priority::Normal, |&(_, priority)| priority), view)
        });
        for (goal, priority) in goals {
            let unsearched = deliberation.sift(view, goal, priority);
            deliberation.unsearched.extend(unsearched);
        }
        deliberation
    }

    /// The filters that do not depend on a target.
    pub(super) fn admit(&self, view: &NpcView, id: GoalId) -> Result<(), Reason> {
        let goal = &view.rules.goals[id];
        let cooldowns = view
            .me
            .cooldowns
            .iter()
            .find(|cooldown| cooldown.goal == id && cooldown.at.is_none() && cooldown.until > view.now);
        // A script that is short of players admits even an NPC that is on cooldown or has no need of it.
        let is_invited = || view.short_of_players(id).next().is_some();
        let is_so =
            || goal.wants != Pattern::default() && goal.wants.holds(view.facts(goal.wants.mentioned()));
        Err(match (self.incumbent, cooldowns) {
            (Some(incumbent), _) if incumbent.goal == id && !incumbent.may_change_target => Reason::UnderWay,
            (Some(incumbent), _)
                if incumbent.only_urgent
                    && (goal.ceiling < self.selector.urgent
                        || super::bounds::ceiling(view, id) < self.selector.urgent) =>
            {
                Reason::NotWorthSwitching
            }
            (_, Some(cooldown)) if cooldown.failure.is_some() || !is_invited() => {
                cooldown.failure.map_or(Reason::JustDone, Reason::JustFailed)
            }
            _ if !goal.when.matches(&view.tags) => Reason::TagsDoNotMatch,
            _ if goal.hours.is_some_and(|hours| !hours.include(view.clock())) => Reason::OutsideHours,
            _ if goal.offer.is_some()
                && super::offers::attraction(view, goal, None) <= 0.0
                && !is_invited() =>
            {
                Reason::NoUsefulEffect
            }
            _ if goal.steps.is_empty() && is_so() => Reason::AlreadySo,
            _ => return Ok(()),
        })
    }

    /// Gives the most that a goal could score, if some target could get it into the draw.
    fn sift(&mut self, view: &NpcView, goal: GoalId, role_priority: Priority) -> Option<Unsearched> {
        let admitted = self.admit(view, goal);
        let at_best = admitted.ok().and_then(|()| self.at_best(view, goal, role_priority));
        // What cannot be drawn is searched only for a trace.
        if at_best.is_none() && self.notes.is_some() {
            self.search_for(view, goal, role_priority, admitted, false);
        }
        Some(Unsearched { goal, role_priority, at_best: at_best? })
    }

    pub(super) fn add_candidates(&mut self, view: &NpcView, goal: GoalId, role_priority: Priority) {
        if self.sift(view, goal, role_priority).is_some() {
            self.search_for(view, goal, role_priority, Ok(()), true);
        }
    }

    /// Finds and scores the targets of a goal that has not been searched yet.
    pub(super) fn search(&mut self, view: &NpcView, goal: GoalId) {
        let Some(place) = self.unsearched.iter().position(|it| it.goal == goal) else { return };
        let Unsearched { role_priority, .. } = self.unsearched.remove(place);
        if let TargetSpec::Unexplored { lacking, .. } = &view.rules.goals[goal].target {
            lacking.iter().for_each(|&served| self.search(view, served));
        }
        self.search_for(view, goal, role_priority, Ok(()), true);
    }

    pub(super) fn search_all(&mut self, view: &NpcView) {
        while let Some(next) = self.unsearched.first() {
            self.search(view, next.goal);
        }
    }

    /// Kept apart from [`Self::sift`], since most goals never get this far and a search takes much stack.
    #[inline(never)]
    fn search_for(
        &mut self,
        view: &NpcView,
        id: GoalId,
        role_priority: Priority,
        admitted: Result<(), Reason>,
        could_be_drawn: bool,
    ) {
        let goal = &view.rules.goals[id];
        let lacks = self.lacks_so_far(view, &goal.target);
        let mut search = Search { explains: self.notes.is_some(), ..Search::new(view, id) };
        match admitted {
            // For the trace, "knows of none" is a better reason than "no useful effect".
            Err(Reason::NoUsefulEffect) if super::nearest_candidate(view, id, &goal.target).is_none() => {
                search.targets(&goal.target)
            }
            Err(reason) => search.rejected.push((Target::None, reason)),
            Ok(()) => super::plan::find_targets(&mut search, &goal.target, &lacks),
        }
        if admitted.is_ok() && !goal.supplies.is_empty() {
            search.tasks(TaskKind::Supply);
        }
        search.drop_unsafe_trips();
        if could_be_drawn && search.candidates.is_empty() {
            search.candidates.extend(super::plan::crafting_fallback(view, id));
        }
        let is_lacking = search.candidates.is_empty() && search.ways.zones.is_empty();
        if could_be_drawn
            && (is_lacking || search.is_crowded)
            && matches!(goal.target, TargetSpec::Item { .. })
        {
            self.lacks.push((id, !search.is_crowded));
        }
        if could_be_drawn && goal.target.task().is_some() {
            self.lacks.push((id, search.sourceless().next().is_some()));
            self.sourceless.extend(
                search
                    .sourceless()
                    .filter(|_| crate::jobs::of_goal(goal).is_some_and(|job| job.needs_wild_sources())),
            );
        }
        if let Some(notes) = &mut self.notes {
            if search.candidates.is_empty() && search.rejected.is_empty() {
                search.rejected.push((Target::None, Reason::KnowsNone));
            }
            notes.filtered.extend(search.rejected.iter().map(|&(target, reason)| (id, target, reason)));
            if !search.candidates.is_empty() {
                notes.note_pruned(&search);
            }
            if admitted == Err(Reason::NoUsefulEffect) {
                let (_, breakdown) = notes.useless.push_mut((id, ScoreBreakdown::default()));
                super::offers::attraction(view, goal, Some(&mut breakdown.effects));
            }
        }
        for aim in search.candidates.into_iter().take(Self::MOST_CANDIDATES / view.rules.goals.len()) {
            let is_repeat =
                self.candidates.iter().any(|candidate| candidate.goal == id && candidate.aim == aim);
            if !is_repeat {
                self.enter(view, id, aim, role_priority);
            }
        }
    }

    /// The best entry that any target could give a goal, if that would be in the draw.
    fn at_best(&self, view: &NpcView, goal: GoalId, role_priority: Priority) -> Option<Entry> {
        let Score { base, score } = super::bounds::best_case(view, goal, role_priority);
        let entry = self.selector.enter(goal.index(), base, score, view.rules.goals[goal].last_resort);
        (base > 0.0 && self.incumbent.is_none_or(|incumbent| incumbent.yields_to(&entry))).then_some(entry)
    }

    /// For an exploring goal: which of the goals that it serves lack a target, as far as this decision has found
    /// out.
    fn lacks_so_far(&self, view: &NpcView, target: &TargetSpec) -> SmallVec<[(GoalId, bool); 8]> {
        let TargetSpec::Unexplored { lacking, .. } = target else { return SmallVec::new() };
        let is_served = |&goal: &GoalId| {
            let first = self.candidates.iter().find(|candidate| candidate.goal == goal);
            matches!(view.rules.goals[goal].target, TargetSpec::Item { .. })
                && first.is_some_and(|it| super::plan::can_prepare(view, goal, &it.aim))
        };
        self.lacks
            .iter()
            .copied()
            .chain(lacking.iter().copied().filter(is_served).map(|goal| (goal, false)))
            .collect()
    }

    fn enter(&mut self, view: &NpcView, goal: GoalId, aim: TargetCandidate, role_priority: Priority) {
        if let Some(notes) = &mut self.notes {
            notes.steps.push(inputs::steps_to_start(&view.for_goal(goal), &aim));
            notes.breakdowns.push(ScoreBreakdown::default());
        }
        self.candidates.push(Candidate { goal, aim, role_priority, withdrawn: None, errand: None });
        self.entries.push(self.selector.enter(goal.index(), 0.0, 0.0, false));
        self.score(self.entries.len() - 1, view);
    }

    /// Gives a candidate its entry in the draw, in place of any that it had.
    pub(super) fn score(&mut self, index: usize, view: &NpcView) {
        let Candidate { goal, aim, role_priority, errand, .. } = self.candidates[index];
        let breakdown = self.notes.as_mut().map(|notes| &mut notes.breakdowns[index]);
        let breakdown = breakdown.map(|kept| {
            *kept = ScoreBreakdown::default();
            kept
        });
        let view = &view.with_detour(errand.map_or(0.0, |it| it.detour));
        let Score { base, score } = score::score(view, goal, &aim, role_priority, breakdown);
        let entry = self.selector.enter(goal.index(), base, score, view.rules.goals[goal].last_resort);
        self.entries[index] = entry;
        if base > 0.0 && self.incumbent.is_some_and(|incumbent| !incumbent.yields_to(&entry)) {
            self.strike(index, Reason::NotWorthSwitching);
        }
    }

    pub fn is_reconsidering(&self) -> bool {
        self.incumbent.is_some()
    }

    /// The goals that could be chosen, by tier and then by score, as of the latest draw.
    pub fn ranking(&self) -> Vec<GoalId> {
        let mut ranked: Vec<&Entry> = self
            .entries
            .iter()
            .filter(|entry| entry.is_ranked() && entry.standing != Standing::Represented)
            .collect();
        ranked.sort_by(|a, b| b.tier.cmp(&a.tier).then(b.score.total_cmp(&a.score)));
        let mut seen = std::collections::BTreeSet::new();
        ranked.retain(|entry| seen.insert(entry.group));
        ranked.into_iter().map(|entry| GoalId::from_index(entry.group)).collect()
    }

    /// Takes out a candidate whose claim was lost or that has no plan. If it was its goal's last,
    /// looks again: the few targets that were scored may all be taken while others are free.
    pub fn withdraw(&mut self, index: usize, reason: Reason, view: &NpcView) {
        self.fail(index, reason, view);
        let Candidate { goal, role_priority, .. } = self.candidates[index];
        // A fallback such as the floor does not count as a remaining target when an object such as a bed was lost.
        let was_an_object = matches!(self.candidates[index].aim.target, Target::Object(_));
        let is_poorer =
            |it: &Candidate| was_an_object && matches!(it.aim.target, Target::None | Target::Tile(_));
        let is_last =
            self.candidates.iter().all(|it| it.goal != goal || it.withdrawn.is_some() || is_poorer(it));
        let was_contested = !matches!(
            reason,
            Reason::NoPlan
                | Reason::PlanTooLong
                | Reason::SmallLoad
                | Reason::CutShortBy(_)
                | Reason::WouldRunOut(_)
        );
        if (is_last || reason == Reason::AnotherSiteFirst)
            && was_contested
            && self.second_looks < Self::MOST_SECOND_LOOKS
            && self.failures < Self::MOST_FAILURES
        {
            self.second_looks += 1;
            self.add_candidates(&self.as_foreseen(view, goal), goal, role_priority);
        }
        let mut tried = self.candidates.iter().filter(|other| other.goal == goal);
        if self.failures < Self::MOST_FAILURES
            && tried.all(|other| other.withdrawn.is_some() && other.aim.target != Target::None)
            && let Some(aim) = super::plan::crafting_fallback(view, goal)
        {
            self.enter(&self.as_foreseen(view, goal), goal, aim, role_priority);
        }
    }

    /// Withdraws a candidate that could not start. After too many failures, also withdraws all that need a target
    /// or a plan.
    pub(super) fn fail(&mut self, index: usize, reason: Reason, view: &NpcView) {
        let Candidate { goal, aim, .. } = self.candidates[index];
        let lacking = (reason == Reason::NoPlan && self.notes.is_some())
            .then(|| super::plan::first_obstacle(view, goal, &aim))
            .flatten();
        let locked = |id: ActionId| {
            let action = &view.rules.actions[id];
            let place = action.requires.element_offset(super::plan::unmet(view, action)?)?;
            Some(Reason::Locked(id, place as u8))
        };
        self.strike(index, lacking.map_or(reason, |id| locked(id).unwrap_or(Reason::NoPlanWithout(id))));
        self.failures += 1;
        if self.failures != Self::MOST_FAILURES {
            return;
        }
        self.search_all(view);
        for other in 0..self.candidates.len() {
            let Candidate { goal, aim, withdrawn, .. } = self.candidates[other];
            if withdrawn.is_none()
                && (aim != TargetCandidate::default() || view.rules.goals[goal].wants != Pattern::default())
            {
                self.strike(other, Reason::PlanTooLong);
            }
        }
    }

    pub(super) fn strike(&mut self, index: usize, reason: Reason) {
        self.candidates[index].withdrawn = Some(reason);
        self.entries[index].standing = Standing::Withdrawn;
    }
}

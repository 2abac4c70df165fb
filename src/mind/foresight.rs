//! Seeing what is coming, before a long piece of work or a long walk is begun.

use super::bounds::best_case;
use super::deliberation::Candidate;
use super::plan::{can_prepare, find_targets};
use super::roles::active_goals;
use super::score::score;
use super::{Deliberation, inputs};
use crate::base::tiles;
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{GoalId, Group};
use crate::utility::Tier;
use crate::world::Priority;

impl Deliberation {
    /// If the picked work would last until a need that can kill is urgent, scores the goals that meet
    /// needs again, as they would be by then. Says whether the draw must be held again.
    pub fn rescore_needs_for_finish(&mut self, picked: usize, view: &NpcView) -> bool {
        /// Fuller than this, there is little to gain by topping up.
        const ROOM_TO_FILL: f32 = 75.0;
        let Candidate { goal, aim, errand, .. } = self.candidates[picked];
        if self.foresaw.is_some() || view.rules.goals[goal].group != Group::Work {
            return false;
        }
        let detour = errand.map_or(0.0, |it| it.detour);
        let ticks = inputs::time_to_finish(&view.for_goal(goal).with_detour(detour), &aim);
        let later = view.at_finish(ticks);
        let is_at_risk = |gauge| {
            view.urgency(gauge) < self.selector.urgent && later.urgency(gauge) >= self.selector.urgent
        };
        if !view
            .rules
            .gauges
            .ids()
            .any(|gauge| is_at_risk(gauge) && view.me.value(gauge, view.rules) < ROOM_TO_FILL)
        {
            return false;
        }
        self.foresaw = Some((goal, ticks));
        let is_need = |goal: GoalId| view.rules.goals[goal].group == Group::Needs;
        let goals = active_goals(view);
        let kept: Vec<bool> = self.candidates.iter().map(|candidate| !is_need(candidate.goal)).collect();
        keep(&mut self.candidates, &kept);
        keep(&mut self.entries, &kept);
        self.unsearched.retain(|it| !is_need(it.goal));
        if let Some(notes) = &mut self.notes {
            keep(&mut notes.breakdowns, &kept);
            keep(&mut notes.steps, &kept);
            notes.filtered.retain(|&(goal, _, reason)| {
                !is_need(goal)
                    || matches!(reason, Reason::NoRole | Reason::OnlyGiven | Reason::RoleInactive(_))
            });
        }
        goals
            .into_iter()
            .filter(|&(goal, _)| is_need(goal))
            .for_each(|(goal, priority)| self.add_candidates(&later, goal, priority));
        true
    }

    /// The view in which a goal is scored. A need that was foreseen is no less pressing once its first target is lost.
    pub(super) fn as_foreseen<'a>(&self, view: &NpcView<'a>, goal: GoalId) -> NpcView<'a> {
        match self.foresaw {
            Some((_, ticks)) if view.rules.goals[goal].group == Group::Needs => view.at_finish(ticks),
            _ => *view,
        }
    }

    /// Refuses a long walk if something else would turn urgent on the way, as sleep does at nightfall, or a wedding at
    /// its hour. A need, a danger or anything urgent is never put off for that.
    pub(super) fn refuse_if_cut_short(&self, index: usize, view: &NpcView) -> Result<(), Reason> {
        const LONG_WALK: f32 = 16.0;
        /// A walk is wasted unless it is followed by this many ticks of what it was for.
        const LEAST_STAY: u32 = 10;
        let Candidate { goal, aim, .. } = self.candidates[index];
        let can_wait = self.entries[index].tier == Tier::Normal
            && !matches!(view.rules.goals[goal].group, Group::Needs | Group::Danger);
        let Some(stop) = aim.stops().next().filter(|_| can_wait) else { return Ok(()) };
        let walk = tiles(view.for_goal(goal).walk_to(stop));
        if walk < LONG_WALK {
            return Ok(());
        }
        let later = view.on_arrival(((walk / view.me.speed) as u32).saturating_add(LEAST_STAY));
        let turns_urgent = |&(other, priority): &(GoalId, Priority)| {
            let definition = &view.rules.goals[other];
            other != goal
                && (definition.group == Group::Needs || definition.hours.is_some())
                && self.is_urgent(other, priority, &later)
                && !self.is_urgent(other, priority, view)
        };
        let cause = active_goals(&later).into_iter().find(turns_urgent);
        cause.map_or(Ok(()), |(other, _)| Err(Reason::CutShortBy(other)))
    }

    /// Whether a goal has a candidate that is urgent and can be planned.
    fn is_urgent(&self, goal: GoalId, priority: Priority, view: &NpcView) -> bool {
        let urgent = self.selector.urgent;
        if self.admit(view, goal).is_err() || best_case(view, goal, priority).base < urgent {
            return false;
        }
        let mut search = Search::new(view, goal);
        find_targets(&mut search, &view.rules.goals[goal].target, &[]);
        let mut candidates = search.candidates.iter();
        candidates
            .any(|aim| score(view, goal, aim, priority, None).base >= urgent && can_prepare(view, goal, aim))
    }
}

fn keep<T>(list: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    list.retain(|_| kept.next() == Some(&true));
}

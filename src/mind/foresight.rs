//! Seeing a need coming before a long piece of work is begun.

use super::deliberation::Candidate;
use super::roles::active_goals;
use super::{Deliberation, inputs};
use crate::beliefs::{NpcView, Reason};
use crate::rules::{GoalId, Group};

impl Deliberation {
    /// If the picked work would last until a need that can kill is urgent, scores the goals that meet
    /// needs again, as they would be by then. Says whether the draw must be held again.
    pub fn foresee(&mut self, picked: usize, view: &NpcView) -> bool {
        /// Fuller than this, there is little to gain by topping up.
        const ROOM_TO_FILL: f32 = 75.0;
        let Candidate { goal, aim, .. } = self.candidates[picked];
        if self.foresaw.is_some() || view.rules.goals[goal].group != Group::Work {
            return false;
        }
        let later = view.foreseeing(inputs::time_to_finish(&view.for_goal(goal), &aim));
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
        self.foresaw = Some(goal);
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
}

fn keep<T>(list: &mut Vec<T>, kept: &[bool]) {
    let mut kept = kept.iter();
    list.retain(|_| kept.next() == Some(&true));
}

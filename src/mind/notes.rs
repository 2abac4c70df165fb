//! What a deliberation keeps only when someone is looking. Nothing that is decided depends on it.

use super::ScoreBreakdown;
use crate::base::IdSet;
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::GoalId;
use crate::world::{Activity, Origin, Priority, Target};

/// What a deliberation keeps while someone is looking, so that it can be explained.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// The tags that the NPC had when it decided.
    pub tags: IdSet,
    /// The values of its motives and stats, by gauge.
    pub levels: Vec<f32>,
    /// What it was doing, if it was looking up from something.
    pub doing: Option<GoalId>,
    /// The condition that takes most from that goal's score, if one does.
    pub dulled_by: Option<Origin>,
    pub nudges: Vec<crate::world::Nudge>,
    /// One for each candidate.
    pub breakdowns: Vec<ScoreBreakdown>,
    /// One for each candidate: the steps of the walk to where it would begin.
    pub steps: Vec<Option<usize>>,
    /// What never got as far as a score.
    pub filtered: Vec<(GoalId, Target, Reason)>,
    /// For each offer that has no useful effect, how that came about.
    pub useless: Vec<(GoalId, ScoreBreakdown)>,
}

impl Notes {
    pub(super) fn of(view: &NpcView, activity: Option<&Activity>) -> Self {
        Self {
            tags: view.tags,
            nudges: view.me.director.nudges.clone(),
            levels: view.rules.gauges.ids().map(|gauge| view.me.value(gauge, view.rules)).collect(),
            doing: activity.map(|activity| activity.goal),
            dulled_by: activity.and_then(|activity| {
                let dulling = super::character::multipliers(view, activity.goal)
                    .filter(|&(origin, by)| by < 1.0 && matches!(origin, Origin::Condition(_)));
                dulling.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(origin, _)| origin)
            }),
            ..Self::default()
        }
    }

    /// Says why each goal that is not among `active` is not.
    pub(super) fn note_inactive(&mut self, view: &NpcView, active: &[(GoalId, Priority)]) {
        let rules = view.rules;
        for goal in rules.goals.ids().filter(|&goal| active.iter().all(|&(other, _)| other != goal)) {
            let role = view.me.roles.iter().find(|&&(role, _)| rules.roles[role].goals.contains(&goal));
            let reason = match role {
                Some(&(role, _)) => Reason::RoleInactive(role),
                None if rules.goals[goal].on_foot || goal == rules.defaults.make_way => Reason::OnlyGiven,
                None => Reason::NoRole,
            };
            self.filtered.push((goal, Target::None, reason));
        }
    }

    /// Notes the next few targets beyond those that `search` kept.
    pub(super) fn note_pruned(&mut self, search: &Search) {
        let (view, goal) = (search.view, search.goal);
        let mut wider = Search::new(view, goal).widened(2);
        wider.targets(&view.rules.goals[goal].target);
        let left_out = wider.candidates.iter().map(|candidate| candidate.target);
        for target in left_out
            .filter(|&target| search.candidates.iter().all(|candidate| candidate.target != target))
            .take(3)
        {
            let is_far = target.at().is_some_and(|at| at.distance(view.me.at) > search.within);
            let note = (goal, target, if is_far { Reason::OutOfRange } else { Reason::Pruned });
            if !self.filtered.contains(&note) {
                self.filtered.push(note);
            }
        }
    }
}

//! Scoring all of one goal's targets, for the map's overlay and for ranking workers.

use super::roles::active_goals;
use super::score;
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::GoalId;
use crate::world::{Priority, Target, TargetCandidate};

/// One goal's targets, far beyond the few that a decision scores.
pub struct Appraisal {
    pub scored: Vec<(TargetCandidate, f32)>,
    pub rejected: Vec<(Target, Reason)>,
}

pub fn appraise(view: &NpcView, goal: GoalId) -> Appraisal {
    const MORE_TARGETS: usize = 200;
    let role = active_goals(view).into_iter().find(|&(active, _)| active == goal);
    let priority = role.map_or(Priority::Normal, |(_, priority)| priority);
    let definition = &view.rules.goals[goal];
    let mut search = Search::new(view, goal).widened(MORE_TARGETS);
    super::plan::find_targets(&mut search, &definition.target, &[]);
    let mut appraisal = Appraisal { scored: Vec::new(), rejected: search.rejected };
    for aim in search.candidates {
        if aim.target.at().is_some_and(|at| at.distance(view.me.at) > definition.within) {
            appraisal.rejected.push((aim.target, Reason::OutOfRange));
        } else {
            appraisal.scored.push((aim, score::score(view, goal, &aim, priority, None).score));
        }
    }
    appraisal
}

//! The activity that is under way, as a rival to all that might take its place.

use super::score::{self, Score};
use crate::beliefs::NpcView;
use crate::rules::{GoalId, Group, Interrupt};
use crate::utility::{Entry, Tier};
use crate::world::{Activity, Priority};

/// What a challenger must do to displace the activity under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Incumbent {
    pub goal: GoalId,
    tier: Tier,
    /// Its score times the momentum, which keeps an NPC from dithering between close options.
    score_to_beat: f32,
    pub only_urgent: bool,
    /// Its target is no longer worth anything, as an enemy who has run off is not, but another may be.
    pub may_change_target: bool,
}

impl Incumbent {
    pub fn of(activity: &Activity, role_priority: Priority, view: &NpcView) -> Self {
        let (goal, selector_settings) = (&view.rules.goals[activity.goal], view.selector_settings());
        let only_urgent = goal.pacing.interrupt == Interrupt::Urgent;
        // Work that is never urgent, and gives way to nothing less, loses or stays whatever it scores.
        let Score { base, score } = match only_urgent && goal.ceiling < selector_settings.selector().urgent {
            true => Score { base: 0.0, score: 0.0 },
            false => score::score(view, activity.goal, &activity.aim, role_priority, None),
        };
        Self {
            goal: activity.goal,
            tier: selector_settings.selector().enter(0, base, score, goal.last_resort).tier,
            score_to_beat: selector_settings.momentum * score.max(activity.best_in_draw),
            only_urgent,
            may_change_target: base == 0.0 && !only_urgent && goal.group == Group::Danger,
        }
    }

    pub fn yields_to(&self, entry: &Entry) -> bool {
        let is_better =
            entry.tier > self.tier || (entry.tier == self.tier && entry.score > self.score_to_beat);
        is_better && (entry.tier == Tier::Urgent || !self.only_urgent)
    }
}

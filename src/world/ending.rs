//! Ending an activity, and what that leaves behind.

use super::{Cooldown, Ending, Event, NpcId, Origin, Party, World};
use crate::rules::Moment;

impl World {
    /// The one way out of an activity, whether by success, failure, interruption or death.
    pub fn end_activity(&mut self, id: NpcId, ending: Ending) {
        /// Long enough to try something else first, short enough to be no danger.
        const COOLDOWN_AFTER_FAILURE: u32 = 60;
        /// A way out may open as the enemy moves.
        const COOLDOWN_WHEN_CORNERED: u32 = 8;
        let Some(mut activity) = self.npc_mut(id).activity.take() else { return };
        self.release(id);
        let was_burdened = activity.burden.is_some();
        activity.burden.take().and_then(|burden| self.set_down(*burden, self.npc(id).at));
        let (rules, now, npc) = (&self.rules, self.state.tick, &mut self.state.npcs[id]);
        let (goal, definition) = (activity.goal, &rules.goals[activity.goal]);

        if activity.using {
            npc.set_rates(Origin::Use(goal), [], rules);
        }
        (npc.wake, npc.last_goal) = (now, Some((goal, now)));
        npc.cooldowns.retain(|cooldown| cooldown.until > now);
        match ending {
            Ending::Done => {
                npc.facts = npc.facts & !definition.wants.yes;
                let visit = activity.aim.target.at().map(|at| super::Directive::Visit(goal, at));
                npc.director.nudges.retain(|nudge| Some(&nudge.directive) != visit.as_ref());
                let (cooldown, again_after) = (definition.pacing.cooldown, definition.pacing.again_after);
                let target = activity.aim.target;
                if cooldown > 0 {
                    npc.cooldowns.push(Cooldown::of_goal(goal, now + cooldown));
                }
                if again_after > 0 && target.at().is_some() {
                    let whole = Cooldown::of_goal(goal, now + again_after);
                    npc.cooldowns.push(Cooldown { at: target.at(), of: target.npc(), ..whole });
                }
            }
            // With nowhere to run from one enemy, there is nowhere to run from the others.
            Ending::Failed(failure @ super::Failure::Cornered) => {
                let whole = Cooldown::of_goal(goal, now + COOLDOWN_WHEN_CORNERED);
                npc.cooldowns.push(Cooldown { failure: Some(failure), ..whole });
                self.state.effort.failed += u64::from(npc.is_member());
            }
            Ending::Failed(failure) => {
                // What it has just put down is in a new place, and would be picked straight up again.
                let at = activity.aim.target.at().filter(|_| !was_burdened);
                let whole = Cooldown::of_goal(goal, now + COOLDOWN_AFTER_FAILURE);
                npc.cooldowns.push(Cooldown { at, failure: Some(failure), ..whole });
                self.state.effort.failed += u64::from(npc.is_member());
            }
            Ending::Interrupted => {}
        }
        self.emit(Event::GoalEnded { npc: id, goal, ending });
        if ending == Ending::Done {
            self.notice(Moment::GoalDone, goal, Party::Npc(id), Party::aimed_at(activity.aim.target));
        }
    }
}

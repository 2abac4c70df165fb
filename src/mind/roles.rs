//! Which goals an NPC's roles give it at this moment.

use smallvec::SmallVec;

use crate::base::Id;
use crate::beliefs::NpcView;
use crate::rules::GoalId;
use crate::world::Priority;

/// Each goal of each active role, at the highest priority that any gives it; then every offer.
pub(super) fn active_goals(view: &NpcView) -> SmallVec<[(GoalId, Priority); 64]> {
    let rules = view.rules;
    let mut priorities: SmallVec<[Option<Priority>; 128]> = SmallVec::from_elem(None, rules.goals.len());
    let mut give = |goals: &[GoalId], priority: Priority| {
        for goal in goals {
            let given = &mut priorities[goal.index()];
            *given = Some(given.map_or(priority, |given| given.min(priority)));
        }
    };
    for &(role, priority) in
        view.me.roles.iter().filter(|&&(role, _)| rules.roles[role].when.matches(&view.tags))
    {
        give(&rules.roles[role].goals, priority);
    }
    if rules.ages[view.me.age].uses_offers {
        give(&rules.offers, Priority::Normal);
    }
    rules.goals.ids().zip(priorities).filter_map(|(goal, priority)| Some((goal, priority?))).collect()
}

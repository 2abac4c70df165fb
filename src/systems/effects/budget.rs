//! What keeps any set of rules from hanging a tick. Work is counted, and not timed, so the limit falls in the same
//! place on every machine.

use crate::systems::Scene;

/// What looking at one NPC, object or tile costs.
pub const LOOK: usize = 1;
/// What changing one costs.
pub const CHANGE: usize = 400;
const MOST_CHANGES: usize = 5000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    pub fn is_spent(self) -> bool {
        self.spent > MOST_CHANGES * CHANGE
    }
}

impl Scene {
    /// Says whether a rule may do so much more in this tick. The player is told if it may not.
    pub(super) fn afford(&mut self, cost: usize, rule: &str) -> bool {
        let was_spent = self.budget.is_spent();
        self.budget.spent = self.budget.spent.saturating_add(cost);
        if self.budget.is_spent() && !was_spent {
            self.world.warn_of_limit(
                rule,
                &format!("effects can make only about {MOST_CHANGES} changes in a tick"),
            );
        }
        !self.budget.is_spent()
    }
}

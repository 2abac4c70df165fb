//! What keeps any set of rules from hanging a tick. Work is counted, and not timed, so the limit falls in the same
//! place on every machine.

use crate::base::{Pos, Rect};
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
    /// Counts work against this tick. The player is told if that spends the budget.
    pub(super) fn charge(&mut self, cost: usize, rule: &str) {
        let was_spent = self.budget.is_spent();
        self.budget.spent = self.budget.spent.saturating_add(cost);
        if self.budget.is_spent() && !was_spent {
            self.world.warn_of_limit(
                rule,
                &format!("effects can make only about {MOST_CHANGES} changes in a tick"),
            );
        }
    }

    /// Charges, and says whether the work may be done.
    pub(super) fn afford(&mut self, cost: usize, rule: &str) -> bool {
        self.charge(cost, rule);
        !self.budget.is_spent()
    }

    /// Like [`Self::afford`], but the cost is refunded if the work may be done.
    pub(super) fn could_afford(&mut self, cost: usize, rule: &str) -> bool {
        let could = self.afford(cost, rule);
        self.budget.spent -= if could { cost } else { 0 };
        could
    }

    /// Charges for a search outward that ended at `found`. One that found nothing has looked at the whole map.
    pub(super) fn charge_for_search(&mut self, from: Pos, found: Option<Pos>, rule: &str) {
        let size = self.world.size();
        let searched =
            found.map_or(size, |at| Rect::tile(from).grown(from.steps(at) as i32).clipped(size).size);
        self.charge(searched.area() * 4 * LOOK, rule);
    }
}

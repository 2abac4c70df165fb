//! How cheap the ground gets, which is what keeps an estimate from overshooting.

use rustc_hash::FxHashSet;

use crate::base::{Grid, Pos, Rect};
use crate::world::World;

/// Counts of the tiles that can be walked.
#[derive(Clone, Debug)]
pub(super) struct Costs {
    by_cost: Box<[u32; 256]>,
    /// Those that something makes cheaper than their terrain: roads and bridges.
    eased: FxHashSet<Pos>,
    pub cheapest: u8,
}

impl Costs {
    pub fn of(costs: &Grid<u8>, world: &World) -> Self {
        let mut counted = Self { by_cost: Box::new([0; 256]), eased: FxHashSet::default(), cheapest: 1 };
        Rect::whole(costs.size()).tiles().for_each(|at| counted.add(at, costs[at], world));
        counted.find_cheapest();
        counted
    }

    pub fn change(&mut self, at: Pos, [before, after]: [u8; 2], world: &World) {
        self.by_cost[usize::from(before)] -= 1;
        self.eased.remove(&at);
        self.add(at, after, world);
        self.find_cheapest();
    }

    pub fn has_shortcuts(&self) -> bool {
        !self.eased.is_empty()
    }

    fn add(&mut self, at: Pos, cost: u8, world: &World) {
        self.by_cost[usize::from(cost)] += 1;
        if cost > 0 && world.rules.terrains[world.state.terrain[at]].cost.is_none_or(|bare| cost < bare) {
            self.eased.insert(at);
        }
    }

    fn find_cheapest(&mut self) {
        self.cheapest = (1..=u8::MAX).find(|&cost| self.by_cost[usize::from(cost)] > 0).unwrap_or(1);
    }
}

//! Goal-oriented action planning (GOAP), free of game types. Utility scoring says what to want, and this
//! finds the cheapest chain of actions that brings it about.
//!
//! The world is boiled down to [`Facts`], each true or false. An action is an [`Operator`]: the
//! **preconditions** that must hold before it, the **effects** that it has, and a cost. No one writes the
//! chains. They follow from which effects meet which preconditions.
//!
//! ```
//! use hearthmind::internals::{Facts, Operator, Pattern, cheapest};
//!
//! let [has_axe, has_wood, is_warm] = [0, 1, 2];
//! let all = |facts: &[usize]| Pattern { yes: facts.iter().copied().collect(), no: Facts::NONE };
//! let action = |needs: &[usize], gives, cost| Operator { preconditions: all(needs), effects: all(&[gives]), cost };
//! let actions = [
//!     action(&[], has_axe, 2),         // 0: fetch an axe
//!     action(&[has_axe], has_wood, 3), // 1: chop a tree
//!     action(&[], has_wood, 8),        // 2: pick up twigs
//!     action(&[has_wood], is_warm, 1), // 3: light a fire
//! ];
//!
//! // Fetching and chopping cost 5 together, which is less than the twigs.
//! let plan = cheapest(Facts::NONE, all(&[is_warm]), &actions, 100).unwrap();
//! assert_eq!(plan[..], [0, 1, 3]);
//!
//! // With wood in hand, the same goal takes one step.
//! let plan = cheapest(all(&[has_wood]).yes, all(&[is_warm]), &actions, 100).unwrap();
//! assert_eq!(plan[..], [3]);
//! ```
//!
//! `mind/plan.rs` turns the rules' actions into operators, and adds the walk to each one's target to its cost.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

/// One bit for each fact.
pub type Facts = crate::base::Bits;

/// Facts that are true and facts that are false: a requirement, or an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pattern {
    pub yes: Facts,
    pub no: Facts,
}

impl Pattern {
    pub fn set(&mut self, fact: usize, value: bool) {
        self.yes.set(fact, value);
        self.no.set(fact, !value);
    }

    /// Whether `facts` meet this requirement.
    pub fn holds(self, facts: Facts) -> bool {
        facts & self.yes == self.yes && !facts.overlaps(&self.no)
    }

    /// The facts after this effect.
    pub fn applied(self, facts: Facts) -> Facts {
        facts & !self.no | self.yes
    }

    /// Whether this effect brings about any part of `wanted`.
    pub fn serves(self, wanted: Self) -> bool {
        self.yes.overlaps(&wanted.yes) || self.no.overlaps(&wanted.no)
    }

    /// Every fact that it names, whether as true or as false.
    pub fn mentioned(self) -> Facts {
        self.yes | self.no
    }
}

/// An action as the planner sees it: what it needs, what it changes and what it costs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Operator {
    pub preconditions: Pattern,
    pub effects: Pattern,
    pub cost: u32,
}

/// Why a search failed: no plan exists, or none was found within the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPlan {
    Impossible,
    OverBudget,
}

/// Indexes into the operators, in the order to run them.
pub type Plan = SmallVec<[usize; 8]>;

/// The operators that can contribute to `wanted`, directly or by enabling one that does.
/// No cheapest plan needs any other, and leaving them out shrinks the search the most.
pub fn relevant(operators: &[Operator], mut wanted: Pattern) -> Vec<usize> {
    let mut useful = vec![false; operators.len()];
    // Each pass but the last adds to what is wanted, so there are few of them.
    let mut known = None;
    while known.replace(wanted) != Some(wanted) {
        for (operator, is_useful) in operators.iter().zip(&mut useful) {
            if operator.effects.serves(wanted) {
                *is_useful = true;
                wanted.yes |= operator.preconditions.yes;
                wanted.no |= operator.preconditions.no;
            }
        }
    }
    (0..operators.len()).filter(|&index| useful[index]).collect()
}

/// How many new states each expanded one may lead to, on average, before the budget counts as spent.
const BRANCHES: usize = 32;

struct Node {
    facts: Facts,
    /// The node before this one, and the operator that led here.
    came_by: Option<(usize, usize)>,
}

/// Uniform-cost search. `budget` limits the states expanded, never the time, so that the result is
/// the same on every machine.
pub fn cheapest(
    start: Facts,
    wanted: Pattern,
    operators: &[Operator],
    budget: usize,
) -> Result<Plan, NoPlan> {
    let mut nodes = vec![Node { facts: start, came_by: None }];
    let mut open = BinaryHeap::from([Reverse((0u64, 0))]);
    let mut expanded = FxHashSet::default();
    while let Some(Reverse((cost, node))) = open.pop() {
        let facts = nodes[node].facts;
        if wanted.holds(facts) {
            let backwards = std::iter::successors(nodes[node].came_by, |&(before, _)| nodes[before].came_by);
            let mut plan: Plan = backwards.map(|(_, operator)| operator).collect();
            plan.reverse();
            return Ok(plan);
        }
        if !expanded.insert(facts) {
            continue;
        }
        if expanded.len() > budget || nodes.len() > BRANCHES * budget {
            return Err(NoPlan::OverBudget);
        }
        for (index, operator) in operators.iter().enumerate() {
            let next = operator.effects.applied(facts);
            if operator.preconditions.holds(facts) && !expanded.contains(&next) {
                open.push(Reverse((cost + u64::from(operator.cost), nodes.len())));
                nodes.push(Node { facts: next, came_by: Some((node, index)) });
            }
        }
    }
    Err(NoPlan::Impossible)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::seeded;

    const FACTS: usize = 6;

    fn pattern() -> impl Strategy<Value = Pattern> {
        prop::collection::vec((0..FACTS, prop::bool::weighted(0.75)), 0..3).prop_map(|facts| {
            let mut pattern = Pattern::default();
            for (fact, value) in facts {
                pattern.set(fact, value);
            }
            pattern
        })
    }

    fn facts(state: usize) -> Facts {
        Facts::from_words(&[state as u64])
    }

    fn number(facts: Facts) -> usize {
        facts.iter().map(|fact| 1 << fact).sum()
    }

    /// Relaxes every operator from every state, as many times as there are states.
    fn brute_force(start: Facts, wanted: Pattern, operators: &[Operator]) -> Option<u32> {
        let mut costs = [None; 1 << FACTS];
        costs[number(start)] = Some(0);
        for state in (0..costs.len()).cycle().take(costs.len() * costs.len()) {
            let Some(cost) = costs[state] else { continue };
            for operator in operators.iter().filter(|operator| operator.preconditions.holds(facts(state))) {
                let next = &mut costs[number(operator.effects.applied(facts(state)))];
                *next = Some(next.unwrap_or(u32::MAX).min(cost + operator.cost));
            }
        }
        (0..costs.len()).filter(|&state| wanted.holds(facts(state))).filter_map(|state| costs[state]).min()
    }

    proptest! {
        #![proptest_config(seeded(500))]

        #[test]
        fn plans_work_and_cost_the_same_as_a_brute_force_search(
            start in (0..1usize << FACTS).prop_map(facts),
            wanted in pattern(),
            operators in prop::collection::vec((pattern(), pattern(), 0..9u32), 0..14),
        ) {
            let all: Vec<Operator> = operators.into_iter().map(|(preconditions, effects, cost)| Operator { preconditions, effects, cost }).collect();
            let pruned: Vec<Operator> = relevant(&all, wanted).into_iter().map(|index| all[index]).collect();
            let cost = cheapest(start, wanted, &pruned, 1000).ok().map(|plan| {
                let end = plan.iter().fold(start, |facts, &index| {
                    assert!(pruned[index].preconditions.holds(facts));
                    pruned[index].effects.applied(facts)
                });
                assert!(wanted.holds(end));
                plan.iter().map(|&index| pruned[index].cost).sum::<u32>()
            });
            prop_assert_eq!(cost, brute_force(start, wanted, &all));
        }
    }

    #[test]
    fn a_hopeless_search_stops_at_its_budget() {
        let flip = |fact: usize| Operator {
            effects: Pattern { yes: Facts::only(fact), no: Facts::NONE },
            cost: 1,
            ..Operator::default()
        };
        let operators: Vec<Operator> = (0..40).map(flip).collect();
        assert_eq!(cheapest(Facts::NONE, flip(50).effects, &operators, 100), Err(NoPlan::OverBudget));
    }
}

//! A plan of 6 steps among 12 actions, with nothing kept from one plan to the next.

use std::hint::black_box;

use dogoap::prelude::{Action, Compare, Datum, Goal, LocalState, Mutator, get_effects_from_plan, make_plan};
use hearthmind::internals::{Facts, Operator, Pattern, cheapest, relevant};

use crate::{Contest, Outcome};

const PLANS: usize = 200;

/// Each with the fact that it needs, the one that it gives, and its cost. Two are dearer ways to a
/// fact, and four are no use.
const ACTIONS: [(Option<&str>, &str, u32); 12] = [
    (None, "axe", 1),
    (Some("axe"), "wood", 1),
    (Some("wood"), "fire", 1),
    (Some("fire"), "water boiled", 1),
    (Some("water boiled"), "stew", 1),
    (Some("stew"), "fed", 1),
    (None, "wood", 4),
    (Some("fire"), "stew", 5),
    (None, "rested", 1),
    (None, "washed", 1),
    (Some("wood"), "chair", 1),
    (Some("fire"), "warm", 1),
];

pub fn compare() -> Outcome {
    let actions = ACTIONS.iter().enumerate().map(|(number, &(needs, gives, cost))| {
        let action =
            Action::new(&number.to_string()).add_mutator(Mutator::Set(gives.to_owned(), Datum::Bool(true)));
        needs.into_iter().fold(action.set_cost(cost as usize), |action, fact| {
            action.with_precondition(fact, Compare::Equals(Datum::Bool(true)))
        })
    });
    let (actions, goal) =
        (Vec::from_iter(actions), Goal::new().with_req("fed", Compare::Equals(Datum::Bool(true))));
    let start = ACTIONS
        .iter()
        .fold(LocalState::new(), |state, (_, fact, _)| state.with_datum(fact, Datum::Bool(false)));
    let theirs = || -> Option<Vec<usize>> {
        let (nodes, _) = make_plan(black_box(&start), &actions, &goal)?;
        get_effects_from_plan(nodes).iter().map(|effect| effect.action.parse().ok()).collect()
    };

    let pattern = |fact: Option<&str>| {
        let number = ACTIONS.iter().position(|&(_, gives, _)| Some(gives) == fact);
        Pattern { yes: number.into_iter().collect(), no: Facts::NONE }
    };
    let operators = ACTIONS.map(|(needs, gives, cost)| Operator {
        preconditions: pattern(needs),
        effects: pattern(Some(gives)),
        cost,
    });
    let wanted = pattern(Some("fed"));
    // The game finds the relevant actions once, as it loads. Here that is timed with every plan.
    let ours = || {
        let useful = relevant(black_box(&operators), wanted);
        let plan = cheapest(
            Facts::NONE,
            wanted,
            &Vec::from_iter(useful.iter().map(|&number| operators[number])),
            1000,
        )
        .ok()?;
        Some(Vec::from_iter(plan.into_iter().map(|step| useful[step])))
    };
    if ours().is_none_or(|plan| plan.len() != 6) {
        return Err("the plan should have 6 steps".into());
    }
    Contest { work: "A 6-step plan among 12 actions", peer: "dogoap", units: PLANS }
        .run(|| Vec::from_iter((0..PLANS).map(|_| theirs())), || (0..PLANS).map(|_| ours()).collect())
        .map(drop)
}

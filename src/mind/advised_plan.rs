//! Checking a plan that a director has advised.

use crate::planner::{Facts, Operator, Pattern};

/// The operators for the `advised` actions, if each can be done in turn, they bring about what is
/// `wanted`, and none could be left out. Copies of one action share its name, so each is tried.
pub(super) fn follow(
    advised: &[String],
    names: &[&str],
    operators: &[Operator],
    start: Facts,
    wanted: Pattern,
) -> Option<Vec<usize>> {
    const MOST_WAYS: usize = 64;
    let outcome = |steps: &mut dyn Iterator<Item = &usize>| {
        steps
            .map(|&step| operators[step])
            .try_fold(start, |facts, it| it.preconditions.holds(facts).then(|| it.effects.applied(facts)))
    };
    let mut ways = vec![Vec::new()];
    for name in advised {
        let copies = || (0..operators.len()).filter(|&index| names[index] == name);
        let longer =
            ways.iter().flat_map(|way: &Vec<usize>| copies().map(move |copy| [&way[..], &[copy]].concat()));
        ways = longer.filter(|way| outcome(&mut way.iter()).is_some()).take(MOST_WAYS).collect();
    }
    let works_without = |way: &[usize], left_out: Option<usize>| {
        let mut steps =
            way.iter().enumerate().filter(|&(place, _)| Some(place) != left_out).map(|(_, step)| step);
        outcome(&mut steps).is_some_and(|facts| wanted.holds(facts))
    };
    let sound = ways.into_iter().filter(|way| {
        works_without(way, None) && (0..way.len()).all(|place| !works_without(way, Some(place)))
    });
    sound.min_by_key(|way| way.iter().map(|&step| u64::from(operators[step].cost)).sum::<u64>())
}

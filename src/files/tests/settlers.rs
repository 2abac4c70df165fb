//! Settlers and lands that are drawn from the seed.

use std::collections::BTreeSet;

use crate::files::Setup;
use crate::sim::Sim;
use crate::testing::{bundled, refusal};

fn names(sim: &Sim) -> Vec<String> {
    sim.world().living().map(|(_, npc)| npc.name.to_string()).collect()
}

#[test]
fn a_settler_is_the_same_person_whoever_else_is_chosen() {
    let chosen = |numbers: [u32; 5]| {
        names(&Setup { chosen: Some(numbers.to_vec()), ..Setup::usual(3) }.open().unwrap().sim)
    };
    let (first, last) = (chosen([1, 2, 3, 4, 5]), chosen([4, 5, 6, 7, 8]));
    assert_eq!(first[3..], last[..2]);
    assert_eq!(BTreeSet::from_iter(first.iter().chain(&last).map(|name| name.chars().next())).len(), 8);
    assert_ne!(first, names(&bundled("frontier", 4)));
}

#[test]
fn seeds_take_the_lands_in_turn() {
    assert_eq!(BTreeSet::from_iter((1..=4).filter_map(|seed| Setup::usual(seed).land())).len(), 4);
}

#[test]
fn a_choice_that_cannot_be_made_says_why() {
    for (chosen, expected) in [("[1, 1]", "settler 1 is chosen twice"), ("[4]", "no settler 4 among 3")] {
        let text = format!(
            "map.size = [20, 20]\nsettlers = {{ at = [9, 9], among = 3, chosen = {chosen}, callings = [{{ type = 'human' }}] }}"
        );
        assert!(refusal(&text).contains(expected), "{}", refusal(&text));
    }
}

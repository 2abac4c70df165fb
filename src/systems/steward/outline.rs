//! The line of a perimeter, which bulges out round whatever is in its way.

use std::collections::BTreeSet;

use pathfinding::prelude::bfs_reach;

use crate::base::{Pos, Rect};

/// It bulges by no more than about this many tiles, however much is in the way.
const FARTHEST_OUT: i32 = 12;

/// The rim of `ring`, except that it takes in every tile on it that `is_in_the_way`, with room to walk round.
pub fn round(ring: Rect, is_in_the_way: impl Fn(Pos) -> bool) -> Vec<Pos> {
    let (core, mut taken_in) = (ring.grown(-1), BTreeSet::new());
    let mut line = Vec::from_iter(ring.rim());
    for _ in 0..FARTHEST_OUT / 2 {
        let obstacles = Vec::from_iter(line.iter().copied().filter(|&at| is_in_the_way(at)));
        if obstacles.is_empty() {
            break;
        }
        taken_in.extend(obstacles.into_iter().flat_map(|at| Rect::tile(at).grown(2).tiles()));
        let is_inside = |at: Pos| core.contains(at) || taken_in.contains(&at);
        // Coming from outside leaves out any pocket that the bulges have closed.
        let bounds = ring.grown(2 * FARTHEST_OUT);
        let outside =
            bfs_reach(bounds.at, |at: &Pos| at.sides().filter(|&it| bounds.contains(it) && !is_inside(it)));
        line = outside.filter(|&at| Rect::tile(at).grown(1).rim().any(is_inside)).collect();
    }
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_goes_round_a_house_that_stands_on_the_line() {
        let ring = Rect::spanning(Pos::new(20, 20), Pos::new(50, 40));
        let house = Rect::spanning(Pos::new(48, 25), Pos::new(54, 30));
        assert_eq!(round(ring, |_| false), Vec::from_iter(ring.rim()));
        let line = round(ring, |at| house.contains(at));
        let open = |at: &Pos| at.sides().filter(|it| !line.contains(it) && ring.grown(20).contains(*it));
        let within = Vec::from_iter(bfs_reach(Pos::new(30, 30), open));
        assert!(house.tiles().all(|at| within.contains(&at)) && !within.contains(&Pos::new(10, 10)));
    }
}

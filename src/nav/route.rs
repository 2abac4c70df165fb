//! Cheapest routes, in eight directions, never cutting a blocked corner.

use pathfinding::prelude::{astar, bfs};

use super::Nav;
use crate::base::{DIAGONAL, NEIGHBOURS, Pos, STRAIGHT};
use crate::world::{Reach, Walk};

/// The effort of one straight step on plain ground, which is also one tick's effort at normal speed.
pub const PLAIN_STEP: u32 = STRAIGHT * 10;

#[derive(Debug)]
pub struct Route {
    /// Both ends included.
    pub path: Vec<Pos>,
    pub effort: u64,
}

impl Nav {
    /// The effort of one step, if it can be taken.
    pub fn step_effort(&self, from: Pos, (dx, dy): (i32, i32)) -> Option<u32> {
        let cost = u32::from(*self.costs.get(from.shifted((dx, dy))).filter(|&&cost| cost > 0)?);
        if dx == 0 || dy == 0 {
            return Some(cost * STRAIGHT);
        }
        (self.is_open(from.shifted((dx, 0))) && self.is_open(from.shifted((0, dy))))
            .then_some(cost * DIAGONAL)
    }

    pub fn route(&self, from: Pos, reach: Reach) -> Option<Route> {
        self.route_over(from, reach, |_| true)
    }

    fn route_over(&self, from: Pos, reach: Reach, may_enter: impl Fn(Pos) -> bool) -> Option<Route> {
        if !self.can_reach(from, reach) {
            return None;
        }
        let steps = |&at: &Pos| {
            NEIGHBOURS
                .into_iter()
                .filter_map(move |step| Some((at.shifted(step), u64::from(self.step_effort(at, step)?))))
                .filter(|&(next, _)| may_enter(next))
        };
        let estimate = |&at: &Pos| {
            let distance = match reach {
                Reach::Onto(goal) => at.distance(goal),
                Reach::Beside(area) => area.grown(1).distance(at),
            };
            u64::from(distance) * u64::from(self.cheapest)
        };
        let (path, effort) = astar(&from, steps, estimate, |&at| self.has_reached(at, reach))?;
        Some(Route { path, effort })
    }

    pub fn plan_walk(&self, from: Pos, to: Reach, opens_doors: bool) -> Option<Walk> {
        /// Regions know nothing of doors, so without this a shut gate would have a wolf search the whole map.
        const FARTHEST_DETOUR: i32 = 24;
        let path = if opens_doors {
            self.route(from, to)?.path
        } else {
            let end = match to {
                Reach::Onto(at) => at,
                Reach::Beside(area) => area.at,
            };
            let bounds = crate::base::Rect::spanning(from, end).grown(FARTHEST_DETOUR);
            self.route_over(from, to, |at| bounds.contains(at) && !self.opaque[at])?.path
        };
        let direction = |pair: &[Pos]| NEIGHBOURS.iter().position(|&step| pair[0].shifted(step) == pair[1]);
        Some(Walk {
            to,
            steps: path.windows(2).rev().filter_map(direction).map(|number| number as u8).collect(),
            stride: 0,
        })
    }

    /// The closest tile that can be walked to and that `suits`.
    pub fn closest(&self, from: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        bfs(&from, |at| at.sides().filter(|&side| self.is_open(side)), |&at| suits(at))?.pop()
    }
}

//! Cheapest routes, in eight directions, never cutting a blocked corner.

use pathfinding::prelude::bfs;

use super::Nav;
use super::search::{Route, search};
use crate::base::{NEIGHBOURS, Pos, Rect, STRAIGHT};
use crate::world::Reach;

/// The effort of one straight step on plain ground, which is also one tick's effort at normal speed.
pub const PLAIN_STEP: u32 = STRAIGHT * 10;

impl Nav {
    /// The effort of the step to one of [`NEIGHBOURS`], if it can be taken.
    pub fn step_effort(&self, from: Pos, step: u8) -> Option<u32> {
        let here = self.ground[from];
        (here.exits >> step & 1 == 1)
            .then(|| here.effort_to(self.ground[from.shifted(NEIGHBOURS[usize::from(step)])], step))
    }

    pub fn route(&self, from: Pos, reach: Reach) -> Option<Route> {
        self.route_over(from, reach, |_| true)
    }

    pub(super) fn route_over(
        &self,
        from: Pos,
        reach: Reach,
        may_enter: impl Fn(Pos) -> bool,
    ) -> Option<Route> {
        if !self.can_reach(from, reach) {
            return None;
        }
        let ends = ends_of(reach);
        let is_end = |at| ends.contains(at) && self.has_reached(at, reach);
        let closest = ends.nearest(from);
        if let Some(route) = is_end(closest).then(|| self.straight_route(from, closest, &may_enter)).flatten()
        {
            return Some(route);
        }
        search(&self.ground, from, self.heuristic(from, reach), is_end, may_enter)
    }

    /// Gives the least effort that could be left, from any tile on the way.
    pub(super) fn heuristic(&self, from: Pos, reach: Reach) -> impl Fn(Pos) -> u64 {
        let (landmarks, region, ends) = (self.landmarks(), self.region(from), ends_of(reach));
        let reachable = ends.tiles().filter(|&at| self.region(at) == region && self.has_reached(at, reach));
        let bounded = landmarks.map(|landmarks| (landmarks, landmarks.bounds(reachable)));
        move |at: Pos| {
            let as_the_crow_flies = u64::from(ends.distance(at)) * u64::from(self.costs.cheapest);
            as_the_crow_flies
                .max(bounded.as_ref().map_or(0, |(landmarks, bounds)| landmarks.least_effort(at, bounds)))
        }
    }

    /// Nothing beats a straight line over the cheapest ground, and most walks are one.
    fn straight_route(&self, from: Pos, to: Pos, may_enter: impl Fn(Pos) -> bool) -> Option<Route> {
        let length = from.steps(to) as i32;
        let along = |start: i32, end: i32, done: i32| {
            start + (2 * (end - start) * done + length).div_euclid(2 * length)
        };
        let (mut at, mut route) = (from, Route { steps: Vec::with_capacity(length as usize), effort: 0 });
        for done in 1..=length {
            let next = Pos::new(along(from.x, to.x, done), along(from.y, to.y, done));
            let step = NEIGHBOURS.iter().position(|&step| at.shifted(step) == next)? as u8;
            let is_plain = self.ground[next].cost == self.costs.cheapest && may_enter(next);
            route.effort += u64::from(self.step_effort(at, step).filter(|_| is_plain)?);
            route.steps.push(step);
            at = next;
        }
        route.steps.reverse();
        (self.ground[from].cost == self.costs.cheapest).then_some(route)
    }

    /// The closest tile that can be walked to and that `suits`.
    pub fn closest(&self, from: Pos, suits: impl Fn(Pos) -> bool) -> Option<Pos> {
        bfs(&from, |at| at.sides().filter(|&side| self.is_open(side)), |&at| suits(at))?.pop()
    }
}

/// The tiles among which a route ends.
fn ends_of(reach: Reach) -> Rect {
    match reach {
        Reach::Onto(goal) => Rect::tile(goal),
        Reach::Beside(area) => area.grown(1),
    }
}

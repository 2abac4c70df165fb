//! A* over flat arrays, with a queue of buckets in place of a heap.
//!
//! A bucket holds the tiles whose totals are about equal, and gives back the latest first. A tile that
//! comes out too early is simply put in again when a better way to it is found, and the search ends
//! only when no bucket could hold a better route. So routes are exactly the cheapest.

use std::cell::RefCell;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::footing::Footing;
use crate::base::{Grid, NEIGHBOURS, Pos, Size};

#[derive(Debug)]
pub struct Route {
    /// Indexes into [`NEIGHBOURS`], the first step last.
    pub steps: Vec<u8>,
    pub effort: u64,
}

impl Route {
    /// The tiles that it passes through, both ends included.
    pub fn path(&self, from: Pos) -> Vec<Pos> {
        std::iter::once(from).chain(Self::tiles(from, &self.steps)).collect()
    }

    /// The tiles that some steps lead onto, one after another.
    pub fn tiles(from: Pos, steps: &[u8]) -> impl Iterator<Item = Pos> {
        steps.iter().rev().scan(from, |at, &step| {
            *at = at.shifted(NEIGHBOURS[usize::from(step)]);
            Some(*at)
        })
    }
}

/// How far apart the totals in one bucket can be: about a fifth of a plain step.
const BUCKET: u64 = 128;
/// The number of buckets. They are used in a ring, which must span twice the most expensive step.
const BUCKETS: usize = 512;
/// A bucket gives back any room beyond this, or one search of a whole map would swell them all for ever.
const ROOM_KEPT: usize = 512;

/// The best way to a tile so far.
#[derive(Clone, Copy, Default)]
struct Visit {
    effort: u32,
    /// The number of the search that it is from, so that nothing needs clearing in between.
    search: u16,
    step: u8,
}

#[derive(Clone, Copy)]
struct Open {
    at: Pos,
    effort: u32,
    estimate: u32,
}

/// Memory that is kept from one search to the next. Nothing left in it affects a result.
#[derive(Default)]
struct Scratch {
    visits: Vec<Visit>,
    search: u16,
    buckets: Vec<Vec<Open>>,
    /// For weighted A*: a total and a tile, packed into one number.
    heap: BinaryHeap<Reverse<u64>>,
}

thread_local! {
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

/// Finds the cheapest route by A*. `estimate` must never be more than the effort that is left.
pub(super) fn search(
    ground: &Grid<Footing>,
    from: Pos,
    estimate: impl Fn(Pos) -> u64,
    is_end: impl Fn(Pos) -> bool,
    may_enter: impl Fn(Pos) -> bool,
) -> Option<Route> {
    SCRATCH.with_borrow_mut(|scratch| {
        let (mut at, mut steps) = (scratch.run(ground, from, estimate, is_end, may_enter)?, Vec::new());
        let effort = scratch.visits[ground.offset(at)].effort.into();
        while at != from {
            let step = *steps.push_mut(scratch.visits[ground.offset(at)].step);
            let (dx, dy) = NEIGHBOURS[usize::from(step)];
            at = at.shifted((-dx, -dy));
        }
        Some(Route { steps, effort })
    })
}

/// Weighted A*: it triples `estimate`, so it opens few tiles but may miss the cheapest route. Returns the end that
/// it reached and the effort.
pub(super) fn weighted_search(
    ground: &Grid<Footing>,
    from: Pos,
    estimate: impl Fn(Pos) -> u64,
    is_end: impl Fn(Pos) -> bool,
) -> Option<(Pos, u64)> {
    const CLOSED: u8 = u8::MAX;
    const _: () = assert!(Size::LONGEST <= 1 << 12, "a coordinate is packed into 12 bits");
    let packed = |total: u64, at: Pos| Reverse(total << 24 | (at.y as u64) << 12 | at.x as u64);
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.begin(ground.cells().len());
        let Scratch { visits, search, heap, .. } = scratch;
        visits[ground.offset(from)] = Visit { effort: 0, search: *search, step: 0 };
        heap.clear();
        heap.push(packed(0, from));
        while let Some(Reverse(open)) = heap.pop() {
            let at = Pos::new((open & 0xfff) as i32, (open >> 12 & 0xfff) as i32);
            let (here, visit) = (ground[at], &mut visits[ground.offset(at)]);
            let so_far = visit.effort;
            if std::mem::replace(&mut visit.step, CLOSED) == CLOSED {
                continue;
            }
            if is_end(at) {
                return Some((at, so_far.into()));
            }
            for step in (0..8).filter(|step| here.exits >> step & 1 == 1) {
                let next = at.shifted(NEIGHBOURS[usize::from(step)]);
                let effort = so_far.saturating_add(here.effort_to(ground[next], step));
                let visit = &mut visits[ground.offset(next)];
                if visit.search != *search || effort < visit.effort && visit.step != CLOSED {
                    *visit = Visit { effort, search: *search, step };
                    heap.push(packed(u64::from(effort) + 3 * estimate(next), next));
                }
            }
        }
        None
    })
}

/// The effort to each tile, in the order of the grid's cells; `None` where there is no way.
pub(super) fn efforts_from(ground: &Grid<Footing>, from: Pos) -> Vec<Option<u32>> {
    SCRATCH.with_borrow_mut(|scratch| {
        scratch.run(ground, from, |_| 0, |_| false, |_| true);
        let visits = scratch.visits[..ground.cells().len()].iter();
        visits.map(|visit| (visit.search == scratch.search).then_some(visit.effort)).collect()
    })
}

impl Scratch {
    fn begin(&mut self, tiles: usize) {
        if self.search == u16::MAX || self.visits.len() < tiles {
            *self = Self {
                visits: vec![Visit::default(); tiles],
                buckets: vec![Vec::new(); BUCKETS],
                ..Self::default()
            };
        }
        self.search += 1;
    }

    /// Gives the end of the cheapest route.
    fn run(
        &mut self,
        ground: &Grid<Footing>,
        from: Pos,
        estimate: impl Fn(Pos) -> u64,
        is_end: impl Fn(Pos) -> bool,
        may_enter: impl Fn(Pos) -> bool,
    ) -> Option<Pos> {
        self.begin(ground.cells().len());
        let (search, cells, visits) = (self.search, ground.cells(), &mut self.visits[..]);
        let strides = NEIGHBOURS.map(|(dx, dy)| (dy * ground.size().width + dx) as isize);
        let ring = |bucket: u64| bucket as usize % BUCKETS;
        let (mut bucket, mut last_bucket) = (estimate(from) / BUCKET, 0);
        let (mut end, mut to_beat) = (None, u64::MAX);
        visits[ground.offset(from)] = Visit { effort: 0, search, step: 0 };
        self.buckets[ring(bucket)].push(Open { at: from, effort: 0, estimate: 0 });
        loop {
            while let Some(open) = self.buckets[ring(bucket)].pop() {
                let tile = ground.offset(open.at);
                if visits[tile].effort < open.effort
                    || u64::from(open.effort) + u64::from(open.estimate) >= to_beat
                {
                    continue;
                }
                if is_end(open.at) {
                    (end, to_beat) = (Some(open.at), open.effort.into());
                    continue;
                }
                let (here, mut exits) = (cells[tile], cells[tile].exits);
                while exits != 0 {
                    let step = exits.trailing_zeros() as usize % 8;
                    exits &= exits - 1;
                    let (at, next) =
                        (open.at.shifted(NEIGHBOURS[step]), tile.wrapping_add_signed(strides[step]));
                    let effort = open.effort.saturating_add(here.effort_to(cells[next], step as u8));
                    if (visits[next].search != search || effort < visits[next].effort) && may_enter(at) {
                        visits[next] = Visit { effort, search, step: step as u8 };
                        let estimate = estimate(at);
                        let due = ((u64::from(effort) + estimate) / BUCKET)
                            .clamp(bucket, bucket + BUCKETS as u64 - 1);
                        last_bucket = last_bucket.max(due);
                        self.buckets[ring(due)].push(Open { at, effort, estimate: estimate as u32 });
                    }
                }
            }
            self.buckets[ring(bucket)].shrink_to(ROOM_KEPT);
            bucket += 1;
            if bucket > last_bucket || bucket * BUCKET >= to_beat {
                (bucket..=last_bucket).for_each(|left| self.buckets[ring(left)].clear());
                return end;
            }
        }
    }
}

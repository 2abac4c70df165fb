//! Every walk from one place, by Dijkstra's algorithm. A flood can be taken farther later, so the many searches of
//! one decision share one, and it goes only as far as the longest of them needs.

use std::cell::RefCell;
use std::rc::Rc;

use super::PLAIN_STEP;
use super::footing::Footing;
use crate::base::{Grid, NEIGHBOURS, Pos, Rect, STRAIGHT};

/// No flood goes more tiles than this.
pub const LONGEST_FLOOD: u32 = 160;
const UNREACHED: u32 = u32::MAX;
/// A decision floods from where the walker is, and from a workplace or two.
const KEPT: usize = 4;

/// What a cached walk depends on: the version of the ground, a hash of the walker's limits, and the start.
pub(super) type WalkKey = (u64, u64, Pos);

#[derive(Clone, Default)]
pub(super) struct Flood {
    walk_key: Option<WalkKey>,
    area: Rect,
    /// By tile of the area, row by row.
    efforts: Vec<u32>,
    /// The tiles that have been reached, by their effort in cheapest steps. No tile can lead to another of its own
    /// bucket, so the order within one does not matter.
    buckets: Vec<Vec<Pos>>,
    cheapest_step: u32,
    /// The first bucket that has not been expanded yet.
    next: usize,
}

thread_local! {
    /// The latest first. How far one has gone already affects no result.
    static FLOODS: RefCell<[Rc<Flood>; KEPT]> = RefCell::default();
}

impl Flood {
    /// A flood that is exact for every tile within `most` effort. A cached one is extended if there is one.
    pub fn reaching(
        most: u32,
        walk_key: WalkKey,
        ground: &Grid<Footing>,
        cheapest: u8,
        may_enter: impl Fn(Pos) -> bool,
    ) -> Rc<Self> {
        FLOODS.with_borrow_mut(|floods| {
            let kept = floods.iter().position(|it| it.walk_key == Some(walk_key));
            floods[..=kept.unwrap_or(KEPT - 1)].rotate_right(1);
            let flood = Rc::make_mut(&mut floods[0]);
            if kept.is_none() {
                flood.begin(walk_key, ground, cheapest);
            }
            flood.spread(most, ground, may_enter);
            Rc::clone(&floods[0])
        })
    }

    pub fn effort_to(&self, at: Pos) -> Option<u32> {
        self.area.contains(at).then(|| self.efforts[self.offset(at)]).filter(|&effort| effort != UNREACHED)
    }

    fn offset(&self, at: Pos) -> usize {
        ((at.y - self.area.at.y) * self.area.size.width + at.x - self.area.at.x) as usize
    }

    fn begin(&mut self, walk_key @ (.., from): WalkKey, ground: &Grid<Footing>, cheapest: u8) {
        // Wiping only what was reached is quicker than wiping the area.
        let mut buckets = std::mem::take(&mut self.buckets);
        for at in buckets.iter_mut().flat_map(|bucket| bucket.drain(..)) {
            let offset = self.offset(at);
            self.efforts[offset] = UNREACHED;
        }
        let cheapest_step = u32::from(cheapest.max(1)) * STRAIGHT;
        buckets.resize((LONGEST_FLOOD * PLAIN_STEP / cheapest_step) as usize + 1, Vec::new());
        buckets[0].push(from);
        let area = Rect::tile(from).grown(LONGEST_FLOOD as i32).clipped(ground.size());
        let mut efforts = std::mem::take(&mut self.efforts);
        efforts.resize(area.size.area().max(efforts.len()), UNREACHED);
        *self = Self { walk_key: Some(walk_key), area, efforts, buckets, cheapest_step, next: 0 };
        let start = self.offset(from);
        self.efforts[start] = 0;
    }

    fn spread(&mut self, most: u32, ground: &Grid<Footing>, may_enter: impl Fn(Pos) -> bool) {
        while self.next < self.buckets.len() && self.next as u32 * self.cheapest_step < most {
            let bucket = std::mem::take(&mut self.buckets[self.next]);
            for &at in &bucket {
                let (here, so_far) = (ground[at], self.efforts[self.offset(at)]);
                let mut exits = here.exits;
                while exits != 0 {
                    let step = exits.trailing_zeros() as u8 % 8;
                    exits &= exits - 1;
                    let next = at.shifted(NEIGHBOURS[usize::from(step)]);
                    self.reach(next, so_far + here.effort_to(ground[next], step), &may_enter);
                }
            }
            self.buckets[self.next] = bucket;
            self.next += 1;
        }
    }

    fn reach(&mut self, at: Pos, effort: u32, may_enter: impl Fn(Pos) -> bool) {
        if !self.area.contains(at) {
            return;
        }
        let offset = self.offset(at);
        let before = self.efforts[offset];
        if effort < before && effort <= LONGEST_FLOOD * PLAIN_STEP && (before != UNREACHED || may_enter(at)) {
            self.efforts[offset] = effort;
            if effort / self.cheapest_step != before / self.cheapest_step {
                self.buckets[(effort / self.cheapest_step) as usize].push(at);
            }
        }
    }
}

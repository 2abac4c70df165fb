//! The ways that are open to one walker, and how long each is. Choosing, planning and walking all ask
//! here, so no one sets out for a target that they would find no safe way to.

use std::cell::RefCell;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use super::flood::{Flood, WalkKey};
use super::search::Route;
use super::{DangerZone, Nav, PLAIN_STEP};
use crate::base::{Memo, Pos, Rect, STRAIGHT, Walks};
use crate::world::Reach;

/// Regions know nothing of doors or danger, so without this a shut gate would have a wolf search the whole map.
const FARTHEST_DETOUR: i32 = 24;
/// The length that is added to a route through danger, for someone who has no other.
const RISK: u32 = 100 * STRAIGHT;

pub struct Ways<'a> {
    pub nav: &'a Nav,
    pub opens_doors: bool,
    pub zones: Vec<DangerZone>,
    /// It will pass through danger if there is no other way.
    pub is_desperate: bool,
}

thread_local! {
    /// One decision asks about the same walk many times. These are enough to last from scoring to planning in
    /// a town, and few enough to stay in the processor's cache.
    static LENGTHS: RefCell<Memo<(WalkKey, Rect), Option<u32>>> = RefCell::new(Memo::with_slots(4096));
}

impl Ways<'_> {
    /// Whether an enemy that the walker knows of could see it there, and get at it.
    pub fn is_exposed(&self, at: Pos) -> bool {
        self.zones.iter().any(|zone| zone.covers(at, self.nav))
    }

    fn may_enter(&self, at: Pos) -> bool {
        (self.opens_doors || !self.nav.opaque[at])
            && self.zones.iter().all(|zone| zone.lets_pass(at, self.nav))
    }

    /// Whether the rest of a route keeps out of danger. The next of its `steps` is the last.
    pub fn is_safe(&self, from: Pos, steps: &[u8]) -> bool {
        self.zones.is_empty() || Route::tiles(from, steps).all(|at| self.may_enter(at))
    }

    /// The cheapest route that keeps out of danger, or for the desperate, failing that, any.
    pub fn route(&self, from: Pos, to: Reach) -> Option<Route> {
        let within = |area: Rect| {
            let bounds = area.grown(FARTHEST_DETOUR);
            self.nav.route_over(from, to, |at| bounds.contains(at) && self.may_enter(at))
        };
        if !self.opens_doors {
            let (Reach::Onto(end) | Reach::Beside(Rect { at: end, .. })) = to;
            return within(Rect::spanning(from, end));
        }
        let direct = self.nav.route(from, to)?;
        if self.is_safe(from, &direct.steps) {
            return Some(direct);
        }
        within(Route::tiles(from, &direct.steps).fold(Rect::tile(from), Rect::including))
            .or(self.is_desperate.then_some(direct))
    }

    /// The length of the walk to an area, in which slow ground counts for more. It is never less than the straight line.
    pub fn length(&self, from: Pos, to: Rect) -> Option<u32> {
        LENGTHS
            .with_borrow_mut(|lengths| lengths.answer((self.walk_key(from), to), || self.measure(from, to)))
    }

    fn walk_key(&self, from: Pos) -> WalkKey {
        let zones = self.zones.iter().fold(0, |hash, zone| FxBuildHasher.hash_one((hash, zone.identity())));
        (self.nav.version, zones << 2 | u64::from(self.opens_doors) << 1 | u64::from(self.is_desperate), from)
    }

    fn measure(&self, from: Pos, to: Rect) -> Option<u32> {
        let (effort, risk) = if self.zones.is_empty() && self.opens_doors {
            (self.nav.estimated_effort(from, to)?, 0)
        } else {
            let route = self.route(from, Reach::Beside(to))?;
            (route.effort, if self.is_safe(from, &route.steps) { 0 } else { RISK })
        };
        // A route ends beside the area, and a distance on it.
        let last_step = if effort == 0 { 0 } else { STRAIGHT };
        Some(to.distance(from).max(length_of(effort) + last_step) + risk)
    }

    /// Every walk from an open tile, up to a `limit`. This is expensive, and is for when straight lines have
    /// misled.
    pub fn walks_from(&self, from: Pos, limit: u32) -> Walks {
        debug_assert!(self.nav.is_open(from), "a step from {from} would cost less than any other");
        let (most, nav) = ((limit + 1) * (PLAIN_STEP / STRAIGHT), self.nav);
        let flood = Flood::reaching(most, self.walk_key(from), &nav.ground, nav.costs.cheapest, |at| {
            self.may_enter(at)
        });
        Walks { from, limit, length_to: Box::new(move |at| Some(length_of(flood.effort_to(at)?.into()))) }
    }
}

/// How much plain ground the same effort would cover.
fn length_of(effort: u64) -> u32 {
    (effort / u64::from(PLAIN_STEP / STRAIGHT)) as u32
}

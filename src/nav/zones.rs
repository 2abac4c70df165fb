//! The ground that a walker keeps off, around a place where it believes an enemy to be.

use std::cell::RefCell;
use std::rc::Rc;

use super::{FieldOfView, Nav};
use crate::base::{Memo, Pos, STRAIGHT};

/// The version of the ground, a place, and how far is seen from it.
type Lookout = (u64, Pos, i32);

thread_local! {
    /// Everyone who has heard of an enemy asks what it can see, many times in each decision.
    static VIEWS: RefCell<Memo<Lookout, Rc<FieldOfView>>> = RefCell::new(Memo::with_slots(256));
}

/// The tiles that an enemy can both see and reach. Walls and rivers bound it, and so do doors for a beast.
pub struct DangerZone {
    enemy: Pos,
    tiles: i32,
    stays_outside: bool,
    in_sight: Rc<FieldOfView>,
    /// Where the walker is, if it is caught inside.
    caught_at: Option<Pos>,
}

impl DangerZone {
    pub fn new(nav: &Nav, enemy: Pos, tiles: i32, stays_outside: bool, walker: Pos) -> Self {
        let look = || Rc::new(nav.field_of_view(enemy, tiles));
        let in_sight = VIEWS.with_borrow_mut(|views| views.answer((nav.version, enemy, tiles), look));
        let zone = Self { enemy, tiles, stays_outside, in_sight, caught_at: None };
        // Someone who is only round a corner from it may have to show themselves to get away.
        let is_close = !nav.is_behind_doors(walker) && walker.distance(enemy) <= tiles as u32 * STRAIGHT;
        Self { caught_at: (is_close || zone.covers(walker, nav)).then_some(walker), ..zone }
    }

    pub(super) fn covers(&self, at: Pos, nav: &Nav) -> bool {
        self.in_sight.contains(at)
            && !(self.stays_outside && nav.is_behind_doors(at))
            && nav.region(at).is_none_or(|region| Some(region) == nav.region(self.enemy))
    }

    /// Whoever is caught inside may go where it is no closer to the enemy, or would get well ahead of it.
    pub(super) fn lets_pass(&self, at: Pos, nav: &Nav) -> bool {
        let is_way_out = |walker: Pos| {
            let gap = at.distance(self.enemy);
            gap + STRAIGHT / 2 >= walker.distance(self.enemy) || gap > walker.distance(at) * 3 / 2 + STRAIGHT
        };
        !self.covers(at, nav) || self.caught_at.is_some_and(is_way_out)
    }

    /// On the same ground, two zones that agree in this are the same.
    pub(super) fn identity(&self) -> impl std::hash::Hash {
        (self.enemy, self.tiles, self.stays_outside, self.caught_at)
    }
}

//! What an errand out of doors takes from a need that some places drain, such as warmth.

use crate::base::{IdSet, Pos, Rect, tiles};
use crate::beliefs::NpcView;
use crate::rules::GaugeId;

/// A walk that begins and ends in a room, and takes no more ticks than this, is taken to be indoors.
pub(super) const ACROSS_A_ROOM: f32 = 16.0;

/// The toll of a walk on the need that it would leave lowest.
#[derive(Clone, Copy)]
pub(super) struct Exposure {
    pub need: GaugeId,
    /// The points that are lost on the way.
    loss: f32,
    left: f32,
}

impl Exposure {
    /// Losing this many points adds 1 to the cost of a plan.
    const POINTS_IN_A_COST: f32 = 10.0;
    /// An errand that would leave less than this is too much to ask.
    const LEAST_LEFT: f32 = 15.0;

    /// Of going to a place and coming back. It is `None` if the weather takes nothing, or the way is indoors.
    pub fn of_errand(view: &NpcView, to: Pos, walk: u32) -> Option<Self> {
        Self::of_walks(view, to, walk, 2.0)
    }

    /// Of leaving a place that does no harm, and walking to another, however warm that one is.
    pub fn of_leaving(view: &NpcView, to: Rect) -> Option<Self> {
        let is_harsh = view.needs_of_place().any(|need| view.rate_in(IdSet::NONE, need) < 0.0);
        if !is_harsh || !view.can_bear(view.place_tags(view.me.at)) {
            return None;
        }
        Self::of_walks(view, to.at, view.walk_to(to), 1.0)
    }

    fn of_walks(view: &NpcView, to: Pos, walk: u32, times: f32) -> Option<Self> {
        let ticks = tiles(walk) / view.me.speed;
        if ticks <= ACROSS_A_ROOM && view.is_inside(view.me.at) && view.is_inside(to) {
            return None;
        }
        let tolls = view.needs_of_place().map(|need| {
            let loss = -view.rate_in(IdSet::NONE, need) * times * ticks;
            Self { need, loss, left: view.me.value(need, view.rules) - loss }
        });
        tolls.filter(|it| it.loss > 0.0).min_by(|a, b| a.left.total_cmp(&b.left))
    }

    pub fn cost(self) -> f32 {
        self.loss / Self::POINTS_IN_A_COST
    }

    pub fn is_too_much(self) -> bool {
        self.left < Self::LEAST_LEFT && self.loss >= Self::POINTS_IN_A_COST
    }
}

//! `repeat`: a large world written as one district, and how many of it there are across and down.

use super::map::{Land, Map};
use crate::base::{Grid, Pos, Rect, Size, Tick};
use crate::rules::declare::{Context, Shape, whole_in};
use crate::rules::source::Value;
use crate::world::{Command, Order};

#[derive(Clone, Copy)]
pub struct Districts {
    count: Size,
    pub each: Size,
}

impl Districts {
    pub fn shape() -> Shape<Size> {
        whole_in(1..=Size::LONGEST)
            .pair("a number of districts, [across, down]")
            .map(|[across, down]| Size::new(across, down))
    }

    /// `each` is the size of the map as it is written.
    pub fn read(written: Option<Value>, each: Size, cx: &Context) -> Option<Self> {
        let Some(written) = written else { return Some(Self { count: Size::TILE, each }) };
        let districts = Self { count: Self::shape().read(written, cx)?, each };
        let Size { width, height } = districts.whole();
        if width.max(height) > Size::LONGEST {
            let problem =
                format!("this makes a map of {width} by {height}, but no side can be over {}", Size::LONGEST);
            return written.refuse(problem, "repeat it fewer times, or make the district smaller");
        }
        Some(districts)
    }

    pub fn count(self) -> usize {
        self.count.area()
    }

    pub fn whole(self) -> Size {
        Size::new(self.count.width * self.each.width, self.count.height * self.each.height)
    }

    /// The offset of each district from the first, row by row.
    pub fn shifts(self) -> impl Iterator<Item = (i32, i32)> + Clone {
        let width = self.count.width;
        (0..self.count() as i32)
            .map(move |number| (number % width * self.each.width, number / width * self.each.height))
    }

    /// A drawn map is copied. A generated one is made at the whole size, so no two districts are alike.
    pub fn spread(self, map: Map) -> Map {
        match map {
            Map::Generated(_) => Map::Generated(self.whole()),
            Map::Drawn(land) => {
                Map::Drawn(Land { terrain: self.tiled(&land.terrain), things: self.tiled(&land.things) })
            }
        }
    }

    /// One district's grid, copied into each.
    pub fn tiled<T: Copy>(self, grid: &Grid<T>) -> Grid<T> {
        Grid::from_fn(self.whole(), |at| grid[Pos::new(at.x % self.each.width, at.y % self.each.height)])
    }

    /// An order about a place is given in every district, and a stock target is for each of them.
    pub fn spread_order(self, (tick, mut command): (Tick, Command)) -> impl Iterator<Item = (Tick, Command)> {
        if let Order::Stock { count, .. } = &mut command.order {
            *count = count.saturating_mul(self.count() as u32);
        }
        let is_local = !command.order.places().is_empty() && !matches!(command.order, Order::Pursue { .. });
        let (district, is_repeated) = (Rect::whole(self.each), self.count() > 1);
        self.shifts().take(if is_local { usize::MAX } else { 1 }).map(move |shift| {
            let mut copy = command.clone();
            for at in copy.order.places_mut().into_iter().filter(|at| is_repeated && district.contains(**at))
            {
                *at = at.shifted(shift);
            }
            (tick, copy)
        })
    }
}

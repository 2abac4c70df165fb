//! Finding the nearest few of many things without looking at them all.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Pos, Rect, STRAIGHT, Size};

/// The side of a chunk. Its 256 tiles fit one [`super::Bits`].
pub const CHUNK: i32 = 16;

/// A square of the map: the unit of indexes and of knowledge. Chunks sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "(i16, i16)", into = "(i16, i16)")]
pub struct Chunk {
    row: i16,
    column: i16,
}

impl Chunk {
    pub fn of(pos: Pos) -> Self {
        Self::at(Pos::new(pos.x.div_euclid(CHUNK), pos.y.div_euclid(CHUNK)))
    }

    /// The chunk at a position that is counted in chunks.
    pub fn at(cell: Pos) -> Self {
        Self { row: cell.y as i16, column: cell.x as i16 }
    }

    /// This chunk's position, counted in chunks.
    pub fn cell(self) -> Pos {
        Pos::new(self.column.into(), self.row.into())
    }

    /// How many chunks cover a map.
    pub fn count(map: Size) -> Size {
        Size::new((map.width + CHUNK - 1) / CHUNK, (map.height + CHUNK - 1) / CHUNK)
    }

    pub fn covering(area: Rect) -> impl Iterator<Item = Self> {
        Rect::spanning(Self::of(area.at).cell(), Self::of(area.last()).cell()).tiles().map(Self::at)
    }

    /// The chunks that are exactly `radius` chunks away.
    pub fn ring(self, radius: i32) -> impl Iterator<Item = Self> {
        Rect::tile(self.cell()).grown(radius).rim().map(Self::at)
    }

    pub fn area(self) -> Rect {
        let cell = self.cell();
        Rect { at: Pos::new(cell.x * CHUNK, cell.y * CHUNK), size: Size::new(CHUNK, CHUNK) }
    }

    /// Which of its chunk's 256 tiles `pos` is.
    pub fn bit(pos: Pos) -> usize {
        (pos.y.rem_euclid(CHUNK) * CHUNK + pos.x.rem_euclid(CHUNK)) as usize
    }

    pub fn tile(self, bit: usize) -> Pos {
        self.area().at.shifted((bit as i32 % CHUNK, bit as i32 / CHUNK))
    }

    /// No tile of the ring at `radius` is closer to `from` than this.
    pub fn distance_to_ring(from: Pos, radius: i32) -> u32 {
        let (x, y) = (from.x.rem_euclid(CHUNK), from.y.rem_euclid(CHUNK));
        let to_edge = (x + 1).min(y + 1).min(CHUNK - x).min(CHUNK - y);
        ((radius - 1) * CHUNK + to_edge).max(0) as u32 * STRAIGHT
    }
}

impl From<(i16, i16)> for Chunk {
    fn from((column, row): (i16, i16)) -> Self {
        Self { row, column }
    }
}

impl From<Chunk> for (i16, i16) {
    fn from(chunk: Chunk) -> Self {
        (chunk.column, chunk.row)
    }
}

/// What a search makes of one thing.
#[derive(Clone, Copy, Debug)]
pub enum Verdict<T> {
    Accept(T),
    Reject,
    /// It would do, but someone else has it for now.
    Busy,
}

impl<T> From<Option<T>> for Verdict<T> {
    fn from(found: Option<T>) -> Self {
        found.map_or(Self::Reject, Self::Accept)
    }
}

/// Keeps the closest few of what it is shown. Ties go to the lower position, so the result does not
/// depend on the order of showing, and therefore not on the layout of any cache.
#[derive(Debug)]
pub struct Nearest<T> {
    from: Pos,
    wanted: usize,
    /// Anything farther than this can no longer get in.
    horizon: u32,
    kept: SmallVec<[(u32, Pos, T); 4]>,
    /// The distances of the closest busy things, in order.
    busy: SmallVec<[u32; PATIENCE]>,
}

/// A search looks no farther than this many busy things. In a large colony where everything is
/// taken, each idle NPC would otherwise pass over all of it; and what is busy is soon free again.
const PATIENCE: usize = 32;

impl<T> Nearest<T> {
    pub fn new(from: Pos, wanted: usize, within: u32) -> Self {
        Self { from, wanted, horizon: within, kept: SmallVec::new(), busy: SmallVec::new() }
    }

    pub fn from(&self) -> Pos {
        self.from
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    /// Calls `judge` only if the place is close enough to matter.
    pub fn offer<V: Into<Verdict<T>>>(&mut self, at: Pos, judge: impl FnOnce() -> V) {
        let distance = self.from.distance(at);
        if distance > self.horizon {
            return;
        }
        let limit = match judge().into() {
            Verdict::Reject => None,
            Verdict::Accept(thing) => {
                let place = self.kept.partition_point(|kept| (kept.0, kept.1) <= (distance, at));
                self.kept.insert(place, (distance, at, thing));
                self.kept.truncate(self.wanted);
                self.kept.get(self.wanted - 1).map(|kept| kept.0)
            }
            Verdict::Busy => {
                self.busy.truncate(PATIENCE - 1);
                self.busy.insert(self.busy.partition_point(|&other| other <= distance), distance);
                self.busy.get(PATIENCE - 1).copied()
            }
        };
        self.horizon = self.horizon.min(limit.unwrap_or(u32::MAX));
    }

    /// Closest first.
    pub fn found(self) -> impl Iterator<Item = T> {
        self.kept.into_iter().filter(move |kept| kept.0 <= self.horizon).map(|(_, _, thing)| thing)
    }
}

/// Things at places, filed by chunk.
#[derive(Clone, Debug)]
pub struct Scatter<T> {
    chunks: FxHashMap<Chunk, SmallVec<[(Pos, T); 2]>>,
}

impl<T: Copy + Ord> Scatter<T> {
    pub fn insert(&mut self, at: Pos, thing: T) {
        self.chunks.entry(Chunk::of(at)).or_default().push((at, thing));
    }

    pub fn remove(&mut self, at: Pos, thing: T) {
        if let Some(things) = self.chunks.get_mut(&Chunk::of(at)) {
            things.retain(|filed| *filed != (at, thing));
            if things.is_empty() {
                self.chunks.remove(&Chunk::of(at));
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.chunks.values().flatten().map(|&(_, thing)| thing)
    }

    /// Everything, in an order that does not depend on how it was filed.
    pub fn sorted(&self) -> Vec<T> {
        let mut things: Vec<T> = self.iter().collect();
        things.sort_unstable();
        things
    }

    /// Shows `nearest` everything that could still get in, working outward.
    pub fn search<R, V: Into<Verdict<R>>>(&self, nearest: &mut Nearest<R>, mut accept: impl FnMut(T) -> V) {
        let (from, centre) = (nearest.from, Chunk::of(nearest.from));
        let mut visit = |chunk: Chunk, things: &[(Pos, T)], nearest: &mut Nearest<R>| {
            if chunk.area().distance(from) <= nearest.horizon() {
                things.iter().for_each(|&(at, thing)| nearest.offer(at, || accept(thing)));
            }
        };
        // Rings pay only while they have fewer chunks than there are filled ones.
        let mut radius = 0;
        while ((2 * radius + 1) * (2 * radius + 1)) as usize <= self.chunks.len() {
            for chunk in centre.ring(radius) {
                if let Some(things) = self.chunks.get(&chunk) {
                    visit(chunk, things, nearest);
                }
            }
            radius += 1;
            if Chunk::distance_to_ring(from, radius) > nearest.horizon() {
                return;
            }
        }
        for (&chunk, things) in &self.chunks {
            if chunk.cell().steps(centre.cell()) >= radius as u32 {
                visit(chunk, things, nearest);
            }
        }
    }
}

impl<T> Default for Scatter<T> {
    fn default() -> Self {
        Self { chunks: FxHashMap::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Dice, Stream};

    #[test]
    fn a_search_finds_what_sorting_everything_finds() {
        let mut dice = Dice::new(1, Stream::Terrain);
        for count in [0, 1, 5, 40, 900] {
            let mut place = || Pos::new(dice.below(300) as i32, dice.below(300) as i32);
            let places: std::collections::BTreeSet<Pos> = (0..count).map(|_| place()).collect();
            let mut scatter = Scatter::default();
            places.iter().for_each(|&at| scatter.insert(at, at));
            for from in (0..50).map(|_| place()) {
                let mut nearest = Nearest::new(from, 3, u32::MAX);
                let is_busy = |at: &Pos| at.y % 23 != 0;
                scatter.search(&mut nearest, |at| {
                    if is_busy(&at) { Verdict::Busy } else { (at.x % 3 != 0).then_some(at).into() }
                });
                let mut busy: Vec<u32> =
                    places.iter().filter(|at| is_busy(at)).map(|&at| from.distance(at)).collect();
                busy.sort_unstable();
                let limit = busy.get(PATIENCE - 1).copied().unwrap_or(u32::MAX);
                let mut expected: Vec<Pos> = places
                    .iter()
                    .copied()
                    .filter(|at| !is_busy(at) && at.x % 3 != 0 && from.distance(*at) <= limit)
                    .collect();
                expected.sort_by_key(|&at| (from.distance(at), at));
                expected.truncate(3);
                assert_eq!(nearest.found().collect::<Vec<_>>(), expected);
            }
        }
    }
}

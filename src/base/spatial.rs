//! Finding the nearest few of many things without looking at them all.

use serde::Serialize;
use smallvec::SmallVec;

use super::{Bits, Pos, Rect, STRAIGHT, Size, Walks};

/// The side of a chunk. Its 256 tiles fit one [`super::Bits`].
pub const CHUNK: i32 = 16;

/// A square of the map: the unit of indexes and of knowledge. Chunks sort row by row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(into = "(i16, i16)")]
pub struct Chunk {
    row: i16,
    column: i16,
}

impl Chunk {
    pub fn of(pos: Pos) -> Self {
        Self::at(Pos::new(pos.x >> CHUNK.ilog2(), pos.y >> CHUNK.ilog2()))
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
        ((pos.y & (CHUNK - 1)) * CHUNK + (pos.x & (CHUNK - 1))) as usize
    }

    pub fn tile(self, bit: usize) -> Pos {
        self.area().at.shifted((bit as i32 % CHUNK, bit as i32 / CHUNK))
    }

    /// Those of its tiles that lie in an area.
    pub fn tiles_in(self, area: Rect) -> Bits {
        let corner = self.area().at;
        // A mask of the columns or rows from `first` to `first + length`, clipped to the chunk.
        let among = |first: i32, length: i32| {
            (1u64 << (first + length).clamp(0, CHUNK)) - (1 << first.clamp(0, CHUNK))
        };
        let (columns, rows) =
            (among(area.at.x - corner.x, area.size.width), among(area.at.y - corner.y, area.size.height));
        // Each word is four rows. Multiplying puts a copy of the columns in each of them that is wanted.
        let spread = |four: u64| (four & 1) | (four & 2) << 15 | (four & 4) << 30 | (four & 8) << 45;
        Bits::from_words(&[0, 4, 8, 12].map(|row| spread(rows >> row) * columns))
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
    /// It would do, but not just now: someone else has it, say.
    Busy,
}

impl<T> From<Option<T>> for Verdict<T> {
    fn from(found: Option<T>) -> Self {
        found.map_or(Self::Reject, Self::Accept)
    }
}

/// One of the closest few.
pub struct Kept<T> {
    pub distance: u32,
    pub at: Pos,
    pub thing: T,
}

/// Keeps the closest few of what it is shown. Ties go to the lower position, so the result does not
/// depend on the order of showing, and therefore not on the layout of any cache.
pub struct Nearest<T> {
    from: Pos,
    wanted: usize,
    /// Anything farther than this can no longer get in.
    horizon: u32,
    kept: Vec<Kept<T>>,
    /// The distances of the closest busy things, the closest first.
    busy: SmallVec<[u32; MOST_BUSY]>,
    /// With these, distances are walks and not straight lines.
    walks: Option<Box<Walks>>,
}

/// A search looks no farther than this many busy things. In a large colony where everything is
/// taken, each idle NPC would otherwise pass over all of it; and what is busy is soon free again.
pub(super) const MOST_BUSY: usize = 32;

impl<T> Nearest<T> {
    pub fn new(from: Pos, wanted: usize, within: u32) -> Self {
        Self { from, wanted, horizon: within, kept: Vec::new(), busy: SmallVec::new(), walks: None }
    }

    /// No walk is shorter than the straight line, so an index can still stop at the horizon.
    pub fn by_walk(walks: Walks, wanted: usize, within: u32) -> Self {
        let nearest = Self::new(walks.from, wanted, within);
        Self { walks: Some(Box::new(walks)), ..nearest }
    }

    pub fn from(&self) -> Pos {
        self.from
    }

    pub fn horizon(&self) -> u32 {
        self.horizon
    }

    /// Whether it has met so many busy things that it looks no farther, and has found nothing nearer.
    pub fn is_crowded(&self) -> bool {
        self.busy.len() == MOST_BUSY && self.kept.first().is_none_or(|it| it.distance > self.horizon)
    }

    /// Calls `judge` only if the place is close enough to matter.
    #[inline]
    pub fn offer<V: Into<Verdict<T>>>(&mut self, at: Pos, judge: impl FnOnce() -> V) {
        let mut distance = self.from.distance(at);
        if let Some(walks) = self.walks.as_ref().filter(|_| distance <= self.horizon) {
            let Some(walk) = walks.to(at) else { return };
            distance = walk;
        }
        if distance > self.horizon {
            return;
        }
        let limit = match judge().into() {
            Verdict::Reject => None,
            Verdict::Accept(thing) => {
                let place = self.kept.partition_point(|kept| (kept.distance, kept.at) <= (distance, at));
                if place < self.wanted {
                    self.kept.truncate(self.wanted - 1);
                    self.kept.insert(place, Kept { distance, at, thing });
                }
                self.kept.get(self.wanted - 1).map(|kept| kept.distance)
            }
            Verdict::Busy => self.note_busy(distance),
        };
        self.horizon = self.horizon.min(limit.unwrap_or(u32::MAX));
    }

    /// Records a busy thing. Once there are [`MOST_BUSY`], returns the distance of the farthest that is kept.
    fn note_busy(&mut self, distance: u32) -> Option<u32> {
        self.busy.truncate(MOST_BUSY - 1);
        self.busy.push(distance);
        // They come nearly in order, so this seldom moves one far.
        let busy = &mut self.busy[..];
        for place in (1..busy.len()).rev() {
            if busy[place - 1] <= distance {
                break;
            }
            busy.swap(place - 1, place);
        }
        busy.get(MOST_BUSY - 1).copied()
    }

    /// Offers some numbered places, the closest first, so that none is judged only to be displaced by the next.
    #[inline]
    pub fn offer_all<V: Into<Verdict<T>>>(
        &mut self,
        numbers: impl Iterator<Item = usize>,
        place: impl Fn(usize) -> Pos,
        mut judge: impl FnMut(usize) -> V,
    ) {
        // Distance and number as one word, which is quick to sort.
        let mut in_range = SmallVec::<[u64; 64]>::new();
        numbers.for_each(|number| {
            let distance = self.from.distance(place(number));
            if distance <= self.horizon {
                in_range.push(u64::from(distance) << 32 | number as u64);
            }
        });
        in_range.sort_unstable();
        for &key in &in_range {
            if (key >> 32) as u32 > self.horizon {
                break;
            }
            let number = key as u32 as usize;
            self.offer(place(number), || judge(number));
        }
    }

    /// Closest first.
    pub fn found(&mut self) -> impl Iterator<Item = T> + use<T> {
        self.take_kept().into_iter().map(|kept| kept.thing)
    }

    /// Closest first.
    pub fn take_kept(&mut self) -> Vec<Kept<T>> {
        self.kept.truncate(self.kept.partition_point(|kept| kept.distance <= self.horizon));
        std::mem::take(&mut self.kept)
    }
}

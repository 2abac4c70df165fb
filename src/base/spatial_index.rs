//! Things at places, filed by chunk so that a search can work outward.

use smallvec::SmallVec;

use super::{Chunk, Nearest, Pos, Verdict};

/// The widest map has 128 chunks to a row.
type Row = u128;

/// What is in one chunk.
type Things<T> = SmallVec<[(Pos, T); 2]>;

#[derive(Clone, Debug)]
pub struct SpatialIndex<T> {
    /// For each row of chunks, what is in each chunk that has anything, from left to right.
    rows: Vec<Vec<Things<T>>>,
    chunks_filled: usize,
    /// A bit for each chunk that has anything, so that a search passes over empty ones a row at a time.
    filled: Vec<Row>,
}

fn column_bit(column: i32) -> Row {
    Row::checked_shl(1, column as u32).unwrap_or(0)
}

fn chunks_in(mut columns: Row, row: i32) -> impl Iterator<Item = Chunk> {
    std::iter::from_fn(move || {
        let column = (columns != 0).then(|| columns.trailing_zeros() as i32)?;
        columns &= columns - 1;
        Some(Chunk::at(Pos::new(column, row)))
    })
}

impl<T: Copy + Ord> SpatialIndex<T> {
    /// Where a chunk is in its row, or would go: after all the filled ones to its left.
    fn place_of(&self, chunk: Chunk) -> (usize, usize) {
        let Pos { x, y } = chunk.cell();
        (y as usize, (self.filled[y as usize] & (column_bit(x) - 1)).count_ones() as usize)
    }

    fn is_filled(&self, chunk: Chunk) -> bool {
        self.filled.get(chunk.cell().y as usize).is_some_and(|row| row & column_bit(chunk.cell().x) != 0)
    }

    /// The chunk must be filled.
    fn things_in(&self, chunk: Chunk) -> &[(Pos, T)] {
        let (row, place) = self.place_of(chunk);
        &self.rows[row][place]
    }

    pub fn insert(&mut self, at: Pos, thing: T) {
        let chunk = Chunk::of(at);
        let height = self.filled.len().max(chunk.cell().y as usize + 1);
        self.filled.resize(height, 0);
        self.rows.resize(height, Vec::new());
        let (row, place) = self.place_of(chunk);
        if !self.is_filled(chunk) {
            self.filled[row] |= column_bit(chunk.cell().x);
            self.rows[row].insert(place, SmallVec::new());
            self.chunks_filled += 1;
        }
        self.rows[row][place].push((at, thing));
    }

    pub fn remove(&mut self, at: Pos, thing: T) {
        let chunk = Chunk::of(at);
        if !self.is_filled(chunk) {
            return;
        }
        let (row, place) = self.place_of(chunk);
        self.rows[row][place].retain(|filed| *filed != (at, thing));
        if self.rows[row][place].is_empty() {
            self.filled[row] &= !column_bit(chunk.cell().x);
            self.rows[row].remove(place);
            self.chunks_filled -= 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.chunks_filled == 0
    }

    /// In no fixed order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.rows.iter().flatten().flatten().map(|&(_, thing)| thing)
    }

    /// Everything, in an order that does not depend on how it was filed.
    pub fn sorted(&self) -> Vec<T> {
        let mut things: Vec<T> = self.iter().collect();
        things.sort_unstable();
        things
    }

    /// Chunk by chunk, from `first` on. Within one, things are in no fixed order.
    pub fn by_chunk(&self, first: Chunk) -> impl Iterator<Item = (Chunk, impl Iterator<Item = T>)> {
        let rows = self.filled.iter().zip(0..).skip(first.cell().y as usize);
        let chunks = rows.flat_map(|(&columns, row)| chunks_in(columns, row));
        chunks
            .filter(move |&chunk| chunk >= first)
            .map(|chunk| (chunk, self.things_in(chunk).iter().map(|&(_, thing)| thing)))
    }

    /// Shows `nearest` everything that could still get in, working outward.
    pub fn search<R, V: Into<Verdict<R>>>(&self, nearest: &mut Nearest<R>, mut accept: impl FnMut(T) -> V) {
        let (from, centre) = (nearest.from(), Chunk::of(nearest.from()).cell());
        let (mut unvisited, mut span, last_row) = (self.chunks_filled, 0, self.filled.len() as i32 - 1);
        for radius in 0..Row::BITS as i32 {
            if unvisited == 0 || Chunk::distance_to_ring(from, radius) > nearest.horizon() {
                return;
            }
            let sides = column_bit(centre.x - radius) | column_bit(centre.x + radius);
            span |= sides;
            for row in (centre.y - radius).max(0)..=(centre.y + radius).min(last_row) {
                let ring = if (row - centre.y).abs() == radius { span } else { sides };
                for chunk in chunks_in(self.filled[row as usize] & ring, row) {
                    unvisited -= 1;
                    if chunk.area().distance(from) <= nearest.horizon() {
                        let things = self.things_in(chunk);
                        match *things {
                            [(at, only)] => nearest.offer(at, || accept(only)),
                            _ => nearest.offer_all(
                                0..things.len(),
                                |it| things[it].0,
                                |it| accept(things[it].1),
                            ),
                        }
                    }
                }
            }
        }
    }
}

impl<T> Default for SpatialIndex<T> {
    fn default() -> Self {
        Self { rows: Vec::new(), chunks_filled: 0, filled: Vec::new() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::spatial::MOST_BUSY;
    use crate::base::{Dice, Stream};

    #[test]
    fn a_search_finds_what_sorting_everything_finds() {
        let mut dice = Dice::new(1, Stream::Terrain);
        for count in [0, 1, 5, 40, 900] {
            let mut place = || Pos::new(dice.below(300) as i32, dice.below(300) as i32);
            let places: std::collections::BTreeSet<Pos> = (0..count).map(|_| place()).collect();
            let mut spatial_index = SpatialIndex::default();
            let gone = Vec::from_iter((0..count).map(|_| place()).filter(|at| !places.contains(at)));
            gone.iter().chain(&places).for_each(|&at| spatial_index.insert(at, at));
            gone.iter().for_each(|&at| spatial_index.remove(at, at));
            for from in (0..50).map(|_| place()) {
                let mut nearest = Nearest::new(from, 3, u32::MAX);
                let is_busy = |at: &Pos| at.y % 23 != 0;
                spatial_index.search(&mut nearest, |at| {
                    if is_busy(&at) { Verdict::Busy } else { (at.x % 3 != 0).then_some(at).into() }
                });
                let mut busy: Vec<u32> =
                    places.iter().filter(|at| is_busy(at)).map(|&at| from.distance(at)).collect();
                busy.sort_unstable();
                let limit = busy.get(MOST_BUSY - 1).copied().unwrap_or(u32::MAX);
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

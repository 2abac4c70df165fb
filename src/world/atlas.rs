//! Everyone's beliefs about the map, packed for a save. They are nine tenths of a large colony's state, and most are
//! shared: a village that has only heard of a wood holds one list of patches for it. So each list and each shape is
//! written once, and like numbers are kept together in columns, where they compress well.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::snapshot_deltas::SnapshotDeltas;
use super::{ChunkBelief, MapBelief, NpcId, Patch, SnapshotId, Snapshots, Source, State, TeamId};
use crate::base::{Bits, Chunk, Id, Pages, Tick};

/// A column of `shapes` or `lists` holds 0 for the next that has not been used yet, and otherwise how many back it is.
/// Lists are counted chunk by chunk, which keeps those numbers small.
#[derive(Debug, Default, Serialize)]
pub struct Atlas {
    /// For each NPC and then each row of each team's map, how many chunks it knows of.
    pub known: Vec<u32>,
    /// These three have a row for each of those chunks.
    pub chunks: Vec<Chunk>,
    pub hearsay: Vec<u32>,
    pub lists: Vec<u32>,
    /// For each different list, how many patches it has.
    pub lengths: Vec<u32>,
    /// These four have a row for each of those patches.
    pub snapshots: Vec<SnapshotId>,
    pub dates: Vec<Tick>,
    pub sources: Vec<u32>,
    pub shapes: Vec<u32>,
    /// For each different shape, its [`edges()`].
    pub edges: Vec<Bits>,
    /// What the patches name.
    pub deltas: SnapshotDeltas,
}

fn code_of(source: Option<Source>) -> u32 {
    match source {
        None => 0,
        Some(Source::Seen) => 1,
        Some(Source::TeamMap) => 2,
        Some(Source::Start) => 3,
        Some(Source::Told(teller)) => 4 + teller.index() as u32,
    }
}

fn source_of(code: u32) -> Option<Source> {
    match code {
        0 => None,
        1 => Some(Source::Seen),
        2 => Some(Source::TeamMap),
        3 => Some(Source::Start),
        _ => Some(Source::Told(NpcId::from_index(code as usize - 4))),
    }
}

/// How many distinct keys ago this one was first met, or 0 if it is new.
fn reference<K: Hash + Eq>(met: &mut FxHashMap<K, u32>, key: K) -> u32 {
    let count = met.len() as u32;
    count - *met.entry(key).or_insert(count)
}

/// What a reference stands for. `next` makes one that is new.
fn referred<T: Clone>(met: &mut Vec<T>, back: u32, next: impl FnOnce() -> Option<T>) -> Option<T> {
    if back == 0 {
        met.push(next()?);
    }
    met.get(met.len().checked_sub(back.max(1) as usize)?).cloned()
}

/// The tiles that differ from the one above. A shape is mostly a few blobs, so these are few, and compress better.
fn edges(shape: Bits) -> Bits {
    let mut above = 0;
    Bits::from_words(
        &shape.words().map(|rows| rows ^ (rows << 16 | std::mem::replace(&mut above, rows >> 48))),
    )
}

/// The shape that has these [`edges`].
fn filled(edges: Bits) -> Bits {
    let mut above = 0;
    Bits::from_words(&edges.words().map(|changes| {
        // Each word is four rows, and each row is all the changes down to it.
        let pairs = (changes ^ above) ^ (changes ^ above) << 16;
        let rows = pairs ^ pairs << 32;
        above = rows >> 48;
        rows
    }))
}

impl Atlas {
    /// Packs a state's map beliefs and snapshots, and returns them with a copy of the state that lacks them.
    pub fn of(state: &State) -> (Self, State) {
        let (mut rest, beliefs) = state.apart_from_map_beliefs();
        rest.snapshots.stored = Pages::default();
        let mut atlas = Self { deltas: SnapshotDeltas::of(&state.snapshots), ..Self::default() };
        let (mut lists, mut shapes) = (FxHashMap::<Chunk, _>::default(), FxHashMap::default());
        atlas.known.extend(beliefs.iter().map(|it| it.chunks().len() as u32));
        for belief in beliefs.iter().flat_map(MapBelief::chunks) {
            let list = reference(lists.entry(belief.chunk).or_default(), belief.patches.as_ptr());
            atlas.chunks.push(belief.chunk);
            atlas.hearsay.push(code_of(belief.hearsay));
            atlas.lists.push(list);
            if list > 0 {
                continue;
            }
            atlas.lengths.push(belief.patches.len() as u32);
            for patch in belief.patches.iter() {
                let shape = reference(&mut shapes, patch.tiles);
                atlas.snapshots.push(patch.snapshot);
                atlas.dates.push(patch.date);
                atlas.sources.push(code_of(Some(patch.source)));
                atlas.shapes.push(shape);
                atlas.edges.extend((shape == 0).then(|| edges(patch.tiles)));
            }
        }
        (atlas, rest)
    }

    /// Rebuilds the map beliefs, or returns `None` if the columns do not fit together.
    fn unpack(self, store: &Snapshots) -> Option<Vec<MapBelief>> {
        let (mut tiles, mut shapes) = (self.edges.into_iter(), Vec::new());
        let mut patch_rows = self.snapshots.into_iter().zip(self.dates).zip(self.sources).zip(self.shapes);
        let mut next_patch = || {
            let (((snapshot, date), source), shape) = patch_rows.next()?;
            let tiles = referred(&mut shapes, shape, || tiles.next().map(filled))?;
            // Filling in `wild_kinds` now spares `resummarise` from copying a shared list.
            Some(Patch {
                snapshot,
                tiles,
                date,
                source: source_of(source)?,
                wild_kinds: store.wild_kinds(snapshot),
            })
        };
        let (mut lengths, mut lists) =
            (self.lengths.into_iter(), FxHashMap::<Chunk, Vec<Arc<[Patch]>>>::default());
        let mut chunk_rows = self.chunks.into_iter().zip(self.hearsay).zip(self.lists);
        let mut next_chunk = || {
            let ((chunk, hearsay), list) = chunk_rows.next()?;
            let patches = referred(lists.entry(chunk).or_default(), list, || {
                (0..lengths.next()?).map(|_| next_patch()).collect()
            })?;
            Some(ChunkBelief::from_parts(chunk, source_of(hearsay), patches))
        };
        let belief =
            |count| (0..count).map(|_| next_chunk()).collect::<Option<_>>().map(MapBelief::from_chunks);
        self.known.into_iter().map(belief).collect()
    }
}

impl MapBelief {
    /// Equal beliefs give equal hashes, however their lists are shared.
    pub fn hash_into(&self, hasher: &mut impl Hasher) {
        let mut bytes = Vec::from((self.chunks().len() as u32).to_le_bytes());
        for belief in self.chunks() {
            let cell = belief.chunk.cell();
            let heading =
                [cell.x as u32, cell.y as u32, code_of(belief.hearsay), belief.patches.len() as u32];
            bytes.extend(heading.into_iter().flat_map(u32::to_le_bytes));
            for patch in belief.patches.iter() {
                let numbers = [patch.snapshot.index() as u32, patch.date.0, code_of(Some(patch.source))];
                bytes.extend(numbers.into_iter().flat_map(u32::to_le_bytes));
                bytes.extend(patch.tiles.words().into_iter().flat_map(u64::to_le_bytes));
            }
        }
        hasher.write(&bytes);
    }
}

impl State {
    /// Calls `visit` on each NPC's map belief, and then on those of the team maps.
    fn visit_map_beliefs(&mut self, mut visit: impl FnMut(&mut MapBelief)) {
        for id in (0..self.npcs.len()).map(NpcId::from_index) {
            match self.npcs[id].is_alive() {
                true => visit(&mut self.npcs[id].knowledge.map_belief),
                // The dead know nothing, and their records are shared with every copy of the state.
                false => visit(&mut MapBelief::default()),
            }
        }
        for team in (0..self.teams.len()).map(TeamId::from_index) {
            self.teams[team].map.map_beliefs_mut().for_each(&mut visit);
        }
    }

    /// Splits a copy of the state into its map beliefs and everything else.
    pub fn apart_from_map_beliefs(&self) -> (Self, Vec<MapBelief>) {
        let (mut rest, mut beliefs) = (self.clone(), Vec::new());
        rest.visit_map_beliefs(|belief| beliefs.push(std::mem::take(belief)));
        (rest, beliefs)
    }

    /// Puts back the map beliefs and snapshots that [`Atlas::of`] packed.
    pub fn take_in(&mut self, mut atlas: Atlas) -> Result<(), String> {
        const DAMAGED: &str = "its beliefs are incomplete";
        self.snapshots.stored = std::mem::take(&mut atlas.deltas).unpack().ok_or(DAMAGED)?;
        self.snapshots.resummarise();
        let mut beliefs = atlas.unpack(&self.snapshots).unwrap_or_default().into_iter();
        let mut is_short = false;
        self.visit_map_beliefs(|belief| match beliefs.next() {
            Some(unpacked) => *belief = unpacked,
            None => is_short = true,
        });
        if is_short || beliefs.next().is_some() { Err(DAMAGED.to_owned()) } else { Ok(()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Dice, Stream};

    #[test]
    fn a_shape_comes_back_from_its_edges() {
        let mut dice = Dice::new(1, Stream::Terrain);
        for _ in 0..100 {
            let shape = Bits::from_iter((0..dice.below(300)).map(|_| dice.below(256) as usize));
            assert_eq!(filled(edges(shape)), shape);
        }
        assert_eq!(edges(Bits::ALL), Bits::from_iter(0..16));
    }
}

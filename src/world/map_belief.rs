//! Beliefs about places: a chunk belief for each chunk that an NPC or a team map knows anything of.

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;

use super::{ChunkBelief, Patch, SeenObject, Snapshots, Source};
use crate::base::{
    Bits, CHUNK, Chunk, Footprint, Nearest, Pos, Rect, STRAIGHT, Size, Tick, Verdict, prefetch,
};

#[derive(Clone, Debug, Default, Serialize)]
pub struct MapBelief {
    /// Sorted by chunk.
    chunks: Arc<Vec<ChunkBelief>>,
    /// Derived: a superset of the wild kinds in any chunk belief, so a search for an unknown kind ends at once.
    #[serde(skip)]
    wild_kinds: u64,
    /// Derived: where the latest look began among the chunk beliefs. The next will begin close by.
    #[serde(skip)]
    bookmark: usize,
}

impl MapBelief {
    /// All the chunks of the largest map, counted in chunks.
    pub const EVERYWHERE: Rect = Rect { at: Pos::new(0, 0), size: Size::new(1024, 1024) };

    /// For what has been read from a save, and has yet to be checked.
    pub fn from_chunks(chunks: Vec<ChunkBelief>) -> Self {
        Self { chunks: Arc::new(chunks), ..Self::default() }
    }

    pub fn chunks(&self) -> &[ChunkBelief] {
        &self.chunks
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.chunks.iter().flat_map(ChunkBelief::patches)
    }

    /// The chunk beliefs from one chunk to another, row by row, both included. Both are counted in chunks.
    pub(super) fn between(&self, first: Pos, last: Pos) -> &[ChunkBelief] {
        let from_first = &self.chunks[self.place_of(Chunk::at(first))..];
        &from_first[..from_first.partition_point(|belief| belief.chunk <= Chunk::at(last))]
    }

    fn place_of(&self, chunk: Chunk) -> usize {
        self.chunks.partition_point(|belief| belief.chunk < chunk)
    }

    fn patches_in(&self, chunk: Chunk) -> impl Iterator<Item = Patch> {
        self.chunks
            .get(self.place_of(chunk))
            .filter(|belief| belief.chunk == chunk)
            .into_iter()
            .flat_map(ChunkBelief::patches)
    }

    pub fn known_tiles(&self, chunk: Chunk) -> Bits {
        self.patches_in(chunk).fold(Bits::NONE, |tiles, patch| tiles | patch.tiles)
    }

    /// How many tiles it has any belief about.
    pub fn known_area(&self) -> usize {
        self.patches().map(|patch| patch.tiles.count()).sum()
    }

    pub fn patch_at(&self, at: Pos) -> Option<Patch> {
        self.patches_in(Chunk::of(at)).find(|patch| patch.tiles.contains(Chunk::bit(at)))
    }

    /// What is believed to have its top left corner here.
    pub fn thing_at<'a>(&self, at: Pos, store: &'a Snapshots) -> Option<(&'a SeenObject, Patch)> {
        let patch = self.patch_at(at)?;
        Some((store.thing_on(patch.snapshot, Chunk::bit(at))?, patch))
    }

    pub(super) fn measure(&self, footprint: &mut Footprint) {
        if footprint.add_shared(&self.chunks) {
            footprint.add(&self.chunks);
            self.chunks.iter().for_each(|belief| _ = footprint.add_shared(&belief.patches));
        }
    }

    /// Has the chunk beliefs around the bookmark fetched from memory.
    pub fn prefetch(&self) {
        prefetch(self.chunks.get(self.bookmark..).map_or(&[], |rest| &rest[..rest.len().min(32)]));
    }

    /// Takes in patches, which must come in order of chunk.
    pub fn learn(&mut self, news: &[(Chunk, Patch)], now: Tick, store: &Snapshots) {
        let mut places: SmallVec<[usize; 9]> = SmallVec::new();
        let (chunks, mut place) = (Arc::make_mut(&mut self.chunks), self.bookmark);
        place = place.min(chunks.len());
        for &(chunk, patch) in news {
            place -= chunks[..place].iter().rev().take_while(|belief| belief.chunk >= chunk).count();
            place += chunks[place..].iter().take_while(|belief| belief.chunk < chunk).count();
            match chunks.get(place).filter(|belief| belief.chunk == chunk) {
                Some(belief) => prefetch(&belief.patches),
                None => insert(chunks, place, ChunkBelief::new(chunk, patch)),
            }
            places.push(place);
        }
        for (&place, &(_, patch)) in places.iter().zip(news) {
            chunks[place].learn(patch, now, store);
            self.wild_kinds |= patch.wild_kinds;
        }
        self.bookmark = places.first().copied().unwrap_or(0);
    }

    /// Takes in another's chunk beliefs. Both lists are sorted, so this is one pass.
    pub(super) fn hear<'a>(
        &mut self,
        offered: impl Iterator<Item = &'a ChunkBelief>,
        source: Source,
        now: Tick,
        store: &Snapshots,
    ) {
        let (chunks, mut place) = (Arc::make_mut(&mut self.chunks), 0);
        let mut differing: SmallVec<[(usize, &ChunkBelief); 96]> = SmallVec::new();
        for told in offered {
            place += chunks[place..].iter().take_while(|own| own.chunk < told.chunk).count();
            match chunks.get(place).filter(|own| own.chunk == told.chunk) {
                Some(own) if !told.may_add_to(own) => continue,
                Some(own) => {
                    prefetch(&own.patches);
                    prefetch(&told.patches);
                    differing.push((place, told));
                }
                None => insert(chunks, place, told.passed_on(source)),
            }
            self.wild_kinds |= told.wild_kinds;
        }
        differing.into_iter().for_each(|(place, told)| chunks[place].hear(told, source, now, store));
    }

    /// Forgets the chunks farthest from `home`, until at most `most` are left.
    pub(super) fn trim(&mut self, most: usize, home: Pos) {
        if self.chunks.len() > most {
            let remoteness = |belief: &ChunkBelief| (belief.chunk.area().distance(home), belief.chunk);
            let mut ranked: Vec<(u32, Chunk)> = self.chunks.iter().map(remoteness).collect();
            let first_forgotten = *ranked.select_nth_unstable(most).1;
            Arc::make_mut(&mut self.chunks).retain(|belief| remoteness(belief) < first_forgotten);
        }
    }

    /// Shows `nearest` the wild things that are believed in and may be of the `kinds` summarised.
    pub fn search<'a, R>(
        &'a self,
        kinds: u64,
        store: &'a Snapshots,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(&'a SeenObject, &'a Patch) -> Verdict<R>,
    ) {
        if self.wild_kinds & kinds == 0 {
            return;
        }
        // The chunks that touch its own usually settle it, and then the rest need not even be measured.
        let (from, centre) = (nearest.from(), Chunk::of(nearest.from()).cell());
        let close = Rect::tile(centre).grown(1);
        for is_close in [true, false] {
            if !is_close && Chunk::distance_to_ring(from, 2) > nearest.horizon() {
                return;
            }
            let rows =
                if is_close { 1 } else { (nearest.horizon() / STRAIGHT / CHUNK as u32).min(1024) as i32 + 1 };
            let chunks = &self.chunks[self.place_of(Chunk::at(Pos::new(0, centre.y - rows)))..];
            let mut in_range = SmallVec::<[(u32, u32); 64]>::new();
            for (belief, place) in
                chunks.iter().take_while(|it| it.chunk.cell().y <= centre.y + rows).zip(0..)
            {
                if belief.wild_kinds & kinds != 0 && close.contains(belief.chunk.cell()) == is_close {
                    let distance = belief.chunk.area().distance(from);
                    if distance <= nearest.horizon() {
                        in_range.push((distance, place));
                    }
                }
            }
            in_range.sort_unstable();
            for &(distance, place) in &in_range {
                if distance <= nearest.horizon() {
                    chunks[place as usize].search(kinds, store, nearest, &mut accept);
                }
            }
        }
    }

    /// Whether it is in order, and names only chunks and snapshots that there are.
    pub(super) fn is_whole(&self, map: Size, store: &Snapshots) -> bool {
        let is_sound = |belief: &ChunkBelief| {
            Chunk::count(map).contains(belief.chunk.cell())
                && belief.patches().all(|patch| store.contains(patch.snapshot))
        };
        self.chunks.is_sorted_by(|a, b| a.chunk < b.chunk) && self.chunks.iter().all(is_sound)
    }

    /// Brings its summaries into line with snapshots that have been loaded or renumbered.
    pub(super) fn resummarise(&mut self, store: &Snapshots) {
        Arc::make_mut(&mut self.chunks).iter_mut().for_each(|belief| belief.resummarise(store));
        self.wild_kinds = self.chunks.iter().fold(0, |kinds, belief| kinds | belief.wild_kinds);
    }
}

/// These lists are a large part of a colony's memory, so they grow by a little at a time, and not by doubling.
fn insert(chunks: &mut Vec<ChunkBelief>, place: usize, belief: ChunkBelief) {
    if chunks.len() == chunks.capacity() {
        chunks.reserve_exact(4 + chunks.len() / 16);
    }
    chunks.insert(place, belief);
}

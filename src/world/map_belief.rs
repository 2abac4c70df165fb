//! Beliefs about places: a chunk belief for each chunk that an NPC or a team map knows anything of.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{ChunkBelief, Patch, SeenObject, Snapshots, Source};
use crate::base::{Bits, Chunk, Nearest, Pos, Rect, Size, Tick, Verdict, prefetch};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct MapBelief {
    /// Sorted by chunk.
    chunks: Arc<Vec<ChunkBelief>>,
    /// Derived: at least the wild kinds that any chunk belief has, which answers most searches at once.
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

    /// The memory that it would take if it shared nothing with other beliefs.
    pub fn bytes(&self) -> usize {
        self.chunks.iter().map(ChunkBelief::bytes).sum()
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
                None => chunks.insert(place, ChunkBelief::new(chunk, patch)),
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
                None => chunks.insert(place, told.passed_on(source)),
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
        let from = nearest.from();
        let promising = self.chunks.iter().zip(0..).filter(|(belief, _)| belief.wild_kinds & kinds != 0);
        let measured = promising.map(|(belief, place)| (belief.chunk.area().distance(from), place));
        let mut in_range = Vec::with_capacity(self.chunks.len());
        in_range.extend(measured.filter(|&(distance, _)| distance <= nearest.horizon()).map(Reverse));
        // The nearest two or three usually settle it, so sorting them all would be wasted.
        let mut in_range = BinaryHeap::<Reverse<(u32, u32)>>::from(in_range);
        while let Some(Reverse((distance, place))) = in_range.pop()
            && distance <= nearest.horizon()
        {
            let belief = &self.chunks[place as usize];
            belief.patches.iter().for_each(|patch| store.prefetch(patch.snapshot));
            let patches = belief.patches.iter().filter(|patch| patch.wild_kinds & kinds != 0);
            let places = patches.flat_map(|patch| {
                let tiles = store.wild_tiles(patch.snapshot, kinds) & patch.tiles;
                tiles.iter().map(move |tile| (belief.chunk.tile(tile), (patch, tile)))
            });
            nearest.offer_all(places, |(patch, tile)| {
                store.thing_on(patch.snapshot, tile).map_or(Verdict::Reject, |thing| accept(thing, patch))
            });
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

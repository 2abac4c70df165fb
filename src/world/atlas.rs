//! Beliefs about places: which snapshot an NPC or a team map takes to be true for which tiles.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::carry_over::{Outcome, ensure};
use super::{NpcId, SnapshotId, Snapshots, Thing};
use crate::base::{Bits, Chunk, Nearest, Pos, Rect, Size, Tick, Verdict};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Seen,
    Told(NpcId),
    TeamMap,
    /// Known since before the world began.
    Start,
}

/// Some tiles of one chunk, as they were on one date.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Patch {
    pub chunk: Chunk,
    pub snapshot: SnapshotId,
    pub tiles: Bits,
    /// Read only through [`Self::staleness`].
    date: Tick,
    pub source: Source,
    /// Copied from the snapshot, so that a search can pass over a patch without fetching that.
    wild_kinds: u64,
}

impl Patch {
    pub fn new(
        chunk: Chunk,
        snapshot: SnapshotId,
        tiles: Bits,
        date: Tick,
        source: Source,
        store: &Snapshots,
    ) -> Self {
        Self {
            chunk,
            snapshot,
            tiles,
            date: Tick(date.0 - date.0 % 60),
            source,
            wild_kinds: store.wild_kinds(snapshot),
        }
    }

    pub fn told_by(&self, teller: NpcId) -> Self {
        Self { source: Source::Told(teller), ..*self }
    }

    /// At least this many ticks have passed since it was known to be true. Dates are remembered to
    /// the hour at first and more roughly as they age. That lets neighbouring patches be joined
    /// without changing what either says, so a date never betrays whether hidden tiles have changed.
    pub fn staleness(&self, now: Tick) -> u32 {
        now.since(self.remembered_date(now))
    }

    /// The end of the period that its date falls in.
    fn remembered_date(&self, now: Tick) -> Tick {
        let end_of = |period: u32| (self.date.0 / period + 1).saturating_mul(period);
        let period =
            [5760, 1440, 360].into_iter().find(|&period| end_of(period).saturating_add(period) <= now.0);
        Tick(end_of(period.unwrap_or(60)))
    }

    /// One patch that says all that both say, if they are equally stale and the older one's tiles
    /// are the same in the newer snapshot. It takes its source from `self`.
    fn joined(self, other: Self, now: Tick, store: &Snapshots) -> Option<Self> {
        let (older, newer) = if self.snapshot <= other.snapshot { (self, other) } else { (other, self) };
        let agree = (self.date == other.date || self.remembered_date(now) == other.remembered_date(now))
            && store.agree(older.snapshot, newer.snapshot, older.tiles);
        agree.then_some(Self {
            tiles: self.tiles | other.tiles,
            date: self.date,
            source: self.source,
            ..newer
        })
    }
}

type ChunkPatches = SmallVec<[Patch; 6]>;

/// Patches sorted by chunk. Those of one chunk do not overlap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Atlas {
    patches: Arc<Vec<Patch>>,
}

impl Atlas {
    /// A chunk with more patches than this has some joined even though their sources differ.
    const PATCHES_IN_CHUNK: usize = 3;

    pub fn patches(&self) -> &[Patch] {
        &self.patches
    }

    pub(super) fn from_sorted(patches: Vec<Patch>) -> Self {
        Self { patches: Arc::new(patches) }
    }

    /// The patches from one chunk to another, row by row, both included. Both are counted in chunks.
    pub(super) fn between(&self, first: Pos, last: Pos) -> &[Patch] {
        let from_first =
            &self.patches[self.patches.partition_point(|patch| patch.chunk < Chunk::at(first))..];
        &from_first[..from_first.partition_point(|patch| patch.chunk <= Chunk::at(last))]
    }

    pub fn patches_in(&self, chunk: Chunk) -> &[Patch] {
        &self.patches[self.range_of(chunk)]
    }

    pub fn known_tiles(&self, chunk: Chunk) -> Bits {
        self.patches_in(chunk).iter().fold(Bits::NONE, |tiles, patch| tiles | patch.tiles)
    }

    pub fn patch_at(&self, at: Pos) -> Option<&Patch> {
        self.patches_in(Chunk::of(at)).iter().find(|patch| patch.tiles.contains(Chunk::bit(at)))
    }

    /// What is believed to have its top left corner here.
    pub fn thing_at<'a>(&'a self, at: Pos, store: &'a Snapshots) -> Option<(&'a Thing, &'a Patch)> {
        let patch = self.patch_at(at)?;
        Some((store.thing_on(patch.snapshot, Chunk::bit(at))?, patch))
    }

    pub fn bytes(&self) -> usize {
        self.patches.capacity() * size_of::<Patch>()
    }

    fn range_of(&self, chunk: Chunk) -> Range<usize> {
        let start = self.patches.partition_point(|patch| patch.chunk < chunk);
        start..start + self.patches[start..].iter().take_while(|patch| patch.chunk == chunk).count()
    }

    /// The tiles of `news` that would replace what `known` says. The newer belief wins; between
    /// equals, one's own eyes win over hearsay.
    fn novel_tiles(known: &[Patch], news: &Patch) -> Bits {
        let stands = |old: &&Patch| {
            old.snapshot > news.snapshot || (old.snapshot == news.snapshot && news.source != Source::Seen)
        };
        known.iter().filter(stands).fold(news.tiles, |tiles, old| tiles & !old.tiles)
    }

    /// Works `news` into the patches of its chunk.
    fn absorb(known: &mut ChunkPatches, mut news: Patch, now: Tick, store: &Snapshots) {
        news.tiles = Self::novel_tiles(known, &news);
        if news.tiles.is_empty() {
            return;
        }
        let (taken, before) = (news.tiles, known.len());
        known.retain(|old| {
            old.tiles = old.tiles & !taken;
            let joined = (!old.tiles.is_empty() && old.source == news.source)
                .then(|| news.joined(*old, now, store))
                .flatten();
            news = joined.unwrap_or(news);
            !old.tiles.is_empty() && joined.is_none()
        });
        if known.len() >= Self::PATCHES_IN_CHUNK.max(before) {
            let mut pairs = (1..known.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
            if let Some((joined, first, second)) =
                pairs.find_map(|(a, b)| Some((known[a].joined(known[b], now, store)?, a, b)))
            {
                known[first] = joined;
                known.remove(second);
            }
        }
        known.push(news);
    }

    pub fn learn(&mut self, news: Patch, now: Tick, store: &Snapshots) {
        let range = self.range_of(news.chunk);
        if Self::novel_tiles(&self.patches[range.clone()], &news).is_empty() {
            return;
        }
        let mut known = ChunkPatches::from_slice(&self.patches[range.clone()]);
        Self::absorb(&mut known, news, now, store);
        let patches = Arc::make_mut(&mut self.patches);
        if known.len() == range.len() {
            return patches[range].copy_from_slice(&known);
        }
        if patches.len() + known.len() - range.len() > patches.capacity() {
            // Doubling would waste up to half of every NPC's memory.
            patches.reserve_exact(known.len() + 16.max(patches.len() / 32));
        }
        patches.splice(range, known);
    }

    /// Learns what `other` knows of the chunks in `within`, which is counted in chunks. Both lists
    /// are sorted, so this is one pass.
    pub fn learn_from(&mut self, other: &Self, source: Source, within: Rect, now: Tick, store: &Snapshots) {
        let offered = other.between(within.at, within.last());
        let mut changes: Vec<(Range<usize>, ChunkPatches)> = Vec::new();
        let mut place = offered.first().map_or(0, |first| self.range_of(first.chunk).start);
        for told in
            offered.chunk_by(|a, b| a.chunk == b.chunk).filter(|told| within.contains(told[0].chunk.cell()))
        {
            let chunk = told[0].chunk;
            place += self.patches[place..].iter().take_while(|own| own.chunk < chunk).count();
            let range =
                place..place + self.patches[place..].iter().take_while(|own| own.chunk == chunk).count();
            let told = told.iter().map(|patch| Patch { source, ..*patch });
            if told.clone().any(|patch| !Self::novel_tiles(&self.patches[range.clone()], &patch).is_empty()) {
                let mut known = ChunkPatches::from_slice(&self.patches[range.clone()]);
                told.for_each(|patch| Self::absorb(&mut known, patch, now, store));
                changes.push((range, known));
            }
        }
        if changes.is_empty() {
            return;
        }
        let length = changes
            .iter()
            .fold(self.patches.len(), |length, (range, known)| length + known.len() - range.len());
        let (mut merged, mut copied) = (Vec::with_capacity(length + 8), 0);
        for (range, known) in changes {
            merged.extend_from_slice(&self.patches[copied..range.start]);
            merged.extend_from_slice(&known);
            copied = range.end;
        }
        merged.extend_from_slice(&self.patches[copied..]);
        self.patches = Arc::new(merged);
    }

    /// Forgets the chunks farthest from `home`, until at most `most` patches are left.
    pub fn trim(&mut self, most: usize, home: Pos) {
        if self.patches.len() > most {
            let remoteness = |patch: &Patch| (patch.chunk.area().distance(home), patch.chunk);
            let mut ranked: Vec<(u32, Chunk)> = self.patches.iter().map(remoteness).collect();
            let first_forgotten = *ranked.select_nth_unstable(most).1;
            let patches = Arc::make_mut(&mut self.patches);
            patches.retain(|patch| remoteness(patch) < first_forgotten);
            patches.shrink_to(most + 32);
        }
    }

    /// Shows `nearest` the wild things that are believed in and may be of the `kinds` summarised.
    pub fn search<'a, R>(
        &'a self,
        kinds: u64,
        store: &'a Snapshots,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(&'a Thing, &'a Patch) -> Verdict<R>,
    ) {
        let (from, centre) = (nearest.from(), Chunk::of(nearest.from()));
        let mut visit = |patch: &'a Patch, nearest: &mut Nearest<R>| {
            if patch.wild_kinds & kinds != 0 && patch.chunk.area().distance(from) <= nearest.horizon() {
                for (tile, fetch) in store.things_of(patch.snapshot, patch.tiles, kinds) {
                    let wild = || fetch().filter(|thing| thing.team.is_none());
                    nearest.offer(patch.chunk.tile(tile), || {
                        wild().map_or(Verdict::Reject, |thing| accept(thing, patch))
                    });
                }
            }
        };
        // What is close usually settles it, and always narrows the pass over the rest.
        for row in [0, -1, 1] {
            for patch in self.between(centre.cell().shifted((-1, row)), centre.cell().shifted((1, row))) {
                visit(patch, nearest);
            }
        }
        if Chunk::distance_to_ring(from, 2) > nearest.horizon() {
            return;
        }
        let is_farther =
            |patch: &&Patch| patch.wild_kinds & kinds != 0 && patch.chunk.cell().steps(centre.cell()) >= 2;
        let measured =
            self.patches().iter().filter(is_farther).map(|patch| (patch.chunk.area().distance(from), patch));
        let mut farther: Vec<(u32, &Patch)> =
            measured.filter(|&(distance, _)| distance <= nearest.horizon()).collect();
        farther.sort_unstable_by_key(|&(distance, _)| distance);
        for (_, patch) in farther {
            visit(patch, nearest);
        }
    }

    /// Brings the patches' summaries into line with snapshots that have been renumbered.
    pub(super) fn resummarise(&mut self, map: Size, store: &Snapshots) -> Outcome {
        let is_sound =
            |patch: &Patch| Chunk::count(map).contains(patch.chunk.cell()) && store.contains(patch.snapshot);
        let is_sorted = self.patches.is_sorted_by_key(|patch| patch.chunk);
        ensure(is_sorted && self.patches.iter().all(is_sound), "its beliefs are incomplete")?;
        if self.patches.iter().any(|patch| patch.wild_kinds != store.wild_kinds(patch.snapshot)) {
            for patch in Arc::make_mut(&mut self.patches) {
                patch.wild_kinds = store.wild_kinds(patch.snapshot);
            }
        }
        Ok(())
    }

    /// All the chunks of the largest map, counted in chunks.
    pub const EVERYWHERE: Rect = Rect { at: Pos::new(0, 0), size: Size::new(1024, 1024) };
}

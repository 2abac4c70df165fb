//! Beliefs about places: which snapshot an NPC or a team map takes to be true for which tiles.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{NpcId, SnapshotId, Snapshots, Thing};
use crate::base::{Bits, Chunk, Nearest, Pos, Tick};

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
    pub date: Tick,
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
        Self { chunk, snapshot, tiles, date, source, wild_kinds: store.wild_kinds(snapshot) }
    }

    /// One patch that says all that both say, if the older one's tiles are the same in the newer
    /// snapshot. It takes its date and source from `self`.
    fn joined(self, other: Self, store: &Snapshots) -> Option<Self> {
        let (older, newer) = if self.snapshot <= other.snapshot { (self, other) } else { (other, self) };
        let agree = older.snapshot == newer.snapshot
            || store.things(older.snapshot, older.tiles).eq(store.things(newer.snapshot, older.tiles));
        agree.then_some(Self {
            tiles: self.tiles | other.tiles,
            date: self.date,
            source: self.source,
            ..newer
        })
    }
}

/// Patches sorted by chunk. Those of one chunk do not overlap.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Atlas {
    patches: Arc<Vec<Patch>>,
}

impl Atlas {
    /// Beliefs from one source whose dates are this close are kept as one, under the later date.
    const SAME_OCCASION: u32 = 60;
    /// A chunk with more patches than this has its oldest joined, under the earlier date.
    const PATCHES_IN_CHUNK: usize = 3;

    pub fn patches(&self) -> &[Patch] {
        &self.patches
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
        Some((store.things(patch.snapshot, patch.tiles).find(|thing| thing.at == at)?, patch))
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

    pub fn learn(&mut self, mut news: Patch, store: &Snapshots) {
        let range = self.range_of(news.chunk);
        news.tiles = Self::novel_tiles(&self.patches[range.clone()], &news);
        if news.tiles.is_empty() {
            return;
        }
        let taken = news.tiles;
        let mut kept: SmallVec<[Patch; 6]> = SmallVec::new();
        for old in self.patches[range.clone()].iter().map(|old| Patch { tiles: old.tiles & !taken, ..*old }) {
            let is_same_occasion =
                old.source == news.source && old.date.0.abs_diff(news.date.0) <= Self::SAME_OCCASION;
            if old.tiles.is_empty() {
                continue;
            }
            match is_same_occasion.then(|| news.joined(old, store)).flatten() {
                Some(joined) => news = Patch { date: news.date.max(old.date), ..joined },
                None => kept.push(old),
            }
        }
        kept.sort_by_key(|patch| patch.date);
        if kept.len() >= Self::PATCHES_IN_CHUNK {
            let mut pairs = (1..kept.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
            if let Some((joined, earlier, later)) =
                pairs.find_map(|(a, b)| Some((kept[a].joined(kept[b], store)?, a, b)))
            {
                kept[earlier] = joined;
                kept.remove(later);
            }
        }
        kept.push(news);
        let patches = Arc::make_mut(&mut self.patches);
        if patches.len() + kept.len() - range.len() > patches.capacity() {
            // Doubling would waste up to half of every NPC's memory.
            patches.reserve_exact(kept.len() + 16.max(patches.len() / 32));
        }
        patches.splice(range, kept);
    }

    /// Learns what `other` knows of the chunks that `wanted` accepts. Says whether any of it was news.
    pub fn learn_from(
        &mut self,
        other: &Self,
        source: Source,
        wanted: impl Fn(Chunk) -> bool,
        store: &Snapshots,
    ) -> bool {
        // Both lists are sorted, so one pass finds the few patches worth a closer look.
        let mut own = self.patches();
        let mut news = Vec::new();
        for told in
            other.patches().iter().filter(|patch| wanted(patch.chunk)).map(|patch| Patch { source, ..*patch })
        {
            own = &own[own.iter().take_while(|patch| patch.chunk < told.chunk).count()..];
            let same_chunk = own.iter().take_while(|patch| patch.chunk == told.chunk).count();
            if !Self::novel_tiles(&own[..same_chunk], &told).is_empty() {
                news.push(told);
            }
        }
        news.iter().for_each(|&patch| self.learn(patch, store));
        !news.is_empty()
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
        mut accept: impl FnMut(&'a Thing, &'a Patch) -> Option<R>,
    ) {
        let (from, centre) = (nearest.from(), Chunk::of(nearest.from()));
        let mut visit = |patch: &'a Patch, nearest: &mut Nearest<R>| {
            if patch.wild_kinds & kinds != 0 && patch.chunk.area().distance(from) <= nearest.horizon() {
                let things = store.things(patch.snapshot, patch.tiles);
                for thing in
                    things.filter(|thing| thing.team.is_none() && thing.kind.summary_bit() & kinds != 0)
                {
                    nearest.offer(thing.at, || accept(thing, patch));
                }
            }
        };
        // What is close usually settles it, and always narrows the pass over the rest.
        for chunk in centre.ring(0).chain(centre.ring(1)) {
            self.patches_in(chunk).iter().for_each(|patch| visit(patch, nearest));
        }
        if Chunk::distance_to_ring(from, 2) <= nearest.horizon() {
            let farther = self.patches().iter().filter(|patch| patch.chunk.cell().steps(centre.cell()) >= 2);
            farther.for_each(|patch| visit(patch, nearest));
        }
    }
}

//! What is believed of one chunk: which snapshot is taken to be true for which of its tiles.

use std::sync::Arc;

use serde::Serialize;
use smallvec::SmallVec;

use super::{NpcId, SeenObject, SnapshotId, Snapshots};
use crate::base::{Bits, Chunk, Id, Nearest, Pos, Tick, Verdict, prefetch_one};

/// How an NPC came by a belief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Source {
    Seen,
    Told(NpcId),
    TeamMap,
    /// Known since before the world began.
    Start,
}

/// Some tiles of one chunk, as they were on one date.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Patch {
    pub snapshot: SnapshotId,
    pub tiles: Bits,
    /// When this was seen. No mind can read it, since [`Self::staleness`] blurs it as it ages.
    pub(super) date: Tick,
    pub source: Source,
    /// Copied from the snapshot, so that a search can pass over a patch without fetching that.
    #[serde(skip)]
    pub(super) wild_kinds: u64,
}

impl Patch {
    pub fn from_parts(snapshot: SnapshotId, tiles: Bits, date: Tick, source: Source) -> Self {
        Self { snapshot, tiles, date, source, wild_kinds: 0 }
    }

    /// Some tiles of a chunk as they are now, which must have a snapshot that is up to date.
    pub fn of_latest(chunk: Chunk, tiles: Bits, date: Tick, source: Source, store: &Snapshots) -> Self {
        let (snapshot, wild_kinds) = store.latest_of(chunk);
        Self { snapshot, tiles, date: Tick(date.0 - date.0 % 60), source, wild_kinds }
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

type Patches = SmallVec<[Patch; 8]>;

/// Patches of one chunk, which do not overlap. News of a far place goes through a whole village
/// unchanged, so everyone who has only heard of it shares one list.
#[derive(Clone, Debug, Serialize)]
pub struct ChunkBelief {
    pub chunk: Chunk,
    /// If set, overrides the source of every patch, so that the list can be passed on without copying it.
    pub(super) hearsay: Option<Source>,
    pub(super) patches: Arc<[Patch]>,
    /// Equal for two chunk beliefs that have the same snapshot for each tile, so that gossip need not open them.
    #[serde(skip)]
    digest: u32,
    #[serde(skip)]
    pub(super) wild_kinds: u64,
}

impl ChunkBelief {
    /// With more patches than this, some are joined even though their sources differ.
    const FEW_PATCHES: usize = 3;

    pub(super) fn new(chunk: Chunk, patch: Patch) -> Self {
        Self::from_parts(chunk, None, Arc::new([patch]))
    }

    pub fn from_parts(chunk: Chunk, hearsay: Option<Source>, patches: Arc<[Patch]>) -> Self {
        let mut belief = Self { chunk, hearsay, patches, digest: 0, wild_kinds: 0 };
        belief.summarise();
        belief
    }

    pub(super) fn passed_on(&self, source: Source) -> Self {
        Self { hearsay: Some(source), ..self.clone() }
    }

    pub fn patches(&self) -> impl Iterator<Item = Patch> {
        self.patches.iter().map(|&patch| Patch { source: self.hearsay.unwrap_or(patch.source), ..patch })
    }

    /// Shows `nearest` the wild things in it that may be of the `kinds` summarised.
    pub(super) fn search<'a, R>(
        &'a self,
        kinds: u64,
        store: &'a Snapshots,
        nearest: &mut Nearest<R>,
        mut accept: impl FnMut(&'a SeenObject, &'a Patch) -> Verdict<R>,
    ) {
        let patches = || self.patches.iter().filter(|patch| patch.wild_kinds & kinds != 0);
        patches().for_each(|patch| store.prefetch(patch.snapshot));
        // Finding each thing before any is judged lets their memory be fetched all at once.
        let mut things = SmallVec::<[(Pos, &SeenObject, &Patch); 32]>::new();
        for patch in patches() {
            let Some(snapshot) = store.stored.get(patch.snapshot) else { continue };
            for tile in (snapshot.wild_tiles(kinds) & patch.tiles).iter() {
                let at = self.chunk.tile(tile);
                let is_in_range = nearest.from().distance(at) <= nearest.horizon();
                if let Some(thing) = is_in_range.then(|| store.things.get(snapshot.thing_on(tile)?)).flatten()
                {
                    prefetch_one(thing);
                    things.push((at, thing, patch));
                }
            }
        }
        let things = &things[..];
        nearest.offer_all(0..things.len(), |it| things[it].0, |it| accept(things[it].1, things[it].2));
    }

    /// A quick test for gossip: `false` if the two believe the same snapshots for the same tiles.
    pub(super) fn may_add_to(&self, other: &Self) -> bool {
        self.digest != other.digest
    }

    /// Takes in one patch, unless it is known already.
    pub(super) fn learn(&mut self, news: Patch, now: Tick, store: &Snapshots) {
        let is_known = |old: &Patch| {
            (old.snapshot, old.date, old.source) == (news.snapshot, news.date, news.source)
                && !news.tiles.overlaps(&!old.tiles)
        };
        if self.hearsay.is_some() || !self.patches.last().is_some_and(is_known) {
            self.absorb_all([news].into_iter(), now, store);
        }
    }

    /// Whether `told` has anything newer, and whether it is as good everywhere. Of two equal beliefs,
    /// one that was seen is the better.
    fn compare(&self, told: &Self) -> (bool, bool) {
        let tiles_from = |least: usize| {
            told.patches
                .iter()
                .filter(|patch| patch.snapshot.index() >= least)
                .fold(Bits::NONE, |all, patch| all | patch.tiles)
        };
        let has_news = told.patches.iter().any(|patch| {
            !novel_tiles(&self.patches, &Patch { source: Source::TeamMap, ..*patch }).is_empty()
        });
        let is_covered = |own: Patch| {
            !own.tiles.overlaps(&!tiles_from(own.snapshot.index() + usize::from(own.source == Source::Seen)))
        };
        (has_news, has_news && self.patches().all(is_covered))
    }

    /// Takes in whatever is newer in another's belief about the same chunk.
    pub(super) fn hear(&mut self, told: &Self, source: Source, now: Tick, store: &Snapshots) {
        match self.compare(told) {
            (false, _) => {}
            (true, true) => *self = told.passed_on(source),
            (true, false) => {
                self.absorb_all(told.patches.iter().map(|&patch| Patch { source, ..patch }), now, store)
            }
        }
    }

    fn absorb_all(&mut self, news: impl Iterator<Item = Patch>, now: Tick, store: &Snapshots) {
        let mut known: Patches = self.patches().collect();
        news.for_each(|patch| absorb(&mut known, patch, now, store));
        match Arc::get_mut(&mut self.patches) {
            Some(own) if own.len() == known.len() => own.copy_from_slice(&known),
            _ => self.patches = Arc::from(&known[..]),
        }
        self.hearsay = None;
        self.summarise();
    }

    /// For when snapshots have been loaded or renumbered.
    pub(super) fn resummarise(&mut self, store: &Snapshots) {
        if self.patches.iter().any(|patch| patch.wild_kinds != store.wild_kinds(patch.snapshot)) {
            Arc::make_mut(&mut self.patches)
                .iter_mut()
                .for_each(|patch| patch.wild_kinds = store.wild_kinds(patch.snapshot));
        }
        self.summarise();
    }

    fn summarise(&mut self) {
        let digest = |patch: &Patch| {
            let spread = (patch.snapshot.index() as u64 + 1).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            let of_snapshot = (spread ^ spread >> 29).wrapping_mul(0x94d0_49bb_1331_11eb);
            patch.tiles.digest().wrapping_mul(of_snapshot | 1)
        };
        self.digest = (self.patches.iter().map(digest).fold(0, u64::wrapping_add) >> 32) as u32;
        self.wild_kinds = self.patches.iter().fold(0, |kinds, patch| kinds | patch.wild_kinds);
    }
}

/// The tiles of `news` that would replace what `known` says. The newer belief wins; between
/// equals, one's own eyes win over hearsay.
fn novel_tiles(known: &[Patch], news: &Patch) -> Bits {
    let stands = |old: &&Patch| {
        old.snapshot > news.snapshot || (old.snapshot == news.snapshot && news.source != Source::Seen)
    };
    known.iter().filter(stands).fold(news.tiles, |tiles, old| tiles & !old.tiles)
}

/// Lays `news` over the older patches in `known`, and joins patches that agree, to keep the list short.
fn absorb(known: &mut Patches, mut news: Patch, now: Tick, store: &Snapshots) {
    news.tiles = novel_tiles(known, &news);
    if news.tiles.is_empty() {
        return;
    }
    let (taken, before) = (news.tiles, known.len());
    known.retain(|old| {
        old.tiles = old.tiles & !taken;
        if old.tiles.is_empty() || old.source != news.source {
            return !old.tiles.is_empty();
        }
        news.joined(*old, now, store).map(|joined| news = joined).is_none()
    });
    if known.len() >= ChunkBelief::FEW_PATCHES.max(before) {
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

//! Immutable pictures of chunks, shared by everyone who believes them.
//!
//! One bit a tile for each NPC would be 128 KB on a large map, before any contents. Instead a
//! belief names a snapshot, and a thousand NPCs who saw the same wood share one list of its trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::flags::Flags;
use super::{Inventory, Object, ObjectId, SnapshotId, Spot, TeamId, World};
use crate::base::{Bits, Chunk, Facing, Grid, Pages, Pos, Rect, Size, define_id};
use crate::rules::{KindId, Rules};

/// An object as it looks to a passer-by, who cannot see into what a team owns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeenObject {
    pub object: ObjectId,
    pub kind: KindId,
    pub at: Pos,
    pub facing: Facing,
    pub team: Option<TeamId>,
    pub is_site: bool,
    pub holds: Inventory,
    pub flags: Flags,
}

impl SeenObject {
    pub fn of(id: ObjectId, object: &Object) -> Self {
        let (holds, flags) = if object.team.is_none() {
            (object.holds.clone(), object.flags.clone())
        } else {
            Default::default()
        };
        let &Object { kind, at, facing, team, .. } = object;
        Self { object: id, kind, at, facing, team, is_site: object.site.is_some(), holds, flags }
    }

    pub fn spot(&self, rules: &Rules) -> Spot {
        let area = Rect { at: self.at, size: self.facing.turn_size(rules.kinds[self.kind].size) };
        Spot { object: self.object, kind: self.kind, area, facing: self.facing }
    }
}

define_id! { SeenObjectId: u32; }

/// A snapshot's line for one thing. Most things are the same from one snapshot of a chunk to the
/// next, so each is stored once, and the line has only what searches and comparisons need.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "(u8, SeenObjectId)", into = "(u8, SeenObjectId)")]
struct Entry {
    tile: u8,
    thing: SeenObjectId,
    /// These two are copied from the thing, again after a load.
    kind: KindId,
    is_wild: bool,
}

impl From<(u8, SeenObjectId)> for Entry {
    fn from((tile, thing): (u8, SeenObjectId)) -> Self {
        Self { tile, thing, kind: KindId::default(), is_wild: false }
    }
}

impl From<Entry> for (u8, SeenObjectId) {
    fn from(entry: Entry) -> Self {
        (entry.tile, entry.thing)
    }
}

/// What stood in one chunk at one moment. Everyone who believes it shares the one copy.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshot {
    /// In order of tile.
    entries: Arc<[Entry]>,
    #[serde(skip)]
    wild_kinds: u64,
    /// Derived: for each bit of that, the tiles on which such a thing stands.
    #[serde(skip)]
    wild_tiles: Arc<[(u64, Bits)]>,
    /// Derived: the tiles that have an entry. Counting those before one gives its place in the list.
    #[serde(skip)]
    occupied: Bits,
}

/// From each thing's tile and id, in order of tile.
impl FromIterator<(u8, SeenObjectId)> for Snapshot {
    fn from_iter<I: IntoIterator<Item = (u8, SeenObjectId)>>(entries: I) -> Self {
        Self::of(entries.into_iter().map(Entry::from).collect())
    }
}

impl Snapshot {
    /// Each thing's tile and id, in order of tile.
    pub(super) fn things(&self) -> impl Iterator<Item = (u8, SeenObjectId)> {
        self.entries.iter().map(|&entry| entry.into())
    }

    fn of(entries: Arc<[Entry]>) -> Self {
        let mut wild = smallvec::SmallVec::<[(u64, Bits); 8]>::new();
        for entry in entries.iter().filter(|entry| entry.is_wild) {
            let (bit, tile) = (entry.kind.summary_bit(), entry.tile.into());
            match wild.iter_mut().find(|(known, _)| *known == bit) {
                Some((_, tiles)) => tiles.insert(tile),
                None => wild.push((bit, Bits::only(tile))),
            }
        }
        Self {
            wild_kinds: wild.iter().fold(0, |kinds, (bit, _)| kinds | bit),
            wild_tiles: wild[..].into(),
            occupied: entries.iter().map(|entry| usize::from(entry.tile)).collect(),
            entries,
        }
    }
}

/// The newest snapshot of one chunk.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Latest {
    pub snapshot: Option<SnapshotId>,
    /// The tiles that have changed since.
    pub changed: Bits,
    #[serde(skip)]
    pub wild_kinds: u64,
}

/// Of two snapshots of one chunk, the one with the higher id is the newer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Snapshots {
    pub(super) stored: Pages<SnapshotId, Snapshot>,
    pub(super) things: Pages<SeenObjectId, SeenObject>,
    /// By chunk. A new one is made only when someone looks at a chunk that has changed.
    latest: Grid<Latest>,
}

impl Snapshots {
    pub(super) fn new(map: Size) -> Self {
        Self {
            stored: Pages::default(),
            things: Pages::default(),
            latest: Grid::filled(Chunk::count(map), Latest::default()),
        }
    }

    pub fn from_parts(
        stored: Pages<SnapshotId, Snapshot>,
        things: Pages<SeenObjectId, SeenObject>,
        latest: Grid<Latest>,
    ) -> Self {
        Self { stored, things, latest }
    }

    fn entries(&self, id: SnapshotId) -> &[Entry] {
        self.stored.get(id).map_or(&[], |snapshot| &snapshot.entries)
    }

    fn entry_on(&self, id: SnapshotId, tile: usize) -> Option<Entry> {
        let snapshot = self.stored.get(id).filter(|it| it.occupied.contains(tile))?;
        snapshot.entries.get(snapshot.occupied.count_below(tile)).copied()
    }

    pub fn thing_on(&self, id: SnapshotId, tile: usize) -> Option<&SeenObject> {
        self.things.get(self.entry_on(id, tile)?.thing)
    }

    /// The tiles with a wild thing that may be of the `kinds` summarised.
    pub(super) fn wild_tiles(&self, id: SnapshotId, kinds: u64) -> Bits {
        let by_kind = self.stored.get(id).map_or(&[][..], |it| &it.wild_tiles);
        by_kind.iter().filter(|(kind, _)| kind & kinds != 0).fold(Bits::NONE, |all, &(_, tiles)| all | tiles)
    }

    /// Whether two snapshots show the same on `tiles`.
    pub(super) fn agree(&self, first: SnapshotId, second: SnapshotId, tiles: Bits) -> bool {
        if first == second {
            return true;
        }
        let [first, second] = [first, second].map(|id| self.stored.get(id));
        let [before, after] = [first, second].map(|it| it.map_or(Bits::NONE, |it| it.occupied));
        let [first, second] = [first, second].map(|it| it.map_or(&[][..], |it| &it.entries));
        let is_shown = |entry: &&Entry| tiles.contains(entry.tile.into());
        if before == after {
            // Most changes are to a thing that stays where it is, and then the two lists line up.
            return first.iter().zip(second).all(|(old, new)| old.thing == new.thing || !is_shown(&old));
        }
        before & tiles == after & tiles && first.iter().filter(is_shown).eq(second.iter().filter(is_shown))
    }

    pub fn contains(&self, id: SnapshotId) -> bool {
        self.stored.get(id).is_some()
    }

    pub fn bytes(&self) -> usize {
        let lists: usize = self
            .stored
            .iter()
            .map(|(_, snapshot)| size_of_val(&*snapshot.entries) + size_of_val(&*snapshot.wild_tiles))
            .sum();
        lists + self.stored.bytes() + self.things.bytes()
    }

    /// A summary, made of [`KindId::summary_bit`].
    pub(super) fn wild_kinds(&self, id: SnapshotId) -> u64 {
        self.stored.get(id).map_or(0, |snapshot| snapshot.wild_kinds)
    }

    pub(super) fn outdate(&mut self, at: Pos) {
        self.latest[Chunk::of(at).cell()].changed.insert(Chunk::bit(at));
    }

    /// With its [`Self::wild_kinds`]. [`World::update_snapshot`] brings it up to date.
    pub(super) fn latest_of(&self, chunk: Chunk) -> (SnapshotId, u64) {
        let latest = &self.latest[chunk.cell()];
        (latest.snapshot.unwrap_or_default(), latest.wild_kinds)
    }

    pub(super) fn prefetch(&self, id: SnapshotId) {
        self.stored.prefetch(id);
    }

    /// Whether every id in it leads somewhere, as may not be so after reading a damaged file.
    pub(super) fn is_whole(&self, map: Size) -> bool {
        let mut entries = self.stored.iter().flat_map(|(_, snapshot)| snapshot.entries.iter());
        self.latest.covers(Chunk::count(map))
            && self.stored.iter().all(|(_, snapshot)| snapshot.entries.is_sorted_by(|a, b| a.tile < b.tile))
            && entries.all(|entry| self.things.get(entry.thing).is_some())
            && self.latest.cells().iter().filter_map(|latest| latest.snapshot).all(|id| self.contains(id))
    }

    /// Copies again what entries and summaries have from the things, after those are loaded or renumbered.
    pub(super) fn resummarise(&mut self) {
        let Self { stored, things, latest } = self;
        for snapshot in stored.rows_mut() {
            for entry in Arc::make_mut(&mut snapshot.entries) {
                if let Some(thing) = things.get(entry.thing) {
                    (entry.kind, entry.is_wild) = (thing.kind, thing.team.is_none());
                }
            }
            *snapshot = Snapshot::of(Arc::clone(&snapshot.entries));
        }
        for latest in latest.cells_mut() {
            latest.wild_kinds = latest.snapshot.and_then(|id| stored.get(id)).map_or(0, |it| it.wild_kinds);
        }
    }

    /// The last snapshot with these things on its `changed` tiles.
    fn take(&mut self, chunk: Chunk, changed: Bits, things: SmallVec<[SeenObject; 2]>) {
        let before = self.latest[chunk.cell()].snapshot.map_or(&[][..], |id| self.entries(id));
        let mut entries: SmallVec<[Entry; 256]> = SmallVec::from_slice(before);
        entries.retain(|entry| !changed.contains(entry.tile.into()));
        for thing in things {
            let (tile, kind, is_wild) = (Chunk::bit(thing.at) as u8, thing.kind, thing.team.is_none());
            let entry = Entry { tile, kind, is_wild, thing: self.things.insert(thing) };
            entries.insert(entries.partition_point(|other| other.tile < tile), entry);
        }
        let id = self.stored.insert(Snapshot::of(Arc::from(&entries[..])));
        self.latest[chunk.cell()] =
            Latest { snapshot: Some(id), changed: Bits::NONE, wild_kinds: self.wild_kinds(id) };
    }
}

impl World {
    /// Makes sure that there is a snapshot of the chunk as it is now.
    pub fn update_snapshot(&mut self, chunk: Chunk) {
        let changed = match self.state.snapshots.latest[chunk.cell()] {
            Latest { snapshot: Some(_), changed, .. } if changed.is_empty() => return,
            Latest { snapshot: Some(_), changed, .. } => changed,
            Latest { snapshot: None, .. } => Bits::ALL,
        };
        let places = changed.iter().map(|tile| chunk.tile(tile));
        let standing = places.filter_map(|at| self.object_at(at).filter(|(_, object)| object.at == at));
        let things = standing.map(|(id, object)| SeenObject::of(id, object)).collect();
        self.state.snapshots.take(chunk, changed, things);
    }

    /// Drops the snapshots that no one believes any more, and the things that only they showed.
    pub fn sweep_snapshots(&mut self) {
        let (Snapshots { stored, things, latest }, npcs, teams) =
            (&mut self.state.snapshots, &self.state.npcs, &self.state.teams);
        let map_beliefs = npcs
            .present()
            .iter()
            .map(|npc| &npc.knowledge.map_belief)
            .chain(teams.values().flat_map(|team| team.map.map_beliefs()));
        let believed = map_beliefs.flat_map(|map_belief| map_belief.patches()).map(|patch| patch.snapshot);
        stored.keep_only(believed.chain(latest.cells().iter().filter_map(|latest| latest.snapshot)));
        things.keep_only(
            stored.iter().flat_map(|(_, snapshot)| snapshot.entries.iter().map(|entry| entry.thing)),
        );
    }
}

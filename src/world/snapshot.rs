//! Immutable pictures of chunks, shared by everyone who believes them.
//!
//! One bit a tile for each NPC would be 128 KB on a large map, before any contents. Instead a
//! belief names a snapshot, and a thousand NPCs who saw the same wood share one list of its trees.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use serde::Serialize;
use smallvec::SmallVec;

use super::flags::Flags;
use super::object::is_default;
use super::{Inventory, Object, ObjectId, SnapshotId, Spot, TeamId, World};
use crate::base::{Bits, Chunk, Facing, Footprint, Grid, Pages, Pos, Rect, Size, define_id};
use crate::rules::{KindId, Rules};

/// An object as it looks to a passer-by, who cannot see into what a team owns.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct SeenObject {
    pub object: ObjectId,
    pub kind: KindId,
    pub at: Pos,
    pub facing: Facing,
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<TeamId>,
    #[serde(skip_serializing_if = "is_default")]
    pub is_site: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub holds: Inventory,
    #[serde(skip_serializing_if = "is_default")]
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

/// What stood in one chunk at one moment. Everyone who believes it shares the one copy. Most things are the
/// same from one snapshot of a chunk to the next, so each is stored once and named here.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(into = "Vec<Entry>")]
pub struct Snapshot {
    /// In order of tile.
    things: Arc<[SeenObjectId]>,
    outline: Arc<Outline>,
}

/// A tile, and the thing on it.
type Entry = (u8, SeenObjectId);

/// Where a snapshot's things stand. Most changes move nothing, so a run of snapshots shares one of these.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct Outline {
    /// Counting those before a tile gives its thing's place in the list.
    occupied: Bits,
    /// Derived: a summary of the kinds that are wild here, and for each bit of that in turn, their tiles.
    wild_kinds: u64,
    wild_tiles: Vec<(u64, Bits)>,
}

impl Outline {
    fn add(&mut self, tile: usize, thing: &SeenObject) {
        self.occupied.insert(tile);
        if thing.team.is_none() {
            let kind = thing.kind.summary_bit();
            self.wild_kinds |= kind;
            match self.wild_tiles.binary_search_by_key(&kind, |&(known, _)| known) {
                Ok(place) => self.wild_tiles[place].1.insert(tile),
                Err(place) => self.wild_tiles.insert(place, (kind, Bits::only(tile))),
            }
        }
    }

    fn without(&self, tiles: Bits) -> Self {
        let left = self.wild_tiles.iter().map(|&(kind, own)| (kind, own & !tiles));
        let wild_tiles = Vec::from_iter(left.filter(|(_, own)| !own.is_empty()));
        let wild_kinds = wild_tiles.iter().fold(0, |kinds, (kind, _)| kinds | kind);
        Self { occupied: self.occupied & !tiles, wild_kinds, wild_tiles }
    }
}

impl From<Vec<Entry>> for Snapshot {
    fn from(mut entries: Vec<Entry>) -> Self {
        entries.sort_unstable();
        let occupied = entries.iter().map(|&(tile, _)| usize::from(tile)).collect();
        Self {
            things: entries.iter().map(|&(_, thing)| thing).collect(),
            outline: Arc::new(Outline { occupied, ..Outline::default() }),
        }
    }
}

impl From<Snapshot> for Vec<Entry> {
    fn from(snapshot: Snapshot) -> Self {
        snapshot.entries().collect()
    }
}

impl Snapshot {
    /// In order of tile.
    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.outline.occupied.iter().map(|tile| tile as u8).zip(self.things.iter().copied())
    }

    /// The tiles with a wild thing that may be of the `kinds` summarised.
    pub(super) fn wild_tiles(&self, kinds: u64) -> Bits {
        let sought = self.outline.wild_tiles.iter().filter(|(kind, _)| kind & kinds != 0);
        sought.fold(Bits::NONE, |all, &(_, tiles)| all | tiles)
    }

    pub(super) fn thing_on(&self, tile: usize) -> Option<SeenObjectId> {
        let occupied = &self.outline.occupied;
        self.things.get(occupied.contains(tile).then(|| occupied.count_below(tile))?).copied()
    }
}

/// The newest snapshot of one chunk.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Latest {
    pub snapshot: Option<SnapshotId>,
    /// The tiles that have changed since.
    pub changed: Bits,
    #[serde(skip)]
    pub wild_kinds: u64,
}

/// Of two snapshots of one chunk, the one with the higher id is the newer.
#[derive(Clone, Debug, Serialize)]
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

    pub fn thing_on(&self, id: SnapshotId, tile: usize) -> Option<&SeenObject> {
        self.things.get(self.stored.get(id)?.thing_on(tile)?)
    }

    /// Whether two snapshots show the same on `tiles`.
    pub(super) fn agree(&self, first: SnapshotId, second: SnapshotId, tiles: Bits) -> bool {
        if first == second {
            return true;
        }
        let Some((first, second)) = self.stored.get(first).zip(self.stored.get(second)) else { return false };
        let (before, after) = (first.outline.occupied, second.outline.occupied);
        if before == after {
            // Most changes are to a thing that stays where it is, and then the two lists line up.
            let mut lined_up = first.things.iter().zip(second.things.iter()).zip(before.iter());
            return lined_up.all(|((old, new), tile)| old == new || !tiles.contains(tile));
        }
        let is_shown = |&(tile, _): &Entry| tiles.contains(tile.into());
        before & tiles == after & tiles
            && first.entries().filter(is_shown).eq(second.entries().filter(is_shown))
    }

    pub fn contains(&self, id: SnapshotId) -> bool {
        self.stored.get(id).is_some()
    }

    pub(super) fn measure(&self, footprint: &mut Footprint) {
        self.things.measure(footprint, |_, _| {});
        self.stored.measure(footprint, |snapshot, footprint| {
            footprint.add_shared(&snapshot.things);
            if footprint.add_shared(&snapshot.outline) {
                footprint.add(&snapshot.outline.wild_tiles);
            }
        });
    }

    /// The wild kinds in a snapshot, as a union of [`KindId::summary_bit`].
    pub(super) fn wild_kinds(&self, id: SnapshotId) -> u64 {
        self.stored.get(id).map_or(0, |snapshot| snapshot.outline.wild_kinds)
    }

    pub(super) fn outdate(&mut self, at: Pos) {
        self.latest[Chunk::of(at).cell()].changed.insert(Chunk::bit(at));
    }

    /// A chunk's newest snapshot and its wild kinds. Call [`World::update_snapshot`] first.
    pub(super) fn latest_of(&self, chunk: Chunk) -> (SnapshotId, u64) {
        let latest = &self.latest[chunk.cell()];
        (latest.snapshot.unwrap_or_default(), latest.wild_kinds)
    }

    pub(super) fn prefetch(&self, id: SnapshotId) {
        self.stored.prefetch(id);
    }

    /// Whether every id in it leads somewhere, as may not be so after reading a damaged file.
    pub(super) fn is_whole(&self, map: Size) -> bool {
        let is_sound = |snapshot: &Snapshot| {
            snapshot.things.len() == snapshot.outline.occupied.count()
                && snapshot.things.iter().all(|&thing| self.things.get(thing).is_some())
        };
        self.latest.covers(Chunk::count(map))
            && self.stored.iter().all(|(_, snapshot)| is_sound(snapshot))
            && self.latest.cells().iter().filter_map(|latest| latest.snapshot).all(|id| self.contains(id))
    }

    /// Works out the outlines again, after the things are loaded or renumbered.
    pub(super) fn resummarise(&mut self) {
        let (Self { stored, things, latest }, mut outlines) = (self, FxHashSet::<Arc<Outline>>::default());
        for snapshot in stored.rows_mut() {
            let mut outline = Outline { occupied: snapshot.outline.occupied, ..Outline::default() };
            for (tile, thing) in snapshot.entries().filter_map(|(tile, id)| Some((tile, things.get(id)?))) {
                outline.add(tile.into(), thing);
            }
            snapshot.outline = outlines.get(&outline).cloned().unwrap_or_else(|| Arc::new(outline));
            outlines.insert(Arc::clone(&snapshot.outline));
        }
        for latest in latest.cells_mut() {
            latest.wild_kinds =
                latest.snapshot.and_then(|id| stored.get(id)).map_or(0, |it| it.outline.wild_kinds);
        }
    }

    /// Makes a chunk's next snapshot: a copy of the latest, with `things` in place of what was on the `changed`
    /// tiles.
    fn take(&mut self, chunk: Chunk, changed: Bits, things: SmallVec<[SeenObject; 2]>) {
        let latest = self.latest[chunk.cell()].snapshot.and_then(|id| self.stored.get(id));
        let before = latest.cloned().unwrap_or_default();
        let kept = before.entries().filter(|&(tile, _)| !changed.contains(tile.into()));
        let mut ids = SmallVec::<[SeenObjectId; 256]>::from_iter(kept.map(|(_, id)| id));
        let mut outline = before.outline.without(changed);
        for thing in things {
            let tile = Chunk::bit(thing.at);
            outline.add(tile, &thing);
            ids.insert(outline.occupied.count_below(tile), self.things.insert(thing));
        }
        let outline = if outline == *before.outline { before.outline } else { Arc::new(outline) };
        let id = self.stored.insert(Snapshot { things: Arc::from(&ids[..]), outline });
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
        things.keep_only(stored.iter().flat_map(|(_, snapshot)| snapshot.things.iter().copied()));
    }
}

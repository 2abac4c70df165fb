//! Immutable pictures of chunks, shared by everyone who believes them.
//!
//! One bit a tile for each NPC would be 128 KB on a large map, before any contents. Instead a
//! belief names a snapshot, and a thousand NPCs who saw the same wood share one list of its trees.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Inventory, Object, ObjectId, SnapshotId, Spot, TeamId, World};
use crate::base::{Bits, Chunk, Facing, Grid, Id, Pages, Pos, Rect, Size};
use crate::rules::{KindId, Rules};

/// An object as it looks to a passer-by, who cannot see into what a team owns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thing {
    pub object: ObjectId,
    pub kind: KindId,
    pub at: Pos,
    pub facing: Facing,
    pub team: Option<TeamId>,
    pub is_site: bool,
    pub holds: Inventory,
}

impl Thing {
    pub fn of(id: ObjectId, object: &Object) -> Self {
        let holds = if object.team.is_none() { object.holds.clone() } else { Inventory::default() };
        let &Object { kind, at, facing, team, .. } = object;
        Self { object: id, kind, at, facing, team, is_site: object.site.is_some(), holds }
    }

    pub fn spot(&self, rules: &Rules) -> Spot {
        let area = Rect { at: self.at, size: self.facing.turn_size(rules.kinds[self.kind].size) };
        Spot { object: self.object, kind: self.kind, area, facing: self.facing }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Snapshot {
    things: Arc<[Thing]>,
    wild_kinds: u64,
}

/// Of two snapshots of one chunk, the one with the higher id is the newer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshots {
    stored: Pages<SnapshotId, Snapshot>,
    /// By chunk. A new one is made only when someone looks at a chunk that has changed.
    current: Grid<Option<SnapshotId>>,
}

impl Snapshots {
    pub(super) fn new(map: Size) -> Self {
        Self { stored: Pages::default(), current: Grid::filled(Chunk::count(map), None) }
    }

    /// The things of a snapshot that stand on `tiles`.
    pub fn things(&self, id: SnapshotId, tiles: Bits) -> impl Iterator<Item = &Thing> {
        let all = self.stored.get(id).map_or(&[][..], |snapshot| &snapshot.things);
        all.iter().filter(move |thing| tiles.contains(Chunk::bit(thing.at)))
    }

    pub fn contains(&self, id: SnapshotId) -> bool {
        self.stored.get(id).is_some()
    }

    #[cfg(feature = "internals")]
    pub fn bytes(&self) -> usize {
        self.stored.iter().map(|(_, snapshot)| size_of::<Snapshot>() + size_of_val(&*snapshot.things)).sum()
    }

    /// A summary, made of [`KindId::summary_bit`].
    pub(super) fn wild_kinds(&self, id: SnapshotId) -> u64 {
        self.stored.get(id).map_or(0, |snapshot| snapshot.wild_kinds)
    }

    pub(super) fn outdate(&mut self, at: Pos) {
        self.current[Chunk::of(at).cell()] = None;
    }
}

impl World {
    /// A snapshot of the chunk as it is now.
    pub fn snapshot_of(&mut self, chunk: Chunk) -> SnapshotId {
        if let Some(current) = self.state.snapshots.current[chunk.cell()] {
            return current;
        }
        let standing =
            chunk.area().tiles().filter_map(|at| self.object_at(at).filter(|(_, object)| object.at == at));
        let things: Arc<[Thing]> = standing.map(|(id, object)| Thing::of(id, object)).collect();
        let wild_kinds = things
            .iter()
            .filter(|thing| thing.team.is_none())
            .fold(0, |kinds, thing| kinds | thing.kind.summary_bit());
        let id = self.state.snapshots.stored.insert(Snapshot { things, wild_kinds });
        self.state.snapshots.current[chunk.cell()] = Some(id);
        id
    }

    /// Drops the snapshots that no one believes any more.
    pub fn sweep_snapshots(&mut self) {
        let state = &mut self.state;
        let mut believed = vec![0u64; state.snapshots.stored.issued().div_ceil(64)];
        let atlases = state
            .npcs
            .values()
            .map(|npc| &npc.knowledge.atlas)
            .chain(state.teams.values().map(|team| &team.map));
        let current = state.snapshots.current.cells().iter().flatten().copied();
        for id in atlases.flat_map(|atlas| atlas.patches()).map(|patch| patch.snapshot).chain(current) {
            believed[id.index() / 64] |= 1 << (id.index() % 64);
        }
        let stored = state.snapshots.stored.iter().map(|(id, _)| id);
        for id in
            stored.filter(|id| believed[id.index() / 64] >> (id.index() % 64) & 1 == 0).collect::<Vec<_>>()
        {
            state.snapshots.stored.remove(id);
        }
    }
}

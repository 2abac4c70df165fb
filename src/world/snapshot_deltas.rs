//! Snapshots packed for a save. Each differs from the last of its chunk by a thing or two, so only that is written.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::snapshot::SeenObjectId;
use super::{Snapshot, SnapshotId, Snapshots};
use crate::base::{Chunk, Id, Pages};

/// A few bytes can stand for a whole snapshot, so what they may unpack to has a limit of its own.
const MOST_ENTRIES: usize = 100_000_000;

#[derive(Debug, Default, Serialize)]
pub struct SnapshotDeltas {
    /// For each id that has been issued and is still in use, how many ids back its base is, or 0 if it has none.
    pub bases: Vec<Option<u32>>,
    /// For each of those in use, on how many tiles it differs from its base.
    pub lengths: Vec<u16>,
    /// These two have a row for each such tile.
    pub tiles: Vec<u8>,
    pub things: Vec<Option<SeenObjectId>>,
}

impl SnapshotDeltas {
    pub fn of(store: &Snapshots) -> Self {
        let (mut deltas, mut latest) = (Self::default(), FxHashMap::<Chunk, usize>::default());
        let stored = |id: usize| store.stored.get(SnapshotId::from_index(id));
        for id in 0..store.stored.issued() {
            let Some(snapshot) = stored(id) else {
                deltas.bases.push(None);
                continue;
            };
            let first = snapshot.entries().next().and_then(|(_, thing)| store.things.get(thing));
            let base = first.and_then(|thing| latest.insert(Chunk::of(thing.at), id));
            let [old, new] = [base.and_then(stored), Some(snapshot)].map(|it| {
                let mut by_tile = [None; 256];
                it.into_iter()
                    .flat_map(Snapshot::entries)
                    .for_each(|(tile, thing)| by_tile[usize::from(tile)] = Some(thing));
                by_tile
            });
            let before = deltas.tiles.len();
            for tile in (0..=u8::MAX).filter(|&tile| old[usize::from(tile)] != new[usize::from(tile)]) {
                deltas.tiles.push(tile);
                deltas.things.push(new[usize::from(tile)]);
            }
            deltas.bases.push(Some(base.map_or(0, |base| (id - base) as u32)));
            deltas.lengths.push((deltas.tiles.len() - before) as u16);
        }
        deltas
    }

    /// Rebuilds the snapshots, or returns `None` if the columns do not fit together.
    pub fn unpack(self) -> Option<Pages<SnapshotId, Snapshot>> {
        let mut stored = Pages::<SnapshotId, Snapshot>::from_rows(std::iter::empty(), self.bases.len());
        let (mut lengths, mut changes) = (self.lengths.into_iter(), self.tiles.into_iter().zip(self.things));
        let mut room = MOST_ENTRIES;
        for (id, back) in self.bases.into_iter().enumerate().filter_map(|(id, back)| Some((id, back?))) {
            let base = match back {
                0 => None,
                _ => Some(stored.get(SnapshotId::from_index(id.checked_sub(back as usize)?))?),
            };
            let mut things = Vec::from_iter(base.into_iter().flat_map(Snapshot::entries));
            for _ in 0..lengths.next()? {
                let (tile, thing) = changes.next()?;
                let place = things.partition_point(|&(other, _)| other < tile);
                let replaced = usize::from(things.get(place).is_some_and(|&(other, _)| other == tile));
                things.splice(place..place + replaced, thing.map(|thing| (tile, thing)));
            }
            room = room.checked_sub(things.len())?;
            stored.put(SnapshotId::from_index(id), Snapshot::from(things));
        }
        Some(stored)
    }
}

//! The team map, which forgets nothing.

use serde::Serialize;

use super::{ChunkBelief, MapBelief, NpcId, Snapshots, Source};
use crate::base::{Chunk, Pos, Rect, Tick};

/// One map belief for each row of chunks. A single list for a large world would be too long to insert into.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TeamMap(Vec<MapBelief>);

impl TeamMap {
    pub fn from_rows(rows: Vec<MapBelief>) -> Self {
        Self(rows)
    }

    pub fn copy_in(&mut self, known: &MapBelief, writer: NpcId, now: Tick, store: &Snapshots) {
        for chunks in known.chunks().chunk_by(|a, b| a.chunk.cell().y == b.chunk.cell().y) {
            let row = chunks[0].chunk.cell().y as usize;
            self.0.resize_with(self.0.len().max(row + 1), MapBelief::default);
            self.0[row].hear(chunks.iter(), Source::Told(writer), now, store);
        }
    }

    /// The part that would hold this place.
    pub fn belief_at(&self, at: Pos) -> Option<&MapBelief> {
        self.0.get(Chunk::of(at).cell().y as usize)
    }

    pub fn map_beliefs(&self) -> impl Iterator<Item = &MapBelief> {
        self.0.iter()
    }

    pub(super) fn map_beliefs_mut(&mut self) -> impl Iterator<Item = &mut MapBelief> {
        self.0.iter_mut()
    }

    /// `within` is counted in chunks.
    pub(super) fn excerpt(&self, within: Rect) -> impl Iterator<Item = &ChunkBelief> {
        let rows =
            self.0.iter().zip(0..).filter(move |&(_, row)| (within.at.y..=within.last().y).contains(&row));
        rows.flat_map(move |(map_belief, row)| {
            map_belief.between(Pos::new(within.at.x, row), Pos::new(within.last().x, row))
        })
    }
}

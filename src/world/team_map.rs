//! The team map, which forgets nothing.

use serde::{Deserialize, Serialize};

use super::{Atlas, NpcId, Sheet, Snapshots, Source};
use crate::base::{Chunk, Pos, Rect, Tick};

/// One atlas for each row of chunks. A single list for a large world would be too long to insert into.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TeamMap(Vec<Atlas>);

impl TeamMap {
    pub fn from_rows(rows: Vec<Atlas>) -> Self {
        Self(rows)
    }

    pub fn copy_in(&mut self, known: &Atlas, writer: NpcId, now: Tick, store: &Snapshots) {
        for sheets in known.sheets().chunk_by(|a, b| a.chunk.cell().y == b.chunk.cell().y) {
            let row = sheets[0].chunk.cell().y as usize;
            self.0.resize_with(self.0.len().max(row + 1), Atlas::default);
            self.0[row].hear(sheets.iter(), Source::Told(writer), now, store);
        }
    }

    /// The part that would hold this place.
    pub fn atlas_at(&self, at: Pos) -> Option<&Atlas> {
        self.0.get(Chunk::of(at).cell().y as usize)
    }

    pub fn atlases(&self) -> impl Iterator<Item = &Atlas> {
        self.0.iter()
    }

    pub(super) fn atlases_mut(&mut self) -> impl Iterator<Item = &mut Atlas> {
        self.0.iter_mut()
    }

    /// `within` is counted in chunks.
    pub(super) fn excerpt(&self, within: Rect) -> impl Iterator<Item = &Sheet> {
        let rows =
            self.0.iter().zip(0..).filter(move |&(_, row)| (within.at.y..=within.last().y).contains(&row));
        rows.flat_map(move |(atlas, row)| {
            atlas.between(Pos::new(within.at.x, row), Pos::new(within.last().x, row))
        })
    }
}

//! The team map, which forgets nothing.

use serde::{Deserialize, Serialize};

use super::{Atlas, Patch, Snapshots};
use crate::base::{Chunk, Pos, Rect, Tick};

/// One atlas for each row of chunks. A single list for a large world would be too long to insert into.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TeamMap(Vec<Atlas>);

impl TeamMap {
    pub fn learn(&mut self, patch: Patch, now: Tick, store: &Snapshots) {
        let row = patch.chunk.cell().y as usize;
        self.0.resize_with(self.0.len().max(row + 1), Atlas::default);
        self.0[row].learn(patch, now, store);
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
    pub fn excerpt(&self, within: Rect) -> Atlas {
        let rows = self.0.iter().zip(0..).filter(|&(_, row)| (within.at.y..=within.last().y).contains(&row));
        let spans = rows
            .map(|(atlas, row)| atlas.between(Pos::new(within.at.x, row), Pos::new(within.last().x, row)));
        Atlas::from_sorted(spans.collect::<Vec<_>>().concat())
    }
}

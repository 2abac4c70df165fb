//! Everyone who has ever been in the world. The dead and the departed keep their ids and their
//! records, but apart from the living, so that they cost a tick nothing.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use serde::{Serialize, Serializer};

use super::{Npc, NpcId};
use crate::base::Id;

#[derive(Clone, Copy, Debug)]
enum Row {
    Present(u32),
    Departed(u32),
}

/// All but the living are shared between clones.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    /// In order of id. Whoever dies stays here until [`Self::retire`], so a loop can go on over them.
    present: Vec<Npc>,
    present_ids: Arc<Vec<NpcId>>,
    departed: Arc<Vec<Arc<Npc>>>,
    /// By id.
    rows_by_id: Arc<Vec<Row>>,
}

impl Roster {
    pub fn push(&mut self, npc: Npc) -> NpcId {
        let id = NpcId::from_index(self.len());
        let place = self.file(id, npc);
        Arc::make_mut(&mut self.rows_by_id).push(place);
        id
    }

    fn file(&mut self, id: NpcId, npc: Npc) -> Row {
        if npc.is_alive() {
            self.present.push(npc);
            Arc::make_mut(&mut self.present_ids).push(id);
            Row::Present(self.present.len() as u32 - 1)
        } else {
            Arc::make_mut(&mut self.departed).push(Arc::new(npc));
            Row::Departed(self.departed.len() as u32 - 1)
        }
    }

    /// Moves those who have died or left out of the way of the tick.
    pub fn retire(&mut self) {
        let Some(first) = self.present.iter().position(|npc| !npc.is_alive()) else { return };
        let ids = Arc::make_mut(&mut self.present_ids).split_off(first);
        for (id, npc) in ids.into_iter().zip(self.present.split_off(first)) {
            Arc::make_mut(&mut self.rows_by_id)[id.index()] = self.file(id, npc);
        }
    }

    /// How many there have ever been.
    pub fn len(&self) -> usize {
        self.rows_by_id.len()
    }

    pub fn get(&self, id: NpcId) -> Option<&Npc> {
        (id.index() < self.len()).then(|| &self[id])
    }

    /// Everyone there has ever been, in order of id. A tick should never need this.
    pub fn everyone(&self) -> impl Iterator<Item = (NpcId, &Npc)> + Clone {
        (0..self.len()).map(NpcId::from_index).map(|id| (id, &self[id]))
    }

    /// Everyone there has ever been, in no fixed order.
    pub fn everyone_mut(&mut self) -> impl Iterator<Item = &mut Npc> {
        self.present.iter_mut().chain(Arc::make_mut(&mut self.departed).iter_mut().map(Arc::make_mut))
    }

    /// The living, and anyone who has died since the tick began, in order of id.
    pub fn present(&self) -> &[Npc] {
        &self.present
    }

    pub fn present_mut(&mut self) -> &mut [Npc] {
        &mut self.present
    }

    /// The ids of [`Self::present`]. This does not borrow the roster, so a loop may change NPCs as it goes.
    pub fn present_ids(&self) -> impl Iterator<Item = NpcId> + use<> {
        let ids = Arc::clone(&self.present_ids);
        (0..ids.len()).map(move |place| ids[place])
    }

    pub fn living(&self) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.present_ids.iter().copied().zip(&self.present).filter(|(_, npc)| npc.is_alive())
    }

    /// Those of these ids who are present, to be changed at once. The ids must rise.
    pub fn several_mut(
        &mut self,
        ids: impl IntoIterator<Item = NpcId>,
    ) -> impl Iterator<Item = (NpcId, &mut Npc)> {
        let (rows_by_id, mut rows, mut next) = (&self.rows_by_id, self.present.iter_mut(), 0);
        ids.into_iter().filter_map(move |id| {
            let Row::Present(place) = rows_by_id[id.index()] else { return None };
            let skipped = place - std::mem::replace(&mut next, place + 1);
            Some((id, rows.nth(skipped as usize)?))
        })
    }
}

impl Index<NpcId> for Roster {
    type Output = Npc;

    #[inline]
    fn index(&self, id: NpcId) -> &Npc {
        match self.rows_by_id[id.index()] {
            Row::Present(place) => &self.present[place as usize],
            Row::Departed(place) => &self.departed[place as usize],
        }
    }
}

impl IndexMut<NpcId> for Roster {
    #[inline]
    fn index_mut(&mut self, id: NpcId) -> &mut Npc {
        match self.rows_by_id[id.index()] {
            Row::Present(place) => &mut self.present[place as usize],
            Row::Departed(place) => self.departed_mut(place),
        }
    }
}

impl Roster {
    #[cold]
    fn departed_mut(&mut self, place: u32) -> &mut Npc {
        Arc::make_mut(&mut Arc::make_mut(&mut self.departed)[place as usize])
    }
}

impl FromIterator<Npc> for Roster {
    fn from_iter<I: IntoIterator<Item = Npc>>(npcs: I) -> Self {
        let mut roster = Self::default();
        for npc in npcs {
            roster.push(npc);
        }
        roster
    }
}

/// As one list in order of id, so that neither a save nor a hash depends on who has been retired yet.
impl Serialize for Roster {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.everyone().map(|(_, npc)| npc))
    }
}

//! Who is near a place. Rebuilt at the start of every tick, which costs less than keeping it up.

use super::{NpcId, World};
use crate::base::{Grid, Id, Pos, Rect, Size};

const CELL: i32 = 8;

/// A linked list of NPCs for each cell of the map.
#[derive(Clone, Debug)]
pub struct Crowd {
    first: Grid<Option<NpcId>>,
    next: Vec<Option<NpcId>>,
    /// Where each NPC stood when this was built.
    places: Vec<Pos>,
}

fn cell_of(at: Pos) -> Pos {
    Pos::new(at.x.div_euclid(CELL), at.y.div_euclid(CELL))
}

impl Crowd {
    pub fn new(map: Size) -> Self {
        let first = Grid::filled(Size::new(map.width / CELL + 1, map.height / CELL + 1), None);
        Self { first, next: Vec::new(), places: Vec::new() }
    }

    pub fn rebuild(&mut self, world: &World) {
        self.places.drain(..).for_each(|at| self.first[cell_of(at)] = None);
        self.next.clear();
        for (id, npc) in world.state.npcs.iter() {
            self.places.push(npc.at);
            self.next.push(if npc.is_alive() { self.first[cell_of(npc.at)].replace(id) } else { None });
        }
    }

    /// Those who began this tick alive and within `steps` of `at`, and where they stood.
    pub fn near(&self, at: Pos, steps: u32) -> impl Iterator<Item = (NpcId, Pos)> {
        let area = Rect::tile(at).grown(steps as i32);
        let cells = Rect::spanning(cell_of(area.at), cell_of(area.last())).clipped(self.first.size()).tiles();
        let everyone =
            cells.flat_map(|cell| std::iter::successors(self.first[cell], |id| self.next[id.index()]));
        everyone.map(|id| (id, self.places[id.index()])).filter(move |&(_, place)| place.steps(at) <= steps)
    }
}

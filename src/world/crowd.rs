//! Who is near a place, and how they look. Rebuilt at the start of every tick, which costs less than
//! keeping it up, and lets everyone look around at once without touching anyone else.

use rustc_hash::FxHashMap;

use super::throng::{CELL, Throng};
use super::{Npc, NpcId, Sighting, Source, World};
use crate::base::{Grid, Id, Pos, Rect, Size};

/// With more than this many in a cell, it is a [`Throng`].
const THRONG: u16 = 24;

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    at: Pos,
    next: Option<NpcId>,
    /// How many come after it in its list.
    followers: u16,
    is_in_distress: bool,
}

/// A linked list of the living for each cell of the map.
#[derive(Clone, Debug)]
pub struct Crowd {
    first: Grid<Option<NpcId>>,
    living: Vec<NpcId>,
    throngs: FxHashMap<Pos, Throng>,
    /// Those of the living whom anyone has cause to fear. Most of the time there are none.
    fearsome: Vec<NpcId>,
    /// Those who have a condition that raises an alert.
    distressed: Vec<NpcId>,
    /// `links` and `looks` are indexed by NPC id. A rebuild touches only the rows of the living.
    links: Vec<Link>,
    /// Everyone as they began this tick, unless dead or gone.
    looks: Vec<Option<Sighting>>,
}

fn cell_of(at: Pos) -> Pos {
    Pos::new(at.x >> CELL.ilog2(), at.y >> CELL.ilog2())
}

impl Crowd {
    pub fn new(map: Size) -> Self {
        let first = Grid::filled(Size::new(map.width / CELL + 1, map.height / CELL + 1), None);
        Self {
            first,
            living: Vec::new(),
            throngs: FxHashMap::default(),
            fearsome: Vec::new(),
            distressed: Vec::new(),
            links: Vec::new(),
            looks: Vec::new(),
        }
    }

    pub fn rebuild(&mut self, world: &World) {
        for id in self.living.drain(..) {
            self.first[cell_of(self.links[id.index()].at)] = None;
            self.looks[id.index()] = None;
        }
        self.fearsome.clear();
        self.distressed.clear();
        self.links.resize(world.state.npcs.len(), Link::default());
        self.looks.resize(world.state.npcs.len(), None);
        let mut full = Vec::new();
        for (id, npc @ &Npc { at, .. }) in world.living() {
            self.living.push(id);
            let is_in_distress = npc.conditions.overlaps(&world.rules.alarming_conditions);
            self.distressed.extend(is_in_distress.then_some(id));
            let next = self.first[cell_of(at)].replace(id);
            let followers = next.map_or(0, |next| self.links[next.index()].followers + 1);
            self.links[id.index()] = Link { at, next, followers, is_in_distress };
            full.extend((followers == THRONG).then_some(cell_of(at)));
            let look = self.looks[id.index()].insert(Sighting::of(id, npc, world.now(), Source::Seen));
            if world.state.relations.is_fearsome(look, &world.rules) {
                self.fearsome.push(id);
            }
        }
        self.throngs = full.into_iter().map(|cell| (cell, self.throng_in(cell))).collect();
    }

    /// The highest id comes first.
    fn in_cell(&self, cell: Pos) -> impl Iterator<Item = (NpcId, Link)> {
        let linked = |id: Option<NpcId>| id.map(|id| (id, self.links[id.index()]));
        std::iter::successors(linked(self.first[cell]), move |(_, link)| linked(link.next))
    }

    fn throng_in(&self, cell: Pos) -> Throng {
        let members = Vec::from_iter(self.in_cell(cell).map(|(id, link)| (id, link.at, link.is_in_distress)));
        Throng::of(members.into_iter().rev())
    }

    fn cells_of(&self, area: Rect) -> Rect {
        Rect::spanning(cell_of(area.at), cell_of(area.last())).clipped(self.first.size())
    }

    /// How many NPCs there were, living or not.
    pub fn count(&self) -> usize {
        self.links.len()
    }

    pub fn look_of(&self, id: NpcId) -> Option<&Sighting> {
        self.looks.get(id.index())?.as_ref()
    }

    pub fn distressed(&self) -> impl Iterator<Item = &Sighting> {
        self.distressed.iter().filter_map(|&id| self.look_of(id))
    }

    pub fn is_in_distress(&self, id: NpcId) -> bool {
        self.links[id.index()].is_in_distress
    }

    pub fn fearsome(&self) -> impl Iterator<Item = &Sighting> {
        self.fearsome.iter().filter_map(|&id| self.look_of(id))
    }

    pub fn has_fearsome(&self) -> bool {
        !self.fearsome.is_empty()
    }

    pub fn has_throng_in(&self, area: Rect) -> bool {
        !self.throngs.is_empty() && self.cells_of(area).tiles().any(|cell| self.throngs.contains_key(&cell))
    }

    /// Shows `notice` those in an area, but of many on one tile, only those that would be noticed first.
    pub fn glance(&self, area: Rect, mut notice: impl FnMut(NpcId, Pos)) {
        for cell in self.cells_of(area).tiles() {
            match self.throngs.get(&cell) {
                Some(throng) => {
                    let square =
                        Rect { at: Pos::new(cell.x * CELL, cell.y * CELL), size: Size::new(CELL, CELL) };
                    let overlap = Rect::spanning(square.nearest(area.at), square.nearest(area.last()));
                    throng.within(overlap).for_each(|(id, at)| notice(id, at));
                }
                None => {
                    let inside = self.in_cell(cell).filter(|(_, link)| area.contains(link.at));
                    inside.for_each(|(id, link)| notice(id, link.at));
                }
            }
        }
    }

    /// Those who began this tick alive and within `steps` of `at`, and where they stood.
    pub fn near(&self, at: Pos, steps: u32) -> impl Iterator<Item = (NpcId, Pos)> {
        self.within(Rect::tile(at).grown(steps as i32))
    }

    pub fn within(&self, area: Rect) -> impl Iterator<Item = (NpcId, Pos)> {
        let cells = self.cells_of(area);
        let (mut cell, mut next) = (cells.at, None);
        std::iter::from_fn(move || {
            loop {
                if let Some(id) = next {
                    let link: Link = self.links[NpcId::index(id)];
                    next = link.next;
                    if area.contains(link.at) {
                        return Some((id, link.at));
                    }
                } else if cells.contains(cell) {
                    next = self.first[cell];
                    cell = if cell.x < cells.last().x {
                        cell.shifted((1, 0))
                    } else {
                        Pos::new(cells.at.x, cell.y + 1)
                    };
                } else {
                    return None;
                }
            }
        })
    }
}

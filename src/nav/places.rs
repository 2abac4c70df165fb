//! Rooms, and how far each aura reaches.
//!
//! A room is ground that is shut in on every side by what stops sight: walls, doors and cliffs. It is
//! small, so a change can matter only close by, and only that much is worked out again.

use std::collections::BTreeSet;

use super::Nav;
use crate::base::{Grid, Id, IdSet, Nearest, Pos, Rect, Size, SpatialIndex, prefetch_one};
use crate::rules::{Aura, KindId, Rules};
use crate::world::{Room, TeamId, World};

/// No room is longer than this on either side, or has more tiles than that.
pub const LONGEST_ROOM: i32 = 16;
pub const LARGEST_ROOM: usize = 160;
/// How far from a change a tile can be, and still be changed by it.
const REACH: i32 = LONGEST_ROOM + 1 + Aura::FARTHEST;
const INDOORS: u64 = 1;
/// The bit of the first kind of room.
const FIRST_ROOM: usize = 32;

#[derive(Clone, Debug)]
pub struct Places {
    /// [`INDOORS`], and then a bit for each of the rules' auras and kinds of room.
    cells: Grid<u64>,
    indoors: SpatialIndex<Pos>,
}

impl Places {
    pub(super) fn new(map: Size) -> Self {
        Self { cells: Grid::filled(map, 0), indoors: SpatialIndex::default() }
    }

    pub fn is_indoors(&self, at: Pos) -> bool {
        self.cells.get(at).is_some_and(|cell| cell & INDOORS != 0)
    }

    pub fn tags(&self, at: Pos, rules: &Rules) -> IdSet {
        let cell = self.cells.get(at).copied().unwrap_or(0);
        if cell == 0 {
            return IdSet::NONE;
        }
        let auras = rules.auras.iter().zip(1..).filter(|(_, bit)| cell >> bit & 1 == 1);
        let rooms = rules.rooms.values().zip(FIRST_ROOM..).filter(|(_, bit)| cell >> bit & 1 == 1);
        let given = auras.map(|((_, aura), _)| aura.tags).chain(rooms.map(|(room, _)| room.tags));
        given.fold(if cell & INDOORS == 0 { IdSet::NONE } else { rules.tags.indoors }, |all, tags| all | tags)
    }

    /// The kinds of object whose aura is a hazard, and covers a place.
    pub fn hazards(&self, at: Pos, rules: &Rules) -> impl Iterator<Item = KindId> {
        let cell = self.cells.get(at).copied().unwrap_or(0);
        let auras =
            rules.auras.iter().zip(1..).filter(move |((_, aura), bit)| aura.hazard && cell >> bit & 1 == 1);
        auras.map(|(&(kind, _), _)| kind)
    }

    /// Has the processor fetch what is known of a place, ahead of its use.
    pub fn prefetch(&self, at: Pos) {
        self.cells.get(at).inspect(|cell| prefetch_one(*cell));
    }

    pub fn search_indoors<R>(&self, nearest: &mut Nearest<R>, accept: impl FnMut(Pos) -> Option<R>) {
        self.indoors.search(nearest, accept);
    }

    fn set(&mut self, at: Pos, cell: u64) {
        match (self.is_indoors(at), cell & INDOORS != 0) {
            (false, true) => self.indoors.insert(at, at),
            (true, false) => self.indoors.remove(at, at),
            _ => {}
        }
        self.cells[at] = cell;
    }
}

impl Nav {
    /// Indoors, or in a doorway.
    pub fn is_behind_doors(&self, at: Pos) -> bool {
        self.places.is_indoors(at) || self.is_doorway(at)
    }

    pub fn is_doorway(&self, at: Pos) -> bool {
        self.is_open(at) && self.opaque[at]
    }

    pub(super) fn survey_around(&mut self, changed: Rect, world: &World) {
        // Most walls are put up in the open and shut nothing in, which is quick to see.
        let mut around = changed.grown(1).clipped(world.size()).tiles();
        let was_plain = |at| self.places.cells[at] == 0 && aura_at(world, at).is_none();
        if !around.all(|at| was_plain(at) && (self.opaque[at] || self.room_at(at).is_none())) {
            self.survey(changed.grown(REACH), world);
        }
    }

    /// The tiles of the room that a place is in, if it is in one. The nearest come first.
    pub fn room_at(&self, start: Pos) -> Option<Vec<Pos>> {
        let (mut room, mut bounds) = (vec![start], Rect::tile(start));
        // A row of bits for each line that a room with this tile in it could touch.
        let mut seen = [0u64; 2 * LONGEST_ROOM as usize + 1];
        let mut is_new = |at: Pos| {
            let (row, bit) =
                (&mut seen[(at.y - start.y + LONGEST_ROOM) as usize], 1 << (at.x - start.x + LONGEST_ROOM));
            std::mem::replace(row, *row | bit) & bit == 0
        };
        is_new(start);
        let mut next = 0;
        while let Some(&at) = room.get(next) {
            bounds = bounds.including(at);
            if room.len() > LARGEST_ROOM || bounds.size.width.max(bounds.size.height) > LONGEST_ROOM {
                return None;
            }
            for side in at.sides() {
                if !*self.opaque.get(side)? && is_new(side) {
                    room.push(side);
                }
            }
            next += 1;
        }
        Some(room)
    }

    /// The floor of the room that a place is in. There is none in the open or in a doorway.
    pub fn floor_around(&self, at: Pos) -> Vec<Pos> {
        (self.places.is_indoors(at) && !self.opaque[at])
            .then(|| self.room_at(at))
            .flatten()
            .unwrap_or_default()
    }

    /// The floor of each room that one of a team's doors leads into.
    pub fn rooms_of(&self, team: TeamId, world: &World) -> BTreeSet<Vec<Pos>> {
        let kinds = world.rules.kinds.iter().filter(|(_, kind)| kind.is_door());
        let doors = kinds.flat_map(|(kind, _)| world.ordered(team, kind));
        let floors = doors
            .flat_map(|door| door.at.sides())
            .map(|at| Vec::from_iter(BTreeSet::from_iter(self.floor_around(at))));
        floors.filter(|floor| !floor.is_empty()).collect()
    }

    /// Works out every tile of an area afresh.
    pub(super) fn survey(&mut self, area: Rect, world: &World) {
        let area = area.clipped(world.size());
        // Whether a source of an aura is indoors matters as far out as any can reach.
        let sources = area.grown(Aura::FARTHEST).clipped(world.size());
        let mut sketch = Sketch::of(sources.grown(1).clipped(world.size()));
        self.mark_rooms(&mut sketch, world);
        // A doorway is part of its room, or whoever stopped in one would freeze beside the fire.
        for door in sources.tiles().filter(|&at| self.is_doorway(at)) {
            let sides = door.sides().filter(|&side| self.opaque.get(side) == Some(&false));
            *sketch.cell(door) = sides.fold(0, |cell, side| cell | *sketch.cell(side));
        }
        for (source, (aura, bit)) in sources.tiles().filter_map(|at| Some((at, aura_at(world, at)?))) {
            if *sketch.cell(source) & INDOORS == 0 {
                for at in Rect::tile(source).grown(aura.tiles).tiles().filter(|&at| area.contains(at)) {
                    let cell = sketch.cell(at);
                    *cell |= if *cell & INDOORS == 0 { bit } else { 0 };
                }
            }
        }
        area.tiles().for_each(|at| self.places.set(at, *sketch.cell(at)));
    }

    fn mark_rooms(&self, sketch: &mut Sketch, world: &World) {
        let (area, mut is_open_air) = (sketch.area, Grid::filled(sketch.area.size, false));
        for start in area.tiles().filter(|&at| !self.opaque[at]) {
            let local = start.shifted((-area.at.x, -area.at.y));
            if *sketch.cell(start) != 0 {
                continue;
            }
            // What adjoins the open air is open air, which saves a search for nearly every tile.
            let adjoins = [(-1, 0), (0, -1)]
                .into_iter()
                .any(|step| is_open_air.get(local.shifted(step)) == Some(&true));
            match if adjoins { None } else { self.room_at(start) } {
                None => is_open_air[local] = true,
                Some(room) => {
                    let cell = room
                        .iter()
                        .filter_map(|&at| aura_at(world, at))
                        .fold(INDOORS, |cell, (_, bit)| cell | bit);
                    let cell = Room::of(&room, world)
                        .kinds()
                        .fold(cell, |cell, kind| cell | 1 << (FIRST_ROOM + kind.index()));
                    room.into_iter().filter(|&at| area.contains(at)).for_each(|at| *sketch.cell(at) = cell);
                }
            }
        }
    }

    /// Whether the rooms and auras that have been kept up are those that a fresh survey finds.
    pub fn are_places_current(&self, world: &World) -> bool {
        let mut fresh = self.clone();
        fresh.survey(Rect::whole(world.size()), world);
        fresh.places.cells == self.places.cells
    }
}

/// The cells of part of the map, while they are worked out.
struct Sketch {
    area: Rect,
    cells: Grid<u64>,
}

impl Sketch {
    fn of(area: Rect) -> Self {
        Self { area, cells: Grid::filled(area.size, 0) }
    }

    fn cell(&mut self, at: Pos) -> &mut u64 {
        &mut self.cells[at.shifted((-self.area.at.x, -self.area.at.y))]
    }
}

/// The aura of the object at a place, and the bit that stands for it on each tile.
fn aura_at(world: &World, at: Pos) -> Option<(Aura, u64)> {
    let (_, object) = world.object_at(at)?;
    let (&(_, aura), bit) = world.rules.auras.iter().zip(1..).find(|((kind, _), _)| *kind == object.kind)?;
    object.is_working(&world.rules).then_some((aura, 1 << bit))
}

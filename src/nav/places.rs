//! Rooms, and how far each aura reaches.
//!
//! A room is ground that is shut in on every side by what stops sight: walls, doors and cliffs. It is
//! small, so a change can matter only close by, and only that much is worked out again.

use super::Nav;
use crate::base::{Bits, Grid, Nearest, Pos, Rect, Scatter, Size};
use crate::rules::{Aura, Rules};
use crate::world::World;

/// No room is longer than this on either side, or has more tiles than that.
const LONGEST_ROOM: i32 = 16;
const LARGEST_ROOM: usize = 160;
/// How far from a change a tile can be, and still be changed by it.
const REACH: i32 = LONGEST_ROOM + Aura::FARTHEST;
const INDOORS: u16 = 1;

#[derive(Clone, Debug)]
pub struct Places {
    /// [`INDOORS`], and then a bit for each of the rules' auras.
    cells: Grid<u16>,
    indoors: Scatter<Pos>,
}

impl Places {
    pub(super) fn new(map: Size) -> Self {
        Self { cells: Grid::filled(map, 0), indoors: Scatter::default() }
    }

    pub fn is_indoors(&self, at: Pos) -> bool {
        self.cells.get(at).is_some_and(|cell| cell & INDOORS != 0)
    }

    pub fn tags(&self, at: Pos, rules: &Rules) -> Bits {
        let cell = self.cells.get(at).copied().unwrap_or(0);
        let auras = rules.auras.iter().zip(1..).filter(|(_, bit)| cell >> bit & 1 == 1);
        auras.fold(
            if cell & INDOORS == 0 { Bits::NONE } else { rules.tags.indoors },
            |tags, ((_, aura), _)| tags | aura.tags,
        )
    }

    pub fn search_indoors<R>(&self, nearest: &mut Nearest<R>, accept: impl FnMut(Pos) -> Option<R>) {
        self.indoors.search(nearest, accept);
    }

    fn set(&mut self, at: Pos, cell: u16) {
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
        self.survey(changed.grown(REACH), world);
    }

    /// Works out every tile of an area afresh.
    pub(super) fn survey(&mut self, area: Rect, world: &World) {
        let (area, around) = (area.clipped(world.size()), area.grown(REACH).clipped(world.size()));
        let local = |at: Pos| at.shifted((-around.at.x, -around.at.y));
        let (mut cells, mut is_seen) = (Grid::filled(around.size, 0), Grid::filled(around.size, false));
        let aura_at = |at: Pos| {
            let (_, object) = world.object_at(at)?;
            let (&(_, aura), bit) =
                world.rules.auras.iter().zip(1..).find(|((kind, _), _)| *kind == object.kind)?;
            object.is_working(&world.rules).then_some((aura, 1u16 << bit))
        };
        let mut stretch = Vec::new();
        for start in around.tiles().filter(|&at| !self.opaque[at]) {
            if std::mem::replace(&mut is_seen[local(start)], true) {
                continue;
            }
            stretch.clear();
            stretch.push(start);
            let (mut next, mut is_shut, mut first, mut last) = (0, true, start, start);
            while let Some(&at) = stretch.get(next) {
                next += 1;
                (first, last) = (
                    Pos::new(first.x.min(at.x), first.y.min(at.y)),
                    Pos::new(last.x.max(at.x), last.y.max(at.y)),
                );
                for side in at.sides().filter(|&side| self.opaque.get(side) != Some(&true)) {
                    is_shut &= around.contains(side);
                    if around.contains(side) && !std::mem::replace(&mut is_seen[local(side)], true) {
                        stretch.push(side);
                    }
                }
            }
            if is_shut && stretch.len() <= LARGEST_ROOM && first.steps(last) < LONGEST_ROOM.unsigned_abs() {
                let cell =
                    stretch.iter().filter_map(|&at| aura_at(at)).fold(INDOORS, |cell, (_, bit)| cell | bit);
                stretch.iter().for_each(|&at| cells[local(at)] = cell);
            }
        }
        // A doorway is part of its room, or whoever stopped in one would freeze beside the fire.
        for door in area.tiles().filter(|&at| self.is_doorway(at)) {
            let sides = door.sides().filter(|&side| self.opaque.get(side) == Some(&false));
            cells[local(door)] = sides.fold(0, |cell, side| cell | cells[local(side)]);
        }
        for (source, (aura, bit)) in
            area.grown(Aura::FARTHEST).clipped(world.size()).tiles().filter_map(|at| Some((at, aura_at(at)?)))
        {
            if cells[local(source)] & INDOORS == 0 {
                for at in Rect::tile(source).grown(aura.tiles).tiles().filter(|&at| area.contains(at)) {
                    let cell = &mut cells[local(at)];
                    *cell |= if *cell & INDOORS == 0 { bit } else { 0 };
                }
            }
        }
        area.tiles().for_each(|at| self.places.set(at, cells[local(at)]));
    }
}

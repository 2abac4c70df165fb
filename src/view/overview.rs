//! The whole land, shrunk to a grid of dots.

use super::sky::Sky;
use super::token::{Token, Tokens};
use crate::base::{Grid, Pos, Size};
use crate::rules::{KindId, TerrainId};
use crate::world::World;

#[derive(Clone, Copy, Debug)]
pub struct Dot {
    pub terrain: TerrainId,
    /// What stands there, and whether it is someone's.
    pub thing: Option<(KindId, bool)>,
    /// How many are there, of a colony that is too large to be drawn letter by letter.
    pub people: u8,
}

#[derive(Clone, Debug)]
pub struct Overview {
    pub dots: Grid<Dot>,
    /// Tiles to a dot.
    scale: f32,
    pub sky: Sky,
    /// Each NPC that is drawn as a letter, and the dot that it is in.
    pub npcs: Vec<(Pos, Token)>,
}

impl Overview {
    /// A small map is not blown up beyond this.
    const LEAST_SCALE: f32 = 0.5;
    /// Of the tiles under one dot, at most this many a side are looked at.
    const MOST_SAMPLES: i32 = 3;
    /// With more colonists than this, their letters would hide the land.
    const MOST_LETTERED: usize = 100;

    /// As large as fits in `room` dots.
    pub fn of(world: &World, room: Size, tokens: &Tokens) -> Self {
        let map = world.size();
        let scale = f32::max(
            map.width as f32 / room.width.max(1) as f32,
            map.height as f32 / room.height.max(1) as f32,
        )
        .max(Self::LEAST_SCALE);
        let size = Size::new(
            ((map.width as f32 / scale) as i32).max(1),
            ((map.height as f32 / scale) as i32).max(1),
        );
        let samples = (scale.ceil() as i32).min(Self::MOST_SAMPLES);
        let dot = |dot: Pos| {
            let corner = Pos::new((dot.x as f32 * scale) as i32, (dot.y as f32 * scale) as i32).clamped(map);
            let tiles =
                (0..samples * samples).map(|place| corner.shifted((place % samples, place / samples)));
            // A building shows wherever it is under the dot. A wood shows by how thick it is.
            let owned = tiles.filter_map(|at| world.object_at(at)).find(|(_, it)| it.team.is_some());
            let thing = owned.or(world.object_at(corner)).map(|(_, it)| (it.kind, it.team.is_some()));
            Dot { terrain: world.state.terrain[corner], thing, people: 0 }
        };
        let mut overview =
            Self { dots: Grid::from_fn(size, dot), scale, sky: Sky::of(world), npcs: Vec::new() };
        let is_crowded = world.living().filter(|(_, npc)| npc.is_colonist()).count() > Self::MOST_LETTERED;
        for (id, npc) in world.living() {
            let dot = overview.dot_of(npc.at);
            if is_crowded && npc.is_colonist() {
                overview.dots[dot].people = overview.dots[dot].people.saturating_add(1);
            } else {
                overview.npcs.push((dot, tokens.of(id, world)));
            }
        }
        overview
    }

    pub fn dot_of(&self, at: Pos) -> Pos {
        Pos::new((at.x as f32 / self.scale) as i32, (at.y as f32 / self.scale) as i32)
            .clamped(self.dots.size())
    }

    /// The tile in the middle of a dot.
    pub fn tile_of(&self, dot: Pos) -> Pos {
        Pos::new(((dot.x as f32 + 0.5) * self.scale) as i32, ((dot.y as f32 + 0.5) * self.scale) as i32)
    }
}

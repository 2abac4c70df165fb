//! What is in a room, and so what kind it is and what it is like.

use super::World;
use crate::base::Pos;
use crate::rules::{KindId, QualityId, RoomId, RoomKind};

pub struct Room<'a> {
    world: &'a World,
    pub tiles: &'a [Pos],
    /// The kind of each finished object in it.
    furniture: Vec<KindId>,
}

impl<'a> Room<'a> {
    pub fn of(tiles: &'a [Pos], world: &'a World) -> Self {
        let objects = tiles
            .iter()
            .filter_map(|&at| world.object_at(at).filter(|(_, it)| it.at == at && it.site.is_none()));
        Self { world, tiles, furniture: objects.map(|(_, object)| object.kind).collect() }
    }

    pub fn quality(&self, quality: QualityId) -> f32 {
        let rules = &self.world.rules;
        let of_furniture = self.furniture.iter().flat_map(|&kind| &rules.kinds[kind].qualities);
        let of_floor =
            self.tiles.iter().flat_map(|&at| &rules.terrains[self.world.state.terrain[at]].qualities);
        // In thousandths, so that the sum is the same from whichever tile the room was found.
        let parts = of_furniture
            .chain(of_floor)
            .filter(|(of, _)| *of == quality)
            .map(|(_, by)| (by * 1000.0).round() as i64);
        let sum = parts.sum::<i64>() as f32 / 1000.0;
        if rules.qualities[quality].per_tile { sum / self.tiles.len().max(1) as f32 } else { sum }
    }

    /// In the order of the rules.
    pub fn kinds(&self) -> impl Iterator<Item = RoomId> {
        self.world.rules.rooms.iter().filter(|(_, kind)| self.is(kind)).map(|(id, _)| id)
    }

    fn is(&self, kind: &RoomKind) -> bool {
        let count = |of| self.furniture.iter().filter(|&&kind| kind == of).count() as u32;
        (kind.tiles[0]..=kind.tiles[1]).contains(&(self.tiles.len() as u32))
            && kind.holds.iter().all(|&(of, least)| count(of) >= least)
            && kind.at_most.iter().all(|&(of, most)| count(of) <= most)
            && kind.above.iter().all(|&(of, least)| self.quality(of) >= least)
            && kind.below.iter().all(|&(of, limit)| self.quality(of) < limit)
    }
}

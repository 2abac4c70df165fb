//! A square of the map that is so full that whoever looks at it must not have to go through everyone there.

use super::NpcId;
use crate::base::{Pos, Rect};

/// In a crowd, only this many of the nearest are noticed, and half as many again who stand out.
pub const PEOPLE_NOTICED: usize = 8;
/// The side of the square.
pub(super) const CELL: i32 = 8;
const TILES: usize = (CELL * CELL) as usize;

/// Those in one square who could catch the eye, filed by tile.
#[derive(Clone, Debug)]
pub(super) struct Throng {
    /// In order of tile, and then of id.
    front: Vec<(NpcId, Pos)>,
    /// For each tile, and one more, where its people begin in that list.
    starts: [u16; TILES + 1],
}

fn tile_of(at: Pos) -> usize {
    (at.y % CELL * CELL + at.x % CELL) as usize
}

impl Throng {
    /// Of those on one tile, the lowest ids are noticed first. Each limit is one more than a look takes in, since
    /// the looker may be among them.
    const MOST_DISTRESSED: u16 = PEOPLE_NOTICED as u16 / 2 + 1;
    const MOST_ON_A_TILE: u16 = PEOPLE_NOTICED as u16 + Self::MOST_DISTRESSED;

    /// `members` must come in order of id, each with whether it is in distress.
    pub fn of(members: impl Iterator<Item = (NpcId, Pos, bool)>) -> Self {
        let (mut counts, mut distressed, mut front) = ([0; TILES], [0; TILES], Vec::new());
        for (id, at, is_in_distress) in members {
            let tile = tile_of(at);
            if counts[tile] < Self::MOST_ON_A_TILE
                || is_in_distress && distressed[tile] < Self::MOST_DISTRESSED
            {
                counts[tile] += 1;
                distressed[tile] += u16::from(is_in_distress);
                front.push((id, at));
            }
        }
        front.sort_by_key(|&(_, at)| tile_of(at));
        let mut starts = [0; TILES + 1];
        (0..TILES).for_each(|tile| starts[tile + 1] = starts[tile] + counts[tile]);
        Self { front, starts }
    }

    /// `area` must lie within the square.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = (NpcId, Pos)> {
        (area.at.y..=area.last().y).flat_map(move |y| {
            let [first, last] = [area.at.x, area.last().x].map(|x| tile_of(Pos::new(x, y)));
            self.front[self.starts[first].into()..self.starts[last + 1].into()].iter().copied()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::{Dice, Id, Stream};

    #[test]
    fn whoever_would_be_noticed_among_everyone_is_in_front() {
        let mut dice = Dice::new(1, Stream::Terrain);
        for side in [1, 2, 3, 8] {
            let mut member = |number| {
                let at = Pos::new(16 + dice.below(side) as i32, 8 + dice.below(side) as i32);
                (NpcId::from_index(number), at, dice.below(20) == 0)
            };
            let members = Vec::from_iter((0..600).map(&mut member));
            let (throng, area) =
                (Throng::of(members.iter().copied()), Rect::spanning(Pos::new(16, 8), Pos::new(21, 13)));
            let noticed = |mut shown: Vec<(NpcId, Pos)>| {
                shown.sort_by_key(|&(id, at)| (at.distance(Pos::new(19, 10)), id));
                let distressed =
                    Vec::from_iter(shown.iter().copied().filter(|(id, _)| members[id.index()].2).take(5));
                (shown[..13].to_vec(), distressed)
            };
            let everyone = members.iter().map(|&(id, at, _)| (id, at)).filter(|&(_, at)| area.contains(at));
            assert_eq!(noticed(throng.within(area).collect()), noticed(everyone.collect()));
            assert!(throng.front.len() <= 18 * (side * side) as usize);
        }
    }
}

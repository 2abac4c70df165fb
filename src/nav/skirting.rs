//! Wall following: a way round an obstacle, found by tracing its edge. That takes time in proportion to the length
//! of the wall, where a search would flood all the ground on its near side.

use smallvec::SmallVec;

use super::footing::Footing;
use crate::base::{Grid, NEIGHBOURS, Pos};

type Trail = SmallVec<[Pos; 32]>;

/// Someone who follows the edge of an obstacle. The sides of a tile are numbered clockwise from north.
#[derive(Clone, Copy, PartialEq)]
struct Follower {
    at: Pos,
    /// The side that it feels for the obstacle on.
    hand: u8,
    /// The quarter turns that it makes when a side is shut: 1 to the right, or 3 to the left.
    turn: u8,
}

impl Follower {
    fn stepped(self, ground: &Grid<Footing>) -> Option<Self> {
        let mut sides = (0..4).map(|turns| (self.hand + turns * self.turn) % 4);
        let side = sides.find(|side| ground[self.at].exits >> side & 1 == 1)?;
        let at = self.at.shifted(NEIGHBOURS[usize::from(side)]);
        Some(Self { at, hand: (side + 4 - self.turn) % 4, ..self })
    }
}

/// Follows the obstacle that is on one `side` of the end of `approach`, both ways at once. It gives the first tile that
/// `is_past`, and the whole effort to it. There is none if the obstacle has no such tile on its edge.
pub(super) fn skirt(
    ground: &Grid<Footing>,
    approach: &[(Pos, u64)],
    side: u8,
    is_past: impl Fn(Pos) -> bool,
) -> Option<(Pos, u64)> {
    let (at, _) = *approach.last()?;
    let setting_out = |turn| Follower { at, hand: side, turn }.stepped(ground);
    let first = setting_out(1)?;
    let mut both = [first, setting_out(3)?].map(|follower| (follower, Trail::new()));
    loop {
        for (follower, trail) in &mut both {
            trail.push(follower.at);
            if is_past(follower.at) {
                // The longer the way round, the earlier someone would have turned toward it.
                let turned = &approach[approach.len().saturating_sub(1 + trail.len())..];
                trail.insert_many(0, turned.iter().map(|&(at, _)| at));
                return Some((follower.at, turned[0].1 + smoothed_effort(ground, trail, follower.turn)?));
            }
            *follower = follower.stepped(ground)?;
        }
        if both[0].0 == first {
            return None;
        }
    }
}

/// The effort of a trail once its corners are cut. Where the line between its ends is barred, it is split at the
/// tile that is farthest from that line, on the side that the follower's `turn` leads to if there is one.
fn smoothed_effort(ground: &Grid<Footing>, trail: &[Pos], turn: u8) -> Option<u64> {
    let (from, to) = (*trail.first()?, *trail.last()?);
    straight(ground, from, to).or_else(|| {
        let off_line = |at: Pos| {
            let to_the_right = (to.x - from.x) * (at.y - from.y) - (to.y - from.y) * (at.x - from.x);
            (to_the_right * (2 - i32::from(turn)) > 0, to_the_right.abs())
        };
        let corner = (1..trail.len() - 1).max_by_key(|&place| off_line(trail[place]))?;
        Some(
            smoothed_effort(ground, &trail[..=corner], turn)?
                + smoothed_effort(ground, &trail[corner..], turn)?,
        )
    })
}

/// The effort of walking in a line, if nothing is in the way.
fn straight(ground: &Grid<Footing>, from: Pos, to: Pos) -> Option<u64> {
    // The place in `NEIGHBOURS` of a step, by how far it goes down and then across.
    const STEPS: [[u8; 3]; 3] = [[7, 0, 4], [3, 0, 1], [6, 2, 5]];
    let (mut at, mut effort) = (from, 0);
    for next in from.line_to(to) {
        let step = STEPS[(next.y - at.y + 1) as usize][(next.x - at.x + 1) as usize];
        if ground[at].exits >> step & 1 == 0 {
            return None;
        }
        (at, effort) = (next, effort + u64::from(ground[at].effort_to(ground[next], step)));
    }
    Some(effort)
}

//! About how long a walk is. A decision asks this of many targets and walks to one, so it takes the first
//! fair way that it finds and does not prove it the cheapest.

use smallvec::SmallVec;

use super::search::weighted_search;
use super::skirting::skirt;
use super::{LONGEST_ROOM, Nav};
use crate::base::{NEIGHBOURS, Nearest, Pos, Rect, STRAIGHT};
use crate::world::Reach;

/// How many steps short of an obstacle the way round it begins.
const STEPS_BACK: usize = 4;
/// On a walk that is longer than this, a house or a pond in the way hardly counts.
const LONG_WALK: u32 = 16 * STRAIGHT;

impl Nav {
    /// Estimates the effort of the walk to beside an area. A long walk is judged by the landmarks, unless something
    /// built may bar it.
    pub(super) fn estimated_effort(&self, from: Pos, to: Rect) -> Option<u64> {
        let reach = Reach::Beside(to);
        if to.distance(from) <= LONG_WALK {
            return self.greedy_effort(from, to);
        }
        let (mut goes_round_terrain, mut is_slow, mut last) = (false, false, from);
        for next in from.line_to(to.nearest(from)) {
            // A diagonal step is taken as two, or it could slip between the stones of a wall.
            let corner = Pos::new(next.x, std::mem::replace(&mut last, next).y);
            for at in [next, corner] {
                is_slow |= self.ground[at].cost > self.costs.cheapest;
                if self.ground[at].cost > 0 || to.contains(at) {
                    continue;
                }
                goes_round_terrain |= self.is_closed_terrain(at);
                if self.is_built_shut(at) && !self.is_wall_of_a_house(at) {
                    return self.greedy_effort(from, to);
                }
            }
        }
        self.can_reach(from, reach).then_some(())?;
        if !goes_round_terrain && !is_slow {
            // The landmarks would have nothing to add.
            return Some(u64::from(to.grown(1).distance(from)) * u64::from(self.costs.cheapest));
        }
        let least = self.heuristic(from, reach)(from);
        let is_misled = || {
            self.landmarks().is_none()
                || self.has_pass_blocker_within(from, least / u64::from(self.costs.cheapest))
        };
        if goes_round_terrain && is_misled() {
            return self.greedy_effort(from, to);
        }
        Some(least)
    }

    /// Whether a wall is that of a room, and runs no farther than one room could.
    fn is_wall_of_a_house(&self, wall: Pos) -> bool {
        let is_solid = |at: Pos| self.opaque.get(at).is_some_and(|&opaque| opaque || !self.is_open(at));
        let run = |(dx, dy): (i32, i32)| {
            (1..=LONGEST_ROOM + 2).take_while(|step| is_solid(wall.shifted((dx * step, dy * step)))).count()
                as i32
        };
        Rect::tile(wall).grown(1).tiles().any(|at| self.places.is_indoors(at))
            && (run((1, 0)) + run((-1, 0))).max(run((0, 1)) + run((0, -1))) <= LONGEST_ROOM + 1
    }

    fn has_pass_blocker_within(&self, from: Pos, distance: u64) -> bool {
        let mut nearest = Nearest::new(from, 1, u32::try_from(distance).unwrap_or(u32::MAX));
        self.pass_blockers.search(&mut nearest, Some);
        nearest.found().next().is_some()
    }

    pub(super) fn is_pass_blocker(&self, at: Pos) -> bool {
        self.is_built_shut(at) && Rect::tile(at).grown(1).tiles().any(|it| self.is_closed_terrain(it))
    }

    fn is_closed_terrain(&self, at: Pos) -> bool {
        self.terrain.get(at).is_some_and(|&id| self.rules.terrains[id].cost.is_none())
    }

    /// Whether a tile could be walked but for what stands on it.
    fn is_built_shut(&self, at: Pos) -> bool {
        self.ground[at].cost == 0 && !self.is_closed_terrain(at)
    }

    /// The effort of a greedy route, which heads straight for the area and goes round obstacles. It may be more
    /// than that of the cheapest route.
    fn greedy_effort(&self, from: Pos, to: Rect) -> Option<u64> {
        let (reach, end) = (Reach::Beside(to), to.nearest(from));
        let has_arrived = |at: Pos| to.grown(1).contains(at) && self.has_reached(at, reach);
        // The tiles since the last detour, each with the effort to it.
        let (mut at, mut effort, mut trail) =
            (from, 0, SmallVec::<[(Pos, u64); 24]>::from_elem((from, 0), 1));
        while !has_arrived(at) {
            if let Some((next, step_effort)) = self.step_toward(at, end) {
                (at, effort) = (next, effort + u64::from(step_effort));
                trail.push((at, effort));
                continue;
            }
            if !self.can_reach(from, reach) {
                return None;
            }
            let is_past =
                |tile: Pos| has_arrived(tile) || tile.distance(end) + 2 * STRAIGHT <= at.distance(end);
            let (start, so_far) = trail[trail.len().saturating_sub(1 + STEPS_BACK)];
            let shut = steps_toward(at, end)
                .into_iter()
                .find(|&step| step < 4 && self.ground[at].exits >> step & 1 == 0);
            // Very slow ground has no edge to follow, so the fallback is a search, which may cross it.
            let searched = || {
                weighted_search(&self.ground, start, self.heuristic(from, reach), is_past)
                    .map(|(past, detour)| (past, so_far + detour))
            };
            (at, effort) =
                shut.and_then(|side| skirt(&self.ground, &trail, side, is_past)).or_else(searched)?;
            trail = SmallVec::from_elem((at, effort), 1);
        }
        Some(effort)
    }

    /// A step that comes closer to a place, on plain ground if it can, and never on very slow ground.
    fn step_toward(&self, at: Pos, end: Pos) -> Option<(Pos, u32)> {
        let (here, mut slow) = (self.ground[at], None);
        let plain = self.rules.terrains[self.rules.defaults.ground].tenths_to_cross;
        for step in steps_toward(at, end).into_iter().filter(|&step| here.exits >> step & 1 == 1) {
            let next = at.shifted(NEIGHBOURS[usize::from(step)]);
            let footing = self.ground[next];
            if footing.cost <= plain {
                return Some((next, here.effort_to(footing, step)));
            }
            slow = slow.or((footing.cost / 2 <= plain).then(|| (next, here.effort_to(footing, step))));
        }
        slow
    }
}

/// The three of [`NEIGHBOURS`] that lead most nearly toward a place, the best first.
fn steps_toward(from: Pos, to: Pos) -> [u8; 3] {
    let (across, down) = (to.x - from.x, to.y - from.y);
    // `NEIGHBOURS` goes clockwise from north, and then clockwise from north-east.
    let (sideways, upright) = (if across > 0 { 1 } else { 3 }, if down > 0 { 2 } else { 0 });
    let diagonal = |across: bool, down: bool| [[7, 6], [4, 5]][usize::from(across)][usize::from(down)];
    let (right, below) = (across > 0, down > 0);
    match (across.abs(), down.abs()) {
        (_, 0) => [sideways, diagonal(right, true), diagonal(right, false)],
        (0, _) => [upright, diagonal(true, below), diagonal(false, below)],
        (wide, tall) if wide > 2 * tall => [sideways, diagonal(right, below), diagonal(right, !below)],
        (wide, tall) if tall > 2 * wide => [upright, diagonal(right, below), diagonal(!right, below)],
        _ => [diagonal(right, below), sideways, upright],
    }
}

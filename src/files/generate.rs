//! Generating a map from noise, and then making sure that everyone can live where they start.

use std::collections::VecDeque;

use noise::{Fbm, MultiFractal, NoiseFn, Perlin};

use super::map;
use crate::base::{Dice, Grid, Pos, Rect, Size, Stream, tiles};
use crate::rules::{Band, KindId, Rules, TerrainId};

/// About how many tiles across a lake or a wood is.
const HEIGHT_SCALE: f64 = 38.0;
const DAMP_SCALE: f64 = 24.0;
/// Open ground is kept this far around everything that the file places.
const GLADE: i32 = 2;
const LEVELLED: i32 = 14;
/// What a team is sure to have is within this many steps' walk of its start.
const SHORT_WALK: usize = 13;
/// What lies far off is at the end of a walk of at most this many steps, and of two thirds of that at least.
const LONG_WALK: usize = 44;

/// All that is generated is wild.
struct Land {
    terrain: Grid<TerrainId>,
    things: Grid<Option<KindId>>,
}

/// `placed` is where the file puts NPCs and objects, and `sites` is where it orders buildings. `starts` has one place
/// for each team.
pub fn generate(
    size: Size,
    seed: u64,
    rules: &Rules,
    placed: &[Rect],
    sites: Grid<bool>,
    starts: &[Pos],
) -> map::Land {
    let mut dice = Dice::new(seed, Stream::Terrain);
    let (mut height, damp) =
        (ranked_noise(size, HEIGHT_SCALE, &mut dice), ranked_noise(size, DAMP_SCALE, &mut dice));
    starts.iter().for_each(|&start| level(&mut height, start));
    let (landscape, ground) = (&rules.landscape, rules.defaults.ground);
    let terrain =
        Grid::from_fn(size, |at| pick(&landscape.terrain, height[at], damp[at], &mut dice).unwrap_or(ground));
    let things = Grid::from_fn(size, |at| {
        pick(&landscape.objects, height[at], damp[at], &mut dice).filter(|_| terrain[at] == ground)
    });
    let mut shaper = Shaper { land: Land { terrain, things }, reserved: sites, rules, dice };
    let sites = Vec::from_iter(Rect::whole(size).tiles().filter(|&at| shaper.reserved[at]));
    // What grows on a site is left for the builders to clear.
    for &at in &sites {
        shaper.land.terrain[at] = ground;
    }
    for at in placed.iter().flat_map(|area| area.grown(GLADE).clipped(size).tiles()) {
        shaper.clear(at);
        shaper.reserved[at] = true;
    }
    for &start in starts {
        landscape.start_terrain.iter().for_each(|&terrain| shaper.provide_terrain(start, terrain));
    }
    shaper.connect(placed.iter().map(|area| area.at).chain(sites));
    for &start in starts {
        landscape.start_objects.iter().for_each(|&(kind, count)| shaper.provide_objects(start, kind, count));
    }
    for &start in starts {
        for &(terrain, count) in &landscape.far_terrain {
            shaper.far_patch(start, count, 60).into_iter().for_each(|at| shaper.land.terrain[at] = terrain);
        }
        for &(kind, count) in &landscape.far_objects {
            shaper
                .far_patch(start, count, 400)
                .into_iter()
                .for_each(|at| shaper.land.things[at] = Some(kind));
        }
    }
    let Land { terrain, things } = shaper.land;
    map::Land { terrain, things: Grid::from_fn(size, |at| things[at].map(|kind| (kind, None))) }
}

/// Noise replaced by its rank from 0 to 1, so that every map has the same share of high and low.
fn ranked_noise(size: Size, scale: f64, dice: &mut Dice) -> Grid<f32> {
    const BINS: usize = 2048;
    // Each octave adds one to the seed, which must not overflow.
    let noise = Fbm::<Perlin>::new(dice.below(1 << 30)).set_octaves(4);
    // Perlin noise is 0 at whole coordinates, so every map would be alike there without an offset.
    let (dx, dy) = (f64::from(dice.fraction()) * 64.0, f64::from(dice.fraction()) * 64.0);
    let bins = Grid::from_fn(size, |at| {
        let value = noise.get([f64::from(at.x) / scale + dx, f64::from(at.y) / scale + dy]);
        (((value + 1.5) / 3.0 * BINS as f64) as usize).min(BINS - 1) as u16
    });
    let mut below = [0u32; BINS + 1];
    bins.cells().iter().for_each(|&bin| below[usize::from(bin) + 1] += 1);
    (1..=BINS).for_each(|bin| below[bin] += below[bin - 1]);
    Grid::from_fn(size, |at| below[usize::from(bins[at])] as f32 / size.area() as f32)
}

/// Draws the land around a start toward middle height, so that no one begins on a ledge or an islet.
fn level(height: &mut Grid<f32>, start: Pos) {
    for at in Rect::tile(start).grown(LEVELLED).clipped(height.size()).tiles() {
        let remoteness = (tiles(at.distance(start)) / LEVELLED as f32).min(1.0);
        height[at] = 0.5 + (height[at] - 0.5) * (0.5 + 0.5 * remoteness);
    }
}

fn pick<T: Copy>(bands: &[(T, Band)], height: f32, damp: f32, dice: &mut Dice) -> Option<T> {
    let within = |[least, most]: [f32; 2], value| (least..=most).contains(&value);
    let mut fitting = bands.iter().filter(|(_, band)| within(band.height, height) && within(band.damp, damp));
    fitting.find(|(_, band)| band.chance >= 1.0 || dice.fraction() < band.chance).map(|&(what, _)| what)
}

struct Shaper<'a> {
    land: Land,
    reserved: Grid<bool>,
    rules: &'a Rules,
    dice: Dice,
}

impl Shaper<'_> {
    fn is_open(&self, at: Pos) -> bool {
        self.land.terrain.get(at).is_some_and(|&terrain| self.rules.terrains[terrain].cost.is_some())
            && self.land.things[at].is_none_or(|kind| !self.rules.kinds[kind].blocks)
    }

    fn clear(&mut self, at: Pos) {
        (self.land.terrain[at], self.land.things[at]) = (self.rules.defaults.ground, None);
    }

    /// The open tiles that are at most so many steps away, each with its steps, the nearest first.
    fn within_walk(&self, start: Pos, most: usize) -> Vec<(Pos, usize)> {
        let steps = |&at: &Pos| at.sides().filter(move |&side| self.is_open(side)).map(|side| (side, 1));
        let outward = pathfinding::prelude::dijkstra_reach(&start, steps);
        outward
            .map(|reached| (reached.node, reached.total_cost))
            .take_while(|&(_, steps)| steps <= most)
            .collect()
    }

    fn within_short_walk(&self, start: Pos) -> Vec<Pos> {
        let mut tiles = Vec::from_iter(self.within_walk(start, SHORT_WALK).into_iter().map(|(at, _)| at));
        tiles.sort_unstable();
        tiles
    }

    /// Clears and reserves so many tiles round one place that is far from a start. `scatter` loosens the patch.
    fn far_patch(&mut self, start: Pos, count: u32, scatter: u32) -> Vec<Pos> {
        let mut free = self.within_walk(start, LONG_WALK);
        free.retain(|&(at, _)| !self.reserved[at]);
        free.sort_unstable();
        let farthest = free.iter().map(|&(_, steps)| steps).max().unwrap_or(0);
        let remote =
            Vec::from_iter(free.iter().filter(|&&(_, steps)| steps * 3 >= farthest * 2).map(|&(at, _)| at));
        let Some(&centre) = self.dice.pick(&remote) else { return Vec::new() };
        free.sort_by_cached_key(|(at, _)| at.distance(centre) + self.dice.below(scatter));
        let patch = Vec::from_iter(free.into_iter().take(count as usize).map(|(at, _)| at));
        for &at in &patch {
            self.clear(at);
            self.reserved[at] = true;
        }
        patch
    }

    /// Digs a small patch, such as a pond, unless some is close already.
    fn provide_terrain(&mut self, start: Pos, terrain: TerrainId) {
        let near = self.within_short_walk(start);
        if near.iter().any(|at| at.sides().any(|side| self.land.terrain.get(side) == Some(&terrain))) {
            return;
        }
        let free: Vec<Pos> = near.into_iter().filter(|&at| !self.reserved[at]).collect();
        let farthest = free.iter().map(|at| at.steps(start)).max().unwrap_or(0);
        let outskirts: Vec<Pos> = free.into_iter().filter(|at| at.steps(start) + 4 >= farthest).collect();
        let Some(&centre) = self.dice.pick(&outskirts) else { return };
        for at in centre.sides().chain([centre]).filter(|&at| self.reserved.get(at) == Some(&false)) {
            (self.land.terrain[at], self.land.things[at]) = (terrain, None);
        }
    }

    /// Marks the open ground that is connected to `from`, and says how much there is.
    fn flood(&self, from: Pos, reached: &mut Grid<bool>) -> usize {
        let (mut open, mut count) = (VecDeque::from([from]), 0);
        while let Some(at) = open.pop_front() {
            if self.is_open(at) && !std::mem::replace(&mut reached[at], true) {
                count += 1;
                open.extend(at.sides());
            }
        }
        count
    }

    /// Cuts a pass from each place to the largest stretch of open ground.
    fn connect(&mut self, places: impl Iterator<Item = Pos>) {
        let size = self.reserved.size();
        let (mut visited, mut mainland) = (Grid::filled(size, false), Grid::filled(size, false));
        let stretches = Rect::whole(size).tiles().map(|at| (self.flood(at, &mut visited), at));
        let Some((_, largest)) = stretches.max() else { return };
        self.flood(largest, &mut mainland);
        for place in places {
            let mut rings =
                (0..size.width.max(size.height)).flat_map(|radius| Rect::tile(place).grown(radius).rim());
            let (Some(goal), mut at) = (rings.find(|&at| mainland.get(at) == Some(&true)), place) else {
                continue;
            };
            while at != goal {
                let (dx, dy) = (goal.x - at.x, goal.y - at.y);
                at = at.shifted(if dx.abs() > dy.abs() { (dx.signum(), 0) } else { (0, dy.signum()) });
                if !self.is_open(at) {
                    self.clear(at);
                }
            }
            self.flood(place, &mut mainland);
        }
    }

    fn provide_objects(&mut self, start: Pos, kind: KindId, count: u32) {
        let near = self.within_short_walk(start);
        let present = near.iter().filter(|&&at| self.land.things[at] == Some(kind)).count();
        let is_spare = |at: Pos| {
            self.land.things[at]
                .is_none_or(|other| self.rules.landscape.start_objects.iter().all(|(kept, _)| *kept != other))
        };
        let mut free: Vec<Pos> = near.into_iter().filter(|&at| !self.reserved[at] && is_spare(at)).collect();
        // They are put near one another, so that they look as if they grew there.
        let Some(&centre) = self.dice.pick(&free) else { return };
        free.sort_by_cached_key(|at| at.distance(centre) + self.dice.below(500));
        free.into_iter()
            .take((count as usize).saturating_sub(present))
            .for_each(|at| self.land.things[at] = Some(kind));
    }
}

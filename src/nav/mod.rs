//! Getting about: what can be reached, by which route, and what can be seen.
//!
//! All of this is derived from the world, and is common knowledge among NPCs.

mod enclosure;
mod places;
mod regions;
mod route;
mod sight;

pub use enclosure::Enclosure;
use regions::Regions;
pub use route::PLAIN_STEP;
use rustc_hash::FxHashMap;
pub use sight::FieldOfView;

use crate::base::{Chunk, Grid, Pos, Rect, Scatter};
use crate::rules::{Rules, TargetSpec, TerrainId, Verb};
use crate::world::{Reach, World};

#[derive(Clone, Debug)]
pub struct Nav {
    /// Tenths of a tick to step onto each tile; 0 where no one can stand.
    costs: Grid<u8>,
    /// The lowest cost on the map, which keeps a route's estimate from overshooting.
    cheapest: u8,
    opaque: Grid<bool>,
    /// By chunk: how many tiles are opaque. Where none is, seeing needs no shadows.
    opaque_counts: Grid<u16>,
    regions: Regions,
    pub places: places::Places,
    /// For each terrain that a goal can aim at, its tiles that border on something else.
    edges: FxHashMap<TerrainId, Scatter<Pos>>,
}

impl Nav {
    pub fn new(world: &World) -> Self {
        let terrain = &world.state.terrain;
        let costs = Grid::from_fn(world.size(), |at| world.footing(at).unwrap_or(0));
        let opaque = Grid::from_fn(world.size(), |at| world.is_opaque(at));
        let mut opaque_counts = Grid::filled(Chunk::count(world.size()), 0);
        let mut edges: FxHashMap<_, _> =
            targeted_terrains(&world.rules).map(|id| (id, Scatter::default())).collect();
        for at in Rect::whole(world.size()).tiles() {
            opaque_counts[Chunk::of(at).cell()] += u16::from(opaque[at]);
            if let Some(edge) = edges.get_mut(&terrain[at])
                && at.sides().any(|side| terrain.get(side).is_some_and(|other| *other != terrain[at]))
            {
                edge.insert(at, at);
            }
        }
        let cheapest =
            terrain.cells().iter().filter_map(|&id| world.rules.terrains[id].cost).min().unwrap_or(1);
        let places = places::Places::new(world.size());
        let mut nav =
            Self { regions: Regions::new(&costs), places, costs, cheapest, opaque, opaque_counts, edges };
        nav.survey(Rect::whole(world.size()), world);
        nav
    }

    /// Catches up with walls that have gone up or come down.
    pub fn sync(&mut self, world: &mut World) {
        let reshaped = std::mem::take(&mut world.reshaped);
        for at in reshaped.iter().copied().flat_map(Rect::tiles) {
            let (cost, opaque) = (world.footing(at).unwrap_or(0), world.is_opaque(at));
            if self.opaque[at] != opaque {
                self.opaque[at] = opaque;
                let count = &mut self.opaque_counts[Chunk::of(at).cell()];
                *count = if opaque { *count + 1 } else { *count - 1 };
            }
            match (self.is_open(at), cost > 0) {
                (true, false) => self.regions.close(at, &self.enclosure(Rect::tile(at))),
                (false, true) => self.regions.open(at),
                _ => {}
            }
            self.costs[at] = cost;
        }
        reshaped.into_iter().for_each(|area| self.survey_around(area, world));
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.costs.get(at).is_some_and(|&cost| cost > 0)
    }

    /// Equal for tiles that are connected. The number itself means nothing.
    pub fn region(&self, at: Pos) -> Option<u32> {
        self.regions.label(at)
    }

    /// The tiles that share an edge with an area, and its own. If a tile beside the area can be
    /// reached, so can one of these.
    pub fn approaches(area: Rect) -> impl Iterator<Item = Pos> {
        area.grown(1).tiles().filter(move |at| {
            let nearest = area.nearest(*at);
            nearest.x == at.x || nearest.y == at.y
        })
    }

    /// Takes constant time: it compares region labels and never searches.
    pub fn can_reach(&self, from: Pos, reach: Reach) -> bool {
        let Some(region) = self.region(from) else { return false };
        match reach {
            Reach::Onto(at) => self.region(at) == Some(region),
            Reach::Beside(area) => Self::approaches(area).any(|at| self.region(at) == Some(region)),
        }
    }

    pub fn has_reached(&self, at: Pos, reach: Reach) -> bool {
        match reach {
            Reach::Onto(goal) => at == goal,
            Reach::Beside(area) => {
                let nearest = area.nearest(at);
                let is_straight = nearest.x == at.x || nearest.y == at.y;
                at.steps(nearest) <= 1
                    && (is_straight
                        || self.is_open(Pos::new(at.x, nearest.y))
                        || self.is_open(Pos::new(nearest.x, at.y)))
            }
        }
    }

    pub fn edges_of(&self, terrain: TerrainId) -> Option<&Scatter<Pos>> {
        self.edges.get(&terrain)
    }
}

fn targeted_terrains(rules: &Rules) -> impl Iterator<Item = TerrainId> {
    let goals = rules.goals.values().map(|goal| (&goal.target, &goal.steps));
    let all = goals.chain(rules.actions.values().map(|action| (&action.target, &action.steps)));
    let targets = all.flat_map(|(target, steps)| {
        let found = steps
            .iter()
            .filter_map(|step| if let Verb::Find(target) = &step.verb { Some(target) } else { None });
        found.chain([target])
    });
    targets.filter_map(|target| if let TargetSpec::Terrain(terrain) = target { Some(*terrain) } else { None })
}

#[cfg(test)]
mod tests;

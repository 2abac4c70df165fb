//! Getting about: what can be reached, by which route, and what can be seen.
//!
//! All of this is derived from the world, and is common knowledge among NPCs.

mod costs;
mod edges;
mod enclosure;
mod flood;
mod footing;
mod guess;
mod landmarks;
mod places;
mod regions;
mod route;
mod search;
mod sight;
mod skirting;
mod ways;
mod zones;

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};

use costs::Costs;
use edges::Edges;
pub use enclosure::Enclosure;
pub use flood::LONGEST_FLOOD;
use footing::Footing;
use landmarks::Landmarks;
pub use places::{LARGEST_ROOM, LONGEST_ROOM};
use regions::Regions;
pub use route::PLAIN_STEP;
pub use search::Route;
pub use sight::FieldOfView;
pub use ways::Ways;
pub use zones::DangerZone;

use crate::base::{Bits, Chunk, Grid, Pos, Rect, SpatialIndex};
use crate::rules::{Rules, TerrainId};
use crate::world::{Reach, World};

#[derive(Clone, Debug)]
pub struct Nav {
    ground: Grid<Footing>,
    /// Changes whenever the ground does. It is part of the key of each cached walk, so none is used once stale.
    version: u64,
    /// These take a moment on a large map, so they wait for the first route that needs them.
    landmarks: Arc<OnceLock<Landmarks>>,
    terrain: Arc<Grid<TerrainId>>,
    rules: Arc<Rules>,
    /// Built walls that touch impassable terrain, and so may shut a pass that the landmarks take to be open.
    pass_blockers: SpatialIndex<Pos>,
    costs: Costs,
    is_terrain_changed: bool,
    opaque: Grid<bool>,
    /// By chunk: the opaque tiles that can cast a shadow.
    faces: Grid<Bits>,
    regions: Regions,
    pub places: places::Places,
    edges: Edges,
}

impl Nav {
    pub fn new(world: &World) -> Self {
        let terrain = &world.state.terrain;
        let costs = Grid::from_fn(world.size(), |at| world.footing(at).unwrap_or(0));
        let ground = footings(&costs);
        let opaque = Grid::from_fn(world.size(), |at| world.is_opaque(at));

        let mut nav = Self {
            regions: Regions::new(&ground),
            places: places::Places::new(world.size()),
            landmarks: Arc::default(),
            pass_blockers: SpatialIndex::default(),
            terrain: Arc::clone(terrain),
            rules: Arc::clone(&world.rules),
            faces: Grid::filled(Chunk::count(world.size()), Bits::NONE),
            ground,
            version: new_version(),
            costs: Costs::of(&costs, world),
            is_terrain_changed: world.state.is_terrain_changed,
            opaque,
            edges: Edges::new(terrain, &world.rules),
        };
        for at in Rect::whole(world.size()).tiles() {
            if nav.is_pass_blocker(at) {
                nav.pass_blockers.insert(at, at);
            }
        }
        nav.find_faces(Rect::whole(world.size()));
        nav.survey(Rect::whole(world.size()), world);
        nav
    }

    /// Catches up with walls that have gone up or come down, and with the terrain.
    pub fn sync(&mut self, world: &mut World) {
        let reshaped = std::mem::take(&mut world.reshaped);
        if reshaped.is_empty() {
            return;
        }
        self.version = new_version();
        let terrain = std::mem::replace(&mut self.terrain, Arc::clone(&world.state.terrain));
        self.is_terrain_changed = world.state.is_terrain_changed;
        for at in reshaped.iter().copied().flat_map(Rect::tiles) {
            if terrain[at] != self.terrain[at] {
                self.edges.update(at, &self.terrain);
            }
            let (cost, opaque) = (world.footing(at).unwrap_or(0), world.is_opaque(at));
            let around = Rect::tile(at).grown(1).clipped(world.size());
            if std::mem::replace(&mut self.opaque[at], opaque) != opaque {
                self.find_faces(around);
            }
            match (self.is_open(at), cost > 0) {
                (true, false) => self.regions.close(at, &self.enclosure(Rect::tile(at))),
                (false, true) => self.regions.open(at),
                _ => {}
            }
            let was_pass_blocker = self.is_pass_blocker(at);
            self.costs.change(at, [std::mem::replace(&mut self.ground[at].cost, cost), cost], world);
            match (was_pass_blocker, self.is_pass_blocker(at)) {
                (false, true) => self.pass_blockers.insert(at, at),
                (true, false) => self.pass_blockers.remove(at, at),
                _ => {}
            }
            for tile in around.tiles() {
                self.ground[tile] = Footing::of(tile, |at| self.ground.get(at).map_or(0, |it| it.cost));
            }
        }
        reshaped.into_iter().for_each(|area| self.survey_around(area, world));
    }

    fn find_faces(&mut self, area: Rect) {
        for at in area.tiles() {
            let is_face = self.is_face(at);
            self.faces[Chunk::of(at).cell()].set(Chunk::bit(at), is_face);
        }
    }

    /// The landmarks, unless terrain has changed or a road or bridge exists, either of which could make them
    /// overestimate.
    fn landmarks(&self) -> Option<&Landmarks> {
        let measure = || {
            let cost = |at| self.rules.terrains[self.terrain[at]].cost.unwrap_or(0);
            Landmarks::new(&footings(&Grid::from_fn(self.terrain.size(), cost)))
        };
        (!self.is_terrain_changed && !self.costs.has_shortcuts()).then(|| self.landmarks.get_or_init(measure))
    }

    /// Navigation for `other`, which is the world `own` at another tick. Few walls differ between the two, so
    /// patching a copy is much quicker than starting afresh.
    pub fn at_moment(&self, own: &World, other: &mut World) -> Self {
        const MOST_MENDED: usize = 100;
        let is_same_land = Arc::ptr_eq(&own.state.terrain, &other.state.terrain)
            || !own.state.is_terrain_changed && !other.state.is_terrain_changed;
        if !Arc::ptr_eq(&self.rules, &other.rules) || !is_same_land {
            return Self::new(other);
        }
        let changed = Vec::from_iter(own.shapes_lacking_in(other).chain(other.shapes_lacking_in(own)));
        if changed.len() > MOST_MENDED {
            return Self { landmarks: Arc::clone(&self.landmarks), ..Self::new(other) };
        }
        let mut nav = self.clone();
        other.reshaped = changed;
        nav.sync(other);
        nav
    }

    /// Has the processor fetch the ground around a place, ahead of its use.
    pub fn prefetch(&self, at: Pos) {
        [-1, 0, 1]
            .into_iter()
            .filter_map(|dy| self.ground.get(at.shifted((0, dy))))
            .for_each(crate::base::prefetch_one);
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.ground.get(at).is_some_and(|footing| footing.cost > 0)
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
            Reach::Beside(area) => {
                let is_here = |at| self.region(at) == Some(region);
                is_here(area.at) || Self::approaches(area).any(is_here)
            }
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

    pub fn edges_of(&self, terrain: TerrainId) -> Option<&SpatialIndex<Pos>> {
        self.edges.of(terrain)
    }
}

fn new_version() -> u64 {
    static VERSIONS: AtomicU64 = AtomicU64::new(0);
    VERSIONS.fetch_add(1, Ordering::Relaxed)
}

fn footings(costs: &Grid<u8>) -> Grid<Footing> {
    Grid::from_fn(costs.size(), |at| Footing::of(at, |at| costs.get(at).copied().unwrap_or(0)))
}

#[cfg(test)]
mod tests;

//! For each terrain that a goal can aim at, its tiles that border on something else, such as a lake's shore.

use rustc_hash::FxHashMap;

use crate::base::{Grid, Pos, Rect, SpatialIndex};
use crate::rules::{Rules, TargetSpec, TerrainId, Verb};

#[derive(Clone, Debug)]
pub(super) struct Edges(FxHashMap<TerrainId, SpatialIndex<Pos>>);

impl Edges {
    pub fn new(terrain: &Grid<TerrainId>, rules: &Rules) -> Self {
        let mut edges = Self(targeted_terrains(rules).map(|id| (id, SpatialIndex::default())).collect());
        Rect::whole(terrain.size()).tiles().for_each(|at| edges.file(at, terrain));
        edges
    }

    pub fn of(&self, terrain: TerrainId) -> Option<&SpatialIndex<Pos>> {
        self.0.get(&terrain)
    }

    /// Catches up with a change of terrain at one place.
    pub fn update(&mut self, changed: Pos, terrain: &Grid<TerrainId>) {
        for at in changed.sides().chain([changed]).filter(|&at| terrain.size().contains(at)) {
            self.0.values_mut().for_each(|edge| edge.remove(at, at));
            self.file(at, terrain);
        }
    }

    fn file(&mut self, at: Pos, terrain: &Grid<TerrainId>) {
        if let Some(edge) = self.0.get_mut(&terrain[at])
            && at.sides().any(|side| terrain.get(side).is_some_and(|other| *other != terrain[at]))
        {
            edge.insert(at, at);
        }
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

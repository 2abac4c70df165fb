//! The visible part of the map: what is on each tile, how it is lit, and who is there.

use rustc_hash::FxHashMap;

use super::figures::{Figure, figures};
use super::journal::Journal;
use super::layers::{Annotations, route};
use super::sky::Sky;
use super::token::Tokens;
use super::viewpoint::{Belief, Sight, Viewpoint};
use super::{MapMode, ViewRequest};
use crate::base::{Grid, Pos, Rect, Rgb, Tick};
use crate::rules::{KindId, Light, MarkKind, TerrainId, ZoneId};
use crate::systems::Scene;
use crate::world::{ObjectId, SeenObject, World};

/// The picture reaches this far beyond the viewport, so that scrolling need not wait for a new one, and a
/// fire that is just out of view still gives light.
const MARGIN: i32 = Light::FARTHEST;

#[derive(Clone, Copy, Debug)]
pub struct Thing {
    pub kind: KindId,
    /// For a site, the share of its work that is done.
    pub site: Option<f32>,
    /// What still stands on a site.
    pub standing: Option<KindId>,
    /// For what is harvested, how near it is to full, from 0 to 1.
    pub ripeness: Option<f32>,
    /// Its reserve has run out.
    pub is_spent: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub terrain: TerrainId,
    pub thing: Option<Thing>,
    pub is_indoors: bool,
    /// The light that fires and lamps cast on it.
    pub light: Rgb,
    /// How fresh the blood on it is, from 0 to 1.
    pub blood: f32,
    pub mark: Option<MarkKind>,
    pub zone: Option<ZoneId>,
    pub belief: Belief,
    /// Where the map shows a belief: how many ticks old that is, unless the tile is in sight.
    pub remembered: Option<u32>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    area: Rect,
    cells: Grid<Cell>,
    pub sky: Sky,
    pub figures: Vec<Figure>,
    /// Where the selected NPC is about to walk.
    pub route: Vec<Pos>,
    pub annotations: Option<Annotations>,
}

impl Picture {
    pub fn take(scene: &Scene, view_request: &ViewRequest, tokens: &Tokens, journal: &Journal) -> Self {
        let world = &scene.world;
        let selected = view_request.selected.map(|npc| world.npc(npc));
        let centre = selected.filter(|_| view_request.follow).map_or(view_request.centre, |npc| npc.at);
        let area =
            Rect::around(centre, view_request.viewport, world.size()).grown(MARGIN).clipped(world.size());
        let viewpoint = Viewpoint::of(world, view_request);
        let in_sight = selected
            .filter(|_| view_request.map_mode == MapMode::Beliefs)
            .map(|npc| scene.nav.field_of_view(npc.at, world.sight_of(npc)));
        let mut cells = Grid::from_fn(area.size, |offset| {
            let at = area.at.shifted((offset.x, offset.y));
            Cell {
                terrain: world.state.terrain[at],
                thing: None,
                is_indoors: scene.nav.places.is_indoors(at),
                light: Rgb::BLACK,
                blood: 0.0,
                mark: world.state.teams[viewpoint.team].marked_tiles.get(&at).map(|mark| mark.kind),
                zone: world.state.teams[viewpoint.team].zones.get(&at).copied(),
                belief: Belief::True,
                remembered: None,
            }
        });
        // On the true map, an empty tile needs no further work.
        let has_more =
            |&at: &Pos| view_request.map_mode != MapMode::Truth || world.index.occupant(at).is_some();
        let tiles = Vec::from_iter(area.tiles().filter(has_more));
        let growing = growing_on(world, &tiles);
        for &at in &tiles {
            let (Sight { thing, belief, patch }, cell) =
                (viewpoint.sight(at), &mut cells[at.shifted((-area.at.x, -area.at.y))]);
            let mark = world.object_at(at).and_then(|(_, object)| object.mark_of(viewpoint.team));
            let out_of_sight = patch.filter(|_| in_sight.as_ref().is_none_or(|view| !view.contains(at)));
            cell.thing = thing.as_ref().map(|seen| Thing::of(seen, patch.is_none(), &growing, world));
            cell.mark = mark.map(|mark| mark.kind).or(cell.mark);
            (cell.belief, cell.remembered) = (belief, out_of_sight.map(|patch| patch.staleness(world.now())));
        }
        let mut picture = Self {
            annotations: Annotations::of(scene, view_request, area),
            area,
            cells,
            sky: Sky::of(world),
            figures: figures(scene, view_request, viewpoint.team, area, tokens, journal),
            route: selected.map(route).unwrap_or_default(),
        };
        picture.light_up(scene, &tiles);
        for (at, freshness) in journal
            .blood(world.now())
            .filter(|&(at, _)| area.contains(at) && view_request.map_mode == MapMode::Truth)
        {
            let place = picture.within(at);
            picture.cells[place].blood = freshness;
        }
        picture
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.area.tiles().filter_map(|at| self.cell(at))
    }

    pub fn cell(&self, at: Pos) -> Option<&Cell> {
        self.cells.get(self.within(at))
    }

    fn within(&self, at: Pos) -> Pos {
        at.shifted((-self.area.at.x, -self.area.at.y))
    }

    /// Each light falls on what could be seen from it, and fades with the distance.
    fn light_up(&mut self, scene: &Scene, tiles: &[Pos]) {
        let (kinds, area) = (&scene.world.rules.kinds, self.area);
        let lights = tiles.iter().filter_map(|&at| {
            let thing = self.cell(at)?.thing.filter(|thing| thing.site.is_none() && !thing.is_spent)?;
            Some((at, kinds[thing.kind].object_look.light?))
        });
        for (source, light) in Vec::from_iter(lights) {
            let lit = scene.nav.field_of_view(source, light.tiles);
            for at in Rect::tile(source)
                .grown(light.tiles)
                .tiles()
                .filter(|&at| area.contains(at) && lit.contains(at))
            {
                let distance = f32::hypot((at.x - source.x) as f32, (at.y - source.y) as f32);
                let nearness = (1.0 - distance / (light.tiles as f32 + 0.5)).max(0.0);
                let place = self.within(at);
                let cell = &mut self.cells[place];
                cell.light = cell.light + light.colour * (nearness * nearness.sqrt());
            }
        }
    }
}

/// When each crop on these tiles that ripens all at once will be ripe.
fn growing_on(world: &World, tiles: &[Pos]) -> FxHashMap<ObjectId, Tick> {
    let is_crop = |at: &Pos| {
        world
            .object_at(*at)
            .is_some_and(|(_, it)| world.rules.kinds[it.kind].harvest.is_some_and(|harvest| harvest.at_once))
    };
    let mut crops: FxHashMap<ObjectId, Tick> = tiles
        .iter()
        .copied()
        .filter(is_crop)
        .filter_map(|at| Some((world.index.occupant(at)?, Tick(u32::MAX))))
        .collect();
    for &(due, id) in world.state.growth.iter().take(if crops.is_empty() { 0 } else { usize::MAX }) {
        crops.entry(id).and_modify(|ripe| *ripe = due.min(*ripe));
    }
    crops
}

impl Thing {
    /// More is shown of a thing that `is_known` in full than of one that is only remembered.
    fn of(seen: &SeenObject, is_known: bool, growing: &FxHashMap<ObjectId, Tick>, world: &World) -> Self {
        let (rules, kind) = (&world.rules, &world.rules.kinds[seen.kind]);
        let object = world.object(seen.object).filter(|_| is_known);
        let holds = object.map_or(&seen.holds, |object| &object.holds);
        let ripeness = kind.harvest.and_then(|harvest| {
            let regrow = harvest.regrow?;
            let due = growing.get(&seen.object).filter(|_| is_known && holds.is_empty());
            Some(match due {
                Some(&due) => {
                    0.9 * (1.0 - rules.calendar.growth_between(world.now(), due) as f32 / regrow as f32)
                        .max(0.0)
                }
                None => holds.count(harvest.item) as f32 / harvest.count as f32,
            })
        });
        let work_done = object
            .and_then(|it| Some(it.site.as_ref()?.work_done as f32 / it.total_work(rules).max(1) as f32));
        // A hearth needs no fuel in summer.
        let is_drained =
            kind.reserve.as_ref().is_some_and(|reserve| reserve.when.matches(&world.global_tags));
        Self {
            kind: seen.kind,
            site: seen.is_site.then(|| work_done.unwrap_or(0.0)),
            standing: object.and_then(|it| Some(it.site.as_ref()?.standing.first()?.kind)),
            ripeness,
            is_spent: is_drained && object.is_some_and(|object| !object.is_working(rules)),
        }
    }
}

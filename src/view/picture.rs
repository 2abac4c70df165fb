//! The visible part of the map: as it is, as the team map has it, or as one NPC believes it.

use super::layers::{Annotations, route};
use super::{MapMode, ViewRequest};
use crate::base::{Grid, Pos, Rect};
use crate::rules::{Look, MarkKind};
use crate::systems::Scene;
use crate::world::{MapBelief, Npc, NpcId, Patch, SeenObject, TeamId, World};

/// The picture reaches this far beyond the viewport, so that scrolling need not wait for a new one.
const MARGIN: i32 = 12;
/// For how many ticks a line stays over its speaker.
const BARK_LASTS: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belief {
    True,
    /// Believed, but no longer so.
    Stale,
    Unknown,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub look: Look,
    /// Whether `look` is a thing's and not the ground's.
    pub has_thing: bool,
    pub is_site: bool,
    /// A plant with nothing on it, or something that has run out.
    pub is_spent: bool,
    pub is_indoors: bool,
    /// Within some aura, which lights it at night.
    pub is_lit: bool,
    pub mark: Option<MarkKind>,
    pub belief: Belief,
}

#[derive(Clone, Debug)]
pub struct Figure {
    pub npc: NpcId,
    pub at: Pos,
    pub label: String,
    pub team: TeamId,
    pub is_danger: bool,
    pub is_marked: bool,
    pub belief: Belief,
    pub bark: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Picture {
    area: Rect,
    cells: Grid<Cell>,
    pub figures: Vec<Figure>,
    /// Where the selected NPC is about to walk.
    pub route: Vec<Pos>,
    pub annotations: Option<Annotations>,
}

/// The truth, a team's map, or one NPC's beliefs.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    world: &'a World,
    map_mode: MapMode,
    npc: Option<&'a Npc>,
    pub team: TeamId,
}

/// What a viewpoint has at one tile.
pub struct Sight {
    pub thing: Option<SeenObject>,
    pub belief: Belief,
    /// Where the belief came from, unless it is the truth or the team's own.
    pub patch: Option<Patch>,
}

impl<'a> Viewpoint<'a> {
    pub fn of(world: &'a World, view_request: &ViewRequest) -> Self {
        let selected = view_request.selected.map(|npc| world.npc(npc));
        let team = selected.map(|npc| npc.team).unwrap_or_default();
        Self { world, map_mode: view_request.map_mode, npc: selected, team }
    }

    fn belief_at(self, at: Pos) -> Option<&'a MapBelief> {
        match (self.map_mode, self.npc) {
            (MapMode::Beliefs, Some(npc)) => Some(&npc.knowledge.map_belief),
            _ => self.world.state.teams[self.team].map.belief_at(at),
        }
    }

    pub fn sight(self, at: Pos) -> Sight {
        let actual = self.world.object_at(at);
        let truth = actual.map(|(id, object)| SeenObject::of(id, object));
        let is_on_board = actual
            .is_some_and(|(_, object)| object.team == Some(self.team) || object.mark_of(self.team).is_some());
        if is_on_board || self.map_mode == MapMode::Truth {
            return Sight { thing: truth, belief: Belief::True, patch: None };
        }
        let corner = truth.as_ref().map_or(at, |thing| thing.at);
        let map_belief = self.belief_at(corner);
        let believed = map_belief
            .and_then(|map_belief| map_belief.thing_at(corner, &self.world.state.snapshots))
            .map(|(thing, _)| thing.clone());
        // A team knows at once when something of its own is gone.
        let thing = believed.filter(|thing| thing.team != Some(self.team));
        let patch = map_belief.and_then(|map_belief| map_belief.patch_at(corner));
        let belief = if patch.is_none() {
            Belief::Unknown
        } else if thing == truth {
            Belief::True
        } else {
            Belief::Stale
        };
        Sight { thing, belief, patch }
    }
}

impl Picture {
    pub fn take(scene: &Scene, view_request: &ViewRequest) -> Self {
        let (world, rules) = (&scene.world, &scene.world.rules);
        let selected = view_request.selected.map(|npc| world.npc(npc));
        let centre = selected.filter(|_| view_request.follow).map_or(view_request.centre, |npc| npc.at);
        let area =
            Rect::around(centre, view_request.viewport, world.size()).grown(MARGIN).clipped(world.size());
        let viewpoint = Viewpoint::of(world, view_request);
        let ground_colour = rules.calendar.date(world.now()).and_then(|date| date.season.colour);
        let cells = Grid::from_fn(area.size, |offset| {
            let at = area.at.shifted((offset.x, offset.y));
            let Sight { thing, belief, .. } = viewpoint.sight(at);
            let mark = world
                .object_at(at)
                .and_then(|(_, object)| object.mark_of(viewpoint.team))
                .or_else(|| world.state.teams[viewpoint.team].marked_tiles.get(&at));
            let is_spent = |thing: &SeenObject| {
                let own = world.object(thing.object).filter(|object| object.team == Some(viewpoint.team));
                let holds = own.map(|object| &object.holds).or(thing.team.is_none().then_some(&thing.holds));
                rules.kinds[thing.kind].harvest.is_some() && holds.is_some_and(|holds| holds.is_empty())
                    || own.is_some_and(|it| {
                        !it.is_working(rules)
                            && rules.kinds[it.kind]
                                .reserve
                                .as_ref()
                                .is_some_and(|reserve| reserve.when.matches(&world.global_tags))
                    })
            };
            let terrain = world.state.terrain[at];
            let ground = rules.terrains[terrain].look.clone();
            let ground = Look {
                colour: ground_colour.filter(|_| terrain == rules.defaults.ground).unwrap_or(ground.colour),
                ..ground
            };
            Cell {
                look: thing.as_ref().map_or(ground, |thing| rules.kinds[thing.kind].look.clone()),
                has_thing: thing.is_some(),
                is_site: thing.as_ref().is_some_and(|thing| thing.is_site),
                is_spent: thing.as_ref().is_some_and(is_spent),
                is_indoors: scene.nav.places.is_indoors(at),
                is_lit: !(scene.nav.places.tags(at, rules) & !rules.tags.indoors).is_empty(),
                mark: mark.map(|mark| mark.kind),
                belief,
            }
        });
        let mut figures = figures(scene, view_request, viewpoint.team, area);
        figures.retain(|figure| area.contains(figure.at));
        Self {
            annotations: Annotations::of(scene, view_request, area),
            area,
            cells,
            figures,
            route: selected.map(route).unwrap_or_default(),
        }
    }

    pub fn cell(&self, at: Pos) -> Option<&Cell> {
        self.cells.get(at.shifted((-self.area.at.x, -self.area.at.y)))
    }
}

fn figures(scene: &Scene, view_request: &ViewRequest, team: TeamId, area: Rect) -> Vec<Figure> {
    let world = &scene.world;
    let figure = |id: NpcId, at: Pos| {
        let npc = world.npc(id);
        let is_true = npc.at == at && npc.is_alive();
        let bark = npc.bark.as_ref().filter(|(when, _)| is_true && world.now().since(*when) < BARK_LASTS);
        Figure {
            npc: id,
            at,
            label: world.rules.types[npc.kind].glyph.map_or_else(|| npc.name.to_string(), String::from),
            team: npc.team,
            is_danger: world.is_danger(npc),
            is_marked: npc.marks.iter().any(|mark| mark.team == TeamId::PLAYER),
            belief: if is_true { Belief::True } else { Belief::Stale },
            bark: bark.map(|(_, line)| line.clone()),
        }
    };
    match (view_request.map_mode, view_request.selected) {
        (MapMode::Beliefs, Some(id)) => {
            let others = world.npc(id).knowledge.people.iter().map(|seen| figure(seen.npc, seen.at));
            others.chain([figure(id, world.npc(id).at)]).collect()
        }
        (map_mode, _) => {
            let shown = scene
                .npcs_in(area)
                .into_iter()
                .filter(|&id| map_mode == MapMode::Truth || world.npc(id).team == team);
            shown.map(|id| figure(id, world.npc(id).at)).collect()
        }
    }
}

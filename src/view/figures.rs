//! Who is drawn on the map, and where.

use rustc_hash::FxHashSet;

use super::journal::Journal;
use super::token::{Standing, Token, Tokens};
use super::viewpoint::Belief;
use super::{MapMode, ViewRequest};
use crate::base::{NEIGHBOURS, Pos, Rect, Tick};
use crate::systems::Scene;
use crate::world::{NpcId, TeamId};

/// For how many ticks a line stays by its speaker.
const BARK_LASTS: u32 = 20;

#[derive(Clone, Debug)]
pub struct Figure {
    pub npc: NpcId,
    /// Where it is drawn, which in a crowd may be a few steps from where it is.
    pub at: Pos,
    pub token: Token,
    pub is_marked: bool,
    pub belief: Belief,
    /// What it has just said, and when.
    pub bark: Option<(Tick, String)>,
    /// Where the blow that has just landed on it came from.
    pub struck_from: Option<Pos>,
    /// Whom it is striking at, if it has got to them.
    pub foe: Option<NpcId>,
}

pub(super) fn figures(
    scene: &Scene,
    view_request: &ViewRequest,
    team: TeamId,
    area: Rect,
    tokens: &Tokens,
    journal: &Journal,
) -> Vec<Figure> {
    let (world, now) = (&scene.world, scene.world.now());
    let figure = |id: NpcId, at: Pos| {
        let npc = world.npc(id);
        let (is_true, token) = (npc.at == at && npc.is_alive(), tokens.of(id, world));
        Figure {
            npc: id,
            at,
            token,
            is_marked: npc.marks.iter().any(|mark| mark.team == TeamId::PLAYER),
            belief: if is_true { Belief::True } else { Belief::Stale },
            bark: npc.bark.clone().filter(|(when, _)| is_true && now.since(*when) < BARK_LASTS),
            struck_from: journal.blows(now).find(|blow| blow.on == id).map(|blow| world.npc(blow.by).at),
            foe: npc
                .activity
                .as_ref()
                .filter(|it| is_true && it.walk.as_ref().is_none_or(|walk| walk.steps.is_empty()))
                .and_then(|it| it.aim.target.npc())
                .filter(|_| token.sign == Token::FIGHTING),
        }
    };
    match (view_request.map_mode, view_request.selected) {
        (MapMode::Beliefs, Some(id)) => {
            let others = world.npc(id).knowledge.people.iter().map(|seen| figure(seen.npc, seen.at));
            others.chain([figure(id, world.npc(id).at)]).filter(|figure| area.contains(figure.at)).collect()
        }
        (map_mode, _) => {
            let shown = scene
                .npcs_in(area)
                .into_iter()
                .filter(|&id| map_mode == MapMode::Truth || world.npc(id).team == team);
            let fallen = journal
                .fallen(now)
                .filter(|&id| map_mode == MapMode::Truth && area.contains(world.npc(id).at));
            let fallen = fallen.map(|id| Figure {
                belief: Belief::True,
                is_marked: false,
                struck_from: None,
                ..figure(id, world.npc(id).at)
            });
            let mut figures = Vec::from_iter(shown.map(|id| figure(id, world.npc(id).at)).chain(fallen));
            spread(&mut figures, view_request.selected, scene);
            figures
        }
    }
}

/// Moves figures that share a tile to free tiles nearby, so that each can be seen.
fn spread(figures: &mut [Figure], selected: Option<NpcId>, scene: &Scene) {
    let (world, places) = (&scene.world, &scene.nav.places);
    // Those whom the player may aim an order at keep their true place.
    figures.sort_by_key(|it| {
        (
            it.token.standing == Standing::Dead,
            it.token.standing == Standing::Colonist,
            Some(it.npc) != selected,
            it.npc,
        )
    });
    let (mut taken, mut hidden) = (FxHashSet::default(), Vec::new());
    for figure in figures.iter_mut() {
        if !taken.insert(figure.at) {
            hidden.push(figure);
        }
    }
    for figure in hidden {
        let is_open = |&at: &Pos| {
            world.state.terrain.get(at).is_some_and(|&id| !world.rules.terrains[id].blocks)
                && world.object_at(at).is_none_or(|(_, it)| !world.rules.kinds[it.kind].blocks)
                && places.is_indoors(at) == places.is_indoors(figure.at)
        };
        let nearest = NEIGHBOURS.iter().map(|&step| figure.at.shifted(step));
        let beside = nearest
            .chain((2..=4).flat_map(|steps| Rect::tile(figure.at).grown(steps).rim()))
            .filter(is_open)
            .find(|&at| taken.insert(at));
        figure.at = beside.unwrap_or(figure.at);
    }
}

//! Who is drawn on the map, and where.

use std::collections::hash_map::Entry;

use pathfinding::prelude::bfs_reach;
use rustc_hash::FxHashMap;

use super::journal::Journal;
use super::token::{Standing, Token, Tokens};
use super::viewpoint::Belief;
use super::{MapMode, ViewRequest};
use crate::base::{Pos, Rect, Tick};
use crate::rules::KindId;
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
    // Those whom the player may aim an order at keep their true place.
    figures.sort_by_key(|it| {
        (
            it.token.standing == Standing::Dead,
            it.token.standing == Standing::Colonist,
            Some(it.npc) != selected,
            it.npc,
        )
    });
    let is_enemy = |figure: &Figure| figure.token.standing == Standing::Danger;
    // Each tile that is drawn on, and whether by an enemy.
    let (mut taken, mut hidden) = (FxHashMap::default(), Vec::new());
    for figure in figures.iter_mut() {
        match taken.entry(figure.at) {
            Entry::Vacant(tile) => _ = tile.insert(is_enemy(figure)),
            Entry::Occupied(_) => hidden.push(figure),
        }
    }
    let mut spare = FxHashMap::default();
    for figure in hidden {
        let (from, side) = (figure.at, is_enemy(figure));
        let is_own_side = |at: Pos| taken.get(&at).is_none_or(|&holder| holder == side);
        let tiles = spare.entry((from, side)).or_insert_with(|| {
            // Someone who is surrounded is drawn beyond the enemy, sooner than not at all.
            [ground_round(from, scene, is_own_side), ground_round(from, scene, |_| true)].concat().into_iter()
        });
        figure.at = tiles.find(|at| !taken.contains_key(at)).unwrap_or(from);
        taken.entry(figure.at).or_insert(side);
    }
}

/// The tiles within a few steps, the nearest first, that are not beyond a wall, a door or a tile that may not be passed.
fn ground_round(from: Pos, scene: &Scene, may_pass: impl Fn(Pos) -> bool) -> Vec<Pos> {
    const FARTHEST: u32 = 4;
    let (world, rules) = (&scene.world, &scene.world.rules);
    let is_barrier = |kind: KindId| rules.kinds[kind].blocks || rules.kinds[kind].is_barred;
    let is_open = |&at: &Pos| {
        at.steps(from) <= FARTHEST
            && world.state.terrain.get(at).is_some_and(|&id| !rules.terrains[id].blocks)
            && world.object_at(at).is_none_or(|(_, it)| !is_barrier(it.kind))
            && !scene.nav.is_doorway(at)
            && may_pass(at)
    };
    // A step aslant could slip between two walls.
    bfs_reach(from, |at| Vec::from_iter(at.sides().filter(is_open))).collect()
}

//! Where the steward meets the enemies that it has been warned of, and where it puts those who cannot fight.

use crate::base::{Facing, Pos, Rect};
use crate::rules::{KindId, Siting};
use crate::systems::{Scene, check_site};
use crate::world::{Reach, TeamId};

/// The front is this many steps inside a gate.
const BEHIND_A_GATE: usize = 2;
/// With no gate on the way, it is this many steps short of the hearth or its door.
const BEFORE_THE_DOOR: usize = 7;
/// How far the ground of the front reaches.
const WIDTH: i32 = 2;
/// No one is sent to shelter in a room that is farther than this from the hearth.
const NEAR_THE_HEARTH: u32 = 18;

/// The tiles of the front or the rear, the best first. There are none unless enemies are expected.
fn ground(scene: &Scene, team: TeamId, centre: Pos, siting: Siting) -> Option<Vec<Pos>> {
    let from = scene.world.enemy_approach()?;
    if siting == Siting::Rear { rear(scene, team, from, centre) } else { front(scene, team, from, centre) }
}

fn front(scene: &Scene, team: TeamId, from: Pos, centre: Pos) -> Option<Vec<Pos>> {
    let (world, nav) = (&scene.world, &scene.nav);
    let tiles = nav.route(from, Reach::Onto(centre))?.path(from).into_iter().skip(1);
    let way = Vec::from_iter(tiles.take_while(|&at| !nav.places.is_indoors(at)));
    let is_gate = |&at: &Pos| {
        world.object_at(at).is_some_and(|(_, it)| {
            it.team == Some(team) && it.site.is_none() && world.rules.kinds[it.kind].is_barred
        })
    };
    let behind_gate = way.iter().position(is_gate).and_then(|gate| way.get(gate + BEHIND_A_GATE));
    let &middle = behind_gate.or(way.get(way.len().saturating_sub(BEFORE_THE_DOOR)))?;
    // It must not straddle a wall.
    let is_at_hand = |&at: &Pos| {
        !nav.places.is_indoors(at)
            && nav.route(middle, Reach::Onto(at)).is_some_and(|it| it.steps.len() <= WIDTH as usize)
    };
    let mut ground = Vec::from_iter(Rect::tile(middle).grown(WIDTH).tiles().filter(is_at_hand));
    ground.sort_by_key(|&at| (at.distance(middle), at));
    Some(ground)
}

/// Raiders search a room for stores, and have no reason to stay in one that has none.
fn rear(scene: &Scene, team: TeamId, from: Pos, centre: Pos) -> Option<Vec<Pos>> {
    let world = &scene.world;
    let has_store = |&at: &Pos| {
        world
            .object_at(at)
            .is_some_and(|(_, it)| it.is_container(&world.rules) && !world.rules.kinds[it.kind].loose)
    };
    let rooms = scene.nav.rooms_of(team, world).into_iter();
    let bare =
        rooms.filter(|floor| floor[0].steps(centre) <= NEAR_THE_HEARTH && !floor.iter().any(has_store));
    bare.max_by_key(|floor| floor[0].distance(from))
}

/// How many of a kind are there, built or ordered.
pub fn count(scene: &Scene, team: TeamId, centre: Pos, kind: KindId, siting: Siting) -> u32 {
    let ground = ground(scene, team, centre, siting).unwrap_or_default();
    scene.world.ordered(team, kind).filter(|it| ground.contains(&it.at)).count() as u32
}

pub fn place(scene: &Scene, team: TeamId, centre: Pos, kind: KindId, siting: Siting) -> Option<Pos> {
    let world = &scene.world;
    ground(scene, team, centre, siting)?
        .into_iter()
        .find(|&at| world.object_at(at).is_none() && check_site(world, team, kind, at, Facing::North).is_ok())
}

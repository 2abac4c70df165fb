//! Cheapest routes on a map of 512 by 512, a quarter of it walls, with three costs of ground.

use hearthmind::Simulation;
use hearthmind::internals::{DIAGONAL, Pos, STRAIGHT};
use pathfinding::prelude::astar;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use crate::{Contest, Outcome};

const SIDE: i32 = 512;
/// Each with its symbol, and the tenths of a tick that it takes to cross. The first is a wall.
const GROUND: [(char, u32); 4] = [('W', 0), ('.', 10), ('2', 20), ('3', 30)];
/// This tile is walled in.
const CELL: Pos = Pos::new(256, 256);

/// A place in [`GROUND`] for each tile, row by row.
struct Map(Vec<u8>);

impl Map {
    fn generate(dice: &mut Xoshiro256PlusPlus) -> Self {
        let tile = |place: i32| match Pos::new(place % SIDE, place / SIDE).steps(CELL) {
            0 => 1,
            1 => 0,
            _ => dice.random_range(0..GROUND.len() as u8),
        };
        Self((0..SIDE * SIDE).map(tile).collect())
    }

    /// `wall` is what its walls are made of: a terrain, or an object.
    fn as_world(&self, wall: &str) -> String {
        let rows = self
            .0
            .chunks(SIDE as usize)
            .map(|row| String::from_iter(row.iter().map(|&it| GROUND[usize::from(it)].0)));
        let terrain =
            "[rules.terrain]\nslow = { symbol = '2', cost = 2 }\nslower = { symbol = '3', cost = 3 }";
        format!(
            "format = 1\nmap.legend.W = '{wall}'\nmap.rows = '''\n{}\n'''\n{terrain}",
            Vec::from_iter(rows).join("\n")
        )
    }

    fn cost(&self, x: i32, y: i32) -> u32 {
        let is_on_map = (0..SIDE).contains(&x) && (0..SIDE).contains(&y);
        if is_on_map { GROUND[usize::from(self.0[(y * SIDE + x) as usize])].1 } else { 0 }
    }

    /// By the game's rules: eight directions, no cutting of corners, and half of a step on each tile.
    fn cheapest(&self, from: Pos, to: Pos) -> Option<u64> {
        let onward = |&(x, y): &(i32, i32)| {
            [(0, -1), (1, 0), (0, 1), (-1, 0), (1, -1), (1, 1), (-1, 1), (-1, -1)].into_iter().filter_map(
                move |(dx, dy)| {
                    let (there, length) =
                        (self.cost(x + dx, y + dy), if dx * dy == 0 { STRAIGHT } else { DIAGONAL });
                    let is_open = there > 0 && self.cost(x + dx, y) > 0 && self.cost(x, y + dy) > 0;
                    is_open.then(|| ((x + dx, y + dy), (self.cost(x, y) + there) * length / 2))
                },
            )
        };
        let estimate = |&(x, y): &(i32, i32)| Pos::new(x, y).distance(to) * GROUND[1].1;
        astar(&(from.x, from.y), onward, estimate, |&at| at == (to.x, to.y)).map(|(_, effort)| effort.into())
    }
}

/// Landmarks know of cliffs, and not of walls that were built.
pub fn compare(wall: &str) -> Outcome {
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let map = Map::generate(&mut dice);
    let game = Simulation::from_toml(&map.as_world(wall))?;
    let race = |work: &str, trips: &[(Pos, Pos)]| {
        Contest { work: &format!("{work}, among {wall}s"), peer: "pathfinding", units: trips.len() }
            .run(
                || Vec::from_iter(trips.iter().map(|&(from, to)| map.cheapest(from, to))),
                || trips.iter().map(|&(from, to)| game.route(from, to).map(|(effort, _)| effort)).collect(),
            )
            .map(drop)
    };

    let mut starts = Vec::new();
    for (tiles, count) in [(30, 1000), (200, 100)] {
        let mut trips = Vec::new();
        while trips.len() < count {
            let from = Pos::new(dice.random_range(0..SIDE), dice.random_range(0..SIDE));
            let to = from.shifted((dice.random_range(-tiles..=tiles), dice.random_range(-tiles..=tiles)));
            let is_open = |at: Pos| map.cost(at.x, at.y) > 0;
            let route = (is_open(from) && is_open(to)).then(|| game.route(from, to)).flatten();
            if route.is_some_and(|(_, steps)| (steps as i32 - tiles).abs() <= tiles / 10) {
                trips.push((from, to));
            }
        }
        race(&format!("A route of about {tiles} tiles"), &trips)?;
        starts = trips;
    }
    race("A target with no route", &Vec::from_iter(starts.iter().take(10).map(|&(from, _)| (from, CELL))))
}

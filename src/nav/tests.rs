//! Routes, distance estimates, regions and sight, checked against exhaustive searches.

use std::collections::BTreeSet;

use pathfinding::prelude::{bfs_reach, dijkstra};

use super::*;
use crate::base::{Dice, NEIGHBOURS, STRAIGHT, Stream};
use crate::testing::{drawn, load, order, random_map};

const SIDE: i32 = 20;

fn random_place(dice: &mut Dice) -> Pos {
    Pos::new(dice.below(SIDE as u32) as i32, dice.below(SIDE as u32) as i32)
}

fn random_world(seed: u64, symbols: &str) -> (crate::sim::Sim, Dice) {
    let mut dice = Dice::new(seed, Stream::Terrain);
    (load(&drawn(&random_map(&mut dice, SIDE as usize, SIDE as usize, symbols))), dice)
}

fn flood(nav: &Nav, from: Pos, except: Option<Pos>) -> BTreeSet<Pos> {
    bfs_reach(from, |at| at.sides().filter(|&side| nav.is_open(side) && Some(side) != except)).collect()
}

#[test]
fn routes_are_walkable_and_as_cheap_as_an_exhaustive_search_finds() {
    for seed in 0..10 {
        let (mut sim, mut dice) =
            random_world(seed, if seed % 2 == 0 { "....,,#~" } else { "............,#" });
        // Landmarks know nothing of these.
        for Pos { x, y } in (0..25).map(|_| random_place(&mut dice)) {
            order(&mut sim, &format!("do = 'place'; kind = 'wall'; at = [{x}, {y}]")).ok();
        }
        let nav = &sim.scene().nav;
        for (from, to) in (0..30)
            .map(|_| (random_place(&mut dice), random_place(&mut dice)))
            .filter(|&(from, _)| nav.is_open(from))
        {
            let steps = |&at: &Pos| {
                NEIGHBOURS.into_iter().zip(0..).filter_map(move |(way, step)| {
                    Some((at.shifted(way), u64::from(nav.step_effort(at, step)?)))
                })
            };
            for reach in [Reach::Onto(to), Reach::Beside(Rect::tile(to))] {
                let (route, best) =
                    (nav.route(from, reach), dijkstra(&from, steps, |&at| nav.has_reached(at, reach)));
                assert_eq!(
                    route.as_ref().map(|route| route.effort),
                    best.map(|(_, effort)| effort),
                    "{from} to {reach:?}"
                );
                let path = route.map(|route| route.path(from)).unwrap_or_default();
                assert!(path.last().is_none_or(|&end| nav.has_reached(end, reach)));
                for pair in path.windows(2) {
                    let corners = [Pos::new(pair[0].x, pair[1].y), Pos::new(pair[1].x, pair[0].y)];
                    assert!(pair[0].steps(pair[1]) == 1 && corners.iter().all(|&at| nav.is_open(at)));
                }
            }
        }
    }
}

#[test]
fn a_short_walk_is_judged_within_a_fifth_of_the_best_route_on_the_whole() {
    let (mut judged, mut best) = (0, 0);
    for seed in 0..10 {
        let (sim, mut dice) = random_world(seed, "........,,#~");
        let nav = &sim.scene().nav;
        let ends = (0..60).map(|_| (random_place(&mut dice), Rect::tile(random_place(&mut dice))));
        for (from, to) in
            ends.filter(|&(from, to)| nav.is_open(from) && to.distance(from) <= 16 * crate::base::STRAIGHT)
        {
            let (guess, route) =
                (nav.estimated_effort(from, to), nav.route(from, Reach::Beside(to)).map(|it| it.effort));
            assert!(guess.is_some() == route.is_some() && guess >= route, "{from} to {to:?}");
            (judged, best) = (judged + guess.unwrap_or(0), best + route.unwrap_or(0));
        }
    }
    assert!(best > 0 && judged * 5 <= best * 6, "{judged} against {best}");
}

#[test]
fn the_walk_round_a_long_wall_is_judged_within_a_tenth() {
    let (mut sim, _) = random_world(0, ".");
    let (width, height) = (SIDE, SIDE);
    for y in 3..height {
        order(&mut sim, &format!("do = 'place'; kind = 'wall'; at = [{}, {y}]", width / 2)).unwrap();
    }
    let nav = &sim.scene().nav;
    for y in height / 2..height {
        let (from, to) = (Pos::new(width / 2 - 6, y), Rect::tile(Pos::new(width / 2 + 3, height - 3)));
        let (guess, best) =
            (nav.estimated_effort(from, to).unwrap(), nav.route(from, Reach::Beside(to)).unwrap().effort);
        assert!((best..=best * 11 / 10).contains(&guess), "from {from}: {guess} against {best}");
    }
}

#[test]
fn regions_stay_right_as_walls_go_up_and_come_down() {
    for seed in 0..6 {
        let (mut sim, mut dice) = random_world(seed, "....#");
        for _ in 0..300 {
            let Pos { x, y } = random_place(&mut dice);
            let placed = order(&mut sim, &format!("do = 'place'; kind = 'wall'; at = [{x}, {y}]"));
            placed.or_else(|_| order(&mut sim, &format!("do = 'remove'; at = [{x}, {y}]"))).ok();
            let (nav, from) = (&sim.scene().nav, random_place(&mut dice));
            let labelled =
                Rect::whole(sim.world().size()).tiles().filter(|&at| nav.can_reach(from, Reach::Onto(at)));
            assert_eq!(
                labelled.collect::<BTreeSet<_>>(),
                if nav.is_open(from) { flood(nav, from, None) } else { BTreeSet::new() }
            );
        }
    }
}

#[test]
fn a_wall_encloses_all_but_the_largest_stretch_beside_it() {
    let (sim, _) = random_world(3, "...##");
    let nav = &sim.scene().nav;
    for wall in Rect::whole(sim.world().size()).tiles().filter(|&at| nav.is_open(at)) {
        let sides: BTreeSet<_> =
            wall.sides().filter(|&at| nav.is_open(at)).map(|at| flood(nav, at, Some(wall))).collect();
        let sizes = || sides.iter().map(BTreeSet::len);
        assert_eq!(
            nav.enclosure(Rect::tile(wall)).tiles().len(),
            sizes().sum::<usize>() - sizes().max().unwrap_or(0),
            "at {wall}"
        );
    }
}

#[test]
fn sight_is_mutual() {
    let (sim, mut dice) = random_world(5, "......#");
    let nav = &sim.scene().nav;
    for (a, b) in (0..2000)
        .map(|_| (random_place(&mut dice), random_place(&mut dice)))
        .filter(|&(a, b)| nav.is_open(a) && nav.is_open(b))
    {
        assert_eq!(nav.field_of_view(a, 12).contains(b), nav.field_of_view(b, 12).contains(a), "{a} and {b}");
    }
}

#[test]
fn sight_crosses_water_but_not_cliffs_and_ends_at_its_range() {
    let sim = load("[map]\nrows = '..#....~~..............'");
    let view = sim.scene().nav.field_of_view(Pos::new(5, 0), 12);
    let seen: Vec<i32> =
        view.by_chunk().flat_map(|(chunk, tiles)| tiles.iter().map(move |bit| chunk.tile(bit).x)).collect();
    assert_eq!(seen, (2..=17).collect::<Vec<_>>());
}

#[test]
fn a_flood_gives_the_cheapest_walks_however_far_it_has_gone_before() {
    for seed in 0..6 {
        let (sim, mut dice) = random_world(seed, "......,,#");
        let nav = &sim.scene().nav;
        let ways = Ways { nav, opens_doors: true, zones: Vec::new(), is_desperate: false };
        let starts = Vec::from_iter((0..8).map(|_| random_place(&mut dice)).filter(|&at| nav.is_open(at)));
        for _ in 0..30 {
            let (from, limit) = (starts[dice.below(starts.len() as u32) as usize], dice.below(30 * STRAIGHT));
            let walks = ways.walks_from(from, limit);
            for to in (0..10).map(|_| random_place(&mut dice)) {
                let walked = nav.route(from, Reach::Onto(to)).map(|route| (route.effort / 10) as u32);
                let [found, wanted] =
                    [(walks.length_to)(to), walked].map(|it| it.filter(|&length| length <= limit));
                assert_eq!(found, wanted, "{from} to {to}");
            }
        }
    }
}

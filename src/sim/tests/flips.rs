//! A change that is reported to flip a decision really does flip it.

use super::determinism::busy_meadow;
use crate::inspect::Flip;
use crate::sim::Sim;
use crate::testing::{bundled, load, order, run};
use crate::world::{NpcId, Order};

fn first(sim: &Sim, npc: NpcId) -> Option<String> {
    sim.explain_now(npc).unwrap().candidates.into_iter().find(|it| it.rank == Some(1)).map(|it| it.goal)
}

fn first_after(sim: &Sim, npc: NpcId, order: Order) -> Option<String> {
    let mut changed = sim.clone();
    changed.command(order.into()).unwrap();
    first(&changed, npc)
}

#[test]
fn applying_a_flip_flips_the_ranking_and_a_notch_less_does_not() {
    let mut applied = 0;
    for mut sim in [bundled("tavern", 2), busy_meadow(2)] {
        for ticks in [1, 120, 400, 480] {
            run(&mut sim, ticks);
            for npc in sim.world().state.npcs.everyone().map(|(id, _)| id) {
                let before = first(&sim, npc);
                for Flip { order, goal, now, value, input, .. } in sim.flips_now(npc, None) {
                    let Some(order) = order else { continue };
                    assert_ne!(Some(&goal), before.as_ref());
                    assert_eq!(first_after(&sim, npc, order.clone()), Some(goal), "{input} at {value}");
                    applied += 1;
                    let Order::Set { npc: name, mut levels, traits, leanings } = order else {
                        panic!("{order:?}")
                    };
                    if let [(_, level)] = &mut levels[..]
                        && (value - now).abs() > 0.11
                    {
                        *level += 0.1 * (now - value).signum();
                        let nearer =
                            first_after(&sim, npc, Order::Set { npc: name, levels, traits, leanings });
                        assert!(nearer == before || nearer.is_none(), "{input} flips before {value}");
                    }
                }
            }
        }
    }
    assert!(applied > 150, "only {applied} flips were tried");
}

#[test]
fn a_flip_toward_a_goal_goes_by_way_of_conditions() {
    let mut sim = bundled("tavern", 1);
    order(&mut sim, "do = 'set'; npc = 'Dunstan'; motives = { water = 100, fun = 20 }").unwrap();
    sim.step();
    let flips = sim.flips_now(NpcId::default(), Some("climb"));
    assert!(flips.iter().all(|flip| flip.goal == "climb"));
    assert_eq!(
        flips.iter().find(|flip| flip.input == "stat:intoxication").map(|flip| flip.value),
        Some(30.1)
    );
}

#[test]
fn a_flip_of_a_distance_or_a_stock_comes_true_when_the_world_is_so() {
    let world = |cairn: i32, stone: u32| {
        let mut sim = load(&format!(
            "map.rows = '{}'
            npcs = [{{ name = 'Ada', at = [0, 0], type = 'monk', knows = 'all' }}]
            objects = [{{ kind = 'cairn', at = [{cairn}, 0] }}, {{ kind = 'chest', at = [1, 0], holds.stone = {stone} }}]
            [rules]
            objects.cairn = {{}}
            types.monk.roles = ['monk']
            roles.monk.goals = ['visit', 'count']
            goals.visit = {{ target.object = 'cairn', consider = [{{ input = 'target.distance', range = [40, 0] }}], steps = ['wait:9'] }}
            goals.count = {{ consider = [{{ input = 'stock:stone', range = [0, 100] }}], steps = ['wait:9'] }}",
            ".".repeat(50)
        ));
        sim.step();
        sim
    };
    let ada = NpcId::default();
    let flips = world(10, 41).flips_then(ada, None, 1).unwrap();
    let found: Vec<_> = flips.iter().map(|flip| (flip.subject(), flip.now, flip.value)).collect();
    assert_eq!(
        found,
        [("target.distance of visit".to_owned(), 10.0, 24.0), ("stock:stone".to_owned(), 41.0, 76.0)]
    );
    for (cairn, stone, goal) in [(23, 41, "visit"), (24, 41, "count"), (10, 74, "visit"), (10, 76, "count")] {
        assert_eq!(first(&world(cairn, stone), ada).as_deref(), Some(goal));
    }
}

#[test]
fn the_flips_of_a_decision_are_as_things_were_then() {
    let mut sim = crate::testing::load(
        "map.rows = '..........~'\nnpcs = [{ name = 'Ada', at = [0, 0], motives.water = 35 }]",
    );
    sim.step();
    let then = sim.flips_then(NpcId::default(), None, 9);
    run(&mut sim, 3);
    assert_eq!(sim.flips_then(NpcId::default(), None, 9), then);
    assert!(then.unwrap().iter().any(|flip| flip.input == "motive:water" && flip.now == 35.0));
}

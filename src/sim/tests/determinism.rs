//! Only the seed and the orders decide a game: caches, saves, watching and threads do not.

use std::sync::Arc;

use crate::files;
use crate::sim::Sim;
use crate::systems::Watching;
use crate::testing::{bundled, order, plain_meadow, run};

/// A meadow with every sort of work under way.
pub fn busy_meadow(seed: u64) -> Sim {
    let mut sim = plain_meadow(seed);
    for text in [
        "do = 'stock'; item = 'food'; count = 40",
        "do = 'stock'; item = 'meal'; count = 14",
        "do = 'build'; kind = 'door'; at = [63, 44]; to = [64, 44]",
        "do = 'build'; kind = 'wall'; at = [59, 44]; to = [66, 50]",
        "do = 'build'; kind = 'bed'; at = [62, 52]; to = [66, 52]",
        "do = 'mark'; mark = 'chop'; at = [56, 40]; to = [74, 56]",
    ] {
        order(&mut sim, text).unwrap();
    }
    sim
}

#[test]
fn the_seed_and_the_orders_decide_the_game() {
    let hash = |mut sim: Sim| {
        run(&mut sim, 600);
        sim.hash()
    };
    assert_eq!(hash(busy_meadow(1)), hash(busy_meadow(1)));
    assert_ne!(hash(busy_meadow(1)), hash(busy_meadow(2)));
    assert_ne!(hash(busy_meadow(1)), hash(plain_meadow(1)));
}

#[test]
fn dropping_every_cache_every_tick_changes_nothing() {
    for mut kept in [busy_meadow(3), bundled("tavern", 3), bundled("rivals", 3)] {
        let mut dropped = kept.clone();
        for _ in 0..700 {
            dropped = Sim::resume(Arc::clone(&dropped.world().rules), dropped.world().state.clone(), None);
            kept.step();
            dropped.step();
        }
        assert_eq!(kept.hash(), dropped.hash());
    }
}

#[test]
fn saving_and_loading_at_any_moment_equals_never_having_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    for mut unbroken in [busy_meadow(4), bundled("tavern", 4), bundled("example", 4)] {
        let mut resumed = unbroken.clone();
        for ticks in [0, 1, 7, 92, 333, 601, 450] {
            files::save(&resumed, &path).unwrap();
            resumed = files::open(&path, None).unwrap().sim;
            for sim in [&mut unbroken, &mut resumed] {
                order(sim, &format!("do = 'stock'; item = 'wood'; count = {}", ticks % 20)).unwrap();
                sim.take_events();
                run(sim, ticks);
            }
            assert_eq!(unbroken.take_events(), resumed.take_events());
            assert_eq!(unbroken.hash(), resumed.hash());
        }
        assert_eq!(resumed.replay().unwrap().hash(), unbroken.hash());
    }
}

#[test]
fn looking_changes_nothing() {
    let (mut ignored, mut watched) = (busy_meadow(5), busy_meadow(5));
    watched.watch(Watching::Everyone);
    for _ in 0..500 {
        ignored.step();
        watched.step();
        assert!(
            watched
                .world()
                .state
                .npcs
                .everyone()
                .map(|(id, _)| id)
                .all(|npc| watched.explain_now(npc).is_some())
        );
    }
    assert_eq!(ignored.hash(), watched.hash());
}

#[test]
fn a_refused_order_changes_nothing() {
    let mut sim = bundled("tavern", 1);
    let before = sim.hash();
    for (text, cause) in [
        ("do = 'build'; kind = 'wall'; at = [40, 0]", "off the map"),
        ("do = 'build'; kind = 'dice_table'; at = [39, 0]", "40,0 is off the map"),
        ("do = 'build'; kind = 'wall'; at = [5, 5]", "overlaps the keg"),
        ("do = 'build'; kind = 'tree'; at = [0, 0]", "cannot be built"),
        ("do = 'place'; kind = 'wall'; at = [25, 7]", "someone stands"),
        ("do = 'cancel'; at = [5, 5]", "no site or mark"),
        ("do = 'mark'; mark = 'mine'; at = [0, 0]; to = [9, 9]", "nothing to mine"),
        ("do = 'filter'; at = [5, 5]", "no container"),
        ("do = 'pursue'; npc = 'Mira'; goal = 'walk'; at = [50, 4]", "unreachable"),
    ] {
        assert!(order(&mut sim, text).is_err_and(|reason| reason.contains(cause)), "{text}");
    }
    assert_eq!((sim.hash(), sim.history().log().len()), (before, 0));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let hash = |threads| {
        let mut town = bundled("town", 1);
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| run(&mut town, 100));
        assert_eq!((town.verify(), town.world().living().count()), (Ok(()), 1000));
        town.hash()
    };
    assert_eq!([hash(2), hash(5)], [hash(1), hash(1)]);
}

#[test]
fn a_level_that_starts_on_a_threshold_crosses_it_on_time() {
    let mut sim =
        crate::testing::load("map.rows = '.'\nnpcs = [{ name = 'Ada', at = [0, 0], motives.food = 35 }]");
    sim.step();
    assert!(sim.report().npcs[0].conditions.contains(&"hungry".to_owned()));
}

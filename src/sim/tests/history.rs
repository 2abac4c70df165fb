//! Rewinding to past ticks, and which checkpoints are kept.

use super::determinism::busy_meadow;
use super::revision::{renumbered, turn};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::files;
use crate::sim::Sim;
use crate::systems::Watching;
use crate::testing::{order, plain_meadow, run};
use crate::world::Order;

#[test]
fn any_past_tick_comes_back_with_its_state_and_its_traces() {
    let mut sim = busy_meadow(6);
    sim.keep_checkpoints();
    sim.watch(Watching::Everyone);
    let traces = |sim: &Sim| {
        Vec::from_iter(
            sim.world().state.npcs.everyone().map(|(id, _)| id).map(|npc| sim.explain(npc, u32::MAX)),
        )
    };
    let mut seen = Vec::new();
    for tick in 1..=700 {
        sim.step();
        match tick {
            100 => order(&mut sim, "do = 'set'; npc = 'Ada'; motives.food = 5").unwrap(),
            230 | 231 => turn(&mut sim, "gather", "weight", -2.0),
            400 => sim.command(Order::Reload(renumbered(&sim).into()).into()).unwrap(),
            555 => order(&mut sim, "do = 'kill'; npc = 'Finn'").unwrap(),
            _ => {}
        }
        if tick % 67 == 1 || [99, 100, 101, 230, 231, 399, 400, 401, 555].contains(&tick) {
            seen.push((sim.now(), sim.hash(), traces(&sim)));
        }
    }
    let folder = tempfile::tempdir().unwrap();
    files::save(&sim, &folder.path().join("game.save")).unwrap();
    let loaded = files::open(&folder.path().join("game.save"), None).unwrap().sim;
    for (number, (tick, hash, live)) in seen.into_iter().enumerate() {
        let past =
            if number % 4 == 0 { &loaded } else { &sim }.rewind(tick, None).unwrap().run_to(tick).unwrap();
        assert_eq!((past.hash(), traces(&past)), (hash, live), "at {tick}");
    }
    assert_eq!(loaded.replay().unwrap().hash(), sim.hash());
}

#[test]
fn the_last_day_is_always_close_at_hand_and_the_rest_thins_out() {
    let is_close = |sim: &Sim| {
        let last_day = (sim.now().0 - TICKS_PER_DAY..=sim.now().0).map(Tick);
        last_day.map(|tick| tick.since(sim.checkpoint_before(tick))).max() < Some(50)
    };
    let mut sim = plain_meadow(1);
    sim.keep_checkpoints();
    for _ in 0..6 {
        run(&mut sim, 2 * TICKS_PER_DAY + 13);
        assert!(is_close(&sim));
    }
    let starts: std::collections::BTreeSet<Tick> =
        (0..sim.now().0).map(|tick| sim.checkpoint_before(Tick(tick))).collect();
    assert!(starts.len() <= 64 && sim.history().bytes() < 64 << 20, "{} bytes", sim.history().bytes());

    let folder = tempfile::tempdir().unwrap();
    files::save(&sim, &folder.path().join("game.save")).unwrap();
    let mut loaded = files::open(&folder.path().join("game.save"), None).unwrap().sim;
    assert_eq!(loaded.restore_checkpoints(TICKS_PER_DAY + 100, |_, _| {}), Ok(()));
    assert!(is_close(&loaded));
}

#[test]
fn what_checkpoints_share_is_counted_once() {
    let mut sim = plain_meadow(1);
    run(&mut sim, 500);
    let (state, other_world) = (sim.world().state.clone(), plain_meadow(2).world().state.clone());
    let (whole, copy) = (state.bytes_beyond(&other_world), state.bytes_beyond(&sim.world().state));
    run(&mut sim, 50);
    let later = sim.world().state.bytes_beyond(&state);
    assert!(0 < copy && copy < later && later < whole / 2, "{copy}, {later} and {whole} bytes");
}

#[test]
fn a_history_that_is_short_of_memory_says_so_and_keeps_the_last_day_within_reach() {
    let mut sim = plain_meadow(1);
    sim.keep_checkpoints();
    run(&mut sim, 2 * TICKS_PER_DAY);
    assert!(!sim.history().is_short_of_memory());

    sim.history.budget = sim.history().bytes() / 5;
    run(&mut sim, 2 * TICKS_PER_DAY);
    assert!(sim.history().is_short_of_memory() && sim.history().bytes() <= sim.history.budget);
    let last_day = (sim.now().0 - TICKS_PER_DAY..=sim.now().0).map(Tick);
    let farthest = last_day.map(|tick| tick.since(sim.checkpoint_before(tick))).max().unwrap();
    assert!((50..TICKS_PER_DAY / 2).contains(&farthest), "{farthest} ticks");
}

#[test]
fn a_large_colony_has_its_last_two_days_at_hand_as_soon_as_it_is_loaded() {
    let hen = |number| {
        format!(
            "[[npcs]]\nname = 'Hen {number}'\ntype = 'hen'\nat = [{}, {}]\n",
            number % 20 * 3,
            number / 20 * 3
        )
    };
    let rules = "[rules.types.hen]\nroles = ['brooding']\n[rules.roles.brooding]\ngoals = ['brood']\n[rules.goals.brood]\nsteps = ['wait:200']\n";
    let text = format!(
        "format = 2\nbase = 'blank'\nmap.size = [64, 40]\n{rules}{}",
        String::from_iter((0..260).map(hen))
    );
    let mut sim = files::from_text("hens", &text, None).unwrap().sim;
    sim.keep_checkpoints();
    run(&mut sim, 2 * TICKS_PER_DAY + 500);
    let folder = tempfile::tempdir().unwrap();
    files::save(&sim, &folder.path().join("game.save")).unwrap();
    let loaded = files::open(&folder.path().join("game.save"), None).unwrap().sim;
    let ticks = (500..=loaded.now().0).map(Tick);
    assert_eq!(ticks.map(|tick| tick.since(loaded.checkpoint_before(tick))).max(), Some(359));
}

#[test]
fn a_past_moment_has_the_rooms_and_routes_that_it_would_have_afresh() {
    let mut sim = crate::testing::bundled("long-winter", 1);
    crate::testing::order(&mut sim, "do = 'steward'").unwrap();
    sim.keep_checkpoints();
    crate::testing::run(&mut sim, 17_000);
    let early = sim.rewind(Tick(0), None).unwrap().sim;
    for (now, then) in [(&sim, &early), (&early, &sim)] {
        let (mended, fresh) =
            (now.scene().at_moment(then.world().clone()).nav, crate::nav::Nav::new(then.world()));
        let (rules, centre) = (&sim.world().rules, crate::base::Pos::new(63, 47));
        for at in crate::base::Rect::whole(sim.world().size()).tiles() {
            let read = |nav: &crate::nav::Nav| {
                (
                    nav.places.tags(at, rules),
                    nav.can_reach(centre, crate::world::Reach::Onto(at)),
                    nav.step_effort(at, 1),
                )
            };
            assert_eq!(read(&mended), read(&fresh), "at {at}");
        }
    }
    assert!(sim.world().shapes_lacking_in(early.world()).count() > 20);
}

use super::determinism::busy_meadow;
use super::revision::{renumbered, turn};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::files;
use crate::sim::{History, Sim};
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
    assert!(
        starts.len() <= 64 && sim.history().bytes() < History::BUDGET / 4,
        "{} bytes",
        sim.history().bytes()
    );

    let folder = tempfile::tempdir().unwrap();
    files::save(&sim, &folder.path().join("game.save")).unwrap();
    let mut loaded = files::open(&folder.path().join("game.save"), None).unwrap().sim;
    assert_eq!(loaded.restore_checkpoints(TICKS_PER_DAY + 100, |_, _| {}), Ok(()));
    assert!(is_close(&loaded));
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

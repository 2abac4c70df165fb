use super::Bench;
use crate::files;
use crate::testing::{bundled, load, run};

#[test]
fn scrubbing_shows_the_screen_as_it_was_and_comes_back() {
    let above_timeline = |bench: &Bench| {
        let decision = bench.app.ui.profile().unwrap().decision.clone();
        let map = bench
            .screen()
            .lines()
            .skip(2)
            .take(16)
            .map(|line| String::from_iter(line.chars().take(84)))
            .collect::<Vec<_>>();
        (bench.hash(), decision, map)
    };
    let mut bench = Bench::new(bundled("tavern", 3), 140, 42);
    let then = above_timeline(bench.press("r d").run(130));
    let now = bench.run(120).hash();
    assert_eq!(above_timeline(bench.press("H H H H").shows("THE PAST, 2 h ago")), then);
    bench.press("t →").shows("The past cannot be changed").press("Esc");
    assert_eq!(bench.press("Esc").shows("PAUSED").hash(), now);
    bench.press("H").run_until_paused(99).shows("This is the present again");
    assert_eq!(bench.hash(), now);
}

#[test]
fn the_timeline_of_someone_who_was_not_watched_is_filled_in() {
    let chart = |bench: &mut Bench| format!("{:?}", bench.app.ui.profile().unwrap().chart.band);
    let (mut watched, mut unwatched) =
        (Bench::new(bundled("tavern", 3), 140, 42), Bench::new(bundled("tavern", 3), 140, 42));
    watched.press("] r z").run(700);
    unwatched.run(700).press("] r z");
    assert_eq!(chart(&mut unwatched), chart(&mut watched));
    assert!(chart(&mut watched).contains("drink"));
    let decided = unwatched.press("↑ ↑ ↓").app.ui.profile().unwrap().decision.as_ref().unwrap().tick;
    assert!(decided == unwatched.frame().now.0 && decided < 701);
}

#[test]
fn a_branch_plays_on_and_the_other_is_saved() {
    let mut bench = Bench::new(bundled("tavern", 3), 140, 42);
    let left = bench.run(200).hash();
    bench.press("r H B").shows("saved as tavern-branch-day-1-09-21").press("Esc t → Esc").run(60);
    assert_eq!(
        files::open(&bench.saves.path().join("tavern-branch-day-1-09-21.save"), None).unwrap().sim.hash(),
        left
    );
    assert_eq!(bench.frame().status.present.0, 231);
    assert_eq!(bench.game.shown().replay().unwrap().hash(), bench.hash());
}

#[test]
fn a_breakpoint_pauses_on_the_very_tick_and_turns_to_whoever_it_was() {
    let mut sim = bundled("tavern", 3);
    run(&mut sim, 1400);
    let events: Vec<_> = sim.take_events().iter().map(|(tick, event)| sim.event_json(*tick, event)).collect();
    let first = |field: &str, value: &str, npc: Option<&str>| {
        let is_it = |it: &&serde_json::Value| {
            it[field] == value && it["tick"] != 1 && npc.is_none_or(|npc| it["npc"] == npc)
        };
        events
            .iter()
            .find(is_it)
            .map(|it| (it["tick"].as_u64().unwrap() as u32, it["npc"].as_str().unwrap().to_owned()))
            .unwrap()
    };
    for (row, presses, expected) in [
        ("starts climb", "Enter", first("goal", "climb", Some("Dunstan"))),
        ("becomes drunk", "Enter Enter", first("condition", "drunk", None)),
        ("event: consumed", "Enter Enter", first("event", "consumed", None)),
    ] {
        let mut bench = Bench::new(bundled("tavern", 3), 140, 80);
        bench.press("e").click_on("climb").press("4 Tab").click_on(row).press(presses).press("Esc");
        bench.run_until_paused(1400).shows(row).shows("PAUSED");
        assert_eq!((bench.frame().now.0, bench.app.ui.profile().unwrap().name.clone()), expected);
    }
}

#[test]
fn decisions_are_stepped_through_one_by_one_even_beyond_the_window() {
    let mut sim = bundled("tavern", 3);
    let mut decisions = Vec::new();
    for _ in 0..1600 {
        sim.step();
        decisions.extend(
            sim.world().npc(Default::default()).decided.filter(|&tick| tick == sim.now()).map(|tick| tick.0),
        );
    }
    let mut bench = Bench::new(bundled("tavern", 3), 140, 42);
    bench.run(1600).press("r");
    let last = decisions.split_off(decisions.len() - 14);
    assert!(last.windows(2).any(|pair| pair[1] - pair[0] > 240), "no sleep is among {last:?}");
    let mut back = Vec::from_iter((0..14).map(|_| bench.press("↑").frame().now.0));
    back.reverse();
    assert_eq!(back, last);
    assert_eq!(Vec::from_iter((1..14).map(|_| bench.press("↓").frame().now.0)), last[1..]);
    bench.press("↓").shows("PAUSED");
}

#[test]
fn a_blunder_leads_back_to_its_decision_in_the_inspector() {
    let world = "map.rows = '..........'
        npcs = [{ name = 'Ada', at = [0, 0], motives.rest = 3 }]
        objects = [{ kind = 'bed', at = [9, 0] }]
        rules.goals.sleep.within = 2";
    let mut bench = Bench::new(load(world), 80, 24);
    bench.run(200).press("A").shows("Ada slept rough near a free bed").press("Enter");
    bench.shows("THE PAST").shows("Ada is sleeping");
    assert!(bench.frame().now.0 < 5);
}

//! The tutorial, the story page, alerts and the ending.

use super::Bench;
use crate::testing::{bundled, load, order, run};

#[test]
fn the_tutorial_is_won_by_doing_what_each_lesson_says_in_under_five_minutes() {
    let mut bench = Bench::new(bundled("tutorial", 4), 80, 24);
    let wait_for = |bench: &mut Bench, lesson: &str| {
        while !bench.screen().contains(lesson) && bench.app.frame.now.0 < 1400 {
            bench.run(10);
        }
        bench.shows(lesson);
    };
    bench
        .shows("You say what the colony wants")
        .press("b")
        .shows("You say what")
        .press("Enter Enter")
        .shows("to let time run")
        .press("Esc");
    wait_for(&mut bench, "raise the food target");
    bench
        .press("t → Enter → → b Enter d → → → → ↓ ↓ ↓ Enter")
        .shows("choose the door")
        .press("b Enter ← ← Enter Esc ↑")
        .shows("until the last wall");
    wait_for(&mut bench, "indoors");
    bench.press("b Enter Enter");
    wait_for(&mut bench, "A wolf is coming");
    bench.press("Esc a").shows("There is howling").press("!").shows("SHELTER");
    wait_for(&mut bench, "It has gone");
    bench
        .press("! C")
        .shows("[x] Order a bed")
        .press("Esc")
        .shows("ask the selected colonist why")
        .press("e")
        .shows("AS DECIDED");
    bench.press("Esc").shows("You have won").shows("Alive: Ada, Bram and Cleo.");
}

#[test]
fn each_leaf_of_the_annals_and_the_legend() {
    let mut sim = bundled("long-winter", 1);
    order(&mut sim, "do = 'steward'").unwrap();
    run(&mut sim, 3300);
    let mut bench = Bench::new(sim, 80, 24);
    for (name, keys) in
        [("goals", "C"), ("chronicle", "→"), ("charts", "→"), ("steward", "→"), ("look", "Esc /")]
    {
        insta::assert_snapshot!(name, bench.press(keys).screen());
    }
    bench.press("Esc i").shows("It starts from 50.").shows("-12 gloomy");
    assert!(!bench.press("Esc S").app.frame.has_steward);
}

#[test]
fn a_lost_game_stops_and_says_what_happened_and_why() {
    let world = "map.rows = '...~'\nnpcs = [{ name = 'Ada', at = [0, 0], carries.berries = 1, motives.food = 30 }]\n[rules]\nmotives.food = { rate = -0.2, fatal_after = 300 }
        objectives.bed = { text = 'Build a bed', requires = [{ input = 'colony.built:bed', at_least = 1 }] }
        objectives.end = { text = 'Live', outcome = 'lost', tale = 'All is quiet.', requires = [{ input = 'colony.people', at_most = 0 }] }";
    let mut bench = Bench::new(load(world), 80, 24);
    insta::assert_snapshot!("ending", bench.run_until_paused(2000).screen());
    bench
        .shows("Died of starvation: Ada.")
        .shows("people 0")
        .shows("none from day 1 on")
        .shows("Left undone: build a bed.")
        .press("C")
        .shows("failed on day 1");
}

#[test]
fn a_wolf_slows_the_game_can_be_inspected_and_is_not_there_in_the_past() {
    let mut sim = bundled("tutorial", 4);
    order(&mut sim, "do = 'incident'; incident = 'lone_wolf'").unwrap();
    let mut bench = Bench::new(sim, 140, 42);
    bench
        .press("+ + +")
        .shows("160/s")
        .run(65)
        .shows("8/s")
        .shows("A lone wolf came")
        .press("[")
        .shows("Scores: Wolf 1");
    bench.press("e").shows("Wolf 1 is prowling").press("Esc r H");
    assert!(bench.app.frame.now.0 < 60 && !bench.screen().contains("Wolf 1"));
    bench.press("↑ ↓ e 2 3 → Esc i Esc n").press("B").run(80).shows("Wolf 1");
    assert_eq!(bench.press("Esc ]").run(200).app.frame.roster.len(), 3);
}

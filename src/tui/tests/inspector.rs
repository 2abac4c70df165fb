use std::fs;

use super::Bench;
use super::dashboard::FIRST_ORDERS;
use crate::base::{Dice, Stream};
use crate::files;
use crate::game::{Request, Reread};
use crate::testing::{bundled, load, plain_meadow, run};
use crate::world::Order;

#[test]
fn each_view_looks_as_it_should() {
    for (size, width, height) in [("wide", 140, 42), ("small", 80, 24)] {
        let look =
            |name: &str, bench: &mut Bench| insta::assert_snapshot!(format!("{size}_{name}"), bench.screen());
        let mut tavern = Bench::new(bundled("tavern", 3), width, height);
        look("why_an_offer", tavern.press("e"));
        look("why_not", tavern.press("J"));
        look("what_if", tavern.press("K ↓ 2"));
        look("tune", tavern.press("3 J ↓ ↓ ↓ ← ←"));
        look("breakpoints", tavern.press("u 4 Enter ↓ ↓ Enter Enter"));
        look("slots", tavern.press("x Esc z").run(25).press("g ↓ Enter"));
        look("sight", tavern.press("g ↓ ↓ ↓ Enter"));

        let mut meadow = Bench::new(plain_meadow(7), width, height);
        look("why_a_goal", meadow.press(FIRST_ORDERS).run(18).press("] e"));
        look("targets", meadow.press("g"));
        look("routes", meadow.press("g K Enter"));
        look("claims", meadow.press("g ↓ ↓ Enter"));
        look("reach", meadow.press("g ↓ Enter"));
        look("who", meadow.press("Esc Tab Tab Tab y"));
        look("timeline", meadow.press("Esc Esc").run(300).press("r H H ↑"));
    }
}

#[test]
fn inspecting_and_scrubbing_never_change_the_game() {
    let keys: Vec<&str> = "e e ↓ ↓ ↑ J Tab 1 2 4 d f g y [ ] , r H L z v i Esc".split(' ').collect();
    let (mut bench, mut unseen) = (Bench::new(bundled("rivals", 1), 140, 42), bundled("rivals", 1));
    let mut dice = Dice::new(3, Stream::Terrain);
    unseen.step();
    for round in 0..12 {
        bench.press("g").press("↓ ".repeat(round % 6 + 1).trim_end()).press("Enter");
        for _ in 0..14 {
            bench.press(dice.pick(&keys).unwrap());
        }
        bench.press("Esc Esc Esc Esc Esc Esc").run(40);
        run(&mut unseen, 40);
        assert_eq!(bench.hash(), unseen.hash(), "in round {round}");
    }
}

#[test]
fn a_flip_and_a_dial_move_the_ranking_on_the_screen() {
    let mut bench = Bench::new(bundled("tavern", 3), 140, 42);
    bench.press("e d 2").shows("alcoholic").press("Enter").shows(" 1  drink ").shows("alcoholic is now 0.5");
    bench.press("3 ← ← ← ← ← ← ← ← ← ← ← ← ← ←").shows(" 1  eat ").shows("urgent");
    bench
        .press("Tab K Tab ↓ ↓ ↓ ↓ ↓ ↓ ↓ ← ← ← ← ← ← ← ← ← ← ← ← ← ← ← ←")
        .shows("was 1")
        .shows("tuned")
        .shows(" 1  drink ");
    bench.press("w").shows("tavern-tuning.toml");
    assert!(
        fs::read_to_string(bench.saves.path().join("tavern-tuning.toml"))
            .unwrap()
            .ends_with("[rules.goals.eat]\nweight = 0.2\n")
    );
    bench.press("w").shows("tavern-tuning-2.toml").press("u").shows(" 1  eat ");
}

#[test]
fn a_need_that_has_been_turned_shows_what_it_was() {
    let sim =
        crate::testing::load("map.rows = '..'\nnpcs = [{ name = 'Ada', at = [0, 0], motives.food = 62 }]");
    Bench::new(sim, 140, 42).press("e 3 ← ←").shows(" 52 ").shows("was 61.9");
}

#[test]
fn a_saved_world_file_is_reloaded_and_a_broken_one_is_shown() {
    let folder = tempfile::tempdir().unwrap();
    let (world, extra) = (folder.path().join("w.toml"), folder.path().join("extra.toml"));
    fs::write(&world, "include = ['extra.toml']\nmap.rows = '...'\nnpcs = [{ name = 'Ada', at = [0, 0], motives.fun = 50 }]").unwrap();
    fs::write(&extra, "").unwrap();
    let opened = files::open(&world, None).unwrap();
    assert_eq!(opened.files, [world.clone(), extra.canonicalize().unwrap()]);
    let mut bench = Bench::with_files(opened.sim, opened.files, 140, 42);
    let save = |bench: &mut Bench, text: &str| {
        fs::write(&extra, text).unwrap();
        bench.game.handle(Request::Reload(Reread::of(&world, 1, &[], &mut Vec::new())));
        bench.run(0);
    };
    bench.press("e d").click_on("stroll").shows("× 0.300 weight").run(5);
    save(&mut bench, "rules.goals.stroll.weight = 0.6");
    bench.shows("Reloaded the rules of w.toml").shows("× 0.600 weight");
    save(&mut bench, "rules.goals.stroll.wieght = 0.1");
    bench
        .shows("extra.toml:1:20")
        .shows("did you mean `weight`?")
        .press("Esc")
        .shows("older rules are in force")
        .shows("× 0.600 weight");
    save(&mut bench, "rules.goals.stroll.weight = 0.7");
    // A branch from before the reloads still plays by what the file now says.
    bench.press(", , ,").shows("× 0.300 weight").press("B").shows("× 0.700 weight");
}

#[test]
fn a_reload_that_takes_away_the_object_in_hand_takes_away_the_tool() {
    let world = |objects: &str| {
        load(&format!(
            "map.rows = '...'\nnpcs = [{{ name = 'Ada', at = [0, 0] }}]\n[rules.objects]\n{objects}"
        ))
    };
    let mut bench = Bench::new(world("urn.build = {}\nvat.build = {}"), 140, 42);
    let mut reload = |keys: &str, objects: &str| {
        bench.press(keys).game.handle(Request::Give(crate::systems::Draft::Orders(vec![Order::Reload(
            world(objects).world().rules.text.clone(),
        )])));
        bench.run(0).screen()
    };
    assert!(reload(": v a t Enter", "vat.build = {}").contains("Placing a vat"));
    assert!(!reload("→", "").contains("Placing"));
}

#[test]
fn keys_that_arrive_together_act_on_whoever_was_selected_at_each() {
    let mut bench = Bench::new(plain_meadow(7), 140, 42);
    bench.press("e 3");
    "→ → ]".split(' ').for_each(|name| bench.app.input(super::key(name)));
    let food = bench.run(0).game.shown().report().npcs[..2]
        .iter()
        .map(|npc| npc.motives["food"].as_f64().unwrap().round())
        .collect::<Vec<_>>();
    assert_eq!(food, [57.0, 60.0]);
}

#[test]
fn a_range_that_is_turned_onto_itself_is_reversed_and_the_dead_are_said_to_be() {
    let mut sim = load(
        "map.rows = '...'\nnpcs = [{ name = 'Ada', at = [0, 0] }]\norders = [{ do = 'kill', npc = 'Ada', tick = 5 }]
        rules.goals.stroll.consider = [{ input = 'motive:fun', range = [75, 80] }]",
    );
    let mut bench = Bench::new(sim.clone(), 140, 42);
    bench.press("e 3 J ↓ ↓ →").shows("range 80 to 75");
    run(&mut sim, 9);
    assert!(
        sim.explain_fully(Default::default(), None)
            .unwrap()
            .summary
            .starts_with("Ada died of misadventure on day 1, 06:05.")
    );
    bench.run(9).shows("Ada died of misadventure");
}

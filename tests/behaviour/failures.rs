//! The classic failures of colony games, each on several layouts.

use serde_json::json;

use crate::sketch::Sketch;
use crate::story::*;

const WORKER: &str = "type = 'worker'; roles = ['gatherer', 'hauler', 'builder']";
const BYSTANDER: &str = "type = 'worker'";
const YARDS: [&str; 3] = [
    "1.2.3..c...........A q...................",
    "1..#....c ...#.##.. 2..#.#... .....#.A. 3.q..#...",
    "c~~~~A .~~~~. 1,,,,. 2~~3q.",
];

#[test]
fn no_one_starves_who_knows_of_food_however_long_the_queue() {
    let busy = stock("stone", 900) + &rule("motives.food", "rate = -0.3; fatal_after = 30");
    let keen = "roles = { gatherer = 'high' }; traits = { hardworking = 3 }; motives = { food = 25 }";
    for sketch in Sketch::every_way(&YARDS) {
        for (person, chest) in [
            (keen.to_owned(), "holds = { meal = 30 }"),
            (format!("{keen}; carries = {{ stone = 8 }}"), "holds = { berries = 60 }"),
            (format!("{keen}; carries = {{ meal = 4 }}"), ""),
        ] {
            let story = sketch.story(&[&person], chest, &busy).run(600);
            assert!(story.all("died").is_empty() && !story.all("harvested").is_empty());
        }
    }
}

#[test]
fn a_need_that_cannot_be_met_blocks_no_other() {
    for sketch in Sketch::every_way(&YARDS) {
        let story = sketch.story(&["motives = { food = 0, rest = 5 }"], "", "").run(200);
        assert_eq!(story.events("goal_started", json!({ "goal": "sleep" })).len(), 3);
    }
}

#[test]
fn no_one_naps_while_starving_however_tired() {
    for sketch in Sketch::every_way(&YARDS) {
        let story = sketch.story(&["motives = { food = 2, rest = 0 }"], "holds = { meal = 9 }", "").run(1);
        assert_eq!(story.each("goal_started", json!({}), "goal"), json!(["eat", "eat", "eat"]));
    }
}

#[test]
fn a_belief_about_what_is_now_a_building_hides_no_food() {
    let built_over = [[30, 0], [31, 0]]
        .map(|at| table("[[orders]]", &format!("do = 'remove'; at = {at:?}")) + &site("stockpile", at))
        .concat();
    let story = Story::new(
        &format!("{}**{}*", ".".repeat(30), ".".repeat(30)),
        &(npc("Ada", [0, 0], "knows = 'all'; motives = { food = 10 }") + &built_over),
    )
    .run(150);
    assert_eq!(story.events("harvested", json!({}))[0]["at"], json!([62, 0]));
}

#[test]
fn no_one_dithers_between_needs_or_between_needs_and_work() {
    let torn = "roles = ['gatherer', 'hauler', 'builder']; motives = { food = 30, water = 30, fun = 30 }";
    for sketch in Sketch::every_way(&["c.........1..A.......q.........~", "c..#..~ ...#... .1.#.A. ......q"])
    {
        let story = sketch.story(&[torn], "holds = { meal = 9 }", "").run(900);
        let dropped = story
            .events("goal_ended", json!({ "result": "interrupted" }))
            .into_iter()
            .filter(|event| event["goal"] != "loiter")
            .count();
        assert!(dropped <= 1 && story.all("built").len() == 1, "{dropped} were dropped");
    }
}

#[test]
fn a_need_is_met_before_a_long_trip_and_not_halfway() {
    for sketch in Sketch::every_way(&[&format!("~1c{}q", ".".repeat(330))]).into_iter().step_by(2) {
        let story = sketch
            .story(
                &["roles = ['gatherer']; knows = 'all'; motives = { water = 57, food = 100, fun = 100 }"],
                "",
                &stock("stone", 5),
            )
            .run(720);
        assert_eq!(story.each("goal_started", json!({}), "goal")[0], "drink_at_shore");
        assert_eq!(story.each("goal_ended", json!({ "goal": "gather" }), "result"), json!(["done"]));
    }
}

#[test]
fn nothing_is_carried_in_circles_or_picked_up_in_vain() {
    for sketch in Sketch::every_way(&["c.1.%.2.c", "c#% .#1 c.2", "%.1.c~A.c"]) {
        let story = sketch.story(&[WORKER], "holds = { wood = 95 }", &stock("wood", 100)).run(400);
        let reachable_room = if sketch.places('A').is_empty() { 7 } else { 5 };
        assert_eq!(
            (story.items("took", json!({})), story.items("put", json!({})), story.failures()),
            (reachable_room, reachable_room, 0)
        );
    }
}

#[test]
fn a_site_that_lacks_one_stone_gets_one_hauler_and_one_stone() {
    for sketch in Sketch::every_way(&YARDS.map(|yard| yard.replace('A', "x")).each_ref().map(String::as_str))
    {
        let story = sketch.story(&[WORKER], "holds = { stone = 9 }", "").run(150);
        assert_eq!(
            (story.each("took", json!({}), "count"), story.all("harvested").len(), story.all("built").len()),
            (json!([1]), 0, 1)
        );
    }
}

#[test]
fn impossible_orders_give_one_alert_and_hide_no_work() {
    for sketch in Sketch::every_way(&[
        "AAAA~1c.....................A AAAA~........................",
        "1.#AA c.#AA ..### ..... ....A",
    ]) {
        let story = sketch.story(&[WORKER], "holds = { stone = 5 }", "").run(1000);
        assert_eq!((story.all("built").len(), story.all("alert").len(), story.failures()), (1, 1, 0));
        assert!(
            story.list("sites").iter().all(|site| site["waiting"] == "no one can reach it")
                && story.all("goal_started").len() < 6
        );
    }
}

#[test]
fn walls_are_all_finished_and_everyone_ends_up_outside() {
    let layouts = [
        "c....##### 1.....xxxx .....##### ..........",
        "c........ .xxxxx... .x1.2x... .x.3.x... .xxxxx... .........",
        "c....... .xxxx.1. .xxxx... .xxxx.2. .xxxx... ........",
        "c.1...#... ......x.2. ......#.3. ......#...",
        "1c....x#2 ......x.. ......### .........",
    ];
    for sketch in Sketch::every_way(&layouts) {
        for others in [BYSTANDER, WORKER, "motives = { rest = 0 }"] {
            let story = sketch.story(&[WORKER, others], "holds = { stone = 30 }", "").run(450);
            assert_eq!(story.all("built").len(), sketch.places('x').len(), "with {others}");
            let chest = sketch.places('c')[0];
            for name in story.list("npcs").iter().filter_map(|npc| npc["name"].as_str()) {
                let walk = format!("do = 'pursue'\nnpc = '{name}'\ngoal = 'walk'\nat = {chest:?}");
                assert!(story.sim.clone().order(&walk).is_ok(), "{name} is walled in, with {others}");
            }
        }
    }
}

#[test]
fn a_wall_that_would_shut_off_the_last_food_or_water_waits() {
    for (layout, need) in [
        ("1c.x........~ ...x......... 2..x.........", "food"),
        ("~1.x........* ~c.x......... ~2.x.........", "water"),
    ] {
        for sketch in Sketch::every_way(&[layout]) {
            let story = sketch.story(&[ALL_JOBS], "holds = { stone = 9, meal = 9 }", "").run(400);
            assert_eq!(story.all("built").len(), 2);
            says(&story.list("sites")[0]["waiting"], &format!("shut off all {need}"));
        }
    }
}

#[test]
fn death_cancelling_and_removal_free_all_that_was_claimed() {
    for sketch in Sketch::every_way(&[
        "1c..........A........2 q.....................",
        "1c.#.... ...#.#A. .....#.2 q....#..",
    ]) {
        let ([chest], [cairn]) = (&sketch.places('c')[..], &sketch.places('A')[..]) else {
            panic!("one of each")
        };
        let cancel = format!("do = 'cancel'; at = {cairn:?}");
        for mishap in [
            "do = 'kill'; npc = '1'".to_owned(),
            cancel.clone(),
            format!("do = 'remove'; at = {cairn:?}"),
            format!("do = 'remove'; at = {chest:?}"),
        ] {
            let story = sketch.story(&[WORKER], "holds = { stone = 5 }", "").run(4).order(&mishap).run(3);
            let is_gone = story.list("sites").is_empty();
            let story = if is_gone {
                story.order(&format!("do = 'build'; kind = 'cairn'; at = {cairn:?}"))
            } else {
                story
            }
            .run(250);
            assert_eq!((story.all("built").len(), story.all("harvested").len()), (1, 0), "after {mishap}");
        }
    }
}

#[test]
fn scarce_materials_finish_one_site_rather_than_starting_five() {
    let small_packs = "type = 'worker'; roles = ['hauler', 'builder']; capacity = 2";
    for sketch in Sketch::every_way(&["A1..A..c..A..2A..3A", "A...A .1.2. ..c.. .3... A...A"]) {
        let story = sketch.story(&[small_packs], "holds = { stone = 6 }", "").run(300);
        assert_eq!(
            (
                story.all("built").len(),
                story.list("sites").iter().filter(|site| site["holds"] != json!({})).count()
            ),
            (1, 1)
        );
    }
    for sketch in Sketch::every_way(&["c.1..###### ..2..xxxxxx .....###### ..........."]) {
        assert_eq!(sketch.story(&[small_packs], "holds = { stone = 3 }", "").run(300).all("built").len(), 3);
    }
}

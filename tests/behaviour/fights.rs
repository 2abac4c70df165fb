//! Common sense in a fight, and about its wounds.

use serde_json::json;

use crate::sketch::Sketch;
use crate::story::*;

const SPEARMAN: &str = "roles = ['guard']; carries.spear = 1";

/// A wolf that stays where it is put.
fn still_wolf(name: &str, at: [i32; 2], keys: &str) -> String {
    npc(name, at, &format!("type = 'wolf'; team = 'wolves'; {keys}"))
        + &table("[[orders]]", &format!("do = 'steer'; npc = '{name}'"))
}

#[test]
fn a_guard_waits_for_help_before_charging_three_wolves_but_takes_on_one() {
    let charges = |wolves: i32| {
        let pack = (0..wolves).map(|y| still_wolf(&format!("Wolf {y}"), [11, y], ""));
        let guard = npc("Hal", [1, 1], SPEARMAN);
        Story::new(&field(12, 3), &(guard + &String::from_iter(pack))).run(20).starts("Hal", "fight") > 0
    };
    assert_eq!([1, 3].map(charges), [true, false]);
}

#[test]
fn a_cornered_child_hits_back() {
    for sketch in Sketch::every_way(&["#####. #1V... #####."]) {
        let story = sketch.story(&["age = 'child'"], "", "").run(12);
        assert!(story.starts("1", "lash_out") > 0);
    }
}

#[test]
fn someone_who_is_cornered_does_not_try_to_flee_from_each_enemy_in_turn() {
    for sketch in Sketch::every_way(&["########. #1...VVVV ########."]) {
        let story = sketch.story(&["age = 'child'"], "", "").run(5);
        assert_eq!(story.events("goal_ended", json!({ "goal": "flee", "result": "failed" })).len(), 1);
    }
}

#[test]
fn cover_is_taken_in_a_farther_room_if_the_enemy_is_nearer_to_the_nearest() {
    let hut = |x: i32| {
        let rim = (x..x + 3).flat_map(|x| [[x, 0], [x, 2]]).chain([[x, 1], [x + 2, 1]]);
        String::from_iter(rim.map(|at| object(if at == [x + 1, 2] { "door" } else { "wall" }, at, "")))
    };
    let runs_to = |wolf: [i32; 2]| {
        let parts = [hut(4), hut(30), npc("Pip", [15, 4], "age = 'child'"), still_wolf("Wolf", wolf, "")];
        let story = Story::new(&field(36, 12), &parts.concat()).run(6);
        story.each("goal_started", json!({ "goal": "take_cover" }), "target")[0].clone()
    };
    assert_eq!([[17, 5], [13, 5]].map(runs_to), [json!([5, 1]), json!([31, 1])]);
}

#[test]
fn someone_who_flees_one_enemy_does_not_brush_past_another() {
    let parts = [
        npc("Pip", [12, 4], "age = 'child'"),
        still_wolf("Wolf", [13, 4], ""),
        still_wolf("Mate", [10, 3], ""),
        rule("goals.lash_out", "weight = 0"),
    ];
    let mut story = Story::new(&field(14, 9), &parts.concat());
    for _ in 0..8 {
        story = story.run(1);
        let at = story.npc("Pip")["at"].clone();
        let across = |axis: usize, mate: i64| at[axis].as_i64().map(|it| (it - mate).abs());
        assert!(across(0, 10).max(across(1, 3)) > Some(1), "{at}");
    }
    assert!(story.starts("Pip", "flee") > 0);
}

#[test]
fn someone_who_has_been_seen_to_is_left_alone_wherever_they_go_and_others_are_not() {
    let parts = [
        npc("Doc", [0, 0], "type = 'greeter'"),
        npc("Ada", [3, 0], "type = 'rover'"),
        npc("Bo", [3, 0], "type = 'rover'"),
        rule(
            "types",
            "greeter = { animal = false, roles = ['greeter'] }; rover = { animal = false, roles = ['rover'] }",
        ),
        rule("roles", "greeter.goals = ['hallo']; rover.goals = ['rove']"),
        rule("goals.hallo", "target = { npc = 'type.rover' }; steps = ['wait:2']; again_after = 1000"),
        rule("goals.rove", "steps = ['wander:3']"),
    ];
    assert_eq!(Story::new(&field(8, 3), &parts.concat()).run(200).starts("Doc", "hallo"), 2);
}

#[test]
fn a_patient_on_the_move_stops_for_the_healer() {
    let parts = [
        npc("Doc", [0, 0], "roles = ['healer']"),
        npc("Ada", [6, 0], "roles = ['gatherer']; stats.health = 60; knows = 'all'"),
        stock("stone", 30),
    ];
    let story = Story::new(&(".".repeat(80) + "q"), &parts.concat()).run(40);
    assert_eq!(story.each("remembered", json!({ "memory": "tended" }), "npc"), json!(["Ada"]));
}

#[test]
fn a_healer_who_is_the_worst_hurt_comes_first() {
    let parts = npc("Doc", [0, 0], "roles = ['healer']; stats.health = 22")
        + &npc("Ada", [3, 0], "stats.health = 58");
    let story = Story::new(".....", &parts).run(2);
    assert_eq!(story.each("goal_started", json!({ "npc": "Doc" }), "goal")[0], "dress_own_wounds");
}

#[test]
fn with_no_healer_anyone_stops_the_bleeding() {
    let parts = npc("Ada", [0, 0], "stats.health = 8") + &npc("Bo", [3, 0], "");
    let story = Story::new(".....", &parts).run(60);
    assert!(!story.npc("Ada")["conditions"].as_array().unwrap().contains(&json!("bleeding")));
}

#[test]
fn across_a_moat_an_archer_shoots_and_no_one_hides() {
    for sketch in Sketch::every_way(&["===.....~... =.+.2.1.~.V. ===.....~..."]) {
        let story = sketch.story(&["roles = ['guard']; carries.bow = 1", ""], "", "").run(30);
        assert!(!story.events("struck", json!({ "npc": "1" })).is_empty());
        assert_eq!(story.starts("2", "take_cover"), 0);
    }
}

#[test]
fn a_beaten_enemy_is_left_alone_while_a_fresh_one_is_about() {
    let parts = [
        npc("Hal", [6, 1], SPEARMAN),
        npc("Ivo", [6, 2], SPEARMAN),
        still_wolf("Beaten", [3, 1], "stats.health = 30"),
        still_wolf("Fresh", [12, 1], ""),
    ];
    let story = Story::new(&field(14, 3), &parts.concat()).run(20);
    assert_eq!(story.all("struck")[0]["other"], "Fresh");
}

#[test]
fn an_enemy_that_is_all_but_beaten_and_still_bites_is_fought() {
    let parts = [
        npc("Hal", [1, 1], SPEARMAN),
        npc("Biter", [2, 1], "type = 'wolf'; team = 'wolves'; stats.health = 45.6"),
        still_wolf("Far", [9, 1], ""),
    ];
    let story = Story::new(&field(10, 3), &parts.concat()).run(2);
    assert_eq!(
        story.each("goal_started", json!({ "npc": "Hal", "goal": "fight" }), "target"),
        json!([[2, 1]])
    );
}

#[test]
fn a_sleeping_guard_hears_a_store_being_broken_into() {
    let parts = [
        npc("Hal", [1, 1], &format!("{SPEARMAN}; motives.rest = 1")),
        object("hearth", [8, 2], ""),
        object("chest", [9, 2], "holds.grain = 50"),
        object("bed", [1, 1], ""),
        rule("conditions.on_duty", "above.rest = 100"),
    ];
    let land =
        Vec::from_iter((0..21).map(|y| (if y < 4 { "..#" } else { "..." }).to_owned() + &".".repeat(38)));
    let story =
        Story::new(&land.join("\n"), &parts.concat()).order("do = 'incident'; incident = 'raid'").run(520);
    let goals = story.each("goal_started", json!({ "npc": "Hal" }), "goal");
    assert_eq!([&goals[0], &goals[1]], ["sleep", "fight"]);
}

#[test]
fn a_healer_goes_first_to_whoever_is_nearest_death() {
    let parts = [
        npc("Doc", [5, 0], "roles = ['healer']"),
        npc("Near", [4, 0], "stats.health = 33"),
        npc("Dying", [11, 0], "stats.health = 9"),
    ];
    let story = Story::new(&field(12, 1), &parts.concat()).run(60);
    assert_eq!(story.each("remembered", json!({ "memory": "tended" }), "npc")[0], "Dying");
}

#[test]
fn a_bleeding_patient_is_not_left_for_salve_that_is_far_away() {
    let fetches = |distance: i32| {
        let parts = [
            npc("Doc", [1, 0], "roles = ['healer']; knows = 'all'"),
            npc("Ada", [0, 0], "age = 'baby'; stats.health = 20"),
            object("chest", [distance, 1], "holds.salve = 3"),
        ];
        let story = Story::new(&field(60, 2), &parts.concat()).run(100);
        assert!(!story.events("remembered", json!({ "memory": "tended" })).is_empty());
        story.items("took", json!({ "item": "salve" })) > 0
    };
    assert_eq!([4, 50].map(fetches), [true, false]);
}

#[test]
fn no_one_sets_out_to_tend_the_dead() {
    let parts = [
        npc("Doc", [0, 0], "roles = ['healer']"),
        npc("Bo", [28, 0], "stats.health = 20"),
        rule("conditions.bleeding", "rates.health = -1"),
        table("[[orders]]", "do = 'steer'; npc = 'Doc'"),
    ];
    let story = Story::new(&field(32, 1), &parts.concat()).run(60);
    assert_eq!(story.all("died").len(), 1);
    let story = story.order("do = 'release'; npc = 'Doc'").run(30);
    assert_eq!(story.starts("Doc", "tend"), 0);
}

#[test]
fn the_badly_hurt_neither_work_nor_stroll() {
    let goals = |health: u32| {
        let keys = format!("{ALL_JOBS}; motives.fun = 35; stats = {{ health = {health}, dressing = 90 }}");
        let parts = npc("Ada", [0, 0], &keys) + &object("chest", [1, 0], "") + &stock("stone", 200);
        let parts = parts + &rule("goals.recuperate", "weight = 0");
        let story = Story::new("....q", &parts).run(100);
        story.starts("Ada", "gather") + story.starts("Ada", "stroll")
    };
    assert_eq!([20, 60].map(|health| goals(health) > 0), [false, true]);
}

#[test]
fn a_guard_gets_up_when_a_raid_begins() {
    let parts =
        npc("Hal", [1, 1], &format!("{SPEARMAN}; motives.rest = 1")) + &object("guard_post", [4, 1], "");
    let story = Story::new(&field(60, 21), &parts).order("do = 'incident'; incident = 'raid'").run(425);
    assert_eq!(
        story.each("goal_started", json!({ "npc": "Hal" }), "goal"),
        json!(["sleep", "stand_to", "stand_guard"])
    );
}

#[test]
fn guards_at_their_post_let_a_band_come_to_them() {
    let charges = |post: &str| {
        let guards = (0..3).map(|y| npc(&format!("Guard {y}"), [1, y], SPEARMAN));
        let pack = (0..3).map(|y| still_wolf(&format!("Wolf {y}"), [9, y], ""));
        let parts = String::from_iter(guards.chain(pack)) + post;
        Story::new(&field(10, 3), &parts).run(10).starts("Guard 1", "fight") > 0
    };
    assert_eq!(["", &object("guard_post", [0, 1], "")].map(charges), [true, false]);
}

#[test]
fn an_outnumbered_guard_who_is_set_upon_does_not_wait_for_help() {
    let pack = (0..4).map(|y| still_wolf(&format!("Wolf {y}"), [2, y], ""));
    let story = Story::new(&field(6, 4), &(npc("Hal", [1, 1], SPEARMAN) + &String::from_iter(pack))).run(2);
    assert_eq!(story.candidate("Hal", "hold_ground")["score"], 0.0);
}

#[test]
fn a_comrade_who_is_set_upon_is_noticed_from_within_a_crowd() {
    let crowd = (0..12).map(|n| npc(&format!("Baby {n}"), [n % 3, n / 3], "age = 'baby'"));
    let pack = (0..3).map(|y| still_wolf(&format!("Wolf {y}"), [9, y], ""));
    let pair = npc("Hal", [1, 1], SPEARMAN) + &npc("Far", [8, 1], "age = 'baby'");
    let story = Story::new(&field(10, 4), &(pair + &String::from_iter(crowd.chain(pack)))).run(2);
    assert!(story.starts("Hal", "fight") > 0);
}

#[test]
fn someone_who_lashes_out_does_not_give_chase() {
    let parts =
        npc("Ada", [0, 0], "stats = { health = 20, dressing = 90 }") + &still_wolf("Wolf", [2, 0], "");
    let story = Story::new(&field(40, 1), &(parts + &rule("conditions.badly_hurt", "speed = 0.2")));
    let story = story.run(1).order("do = 'pursue'; npc = 'Wolf'; goal = 'walk'; at = [39, 0]").run(60);
    assert!(story.starts("Ada", "lash_out") > 0 && story.npc("Ada")["at"][0].as_i64() < Some(3));
}

#[test]
fn those_who_fight_one_enemy_each_take_a_tile() {
    let guards = ["Gil", "Hal", "Ivo"];
    let parts = String::from_iter(guards.map(|name| npc(name, [1, 2], SPEARMAN)))
        + &still_wolf("Wolf", [6, 2], "traits = ['tough']")
        + &rule("traits.tough", "harm = 0.01");
    let story = Story::new(&field(10, 5), &parts).run(20);
    let tiles = std::collections::BTreeSet::from_iter(guards.map(|name| story.npc(name)["at"].to_string()));
    assert_eq!(tiles.len(), 3);
}

#[test]
fn only_three_of_a_band_can_strike_one_person_at_a_time() {
    let band =
        (0..8).map(|n| npc(&format!("R{n}"), [4 + n % 2, 1 + n / 2], "type = 'raider'; team = 'raiders'"));
    let ada = npc("Ada", [2, 2], "") + &table("[[orders]]", "do = 'steer'; npc = 'Ada'");
    let story = Story::new(&field(8, 6), &(ada + &String::from_iter(band))).run(10);
    let blows = ["struck", "missed"].into_iter().flat_map(|sort| story.all(sort));
    let mut by_tick = std::collections::BTreeMap::<_, usize>::new();
    blows.for_each(|blow| *by_tick.entry(blow["tick"].as_u64()).or_default() += 1);
    assert!(matches!(by_tick.values().max(), Some(2 | 3)), "{by_tick:?}");
}

#[test]
fn whoever_is_being_followed_is_heard_when_just_out_of_sight() {
    let is_lost = |x: i32| {
        let parts = [
            npc("Ada", [0, 0], "type = 'thinker'"),
            npc("Bo", [2, 0], "type = 'dodger'; knows = 'all'"),
            thinker(&[("follow", "target = { npc = {}, team = 'own' }; steps = ['carry', 'wait:99']")])
                .replace("[rules.types.thinker]", "[rules.types.thinker]\nsight = 2\nspeed = 0.1"),
            rule("objects.nook", "glyph = 'n'"),
            object("nook", [x + 1, 0], ""),
            rule("types.dodger", "roles = ['dodging']"),
            rule("roles.dodging", "goals = ['dodge']"),
            rule("goals.dodge", "target.object = 'nook'; steps = ['go:target', 'wait:99']"),
        ];
        let story = Story::new("............", &parts.concat()).run(90);
        !story.events("goal_ended", json!({ "npc": "Ada", "result": "failed" })).is_empty()
    };
    assert_eq!([4, 9].map(is_lost), [false, true]);
}

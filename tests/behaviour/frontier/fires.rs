//! Who runs from a fire, who is carried from it, and what is built again.

use serde_json::{Value, json};

use super::{camp, sentry};
use crate::story::*;

/// A fire at [30, 8] that no one can put out.
fn blaze() -> String {
    object("fire", [30, 8], "") + &rule("goals.beat_out_fire", "weight = 0")
}

fn steps_from_the_fire(at: &Value) -> i64 {
    let across = |axis: usize, fire: i64| at[axis].as_i64().map_or(0, |it| (it - fire).abs());
    across(0, 30).max(across(1, 8))
}

#[test]
fn a_baby_is_carried_from_a_fire_by_someone_who_could_not_see_it() {
    let story = camp("", "bread = 5", &(blaze() + &npc("Tot", [31, 8], "age = 'baby'"))).run(60);
    assert_eq!(story.events("goal_started", json!({ "goal": "save_from_the_fire" })).len(), 1);
    assert!(steps_from_the_fire(&story.npc("Tot")["at"]) > 4, "{}", story.npc("Tot")["at"]);
}

#[test]
fn a_baby_in_a_burning_room_is_carried_out_of_it_once() {
    let rim =
        (28..=34).flat_map(|x| (5..=11).map(move |y| [x, y])).filter(|&[x, y]| x % 6 == 4 || y % 6 == 5);
    let room = rim.map(|at| object(if at == [28, 8] { "door" } else { "wall" }, at, ""));
    let parts = blaze() + &String::from_iter(room) + &npc("Tot", [31, 8], "age = 'baby'");
    let story = camp("", "bread = 5", &parts).run(70);
    assert_eq!(story.events("goal_started", json!({ "goal": "save_from_the_fire" })).len(), 1);
    assert!(story.npc("Tot")["at"][0].as_i64() < Some(28), "{}", story.npc("Tot")["at"]);
}

#[test]
fn someone_who_has_fallen_by_a_fire_crawls_clear_if_no_one_comes() {
    let gil = npc("Gil", [31, 8], "stats = { health = 15, dressing = 100 }");
    let story =
        camp("", "bread = 5", &(blaze() + &gil + &rule("goals.save_from_the_fire", "weight = 0"))).run(70);
    assert!(steps_from_the_fire(&story.npc("Gil")["at"]) > 4, "{}", story.npc("Gil")["at"]);
}

#[test]
fn a_tired_child_leaves_a_bed_by_a_fire_for_one_that_is_clear_of_it() {
    let beds = object("bed", [31, 9], "") + &object("bed", [15, 12], "");
    let child = npc("Kid", [31, 9], "age = 'child'; motives.rest = 5; knows = 'all'");
    let story = camp("", "bread = 5", &(blaze() + &beds + &child)).run(70);
    assert!(steps_from_the_fire(&story.npc("Kid")["at"]) > 4);
    assert_eq!(
        story.each("goal_started", json!({ "npc": "Kid", "goal": "sleep" }), "target"),
        json!([[15, 12]])
    );
}

#[test]
fn a_gap_in_a_wall_is_mended_before_the_furniture() {
    let ruin = [
        object("log_wall", [30, 8], ""),
        object("chest", [32, 8], ""),
        rule(
            "incidents.quake",
            "then = [{ do = 'damage', by = 999, at = 'anywhere', objects = ['log_wall', 'chest'] }]",
        ),
    ];
    let sites = camp("roles = []", "bread = 5", &ruin.concat()).incident("quake").run(130).list("tasks");
    let priority =
        |at: [i32; 2]| sites.iter().find(|it| it["at"] == json!(at)).map(|it| it["priority"].clone());
    assert_eq!([[30, 8], [32, 8]].map(priority), [Some(json!("high")), Some(json!("normal"))]);
}

#[test]
fn no_one_runs_into_a_fire_that_an_enemy_stands_in() {
    let rescues = |enemy: &str| {
        let parts = [
            blaze(),
            npc("Gil", [31, 9], "stats = { health = 10, dressing = 100 }"),
            npc("Hal", [24, 9], "roles = []"),
            sentry(),
        ];
        camp("roles = []", "bread = 5", &(parts.concat() + enemy))
            .run(12)
            .starts("Hal", "save_from_the_fire")
            .min(1)
    };
    assert_eq!([rescues(""), rescues(&npc("Odo", [31, 10], "type = 'sentry'; team = 'outlaws'"))], [1, 0]);
}

#[test]
fn the_fire_alarm_points_to_the_building_that_burns() {
    let story = camp("", "bread = 5", &object("log_wall", [30, 3], "")).incident("chimney_fire").run(12);
    assert_eq!(
        story.each("alert", json!({ "text": "Fire! The buildings are alight." }), "at"),
        json!([[30, 3]])
    );
}

#[test]
fn those_who_fight_a_fire_spread_over_its_flames() {
    let flames = object("fire", [20, 8], "") + &object("fire", [22, 8], "");
    let story = camp("knows = 'all'", "bread = 5", &flames).run(25);
    let aims = story.each("goal_started", json!({ "goal": "beat_out_fire" }), "target");
    let first_three = &aims.as_array().unwrap()[..3];
    assert!(first_three.contains(&json!([20, 8])) && first_three.contains(&json!([22, 8])), "{aims}");
}

#[test]
fn a_dying_fire_is_fed_with_logs_and_does_not_wait_for_charcoal_to_be_burnt() {
    let parts = [
        object("charcoal_clamp", [14, 8], ""),
        rule("seasons.spring", "tags = ['season.winter']"),
        rule("goals.stoke", "consider = []; reserve_below = 1; weight = 2"),
    ];
    let story = camp("knows = 'all'; roles = []", "wood = 3", &parts.concat()).run(40);
    assert!(!story.events("goal_ended", json!({ "goal": "stoke", "result": "done" })).is_empty());
}

#[test]
fn a_fire_is_fought_while_the_last_enemies_are_making_off() {
    let fights_it = |goal: &str| {
        let parts = [
            object("fire", [20, 8], ""),
            npc("Gil", [22, 8], "roles = []"),
            rule(
                "types.sentry",
                "tags = ['hostile']; stats = ['health']; threat = 0.5; roles = ['lingering']",
            ),
            rule("roles.lingering", "goals = ['linger']"),
            rule("goals.linger", &format!("group = 'danger'; steps = ['wait:99'{goal}]")),
            npc("Odo", [26, 8], "type = 'sentry'; team = 'outlaws'"),
        ];
        let held =
            camp("age = 'baby'", "bread = 5", &parts.concat()).order("do = 'steer'; npc = 'Gil'").run(8);
        held.order("do = 'release'; npc = 'Gil'").run(3).starts("Gil", "beat_out_fire").min(1)
    };
    assert_eq!(["", ", 'leave'"].map(fights_it), [0, 1]);
}

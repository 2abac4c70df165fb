//! Who goes to the refuge, and who stays where they are.

use serde_json::json;

use super::{camp, camp_with, hut, in_a_raid, sentry};
use crate::story::*;

#[test]
fn no_one_runs_back_to_a_refuge_that_has_an_enemy_in_it() {
    let goes = |enemy: &str| {
        let parts =
            [object("refuge", [20, 8], ""), sentry(), rule("goals.go_to_the_refuge", "braves_danger = true")];
        let story =
            camp("roles = []", "bread = 5", &(parts.concat() + enemy)).run(3).order("do = 'shelter'").run(20);
        story.starts("Cy", "go_to_the_refuge").min(1)
    };
    assert_eq!([goes(""), goes(&npc("Odo", [21, 8], "type = 'sentry'; team = 'outlaws'"))], [1, 0]);
}

#[test]
fn a_baby_is_carried_to_the_refuge_before_a_raid() {
    let parts = [
        object("refuge", [25, 8], ""),
        npc("Dot", [8, 10], "age = 'baby'; roles = []"),
        rule("incidents.horns", "tags = ['warning.raid']; lasts = 300"),
    ];
    let story = camp("roles = []", "bread = 9", &parts.concat()).incident("horns").run(150);
    assert!(story.npc("Dot")["at"][0].as_i64() > Some(22));
    assert_eq!(story.events("goal_started", json!({ "goal": "bring_the_baby" })).len(), 1);
}

#[test]
fn no_one_crosses_the_village_to_a_refuge_from_wolves() {
    let goes = |incident: &str| {
        let alarm = rule("incidents.horns", &format!("tags = ['incident.{incident}']; lasts = 100"));
        let held = camp("roles = []", "bread = 9", &(object("refuge", [30, 8], "") + &alarm));
        held.incident("horns").order("do = 'shelter'").run(20).starts("Cy", "go_to_the_refuge").min(1)
    };
    assert_eq!(["raid", "wolves"].map(goes), [1, 0]);
}

#[test]
fn a_guard_who_is_no_fighter_goes_to_the_refuge_with_the_rest() {
    let goes = |roles: &str| {
        let parts = [
            object("refuge", [30, 3], ""),
            npc("Gil", [24, 8], &format!("roles = [{roles}]; knows = 'all'")),
            npc("Hal", [13, 12], "roles = ['guard']; carries.spear = 1"),
            npc("Ivo", [14, 12], "roles = ['guard']; carries.spear = 1"),
        ];
        in_a_raid(&parts.concat()).run(40).starts("Gil", "go_to_the_refuge").min(1)
    };
    assert_eq!(["'guard'", "'guard', 'healer'"].map(goes), [0, 1]);
}

#[test]
fn a_baby_crawls_to_a_bed_only_if_it_is_at_hand() {
    let goes_to_the_bed = |x: i32| {
        let parts = [
            npc("Tot", [20, 12], "age = 'baby'; motives.rest = 5; knows = 'all'"),
            object("bed", [x, 12], ""),
        ];
        let story = camp("roles = []", "bread = 5", &parts.concat()).run(5);
        story.each("goal_started", json!({ "npc": "Tot", "goal": "sleep" }), "target")[0] == json!([x, 12])
    };
    assert_eq!([23, 38].map(goes_to_the_bed), [true, false]);
}

#[test]
fn a_baby_who_is_out_of_doors_is_carried_in() {
    let parts = hut([2, 12]) + &npc("Tot", [14, 10], "age = 'baby'");
    let story = camp("knows = 'all'", "bread = 5", &parts).run(60);
    assert!((1..=3).any(|x| story.npc("Tot")["at"] == json!([x, 12])));
}

#[test]
fn guards_who_are_told_to_hide_do_not_cross_the_village_from_a_house_that_is_broken_into() {
    let moves = |has_hidden: u32| {
        let parts = [
            hut([4, 12]),
            npc("Gil", [30, 12], &format!("roles = ['guard']; flags.has_hidden = {has_hidden}")),
            table("[teams.colony]", "flags = { doors_barred = 1, band = 4 }"),
            rule("seasons.spring", "tags = ['incident.raid']"),
        ];
        camp_with(&["battles"], "roles = []", "bread = 5", &parts.concat())
            .run(3)
            .starts("Gil", "keep_out_of_sight")
    };
    assert_eq!([0, 1].map(moves), [1, 0]);
}

#[test]
fn a_guard_fetches_a_baby_who_is_out_of_sight_when_raiders_are_coming() {
    let parts = [
        hut([34, 12]),
        object("refuge", [4, 12], ""),
        npc("Tot", [33, 12], "age = 'baby'"),
        npc("Gil", [20, 12], "roles = ['guard']"),
        rule("seasons.spring", "tags = ['warning.raid']"),
    ];
    let story = camp("roles = ['guard']", "bread = 5", &parts.concat()).run(90);
    assert!(story.npc("Tot")["at"][0].as_i64().unwrap() < 8);
}

#[test]
fn no_one_runs_for_help_to_those_who_are_hiding_in_the_refuge() {
    let runs = |refuge: i32| {
        let parts = [
            object("refuge", [refuge, 4], ""),
            npc("Hal", [18, 5], "roles = []; carries.spear = 1"),
            npc("Gil", [24, 7], "roles = []"),
            sentry(),
            npc("Odo", [30, 11], "type = 'sentry'; team = 'outlaws'"),
            rule("goals.run_for_help", "weight = 9"),
        ];
        let held = camp("roles = []", "bread = 5", &parts.concat()).order("do = 'steer'; npc = 'Hal'");
        let held = held.order("do = 'steer'; npc = 'Gil'").run(8);
        held.order("do = 'release'; npc = 'Gil'").run(3).starts("Gil", "run_for_help").min(1)
    };
    assert_eq!([2, 18].map(runs), [1, 0]);
}

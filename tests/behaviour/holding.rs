//! What stands in an attacker's way, and carrying the fallen.

use serde_json::json;

use crate::story::*;

/// A brute who walks to the far end of a row, and strikes no one.
fn marcher(row: i32, breaks: u32) -> String {
    let parts = [
        npc("Ada", [9, row], "type = 'post'"),
        npc("Brute", [0, row], "type = 'brute'; team = 'raiders'; knows = 'all'"),
        object("well", [8, row], "team = 'none'"),
        rule("types.post", "animal = false"),
        rule("types.brute", &format!("threat = 0.5; breaks = {breaks}; roles = ['marching']")),
        rule("roles.marching", "goals = ['march']"),
        rule("goals.march", "target.object = 'well'; steps = ['go:target', 'wait:99']"),
    ];
    parts.concat()
}

fn passage(in_the_way: &str, breaks: u32) -> Story {
    Story::new(&field(10, 1), &(marcher(0, breaks) + in_the_way))
}

fn reached(story: &Story) -> i64 {
    story.npc("Brute")["at"][0].as_i64().unwrap_or(-1)
}

#[test]
fn an_attacker_cannot_walk_through_a_defender() {
    let defender = npc("Hal", [4, 0], "type = 'post'") + &table("[[orders]]", "do = 'steer'; npc = 'Hal'");
    let baby = npc("Bo", [4, 0], "age = 'baby'");
    assert_eq!(["", &baby, &defender].map(|it| reached(&passage(it, 0).run(20))), [7, 7, 3]);
}

#[test]
fn a_barred_door_holds_until_it_is_broken() {
    let door = object("door", [4, 0], "") + &rule("objects.door", "barred = true; strength = 40");
    assert_eq!(reached(&passage(&door, 0).run(60)), 3);
    let battered = passage(&door, 2).run(15);
    assert_eq!(reached(&battered), 3);
    let broken = battered.run(20);
    assert_eq!((reached(&broken), broken.each("changed", json!({}), "name")), (7, json!(["door"])));
}

#[test]
fn a_bar_does_not_keep_in_an_enemy_who_is_making_off() {
    let door = object("door", [4, 0], "") + &rule("objects.door", "barred = true; strength = 40");
    let leaver = marcher(0, 0).replace("'wait:99'", "'leave'");
    assert_eq!(Story::new(&field(10, 1), &(leaver + &door)).run(20).npc("Brute")["alive"], json!(false));
}

#[test]
fn whoever_is_carried_goes_where_the_bearer_does() {
    let parts = [
        npc("Ada", [0, 0], "roles = ['bearer']; knows = 'all'"),
        npc("Bo", [2, 0], "age = 'baby'"),
        object("well", [12, 0], ""),
        rule("roles.bearer", "goals = ['bear']"),
        rule(
            "goals.bear",
            "target.npc = 'age.baby'; weight = 2; cooldown = 99; steps = ['carry', 'find:well', 'go:target', 'wait:2']",
        ),
    ];
    assert_eq!(Story::new(&field(13, 1), &parts.concat()).run(30).npc("Bo")["at"], json!([11, 0]));
}

#[test]
fn a_gate_that_stands_by_itself_is_walked_round() {
    let gate = object("door", [4, 1], "") + &rule("objects.door", "barred = true; strength = 400");
    let story = Story::new(&field(10, 3), &(marcher(1, 2) + &gate)).run(20);
    assert_eq!(reached(&story), 7);
}

#[test]
fn no_one_is_lifted_through_a_barred_door() {
    let ends_at = |door: &str| {
        let parts = [
            npc("Ada", [5, 0], "type = 'post'"),
            npc("Brute", [3, 0], "type = 'brute'; team = 'raiders'; knows = 'all'"),
            object("well", [0, 0], "team = 'none'"),
            rule("types.post", "animal = false"),
            rule("types.brute", "threat = 0.5; roles = ['snatching']"),
            rule("roles.snatching", "goals = ['snatch']"),
            rule(
                "goals.snatch",
                "target = { npc = {}, team = 'other' }; steps = ['carry', 'find:well', 'go:target', 'wait:99']",
            ),
            rule("objects.door", "barred = true; strength = 40; opaque = false"),
        ];
        Story::new(&field(10, 1), &(parts.concat() + door)).run(30).npc("Ada")["at"][0].as_i64()
    };
    assert_eq!(["", &object("door", [4, 0], "")].map(ends_at), [Some(1), Some(5)]);
}

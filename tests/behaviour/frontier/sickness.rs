//! Fever, and the care of those who cannot get up.

use serde_json::json;

use super::camp;
use crate::story::*;

/// Ill is in bed with a fever, and is getting thirsty.
fn thirsty_patient(more: &str) -> Story {
    let parts = [
        npc(
            "Ill",
            [20, 8],
            "roles = []; flags.infected = 1; motives.water = 24; stats.vigour = 80; knows = 'all'",
        ),
        object("bed", [20, 8], ""),
        object("well", [26, 8], ""),
        rule("conditions.uncared_for", "when = 'flag.infected'; rates.water = -1"),
    ];
    camp("roles = []", "bread = 5", &(parts.concat() + more)).run(130)
}

#[test]
fn someone_in_a_fever_is_brought_water_or_else_gets_up_for_it_before_they_are_parched() {
    let stories = ["", &rule("goals.bring_water", "weight = 0")].map(thirsty_patient);
    assert!(stories.iter().all(|story| story.starts("Ill", "lie_sick") > 0));
    assert_eq!(stories.map(|story| story.starts("Ill", "drink").min(1)), [0, 1]);
}

#[test]
fn someone_who_is_laid_up_is_brought_water_and_gets_up_for_it_only_if_no_one_comes() {
    let with = |others: &str| {
        let parts = [
            object("well", [20, 2], ""),
            npc(
                "Gil",
                [30, 12],
                "stats = { health = 25, dressing = 100 }; motives.water = 22; knows = 'all'",
            ),
            rule("conditions.uncared_for", "when = 'condition.badly_hurt'; rates.water = -1"),
        ];
        let story =
            camp("roles = []", "bread = 5", &(parts.concat() + others)).order("do = 'steer'; npc = 'Gil'");
        let story = story.run(8).order("do = 'release'; npc = 'Gil'").run(200);
        let brought = story.events("goal_started", json!({ "goal": "bring_water" })).len();
        [brought.min(1), story.starts("Gil", "drink").min(1)]
    };
    assert_eq!([with(""), with(&rule("goals.bring_water", "weight = 0"))], [[1, 0], [0, 1]]);
}

/// Someone in bed with a fever.
fn patient(name: &str, at: [i32; 2], vigour: u32) -> String {
    npc(name, at, &format!("roles = []; flags.infected = 1; stats.vigour = {vigour}; knows = 'all'"))
        + &object("bed", at, "")
}

#[test]
fn a_healer_goes_from_one_patient_straight_to_the_next() {
    let ward = patient("Di", [20, 8], 70) + &patient("Ed", [23, 8], 70);
    let healer = npc("Hal", [18, 8], "roles = ['healer']; knows = 'all'");
    let story = camp("roles = []", "bread = 5", &(ward + &healer)).run(130);
    let nursed = story.each("goal_started", json!({ "goal": "nurse" }), "target");
    assert_eq!((&nursed[0], &nursed[1]), (&json!([20, 8]), &json!([23, 8])));
}

#[test]
fn a_tired_healer_sits_up_with_someone_who_is_sinking() {
    let with = |vigour| {
        let healer = npc("Hal", [18, 8], "roles = ['healer']; motives.rest = 30; knows = 'all'");
        let parts = patient("Di", [20, 8], vigour) + &healer + &object("bed", [16, 8], "");
        camp("roles = []", "bread = 5", &parts).run(150).starts("Hal", "sit_with_the_sick")
    };
    assert!(with(25) > 0 && with(80) == 0);
}

#[test]
fn someone_who_is_sinking_does_not_leave_a_bed_indoors_for_a_distant_sickbed() {
    let lies_at = |vigour| {
        let room =
            [[1, 11], [2, 11], [3, 11], [1, 12], [1, 13], [2, 13], [3, 13]].map(|at| object("wall", at, ""));
        let parts = [room.concat(), object("door", [3, 12], ""), object("sickbed", [36, 12], "")].concat();
        let ill = npc(
            "Di",
            [2, 12],
            &format!("roles = []; flags.infected = 1; stats.vigour = {vigour}; knows = 'all'"),
        );
        camp("roles = []", "bread = 5", &(parts + &ill)).run(70).npc("Di")["at"].clone()
    };
    assert_eq!([25, 70].map(lies_at), [json!([2, 12]), json!([36, 12])]);
}

#[test]
fn someone_who_lies_wounded_out_of_sight_calls_until_they_are_fetched() {
    let room =
        [[1, 11], [2, 11], [3, 11], [1, 12], [1, 13], [2, 13], [3, 13]].map(|at| object("wall", at, ""));
    let fallen = npc("Di", [38, 14], "stats = { health = 8, dressing = 100 }");
    let story =
        camp("roles = []", "bread = 5", &[room.concat(), object("door", [3, 12], ""), fallen].concat())
            .run(150);
    assert_eq!(story.events("goal_ended", json!({ "goal": "rescue", "result": "done" })).len(), 1);
}

#[test]
fn anyone_sees_to_the_sinking_if_no_healer_is_well() {
    let helps = |healer: &str| {
        let healer = npc("Hal", [13, 8], &format!("roles = ['healer']; {healer}"));
        let story = camp("roles = []", "bread = 5", &(patient("Di", [15, 8], 25) + &healer)).run(40);
        !story.events("goal_started", json!({ "goal": "cool_a_fever" })).is_empty()
    };
    assert_eq!(["", "flags.infected = 1"].map(helps), [false, true]);
}

#[test]
fn someone_who_is_slow_to_staunch_a_wound_does_not_break_off_to_call() {
    let slow = rule("conditions.feeble", "when = 'type.human'; work = 0.4; rates.water = -1");
    let hurt = npc("Dot", [38, 15], "roles = []; stats.health = 26; motives.water = 30");
    let held = ["Ada", "Bo", "Cy"].map(|name| format!("do = 'steer'; npc = '{name}'"));
    let story =
        held.iter().fold(camp("roles = []", "bread = 9", &(slow + &hurt)), |it, order| it.order(order));
    let ends = story.run(200).each("goal_ended", json!({ "npc": "Dot", "goal": "staunch" }), "result");
    assert_eq!(ends[0], "done");
}

#[test]
fn the_healer_hears_where_someone_has_gone_to_lie_down() {
    let parts = [
        npc("Ill", [14, 8], "roles = []; flags.infected = 1; stats.vigour = 85; knows = 'all'"),
        object("sickbed", [39, 15], ""),
        npc("Hal", [12, 9], "roles = ['healer']"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).order("do = 'steer'; npc = 'Hal'").run(50);
    let story = story.order("do = 'release'; npc = 'Hal'").run(3);
    assert_eq!(story.each("goal_started", json!({ "goal": "nurse" }), "target"), json!([[39, 15]]));
}

#[test]
fn bad_grain_is_seen_hours_before_it_kills_and_a_healer_with_salve_can_save() {
    let story = |healer: &str, stores: &str| {
        let ill = npc("Ill", [14, 8], "roles = []; flags.ergot = 1; stats.health = 80");
        let always = rule("conditions.poisoned.reactions.fit", "every = 60; chance = 1");
        camp("roles = []", stores, &[&ill, &always, healer].concat()).run(950)
    };
    let care = npc("Hal", [13, 9], "roles = ['healer']") + &object("sickbed", [15, 8], "");
    let (left, tended) =
        (story(&rule("roles.convalescence", "goals = []"), "bread = 5"), story(&care, "salve = 9"));
    assert!(left.each("alert", json!({}), "text").to_string().contains("Ill is poisoned"));
    assert!(left.events("died", json!({ "cause": "bad grain" }))[0]["tick"].as_u64() > Some(240));
    assert!(tended.all("died").is_empty());
}

#[test]
fn a_nurse_does_not_cross_a_blizzard_from_one_patient_to_another() {
    let would_cross = |tag: &str| {
        let rim = (19..=30).flat_map(|x| [[x, 7], [x, 9]]).chain([[19, 8]]);
        let parts = [
            String::from_iter(rim.map(|at| object("wall", at, ""))) + &object("door", [30, 8], ""),
            npc("Hal", [21, 8], "roles = ['healer']"),
            patient("Di", [20, 8], 70),
            patient("Ed", [29, 8], 70),
            rule("seasons.spring", &format!("tags = ['{tag}']")),
        ];
        let held = camp("roles = []", "bread = 5", &parts.concat()).order("do = 'steer'; npc = 'Hal'").run(4);
        let decision = held.order("do = 'release'; npc = 'Hal'").run(1).decision("Hal");
        let candidates = decision["candidates"].as_array().unwrap().iter().filter(|it| it["goal"] == "nurse");
        let considerations = candidates.flat_map(|it| it["considerations"].as_array().unwrap());
        let staying = considerations.filter(|it| it["name"] == "stays_in_a_blizzard");
        Vec::from_iter(staying.map(|it| it["input"].as_f64().unwrap() <= 0.0))
    };
    assert_eq!(["incident.calm", "incident.blizzard"].map(would_cross), [[true, true], [true, false]]);
}

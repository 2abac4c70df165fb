//! What colonists do to one another.

use serde_json::json;

use crate::story::*;

fn still(name: &str, at: [i32; 2], keys: &str) -> String {
    npc(name, at, keys) + &table("[[orders]]", &format!("do = 'steer'; npc = '{name}'"))
}

fn meeting(people: &[String]) -> Story {
    Story::new(&field(24, 5), &(people.concat() + &rule("choice", "method = 'best'")))
}

#[test]
fn a_chat_helps_both_and_is_remembered_by_both() {
    let story = meeting(&[
        npc("Ada", [1, 1], "motives = { company = 20 }"),
        still("Bo", [8, 1], "motives = { company = 50 }"),
    ])
    .run(12);
    assert_eq!(story.each("remembered", json!({ "memory": "chatted" }), "npc"), json!(["Bo", "Ada"]));
    near(&story.npc("Bo")["motives"]["company"], 50.0 + 25.0 - 12.0 * 0.04);
}

#[test]
fn others_see_what_someone_is_doing_and_let_a_sleeper_lie() {
    let story = meeting(&[
        still("Ada", [1, 1], "motives = { company = 20 }"),
        npc("Bo", [8, 1], "motives = { rest = 3 }"),
    ])
    .run(3);
    says(
        &story.order("do = 'release'; npc = 'Ada'").run(1).candidate("Ada", "chat")["reason"],
        "“awake” scores 0",
    );
}

#[test]
fn the_sad_are_comforted_by_one_person_at_a_time() {
    let kind = |name, y| npc(name, [1, y], "traits = ['kind']");
    let story = meeting(&[
        kind("Ada", 1),
        kind("Cy", 3),
        still("Bo", [9, 1], "motives = { fun = 10, company = 30 }"),
    ])
    .run(30);
    assert_eq!(
        story.each("remembered", json!({ "npc": "Bo", "memory": "comforted" }), "other"),
        json!(["Ada"])
    );
    assert_eq!(story.each("condition_ended", json!({ "npc": "Bo" }), "condition"), json!(["sad"]));
}

#[test]
fn food_is_given_to_the_hungry_even_if_their_pack_is_full() {
    let gift = |bo: &str| {
        meeting(&[
            npc("Ada", [1, 1], "carries = { meal = 1 }"),
            still("Bo", [9, 1], &format!("motives = {{ food = 20 }}; {bo}")),
        ])
        .run(20)
    };
    assert_eq!(gift("").npc("Bo")["carries"], json!({ "meal": 1 }));
    let story = gift("carries = { stone = 8 }").order("do = 'release'; npc = 'Bo'").run(30);
    assert_eq!((story.each("consumed", json!({}), "npc"), story.failures()), (json!(["Bo"]), 0));
}

#[test]
fn an_insult_is_remembered_and_biases_later_choices() {
    let people = [
        npc("Grim", [3, 1], "traits = ['grumpy']; motives = { fun = 5 }"),
        still("Ada", [4, 1], "motives = { company = 30 }"),
        still("Bo", [7, 1], "motives = { company = 10 }"),
    ];
    let story = meeting(&people).run(2).order("do = 'steer'; npc = 'Grim'");
    assert_eq!(
        story.each("remembered", json!({ "other": "Grim" }), "memory"),
        json!(["insulted", "was_rude", "was_rude"])
    );
    let story = story.order("do = 'release'; npc = 'Ada'").order("do = 'release'; npc = 'Bo'").run(1);
    assert!(
        story.candidate("Ada", "avoid")["chance"].is_number()
            && story.candidate("Ada", "avoid")["base"].as_f64() > Some(0.3)
    );
    let witness = story.decision("Bo");
    let with_grim = witness["candidates"]
        .as_array()
        .into_iter()
        .flatten()
        .find(|it| it["goal"] == "chat" && it["about"] == "Grim")
        .unwrap();
    near(&json!(with_grim["score"].as_f64().unwrap() - with_grim["base"].as_f64().unwrap()), -0.008);
}

#[test]
fn someone_who_is_disliked_is_avoided() {
    let story = meeting(&[
        npc("Grim", [3, 1], "traits = ['grumpy']; motives = { fun = 5 }"),
        still("Ada", [4, 1], ""),
    ])
    .run(2);
    let story = story.order("do = 'steer'; npc = 'Grim'").order("do = 'release'; npc = 'Ada'").run(7);
    assert_eq!((story.starts("Ada", "avoid"), story.npc("Ada")["at"][0].as_i64() >= Some(9)), (1, true));
}

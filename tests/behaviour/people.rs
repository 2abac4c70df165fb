//! Mood, breakdowns, bonds, newcomers and growing up.

use serde_json::json;

use crate::story::*;

#[test]
fn mood_settles_at_the_sum_of_its_reasons() {
    let ada = npc(
        "Ada",
        [0, 0],
        "traits = { gloomy = 0.5, cheerful = 1 }; motives = { food = 30, cleanliness = 5 }",
    );
    // 50, less 6 for gloom, and 10 for cheer, less 8 each for hunger and dirt.
    let mood = Story::new(".", &(ada + SATED)).run(600).npc("Ada")["stats"]["mood"].as_f64().unwrap();
    assert!((mood - 38.0).abs() < 0.05, "{mood}");
}

#[test]
fn the_miserable_break_down_and_feel_better_for_it() {
    let parts = [npc("Ada", [0, 0], "traits.gloomy = 3"), object("hearth", [3, 0], ""), SATED.to_owned()];
    let story = Story::new("....", &parts.concat()).run(500);
    assert_eq!(
        (
            story.starts("Ada", "sulk"),
            story.events("condition_ended", json!({ "condition": "miserable" })).len()
        ),
        (1, 1)
    );
    says(&story.list("chronicle")[0]["text"], "Ada could take no more");
}

fn bound(memory: &str, times: usize) -> Story {
    let deed = rule(
        "goals.deed",
        &format!(
            "on_foot = true; steps = ['tell', {{ do = 'remember', memory = '{memory}', who = 'both' }}]"
        ),
    );
    let people = [npc("Ada", [0, 0], ""), npc("Bo", [1, 0], ""), npc("Cy", [2, 0], "")].concat();
    let steered = String::from_iter(
        ["Ada", "Bo", "Cy"].map(|name| table("[[orders]]", &format!("do = 'steer'; npc = '{name}'"))),
    );
    let story = Story::new(&field(9, 3), &[people, steered, deed, SATED.to_owned()].concat()).run(1);
    (0..times)
        .fold(story, |story, _| story.order("do = 'pursue'; npc = 'Ada'; goal = 'deed'; at = [1, 0]").run(1))
}

#[test]
fn opinions_grow_into_bonds_that_are_told_of_once() {
    assert!(bound("chatted", 3).all("bonded").is_empty());
    let friends = bound("chatted", 6);
    assert_eq!(
        (friends.each("bonded", json!({}), "bond"), friends.all("tale_told").len()),
        (json!(["friend", "friend"]), 1)
    );
    assert_eq!(bound("insulted", 2).each("bonded", json!({}), "bond"), json!(["feud", "feud"]));
}

#[test]
fn a_friend_grieves_more_than_a_neighbour_and_an_enemy_not_at_all() {
    let grief = |story: Story| {
        let story = story.order("do = 'kill'; npc = 'Ada'").run(1);
        ["Bo", "Cy"].map(|name| {
            story.events("remembered", json!({ "npc": name, "other": "Ada" })).last().unwrap()["memory"]
                .clone()
        })
    };
    assert_eq!(grief(bound("chatted", 4)), ["lost_a_friend", "saw_a_death"]);
    assert_eq!(grief(bound("insulted", 2)), ["insulted", "saw_a_death"]);
}

#[test]
fn a_baby_is_born_only_to_friends() {
    let births = |story: Story| {
        story
            .order("do = 'incident'; incident = 'birth'")
            .run(601)
            .each("tale_told", json!({}), "text")
            .to_string()
    };
    assert!(births(bound("chatted", 6)).contains("was born to Ada and Bo"));
    assert!(!births(bound("chatted", 1)).contains("born"));
}

#[test]
fn a_baby_grows_into_a_child_and_then_a_worker() {
    let parts = [
        npc("Wren", [0, 0], "age = 'baby'"),
        stock("stone", 2),
        rule("ages", "baby.lasts = 100; child.lasts = 100"),
        SATED.to_owned(),
    ];
    let story = Story::new("..q", &parts.concat()).run(150);
    assert!(
        story.npc("Wren")["age"] == "child"
            && story.npc("Wren")["motives"]["fun"].is_number()
            && story.all("harvested").is_empty()
    );
    let story = story.run(150);
    assert_eq!(
        (story.each("grew", json!({}), "age"), story.items("harvested", json!({}))),
        (json!(["child", "adult"]), 2)
    );
}

#[test]
fn a_newcomer_joins_under_a_name_of_their_own_and_works() {
    let parts = [
        worker("Gale", [5, 2], ""),
        stock("stone", 3),
        rule("story", "names = ['Gale']"),
        object("chest", [5, 3], ""),
    ];
    let story = Story::new(&field(12, 5).replacen('.', "q", 1), &parts.concat())
        .order("do = 'incident'; incident = 'newcomer'")
        .run(700);
    assert_eq!(story.each("arrived", json!({ "team": "colony" }), "npc"), json!(["Gale 1"]));
    assert_eq!(story.items("harvested", json!({ "npc": "Gale 1" })), 3);
    says(&story.decision("gale 1")["summary"], "Gale 1");
}

#[test]
fn no_one_is_picked_up_who_has_stopped_needing_it() {
    let results = |health: u32| {
        let parts = [
            npc("Ada", [0, 0], "type = 'thinker'"),
            npc("Bo", [6, 0], "stats.health = 30"),
            thinker(&[(
                "bear",
                "target = { npc = 'condition.badly_hurt', team = 'own' }; steps = ['carry']",
            )]),
            rule(
                "conditions.badly_hurt",
                "groups = { work = 0, needs = 0, danger = 0, social = 0, hobby = 0 }",
            ),
        ];
        let story = Story::new("........", &parts.concat()).order("do = 'steer'; npc = 'Bo'").run(2);
        let story = story.order(&format!("do = 'set'; npc = 'Bo'; stats.health = {health}")).run(12);
        story.each("goal_ended", json!({ "goal": "bear" }), "result")[0].clone()
    };
    assert_eq!([30, 100].map(results), ["done", "failed"]);
}

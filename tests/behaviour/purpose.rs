//! Objectives, incidents that come by themselves, and the steward.

use hearthmind::Simulation;
use serde_json::json;

use crate::story::*;

#[test]
fn objectives_are_met_once_and_in_order_and_the_first_outcome_stands() {
    let objective =
        |name: &str, keys: &str| rule(&format!("objectives.{name}"), &format!("text = '{name}'; {keys}"));
    let parts = [
        worker("Ada", [0, 0], ALL_JOBS),
        stock("stone", 5),
        objective("quarry", "requires = [{ input = 'stock:stone', at_least = 5 }]"),
        objective(
            "then",
            "after = 'quarry'; requires = [{ input = 'day', at_least = 1 }]; outcome = 'won'; tale = 'Done.'",
        ),
        objective("gone", "requires = [{ input = 'colony.people', at_most = 0 }]; outcome = 'lost'"),
    ];
    let story = Story::new(".q", &parts.concat()).run(10);
    assert_eq!(story.sim.state()["outcome"], "running");
    let story = story.run(30).order("do = 'kill'; npc = 'Ada'").run(10);
    assert_eq!(
        (story.each("objective_met", json!({}), "objective"), story.sim.state()["outcome"].clone()),
        (json!(["quarry", "then"]), json!("won"))
    );
    assert_eq!(
        Story::new(".q", &parts.concat()).order("do = 'kill'; npc = 'Ada'").sim.state()["outcome"],
        "lost"
    );
}

#[test]
fn incidents_come_only_if_the_world_asks_and_each_after_its_warning() {
    let run = |story: &str| {
        Story::new(&field(9, 9), &(worker("Ada", [4, 4], "") + &rule("story", story))).run(6000)
    };
    assert!(run("").all("incident_started").is_empty());
    // A blizzard scores 0 outside winter, and the pedlar is cooling down after his first visit.
    let story = run("incidents = ['blizzard', 'pedlar']; calm = 1000; every = 100");
    assert_eq!(story.each("incident_started", json!({}), "incident"), json!(["pedlar"]));
    assert_eq!(
        (story.all("alert")[0]["tick"].clone(), story.all("incident_started")[0]["tick"].clone()),
        (json!(1000), json!(1120))
    );
}

#[test]
fn the_steward_gives_only_orders_that_a_player_could() {
    let mut sim = Simulation::open("tests/worlds/plain-meadow.toml", Some(3)).unwrap();
    let before = sim.state();
    for name in ["Ada", "Bram", "Cleo", "Dunstan", "Edda", "Finn"] {
        sim.order(&format!("do = 'steer'\nnpc = '{name}'")).unwrap();
    }
    let story = Story::told_by(sim).order("do = 'steward'").run(400);
    assert!(story.all("steward_ordered").len() > 5 && !story.list("sites").is_empty());
    // With no one working, all that can appear is the stockpile, which is free to a player too.
    assert_eq!(story.each("built", json!({}), "kind"), json!(["stockpile"]));
    assert_eq!(story.list("objects").len(), before["objects"].as_array().unwrap().len() + 1);
    let given = story.all("steward_ordered").len();
    assert_eq!(
        story
            .order("do = 'steward'; on = false")
            .order("do = 'cancel'; at = [0, 0]; to = [127, 95]")
            .run(100)
            .all("steward_ordered")
            .len(),
        given
    );
}

#[test]
fn the_steward_clears_the_ground_for_a_room_and_then_moves_in() {
    let rows = ["T..T..T..T..T..T..T..T..T.", "..........................", ".........................."]
        .repeat(6)
        .join("\n");
    let crew = String::from_iter((0..4).map(|number| worker(&format!("n{number}"), [number, 1], ALL_JOBS)));
    let parts = [
        crew,
        object("hearth", [4, 4], ""),
        object("pile", [5, 4], "holds.stone = 60"),
        rule("policies", "fields.weight = 0"),
    ];
    let story = Story::new(&rows, &parts.concat()).order("do = 'steward'").run(2500);
    let ordered = story.each("steward_ordered", json!({}), "policy").to_string();
    assert!(
        ordered.matches("\"house\"").count() == 2
            && ordered.contains("house_fire")
            && ordered.contains("beds"),
        "{ordered}"
    );
}

#[test]
fn the_steward_of_one_child_is_not_held_up_by_jobs_that_no_one_can_do() {
    let story =
        Story::new(&field(30, 30), &npc("Kit", [15, 15], "age = 'child'")).order("do = 'steward'").run(200);
    let ordered = story.each("steward_ordered", json!({}), "policy").to_string();
    assert!(ordered.contains("well") && ordered.contains("house"), "{ordered}");
}

//! Motives, traits, conditions, roles and ages.

use hearthmind::Simulation;
use serde_json::json;

use crate::story::*;

#[test]
fn influences_add_up_and_a_condition_takes_only_its_own_away() {
    let rules = [
        rule("types.robot", "motives = ['oil']; stats = ['heat']"),
        rule("motives.oil", "start = 90; rate = -0.1"),
        rule("stats.heat", "start = 55; rate = -1"),
        rule("traits.leaky", "rates = { oil = -0.4 }"),
        rule("conditions.hot", "above = { heat = 50 }; slack = 5; rates = { oil = -1 }"),
    ];
    let story =
        Story::new(".", &(npc("Ada", [0, 0], "type = 'robot'; traits = { leaky = 0.5 }") + &rules.concat()))
            .run(30);
    assert_eq!(
        story.each("condition_ended", json!({}), "tick"),
        json!([10]),
        "slack keeps it until heat is 45"
    );
    near(&story.npc("Ada")["motives"]["oil"], 90.0 - 30.0 * 0.3 - 10.0);
}

#[test]
fn a_need_kills_only_after_its_time_at_zero() {
    let rules = rule("types.robot", "motives = ['oil']")
        + &rule("motives.oil", "start = 5; rate = -1; fatal_after = 20");
    let story =
        Story::new(".", &(npc("Ada", [0, 0], "type = 'robot'; carries = { wood = 2 }") + &rules)).run(40);
    assert_eq!(story.each("died", json!({ "cause": "lack of oil" }), "tick"), json!([24]));
    assert_eq!(story.held_at([0, 0]), json!({ "wood": 2 }));
}

#[test]
fn a_role_is_active_only_while_its_query_matches() {
    let watch = rule("roles.watch", "goals = ['patrol']; when = 'time.night'")
        + &rule("goals.patrol", "steps = ['wait:30']");
    let story = Story::new(".", &(worker("Ada", [0, 0], "roles = ['watch']") + &watch)).run(1);
    says(&story.candidate("Ada", "patrol")["reason"], "the watch role is inactive (needs time.night)");
    let ticks = story.run(1600).each("goal_started", json!({}), "tick");
    assert!(ticks.as_array().is_some_and(|ticks| ticks.len() > 10
        && ticks.iter().all(|tick| (960..1440).contains(&tick.as_u64().unwrap_or(0)))));
}

#[test]
fn a_baby_cries_and_is_fed_while_a_child_feeds_itself_and_plays() {
    let people = [
        npc("Wren", [1, 1], "age = 'baby'; motives = { food = 30 }"),
        npc("Pip", [70, 1], &format!("age = 'child'; motives = {{ food = 30 }}; {ALL_JOBS}")),
        npc("Ada", [72, 1], ALL_JOBS),
        object("chest", [75, 1], "holds = { meal = 9, stone = 5 }"),
        site("cairn", [78, 1]),
    ];
    let story = Story::new(&field(80, 3), &people.concat()).run(400);
    assert!(
        story
            .each("goal_started", json!({ "npc": "Wren" }), "goal")
            .as_array()
            .is_some_and(|goals| goals.iter().all(|goal| goal == "cry"))
    );
    assert_eq!(story.each("remembered", json!({ "npc": "Wren", "memory": "fed" }), "other"), json!(["Ada"]));
    assert!(
        story.starts("Pip", "eat") > 0 && story.starts("Pip", "play") > 0 && story.starts("Pip", "haul") == 0
    );
    assert_eq!(story.all("built").len(), 1);
}

/// Over three seeds, how often someone with or without a trait starts a goal in the same busy village.
fn habit(traits: &str, goal: &str) -> usize {
    let village = [
        npc("Ada", [3, 3], &format!("roles = ['gatherer', 'hauler', 'scout']; traits = [{traits}]")),
        npc("Bo", [4, 3], "motives = { fun = 10, company = 10 }; traits = ['gloomy']"),
        rule("traits.gloomy", "rates = { fun = -5, company = -5, food = 0.1, water = 0.1 }"),
        table("[[orders]]", "do = 'steer'; npc = 'Bo'"),
        ["hearth", "well", "keg", "easel"]
            .iter()
            .zip(2..)
            .map(|(kind, x)| object(kind, [x, 1], ""))
            .collect(),
        object("chest", [7, 1], "holds = { meal = 30, berries = 30 }"),
        object("dice_table", [8, 4], ""),
        stock("wood", 5000),
    ];
    let story = |seed| Story::of(&format!("seed = {seed}\nmap.size = [96, 64]\n{}", village.concat()));
    let count = |seed| {
        let mut sim = story(seed).sim;
        (0..4 * 1440).for_each(|_| sim.step());
        Story::told_by(sim).starts("Ada", goal)
    };
    (1..=3).map(count).sum()
}

#[test]
fn the_brisk_walk_farther_in_the_same_time() {
    let reached = |traits| {
        let ada = npc("Ada", [0, 0], &format!("traits = [{traits}]; motives.water = 5; knows = 'all'"));
        Story::new(&field(60, 1), &(ada + &object("well", [59, 0], ""))).run(40).npc("Ada")["at"][0].as_u64()
    };
    assert!(reached("'brisk'") > reached(""));
}

#[test]
fn each_base_trait_visibly_changes_what_someone_does() {
    let more = [
        ("glutton", "eat"),
        ("alcoholic", "drink_beer"),
        ("hardworking", "gather"),
        ("sociable", "chat"),
        ("grumpy", "insult"),
        ("kind", "comfort"),
        ("artistic", "paint"),
        ("neat", "wash"),
        ("night_owl", "stargaze"),
        ("curious", "scout"),
        ("gambler", "play_dice"),
    ];
    for (name, goal) in more {
        let (with, without) = (habit(&format!("'{name}'"), goal), habit("", goal));
        assert!(with > without, "{name}: {goal} {with} times with it, {without} without");
    }
    for (name, goal) in [("lazy", "gather"), ("loner", "chat")] {
        let (with, without) = (habit(&format!("'{name}'"), goal), habit("", goal));
        assert!(with < without, "{name}: {goal} {with} times with it, {without} without");
    }
}

#[test]
fn in_the_tavern_only_the_alcoholic_ends_up_in_a_tree() {
    for seed in 1..=12 {
        let story = Story::told_by(Simulation::open("tavern", Some(seed)).unwrap()).run(2 * 1440);
        let climbers = story.each("goal_started", json!({ "goal": "climb" }), "npc");
        assert!(
            climbers
                .as_array()
                .is_some_and(|names| !names.is_empty() && names.iter().all(|name| name == "Dunstan")),
            "seed {seed}: {climbers}"
        );
        assert!(
            story.starts("Dunstan", "drink_beer") > story.starts("Dunstan", "drink")
                && story.all("died").is_empty(),
            "seed {seed}"
        );
    }
}

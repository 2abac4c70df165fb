//! From rules to scores to choices.

use serde_json::json;

use crate::story::*;

fn think(goals: &[(&str, &str)], ada: &str, more: &str) -> Story {
    Story::new(
        &field(9, 3),
        &[npc("Ada", [0, 0], &format!("type = 'thinker'; {ada}")), thinker(goals), more.to_owned()].concat(),
    )
    .run(1)
}

#[test]
fn shared_considerations_take_their_own_weight_argument_and_curve() {
    let goals = [
        ("plain", "consider = ['level:a']"),
        ("argued", "consider = [{ use = 'level', argument = 'b', weight = -0.5 }]"),
        ("preset", "consider = [{ use = 'level:a', curve = 'ease_out' }]"),
        ("drawn", "consider = [{ use = 'level:b', curve = 'hump' }]"),
    ];
    let story = think(
        &goals,
        "",
        &(rule("considerations.level", "input = 'stat'; range = [0, 100]")
            + &rule("curves.hump", "points = [[0, 0], [0.25, 0.9], [1, 0]]")),
    );
    for (goal, base) in [("plain", 0.2), ("argued", 0.25), ("preset", 0.36), ("drawn", 0.6)] {
        near(&story.candidate("Ada", goal)["base"], base);
    }
}

#[test]
fn every_input_reads_what_it_says() {
    let readings = [
        ("motive:food", 100.0),
        ("stat:intoxication", 0.0),
        ("stat:a", 20.0),
        ("forecast:a", 50.0),
        ("forecast_at_finish:a", 22.0),
        ("has_item:food", 1.0),
        ("item_count:material", 3.0),
        ("pack_fill", 0.5),
        ("tag:trait", 1.0),
        ("tag:time.night", 0.0),
        ("trait:kind", 0.5),
        ("personality:social", -0.3),
        ("knows:chest", 1.0),
        ("knows:well", 0.0),
        ("distance_to:chest", 4.0),
        ("hour", 6.0 + 1.0 / 60.0),
        ("stock:wood", 9.0),
        ("threat", 0.4),
        ("time_to_finish", 4.0),
        ("target.distance", 4.0),
        ("target.count", 7.0),
        ("target.exists", 1.0),
        ("target.staleness", 0.0),
        ("constant:2.5", 2.5),
        ("total", 71.0),
        ("gap", 30.0),
        ("times", 1000.0),
        ("share", 0.4),
        ("low", 20.0),
        ("high", 50.0),
        ("middle", 35.0),
    ];
    let [first, second] = [&readings[..16], &readings[16..]].map(|half| {
        let consider = String::from_iter(half.iter().map(|(input, _)| format!("{{ input = '{input}' }}, ")));
        format!("target = {{ object = 'chest' }}; braves_danger = true; consider = [{consider}]")
    });
    let inputs = "total.sum = ['stat:a', 'stat:b', 1]; gap.difference = ['high', 'low']; times.product = ['stat:a', 'stat:b']
        share.ratio = ['stat:a', 'stat:b']; low.min = ['stat:a', 'stat:b']; high.max = ['stat:a', 'stat:b']; middle.mean = ['low', 'high']";
    let more = [
        rule("inputs", inputs),
        rule("traits.rising", "rates = { a = 0.5 }"),
        rule("types.wolf", "threat = 0.5"),
        npc("Wolf", [4, 0], "type = 'wolf'; team = 'wild'"),
        object("chest", [4, 0], "holds = { wood = 7 }"),
    ];
    let ada = "traits = { kind = 0.5, rising = 1 }; personality = { social = -0.3 }; carries = { wood = 2, stone = 1, meal = 1 }";
    let story = think(&[("read_0", &first), ("read_1", &second)], ada, &more.concat());
    for (place, (input, expected)) in readings.into_iter().enumerate() {
        let considered =
            &story.candidate("Ada", &format!("read_{}", place / 16))["considerations"][place % 16];
        assert_eq!(considered["reads"], input);
        near(&considered["input"], expected);
    }
}

#[test]
fn personality_and_incentives_add_to_the_score_but_lift_no_veto() {
    let goals = [
        ("liked", "weight = 0.4; appeal = { social = 1, bold = 1 }"),
        ("loathed", "weight = 0.06; appeal = { social = -1 }"),
        ("vetoed", "weight = 0; appeal = { social = 1 }"),
    ];
    let story = think(&goals, "personality = { social = 0.8 }; incentives = { liked = 0.5, vetoed = 1 }", "");
    near(&story.candidate("Ada", "liked")["score"], 0.4 + 0.1 * 0.5f64.sqrt() + 0.1 * 0.5);
    assert_eq!(
        story.candidate("Ada", "loathed")["score"].as_f64().map(|score| (score * 1e4).round()),
        Some(10.0)
    );
    assert_eq!(
        (&story.candidate("Ada", "vetoed")["score"], &story.candidate("Ada", "vetoed")["chance"]),
        (&json!(0.0), &json!(0.0))
    );
}

#[test]
fn a_type_can_choose_by_another_method() {
    let goals = [("first", "weight = 0.5"), ("second", "weight = 0.4"), ("third", "weight = 0.1")];
    for (choice, chance) in [
        ("method = 'best'", 1.0),
        ("method = 'top'; top = 2", 0.5 / 0.9),
        ("method = 'percentile'; share = 0.1", 1.0),
        ("", 0.5),
    ] {
        near(
            &think(&goals, "", &rule("types.thinker.choice", choice)).candidate("Ada", "first")["chance"],
            chance,
        );
    }
}

/// Two of the goals could score 0.7 for all that is known before their targets are found.
#[test]
fn goals_are_drawn_as_often_as_their_chances_say_though_not_all_are_searched() {
    const THINKERS: usize = 2000;
    let by_target =
        |range| format!("weight = 0.7; consider = [{{ input = 'target.distance', range = {range} }}]");
    let (low, high) = (by_target("[-1, 3]"), by_target("[-3, 1]"));
    let goals = thinker(&[("low", &low), ("plain", "weight = 0.3"), ("high", &high)]);
    let crowd =
        (0..THINKERS).map(|n| npc(&format!("T{n}"), [n as i32 % 50, n as i32 / 50], "type = 'thinker'"));
    let story = Story::new(&field(50, 40), &(String::from_iter(crowd) + &goals)).run(1);
    for (goal, chance) in [("low", 0.175), ("plain", 0.3), ("high", 0.525)] {
        near(&story.candidate("T0", goal)["chance"], chance);
        let share = story.events("goal_started", json!({ "goal": goal })).len() as f64 / THINKERS as f64;
        assert!((share - chance).abs() < 0.03, "{goal} was drawn {share} of the time");
    }
}

/// `rival` starts at 0.2 and gains 0.01 a tick, against a steady 0.4 that would last for ever.
fn displaced_at(steady: &str, rival: &str) -> Option<u64> {
    let goals = [
        ("steady", &*format!("weight = 0.4; steps = ['wait:1000']; {steady}")),
        ("rival", &*format!("consider = [{{ input = 'stat:a', range = [0, 100] }}]; {rival}")),
    ];
    let story = think(
        &goals,
        "traits = ['rising']",
        &(rule("traits.rising", "rates = { a = 1 }") + &rule("choice", "method = 'best'; interval = 1")),
    )
    .run(99);
    story.events("goal_ended", json!({ "goal": "steady" })).first().and_then(|event| event["tick"].as_u64())
}

#[test]
fn an_activity_is_displaced_only_as_its_pacing_allows() {
    assert_eq!(displaced_at("", ""), Some(32), "0.51 is the first score over 1.25 × 0.4");
    assert_eq!(displaced_at("interval = 20", ""), Some(41));
    assert_eq!(displaced_at("least = 50", ""), Some(51));
    assert_eq!(displaced_at("interrupt = 'urgent'", ""), Some(61));
    assert_eq!(displaced_at("interrupt = 'never'", ""), None);
    assert_eq!(displaced_at("most = 10", "weight = 0"), Some(11));
    assert_eq!(displaced_at("interval = 500", ""), None);
    assert!(displaced_at("interval = 500; glance = 0.2", "").is_some_and(|tick| tick >= 32));
}

#[test]
fn a_lucky_low_draw_is_not_undone_at_the_next_look() {
    let story = think(
        &[("large", "weight = 0.7; steps = ['wait:9']"), ("small", "weight = 0.2; steps = ['wait:9']")],
        "",
        &rule("choice", "interval = 1"),
    )
    .run(600);
    assert!(
        story.starts("Ada", "small") > 5
            && story.events("goal_ended", json!({ "result": "interrupted" })).is_empty()
    );
}

#[test]
fn a_bark_is_said_and_a_cooldown_is_kept() {
    let story =
        think(&[("sing", "bark = 'La la.'; cooldown = 50")], "", &rule("choice", "interval = 1")).run(99);
    assert_eq!(story.each("said", json!({ "text": "La la." }), "tick"), json!([1, 55]));
}

#[test]
fn a_long_shot_is_left_out_of_the_draw() {
    let chances = |share: f32| {
        let goals =
            thinker(&[("ponder", "weight = 0.6"), ("drone", "weight = 0.3"), ("fidget", "weight = 0.1")]);
        let choice = rule("choice", &format!("long_shot = {share}; preference = 0; incentive = 0"));
        let story = Story::new("...", &(npc("Ada", [0, 0], "type = 'thinker'") + &goals + &choice)).run(1);
        ["ponder", "fidget"]
            .map(|goal| (100.0 * story.candidate("Ada", goal)["chance"].as_f64().unwrap()).round())
    };
    assert_eq!([0.0, 0.2].map(chances), [[60.0, 10.0], [67.0, 0.0]]);
}

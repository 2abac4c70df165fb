//! The built-in director.

use serde_json::json;

use crate::story::*;

fn effects(story: &Story, npc: &str) -> Vec<String> {
    let influences = story.npc(npc)["influences"].as_array().cloned().unwrap_or_default();
    influences.iter().filter_map(|it| Some(it["text"].as_str()?.to_owned())).collect()
}

#[test]
fn a_backstory_fills_the_axes_that_the_author_left_and_words_match_whole() {
    let people = [
        npc("Ada", [0, 0], "backstory = 'An INN-keeper, and a painter.'; personality.creative = -0.5"),
        npc("Bo", [1, 0], "backstory = 'An innocent, single seamstress.'"),
    ];
    let story = Story::new("..", &people.concat());
    assert_eq!(
        story.npc("Ada")["personality"],
        json!({ "social": 0.4, "diligent": 0.4, "creative": -0.5, "outdoors": 0.0 })
    );
    assert!(effects(&story, "Bo").is_empty());
}

#[test]
fn a_major_event_changes_someone_for_good_and_a_filter_only_for_a_while() {
    let cue = "condition = 'low'; personality.social = 0.6; incentives.chat = 1; offers.climb = 0; lasts = 50; reason = '{name} is low.'";
    let parts = [npc("Ada", [0, 0], ""), rule("conditions.low", "below.fun = 5"), rule("cues.gloom", cue)];
    let shake = |story: Story| {
        story
            .order("do = 'set'; npc = 'Ada'; motives.fun = 90")
            .order("do = 'set'; npc = 'Ada'; motives.fun = 0")
            .run(1)
    };
    let story = shake(shake(Story::new(".T", &parts.concat())));
    assert_eq!(effects(&story, "Ada"), ["social +0.60", "incentive +1.00 to chat", "hides climb"]);
    assert_eq!(story.each("directed", json!({ "hook": "reflection" }), "reason"), json!(["Ada is low."]));
    let story = story.run(70);
    assert_eq!(effects(&story, "Ada").len(), 2);
    near(&shake(story).npc("Ada")["personality"]["social"], 1.0);
}

#[test]
fn a_cue_sends_someone_to_a_far_place_once() {
    let parts = [
        npc("Ada", [0, 0], "knows = 'all'; motives.fun = 20; backstory = 'A rover.'"),
        rule("cues.roving", "backstory = 'rover'; visit = 'muse'; reason = 'Far trees are taller.'"),
        rule("choice", "method = 'best'"),
    ];
    let story = Story::new(&format!(".T{}T", ".".repeat(30)), &parts.concat()).run(1);
    says(&story.decision("Ada")["summary"], "the director favours it");
    let story = story.run(120);
    assert_eq!(story.each("goal_started", json!({ "goal": "muse" }), "target")[0], json!([32, 0]));
    assert!(effects(&story, "Ada").is_empty());
}

#[test]
fn repeated_slights_become_a_bias() {
    let slight = "target.npc = 'type.worker'; steps = [{ do = 'remember', memory = 'insulted', who = 'self' }, 'wait:20']";
    let parts =
        [npc("Ada", [0, 0], "type = 'thinker'"), worker("Bo", [1, 0], ""), thinker(&[("brood", slight)])];
    let story = Story::new("..", &parts.concat()).run(10);
    assert!(effects(&story, "Ada").is_empty());
    assert_eq!(effects(&story.run(20), "Ada"), ["bias -20 toward Bo"]);
}

#[test]
fn a_cue_that_cannot_work_is_refused() {
    let cases = [
        ("bias = 5", "exactly one trigger"),
        ("memory = 'hit'", "changes nothing"),
        ("memory = 'hit'; offers.eat = 0", "not an offer"),
        ("condition = 'cold'; bias = 5", "no one for this bias"),
        ("backstory = []; personality.social = 1", "from 1 to 64 words"),
        ("memory = 'hit'; times = 2; bias = 5", "`times` goes only with `recalls`"),
    ];
    for (keys, problem) in cases {
        let world = format!("map.rows = '.'\n{}", rule("cues.c", &format!("reason = 'r'; {keys}")));
        let error = hearthmind::Simulation::from_toml(&world).map(drop).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

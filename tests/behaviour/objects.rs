//! Offers, slots and scripts.

use serde_json::json;

use crate::story::*;

const SIP: &str = "effects = [{ on = 'damp', rate = 2, perceived = 50, modifiers = { 'trait.kind' = 20 } }, { on = 'heat', rate = 1 }]";

/// A world of imps, who have one need, and a tap with one offer.
fn taps(rows: &str, offer: &str, tables: &[String]) -> Story {
    let rules = [
        rule("choice", "method = 'best'; interval = 5"),
        rule("types.imp", "motives = ['damp']; stats = ['heat']"),
        rule("motives.damp", "start = 20; threshold = 60; weight = 0.9"),
        rule("stats.heat", ""),
        rule("objects.tap", "size = [2, 1]; room = 9"),
        rule(
            "objects.tap.offers.sip",
            &if offer.contains("effects") { offer.to_owned() } else { format!("{SIP}; {offer}") },
        ),
    ];
    Story::new(rows, &(tables.concat() + &rules.concat()))
}

fn imp(name: &str, at: [i32; 2], keys: &str) -> String {
    npc(name, at, &format!("type = 'imp'; {keys}"))
}

#[test]
fn an_offer_scores_by_how_it_looks_and_acts_by_what_it_is() {
    let tables = [
        imp("Ada", [0, 0], "traits = { kind = 0.5, keen = 1 }"),
        object("tap", [6, 0], ""),
        rule("traits.keen", "perceives = { damp = 5 }"),
    ];
    let story = taps("........", "distance = 0.02", &tables).run(1);
    near(&story.candidate("Ada", "sip")["base"], 0.8 * 0.9 * 0.65 - 0.02 * 7f64.ln());
    let story = story.run(99);
    assert_eq!(
        (&story.npc("Ada")["motives"]["damp"], &story.npc("Ada")["stats"]["heat"]),
        (&json!(100.0), &json!(40.0)),
        "it ends when full"
    );
}

#[test]
fn a_half_full_object_draws_company() {
    let tables = [
        imp("Ada", [0, 0], ""),
        imp("Bo", [3, 0], "motives = { damp = 61 }; traits = ['dry']"),
        object("tap", [1, 0], ""),
        object("tap", [4, 0], ""),
        rule("traits.dry", "rates = { damp = -1 }"),
    ];
    let story = taps("......", "slots = 2; social = 0.1", &tables).run(6);
    assert_eq!(story.each("goal_started", json!({ "npc": "Bo" }), "target"), json!([[1, 0]]));
    near(&story.candidate("Bo", "sip")["terms"][1]["value"], 0.1);
}

#[test]
fn every_filter_gives_its_reason() {
    let cases = [
        ("hours = [20, 23]", "", "unavailable at this hour"),
        ("serves = { berries = 1 }", "", "too little berries"),
        ("", "motives = { damp = 61 }", "no useful effect"),
        ("effects = [{ on = 'heat', rate = 1, perceived = 90 }]; social = 1", "", "no useful effect"),
        ("within = 2", "", "knows of no tap in range"),
        ("when = 'trait.kind'", "", "tags do not match (needs trait.kind)"),
        (
            "when.any = [['trait.kind', 'trait.brave'], ['type.imp', 'season.winter']]",
            "",
            "tags do not match (needs season.winter)",
        ),
        ("slots = [{ when = 'trait.kind' }]", "", "tags do not match any slot"),
        ("slots = [{ at = [2, 0] }]", "", "the slot's tile is blocked"),
        ("slots = [{ at = [3, 0] }]", "", "unreachable"),
        ("script = [{ phase = 'shut', open = false }]", "", "unavailable for now"),
        ("needs = { impossible = true }", "", "no plan"),
    ];
    for (offer, ada, reason) in cases {
        let story = taps("......~.", offer, &[imp("Ada", [0, 0], ada), object("tap", [4, 0], "")]).run(1);
        says(&story.candidate("Ada", "sip")["reason"], reason);
    }
    let story = taps(
        "......",
        "",
        &[imp("Ada", [0, 0], "motives = { damp = 10 }"), imp("Bo", [3, 0], ""), object("tap", [4, 0], "")],
    )
    .run(6);
    says(&story.candidate("Bo", "sip")["reason"], "no free slot");
}

#[test]
fn slots_turn_with_their_object_and_go_to_those_who_fit() {
    let offer = "slots = [{ at = [0, -1], when = 'trait.kind' }, { at = [1, 1] }]";
    for (facing, kind_at, other_at) in [("north", [3, 2], [4, 4]), ("east", [4, 3], [2, 4])] {
        let tables = [
            imp("Ada", [0, 0], ""),
            imp("Bo", [4, 0], "traits = ['kind']"),
            object("tap", [3, 3], &format!("facing = '{facing}'")),
        ];
        let story = taps(&field(7, 7), offer, &tables).run(12);
        assert_eq!(
            (&story.npc("Bo")["at"], &story.npc("Ada")["at"]),
            (&json!(kind_at), &json!(other_at)),
            "facing {facing}"
        );
    }
}

#[test]
fn the_neediest_gets_the_slot_and_the_other_falls_back() {
    let tables = [
        imp("Ada", [1, 0], ""),
        imp("Bo", [0, 0], "motives = { damp = 5 }"),
        object("tap", [2, 0], ""),
        object("tap", [8, 0], ""),
    ];
    let story = taps("..........", "distance = 0.01", &tables).run(1);
    assert_eq!(story.each("goal_started", json!({}), "npc"), json!(["Bo", "Ada"]));
    assert_eq!(story.each("goal_started", json!({}), "target"), json!([[2, 0], [8, 0]]));
}

#[test]
fn a_carried_item_makes_offers_and_an_offer_uses_things_up() {
    let flask = rule(
        "items.flask.offers.swig",
        "effects = [{ on = 'damp', rate = 1, perceived = 90 }]; uses = { flask = 1 }; duration = 10",
    );
    let tables = [
        imp("Ada", [0, 0], "carries = { flask = 1 }"),
        object("tap", [4, 0], "holds = { berries = 1 }"),
        flask,
    ];
    let story = taps("......", "serves = { berries = 1 }; duration = 5", &tables).run(60);
    assert_eq!(story.each("goal_started", json!({}), "goal"), json!(["swig", "sip"]));
    assert_eq!((&story.npc("Ada")["carries"], story.held_at([4, 0])), (&json!({}), json!({})));
    near(&story.npc("Ada")["motives"]["damp"], 20.0 + 10.0 + 10.0);
}

#[test]
fn removing_an_object_ends_its_influence() {
    let story = taps("....", "", &[imp("Ada", [0, 0], ""), object("tap", [1, 0], "")])
        .run(5)
        .order("do = 'remove'; at = [1, 0]")
        .run(20);
    near(&story.npc("Ada")["motives"]["damp"], 30.0);
}

#[test]
fn a_script_that_has_run_its_course_starts_afresh() {
    let script =
        "script = [{ phase = 'on', next = [{ after = 5, to = 'off' }] }, { phase = 'off', ends = true }]";
    let story = taps("...", script, &[imp("Ada", [0, 0], ""), object("tap", [1, 0], "")]).run(100);
    assert!(
        story.all("phase_started").len() > 2 && story.npc("Ada")["motives"]["damp"].as_f64() > Some(60.0)
    );
}

#[test]
fn one_who_waited_in_vain_sits_down_again_for_a_partner_and_not_before() {
    let rest = npc("Ada", [0, 0], "traits = ['gambler']; motives = { fun = 5 }")
        + &npc("Bo", [0, 1], "motives = { fun = 5 }")
        + &table("[[orders]]", "do = 'steer'; npc = 'Bo'")
        + &object("dice_table", [3, 1], "");
    let story = Story::new(&field(6, 3), &rest).run(115);
    assert_eq!(story.each("phase_started", json!({}), "phase"), json!(["cooling", "waiting"]));
    assert_ne!(story.npc("Ada")["goal"], "play_dice");
    let story = story.order("do = 'pursue'; npc = 'Bo'; goal = 'play_dice'").run(42);
    assert_eq!(story.each("phase_started", json!({}), "phase")[2], "playing");
}

#[test]
fn a_dice_game_waits_goes_on_ends_and_cools_down() {
    let players: String = ["Ada", "Bo", "Cy"]
        .iter()
        .zip(0..)
        .map(|(name, y)| npc(name, [0, y], "motives = { fun = 5 }"))
        .collect();
    let held = ["Ada", "Bo", "Cy"]
        .map(|name| table("[[orders]]", &format!("do = 'steer'; npc = '{name}'")))
        .concat();
    let join = |story: Story, name: &str| {
        story.order(&format!("do = 'pursue'; npc = '{name}'; goal = 'play_dice'")).run(10)
    };
    let fun = |story: &Story| story.npc("Ada")["motives"]["fun"].as_f64().unwrap_or(0.0);
    let story = join(Story::new(&field(6, 3), &(players + &held + &object("dice_table", [3, 1], ""))), "Ada");
    assert!(
        story.all("phase_started").is_empty() && fun(&story) < 5.0,
        "one player waits, and has no fun yet"
    );
    let story = join(join(story, "Bo"), "Cy").order("do = 'kill'; npc = 'Bo'").run(5);
    assert!(fun(&story) > 15.0 && story.npc("Cy")["goal"] == "play_dice");
    let mut story = story.order("do = 'kill'; npc = 'Cy'").run(5);
    assert_eq!(story.each("goal_ended", json!({ "npc": "Ada" }), "result"), json!(["done"]));
    assert!(
        story
            .sim
            .order("do = 'pursue'\nnpc = 'Ada'\ngoal = 'play_dice'")
            .is_err_and(|why| why.to_string().contains("unavailable for now"))
    );
    assert_eq!(
        story.run(40).each("phase_started", json!({}), "phase"),
        json!(["playing", "dealing_in", "going_on", "cooling", "waiting"])
    );
}

#[test]
fn only_a_goal_that_trespasses_finds_another_teams_object() {
    let visits = |trespass: bool| {
        let parts = [
            npc("Ada", [0, 0], ""),
            npc("Crow", [6, 0], "type = 'crow'; team = 'crows'"),
            object("well", [3, 0], ""),
            rule("types.crow", "roles = ['perching']"),
            rule("roles.perching", "goals = ['perch']"),
            rule(
                "goals.perch",
                &format!(
                    "target = {{ object = 'well', trespass = {trespass} }}; steps = ['go:target', 'wait:9']"
                ),
            ),
        ];
        Story::new("........", &parts.concat()).run(20).starts("Crow", "perch") > 0
    };
    assert_eq!([false, true].map(visits), [false, true]);
}

#[test]
fn a_thief_plunders_the_crop_that_it_aimed_at_and_not_a_nearer_store() {
    let parts = [
        npc("Ada", [0, 0], ""),
        npc("Crow", [7, 0], "type = 'crow'; team = 'crows'"),
        object("farm_plot", [2, 0], "holds.grain = 8"),
        object("chest", [6, 1], "holds.wood = 3"),
        rule("types.crow", "roles = ['thieving']"),
        rule("roles.thieving", "goals = ['rob']"),
        rule(
            "goals.rob",
            "target = { object = 'farm_plot', trespass = true }; steps = ['plunder', 'wait:99']",
        ),
    ];
    assert_eq!(
        Story::new(&field(8, 2), &parts.concat()).run(30).npc("Crow")["carries"],
        json!({ "grain": 8 })
    );
}

//! Guards, raiders and captives.

use serde_json::json;

use super::{camp, camp_with, sentry};
use crate::story::*;

#[test]
fn guards_leave_the_banner_together_for_an_enemy_who_is_marked() {
    let sentry =
        [object("banner", [11, 9], ""), sentry(), npc("Odo", [21, 8], "type = 'sentry'; team = 'outlaws'")];
    let held = camp("roles = ['guard']; carries = { spear = 1 }", "bread = 5", &sentry.concat());
    let held = held.order("do = 'shelter'").run(60);
    assert_eq!(held.all("struck").len(), 0);
    let charged = held.order("do = 'mark'; mark = 'attack'; at = [21, 8]").run(60);
    assert_eq!(["Ada", "Bo", "Cy"].map(|name| charged.starts(name, "cut_down") > 0), [true; 3]);
    assert_eq!(charged.npc("Odo")["alive"], false);
}

#[test]
fn two_guards_come_from_their_banner_to_a_distant_fight_which_the_rest_keep_out_of() {
    let guards = [
        object("banner", [2, 2], ""),
        npc("Gil", [2, 3], "roles = ['guard']; carries = { spear = 1 }"),
        npc("Hal", [3, 3], "roles = ['guard']; carries = { spear = 1 }"),
    ];
    let civilian = "roles = []; carries = { spear = 1 }";
    assert_eq!(camp(civilian, "bread = 5", &guards.concat()).run(31).flag("guarded"), json!(1.0));
    let ambush = [
        npc("Far", [38, 14], civilian),
        npc("Wolf", [37, 14], "type = 'wolf'; team = 'wolves'"),
        table("[teams.colony]", "flags.guarded = 1"),
        rule("incidents.howling", "tags = ['incident.wolves']; lasts = 200"),
    ];
    let story =
        camp(civilian, "bread = 5", &(guards.concat() + &ambush.concat())).incident("howling").run(20);
    assert_eq!(["Gil", "Hal", "Ada"].map(|name| story.starts(name, "fight") > 0), [true, true, false]);
}

#[test]
fn guards_stand_down_once_the_whole_band_is_beaten() {
    let goal_with = |band| {
        let parts = [
            object("banner", [21, 8], ""),
            npc("Gil", [21, 9], "roles = ['guard']; carries = { spear = 1 }"),
            table("[teams.colony]", &format!("flags = {{ band_broken = 1, band = {band} }}")),
            rule("incidents.rout", "tags = ['incident.raid']; lasts = 200"),
        ];
        camp("roles = []", "bread = 5", &parts.concat())
            .incident("rout")
            .run(1)
            .order("do = 'shelter'")
            .run(3)
    };
    assert!(goal_with(1).starts("Gil", "hold_the_line") > 0);
    assert_eq!(goal_with(0).starts("Gil", "hold_the_line"), 0);
}

#[test]
fn someone_who_has_fallen_does_not_crawl_to_a_distant_bed() {
    let fallen = "stats = { health = 10, dressing = 100 }; motives.rest = 5; knows = 'all'";
    let parts = object("bed", [38, 14], "") + &npc("Gil", [20, 14], fallen);
    let story = camp("roles = []", "bread = 5", &parts).run(60);
    assert_eq!((story.starts("Gil", "recuperate"), &story.npc("Gil")["at"]), (1, &json!([20, 14])));
}

#[test]
fn outnumbered_guards_keep_to_their_banner() {
    let guard = |name, at| npc(name, at, "roles = ['guard']; carries = { spear = 1 }");
    let band = (0..6).map(|n| npc(&format!("Foe {n}"), [31, 5 + n], "type = 'sentry'; team = 'outlaws'"));
    let parts = [
        object("banner", [21, 8], ""),
        guard("Gil", [21, 9]),
        guard("Hal", [30, 8]),
        sentry(),
        String::from_iter(band),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).order("do = 'shelter'").run(30);
    assert!(story.starts("Hal", "fight") > 0 && story.starts("Gil", "hold_the_line") > 0);
    assert_eq!(story.starts("Gil", "fight") + story.starts("Gil", "rally"), 0);
}

#[test]
fn a_guard_arms_at_a_warning_and_musters_only_when_the_raid_is_near() {
    let parts = object("banner", [21, 8], "") + &npc("Gil", [9, 8], "roles = ['guard']");
    let story = camp("roles = []", "spear = 1", &parts).incident("raid").run(340);
    assert_eq!(
        (&story.npc("Gil")["carries"], story.starts("Gil", "hold_the_line")),
        (&json!({ "spear": 1 }), 0)
    );
    assert_eq!(story.run(80).npc("Gil")["goal"], "hold_the_line");
}

#[test]
fn a_hungry_and_tired_guard_stays_at_the_banner_through_a_raid() {
    let parts = [
        object("banner", [21, 8], ""),
        npc("Gil", [21, 9], "roles = ['guard']; carries.spear = 1; motives = { food = 22, rest = 24 }"),
        rule("incidents.horns", "tags = ['incident.raid']; lasts = 100"),
        rule("conditions.uncared_for", "when = 'role.guard'; rates.food = -1"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).incident("horns").run(2);
    let before = ["eat", "sleep"].map(|goal| story.starts("Gil", goal));
    let story = story.run(88);
    assert_eq!(["eat", "sleep"].map(|goal| story.starts("Gil", goal)), before);
    assert_eq!(story.npc("Gil")["goal"], "hold_the_line");
    assert!(story.run(40).starts("Gil", "eat") > 0);
}

#[test]
fn a_raider_who_is_recruited_keeps_their_name_and_stops_cutting_walls() {
    let raider = npc(
        "Rook",
        [13, 8],
        "type = 'raider'; team = 'raiders'; traits = ['half_hearted', 'axeman']; stats = { health = 46 }",
    );
    let story = camp("roles = ['guard']", "bread = 40", &raider)
        .order("do = 'steer'; npc = 'Rook'")
        .run(360)
        .answer("captive", "recruit");
    let rook = story.npc("Rook");
    assert_eq!((&rook["membership"], story.members()), (&json!("member"), 4));
    assert!(!rook["traits"].to_string().contains("axeman"), "{rook}");
}

#[test]
fn a_slaver_carries_off_the_badly_hurt_unless_the_guards_stop_them() {
    let members_left = |guards: &[&str]| {
        let guards = guards
            .iter()
            .map(|name| npc(name, [20, 12], "roles = ['guard']; carries.sword = 1; stats.fighting = 70"));
        let parts = [
            npc("Hurt", [24, 12], "stats = { health = 17, dressing = 90 }"),
            npc("Crow", [33, 12], "type = 'raider'; team = 'raiders'; traits = ['slaver']"),
            String::from_iter(guards),
        ];
        camp("roles = []", "bread = 5", &parts.concat())
            .run(100)
            .events("left", json!({ "npc": "Hurt" }))
            .len()
    };
    assert_eq!([members_left(&[]), members_left(&["Gil", "Hal"])], [1, 0]);
}

#[test]
fn the_cries_of_a_captive_bring_guards_who_did_not_see_them_taken() {
    let parts = [
        npc("Hurt", [22, 14], "stats = { health = 17, dressing = 90 }"),
        npc("Crow", [25, 14], "type = 'raider'; team = 'raiders'; traits = ['slaver']"),
        npc("Gil", [8, 14], "roles = ['guard']; carries.sword = 1"),
        rule("types.human", "sight = 2"),
        rule("goals.call_for_help", "weight = 0"),
    ];
    assert!(camp("roles = []", "bread = 5", &parts.concat()).run(60).starts("Gil", "save_a_captive") > 0);
}

#[test]
fn someone_who_is_ransomed_is_free_again() {
    let parts = [
        npc("Hurt", [24, 12], "stats = { health = 17, dressing = 90 }"),
        npc("Crow", [33, 12], "type = 'raider'; team = 'raiders'; traits = ['slaver']"),
    ];
    let mut story = camp("roles = []", "silver = 50", &parts.concat());
    for _ in 0..100 {
        if story.events("question_asked", json!({ "question": "ransom" })).is_empty() {
            story = story.run(1);
        }
    }
    let story = story.answer("ransom", "pay").run(40);
    assert!(story.starts("Hurt", "struggle") > 0);
    assert_eq!(
        (story.members(), story.events("condition_ended", json!({ "condition": "seized" })).len()),
        (4, 1)
    );
}

#[test]
fn a_band_forms_up_outside_the_village_and_then_comes_on() {
    let story = camp("roles = []", "bread = 5", &rule("incidents.raid", "notice = 1; arrive.count = 3"))
        .incident("raid")
        .run(140);
    let ticks =
        |goal| story.each("goal_started", json!({ "goal": goal }), "tick").as_array().unwrap().clone();
    let (last_wait, last_march) = (ticks("form_up").pop().unwrap(), ticks("advance").pop().unwrap());
    assert!((55..70).contains(&last_wait.as_i64().unwrap()) && last_march.as_i64() > last_wait.as_i64());
}

#[test]
fn a_raw_guard_follows_a_charge_and_does_not_lead_one() {
    let charges = |others_skill: u32| {
        let guard = |name, at, skill| {
            npc(name, at, &format!("roles = ['guard']; carries.spear = 1; stats.fighting = {skill}"))
        };
        let parts = [
            guard("Gil", [22, 9], others_skill),
            guard("Raw", [23, 8], 0),
            npc("Foe", [31, 8], "type = 'sentry'; team = 'outlaws'"),
            sentry(),
        ];
        camp("roles = []", "bread = 5", &parts.concat()).run(12).starts("Raw", "fight") > 0
    };
    assert_eq!([0, 60].map(charges), [false, true]);
}

#[test]
fn guards_break_off_for_the_standard_and_follow_it_when_it_is_moved() {
    let parts = [
        npc("Gil", [30, 8], "roles = ['guard']; carries.spear = 1"),
        npc("Foe", [31, 8], "type = 'sentry'; team = 'outlaws'"),
        rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5; traits = ['stony']"),
        rule("traits.stony", "harm = 0"),
    ];
    let plant = |story: Story, x: i32| {
        story.order(&format!("do = 'build'; kind = 'standard'; at = [{x}, 13]")).run(40)
    };
    let across = |story: &Story| story.npc("Gil")["at"][0].as_i64().unwrap();
    let story = camp("roles = []", "bread = 5", &parts.concat()).run(10);
    assert_eq!(story.npc("Gil")["goal"], "fight");
    let story = plant(story, 22);
    assert!((21..=23).contains(&across(&story)));
    assert!((2..=4).contains(&across(&plant(story, 3))));
}

#[test]
fn guards_muster_at_the_banner_that_faces_the_raid() {
    let parts = [
        object("banner", [4, 9], ""),
        object("banner", [24, 8], ""),
        npc("Gil", [5, 9], "roles = ['guard']; carries.spear = 1; knows = 'all'"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).incident("raid").run(440);
    assert!(story.npc("Gil")["at"][0].as_i64() >= Some(23), "{}", story.npc("Gil")["at"]);
}

#[test]
fn raiders_give_up_in_a_blizzard() {
    let rules =
        rule("incidents.raid", "notice = 1; arrive.count = 3") + &rule("incidents.blizzard", "notice = 1");
    let story = camp("roles = []", "bread = 5", &rules).incident("raid").incident("blizzard").run(120);
    assert_eq!(story.each("incident_ended", json!({}), "incident"), json!(["raid"]));
}

#[test]
fn each_plan_of_battle_is_carried_out() {
    let met = |plan| {
        let guards = ["Gil", "Hal"].map(|name| npc(name, [12, 9], "roles = ['guard']; carries.spear = 1"));
        let rest = object("banner", [13, 9], "") + &rule("incidents.raid", "notice = 1; arrive.count = 2");
        let story = camp_with(&["battles"], "roles = []", "grain = 90", &(guards.concat() + &rest)).run(31);
        story.incident("raid").run(3).answer("battle_plan", plan).run(55)
    };
    let blows = |story: &Story| story.all("struck").len();
    let (stood, sallied, paid, hid) = (met("stand"), met("sally"), met("pay"), met("hide"));
    assert!(blows(&stood) == 0 && stood.npc("Gil")["goal"] == "hold_the_line");
    assert!(blows(&sallied) > 0);
    assert_eq!(paid.each("incident_ended", json!({}), "incident"), json!(["raid"]));
    assert_ne!(hid.npc("Gil")["goal"], "hold_the_line");
}

#[test]
fn a_healer_joins_the_line_only_when_armed_and_drilled() {
    let holds_the_line = |carries: &str| {
        let guards = ["Gil", "Hal"].map(|name| npc(name, [20, 9], "roles = ['guard']; carries.spear = 1"));
        let parts = [
            object("banner", [21, 8], ""),
            npc("Ida", [22, 9], &format!("roles = ['guard', 'healer']; {carries}")),
            rule("incidents.horns", "tags = ['incident.raid']; lasts = 100"),
        ];
        let story = camp("roles = []", "bread = 5", &(guards.concat() + &parts.concat())).run(31);
        story.incident("horns").run(40).npc("Ida")["goal"] == "hold_the_line"
    };
    let healers = ["stats.fighting = 40", "carries.spear = 1", "carries.spear = 1; stats.fighting = 40"];
    assert_eq!(healers.map(holds_the_line), [false, false, true]);
}

#[test]
fn a_wound_that_does_not_bleed_waits_for_salve_until_the_raid_is_over() {
    let parts = npc("Gil", [20, 9], "roles = []; knows = 'all'")
        + &rule("incidents.horns", "tags = ['incident.raid']; lasts = 60");
    let story = camp("roles = []", "salve = 2", &parts).incident("horns").run(2);
    let story = story.order("do = 'set'; npc = 'Gil'; stats.health = 45").run(50);
    assert_eq!(story.starts("Gil", "dress_own_wounds"), 0);
    assert!(story.run(200).starts("Gil", "dress_own_wounds") > 0);
}

#[test]
fn a_drunk_and_hungry_guard_eats_from_the_pack_but_does_not_leave_the_line_to_cook() {
    let meals = |pack: &str| {
        let gil =
            format!("roles = ['guard']; carries = {{ {pack} }}; motives.food = 25; stats.intoxication = 80");
        let parts = [
            object("banner", [9, 8], ""),
            npc("Gil", [9, 9], &gil),
            rule("incidents.horns", "tags = ['incident.raid']; lasts = 100"),
            table("[[orders]]", "do = 'incident'; incident = 'horns'"),
            rule("conditions.uncared_for", "when = 'role.guard'; rates.food = -1"),
        ];
        let story = camp("roles = []", "turnips = 9", &parts.concat()).run(60);
        story.events("consumed", json!({ "npc": "Gil" })).len()
    };
    assert_eq!([meals("spear = 1"), meals("spear = 1, bread = 1")], [0, 1]);
}

#[test]
fn someone_who_has_fallen_near_an_enemy_lies_wounded_and_keeps_no_watch() {
    let parts = [
        npc("Gil", [34, 14], "roles = ['guard']; stats = { health = 10, dressing = 100 }"),
        sentry(),
        npc("Odo", [38, 14], "type = 'sentry'; team = 'outlaws'"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).run(20);
    assert!(story.starts("Gil", "lie_helpless") > 0 && story.starts("Gil", "keep_watch") == 0);
}

#[test]
fn guards_charge_one_wolf_and_wait_at_the_banner_for_a_pack() {
    let charges = |wolves: i32| {
        let guards = (0..4).map(|n| {
            npc(&format!("G{n}"), [20, 7 + n], "roles = ['guard']; carries.spear = 1; stats.fighting = 40")
        });
        let pack =
            (0..wolves).map(|n| npc(&format!("W{n}"), [27, 6 + n], "type = 'sentry'; team = 'wolves'"));
        let parts = [
            object("banner", [21, 8], ""),
            sentry(),
            rule("incidents.howling", "tags = ['incident.wolves']; lasts = 200"),
            table("[[orders]]", "do = 'incident'; incident = 'howling'"),
            String::from_iter(guards.chain(pack)),
        ];
        camp("roles = []", "bread = 5", &parts.concat()).run(30).all("struck").len().min(1)
    };
    assert_eq!([1, 6].map(charges), [1, 0]);
}

#[test]
fn a_parched_guard_drinks_before_a_fight_and_not_in_the_middle_of_one() {
    let drinks = |enemy: &str| {
        let parts = [
            object("well", [16, 12], ""),
            npc("Gil", [28, 12], "roles = ['guard']; carries.spear = 1; motives.water = 3"),
            sentry(),
            rule("conditions.tough", "when = 'hostile'; harm = 0.01"),
            rule("conditions.uncared_for", "when = 'role.guard'; rates.water = -1"),
            rule("incidents.horns", "tags = ['incident.raid']; lasts = 100"),
            table("[[orders]]", "do = 'incident'; incident = 'horns'"),
        ];
        camp("roles = []", "bread = 5", &(parts.concat() + enemy)).run(40).npc("Gil")["motives"]["water"]
            .as_f64()
            > Some(10.0)
    };
    assert!(drinks("") && !drinks(&npc("Odo", [29, 12], "type = 'sentry'; team = 'outlaws'")));
}

#[test]
fn someone_who_has_fallen_does_not_set_off_to_give_first_aid() {
    let helps = |health: u32| {
        let gil = npc("Gil", [30, 14], &format!("stats = {{ health = {health}, dressing = 100 }}"));
        let parts = gil + &npc("Hal", [36, 14], "stats.health = 25");
        camp("roles = []", "bread = 5", &parts).run(10).starts("Gil", "give_first_aid").min(1)
    };
    assert_eq!([10, 90].map(helps), [0, 1]);
}

/// Two slavers side by side, each with someone to carry off.
fn two_captives() -> Story {
    let parts = [("Hurt", "Crow", 11), ("Sore", "Kite", 13)].map(|(captive, slaver, y)| {
        npc(captive, [24, y], "stats = { health = 17, dressing = 90 }")
            + &npc(slaver, [30, y], "type = 'raider'; team = 'raiders'; traits = ['slaver']")
    });
    let far_to_go = rule("conditions.laden", "speed = 0.05");
    camp("roles = []", "bread = 5", &(parts.concat() + &far_to_go)).run(14)
}

fn freed(story: Story) -> usize {
    story.run(6).events("condition_ended", json!({ "condition": "seized" })).len()
}

#[test]
fn a_slaver_who_is_wounded_lets_go_of_one_captive_and_no_other() {
    assert_eq!(freed(two_captives().order("do = 'set'; npc = 'Crow'; stats.health = 30").run(6)), 1);
}

#[test]
fn a_slaver_whose_band_goes_home_takes_the_captive_along() {
    assert_eq!(freed(two_captives().order("do = 'set'; npc = 'Crow'; stats.resolve = 0").run(6)), 0);
}

//! How guards are armed, and where they wait.

use serde_json::json;

use super::{camp, sentry};
use crate::story::*;

/// Gil and Hal are the guards, and only Hal has anything in his pack.
fn guarded(hals_pack: &str, settler: &str, stores: &str, more: &str) -> Story {
    let parts = [
        npc("Gil", [14, 12], "roles = ['guard']"),
        npc("Hal", [18, 12], &format!("roles = ['guard']; carries = {{ {hals_pack} }}")),
        table("[teams.colony]", "flags.guarded = 1"),
    ];
    camp(settler, stores, &(parts.concat() + more))
}

#[test]
fn a_guard_with_bare_hands_is_given_a_spear_that_can_be_spared() {
    let spears = |(pack, settler)| {
        let story = guarded(pack, settler, "bread = 9", "").run(60);
        ["Gil", "Hal"].map(|name| story.npc(name)["carries"]["spear"].as_u64().unwrap_or(0))
    };
    let cases = [
        ("spear = 1", "roles = []"),
        ("spear = 1, sword = 1", "roles = []"),
        ("", "roles = []; carries.spear = 1"),
    ];
    assert_eq!(cases.map(spears), [[0, 1], [1, 0], [1, 1]]);
}

#[test]
fn at_a_warning_the_weapons_are_left_for_the_guards() {
    let warning = rule("incidents.horns", "tags = ['warning.raid']; lasts = 300");
    let story = guarded("", "roles = []", "spear = 5", &warning).incident("horns").run(120);
    let is_armed = |name| story.npc(name)["carries"]["spear"] == 1;
    assert_eq!(["Gil", "Hal", "Ada", "Bo", "Cy"].map(is_armed), [true, true, false, false, false]);
}

#[test]
fn guards_wait_for_wolves_at_the_banner_but_not_in_winter() {
    let holds = |season: &str| {
        let parts = [
            object("banner", [21, 8], ""),
            rule("seasons.spring", &format!("tags = ['season.{season}']")),
            rule("incidents.howls", "tags = ['incident.wolves']; lasts = 300"),
        ];
        let story =
            guarded("spear = 1", "roles = []", "bread = 9", &parts.concat()).incident("howls").run(60);
        !story.events("goal_started", json!({ "goal": "hold_the_line" })).is_empty()
    };
    assert_eq!(["spring", "winter"].map(holds), [true, false]);
}

#[test]
fn a_lone_guard_does_not_run_at_a_pack_that_is_hurting_no_one() {
    let fights = |pack: i32| {
        let wolves =
            (0..pack).map(|n| npc(&format!("W{n}"), [20 + n, 6], "type = 'sentry'; team = 'wolves'"));
        let parts = [
            npc("Gil", [24, 12], "roles = ['guard']; carries.spear = 1; stats.fighting = 40"),
            npc("Dot", [19, 6], "roles = []"),
            sentry(),
            rule("incidents.howls", "tags = ['incident.wolves']; lasts = 300"),
            String::from_iter(wolves),
        ];
        let held = camp("roles = []", "bread = 9", &parts.concat())
            .order("do = 'steer'; npc = 'Gil'")
            .order("do = 'steer'; npc = 'Dot'");
        held.incident("howls").order("do = 'release'; npc = 'Gil'").run(5).starts("Gil", "fight").min(1)
    };
    assert_eq!([2, 5].map(fights), [1, 0]);
}

#[test]
fn a_guard_who_waits_for_wolves_in_winter_does_no_work() {
    let parts = [
        rule("seasons.spring", "tags = ['season.winter']"),
        rule("incidents.howls", "tags = ['incident.wolves']; lasts = 300"),
        rule("roles.guard", "add_goals = ['whittle']"),
        rule("goals.whittle", "group = 'work'; weight = 0.75; steps = ['wait:5']; cooldown = 1"),
    ];
    let before =
        guarded("spear = 1", "roles = []", "bread = 9", &parts.concat()).run(30).incident("howls").run(5);
    let whittled = before.starts("Hal", "whittle");
    assert!(whittled > 0);
    assert_eq!(before.run(100).starts("Hal", "whittle"), whittled);
}

#[test]
fn a_fire_that_will_last_is_not_fed_while_wolves_are_about() {
    let stokes = |tag: &str| {
        let rim =
            (9..=13).flat_map(|x| (5..=9).map(move |y| [x, y])).filter(|&[x, y]| x % 4 == 1 || y % 4 == 1);
        let parts = [
            String::from_iter(rim.map(|at| object(if at == [9, 7] { "door" } else { "wall" }, at, ""))),
            rule("seasons.spring", &format!("tags = ['season.winter', '{tag}']")),
            rule("goals.stoke", "weight = 2"),
            rule("objects.hearth.reserve", "drains = 6"),
        ];
        let story = camp("knows = 'all'; roles = []", "firewood = 30", &parts.concat()).run(95);
        story.events("goal_started", json!({ "goal": "stoke" })).len().min(1)
    };
    assert_eq!(["incident.calm", "incident.wolves"].map(stokes), [1, 0]);
}

#[test]
fn a_lone_guard_who_is_surprised_by_a_pack_dashes_for_a_near_door() {
    let dashes = |wolves: i32| {
        let rim = (26..=28).flat_map(|x| [[x, 11], [x, 13]]).chain([[26, 12]]);
        let parts = [
            String::from_iter(rim.map(|at| object("wall", at, ""))),
            object("door", [28, 12], ""),
            npc("Gil", [32, 12], "roles = ['guard']; carries.spear = 1"),
            String::from_iter(
                (0..wolves).map(|n| npc(&format!("W{n}"), [34, 10 + n], "type = 'wolf'; team = 'wolves'")),
            ),
            rule("seasons.spring", "tags = ['incident.wolves']"),
        ];
        camp("roles = []", "bread = 5", &parts.concat()).run(4).starts("Gil", "dash_from_the_pack")
    };
    assert_eq!([2, 5].map(dashes), [0, 1]);
}

#[test]
fn guards_eat_and_drink_in_the_last_hour_before_they_muster() {
    let tops_up = |notice: u32| {
        let parts = [
            npc("Gil", [14, 12], "roles = ['guard']; carries.bread = 2; motives = { food = 44, water = 59 }"),
            object("well", [18, 12], ""),
            rule("conditions.fasting", "when = 'role.guard'; rates = { food = -1, water = -1 }"),
            rule("incidents.raid", &format!("notice = {notice}")),
        ];
        let story = camp("roles = []", "bread = 9", &parts.concat()).incident("raid").run(25);
        ["eat_before_the_fight", "drink_before_the_fight"].map(|goal| story.starts("Gil", goal))
    };
    assert_eq!([450, 140].map(tops_up), [[0, 0], [1, 1]]);
}

#[test]
fn no_guard_goes_for_a_veteran_alone() {
    let goes_for_him = |(traits, comrades): (&str, i32)| {
        let guard =
            |name: &str, x| npc(name, [x, 12], "roles = ['guard']; carries.spear = 1; stats.fighting = 40");
        let parts = [
            guard("Gil", 24),
            String::from_iter((1..=comrades).map(|n| guard(&format!("G{n}"), 24 - n))),
            npc("Odo", [29, 12], &format!("type = 'sentry'; team = 'outlaws'; traits = [{traits}]")),
            rule("types.sentry", "tags = ['hostile']; stats = ['health', 'resolve']; threat = 0.5"),
            table("[teams.colony]", "flags = { guarded = 1, band_broken = 1 }"),
            rule("seasons.spring", "tags = ['incident.raid']"),
        ];
        let story = camp("roles = []", "bread = 9", &parts.concat()).run(12);
        story.starts("Gil", "mop_up") + story.starts("Gil", "fight") > 0
    };
    assert_eq!([("", 0), ("'veteran'", 0), ("'veteran'", 2)].map(goes_for_him), [true, false, true]);
}

#[test]
fn a_guard_who_is_mending_does_not_run_after_an_enemy_once_the_raid_is_over() {
    let runs = |health: u32| {
        let gil = format!(
            "roles = ['guard']; carries.spear = 1; stats = {{ health = {health}, dressing = 100, fighting = 40 }}"
        );
        let parts = [
            npc("Gil", [24, 12], &gil),
            npc("Hal", [23, 12], "roles = ['guard']"),
            npc("Odo", [30, 12], "type = 'sentry'; team = 'outlaws'"),
            sentry(),
            table("[teams.colony]", "flags.guarded = 1"),
        ];
        camp("roles = []", "bread = 9", &parts.concat()).run(5).starts("Gil", "fight").min(1)
    };
    assert_eq!([100, 45].map(runs), [1, 0]);
}

//! Who stays in the line, who leaves it, and where they go.

use serde_json::json;

use super::{camp, camp_with, hut, in_a_raid, sentry};
use crate::story::*;

/// Gil is whole, Hal and Ivo are beaten, and a band of some size is said to be about.
fn line_against(band: u32, more: &str) -> Story {
    let raiders =
        (0..band).map(|n| npc(&format!("R{n}"), [38, n as i32], "type = 'sentry'; team = 'outlaws'"));
    let parts = [
        object("banner", [14, 12], ""),
        npc("Gil", [14, 13], "roles = ['guard']; carries.spear = 1; stats.fighting = 40"),
        npc("Hal", [12, 13], "roles = ['guard']; carries.spear = 1; stats.health = 50"),
        npc("Ivo", [11, 13], "roles = ['guard']; carries.spear = 1; stats.health = 50"),
        rule("types.sentry", "tags = ['hostile']; stats = ['health', 'resolve']; threat = 0.5"),
        table("[teams.colony]", &format!("flags = {{ guarded = 1, band = {band} }}")),
        rule("incidents.horns", "tags = ['incident.raid']; lasts = 400"),
        String::from_iter(raiders),
    ];
    camp_with(&["ending"], "roles = []", "bread = 5", &(parts.concat() + more)).incident("horns").run(40)
}

#[test]
fn guards_who_are_beaten_fall_back_together_and_the_raiders_do_not_linger() {
    let (held, broken) = (line_against(2, ""), line_against(6, ""));
    assert_eq!([&held, &broken].map(|it| it.starts("Gil", "keep_under_cover").min(1)), [0, 1]);
    let resolve = |story: Story| story.run(120).npc("R0")["stats"]["resolve"].as_f64();
    assert!(resolve(held) > Some(70.0) && resolve(broken) < Some(10.0));
}

#[test]
fn the_town_is_lost_if_the_line_breaks_after_the_great_work_and_not_before() {
    let begun = rule("objectives.overrun", "unset = ['after']");
    let is_lost = |(band, more)| {
        !line_against(band, more).events("objective_met", json!({ "objective": "overrun" })).is_empty()
    };
    assert_eq!([(6, ""), (2, &begun), (6, &begun)].map(is_lost), [false, false, true]);
}

#[test]
fn the_player_is_warned_of_a_line_that_is_near_to_breaking() {
    let alerts = |band| line_against(band, "").each("alert", json!({ "team": "colony" }), "text").to_string();
    let steady = npc("Jo", [14, 11], "roles = ['guard']; carries.spear = 1; stats.fighting = 40");
    let near = line_against(4, &steady).each("alert", json!({ "team": "colony" }), "text").to_string();
    assert!(near.contains("near to breaking") && !near.contains("broken"), "{near}");
    assert!(!alerts(2).contains("near to breaking"));
}

#[test]
fn a_broken_line_runs_to_the_refuge() {
    let parts = object("refuge", [2, 2], "") + &npc("Odo", [20, 13], "type = 'sentry'; team = 'outlaws'");
    let story = line_against(6, &parts);
    assert_eq!(["Gil", "Hal"].map(|name| story.starts(name, "retreat_to_the_refuge") > 0), [true; 2]);
}

#[test]
fn a_hurt_guard_gives_ground_only_to_comrades_who_can_take_the_front() {
    let gives_ground = |health: u32| {
        let comrade =
            format!("roles = ['guard']; carries.spear = 1; stats = {{ health = {health}, fighting = 40 }}");
        let parts = [
            npc("Gil", [30, 12], "roles = ['guard']; carries.spear = 1; stats.health = 52"),
            npc("Hal", [29, 11], &comrade),
            npc("Ivo", [29, 13], &comrade),
            sentry(),
            npc("Odo", [31, 12], "type = 'sentry'; team = 'outlaws'"),
            npc("Pym", [31, 13], "type = 'sentry'; team = 'outlaws'"),
        ];
        in_a_raid(&parts.concat()).run(12).starts("Gil", "give_ground").min(1)
    };
    assert_eq!([100, 40].map(gives_ground), [1, 0]);
}

#[test]
fn a_guard_with_a_high_fever_is_not_called_to_the_line_and_one_with_a_slight_one_stays_there() {
    let holds = |vigour: u32| {
        let gil = format!(
            "roles = ['guard']; carries.spear = 1; flags.infected = 1; stats = {{ vigour = {vigour}, fighting = 40 }}"
        );
        let parts = [object("banner", [21, 8], ""), npc("Gil", [21, 9], &gil)];
        let story = in_a_raid(&parts.concat()).run(15);
        ["hold_the_line", "lie_sick"].map(|goal| story.starts("Gil", goal) > 0)
    };
    assert_eq!([60, 88].map(holds), [[false, true], [true, false]]);
}

#[test]
fn a_beaten_guard_does_not_go_out_of_the_door_to_the_enemy() {
    let fights = |health: u32| {
        let sides = (28..32).flat_map(|x| [[x, 11], [x, 13]]);
        let parts = [
            String::from_iter(sides.chain([[28, 12]]).map(|at| object("wall", at, ""))),
            object("door", [31, 12], ""),
            npc("Gil", [30, 12], &format!("roles = ['guard']; carries.spear = 1; stats.health = {health}")),
            sentry(),
            npc("Odo", [32, 12], "type = 'sentry'; team = 'outlaws'"),
            // He sees the enemy, and calls out.
            npc("Ivo", [36, 12], "roles = []"),
        ];
        in_a_raid(&parts.concat()).run(15).starts("Gil", "fight").min(1)
    };
    assert_eq!([100, 50].map(fights), [1, 0]);
}

#[test]
fn a_fit_guard_stands_by_a_comrade_who_is_hit_whatever_the_odds() {
    let guard = "roles = ['guard']; carries.spear = 1; stats.fighting = 40";
    let band = (0..6).map(|n| {
        npc(&format!("R{n}"), [31 + n % 2, 10 + n], "type = 'raider'; team = 'outlaws'; stats.resolve = 80")
    });
    let parts = [
        object("banner", [25, 12], ""),
        npc("Gil", [25, 12], guard),
        npc("Hal", [30, 12], guard),
        rule("conditions.tough", "when = 'role.guard'; harm = 0.1"),
        table("[[orders]]", "do = 'steer'; npc = 'Hal'"),
        String::from_iter(band),
    ];
    let story = in_a_raid(&parts.concat()).run(25);
    assert!(!story.events("struck", json!({ "npc": "Gil" })).is_empty());
}

#[test]
fn a_beaten_guard_does_not_go_back_even_for_a_comrade_who_is_down() {
    let fights = |health: u32| {
        let gil =
            format!("roles = ['guard']; carries.spear = 1; stats = {{ health = {health}, fighting = 40 }}");
        let parts = [
            npc("Gil", [26, 12], &gil),
            npc("Hal", [27, 12], "roles = ['guard']; stats = { health = 15, dressing = 100 }"),
            sentry(),
            npc("Odo", [31, 12], "type = 'sentry'; team = 'outlaws'"),
        ];
        in_a_raid(&parts.concat()).run(15).starts("Gil", "fight").min(1)
    };
    assert_eq!([100, 50].map(fights), [1, 0]);
}

#[test]
fn someone_who_is_no_guard_runs_from_a_raider_at_their_elbow() {
    let parts = [
        npc("Gil", [30, 8], "roles = []"),
        sentry(),
        npc("Odo", [31, 8], "type = 'sentry'; team = 'outlaws'"),
    ];
    let story = in_a_raid(&parts.concat()).run(15);
    assert_eq!(["break_away", "fight"].map(|goal| story.starts("Gil", goal)), [1, 0]);
}

#[test]
fn guards_wait_behind_a_gate_even_when_hit_and_fight_in_a_breach() {
    let fights = |way_in: &str| {
        let wall = (0..16).filter(|&y| y != 12).map(|y| object("palisade", [30, y], ""));
        let parts = [
            String::from_iter(wall),
            way_in.to_owned(),
            object("banner", [29, 12], ""),
            npc(
                "Gil",
                [29, 12],
                "roles = ['guard']; carries.spear = 1; stats.fighting = 40; flags.just_hit = 1",
            ),
            npc("Hal", [29, 11], "roles = ['guard']; carries.spear = 1; stats.fighting = 40"),
            sentry(),
            npc("Odo", [31, 12], "type = 'sentry'; team = 'outlaws'"),
            rule("inputs.band_is_large", "difference = [1, 0]"),
        ];
        in_a_raid(&parts.concat()).run(15).starts("Gil", "fight").min(1)
    };
    assert_eq!([fights(""), fights(&object("gate", [30, 12], ""))], [1, 0]);
}

#[test]
fn a_fit_guard_in_a_rout_goes_after_a_slaver_and_a_beaten_one_does_not() {
    let parts = [
        object("refuge", [2, 2], ""),
        npc("Odo", [19, 13], "type = 'sentry'; team = 'outlaws'; flags.laden = 1"),
        rule("conditions.tough", "when = 'flag.laden'; harm = 0.01"),
    ];
    let story = line_against(6, &parts.concat());
    assert_eq!(["Gil", "Hal"].map(|name| story.starts(name, "save_a_captive") > 0), [true, false]);
}

#[test]
fn a_beaten_guard_takes_no_step_toward_an_enemy_and_strikes_one_at_their_elbow() {
    let fights = |x: i32| {
        let parts = [
            npc("Gil", [30, 12], "roles = ['guard']; carries.spear = 1; stats.health = 52"),
            sentry(),
            npc("Odo", [x, 12], "type = 'sentry'; team = 'outlaws'"),
        ];
        in_a_raid(&parts.concat()).run(4).starts("Gil", "fight").min(1)
    };
    assert_eq!([31, 32].map(fights), [1, 0]);
}

#[test]
fn a_guard_who_is_nearly_frozen_leaves_the_line() {
    let holds = |warmth: u32| {
        let gil =
            format!("roles = ['guard']; carries.spear = 1; stats.fighting = 40; motives.warmth = {warmth}");
        let parts = [
            object("banner", [21, 8], ""),
            npc("Gil", [21, 9], &gil),
            rule("conditions.thawing", "when = 'role.guard'"),
            rule("conditions.uncared_for", "when = 'role.guard'; rates.warmth = -1.5"),
        ];
        in_a_raid(&parts.concat()).run(5).starts("Gil", "hold_the_line").min(1)
    };
    assert_eq!([60, 5].map(holds), [1, 0]);
}

#[test]
fn a_beaten_guard_with_no_way_to_a_house_backs_away() {
    let parts = [
        npc("Gil", [30, 12], "roles = ['guard']; carries.spear = 1; stats = { health = 45, fighting = 40 }"),
        npc("Hal", [29, 11], "roles = ['guard']; carries.spear = 1"),
        npc("Ivo", [29, 13], "roles = ['guard']; carries.spear = 1"),
        sentry(),
        rule("conditions.tough", "when = 'type.sentry'; harm = 0.01"),
        npc("Odo", [34, 12], "type = 'sentry'; team = 'outlaws'"),
    ];
    let story = in_a_raid(&parts.concat()).run(10);
    assert_eq!(story.starts("Gil", "keep_watch"), 0);
    assert!(story.starts("Gil", "back_away") > 0);
}

#[test]
fn a_guard_with_no_weapon_gives_ground_sooner() {
    let gives_ground = |pack: &str| {
        let comrade = "roles = ['guard']; carries.spear = 1; stats.fighting = 40";
        let parts = [
            npc("Gil", [30, 12], &format!("roles = ['guard']; carries.{pack} = 1; stats.health = 60")),
            npc("Hal", [29, 11], comrade),
            npc("Ivo", [29, 13], comrade),
            sentry(),
            npc("Odo", [31, 12], "type = 'sentry'; team = 'outlaws'"),
            npc("Pym", [31, 13], "type = 'sentry'; team = 'outlaws'"),
        ];
        in_a_raid(&parts.concat()).run(12).starts("Gil", "give_ground").min(1)
    };
    assert_eq!(["spear", "bread"].map(gives_ground), [0, 1]);
}

#[test]
fn an_archer_shoots_at_a_slaver_and_does_not_run_after_him() {
    let parts = [
        npc("Gil", [24, 12], "roles = ['guard']; carries.bow = 1; stats.fighting = 40"),
        sentry(),
        npc("Odo", [30, 12], "type = 'sentry'; team = 'outlaws'; flags.laden = 1"),
    ];
    let story = in_a_raid(&parts.concat()).run(12);
    assert_eq!(["shoot", "save_a_captive"].map(|goal| story.starts("Gil", goal).min(1)), [1, 0]);
}

#[test]
fn a_beaten_guard_who_has_hidden_does_not_cross_the_village_to_a_better_house() {
    let moves = |has_hidden: u32| {
        let rim = (1..=3).flat_map(|x| [[x, 11], [x, 13]]).chain([[1, 12]]);
        let gil = format!(
            "roles = ['guard']; stats = {{ health = 50, dressing = 100 }}; flags.has_hidden = {has_hidden}"
        );
        let parts = String::from_iter(rim.map(|at| object("wall", at, ""))) + &object("door", [3, 12], "");
        let guards = ["Hal", "Ivo"].map(|name| npc(name, [13, 12], "roles = ['guard']")).concat();
        in_a_raid(&(parts + &guards + &npc("Gil", [34, 8], &gil))).run(5).starts("Gil", "keep_under_cover")
    };
    assert_eq!([0, 1].map(moves), [1, 0]);
}

#[test]
fn no_one_keeps_falling_back_to_a_refuge_that_they_are_at() {
    let parts = object("refuge", [13, 14], "") + &npc("Odo", [20, 13], "type = 'sentry'; team = 'outlaws'");
    let story = line_against(6, &(parts + &rule("goals.retreat_to_the_refuge", "braves_danger = true")));
    assert!(story.starts("Hal", "retreat_to_the_refuge") < 2);
}

#[test]
fn a_guard_among_the_routed_still_turns_on_the_one_who_is_not() {
    let enemy = |name: &str, at, health: u32| {
        npc(name, at, &format!("type = 'sentry'; team = 'outlaws'; stats.health = {health}"))
    };
    let parts = [
        npc("Gil", [30, 12], "roles = ['guard']; carries.spear = 1; stats.fighting = 40"),
        sentry(),
        [[29, 12], [30, 11], [30, 13]].map(|at| enemy(&format!("R{}{}", at[0], at[1]), at, 30)).concat(),
        enemy("Odo", [31, 13], 100),
    ];
    let story = in_a_raid(&parts.concat()).run(5);
    assert_eq!(
        story.each("goal_started", json!({ "npc": "Gil", "goal": "fight" }), "target")[0],
        json!([31, 13])
    );
}

#[test]
fn each_who_falls_is_announced_by_name() {
    let fallen = ["Gil", "Hal"].map(|name| npc(name, [30, 8], "stats.health = 30")).concat();
    let story = ["Gil", "Hal"].into_iter().fold(camp("roles = []", "bread = 5", &fallen), |story, name| {
        story.order(&format!("do = 'set'; npc = '{name}'; stats.health = 10")).run(3)
    });
    let alerts = story.each("alert", json!({}), "text").to_string();
    assert!(alerts.contains("Gil is down") && alerts.contains("Hal is down"), "{alerts}");
}

/// Gil is a guard, and Odo has a captive and does not move.
fn near_a_slaver(gil: &str, odo: i32, more: &str) -> Story {
    let parts = [
        npc("Gil", [24, 12], &format!("roles = ['guard']; carries.spear = 1; {gil}")),
        sentry(),
        npc("Odo", [odo, 12], "type = 'sentry'; team = 'outlaws'; flags.laden = 1"),
    ];
    in_a_raid(&(parts.concat() + more)).run(2)
}

#[test]
fn a_guard_with_a_light_wound_goes_for_a_slaver_who_is_at_hand() {
    let goes = |x| {
        near_a_slaver("stats = { health = 68, dressing = 100 }", x, "").starts("Gil", "save_a_captive").min(1)
    };
    assert_eq!([28, 33].map(goes), [1, 0]);
}

#[test]
fn routed_guards_do_not_leave_a_house_for_a_slaver_while_the_band_is_at_the_door() {
    let goes = |band: i32| {
        let others =
            (0..band).map(|n| npc(&format!("R{n}"), [23 + n, 15], "type = 'sentry'; team = 'outlaws'"));
        let parts = [
            hut([23, 12]),
            String::from_iter(others),
            rule("conditions.falling_back", "when = 'role.guard'"),
            rule("goals.look_out", "steps = ['warn:60', 'wait:1']; weight = 9"),
            rule("roles.watching", "goals = ['look_out']"),
            npc("Spy", [29, 9], "roles = ['watching']"),
        ];
        near_a_slaver("", 30, &parts.concat()).starts("Gil", "save_a_captive").min(1)
    };
    assert_eq!([0, 4].map(goes), [1, 0]);
}

#[test]
fn a_beaten_guard_goes_only_for_a_slaver_who_is_a_few_steps_off() {
    let goes = |x| {
        near_a_slaver("stats = { health = 50, dressing = 100 }", x, "").starts("Gil", "stop_a_slaver").min(1)
    };
    assert_eq!([28, 32].map(goes), [1, 0]);
}

#[test]
fn a_beaten_archer_does_not_open_the_door_to_shoot() {
    let shoots = |health: u32| {
        let gil = format!(
            "roles = ['guard']; carries.bow = 1; stats = {{ health = {health}, dressing = 100, fighting = 40 }}"
        );
        let parts = [
            hut([23, 12]),
            npc("Gil", [24, 12], &gil),
            sentry(),
            npc("Odo", [27, 12], "type = 'sentry'; team = 'outlaws'"),
            rule("goals.look_out", "steps = ['warn:60', 'wait:1']; weight = 9"),
            rule("roles.watching", "goals = ['look_out']"),
            npc("Spy", [29, 9], "roles = ['watching']"),
        ];
        in_a_raid(&parts.concat()).run(6).starts("Gil", "shoot").min(1)
    };
    assert_eq!([100, 50].map(shoots), [1, 0]);
}

#[test]
fn no_one_falls_back_through_the_enemy() {
    let falls_back = |x: i32| {
        let bowmen = [("Odo", 11), ("Pym", 12)]
            .map(|(name, y)| npc(name, [x, y], "type = 'sentry'; team = 'outlaws'"));
        let parts = [
            hut([6, 12]),
            npc("Gil", [24, 12], "roles = ['guard']; carries.spear = 1"),
            sentry(),
            rule("conditions.falling_back", "when = 'role.guard'"),
            bowmen.concat(),
        ];
        in_a_raid(&parts.concat()).run(3).starts("Gil", "retreat").min(1)
    };
    assert_eq!([29, 19].map(falls_back), [1, 0]);
}

#[test]
fn a_guard_who_falls_back_takes_a_badly_hurt_comrade_along() {
    let parts = [
        hut([10, 12]),
        npc("Gil", [24, 12], "roles = ['guard']; carries.spear = 1"),
        npc("Hurt", [26, 12], "roles = []; stats = { health = 15, dressing = 100 }"),
        sentry(),
        npc("Odo", [29, 12], "type = 'sentry'; team = 'outlaws'"),
        rule("conditions.falling_back", "when = 'role.guard'"),
    ];
    let story = in_a_raid(&parts.concat()).run(40);
    assert_eq!(story.each("goal_ended", json!({ "goal": "help_back" }), "result"), json!(["done"]));
    assert!((9..=11).any(|x| story.npc("Hurt")["at"] == json!([x, 12])));
}

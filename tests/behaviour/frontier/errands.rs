//! Which meals, drinks and errands wait until the fight is over.

use serde_json::json;

use super::{camp, hut, in_a_raid, sentry};
use crate::story::*;

#[test]
fn a_guard_who_is_out_of_the_line_eats_during_a_raid() {
    let meals = |health: u32| {
        let gil = format!(
            "roles = ['guard']; carries.spear = 1; motives.food = 8; stats = {{ health = {health}, dressing = 100 }}"
        );
        let parts = [
            object("banner", [9, 8], ""),
            npc("Gil", [9, 6], &gil),
            rule("conditions.uncared_for", "when = 'role.guard'; rates.food = -0.96"),
        ];
        in_a_raid(&parts.concat()).run(25).starts("Gil", "eat").min(1)
    };
    assert_eq!([100, 50].map(meals), [0, 1]);
}

#[test]
fn someone_who_has_fallen_does_not_eat_with_an_enemy_over_them() {
    let eats = |enemy: &str| {
        let gil = "carries.berries = 2; motives.food = 8; stats = { health = 10, dressing = 100 }";
        let parts = [npc("Gil", [34, 14], gil), sentry()];
        camp("roles = []", "bread = 5", &(parts.concat() + enemy))
            .run(10)
            .starts("Gil", "eat_from_the_pack")
            .min(1)
    };
    assert_eq!([eats(""), eats(&npc("Odo", [35, 14], "type = 'sentry'; team = 'outlaws'"))], [1, 0]);
}

#[test]
fn someone_who_has_fallen_does_not_crawl_off_to_feed_a_baby() {
    let feeds = |health: u32| {
        let gil = npc(
            "Gil",
            [34, 12],
            &format!("carries.bread = 2; stats = {{ health = {health}, dressing = 100 }}"),
        );
        let parts = gil + &npc("Tot", [36, 12], "age = 'baby'; motives.food = 5");
        camp("roles = []", "", &parts).run(10).starts("Gil", "feed_baby").min(1)
    };
    assert_eq!([100, 15].map(feeds), [1, 0]);
}

#[test]
fn no_one_goes_for_a_coat_with_an_enemy_near() {
    let dresses = |enemy: &str| {
        let parts = [
            npc("Gil", [30, 8], "knows = 'all'; roles = []"),
            object("chest", [22, 8], "holds.coat = 9"),
            rule("seasons.spring", "tags = ['season.autumn']"),
            rule("goals.take_coat", "weight = 3; ceiling = 3"),
            sentry(),
        ];
        in_a_raid(&(parts.concat() + enemy)).run(2).starts("Gil", "take_coat")
    };
    assert_eq!([dresses(""), dresses(&npc("Odo", [36, 8], "type = 'sentry'; team = 'outlaws'"))], [1, 0]);
}

#[test]
fn a_guard_who_is_bleeding_sees_to_that_before_a_bite_to_eat() {
    let eats = |dressing: u32| {
        let gil = format!(
            "roles = ['guard']; carries.bread = 2; motives.food = 20; stats = {{ health = 30, dressing = {dressing} }}"
        );
        let parts = [
            npc("Gil", [34, 14], &gil),
            rule("conditions.uncared_for", "when = 'role.guard'; rates.food = -1"),
            rule("goals.eat_from_the_pack", "when = 'condition.hungry'"),
        ];
        in_a_raid(&parts.concat()).run(3).starts("Gil", "eat_from_the_pack")
    };
    assert_eq!([100, 0].map(eats), [1, 0]);
}

#[test]
fn a_healer_who_grows_hungry_on_the_way_to_the_wounded_does_not_stop_to_eat() {
    let parts = [
        npc("Gil", [26, 14], "roles = ['healer']; carries.bread = 2"),
        npc("Hurt", [34, 14], "stats.health = 15"),
        rule("conditions.uncared_for", "when = 'role.healer'; rates.food = -1"),
        rule("goals.eat_from_the_pack", "when = 'condition.hungry'"),
    ];
    let story = in_a_raid(&parts.concat()).run(2).order("do = 'set'; npc = 'Gil'; motives.food = 20").run(8);
    assert_eq!(["tend", "eat_from_the_pack"].map(|goal| story.starts("Gil", goal)), [1, 0]);
}

#[test]
fn only_the_parched_go_far_for_a_drink_in_a_raid() {
    let drinks = |water: u32| {
        let parts = [
            npc("Gil", [20, 12], &format!("roles = []; knows = 'all'; motives.water = {water}")),
            object("well", [38, 12], ""),
            rule("conditions.uncared_for", "when = 'type.human'; rates.water = -1"),
        ];
        in_a_raid(&parts.concat()).run(5).starts("Gil", "drink")
    };
    assert_eq!([20, 0].map(drinks), [0, 1]);
}

#[test]
fn no_one_who_is_only_hungry_goes_off_to_cook_in_a_raid() {
    let cooks = |x: i32| {
        let parts = [
            npc("Gil", [x, 6], "roles = []; knows = 'all'; carries.grain = 6; motives.food = 25"),
            rule("conditions.uncared_for", "when = 'trait.glutton'; rates.food = -1"),
        ];
        let parts = parts.concat().replace("roles = []", "roles = []\ntraits = ['glutton']");
        let story = in_a_raid(&parts).order("do = 'set'; npc = 'Gil'; motives.food = 20").run(6);
        story.starts("Gil", "eat").min(1)
    };
    assert_eq!([12, 36].map(cooks), [1, 0]);
}

#[test]
fn someone_who_has_fallen_is_carried_from_a_bare_room_to_a_bed() {
    let parts = [
        hut([20, 12]),
        hut([30, 12]),
        object("bed", [29, 12], ""),
        object("bed", [24, 12], ""),
        npc("Hurt", [19, 12], "stats = { health = 12, dressing = 100 }"),
        npc("Gil", [21, 12], "knows = 'all'"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).run(150);
    assert!((29..=31).any(|x| story.npc("Hurt")["at"] == json!([x, 12])));
    assert_eq!(story.events("goal_ended", json!({ "goal": "put_to_bed", "result": "done" })).len(), 1);
}

#[test]
fn a_healer_who_is_starving_tends_only_a_serious_wound() {
    let tends = |health: u32| {
        let parts = [
            npc("Hurt", [20, 12], &format!("stats.health = {health}")),
            npc("Gil", [22, 12], "roles = ['healer']; motives.food = 0"),
            rule("conditions.uncared_for", "when = 'role.healer'; rates.food = -1"),
        ];
        camp("roles = []", "", &parts.concat()).run(6).starts("Gil", "tend").min(1)
    };
    assert_eq!([70, 45, 30].map(tends), [0, 0, 1]);
}

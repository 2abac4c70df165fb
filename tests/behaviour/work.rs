//! The board, inventories, building and teams.

use serde_json::json;

use crate::story::*;

fn yard(rows: &str, tables: &[String]) -> Story {
    Story::new(rows, &tables.concat())
}

#[test]
fn one_trip_fills_the_pack_by_size_and_serves_several_sites() {
    let walls: String = (20..27).map(|x| site("wall", [x, 0])).collect();
    let tables = [
        worker("Ada", [0, 1], "roles = ['hauler']"),
        object("chest", [1, 1], "holds = { stone = 20 }"),
        walls,
    ];
    assert_eq!(yard(&field(30, 3), &tables).run(150).each("took", json!({}), "count"), json!([5, 2]));
    let bulky = [tables.concat(), rule("items.stone", "size = 2")];
    assert_eq!(yard(&field(30, 3), &bulky).run(250).each("took", json!({}), "count"), json!([2, 2, 2, 1]));
}

#[test]
fn what_is_already_in_the_pack_is_hauled_from_there() {
    let story = |roles: &str| {
        yard(
            ".....",
            &[
                worker("Ada", [0, 0], &format!("roles = [{roles}]; carries = {{ stone = 5 }}")),
                site("cairn", [4, 0]),
                rule("goals.unload", "weight = 0"),
            ],
        )
        .run(40)
    };
    assert_eq!(
        (story("'hauler', 'builder'").all("built").len(), story("'hauler', 'builder'").failures()),
        (1, 0)
    );
    says(&story("").list("sites")[0]["waiting"], "whoever carries the stone has no job");
}

#[test]
fn the_last_well_is_not_taken_down() {
    let tables = [npc("Ada", [0, 0], ALL_JOBS), object("well", [2, 0], ""), object("well", [4, 0], "")];
    let story = yard(&field(6, 2), &tables)
        .order("do = 'mark'; mark = 'dismantle'; at = [0, 0]; to = [5, 0]")
        .run(300);
    assert_eq!(story.each("dismantled", json!({}), "at"), json!([[2, 0]]));
    says(&story.all("alert")[0]["text"], "it is the only source of water");
}

#[test]
fn contested_work_goes_to_the_best_suited() {
    let winner = |ada: &str, bo: &str| {
        let tables = [
            worker("Ada", [0, 0], ada),
            worker("Bo", [15, 0], bo),
            object("chest", [20, 0], "holds = { stone = 5 }"),
            site("cairn", [25, 0]),
        ];
        yard(&field(30, 1), &tables).run(1).each("goal_started", json!({}), "npc")
    };
    assert_eq!(winner("roles = ['hauler']", "roles = ['hauler']"), json!(["Bo"]), "the nearer");
    assert_eq!(winner("roles = { hauler = 'high' }", "roles = ['hauler']"), json!(["Ada"]));
    assert_eq!(winner("roles = ['hauler']", "roles = ['hauler']; traits = ['lazy']"), json!(["Ada"]));
}

#[test]
fn a_high_priority_site_is_served_first_however_far() {
    let tables = [
        worker("Ada", [0, 0], ALL_JOBS),
        object("chest", [1, 0], "holds = { stone = 5 }"),
        site("cairn", [3, 0]),
        site("cairn", [40, 0]),
    ];
    let story =
        yard(&field(41, 1), &tables).order("do = 'prioritise'; at = [40, 0]; priority = 'high'").run(200);
    assert_eq!(story.each("built", json!({}), "at"), json!([[40, 0]]));
}

#[test]
fn building_starts_with_the_first_delivery() {
    let tables = [
        worker("Ada", [0, 0], ALL_JOBS),
        object("chest", [1, 0], "holds = { stone = 2 }"),
        site("cairn", [4, 0]),
    ];
    let story = yard(".....", &tables).run(100);
    assert!(story.starts("Ada", "build") == 1 && story.all("built").is_empty());
    says(&story.list("sites")[0]["waiting"], "no stone is known");
}

#[test]
fn cancelling_and_dismantling_give_the_materials_back() {
    let tables = [
        worker("Ada", [0, 0], ALL_JOBS),
        object("chest", [1, 0], "holds = { stone = 8 }"),
        site("cairn", [4, 0]),
        site("cairn", [8, 0]),
    ];
    let story = yard(&field(10, 2), &tables).run(100);
    assert_eq!((story.all("built").len(), story.held_at([1, 0])), (1, json!({})));
    let story = story
        .order("do = 'cancel'; at = [8, 0]")
        .order("do = 'mark'; mark = 'dismantle'; at = [4, 0]")
        .run(150);
    assert_eq!(
        (story.held_at([1, 0]), story.list("objects").len(), story.list("tasks").len()),
        (json!({ "stone": 8 }), 1, 0)
    );
}

#[test]
fn marks_clear_an_area_of_one_sort_of_thing() {
    let story = yard("..TT*o..T", &[worker("Ada", [0, 0], ALL_JOBS), object("chest", [1, 0], "")])
        .order("do = 'mark'; mark = 'chop'; at = [0, 0]; to = [6, 0]")
        .run(250);
    assert_eq!((story.held_at([1, 0]), story.list("objects").len()), (json!({ "wood": 12 }), 4));
}

#[test]
fn ready_made_things_need_no_site_and_footprints_turn() {
    let story = yard("..~\n...", &[])
        .order("do = 'build'; kind = 'stockpile'; at = [0, 0]")
        .order("do = 'build'; kind = 'dice_table'; at = [1, 0]; facing = 'east'");
    assert_eq!((story.list("objects").len(), &story.list("sites")[0]["facing"]), (1, &json!("east")));
    assert!(yard("..~\n...", &[]).sim.order("do = 'build'\nkind = 'dice_table'\nat = [1, 0]").is_err());
}

#[test]
fn filters_sort_the_stores_and_piles_are_tidied_with_no_set_up() {
    let stores = [
        object("chest", [1, 0], "holds = { wood = 3, meal = 2 }"),
        object("chest", [6, 0], "accepts = ['material']"),
        object("pile", [3, 0], "holds = { stone = 2 }"),
    ];
    let story = yard("........", &[worker("Ada", [0, 0], "roles = ['hauler']"), stores.concat()])
        .order("do = 'filter'; at = [1, 0]; accepts = ['food']")
        .run(200);
    assert_eq!(
        (story.held_at([1, 0]), story.held_at([6, 0])),
        (json!({ "meal": 2 }), json!({ "wood": 3, "stone": 2 }))
    );
}

#[test]
fn a_claim_from_afar_holds_unless_a_life_is_at_stake() {
    let larder = |food: u32| {
        let tables = [
            npc("Far", [0, 0], "motives = { food = 20 }"),
            npc("Near", [38, 0], &format!("motives = {{ food = {food} }}"))
                + &table("[[orders]]", "do = 'steer'; npc = 'Near'"),
            object("chest", [39, 0], "holds = { meal = 1 }"),
        ];
        yard(&field(40, 1), &tables).run(2).order("do = 'release'; npc = 'Near'").run(80).each(
            "consumed",
            json!({}),
            "npc",
        )
    };
    assert_eq!((larder(20), larder(5)), (json!(["Far"]), json!(["Near"])));
}

#[test]
fn claims_bind_teammates_only() {
    let race = |team: &str| {
        let tables = [
            worker("Ada", [0, 0], "roles = ['gatherer']; knows = 'all'"),
            worker("Bo", [25, 0], &format!("roles = ['gatherer']; team = '{team}'"))
                + &table("[[orders]]", "do = 'steer'; npc = 'Bo'"),
            stock("berries", 5),
        ];
        let story = yard(&format!("{}*", ".".repeat(29)), &tables)
            .run(2)
            .order(&format!("do = 'stock'; item = 'berries'; count = 10; team = '{team}'"));
        story.order("do = 'release'; npc = 'Bo'").run(80).items("harvested", json!({ "npc": "Bo" }))
    };
    assert_eq!((race("colony"), race("others")), (0, 5));
}

#[test]
fn a_little_in_store_does_not_stop_the_gathering_of_the_rest() {
    let tables = [
        worker("Ada", [1, 0], "roles = ['gatherer', 'builder']"),
        object("pile", [2, 1], "holds = { stone = 1 }"),
        (3..8).map(|x| site("wall", [x, 2])).collect(),
    ];
    let story = yard("q.......\n........\n........\n........", &tables).run(300);
    assert_eq!(story.all("built").len(), 4);
    says(&story.list("sites")[0]["waiting"], "it needs a hauler");
}

#[test]
fn the_player_on_foot_explores_harvests_builds_gives_and_tells() {
    let tables = [
        worker("Ada", [0, 0], ""),
        worker("Bo", [0, 1], "roles = ['gatherer']"),
        site("wall", [3, 0]),
        object("chest", [1, 0], ""),
        rule("goals.prospect", "weight = 0"),
    ];
    let act = |story: Story, goal: &str, at: [i32; 2], ticks| {
        story.order(&format!("do = 'pursue'; npc = 'Ada'; goal = '{goal}'; at = {at:?}")).run(ticks)
    };
    let story = yard(&format!("{0}q\n{0}.", ".".repeat(40)), &tables).order("do = 'steer'; npc = 'Ada'");
    let story = act(act(story, "walk", [35, 0], 40), "pick_up", [40, 0], 40);
    let story = act(act(story, "put_down", [3, 0], 40), "build", [3, 0], 25);
    assert_eq!((story.all("built").len(), story.starts("Bo", "gather")), (1, 0));
    let story = act(act(story, "talk", [0, 1], 10), "hand_over", [0, 1], 5)
        .order("do = 'stock'; item = 'stone'; count = 9")
        .run(200);
    assert_eq!((story.items("gave", json!({})), story.items("harvested", json!({ "npc": "Bo" }))), (1, 5));
}

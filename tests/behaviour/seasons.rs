//! The year: growth, frost, spoilage, cold and shelter.

use serde_json::json;

use crate::story::*;

#[test]
fn a_frost_strips_the_bushes_and_nothing_grows_until_spring() {
    let story = Story::new("*T", &short_year(2)).run(FROST - 1);
    assert_eq!(story.held_at([0, 0]), json!({ "berries": 5 }));
    let story = story.run(2 * 1440 + 600);
    assert_eq!((story.held_at([0, 0]), story.held_at([1, 0])), (json!({}), json!({ "wood": 6 })));
    assert_eq!(
        story.each("season_started", json!({}), "season"),
        json!(["summer", "autumn", "winter", "spring"])
    );
    assert_eq!(story.each("alert", json!({}), "tick"), json!([FROST - 2 * 1440]));
    assert_eq!(story.run(1).held_at([0, 0]), json!({ "berries": 1 }));
}

#[test]
fn no_one_walks_to_a_bush_that_the_frost_must_have_stripped() {
    let parts = [npc("Ada", [0, 0], "knows = 'all'"), short_year(2), SATED.to_owned()];
    let hungry_at = |tick| {
        let story = Story::new(&format!("{}*", ".".repeat(60)), &parts.concat())
            .order("do = 'steer'; npc = 'Ada'")
            .run(tick);
        story
            .order("do = 'set'; npc = 'Ada'; motives.food = 10")
            .order("do = 'release'; npc = 'Ada'")
            .run(5)
            .starts("Ada", "eat")
    };
    assert_eq!((hungry_at(FROST - 20), hungry_at(FROST + 1)), (1, 0));
}

#[test]
fn no_one_expects_last_years_berries_on_the_first_day_of_spring() {
    let ada = npc("Ada", [0, 0], "knows = 'all'; carries.coat = 1")
        + &rule("types.human", "sight = 3")
        + &rule("motives.warmth", "unset = ['fatal_after', 'death']");
    let story = Story::new(&format!("{}*", ".".repeat(14)), &[ada, short_year(1), SATED.to_owned()].concat());
    let spring = story.order("do = 'steer'; npc = 'Ada'").run(FROST + 1440 + 60);
    let hungry =
        spring.order("do = 'set'; npc = 'Ada'; motives.food = 10").order("do = 'release'; npc = 'Ada'");
    assert_eq!(hungry.run(5).starts("Ada", "eat"), 0);
}

#[test]
fn food_spoils_at_its_rate_and_slower_in_a_cellar_and_stone_never() {
    let left = |kind| {
        let story = Story::new("..", &object(kind, [0, 0], "holds = { berries = 90, stone = 10 }")).run(1440);
        let held = story.held_at([0, 0]);
        assert_eq!(
            (held["stone"].as_u64(), story.items("spoiled", json!({})) + held["berries"].as_u64().unwrap()),
            (Some(10), 90)
        );
        held["berries"].clone()
    };
    // A berry lasts five days on average, so 90 e^(-1/5) are left after one; and 90 e^(-1/25).
    assert_eq!((left("chest"), left("cellar")), (json!(74), json!(87)));
}

#[test]
fn what_spoils_is_taken_to_the_cellar_past_a_nearer_chest() {
    let parts = [
        worker("Ada", [1, 0], ALL_JOBS),
        object("chest", [2, 0], ""),
        object("cellar", [9, 0], ""),
        stock("berries", 3),
        stock("stone", 2),
    ];
    let story = Story::new("*.........\nq.........", &parts.concat()).run(120);
    assert_eq!(
        (story.held_at([2, 0]), story.held_at([9, 0])),
        (json!({ "stone": 2 }), json!({ "berries": 3 }))
    );
}

fn wintering(rows: &str, things: &str) -> Story {
    let blizzard =
        table("[[orders]]", &format!("do = 'incident'; incident = 'blizzard'; tick = {}", FROST + 600));
    let parts = [WALLS, &npc("Ada", [9, 2], ""), things, &blizzard, &short_year(3), SATED];
    Story::new(rows, &parts.concat()).run(FROST + 3 * 1440)
}

#[test]
fn a_winter_takes_a_room_and_a_fire_and_wood_for_it() {
    let (hearth, wood) = (object("hearth", [4, 1], ""), object("chest", [7, 0], "holds = { firewood = 60 }"));
    let snug = wintering(HUT, &[&*hearth, &wood].concat());
    assert!(
        snug.all("died").is_empty()
            && snug.events("condition_started", json!({ "condition": "freezing" })).is_empty()
    );
    assert!((25..=33).contains(&snug.items("took", json!({ "item": "firewood" }))));
    for (rows, things) in [
        (HUT.replace('D', "."), [&*hearth, &wood].concat()),
        (HUT.to_owned(), hearth.clone()),
        (HUT.to_owned(), wood.clone()),
    ] {
        assert_eq!(
            wintering(&rows, &things).each("died", json!({}), "cause"),
            json!(["cold"]),
            "{rows}\n{things}"
        );
    }
}

#[test]
fn a_fire_in_the_open_is_not_fed_while_there_is_a_warm_room() {
    let things = [
        object("hearth", [2, 2], ""),
        object("hearth", [12, 2], ""),
        object("chest", [18, 0], "holds = { firewood = 90 }"),
    ];
    let story = wintering(HUT, &things.concat());
    let stoked = |at: [i32; 2]| story.events("goal_started", json!({ "goal": "stoke", "target": at })).len();
    assert!(stoked([2, 2]) > 5 && stoked([12, 2]) == 0);
}

/// Winter from the first tick.
fn in_winter(rows: &str, tables: &[String]) -> Story {
    let year = rule("seasons.spring", "tags = ['season.winter']");
    Story::new(rows, &format!("{WALLS}{}{year}", tables.concat()))
}

#[test]
fn logs_in_the_pack_go_on_a_dead_fire_that_someone_else_has_gone_to_fetch_wood_for() {
    let rows = format!("WWWWW{0}.\nW...D{0}T\nWWWWW{0}.", ".".repeat(30));
    let things = [
        npc("Ada", [2, 1], "knows = 'all'"),
        npc("Bo", [3, 1], "roles = []; carries.wood = 3"),
        object("hearth", [1, 1], "reserve = 0"),
    ];
    let story = in_winter(&rows, &things).order("do = 'steer'; npc = 'Bo'").run(10);
    assert_eq!(story.npc("Ada")["goal"], "stoke");
    assert_eq!(story.order("do = 'release'; npc = 'Bo'").run(10).npc("Bo")["carries"], json!({}));
}

#[test]
fn someone_who_is_chilled_sleeps_by_the_fire_and_does_not_cross_the_snow_to_a_bed() {
    let goes_to_bed = |warmth: u32| {
        let rows = format!("WWWWW{0}WWWWW\nW...D{0}D...W\nWWWWW{0}WWWWW", ".".repeat(20));
        let things = [
            npc("Ada", [2, 1], &format!("knows = 'all'; motives = {{ rest = 3, warmth = {warmth} }}")),
            object("hearth", [1, 1], ""),
            object("hearth", [28, 1], ""),
            object("bed", [27, 1], ""),
        ];
        in_winter(&rows, &things).run(3).each("goal_started", json!({ "goal": "sleep" }), "target")[0]
            == json!([27, 1])
    };
    assert_eq!([45, 95].map(goes_to_bed), [false, true]);
}

#[test]
fn a_second_fire_is_lit_only_if_there_is_fuel_in_store() {
    let relights = |holds: &str| {
        let rows = "WWWWW.WWWWW..T\nW...D.D...W..T\nWWWWW.WWWWW..T";
        let things = [
            npc("Ada", [3, 1], "knows = 'all'"),
            object("hearth", [1, 1], ""),
            object("hearth", [9, 1], "reserve = 0"),
            object("chest", [5, 0], holds),
        ];
        in_winter(rows, &things).run(30).starts("Ada", "stoke") > 0
    };
    assert_eq!(["holds.firewood = 20", ""].map(relights), [true, false]);
}

#[test]
fn the_cold_does_not_turn_someone_back_on_the_way_to_a_meal() {
    let things = [
        npc("Ada", [6, 2], "knows = 'all'; motives = { food = 5, warmth = 24 }"),
        object("hearth", [1, 1], ""),
        object("chest", [79, 2], "holds.bread = 5"),
    ];
    let rows = Vec::from_iter(HUT.lines().map(|row| format!("{row:.<80}"))).join("\n");
    let story = in_winter(&rows, &things).run(110);
    assert_eq!(story.each("goal_started", json!({}), "goal")[0], "eat");
    assert!(story.items("took", json!({ "item": "bread" })) > 0);
}

#[test]
fn sleep_is_quicker_and_sweeter_in_a_room() {
    let sleeper = |rows: &str| {
        let parts = [WALLS, &npc("Ada", [2, 2], "motives = { rest = 5 }"), &object("bed", [2, 2], ""), SATED];
        let ada = Story::new(rows, &parts.concat()).run(300).npc("Ada");
        [&ada["motives"]["rest"], &ada["stats"]["mood"]].map(|level| level.as_f64().unwrap())
    };
    let (inside, outside) = (sleeper(HUT), sleeper(&HUT.replace('D', ".")));
    assert!(
        (inside[0] - outside[0] - 12.0).abs() < 0.2 && inside[1] > outside[1] + 12.0,
        "{inside:?} {outside:?}"
    );
}

#[test]
fn a_door_can_be_put_into_a_wall_and_no_other_thing_can() {
    let mut story = Story::new("...", &[site("wall", [1, 0]), object("wall", [0, 0], "")].concat());
    assert!(story.sim.order("do = 'build'\nkind = 'bed'\nat = [0, 0]").is_err());
    let story = story.order("do = 'build'; kind = 'door'; at = [0, 0]; to = [1, 0]").run(1);
    assert!(
        story.list("objects").is_empty()
            && story.list("sites").iter().map(|site| &site["kind"]).eq(["door", "door"].iter())
    );
}

#[test]
fn with_no_bed_a_colonist_sleeps_indoors_and_clear_of_the_door() {
    let parts = [WALLS, &npc("Ada", [15, 2], "motives.rest = 3"), SATED];
    let ada = Story::new(HUT, &parts.concat()).run(60).npc("Ada");
    assert!(ada["goal"] == "sleep" && ada["at"][0].as_u64() < Some(5), "{ada}");
}

#[test]
fn no_one_sets_out_to_gather_in_a_blizzard() {
    let parts = [
        WALLS,
        &npc("Ada", [2, 2], ALL_JOBS),
        &object("boulder", [15, 2], ""),
        SATED,
        &rule("incidents.blizzard", "notice = 0; lasts = 30"),
    ];
    let story = Story::new(HUT, &parts.concat()).order("do = 'incident'; incident = 'blizzard'").run(2);
    let story = story.order("do = 'stock'; item = 'stone'; count = 2").run(28);
    assert_eq!(story.starts("Ada", "gather"), 0);
    assert!(story.run(200).starts("Ada", "gather") > 0);
}

#[test]
fn food_is_fetched_before_a_blizzard_and_a_coat_is_not_put_down_for_it() {
    let parts = [
        WALLS,
        &npc(
            "Ada",
            [2, 2],
            "knows = 'all'; carries = { coat = 1, spear = 1, tools = 1, bow = 1 }; capacity = 5",
        ),
        &object("chest", [12, 2], "holds.bread = 9"),
        SATED,
        &rule("incidents.blizzard", "notice = 100; lasts = 30"),
    ];
    let story = Story::new(HUT, &parts.concat()).order("do = 'incident'; incident = 'blizzard'").run(100);
    let carries = &story.list("npcs")[0]["carries"];
    assert!(carries["bread"].as_u64() >= Some(3) && carries["coat"] == 1, "{carries}");
}

#[test]
fn after_the_frost_a_task_for_berries_says_that_they_must_grow() {
    let parts = [worker("Ada", [0, 0], ALL_JOBS), short_year(1)];
    let story = Story::new(".*", &parts.concat())
        .run(FROST + 10)
        .order("do = 'stock'; item = 'berries'; count = 5")
        .run(20);
    says(&story.list("tasks")[0]["waiting"], "must grow first");
}

#[test]
fn someone_who_shelters_from_a_blizzard_keeps_the_fire_in() {
    let parts = [
        WALLS.to_owned(),
        npc("Ada", [2, 1], ""),
        object("hearth", [1, 1], ""),
        object("chest", [3, 1], "holds.firewood = 30"),
        short_year(2),
        SATED.to_owned(),
        rule("motives.rest", "rate = 0"),
    ];
    let story = Story::new("WWWWW\nW...W\nWWDWW", &parts.concat()).run(FROST);
    let story = story.order("do = 'incident'; incident = 'blizzard'").run(1100);
    assert!(story.starts("Ada", "stoke") > 0);
    assert!(story.events("condition_started", json!({ "condition": "cold" })).is_empty());
}

#[test]
fn no_one_washes_while_freezing_or_starving() {
    let washes = |motive: &str| {
        let keys = format!("knows = 'all'; motives = {{ cleanliness = 0, {motive} }}");
        let parts = npc("Ada", [0, 0], &keys) + &object("well", [2, 0], "");
        Story::new("...", &(parts + &rule("motives.warmth", "rate = 0"))).run(20).starts("Ada", "wash")
    };
    assert_eq!(["warmth = 90", "warmth = 0", "food = 2"].map(washes), [1, 0, 0]);
}

/// Ada is outside a heated hut at the start of winter, and her levels are then set.
fn in_the_snow(at: [i32; 2], motives: &str, more: &str) -> Story {
    let rows = ["WWWWW", "W...W", "WWDWW", "....."].map(|row| format!("{row}{}", ".".repeat(25))).join("\n");
    let hut = object("hearth", [1, 1], "") + &object("chest", [3, 1], "holds.firewood = 30");
    let parts = [WALLS, &npc("Ada", at, "knows = 'all'"), &hut, more, &short_year(2), SATED];
    let story = Story::new(&rows, &parts.concat()).order("do = 'steer'; npc = 'Ada'").run(FROST + 1);
    story
        .order(&format!("do = 'set'; npc = 'Ada'; motives = {{ {motives} }}"))
        .order("do = 'release'; npc = 'Ada'")
}

#[test]
fn with_no_well_snow_is_melted_at_the_hearth() {
    let story = in_the_snow([2, 3], "water = 5, warmth = 90, rest = 90", "").run(120);
    assert!(story.starts("Ada", "melt_snow") > 0);
    assert!(story.npc("Ada")["motives"]["water"].as_f64() > Some(50.0));
}

#[test]
fn someone_who_is_freezing_and_starving_gets_warm_first() {
    let larder = object("chest", [29, 3], "holds.grain = 9") + &object("chest", [28, 3], "holds.bread = 9");
    let story = in_the_snow([8, 3], "food = 0, warmth = 2, rest = 90", &larder).run(3);
    let goal = story.npc("Ada")["goal"].clone();
    assert!(goal == "get_warm" || goal == "warm_up", "{goal}");
}

/// Ada, who has every job, is given a wall of sites and then a target for firewood.
fn first_work(days_of_each_season: u32) -> serde_json::Value {
    let seasons =
        ["spring", "summer", "autumn", "winter"].map(|it| format!("{it}.days = {days_of_each_season}"));
    let parts = [
        npc("Ada", [0, 0], "knows = 'all'; roles = ['crafter', 'builder']"),
        object("sawbench", [28, 0], ""),
        object("chest", [29, 0], "holds.wood = 20"),
        String::from_iter((1..6).map(|x| site("farm_plot", [x, 1]))),
        stock("firewood", 30),
        rule("seasons", &seasons.join(";")),
        rule("choice", "method = 'best'"),
        rule("goals.build", "weight = 0.65"),
        SATED.to_owned(),
    ];
    let story = Story::new(&field(30, 3), &parts.concat()).run(20);
    story.each("goal_started", json!({}), "goal")[0].clone()
}

#[test]
fn firewood_comes_before_nearer_work_only_when_winter_is_near() {
    assert_eq!([1, 5].map(first_work), ["lay_in_fuel", "build"]);
}

#[test]
fn someone_who_is_starving_eats_from_the_pack_in_any_season() {
    let healer = npc("Ada", [0, 0], "knows = 'all'; roles = ['healer']; carries.bread = 1; motives.food = 2");
    let story = Story::new(&field(12, 1), &(healer + &npc("Bo", [9, 0], "stats.health = 40"))).run(15);
    assert_eq!(story.each("consumed", json!({ "npc": "Ada" }), "item"), json!(["bread"]));
}

/// Ada is by the fire at midnight, and wants food for someone else. Baking is a trouble, and there is bread far off.
fn errand_for_food(at_the_door: &str, is_stormy: bool) -> Story {
    let treat = "group = 'social'; weight = 2; wants = { 'has_item:food' = true }; steps = ['wait:99']";
    let more = [
        object("chest", [29, 3], "holds.bread = 9"),
        object("chest", [3, 3], &format!("holds.{at_the_door} = 2")),
        rule("recipes.bake", "cost = 8"),
        rule("roles.adulthood", "add_goals = ['treat']"),
        rule("goals.treat", treat),
        rule("incidents.blizzard", "notice = 0"),
    ];
    let story =
        in_the_snow([2, 1], "warmth = 80, rest = 90", &more.concat()).order("do = 'steer'; npc = 'Ada'");
    let story = if is_stormy { story.order("do = 'incident'; incident = 'blizzard'") } else { story };
    story.run(2).order("do = 'release'; npc = 'Ada'")
}

#[test]
fn a_blizzard_makes_the_nearer_means_the_better_one() {
    let taken =
        |is_stormy| errand_for_food("grain", is_stormy).run(60).each("took", json!({}), "item")[0].clone();
    assert_eq!([false, true].map(taken), ["bread", "grain"]);
}

#[test]
fn no_one_sets_out_on_an_errand_that_they_would_freeze_on() {
    let story = errand_for_food("stone", true).run(1);
    assert_eq!(story.starts("Ada", "treat"), 0);
    assert!(story.decision("Ada").to_string().contains("too little warmth"));
}

/// Ada is by the fire, and a blizzard has been warned of or has begun.
fn blizzard(notice: u32, motives: &str, more: &str) -> Story {
    let more = rule("incidents.blizzard", &format!("notice = {notice}")) + more;
    in_the_snow([2, 1], &format!("warmth = 100, rest = 100, {motives}"), &more)
        .order("do = 'incident'; incident = 'blizzard'")
        .order("do = 'steer'; npc = 'Ada'")
        .run(2)
        .order("do = 'release'; npc = 'Ada'")
}

#[test]
fn a_pastime_out_of_doors_waits_for_the_end_of_a_blizzard() {
    let swing = object("swing", [4, 3], "")
        + &rule(
            "objects.swing.offers.swing",
            "group = 'hobby'; weight = 9; duration = 30; effects = [{ on = 'fun', rate = 2, perceived = 80 }]",
        );
    let swings = |notice| blizzard(notice, "fun = 0", &swing).run(200).starts("Ada", "swing").min(1);
    assert_eq!([900, 0].map(swings), [1, 0]);
    assert!(blizzard(0, "fun = 0", &swing).run(1).decision("Ada").to_string().contains("it is out of doors"));
}

#[test]
fn firewood_is_brought_in_before_a_blizzard() {
    assert_eq!(blizzard(240, "fun = 90", "").run(100).npc("Ada")["carries"]["firewood"], 3);
}

#[test]
fn a_trip_for_firewood_is_not_dropped_for_shelter() {
    let things = [
        npc("Ada", [2, 2], "knows = 'all'"),
        object("hearth", [1, 1], "reserve = 0"),
        object("chest", [18, 3], "holds.firewood = 30"),
    ];
    let story = in_winter(HUT, &things).run(8);
    assert_eq!(story.npc("Ada")["goal"], "stoke");
    let story = story.order("do = 'shelter'").run(60);
    assert_eq!(story.starts("Ada", "stoke"), 1);
    assert!(story.items("took", json!({ "item": "firewood" })) > 0);
}

#[test]
fn a_coat_does_not_make_a_cold_room_the_place_to_get_warm() {
    let rows = ["WWWWW", "W...D", "WWWWW"].map(|row| format!("{row}{}{row}.", ".".repeat(15))).join("\n");
    let goes_to_the_fire = |warmth: u32| {
        let ada = format!("knows = 'all'; carries.coat = 1; motives.warmth = {warmth}");
        let things = [npc("Ada", [2, 1], &ada), object("hearth", [21, 1], ""), SATED.to_owned()];
        let rows = format!("{rows}\n{}", ".".repeat(26));
        in_winter(&rows, &things).run(10).starts("Ada", "get_warm")
    };
    assert_eq!([90, 30].map(goes_to_the_fire), [0, 1]);
}

#[test]
fn whoever_crosses_a_blizzard_for_a_meal_brings_more_back() {
    let story = blizzard(0, "food = 4", &object("chest", [6, 3], "holds.bread = 20")).run(70);
    assert!(story.npc("Ada")["motives"]["food"].as_f64() > Some(30.0));
    assert_eq!(story.npc("Ada")["carries"]["bread"], 3);
}

#[test]
fn someone_who_is_dying_of_hunger_is_not_turned_back_from_the_store_by_the_cold() {
    let things = [
        npc("Ada", [6, 2], "knows = 'all'; motives = { food = 0, warmth = 24 }"),
        object("hearth", [1, 1], ""),
        object("chest", [79, 2], "holds.bread = 5"),
        rule("motives.food", "fatal_after = 130"),
    ];
    let rows = Vec::from_iter(HUT.lines().map(|row| format!("{row:.<80}"))).join("\n");
    assert!(in_winter(&rows, &things).run(110).items("took", json!({ "item": "bread" })) > 0);
}

#[test]
fn a_patient_who_is_cold_does_not_stand_in_the_snow_for_the_healer() {
    let steps_taken = |warmth: u32| {
        let things = [
            npc("Doc", [0, 0], "roles = ['healer']"),
            npc(
                "Ada",
                [6, 0],
                &format!("roles = ['walker']; stats.health = 60; motives.warmth = {warmth}; knows = 'all'"),
            ),
            object("chest", [39, 0], ""),
            rule("roles.walker", "job = true; goals = ['walk']"),
            rule(
                "goals.walk",
                "group = 'needs'; target.object = 'chest'; within = 50; weight = 3; steps = ['go:target']",
            ),
        ];
        in_winter(&field(40, 1), &things).run(6).npc("Ada")["at"][0].as_i64().map(|x| x - 6)
    };
    let [warm, cold] = [100, 25].map(steps_taken);
    assert!(warm < Some(2) && cold > Some(3), "{warm:?} {cold:?}");
}

#[test]
fn no_one_leaves_the_fire_for_a_walk_that_they_would_freeze_on_however_warm_its_end() {
    let reads = |warmth: u32| {
        let rim =
            (26..=30).flat_map(|x| (0..=3).map(move |y| [x, y])).filter(|&[x, y]| x % 4 == 2 || y % 3 == 0);
        let things = [
            npc("Ada", [2, 1], &format!("knows = 'all'; motives.warmth = {warmth}")),
            object("hearth", [1, 1], "") + &object("hearth", [29, 1], ""),
            String::from_iter(rim.map(|at| object(if at == [26, 1] { "door" } else { "wall" }, at, ""))),
            object("chest", [28, 2], ""),
            rule("conditions.in_the_snow", "rates.warmth = -0.7"),
            rule("roles.adulthood", "add_goals = ['read']"),
            rule(
                "goals.read",
                "group = 'work'; target.object = 'chest'; within = 99; weight = 9; steps = ['go:target', 'work:300']",
            ),
        ];
        let rows = Vec::from_iter(HUT.lines().map(|row| format!("{row:.<40}"))).join("\n");
        in_winter(&rows, &things).run(3).starts("Ada", "read")
    };
    assert_eq!([90, 20].map(reads), [1, 0]);
}

#[test]
fn someone_who_is_cold_gets_warm_before_going_out_for_firewood() {
    let stokes = |warmth: u32| {
        let things = [
            npc("Ada", [2, 1], &format!("knows = 'all'; motives.warmth = {warmth}")),
            object("hearth", [1, 1], ""),
            object("chest", [19, 2], "holds.firewood = 30"),
            rule("goals.stoke", "weight = 9"),
            rule("objects.hearth.reserve", "holds = 40"),
            rule("conditions.draught", "when = 'type.human'; rates.warmth = -0.6"),
        ];
        in_winter(HUT, &things).run(32).starts("Ada", "stoke")
    };
    assert_eq!([100, 30].map(stokes), [1, 0]);
}

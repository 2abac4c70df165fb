//! Common sense about distance, danger, places, means, loads and walls.

use serde_json::{Value, json};

use crate::sketch::Sketch;
use crate::story::*;

fn first_target(story: &Story, npc: &str, goal: &str) -> Value {
    story.each("goal_started", json!({ "npc": npc, "goal": goal }), "target")[0].clone()
}

fn steps(a: &Value, b: [i32; 2]) -> i64 {
    let gap = |axis: usize| (a[axis].as_i64().expect("a place") - i64::from(b[axis])).abs();
    gap(0).max(gap(1))
}

#[test]
fn the_nearest_store_is_the_one_with_the_shortest_walk() {
    let bank = "c........1~.c ".to_owned() + &"..........~.. ".repeat(20) + ".............";
    for sketch in Sketch::every_way(&[&bank]) {
        let story = sketch.story(&["motives.food = 15; knows = 'all'"], "holds.bread = 9", "").run(15);
        assert_eq!(steps(&story.all("took")[0]["at"], sketch.places('1')[0]), 9);
    }
}

#[test]
fn a_long_walk_is_judged_round_a_pass_that_is_walled_up_and_round_a_row_of_houses() {
    let grass = |tiles: usize| ".".repeat(tiles);
    let row = |middle: &str| format!("{}{middle}{} ", grass(33), grass(9));
    let hers = |middle: &str| format!("c{}1{}{middle}{}c ", grass(24), grass(7), grass(8));
    let pass = hers(".#.") + &row(".#.") + &row(".=.") + &row(".#.").repeat(30) + &row("...");
    let houses =
        row("===") + &hers("=.=") + &(row("===") + &row("=.=")).repeat(15) + &row("===") + &row("...");
    for sketch in Sketch::every_way(&[&pass, &houses]) {
        let story = sketch.story(&["motives.food = 15; knows = 'all'"], "holds.bread = 9", "").run(35);
        assert_eq!(steps(&story.all("took")[0]["at"], sketch.places('1')[0]), 25);
    }
}

#[test]
fn many_stores_that_only_look_near_do_not_hide_the_one_that_is() {
    let bank = "c...................1~cccccccc ".to_owned()
        + &".....................~........ ".repeat(40)
        + &".".repeat(30);
    for sketch in Sketch::every_way(&[&bank]) {
        let story = sketch.story(&["motives.food = 15; knows = 'all'"], "holds.bread = 9", "").run(30);
        assert_eq!(steps(&story.all("took")[0]["at"], sketch.places('1')[0]), 20);
    }
}

#[test]
fn cover_is_sought_away_from_the_enemy_even_if_that_is_farther() {
    let huts = "
        ===.......................===
        =.+..V......1.............+.=
        ===..V....................===";
    for sketch in Sketch::every_way(&[huts]) {
        let story = sketch.story(&["knows = 'all'"], "", "").run(1);
        assert!(steps(&first_target(&story, "1", "take_cover"), sketch.places('V')[0]) > 15);
    }
}

/// The wolf is held still, so only memory keeps anyone from it.
fn well_with_a_wolf() -> Story {
    let parts = [
        npc("Ada", [20, 1], "knows = 'all'; motives.water = 48"),
        npc("Wolf", [29, 1], "type = 'wolf'; team = 'wolves'"),
        table("[[orders]]", "do = 'steer'; npc = 'Wolf'"),
        object("well", [30, 0], ""),
        object("hearth", [8, 1], ""),
    ];
    Story::new(&field(32, 3), &parts.concat())
}

#[test]
fn a_place_where_an_enemy_was_is_shunned_long_after_the_fright_and_the_inspector_says_so() {
    let story = well_with_a_wolf().run(110);
    assert_eq!(story.starts("Ada", "drink"), 0);
    says(&story.candidate("Ada", "drink")["reason"], "enemy");
}

#[test]
fn someone_dying_of_thirst_takes_the_risk() {
    let story = well_with_a_wolf().order("do = 'set'; npc = 'Ada'; motives.water = 0").run(900);
    assert!(story.npc("Ada")["motives"]["water"].as_f64() > Some(20.0));
}

#[test]
fn the_hurt_lie_in_a_sickbed_or_else_a_bed_or_else_on_a_floor_indoors() {
    for (room, best) in [("=.b.s=", 's'), ("=..b.=", 'b'), ("=....=", '.')] {
        let layout = format!("======...... {room}...... =....+.....1 ======......");
        for sketch in Sketch::every_way(&[&layout]) {
            let story =
                sketch.story(&["stats = { health = 40, dressing = 90 }; knows = 'all'"], "", "").run(60);
            let ada = story.npc("1");
            assert_eq!(ada["goal"], "recuperate");
            assert!(steps(&ada["at"], sketch.places('1')[0]) > 6, "she is out of doors");
            assert!(best == '.' || ada["at"] == json!(sketch.places(best)[0]));
        }
    }
}

#[test]
fn those_who_turn_in_at_the_same_moment_all_find_a_bed() {
    let parts =
        (0..7).map(|x| npc(&format!("P{x}"), [0, 0], "motives.rest = 2") + &object("bed", [x + 1, 1], ""));
    let story = Story::new(&field(9, 2), &String::from_iter(parts)).run(2);
    let targets = story.each("goal_started", json!({ "goal": "sleep" }), "target");
    assert_eq!(targets.as_array().unwrap().iter().filter(|at| at[1] == 1).count(), 7);
}

#[test]
fn no_one_sleeps_on_the_furniture() {
    for sketch in Sketch::every_way(&["=====... =.hO=... =...+..1 =====..."]) {
        let story = sketch.story(&["motives.rest = 2; knows = 'all'"], "", "").run(30);
        let at = story.npc("1")["at"].clone();
        assert_eq!(story.npc("1")["goal"], "sleep");
        assert!(
            steps(&at, sketch.places('1')[0]) > 3
                && story.held_at([0, 1].map(|axis| at[axis].as_i64().unwrap() as i32)).is_null()
        );
    }
}

#[test]
fn bread_is_baked_from_flour_for_a_baby_as_for_oneself() {
    let kitchen = object("chest", [0, 0], "holds.flour = 20") + &object("oven", [3, 0], "");
    let cook = |keys: &str| kitchen.clone() + &npc("Ada", [2, 2], &format!("roles = ['cook']; {keys}"));
    let hungry = Story::new(&field(8, 4), &cook("motives.food = 12")).run(300);
    assert!(hungry.npc("Ada")["motives"]["food"].as_f64() > Some(20.0));
    let mother =
        Story::new(&field(8, 4), &(cook("") + &npc("Pip", [5, 2], "age = 'baby'; motives.food = 15")))
            .run(300);
    assert!(!mother.events("remembered", json!({ "npc": "Pip", "memory": "fed" })).is_empty());
}

#[test]
fn what_spoils_first_is_eaten_first() {
    let parts = npc("Ada", [1, 0], "motives.food = 15")
        + &object("chest", [0, 0], "holds = { bread = 9, berries = 9 }");
    assert_eq!(Story::new("...", &parts).run(5).all("took")[0]["item"], "berries");
}

#[test]
fn a_target_that_has_been_met_is_topped_up_only_for_a_worthwhile_load() {
    let parts =
        [worker("Ada", [1, 0], ALL_JOBS), object("chest", [0, 0], "holds.stone = 20"), stock("stone", 20)]
            .concat();
    let story = Story::new("...........q\n............", &parts).run(70);
    let one_short = story.order("do = 'build'; kind = 'wall'; at = [3, 1]").run(400);
    assert_eq!((one_short.all("built").len(), one_short.starts("Ada", "gather")), (1, 0));
    let six_short = one_short.order("do = 'build'; kind = 'cairn'; at = [5, 1]").run(400);
    assert_eq!(six_short.each("put", json!({ "at": [0, 0] }), "count"), json!([5]));
}

#[test]
fn no_one_goes_round_a_long_wall_for_a_berry_or_two() {
    let trips = |wall: usize, target: u32| {
        let rows = "......\n".to_owned() + &"..#...\n".repeat(wall) + &"......\n".repeat(26 - wall);
        let parts = [
            worker("Ada", [1, 1], &format!("{ALL_JOBS}; knows = 'all'")),
            object("chest", [0, 1], ""),
            object("wall", [2, 0], ""),
            object("scrub", [4, 1], ""),
            rule("objects.scrub", "glyph = 's'; harvest = { item = 'berries', count = 2, work = 2 }"),
            stock("berries", target),
        ];
        Story::new(&rows, &parts.concat()).run(40).starts("Ada", "gather")
    };
    assert_eq!([trips(2, 20), trips(24, 20), trips(24, 4)], [1, 0, 1]);
}

#[test]
fn a_stock_target_leaves_the_logs_that_a_site_is_waiting_for() {
    let parts = [
        worker("Ada", [1, 1], "roles = ['crafter']"),
        worker("Bo", [28, 1], "roles = ['hauler', 'builder']"),
        object("chest", [0, 0], "holds.wood = 4"),
        object("sawbench", [2, 0], ""),
        site("bed", [20, 0]),
        stock("firewood", 30),
    ];
    assert_eq!(
        Story::new(&field(30, 3), &parts.concat()).run(600).each("built", json!({}), "kind"),
        json!(["bed"])
    );
}

#[test]
fn a_farmer_brings_in_the_crop_when_blight_is_announced_and_not_before() {
    let parts = [
        worker("Ada", [1, 1], "roles = ['farmer']"),
        object("chest", [0, 0], ""),
        object("farm_plot", [4, 1], ""),
    ];
    let story = Story::new(&field(6, 3), &parts.concat()).run(100);
    assert_eq!(story.items("harvested", json!({})), 0);
    let warned = story.order("do = 'incident'; incident = 'blight'").run(200);
    assert_eq!(warned.held_at([0, 0]), json!({ "grain": 8 }));
}

#[test]
fn a_wall_that_would_shut_off_the_only_beds_waits_and_says_why() {
    for sketch in Sketch::every_way(&["=====...... =b.x+..1.c. =====......"]) {
        let story = sketch.story(&[&format!("type = 'worker'; {ALL_JOBS}")], "holds.stone = 5", "").run(400);
        says(&story.list("sites")[0]["waiting"], "would shut off the bed");
    }
}

#[test]
fn a_wall_that_would_shut_off_the_only_hearth_waits_too() {
    for sketch in Sketch::every_way(&["~~~~~...... ~h..x..1.c. ~~~~~......"]) {
        let story = sketch.story(&[&format!("type = 'worker'; {ALL_JOBS}")], "holds.stone = 5", "").run(400);
        says(&story.list("sites")[0]["waiting"], "would shut off the hearth");
    }
}

#[test]
fn nothing_can_be_ordered_over_the_last_source_of_food() {
    let order_over = |row: &str| {
        let mut story = Story::new(row, &npc("Ada", [0, 0], ""));
        story.sim.order("do = 'build'\nkind = 'cairn'\nat = [3, 0]").map(drop).map_err(|it| it.to_string())
    };
    assert!(order_over("...*..").unwrap_err().contains("the last source of food"));
    assert_eq!(order_over(".*.*.."), Ok(()));
    let hedge = rule("objects.bush", "blocks = true") + &npc("Ada", [0, 0], "");
    Story::new(".*.*..\n......", &hedge).order("do = 'build'; kind = 'cairn'; at = [3, 0]");
}

#[test]
fn a_site_cannot_replace_a_building_that_it_would_not_cover() {
    let long_wall = rule("objects.wall", "size = [2, 1]") + &object("wall", [2, 0], "");
    let mut story = Story::new(&field(6, 2), &(worker("Ada", [0, 0], ALL_JOBS) + &long_wall));
    assert!(story.sim.order("do = 'build'\nkind = 'door'\nat = [3, 0]").is_err());
}

#[test]
fn what_grows_on_a_site_is_cleared_and_is_back_if_the_site_is_cancelled() {
    let parts = worker("Ada", [0, 0], ALL_JOBS) + &object("chest", [1, 0], "holds.stone = 5");
    let ordered = || {
        Story::new("....T. ......".replace(' ', "\n").as_str(), &parts)
            .order("do = 'build'; kind = 'cairn'; at = [4, 0]")
    };
    let built = ordered().run(300);
    assert_eq!(built.each("built", json!({}), "kind"), json!(["cairn"]));
    assert!(built.list("objects").iter().any(|it| it["holds"]["wood"].as_u64() > Some(0)));
    assert!(ordered().order("do = 'cancel'; at = [4, 0]").held_at([4, 0])["wood"].as_u64() > Some(0));
}

#[test]
fn raiders_search_a_shed_and_give_up_at_a_moat() {
    let raid = |shed: &str| {
        let land = ".".repeat(30);
        let layout = Vec::from_iter(shed.split(' ').map(|row| format!("{land}{row}{land}")));
        let margin = format!("{} ", ".".repeat(layout[0].len())).repeat(20);
        let sketch = Sketch::every_way(&[&format!("{margin}{} {margin}", layout.join(" "))]).remove(0);
        let orders = table("[[orders]]", "do = 'steer'; npc = '1'")
            + &table("[[orders]]", "do = 'incident'; incident = 'raid'");
        sketch.story(&[""], "holds.bread = 50", &orders).run(1500)
    };
    let shed = raid("###......===== #1#..h...+..c= ###......=====");
    assert!(shed.items("took", json!({ "item": "bread" })) > 0);
    let moat = raid("~~~~~ ~1hc~ ~~~~~");
    assert!(!moat.all("left").is_empty() && moat.all("goal_started").len() < 150);
}

#[test]
fn one_cause_gives_one_alert() {
    let crowd = (0..12).map(|x| npc(&format!("P{x}"), [x, 0], &format!("motives.food = {}", 10 + x / 4)));
    let story = Story::new(&field(12, 2), &String::from_iter(crowd)).run(200);
    let texts = story.each("alert", json!({}), "text");
    assert_eq!(texts.as_array().unwrap().iter().filter(|it| it.to_string().contains("starving")).count(), 1);
}

#[test]
fn a_hungry_crowd_shares_out_the_nearest_chests_and_no_one_goes_exploring() {
    let chests = (0..120).map(|n| object("chest", [n % 40, 3 + n / 40], "holds.meal = 1"));
    let hungry = (0..100).map(|n| npc(&format!("P{n}"), [n % 3, 0], "motives.food = 25"));
    let story = Story::new(&field(80, 8), &String::from_iter(chests.chain(hungry))).run(2);
    let starts = |goal| story.events("goal_started", json!({ "goal": goal })).len();
    assert!((32..100).contains(&starts("eat")), "{} set out to eat", starts("eat"));
    assert_eq!(starts("look_for_food"), 0);
}

#[test]
fn a_blizzard_is_sat_out_in_a_cold_room_sooner_than_at_a_fire_in_the_open() {
    let parts = [
        object("hearth", [16, 2], ""),
        npc("Ada", [15, 2], "motives.warmth = 15; knows = 'all'"),
        rule("incidents.storm", "tags = ['incident.blizzard']; lasts = 300"),
        table("[[orders]]", "do = 'incident'; incident = 'storm'"),
    ];
    let story = Story::new(HUT, &format!("{WALLS}{}", parts.concat())).run(130);
    assert!(story.npc("Ada")["at"][0].as_i64() < Some(5), "{}", story.npc("Ada"));
}

#[test]
fn someone_with_a_serious_wound_leaves_the_work_until_it_has_mended() {
    let gathers = |health: u32| {
        let ada = npc("Ada", [0, 0], &format!("{ALL_JOBS}; stats.health = {health}"));
        let parts = [ada, object("quarry", [4, 0], ""), object("chest", [0, 1], ""), stock("stone", 30)];
        Story::new(&field(8, 2), &(parts.concat() + SATED)).run(200).starts("Ada", "gather")
    };
    assert!(gathers(48) == 0 && gathers(80) > 0);
}

#[test]
fn a_healer_passes_four_grazes_for_someone_who_is_bleeding() {
    let grazed = (0..4).map(|n| npc(&format!("P{n}"), [1 + n, 0], "stats.health = 65"));
    let parts = [npc("Doc", [0, 0], "roles = ['healer']"), npc("Far", [8, 0], "stats.health = 25")];
    let story = Story::new(&field(12, 2), &(parts.concat() + &String::from_iter(grazed))).run(5);
    assert_eq!(first_target(&story, "Doc", "tend"), json!([8, 0]));
}

#[test]
fn a_bare_store_is_no_reason_to_cross_the_map_for_one_stone() {
    let trips = |x: i32, stones: u32| {
        let parts = [
            worker("Ada", [0, 0], &format!("{ALL_JOBS}; knows = 'all'")),
            object("quarry", [x, 0], &format!("team = 'none'; holds.stone = {stones}")),
            object("chest", [0, 1], ""),
            stock("stone", 30),
        ];
        Story::new(&field(50, 2), &parts.concat()).run(20).starts("Ada", "gather").min(1)
    };
    assert_eq!([trips(45, 1), trips(45, 5), trips(9, 1)], [0, 1, 1]);
}

#[test]
fn a_hazard_bars_a_bed_only_if_it_is_there_and_is_known() {
    let bed_of = |near: &str, at: [i32; 2], knows: &str| {
        let parts = [
            npc("Ada", [0, 0], &format!("motives.rest = 5; {knows}")),
            object("bed", [40, 0], ""),
            object(near, at, "team = 'none'"),
            rule("objects.lava", "aura = { tags = ['place.glowing'], hazard = true }"),
            rule("objects.lamp", "aura.tags = ['place.glowing']"),
        ];
        let story = Story::new(&field(44, 2), &parts.concat()).run(2);
        first_target(&story, "Ada", "sleep") == json!([40, 0])
    };
    assert!(!bed_of("lava", [42, 1], "knows = 'all'"));
    assert!(bed_of("lamp", [42, 1], "knows = 'all'"));
    assert!(bed_of("lava", [42, 1], ""));
}

#[test]
fn two_far_scraps_do_not_hide_a_quarry_beyond_them() {
    let quarry = |x, stones: u32| object("quarry", [x, 0], &format!("team = 'none'; holds.stone = {stones}"));
    let parts = [
        worker("Ada", [0, 0], &format!("{ALL_JOBS}; knows = 'all'")),
        quarry(24, 1) + &quarry(42, 1) + &quarry(60, 20),
        object("chest", [0, 1], ""),
        stock("stone", 30),
    ];
    assert_eq!(
        first_target(&Story::new(&field(62, 2), &parts.concat()).run(3), "Ada", "gather"),
        json!([60, 0])
    );
}

#[test]
fn a_healer_does_not_kneel_by_a_patient_with_an_enemy_over_them() {
    let tends = |enemy: &str| {
        let parts = [
            npc("Doc", [2, 0], "roles = ['healer']"),
            npc("Hurt", [4, 0], "stats.health = 25"),
            rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5"),
            rule("goals.tend", "braves_danger = true"),
        ];
        Story::new(&field(9, 2), &(parts.concat() + enemy)).run(4).starts("Doc", "tend")
    };
    assert_eq!([tends(""), tends(&npc("Odo", [6, 0], "type = 'sentry'; team = 'outlaws'"))], [1, 0]);
}

#[test]
fn whoever_goes_for_fuel_in_a_blizzard_gets_warm_first() {
    let veto = |warmth: u32| {
        let parts = [
            object("hearth", [2, 1], ""),
            object("chest", [18, 2], "holds.firewood = 9"),
            npc("Ada", [3, 2], "knows = 'all'"),
            rule("objects.hearth.reserve", "when = []; holds = 100; drains = 1"),
            rule("goals.stoke", "when = 'incident.blizzard'"),
            rule("incidents.storm", "tags = ['incident.blizzard']; lasts = 300"),
        ];
        let story = Story::new(HUT, &format!("{WALLS}{}", parts.concat()))
            .order("do = 'steer'; npc = 'Ada'")
            .order("do = 'incident'; incident = 'storm'")
            .run(70)
            .order(&format!("do = 'set'; npc = 'Ada'; motives.warmth = {warmth}"))
            .order("do = 'release'; npc = 'Ada'")
            .run(1);
        story.candidate("Ada", "stoke")["reason"].to_string().contains("warm enough to go")
    };
    assert_eq!([45, 90].map(veto), [true, false]);
}

#[test]
fn a_second_fire_is_worth_much_less_when_it_lies_across_a_blizzard() {
    let score = |weather: &str| {
        let parts = [
            object("hearth", [2, 1], ""),
            object("hearth", [37, 1], "reserve = 1"),
            npc("Ada", [3, 2], "knows = 'all'; carries.firewood = 6"),
            rule("objects.hearth.reserve", "when = []"),
            rule("goals.stoke", "when = 'incident.storm'"),
            rule("incidents.storm", &format!("tags = ['incident.storm', {weather}]; lasts = 300")),
        ];
        let facing_huts = HUT.lines().map(|row| format!("{row}{}\n", String::from_iter(row.chars().rev())));
        let story = Story::new(&String::from_iter(facing_huts), &format!("{WALLS}{}", parts.concat()))
            .order("do = 'steer'; npc = 'Ada'")
            .order("do = 'incident'; incident = 'storm'")
            .run(5)
            .order("do = 'release'; npc = 'Ada'")
            .run(1);
        story.candidate("Ada", "stoke")["score"].as_f64().unwrap()
    };
    assert!(score("'incident.blizzard'") < 0.7 * score(""));
}

/// Ada has a bed at hand, and a site at the far end of a field, which is ordered at some hour of the first day.
fn site_ordered_at(hour: f32, more: &str) -> Story {
    let parts = [
        npc("Ada", [1, 0], "roles = ['builder']; knows = 'all'"),
        object("bed", [0, 1], ""),
        rule("objects.waymark", "build.work = 30"),
        rule("conditions.cared_for", "when = 'type.human'; rates = { food = 1, water = 1 }"),
    ];
    let story = Story::new(&field(60, 2), &(parts.concat() + more)).order("do = 'steer'; npc = 'Ada'");
    let story = story.run(((hour - 6.0) * 60.0) as u32).order("do = 'build'; kind = 'waymark'; at = [58, 0]");
    story
        .order("do = 'set'; npc = 'Ada'; motives = { rest = 50, fun = 99 }")
        .order("do = 'release'; npc = 'Ada'")
        .run(1)
}

#[test]
fn no_one_sets_out_on_a_walk_that_bedtime_would_cut_short() {
    let [early, late] = [19.0, 21.5].map(|hour| site_ordered_at(hour, ""));
    assert_eq!([early.starts("Ada", "build"), late.starts("Ada", "build")], [1, 0]);
    says(&late.candidate("Ada", "build")["reason"], "sleeping would cut it short");
    says(&early.decision("Ada")["summary"], "Ada is building: the waymark site");
}

#[test]
fn no_one_sets_out_on_a_walk_that_an_appointment_would_cut_short() {
    let vespers =
        rule("goals.vespers", "group = 'social'; hours = [17, 18]; weight = 0.9; steps = ['wait:60']")
            + &rule("roles.adulthood", "add_goals = ['vespers']");
    let [early, late] = [14.0, 16.5].map(|hour| site_ordered_at(hour, &vespers));
    assert_eq!(
        [early.starts("Ada", "build"), late.starts("Ada", "build"), late.starts("Ada", "vespers")],
        [1, 0, 0]
    );
}

#[test]
fn a_condition_that_forbids_sleep_wakes_the_sleeper_at_once() {
    let parts = [
        npc("Ada", [1, 0], "motives.rest = 5"),
        rule("incidents.din", "lasts = 100"),
        rule("conditions.deafened", "when = 'incident.din'; goals.sleep = 0; quiet = true"),
        rule("goals.complain", "when = 'incident.din'; weight = 0.9; steps = ['wait:50']"),
        rule("roles.adulthood", "add_goals = ['complain']"),
    ];
    let story =
        Story::new(&field(3, 1), &parts.concat()).run(10).order("do = 'incident'; incident = 'din'").run(4);
    assert_eq!([story.starts("Ada", "sleep"), story.starts("Ada", "complain")], [1, 1]);
}

#[test]
fn someone_who_is_bleeding_with_no_help_and_no_salve_presses_on_the_wound() {
    let story = Story::new(&field(5, 2), &npc("Ada", [1, 0], "stats.health = 25")).run(600);
    assert!(story.starts("Ada", "staunch") > 0 && story.npc("Ada")["stats"]["health"].as_f64() > Some(25.0));
}

#[test]
fn one_stone_at_hand_is_not_worth_a_long_way_home() {
    let trips = |chest: i32| {
        let parts = [
            npc("Ada", [47, 1], "roles = ['gatherer']; knows = 'all'"),
            object("chest", [chest, 0], ""),
            object("boulder", [49, 1], ""),
            rule("objects.boulder", "harvest.count = 1"),
            stock("stone", 6),
        ];
        Story::new(&field(50, 2), &parts.concat()).run(10).starts("Ada", "gather")
    };
    assert_eq!([40, 0].map(trips), [1, 0]);
}

/// Ada's air will last for 280 ticks, and the work cannot be broken off.
fn diver(need: &str, work: u32) -> Story {
    Story::of(&format!(
        "base = 'blank'
        map.rows = '..........'
        npcs = [{{ name = 'Ada', at = [1, 0], type = 'crew', motives.air = 70 }}]
        objects = [{{ kind = 'tank', at = [0, 0] }}, {{ kind = 'rock', at = [8, 0] }}]
        [rules]
        motives.air = {{ threshold = 60, rate = -0.25, fatal_after = 30, death = 'suffocation' }}
        types.crew = {{ motives = ['air'], roles = ['crew'], choice.method = 'best' }}
        roles.crew.goals = ['dig', 'breathe']
        objects = {{ tank.glyph = 't', rock.glyph = 'r' }}
        goals.breathe = {{ group = 'needs', target.object = 'tank', consider = [{need}], steps = ['go:target', {{ do = 'change', on = 'air', by = 100 }}] }}
        goals.dig = {{ group = 'work', weight = 0.7, target.object = 'rock', steps = ['go:target', 'work:{work}'], interrupt = 'never' }}"
    ))
    .run(2)
}

#[test]
fn a_need_is_met_before_long_work_that_would_outlast_it() {
    for need in ["{ input = 'urgency:air' }", "{ input = 'motive:air', range = [60, 0] }"] {
        assert_eq!([20, 320].map(|work| diver(need, work).starts("Ada", "breathe")), [0, 1]);
    }
}

//! Strangers, neighbours, crafts and troubles between the raids.

use serde_json::{Value, json};

use super::{camp, camp_with, first_files_and};
use crate::story::*;

#[test]
fn a_promise_is_paid_for_if_the_goods_are_there_and_held_against_the_colony_if_not() {
    let promised = |planks: u32| {
        let story = camp("", &format!("planks = {planks}"), &rule("incidents.barge_planks", "notice = 30"));
        let story = story.incident("first_orders").answer("first_orders", "barge_planks").run(40);
        let is_apology = |it: &&Value| it["text"].as_str().is_some_and(|it| it.contains("with nothing"));
        let apologies = story.all("tale_told").into_iter().filter(is_apology).count();
        (story.each("traded", json!({}), "got"), story.flag("river_folk"), apologies)
    };
    assert_eq!(promised(40), (json!([{ "silver": 34 }]), json!(2.0), 0));
    assert_eq!(promised(39), (json!([]), json!(-3.0), 1));
}

#[test]
fn a_stranger_waits_as_a_guest_and_joins_or_goes() {
    let waiting = || camp("", "bread = 5", "").incident("wanderer");
    assert_eq!((waiting().members(), waiting().list("npcs")[3]["membership"].clone()), (3, json!("guest")));
    assert_eq!(waiting().answer("wanderer", "welcome").members(), 4);
    assert_eq!(waiting().answer("wanderer", "refuse").list("npcs")[3]["status"], "gone");
}

#[test]
fn the_one_who_is_named_as_homesick_is_the_one_who_goes() {
    let asked = camp("", "bread = 5", "").incident("homesickness");
    let text = asked.list("questions")[0]["text"].as_str().unwrap().to_owned();
    let gone = asked.answer("homesickness", "go").each("left", json!({}), "npc");
    assert_eq!(gone, json!([text.split(' ').next()]));
}

#[test]
fn a_target_for_coats_is_met_from_flax_by_way_of_cloth() {
    let shop = [object("loom", [14, 5], ""), object("workbench", [17, 5], ""), stock("coat", 1)];
    let weaver = "roles = ['gatherer', 'hauler', 'crafter']; discoveries = ['weaving']";
    let story = camp(weaver, "flax = 12", &shop.concat()).run(900);
    assert_eq!(story.items("crafted", json!({ "item": "coat" })), 1);
}

#[test]
fn two_who_carry_the_dead_take_a_grave_each() {
    let yard = [[30, 8], [30, 12]].map(|at| object("grave", at, "")).concat();
    let dead = npc("Di", [8, 10], "") + &npc("Ed", [14, 10], "");
    let story = camp("", "bread = 5", &(yard + &dead));
    let story = story.order("do = 'kill'; npc = 'Di'").order("do = 'kill'; npc = 'Ed'").run(240);
    let tombs = story.list("objects").into_iter().filter(|it| it["kind"] == "tombstone").count();
    assert_eq!(
        (tombs, story.events("goal_ended", json!({ "goal": "bury", "result": "failed" })).len()),
        (2, 0)
    );
}

#[test]
fn no_one_is_paid_for_a_stranger_who_has_died() {
    let asked = camp("", "bread = 5", "").incident("deserter");
    let name = asked.list("npcs")[3]["name"].as_str().unwrap().to_owned();
    assert_eq!(asked.list("questions").len(), 1);
    let mut story = asked.order(&format!("do = 'kill'; npc = '{name}'")).run(2);
    assert!(story.sim.order("do = 'answer'\nquestion = 'deserter'\noption = 'betray'").is_err());
}

#[test]
fn a_sleeper_gets_up_for_a_fire_among_the_buildings() {
    let spark = "then = [{ do = 'transform', into = 'fire', destroys = true, objects = 'log_wall' }]";
    let parts = object("log_wall", [35, 12], "") + &rule("incidents.spark", spark);
    let asleep = camp("motives = { rest = 2 }", "bread = 5", &parts).run(40);
    assert_eq!(asleep.npc("Ada")["goal"], "sleep");
    let story = asleep.incident("spark").run(200);
    assert!(!story.events("goal_ended", json!({ "goal": "beat_out_fire", "result": "done" })).is_empty());
    assert_eq!(story.events("incident_started", json!({ "incident": "house_fire" })).len(), 1);
}

#[test]
fn the_messenger_brings_a_caravan_and_is_then_away() {
    let story =
        camp("roles = []", "silver = 50", "").order("do = 'build'; kind = 'messenger'; at = [20, 3]").run(5);
    let story = story.answer("errand", "packs").run(1000);
    assert_eq!(story.events("incident_started", json!({ "incident": "pack_traders" })).len(), 1);
    assert_eq!(story.flag("messenger_away"), 1.0);
}

#[test]
fn the_steward_does_not_lower_a_target_that_has_a_high_priority() {
    let corrections = |priority| {
        let story = camp("roles = []", "bread = 5", &object("workbench", [15, 3], ""))
            .order(&format!("do = 'stock'; item = 'wood'; count = 900; priority = '{priority}'"))
            .order("do = 'steward'");
        story.run(1200).events("steward_ordered", json!({ "policy": "stock_wood" })).len()
    };
    assert!(corrections("normal") > 0 && corrections("high") == 0);
}

#[test]
fn in_a_famine_someone_who_is_no_hunter_kills_a_deer() {
    let kills = |stores: &str| {
        let parts = [
            npc("Gil", [22, 9], "roles = ['builder']; motives.food = 5"),
            npc("Doe", [26, 9], "type = 'deer'; team = 'deer'"),
            rule("conditions.uncared_for", "when = 'role.builder'; rates.food = -1"),
        ];
        camp("roles = []", stores, &parts.concat()).run(200).events("died", json!({ "npc": "Doe" })).len()
    };
    assert_eq!(["wood = 1", "bread = 9"].map(kills), [1, 0]);
}

#[test]
fn a_stranger_does_not_arrive_beside_a_hearth_that_is_walled_in() {
    let ring = (9..=13).flat_map(|x| (3..=7).map(move |y| [x, y])).filter(|&[x, y]| x % 4 == 1 || y % 4 == 3);
    let walls = String::from_iter(ring.map(|at| object("log_wall", at, "")));
    let story = camp("roles = []", "bread = 5", &walls).incident("wanderer").run(2);
    let at = &story.each("arrived", json!({}), "at")[0];
    assert!(
        !(10..=12).contains(&at[0].as_i64().unwrap()) || !(4..=6).contains(&at[1].as_i64().unwrap()),
        "{at}"
    );
}

#[test]
fn each_scrape_is_played_out_in_three_scenes() {
    let lives = ["rumours", "families", "secrets", "scrapes", "ceremonies", "pastimes"];
    let files = first_files_and(&[&lives[..], &["stages", "ruins", "ambitions", "voices", "arcs"]].concat());
    let endings = [
        ("quack", "own_to_quackery"),
        ("highborn", "beg_pardon"),
        ("foundling", "give_the_ring_back"),
        ("rhymer", "challenge_to_verse"),
        ("soft_on_beasts", "stand_by_the_cub"),
        ("dreamer", "show_the_pot"),
        ("prophet", "call_to_the_hill"),
        ("beholden", "repay_the_debt"),
        ("prankster", "ask_for_damages"),
        ("old_soldier", "confess_to_the_barrel"),
    ];
    for (lead, last_scene) in endings {
        let parts = [
            npc("Ada", [3, 3], &format!("traits = ['{lead}']")),
            npc("Bo", [5, 3], ""),
            object("hearth", [8, 4], ""),
            rule("story", "incidents = []"),
            rule("goals.court", "weight = 0"),
            rule("conditions.cared_for", "when = 'type.human'; rates = { food = 1, water = 1, warmth = 1 }"),
        ];
        let world = format!("include = {files:?}\nmap.rows = '''\n{}'''\n{}", field(20, 10), parts.concat());
        assert_eq!(Story::of(&world).run(6500).starts("Ada", last_scene), 1, "{lead}");
    }
}

#[test]
fn a_steward_that_consults_the_player_answers_no_question() {
    let answers = |order| {
        let story = camp("roles = []", "silver = 50", "").order(order);
        story.incident("drover").run(100).events("question_answered", json!({})).len()
    };
    assert_eq!(["do = 'consult'", "do = 'steward'"].map(answers), [0, 1]);
}

#[test]
fn a_loan_pays_a_toll_and_is_taken_back_in_food_if_there_is_no_silver() {
    let rules = rule("incidents.debt_due", "notice = 20");
    let borrowed = |stores| {
        camp("roles = []", stores, &rules).incident("hill_toll").answer("hill_toll", "borrow").run(30)
    };
    let (repaid, seized) = (borrowed("grain = 50, silver = 40"), borrowed("grain = 50"));
    assert_eq!([repaid.flag("hill_clans"), repaid.flag("river_folk")], [json!(2.0), Value::Null]);
    assert_eq!([seized.flag("hill_clans"), seized.flag("river_folk")], [json!(2.0), json!(-3.0)]);
    let wagon = |story: &Story| {
        story.list("objects").into_iter().find(|it| it["kind"] == "wagon").unwrap()["holds"].clone()
    };
    assert_eq!(
        [wagon(&repaid), wagon(&seized)],
        [json!({ "grain": 50, "silver": 29 }), json!({ "grain": 40 })]
    );
}

#[test]
fn a_new_custom_takes_the_place_of_the_old() {
    let story = camp("roles = []", "bread = 5", "").incident("meeting").answer("custom", "rations").run(1450);
    let story = story.incident("meeting").answer("custom", "rest").run(1450);
    let conditions = story.npc("Ada")["conditions"].as_array().unwrap().clone();
    assert!(conditions.contains(&json!("well_rested")) && !conditions.contains(&json!("on_short_rations")));
}

#[test]
fn no_two_ruins_hold_the_same() {
    let ruins = String::from_iter((0..5).map(|n| object("ruin", [14 + 2 * n, 10], "team = 'none'")));
    let story = camp("roles = ['scout']; knows = 'all'", "bread = 5", &ruins)
        .order("do = 'mark'; mark = 'search'; at = [14, 10]; to = [22, 10]")
        .run(700);
    let finds = story.each("question_asked", json!({}), "question");
    let finds = std::collections::BTreeSet::from_iter(finds.as_array().unwrap().iter().map(Value::to_string));
    assert_eq!(finds.len(), 5, "{finds:?}");
}

#[test]
fn a_funeral_is_held_once() {
    let lives = [
        "rumours",
        "families",
        "secrets",
        "scrapes",
        "ceremonies",
        "pastimes",
        "ambitions",
        "voices",
        "arcs",
    ];
    let yard = object("grave", [16, 8], "") + &npc("Di", [14, 8], "");
    let rested = rule("conditions.rested", "when = 'type.human'; rates = { rest = 1, fun = 1, company = 1 }");
    // She is buried during the hours for funerals, so her grave is still new when they come round again.
    let story =
        camp_with(&lives, "", "bread = 5", &(yard + &rested)).run(660).order("do = 'kill'; npc = 'Di'");
    let story = story.run(10).order("do = 'pursue'; npc = 'Ada'; goal = 'bury'").run(1700);
    assert_eq!(
        story.events("phase_started", json!({ "goal": "attend_a_funeral", "phase": "words" })).len(),
        1
    );
}

#[test]
fn the_player_is_warned_when_the_cows_have_no_grain_for_the_winter() {
    let is_warned = |grain: u32| {
        let parts = short_year(5) + &npc("Moo", [20, 8], "type = 'cow'");
        let story = camp("roles = []", &format!("bread = 5, grain = {grain}"), &parts).run(FROST + 730);
        story.all("alert").iter().any(|it| it["text"].as_str().unwrap().contains("no grain for the cows"))
    };
    assert_eq!([0, 30].map(is_warned), [true, false]);
}

#[test]
fn someone_who_is_freezing_leaves_the_chores_even_with_no_fire_to_go_to() {
    let gathers = |warmth: u32| {
        let parts = [
            npc("Di", [20, 8], &format!("roles = ['gatherer']; knows = 'all'; motives.warmth = {warmth}")),
            rule("motives.warmth", "rate = -1"),
            rule("objects.hearth.offers.warm_up", "weight = 0"),
            object("tree", [22, 8], ""),
            stock("wood", 9),
        ];
        camp("roles = []", "bread = 5", &parts.concat()).run(8).starts("Di", "gather")
    };
    assert_eq!([5, 90].map(gathers), [0, 1]);
}

#[test]
fn in_winter_a_near_meal_is_better_than_a_far_one_that_will_spoil() {
    let eats_at = |season: &str| {
        let parts = [
            npc("Dot", [0, 14], "knows = 'all'; roles = []; motives.food = 12"),
            object("chest", [9, 15], "holds.bread = 9"),
            object("chest", [39, 0], "holds.cake = 9"),
            rule("items.bread", "spoils = 90000"),
            rule("conditions.uncared_for", "when = 'type.human'; rates.food = -1"),
            rule("items.cake", "tags = ['food', 'provisions']; effects.food = 55; spoils = 3000"),
            rule("seasons.spring", &format!("tags = ['season.{season}']")),
        ];
        let story = camp("roles = []", "wood = 1", &parts.concat()).run(2);
        story.each("goal_started", json!({ "npc": "Dot", "goal": "eat" }), "target")
    };
    assert_eq!(["spring", "winter"].map(eats_at), [json!([[39, 0]]), json!([[9, 15]])]);
}

#[test]
fn with_the_stores_bare_a_deer_is_hunted_before_anyone_is_hungry() {
    let hunts = |stores: &str| {
        let doe = npc("Doe", [16, 9], "type = 'deer'; team = 'deer'");
        camp("roles = []", stores, &doe)
            .run(30)
            .events("goal_started", json!({ "goal": "hunt_for_the_pot" }))
            .len()
    };
    assert_eq!(["wood = 1", "bread = 9"].map(|stores| hunts(stores) > 0), [true, false]);
}

#[test]
fn in_winter_bread_in_the_store_is_better_than_a_nearer_root_that_is_slow_to_dig() {
    let eats_at = |work: u32| {
        let parts = [
            npc("Dot", [0, 14], "knows = 'all'; roles = []; motives.food = 12"),
            rule(
                "objects.root_bed",
                &format!(
                    "glyph = 'r'; harvest = {{ item = 'cake', count = 4, work = {work}, regrow = 999 }}"
                ),
            ),
            object("root_bed", [3, 14], ""),
            object("chest", [24, 14], "holds.bread = 9"),
            rule("items.bread", "spoils = 90000"),
            rule("conditions.uncared_for", "when = 'type.human'; rates.food = -1"),
            rule("items.cake", "tags = ['food', 'provisions']; effects.food = 55"),
            rule("seasons.spring", "tags = ['season.winter']"),
        ];
        let story = camp("roles = []", "wood = 1", &parts.concat()).run(2);
        story.each("goal_started", json!({ "npc": "Dot", "goal": "eat" }), "target")
    };
    assert_eq!([2, 30].map(eats_at), [json!([[3, 14]]), json!([[24, 14]])]);
}

#[test]
fn someone_on_the_way_to_wash_does_not_turn_back_for_bed() {
    let parts = [
        npc("Dot", [0, 14], "knows = 'all'; roles = []; motives = { cleanliness = 0, rest = 90 }"),
        object("well", [30, 14], ""),
        object("bed", [1, 12], ""),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).run(10);
    let story = story.order("do = 'set'; npc = 'Dot'; motives.rest = 9.9").run(15);
    assert_eq!(story.each("goal_started", json!({ "npc": "Dot" }), "goal"), json!(["wash"]));
}

#[test]
fn with_no_warm_room_in_winter_even_the_wounded_hang_a_door() {
    let doors_built = |season: &str| {
        let parts = [site("door", [14, 6]), rule("seasons.spring", &format!("tags = ['season.{season}']"))];
        let hurt = "knows = 'all'; roles = []; stats = { health = 48, dressing = 100 }";
        camp(hurt, "wood = 20, planks = 20", &parts.concat()).run(400).all("built").len()
    };
    assert_eq!(["spring", "winter"].map(doors_built), [0, 1]);
}

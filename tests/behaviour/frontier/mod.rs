//! The frontier's own rules, each tried on a patch of open ground.

use serde_json::{Value, json};

use crate::story::*;

/// No incident comes unless it is ordered, and the three settlers have no needs to distract them.
fn camp(settler: &str, stores: &str, more: &str) -> Story {
    camp_with(&[], settler, stores, more)
}

/// With more of the files of rules.
fn camp_with(files: &[&str], settler: &str, stores: &str, more: &str) -> Story {
    let settlers = ["Ada", "Bo", "Cy"].into_iter().zip(10..).map(|(name, x)| npc(name, [x, 8], settler));
    let parts = [
        String::from_iter(settlers),
        object("hearth", [11, 6], ""),
        object("wagon", [7, 5], &format!("holds = {{ {stores} }}")),
        rule("story", "incidents = []"),
        rule("conditions.cared_for", "when = 'type.human'; rates = { food = 1, water = 1, warmth = 1 }"),
    ];
    let rules = [
        "wilds",
        "farming",
        "crafts",
        "homes",
        "know-how",
        "defence",
        "raiders",
        "neighbours",
        "troubles",
        "dilemmas",
    ];
    let later = [
        "strangers",
        "quarrels",
        "progress",
        "stages",
        "plans",
        "steward",
        "commissions",
        "errands",
        "ruins",
        "debts",
        "customs",
    ];
    let parts_of_the_rules =
        Vec::from_iter(rules.iter().chain(&later).chain(files).map(|it| format!("frontier/{it}.toml")));
    Story::of(&format!(
        "include = {parts_of_the_rules:?}\nmap.rows = '''\n{}'''\n{}{more}",
        field(40, 16),
        parts.concat()
    ))
}

impl Story {
    fn incident(self, name: &str) -> Self {
        self.order(&format!("do = 'incident'; incident = '{name}'")).run(2)
    }

    fn answer(self, question: &str, option: &str) -> Self {
        self.order(&format!("do = 'answer'; question = '{question}'; option = '{option}'")).run(2)
    }

    fn flag(&self, name: &str) -> Value {
        self.list("teams")[0]["flags"][name].clone()
    }

    fn members(&self) -> usize {
        self.list("npcs").iter().filter(|it| it["alive"] == true && it["membership"] == "member").count()
    }
}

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
fn guards_leave_the_banner_together_for_an_enemy_who_is_marked() {
    let sentry = [
        object("banner", [11, 9], ""),
        rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5"),
        npc("Odo", [21, 8], "type = 'sentry'; team = 'outlaws'"),
    ];
    let held = camp("roles = ['guard']; carries = { spear = 1 }", "bread = 5", &sentry.concat());
    let held = held.order("do = 'shelter'").run(60);
    assert_eq!(held.all("struck").len(), 0);
    let charged = held.order("do = 'mark'; mark = 'attack'; at = [21, 8]").run(60);
    assert_eq!(["Ada", "Bo", "Cy"].map(|name| charged.starts(name, "cut_down") > 0), [true; 3]);
    assert_eq!(charged.npc("Odo")["alive"], false);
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
fn outnumbered_guards_keep_to_their_banner() {
    let guard = |name, at| npc(name, at, "roles = ['guard']; carries = { spear = 1 }");
    let band = (0..6).map(|n| npc(&format!("Foe {n}"), [31, 5 + n], "type = 'sentry'; team = 'outlaws'"));
    let parts = [
        object("banner", [21, 8], ""),
        guard("Gil", [21, 9]),
        guard("Hal", [30, 8]),
        rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5"),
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
            .map(|name| npc(name, [17, 12], "roles = ['guard']; carries.sword = 1; stats.fighting = 70"));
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
            rule("types.sentry", "tags = ['hostile']; stats = ['health']; threat = 0.5"),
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
    let rules = [
        "wilds",
        "farming",
        "crafts",
        "homes",
        "know-how",
        "defence",
        "raiders",
        "neighbours",
        "troubles",
        "dilemmas",
    ];
    let later = [
        "strangers",
        "quarrels",
        "progress",
        "rumours",
        "families",
        "secrets",
        "scrapes",
        "ceremonies",
        "pastimes",
    ];
    let last = ["stages", "ruins", "ambitions", "voices", "arcs"];
    let files =
        Vec::from_iter(rules.iter().chain(&later).chain(&last).map(|it| format!("frontier/{it}.toml")));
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
fn someone_in_a_fever_gets_up_for_water_before_they_are_parched() {
    let parts = [
        npc(
            "Ill",
            [20, 8],
            "roles = []; flags.infected = 1; motives.water = 24; stats.vigour = 80; knows = 'all'",
        ),
        object("bed", [20, 8], ""),
        object("well", [26, 8], ""),
        rule("conditions.uncared_for", "when = 'flag.infected'; rates.water = -1"),
    ];
    let story = camp("roles = []", "bread = 5", &parts.concat()).run(130);
    assert!(story.starts("Ill", "lie_sick") > 0 && story.starts("Ill", "drink") > 0);
}

#[test]
fn an_unarmed_healer_leaves_the_line_to_the_armed() {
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
    assert_eq!(["carries = {}", "carries.spear = 1"].map(holds_the_line), [false, true]);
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

//! Wolves and raiders; fighting, hiding and healing.

use serde_json::json;

use crate::story::*;

fn wolf(at: [i32; 2]) -> String {
    npc("Wolf", at, "type = 'wolf'; team = 'wolves'")
}

#[test]
fn a_drunk_and_hungry_colonist_leaves_a_fight_to_eat_and_says_so_where_a_sober_one_stays() {
    for seed in 1..=6 {
        let fight = |intoxication: u32| {
            let ada = npc(
                "Ada",
                [1, 0],
                &format!("roles = ['guard']; carries.meal = 1; stats.intoxication = {intoxication}"),
            );
            let story = Story::of(&format!("seed = {seed}\nmap.rows = '......'\n{ada}{}", wolf([2, 0])));
            story.run(5).order("do = 'set'; npc = 'Ada'; motives.food = 20").run(3)
        };
        let (drunk, sober) = (fight(80), fight(0));
        assert_eq!(drunk.each("goal_started", json!({ "npc": "Ada" }), "goal"), json!(["fight", "eat"]));
        says(&drunk.each("said", json!({ "npc": "Ada" }), "text")[0], "starving");
        says(
            &drunk.decision("Ada")["summary"],
            "stop fighting, which matters less because of “drunk and hungry”",
        );
        assert_eq!(sober.run(12).each("goal_started", json!({ "npc": "Ada" }), "goal"), json!(["fight"]));
    }
}

#[test]
fn the_unarmed_run_for_a_room_where_no_wolf_follows_and_guards_go_out() {
    let parts =
        [WALLS, &npc("Ada", [8, 2], ""), &npc("Pip", [8, 3], "age = 'child'"), &wolf([18, 2])].concat();
    let story = Story::new(HUT, &parts).run(40);
    assert!(story.all("struck").is_empty() && story.starts("Wolf", "maul") > 0);
    assert!(["Ada", "Pip"].iter().all(|name| story.npc(name)["at"][0].as_u64() < Some(6)));
    assert!(story.npc("Wolf")["at"][0].as_u64() > Some(5));
    says(&story.decision("Ada")["summary"], "danger is near");
    assert_eq!(story.events("alert", json!({ "team": "colony" })).len(), 1);

    let guarded =
        Story::new(HUT, &(parts + &npc("Bo", [7, 1], "roles = ['guard']; carries.spear = 1"))).run(60);
    assert!(guarded.starts("Bo", "fight") > 0 && guarded.starts("Bo", "take_cover") == 0);
    assert!(
        guarded.npc("Wolf")["stats"]["health"].as_f64() < Some(47.0)
            && guarded.starts("Wolf", "slink_away") == 1
    );
}

#[test]
fn a_bow_strikes_from_afar_but_not_through_a_wall() {
    let hits = |rows: &str| {
        let parts = [
            npc("Ada", [0, 1], "carries.bow = 1"),
            wolf([6, 1]),
            table("[[orders]]", "do = 'steer'; npc = 'Wolf'"),
        ];
        let mut story = Story::new(rows, &parts.concat());
        for _ in 0..70 {
            story = if story.all("died").is_empty() { story.run(1) } else { story };
        }
        (story.all("struck").len(), story.npc("Ada")["at"].clone(), story.each("died", json!({}), "npc"))
    };
    assert_eq!(hits(".......\n.......\n......."), (8, json!([0, 1]), json!(["Wolf"])));
    assert_eq!(hits("...#...\n...#...\n...#...").0, 0);
}

#[test]
fn news_of_a_wolf_spreads_by_gossip() {
    let hides = |bo: [i32; 2]| {
        let parts = [
            npc("Ada", [1, 0], "type = 'worker'"),
            npc("Bo", bo, ""),
            npc("Wolf", [13, 0], "type = 'wolf'; team = 'wolves'"),
            table("[[orders]]", "do = 'steer'; npc = 'Wolf'"),
        ];
        let story = Story::new(&field(14, 9), &parts.concat()).run(3);
        story.candidate("Bo", "take_cover")["reason"]
            .as_str()
            .is_none_or(|reason| !reason.contains("inactive"))
    };
    // Neither place is within sight of the wolf, but the first is within earshot of Ada.
    assert_eq!((hides([0, 0]), hides([0, 5])), (true, false));
}

#[test]
fn the_shelter_order_wakes_those_who_sleep_outside_and_lifting_it_frees_everyone() {
    let parts = [
        WALLS,
        &npc("Ada", [15, 2], "motives.rest = 3"),
        &npc("Bo", [17, 2], ""),
        &npc("Cy", [17, 3], "roles = ['guard']"),
        &object("guard_post", [12, 2], ""),
        SATED,
    ];
    let story = Story::new(HUT, &parts.concat()).run(10).order("do = 'shelter'").run(120);
    let column = |name| story.npc(name)["at"][0].as_u64().unwrap();
    assert!(
        column("Ada") < 6
            && column("Bo") < 6
            && story.starts("Cy", "stand_guard") > 0
            && story.starts("Cy", "shelter") == 0
    );
    assert_ne!(story.order("do = 'shelter'; on = false").run(1).npc("Bo")["goal"], "shelter");
}

#[test]
fn the_badly_hurt_bleed_to_death_unless_someone_hears_them() {
    let wounded = |bo: &str| {
        let parts = [npc("Ada", [0, 0], "stats.health = 12"), npc("Bo", [39, 0], bo), SATED.to_owned()];
        Story::new(&field(40, 1), &(parts.concat() + &rule("goals.recuperate", "weight = 0.01"))).run(900)
    };
    let tended = wounded("roles = ['healer']; carries.salve = 1");
    assert!(
        tended.all("died").is_empty()
            && tended.each("consumed", json!({ "npc": "Ada" }), "item") == json!(["salve"])
    );
    assert_eq!(wounded("type = 'worker'").each("died", json!({}), "cause"), json!(["wounds"]));
}

#[test]
fn raiders_are_warned_of_take_what_they_find_and_leave_with_it() {
    let parts = [
        worker("Ada", [20, 10], ""),
        object("hearth", [20, 10], ""),
        object("chest", [22, 10], "holds = { grain = 50, stone = 5 }"),
    ];
    let story =
        Story::new(&field(41, 21), &parts.concat()).order("do = 'incident'; incident = 'raid'").run(419);
    says(&story.all("alert")[0]["text"], "Raiders are coming");
    assert!(story.all("arrived").is_empty());
    let story = story.run(300);
    assert_eq!(
        (story.each("arrived", json!({}), "npc"), story.each("left", json!({}), "npc")),
        (json!(["Raider 1"]), json!(["Raider 1"]))
    );
    assert_eq!(
        (story.held_at([22, 10]), story.npc("Raider 1")["died_of"].clone()),
        (json!({ "grain": 35, "stone": 5 }), json!(null))
    );
}

#[test]
fn packs_grow_with_the_colony_and_the_difficulty() {
    let pack = |people: i32, difficulty: u32| {
        let colony =
            String::from_iter((0..people).map(|number| worker(&format!("n{number}"), [number, 0], "")));
        let story =
            Story::new(&field(30, 9), &(colony + &rule("story", &format!("difficulty = {difficulty}"))));
        story.order("do = 'incident'; incident = 'wolves'").run(300).all("arrived").len()
    };
    assert_eq!([pack(2, 1), pack(14, 1), pack(14, 2)], [1, 4, 8]);
}

#[test]
fn a_healer_brings_food_to_someone_who_is_laid_up() {
    let patient = npc("Ada", [0, 0], "stats = { health = 20, dressing = 100 }; motives.food = 30");
    let healer = npc("Bo", [3, 0], "roles = ['healer']; knows = 'all'");
    let larder = object("chest", [20, 0], "holds.bread = 5");
    let story = Story::new(&field(22, 2), &[patient, healer, larder].concat()).run(90);
    assert!(story.starts("Bo", "feed_a_patient") > 0);
    assert!(story.npc("Ada")["motives"]["food"].as_f64() > Some(50.0));
}

#[test]
fn a_healer_sees_to_a_light_wound_before_supper_or_sleep() {
    for seed in 1..=8 {
        let patient = npc("Ada", [0, 0], "stats.health = 60") + &rule("goals.dress_own_wounds", "weight = 0");
        let healer =
            npc("Bo", [3, 0], "roles = ['healer']; carries.bread = 1; motives = { food = 15, rest = 2 }");
        let story = Story::of(&format!("seed = {seed}\nmap.rows = '......'\n{healer}{patient}")).run(1);
        assert_eq!(story.npc("Bo")["goal"], "tend", "seed {seed}");
    }
}

#[test]
fn someone_who_is_bleeding_is_noticed_behind_a_crowd() {
    let idler = |number: i32| npc(&format!("P{number}"), [number % 2, number % 3], "type = 'post'");
    let crowd = String::from_iter((1..30).map(idler)) + &rule("types.post", "animal = false");
    let patient = npc("Ada", [7, 0], "stats.health = 20") + &rule("goals.call_for_help", "weight = 0");
    let healer = npc("Bo", [0, 0], "roles = ['healer']");
    assert!(Story::new(&field(9, 3), &[healer, patient, crowd].concat()).run(3).starts("Bo", "tend") > 0);
}

#[test]
fn no_one_keeps_clear_of_an_enemy_who_is_making_off() {
    let goes_to_help = |goal: &str| {
        let enemy = rule("types.brigand", "threat = 0.5; roles = ['brigandage']")
            + &rule("roles.brigandage", "goals = ['business']")
            + &rule("goals.business", goal)
            + &npc("Crow", [13, 0], "type = 'brigand'; team = 'outlaws'");
        let patient = npc("Ada", [11, 0], "stats.health = 20; type = 'post'")
            + &rule("types.post", "animal = false; stats = ['health']");
        let healer = npc("Bo", [6, 0], "roles = ['healer']");
        let story = Story::new(&field(20, 1), &[healer, patient, enemy].concat()).run(60);
        !story.events("goal_ended", json!({ "npc": "Bo", "goal": "tend", "result": "done" })).is_empty()
    };
    assert_eq!(["steps = ['wait:500']", "steps = ['wait:500', 'leave']"].map(goes_to_help), [false, true]);
}

#[test]
fn word_of_a_stock_target_waits_until_the_fight_is_over() {
    let ada = npc("Ada", [1, 0], "roles = ['guard', 'gatherer']; carries.spear = 1; stats.fighting = 90");
    let fight = Story::new("......", &(ada + &wolf([3, 0]))).run(3);
    let fight = fight.order("do = 'stock'; item = 'stone'; count = 5").run(3);
    let is_told = |story: &Story| story.each("alert", json!({}), "text").to_string().contains("stone target");
    assert!(!is_told(&fight));
    assert!(is_told(&fight.run(600)));
}

#[test]
fn once_a_whole_band_is_making_off_those_who_hid_from_it_shun_its_ground_no_longer() {
    let goes_out = |last_step: &str| {
        let parts = [
            WALLS.to_owned(),
            npc("Ada", [8, 2], "knows = 'all'"),
            object("chest", [18, 2], ""),
            rule("incidents.band", "arrive = { type = 'brigand', team = 'outlaws', count = 1 }"),
            rule("incidents.lull", "tags = ['incident.lull']; lasts = 500"),
            rule("types.brigand", "threat = 0.5; stats = ['health']; roles = ['brigandage']"),
            rule("roles.brigandage", "goals = ['lurk', 'stir']"),
            rule("goals.lurk", "when.none = ['incident.lull']; steps = ['wait:5']"),
            rule("goals.stir", &format!("when = 'incident.lull'; steps = ['wait:500', '{last_step}']")),
            rule("roles.adulthood", "add_goals = ['sit', 'go_out']"),
            rule("goals.sit", "when = 'place.indoors'; weight = 2; steps = ['wait:5']"),
            rule(
                "goals.go_out",
                "when = 'incident.lull'; target.object = 'chest'; weight = 9; steps = ['go:target']",
            ),
        ];
        let story = Story::new(HUT, &parts.concat()).order("do = 'incident'; incident = 'band'").run(60);
        story.order("do = 'incident'; incident = 'lull'").run(15).starts("Ada", "go_out")
    };
    assert_eq!(["wait:1", "leave"].map(goes_out), [0, 1]);
}

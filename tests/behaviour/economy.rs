//! Fields, workshops, gear and skills.

use serde_json::json;

use crate::story::*;

fn workshop(role: &str, kinds: &[&str], holds: &str, order: &str) -> Story {
    let built = kinds.iter().zip(2..).map(|(kind, x)| object(kind, [x, 0], ""));
    let parts = [
        worker("Ada", [0, 1], &format!("capacity = 10; roles = ['{role}']")),
        object("chest", [0, 0], &format!("holds = {{ {holds} }}")),
        order.to_owned(),
    ];
    Story::new(&field(8, 2), &String::from_iter(parts.into_iter().chain(built))).run(900)
}

#[test]
fn one_stock_target_pulls_a_whole_chain_through_its_workshops() {
    let cases = [
        ("cook", &["mill", "oven"][..], "grain = 4", "bread", json!(["flour", "bread"])),
        ("cook", &["brewery"], "grain = 3", "beer", json!(["beer"])),
        ("crafter", &["sawbench", "workbench"], "wood = 3, stone = 1", "tools", json!(["planks", "tools"])),
        ("crafter", &["loom", "workbench"], "flax = 4", "coat", json!(["cloth", "cloth", "coat"])),
    ];
    for (role, kinds, holds, item, made) in cases {
        let story = workshop(role, kinds, holds, &stock(item, 1));
        assert_eq!(story.each("crafted", json!({}), "item"), made);
        assert!(story.held_at([0, 0])[item].is_number() && story.failures() == 0, "{item}");
    }
}

#[test]
fn a_chain_that_cannot_run_says_which_workshop_or_job_it_lacks() {
    says(
        &workshop("cook", &["oven"], "grain = 4", &stock("bread", 1)).list("tasks")[0]["waiting"],
        "it needs a mill",
    );
    says(
        &workshop("cook", &["sawbench"], "wood = 4", &stock("planks", 1)).list("tasks")[0]["waiting"],
        "it needs a crafter",
    );
    let craving =
        [rule("goals.g", "wants = { 'has_item:bread' = true }"), rule("roles.r", "goals = ['g']")].concat();
    says(
        &workshop("r", &["oven"], "grain = 4", &craving).candidate("Ada", "g")["reason"],
        "`grind_flour` needs a free mill",
    );
}

#[test]
fn a_plot_bears_its_crop_only_if_it_is_tended() {
    let harvested = |roles: &str| {
        let parts = [
            worker("Ada", [0, 0], &format!("roles = ['builder', 'gatherer', {roles}]")),
            site("farm_plot", [2, 0]),
            stock("grain", 99),
        ];
        let story = Story::new("....", &parts.concat()).run(3900);
        assert_eq!(story.items("harvested", json!({})), 0);
        let story = story.run(600);
        (story.items("harvested", json!({})), story.all("alert").len())
    };
    // The one alert is from before the plot was there.
    assert_eq!((harvested("'farmer'"), harvested("")), ((8, 1), (0, 1)));
}

#[test]
fn skill_and_tools_speed_work_and_skill_grows_with_it() {
    let build = |keys: &str| {
        let hut = rule("objects.hut", "build.work = 140");
        let story = Story::new(
            "...",
            &[
                npc("Ada", [0, 0], &format!("roles = ['builder']; {keys}")),
                site("hut", [1, 0]),
                hut,
                SATED.to_owned(),
            ]
            .concat(),
        )
        .run(150);
        (
            story.each("built", json!({}), "tick")[0].as_u64().unwrap(),
            story.npc("Ada")["stats"]["building"].as_f64().unwrap().round(),
        )
    };
    assert_eq!(
        [build(""), build("carries.tools = 1"), build("stats.building = 100")],
        [(139, 2.0), (100, 1.0), (71, 100.0)]
    );
}

#[test]
fn gear_is_fetched_kept_and_worn_out() {
    let parts = [
        npc("Ada", [0, 0], ALL_JOBS),
        object("chest", [3, 0], "holds = { tools = 2 }"),
        rule("items.tools", "wears = 1200"),
        SATED.to_owned(),
    ];
    let story = Story::new("....", &parts.concat()).run(600);
    assert_eq!(
        (story.npc("Ada")["carries"].clone(), story.held_at([3, 0])),
        (json!({ "tools": 1 }), json!({ "tools": 1 }))
    );
    assert_eq!(story.run(1400).items("took", json!({ "item": "tools" })), 2);
}

#[test]
fn a_new_keg_is_dry_until_a_hauler_fills_it() {
    let parts = [
        npc("Ada", [0, 0], &format!("{ALL_JOBS}; traits = ['alcoholic']; carries.wood = 6")),
        site("keg", [2, 0]),
        rule("objects.cask", "harvest = { item = 'beer', count = 4 }"),
        SATED.to_owned(),
    ];
    let story = Story::new(".....", &parts.concat())
        .run(200)
        .order("do = 'set'; npc = 'Ada'; motives.water = 30")
        .run(40);
    says(&story.candidate("Ada", "drink_beer")["reason"], "it has run out");
    let story = story
        .order("do = 'place'; kind = 'cask'; at = [4, 0]")
        .order("do = 'stock'; item = 'beer'; count = 4")
        .run(200);
    assert_eq!(story.starts("Ada", "fill_keg"), 1);
    assert!(story.starts("Ada", "drink_beer") > 0);
}

#[test]
fn a_stock_task_says_when_every_known_plant_is_bare() {
    let story = Story::new(".*", &(worker("Ada", [0, 0], ALL_JOBS) + &stock("berries", 50))).run(200);
    says(&story.list("tasks")[0]["waiting"], "must grow first");
}

#[test]
fn a_target_says_when_the_only_one_who_knows_how_lacks_the_job() {
    let parts = [
        npc("Ada", [0, 0], "roles = ['crafter']"),
        npc("Bo", [1, 0], "discoveries = ['pottery']"),
        rule("discoveries.pottery", "about = 'Pots.'"),
        rule("items.pot", ""),
        rule("recipes.throw", "skill = 'crafting'; when = 'knows.pottery'; makes.pot = 1"),
        stock("pot", 2),
    ];
    let story = Story::new("....", &parts.concat()).run(70);
    says(&story.all("alert")[0]["text"], "it needs a crafter who knows pottery");
}

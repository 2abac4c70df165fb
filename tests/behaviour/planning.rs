//! Plans over actions and recipes, tied to real packs and beliefs.

use serde_json::json;

use crate::story::*;

fn action(name: &str, keys: &str) -> String {
    rule(&format!("actions.{name}"), &format!("{keys}; steps = ['wait:2']"))
}

fn artist(goal: &str, ada: &str, more: &str) -> Story {
    let actions = [
        action("grind", "gives = { pigment = true }"),
        action("mix", "needs = { pigment = true }; gives = { colour = true }"),
        action("buy", "gives = { colour = true }; cost = 5"),
        action("daub", "needs = { colour = true }; gives = { painted = true, colour = false }"),
    ];
    let goals = thinker(&[("art", &format!("wants = {{ painted = true }}; {goal}"))]);
    Story::new(
        "...",
        &(npc("Ada", [0, 0], &format!("type = 'thinker'; {ada}")) + &goals + &actions.concat() + more),
    )
    .run(1)
}

#[test]
fn the_plan_is_the_cheapest_from_what_is_so() {
    assert_eq!(artist("", "", "").decision("Ada")["plan"], json!(["grind", "mix", "daub"]));
    assert_eq!(artist("", "facts = ['colour']", "").decision("Ada")["plan"], json!(["daub"]));
    assert_eq!(artist("actions = ['buy', 'daub']", "", "").decision("Ada")["plan"], json!(["buy", "daub"]));
    assert_eq!(
        artist("", "", "").run(7).decision("Ada")["plan"],
        json!(["mix", "daub"]),
        "the wanted fact is reset, and the pigment is kept"
    );
    says(&artist("", "facts = ['painted']", "").candidate("Ada", "art")["reason"], "already so");
    says(
        &artist("", "", &rule("choice", "plan_budget = 2")).candidate("Ada", "art")["reason"],
        "within the budget",
    );
}

#[test]
fn a_hungry_colonist_with_no_meal_fetches_ingredients_and_cooks() {
    let kitchen =
        npc("Ada", [0, 0], "motives = { food = 15 }") + &object("chest", [4, 0], "holds = { grain = 2 }");
    let story = Story::new("........", &(kitchen.clone() + &object("hearth", [7, 0], ""))).run(1);
    assert_eq!(story.decision("Ada")["plan"], json!(["fetch_grain", "bake", "eat_meal"]));
    assert_eq!(story.run(50).each("consumed", json!({}), "item"), json!(["meal"]));
    says(&Story::new("........", &kitchen).run(1).candidate("Ada", "eat")["reason"], "no plan");
}

#[test]
fn a_painter_makes_paint_first() {
    let studio = npc("Ada", [0, 0], "traits = ['artistic']; motives = { fun = 10 }")
        + &object("easel", [6, 0], "")
        + &rule("choice", "method = 'best'");
    let story = Story::new("...*...", &studio).run(1);
    assert_eq!(story.decision("Ada")["plan"], json!(["fetch_berries", "mix_paint", "go:target", "use"]));
    assert_eq!(story.run(40).npc("Ada")["carries"], json!({ "paint": 1 }));
}

#[test]
fn a_failed_step_leads_to_a_new_plan() {
    let tables = [
        npc("Ada", [10, 0], "type = 'thinker'"),
        thinker(&[("get", "wants = { 'has_item:stone' = true }")]),
        object("pile", [5, 0], "team = 'none'; holds = { stone = 1 }"),
    ];
    let story = Story::new(&format!("{}q", ".".repeat(20)), &tables.concat())
        .run(2)
        .order("do = 'remove'; at = [5, 0]")
        .run(30);
    assert_eq!(story.each("goal_ended", json!({}), "result"), json!(["done"]));
    assert_eq!(story.each("harvested", json!({}), "at"), json!([[20, 0]]));
}

const WORKSHOP: &str = "
[rules.items]
plank = {}
axe = {}
[rules.objects.bench]
[rules.objects.shed]
build = { materials = { plank = 3 }, work = 5 }
[rules.recipes]
saw = { at = 'bench', materials = { wood = 1 }, makes = { plank = 1 }, work = 2 }
haft = { materials = { plank = 2, stone = 1 }, makes = { axe = 1 }, work = 2 }
";

#[test]
fn a_recipe_is_used_as_often_as_the_next_one_needs() {
    let tables = [
        worker("Ada", [0, 0], "roles = ['cook']"),
        object("bench", [2, 0], ""),
        object("chest", [4, 0], "holds = { wood = 9 }"),
        stock("axe", 2),
    ];
    let story = Story::new("......q", &(tables.concat() + WORKSHOP)).run(150);
    assert_eq!((story.held_at([4, 0]), story.failures()), (json!({ "wood": 5, "axe": 2 }), 0));
}

#[test]
fn a_site_has_its_materials_made_or_says_why_not() {
    let yard = |more: &str| {
        Story::new(
            "T......",
            &(worker("Ada", [1, 0], "roles = ['cook', 'builder']") + &site("shed", [6, 0]) + more + WORKSHOP),
        )
        .run(200)
    };
    let story = yard(&object("bench", [3, 0], ""));
    assert_eq!((story.all("built").len(), story.items("crafted", json!({}))), (1, 3));
    says(&yard("").list("sites")[0]["waiting"], "it needs a bench");
}

#[test]
fn a_recipe_that_no_pack_can_hold_says_so_and_moves_nothing() {
    let tables = [
        worker("Ada", [0, 0], "roles = ['cook']; capacity = 2"),
        object("chest", [2, 0], "holds = { plank = 4, stone = 4 }"),
        stock("axe", 1),
    ];
    let story = Story::new("...", &(tables.concat() + WORKSHOP)).run(200);
    assert!(story.all("took").is_empty());
    says(&story.list("tasks")[0]["waiting"], "pack");
}

#[test]
fn find_aims_the_steps_that_follow() {
    let goals = thinker(&[(
        "ferry",
        "steps = ['find:quarry', 'harvest', 'find:chest', 'go', 'put']; cooldown = 999",
    )]);
    let story = Story::new(
        "q.....",
        &(npc("Ada", [3, 0], "type = 'thinker'") + &goals + &object("chest", [5, 0], "")),
    )
    .run(30);
    assert_eq!(story.held_at([5, 0]), json!({ "stone": 1 }));
}

/// Ada is beside a shrine, to which she would bring a stone from a chest that is some way off.
fn pilgrim(chest: i32, choice: &str, seed: u32) -> Story {
    let goals = thinker(&[
        (
            "offer",
            "target.object = 'shrine'; wants.'has_item:stone' = true; steps = ['go:target']; consider = [{ input = 'time_to_finish', range = [100, 0] }]; weight = 0.7",
        ),
        ("ponder", "weight = 0.4"),
    ]);
    let parts = [
        npc("Ada", [1, 0], "type = 'thinker'; knows = 'all'"),
        rule("objects.shrine", "glyph = 'S'"),
        rule("choice", choice),
        object("shrine", [0, 0], ""),
        object("chest", [chest, 0], "holds.stone = 5"),
    ];
    Story::of(&format!("seed = {seed}\nmap.rows = '{}'\n{}{goals}", ".".repeat(50), parts.concat())).run(1)
}

#[test]
fn a_score_counts_the_walk_to_fetch_what_the_plan_needs() {
    let [near, middling, far] = [3, 13, 40].map(|chest| pilgrim(chest, "method = 'best'", 1));
    assert_eq!([&near, &middling, &far].map(|it| it.starts("Ada", "offer")), [1, 1, 0]);
    says(&middling.decision("Ada")["summary"], "the whole errand is about 2");
}

#[test]
fn a_choice_that_its_errand_makes_a_long_shot_is_not_kept() {
    let offers = |seed: u32| pilgrim(35, "long_shot = 0.9", seed).starts("Ada", "offer");
    assert_eq!((1..=12).map(offers).sum::<usize>(), 0);
}

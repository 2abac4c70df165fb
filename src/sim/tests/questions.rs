//! Why, why not and who would, in words.

use crate::base::Pos;
use crate::inspect::{WorkQuestion, WorkSubject};
use crate::sim::Sim;
use crate::testing::{bundled, load};

const WORKERS: &str = "
[rules]
types.worker.capacity = 4
choice.method = 'best'
";

fn scene(npcs: &str, rest: &str) -> Sim {
    let mut sim = load(&format!("map.rows = '{}'\nnpcs = [{npcs}]\n{rest}\n{WORKERS}", ".".repeat(40)));
    sim.step();
    sim
}

fn answer(sim: &Sim, npc: &str, goal: &str) -> String {
    sim.explain_fully(sim.scene().npc_named(npc).unwrap(), Some(goal)).unwrap().answer.unwrap()
}

fn building_site() -> Sim {
    let worker = |name, x, keys| format!("{{ name = '{name}', at = [{x}, 0], type = 'worker', {keys} }},");
    let npcs = [
        worker("Ada", 3, "roles = ['hauler']"),
        worker("Bo", 20, "roles = ['hauler']"),
        worker("Cy", 4, "roles = ['builder']"),
        worker("Di", 4, "roles = ['hauler'], age = 'child'"),
        worker("Ed", 4, "roles = ['hauler'], carries.grain = 4"),
    ];
    let rest = "objects = [{ kind = 'pile', at = [2, 0], holds.wood = 9 }]\norders = [{ do = 'build', kind = 'bed', at = [8, 0] }]";
    scene(&npcs.concat(), rest)
}

#[test]
fn the_sentence_gives_the_need_the_distance_and_the_runner_up() {
    let sim = scene(
        "{ name = 'Ada', at = [0, 0], roles = ['gatherer'], motives.food = 19 }",
        "objects = [{ kind = 'bush', at = [4, 0], team = 'none' }]\norders = [{ do = 'stock', item = 'food', count = 9 }]\n[rules.goals.eat]\nweight = 0.8",
    );
    assert_eq!(
        sim.explain_fully(Default::default(), None).unwrap().summary,
        "Ada is getting something to eat: very hungry, and the berries are 4 steps away. Gathering came second."
    );
    let summary = building_site().explain_fully(Default::default(), None).unwrap().summary;
    assert!(
        summary.starts_with("Ada is hauling: the bed site needs wood, and the wood is 1 step away."),
        "{summary}"
    );
}

#[test]
fn it_says_so_exactly_when_the_dice_picked_a_lower_score() {
    let mut upsets = 0;
    for seed in 1..=12 {
        let mut sim = bundled("tavern", seed);
        sim.step();
        let decision = sim.explain(Default::default(), 1).unwrap();
        let is_upset = !decision.candidates[0].chosen;
        assert_eq!(
            decision.summary.contains("Drinking beer scored higher, but the dice picked this"),
            is_upset
        );
        assert_eq!(decision.answer_for("drink_beer").contains("It lost the draw"), is_upset);
        upsets += u32::from(is_upset);
    }
    assert!((1..12).contains(&upsets));
}

#[test]
fn every_way_of_not_being_chosen_has_its_answer() {
    let site = building_site();
    let full_chest = scene(
        "{ name = 'Ada', at = [0, 0], type = 'worker', roles = ['hauler'] }",
        "objects = [{ kind = 'pile', at = [2, 0], holds.wood = 1 }, { kind = 'chest', at = [4, 0], holds.stone = 100 }]",
    );
    let wells = Vec::from_iter((2..7).map(|x| format!("{{ kind = 'well', at = [{x}, 0] }}"))).join(", ");
    let thirsty = scene(
        "{ name = 'Ada', at = [0, 0], motives = { water = 40, fun = 50 } }",
        &format!("objects = [{wells}]"),
    );
    for (sim, npc, goal, expected) in [
        (&site, "Cy", "haul", "Lacks the hauler role"),
        (&site, "Di", "haul", "The hauler role is inactive (needs age.adult)"),
        (&site, "Cy", "dismantle", "No dismantle task is open"),
        (&site, "Bo", "haul", "claimed by Ada"),
        (&site, "Ed", "haul", "No room in the pack"),
        (&full_chest, "Ada", "tidy", "no room at the other end"),
        (&thirsty, "Ada", "stroll", "Outscored by drink"),
        (&thirsty, "Ada", "wash", "No useful effect, as they have no need of cleanliness"),
        (&thirsty, "Ada", "drink", "It ranked 1st, with a chance of 100%, and was picked"),
    ] {
        assert!(answer(sim, npc, goal).contains(expected), "{}", answer(sim, npc, goal));
    }
    let drinks = thirsty.explain_fully(Default::default(), Some("drink")).unwrap().candidates;
    let pruned =
        drinks.iter().filter(|it| it.reason.as_ref().is_some_and(|reason| reason.starts_with("pruned")));
    assert_eq!(Vec::from_iter(pruned.map(|it| it.target)), [5, 6].map(|x| Some(Pos::new(x, 0))));
}

#[test]
fn a_site_or_an_object_tells_who_would_see_to_it_and_why_the_rest_would_not() {
    let ask = |sim: &Sim, x| {
        let workers =
            sim.rank_workers(&WorkQuestion { subject: WorkSubject::At(Pos::new(x, 0)), task: None });
        Vec::from_iter(
            workers.iter().map(|it| format!("{} {} {:?} {}", it.name, it.goal, it.rank, it.standing)),
        )
    };
    let found = ask(&building_site(), 8);
    assert!(found[0].starts_with("Ada haul") && found[0].ends_with("is on it"), "{found:?}");
    for expected in ["Bo haul None claimed by Ada", "Cy build None no build task is open"] {
        assert!(found.iter().any(|line| line == expected), "{found:?}");
    }
    let hungry = scene(
        "{ name = 'Near', at = [2, 0], motives = { food = 45, rest = 0 } }, { name = 'Far', at = [39, 0], motives.food = 30 }",
        "objects = [{ kind = 'bush', at = [0, 0], team = 'none' }]",
    );
    assert_eq!(
        ask(&hungry, 0),
        ["Near eat Some(2) sleep is urgent, and comes first", "Far eat None does not know of it"]
    );
}

#[test]
fn an_equal_score_is_called_a_tie() {
    for seed in 1..=6 {
        let mut sim = crate::testing::load(&format!(
            "seed = {seed}
             map.rows = '...'
             npcs = [{{ name = 'Ada', at = [0, 0] }}]
             rules.roles.adulthood.add_goals = ['hum', 'whistle']
             rules.goals.hum = {{ weight = 0.5, steps = ['wait:5'] }}
             rules.goals.whistle = {{ weight = 0.5, steps = ['wait:5'] }}"
        ));
        sim.step();
        let summary = sim.explain(Default::default(), 1).unwrap().summary;
        assert!(summary.contains("It tied with"), "{summary}");
    }
}

#[test]
fn someone_who_is_idle_says_what_keeps_them_from_work() {
    let summary = |orders: &str| {
        let mut sim = load(&format!(
            "map.rows = '...'
             npcs = [{{ name = 'Ada', at = [0, 0], type = 'worker', roles = ['gatherer'] }}]
             orders = [{orders}]
             rules.types.worker.roles = ['idler']
             rules.roles.idler.goals = ['loiter']"
        ));
        sim.step();
        sim.explain(Default::default(), 1).unwrap().summary
    };
    assert!(summary("").ends_with("The board has no task for their jobs."), "{}", summary(""));
    let lacking = summary("{ do = 'stock', item = 'stone', count = 9 }");
    assert!(lacking.contains("Gathering is ruled out: ") && lacking.contains("stone"), "{lacking}");
}

//! Each kind of blunder is brought about by rules that are bad on purpose. Without them, the same world has none.

use crate::inspect::{Audit, Blunder};
use crate::sim::Sim;
use crate::testing::{bundled, load, order, run};

fn audited(sim: &mut Sim, ticks: u32) -> Vec<Blunder> {
    let mut audit = Audit::default();
    for _ in 0..ticks {
        sim.step();
        let events = sim.take_events();
        audit.watch(sim.scene(), &events);
    }
    audit.blunders
}

/// `world` follows a map of three rows. In it and in the `bad` rules, `;` stands for the end of a line.
#[track_caller]
fn catches(kind: &str, row: &str, world: &str, bad: &str, ticks: u32) -> Blunder {
    let grass = ".".repeat(row.len());
    let found = |rules: &str| {
        let text = format!("map.rows = '''\n{row}\n{grass}\n{grass}\n'''\n{world}\n{rules}");
        audited(&mut load(&text.replace(';', "\n")), ticks)
    };
    let sound = found("");
    assert!(sound.is_empty(), "{sound:?}");
    let blunders = found(bad);
    blunders
        .iter()
        .find(|it| <&str>::from(it.kind) == kind)
        .unwrap_or_else(|| panic!("only {blunders:?}"))
        .clone()
}

fn grass(width: usize) -> String {
    ".".repeat(width)
}

#[test]
fn starving_beside_bread_is_needless_harm() {
    let world = "npcs = [{ name = 'Ada', at = [0, 1], motives.food = 12 }];
        objects = [{ kind = 'chest', at = [5, 1], holds.bread = 9 }]";
    let blunder = catches("needless_harm", &grass(8), world, "rules.goals.eat.weight = 0", 300);
    assert!(blunder.text.starts_with("Ada ran out of food, with "), "{}", blunder.text);
}

#[test]
fn standing_still_to_be_bitten_is_needless_harm() {
    let world = "npcs = [{ name = 'Ada', at = [0, 1] }, { name = 'Wolf', at = [2, 1], type = 'wolf', team = 'wolves' }]";
    let bad = "rules.roles.caution.goals = ['freeze']; rules.goals.fight.weight = 0;
        rules.goals.freeze = { weight = 1, steps = ['wait:200'] }";
    let blunder = catches("needless_harm", &grass(14), world, bad, 100);
    assert_eq!(blunder.text, "Ada took 6 blows, the last from Wolf, and neither ran nor hit back.");
}

#[test]
fn lying_beside_a_hazard_is_needless_harm() {
    let world = "npcs = [{ name = 'Ada', at = [1, 1], motives.rest = 5 }];
        objects = [{ kind = 'vent', at = [0, 0] }];
        rules.objects.vent.aura = { tags = ['place.fumes'], hazard = true };
        rules.roles.adulthood.add_goals = ['get_clear'];
        rules.goals.get_clear = { when = 'place.fumes', group = 'danger', target.place = 'shelter', weight = 3, steps = ['go:target'] }";
    let blunder = catches(
        "needless_harm",
        &grass(12),
        world,
        "rules.conditions.numb = { when = 'place.fumes', goals.get_clear = 0 }",
        60,
    );
    assert_eq!(blunder.text, "Ada was still beside the vent after 45 min.");
}

#[test]
fn fetching_food_from_beside_a_wolf_is_walking_into_danger() {
    let world = "npcs = [{ name = 'Ada', at = [0, 1], motives.food = 20 }, { name = 'Wolf', at = [11, 1], type = 'wolf', team = 'wolves' }];
        objects = [{ kind = 'chest', at = [12, 1], holds.bread = 9 }];
        orders = [{ do = 'steer', npc = 'Wolf' }]";
    let bad = "rules.goals.eat.braves_danger = true; rules.roles.caution.goals = []";
    assert_eq!(catches("into_danger", &grass(14), world, bad, 100).goal.unwrap(), "eat");
}

#[test]
fn going_for_a_pack_with_no_help_is_charging_alone() {
    let wolves =
        [0, 1, 2].map(|y| format!("{{ name = 'Wolf {y}', at = [12, {y}], type = 'wolf', team = 'wolves' }}"));
    let world = format!(
        "npcs = [{{ name = 'Ada', at = [2, 1], roles = ['guard'] }}, {}]; rules.goals.prowl.weight = 0; rules.goals.maul.within = 2",
        wolves.join(", ")
    );
    let bad = "rules.goals.fight.consider = []";
    assert_eq!(catches("charged_alone", &grass(14), &world, bad, 30).text, "Ada charged 3 enemies alone.");
}

#[test]
fn keeping_to_a_post_while_a_comrade_is_mauled_is_looking_on() {
    let world = "npcs = [{ name = 'Ada', at = [1, 1], roles = ['guard'] }, { name = 'Bo', at = [7, 1] },
        { name = 'Wolf', at = [8, 1], type = 'wolf', team = 'wolves' }]; orders = [{ do = 'steer', npc = 'Bo' }]";
    let bad = "rules.roles.guard.add_goals = ['stand_fast'];
        rules.goals.stand_fast = { group = 'danger', braves_danger = true, weight = 3, steps = ['wait:200'] }";
    assert_eq!(catches("looked_on", &grass(14), world, bad, 60).text, "Ada looked on while Bo took 4 blows.");
}

#[test]
fn giving_up_halfway_for_no_reason_is_turning_back() {
    let world = "npcs = [{ name = 'Ada', at = [1, 1], roles = ['gatherer'], knows = 'all' }];
        objects = [{ kind = 'chest', at = [0, 0] }, { kind = 'hearth', at = [0, 2] }];
        orders = [{ do = 'stock', item = 'stone', count = 6 }]";
    let bad = "[rules.goals.dash_home]; target.object = 'hearth'; within = 99; steps = ['go:target'];
        consider = [{ input = 'target.distance', range = [30, 31] }]; interval = 5;
        [rules.roles.adulthood]; add_goals = ['dash_home']";
    assert_eq!(catches("turned_back", &(grass(80) + "o"), world, bad, 300).goal.unwrap(), "gather");
}

#[test]
fn a_goal_that_is_over_at_once_spins() {
    let bad = "rules.goals.fidget = { weight = 0.7, steps = ['say:Hm.'] }; rules.roles.adulthood.add_goals = ['fidget']";
    let blunder = catches("spinning", "...", "npcs = [{ name = 'Ada', at = [0, 1] }]", bad, 200);
    assert_eq!(blunder.goal.unwrap(), "fidget");
}

#[test]
fn a_long_trip_for_one_stone_is_a_small_load() {
    let world = "npcs = [{ name = 'Ada', at = [1, 1], roles = ['gatherer'], knows = 'all' }];
        objects = [{ kind = 'chest', at = [0, 0] }, { kind = 'hearth', at = [45, 0] }];
        orders = [{ do = 'stock', item = 'stone', count = 6 }]";
    let bad = "rules.objects.boulder.harvest.count = 1;
        rules.goals.gather.steps = ['go:source', 'harvest', { do = 'find', target.object = 'hearth' }, 'go:target',
            { do = 'find', target.object = 'chest' }, 'go:target', 'put']";
    let blunder = catches("small_load", &("....o".to_owned() + &grass(45)), world, bad, 400);
    assert!(blunder.text.ends_with("steps to bring home 1 stone."), "{}", blunder.text);
}

#[test]
fn taking_a_log_for_a_walk_is_carrying_in_circles() {
    let world = "npcs = [{ name = 'Ada', at = [0, 1], roles = ['hauler'] }];
        objects = [{ kind = 'chest', at = [2, 1], holds.wood = 9 }]";
    let bad = "rules.roles.adulthood.add_goals = ['hoard'];
        rules.goals.hoard = { target.item = 'wood', cooldown = 200, steps = ['go:target', 'take', 'wait:20'] }";
    catches("carried_in_circles", &grass(6), world, bad, 300);
}

#[test]
fn lying_down_in_sight_of_a_free_bed_is_sleeping_rough() {
    let world =
        "npcs = [{ name = 'Ada', at = [0, 1], motives.rest = 3 }]; objects = [{ kind = 'bed', at = [9, 1] }]";
    let blunder = catches("slept_rough", &grass(10), world, "rules.goals.sleep.within = 2", 30);
    assert_eq!(blunder.text, "Ada slept on the ground, 9 steps from a free bed.");
}

#[test]
fn loitering_while_wood_is_wanted_is_standing_idle_beside_work() {
    let world = "npcs = [{ name = 'Ada', at = [0, 1], roles = ['gatherer'] }]; objects = [{ kind = 'chest', at = [2, 1] }];
        orders = [{ do = 'stock', item = 'wood', count = 6 }]";
    let bad = "rules.goals.gather.weight = 0; rules.goals.stroll.weight = 0";
    assert_eq!(catches("idle_beside_work", ".....T", world, bad, 300).goal.unwrap(), "gather");
}

#[test]
fn watching_changes_nothing_and_the_first_week_has_next_to_no_blunders() {
    let [mut watched, mut unwatched] = [1, 1].map(|seed| bundled("long-winter", seed));
    [&mut watched, &mut unwatched].into_iter().for_each(|sim| order(sim, "do = 'steward'").unwrap());
    let blunders = audited(&mut watched, 10_000);
    run(&mut unwatched, 10_000);
    assert_eq!(watched.hash(), unwatched.hash());
    assert!(blunders.len() <= 2, "{blunders:#?}");
}

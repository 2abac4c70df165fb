//! What the base rules promise, whoever the colonist is.

use super::determinism::busy_meadow;
use crate::base::TICKS_PER_DAY;
use crate::testing::{load, plain_meadow, run};
use crate::utility::Tier;
use crate::world::NpcId;

fn every_trait() -> Vec<String> {
    plain_meadow(1).world().rules.names.traits.all().map(str::to_owned).collect()
}

#[test]
fn work_and_leisure_stay_below_urgent_at_any_priority() {
    let objects = ["hearth", "keg", "easel", "well", "chest"]
        .iter()
        .zip(3..)
        .map(|(kind, x)| format!("{{ kind = '{kind}', at = [{x}, 0] }},"));
    let objects: String = objects.collect();
    for name in every_trait() {
        let mut sim = load(&format!(
            "map.rows = \"T*o.......\\n..........\\n..........\\n..........\"
            objects = [{objects} {{ kind = 'dice_table', at = [4, 2] }}, {{ kind = 'pile', at = [1, 2], holds = {{ wood = 9, berries = 9 }} }}]
            orders = [
              {{ do = 'build', kind = 'bed', at = [2, 2] }}, {{ do = 'prioritise', at = [2, 2], priority = 'high' }},
              {{ do = 'stock', item = 'stone', count = 50, priority = 'high' }}, {{ do = 'stock', item = 'meal', count = 50, priority = 'high' }},
            ]
            [[npcs]]
            name = 'Ada'
            at = [3, 1]
            traits = {{ {name} = 3 }}
            roles = {{ gatherer = 'high', hauler = 'high', builder = 'high', cook = 'high', scout = 'high' }}
            motives = {{ fun = 0, company = 0 }}
            stats = {{ intoxication = 90 }}
            carries = {{ stone = 1 }}
            [[npcs]]
            name = 'Bo'
            at = [4, 1]
            motives = {{ fun = 0, company = 0 }}
            [rules.times.night]
            hours = [6, 6.5]"
        ));
        for _ in 0..60 {
            sim.step();
            let candidates = sim.explain_now(NpcId::default()).unwrap().candidates;
            let urgent = candidates
                .iter()
                .find(|candidate| candidate.group != "needs" && candidate.tier == Some(Tier::Urgent));
            assert_eq!(urgent, None, "for someone {name}");
        }
    }
}

#[test]
fn distance_alone_never_makes_a_fatal_need_less_than_urgent_nor_hides_work() {
    let cases = [
        ("food = 3", "{ kind = 'bush', at = [1999, 0] }", "eat", Tier::Urgent),
        ("water = 3", "{ kind = 'well', at = [1999, 0] }", "drink", Tier::Urgent),
        ("fun = 100", "{ kind = 'boulder', at = [1999, 0] }", "gather", Tier::Normal),
    ];
    for name in every_trait() {
        for (motive, object, goal, tier) in cases {
            let mut sim = load(&format!(
                "map.rows = '{}'\nobjects = [{object}]\norders = [{{ do = 'stock', item = 'stone', count = 5 }}]
                npcs = [{{ name = 'Ada', at = [0, 0], roles = ['gatherer'], traits = ['{name}'], motives = {{ {motive} }} }}]",
                ".".repeat(2000)
            ));
            sim.step();
            let decision = sim.explain(NpcId::default(), 1).unwrap();
            let candidate = decision.candidates.iter().find(|candidate| candidate.goal == goal).unwrap();
            assert!(
                candidate.tier == Some(tier) && candidate.chance > 0.0,
                "for someone {name}: {candidate:?}"
            );
        }
    }
}

#[test]
fn a_healthy_colony_wastes_under_one_goal_in_twenty() {
    for seed in 1..=6 {
        let mut sim = busy_meadow(seed);
        run(&mut sim, 5 * TICKS_PER_DAY);
        let effort = sim.effort();
        assert!(effort.wasted < 0.05 && effort.goals_started > 300, "seed {seed}: {effort:?}");
        let mut deaths = sim
            .world()
            .state
            .npcs
            .everyone()
            .map(|(_, npc)| npc)
            .filter(|npc| npc.errand.is_none())
            .filter_map(|npc| npc.cause_of_death());
        assert!(deaths.all(|cause| cause == "wolf bites"), "seed {seed}");
    }
}

//! A decision's trace adds up, and is the same when it is recovered later.

use proptest::prelude::*;

use super::determinism::busy_meadow;
use crate::base::{Dice, Id, Pos, Rect, Stream};
use crate::inspect::{Explanation, Term};
use crate::sim::Sim;
use crate::systems::Watching;
use crate::testing::{bundled, drawn, load, near, random_map, run, seeded};
use crate::utility::{Reading, Response};
use crate::world::NpcId;

fn assert_sound(explanation: &Explanation) {
    for candidate in &explanation.candidates {
        assert!((candidate.chance > 0.0) != candidate.reason.is_some(), "{candidate:?}");
        let Some((base, score)) = candidate.base.zip(candidate.score) else { continue };
        assert!(
            base.is_finite()
                && base >= 0.0
                && score.is_finite()
                && (score >= 0.001 || (base, score) == (0.0, 0.0)),
            "{candidate:?}"
        );
        for it in &candidate.considerations {
            let response = Response { range: it.range, curve: it.curve.clone(), weight: it.weight };
            let Reading { normalized, curved, weighted, .. } = response.read(it.input);
            assert_eq!(
                (normalized, curved, weighted),
                (it.normalized, it.curved, it.weighted),
                "{candidate:?}"
            );
        }
        let term = |wanted: &str| {
            candidate.terms.iter().find_map(|(Term::Add { name, value } | Term::Multiply { name, value })| {
                (name == wanted).then_some(*value)
            })
        };
        let combined = candidate.combine.apply(candidate.considerations.iter().map(|it| it.weighted));
        near(term("considerations").unwrap_or(1.0), combined);
        for it in &candidate.effects {
            near(
                it.urgency,
                if it.level > it.threshold { 0.0 } else { it.curve.at((100.0 - it.level) / 100.0) },
            );
            assert_eq!(
                term(&it.on).unwrap_or(0.0),
                it.urgency * it.weight * it.seeming() * 0.01,
                "{candidate:?}"
            );
        }
        let total = candidate.terms.iter().fold(0.0, |total, term| term.applied_to(total));
        assert!((total - score).abs() <= 1e-3 * score.max(1.0), "{candidate:?}");
    }
    if explanation.chosen.is_some() {
        near(explanation.candidates.iter().map(|candidate| candidate.chance).sum(), 1.0);
    }
}

#[test]
fn every_trace_adds_up_and_equals_the_one_recovered_later() {
    for mut watched in [busy_meadow(1), bundled("tavern", 1)] {
        let mut unwatched = watched.clone();
        unwatched.keep_checkpoints();
        watched.watch(Watching::Everyone);
        for _ in 0..12 {
            for _ in 0..97 {
                watched.step();
                unwatched.step();
            }
            for npc in watched.world().state.npcs.everyone().map(|(id, _)| id) {
                let live = watched.explain(npc, 0).unwrap();
                assert_sound(&live);
                assert_eq!(unwatched.explain(npc, u32::MAX), Some(live));
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn scores_stay_in_bounds_whatever_numbers_the_rules_hold(
        n in prop::collection::vec(prop_oneof![Just(0.0), Just(1e6), Just(-1e6), Just(1e-30), -3.0..3.0f64], 12),
        shape in 0..9usize,
        method in 0..5usize,
    ) {
        let (shape, method) = (crate::utility::Shape::NAMED[shape].0, crate::utility::Method::NAMED[method].0);
        let curve = format!("{{ shape = '{shape}', slope = {:e}, exponent = {:e}, x_shift = {:e} }}", n[0], n[1], n[2]);
        let mut sim = load(&format!(
            "map.rows = '..T*.'
            npcs = [{{ name = 'Ada', at = [0, 0], motives = {{ fun = 20 }}, personality = {{ social = {:e} }}, incentives = {{ stroll = {:e} }} }}]
            [rules]
            choice = {{ method = '{method}', temperature = {:e} }}
            inputs.odd.ratio = ['motive:fun', {:e}, {:e}]
            motives.fun = {{ urgency = {curve}, weight = {:e} }}
            goals.stroll = {{ consider = [{{ input = 'odd', curve = {curve}, weight = {:e} }}], weight = {:e} }}
            objects.tree.offers.climb = {{ effects = [{{ on = 'fun', perceived = {:e} }}], distance = {:e} }}",
            n[3], n[4], n[5].abs().max(1e-30), n[6], n[7], n[8].abs(), n[9], n[10].abs(), n[11], n[0],
        ));
        sim.step();
        assert_sound(&sim.explain(NpcId::default(), 1).unwrap());
    }

    #[test]
    fn a_wild_thing_that_no_one_has_seen_or_heard_of_changes_no_decision(seed in any::<u64>(), ticks in 1..200u32) {
        let mut dice = Dice::new(seed, Stream::Terrain);
        let mut map = random_map(&mut dice, 70, 24, &format!("{}##T*o", ".".repeat(70)));
        map[12][2..5].fill('.');
        let play = |map: &[Vec<char>]| -> Sim {
            let npc = |name, x| format!("{{ name = '{name}', at = [{x}, 12], roles = ['gatherer', 'hauler'], motives = {{ food = 30, fun = 30 }} }}");
            let mut sim = load(&format!(
                "seed = {}\nnpcs = [{}, {}]\nobjects = [{{ kind = 'hearth', at = [4, 12] }}]
                orders = [{{ do = 'stock', item = 'food', count = 20 }}, {{ do = 'stock', item = 'stone', count = 20 }}]\n{}",
                seed >> 1, npc("Ada", 2), npc("Bo", 3), drawn(map),
            ));
            sim.watch(Watching::Everyone);
            run(&mut sim, ticks);
            sim
        };
        let mut without = play(&map);
        let is_known = |at: Pos| without.world().state.npcs.everyone().map(|(_, npc)| npc).any(|npc| npc.knowledge.map_belief.patch_at(at).is_some());
        let unknown: Vec<Pos> = Rect::whole(without.world().size()).tiles().filter(|&at| !is_known(at) && map[at.y as usize][at.x as usize] == '.').collect();
        // Plenty, and above all right at the edge of what is known.
        for at in unknown.iter().filter(|at| at.sides().any(|side| without.world().size().contains(side) && is_known(side)) || dice.below(9) == 0) {
            map[at.y as usize][at.x as usize] = ['*', 'o', 'T'][(at.x + at.y) as usize % 3];
        }
        let mut with = play(&map);
        prop_assert!(with.world().state.objects.iter().count() > without.world().state.objects.iter().count());
        prop_assert_eq!(with.take_events(), without.take_events());
        for npc in [0, 1].map(NpcId::from_index) {
            prop_assert_eq!(serde_json::json!(with.explain(npc, 0)), serde_json::json!(without.explain(npc, 0)));
        }
    }
}

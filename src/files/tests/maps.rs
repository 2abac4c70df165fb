use crate::base::{Rect, STRAIGHT};
use crate::testing::{bundled, load, run};
use crate::world::Reach;

#[test]
fn every_seed_gives_a_start_with_food_water_wood_and_stone_in_reach() {
    for seed in (0..60).chain([u64::from(u32::MAX), u64::MAX]) {
        let sim = bundled("meadow", seed);
        let (world, nav) = (sim.world(), &sim.scene().nav);
        let start = world.state.npcs.values().next().unwrap().at;
        let is_close = |at| {
            at != start
                && nav
                    .route(start, Reach::Beside(Rect::tile(at)))
                    .is_some_and(|route| route.effort <= u64::from(26 * 10 * STRAIGHT))
        };
        let around = || Rect::tile(start).grown(14).tiles();
        for kind in ["bush", "tree", "boulder"] {
            let of_kind = around().filter(|&at| {
                world.object_at(at).is_some_and(|(_, object)| world.rules.kinds[object.kind].name == kind)
            });
            assert!(of_kind.filter(|&at| is_close(at)).count() >= 5, "seed {seed} lacks a {kind}");
        }
        assert!(
            around().any(|at| world.rules.terrains[world.state.terrain[at]].name == "water" && is_close(at)),
            "seed {seed} lacks water"
        );
        assert!(world.state.npcs.values().all(|npc| nav.can_reach(start, Reach::Onto(npc.at))));
    }
}

#[test]
fn maps_of_any_small_size_can_be_generated() {
    for (width, height) in [(1, 1), (1, 40), (3, 2), (17, 16), (33, 5)] {
        let mut sim = load(&format!(
            "[map]\nsize = [{width}, {height}]\n[[npcs]]\nname = 'Ada'\nat = [{}, 0]",
            width - 1
        ));
        run(&mut sim, 100);
        assert_eq!(sim.verify(), Ok(()));
    }
}

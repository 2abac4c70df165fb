use crate::base::{Pos, Rect, STRAIGHT, Size};
use crate::testing::{load, plain_meadow, run};
use crate::world::Reach;

#[test]
fn every_seed_gives_a_start_with_food_water_wood_and_stone_in_reach() {
    for seed in (0..60).chain([u64::from(u32::MAX), u64::MAX]) {
        let sim = plain_meadow(seed);
        let (world, nav) = (sim.world(), &sim.scene().nav);
        let start = world.state.npcs.everyone().map(|(_, npc)| npc).next().unwrap().at;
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
        assert!(
            world
                .state
                .npcs
                .everyone()
                .map(|(_, npc)| npc)
                .all(|npc| nav.can_reach(start, Reach::Onto(npc.at)))
        );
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

#[test]
fn a_generated_map_has_dry_land_under_scripted_buildings_except_in_format_1() {
    let sites = |format: u32| {
        let sim = load(&format!(
            "format = {format}\nrepeat = [2, 1]\nmap.size = [60, 60]\nnpcs = [{{ name = 'Ada', at = [30, 30] }}]
            orders = [{{ do = 'build', kind = 'bed', at = [0, 0], to = [59, 9], filled = true }}]"
        ));
        let (world, area) = (sim.world(), Rect { at: Pos::new(0, 0), size: Size::new(120, 10) });
        area.tiles().filter(|&at| world.state.terrain[at] == world.rules.defaults.ground).count()
    };
    assert_eq!(sites(2), 1200);
    assert!(sites(1) < 1200);
}

#[test]
fn a_field_that_is_ordered_in_a_lake_of_the_town_can_be_reached() {
    let sim = crate::testing::bundled("town", 1);
    let (_, ada) = sim.world().living().next().unwrap();
    assert!(sim.scene().nav.can_reach(ada.at, Reach::Onto(Pos::new(288, 122))));
}

#[test]
fn a_repeated_world_has_everything_once_in_each_district() {
    let sim = crate::testing::load(
        "repeat = [3, 2]\nmap.rows = '.T..'\nnpcs = [{ name = 'Ada', at = [0, 0] }]
        objects = [{ kind = 'chest', at = [2, 0] }]\norders = [{ do = 'build', kind = 'bed', at = [3, 0] }]",
    );
    let report = sim.report();
    let names = std::collections::BTreeSet::from_iter(report.npcs.iter().map(|npc| &npc.name));
    assert_eq!((sim.world().size(), names.len()), (Size::new(12, 2), 6));
    assert_eq!((report.objects.len(), report.sites.len()), (12, 6));
    assert_eq!(report.npcs.last().map(|npc| npc.at), Some(Pos::new(8, 1)));
}

#[test]
fn town_and_metropolis_repeat_the_same_district_on_the_base_rules() {
    let district = |name| {
        let mut world: toml::Table = crate::files::bundled::world(name).unwrap().parse().unwrap();
        world.retain(|key, _| !["name", "about", "repeat"].contains(&key));
        world
    };
    assert!(district("town") == district("metropolis") && !district("town").contains_key("rules"));
}

#[test]
fn the_odd_row_is_blamed_even_if_it_is_the_first() {
    let error = crate::testing::refusal("map.rows = '''\n..\n....\n....\n'''");
    assert!(error.contains("this one is 2 tiles wide") && error.contains("test.toml:2:"), "{error}");
}

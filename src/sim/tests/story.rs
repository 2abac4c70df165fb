//! Whole games: that play decides them, and that a story in progress is state like any other.

use proptest::prelude::*;

use crate::base::{Dice, Rect, Stream, TICKS_PER_DAY, Tick};
use crate::files::{self, Setup};
use crate::inspect::Tally;
use crate::nav::Nav;
use crate::sim::Sim;
use crate::testing::{bundled, cases, drawn, load, order, random_map, run, seeded};
use crate::world::TeamId;

#[test]
fn the_long_winter_is_lost_untended_and_won_by_the_steward() {
    let mut tended = bundled("long-winter", 2);
    order(&mut tended, "do = 'steward'").unwrap();
    let [idle, tended] =
        [bundled("long-winter", 2), tended].map(|sim| Tally::of_run(sim, 40_000, None, |_| true));
    assert_eq!((idle.outcome, tended.outcome, tended.tick), ("lost", "won", 28_440));
}

#[test]
fn every_new_game_opens_with_its_size_and_its_winter() {
    for (world, (winter, people)) in Setup::WORLDS.into_iter().zip([(5, 5), (5, 6), (9, 6)]) {
        for ((size, difficulty), more) in
            Setup::SIZES.into_iter().cycle().zip(Setup::DIFFICULTIES).zip([-2, -2, 0, 2])
        {
            let opened = Setup { world, size, difficulty, ..Setup::usual(5) }.open().unwrap();
            let (made, rules) = (opened.sim.world(), &opened.sim.world().rules);
            assert_eq!(
                (made.size(), made.members(TeamId::PLAYER).count(), opened.warnings.len()),
                (size.1, people, 0)
            );
            assert_eq!(rules.calendar.seasons.values().last().unwrap().days as i32, winter + more);
        }
    }
    // The seeds take the four lands in turn, and a land may have a winter of its own.
    for seed in 4..8 {
        let (made, bundled) = (Setup::usual(seed).open().unwrap().sim, bundled("frontier", seed));
        let winter = |sim: &Sim| sim.world().rules.calendar.seasons.values().last().unwrap().days;
        assert_eq!((made.hash(), winter(&made)), (bundled.hash(), winter(&bundled)));
    }
}

#[test]
fn growth_is_counted_the_same_forward_and_backward() {
    let sim = load("map.rows = '.'");
    let (calendar, mut dice) = (&sim.world().rules.calendar, Dice::new(1, Stream::Story));
    for _ in 0..2000 {
        let (from, ticks) = (Tick(dice.below(70 * TICKS_PER_DAY)), 1 + dice.below(30 * TICKS_PER_DAY));
        let due = calendar.after_growing(from, ticks);
        assert!(
            calendar.growth_between(from, due) >= ticks
                && calendar.growth_between(from, Tick(due.0 - 1)) < ticks
        );
    }
    assert_eq!(calendar.growth_between(Tick(0), Tick(20 * TICKS_PER_DAY)), 15 * TICKS_PER_DAY);
}

#[test]
fn the_records_and_the_chronicle_stay_bounded_and_keep_what_matters() {
    let mut world = load("map.rows = '.'").world().clone();
    world.write_down("The founding".to_owned(), true);
    for tick in (120..1_000_000).step_by(120) {
        world.write_down(tick.to_string(), false);
        if world.state.story.records.is_due(Tick(tick)) {
            world.state.story.records.add(vec![("tick".to_owned(), tick as f32)]);
        }
    }
    let (records, chronicle) = (&world.state.story.records, &world.state.story.chronicle);
    assert!(
        records.series[0]
            .1
            .iter()
            .zip(0..)
            .all(|(&reading, place)| reading == (place * records.every) as f32)
    );
    assert_eq!((records.taken, chronicle.len(), chronicle[0].text.as_str()), (261, 400, "The founding"));
}

/// A small map on which a whole year passes in four days, and something happens every few hours.
fn eventful(dice: &mut Dice) -> Sim {
    let mut map = random_map(dice, 34, 22, "..............................#~TT*o");
    (9..13).for_each(|y| map[y][14..21].fill('.'));
    let person = |number| {
        format!(
            "{{ name = 'n{number}', at = [{}, 10], roles = ['gatherer', 'hauler', 'builder'], carries.spear = {} }},",
            14 + number,
            number % 2
        )
    };
    let incidents = ["wolves", "raid", "blizzard", "blight", "newcomer", "birth", "pedlar"];
    load(&format!(
        "seed = {}\nnpcs = [{}]\nobjects = [{{ kind = 'hearth', at = [16, 11] }}, {{ kind = 'chest', at = [19, 11], holds = {{ meal = 40, stone = 40, wood = 20 }} }}]
        orders = [{{ do = 'steward' }}]\n{}[rules]\nseasons = {{ spring.days = 1, summer.days = 1, autumn.days = 1, winter.days = 1 }}
        story = {{ incidents = {incidents:?}, calm = 200, every = 300 }}\nages = {{ baby.lasts = 500, child.lasts = 500 }}\nbonds.friend.opinion = 5\n{}",
        dice.below(1000),
        String::from_iter((0..5).map(person)),
        drawn(&map),
        String::from_iter(incidents.map(|name| format!("incidents.{name} = {{ cooldown = 900, consider = [] }}\n"))),
    ))
}

proptest! {
    #![proptest_config(seeded(cases(6)))]

    #[test]
    fn an_eventful_year_keeps_every_invariant_and_survives_saving_at_any_moment(seed in any::<u64>().no_shrink()) {
        let (mut dice, folder) = (Dice::new(seed, Stream::Terrain), tempfile::tempdir().unwrap());
        let (mut sim, path) = (eventful(&mut dice), folder.path().join("game.save"));
        for _ in 0..5 {
            files::save(&sim, &path).unwrap();
            let (mut loaded, ticks) = (files::open(&path, None).unwrap(), 1000 + dice.below(500));
            prop_assert!(loaded.warnings.is_empty());
            for _ in 0..ticks {
                sim.step();
                prop_assert_eq!(sim.verify(), Ok(()), "at {}", sim.now().0);
            }
            run(&mut loaded.sim, ticks);
            prop_assert_eq!(loaded.sim.hash(), sim.hash());
        }
        prop_assert!(sim.world().state.npcs.len() > 5 && sim.world().state.story.happened.len() > 1);
        prop_assert_eq!(sim.replay().unwrap().hash(), sim.hash());
    }

    #[test]
    fn rooms_and_auras_kept_up_as_things_change_are_those_worked_out_afresh(seed in any::<u64>().no_shrink()) {
        let mut dice = Dice::new(seed, Stream::Terrain);
        let lamps = "[rules.objects.door]\naura = { tags = ['place.fine'], tiles = 8 }";
 let mut sim = load(&(drawn(&random_map(&mut dice, 70, 14, "....##")) + if seed % 2 == 0 { lamps } else { "" }));
        let mut indoors = 0;
        for _ in 0..400 {
            let (at, kind) = (format!("at = [{}, {}]", dice.below(70), dice.below(14)), dice.pick(&["wall", "wall", "door", "hearth", "statue"]).unwrap());
            order(&mut sim, &if dice.below(4) == 0 { format!("do = 'remove'; {at}") } else { format!("do = 'place'; kind = '{kind}'; {at}") }).ok();
            let (kept, fresh, rules) = (&sim.scene().nav.places, Nav::new(sim.world()).places, &sim.world().rules);
            for at in Rect::whole(sim.world().size()).tiles() {
                prop_assert_eq!(kept.tags(at, rules), fresh.tags(at, rules), "at {}", at);
                indoors += usize::from(kept.is_indoors(at));
            }
        }
        prop_assert!(indoors > 10_000);
    }
}

#[test]
fn a_world_with_no_people_does_not_meet_every_objective() {
    let mut sim = load(
        "map.rows = '.'
         rules.objectives.crowd = { text = 'Grow', outcome = 'won', requires = [{ input = 'colony.people', at_least = 9 }] }",
    );
    run(&mut sim, 20);
    assert!(sim.world().state.story.result.is_none());
}

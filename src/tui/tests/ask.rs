use super::Bench;
use crate::testing::{load, run};

fn airless(ticks: u32) -> Bench {
    let mut sim = load(
        "base = 'blank'\nmap.rows = '''\n.........\n.........\n.........\n.........\n.........\n.........\n.........\n'''
        npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }]
        [rules]
        motives.air = { rate = -0.25, fatal_after = 30, death = 'suffocation' }
        types.crew.motives = ['air']
        story.charts = { air = 'colony.mean:air' }
        objects.scrubber = { build = {}, offers.breathe = { duration = 10, effects = [{ on = 'air', rate = 10, perceived = 100 }] } }
        objectives.gone = { text = 'Everyone is dead.', outcome = 'lost', requires = [{ input = 'colony.people', at_most = 0 }] }",
    );
    run(&mut sim, 1);
    let mut bench = Bench::new(sim, 80, 24);
    bench.run(ticks);
    bench
}

#[test]
fn a_lost_game_offers_its_postmortem_and_one_key_plays_on_with_the_remedy() {
    let mut bench = airless(440);
    insta::assert_snapshot!("postmortem", bench.shows("holds a post-mortem").press("Y").screen());
    bench.press("↓ Enter").shows("Y returns to the post-mortem");
    assert!(bench.frame().now < bench.frame().status.present);
    bench.press("Y Enter").shows("Playing on with a scrubber").run(1000);
    assert_eq!(bench.game.shown().world().living().count(), 1);
}

#[test]
fn asking_changes_nothing_and_an_order_is_given_only_at_the_second_press() {
    let mut bench = airless(100);
    let hash = bench.hash();
    insta::assert_snapshot!("forecast", bench.press("Y").screen());
    bench.press("Enter").shows("With it").press("→").shows("By person").press("→").shows("► A scrubber at");
    assert_eq!(bench.hash(), hash);
    bench.press("← ← Enter");
    assert!(bench.frame().has_steward);
}

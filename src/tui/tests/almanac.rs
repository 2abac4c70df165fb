use super::Bench;
use crate::testing::{bundled, load};
use crate::view::{Topic, article};

const BAKERY: &str = "
format = 2
map.rows = '....'
npcs = [{ name = 'Ada', at = [0, 0] }]
[rules]
items.acorn = { about = 'Bitter.', spoils = 4320 }
items.acorn_cake = { effects.food = 30, tags = ['food'] }
objects.a_griddle = { glyph = 'g', about = 'Hot iron.', build = { materials.stone = 2, work = 30 } }
recipes.acorn_cake = { at = 'a_griddle', materials.acorn = 3, makes.acorn_cake = 1, work = 20 }";

#[test]
fn a_worlds_own_things_have_pages_that_lead_to_each_other() {
    let mut bench = Bench::new(load(BAKERY), 80, 24);
    bench.press("I").shows("Hot iron.").shows("2 stone").shows("30 min of work").shows("from 3 acorn");
    bench.press("Enter ↓ ↓ Enter").shows("Acorn cake").shows("food +30");
    bench
        .press("Esc")
        .shows("Hot iron.")
        .press("Esc →")
        .shows("Bitter.")
        .shows("about 3 days")
        .shows("Made into");
}

#[test]
fn the_search_finds_a_page() {
    let mut bench = Bench::new(load(BAKERY), 80, 24);
    bench.press(": a l m a n a c Space b i t t e r Enter").shows("Almanac").shows("about 3 days");
    bench.press("Esc : b a d l y Space h u r t Enter").shows("health is under 35");
}

#[test]
fn everything_in_the_main_game_is_described_and_every_item_has_a_source() {
    let rules = &bundled("frontier", 1).world().rules.clone();
    let is_lacking = |&topic: &Topic| {
        let is_source = |label: &str| ["Comes from", "Recipe", "Sold by"].contains(&label);
        let has_source = article(topic, rules).facts.iter().any(|fact| is_source(fact.label));
        let is_blank = topic.about(rules).is_empty() && !matches!(topic, Topic::Condition(_));
        is_blank || matches!(topic, Topic::Item(_)) && !has_source
    };
    assert_eq!(Vec::from_iter(Topic::all(rules).filter(is_lacking).map(|it| it.name(rules))), [""; 0]);
}

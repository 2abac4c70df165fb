//! The tutorial, the story page, alerts and the ending.

use super::Bench;
use crate::testing::{bundled, load, order, run};

#[test]
fn the_tutorial_is_won_by_doing_what_each_lesson_says_in_under_five_minutes() {
    let mut bench = Bench::new(bundled("tutorial", 4), 80, 24);
    let wait_for = |bench: &mut Bench, lesson: &str| {
        while !bench.screen().contains(lesson) && bench.frame().now.0 < 1400 {
            bench.run(10);
        }
        bench.shows(lesson);
    };
    bench.shows("You say what the colony wants").hides("Colonists").hides("scores");
    bench
        .press("b")
        .shows("You say what")
        .press("Enter Enter")
        .shows("to let time run")
        .press("Esc")
        .shows("Colonists");
    wait_for(&mut bench, "type 10 as the target");
    bench.press("t 1 0 Enter Esc").shows("call for a room");
    bench.press("R Enter → → → → ↓ ↓ ↓ Enter").shows("order a bed inside").press("b Enter Enter Esc");
    wait_for(&mut bench, "A wolf!");
    bench.run(5).shows("A wolf!").press("a").shows("There is howling").press("!").shows("SHELTER");
    wait_for(&mut bench, "until the wolf gives up");
    wait_for(&mut bench, "It has had enough");
    wait_for(bench.press("!"), "opens your goals");
    bench.press("C").shows("Order a bed").press("Esc");
    wait_for(&mut bench, "Why is Ada leaving?");
    bench.shows("Scores").press("e").shows("As decided").shows("Ada is getting something to eat");
    bench.press("Esc").shows("You have won").shows("Ada, Bram and Cleo").shows("Q start screen");
}

#[test]
fn a_fast_tutorial_stops_after_a_lesson_and_one_at_normal_speed_runs_on() {
    let stops = |keys: &str| {
        let mut bench = Bench::new(bundled("tutorial", 4), 80, 24);
        bench.press("b Enter Enter Esc").press(keys).run_until_paused(300).screen().contains("That is done.")
    };
    assert_eq!(["Esc", "+ +"].map(stops), [false, true]);
}

#[test]
fn the_lesson_about_the_wolf_does_not_outlast_the_wolf() {
    let mut bench = Bench::new(bundled("tutorial", 4), 80, 24);
    bench
        .press("b Enter Enter Esc")
        .run(90)
        .press("t 1 0 Enter Esc R Enter → → → → ↓ ↓ ↓ Enter b Enter Enter Esc");
    while !bench.screen().contains("A wolf!") {
        assert!(bench.run(10).frame().now.0 < 1400);
    }
    bench.run(300).hides("A wolf!").shows("opens your goals");
}

#[test]
fn each_leaf_of_the_annals_and_the_legend() {
    let mut sim = bundled("long-winter", 1);
    order(&mut sim, "do = 'steward'").unwrap();
    run(&mut sim, 3300);
    let mut bench = Bench::new(sim, 80, 24);
    for (name, keys) in
        [("goals", "C"), ("chronicle", "→"), ("charts", "→"), ("steward", "→"), ("look", "Esc /")]
    {
        insta::assert_snapshot!(name, bench.press(keys).screen());
    }
    bench.press("Esc i").shows("heading for").shows("-12 gloomy");
    assert!(!bench.press("Esc S").frame().has_steward);
}

#[test]
fn a_lost_game_stops_and_says_what_happened_and_why() {
    let world = "map.rows = '...~'\nnpcs = [{ name = 'Ada', at = [0, 0], carries.berries = 1, motives.food = 30 }]\n[rules]\nmotives.food = { rate = -0.2, fatal_after = 300 }
        objectives.bed = { text = 'Build a bed', requires = [{ input = 'colony.built:bed', at_least = 1 }] }
        objectives.end = { text = 'Live', outcome = 'lost', tale = 'All is quiet.', requires = [{ input = 'colony.people', at_most = 0 }] }";
    let mut bench = Bench::new(load(world), 80, 24);
    bench.run_until_paused(2000).shows("Ada will die of starvation");
    insta::assert_snapshot!("ending", bench.run_until_paused(2000).run_until_paused(20).screen());
    bench
        .shows("Died of starvation: Ada.")
        .shows("people 0")
        .shows("none from day 1 on")
        .shows("Left undone: build a bed.")
        .press("C")
        .shows("failed on day 1");
}

#[test]
fn a_wolf_slows_the_game_can_be_inspected_and_is_not_there_in_the_past() {
    let without_lessons = crate::files::bundled_world("tutorial").unwrap().split("[rules.objectives").next();
    let mut sim = load(without_lessons.unwrap());
    order(&mut sim, "do = 'incident'; incident = 'lone_wolf'").unwrap();
    let mut bench = Bench::new(sim, 140, 42);
    bench
        .press("+ + +")
        .shows("20×")
        .run(65)
        .shows(" 1× ")
        .shows("A lone wolf came")
        .press("[")
        .shows("Wolf 1's scores");
    bench.press("e").shows("Wolf 1 is prowling").press("Esc r H");
    assert!(bench.frame().now.0 < 60 && !bench.screen().contains("Wolf 1"));
    bench.press("↑ ↓ e 2 3 → Esc i Esc n").press("B").run(80).shows("Wolf 1");
    assert_eq!(bench.press("Esc ]").run(200).frame().npcs.ids.len(), 3);
}

#[test]
fn a_question_pauses_the_game_and_only_its_number_answers_it() {
    let mut bench =
        Bench::new(crate::files::open("worlds/cookbook/dilemma.toml".as_ref(), None).unwrap().sim, 80, 24);
    bench.run_until_paused(200).press("Enter").shows("A stranger at the gate");
    bench.press("Esc").shows("DECIDE").press("D 1").hides("DECIDE");
    assert!(bench.frame().questions.is_empty());
}

#[test]
fn a_question_that_has_run_out_closes_its_window() {
    let mut bench =
        Bench::new(crate::files::open("worlds/cookbook/dilemma.toml".as_ref(), None).unwrap().sim, 80, 24);
    let wait = bench.run_until_paused(200).shows("With no answer").frame().questions[0].ticks_left;
    bench.run(wait + 2).hides("With no answer").shows("Colonists");
}

#[test]
fn a_typed_number_is_sold_at_an_open_market() {
    let world = "map.rows = '....'\nnpcs = [{ name = 'Ada', at = [0, 0] }]\nobjects = [{ kind = 'chest', at = [2, 0], holds.wood = 30 }]
        [rules]
        items = { silver.price = 1, wood.price = 1 }
        markets.fair = { money = 'silver', buys.wood = 1, sells.stone = 1, margin = 0 }";
    let mut bench = Bench::new(load(world), 80, 24);
    bench.shows("TRADE").press("T").shows("The colony has 0").press("1 2");
    insta::assert_snapshot!("trade", bench.screen());
    bench.press("Enter").shows("The colony has 11");
}

#[test]
fn a_sale_in_one_row_pays_for_a_purchase_in_another() {
    let world = "map.rows = '....'\nnpcs = [{ name = 'Ada', at = [0, 0] }]\nobjects = [{ kind = 'chest', at = [2, 0], holds.wood = 30 }]
        [rules]
        items = { silver.price = 1, wood.price = 1, stone.price = 2 }
        markets.fair = { money = 'silver', buys.wood = 1, sells.stone = 1, margin = 0 }";
    let mut bench = Bench::new(load(world), 80, 24);
    bench.press("T 1 2 ↓ 3").shows("sell 12 for 11").shows("buy 3 for 7").shows("will have 4");
    bench.press("Enter").shows("The colony has 4").hides("sell 12");
}

#[test]
fn a_hint_is_shown_when_it_first_matters_and_is_not_a_goal() {
    let world = "map.rows = '....'\nnpcs = [{ name = 'Ada', at = [0, 0] }]
        rules.objectives.tip = { hint = true, text = 'Mind the gap.', requires = [{ input = 'hour', at_least = 7 }] }";
    let mut bench = Bench::new(load(world), 140, 42);
    bench
        .hides("Mind the gap")
        .run(90)
        .shows("Mind the gap")
        .run(300)
        .hides("Mind the gap")
        .press("C")
        .hides("Mind the gap");
}

#[test]
fn the_game_pauses_for_the_warning_of_an_incident_that_asks_for_it() {
    let world = "map.rows = '....'\nnpcs = [{ name = 'Ada', at = [0, 0] }]
        [rules]
        story.schedule = { mild = 10, grave = 30 }
        incidents.mild = { warning = 'It may rain.', notice = 90 }
        incidents.grave = { warning = 'The dam is cracking.', notice = 90, pauses = true }";
    Bench::new(load(world), 140, 42).run_until_paused(60).shows("The dam is cracking. Paused");
}

#[test]
fn the_same_news_pauses_the_game_once_a_day_and_visitors_only_if_that_is_wanted() {
    let world = "map.rows = '........'\nnpcs = [{ name = 'Ada', at = [4, 0] }]
        orders = [{ do = 'incident', incident = 'crisis', tick = 5 }, { do = 'incident', incident = 'crisis', tick = 20 }, { do = 'incident', incident = 'fair', tick = 40 }]
        [rules]
        incidents.crisis.pauses = true
        incidents.fair = { pauses = true, arrive = { type = 'human', team = 'pedlars', peaceful = true, stays = 50 } }";
    let pauses = |visitors| {
        let mut bench = Bench::new(load(world), 140, 42);
        bench
            .game
            .handle(crate::game::Request::PauseFor(crate::game::PauseFor { visitors, ..Default::default() }));
        [(); 2].map(|()| bench.run_until_paused(100).frame().now.0 / 10)
    };
    assert_eq!([pauses(true), pauses(false)], [[0, 4], [0, 10]]);
}

#[test]
fn a_world_with_no_goals_says_when_its_last_colonist_has_died() {
    let world = "map.rows = '....'\nnpcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [1, 0] }]
        orders = [{ do = 'kill', npc = 'Ada', tick = 5 }, { do = 'kill', npc = 'Bo', tick = 9 }]";
    let mut bench = Bench::new(load(world), 140, 42);
    bench.run_until_paused(20).hides("The colony is gone");
    bench.run_until_paused(20).shows("The colony is gone: Bo, its last");
}

#[test]
fn a_deadline_is_counted_down_on_the_map_with_what_is_still_lacking() {
    let mut sim = load(
        "map.rows = '......'
        npcs = [{ name = 'Ada', at = [0, 0], carries = { wood = 3 } }]
        [rules.incidents.tithe]
        notice = 4320
        then = [{ do = 'lose', items = 'wood', times = 5 }]
        deadline.text = 'The tithe'
        deadline.about = 'The abbot wants logs.'
        deadline.requires = [{ about = 'logs', input = 'stock:wood', at_least = 5 }]",
    );
    order(&mut sim, "do = 'incident'\nincident = 'tithe'").unwrap();
    let mut bench = Bench::new(sim, 80, 24);
    bench.run(2).shows("The tithe in 3 days: logs 3/5").click_on("The tithe").shows("The abbot wants logs.");
}

#[test]
fn a_question_shows_who_it_is_about_and_a_price_that_has_grown() {
    let mut sim = load(
        "map.rows = '......'
        npcs = [{ name = 'Ada', at = [0, 0], carries = { wood = 5 } }, { name = 'Bo', at = [1, 0] }]
        [rules.incidents.caller]
        then = [
          { do = 'bring', type = 'human', to = 'colony', as = 'guest', name = ['Ulf'], stats = { building = 60 } },
          'ask:caller',
        ]
        [rules.questions.caller]
        title = 'A caller'
        text = '{other} is cold.'
        default = 'no'
        options.no = { text = 'Refuse' }
        options.yes = { text = 'Help', then = [{ do = 'exchange', who = 'colony', gives = { wood = 2 }, times = 'colony.people' }] }",
    );
    order(&mut sim, "do = 'incident'\nincident = 'caller'").unwrap();
    let mut bench = Bench::new(sim, 80, 24);
    bench
        .run(2)
        .press("D")
        .shows("Ulf is cold.")
        .shows("Skills: building 60")
        .shows("It costs 4 wood, of the colony's 5.");
}

#[test]
fn a_rumour_can_be_followed_from_an_opinion_to_the_moment_that_it_was_made_up() {
    let people = "npcs = [
        { name = 'Di', at = [8, 0], type = 'folk' },
        { name = 'Ada', at = [0, 0], type = 'folk', roles = ['rambler'] },
        { name = 'Bo', at = [6, 0], type = 'folk', roles = ['liar', 'teller'] }]";
    let mut sim = load(&format!("{people}\n{}", include_str!("../../sim/tests/society.toml")));
    run(&mut sim, 300);
    let mut bench = Bench::new(sim, 80, 24);
    insta::assert_snapshot!("ties", bench.press("P →").screen());
    bench.press("Enter").shows("Bo told Di that Ada stole.").shows("It began with Bo, who says");
    bench
        .press("Esc")
        .shows("Bo says so.")
        .press("Enter ↓ ↓ Enter")
        .shows("It never happened. Bo made it up");
    assert_eq!(bench.frame().now.0, 1);
}

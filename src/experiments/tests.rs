//! Tests of the experiments.

use super::*;
use crate::base::Tick;
use crate::sim::Sim;
use crate::testing::{load, order, run};

const FIELD: &str = "map.rows = '''\n............\n............\n............\n............\n............\n............\n............\n............\n'''";

fn on_a_field(rest: &str) -> Sim {
    let mut sim = load(&format!("{FIELD}\n{rest}"));
    sim.keep_checkpoints();
    sim
}

fn forecast(sim: &Sim, days: u32, weighed: Option<Course>) -> Forecast {
    Forecast::of(sim, &ForecastPlan { days, futures: 4, weighed }, &Progress::default(), None).unwrap()
}

fn postmortem(sim: &Sim, name: &str) -> Result<Postmortem, String> {
    Postmortem::of(sim, Mishap::Gone(sim.scene().npc_named(name)?), &Progress::default(), |_| {})
}

/// A world whose need, building and job are all its own.
const MOON: &str = "base = 'blank'
    npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }]
    [rules.motives.air]
    rate = -0.25
    fatal_after = 30
    death = 'suffocation'
    [rules.types.crew]
    motives = ['air']
    [rules.objects.scrubber]
    build = {}
    offers.breathe = { duration = 10, effects = [{ on = 'air', rate = 10, perceived = 100 }] }";

#[test]
fn a_postmortem_finds_a_remedy_in_a_world_s_own_rules_and_it_works_as_written() {
    let mut sim = on_a_field(MOON);
    run(&mut sim, 600);
    let (hash, found) = (sim.hash(), postmortem(&sim, "Ada").unwrap());
    let chain = Vec::from_iter(found.chain.iter().map(|link| &link.text[..]));
    assert!(
        chain.iter().any(|it| it.contains("never set out to breathe") && it.contains("knows of no scrubber")),
        "{chain:?}"
    );
    assert!(chain.contains(&"For air, the colony had no scrubbers."), "{chain:?}");
    assert_eq!(chain.last(), Some(&"Ada died of suffocation."));
    assert!(
        found.gist.starts_with("Ada died of suffocation. Ada never set out to breathe."),
        "{}",
        found.gist
    );
    let best = &found.remedies[0];
    assert!(
        best.text.starts_with("With a scrubber at")
            && best.text.ends_with("Ada lives in 16 of 16 reruns; without it, in 0."),
        "{}",
        best.text
    );
    assert!(found.outlook.ends_with("Ada is still alive on day 5."), "{}", found.outlook);
    let mut mended = on_a_field(&format!("{MOON}\n[[orders]]\ntick = {}\n{}", best.tick.0, best.orders[0]));
    run(&mut mended, 2000);
    assert_eq!((mended.world().living().count(), sim.hash()), (1, hash));
}

#[test]
fn the_postmortem_of_a_lost_game_names_the_attack_that_began_the_decline() {
    let mut sim = on_a_field(
        "npcs = [{ name = 'Ada', at = [0, 0], type = 'crew' }, { name = 'Bo', at = [1, 0], type = 'crew' }]
        orders = [{ do = 'incident', incident = 'boarding', tick = 5 }, { do = 'kill', npc = 'Ada', tick = 50 }, { do = 'kill', npc = 'Bo', tick = 3000 }]
        [rules]
        types = { crew.glyph = 'c', pirate.glyph = 'p' }
        incidents.boarding.arrive = { type = 'pirate', team = 'pirates' }
        objectives.end = { text = 'Live', outcome = 'lost', requires = [{ input = 'colony.people', at_most = 0 }] }",
    );
    run(&mut sim, 3100);
    let found = Postmortem::of(&sim, Mishap::Loss, &Progress::default(), |_| ()).unwrap();
    let attack = "Within a day of the boarding of day 1, the colony lost Ada.";
    assert_eq!(found.gist, format!("{attack} From day 1 to the end, 2 died of misadventure."));
    assert_eq!(found.chain[0].text, attack);
}

#[test]
fn a_postmortem_dates_a_need_that_was_always_empty_from_the_start() {
    let mut sim = on_a_field(&MOON.replace("type = 'crew'", "type = 'crew', motives.air = 0"));
    run(&mut sim, 60);
    let chain = postmortem(&sim, "Ada").unwrap().chain;
    let emptied = chain.iter().find(|link| link.text.contains("down to nothing")).unwrap();
    assert_eq!(emptied.tick.0, 1);
}

#[test]
fn a_postmortem_says_when_no_one_came_to_someone_who_bled_to_death() {
    let why = |others: &str| {
        let mut sim = on_a_field(&format!(
            "npcs = [{{ name = 'Ada', at = [1, 1], stats.health = 10 }}, {others}]
            [rules]
            goals = {{ recuperate.weight = 0, gaze = {{ doing = 'gazing', steps = ['wait:9'] }} }}
            roles.gazer.goals = ['gaze']
            types.dreamer = {{ animal = false, roles = ['gazer'] }}"
        ));
        run(&mut sim, 900);
        let chain = postmortem(&sim, "Ada").unwrap().chain;
        chain
            .iter()
            .find_map(|it| Some(it.text.strip_prefix("No one had set out to help Ada. ")?.to_owned()))
            .unwrap()
    };
    assert_eq!(why(""), "There was no one else.");
    let watched = why("{ name = 'Bo', at = [2, 1], type = 'dreamer' }");
    assert!(watched.ends_with("1 colonist knew of it: 1 gazing."), "{watched}");
}

#[test]
fn a_postmortem_tells_of_a_capture() {
    let mut sim = on_a_field(
        "npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }, { name = 'Grab', at = [2, 1], type = 'ogre', team = 'ogres' }]
        orders = [{ do = 'kill', npc = 'Ada', tick = 30 }]
        [rules]
        types = { crew.animal = false, ogre = { threat = 1, roles = ['ogre'] } }
        roles.ogre.goals = ['seize']
        goals.seize = { target = { npc = 'type.crew', team = 'other' }, steps = ['carry', 'wait:99'] }",
    );
    run(&mut sim, 40);
    let chain = postmortem(&sim, "Ada").unwrap().chain;
    assert!(
        chain.iter().any(|it| it.text.starts_with("Grab picked Ada up, and carried them for 2")),
        "{chain:?}"
    );
}

#[test]
fn a_postmortem_counts_the_fields_whose_crop_must_be_cooked() {
    let mut sim = on_a_field(
        "npcs = [{ name = 'Ada', at = [1, 1], motives.food = 1 }]
        objects = [{ kind = 'farm_plot', at = [5, 5], holds = {} }]
        rules.motives.food.fatal_after = 60",
    );
    run(&mut sim, 200);
    let chain = postmortem(&sim, "Ada").unwrap().chain;
    assert!(chain.iter().any(|link| link.text.starts_with("For food") && link.text.contains("1 farm plot")));
}

#[test]
fn a_postmortem_goes_back_to_the_start_of_an_illness_and_to_an_old_shelter_order() {
    let mut sim = on_a_field(
        "base = 'blank'
        npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }]
        [rules]
        types.crew.stats = ['vigour']
        stats.vigour = { start = 100, death = 'ague' }
        flags.ill = { on = 'npc' }
        types.crew.reactions.sicken = { every = 2000, then = ['set:ill'] }
        conditions.aguish = { about = 'It takes a healer.', when = 'flag.ill', rates.vigour = -0.04 }",
    );
    run(&mut sim, 10);
    order(&mut sim, "do = 'shelter'").unwrap();
    run(&mut sim, 6000);
    let chain = Vec::from_iter(postmortem(&sim, "Ada").unwrap().chain.into_iter().map(|link| link.text));
    assert!(chain[0].starts_with("You gave the shelter order."), "{chain:?}");
    assert!(
        chain.contains(&"Ada was aguish, and losing vigour by it. It takes a healer.".to_owned()),
        "{chain:?}"
    );
}

#[test]
fn a_postmortem_says_when_a_remedy_only_puts_the_end_off() {
    let mut sim = on_a_field(&format!(
        "{MOON}\n[rules.reactions.moonquake]\nevery = 3000\nthen = [{{ do = 'kill', death = 'a moonquake', requires = [{{ input = 'day', at_least = 2 }}] }}]"
    ));
    run(&mut sim, 600);
    let outlook = postmortem(&sim, "Ada").unwrap().outlook;
    assert!(
        outlook.contains("Ada dies of a moonquake on day") && outlook.ends_with("so more is needed."),
        "{outlook}"
    );
}

#[test]
fn a_postmortem_finds_the_answer_that_would_have_kept_someone_who_left() {
    let mut sim = on_a_field(&format!(
        "{}
        [rules.types.crew.reactions.homesick]
        every = 400
        requires = [{{ input = 'age', at_least = 100, at_most = 500 }}]
        then = ['ask:ship']
        [rules.questions.ship]
        title = 'A ship'
        text = '{{name}} would like to go home.'
        default = 'go'
        wait = 10
        options.go = {{ text = 'Go', then = ['dismiss:flew home'] }}
        options.stay = {{ text = 'Stay' }}",
        MOON.replace("-0.25", "0").replace("motives = [", "animal = false\nmotives = [")
    ));
    run(&mut sim, 600);
    let found = postmortem(&sim, "Ada").unwrap();
    assert_eq!(found.chain.last().map(|it| &*it.text), Some("Ada flew home."));
    assert!(found.verdict.contains("Stay") && found.verdict.contains("Ada stays in 16 of 16"), "{found:?}");
}

#[test]
fn a_postmortem_says_when_nothing_helps_and_when_there_is_nothing_to_ask() {
    let mut sim = on_a_field(&MOON.replace("build = {}", ""));
    assert_eq!(postmortem(&sim, "Ada").unwrap_err(), "Ada has not died");
    run(&mut sim, 600);
    let found = postmortem(&sim, "Ada").unwrap();
    assert!(
        found.remedies.is_empty() && found.verdict.contains("none helps much") && found.untouched.lived == 0,
        "{found:?}"
    );
    let forgetful = Sim::resume(sim.world().rules.clone(), sim.world().state.clone(), None);
    assert!(postmortem(&forgetful, "Ada").unwrap_err().starts_with("the history begins on day 1, 16:00"));
}

#[test]
fn a_forecast_is_compared_with_an_order_on_the_same_dice() {
    let sim = on_a_field(MOON);
    let course = Course::of(
        crate::world::Order::build_one("scrubber", crate::base::Pos::new(4, 4)),
        &sim.world().rules,
    );
    let found = forecast(&sim, 1, Some(course));
    let (without, with) = (found.as_it_stands, found.with_course.unwrap());
    assert_eq!((without.summary.with_a_death, with.summary.with_a_death), (4, 0));
    assert_eq!(
        without.sentences(&sim.world().rules),
        ["In 4 of 4 futures, someone dies of suffocation, around day 1."]
    );
    assert!(
        without
            .futures
            .iter()
            .zip(&with.futures)
            .all(|(a, b)| a.seed == b.seed && a.seed != sim.world().state.seed)
    );
}

#[test]
fn a_forecast_gives_away_only_the_incidents_that_have_been_announced() {
    let deaths_foreseen = |ticks, rest: &str| {
        let mut sim = on_a_field(&format!(
            "base = 'blank'\nnpcs = [{{ name = 'Ada', at = [1, 1], type = 'crew' }}]\n{rest}
            rules.types.crew = {{}}
            rules.incidents.meteor.then = [{{ do = 'kill', who = 'colony', death = 'a meteor' }}]"
        ));
        run(&mut sim, ticks);
        let foreseen = forecast(&sim, 1, None).as_it_stands.summary.with_a_death;
        run(&mut sim, 1000);
        assert_eq!(sim.world().living().count(), 0, "{rest}");
        foreseen
    };
    let scheduled = "rules.story.schedule = { meteor = 100 }\nrules.incidents.meteor.notice = 500";
    let announced = format!("{scheduled}\nrules.incidents.meteor.warning = 'A star grows.'");
    assert_eq!(deaths_foreseen(50, &announced), 0);
    assert_eq!(deaths_foreseen(150, &announced), 4);
    assert_eq!(deaths_foreseen(150, scheduled), 0);
    let cursed = "rules.reactions.curse = { on = 'incident_started', then = [{ do = 'kill', who = 'colony', death = 'a curse', after = 600 }] }";
    assert_eq!(
        deaths_foreseen(
            50,
            &format!("rules.story.schedule = {{ omen = 10 }}\nrules.incidents.omen = {{}}\n{cursed}")
        ),
        0
    );
    let promised = "rules.objectives.hubris = { text = 'Last', requires = ['day'], then = [{ do = 'start', incident = 'meteor', after = 600 }] }";
    assert_eq!(deaths_foreseen(50, promised), 4);
    assert_eq!(deaths_foreseen(50, "orders = [{ tick = 300, do = 'kill', npc = 'Ada' }]"), 0);
}

#[test]
fn a_forecast_leaves_out_an_enemy_until_someone_has_seen_it() {
    let deaths_foreseen = |sight: u32| {
        let mut sim = on_a_field(&format!(
            "base = 'blank'
            npcs = [{{ name = 'Ada', at = [0, 0], type = 'crew' }}, {{ name = 'It', at = [11, 7], type = 'lurker', team = 'wild' }}]
            rules.types.crew = {{ sight = {sight}, animal = false }}
            rules.types.lurker = {{ threat = 1, animal = true, reactions.pounce = {{ every = 300, then = [{{ do = 'kill', who = 'colony' }}] }} }}"
        ));
        run(&mut sim, 5);
        forecast(&sim, 1, None).as_it_stands.summary.with_a_death
    };
    assert_eq!([3, 16].map(deaths_foreseen), [0, 4]);
}

#[test]
fn a_cancelled_experiment_stops() {
    let progress = Progress::default();
    progress.cancel();
    let plan = ForecastPlan { days: 1000, futures: 1000, weighed: None };
    assert_eq!(Forecast::of(&on_a_field(MOON), &plan, &progress, None).unwrap_err(), "it was cancelled");
}

#[test]
fn the_hours_name_the_shortage_and_what_would_help_a_goal() {
    let mut sim = on_a_field(
        "npcs = [{ name = 'Ada', at = [1, 1], roles = ['builder'] }]
        objects = [{ kind = 'hearth', at = [5, 5] }]
        rules.roles.adulthood.add_goals = ['hum', 'sing']
        rules.choice.method = 'best'
        rules.goals.hum = { weight = 0.2, steps = ['wait:10'] }
        rules.goals.sing = { weight = 0.35, steps = ['wait:10'] }",
    );
    order(&mut sim, "do = 'build'; kind = 'well'; at = [9, 2]").unwrap();
    run(&mut sim, 300);
    let hours = Hours::of_past(&sim, 200, &Progress::default()).unwrap();
    assert_eq!((hours.from, hours.until), (Tick(100), Tick(300)));
    assert!(
        hours.shortages[0].lack.contains("stone") && hours.shortages[0].work == ["the well"],
        "{:?}",
        hours.shortages
    );
    assert!(
        hours
            .why_not
            .iter()
            .all(|it| it.chosen + it.reasons.iter().map(|it| it.count).sum::<u64>() == it.decisions)
    );
    let hum = hours.why_not("hum").unwrap();
    assert_eq!(
        (&hum.reasons[0].reason[..], hum.set.as_deref()),
        ("beaten by sing", Some("rules.goals.hum.weight=0.4"))
    );
    assert_eq!(hours.why_not("haul").unwrap().advice, "It was no one's to do. Give someone the hauler job.");
}

fn advised(sim: &mut Sim, goal: &str) -> WhyNot {
    let progress = Progress::default();
    run(sim, 600);
    let hours = Hours::of_past(sim, 600, &progress).unwrap();
    Trial::in_past(sim, &hours, &progress)
        .unwrap()
        .advise(hours.why_not(goal).unwrap().clone(), &progress)
        .unwrap()
}

#[test]
fn advice_follows_what_stopped_a_goal_when_there_was_a_call_for_it() {
    let world = "base = 'blank'
        npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }]
        rules.objects.mirror = { build = {} }
        rules.types.crew.roles = ['idler']
        rules.roles.idler.goals = ['admire', 'hum']
        rules.goals.hum = { weight = 0.1, steps = ['wait:10'] }
        rules.goals.admire = { hours = [7, 10], target.object = 'mirror', steps = ['go:target', 'wait:20'] }";
    let found = advised(&mut on_a_field(world), "admire");
    assert_eq!((found.reasons[0].sort, found.reasons[1].sort), (Sort::NoCall, Sort::InTheWay));
    assert!(found.advice.contains("knows of no mirror. The best order is a mirror at"), "{}", found.advice);
    assert!(found.tried[0].helps && found.tried[0].untouched == 0.0);
}

#[test]
fn advice_to_get_goods_includes_the_workshop_that_makes_them() {
    let mut sim = on_a_field(
        "npcs = [{ name = 'Ada', at = [1, 1], roles = ['builder', 'hauler'] }]
        objects = [{ kind = 'hearth', at = [8, 4] }, { kind = 'well', at = [9, 1] }, { kind = 'chest', at = [5, 5], holds = { wood = 40, bread = 9 } }]
        rules.roles.adulthood.add_goals = ['whittle']
        rules.goals.whittle = { target.item = 'firewood', steps = ['go:target', 'wait:20'] }",
    );
    run(&mut sim, 900);
    let best = &advised(&mut sim, "whittle").tried[0];
    assert!(
        best.helps && best.text.contains("a sawbench at") && best.text.contains("Ada as a crafter"),
        "{best:?}"
    );
}

#[test]
fn a_change_that_makes_no_difference_is_not_advised() {
    let mut sim = on_a_field(
        "base = 'blank'
        npcs = [{ name = 'Ada', at = [1, 1], type = 'crew' }]
        rules.items.gold = {}
        rules.types.crew.roles = ['idler']
        rules.roles.idler.goals = ['gloat', 'hum']
        rules.goals.hum = { weight = 0.1, steps = ['wait:10'] }
        rules.goals.gloat = { target.item = 'gold', steps = ['go:target'] }",
    );
    let found = advised(&mut sim, "gloat");
    assert!(!found.tried.is_empty() && found.tried.iter().all(|it| !it.helps));
    assert!(
        found.advice.contains("No change that was tried")
            && found.advice.ends_with("no gold is known within reach."),
        "{}",
        found.advice
    );
}

//! When incidents come, where from, and how they end.

use serde_json::json;

use crate::story::*;

const CALLERS: &str = "[rules.incidents.callers]
notice = 20
tale = '{count} came.'
aftermath = '{killed} of {count} died.'
arrive = { type = 'worker', team = 'others', count = 2, stays = 30 }
";

#[test]
fn a_scheduled_incident_comes_on_time_and_is_over_when_its_visitors_are() {
    let parts = [&worker("Ada", [4, 4], ""), CALLERS, &rule("story", "schedule.callers = 10")];
    let story =
        Story::new(&field(9, 9), &parts.concat()).run(35).order("do = 'kill'; npc = 'Worker 1'").run(40);
    let tick = |sort| story.each(sort, json!({}), "tick");
    assert_eq!((tick("incident_started"), tick("incident_ended")), (json!([30]), tick("left")));
    assert_eq!(story.each("tale_told", json!({}), "text"), json!(["two came.", "one of two died."]));
    assert_eq!(
        ["Ada", "Worker 1", "Worker 2"].map(|name| story.npc(name)["status"].clone()),
        ["alive", "dead", "gone"]
    );
}

#[test]
fn at_difficulty_0_no_visitor_comes_and_none_is_warned_of() {
    let parts = [worker("Ada", [4, 4], ""), rule("story", "schedule.wolves = 10; difficulty = 0")];
    let story = Story::new(&field(9, 9), &parts.concat()).run(400);
    assert_eq!((story.all("alert").len(), story.list("npcs").len()), (0, 1));
}

#[test]
fn visitors_never_appear_within_walls() {
    let world = |rows: &str| {
        let parts = [WALLS, &worker("Ada", [2, 2], ""), CALLERS];
        Story::new(rows, &parts.concat()).order("do = 'incident'; incident = 'callers'").run(21)
    };
    for rows in [HUT, &HUT.replace('D', "W")] {
        let story = world(rows);
        let columns = Vec::from_iter(story.all("arrived").into_iter().map(|event| event["at"][0].as_u64()));
        assert!(columns.len() == 2 && columns.iter().all(|&column| column > Some(5)), "{columns:?}");
    }
    assert_eq!(world("WWWWWW\nW....W\nW....D\nW....W\nWWWWWW").list("npcs").len(), 1);
}

#[test]
fn a_bound_can_be_an_input_and_a_site_is_not_yet_indoors() {
    let objective = |name: &str| {
        let requires = format!("requires = [{{ input = 'colony.{name}:bed', at_least = 'colony.people' }}]");
        rule(&format!("objectives.{name}"), &format!("text = 'A bed each'; {requires}"))
    };
    let parts =
        [WALLS.to_owned(), worker("Ada", [2, 2], ""), objective("indoors"), objective("ordered_indoors")];
    let story = Story::new(HUT, &parts.concat()).run(10);
    assert!(story.all("objective_met").is_empty());
    let story = story.order("do = 'build'; kind = 'bed'; at = [1, 1]").run(10);
    assert_eq!(story.each("objective_met", json!({}), "objective"), json!(["ordered_indoors"]));
}

#[test]
fn an_objective_is_met_in_exactly_one_way() {
    let cases = [
        ("requires = []", "met at once"),
        ("action = 'pause'; requires = [{ input = 'day', at_least = 2 }]", "both"),
    ];
    for (keys, problem) in cases {
        let world = format!("map.rows = '.'\n{}", rule("objectives.o", &format!("text = 'o'; {keys}")));
        let error = hearthmind::Simulation::from_toml(&world).map(drop).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn no_incident_is_drawn_until_the_worlds_tags_match() {
    let first_omen = |when: &str| {
        let parts = [
            worker("Ada", [0, 0], ""),
            rule("incidents.siege", "tags = ['incident.siege']; lasts = 300"),
            rule("incidents.omen", "tale = 'A crow.'"),
            rule("story", &format!("incidents = ['omen']; calm = 10; schedule.siege = 1; {when}")),
        ];
        let story = Story::new("...", &parts.concat()).run(600);
        story.each("incident_started", json!({ "incident": "omen" }), "tick")[0].as_u64() > Some(300)
    };
    assert_eq!(["", "when.none = 'incident.siege'"].map(first_omen), [false, true]);
}

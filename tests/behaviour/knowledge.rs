//! Colonists know only what they have seen or been told.

use serde_json::json;

use crate::story::*;

const STAY_PUT: &str = "[rules.goals.prospect]\nweight = 0\n";

fn far_quarry(tables: &[String]) -> Story {
    Story::new(&format!("{}q", ".".repeat(59)), &(tables.concat() + &stock("stone", 3) + STAY_PUT))
}

#[test]
fn nothing_is_seen_through_a_wall_or_out_of_range() {
    let gathers = |rows: &str| {
        Story::new(rows, &(worker("Ada", [0, 0], ALL_JOBS) + &stock("stone", 1) + STAY_PUT))
            .run(5)
            .starts("Ada", "gather")
    };
    assert_eq!([gathers("..~q\n...."), gathers("..#q\n....")], [1, 0]);
    assert_eq!([gathers("............q"), gathers(".............q")], [1, 0]);
}

#[test]
fn teammates_within_two_tiles_share_what_they_know() {
    let hears = |x, team: &str| {
        far_quarry(&[
            worker("Ada", [0, 0], ALL_JOBS),
            worker("Bo", [x, 0], &format!("knows = [[59, 0]]; team = '{team}'")),
        ])
        .run(5)
        .starts("Ada", "gather")
    };
    assert_eq!([hears(2, "colony"), hears(3, "colony"), hears(2, "others")], [1, 0, 0]);
}

#[test]
fn the_team_map_passes_news_between_those_who_never_meet() {
    let hears = |kind| {
        let tables = [
            worker("Ada", [0, 0], ALL_JOBS),
            worker("Bo", [6, 0], "knows = [[59, 0]]"),
            object(kind, [3, 0], ""),
        ];
        far_quarry(&tables).run(100).starts("Ada", "gather")
    };
    assert_eq!([hears("hearth"), hears("well")], [1, 0]);
}

#[test]
fn a_stale_belief_is_found_out_by_going_there_and_the_newer_one_wins() {
    let both = "roles = ['gatherer']; knows = [[59, 0]]";
    let tables = [
        worker("Ada", [10, 0], both),
        worker("Bo", [0, 0], both),
        table("[[orders]]", "do = 'steer'; npc = 'Bo'"),
    ];
    let story = far_quarry(&tables).order("do = 'remove'; at = [59, 0]").run(70);
    let failed = story.events("goal_ended", json!({ "result": "failed" }));
    assert!(
        failed.len() == 1 && failed[0]["tick"].as_u64() > Some(35),
        "she cannot know before it is in sight: {failed:?}"
    );
    let story = story
        .order("do = 'pursue'; npc = 'Ada'; goal = 'walk'; at = [0, 0]")
        .run(80)
        .order("do = 'release'; npc = 'Bo'")
        .run(60);
    assert_eq!((story.starts("Ada", "gather"), story.starts("Bo", "gather")), (1, 0));
}

#[test]
fn no_one_sets_out_for_a_tree_that_a_teammate_has_felled() {
    let tables = [
        worker("Ada", [0, 0], "knows = 'all'"),
        worker("Bo", [58, 0], "roles = ['gatherer']; capacity = 6"),
        stock("wood", 20),
    ];
    let story = Story::new(&format!("{}T", ".".repeat(59)), &(tables.concat() + STAY_PUT)).run(60);
    let story = story.order("do = 'role'; npc = 'Ada'; role = 'gatherer'").run(40);
    assert_eq!((story.items("harvested", json!({})), story.starts("Ada", "gather")), (6, 0));
}

#[test]
fn a_mark_tells_its_taker_the_place_but_a_target_does_not() {
    let story = far_quarry(&[worker("Ada", [0, 0], ALL_JOBS)]).run(50);
    assert_eq!(story.starts("Ada", "gather"), 0);
    assert_eq!(story.order("do = 'mark'; mark = 'mine'; at = [59, 0]").run(5).starts("Ada", "gather"), 1);
}

#[test]
fn someone_who_knows_of_none_goes_looking_however_far() {
    let known: Vec<[i32; 2]> = (0..260).map(|x| [x, 0]).collect();
    let story = Story::new(
        &format!("{}*", ".".repeat(299)),
        &npc("Ada", [0, 0], &format!("motives = {{ food = 20 }}; knows = {known:?}")),
    )
    .run(700);
    assert!(story.starts("Ada", "look_for_food") > 0 && !story.all("consumed").is_empty());
    let maze = "...#.....#..\n.#.#.###.#.#\n.#...#q#...#\n.#####.###.#\n.#.........#";
    assert_eq!(
        Story::new(maze, &(worker("Ada", [0, 4], ALL_JOBS) + &site("cairn", [0, 0])))
            .run(400)
            .all("built")
            .len(),
        1
    );
}

#[test]
fn a_scout_finds_what_others_then_use() {
    let story = far_quarry(&[
        worker("Ada", [0, 0], ALL_JOBS),
        worker("Edda", [1, 0], "roles = ['scout']"),
        object("hearth", [2, 0], ""),
    ])
    .run(500);
    assert_eq!(story.items("harvested", json!({ "npc": "Ada" })), 3);
}

#[test]
fn a_belief_ages_alike_whatever_happens_out_of_sight() {
    let staleness = |unseen_order: &str| {
        let peek =
            thinker(&[("peek", "target = { object = 'bush' }; consider = [{ input = 'target.staleness' }]")]);
        let story =
            Story::new(".*.#....\n...#....\n........", &(npc("Ada", [2, 0], "type = 'thinker'") + &peek));
        let story = story
            .order("do = 'steer'; npc = 'Ada'")
            .order("do = 'pursue'; npc = 'Ada'; goal = 'walk'; at = [5, 0]");
        let story = story.run(50).order(unseen_order).run(250).order("do = 'release'; npc = 'Ada'").run(1);
        story.candidate("Ada", "peek")["considerations"][0]["input"].clone()
    };
    assert_eq!(
        staleness("do = 'stock'; item = 'wood'; count = 0"),
        json!(241.0),
        "counted from the end of the hour"
    );
    assert_eq!(staleness("do = 'place'; kind = 'tree'; at = [0, 1]"), json!(241.0));
}

#[test]
fn someone_thirsty_who_knows_of_no_water_goes_looking_and_finds_some() {
    let story = Story::new(
        &".".repeat(40),
        &(npc("Ada", [0, 0], "motives.water = 20") + &object("well", [39, 0], "team = 'none'")),
    )
    .run(200);
    assert!(story.starts("Ada", "look_for_water") > 0 && story.starts("Ada", "drink") > 0);
}

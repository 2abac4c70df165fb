//! The village that the steward lays out from plans.

use serde_json::{Value, json};

use crate::story::*;

const HUTS: &str = r#"
[rules.plans.hut]
legend = { W = "wall", D = "door", b = "bed", s = ["throne", "chest"] }
rows = """
WWWW
WbsW
WDWW
"""

[rules.objects.throne.build]
requires = [{ input = "day", at_least = 99 }]

[rules.policies.huts]
plan = "hut"
count = 2
weight = 2
"#;

fn village(more: &str) -> Story {
    let parts = npc("Ada", [21, 19], "") + &object("hearth", [20, 18], "") + HUTS + more;
    Story::new(&field(50, 45), &parts).order("do = 'steward'").run(45)
}

/// Where each of a kind is ordered or built.
fn places(story: &Story, kind: &str) -> Vec<Value> {
    let all = story.list("objects").into_iter().chain(story.list("sites"));
    all.filter(|it| it["kind"] == kind).map(|it| it["at"].clone()).collect()
}

#[test]
fn plans_go_on_the_nearest_lots_with_what_can_be_built_so_far() {
    let story = village("");
    assert_eq!(places(&story, "bed"), [json!([23, 21]), json!([23, 12])]);
    assert_eq!((places(&story, "chest").len(), places(&story, "throne").len()), (2, 0));
}

#[test]
fn a_lot_that_the_player_has_built_on_is_left_alone() {
    let story = village(&object("statue", [27, 24], ""));
    assert!(places(&story, "bed").len() == 2 && !places(&story, "bed").contains(&json!([23, 21])));
}

#[test]
fn a_building_that_only_resembles_a_plan_is_not_finished_as_one() {
    let finishes = |beside_the_bed: &str| {
        let walls = [[0, 0], [1, 0], [2, 0], [3, 0], [0, 1], [3, 1]].map(|at| ("wall", at));
        let pieces = walls.into_iter().chain([("bed", [1, 1]), (beside_the_bed, [2, 1])]);
        let built = String::from_iter(pieces.map(|(kind, [x, y])| object(kind, [x + 22, y + 20], "")));
        places(&village(&built), "wall").contains(&json!([22, 22]))
    };
    assert_eq!(["chest", "wall"].map(finishes), [true, false]);
}

#[test]
fn a_plan_that_the_player_has_built_off_the_grid_counts() {
    let walls =
        [[0, 0], [1, 0], [2, 0], [3, 0], [0, 1], [3, 1], [0, 2], [2, 2], [3, 2]].map(|at| ("wall", at));
    let pieces = walls.into_iter().chain([("bed", [1, 1]), ("chest", [2, 1]), ("door", [1, 2])]);
    let hut = String::from_iter(pieces.map(|(kind, [x, y])| object(kind, [x + 5, y + 6], "")));
    assert_eq!(places(&village(&hut), "bed").len(), 2);
}

/// A river that is `width` wide, with a way round it at the bottom of the map.
fn bridged(width: usize, length: usize) -> Vec<Value> {
    let river = format!("........{}........\n", "~".repeat(width)).repeat(length) + &field(16 + width, 2);
    let parts = [
        npc("Ada", [3, 3], ""),
        object("hearth", [4, 3], ""),
        rule("objects.bridge", "stands_on = ['water']; cost = 1; build.materials.wood = 2"),
        rule("policies.cross", "build = 'bridge'; where = 'crossing'; count = 9; weight = 9"),
    ];
    places(&Story::new(&river, &parts.concat()).order("do = 'steward'").run(45), "bridge")
}

#[test]
fn a_bridge_spans_a_narrow_water_where_it_saves_the_longest_walk() {
    assert_eq!(bridged(2, 16), [json!([8, 0]), json!([9, 0])]);
    assert_eq!((bridged(5, 16).len(), bridged(2, 4).len()), (0, 0));
}

#[test]
fn the_steward_marks_the_nearest_thing_that_has_been_seen_and_one_at_a_time() {
    let marked = |places: &[[i32; 2]]| {
        let parts = [
            npc("Ada", [1, 1], ""),
            object("hearth", [2, 1], ""),
            String::from_iter(places.iter().map(|&at| object("ruin", at, ""))),
            rule("objects.ruin", "glyph = 'r'"),
            rule("marks.search", "on = 'object'; objects = ['ruin']"),
            rule("goals.search", "target.mark = 'search'; steps = ['go:target']"),
            rule("roles.searcher", "job = true; goals = ['search']"),
            rule("policies.ruins", "mark = 'search'; weight = 9"),
        ];
        let story = Story::new(&field(90, 4), &parts.concat()).order("do = 'steward'").run(65);
        story.each("steward_ordered", json!({ "policy": "ruins" }), "at")
    };
    assert_eq!(marked(&[[12, 1], [8, 1]]), json!([[8, 1]]));
    assert_eq!(marked(&[[88, 1]]), json!([]));
}

/// A warning of raiders, who come from the east, since the land is a long strip.
fn warned(more: &str, order: &str) -> Story {
    let parts = [
        npc("Ada", [5, 4], ""),
        object("hearth", [4, 4], ""),
        rule("objects.flag", "build = {}"),
        rule("policies.flag", "build = 'flag'; where = 'front'; weight = 2"),
    ];
    let story = Story::new(&field(49, 9), &(parts.concat() + more)).order(order).run(45);
    assert!(places(&story, "flag").is_empty());
    story.order("do = 'incident'; incident = 'raid'").run(90)
}

#[test]
fn the_front_is_on_the_enemys_way_and_just_inside_a_gate_if_there_is_one() {
    let fence = (0..9).map(|y| object(if y == 7 { "door" } else { "wall" }, [30, y], ""));
    let gated = String::from_iter(fence) + &rule("objects.door", "barred = true; strength = 40");
    let fronts = ["", &gated].map(|more| places(&warned(more, "do = 'steward'"), "flag"));
    assert_eq!(fronts.map(|it| Vec::from_iter(it.iter().map(|at| at[0].as_i64().unwrap()))), [[10], [28]]);
}

#[test]
fn a_steward_that_consults_the_player_leaves_the_front_to_them() {
    assert!(places(&warned("", "do = 'consult'"), "flag").is_empty());
}

#[test]
fn a_crew_shares_the_work_of_one_site() {
    let built_at = |crew: u32| {
        let builders = ["Ada", "Bo", "Cy"].map(|name| npc(name, [1, 1], "roles = ['builder']"));
        let tower = rule("objects.tower", &format!("build = {{ work = 90, crew = {crew} }}"));
        let story = Story::new(&field(8, 4), &(builders.concat() + &tower));
        story.order("do = 'build'; kind = 'tower'; at = [3, 1]").run(200).all("built")[0]["tick"]
            .as_u64()
            .unwrap()
    };
    let (alone, in_twos) = (built_at(1), built_at(2));
    assert!(alone >= 85 && (40..60).contains(&in_twos), "{alone}, {in_twos}");
}

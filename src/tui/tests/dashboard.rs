use crossterm::event::{MouseButton, MouseEventKind};

use super::Bench;
use crate::base::{Dice, Pos, Stream};
use crate::sim::Sim;
use crate::testing::{bundled, cases, load, plain_meadow};

pub const FIRST_ORDERS: &str = "b Enter ↓ ↓ ↓ Enter Esc t 3 0 Enter Esc";

fn small_world() -> Sim {
    load(
        "map.rows = \"......................*.\\n..~.....................\\n....T...................\"
        objects = [{ kind = 'chest', at = [0, 2] }]
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [1, 1], type = 'statue' }]
        rules.types.statue = {}",
    )
}

#[test]
fn the_screens_look_as_they_should() {
    let mut wide = Bench::new(plain_meadow(7), 140, 42);
    insta::assert_snapshot!("opening", wide.screen());
    insta::assert_snapshot!("at_work", wide.press(FIRST_ORDERS).run(45).screen());
    for (name, keys) in [("help", "?"), ("stores", "Esc t"), ("sheet", "Esc i"), ("search", "Esc : w a")] {
        insta::assert_snapshot!(name, wide.press(keys).screen());
    }
    let mut small = Bench::new(plain_meadow(7), 80, 24);
    insta::assert_snapshot!("small_build_menu", small.press("b").screen());
    insta::assert_snapshot!("small_at_work", small.press("Esc").press(FIRST_ORDERS).run(45).screen());
    insta::assert_snapshot!("small_tasks_and_beliefs", small.press("v v z Tab Tab Tab").screen());
    insta::assert_snapshot!("small_jobs", small.press("Esc w → Enter").screen());
    insta::assert_snapshot!("small_profile", small.press("Esc i").screen());
}

#[test]
fn every_screen_can_be_drawn_at_every_size() {
    for keys in [
        "Esc",
        "?",
        "b",
        "t",
        "m",
        "w",
        "i",
        "Tab Tab Enter",
        "Tab Tab Tab",
        "Tab Tab Tab Tab",
        "b Enter d → ↓",
        "c Enter",
        "e",
        "e 2",
        "e 3 J J",
        "e 4",
        "r ← ←",
        "g ↓ Enter",
        "g",
        "Tab Tab Tab y",
        "s",
        "s Enter O",
        ": e",
        "R Enter → → ↓ ↓",
        "M",
        "Z",
        "N",
        "F2",
        "C → →",
        "/",
        "Enter",
    ] {
        let mut bench = Bench::new(bundled("tavern", 1), 140, 42);
        bench.run(30).press(keys);
        let tiny = (0..14).flat_map(|width| (0..9).map(move |height| (width, height)));
        for (width, height) in tiny
            .chain((14..200).step_by(9).flat_map(|width| [3, 12, 24, 32, 70].map(|height| (width, height))))
        {
            bench.resize(width, height);
            assert!(
                width < 80
                    || height < 24
                    || bench.screen().contains("? help")
                    || keys.starts_with([':', 's'])
            );
        }
    }
}

#[test]
fn random_input_breaks_nothing() {
    let keys: Vec<&str> =
        "← → ↑ ↓ ← → ↑ ↓ H J K L Enter Enter Enter Esc Esc Tab [ ] . b t m w x p o c d r f v z i ? + - e e g y , B 1 2 3 4 u s O n : R M Z N a C / F"
            .split(' ')
            .collect();
    let kinds = [
        MouseEventKind::Down(MouseButton::Left),
        MouseEventKind::Up(MouseButton::Left),
        MouseEventKind::Moved,
        MouseEventKind::ScrollDown,
    ];
    let worlds = [(bundled("rivals", 1), 120, 36), (small_world(), 80, 24), (load("map.rows = '.'"), 30, 9)];
    for ((sim, width, height), seed) in worlds.into_iter().zip(1..) {
        let (mut bench, mut dice) = (Bench::new(sim, width, height), Dice::new(seed, Stream::Terrain));
        for _ in 0..cases(700) {
            if dice.below(25) == 0 {
                bench.resize(dice.below(160) as u16, dice.below(50) as u16);
            }
            match dice.below(4) {
                0 => bench.mouse(
                    *dice.pick(&kinds).unwrap(),
                    dice.below(width.into()) as u16,
                    dice.below(height.into()) as u16,
                ),
                _ => bench.press(dice.pick(&keys).unwrap()),
            };
            assert!(bench.frame().map_size.contains(bench.app.ui.cursor));
        }
    }
}

#[test]
fn a_ghost_says_why_a_place_will_not_do() {
    let mut bench = Bench::new(small_world(), 140, 42);
    bench
        .press("b Enter ↑ → →")
        .shows("No bed can go there: 2,1 is water.")
        .press("Enter")
        .shows("Refused")
        .shows("The board is empty");
    bench
        .press("→ ↓ → Enter ← d → →")
        .shows("it overlaps the bed")
        .press("Enter")
        .shows("Ordered 2 beds, skipping 1 place");
    // The middle one covers a tree.
    assert_eq!(bench.ordered("bed"), [3, 4, 5].map(|x| Pos::new(x, 2)));
}

#[test]
fn the_mouse_picks_from_menus_and_drags_a_line_of_walls() {
    let mut bench = Bench::new(small_world(), 140, 42);
    bench.click_on("b build").click_on("wall ").shows("d drag");
    let [left, right] = [8, 11].map(|x| bench.place_of_tile(Pos::new(x, 0)));
    bench.mouse(MouseEventKind::Down(MouseButton::Left), left.x, left.y);
    bench.mouse(MouseEventKind::Drag(MouseButton::Left), right.x, right.y);
    bench.mouse(MouseEventKind::Up(MouseButton::Left), right.x, right.y).shows("Ordered 4 walls");
    assert_eq!(bench.ordered("wall"), [8, 9, 10, 11].map(|x| Pos::new(x, 0)));
}

#[test]
fn next_choice_runs_to_a_decision_and_follow_keeps_the_colonist_in_view() {
    let mut bench = Bench::new(plain_meadow(7), 80, 24);
    let decided = bench.press("[ [ f n").app.ui.profile().unwrap().decision.as_ref().unwrap().tick;
    assert!(decided > 1 && decided == bench.frame().now.0);
    bench.run(120).shows("Following Edda");
    assert_eq!(bench.app.ui.cursor, bench.app.ui.profile().unwrap().at);
}

#[test]
fn a_colonist_on_foot_harvests_and_stores_and_the_views_differ() {
    let mut bench = Bench::new(small_world(), 140, 42);
    bench.press("v v L L → → → → → → ↑ ↑").shows("Never seen");
    bench.press("Esc c ↓ ↓ → → → → Enter").shows("chop 6 wood (60 min)").press("Enter").shows("6 wood");
    bench
        .press("← ← ← ← Enter")
        .shows("put 6 wood in the chest")
        .press("Enter")
        .shows("Ada brought 6 wood to the chest");
    bench.press("↑ ↑ L L → → → → → → c v v ← →").shows("5 berries").shows("Seen ");
    bench.press("Esc v").shows("Team map");
}

#[test]
fn long_lists_scroll_to_their_ends_and_filter() {
    let mut bench = Bench::new(bundled("town", 1), 140, 42);
    bench
        .run(20)
        .press("Tab")
        .shows("1000 in all")
        .shows(" Bram    ")
        .press("End")
        .hides(" Bram    ")
        .press("Home");
    bench.press("F c o o k").shows("Find a name").press("Enter");
    let (found, cook) = (bench.frame().npcs.found.0, bench.frame().rules.names.roles.find("cook").unwrap());
    let cooks =
        bench.game.shown().world().living().filter(|(_, npc)| npc.roles.iter().any(|it| it.0 == cook));
    assert!(found == cooks.count() && (1..1000).contains(&found) && bench.frame().npcs.ids.len() == found);
    bench.shows(&format!("{found} with “cook”")).press("Esc").shows("1000 in all");

    bench.press("Tab Tab F b u i l d Enter").shows("with “build”");
    let mut tasks = bench.frame().board.groups.iter().flat_map(|group| &group.tasks).peekable();
    assert!(tasks.peek().is_some() && tasks.all(|task| task.verb() == "build" || task.waiting.is_some()));
    bench.press("F z z Enter").shows("0 with “buildzz”");
}

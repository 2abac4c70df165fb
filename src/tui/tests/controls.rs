//! Orders by few keys, undoing, searching, pausing and settings.

use std::collections::BTreeMap;

use crossterm::event::{Event, MouseButton, MouseEventKind};

use super::{Bench, settings};
use crate::base::Pos;
use crate::game::Rate;
use crate::testing::{bundled, load, order, plain_meadow};
use crate::tui::Settings;
use crate::world::{Priority, TeamId};

/// Open ground with Ada in a corner, and the cursor two tiles below her.
fn field(more: &str) -> Bench {
    let rows = "..............\n".repeat(10);
    Bench::new(
        load(&format!(
            "map.rows = '''\n{rows}'''\nnpcs = [{{ name = 'Ada', at = [1, 0], roles = ['hauler', 'builder'] }}]\n{more}"
        )),
        140,
        42,
    )
}

impl Bench {
    /// The places of the colony's buildings and sites of one kind.
    pub fn ordered(&self, kind: &str) -> Vec<Pos> {
        let world = self.game.shown().world();
        let objects = world.ordered(TeamId::PLAYER, world.rules.names.kinds.find(kind).unwrap());
        let mut places = Vec::from_iter(objects.map(|object| object.at));
        places.sort_by_key(|at| (at.y, at.x));
        places
    }

    fn target_of(&self, goods: &str) -> u32 {
        let goods = self.frame().rules.names.goods.find(goods).unwrap();
        let targets = &self.game.shown().world().state.teams[TeamId::PLAYER].targets;
        targets.iter().find(|it| it.goods == goods).map_or(0, |it| it.count)
    }

    fn paste(&mut self, text: &str) -> &mut Self {
        self.app.input(Event::Paste(text.to_owned()));
        self.run(0)
    }
}

#[test]
fn an_oven_takes_three_keys_and_a_target_of_250_grain_takes_seven() {
    let mut bench = field("");
    assert_eq!(bench.press("b o Enter").ordered("oven").len(), 1);
    assert_eq!(bench.press("t g 2 5 0 Enter Esc").target_of("grain"), 250);
}

#[test]
fn a_long_build_menu_has_a_page_for_each_category_and_an_oven_takes_four_keys() {
    let mut bench = field("");
    let mut long = Bench::new(
        load(
            "include = ['frontier']\nmap.rows = '.....'\nnpcs = [{ name = 'Ada', at = [0, 0], discoveries = ['milling'] }]",
        ),
        80,
        24,
    );
    bench.press("b").shows("6 stone").hides("Everything");
    long.press("b")
        .shows("mill, oven")
        .press("i")
        .shows("6 stone")
        .press("Esc")
        .shows("Everything")
        .press("Esc");
    assert_eq!(long.press("→ →").press("b i o Enter").ordered("oven").len(), 1);
}

#[test]
fn a_room_is_a_ring_of_walls_with_one_door_and_shares_a_wall_that_is_there() {
    let mut bench = field("");
    bench.press("R Enter → → → → ↓ ↓ ↓").shows("A room of 5 by 4").press("Enter");
    assert_eq!((bench.ordered("wall").len(), bench.ordered("door")), (13, vec![Pos::new(3, 5)]));
    bench.press("→ → ↓ ↓ Enter → → → ↑ ↑ ↑ r r r Enter");
    assert_eq!((bench.ordered("wall").len(), bench.ordered("door").len()), (20, 2));
}

#[test]
fn a_room_that_would_not_be_shut_is_refused_whole() {
    let mut bench = field("objects = [{ kind = 'tree', at = [3, 2] }]");
    bench.press("R Enter → ↓ Enter").shows("at least 3 by 3");
    bench.press("→ → → ↓ ↓ Enter").shows("the wall would have a gap");
    assert_eq!(bench.ordered("wall"), []);
}

#[test]
fn orders_are_undone_one_by_one_and_the_game_still_replays() {
    let mut bench = field("");
    bench.press("t g 9 Enter Esc R Enter → → → ↓ ↓ ↓ Enter Esc ! x → → ↓ ↓ Enter ↑ ↑ ↑ Enter Esc");
    assert_eq!(bench.ordered("wall").len(), 7);
    assert_eq!(bench.press("u").shows("Undid the cancelling").ordered("wall").len(), 11);
    bench.shows("SHELTER").press("u").hides("SHELTER");
    assert_eq!((bench.press("u").ordered("wall").len(), bench.target_of("grain")), (0, 9));
    assert_eq!(bench.press("u").target_of("grain"), 0);
    bench.press("u").shows("There is no order to undo");
    assert_eq!(bench.game.shown().replay().unwrap().hash(), bench.hash());
}

#[test]
fn what_is_built_is_too_late_to_undo() {
    let mut bench = field("objects = [{ kind = 'chest', at = [0, 0], holds.wood = 4 }]");
    bench.press("b b Enter Esc").run(400);
    assert_eq!(bench.press("u").shows("too late").ordered("bed").len(), 1);
}

#[test]
fn the_search_finds_buildings_goods_people_commands_and_settings() {
    let mut bench = Bench::new(plain_meadow(7), 140, 42);
    bench.press(": b r e w e").shows("brewery").hides("statue").press("Enter").shows("Placing a brewery");
    assert_eq!(bench.press(": f l o u r Enter 7 Enter Esc").target_of("flour"), 7);
    bench.press(": e d d Enter").shows("Edda's scores");
    bench.press(": o v e r v Enter").shows("go there").press("Esc");
    assert!(!bench.press(": m o v e m Enter").app.ui.settings.has_movement);
    bench.press(": z z z").shows("No command, building");
}

#[test]
fn a_paste_goes_into_a_field_as_one_line_and_nowhere_else() {
    let mut bench = field("");
    let before = (bench.hash(), bench.screen());
    assert_eq!((bench.paste("b\r\rq").hash(), bench.screen()), before);
    bench.press(":").paste("farm\nplot\x1b\n").shows("farm plot").shows("Find anything");
    assert_eq!(bench.press("Esc t g").paste(" 120\n").press("Enter").target_of("grain"), 120);
}

#[test]
fn the_game_pauses_at_the_first_sight_of_danger_and_later_returns_to_its_speed() {
    let start = |config: &str| {
        let mut sim = bundled("tutorial", 4);
        order(&mut sim, "do = 'incident'; incident = 'lone_wolf'").unwrap();
        let mut bench = Bench::new(sim, 140, 42);
        bench.game.handle(crate::game::Request::PauseFor(settings(config).unwrap().pause_for));
        bench.press("+ +");
        bench
    };
    let mut bench = start("");
    let speed = bench.frame().status.speed;
    bench.press("!").run_until_paused(600).shows("F2 sets what pauses").shows("PAUSED 1×");
    assert!(bench.frame().threats.iter().any(|threat| !threat.is_coming));
    assert_eq!(bench.press("!").run_until_paused(500).frame().status.speed, speed);
    assert_ne!(
        start("pause_for_danger = false\npause_for_death = false")
            .press("!")
            .run_until_paused(300)
            .game
            .tick_rate(),
        Rate::Stopped
    );
}

#[test]
fn the_game_pauses_for_a_death_and_the_dead_go_to_a_list_of_their_own() {
    let world = "map.rows = '...'\nnpcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [2, 0] }]
        orders = [{ do = 'kill', npc = 'Ada', tick = 9 }]";
    let mut bench = Bench::new(load(world), 140, 42);
    bench.press("+").run_until_paused(50).shows("Ada has died of misadventure. Y says why. Paused");
    assert!(bench.frame().now.0 <= 10);
    bench.press("Y").shows("Ada died of misadventure").press("Esc Esc");
    bench.run(70).shows("Bo's scores").shows("Gone 1").click_on("Gone 1").shows("Ada's scores");
}

#[test]
fn deaths_that_come_together_pause_the_game_once() {
    let world = "map.rows = '....'
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [1, 0] }, { name = 'Cy', at = [2, 0] }, { name = 'Di', at = [3, 0] }]
        orders = [{ do = 'kill', npc = 'Ada', tick = 9 }, { do = 'kill', npc = 'Bo', tick = 30 }, { do = 'kill', npc = 'Cy', tick = 300 }]";
    let mut bench = Bench::new(load(world), 140, 42);
    bench.run_until_paused(400).shows("Ada has died");
    bench.run_until_paused(400).shows("Cy has died of misadventure. Y says why. Paused");
}

#[test]
fn the_game_pauses_once_for_a_famine_before_it_kills() {
    let world = "map.rows = '...~'\nnpcs = [{ name = 'Ada', at = [0, 0], motives.food = 0 }, { name = 'Bo', at = [2, 0], motives.food = 5 }]";
    let mut bench = Bench::new(load(world), 140, 42);
    bench.run_until_paused(3000).shows("Ada will die of starvation in 27 h, as things are. Paused");
    assert!(bench.run_until_paused(1000).frame().now.0 > 1500);
}

#[test]
fn a_site_keeps_the_filter_that_it_is_given() {
    let mut bench = field("objects = [{ kind = 'chest', at = [0, 0], holds.wood = 20 }]");
    bench.press(": c h e s t Enter Enter Esc o ↓ Enter").shows("[ ] wood").press("Esc").run(500);
    bench.shows("A chest is ready").press("o").shows("[ ] wood");
}

#[test]
fn pointing_names_a_thing_and_a_room_can_be_dragged() {
    let mut bench = field("objects = [{ kind = 'well', at = [4, 0] }]");
    let corner = bench.place_of_tile(Pos::new(4, 0));
    bench.hides(" well ").mouse(MouseEventKind::Moved, corner.x, corner.y).shows(" well ");
    let [from, to] = [Pos::new(2, 3), Pos::new(5, 6)].map(|at| bench.place_of_tile(at));
    bench.click_on("R room").mouse(MouseEventKind::Down(MouseButton::Left), from.x, from.y);
    bench.mouse(MouseEventKind::Drag(MouseButton::Left), to.x, to.y);
    bench.mouse(MouseEventKind::Up(MouseButton::Left), to.x, to.y);
    assert_eq!(bench.ordered("wall").len(), 11);
    assert_eq!(bench.click_on("u undo ").ordered("wall"), []);
}

#[test]
fn the_marks_menu_lists_only_what_could_be_marked() {
    let mut bench = field("rules.objects.boulder.unset = ['harvest']");
    bench.press("m").shows("chop").shows("harvest any tree there").hides("mine");
}

#[test]
fn a_changed_setting_is_written_into_the_config_file_and_the_rest_is_left_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    std::fs::write(&path, "# Mine.\nTheme = 'light' # for the garden\n[keys]\nbuild = 'f5'\n").unwrap();
    Settings::remember(&path, "theme", "monochrome".into()).unwrap();
    Settings::remember(&path, "movement", false.into()).unwrap();
    assert_eq!(
        std::fs::read_to_string(&path).unwrap(),
        "# Mine.\nTheme = \"monochrome\" # for the garden\nmovement = false\n[keys]\nbuild = 'f5'\n"
    );
    assert!(!Settings::load(Some(&path)).unwrap().has_movement);
}

#[test]
fn undoing_a_door_gives_back_the_wall_that_it_replaced() {
    for ticks in [0, 5] {
        let mut bench = field("objects = [{ kind = 'wall', at = [1, 2] }]");
        assert_eq!(bench.press("b d Enter Esc").run(ticks).ordered("door"), [Pos::new(1, 2)]);
        assert_eq!(bench.press("u").shows("Undid the order for a door.").ordered("wall"), [Pos::new(1, 2)]);
        assert!(bench.game.shown().report().sites.is_empty());
    }
}

#[test]
fn undoing_a_mark_on_the_ground_leaves_the_site_that_shares_its_tile() {
    let mut bench =
        field("rules.marks.sweep.on = 'area'\nrules.goals.sweep = { target.mark = 'sweep', steps = ['go'] }");
    bench.press("b b Enter Esc : s w e e p Enter Enter Enter Esc").shows("Sweep").press("u").hides("Sweep");
    assert_eq!(bench.ordered("bed").len(), 1);
}

#[test]
fn undoing_a_cancellation_brings_back_the_filter_too() {
    let mut bench = field("");
    bench.press(": c h e s t Enter Enter Esc o ↓ Enter Esc x Enter Enter Esc u o").shows("[ ] wood");
}

#[test]
fn nudges_of_a_target_are_undone_together_and_typed_targets_one_by_one() {
    let mut bench = field("");
    assert_eq!(bench.press("t g 1 0 0 Enter 2 0 0 Enter Esc u").target_of("grain"), 100);
    assert_eq!(bench.run(40).press("t g → → → Esc u").target_of("grain"), 100);
}

#[test]
fn the_search_takes_up_the_cancelling_tool_whichever_panel_has_the_keys() {
    let mut bench = field("");
    bench.press("b b Enter Esc Tab Tab Tab : c a n c e l Enter").shows("Cancelling sites");
    assert_eq!(bench.ordered("bed").len(), 1);
}

#[test]
fn a_drag_of_fields_is_filled_and_a_drag_of_walls_is_not() {
    let mut bench = field("");
    assert_eq!(bench.press("b f d → → ↓ ↓ Enter").ordered("farm_plot").len(), 9);
    assert_eq!(bench.press("→ b w d → → ↓ ↓ Enter").ordered("wall").len(), 8);
}

#[test]
fn a_shelter_order_that_has_outlasted_the_danger_is_pointed_out() {
    field("").press("! Esc").shows("No enemy is about").press("! Esc").hides("No enemy is about");
}

#[test]
fn a_site_that_no_one_can_reach_and_a_door_that_leads_nowhere_are_warned_of() {
    let placing = |rows: &str, keys: &str| {
        let world = format!("map.rows = '''\n{rows}'''\nnpcs = [{{ name = 'Ada', at = [0, 0] }}]");
        Bench::new(load(&world), 140, 42).press(keys).screen()
    };
    let (split, open) = ("..~..\n".repeat(5), ".....\n".repeat(5));
    let far_side = "→ → → → → b o";
    assert!(placing(&split, far_side).contains("No one can get there yet"));
    assert!(!placing(&open, far_side).contains("No one can get there yet"));
    let room = "↑ ↑ ↑ ↑ → R Enter → → → ↓ ↓ ↓";
    assert!(placing(&format!("{}#####", ".....\n".repeat(4)), room).contains("open on to a wall"));
    assert!(placing(&open, room).contains("A room of"));
}

#[test]
fn a_job_is_copied_to_everyone_and_undone_in_one_step() {
    let mut bench = Bench::new(plain_meadow(1), 140, 42);
    let roles = |bench: &Bench| {
        let members = bench.game.shown().world().members(TeamId::PLAYER);
        Vec::from_iter(members.map(|(_, npc)| BTreeMap::from_iter(npc.roles.iter().copied())))
    };
    let before = roles(bench.press("w 3"));
    let (job, _) = before[0].iter().find(|(_, priority)| **priority == Priority::Low).unwrap();
    assert!(before.iter().any(|roles| roles.get(job) != Some(&Priority::Low)));
    assert!(roles(bench.press("*")).iter().all(|roles| roles.get(job) == Some(&Priority::Low)));
    assert_eq!(roles(bench.press("Esc u")), before);
}

//! What the map shows, in its colours as well as its glyphs.

use std::collections::BTreeSet;

use ratatui::layout::Position;

use super::Bench;
use crate::base::{Pos, Rgb, TICKS_PER_DAY};
use crate::sim::Sim;
use crate::testing::{bundled, load, order, plain_meadow, run};
use crate::tui::theme::rgb_of;
use crate::view::Token;

/// From the start of a game, which is at 06:00.
const NOON: u32 = 360;
const MIDNIGHT: u32 = 1080;

impl Bench {
    /// For a map small enough to be all in view, on a screen with no lesson.
    pub fn place_of_tile(&self, at: Pos) -> Position {
        let asked = &self.frame().view_request;
        let view = crate::base::Rect::around(asked.centre, asked.viewport, self.frame().map_size);
        Position::new(2 * (at.x - view.at.x) as u16, 1 + (at.y - view.at.y) as u16)
    }

    fn ground_of(&self, x: i32, y: i32) -> Rgb {
        rgb_of(self.buffer[self.place_of_tile(Pos::new(x, y))].bg).unwrap()
    }
}

fn after(ticks: u32, mut sim: Sim) -> Bench {
    run(&mut sim, ticks);
    Bench::new(sim, 140, 42)
}

/// No one lives here, so that nothing but time changes it.
fn yard(format: u32) -> Sim {
    let rows = "....................\n".repeat(9);
    load(&format!(
        "format = {format}\nmap.rows = '''\n{rows}'''\nobjects = [{{ kind = 'lamp', at = [3, 4] }}, \
         {{ kind = 'wall', at = [4, 3] }}, {{ kind = 'wall', at = [4, 4] }}, {{ kind = 'wall', at = [4, 5] }}, \
         {{ kind = 'wall', at = [5, 5] }}]\nrules.objects.lamp.light.tiles = 5"
    ))
}

#[test]
fn night_is_dark_and_blue_and_winter_is_white_in_either_format() {
    for format in [1, 2] {
        let [noon, night, winter] = [NOON, MIDNIGHT, 17 * TICKS_PER_DAY + NOON]
            .map(|ticks| after(ticks, yard(format)).ground_of(17, 1));
        let blueness = |colour: Rgb| colour.0[2] / colour.0[1];
        assert!(night.lightness() < 0.5 * noon.lightness() && blueness(night) > blueness(noon), "{night:?}");
        assert!(winter.lightness() > 2.0 * noon.lightness(), "{winter:?}");
    }
}

#[test]
fn a_lamp_lights_the_night_up_to_a_wall_and_walls_join() {
    let mut bench = after(MIDNIGHT, yard(2));
    let [lit, behind, far] = [(1, 4), (5, 4), (17, 4)].map(|(x, y)| bench.ground_of(x, y).lightness());
    assert!(lit > 1.5 * far && behind < 1.2 * far, "{lit} {behind} {far}");
    bench.shows("┗━━━");
}

#[test]
fn the_map_has_half_of_the_screen_and_one_key_gives_it_nearly_all() {
    for (width, height) in [(80, 24), (100, 30), (120, 36), (140, 42), (200, 60)] {
        let mut bench = Bench::new(plain_meadow(7), width, height);
        let share = |bench: &Bench| {
            2.0 * bench.frame().view_request.viewport.area() as f32 / f32::from(width * height)
        };
        assert!(share(&bench) >= 0.5, "{width}×{height}");
        assert!(share(bench.press("Z")) >= 0.87, "{width}×{height}");
    }
}

#[test]
fn sleepers_have_their_own_colours_and_a_sign_and_the_night_does_not_dim_them() {
    let mut bench = after(MIDNIGHT + 60, plain_meadow(7));
    bench.shows("Az Ada").press("Z");
    let sleepers =
        Vec::from_iter(bench.frame().picture.figures.iter().filter(|it| it.token.sign == 'z').cloned());
    assert!(sleepers.len() >= 3);
    let mut colours = Vec::new();
    // Two may share a tile.
    for sleeper in sleepers.iter().filter(|it| bench.screen().contains(&format!("{}z", it.token.letter))) {
        let cell = &bench.buffer[bench.place_of(&format!("{}z", sleeper.token.letter))];
        assert!(rgb_of(cell.bg).unwrap().lightness() > 0.6 && !colours.contains(&cell.bg));
        colours.push(cell.bg);
    }
    assert!(colours.len() >= 3);
}

#[test]
fn a_marker_points_to_danger_that_is_out_of_view_and_leads_there() {
    let mut sim = plain_meadow(7);
    order(&mut sim, "do = 'incident'; incident = 'wolves'").unwrap();
    let mut bench = Bench::new(sim, 80, 24);
    bench.run(1).shows("wolves coming");
    let danger = bench.frame().threats[0].at;
    assert_eq!(bench.click_on("wolves coming").app.ui.cursor, danger);
}

#[test]
fn movement_changes_the_picture_and_never_the_game() {
    let mut bench = after(MIDNIGHT, bundled("tavern", 3));
    let (still, hash) = (bench.buffer.clone(), bench.hash());
    assert_eq!(bench.run(0).buffer, still);
    bench.app.ui.phase += 7;
    assert_ne!(bench.run(0).buffer, still);
    assert_eq!(bench.hash(), hash);
}

#[test]
fn a_released_save_opens_with_its_news_and_with_the_raiders_in_a_list_of_their_own() {
    let sim = crate::files::open("tests/release-1/saves/mid-raid.save".as_ref(), None).unwrap().sim;
    let mut bench = Bench::new(sim, 140, 42);
    assert!(!bench.frame().news.is_empty());
    insta::assert_snapshot!("raid", bench.shows("Others").screen());
}

#[test]
fn an_attack_is_tallied_while_it_lasts() {
    let world = "map.rows = '..............................'
        npcs = [{ name = 'Ada', at = [15, 0], stats.health = 40 }, { name = 'Bo', at = [15, 0] }, { name = 'Cy', at = [15, 0] }]
        orders = [{ do = 'incident', incident = 'pack', tick = 1 }, { do = 'kill', npc = 'Cy', tick = 3 }]
        [rules.incidents.pack]
        arrive = { type = 'wolf', team = 'wolves', count = 2 }
        then = [{ do = 'kill', death = 'mange', at = 'anywhere', when = 'type.wolf', count = 1, after = 2 },
                { do = 'kill', death = 'mange', at = 'anywhere', when = 'type.wolf', after = 6 }]";
    let mut bench = Bench::new(load(world), 80, 24);
    bench.run(5).shows("Enemy: 1 attacking, 1 dead").shows("Colony: 1 fit, 1 hurt, 1 lost");
    bench.run(5).hides("Colony: ");
}

/// Twelve colonists, of whom the first is hurt, and a wolf that comes after two ticks and does nothing.
fn besieged(width: u16, height: u16) -> Bench {
    let people = (0..12).map(|n| {
        format!("{{ name = 'No{n:02}', at = [15, 0], stats.health = {} }},", 100 - 40 * u32::from(n == 0))
    });
    let world = format!(
        "map.rows = '..............................'
        npcs = [{}]
        orders = [{{ do = 'incident', incident = 'pack', tick = 2 }}]
        rules.types.wolf.roles = []
        rules.incidents.pack.arrive = {{ type = 'wolf', team = 'wolves', count = 1 }}",
        String::from_iter(people)
    );
    Bench::new(load(&world), width, height)
}

#[test]
fn in_an_attack_the_colonists_wear_the_colours_of_the_fit_and_the_hurt() {
    let mut bench = besieged(140, 42);
    let colours =
        |bench: &Bench| Vec::from_iter(bench.frame().rows.rows.iter().take(3).map(|it| it.token.colour));
    assert!(colours(&bench).windows(2).all(|pair| pair[0] != pair[1]));
    bench.run(4);
    assert_eq!(colours(&bench), [Token::HURT_IN_A_FIGHT, Token::FIT_IN_A_FIGHT, Token::FIT_IN_A_FIGHT]);
}

#[test]
fn in_an_attack_tasks_and_scores_make_room_until_they_are_asked_for() {
    besieged(140, 42).shows("Tasks").run(4).hides("Tasks").press("Tab Tab Tab").shows("Tasks");
    besieged(80, 24).hides("No11").run(4).shows("No11").press("Tab Tab").hides("No11");
}

/// A wolf stands somewhere, and Ada charges along a strip that is far wider than the screen, in short goals.
fn running_fight() -> Bench {
    let rows = (".".repeat(120) + "\n").repeat(21);
    let world = format!(
        "map.rows = {rows:?}
        npcs = [{{ name = 'Ada', at = [3, 1], roles = ['charger'], knows = 'all' }}]
        objects = [{{ kind = 'chest', at = [110, 1] }}]
        orders = [{{ do = 'incident', incident = 'pack', tick = 1 }}]
        rules.incidents.pack.arrive = {{ type = 'wolf', team = 'wolves', count = 1 }}
        rules.roles.hunting.goals = []
        rules.roles.charger = {{ job = true, goals = ['charge'] }}
        [rules.goals.charge]
        group = 'danger'
        doing = 'charging'
        target = {{ object = 'chest' }}
        within = 200
        weight = 3
        steps = ['go:target', {{ do = 'find', target = {{ npc = {{}} }} }}, {{ do = 'strike', on = 'health', damage = 1 }}]
        most = 4"
    );
    Bench::new(load(&world), 80, 24)
}

#[test]
fn the_map_keeps_up_with_a_fight_unless_the_player_has_looked_away() {
    let is_in_view = |steps_east: u32| {
        let mut bench = running_fight();
        bench.run(3);
        (0..steps_east).for_each(|_| _ = bench.press("L"));
        for _ in 0..60 {
            bench.run(1);
        }
        let front = bench.frame().tally.and_then(|it| it.front).unwrap();
        let request = &bench.frame().view_request;
        assert!(front.x > 40, "{front}");
        (request.centre.x - front.x).abs() < request.viewport.width / 2
    };
    assert_eq!([0, 13].map(is_in_view), [true, false]);
}

#[test]
fn a_fighter_who_is_between_two_goals_is_still_shown_fighting() {
    let mut bench = running_fight();
    bench.run(2);
    for _ in 0..10 {
        bench.run(1).shows("charging");
    }
}

#[test]
fn a_stat_that_is_bad_when_high_is_good_at_nought() {
    let goodness = |stat: &str| {
        let world = format!(
            "map.rows = '.'\nnpcs = [{{ name = 'Ada', at = [0, 0] }}]\nrules.types.human.stats = ['fever']\nrules.stats.fever = {{ shown = true, {stat} }}"
        );
        let bench = Bench::new(load(&world), 140, 42);
        bench.app.ui.profile().unwrap().needs.iter().find(|need| need.name == "fever").unwrap().goodness
    };
    assert_eq!(
        ["start = 0", "start = 0, good = 'high'", "start = 30, good = 'low'"].map(goodness),
        [100.0, 0.0, 70.0]
    );
}

/// Three stand on one tile, and strike a fourth who is beside them.
fn melee() -> Bench {
    let world = "map.rows = \"......\\n......\\n......\"
        npcs = [{ name = 'Ada', at = [1, 1], type = 'brute' }, { name = 'Bo', at = [1, 1], type = 'brute' },
                { name = 'Cy', at = [1, 1], type = 'brute' }, { name = 'Dummy', at = [2, 1], type = 'dummy' }]
        [rules]
        types.brute = { animal = false, roles = ['brute'] }
        types.dummy = { animal = false, stats = ['health'], tags = ['straw'] }
        roles.brute.goals = ['hit']
        goals.hit = { target.npc = 'straw', cooldown = 20, steps = [{ do = 'strike', on = 'health', damage = 20 }] }";
    Bench::new(load(world), 140, 42)
}

#[test]
fn no_one_in_a_crowd_is_drawn_on_the_far_side_of_a_wall_or_a_door() {
    let crowd = (0..8).map(|n| format!("{{ name = 'N{n}', at = [2, 1], type = 'idler' }},"));
    let world = format!(
        "map = {{ rows = \"...W...\\n...D...\\n...W...\", legend = {{ W = 'wall', D = 'door' }} }}
        npcs = [{}]
        rules.types.idler.animal = false",
        String::from_iter(crowd)
    );
    let bench = Bench::new(load(&world), 140, 42);
    let places = BTreeSet::from_iter(bench.frame().picture.figures.iter().map(|it| it.at));
    assert!(places.len() == 8 && places.iter().all(|at| at.x < 3), "{places:?}");
}

#[test]
fn those_who_share_a_tile_are_all_drawn_and_each_is_named_where_it_is_drawn() {
    let world = "map.rows = \"......\\n......\\n......\"
        npcs = [{ name = 'Ada', at = [1, 1], type = 'idler' }, { name = 'Bo', at = [1, 1], type = 'idler' },
                { name = 'Cy', at = [1, 1], type = 'idler' }, { name = 'Di', at = [2, 1], type = 'idler' }]
        rules.types.idler.animal = false";
    let mut bench = Bench::new(load(world), 140, 42);
    for figure in bench.frame().picture.figures.clone() {
        let (Position { x, y }, name) =
            (bench.place_of_tile(figure.at), bench.game.shown().world().npc(figure.npc).name.clone());
        assert_eq!(bench.buffer[(x, y)].symbol(), &name[..1]);
        assert_eq!(
            bench.mouse(crossterm::event::MouseEventKind::Moved, x, y).frame().pointed.as_ref().unwrap().name,
            *name
        );
    }
}

#[test]
fn a_fighter_points_at_whoever_they_are_striking() {
    let world = "map.rows = \"......\\n......\\n......\"
        npcs = [{ name = 'Ada', at = [1, 1], type = 'brute' }, { name = 'Bo', at = [3, 2], type = 'brute' },
                { name = 'Dummy', at = [2, 1], type = 'dummy' }]
        [rules]
        types.brute = { animal = false, roles = ['brute'] }
        types.dummy = { animal = false, stats = ['health'], tags = ['straw'] }
        roles.brute.goals = ['hit']
        goals.hit = { target.npc = 'straw', steps = [{ do = 'strike', on = 'health', damage = 1, repeat = true }] }";
    Bench::new(load(world), 140, 42).run(8).shows("A→").shows("B↖");
}

#[test]
fn a_fight_is_told_blow_by_blow_and_leaves_blood_and_a_body_for_a_while() {
    let mut bench = melee();
    bench.run(8).shows("health 100 → 80").shows("health 80 → 60").shows("health 60 → 40");
    assert!(bench.frame().picture.cell(Pos::new(2, 1)).unwrap().blood > 0.9);
    let body = bench.place_of_tile(Pos::new(2, 1));
    assert_eq!(bench.run(100).buffer[(body.x + 1, body.y)].symbol(), "†");
    assert_ne!(bench.run(2 * TICKS_PER_DAY).buffer[(body.x + 1, body.y)].symbol(), "†");
}

#[test]
fn ground_whose_colour_is_written_exactly_keeps_it_through_the_seasons() {
    let bench = after(NOON, load("map.rows = '.........'\nrules.terrain.grass.colour = '#58585c'"));
    let [red, green, _] = bench.ground_of(8, 0).0;
    assert!((red - green).abs() < 0.01);
}

#[test]
fn the_whole_land_has_letters_for_a_few_colonists_and_a_tint_for_many() {
    let drawn = |across: u32| {
        let sim = load(&format!(
            "repeat = [{across}, 10]\nmap.rows = '....'\nnpcs = [{{ name = 'Ada', at = [0, 0] }}]"
        ));
        let overview =
            crate::view::Overview::of(sim.world(), crate::base::Size::new(40, 20), &Default::default());
        (overview.npcs.len(), overview.dots.cells().iter().map(|dot| usize::from(dot.people)).sum::<usize>())
    };
    assert_eq!([10, 11].map(drawn), [(100, 0), (0, 110)]);
}

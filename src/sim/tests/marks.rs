//! Marks that the rules define, on objects, NPCs and areas.

use crate::sim::Sim;
use crate::testing::{load, order, refusal, run, times_done};
use crate::world::TeamId;

const WORLD: &str = "format = 2
map.rows = '''
..........
..o.....~.
..........
'''
npcs = [
    { name = 'Ada', at = [0, 0], roles = ['ranger'] },
    { name = 'Bo', at = [0, 2], roles = ['ranger'] },
    { name = 'Doe', at = [6, 2], type = 'deer', team = 'herd' },
]
[rules]
types.deer = { stats = ['health'], drops.meat = 2 }
roles.ranger = { job = true, goals = ['study', 'hunt', 'sweep'] }
marks.study = { on = 'object', objects = ['boulder'] }
marks.hunt = { on = 'npc', npcs = 'type.deer', lasts = true }
marks.sweep = { on = 'area', terrain = ['grass', 'water'] }
goals.study = { target.mark = 'study', weight = 0.7, steps = ['go:target', 'work:5'] }
goals.sweep = { target.mark = 'sweep', weight = 0.7, steps = ['go:target', 'work:5'] }
[rules.goals.hunt]
target.mark = 'hunt'
weight = 0.7
steps = ['go:target', 'wait:2', { do = 'change', on = 'health', by = -40, who = 'target' }]
";

const EVERYWHERE: &str = "at = [0, 0]; to = [9, 2]";

fn marked(mark: &str, corners: &str) -> Sim {
    let mut sim = load(WORLD);
    order(&mut sim, &format!("do = 'mark'; mark = '{mark}'; {corners}")).unwrap();
    sim
}

/// What each task is for, and whether someone holds it.
fn tasks(sim: &Sim) -> Vec<(String, bool)> {
    sim.tasks(TeamId::PLAYER)
        .map(|task| (format!("{} {}", task.verb(), task.purpose), task.holder.is_some()))
        .collect()
}

#[test]
fn each_marked_thing_is_worked_once_and_by_one() {
    for (mark, corners, name, count) in
        [("study", EVERYWHERE, "study boulder", 1), ("sweep", "at = [7, 0]; to = [8, 1]", "sweep ground", 4)]
    {
        let mut sim = marked(mark, corners);
        assert_eq!(tasks(&sim), vec![(name.to_owned(), false); count]);
        assert_eq!(times_done(&mut sim, mark, 400), count);
        assert_eq!(tasks(&sim), []);
    }
}

#[test]
fn a_lasting_mark_stays_until_its_npc_is_gone() {
    let mut sim = marked("hunt", EVERYWHERE);
    assert_eq!(tasks(&sim), [("hunt Doe".to_owned(), false)]);
    assert_eq!(times_done(&mut sim, "hunt", 400), 3);
    assert_eq!((sim.report().npcs[2].status, tasks(&sim)), ("dead", Vec::new()));
}

#[test]
fn cancelling_stops_the_worker() {
    for mark in ["study", "hunt", "sweep"] {
        let mut sim = marked(mark, "at = [2, 1]; to = [9, 2]");
        let is_held = |sim: &Sim| tasks(sim).iter().any(|&(_, is_held)| is_held);
        assert!(
            (0..100).any(|_| {
                sim.step();
                is_held(&sim)
            }),
            "no one took up `{mark}`"
        );
        order(&mut sim, &format!("do = 'cancel'; {EVERYWHERE}")).unwrap();
        assert_eq!(tasks(&sim), [], "{mark}");
    }
}

#[test]
fn a_mark_that_no_one_serves_says_what_it_needs() {
    for mark in ["study", "hunt", "sweep"] {
        let mut sim = marked(mark, EVERYWHERE);
        for npc in ["Ada", "Bo"] {
            order(&mut sim, &format!("do = 'role'; npc = '{npc}'; role = 'ranger'; priority = 'off'"))
                .unwrap();
        }
        run(&mut sim, 2);
        assert_eq!(sim.tasks(TeamId::PLAYER).next().unwrap().waiting.as_deref(), Some("it needs a ranger"));
    }
}

#[test]
fn mistakes_in_marks_are_refused_with_their_cause() {
    for (more, cause) in [
        ("[rules.marks.chop]\non = 'area'", "the mark `chop` is built in"),
        ("[rules.marks.tame]\non = 'area'\nnpcs = 'type.deer'", "only for a mark with `on = \"npc\"`"),
        ("[rules.marks.milk]\non = 'npc'\nagain_after = 9", "give the goal a `cooldown`"),
        ("[[orders]]\ndo = 'mark'\nmark = 'hnt'\nat = [0, 0]", "did you mean `hunt`?"),
    ] {
        let refusal = refusal(&format!("{WORLD}{more}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let refusal = order(&mut load(WORLD), "do = 'mark'; mark = 'hunt'; at = [0, 0]").unwrap_err();
    assert_eq!(refusal, "there is nothing to hunt: the mark's `team` leaves out Ada");
}

#[test]
fn a_new_mark_stops_the_work_of_the_one_that_it_replaces() {
    let mut sim = load(
        "map.rows = '.....'
        objects = [{ kind = 'bed', at = [3, 0] }]
        npcs = [{ name = 'Ada', at = [0, 0], roles = ['builder'] }]
        orders = [{ do = 'mark', mark = 'dismantle', at = [3, 0] }]
        rules.marks.keep.on = 'object'",
    );
    assert!((0..60).any(|_| {
        sim.step();
        tasks(&sim) == [("dismantle bed".to_owned(), true)]
    }));
    order(&mut sim, "do = 'mark'; mark = 'keep'; at = [3, 0]").unwrap();
    run(&mut sim, 200);
    assert_eq!(tasks(&sim), [("keep bed".to_owned(), false)]);
}

#[test]
fn a_mark_on_npcs_spares_the_team_itself_unless_it_says_otherwise() {
    for (keys, marked) in [
        ("", vec!["Doe"]),
        ("team = 'any'", vec!["Ada", "Bo", "Doe"]),
        ("team = 'any'\nmembership = 'member'", vec!["Ada", "Bo"]),
    ] {
        let mut sim = load(&format!("{WORLD}[rules.marks.call]\non = 'npc'\n{keys}"));
        order(&mut sim, &format!("do = 'mark'; mark = 'call'; {EVERYWHERE}")).unwrap();
        assert_eq!(Vec::from_iter(sim.tasks(TeamId::PLAYER).map(|task| task.purpose)), marked);
    }
}

#[test]
fn a_tile_that_no_one_can_reach_says_so_to_the_panel_and_to_who_would() {
    let mut sim =
        load(&WORLD.replace("..........\n..o.....~.\n..........", ".......#..\n..o....#..\n.......#.."));
    order(&mut sim, "do = 'mark'; mark = 'sweep'; at = [9, 0]").unwrap();
    run(&mut sim, 2);
    let task = sim.tasks(TeamId::PLAYER).next().unwrap();
    assert_eq!(task.waiting.as_deref(), Some("no one can reach it"));
    let workers = sim.rank_workers(&task.question(TeamId::PLAYER).unwrap());
    assert_eq!((&*workers[0].goal, &*workers[0].standing), ("sweep", "no one can reach it"));
}

#[test]
fn check_warns_of_a_mark_that_cannot_be_met() {
    for (more, warning) in [
        ("[rules.marks.tame]\non = 'npc'", "no goal aims at the mark `tame`"),
        (
            "[rules.goals.reap]\ntarget.mark = 'sweep'\nsteps = ['harvest']",
            "`harvest` cannot be done to what is marked to sweep",
        ),
    ] {
        let warnings = crate::files::from_text("w", &format!("{WORLD}{more}"), None).unwrap().warnings;
        assert!(warnings.concat().contains(warning), "{warnings:?}");
    }
}

#[test]
fn a_truce_calls_off_the_hunt() {
    let mut sim = marked("hunt", EVERYWHERE);
    run(&mut sim, 2);
    order(&mut sim, "do = 'relation'; with = 'herd'; relation = 'friendly'").unwrap();
    assert_eq!((tasks(&sim), times_done(&mut sim, "hunt", 100)), (Vec::new(), 0));
}

#[test]
fn a_defined_mark_does_not_take_down_the_last_well() {
    let mut sim = load(
        "map.rows = '.....'
        objects = [{ kind = 'well', at = [3, 0] }]
        npcs = [{ name = 'Ada', at = [0, 0], roles = ['wrecker'] }]
        orders = [{ do = 'mark', mark = 'raze', at = [3, 0] }]
        rules.marks.raze.on = 'object'
        rules.roles.wrecker.goals = ['raze']
        rules.goals.raze = { target.mark = 'raze', steps = ['dismantle'] }",
    );
    run(&mut sim, 300);
    assert_eq!(
        sim.tasks(TeamId::PLAYER).next().unwrap().waiting.as_deref(),
        Some("it is the only source of water")
    );
}

#[test]
fn a_lasting_mark_has_its_worker_go_round() {
    let mut sim = load(
        "map.rows = \".o.o.o\\n......\"
        npcs = [{ name = 'Ada', at = [0, 0], roles = ['keeper'] }]
        orders = [{ do = 'mark', mark = 'polish', at = [0, 0], to = [5, 0] }]
        rules.marks.polish = { on = 'object', lasts = true }
        rules.roles.keeper.goals = ['polish']
        rules.goals.polish = { target.mark = 'polish', steps = ['go', 'work:2'] }",
    );
    assert_eq!(times_done(&mut sim, "polish", 200), 3);
}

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
marks.sweep.on = 'area'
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
        ("[[orders]]\ndo = 'mark'\nmark = 'hnt'\nat = [0, 0]", "did you mean `hunt`?"),
    ] {
        let refusal = refusal(&format!("{WORLD}{more}"));
        assert!(refusal.contains(cause), "{refusal}");
    }
    let refusal = order(&mut load(WORLD), "do = 'mark'; mark = 'hunt'; at = [0, 0]").unwrap_err();
    assert_eq!(refusal, "there is nothing to hunt at 0,0");
}

//! Reloading and tuning the rules under a running world.

use super::determinism::busy_meadow;
use crate::sim::Sim;
use crate::testing::{bundled, load, run};
use crate::world::{NpcId, Order};

/// The same rules with something unused at the start of every section, so that every index moves.
pub fn renumbered(sim: &Sim) -> String {
    let firsts = [
        ("types", "{}"),
        ("motives", "{}"),
        ("traits", "{}"),
        ("conditions", "{ above.food = 100 }"),
        ("ages", "{}"),
        ("roles", "{}"),
        ("memories", "{ opinion = 1 }"),
        ("items", "{ tags = ['odd'] }"),
        ("objects", "{}"),
        ("terrain", "{}"),
        ("goals", "{ wants.unheard_of = true, appeal.odd = 1 }"),
        ("actions", "{ gives.odd = true }"),
    ];
    firsts.iter().fold(sim.world().rules.text.to_string(), |text, (section, body)| {
        let heading = format!("[\"{section}\"]\n");
        assert!(text.contains(&heading));
        text.replace(&heading, &format!("{heading}new_{section} = {body}\n"))
    })
}

pub fn turn(sim: &mut Sim, goal: &str, label: &str, notches: f64) {
    let rules = &sim.world().rules;
    let tunable = rules
        .tunables(rules.names.goals.find(goal).unwrap())
        .into_iter()
        .find(|tunable| tunable.label == label)
        .unwrap();
    sim.command(Order::Tune(rules.turn(&tunable, notches)).into()).unwrap();
}

fn reload(sim: &mut Sim, world: &str) -> Result<(), String> {
    sim.command(Order::Reload(load(world).world().rules.text.clone()).into())
}

fn story(sim: &mut Sim, ticks: u32) -> Vec<serde_json::Value> {
    sim.take_events();
    run(sim, ticks);
    sim.take_events().iter().map(|(tick, event)| sim.event_json(*tick, event)).collect()
}

#[test]
fn rules_that_only_number_things_differently_change_nothing_that_happens() {
    for mut kept in [busy_meadow(7), bundled("tavern", 7)] {
        run(&mut kept, 150);
        let mut reloaded = kept.clone();
        reloaded.command(Order::Reload(renumbered(&kept).into()).into()).unwrap();
        assert_ne!(reloaded.hash(), kept.hash());
        assert_eq!(story(&mut reloaded, 900), story(&mut kept, 900));
        assert_eq!(reloaded.verify(), Ok(()));
    }
}

const MAP: &str = "map.rows = '.....'\n";

fn busy_world(rules: &str) -> Sim {
    let mut sim = load(&format!(
        "{MAP}npcs = [{{ name = 'Ada', at = [0, 0], carries.gem = 2, motives.fun = 10 }}]
        objects = [{{ kind = 'plinth', at = [4, 0] }}, {{ kind = 'plinth', at = [0, 0] }}]
        {THINGS}{rules}"
    ));
    sim.step();
    sim
}

const THINGS: &str = "[rules]\nitems.gem = {}\nobjects.plinth = {}\nchoice.method = 'best'\n";

#[test]
fn a_reload_restarts_only_what_would_now_be_done_differently() {
    let is_kept_by = |change: &str| {
        let mut sim = busy_world("goals.stroll.steps = ['wait:99']");
        reload(&mut sim, &format!("{MAP}{THINGS}{change}")).unwrap();
        sim.world().npc(NpcId::default()).activity.is_some()
    };
    assert!(is_kept_by(
        "goals.stroll = { steps = ['wait:99'], weight = 0.2, doing = 'ambling' }\ngoals.eat.most = 5"
    ));
    assert!(!is_kept_by("goals.stroll.steps = ['wait:9']"));
    assert!(!is_kept_by(
        "goals.unset = ['stroll']\nroles.adulthood.goals = []\ntraits.unset = ['lazy', 'curious']\nincidents.unset = ['newcomer', 'birth']"
    ));
}

#[test]
fn a_reload_gives_everyone_new_needs_goals_and_rates() {
    let mut sim = busy_world("");
    let rules = "motives.calm = { start = 40, rate = -1 }\ntypes.human = { add_motives = ['calm'], add_roles = ['monk'] }
        roles.monk.goals = ['pray']\ngoals.pray.steps = ['wait:50']\nages.adult.rates.fun = -1";
    reload(&mut sim, &format!("{MAP}{THINGS}{rules}")).unwrap();
    assert_eq!(
        sim.explain_fully(NpcId::default(), Some("pray")).map(|it| (it.answer, it.flips)),
        Ok((Some("Why not pray? The rules did not have it then.".to_owned()), Vec::new()))
    );
    run(&mut sim, 31);
    let ada = &sim.report().npcs[0];
    assert_eq!((ada.goal.as_deref(), &ada.motives["calm"]), (Some("pray"), &9.0.into()));
    assert!(ada.motives["fun"].as_f64() < Some(5.0));
}

#[test]
fn rules_that_do_not_fit_the_world_are_refused_and_change_nothing() {
    let mut sim = busy_world("");
    let before = sim.hash();
    for (rules, cause) in [
        ("objects.plinth = {}", "for Ada, the item `gem` is still in use"),
        ("items.gem = {}", "the object `plinth` is still in use"),
        ("items.gem = {}\nobjects.plinth.size = [2, 1]", "at 4,0, the plinth would not fit"),
        (
            "items.gem = {}\nobjects.plinth = {}\ndefaults.ground = 'marsh'\nterrain.grass.blocks = true",
            "stands in a wall",
        ),
    ] {
        let refusal = reload(&mut sim, &format!("{MAP}[rules]\n{rules}")).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!((sim.hash(), sim.history().log().len()), (before, 0));
}

#[test]
fn every_knob_turns_and_the_tuning_written_out_gives_the_same_rules() {
    let mut sim = load(MAP);
    for name in ["eat", "chat", "gather", "play_dice"] {
        let goal = sim.world().rules.names.goals.find(name).unwrap();
        for place in 0..sim.world().rules.tunables(goal).len() {
            let rules = &sim.world().rules;
            let tunable = &rules.tunables(goal)[place];
            let tuned =
                rules.tuned(&rules.turn(tunable, if tunable.shown() == "0" { 1.0 } else { -1.0 })).unwrap();
            assert_ne!(tuned.tunables(goal)[place].shown(), tunable.shown(), "{name}: {}", tunable.label);
            if place % 3 == 0 {
                sim.command(Order::Tune(tuned.tuning.clone()).into()).unwrap();
            }
        }
    }
    let (tuned, written) =
        (&sim.world().rules, load(&format!("{MAP}{}", sim.world().rules.tuning.to_toml())));
    let described = |rules: &crate::rules::Rules| format!("{:?} {:?}", rules.goals, rules.gauges);
    assert_eq!(described(tuned), described(&written.world().rules));
    assert_ne!(described(tuned), described(tuned.untuned.as_ref().unwrap()));
}

#[test]
fn tuning_outlasts_a_reload_unless_the_file_changes_the_same_key() {
    let mut sim = load(MAP);
    turn(&mut sim, "eat", "weight", -2.0);
    turn(&mut sim, "haul", "weight", 2.0);
    reload(&mut sim, &format!("{MAP}rules.goals.haul.weight = 0.2")).unwrap();
    let rules = &sim.world().rules;
    assert_eq!(
        ["eat", "haul"].map(|goal| rules.goals[rules.names.goals.find(goal).unwrap()].scoring.weight),
        [0.9, 0.2]
    );
}

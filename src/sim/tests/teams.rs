//! Membership, relations, and the record of the dead.

use crate::sim::Sim;
use crate::testing::{load, order, run, times_done};

fn memberships(sim: &Sim) -> Vec<&'static str> {
    sim.report().npcs.iter().map(|npc| npc.membership).collect()
}

fn standing(sim: &Sim, npc: &str, goal: &str) -> String {
    let explanation = sim.explain_now(sim.scene().npc_named(npc).unwrap()).unwrap();
    explanation.of_goal(goal)[0].standing()
}

#[test]
fn anyone_may_fetch_what_a_wild_animal_leaves() {
    for format in [1, 2] {
        let mut sim = load(&format!(
            "format = {format}\nmap.rows = '......'\nobjects = [{{ kind = 'chest', at = [0, 0] }}]\n\
             npcs = [{{ name = 'Ada', at = [1, 0], roles = ['hauler'] }}, \
             {{ name = 'Wolf', at = [5, 0], type = 'wolf', team = 'wildlife' }}]"
        ));
        assert_eq!(memberships(&sim), ["member", "wild"]);
        order(&mut sim, "do = 'kill'; npc = 'Wolf'").unwrap();
        run(&mut sim, 200);
        let report = sim.report();
        let chest = report.objects.iter().find(|object| object.kind == "chest").unwrap();
        assert_eq!(serde_json::json!(chest.holds), serde_json::json!({ "meat": 3, "hide": 1 }));
        sim.verify().unwrap();
    }
}

const FARM: &str = "map.size = [32, 24]
npcs = [{ name = 'Ada', at = [16, 12] }, { name = 'Daisy', at = [17, 12], type = 'cow' }]
[rules]
types.cow.stats = ['health']
objectives.all_dead = { text = 'All died', requires = [{ input = 'colony.people', at_most = 0 }], outcome = 'lost' }
objectives.herd = { text = 'A cow', requires = [{ input = 'colony.tagged:type.cow', at_least = 1 }] }
objectives.crowd = { text = 'Two adults', requires = [{ input = 'colony.tagged:age.adult', at_least = 2 }] }
";

#[test]
fn a_cow_is_not_one_of_the_people() {
    let mut sim = load(FARM);
    order(&mut sim, "do = 'steward'").unwrap();
    run(&mut sim, 300);
    let jobs = |name| {
        let roles = &sim.world().npc(sim.scene().npc_named(name).unwrap()).roles;
        roles.iter().filter(|&&(role, _)| sim.world().rules.roles[role].is_job).count()
    };
    assert!(jobs("Ada") > 0 && jobs("Daisy") == 0);
    let (effort, story) = (sim.world().state.effort, &sim.world().state.story);
    assert_eq!(effort.idle_ticks + effort.walking_ticks + effort.working_ticks + effort.living_ticks, 300);
    assert!(story.met_at("herd").is_some() && story.met_at("crowd").is_none());
    order(&mut sim, "do = 'kill'; npc = 'Ada'").unwrap();
    assert_eq!(sim.world().state.story.result.as_ref().unwrap().outcome.name(), "lost");
}

#[test]
fn a_job_makes_a_person_only_of_what_was_merely_taken_for_an_animal() {
    for (key, after) in [("", "member"), ("types.cow.animal = true", "animal")] {
        let mut sim = load(&format!("{FARM}{key}"));
        assert_eq!(memberships(&sim), ["member", "animal"]);
        order(&mut sim, "do = 'role'; npc = 'Daisy'; role = 'hauler'").unwrap();
        assert_eq!(memberships(&sim), ["member", after]);
    }
}

#[test]
fn another_teams_object_is_refused_until_they_are_friends() {
    let mut sim = load(
        "map.rows = '.....'
        objects = [{ kind = 'statue', at = [2, 0] }]
        npcs = [{ name = 'Ada', at = [4, 0] }, { name = 'Spy', at = [1, 0], team = 'others', roles = ['spy'] }]
        rules.roles.spy.goals = ['gaze']
        rules.goals.gaze = { target.object = 'statue', steps = ['go:target', 'wait:5'] }",
    );
    run(&mut sim, 1);
    let gaze = "do = 'pursue'; npc = 'Spy'; goal = 'gaze'; at = [2, 0]";
    assert!(standing(&sim, "Spy", "gaze").contains("it belongs to the team colony"));
    assert!(order(&mut sim, gaze).unwrap_err().contains("it belongs to the team colony"));
    assert_eq!(times_done(&mut sim, "gaze", 30), 0);

    order(&mut sim, "do = 'relation'; with = 'others'; relation = 'friendly'").unwrap();
    assert!(times_done(&mut sim, "gaze", 100) > 0);
}

#[test]
fn whom_to_fear_follows_the_relation() {
    for (kind, relation, is_feared) in [
        ("human", "neutral", false),
        ("human", "hostile", true),
        ("hen", "hostile", false),
        ("raider", "neutral", true),
        ("raider", "friendly", false),
    ] {
        let mut sim = load(&format!(
            "map.rows = '........'\nnpcs = [{{ name = 'Ada', at = [0, 0] }}, \
             {{ name = 'Bo', at = [3, 0], team = 'others', type = '{kind}' }}]\nrules.types.hen.animal = true"
        ));
        order(&mut sim, &format!("do = 'relation'; with = 'others'; relation = '{relation}'")).unwrap();
        run(&mut sim, 2);
        let (world, ada) = (sim.world(), sim.scene().npc_named("Ada").unwrap());
        assert_eq!(
            world.npc(ada).tags.overlaps(&world.rules.tags.danger_near),
            is_feared,
            "{relation} {kind}"
        );
    }
}

#[test]
fn a_guest_shares_the_stores_but_not_the_work_and_a_prisoner_neither() {
    for (membership, eats, hauls) in
        [("member", true, true), ("guest", true, false), ("prisoner", false, false)]
    {
        let mut sim = load(&format!(
            "map.rows = '......'
            objects = [{{ kind = 'chest', at = [0, 0], holds.bread = 3 }}, {{ kind = 'pile', at = [5, 0], holds.wood = 1 }}]
            npcs = [{{ name = 'Ada', at = [1, 0], roles = ['hauler'], motives.food = 15, membership = '{membership}' }}]"
        ));
        run(&mut sim, 200);
        let report = sim.report();
        let chest = &report.objects.iter().find(|object| object.kind == "chest").unwrap().holds;
        assert_eq!(
            (chest.get("bread") != Some(&3.into()), chest.contains_key("wood")),
            (eats, hauls),
            "{membership}"
        );
        assert_eq!(standing(&sim, "Ada", "tidy").contains(&format!("a {membership} may not")), !hauls);
    }
}

#[test]
fn the_dead_leave_the_tick_but_not_the_record() {
    let mut sim = load(
        "map.rows = '...'
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [1, 0] }, { name = 'Cy', at = [2, 0] }]",
    );
    order(&mut sim, "do = 'kill'; npc = 'Bo'").unwrap();
    // A state that is read from a file has retired its dead already, which must make no difference.
    let mut state = sim.world().state.clone();
    state.npcs.retire();
    let mut retired = Sim::resume(sim.world().rules.clone(), state, None);
    assert_eq!(retired.hash(), sim.hash());
    run(&mut sim, 50);
    run(&mut retired, 50);
    assert_eq!(retired.hash(), sim.hash());

    let present = Vec::from_iter(sim.world().state.npcs.present().iter().map(|npc| &*npc.name));
    assert_eq!(present, ["Ada", "Cy"]);
    assert_eq!(Vec::from_iter(sim.report().npcs.iter().map(|npc| npc.status)), ["alive", "dead", "alive"]);
}

#[test]
fn whoever_works_is_a_person_and_a_reload_can_say_otherwise() {
    let world = "format = 1
        map.rows = '...'
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'R', at = [1, 0], type = 'robot' },
            { name = 'S', at = [2, 0], type = 'robot', roles = ['chores'] }]
        rules.roles.chores.goals = ['haul']
        rules.types.robot.stats = ['health']\n";
    let mut sim = load(world);
    assert_eq!(memberships(&sim), ["member"; 3]);
    let revised = load(&format!("{world}rules.types.robot.animal = true"));
    sim.command(crate::world::Order::Reload(revised.world().rules.text.clone()).into()).unwrap();
    assert_eq!(memberships(&sim), ["member", "animal", "animal"]);
}

#[test]
fn the_end_of_a_friendship_turns_the_sleeper_out() {
    let mut sim = load("map.rows = '........'
        objects = [{ kind = 'bed', at = [1, 0] }]
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [6, 0], team = 'others', motives.rest = 1 }]
        orders = [{ do = 'relation', with = 'others', relation = 'friendly' }]");
    let is_at_bed = |sim: &Sim| {
        let bo = sim.world().npc(sim.scene().npc_named("Bo").unwrap());
        bo.activity.as_ref().is_some_and(|it| it.aim.target.spot().is_some())
    };
    run(&mut sim, 20);
    assert!(is_at_bed(&sim));
    order(&mut sim, "do = 'relation'; with = 'others'; relation = 'neutral'").unwrap();
    run(&mut sim, 2);
    assert!(!is_at_bed(&sim));
}

#[test]
fn a_truce_can_be_made_with_raiders_before_they_come() {
    let mut sim = load("map.size = [48, 32]
        npcs = [{ name = 'Ada', at = [24, 16] }]
        orders = [{ do = 'relation', with = 'raiders', relation = 'friendly' }, { do = 'incident', incident = 'raid' }]");
    run(&mut sim, 1500);
    assert!(memberships(&sim).contains(&"visitor"));
    assert!(!sim.take_events().iter().any(|(_, event)| matches!(event, crate::world::Event::Struck { .. })));
}

#[test]
fn a_guest_is_no_worker_in_any_way() {
    let mut sim = load("map.rows = '......'
        objects = [{ kind = 'chest', at = [0, 0], holds.stone = 5, holds.wood = 5 }]
        npcs = [{ name = 'Ada', at = [1, 0], roles = ['builder'] }, { name = 'Gus', at = [2, 0], roles = ['hauler', 'vandal'], membership = 'guest' }]
        orders = [{ do = 'build', kind = 'wall', at = [5, 0] }]
        rules.roles.vandal.goals = ['wreck']
        rules.goals.wreck = { target.object = 'chest', steps = ['dismantle'] }");
    run(&mut sim, 5);
    assert_eq!(sim.report().sites[0].waiting.as_deref(), Some("it needs a hauler"));
    assert!(standing(&sim, "Gus", "wreck").contains("a guest may not"));
    assert!(
        order(&mut sim, "do = 'role'; npc = 'Gus'; role = 'cook'").unwrap_err().contains("Gus is a guest")
    );
}

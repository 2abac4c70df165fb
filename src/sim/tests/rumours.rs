//! Deeds, the talk of them, trials, and deaths that no one saw.

use std::collections::BTreeSet;

use crate::inspect::lives;
use crate::sim::Sim;
use crate::testing::{bundled, load, order, run};
use crate::world::{Event, NpcId};

/// Each person is a name, how far along the top row they stand, and their roles.
pub(super) fn society(people: &[(&str, i32, &str)], more: &str) -> Sim {
    let npc = |(name, x, roles): &(&str, i32, &str)| {
        let roles = Vec::from_iter(roles.split_whitespace());
        format!("[[npcs]]\nname = '{name}'\ntype = 'folk'\nat = [{x}, 0]\nknows = 'all'\nroles = {roles:?}\n")
    };
    load(&format!("{}\n{}{more}", include_str!("society.toml"), String::from_iter(people.iter().map(npc))))
}

pub(super) fn id(sim: &Sim, name: &str) -> NpcId {
    sim.scene().npc_named(name).unwrap()
}

pub(super) fn opinion(sim: &Sim, holder: &str, of: &str) -> f32 {
    sim.world().npc(id(sim, holder)).opinion_of(id(sim, of), sim.now(), &sim.world().rules).round()
}

pub(super) fn told(sections: &[lives::Section]) -> Vec<&str> {
    sections.iter().flat_map(|it| &it.passages).map(|it| it.text.as_str()).collect()
}

const FAR_COT: &str = "[[objects]]\nkind = 'cot'\nat = [18, 0]\n";

#[test]
fn a_deed_with_no_witness_changes_no_one_elses_opinion() {
    // Bo is behind the wall, and Cy is too far off. Ada talks to Cy all morning, and keeps it to herself.
    let mut sim = society(&[("Ada", 8, "thief teller"), ("Bo", 10, "teller"), ("Cy", 1, "teller")], "");
    run(&mut sim, 400);
    assert_eq!(sim.world().state.deeds.issued, 1);
    assert_eq!([opinion(&sim, "Bo", "Ada"), opinion(&sim, "Cy", "Ada")], [0.0, 0.0]);
}

#[test]
fn each_telling_is_believed_a_little_less_and_can_be_followed_back() {
    let mut sim =
        society(&[("Ada", 0, "thief"), ("Bo", 5, "teller"), ("Cy", 8, "teller"), ("Di", 14, "")], "");
    run(&mut sim, 400);
    assert_eq!(["Bo", "Cy", "Di"].map(|name| opinion(&sim, name, "Ada")), [-40.0, -32.0, -26.0]);
    let rumour = sim.world().npc(id(&sim, "Di")).knowledge.rumours[0];
    assert_eq!(
        told(&lives::trail(sim.world(), rumour.deed, id(&sim, "Di"))),
        [
            "Cy told Di that Ada stole.",
            "Bo told Cy that Ada stole.",
            "Bo claims to have seen that Ada stole.",
            "Watch it, and learn if it is true."
        ]
    );
}

#[test]
fn a_teller_who_is_liked_is_believed_more() {
    let fond = "[rules.roles.friend]\ngoals = ['like']\n[rules.goals.like]\ntarget.npc = 'role.teller'\ncooldown = 100000\nsteps = [{ do = 'remember', memory = 'fond', who = 'self' }]";
    let mut sim = society(&[("Ada", 0, "thief"), ("Bo", 5, "teller"), ("Cy", 8, "friend")], fond);
    run(&mut sim, 400);
    assert_eq!(opinion(&sim, "Cy", "Ada"), -38.0);
}

#[test]
fn no_one_speaks_ill_of_the_dead_unless_it_is_of_a_crime() {
    let sloth = "[rules.deeds.sloth]\nabout = 'dozed'\nopinion = -20\nlasts = 1000000
        [rules.roles.idler]\ngoals = ['doze']\n[rules.goals.doze]\nsteps = ['deed:sloth']\ncooldown = 100000";
    for (role, dies, is_told) in [("idler", false, true), ("idler", true, false), ("thief", true, true)] {
        let mut sim = society(&[("Ada", 1, role), ("Bo", 4, "teller"), ("Cy", 8, "")], sloth);
        run(&mut sim, 10);
        if dies {
            order(&mut sim, "do = 'kill'; npc = 'Ada'").unwrap();
        }
        run(&mut sim, 400);
        assert_eq!(opinion(&sim, "Cy", "Ada") < 0.0, is_told, "{role}, {dies}");
    }
}

#[test]
fn an_old_sighting_sends_no_one_to_someone_they_know_to_be_dead() {
    let visit = "[rules.roles.visitor]\ngoals = ['visit']
        [rules.goals.visit]\ntarget.npc = {}\nhours = [7, 8]\nsteps = ['go:target', 'wait:99']";
    let mut sim = society(&[("Ada", 1, ""), ("Bo", 4, "visitor")], visit);
    run(&mut sim, 10);
    let (bo, sighting) = (id(&sim, "Bo"), sim.world().npc(id(&sim, "Bo")).knowledge.people[0]);
    let visits = |sim: &Sim| {
        let mut told = sim.imagined(|world| {
            let far_off = crate::world::Sighting { at: crate::base::Pos::new(18, 0), ..sighting };
            world.npc_mut(bo).knowledge.people = vec![far_off];
        });
        run(&mut told, 95);
        told.take_events().iter().any(|(_, it)| matches!(it, Event::GoalStarted { npc, .. } if *npc == bo))
    };
    assert!(visits(&sim));
    order(&mut sim, "do = 'kill'; npc = 'Ada'").unwrap();
    run(&mut sim, 2);
    assert!(!visits(&sim));
}

#[test]
fn a_tale_can_grow_in_the_telling() {
    let text = include_str!("society.toml").replace("grows = 0", "grows = 1");
    let npcs = "npcs = [{ name = 'Ada', at = [0, 0], type = 'folk', roles = ['thief'] },
        { name = 'Bo', at = [5, 0], type = 'folk', roles = ['teller'] }, { name = 'Cy', at = [8, 0], type = 'folk' }]";
    let mut sim = load(&format!("{npcs}\n{text}"));
    run(&mut sim, 400);
    assert_eq!(["Bo", "Cy"].map(|name| opinion(&sim, name, "Ada")), [-40.0, -64.0]);
    assert_eq!(told(&lives::opinions(sim.world(), id(&sim, "Cy"))), ["Ada stole everything. Bo says so."]);
}

#[test]
fn a_thief_who_looks_round_steals_only_when_alone() {
    for (neighbour, thefts) in [(3, 0), (12, 1)] {
        let mut sim = society(&[("Ada", 0, "wary_thief"), ("Bo", neighbour, "")], "");
        run(&mut sim, 200);
        assert_eq!(sim.world().state.deeds.issued, thefts);
    }
}

fn trial(sim: &mut Sim) -> Vec<String> {
    run(sim, 420);
    lives::claims(sim.world(), sim.world().state.pending.questions[0].scope.deed.unwrap())
}

#[test]
fn a_true_charge_that_is_upheld_is_believed_by_all_and_becomes_a_story() {
    let mut sim = society(&[("Ada", 0, "thief"), ("Bo", 5, "accuser"), ("Cy", 16, "")], "");
    assert_eq!(trial(&mut sim), ["Bo saw it, on day 1 at 06:01."]);
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'punish'").unwrap();
    run(&mut sim, 1440);
    assert_eq!(opinion(&sim, "Cy", "Ada"), -36.0);
    let wood = sim.world().rules.names.goods.find("wood").unwrap();
    assert_eq!(
        sim.world().index.owned(crate::world::TeamId::PLAYER, wood, &sim.world().rules),
        1,
        "`guilty` read 1"
    );
    assert!(sim.world().state.pending.questions.is_empty(), "no one is tried twice for one deed");
    let stories = lives::stories(sim.world());
    assert_eq!(stories[0].heading, "Ada is caught");
    assert_eq!(
        told(&stories),
        [
            "Ada stole in the spring of year 1.",
            "That same day, Bo spoke up. Bo knew of it at first hand.",
            "It was just."
        ]
    );
}

#[test]
fn a_lie_has_an_alibi_against_it_and_an_acquittal_ends_it_for_those_who_only_heard() {
    let people = [("Ada", 0, "rambler"), ("Bo", 6, "liar teller accuser"), ("Cy", 1, ""), ("Di", 8, "")];
    let mut sim = society(&people, "");
    let claims = trial(&mut sim);
    assert_eq!(claims[1..], ["Di had it from Bo.", "Cy was with Ada then, and saw nothing."]);
    assert_eq!(opinion(&sim, "Di", "Ada"), -32.0);
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'free'").unwrap();
    assert_eq!(opinion(&sim, "Di", "Ada"), 0.0);
    assert!(
        told(&lives::life_story(sim.scene(), id(&sim, "Ada"))).contains(&"Ada was cleared, and rightly.")
    );
}

#[test]
fn a_death_far_afield_is_unknown_until_someone_misses_them_and_finds_the_body() {
    let mut sim = society(&[("Ada", 0, "rambler"), ("Bo", 1, "suitor seeker")], FAR_COT);
    run(&mut sim, 150);
    order(&mut sim, "do = 'kill'; npc = 'Ada'").unwrap();
    let is_grieving = |sim: &Sim| {
        let (bo, rules) = (sim.world().npc(id(sim, "Bo")), &sim.world().rules);
        (bo.memories.iter().any(|it| &rules.names.memories[it.memory] == "sorrow"), bo.bonds.is_empty())
    };
    run(&mut sim, 150);
    assert_eq!(is_grieving(&sim), (false, false));
    run(&mut sim, 200);
    assert_eq!(is_grieving(&sim), (true, true));
    assert!(sim.world().npc(id(&sim, "Bo")).at.x > 10, "Bo went to look");
}

#[test]
fn in_a_real_game_every_rumour_leads_back_to_someone_who_saw_it_or_made_it_up_and_memory_is_bounded() {
    let mut sim = bundled("frontier", 2);
    order(&mut sim, "do = 'steward'").unwrap();
    let (mut known, mut hearings) = (BTreeSet::new(), 0);
    for _ in 0..12 {
        run(&mut sim, 1440);
        for (_, event) in sim.take_events() {
            if let Event::Heard { from, deed, .. } = event {
                assert!(known.contains(&(from, deed)));
                hearings += 1;
            }
            if let Event::Heard { npc, deed, .. } | Event::Witnessed { npc, deed, .. } = event {
                assert!(known.insert((npc, deed)), "no one learns of a deed twice");
            }
        }
        for (id, npc) in sim.world().living() {
            assert!(npc.knowledge.rumours.len() <= 32);
            for rumour in &npc.knowledge.rumours {
                let trail = sim.world().state.deeds.get(rumour.deed).unwrap().trail(id);
                assert_eq!(trail.last().map(|first| first.from), Some(None));
            }
        }
    }
    assert!(hearings >= 5, "{hearings}");
}

#[test]
fn no_page_tells_the_truth_of_a_charge_until_the_verdict() {
    let mut sim = society(&[("Ada", 0, "thief"), ("Bo", 5, "accuser")], "");
    trial(&mut sim);
    let gives_it_away = |sim: &Sim| {
        let (ada, bo) = (id(sim, "Ada"), id(sim, "Bo"));
        let trail = lives::trail(sim.world(), sim.world().npc(bo).knowledge.rumours[0].deed, bo);
        [
            told(&trail).iter().any(|it| it.starts_with("Watch it")),
            told(&lives::life_story(sim.scene(), ada)).contains(&"Ada stole."),
            !lives::stories(sim.world()).is_empty(),
        ]
    };
    assert_eq!(gives_it_away(&sim), [false; 3]);
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'punish'").unwrap();
    assert_eq!(gives_it_away(&sim), [true; 3]);
}

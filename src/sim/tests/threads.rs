//! What happenings follow from, and the stories that this makes.

use super::rumours::{id, opinion, society, told};
use crate::inspect::lives;
use crate::testing::{order, run};

#[test]
fn a_story_follows_a_lie_through_its_tellers_to_the_verdict() {
    let people = [("Ada", 0, "rambler"), ("Bo", 6, "liar teller"), ("Di", 5, "accuser")];
    let mut sim = society(&people, "");
    while sim.world().state.pending.questions.is_empty() {
        assert!(sim.now().0 < 1440, "no one made an accusation");
        sim.step();
    }
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'punish'").unwrap();
    assert_eq!(
        told(&lives::stories(sim.world())),
        [
            "In the spring of year 1, Bo made up that Ada stole.",
            "Di said before everyone that Ada stole. Di took Bo's word for it.",
            "Ada was innocent, and was found guilty. The sentence was: “Punish Ada.”"
        ]
    );
}

#[test]
fn a_story_ends_with_what_its_people_later_did_to_one_another() {
    let wedding = "[rules.goals.wed_late]\ntarget.npc = 'role.accuser'\nhours = [14, 15]\nsteps = ['bond:spouse']\ncooldown = 9999
                   [rules.roles.penitent]\ngoals = ['wed_late']";
    let mut sim = society(&[("Ada", 0, "thief penitent"), ("Bo", 5, "accuser")], wedding);
    run(&mut sim, 420);
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'punish'").unwrap();
    run(&mut sim, 120);
    let stories = lives::stories(sim.world());
    assert_eq!((stories.len(), told(&stories).last().copied()), (1, Some("Bo became Ada's spouse.")));
}

#[test]
fn a_former_spouse_is_still_among_the_ties() {
    let more = "[rules.roles.fickle]\ngoals = ['part']\n[rules.goals.part]\nhours = [7, 8]\nsteps = ['unbond:spouse', 'wait:99']";
    let mut sim = society(&[("Ada", 0, "suitor fickle"), ("Bo", 1, "")], more);
    run(&mut sim, 100);
    assert_eq!(lives::ties(sim.world(), id(&sim, "Bo"))[0].bonds, ["former spouse"]);
}

#[test]
fn an_answer_can_expose_the_liar_and_not_the_one_who_believed_them() {
    let expose = "[rules.questions.trial.options.expose]\ntext = 'Expose'\nthen = [{ do = 'deed', deed = 'kiss', who = 'liar' }]";
    let mut sim = society(&[("Ada", 0, "rambler"), ("Bo", 6, "liar teller"), ("Di", 5, "accuser")], expose);
    run(&mut sim, 420);
    order(&mut sim, "do = 'answer'; question = 'trial'; option = 'expose'").unwrap();
    let deed = sim.world().state.deeds.kept.values().next_back().unwrap();
    assert_eq!((deed.doer, deed.other, deed.inventor), (id(&sim, "Bo"), Some(id(&sim, "Ada")), None));
}

#[test]
fn a_life_story_says_what_a_grudge_is_for() {
    let people = [("Ada", 0, "thief"), ("Bo", 5, "teller"), ("Cy", 8, "")];
    let mut sim = society(&people, "[rules.bonds.foe]\nopinion = -30");
    run(&mut sim, 400);
    let life = lives::life_story(sim.scene(), id(&sim, "Cy"));
    assert_eq!(told(&life), ["Ada became Cy's foe. Cy had heard from Bo that Ada stole."]);
}

#[test]
fn a_spouse_who_is_left_behind_remembers_it() {
    let more = "[rules.roles.rover]\ngoals = ['rove']\n[rules.goals.rove]\nhours = [7, 8]\nsteps = ['leave']";
    let mut sim = society(&[("Ada", 0, "suitor rover"), ("Bo", 1, ""), ("Cy", 4, "")], more);
    run(&mut sim, 100);
    let misses_ada =
        |name| told(&lives::life_story(sim.scene(), id(&sim, name))).join(" ").contains("missed Ada");
    assert_eq!(["Bo", "Cy"].map(misses_ada), [true, false]);
}

#[test]
fn a_deed_touches_the_spouse_of_its_victim_and_no_one_else() {
    let more = "[rules.deeds.slap]\nabout = 'slapped {other}'\ntouches.spouse = 'jilted'
                [rules.roles.bully]\ngoals = ['slap']
                [rules.goals.slap]\ntarget.npc = 'role.suitor'\nhours = [7, 8]\nsteps = ['deed:slap']\ncooldown = 9999";
    let mut sim = society(&[("Ada", 0, "suitor"), ("Bo", 1, ""), ("Cy", 4, "bully"), ("Di", 5, "")], more);
    run(&mut sim, 100);
    assert!(opinion(&sim, "Bo", "Cy") < -75.0);
    assert_eq!(
        [("Bo", "Ada"), ("Di", "Cy"), ("Ada", "Cy")].map(|(of, to)| opinion(&sim, of, to)),
        [20.0, 0.0, 0.0]
    );
}

#[test]
fn whoever_a_question_is_about_is_not_the_killer_of_those_that_its_answer_kills() {
    let more = "[rules.roles.finder]\ngoals = ['find_camp']\n[rules.goals.find_camp]\nsteps = ['ask:camp']\ncooldown = 9999
                [rules.questions.camp]\ntext = '{name} has found the camp.'\ndefault = 'leave'\noptions.leave.text = 'Leave'
                options.attack = { text = 'Attack', then = [{ do = 'kill', death = 'an arrow', who = 'team', when = 'role.teller' }] }";
    let mut sim = society(&[("Ada", 0, "finder"), ("Bo", 1, "teller")], more);
    run(&mut sim, 5);
    order(&mut sim, "do = 'answer'; question = 'camp'; option = 'attack'").unwrap();
    let lives = ["Ada", "Bo"].map(|name| told(&lives::life_story(sim.scene(), id(&sim, name))).join(" "));
    assert!(
        lives[0].starts_with(
            "There was a choice to make. “Ada has found the camp.” The colony decided: “Attack.”"
        ),
        "{lives:?}"
    );
    assert_eq!(lives[1], "Bo died of an arrow.");
}

#[test]
fn an_incident_that_is_in_half_of_games_is_in_about_half_and_stays_so() {
    let is_in = |seed: u64| {
        let world = format!(
            "format = 2\nseed = {seed}\nmap.rows = '..'\nnpcs = [{{ name = 'Ada', at = [0, 0] }}]
             [rules]\nstory.incidents = ['comet']\nincidents.comet = {{ in_games = 0.5, tale = 'A comet.' }}"
        );
        let mut sim = crate::testing::load(&world);
        let at_first = sim.scene().incident_scores()[0].1 > 0.0;
        run(&mut sim, 10);
        assert_eq!(sim.scene().incident_scores()[0].1 > 0.0, at_first);
        at_first
    };
    assert!((5..=15).contains(&(0..20).filter(|&seed| is_in(seed)).count()));
}

#[test]
fn a_courtship_that_ends_in_a_wedding_is_not_told_as_a_parting() {
    let more = "[rules.bonds.beau]\nreturned = 'beau'\n[rules.roles.wooer]\ngoals = ['woo', 'marry']
        [rules.goals.woo]\ntarget.npc = {}\nhours = [6, 7]\nsteps = ['bond:beau', 'deed:theft']\ncooldown = 9999
        [rules.goals.marry]\ntarget.npc = {}\nhours = [7, 8]\nsteps = ['unbond:beau', 'bond:spouse']\ncooldown = 9999";
    let mut sim = society(&[("Ada", 0, "wooer"), ("Bo", 1, "")], more);
    run(&mut sim, 100);
    let life = told(&lives::life_story(sim.scene(), id(&sim, "Ada"))).join(" ");
    assert!(life.contains("spouse") && !life.contains("no longer"), "{life}");
}

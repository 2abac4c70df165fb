//! Marriages, births, ambitions, ceremonies, voices, and the page that tells of them.

use super::rumours::{id, opinion, society, told};
use crate::inspect::lives;
use crate::sim::Sim;
use crate::testing::{load, order, refusal, run};
use crate::world::Event;

fn said(sim: &mut Sim) -> Vec<String> {
    let lines = sim.take_events().into_iter().filter_map(|(_, event)| match event {
        Event::Said { text, .. } => Some(text),
        _ => None,
    });
    lines.collect()
}

#[test]
fn a_marriage_is_returned_and_a_kiss_that_is_seen_offends_the_spouse() {
    let mut sim = society(&[("Ada", 0, "suitor rake"), ("Bo", 1, ""), ("Cy", 4, "")], "");
    run(&mut sim, 50);
    assert_eq!([opinion(&sim, "Ada", "Bo"), opinion(&sim, "Bo", "Ada")], [20.0, 20.0]);
    assert_eq!(sim.take_events().iter().filter(|(_, it)| matches!(it, Event::Partnered { .. })).count(), 1);
    run(&mut sim, 50);
    assert!(opinion(&sim, "Bo", "Ada") < -55.0 && opinion(&sim, "Bo", "Cy") < -75.0);
    assert_eq!(opinion(&sim, "Cy", "Ada"), 0.0);
}

#[test]
fn a_child_has_its_parents_traits_and_is_tied_to_them_and_to_their_other_children() {
    let more = "[rules.bonds.parent]\nreturned = 'child'\n[rules.bonds.child]\n[rules.bonds.sibling]\nreturned = 'sibling'
        [rules.incidents.stork.arrive]
        type = 'folk'
        name = ['Kit', 'Lu']
        born_to = 'spouse'
        parents = 'parent'
        siblings = 'sibling'
        traits = ['kind', 'brave', 'neat', 'brisk', 'lazy']";
    let mut sim = society(&[("Ada", 0, "suitor"), ("Bo", 1, "")], more);
    order(&mut sim, "do = 'set'; npc = 'Ada'; traits = { kind = 1 }").unwrap();
    order(&mut sim, "do = 'set'; npc = 'Bo'; traits = { brave = 1 }").unwrap();
    for _ in 0..2 {
        run(&mut sim, 20);
        order(&mut sim, "do = 'incident'; incident = 'stork'").unwrap();
    }
    run(&mut sim, 20);
    for child in ["Kit", "Lu"].map(|name| id(&sim, name)) {
        let traits = sim
            .world()
            .npc(child)
            .traits
            .iter()
            .map(|&(held, _)| sim.world().rules.traits[held].name.as_str());
        assert_eq!(std::collections::BTreeSet::from_iter(traits), ["brave", "kind"].into());
        let mut bonds = Vec::from_iter(lives::ties(sim.world(), child).into_iter().flat_map(|tie| tie.bonds));
        bonds.sort();
        assert_eq!(bonds, ["parent", "parent", "sibling"]);
    }
}

#[test]
fn an_ambition_bends_choices_until_it_is_met_and_is_not_taken_up_again() {
    let mut sim = load(
        "map.rows = '...'
        npcs = [{ name = 'Ada', at = [0, 0], type = 'folk' }]
        [rules]
        types.folk = { animal = false, roles = ['living'], choice.method = 'best' }
        roles.living.goals = ['rest', 'carve']
        goals.rest = { weight = 0.5, steps = ['wait:20'] }
        goals.carve = { weight = 0.3, steps = ['wait:20', 'gain:wood'] }
        ambitions.art = { about = 'carve', goals.carve = 2, requires = [{ input = 'item_count:wood', at_least = 3 }], then = [{ do = 'lose', items = { wood = 99 } }] }",
    );
    run(&mut sim, 2000);
    let events = sim.take_events();
    let met = Vec::from_iter(
        events.iter().filter(|(_, it)| matches!(it, Event::AmbitionMet { .. })).map(|&(tick, _)| tick),
    );
    let carvings = events.iter().filter(|(_, it)| matches!(it, Event::GoalStarted { goal, .. } if sim.world().rules.goals[*goal].name == "carve"));
    let ticks = Vec::from_iter(carvings.map(|(tick, _)| tick.0));
    assert_eq!(met.len(), 1);
    assert!(ticks.len() >= 3 && ticks[0] >= 240 && ticks[ticks.len() - 1] <= met[0].0, "{ticks:?}");
}

#[test]
fn a_script_waits_for_those_whose_places_are_kept_and_joins_them_to_each_other() {
    let more = "[[objects]]\nkind = 'cot'\nat = [4, 1]
        [rules.roles.bride]\ngoals = ['attend']\n[rules.roles.guest]\ngoals = ['attend']
        [rules.goals.attend]
        target.object = 'cot'
        slots = [{ when = 'role.bride' }, { when = 'role.bride' }, { when = 'role.guest' }, { when = 'role.guest' }]
        steps = ['go:target', 'use']
        script = [
          { phase = 'waiting', next = [{ of = 'role.bride', at_least = 2, to = 'vows' }] },
          { phase = 'vows', ends = true, then = [{ do = 'bond', name = 'spouse', when = 'role.bride' }] },
        ]";
    let mut sim =
        society(&[("Ed", 3, "guest"), ("Ada", 5, "bride"), ("Cy", 2, "guest"), ("Bo", 18, "bride")], more);
    run(&mut sim, 60);
    let spouses =
        |name| Vec::from_iter(lives::ties(sim.world(), id(&sim, name)).into_iter().map(|tie| tie.name));
    assert_eq!(["Ada", "Bo", "Cy", "Ed"].map(|name| spouses(name).concat()), ["Bo", "Ada", "", ""]);
}

#[test]
fn a_voice_says_only_what_fits_and_falls_silent_sooner_than_repeat_itself() {
    let more = "[rules.roles.talker]\ngoals = ['natter']
        [rules.goals.natter]\ntarget.npc = { none = ['wed'] }\nhours = [7, 6]\nsteps = ['speak:chat', 'wait:10']
        [rules.voices.chat]
        cooldown = 1000
        lines.any.say = ['Hello, {other}.']
        lines.wed = { bond = 'spouse', say = ['{subject} snores.'] }
        lines.sly = { when = 'role.thief', say = ['Heh.'] }
        lines.sad = { memory = 'sorrow', say = ['Alas.'] }";
    let mut sim = society(&[("Ada", 0, "suitor talker"), ("Bo", 1, ""), ("Cy {name}", 4, "")], more);
    run(&mut sim, 900);
    let mut lines = said(&mut sim);
    lines.sort();
    assert_eq!(lines, ["Bo snores.", "Hello, Cy {name}."]);
    run(&mut sim, 400);
    assert_eq!(said(&mut sim).len(), 2);
}

#[test]
fn on_the_shared_page_names_stay_text() {
    let name = "<script>x&y</script>";
    let mut sim = society(&[(name, 0, "thief suitor"), ("Bo", 1, "accuser")], "");
    run(&mut sim, 420);
    assert!(told(&lives::life_story(sim.scene(), id(&sim, "Bo"))).iter().any(|text| text.contains(name)));
    let page = crate::files::history_page(sim.scene());
    assert!(
        !page.contains("<script")
            && page.contains("&lt;script&gt;x&amp;y&lt;/script&gt;")
            && page.contains("<svg")
    );
}

#[test]
fn mistakes_in_these_rules_are_named() {
    for (rules, problem) in [
        ("voices.chat = {}", "nothing to say"),
        ("voices.chat.lines.a.say = 'Hi, {friend}'", "nothing to put in place of `{friend}`"),
        ("bonds.kin = { opinion = 20, marriage = true }", "only for a bond that is made"),
        ("ambitions.fame.about = 'be known'", "nothing fulfils this ambition"),
        (
            "arcs.a = { title = 'A', beats = [{ on = 'did', of = 'thfet', text = 'x' }] }",
            "unknown deed `thfet`",
        ),
        (
            "arcs.a = { title = 'A', beats = [{ on = 'died', optional = true, text = 'x' }] }",
            "nothing has to happen",
        ),
    ] {
        let message = refusal(&format!("format = 2\nmap.rows = '.'\n[rules]\n{rules}"));
        assert!(message.contains(problem), "{message}");
    }
}

#[test]
fn a_life_story_tells_of_grief_and_not_of_a_bond_that_death_ended() {
    let mut sim = crate::testing::bundled("meadow", 1);
    let [one, other] = [0, 1].map(<crate::world::NpcId as crate::base::Id>::from_index);
    let mut world = sim.world().clone();
    let partner = world.rules.names.bonds.lookup("partner").unwrap();
    world.make_bond(one, other, partner).unwrap();
    world.npc_mut(other).knowledge.last_news.push((one, crate::base::Tick(0)));
    world.npc_mut(other).at = world.npc(one).at;
    sim = Sim::resume(world.rules.clone(), world.state, None);
    let name = sim.world().npc(one).name.clone();
    order(&mut sim, &format!("do = 'kill'; npc = '{name}'")).unwrap();
    run(&mut sim, 300);
    let life = lives::life_story(sim.scene(), other).into_iter().flat_map(|it| it.passages);
    let life = Vec::from_iter(life.map(|it| it.text)).join(" ");
    assert!(life.contains(&format!("learnt that {name} was dead")) && !life.contains("no longer"), "{life}");
}

#[test]
fn a_story_is_not_told_if_a_beat_comes_too_late_or_one_that_is_ruled_out_happens() {
    let is_told = |between: &str, within: u32| {
        let arc = format!(
            "[rules.arcs.cad]\ntitle = 'Cad'\nbeats = [{{ on = 'bonded', text = 'Wed.' }}, {between} {{ on = 'did', within = {within}, text = 'Strayed.' }}]"
        );
        let mut sim = society(&[("Ada", 0, "suitor rake"), ("Bo", 1, ""), ("Cy", 4, "")], &arc);
        run(&mut sim, 100);
        lives::stories(sim.world()).iter().any(|it| it.heading == "Cad")
    };
    let (death, vows) = ("{ on = 'died', never = true },", "{ on = 'bonded', by = 'anyone', never = true },");
    assert_eq!(
        [is_told("", 100), is_told("", 1), is_told(death, 100), is_told(vows, 100)],
        [true, false, true, false]
    );
}

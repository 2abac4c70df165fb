//! Random reactions with random effects, in a colony that goes about its work.

use std::collections::BTreeSet;

use crate::base::{Dice, Stream, Tick};
use crate::files::{export, from_text, open, save};
use crate::rules::declare::Variants;
use crate::rules::{EffectVerb, Moment};
use crate::testing::{EFFECTS_WORLD, EVERY_EFFECT, cases, drawn, load, order, random_map};
use crate::world::Event;

const AIMS: [&str; 14] = [
    "",
    "",
    "",
    "who = 'target'",
    "who = 'both'",
    "who = 'witnesses'",
    "who = 'team', count = 1",
    "who = 'colony', count = 2",
    "who = 'owner'",
    "within = 2, count = 2",
    "within = 3, in_sight = true, chance = 0.1",
    "at = 'anywhere', count = 1",
    "at = [1, 1]",
    "after = 7",
];

fn random_effect(dice: &mut Dice) -> String {
    let verb = *dice.pick(EVERY_EFFECT).unwrap();
    let is_done_once = ["'relate'", "'start'", "'ask'", "'announce'"].iter().any(|name| verb.contains(name));
    let aim = dice
        .pick(&AIMS)
        .filter(|aim| !aim.is_empty() && !is_done_once)
        .map_or(String::new(), |aim| format!(", {aim}"));
    format!("{{ {verb}{aim} }}")
}

fn random_world(dice: &mut Dice) -> String {
    let mut map = random_map(dice, 18, 10, "..............~T*o");
    (0..18).for_each(|x| map[0][x] = '.');
    let person = |x: u32| {
        format!(
            "{{ name = 'n{x}', at = [{x}, 0], knows = 'all', carries.wood = 2, motives.food = 30, roles = ['gatherer', 'hauler', 'builder', 'cook', 'meddler'] }},"
        )
    };
    let mut text = format!(
        "seed = {}\nnpcs = [{}{{ name = 'Foe', at = [6, 0], type = 'raider', team = 'others' }}]
         objects = [{{ kind = 'hearth', at = [8, 0] }}, {{ kind = 'well', at = [10, 0] }}, {{ kind = 'idol', at = [12, 0] }}, {{ kind = 'chest', at = [14, 0], holds.grain = 9 }}]
         orders = [{{ do = 'stock', item = 'meal', count = 3 }}, {{ do = 'mark', mark = 'dismantle', at = [14, 0], tick = 150 }}, {{ do = 'build', kind = 'door', at = [16, 0] }}]
         {}{EFFECTS_WORLD}[rules.seasons.spring]\ndays = 1\n[rules.roles.meddler]\ngoals = ['meddle']\n",
        dice.below(1000),
        String::from_iter((0..4).map(person)),
        drawn(&map),
    );
    let target = dice.pick(&["object = 'idol'", "npc = {}", "terrain = 'water'", "object = 'tree'"]).unwrap();
    text += &format!(
        "[rules.goals.meddle]\ntarget = {{ {target} }}\nweight = 0.6\ncooldown = 90\nsteps = ['go:target', {}, 'wait:2']\n",
        random_effect(dice)
    );
    // These two undo what another effect has done, which chance seldom arranges.
    text += "[rules.reactions.undo]\nevery = 380\nthen = ['set:cursed', 'clear:cursed',
            { do = 'take_role', role = 'cook', who = 'colony' }, { do = 'give_role', role = 'cook', who = 'colony' },
            { do = 'damage', by = 999, objects = 'well' }]
        [rules.reactions.mend]\non = 'destroyed'\nthen = [{ do = 'rebuild', after = 3 }]\n";
    for (number, (moment, _)) in Moment::NAMED.iter().enumerate() {
        // A season starts only once or twice in a run.
        let chance = if *moment == "season_started" { 1.0 } else { 0.3 };
        text += &format!(
            "[rules.reactions.r{number}]\non = '{moment}'\nchance = {chance}\nthen = [{}]\n",
            random_effect(dice)
        );
    }
    for owner in
        ["objects.idol", "types.imp", "traits.odd", "conditions.haunted", "objects.hearth", "types.human"]
    {
        let near = dice
            .pick(&[
                "",
                "near.within = 3",
                "near = { objects = ['tree', 'idol'], within = 4 }",
                "near.terrain = 'water'",
            ])
            .unwrap();
        let effects = [(); 2].map(|()| random_effect(dice)).join(", ");
        text += &format!(
            "[rules.{owner}.reactions.own]\nevery = {}\n{near}\nthen = [{effects}]\n",
            40 + dice.below(200)
        );
    }
    text
}

#[test]
fn the_list_of_effects_has_every_verb() {
    for verb in EffectVerb::info().variant_names() {
        assert!(EVERY_EFFECT.iter().any(|effect| effect.starts_with(&format!("do = '{verb}'"))), "{verb}");
    }
}

#[test]
fn random_rules_break_nothing_and_survive_a_save_a_rewind_and_an_export() {
    let (folder, mut done, mut fired) = (tempfile::tempdir().unwrap(), BTreeSet::new(), BTreeSet::new());
    for seed in 0..cases(24) {
        let mut dice = Dice::new(seed.into(), Stream::Terrain);
        let text = random_world(&mut dice);
        let (mut sim, path) = (load(&text), folder.path().join("game.save"));
        for tick in 1..=if seed % 8 == 0 { 1150 } else { 400 } {
            sim.step();
            if tick % 50 == 0 {
                order(&mut sim, "do = 'answer'; question = 'riddle'; option = 'yes'").ok();
            }
            assert_eq!(sim.verify(), Ok(()), "at tick {tick} of:\n{text}");
            for (_, event) in sim.take_events() {
                match event {
                    Event::Changed(change) => _ = done.insert(change.effect),
                    Event::Reacted { reaction, .. } => _ = fired.insert(reaction),
                    _ => {}
                }
            }
            if tick == 201 {
                save(&sim, &path).unwrap();
            }
            // Rules that bring people without end are slow, and have shown what they can by now.
            if tick >= 250 && sim.world().living().count() > 200 {
                break;
            }
        }
        let mut loaded = open(&path, None).unwrap_or_else(|error| panic!("{error}\n{text}")).sim;
        let rerun = sim.rewind(Tick(249), None).unwrap().run_to(Tick(249)).unwrap();
        (201..249).for_each(|_| loaded.step());
        assert_eq!(loaded.hash(), rerun.hash(), "{text}");
        let exported = export(sim.world());
        let again = from_text("exported", &exported, None).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(again.sim.world().living().count(), sim.world().living().count());
    }
    // The others leave their own events, which the tests of effects look for.
    let silent = [
        "exchange", "change", "remember", "say", "kill", "dismiss", "start", "ask", "announce", "teach",
        "learn", "speak", "deed", "invent", "gossip", "accuse", "verdict", "bond", "unbond", "move_in",
    ];
    let missed = Vec::from_iter(
        EffectVerb::info()
            .variant_names()
            .into_iter()
            .filter(|verb| !silent.contains(verb) && !done.contains(*verb)),
    );
    let unfired = Vec::from_iter(
        Moment::NAMED
            .iter()
            .enumerate()
            .filter(|(number, _)| !fired.contains(&format!("r{number}")))
            .map(|(_, it)| it.0),
    );
    assert_eq!((missed, unfired), (vec![], vec![]));
}

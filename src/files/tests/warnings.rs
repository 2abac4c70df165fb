use super::Scratch;
use crate::files::{STARTER, WORLDS, check, from_text, is_other_toml};

fn warnings(text: &str) -> Vec<String> {
    from_text("test.toml", text, None).unwrap_or_else(|error| panic!("{error}")).warnings
}

const WORLD: &str = "map.rows = '...'\nnpcs = [{ name = 'Ada', at = [0, 0] }]\n[rules]\n";
const HELD: &str = "roles.adulthood.add_goals = ['g']\n";
const FELT: &str = "types.human.add_motives = ['oil']\n";

#[test]
fn the_bundled_worlds_and_the_starter_give_none() {
    for text in WORLDS.iter().map(|&(_, text)| text).chain([STARTER, WORLD]) {
        assert_eq!(warnings(text), [""; 0]);
    }
}

/// Each has the rules around it, the line that is warned of, what is said, and the change that mends it.
#[test]
fn rules_that_cannot_work_are_warned_of_at_their_line_until_they_are_mended() {
    let fatal =
        format!("{FELT}objects.well.offers.refill.effects = [{{ on = 'oil', rate = 2, perceived = 90 }}]\n");
    let planned = format!("{HELD}actions.a = {{ needs.sharp = true, gives.cut = true }}\n");
    let cases: [(&str, &str, &str, (&str, &str)); 33] = [
        (
            "",
            "cues.c = { memory = 'hit', reason = 'r', personality.outdors = 1 }",
            "did you mean `outdoors`?",
            ("outdors", "outdoors"),
        ),
        (
            "",
            "cues.c = { recalls = 'insullted', reason = 'r', bias = 5 }",
            "no memory has any",
            ("insullted", "insulted"),
        ),
        (
            "",
            "objects.hearth.reserve.when = 'condition.cold'",
            "sees only the time of day",
            ("condition.cold", "time.night"),
        ),
        ("", "items.berry.effects.food = 90", "did you mean `berries`?", ("berry", "berries")),
        (
            "",
            "types.human.motives = ['food', 'water', 'rest', 'fun', 'company', 'warmth']",
            "no one needs `cleanliness`",
            ("'fun'", "'fun', 'cleanliness'"),
        ),
        (
            HELD,
            "goals.g = { steps = ['wait:1'], consider = [{ input = 'motive:fun', range = [0.8, 0.2] }] }",
            "reads from 0 to 100",
            ("0.8, 0.2", "80, 20"),
        ),
        (
            HELD,
            "goals.g.steps = ['consume:meal']",
            "happens to be in the pack",
            ("goals.g.", "goals.g.wants.'has_item:meal' = true\ngoals.g."),
        ),
        (
            "",
            "goals.g.steps = ['wait:1']",
            "no role holds the goal `g`",
            ("goals.g.", "roles.cook.add_goals = ['g']\ngoals.g."),
        ),
        (
            "roles.r.goals = ['g']\n",
            "goals.g.steps = ['wait:1']",
            "no one has that role",
            ("goals.g.", "roles.r.job = true\ngoals.g."),
        ),
        (
            "",
            "motives.oil.rate = 0",
            "no type has the need `oil`",
            ("motives", "types.t.motives = ['oil']\nmotives"),
        ),
        (
            FELT,
            "motives.oil.rate = -1",
            "nothing satisfies the need `oil` of a human",
            ("-1", "-1\nitems.berries.effects.oil = 9"),
        ),
        (&fatal, "motives.oil.rate = -3", "nothing satisfies", ("-3", "-1")),
        (
            "",
            "types.imp.motives = ['food']\nmotives.food.start = 9",
            "need `food` of an imp",
            ("['food']", "['food']\ntypes.imp.roles = ['self_care']"),
        ),
        (
            &fatal,
            "motives.oil = { rate = -1, fatal_after = 9, weight = 0.5 }",
            "without ever becoming urgent",
            ("0.5", "1"),
        ),
        (
            "goals.eat.ceiling = 0.7\n",
            "motives.food.fatal_after = 9",
            "`eat` scores at most 0.70",
            ("motives", "choice.urgent = 0.6\nmotives"),
        ),
        (
            "items.iron = {}\n",
            "objects.anvil.build.materials.iron = 2",
            "`iron` has no source",
            ("= 2", "= 2\nrecipes.smelt = { materials.stone = 1, makes.iron = 1 }"),
        ),
        (
            "items.ore = {}\nobjects.vein.harvest.item = 'ore'\n",
            "objects.anvil.build.materials.ore = 2",
            "harvested from a vein",
            ("= 2", "= 2\nobjects.vein.build = {}"),
        ),
        (
            "items.egg = {}\nitems.hen = {}\nrecipes.lay = { materials.hen = 1, makes.egg = 1 }\nobjects.tree.harvest.item = 'wood'\nrecipes.hatch.makes.hen = 1\n",
            "recipes.hatch.materials.egg = 1",
            "`egg` has no source",
            ("egg", "wood"),
        ),
        (
            &planned,
            "goals.g.wants.cut = true",
            "nothing brings about `sharp`",
            ("goals.g.", "actions.b.gives.sharp = true\ngoals.g."),
        ),
        (HELD, "goals.g.wants.'has_item:wood' = 17", "no pack has room", ("17", "8")),
        (
            HELD,
            "goals.g = { wants.fed = true, actions = ['fetch'] }",
            "add the action that gives it",
            ("'fetch'", "'fetch', 'eat_food'"),
        ),
        (
            HELD,
            "goals.g = { steps = ['wait:1'], consider = [{ input = 'urgency:fun', range = [0, 100] }] }",
            "reads from 0 to 1",
            ("100", "1"),
        ),
        (
            "",
            "objects.well.offers.o.effects = [{ on = 'rest', rate = 1 }]",
            "a `perceived` value",
            ("1 }", "1, perceived = 40 }"),
        ),
        (HELD, "goals.g.steps = ['harvest']", "needs a target", ("['", "['find:tree', '")),
        (
            HELD,
            "goals.g = { steps = ['wait:1'], consider = [{ input = 'target.distance' }] }",
            "always reads 0",
            ("steps", "target.object = 'well', steps"),
        ),
        (
            HELD,
            "goals.g = { steps = ['wait:1'], effects = [{ on = 'fun', rate = 1 }] }",
            "the effects never apply",
            ("wait:1", "use"),
        ),
        (HELD, "goals.g = { steps = ['wait:1'], least = 9, most = 5 }", "more than `most`", ("9", "4")),
        (
            "",
            "objects.dice_table.offers.play_dice.slots = [{ at = [0, 0] }, { at = [0, 1] }]",
            "on the object itself",
            ("0, 0", "0, -1"),
        ),
        (
            &format!("{HELD}goals.g = {{ target.object = 'idol', steps = ['go'] }}\n"),
            "objects.idol = {}",
            "there is no idol in this world",
            ("{}", "{ build = {} }"),
        ),
        ("", "conditions.c = { above.fun = 60, below.fun = 40 }", "can never hold", ("60", "20")),
        ("", "objects.statue.sprites = ['ab']", "none of them has the glyph", ("'ab'", "'a♠'")),
        ("", "goals.stroll.doing = 'seeing {other}'", "has no gaps", ("{other}", "someone")),
        ("", "objects.stump.symbol = 'T'", "the symbol of both tree and stump", ("'T'", "'t'")),
    ];
    for (around, line, cause, (old, new)) in cases {
        let text = format!("{WORLD}{around}{line}");
        let (said, place) = (warnings(&text), format!("test.toml:{}:", text.lines().count()));
        assert!(
            said.iter().any(|it| it.contains(cause) && it.contains(&place)),
            "{text}\n{}",
            said.join("\n")
        );
        let mended = warnings(&format!("{WORLD}{around}{}", line.replacen(old, new, 1)));
        assert!(mended.is_empty(), "{text}\nmended:\n{}", mended.join("\n"));
    }
}

#[test]
fn what_the_world_itself_supplies_counts() {
    let rules = "[rules]\nitems.iron = {}\nobjects.anvil.build.materials.iron = 2\ngoals.g.wants.cut = true
        actions.a = { needs.sharp = true, gives.cut = true }\nroles.r.goals = ['g']";
    let world = |keys: &str| {
        warnings(&format!("map.rows = '...'\nnpcs = [{{ name = 'Ada', at = [0, 0]{keys} }}]\n{rules}")).len()
    };
    assert_eq!((world(""), world(", carries.iron = 1, facts = ['sharp'], roles = ['r']")), (3, 0));
}

#[test]
fn a_team_that_is_nearly_the_colony_is_warned_of() {
    let said = |team| {
        warnings(&format!("map.rows = '.'\nnpcs = [{{ name = 'Ada', at = [0, 0], team = '{team}' }}]"))
            .concat()
    };
    assert!(said("colonny").contains("did you mean `colony`?") && said("others").is_empty());
}

#[test]
fn check_notes_a_definition_that_looks_new_and_has_a_name_that_is_taken() {
    let notes_of = |definition: &str| {
        check(&Scratch::new().write("w.toml", format!("format = 2\n{WORLD}{definition}")), None)
            .unwrap()
            .notes
    };
    let notes = notes_of("objects.bed = { about = 'Of roses.', glyph = '*', colour = 'red' }");
    assert!(
        matches!(&notes[..], [it] if it.contains("`bed` is already") && it.contains("`build`")),
        "{notes:?}"
    );
    assert_eq!(notes_of("objects.bed.about = 'Straw.'"), [""; 0]);
    assert_eq!(notes_of("objects.roses = { about = 'A bed.', glyph = '*', colour = 'red' }"), [""; 0]);
}

#[test]
fn check_notes_a_bed_that_is_walled_in() {
    let notes_with = |barrier: &str| {
        let objects = format!("[{{ kind = '{barrier}', at = [1, 0] }}, {{ kind = 'bed', at = [2, 0] }}]");
        let scratch = Scratch::new();
        let world = format!("format = 2\nobjects = {objects}\n{WORLD}");
        check(&scratch.write("w.toml", world), None).unwrap().notes
    };
    assert!(matches!(&notes_with("wall")[..], [note] if note.contains("can reach this bed")));
    assert_eq!(notes_with("door"), [""; 0]);
}

#[test]
fn a_world_with_too_few_people_for_its_rules_is_noted() {
    let notes_with = |fewest: u32| {
        let ending = format!(
            "objectives.few = {{ text = 'Keep enough', outcome = 'lost', requires = [{{ input = 'colony.people', at_most = {fewest} }}] }}"
        );
        let scratch = Scratch::new();
        check(&scratch.write("w.toml", format!("format = 2\n{WORLD}{ending}")), None).unwrap().notes
    };
    assert!(
        matches!(&notes_with(2)[..], [note] if note.contains("lost as it begins, by the objective \"Keep enough\""))
    );
    assert_eq!(notes_with(0), [""; 0]);
}

#[test]
fn only_a_file_with_no_key_of_a_world_is_taken_for_another_program_s() {
    let scratch = Scratch::new();
    let texts = ["[package]\nname = 'x'", "[Map]\nsize = [9, 9]", "[map", ""];
    assert_eq!(texts.map(|text| is_other_toml(&scratch.write("w.toml", text))), [true, false, false, false]);
}

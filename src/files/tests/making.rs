//! The tools for making worlds: the cookbook, the blank slate, `export`, editing, and the warnings about effects.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::base::{Facing, Pos, Rect, Size};
use crate::files::{Paint, Sketch, check, export, from_text, open};
use crate::inspect::ExpectationChecker;
use crate::sim::Sim;
use crate::testing::{bundled, load, order, refusal, run};
use crate::world::TeamId;

#[test]
fn the_cookbook_is_clean_and_proves_itself() {
    let recipes = Vec::from_iter(fs::read_dir("worlds/cookbook").unwrap().map(|entry| entry.unwrap().path()));
    assert_eq!(recipes.len(), 13);
    for path in recipes {
        assert_eq!(check(&path, None).unwrap().warnings, [""; 0]);
        let mut opened = open(&path, None).unwrap();
        assert!(
            opened.expectations.len() >= 2
                && fs::read_to_string("docs/cookbook.md")
                    .unwrap()
                    .contains(&*path.file_name().unwrap().to_string_lossy())
        );
        assert_eq!(ExpectationChecker::judge(&mut opened.sim, &opened.expectations), [""; 0]);
    }
}

#[test]
fn a_blank_slate_has_nothing_of_the_base_and_never_changes() {
    let sim = load("base = 'blank'\nmap.rows = '.'\nnpcs = [{ name = 'Ada', at = [0, 0] }]");
    let names = sim.world().rules.name_tables();
    assert_eq!(
        [names.types, names.kinds, names.terrains, names.goals, names.items, names.gauges]
            .map(|it| it.join(" ")),
        ["person", "pile", "ground", "make_way walk", "", ""]
    );
}

fn standing(sim: &Sim) -> [Vec<String>; 3] {
    let report = json!(sim.report());
    let listed = |list: &str, keys: &[&str]| {
        let present = report[list].as_array().unwrap().iter().filter(|it| it["alive"] != false);
        let mut lines = Vec::from_iter(
            present.map(|it| json!(Vec::from_iter(keys.iter().map(|&key| &it[key]))).to_string()),
        );
        lines.sort();
        lines
    };
    let of_objects = ["kind", "at", "facing", "team", "holds", "reserve", "owner", "flags", "damage"];
    [
        listed("objects", &of_objects),
        listed("sites", &of_objects),
        listed(
            "npcs",
            &["name", "at", "team", "membership", "type", "age", "carries", "belongings", "flags"],
        ),
    ]
}

#[test]
fn an_exported_game_stands_as_it_stood_under_the_same_rules() {
    let mut meadow = bundled("meadow", 3);
    order(&mut meadow, "do = 'steward'").unwrap();
    let cookbook = ["fire", "owned-bed", "moon-base", "bridge"]
        .map(|name| open(Path::new(&format!("worlds/cookbook/{name}.toml")), None).unwrap().sim);
    let first_format =
        from_text("old", "include = 'tavern'\nmap.rows = '.T'\n[rules.objects]\nunset = ['easel']", None);
    for mut sim in [meadow].into_iter().chain(cookbook).chain(first_format.map(|it| it.sim)) {
        run(&mut sim, 700);
        let text = export(sim.world());
        let again = from_text("exported", &text, None).unwrap_or_else(|error| panic!("{error}")).sim;
        assert_eq!(standing(&again), standing(&sim));
        assert_eq!(again.world().state.terrain.cells(), sim.world().state.terrain.cells());
        assert_eq!(again.world().rules.as_table(), sim.world().rules.as_table());
    }
}

const MINE: &str = "# My valley.
format = 2

[Map] # It is small.
rows = '''
  ......
  ..T...
  ......
'''

# The first settler.
[[npcs]]
name = \"Ada\" # After my aunt.
at = [0, 0]

# Lamps are my own idea.
[rules.objects.lamp]
glyph = \"l\"
";

fn sketch(folder: &Path) -> Sketch {
    fs::write(folder.join("mine.toml"), MINE).unwrap();
    Sketch::open(&folder.join("mine.toml")).unwrap()
}

#[test]
fn editing_keeps_every_comment_and_rule_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut sketch = sketch(folder.path());
    let names = sketch.world.rules.names.clone();
    let object = |name| Paint::Object(names.kinds.find(name).unwrap(), Facing::North, Some(TeamId::PLAYER));
    sketch
        .paint(
            &Vec::from_iter(Rect::spanning(Pos::new(0, 0), Pos::new(2, 1)).tiles()),
            Paint::Terrain(names.terrains.find("water").unwrap()),
        )
        .unwrap();
    sketch.paint(&[Pos::new(4, 0), Pos::new(5, 0)], object("wall")).unwrap();
    sketch.paint(&[Pos::new(4, 2)], object("chest")).unwrap();
    let (_, mut details) = sketch.details(Pos::new(4, 2)).unwrap();
    (details[0].text, details[1].text) = ("Rivals".to_owned(), "10 wood, loaf".to_owned());
    sketch.set_details(Pos::new(4, 2), &details).unwrap();
    sketch.shift(Pos::new(0, 0), Pos::new(3, 2)).unwrap();
    sketch.save().unwrap();

    let text = fs::read_to_string(&sketch.path).unwrap();
    assert!(MINE.lines().filter(|line| line.contains('#')).all(|line| text.contains(line)), "{text}");
    assert!(text.contains("\n.~~.WW\n~~~...\n......\n") && text.contains("glyph = \"l\""), "{text}");
    let report = json!(open(&sketch.path, None).unwrap().sim.report());
    let chest = report["objects"].as_array().unwrap().iter().find(|it| it["kind"] == "chest").unwrap();
    assert_eq!(
        json!([chest["team"], chest["holds"], report["npcs"][0]["at"]]),
        json!(["rivals", { "wood": 10, "bread": 1 }, [3, 2]])
    );

    while sketch.undo().is_ok() {}
    sketch.save().unwrap();
    assert_eq!(fs::read_to_string(&sketch.path).unwrap(), MINE);
}

#[test]
fn no_comment_is_lost_or_put_beside_another_entry() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("w.toml");
    let before = "format = 2
npcs = [
  { name = 'Ada', at = [9, 9] }, # about Ada
  # above Bo
  { name = 'Bo', at = [8, 9] }, # about Bo
  { name = 'Cy', at = [7, 9] }, # about Cy
]
[map]
# above the size
size = [20, 20] # beside the size
[[objects]] # beside the heading
# inside
kind = 'bed' # beside the kind
at = [8, 8]
";
    fs::write(&path, before).unwrap();
    let mut sketch = Sketch::open(&path).unwrap();
    sketch.paint(&[Pos::new(8, 9), Pos::new(8, 8)], Paint::Erase).unwrap();
    sketch
        .paint(&[Pos::new(8, 9)], Paint::Npc(sketch.world.rules.defaults.npc_type, TeamId::PLAYER))
        .unwrap();
    sketch.save().unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        before.lines().filter_map(|line| line.split_once('#')).all(|(_, comment)| text.contains(comment)),
        "{text}"
    );
    assert!(text.contains("[9, 9] }, # about Ada\n") && text.contains("[7, 9] }, # about Cy\n"), "{text}");
}

#[test]
fn a_change_that_would_not_load_is_refused_with_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let mut sketch = sketch(folder.path());
    let (_, mut details) = sketch.details(Pos::new(0, 0)).unwrap();
    details.iter_mut().find(|it| it.key == "carries").unwrap().text = "2 wodo".to_owned();
    assert_eq!(
        sketch.set_details(Pos::new(0, 0), &details),
        Err("unknown item `wodo`; did you mean `wood`?".to_owned())
    );
    assert!(sketch.is_saved());
}

#[test]
fn a_file_that_has_changed_or_cannot_be_read_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut sketch = sketch(folder.path());
    sketch.set_land(Size::new(30, 20), Some(4)).unwrap();
    fs::write(folder.path().join("mine.toml"), "half a thou").unwrap();
    assert!(sketch.save().unwrap_err().contains("has changed"));
    sketch.save_copy().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("mine.toml")).unwrap(), "half a thou");
    assert_eq!(open(&folder.path().join("mine-2.toml"), None).unwrap().sim.world().size(), Size::new(30, 20));
    assert!(Sketch::open(&folder.path().join("mine.toml")).is_err());
}

#[test]
fn land_that_is_generated_smaller_takes_its_people_and_their_things_along() {
    let folder = tempfile::tempdir().unwrap();
    let mut sketch = Sketch::open(&folder.path().join("new.toml")).unwrap();
    assert!(sketch.set_land(Size::new(30, 20), None).unwrap_err().starts_with("Ada would be off the map"));
    sketch.set_land(Size::new(30, 20), Some(7)).unwrap();
    let (world, (_, ada)) = (&sketch.world, sketch.world.living().next().unwrap());
    let (_, hearth) = world.object_at(Pos::new(15, 9)).unwrap();
    assert_eq!((ada.at, world.rules.kinds[hearth.kind].name.as_str()), (Pos::new(13, 9), "hearth"));
}

#[test]
fn generated_land_stays_as_it_was_once_it_is_edited() {
    let folder = tempfile::tempdir().unwrap();
    let mut sketch = Sketch::open(&folder.path().join("new.toml")).unwrap();
    let (before, human) = (sketch.world.clone(), sketch.world.rules.defaults.npc_type);
    let free = Rect::whole(before.size()).tiles().find(|&at| before.is_free(at)).unwrap();
    sketch.paint(&[free], Paint::Npc(human, TeamId::PLAYER)).unwrap();
    assert_eq!(sketch.world.state.terrain.cells(), before.state.terrain.cells());
    assert_eq!(
        (sketch.world.state.objects.iter().count(), sketch.world.living().count()),
        (before.state.objects.iter().count(), 2)
    );
}

#[test]
fn rules_that_cannot_work_are_warned_of() {
    for (text, expected) in [
        ("map.legend.C = 'chest'", "a drawn `chest` is wild"),
        ("map.legend.C = 'wall'\norders = [{ do = 'mark', mark = 'dismantle', at = [1, 0] }]", "the wall at 1,0 is wild"),
        ("rules.items.cake.tags = ['fod']", "did you mean `food`?"),
        ("rules.flags.joy = {}", "nothing sets the flag `joy`"),
        ("rules.reactions.r = { every = 9, then = [{ do = 'kill', who = 'target' }] }", "`r` has no target"),
        ("rules.reactions.r = { every = 9, requires = ['target.count'], then = ['kill'] }", "`requires` reads nothing"),
        ("rules.markets.m = { money = 'stone', buys.wood = 2, sells.wood = 1 }", "money can be made without end"),
        ("rules.objects.weed.reactions.seed = { on = 'placed', then = ['place:weed'] }", "for ever: weed.seed → weed.seed"),
        ("rules.questions.q = { text = '?', default = 'a', options = { a.text = 'A', b.text = 'B' } }", "nothing asks the question `q`"),
        (
            "rules.items.milk = {}\nrules.recipes.draw = { when = 'milking', makes.milk = 1 }\nrules.roles.adulthood.add_goals = ['milk']
             rules.goals.milk = { tags = ['milking'], wants.'has_item:milk' = true, steps = ['wait:5'] }",
            "the plan for `milk` can never complete",
        ),
    ] {
        let rows = if text.contains("legend") { ".C" } else { ".." };
        let warnings = from_text("w", &format!("format = 2\nmap.rows = '{rows}'\n{text}"), None).unwrap().warnings.concat();
        assert!(warnings.contains(expected), "{text}\n{warnings}");
    }
}

#[test]
fn an_error_names_its_real_cause() {
    for (text, expected) in [
        ("```toml\nmap.rows = '.'\n```", "Markdown code fence"),
        (
            "map.rows = '.'\nobjects = [{ kind = 'beehive_large', at = [0, 0] }]\nrules.objects.hive = {}",
            "choose from: hive, ",
        ),
        ("map.rows = '.'\nrules.reactions.r = { then = ['kill'] }", "nothing sets this reaction off"),
        ("map.rows = '.'\nrules.reactions.r = { every = 1, then = ['gian:wood'] }", "did you mean `gain`?"),
        (
            "map.rows = '.'\nrules.reactions.r = { every = 1, then = [{ do = 'exchange' }] }",
            "not the terms of an exchange",
        ),
        (
            "map.rows = '.'\nrules.objects.tree.reactions.r = { on = 'died', then = ['remove'] }",
            "never happens to this sort of thing",
        ),
        (
            "map.rows = '.'\nteams.colony.flags.wet = 1\nrules.flags.wet.on = 'npc'",
            "is a flag with on = \"npc\"",
        ),
        ("map.rows = '.'\nrules.recipes.stew.requires = ['colony.people']", "too slow for every plan"),
    ] {
        assert!(refusal(text).contains(expected), "{}", refusal(text));
    }
}

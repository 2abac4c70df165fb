use super::{Scratch, error_of};
use crate::files::{base_rules, check, open};
use crate::testing::{bundled, load, refusal};

#[test]
fn an_impossible_world_is_refused_at_its_line() {
    let ada = "[map]\nrows = '.~T'\n[[npcs]]\nname = 'Ada'\n";
    let worlds = [
        (format!("{ada}at = [1, 0]"), 5, "cannot stand on the water at 1,0"),
        (format!("{ada}at = [3, 0]"), 5, "off the map"),
        (format!("{ada}at = [0, 0]\ncarries = {{ stone = 11 }}"), 6, "can carry 10"),
        (format!("{ada}at = [0, 0]\nmotives = {{ food = 101 }}"), 6, "from 0 to 100"),
        (format!("{ada}at = [0, 0]\n[[npcs]]\nname = 'ada'\nat = [0, 0]"), 7, "already someone"),
        (format!("{ada}at = [0, 0]\n[[objects]]\nkind = 'bed'\nat = [2, 0]"), 8, "overlaps the tree"),
        (
            format!("{ada}at = [0, 0]\n[[objects]]\nkind = 'chest'\nat = [0, 0]\nholds = {{ wood = 101 }}"),
            9,
            "room for 100",
        ),
        ("map.rows = '.'\nrules.objects.shrine.cost = { wood = 3 }".to_owned(), 2, "goes in `build`"),
        (format!("{ada}at = [0, 0]\n[[orders]]\ndo = 'kill'\nnpc = 'Adda'"), 8, "did you mean `Ada`?"),
        (
            format!("{ada}at = [0, 0]\n[[expect]]\nevent = 'died'\nnever = true\nby = 9\nnpc = 'Bo'"),
            10,
            "no one is named",
        ),
        ("[map]\nrows = '''\n...\n..\n'''".to_owned(), 4, "ragged"),
        ("[map]\nrows = '''\n...\n.\t.\n'''".to_owned(), 4, "a tab"),
        ("[map]\nsize = [2049, 5]".to_owned(), 2, "from 1 to 2048"),
        ("name = \"a\\u001b[2J\"\n[map]\nrows = '.'".to_owned(), 1, "control characters"),
        ("format = 3".to_owned(), 1, "format 3"),
        (format!("{ada}at = [0, 0]\nmotives = {{ food = 1, Food = 2 }}"), 6, "written twice"),
(format!("{ada}at = [0, 0]\nroles = ['cook'\ntraits = []\n[[npcs]]\nname = 'Bo'"), 6, "close it with ]\n\n1 error"),
("[map]\nrows = '''\n...\n[[npcs]]\nname = 'Bo'\n".to_owned(), 2, "close it with '''"),
(format!("{ada}at = [0, 0]\n[motives.calm]"), 6, "[rules.motives.NAME]"),
(format!("{ada}at = [0, 0]\n[[expect]]\nevent = 'died'\nby = 9\ncause = 'hunger'"), 9, "starvation"),
(format!("{ada}at = [0, 0]\n[[expect]]\nevent = 'died'\nby = 9\nnever = true\nexactly = 3"), 6, "cannot go with"),
("map.size = [9, 9]\nrules.terrain.grass.blocks = true\nrules.defaults.ground = 'grass'\nrules.ages.child.tale = '{nmae}'".to_owned(), 4, "did you mean `name`?"),
("map.rows = '.'\nrules.goals.eat.consider = [{ input = 'colony.people' }]".to_owned(), 2, "too slow for every decision"),
(String::new(), 1, "`map` is missing"),
    ];
    for (text, line, cause) in worlds {
        let said = refusal(&text);
        assert!(said.contains(cause) && said.contains(&format!("test.toml:{line}:")), "{text}\n{said}");
    }
}

#[test]
fn every_problem_is_told_at_once_with_its_place_its_text_and_a_suggestion() {
    let said = refusal(
        "[map]\nrows = '.~'\n[[npcs]]\nname = 'Ada'\nat = [1, 0]\ntraits = ['gluton']\n[[npcs]]\nname = 'Bo'\nat = [9, 0]\nagee = 3
[rules.goals.eat]\nweight = '2'",
    );
    let problems: Vec<&str> = said.split("\n\n").collect();
    let expected = [
        ("test.toml:5:6", "^^^^^^", "move them to open ground"),
        ("test.toml:6:11", "^^^^^^^^", "did you mean `glutton`?"),
        ("test.toml:9:6", "^^^^^^", "places run from [0, 0] to [1, 0]"),
        ("test.toml:10:1", "^^^^", "did you mean `age`?"),
        ("test.toml:12:10", "^^^", "without quotes"),
    ];
    assert_eq!(problems.last(), Some(&"5 errors found"), "{said}");
    for (problem, (place, marks, help)) in problems.iter().zip(expected) {
        assert!(problem.contains(place) && problem.contains(marks) && problem.contains(help), "{problem}");
    }
}

#[test]
fn where_the_meaning_is_unsure_the_message_names_the_cause() {
    for (line, cause) in [
        ("name = “Ada”", "curly quotes"),
        ("name = ‘Ada’", "curly quotes"),
        ("rules.goals.eat.weight = 0,5", "decimal point"),
        ("rules.traits.t = { speed = 1,5 }", "decimal point"),
        ("rules.considerations.c = { input = 'hour', range = [0,5, 1] }", "decimal point"),
        ("rules.goals.eat.weight = '0,5'", "decimal point"),
        ("rules.motives.food.rate = −1", "typographic dash"),
        ("name =\u{a0}'Ada'", "non-breaking"),
        ("rules.objects.tree.blocks = True", "small letters"),
        ("rules.goals.eat.weight = .5", "0 before the point"),
        ("name = Ada", "\"quotes\""),
        ("rules.items.čaj = {}", "\"quotes\""),
        ("nmae = 'Ada'", "did you mean `name`?"),
        ("rule.goals = {}", "did you mean `rules`?"),
        ("[npcs]", "double"),
    ] {
        let said = refusal(&format!("map.rows = '.'\n{line}"));
        assert!(said.contains(cause) && said.contains("test.toml:2:"), "{line}\n{said}");
    }
}

#[test]
fn a_world_reads_the_same_however_it_was_saved() {
    let text = "name = 'É'\n[map]\nrows = '''\n#..\n#.T\n'''\n[[npcs]]\nname = 'Zoë 林'\nat = [1, 1]\ntraits = ['glutton', 'žízeň']
[[orders]]\ndo = 'role'\nnpc = 'Zoë 林'\nrole = 'cook'\n[rules.traits.'žízeň']\nspeed = 2.0\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let edits: [&[(&str, &str)]; 11] = [
        &[("\n", "\r\n")],
        &[("\n", "\r")],
        &[("name = 'É'", "\u{feff}name = 'É'")],
        &[("\n#", "\n   #"), ("T\n", "T  \n\n"), ("'''\n ", "'''\n\n ")],
        &[("\n#", "\n\t#")],
        &[("'glutton'", "' Glutton'"), ("'cook'", "'COOK '"), ("[map]", "[Map]"), ("at =", "AT =")],
        &[("npc = 'Zoë 林'", "npc = ' zoË  林'"), (".'žízeň'", ".'ŽÍZEŇ'")],
        &[("1, 1", "1.0, 1"), ("2.0", "2")],
        &[("ë", "e\u{308}"), ("É", "E\u{301}")],
        &[("'glutton', 'žízeň'", "'glut\u{200b}ton', 'z\u{30c}ízeň'")],
        &[("name = 'Zoë 林'", "name = \"Zoe\\u0308 林\"")],
    ];
    let edited = edits.map(|edits| {
        edits.iter().fold(text.to_owned(), |text, (old, new)| text.replace(old, new)).into_bytes()
    });
    let scratch = Scratch::new();
    for form in edited.into_iter().chain([utf16(u16::to_le_bytes, "\u{feff}"), utf16(u16::to_be_bytes, "")]) {
        assert_ne!(form, text.as_bytes());
        let opened = open(&scratch.write("w.toml", &form), None).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(opened.sim.hash(), load(text).hash(), "{}", String::from_utf8_lossy(&form));
    }
    let said = error_of(&scratch.write("w.toml", b"[map]\nrows = '.'\n# caf\xe9"));
    assert!(said.contains("w.toml:3:6: this is not UTF-8") && said.contains("legacy encoding"), "{said}");
}

#[test]
fn includes_apply_in_order_and_once() {
    let scratch = Scratch::new();
    scratch.write("first.toml", "[rules.items.a]\nsize = 2\nticks = 2\nkeep = 2");
    scratch.write("more/second.toml", "include = ['../first.toml']\n[rules.items.a]\nticks = 7");
    let text = "include = ['first.toml', 'more\\second.toml', 'example', 'Example']\nmap.rows = '.'\nrules.items.a.keep = 3";
    let sim = open(&scratch.write("world.toml", text), None).unwrap().sim;
    let rules = &sim.world().rules;
    let item = &rules.items[rules.names.items.find("a").unwrap()];
    let tea_goals = rules
        .roles
        .values()
        .flat_map(|role| &role.goals)
        .filter(|&&goal| rules.goals[goal].name == "take_tea");
    assert_eq!((item.size, item.ticks, item.keep, tea_goals.count()), (2, 7, 3, 1));

    scratch.write("typo.toml", "[rule.items.a]");
    assert!(
        error_of(&scratch.write("w.toml", "include = ['typo.toml']\nmap.rows = '.'"))
            .contains("did you mean `rules`?")
    );
    assert!(
        error_of(&scratch.write("w.toml", "include = ['absent.toml']\nmap.rows = '.'"))
            .contains("no `absent.toml`")
    );
}

#[test]
fn the_exported_base_rules_can_be_checked_and_included_and_change_nothing() {
    let scratch = Scratch::new();
    let base = scratch.write("base.toml", base_rules());
    assert!(check(&base, None).is_ok_and(|checked| checked.warnings.is_empty() && !checked.is_world));
    assert!(error_of(&base).contains("has rules, but no map"));
    let world = scratch.write(
        "w.toml",
        format!("include = ['base.toml']\n{}", crate::files::bundled_world("tavern").unwrap()),
    );
    assert_eq!(
        open(&world, Some(3)).unwrap().sim.world().rules.text,
        bundled("tavern", 3).world().rules.text
    );
}

#[test]
fn a_list_of_the_story_can_be_added_to() {
    let names = |more: &str| load(&format!("map.rows = '.'\n{more}")).world().rules.story.names.len();
    assert_eq!(names("rules.story.add_names = ['Zed']"), names("") + 1);
}

#[test]
fn an_included_file_wins_over_the_worlds_own_keys_only_if_it_applies_last() {
    let scratch = super::Scratch::new();
    let world =
        scratch.write("w.toml", "include = 'tuning.toml'\nmap.rows = '.'\nrules.goals.eat.weight = 0.9");
    for (heading, weight) in [("", 0.9), ("applies_last = true", 0.2)] {
        scratch.write("tuning.toml", format!("{heading}\nrules.goals.eat.weight = 0.2"));
        let rules = crate::files::open(&world, None).unwrap().sim.world().rules.as_table();
        assert_eq!(rules["goals"]["eat"]["weight"].as_float(), Some(weight));
    }
}

#[test]
fn a_syntax_error_in_an_included_file_is_not_buried_under_all_that_it_defines() {
    let scratch = super::Scratch::new();
    scratch.write("soap.toml", "[rules.items.soap]\n[rules.items.soap]");
    let world =
        "include = 'soap.toml'\nmap.rows = '.'\nnpcs = [{ name = 'Ada', at = [0, 0], carries.soap = 1 }]";
    let error = crate::files::check(&scratch.write("w.toml", world), None).unwrap_err().to_string();
    assert!(error.contains("duplicate key") && error.ends_with("1 error found"), "{error}");
}

use super::{Scratch, error_of};
use crate::files::{open, save};
use crate::testing::{bundled, load, refusal, run};

fn repeated(count: usize, each: impl Fn(usize) -> String) -> String {
    (0..count).map(each).collect()
}

#[test]
fn a_world_may_fill_32_mib_with_its_includes_and_no_more() {
    let (scratch, head) = (Scratch::new(), "include = ['a.toml']\nmap.rows = '.'\n#");
    let world = scratch.write("w.toml", format!("{head}{}", " ".repeat((16 << 20) - head.len())));
    scratch.write("a.toml", format!("#{}", " ".repeat((16 << 20) - 1)));
    assert!(open(&world, None).is_ok());
    scratch.write("a.toml", format!("#{}", " ".repeat(16 << 20)));
    assert!(error_of(&world).contains("at most 32 MiB"));
    // A sparse file, which could not be read at all in the time that a test takes.
    std::fs::File::create(&world).unwrap().set_len(1 << 36).unwrap();
    assert!(error_of(&world).contains("at most 32 MiB"));
}

#[test]
fn maps_and_crowds_are_refused_just_past_their_limits() {
    assert_eq!(load(&format!("map.rows = '{}'", ".".repeat(2048))).world().size().width, 2048);
    assert!(refusal(&format!("map.rows = '{}'", ".".repeat(2049))).contains("no side can be over 2048"));
    assert!(refusal(&format!("map.rows = '''{}'''", ".\n".repeat(2049))).contains("1 by 2049"));
    assert!(refusal("map.size = [1, 2049]").contains("from 1 to 2048"));
    let crowd = |count| {
        format!("map.rows = '.'\n{}", repeated(count, |n| format!("[[npcs]]\nname = 'n{n}'\nat = [0, 0]\n")))
    };
    assert_eq!(load(&crowd(50_000)).world().state.npcs.len(), 50_000);
    let said = refusal(&crowd(50_001));
    assert!(
        said.contains("at most 50000 NPCs")
            && said.contains("test.toml:150002:")
            && said.ends_with("1 error found"),
        "{said}"
    );
    let sweeping = repeated(300, |_| "{ do = 'cancel', at = [0, 0], to = [999, 999] },".to_owned());
    assert!(refusal(&format!("map.size = [256, 256]\norders = [{sweeping}]")).contains("tiles together"));
}

#[test]
fn includes_go_eight_deep_with_no_cycles_and_none_outside_the_folder() {
    let scratch = Scratch::new();
    let world =
        |include: &str| scratch.write("in/w.toml", format!("include = [{include:?}]\nmap.rows = '.'"));
    for depth in 1..9 {
        scratch.write(&format!("in/{depth}.toml"), format!("include = ['{}.toml']", depth + 1));
    }
    scratch.write("in/9.toml", "");
    assert!(open(&world("2.toml"), None).is_ok());
    assert!(error_of(&world("1.toml")).contains("at most 8 deep"));
    scratch.write("in/loop.toml", "include = ['w.toml']");
    assert!(error_of(&world("loop.toml")).contains("cycle"));
    let outside = scratch.write("outside.toml", "");
    for name in ["../outside.toml", "../absent.toml", outside.to_str().unwrap()] {
        assert!(error_of(&world(name)).contains("own folder"), "{name}");
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(outside, scratch.0.path().join("in/link.toml")).unwrap();
        assert!(error_of(&world("link.toml")).contains("own folder"));
    }
    assert!(
        refusal(&format!("map.rows = '.'\ninclude = [{}]", "'meadow',".repeat(129)))
            .contains("at most 128 includes")
    );
}

#[test]
fn frontier_leaves_room_for_a_hundred_tags_and_too_many_are_refused() {
    let with = |count| {
        let tags = repeated(count, |n| format!("'t{n}',"));
        format!(
            "format = 2\ninclude = ['frontier']\nmap.rows = '.'\nrules.objects.beacon.aura.tags = [{tags}]"
        )
    };
    load(&with(100));
    assert!(refusal(&with(200)).contains("there can be 640 of each tag"));
}

#[test]
fn a_save_that_unpacks_past_the_limit_is_refused() {
    let path = Scratch::new();
    let path = path.write("game.save", "");
    save(&bundled("tavern", 1), &path).unwrap();
    let refused = crate::files::save::read_up_to(&path, 10_000).err().unwrap();
    assert!(refused.contains("unpacks to more than 2 GiB"), "{refused}");
}

#[test]
fn rules_past_their_limits_are_refused() {
    let many = |count: usize, each: &str| repeated(count, |n| each.replace('@', &n.to_string()));
    for (rules, cause) in [
        (many(1025, "goals.g@.steps = []\n"), "1024 of each goal"),
        (many(256, "items.i@ = {}\n"), "255 of each item"),
        (format!("goals.eat.consider = [{}]", many(17, "'hungry',")), "at most 16"),
        (format!("goals.eat.steps = [{}]", many(257, "'go',")), "at most 256"),
        (format!("curves.c.points = [{}]", many(65, "[@, 0],")), "from 2 to 64 points"),
        (many(65, "goals.eat.appeal.a@ = 1\n"), "64 axes"),
        (many(129, "goals.eat.wants.f@ = true\n"), "too many facts"),
        (many(400, "actions.a@.fetches = true\n"), "over 2048 actions"),
        (
            many(33, "goals.g@ = { target = { unexplored = true, lacking = ['eat'] }, steps = [] }\n"),
            "at most 32 in `lacking`",
        ),
        (format!("items.{} = {{}}", "x".repeat(81)), "at most 80 letters"),
    ] {
        assert!(refusal(&format!("map.rows = '.'\n[rules]\n{rules}")).contains(cause), "{cause}");
    }
    let said = refusal(&format!("map.rows = '.'\n{}", many(20_000, "key@ = 1\n")));
    assert!(said.ends_with("Only the first 100 problems are shown.") && said.len() < 40_000);
}

#[test]
fn limits_count_what_an_author_adds_and_not_the_base() {
    let many = |count: usize, each: &str| repeated(count, |n| each.replace('@', &n.to_string()));
    let rules = [
        many(1024, "goals.g@.steps = []\n"),
        many(255, "items.i@ = {}\n"),
        many(255, "traits.t@ = {}\n"),
        many(255, "stats.s@ = {}\n"),
        many(64, "goals.eat.appeal.a@ = 1\n"),
        many(128, "goals.sleep.wants.f@ = true\n"),
        many(15, "objects.o@.aura = {}\n"),
        many(12, "story.charts.c@ = 1\n"),
        format!("goals.eat.add_consider = [{}]", many(16, "'hungry',")),
    ];
    let npc = "{ name = 'Ada', at = [0, 0], traits = ['t254'], carries.i254 = 1, facts = ['f127'] }";
    for format in [1, 2] {
        let mut sim =
            load(&format!("format = {format}\nmap.rows = '.'\nnpcs = [{npc}]\n[rules]\n{}", rules.concat()));
        run(&mut sim, 3);
        let scratch = Scratch::new();
        let path = scratch.write("full.save", "");
        save(&sim, &path).unwrap();
        assert_eq!(open(&path, None).unwrap().sim.hash(), sim.hash());
        assert_eq!(sim.report().npcs[0].carries["i254"], 1);
    }
}

/// Without the bounds on a decision, this would plan for some 14,000 hopeless candidates in every tick.
#[test]
fn the_worst_rules_within_the_limits_still_let_a_tick_end() {
    let mut rules = String::from("choice = { plan_budget = 2000, targets = 16, interval = 1 }\n");
    // A search with 2^40 states and no end, for each of many goals with many targets.
    rules += &repeated(40, |n| format!("actions.a{n}.gives.f{n} = true\n"));
    rules += &format!(
        "actions.last = {{ gives.done = true, needs = {{ never = true{} }} }}\n",
        repeated(40, |n| format!(", f{n} = true"))
    );
    rules += &repeated(900, |n| format!("goals.g{n} = {{ target.object = 'tree', wants.done = true }}\n"));
    rules += &format!("roles.adulthood.add_goals = [{}]\n", repeated(900, |n| format!("'g{n}',")));
    // Recipes that branch 6 ways at each of four levels.
    rules += &repeated(5, |n| format!("items.i{n} = {{}}\n"));
    rules += &repeated(4, |level| {
        repeated(6, |n| {
            format!("recipes.r{level}_{n} = {{ materials.i{} = 1, makes.i{level} = 1 }}\n", level + 1)
        })
    });
    // A goal that takes no time, and a condition that undoes itself.
    rules += "goals.stroll = { consider = [], steps = ['say:again'] }\nconditions.up = { below.fun = 50, rates.fun = 99 }\n";
    let mut sim = load(&format!(
        "map.rows = '{}'\nnpcs = [{{ name = 'Ada', at = [0, 0], roles = ['cook'], knows = 'all' }}]
        orders = [{{ do = 'stock', item = 'i0', count = 9 }}]\n[rules]\n{rules}",
        "T".repeat(40)
    ));
    run(&mut sim, 3);
    assert_eq!(sim.explain(Default::default(), 9).unwrap().chosen.as_deref(), Some("stroll"));
    assert!(sim.explain_now(Default::default()).is_some());
}

#[test]
fn no_escape_sequence_gets_from_a_file_to_the_terminal() {
    let scratch = Scratch::new();
    for text in [
        "name = \"a\\u001b[2J\"",
        "name = \"a\\u009b2J\"",
        "name = 'a\u{202e}b'",
        "\"k\\u001b]0;x\" = 1",
        "name = 'raw \u{1b}[2J'",
        "include = [\"\\u001b[2J\"]",
        "rules.objects.tree.glyph = \"\\u001b\"",
        "rules.goals.eat.steps = [\"say:\\u001b[2J\"]",
    ] {
        let said = error_of(
            &scratch
                .write(if cfg!(unix) { "w\u{1b}.toml" } else { "w.toml" }, format!("{text}\nmap.rows = '.'")),
        );
        assert!(
            said.chars().all(|letter| letter == '\n' || crate::base::text::is_printable(letter)),
            "{said:?}"
        );
    }
}

use std::fs;

use super::*;
use crate::base::{Rect, STRAIGHT};
use crate::testing::{bundled, load, refusal, run};
use crate::world::Reach;

fn error_of(path: &Path) -> String {
    open(path, None).map(drop).unwrap_err().to_string()
}

#[test]
fn every_seed_gives_a_start_with_food_water_wood_and_stone_in_reach() {
    for seed in (0..60).chain([u64::from(u32::MAX), u64::MAX]) {
        let sim = bundled("meadow", seed);
        let (world, nav) = (sim.world(), &sim.scene().nav);
        let start = world.state.npcs.values().next().unwrap().at;
        let is_close = |at| {
            at != start
                && nav
                    .route(start, Reach::Beside(Rect::tile(at)))
                    .is_some_and(|route| route.effort <= u64::from(26 * 10 * STRAIGHT))
        };
        let around = || Rect::tile(start).grown(14).tiles();
        for kind in ["bush", "tree", "boulder"] {
            let of_kind = around().filter(|&at| {
                world.object_at(at).is_some_and(|(_, object)| world.rules.kinds[object.kind].name == kind)
            });
            assert!(of_kind.filter(|&at| is_close(at)).count() >= 5, "seed {seed} lacks a {kind}");
        }
        assert!(
            around().any(|at| world.rules.terrains[world.state.terrain[at]].name == "water" && is_close(at)),
            "seed {seed} lacks water"
        );
        assert!(world.state.npcs.values().all(|npc| nav.can_reach(start, Reach::Onto(npc.at))));
    }
}

#[test]
fn maps_of_any_small_size_can_be_generated() {
    for (width, height) in [(1, 1), (1, 40), (3, 2), (17, 16), (33, 5)] {
        let mut sim = load(&format!(
            "[map]\nsize = [{width}, {height}]\n[[npcs]]\nname = 'Ada'\nat = [{}, 0]",
            width - 1
        ));
        run(&mut sim, 100);
        assert_eq!(sim.verify(), Ok(()));
    }
}

#[test]
fn an_impossible_world_is_refused_at_its_line() {
    let ada = "[map]\nrows = '.~T'\n[[npcs]]\nname = 'Ada'\n";
    let worlds = [
        (format!("{ada}at = [1, 0]"), 5, "cannot stand on the water at 1,0"),
        (format!("{ada}at = [3, 0]"), 5, "off the map"),
        (format!("{ada}at = [0, 0]\ncarries = {{ stone = 9 }}"), 6, "can carry 8"),
        (format!("{ada}at = [0, 0]\nmotives = {{ food = 101 }}"), 6, "from 0 to 100"),
        (format!("{ada}at = [0, 0]\n[[npcs]]\nname = 'ada'\nat = [0, 0]"), 7, "already someone"),
        (format!("{ada}at = [0, 0]\n[[objects]]\nkind = 'bed'\nat = [2, 0]"), 8, "overlaps the tree"),
        (
            format!("{ada}at = [0, 0]\n[[objects]]\nkind = 'chest'\nat = [0, 0]\nholds = {{ wood = 101 }}"),
            9,
            "room for 100",
        ),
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
        ("format = 2".to_owned(), 1, "format 2"),
        (String::new(), 1, "`map` is missing"),
    ];
    for (text, line, cause) in worlds {
        let said = refusal(&text);
        assert!(said.contains(cause) && said.contains(&format!("test.toml:{line}:")), "{text}\n{said}");
    }
}

#[test]
fn includes_apply_in_order_and_stay_in_their_folder() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap())
            .and_then(|()| fs::write(&path, text))
            .map(|()| path)
            .unwrap()
    };
    let world = |includes: &str| {
        write(
            "in/world.toml",
            &format!("include = [{includes}]\n[map]\nrows = '.'\n[rules.items.a]\nkeep = 3"),
        )
    };
    write("in/first.toml", "[rules.items.a]\nsize = 2\nticks = 2\nkeep = 2");
    write("in/second.toml", "[rules.items.a]\nticks = 7");
    write("in/loop.toml", "include = ['world.toml']");
    write("outside.toml", "");
    let sim = open(&world("'first.toml', 'second.toml', 'example'"), None).unwrap().sim;
    let rules = &sim.world().rules;
    let item = &rules.items[rules.names.items.find("a").unwrap()];
    assert_eq!((item.size, item.ticks, item.keep, rules.names.items.find("tea").is_some()), (2, 7, 3, true));
    assert!(error_of(&world("'loop.toml'")).contains("cycle"));
    assert!(error_of(&world("'../outside.toml'")).contains("own folder"));
    assert!(error_of(&world("'absent.toml'")).contains("no `absent.toml`"));
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("game.save");
    save(&bundled("tavern", 1), &path).unwrap();
    let whole = fs::read(&path).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let newer = [b"Hearthmind save, format 99\n", &whole[26..]].concat();
    for (bytes, cause) in
        [(whole[..whole.len() - 1].to_vec(), "damaged"), (flipped, "damaged"), (newer, "newer version")]
    {
        fs::write(&path, &bytes).unwrap();
        assert!(error_of(&path).contains(cause) && error_of(&path).contains("game.save"));
    }
}

#[test]
fn a_world_reads_the_same_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let text = "name = 'É'\n[map]\nrows = '''\n#..\n#.T\n'''\n[[npcs]]\nname = 'Zoë'\nat = [1, 1]\ntraits = ['glutton']\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    let forms = [
        text.replace('\n', "\r\n").into_bytes(),
        format!("\u{feff}{text}").into_bytes(),
        text.replace("\n#", "\n   #")
            .replace("T\n", "T  \n\n")
            .replace("'glutton'", "' Glutton'")
            .replace("1, 1", "1.0, 1")
            .into_bytes(),
        utf16(u16::to_le_bytes, "\u{feff}"),
        utf16(u16::to_be_bytes, ""),
    ];
    let path = folder.path().join("world.toml");
    for form in forms {
        fs::write(&path, form).unwrap();
        assert_eq!(open(&path, None).unwrap().sim.hash(), load(text).hash());
    }
    fs::write(&path, b"[map]\nrows = '.'\n# caf\xe9").unwrap();
    assert!(error_of(&path).contains("world.toml:3: this is not UTF-8"));
}

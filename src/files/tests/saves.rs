use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, SystemTime};

use ciborium::Value;
use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;

use super::{Scratch, error_of};
use crate::files::{SaveFolder, open, save};
use crate::sim::Sim;
use crate::testing::{bundled, order, run};

/// A save taken apart, to be put together otherwise.
#[derive(Clone)]
pub struct Parts {
    pub heading: String,
    pub present: Value,
    pub past: Value,
}

impl Parts {
    pub fn of(sim: &Sim) -> Self {
        let scratch = Scratch::new();
        let path = scratch.write("game.save", "");
        save(sim, &path).unwrap();
        Self::read(&path)
    }

    pub fn read(path: &Path) -> Self {
        let (bytes, mut unpacked) = (fs::read(path).unwrap(), Vec::new());
        let end = bytes.iter().enumerate().filter(|(_, byte)| **byte == b'\n').nth(1).unwrap().0 + 1;
        GzDecoder::new(&bytes[end..]).read_to_end(&mut unpacked).unwrap();
        let mut rest = unpacked.as_slice();
        let [present, past] = [(); 2].map(|()| ciborium::from_reader(&mut rest).unwrap());
        Self { heading: String::from_utf8(bytes[..end].to_vec()).unwrap(), present, past }
    }

    pub fn bytes(&self) -> Vec<u8> {
        let (mut packed, mut unpacked) =
            (GzEncoder::new(self.heading.clone().into_bytes(), Compression::none()), Vec::new());
        [&self.present, &self.past]
            .into_iter()
            .for_each(|part| ciborium::into_writer(part, &mut unpacked).unwrap());
        packed.write_all(&unpacked).and_then(|()| packed.finish()).unwrap()
    }
}

pub fn field<'a>(tree: &'a mut Value, path: &[&str]) -> &'a mut Value {
    path.iter().fold(tree, |tree, name| match tree {
        Value::Array(list) => &mut list[name.parse::<usize>().unwrap()],
        tree => {
            &mut tree.as_map_mut().unwrap().iter_mut().find(|(key, _)| key.as_text() == Some(name)).unwrap().1
        }
    })
}

pub fn mid_game() -> Sim {
    let mut sim = bundled("tavern", 1);
    run(&mut sim, 30);
    for text in [
        "do = 'build'; kind = 'bed'; at = [22, 9]; to = [26, 9]",
        "do = 'mark'; mark = 'chop'; at = [20, 0]; to = [39, 9]",
    ] {
        order(&mut sim, text).unwrap();
    }
    run(&mut sim, 40);
    sim
}

#[test]
fn a_damaged_or_newer_save_is_refused_by_name_and_left_untouched() {
    let (scratch, parts) = (Scratch::new(), Parts::of(&mid_game()));
    let whole = parts.bytes();
    let mut flipped = whole.clone();
    flipped[whole.len() / 2] ^= 1;
    let with = |path: &[&str], value: Value| {
        let mut parts = parts.clone();
        *field(&mut parts.present, path) = value;
        parts.bytes()
    };
    for (bytes, cause) in [
        (Vec::new(), "damaged"),
        (whole[..whole.len() - 1].to_vec(), "damaged"),
        ([&[0; 30], &whole[30..]].concat(), "damaged"),
        (flipped, "damaged"),
        ([b"Hearthmind save, format 99\n", &whole[26..]].concat(), "format 99, from a newer version"),
        (with(&["state", "npcs", "0", "team"], 7.into()), "for Dunstan, it names an unknown team"),
        (with(&["state", "npcs", "0", "at", "0"], 999.into()), "off the map"),
        (with(&["state", "npcs", "0", "name"], "\u{1b}[2J".into()), "control character"),
        (with(&["rules"], "[goals".into()), "damaged"),
    ] {
        let path = scratch.write("game.save", &bytes);
        let said = error_of(&path);
        assert!(said.contains(cause) && said.contains("game.save") && !said.contains('\u{1b}'), "{said}");
        assert_eq!(fs::read(path).unwrap(), bytes);
    }
}

#[test]
fn a_save_whose_history_cannot_be_replayed_opens_whole_and_says_so() {
    let (scratch, sim) = (Scratch::new(), mid_game());
    let parts = Parts::of(&sim);
    let from_another_version =
        Parts { heading: parts.heading.replace("\"behaviour\":", "\"behaviour\":99"), ..parts.clone() };
    for (parts, cause) in [
        (from_another_version, "another version"),
        (Parts { past: Value::Null, ..parts.clone() }, "it is damaged"),
    ] {
        let opened = open(&scratch.write("game.save", parts.bytes()), None).unwrap();
        assert!(
            opened.warnings[0].contains("cannot be replayed") && opened.warnings[0].contains(cause),
            "{:?}",
            opened.warnings
        );
        assert_eq!((opened.sim.hash(), opened.sim.history().start()), (sim.hash(), sim.now()));
    }
    // One that only turns out differently is found out by running it.
    let mut altered = parts;
    *field(&mut altered.past, &["log"]) = Value::Array(Vec::new());
    let mut game = crate::testing::game(
        open(&scratch.write("game.save", altered.bytes()), None).unwrap().sim,
        Vec::new(),
        scratch.0.path(),
    );
    assert!(game.frame().status.notice.details.unwrap().contains("cannot be replayed"));
}

#[test]
fn a_save_keeps_its_own_rules_whatever_the_base_rules_and_their_numbers_are() {
    let (scratch, mut sim) = (Scratch::new(), mid_game());
    let mut parts = Parts::of(&sim);
    // As if the base rules had been others, and had been numbered in another order.
    let rules = field(&mut parts.present, &["rules"]).as_text_mut().unwrap();
    *rules =
        rules.replace("[\"items\"]\n", "[\"items\"]\nflint = {}\n").replace("drinking beer", "quaffing ale");
    let mut opened = open(&scratch.write("game.save", parts.bytes()), None).unwrap().sim;
    assert!(opened.world().rules.goals.values().any(|goal| goal.doing == "quaffing ale"));
    let outline = |sim: &mut Sim| {
        run(sim, 300);
        serde_json::json!([sim.report().npcs, sim.report().objects])
    };
    assert_eq!(outline(&mut opened), outline(&mut sim));
}

#[test]
fn no_name_steers_a_save_out_of_its_folder() {
    let folder = SaveFolder("saves".into());
    for (name, file) in [
        ("../../etc/passwd", "etc-passwd.save"),
        ("/tmp/x", "tmp-x.save"),
        ("C:\\x", "c-x.save"),
        ("..", "game.save"),
        ("--help", "help.save"),
        ("NUL", "nul-game.save"),
        ("meadow.auto-1", "meadow-auto-1.save"),
        ("Zoë's 村", "zoë-s-村.save"),
    ] {
        assert_eq!(folder.named(name), Path::new("saves").join(file));
    }
    assert!(folder.named(&"𠜎".repeat(999)).file_name().unwrap().len() < 255);
}

#[test]
fn autosaves_rotate_within_a_game_and_never_replace_anothers() {
    let (scratch, sim) = (Scratch::new(), bundled("tavern", 1));
    let folder = SaveFolder(scratch.0.path().to_owned());
    let first = &mut None;
    let written = Vec::from_iter((0..5).map(|_| folder.autosave(&sim, first, None).unwrap()));
    folder.autosave(&sim, &mut None, None).unwrap();
    let mut names = Vec::from_iter(folder.list().map(|save| save.name));
    names.sort();
    assert_eq!(names, ["tavern-2.auto-1", "tavern.auto-3", "tavern.auto-4", "tavern.auto-5"]);
    // Going back to an older one must not push the newer ones out.
    // Two games from the same save: the second to write finds that the series has gone on without it.
    let [went_on, branched] = [(); 2]
        .map(|()| folder.series_of(&written[4]))
        .map(|mut series| folder.autosave(&sim, &mut series, Some(&written[2])).unwrap());
    assert!(
        went_on.ends_with("tavern.auto-6.save")
            && branched.ends_with("tavern-3.auto-1.save")
            && written[2].exists()
    );
    // Nor is one that is damaged ever deleted.
    fs::write(&written[3], &fs::read(&written[3]).unwrap()[..999]).unwrap();
    folder.autosave(&sim, &mut folder.series_of(&went_on), None).unwrap();
    assert!(written[3].exists() && !written[2].exists());
}

#[test]
fn whatever_a_definition_is_named_its_save_opens() {
    let scratch = Scratch::new();
    for name in [r#""o's \"gem\"""#, r#""o's \\ gem""#, r#""gem\n""#, "'Žížala 林'"] {
        let (sim, path) = (
            crate::testing::load(&format!("map.rows = '.'\n[rules.items.{name}]")),
            scratch.write("w.save", ""),
        );
        save(&sim, &path).unwrap();
        assert_eq!(open(&path, None).unwrap().sim.hash(), sim.hash(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_save_goes_through_a_link_and_never_over_what_is_not_a_file() {
    let (scratch, sim) = (Scratch::new(), bundled("tavern", 1));
    let (real, link, socket) =
        (scratch.write("real.save", ""), scratch.0.path().join("link.save"), scratch.0.path().join("socket"));
    std::os::unix::fs::symlink(&real, &link).unwrap();
    save(&sim, &link).unwrap();
    assert!(link.is_symlink() && open(&real, None).is_ok());
    let _listener = std::os::unix::net::UnixListener::bind(&socket).unwrap();
    assert!(save(&sim, &socket).is_err_and(|error| error.to_string().contains("not an ordinary file")));
}

#[test]
fn games_that_save_at_the_same_moment_each_keep_a_save() {
    const GAMES: u64 = 4;
    let scratch = Scratch::new();
    let (folder, start) = (SaveFolder(scratch.0.path().to_owned()), std::sync::Barrier::new(GAMES as usize));
    let shared = folder.autosave(&bundled("tavern", 0), &mut None, None).unwrap();
    let play = |seed| {
        let sim = bundled("tavern", seed);
        // A new game, and then one that was opened from the same autosave as the others.
        for mut series in [None, folder.series_of(&shared)] {
            start.wait();
            folder.autosave(&sim, &mut series, None).unwrap();
        }
        start.wait();
        folder.write_numbered(&sim, "branch").unwrap();
    };
    std::thread::scope(|scope| (1..=GAMES).for_each(|seed| drop(scope.spawn(move || play(seed)))));
    let seed_of = |path: &Path| open(path, None).unwrap().sim.world().state.seed;
    let mut seeds = Vec::from_iter(folder.list().map(|save| seed_of(&save.path)));
    seeds.sort_unstable();
    assert_eq!(seeds, [0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4]);
}

#[test]
fn a_name_that_is_only_reserved_is_not_listed_or_taken() {
    let scratch = Scratch::new();
    let (folder, reserved) =
        (SaveFolder(scratch.0.path().to_owned()), scratch.write("tavern.auto-1.save", ""));
    assert!(folder.list().next().is_none());
    assert_ne!(folder.autosave(&bundled("tavern", 1), &mut None, None).unwrap(), reserved);
}

#[test]
fn what_a_killed_game_left_half_written_is_cleared_away_and_nothing_else() {
    let (scratch, sim) = (Scratch::new(), bundled("tavern", 1));
    let whole = Parts::of(&sim).bytes();
    let half = &whole[..whole.len() / 2];
    let files: [(&str, &[u8], u64); 5] = [
        (".a.save.Xy12ab", half, 3600),
        (".b.save.Xy12ab", half, 0),
        (".c.save.backup", &whole, 3600),
        (".d.save.Xy12ab", b"notes", 3600),
        (".e.save.backup", b"Hearthmind save, format 999\n{}\n", 3600),
    ];
    let paths = files.map(|(name, bytes, age)| {
        let (path, then) = (scratch.write(name, bytes), SystemTime::now() - Duration::from_secs(age));
        fs::File::options().write(true).open(&path).unwrap().set_modified(then).unwrap();
        path
    });
    save(&sim, &scratch.0.path().join("new.save")).unwrap();
    assert_eq!(paths.map(|path| path.exists()), [false, true, true, true, true]);
}

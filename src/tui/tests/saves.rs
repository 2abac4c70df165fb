use std::fs;
use std::time::Duration;

use super::Bench;
use crate::files::{self, Opened, SaveFolder};
use crate::game::{Game, Request, SaveSettings};
use crate::testing::bundled;
use crate::testing::plain_meadow;

#[test]
fn a_named_save_is_found_in_the_browser_and_opened() {
    let mut bench = Bench::new(bundled("tavern", 3), 80, 24);
    let saved = bench.run(50).hash();
    insta::assert_snapshot!("naming", bench.press("s M y Space q . 1").screen());
    bench.press("Enter").shows("Saved as").run(100);
    // Only a second Enter replaces it.
    bench.press("s Enter").shows("Enter again replaces my-q-1.save").press("Esc");
    let later = bench.press("O").shows("my-q-1").shows("day 1, 06:51").hash();
    assert_eq!(bench.press("Enter").shows("Opened my-q-1").hash(), saved);
    assert_eq!(bench.press("O").shows("tavern.auto-1").press("Enter").hash(), later);
    bench.press("O J x").shows("again to delete my-q-1").press("x").shows("Deleted");
    assert!(!bench.saves.path().join("my-q-1.save").exists());
}

#[test]
fn a_save_that_cannot_be_opened_is_listed_refused_and_never_replaced() {
    let mut bench = Bench::new(bundled("tavern", 3), 80, 24);
    let (path, newer, before) =
        (bench.saves.path().join("x.save"), "Hearthmind save, format 99\n", bench.hash());
    fs::write(&path, newer).unwrap();
    bench
        .press("O")
        .shows("cannot be opened")
        .shows("from a newer version")
        .press("Enter")
        .shows("x was not opened");
    bench.press("Esc s x Enter Enter").shows("leave x untouched");
    assert_eq!((fs::read_to_string(path).unwrap().as_str(), bench.hash()), (newer, before));
}

#[test]
fn an_autosave_is_of_the_moment_it_began_while_the_game_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let save_settings =
        SaveSettings { folder: SaveFolder(folder.path().to_owned()), autosave_every: Some(Duration::ZERO) };
    let opened = Opened::from(plain_meadow(1));
    let mut game = Game::new(opened, "meadow".as_ref(), save_settings.clone());
    let then = game.shown().hash();
    game.tend_saves(false);
    (0..30).for_each(|_| game.tick());
    let last = game.handle(Request::Quit { insist: false }).unwrap().unwrap();
    let hash = |path: &std::path::Path| files::open(path, None).unwrap().sim.hash();
    assert_eq!((hash(&folder.path().join("meadow.auto-1.save")), hash(&last)), (then, game.shown().hash()));
}

#[test]
fn a_game_that_cannot_be_saved_says_so_before_it_quits() {
    let mut bench = Bench::new(bundled("tavern", 3), 80, 24);
    fs::remove_dir(bench.saves.path()).and_then(|()| fs::write(bench.saves.path(), "")).unwrap();
    bench.press("q").shows("Press the same key again to go without saving");
    bench.run(20).press("Esc , B").shows("Not branched");
    fs::remove_file(bench.saves.path()).unwrap();
}

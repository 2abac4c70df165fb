//! The start screen.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;

use super::{THEME, key, settings, text_of};
use crate::base::Size;
use crate::files::{Opened, SaveFolder};
use crate::testing::{bundled, run};
use crate::tui::lobby::{Exit, Lobby};

struct Visit {
    lobby: Lobby,
    _home: tempfile::TempDir,
}

impl Visit {
    fn new(files: &[(&str, &str)], saved_at: Option<u32>) -> Self {
        let home = tempfile::tempdir().unwrap();
        let saves = SaveFolder(home.path().join(".saves"));
        std::fs::create_dir(home.path().join("more")).unwrap();
        files.iter().for_each(|(name, text)| std::fs::write(home.path().join(name), text).unwrap());
        if let Some(ticks) = saved_at {
            let mut sim = bundled("tavern", 1);
            run(&mut sim, ticks);
            saves.replace(&sim, &saves.named("good")).unwrap();
            std::fs::write(saves.named("newer but cut"), &std::fs::read(saves.named("good")).unwrap()[..900])
                .unwrap();
        }
        Self {
            lobby: Lobby::new(settings("").unwrap(), THEME, saves, home.path().to_owned(), 7),
            _home: home,
        }
    }

    fn press(&mut self, keys: &str) -> Option<Opened> {
        let press = |name| self.lobby.input(key(name)).or_else(|| self.lobby.open());
        let exits = Vec::from_iter(keys.split(' ').filter_map(press));
        exits.into_iter().find_map(|exit| if let Exit::Play(opened, _) = exit { Some(*opened) } else { None })
    }

    fn buffer(&mut self, width: u16, height: u16) -> Buffer {
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.lobby.draw(&mut buffer);
        buffer
    }

    fn screen(&mut self, width: u16, height: u16) -> String {
        text_of(&self.buffer(width, height))
    }
}

#[test]
fn a_newcomer_starts_at_the_tutorial_and_anyone_else_at_their_last_whole_save() {
    let mut first = Visit::new(&[], None);
    insta::assert_snapshot!("start", first.screen(80, 24));
    assert_eq!(first.press("Enter").unwrap().sim.world().state.name, "Tutorial");
    assert_eq!(Visit::new(&[], Some(33)).press("Enter").unwrap().sim.now().0, 33);
}

#[test]
fn a_new_game_is_the_one_that_was_set_up_and_previewed() {
    let mut visit = Visit::new(&[], None);
    visit.press("↓ Enter");
    let first = visit.buffer(80, 24);
    insta::assert_snapshot!("new_game", text_of(&first));
    visit.press("← ↓ 4 2 ↓ ← ↓ →");
    let is_redrawn = |(now, before): &(&Cell, &Cell)| now.bg != before.bg;
    assert!(visit.buffer(80, 24).content.iter().zip(&first.content).filter(is_redrawn).count() > 300);
    let opened = visit.press("Enter").unwrap();
    let world = opened.sim.world();
    assert_eq!(
        (&*world.state.name, world.state.seed, world.size(), world.rules.story.difficulty),
        ("The Long Winter", 42, Size::new(80, 60), 1.5)
    );
}

#[test]
fn the_frontier_sets_out_with_the_five_who_were_chosen() {
    let mut visit = Visit::new(&[], None);
    assert!(visit.press("↓ Enter Enter").is_none());
    insta::assert_snapshot!("settlers", visit.screen(80, 24));
    assert!(visit.press("2 3 4 5 J Enter").is_none() && visit.screen(80, 24).contains("1 [x]"));
    let set_out = visit.press("1 8 J Enter").unwrap().sim;
    let name = |sim: &crate::sim::Sim, place| sim.world().living().nth(place).unwrap().1.name.clone();
    assert_eq!((set_out.world().living().count(), name(&set_out, 0)), (5, name(&bundled("frontier", 7), 1)));
}

#[test]
fn the_browser_goes_through_folders_and_shows_why_a_file_does_not_open() {
    let mut visit = Visit::new(
        &[
            ("bad.toml", "nmae = 'x'\nmap.rows = '.'"),
            ("more/mine.toml", "map.rows = '.'"),
            ("notes.txt", ""),
        ],
        Some(1),
    );
    visit.press("↓ ↓ ↓ Enter");
    let listed = visit.screen(140, 42);
    assert!(
        ["long-winter", "good", "cannot be opened", "bad.toml", "more/"].iter().all(|it| listed.contains(it))
            && !listed.contains("notes")
    );
    assert!(visit.press("J J ↑ ↑ Enter").is_none() && visit.screen(80, 24).contains("did you mean `name`?"));
    assert_eq!(visit.press("Space ↓ ↓ Enter Enter").unwrap().files.len(), 1);
}

#[test]
fn every_view_is_drawn_at_every_size() {
    for keys in ["Esc", "↓ Enter", "↓ ↓ Enter"] {
        let mut visit = Visit::new(&[], None);
        visit.press(keys);
        for (width, height) in
            (0..50).step_by(3).flat_map(|width| (0..14).map(move |height| (width, height))).chain([(250, 70)])
        {
            assert_eq!(visit.screen(width, height).split('\n').count(), usize::from(height).max(1));
        }
    }
}

#[test]
fn the_village_behind_the_title_goes_about_its_life() {
    let mut visit = Visit::new(&[], None);
    let first = visit.screen(140, 42);
    (0..40).for_each(|_| visit.lobby.animate());
    assert!(first.contains("┏━") && visit.screen(140, 42) != first);
}

#[test]
fn a_save_is_named_on_the_screen_before_it_is_read() {
    let mut visit = Visit::new(&[], Some(33));
    assert!(visit.lobby.input(key("Enter")).is_none());
    let screen = visit.screen(80, 24);
    assert!(screen.contains("Opening…") && screen.contains("good.save"), "{screen}");
    assert!(matches!(visit.lobby.open(), Some(Exit::Play(..))));
}

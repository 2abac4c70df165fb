//! The editor, by its keys and by the mouse.

use crossterm::event::{Event, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::{THEME, key, text_of};
use crate::base::{Dice, Stream};
use crate::files::Sketch;
use crate::tui::editor::{Editor, Exit};
use crate::tui::keys::Keymap;

fn editor(folder: &tempfile::TempDir) -> Editor {
    let path = folder.path().join("w.toml");
    std::fs::write(&path, "format = 2\nmap.rows = '''\n......\n......\n......\n......\n'''\nnpcs = [{ name = 'Ada', at = [0, 0] }]\n").unwrap();
    Editor::new(Sketch::open(&path).unwrap(), Keymap::default(), THEME)
}

fn screen(editor: &mut Editor, width: u16, height: u16) -> String {
    let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
    editor.draw(&mut buffer);
    text_of(&buffer)
}

fn press(editor: &mut Editor, keys: &str) -> Option<Exit> {
    keys.split(' ').fold(None, |_, name| {
        screen(editor, 80, 24);
        editor.input(key(name))
    })
}

fn mouse(kind: MouseEventKind, column: u16, row: u16) -> Event {
    Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE })
}

#[test]
fn a_walled_pond_is_drawn_saved_and_played() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&folder);
    press(&mut editor, ": w a l l Enter l d l l l j j Enter : w a t Enter h k f s");
    let text = std::fs::read_to_string(&editor.sketch.path).unwrap();
    assert!(text.contains(".WWWW.\n.W~~W.\n.WWWW.\n......"), "{text}");
    assert!(
        matches!(press(&mut editor, "p"), Some(Exit::Play(opened)) if opened.sim.world().state.objects.iter().count() == 10)
    );
}

#[test]
fn the_main_game_s_rules_are_included_by_name_and_can_be_undone() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&folder);
    press(&mut editor, "g ↓ ↓ ↓ f r o n t i e r Enter");
    assert_eq!(editor.sketch.includes(), ["frontier"]);
    assert!(editor.sketch.world.rules.objectives.len() > 0);
    press(&mut editor, "u");
    assert_eq!((editor.sketch.includes().len(), editor.sketch.world.rules.objectives.len()), (0, 0));
    press(&mut editor, "g ↑ → Enter");
    assert_eq!(editor.sketch.includes(), ["frontier"]);
}

#[test]
fn a_world_that_would_be_lost_at_once_is_played_only_at_the_second_asking() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&folder);
    assert!(press(&mut editor, "g ↑ → Enter p").is_none());
    assert_eq!(editor.sketch.goal_failed_at_once().unwrap(), "Do not fall below three people");
    assert!(matches!(press(&mut editor, "p"), Some(Exit::Play(_))));
}

#[test]
fn wolves_are_placed_on_their_own_team() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&folder);
    press(&mut editor, ": w o l f Enter l d l Enter");
    assert!(screen(&mut editor, 80, 24).contains("Wolf 2 (wolves)"));
}

#[test]
fn a_drag_of_the_mouse_paints_a_rectangle_and_leaving_asks_first() {
    let folder = tempfile::tempdir().unwrap();
    let mut editor = editor(&folder);
    press(&mut editor, ": t r e e Enter");
    press(&mut editor, "l");
    let shown = screen(&mut editor, 80, 24);
    let (row, line) = shown.lines().enumerate().find(|(_, line)| line.contains("[]")).unwrap();
    let (column, row) = (line.split("[]").next().unwrap().chars().count() as u16, row as u16);
    editor.input(mouse(MouseEventKind::Down(MouseButton::Left), column, row));
    editor.input(mouse(MouseEventKind::Drag(MouseButton::Left), column + 4, row + 1));
    editor.input(mouse(MouseEventKind::Up(MouseButton::Left), column + 4, row + 1));
    assert_eq!(editor.sketch.world.state.objects.iter().count(), 6);
    assert!(
        press(&mut editor, "q").is_none() && screen(&mut editor, 80, 24).contains("It has not been saved.")
    );
    assert!(matches!(press(&mut editor, "u q"), Some(Exit::Quit)));
}

#[test]
fn no_keys_at_any_size_break_the_editor() {
    let (folder, mut dice) = (tempfile::tempdir().unwrap(), Dice::new(1, Stream::Terrain));
    let keys = Vec::from_iter(
        "h j k l l j L d d Enter Enter Enter Esc Esc ] ] [ Tab f x m e t g o r u U z ? : 1 a".split(' '),
    );
    let mut editor = editor(&folder);
    for _ in 0..500 {
        editor.input(key(dice.pick(&keys).unwrap()));
        screen(&mut editor, dice.below(100) as u16, dice.below(30) as u16);
    }
    assert_eq!(editor.sketch.as_game().unwrap().sim.verify(), Ok(()));
}

#[test]
fn a_rule_that_is_written_elsewhere_is_played_unless_the_drawing_has_changed_too() {
    let plays_it = |keys: &str| {
        let folder = tempfile::tempdir().unwrap();
        let mut editor = editor(&folder);
        press(&mut editor, keys);
        let text = std::fs::read_to_string(&editor.sketch.path).unwrap() + "[rules.items.soap]\n";
        std::fs::write(&editor.sketch.path, text).unwrap();
        match press(&mut editor, "p") {
            Some(Exit::Play(opened)) => {
                Ok(opened.sim.world().rules.items.values().any(|it| it.name == "soap"))
            }
            _ => Err(screen(&mut editor, 140, 42).contains("has changed, and so has the drawing")),
        }
    };
    assert_eq!(["l", ": w a l l Enter l Enter"].map(plays_it), [Ok(true), Err(true)]);
}

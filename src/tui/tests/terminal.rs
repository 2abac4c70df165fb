//! What goes wrong in terminals, as far as it can be seen without one. `tests/binary/terminal` has the rest.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};

use super::{Bench, THEME, settings};
use crate::base::Rgb;
use crate::rules::Hue;
use crate::testing::{bundled, load, plain_meadow};
use crate::tui::theme::{Depth, Theme};
use crate::tui::{Palette, Settings};

const EVERY_SCREEN: [&str; 25] = [
    ": a",
    "R Enter → → ↓ ↓",
    "M",
    "N",
    "F2",
    "m",
    "C",
    "C →",
    "C → →",
    "C ←",
    "/",
    "Esc",
    "?",
    "b",
    "t",
    "w",
    "i",
    "e",
    "e 2",
    "e 3 J ↓ ↓",
    "e 4",
    "r ←",
    "g ↓ Enter",
    "v v b Enter d → ↓",
    "s",
];

#[test]
fn releases_are_ignored_and_shift_is_dropped_from_characters() {
    let mut bench = Bench::new(bundled("tavern", 1), 80, 24);
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        bench.app.input(Event::Key(KeyEvent::new_with_kind(KeyCode::Char('?'), KeyModifiers::SHIFT, kind)));
    }
    bench.run(0).shows(" Help ").press("Esc");
    bench.app.input(Event::Key(KeyEvent::new(KeyCode::Char(']'), KeyModifiers::CONTROL | KeyModifiers::ALT)));
    bench.run(0).shows("Mira is ");
}

#[test]
fn wide_names_leave_the_columns_where_they_are() {
    let columns = |names: [&str; 2], keys: &str| {
        let npcs = String::from_iter(
            names.iter().zip(0..).map(|(name, x)| format!("{{ name = '{name}', at = [{x}, 0] }},")),
        );
        let mut bench = Bench::new(load(&format!("map.rows = '....'\nnpcs = [{npcs}]")), 80, 24);
        let buffer = bench.run(9).press(keys).buffer.clone();
        let is_fixed = |at: &ratatui::layout::Position| ["│", "%", "╮"].contains(&buffer[*at].symbol());
        Vec::from_iter(buffer.area.positions().filter(is_fixed))
    };
    for keys in ["Esc", "w", "e 3", "r"] {
        let (wide, narrow) = (
            columns(["林小龍林小龍林小龍林小龍", "😀🐺"], keys),
            columns(["abcdefghijklmnopqrstuvwx", "yzyz"], keys),
        );
        assert!(wide == narrow && !wide.is_empty(), "{keys}");
    }
}

#[test]
fn every_screen_has_an_ascii_likeness() {
    for keys in EVERY_SCREEN {
        let mut bench = Bench::new(bundled("tavern", 1), 140, 42);
        let unknowns = |bench: &mut Bench| bench.run(0).screen().matches('?').count();
        let before = unknowns(bench.run(40).press(keys));
        bench.app.ui.theme.is_ascii = true;
        assert!(unknowns(&mut bench) == before && bench.screen().is_ascii(), "{}", bench.screen());
    }
    let mut bench = Bench::new(load("map.rows = 'T.o*~'\nnpcs = [{ name = 'Zoë 林', at = [1, 0] }]"), 80, 24);
    bench.app.ui.theme.is_ascii = true;
    bench.run(0).shows("Zoe ?? ");
    let mut tavern = Bench::new(bundled("tavern", 3), 140, 42);
    tavern.app.ui.theme = Theme { palette: Palette::Monochrome, depth: Depth::Sixteen, is_ascii: true };
    insta::assert_snapshot!("plain", tavern.run(40).press("Tab Tab ↓").screen());
}

/// In linear light.
fn rgb(palette: Palette, colour: Hue) -> [f32; 3] {
    linear(Theme { palette, ..THEME }.shade(colour))
}

fn linear(colour: Rgb) -> [f32; 3] {
    colour.0.map(|part| ((part + 0.055) / 1.055).powf(2.4))
}

/// The contrast ratio of the Web Content Accessibility Guidelines, which ask 4.5 of text.
#[test]
fn every_colour_of_text_can_be_read_on_the_paper_of_each_theme() {
    let light = |[red, green, blue]: [f32; 3]| 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    for palette in [Palette::Standard, Palette::Light, Palette::ColourBlind] {
        let paper = light(linear(Theme { palette, ..THEME }.paper_colour()));
        for (_, colour) in Hue::NAMED {
            let ink = light(rgb(palette, colour));
            assert!(ink.max(paper) / ink.min(paper) >= 4.5, "{colour:?} in {palette:?}");
        }
    }
}

/// Someone who cannot tell red from green sees about the mean of the two, and blue.
#[test]
fn the_colour_blind_theme_keeps_good_middling_and_bad_apart_without_red_and_green() {
    let least_apart = |palette| {
        let seen = [Hue::Green, Hue::Yellow, Hue::Red]
            .map(|colour| rgb(palette, colour))
            .map(|[r, g, b]| [((r + 2.0 * g) / 3.0).cbrt(), b.cbrt()]);
        [(0, 1), (0, 2), (1, 2)]
            .map(|(a, b)| f32::hypot(seen[a][0] - seen[b][0], seen[a][1] - seen[b][1]))
            .into_iter()
            .fold(1.0, f32::min)
    };
    assert!(least_apart(Palette::ColourBlind) > 0.2 && least_apart(Palette::Standard) < 0.2);
}

#[test]
fn the_template_is_the_defaults_with_or_without_its_comments() {
    use crate::director::Terms;

    let template = Settings::template();
    let uncommented = String::from_iter(template.lines().map(|line| {
        format!("{}\n", line.strip_prefix("# ").filter(|it| it.contains(" = ")).unwrap_or(line))
    }));
    assert!(uncommented.contains("\nquit = [\"q\"]"));
    let spelt_out = settings(&uncommented).unwrap();
    let Terms { key_variable, timeout, max_requests, .. } = spelt_out.director.clone();
    assert_eq!(
        (key_variable.as_deref(), timeout, max_requests),
        (Some(Terms::KEY_VARIABLE), Some(Terms::TIMEOUT), Some(Terms::MAX_REQUESTS))
    );
    assert_eq!(
        (settings(&template), Ok(Settings { director: Terms::default(), palette: None, ..spelt_out })),
        (settings(""), settings(""))
    );
}

#[test]
fn remapped_keys_act_and_are_shown_everywhere() {
    let mut bench = Bench::new(plain_meadow(7), 140, 42);
    bench.app.ui.settings.keys =
        settings("[keys]\nbuild = 't'\nstock = ['b', 'F5']\npause = 'ctrl-p'").unwrap().keys;
    bench.run(0).shows("Ctrl-p run/pause  t build  b stores").shows("Place one. Press t.");
    bench.press("Space").shows("PAUSED").press("t").shows(" Build ").press("Esc b").shows(" Stores ");
}

#[test]
fn a_key_that_the_player_has_chosen_wins_over_a_usual_one() {
    let (settings, mut bench) =
        (settings("keys.build = 's'").unwrap(), Bench::new(bundled("tavern", 1), 80, 24));
    assert!(settings.warnings[0].contains("s is taken from `save`"));
    bench.app.ui.settings.keys = settings.keys;
    bench.press("s").shows(" Build ");
}

#[test]
fn a_mistake_in_the_config_is_named_at_its_line() {
    for (line, cause) in [
        ("theme = 'ligth'", "did you mean `light`?"),
        ("mose = false", "did you mean `mouse`?"),
        ("keys.biuld = 'b'", "did you mean `build`?"),
        ("keys.build = 'cntrl-b'", "is not a key"),
        ("keys = { build = 'f9', save = 'f9' }", "F9 is also the key for `save`"),
        ("keys = { build = 'f9', Build = 'f8' }", "written twice"),
        ("keys.build = 'ctrl-i'", "as Tab"),
        ("keys.build = 'ctrl-alt-b'", "Ctrl cannot go with Alt"),
        ("keys.build = 'ctrl-c'", "always quits"),
        ("keys.quit = []", "needs a key"),
        ("format = 3", "only up to format 2"),
    ] {
        let said = settings(&format!("ascii = true\n{line}")).unwrap_err();
        assert!(said.contains(cause) && said.contains("config.toml:2:"), "{said}");
    }
}

/// The test runs itself again in a pseudo-terminal, where it takes the screen and then panics.
#[cfg(unix)]
#[test]
fn a_panic_gives_the_terminal_back_before_it_is_reported() {
    use std::io::Read;

    if std::env::var_os("HEARTHMIND_TEST_PANIC").is_some() {
        let _screen = crate::tui::terminal::Screen::open(true).unwrap();
        std::thread::spawn(|| panic!("on purpose")).join().unwrap_err();
        std::process::exit(0);
    }
    let pty = portable_pty::native_pty_system().openpty(Default::default()).unwrap();
    let mut command = portable_pty::CommandBuilder::new(std::env::current_exe().unwrap());
    command.args(["--nocapture", "a_panic_gives_the_terminal_back"]);
    command.env("HEARTHMIND_TEST_PANIC", "1");
    let (modes, mut output) = (format!("{:?}", pty.master.get_termios()), Vec::new());
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    pty.master.try_clone_reader().unwrap().read_to_end(&mut output).ok();
    child.wait().unwrap();
    let mut terminal = vt100::Parser::new(60, 200, 0);
    terminal.process(&output);
    assert!(output.windows(8).any(|bytes| bytes == b"\x1b[?1049h"));
    assert!(!terminal.screen().alternate_screen() && terminal.screen().contents().contains("on purpose"));
    assert_eq!(format!("{:?}", pty.master.get_termios()), modes);
}

#[test]
fn each_releases_config_file_loads_without_a_warning() {
    for text in [
        include_str!("../../../tests/release-1/config.toml"),
        include_str!("../../../tests/release-2/config.toml"),
    ] {
        let settings = Settings::parse("config.toml", text.to_owned()).unwrap();
        assert_eq!(settings.warnings, [""; 0]);
        assert_eq!(settings.autosave_every, Some(std::time::Duration::from_secs(180)));
    }
}

#[test]
fn a_key_in_a_released_config_file_wins_over_a_newer_action_without_a_warning() {
    let (old, new) =
        (settings("keys.build = 'R'").unwrap(), settings("format = 2\nkeys.build = 'R'").unwrap());
    assert!(old.warnings.is_empty() && new.warnings[0].contains("R is taken from `room`"));
    let mut bench = Bench::new(bundled("tavern", 1), 80, 24);
    bench.app.ui.settings.keys = old.keys;
    bench.press("R").shows(" Build ").press("Esc : r o o m Enter").shows("Drawing a room");
}

//! What goes wrong in terminals, as far as it can be seen without one. `tests/terminal` has the rest.

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use ratatui::style::Color;

use super::Bench;
use crate::rules::Hue;
use crate::testing::{bundled, load};
use crate::tui::theme::Theme;
use crate::tui::{Palette, Settings};

const EVERY_SCREEN: [&str; 19] = [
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

fn settings(text: &str) -> Result<Settings, String> {
    Settings::parse("config.toml", text.to_owned()).map_err(|error| error.to_string())
}

#[test]
fn releases_are_ignored_and_shift_is_dropped_from_characters() {
    let mut bench = Bench::new(bundled("tavern", 1), 80, 24);
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        bench.app.input(Event::Key(KeyEvent::new_with_kind(KeyCode::Char('?'), KeyModifiers::SHIFT, kind)));
    }
    bench.run(0).shows(" Help ").press("Esc");
    bench.app.input(Event::Key(KeyEvent::new(KeyCode::Char(']'), KeyModifiers::CONTROL | KeyModifiers::ALT)));
    bench.run(0).shows("> Mira");
}

#[test]
fn wide_names_leave_the_borders_where_they_are() {
    let borders = |names: [&str; 2], keys: &str| {
        let npcs = String::from_iter(
            names.iter().zip(0..).map(|(name, x)| format!("{{ name = '{name}', at = [{x}, 0] }},")),
        );
        let mut bench = Bench::new(load(&format!("map.rows = '....'\nnpcs = [{npcs}]")), 80, 24);
        let buffer = bench.run(9).press(keys).terminal.backend().buffer().clone();
        let is_border = |at: &ratatui::layout::Position| ["│", "┃"].contains(&buffer[*at].symbol());
        Vec::from_iter(buffer.area.positions().filter(is_border))
    };
    for keys in ["Esc", "w", "e 3", "r"] {
        assert_eq!(
            borders(["林小龍林小龍林小龍林小龍", "😀🐺"], keys),
            borders(["abcdefghijklmnopqrstuvwx", "yzyz"], keys),
            "{keys}"
        );
    }
}

#[test]
fn every_screen_has_an_ascii_likeness() {
    for keys in EVERY_SCREEN {
        let mut bench = Bench::new(bundled("tavern", 1), 140, 42);
        let unknowns = |bench: &mut Bench| bench.run(0).screen().matches('?').count();
        let before = unknowns(bench.run(40).press(keys));
        bench.app.theme.is_ascii = true;
        assert!(unknowns(&mut bench) == before && bench.screen().is_ascii(), "{}", bench.screen());
    }
    let mut bench = Bench::new(load("map.rows = 'T.o*~'\nnpcs = [{ name = 'Zoë 林', at = [1, 0] }]"), 80, 24);
    bench.app.theme.is_ascii = true;
    bench.run(0).shows("Zoe ?? ");
    let mut tavern = Bench::new(bundled("tavern", 3), 140, 42);
    tavern.app.theme =
        Theme { palette: Palette::Monochrome, depth: crate::tui::theme::Depth::Sixteen, is_ascii: true };
    insta::assert_snapshot!("plain", tavern.run(40).press("Tab Tab ↓").screen());
}

/// In linear light.
fn rgb(palette: Palette, colour: Hue) -> [f32; 3] {
    let Some(Color::Indexed(index)) =
        Theme { palette, depth: crate::tui::theme::Depth::True, is_ascii: false }.ink(colour).fg
    else {
        panic!("{colour:?}")
    };
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let bytes = match index.checked_sub(232) {
        Some(grey) => [8 + 10 * grey; 3],
        None => [36, 6, 1].map(|place| level((index - 16) / place % 6)),
    };
    bytes.map(|byte| ((f32::from(byte) / 255.0 + 0.055) / 1.055).powf(2.4))
}

/// The contrast ratio of the Web Content Accessibility Guidelines, which ask 4.5 of text.
#[test]
fn the_light_theme_can_be_read_on_white_and_the_others_on_black() {
    for (_, colour) in &Hue::NAMED[1..] {
        let light = |palette| {
            rgb(palette, *colour)
                .into_iter()
                .zip([0.2126, 0.7152, 0.0722])
                .map(|(it, weight)| it * weight)
                .sum::<f32>()
                + 0.05
        };
        assert!(1.05 / light(Palette::Light) >= 4.5, "{colour:?}");
        assert!(
            [Palette::Standard, Palette::ColourBlind].iter().all(|&palette| light(palette) / 0.05 >= 3.5),
            "{colour:?}"
        );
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
    let mut bench = Bench::new(bundled("meadow", 7), 140, 42);
    bench.app.keys = settings("[keys]\nbuild = 't'\nstock = ['b', 'F5']\npause = 'ctrl-p'").unwrap().keys;
    bench.run(0).shows("Ctrl-p run/pause  t build  b targets").shows("Place one. Press t.");
    bench.press("Space").shows("PAUSED").press("t").shows(" Build ").press("Esc b").shows("Stock targets");
}

#[test]
fn a_key_that_the_player_has_chosen_wins_over_a_usual_one() {
    let (settings, mut bench) =
        (settings("keys.build = 's'").unwrap(), Bench::new(bundled("tavern", 1), 80, 24));
    assert!(settings.warnings[0].contains("s is taken from `save`"));
    bench.app.keys = settings.keys;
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
fn the_first_releases_config_file_loads_without_a_warning() {
    let text = include_str!("../../../tests/release-1/config.toml");
    let settings = Settings::parse("config.toml", text.to_owned()).unwrap();
    assert_eq!(settings.warnings, [""; 0]);
    assert_eq!(settings.autosave_every, Some(std::time::Duration::from_secs(180)));
}

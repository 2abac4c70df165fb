//! The game in a real pseudo-terminal, started from a folder and a home that have nothing in them.

mod pty;

use pty::{Outcome, Terminal, eventually};
use vt100::{Cell, Color, MouseProtocolMode};

const MEADOW: &str = "exec \"$0\" play meadow";
const CONFIG: &str = ".config/hearthmind/config.toml";

#[test]
fn a_game_is_played_from_the_first_suggestion_to_a_save() -> Outcome {
    let mut game = Terminal::run("exec \"$0\"", &[])?;
    game.shows("Tutorial");
    game.press("jj\r", "Bundled worlds")?;
    game.press("j\r", "PAUSED")?;
    assert!(!game.is_restored());
    game.press("b", "4 wood")?;
    game.press("\rjjj", "Placing a bed")?;
    game.press("\r", "Haul 4 wood for a bed")?;
    game.press("t20\r\r", "Gather 12 food")?;
    game.press("++ ", "is ready.")?;
    game.press(" ", "PAUSED")?;
    game.press("q", "Saved.")?;
    let state = game.ending()?.state();
    assert!(
        state["objects"]
            .as_array()
            .is_some_and(|objects| objects.iter().any(|object| object["kind"] == "bed"))
    );
    Ok(())
}

#[test]
fn leaving_the_start_screen_restores_the_terminal_and_saves_nothing() -> Outcome {
    for way in ["q", "TERM"] {
        let mut game = Terminal::run("exec \"$0\"", &[])?;
        game.shows("New game");
        if way == "q" {
            game.press("q", "")?
        } else {
            game.signal(way)?
        }
        assert!(
            game.exit_code()? == 0 && eventually(|| game.is_restored()) && game.saves().is_empty(),
            "{way}"
        );
    }
    Ok(())
}

#[test]
fn a_suspended_game_that_its_shell_kills_saves_and_ends() -> Outcome {
    let game = &mut Terminal::run(
        "set -m; \"$0\" play meadow; kill %1; kill -CONT %1; wait %1; echo ended with $?",
        &[],
    )?;
    game.shows("PAUSED");
    game.press("\x1a", "Saved.")?;
    assert_eq!(game.saves().len(), 1);
    Ok(())
}

#[test]
fn every_way_out_saves_and_restores_the_terminal() -> Outcome {
    for way in ["TERM", "HUP", "INT", "Ctrl-C"] {
        let mut game = Terminal::play(MEADOW, &[])?;
        game.press("+++ ", " 07:")?;
        if way == "Ctrl-C" {
            game.press("\x03", "Saved.")?
        } else {
            game.signal(way)?
        }
        assert!(game.ending()?.tick() >= 60, "{way}");
    }
    Ok(())
}

#[test]
fn closing_the_terminal_saves_and_ends_the_game_even_if_no_signal_comes() -> Outcome {
    // The second shell outlives the terminal and passes nothing on.
    for script in [MEADOW, "trap '' HUP; \"$0\" play meadow; exit $?"] {
        let mut game = Terminal::play(script, &[])?;
        game.press(".", "06:02")?;
        game.close()?;
        assert_eq!(game.ending()?.tick(), 2, "{script}");
    }
    Ok(())
}

#[test]
fn ctrl_z_gives_the_terminal_back_until_the_game_is_continued() -> Outcome {
    for game in ["\"$0\" play meadow", "sh -c '\"$0\" play meadow; exit' \"$0\""] {
        let mut game = Terminal::play(&format!("set -m; {game}; echo stopped; read line; fg"), &[])?;
        game.press("\x1a", "stopped")?;
        assert!(game.is_restored());
        game.press("\r", "PAUSED")?;
        game.press(".", "06:02")?;
    }
    Ok(())
}

#[test]
fn ctrl_z_does_nothing_where_no_shell_could_continue_the_game() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[])?;
    game.press("\x1a.", "06:02")?;
    game.signal("TSTP")?;
    game.press(".", "06:03")
}

#[test]
fn it_is_drawn_again_at_each_new_size() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[])?;
    game.press("?", "Anywhere")?;
    for (columns, rows) in [(1, 1), (0, 0), (7, 3), (80, 24)] {
        game.resize(columns, rows)?;
        std::thread::sleep(std::time::Duration::from_millis(30));
    }
    game.press("\r", " Traces ")?;
    game.resize(140, 42)?;
    game.shows("Ada's scores");
    Ok(())
}

#[test]
fn an_idle_screen_writes_nothing_and_uses_no_processor() -> Outcome {
    let game = Terminal::play(MEADOW, &[])?;
    let stat = format!("/proc/{}/stat", game.process()?);
    let used = || {
        let times = std::fs::read_to_string(&stat)
            .unwrap_or_default()
            .split(' ')
            .skip(13)
            .take(2)
            .collect::<String>();
        (game.output().bytes.len(), times)
    };
    assert!(eventually(|| {
        let before = used();
        std::thread::sleep(std::time::Duration::from_millis(500));
        used() == before
    }));
    Ok(())
}

#[test]
fn colours_follow_the_terminal_the_theme_and_no_color() -> Outcome {
    // Every colour of text or ground on the screen.
    let colours = |script: &str, config: &str| -> Outcome<Vec<Color>> {
        let mut game = Terminal::play(script, &[(CONFIG, config)])?;
        game.press("b", "Sleep is quicker")?;
        game.press(".", "06:02")?;
        let mut colours =
            Vec::from_iter(game.cells().iter().flat_map(|cell: &Cell| [cell.fgcolor(), cell.bgcolor()]));
        colours.retain(|&colour| colour != Color::Default);
        colours.sort_by_key(|colour| format!("{colour:?}"));
        colours.dedup();
        Ok(colours)
    };
    let (standard, light) = (colours(MEADOW, "")?, colours(MEADOW, "theme = 'light'")?);
    assert!(standard != light && standard.iter().all(|colour| matches!(colour, Color::Idx(16..))));
    let finest = colours(&format!("COLORTERM=truecolor {MEADOW}"), "")?;
    assert!(finest.len() > 100 && finest.iter().all(|colour| matches!(colour, Color::Rgb(..))));
    assert_ne!(colours(&format!("{MEADOW} --theme colour-blind"), "theme = 'light'")?, light);
    assert_eq!(colours(&format!("NO_COLOR=1 {MEADOW}"), "")?, []);
    assert_eq!(colours(&format!("NO_COLOR=1 {MEADOW}"), "theme = 'light'")?, light);
    assert_eq!(colours(&format!("NO_COLOR=1 {MEADOW} --theme light"), "")?, light);
    Ok(())
}

#[test]
fn a_terminal_of_sixteen_colours_is_sent_only_their_own_codes() -> Outcome {
    let mut game = Terminal::play(&format!("TERM=xterm {MEADOW}"), &[])?;
    game.press("b", "Sleep is quicker")?;
    let sent = String::from_utf8_lossy(&game.output().bytes).into_owned();
    assert!(!sent.contains("8;5;") && !sent.contains("8;2;"));
    assert!(game.cells().iter().any(|cell| matches!(cell.fgcolor(), Color::Idx(..16))));
    Ok(())
}

#[test]
fn the_player_can_return_to_the_start_screen_and_go_on_from_there() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[])?;
    game.press("..", "06:03")?;
    game.press("Q", "Continue")?;
    game.press("\r", "06:03")
}

#[test]
fn with_ascii_not_one_other_byte_is_written() -> Outcome {
    for (flag, config) in [("--ascii", ""), ("", "ascii = true")] {
        let mut game = Terminal::play(&format!("{MEADOW} {flag}"), &[(CONFIG, config)])?;
        game.press("e", "As decided")?;
        game.press("q", "Saved.")?;
        assert!(game.output().bytes.is_ascii());
    }
    Ok(())
}

#[test]
fn the_mouse_works_unless_it_is_turned_off() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[])?;
    game.press("\x1b[<0;21;42M", "4 wood")?;
    for (flag, config) in [("--no-mouse", ""), ("", "mouse = false")] {
        let game = Terminal::play(&format!("{MEADOW} {flag}"), &[(CONFIG, config)])?;
        assert_eq!(game.screen().mouse_protocol_mode(), MouseProtocolMode::None);
    }
    Ok(())
}

#[test]
fn keys_come_from_the_config_and_a_broken_one_stops_the_game_from_starting() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[(CONFIG, "[keys]\nbuild = 'f2'\nquit = 'ctrl-q'")])?;
    game.press("q\x1bOQ", "4 wood")?;
    game.press("\x11", "Saved.")?;
    let mut broken = Terminal::run(MEADOW, &[(CONFIG, "[keys]\nbiuld = 'b'")])?;
    broken.shows("did you mean `build`?");
    assert!(broken.exit_code()? == 1 && broken.is_restored());
    Ok(())
}

#[test]
fn without_a_fit_terminal_it_says_so() -> Outcome {
    for script in ["\"$0\" < /dev/null", "\"$0\" | cat", "TERM=dumb \"$0\""] {
        Terminal::run(script, &[])?.shows("playing needs a terminal");
    }
    Ok(())
}

#[test]
fn autosaves_come_by_themselves_and_survive_a_kill() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[(CONFIG, "autosave_minutes = 0.005")])?;
    game.press(" ", "► 1×")?;
    let has = |name: &str| game.saves().iter().any(|path| path.ends_with(name));
    assert!(eventually(|| has("meadow.auto-4.save") && !has("meadow.auto-1.save")));
    game.signal("KILL")?;
    game.exit_code()?;
    assert!(game.saves().iter().all(|path| hearthmind::Simulation::open(path, None).is_ok()));
    Ok(())
}

#[test]
fn saving_the_world_file_reloads_its_rules() -> Outcome {
    let world = |rules: &str| {
        format!("map.rows = '...'\nnpcs = [{{ name = 'Ada', at = [0, 0], motives.fun = 50 }}]\n{rules}")
    };
    let mut game = Terminal::play("exec \"$0\" play w.toml", &[("w.toml", &world(""))])?;
    game.press("ed", "Live")?;
    for (rules, shown) in [
        ("rules.goals.stroll.wieght = 1", "did you mean `weight`?"),
        ("rules.goals.stroll.weight = 0.61", "× 0.610 weight"),
    ] {
        // As many editors save.
        std::fs::write(game.home.path().join("w.new"), world(rules))?;
        std::fs::rename(game.home.path().join("w.new"), game.home.path().join("w.toml"))?;
        game.shows(shown);
    }
    Ok(())
}

#[test]
fn a_sweep_shows_its_progress() -> Outcome {
    let sweep = Terminal::run("exec \"$0\" sweep meadow --seeds 1..2 --ticks 9000000", &[])?;
    sweep.shows("2 runs");
    sweep.shows("left");
    Ok(())
}

#[test]
fn the_dashboard_plays_and_quits_while_a_model_never_answers() -> Outcome {
    // It is never accepted from, so a request is sent and then hangs.
    let silent = std::net::TcpListener::bind("127.0.0.1:0")?;
    let config = format!(
        "[director]\nurl = 'http://{}/v1'\nmodel = 'm'\ntimeout_seconds = 3600",
        silent.local_addr()?
    );
    let mut game = Terminal::play(MEADOW, &[(CONFIG, &config)])?;
    game.press("....", "06:05")?;
    assert!(game.screen().contents().contains("  model"));
    game.press("q", "Saved.")?;
    Ok(())
}

#[test]
fn pasted_text_gives_no_orders() -> Outcome {
    let mut game = Terminal::play(MEADOW, &[])?;
    assert!(game.screen().bracketed_paste());
    game.press("\x1b[200~quiet\recho evening\r\x1b[201~.", "06:02")?;
    game.press("q", "Saved.")?;
    assert!(!game.screen().bracketed_paste());
    Ok(())
}

//! The binary, as a script meets it.

use std::fs;
use std::path::Path;

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};

/// The exit status, standard output and standard error.
fn hearthmind(arguments: &[&str]) -> (i32, String, String) {
    let output = cargo_bin_cmd!().args(arguments).output().expect("the binary runs");
    let text = |bytes| String::from_utf8(bytes).expect("UTF-8");
    (output.status.code().expect("no signal"), text(output.stdout), text(output.stderr))
}

#[track_caller]
fn printed(arguments: &[&str]) -> String {
    let (status, out, messages) = hearthmind(arguments);
    assert_eq!((status, messages.as_str()), (0, ""), "{out}");
    out
}

#[track_caller]
fn ask(arguments: &[&str]) -> Value {
    serde_json::from_str(&printed(&[arguments, &["--json"]].concat())).expect("JSON")
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    fs::write(folder.join(name), text).expect("a scratch file");
    folder.join(name).display().to_string()
}

#[test]
fn the_scenarios_and_the_bundled_worlds_meet_their_expectations() {
    assert!(
        printed(&["test", "tests/scenarios", "tavern", "rivals", "example"]).ends_with(" passed, 0 failed\n")
    );
}

#[test]
fn an_expectation_that_is_not_met_fails_with_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let text = "map.rows = '..'\nnpcs = [{ name = 'Bo', at = [0, 0], motives = { rest = 1 } }]
        [[expect]]\nevent = 'goal_started'\ngoal = 'sleep'\nnever = true\nby = 9
        [[expect]]\nevent = 'built'\nby = 9
        [[expect]]\nnpc = 'Bo'\ninput = 'motive:rest'\nat_least = 50\nby = 9";
    let (status, out, _) = hearthmind(&["test", &write(folder.path(), "w.toml", text), "meadow"]);
    for complaint in [
        "w.toml:3: `goal_started` events with goal = \"sleep\" by tick 9: expected exactly 0, found 1",
        "w.toml:8:",
        "w.toml:11:",
        "nothing to check",
    ] {
        assert!(status == 1 && out.contains(complaint), "{out}");
    }
}

#[test]
fn a_save_goes_on_explains_and_replays_without_its_world_file() {
    let folder = tempfile::tempdir().unwrap();
    let world = write(folder.path(), "w.toml", include_str!("../../worlds/example.toml"));
    let (save, events) = (write(folder.path(), "w.save", ""), write(folder.path(), "w.jsonl", ""));
    let (whole, decision) = (
        ask(&["run", &world, "--ticks", "300"]),
        ask(&["explain", &world, "--npc", "Oto", "--ticks", "120"]),
    );
    printed(&["run", &world, "--ticks", "120", "--save", &save, "--events", &events, "--verify"]);
    fs::remove_file(world).unwrap();
    assert_eq!(ask(&["run", &save, "--ticks", "180"]), whole);
    assert_eq!(ask(&["explain", &save, "--npc", "oto", "--ticks", "0"]), decision);
    assert!(printed(&["replay", &save]).contains("the same state"));
    let first: Value =
        serde_json::from_str(fs::read_to_string(events).unwrap().lines().next().unwrap()).unwrap();
    assert_eq!((&first["tick"], &first["event"]), (&json!(1), &json!("goal_started")));
}

#[test]
fn a_sweep_agrees_with_single_runs_in_every_form() {
    let folder = tempfile::tempdir().unwrap();
    let text =
        "map.rows = '..*'\nrules.motives.water = { rate = -1, fatal_after = 5, death = '=cmd(), \"dry\"' }
        npcs = [{ name = 'Ada', at = [0, 0] }, { name = 'Bo', at = [1, 0], age = 'baby' }]";
    let world = write(folder.path(), "w.toml", text);
    let sweep = ["sweep", &world, "--seeds", "4..6", "--ticks", "200"];
    let (json, table, csv) = (ask(&sweep), printed(&sweep), printed(&[&sweep[..], &["--csv"]].concat()));
    let (runs, summary) = (json["runs"].as_array().unwrap(), &json["summary"]);
    for (run, seed) in runs.iter().zip(["4", "5", "6"]) {
        let alone = ask(&["run", &world, "--seed", seed, "--ticks", "200"]);
        assert!(["seed", "tick", "hash", "outcome"].iter().all(|&field| run[field] == alone[field]));
        let spent: u64 =
            run["goals"].as_object().unwrap().values().map(|goal| goal["ticks"].as_u64().unwrap()).sum();
        // The baby lives through every tick, and Ada through those before her fifth at 0.
        assert_eq!(spent + run["ticks_without_goal"].as_u64().unwrap(), 200 + 83);
        assert!([&table, &csv].iter().all(|text| text.contains(run["hash"].as_str().unwrap())));
    }
    assert_eq!(
        (&summary["outcomes"], &summary["deaths"]),
        (&json!({ "running": 3 }), &json!({ "=cmd(), \"dry\"": 3 }))
    );
    assert!(
        summary["never_chosen"].as_array().unwrap().contains(&json!("haul"))
            && table.contains("Never chosen: ")
    );
    let rows: Vec<csv::StringRecord> = csv::ReaderBuilder::new()
        .has_headers(false)
        .from_reader(csv.as_bytes())
        .records()
        .map(Result::unwrap)
        .collect();
    assert_eq!((rows.len(), &rows[0][5], &rows[4][0], &rows[4][5]), (5, "died:=cmd(), \"dry\"", "all", "3"));
    assert!(rows.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])));
}

#[test]
fn a_route_has_both_ends_or_a_null_cost() {
    let folder = tempfile::tempdir().unwrap();
    let world = write(folder.path(), "w.toml", "map.rows = \"...#.\\n.,.#.\"");
    assert_eq!(
        ask(&["route", &world, "0,0", "2,1"]),
        json!({ "cost": 2.414, "path": [[0, 0], [1, 0], [2, 1]] })
    );
    assert_eq!(ask(&["route", &world, "0,0", "4,0"]), json!({ "cost": null, "path": [] }));
}

#[test]
fn bad_input_is_named_and_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (good, broken) = (
        write(folder.path(), "good.toml", "map.rows = '.'"),
        write(folder.path(), "broken.toml", "[map]\nrows = "),
    );
    let cases: [(&[&str], i32, &str); 18] = [
        (&["sweep", "meadow", "--seeds", "5..1", "--ticks", "1"], 2, "above the last"),
        (&["sweep", "meadow", "--seeds", "1-5", "--ticks", "1"], 2, "such as 1..20"),
        (&["sweep", "saves/meadow-format-1.save", "--seeds", "1..2", "--ticks", "1"], 1, "is a save"),
        (&["run", "medow", "--ticks", "1"], 1, "did you mean `meadow`?"),
        (&["check", &good, &broken], 1, "broken.toml:2:"),
        (&["check", "src"], 1, "a folder"),
        (&["run", &good, "--ticks", "1", "--save", &good], 1, "would be overwritten"),
        (&["run", "meadow", "--ticks", "1", "--events", &good], 1, "would be overwritten"),
        (&["new", &good], 1, "exists already"),
        (&["worlds", "tavern", "-o", &good], 1, "exists already"),
        (&["worlds", "tavren"], 1, "did you mean `tavern`?"),
        (&["run", &good, "--ticks", "1", "--save", "no/such/folder/x"], 1, "cannot save there"),
        (&["explain", "meadow", "--npc", "Adda"], 1, "did you mean `Ada`?"),
        (&["route", &good, "0,0", "5,5"], 1, "off the map"),
        (&["replay", "meadow"], 1, "not a save"),
        (&["play", "meadow"], 1, "needs a terminal"),
        (&["route", &good, "0,0", "east"], 2, "X,Y"),
        (&["run", "meadow"], 2, "--ticks"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, _, messages) = hearthmind(arguments);
        assert!(status == expected && messages.contains(cause), "{arguments:?} gave {status}: {messages}");
    }
    assert_eq!(fs::read_to_string(good).unwrap(), "map.rows = '.'");
}

#[test]
fn what_new_and_worlds_write_is_ready_to_use() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    printed(&["new", &path("mine")]);
    printed(&["test", &path("mine.toml")]);
    let listed = printed(&["worlds"]);
    for name in listed.lines().filter_map(|line| line.split(' ').next()) {
        printed(&["worlds", name, "--output", &path(name)]);
        assert_eq!(fs::read_to_string(path(name)).unwrap(), printed(&["worlds", name]));
        assert_eq!(printed(&["check", "--strict", &path(name)]).contains("rules only"), name == "base");
    }
    assert_eq!(ask(&["run", &path("rivals"), "--ticks", "9"]), ask(&["run", "rivals", "--ticks", "9"]));
    let idle = write(folder.path(), "idle.toml", "rules.goals.g.steps = ['wait:1']");
    assert_eq!(
        [&["check", &idle][..], &["check", "--strict", &idle]].map(|arguments| hearthmind(arguments).0),
        [0, 1]
    );
}

#[test]
fn completions_and_the_man_page_cover_every_command() {
    let help = printed(&["--help"]);
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands = Vec::from_iter(
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help"),
    );
    assert!(commands.len() > 12);
    let (page, reference) = (printed(&["man"]), include_str!("../../docs/commands.md"));
    for command in &commands {
        assert!(
            page.contains(&format!(".SS {command}\n"))
                && reference.contains(&format!("`hearthmind {command}")),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = printed(&["completions", shell]);
        assert!(commands.iter().chain(&["no-mouse"]).all(|word| script.contains(word)), "{shell}");
    }
    assert!(serde_json::from_str::<Value>(&printed(&["schema"])).unwrap()["properties"]["map"].is_object());
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for command in [
        "run meadow --ticks 1 --json",
        "explain tavern --npc Mira",
        "sweep tavern --seeds 1..2 --ticks 1 --csv",
        "route meadow 63,47 66,47",
        "check meadow",
        "test example",
        "worlds",
        "worlds base",
        "schema",
        "config",
        "completions bash",
        "man",
        "saves --save-dir saves",
        "--help",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_hearthmind"))
            .args(command.split(' '))
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), String::from_utf8_lossy(&output.stderr).as_ref()),
            (Some(0), ""),
            "{command}"
        );
    }
}

/// A limit on the size of files stops the save partway: by killing the program, or as a full disk does.
#[cfg(unix)]
#[test]
fn a_kill_or_a_full_disk_while_saving_leaves_the_last_good_save() {
    let folder = tempfile::tempdir().unwrap();
    let save = write(folder.path(), "game.save", "");
    printed(&["run", "meadow", "--ticks", "9", "--save", &save]);
    let good = fs::read(&save).unwrap();
    for (trap, status) in [("", None), ("trap '' XFSZ;", Some(1))] {
        let script =
            format!("{trap} ulimit -c 0; ulimit -f 8; exec \"$0\" run \"$1\" --ticks 9 --save \"$1\"");
        let output = std::process::Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_hearthmind"), &save])
            .output()
            .unwrap();
        assert_eq!((output.status.code(), fs::read(&save).unwrap() == good), (status, true));
        assert!(status.is_none() || String::from_utf8_lossy(&output.stderr).contains("could not save"));
    }
    assert!(printed(&["saves", "--save-dir", &folder.path().display().to_string()]).contains("day 1, 06:09"));
}

#[test]
fn a_failed_check_is_still_a_failure_when_no_one_is_reading() {
    let folder = tempfile::tempdir().unwrap();
    let failing = write(folder.path(), "w.toml", "map.rows = '.'\n[[expect]]\nevent = 'died'\nby = 1");
    for arguments in [["test", &failing, &failing], ["check", "tavern", "absent.toml"]] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = std::process::Command::new(env!("CARGO_BIN_EXE_hearthmind"))
            .args(arguments)
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
    }
}

#[test]
fn a_run_stops_when_the_game_is_decided_and_the_steward_is_replayed() {
    let folder = tempfile::tempdir().unwrap();
    let world = "map.rows = '.....'\nnpcs = [{ name = 'Ada', at = [0, 0] }]
        rules.objectives.o = { text = 'o', outcome = 'won', requires = [{ input = 'colony.target:food', at_least = 1 }] }";
    let (world, save) = (write(folder.path(), "w.toml", world), write(folder.path(), "w.save", ""));
    assert!(printed(&["run", &world, "--ticks", "500"]).contains("(tick 500,"));
    let said = printed(&["run", &world, "--ticks", "500", "--steward", "--save", &save]);
    assert!(said.contains("(tick 20,") && said.contains("The game is won."), "{said}");
    assert!(printed(&["replay", &save]).contains("20"));
    assert!(
        printed(&["sweep", &world, "--seeds", "1..2", "--ticks", "500", "--steward"])
            .contains("Outcomes: 2 won")
    );
}

const TWO_PASTIMES: &str =
    "format = 2\nbase = 'blank'\nmap.rows = '..'\nnpcs = [{ name = 'Bo', at = [0, 0], type = 'idler' }]
    expect = [{ event = 'goal_started', goal = 'hum', by = 1 }]
    [rules]
    types.idler.roles = ['idle']
    roles.idle.goals = ['hum', 'sing']
    goals.hum = { weight = 0.3, steps = ['wait:5'], consider = [{ name = 'always', input = 'constant:1' }] }
    goals.sing = { weight = 0.3, steps = ['wait:5'] }";

#[test]
fn set_changes_any_key_and_names_what_is_wrong() {
    let folder = tempfile::tempdir().unwrap();
    let world = write(folder.path(), "w.toml", TWO_PASTIMES);
    let hums = |set| {
        let (_, out, _) =
            hearthmind(&["explain", &world, "--goal", "hum", "--ticks", "200", "--json", "--set", set]);
        serde_json::from_str::<Value>(&out).unwrap()["chosen"].as_u64().unwrap()
    };
    assert!(hums("rules.choice.method=top") > 0);
    assert_eq!(
        [hums("rules.goals.hum.weight=0"), hums("rules.goals.hum.consider.always.range=[1, 2]")],
        [0, 0]
    );
    assert_eq!(ask(&["run", &world, "--ticks", "1", "--set", "npcs.0.name=Di"])["npcs"][0]["name"], "Di");
    for (set, complaint) in [
        ("rules.goals.humm.weight=1", "did you mean `hum`"),
        ("rules.goals.hum.wieght=1", "did you mean `weight`"),
        ("rules.goals.hum.weight=heavy", "expected a number"),
        ("rules.goals.hum.consider.3.weight=1", "this list has 1 item"),
        ("sed=3", "did you mean `seed`"),
        ("seed", "write KEY=VALUE"),
    ] {
        let (status, _, said) = hearthmind(&["run", &world, "--ticks", "1", "--set", set]);
        assert!(status > 0 && said.contains(complaint), "{set}: {said}");
    }
}

#[test]
fn tunings_are_compared_and_expectations_counted_over_seeds() {
    let folder = tempfile::tempdir().unwrap();
    let world = write(folder.path(), "w.toml", TWO_PASTIMES);
    let sweep = [
        "sweep",
        &world,
        "--seeds",
        "1..6",
        "--ticks",
        "3000",
        "--vary",
        "rules.goals.hum.weight=0.3,0.6",
        "--metric",
        "colony.people",
    ];
    let found = ask(&sweep);
    let of = |metric: &str| {
        found["differences"].as_array().unwrap().iter().find(|it| it["metric"] == metric).unwrap().clone()
    };
    let [low, high] = ["low", "high"].map(|end| of("time:hum")[end].as_f64().unwrap());
    assert!(0.1 < low && low < 1.0 / 6.0 && 1.0 / 6.0 < high && high < 0.25, "{low} to {high}");
    assert_eq!([&of("mean:colony.people")["base"], &of("mean:colony.people")["mean"]], [1.0, 0.0]);
    let table = printed(&[&sweep[..], &["--csv"]].concat());
    assert!(
        table.lines().next().unwrap().ends_with(",set:rules.goals.hum.weight")
            && table.contains("\ndifference,"),
        "{table}"
    );
    let (status, out, _) = hearthmind(&["test", &world, "--seeds", "1..20"]);
    assert!(status == 1 && out.contains(" of 20 seeds (not on "), "{out}");
    printed(&["test", &world, "--seeds", "1..20", "--at-least", "20"]);
}

#[test]
fn traces_have_every_decision_and_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let (world, traces) = (write(folder.path(), "w.toml", TWO_PASTIMES), write(folder.path(), "t.jsonl", ""));
    let traced = ask(&["run", &world, "--ticks", "100", "--traces", &traces]);
    assert_eq!(traced["hash"], ask(&["run", &world, "--ticks", "100"])["hash"]);
    let lines = fs::read_to_string(traces).unwrap();
    assert_eq!(traced["effort"]["goals_started"], lines.lines().count());
    let last: Value = serde_json::from_str(lines.lines().last().unwrap()).unwrap();
    assert_eq!(last["candidates"], ask(&["explain", &world, "--npc", "Bo", "--ticks", "100"])["candidates"]);
}

#[test]
fn a_set_order_changes_how_one_npc_weighs_its_goals() {
    let folder = tempfile::tempdir().unwrap();
    let order = "orders = [{ do = 'set', npc = 'Bo', personality = { quiet = 1 }, incentives = { sing = 1 }, \
                 choice = { method = 'best', preference = 0.2, incentive = 0.05 } }]";
    let text = TWO_PASTIMES
        .replace("[rules]", &format!("{order}\n[rules]"))
        .replace("hum = {", "hum = { appeal = { quiet = 1 },");
    let found = ask(&["explain", &write(folder.path(), "w.toml", &text), "--npc", "Bo"]);
    let figures = |place: usize| {
        ["score", "chance"].map(|key| (found["candidates"][place][key].as_f64().unwrap() * 100.0).round())
    };
    assert_eq!([figures(0), figures(1)], [[50.0, 100.0], [35.0, 0.0]]);
}

#[test]
fn a_save_that_cannot_be_written_is_refused_before_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let [save, events] =
        ["missing/game.save", "events"].map(|name| folder.path().join(name).display().to_string());
    let (status, _, messages) =
        hearthmind(&["run", "tavern", "--ticks", "9", "--save", &save, "--events", &events]);
    assert!(status == 1 && messages.contains("cannot save there"), "{messages}");
    assert!(!Path::new(&events).exists());
}

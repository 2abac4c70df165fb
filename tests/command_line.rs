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
    let world = write(folder.path(), "w.toml", include_str!("../worlds/example.toml"));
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
fn every_kept_save_opens_and_plays_on() {
    for save in fs::read_dir("saves").unwrap().map(|entry| entry.unwrap().path().display().to_string()) {
        let state = ask(&["run", &save, "--ticks", "500", "--verify"]);
        assert!(state["tick"].as_u64() > Some(1000) && state["npcs"][0]["alive"] == true, "{save}");
    }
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
    let cases: [(&[&str], i32, &str); 14] = [
        (&["sweep", "meadow", "--seeds", "5..1", "--ticks", "1"], 2, "above the last"),
        (&["sweep", "meadow", "--seeds", "1-5", "--ticks", "1"], 2, "such as 1..20"),
        (&["sweep", "saves/meadow-format-1.save", "--seeds", "1..2", "--ticks", "1"], 1, "is a save"),
        (&["run", "medow", "--ticks", "1"], 1, "did you mean `meadow`?"),
        (&["check", &good, &broken], 1, "broken.toml:2:"),
        (&["check", "src"], 1, "a folder"),
        (&["run", &good, "--ticks", "1", "--save", &good], 1, "would be overwritten"),
        (&["run", &good, "--ticks", "1", "--save", "no/such/folder/x"], 1, "could not save"),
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

//! Helpers that the unit tests share.

use proptest::test_runner::{Config, RngSeed};

use crate::sim::Sim;

#[track_caller]
pub fn load(text: &str) -> Sim {
    crate::files::from_text("test.toml", &current(text), None).unwrap_or_else(|error| panic!("{error}")).sim
}

/// A world in the current format, unless it names its own.
fn current(text: &str) -> String {
    let has_format = text.lines().any(|line| line.starts_with("format ="));
    if has_format { text.to_owned() } else { format!("format = 2\n{text}") }
}

pub fn bundled(name: &str, seed: u64) -> Sim {
    crate::files::open(name.as_ref(), Some(seed)).unwrap().sim
}

/// What loading a world complains of.
#[track_caller]
pub fn refusal(text: &str) -> String {
    crate::files::from_text("test.toml", text, None).map(drop).expect_err(text).to_string()
}

/// Gives an order written as in a world file, with `;` between its keys.
pub fn order(sim: &mut Sim, text: &str) -> Result<(), String> {
    sim.command(
        crate::files::parse_command(&text.replace(';', "\n"), sim.world())
            .unwrap_or_else(|error| panic!("{error}")),
    )
}

pub fn run(sim: &mut Sim, ticks: u32) {
    (0..ticks).for_each(|_| sim.step());
}

/// A map on which each tile is drawn at random from `symbols`.
pub fn random_map(
    dice: &mut crate::base::Dice,
    width: usize,
    height: usize,
    symbols: &str,
) -> Vec<Vec<char>> {
    let symbols: Vec<char> = symbols.chars().collect();
    (0..height).map(|_| (0..width).map(|_| *dice.pick(&symbols).unwrap()).collect()).collect()
}

pub fn drawn(map: &[Vec<char>]) -> String {
    let rows: Vec<String> = map.iter().map(|row| row.iter().collect()).collect();
    format!("[map]\nrows = '''\n{}\n'''\n", rows.join("\n"))
}

#[track_caller]
pub fn near(got: f32, expected: f32) {
    assert!((got - expected).abs() < 1e-4, "got {got}, expected {expected}");
}

/// A property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// A game whose saves go to `folder`, and that autosaves only on quitting.
pub fn game(sim: Sim, files: Vec<std::path::PathBuf>, folder: &std::path::Path) -> crate::game::Game {
    let opened = crate::files::Opened { sim, warnings: Vec::new(), expectations: Vec::new(), files };
    let save_settings = crate::game::SaveSettings {
        folder: crate::files::SaveFolder(folder.to_owned()),
        autosave_every: None,
    };
    crate::game::Game::new(opened, "test".as_ref(), save_settings)
}

/// `HEARTHMIND_CASES` asks for a longer search than the usual one.
pub fn cases(usual: u32) -> u32 {
    std::env::var("HEARTHMIND_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

/// Runs with every invariant checked, and counts how often a goal is done.
pub fn times_done(sim: &mut Sim, goal: &str, ticks: u32) -> usize {
    for _ in 0..ticks {
        sim.step();
        sim.verify().unwrap();
    }
    let events = sim.take_events().into_iter().map(|(tick, event)| sim.event_json(tick, &event));
    events.filter(|it| it["event"] == "goal_ended" && it["goal"] == goal && it["result"] == "done").count()
}

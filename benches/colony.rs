//! Time and memory for busy colonies of three sizes at equal density, on the base rules.
//!
//! `cargo bench` runs all three for one game day; `cargo bench -- 10000 3` runs one size for three.
//! Each size has a process of its own, so that its memory is its own.

use std::error::Error;
use std::fmt::Write;
use std::process::Command;
use std::time::Instant;

use hearthmind::Simulation;

/// With this many to a village and this much land to each, 10,000 fill a map of 1024 by 1024.
const VILLAGERS: usize = 25;
const TILES_EACH: f64 = 1024.0 * 1024.0 / 10_000.0;
const DAY: usize = 1440;
/// Not timed: everyone decides at once in the first tick, which is no fair sample.
const WARM_UP: usize = 60;

/// Villages on a grid. Each has a hearth, wells, stores and sites; all share the stock targets.
fn world(colonists: usize) -> Result<String, std::fmt::Error> {
    let side = (colonists as f64 * TILES_EACH).sqrt().round() as usize;
    let across = ((colonists / VILLAGERS) as f64).sqrt().ceil() as usize;
    let mut text = format!("[map]\nsize = [{side}, {side}]\n");
    for village in 0..colonists / VILLAGERS {
        let centre = |place: usize| (2 * place + 1) * side / (2 * across);
        let (x, y) = (centre(village % across), centre(village / across));
        for (kind, dx) in [("hearth", 0), ("well", 2), ("well", 4)] {
            writeln!(text, "[[objects]]\nkind = \"{kind}\"\nat = [{}, {y}]", x + dx)?;
        }
        for dx in 0..5 {
            writeln!(
                text,
                "[[objects]]\nkind = \"chest\"\nat = [{}, {}]\nholds = {{ meal = 20 }}",
                x + dx,
                y - 2
            )?;
        }
        for villager in 0..VILLAGERS {
            let jobs = ["\"hauler\"", "\"builder\"", "\"cook\"", "\"hauler\", \"builder\"", "\"scout\""]
                [villager % 5];
            let (at, food) = ([x + villager % 5, y + 2 + villager / 5], 45 + 2 * villager);
            writeln!(
                text,
                "[[npcs]]\nname = \"{village}.{villager}\"\nat = {at:?}\nroles = [\"gatherer\", {jobs}]"
            )?;
            writeln!(text, "motives = {{ food = {food}, water = {}, fun = {food} }}", 140 - food)?;
        }
        let (beds, walls) = ([[x - 2, y + 2], [x + 2, y + 6]], [[x - 2, y + 8], [x + 6, y + 8]]);
        for (kind, [at, to]) in [("bed", beds), ("wall", walls)] {
            writeln!(
                text,
                "[[orders]]\ndo = \"build\"\nkind = \"{kind}\"\nat = {at:?}\nto = {to:?}\nfilled = true"
            )?;
        }
    }
    for (item, each) in [("food", 10), ("meal", 5), ("wood", 40), ("stone", 20)] {
        writeln!(text, "[[orders]]\ndo = \"stock\"\nitem = \"{item}\"\ncount = {}", each * colonists)?;
    }
    Ok(text)
}

fn measure(colonists: usize, days: usize) -> Result<String, Box<dyn Error>> {
    let resident = || memory_stats::memory_stats().map_or(0.0, |stats| stats.physical_mem as f64);
    let before = resident();
    let mut colony = Simulation::from_toml(&world(colonists)?)?;
    let mut run = |ticks| (0..ticks).for_each(|_| colony.step_unheard());
    run(WARM_UP);
    let start = Instant::now();
    run(days * DAY);
    let seconds = start.elapsed().as_secs_f64();
    let (bytes, [known, shared], state) = (resident() - before, colony.knowledge_bytes(), colony.state());
    let alive = state["npcs"].as_array().into_iter().flatten().filter(|npc| npc["alive"] == true).count();
    let percent = |field: &str| state["effort"][field].as_f64().unwrap_or(0.0) * 100.0;
    let ticks = (days * DAY) as f64;
    Ok(format!(
        "| {colonists} | {:.0} | {:.0} | {:.1} | {:.1} | {:.1} + {:.1} | {alive} | {:.0}% | {:.0}% | {:.1}% |",
        seconds * 1e9 / ticks / colonists as f64,
        ticks / seconds,
        bytes / 1e6,
        bytes / 1e3 / colonists as f64,
        known as f64 / 1e3,
        shared as f64 / 1e3,
        percent("walking") + percent("working"),
        percent("idle"),
        percent("wasted"),
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let numbers: Vec<usize> = std::env::args().filter_map(|argument| argument.parse().ok()).collect();
    if let Some(&colonists) = numbers.first() {
        println!("{}", measure(colonists, numbers.get(1).copied().unwrap_or(1))?);
        return Ok(());
    }
    println!(
        "| Colonists | ns a colonist-tick | Ticks a second | MB | KB a colonist | Knowledge, KB own + shared | Alive | Walking or working | Idle | Goals wasted |"
    );
    println!("{}|", "|---".repeat(10));
    for colonists in ["100", "1000", "10000"] {
        if !Command::new(std::env::current_exe()?).arg(colonists).status()?.success() {
            return Err(format!("the run with {colonists} colonists failed").into());
        }
    }
    Ok(())
}

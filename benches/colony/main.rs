//! Whole ticks of large worlds, with what their people did in them.
//!
//! `cargo bench --bench colony` makes the runs in [`ROWS`]. `-- WORLD TICKS THREADS [checkpoints] [wall]` makes one.
//! Each has a process of its own, so that its memory is its own.

mod worlds;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::Command;
use std::time::Instant;

use hearthmind::Simulation;

/// As in the game.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Each row differs in one thing from the first of its world.
const ROWS: [&str; 9] = [
    "town 4320 1",
    "town 4320 2",
    "town 4320 1 checkpoints",
    "town 4320 1 wall",
    "city 4320 1",
    "metropolis 1440 1",
    "metropolis 1440 2",
    "metropolis 1440 1 checkpoints",
    "battle 110 1",
];
const DAY: usize = 1440;
/// Not timed: everyone looks around and decides at once in the first tick, which is no fair sample.
const WARM_UP: usize = 10;
/// Over 500 sites, round seven of the districts of `town`, given at 10:00 on the second day.
const WALL: &str = "do = 'build'\nkind = 'wall'\nat = [4, 8]\nto = [330, 44]";
const WALL_AT: usize = DAY + 240;

/// From 22:00 to 06:00. Tick 0 is at 06:00.
fn is_night(tick: usize) -> bool {
    tick % DAY >= 16 * 60
}

fn megabytes() -> f64 {
    memory_stats::memory_stats().map_or(0.0, |stats| stats.physical_mem as f64 / 1e6)
}

fn open(world: &str, has_checkpoints: bool) -> Outcome<Simulation> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("world.toml");
    match world {
        "city" => std::fs::write(&path, worlds::city())?,
        "battle" => std::fs::write(&path, worlds::battle())?,
        _ => {}
    }
    let source = if path.exists() { path.to_string_lossy() } else { world.into() };
    Ok(if has_checkpoints {
        Simulation::open(&*source, None)?
    } else {
        Simulation::without_history(&source)?
    })
}

/// What was measured in one tick.
struct Sample {
    tick: usize,
    seconds: f64,
    alive: usize,
    asleep: usize,
}

fn nanoseconds_each<'a>(samples: impl Iterator<Item = &'a Sample>) -> String {
    match samples.fold((0.0, 0), |(seconds, ticks), it| (seconds + it.seconds, ticks + it.alive)) {
        (_, 0) => String::new(),
        (seconds, ticks) => format!("{:.0}", seconds * 1e9 / ticks as f64),
    }
}

fn measure(world: &str, ticks: usize, threads: usize, options: &[String]) -> Outcome<String> {
    let has = |option: &str| options.iter().any(|it| it == option);
    if options.iter().any(|it| it != "checkpoints" && it != "wall") {
        return Err("the options are `checkpoints` and `wall`".into());
    }
    let untimed = if has("wall") { WALL_AT } else { WARM_UP };
    if ticks <= untimed {
        return Err(format!("this needs more than {untimed} ticks").into());
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let mut colony = open(world, has("checkpoints"))?;
    let (mut samples, mut memory) = (Vec::new(), 0.0);
    for tick in 1..=ticks {
        let start = Instant::now();
        if tick == WALL_AT && has("wall") {
            let before = colony.sites_of("wall");
            colony.order(WALL)?;
            if colony.sites_of("wall") < before + 500 {
                return Err("fewer than 500 walls were ordered".into());
            }
        }
        colony.step_unheard();
        let (seconds, [alive, asleep]) = (start.elapsed().as_secs_f64(), colony.count("asleep"));
        samples.extend((tick > WARM_UP).then_some(Sample { tick, seconds, alive, asleep }));
        memory = if tick.is_multiple_of(10) { megabytes().max(memory) } else { memory };
    }
    samples.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
    let milliseconds = |percentile: usize| {
        samples.get((samples.len() - 1) * percentile / 100).map_or(0.0, |it| it.seconds * 1e3)
    };
    let total = |of: fn(&Sample) -> f64| samples.iter().map(of).sum::<f64>();
    let (effort, awake) = (colony.effort(), 1.0 - total(|it| it.asleep as f64) / total(|it| it.alive as f64));
    let read = |field: &str| effort[field].as_f64().unwrap_or(0.0);
    Ok(format!(
        "{} | {} | {} | {:.0} | {:.1}, {:.1}, {:.0} | {} | {:.0}% | {memory:.0} | {}",
        nanoseconds_each(samples.iter()),
        nanoseconds_each(samples.iter().filter(|it| !is_night(it.tick))),
        nanoseconds_each(samples.iter().filter(|it| is_night(it.tick))),
        samples.len() as f64 / total(|it| it.seconds),
        milliseconds(50),
        milliseconds(99),
        milliseconds(100),
        colony.count("asleep")[0],
        (read("walking") + read("working")) / awake * 100.0,
        &colony.hash()[..6],
    ))
}

fn main() -> Outcome {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    if let [world, ticks, threads, options @ ..] = &arguments[..] {
        let figures = measure(world, ticks.parse()?, threads.parse()?, options)?;
        println!("| `{}` | {figures} |", arguments.join(" "));
        return Ok(());
    }
    println!(
        "| Arguments | ns an NPC-tick | By day | By night | Ticks a second | Median, 99th-percentile and slowest tick, ms | Alive \
         | Walking or working | Most MB | Hash |\n{}|",
        "|---".repeat(10)
    );
    let mut hashes = BTreeMap::new();
    for row in ROWS {
        let run = Command::new(std::env::current_exe()?).args(row.split(' ')).output()?;
        if !run.status.success() {
            return Err(format!("`{row}` failed: {}", String::from_utf8_lossy(&run.stderr)).into());
        }
        let line = String::from_utf8(run.stdout)?;
        print!("{line}");
        // Neither threads nor checkpoints may change what happens.
        let hash = line.rsplit('|').nth(1).map(str::to_owned);
        if *hashes.entry((row.split(' ').next(), row.ends_with("wall"))).or_insert(hash.clone()) != hash {
            return Err(format!("`{row}` ended in another state than the row before it").into());
        }
    }
    Ok(())
}

//! Whole ticks of `town` and `metropolis`, with what their people did in them.
//!
//! `cargo bench --bench colony` runs each for three game days, on one thread, and then on two with
//! the checkpoints that `play` takes.
//! `-- WORLD DAYS THREADS [checkpoints]` makes one run. Each has a process of its own, so that its memory is its own.

use std::error::Error;
use std::process::Command;
use std::time::Instant;

use hearthmind::Simulation;

/// As in the game.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DAY: usize = 1440;
/// Not timed: everyone looks around and decides at once in the first tick, which is no fair sample.
const WARM_UP: usize = 10;
/// Over 500 sites, round seven districts, given at 10:00 on the second day.
const WALL: &str = "do = 'build'\nkind = 'wall'\nat = [4, 8]\nto = [330, 44]";
const WALL_AT: usize = DAY + 240;
const AFTER_WALL: usize = 300;

fn percentile(times: &[f64], share: f64) -> f64 {
    let mut sorted = times.to_vec();
    sorted.sort_by(f64::total_cmp);
    sorted.get((sorted.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
}

fn megabytes() -> f64 {
    memory_stats::memory_stats().map_or(0.0, |stats| stats.physical_mem as f64 / 1e6)
}

fn order(world: &str, days: usize, threads: usize, is_played: bool) -> Result<String, Box<dyn Error>> {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;
    let mut colony =
        if is_played { Simulation::open(world, None)? } else { Simulation::without_history(world)? };
    let [people, _] = colony.count("asleep");
    let (mut times, mut memory, mut asleep) = (Vec::new(), Vec::new(), Vec::new());
    let (mut walls_before, mut peak) = (0, 0.0);
    for tick in 1..=days * DAY {
        let start = Instant::now();
        if tick == WALL_AT {
            colony.order(WALL)?;
        }
        colony.step_unheard();
        times.push(start.elapsed().as_secs_f64() * 1e3);
        if tick == WALL_AT && colony.sites_of("wall") < walls_before + 500 {
            return Err("fewer than 500 walls were ordered".into());
        }
        if tick + 1 == WALL_AT {
            walls_before = colony.sites_of("wall");
        }
        peak = if tick.is_multiple_of(10) { megabytes().max(peak) } else { peak };
        asleep.extend(tick.is_multiple_of(10).then(|| colony.count("asleep")[1] as f64 / people as f64));
        memory.extend(tick.is_multiple_of(DAY).then(|| format!("{:.0}", std::mem::take(&mut peak))));
    }
    let (timed, with_wall) =
        (&times[WARM_UP..], times.get(WALL_AT - 1..WALL_AT + AFTER_WALL).unwrap_or_default());
    let (mean, median) = (timed.iter().sum::<f64>() / timed.len() as f64, percentile(timed, 0.5));
    let (effort, awake) = (colony.effort(), 1.0 - asleep.iter().sum::<f64>() / asleep.len() as f64);
    let read = |field: &str| effort[field].as_f64().unwrap_or(0.0);
    Ok(format!(
        "| {world}{} | {threads} | {:.0} | {:.0} | {median:.2} | {:.1}× | {:.1}×, {:.1}× | {} | {:.0}% | {:.0} | {:.0} | {:.1}% | {} | {:.0} | {} |",
        if is_played { ", with checkpoints" } else { "" },
        mean * 1e6 / people as f64,
        1e3 / mean,
        percentile(timed, 0.99) / median,
        percentile(with_wall, 0.99) / median,
        with_wall.iter().copied().fold(f64::NAN, f64::max) / median,
        colony.count("asleep")[0],
        (read("walking") + read("working")) / awake * 100.0,
        read("decisions") / (people * days) as f64,
        read("routes") / (people * days) as f64,
        read("wasted") * 100.0,
        memory.join(", "),
        colony.knowledge_bytes() as f64 / 1e3,
        &colony.hash()[..6],
    ))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|argument| !argument.starts_with("--")));
    if let [world, days, threads, rest @ ..] = &arguments[..] {
        println!("{}", order(world, days.parse()?, threads.parse()?, rest == ["checkpoints"])?);
        return Ok(());
    }
    println!(
        "| World | Threads | ns a colonist-tick | Ticks a second | Median tick, ms | 99th percentile | With 500 new walls: 99th, slowest | Alive \
         | Waking time walking or working | Decisions a day | Routes a day | Goals wasted | Most MB, by day | KB known | Hash |"
    );
    println!("{}|", "|---".repeat(15));
    for world in ["town", "metropolis"] {
        let mut hashes = std::collections::BTreeSet::new();
        for way in [&["1"][..], &["2", "checkpoints"]] {
            let run = Command::new(std::env::current_exe()?).args([world, "3"]).args(way).output()?;
            if !run.status.success() {
                return Err(
                    format!("the run of {world} failed: {}", String::from_utf8_lossy(&run.stderr)).into()
                );
            }
            let row = String::from_utf8(run.stdout)?;
            print!("{row}");
            hashes.insert(row.rsplit('|').nth(1).map(str::to_owned));
        }
        if hashes.len() > 1 {
            return Err(format!("the runs of {world} ended in different states").into());
        }
    }
    Ok(())
}

//! How long going back takes in `meadow`, beside simulating 250 ticks, and what the history costs.
//!
//! `cargo bench --bench history`. A jump is what scrubbing does: it reaches the tick, and recovers
//! a colonist's last decision as of then.

use std::error::Error;
use std::time::Instant;

use hearthmind::Simulation;

/// As in the game.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const DAY: u32 = 1440;
const DAYS: u32 = 30;

/// In milliseconds; the least of three, so that a hiccup of the machine is not taken for the worst case.
fn timed<E>(mut work: impl FnMut() -> Result<(), E>) -> Result<f64, E> {
    (0..3).try_fold(f64::MAX, |least, _| {
        let start = Instant::now();
        work().map(|()| least.min(start.elapsed().as_secs_f64() * 1e3))
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut colony = Simulation::open("tests/worlds/plain-meadow.toml", None)?;
    colony.order("do = 'steward'")?;
    (0..(DAYS - 1) * DAY).for_each(|_| colony.step_unheard());
    let day = timed(|| {
        let mut copy = colony.clone();
        (0..DAY).for_each(|_| copy.step_unheard());
        Ok::<(), String>(())
    })?;
    (0..DAY).for_each(|_| colony.step_unheard());
    let last_day = (DAYS - 1) * DAY..DAYS * DAY;
    let mut jumps =
        last_day.map(|tick| timed(|| colony.jump(tick, "Ada").map(drop))).collect::<Result<Vec<f64>, _>>()?;
    jumps.sort_by(f64::total_cmp);
    println!(
        "| Simulating 250 ticks, ms | Median jump, ms | Slowest jump, ms | History after {DAYS} days, MB at most |"
    );
    println!("{}|", "|---".repeat(4));
    let (median, slowest, bytes) = (jumps[jumps.len() / 2], jumps[jumps.len() - 1], colony.history_bytes());
    println!(
        "| {:.1} | {median:.1} | {slowest:.1} | {:.1} |",
        day * 250.0 / f64::from(DAY),
        bytes as f64 / 1e6
    );
    Ok(())
}

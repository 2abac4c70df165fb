//! What the dashboard costs as a colony grows: making a frame, and saving.
//!
//! `cargo bench --bench dashboard`. A frame is 200 by 60 cells and follows one colonist. It is gathered and
//! drawn after each tick, as it is when the game runs.

use std::error::Error;
use std::time::Instant;

use hearthmind::Simulation;
use hearthmind::internals::Dashboard;

/// As in the game.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const WARM_UP: usize = 200;
const FRAMES: usize = 200;

fn milliseconds(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The median and the largest.
fn spread(times: impl Iterator<Item = f64>) -> (f64, f64) {
    let mut times = Vec::from_iter(times);
    times.sort_by(f64::total_cmp);
    (times[times.len() / 2], times[times.len() - 1])
}

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| World | Gathering | Drawing | Median frame | Slowest frame | The game waits for a save | Writing it |"
    );
    println!("{}|", "|---".repeat(7));
    for world in ["meadow", "town", "metropolis"] {
        let saves = tempfile::tempdir()?;
        let mut dashboard = Dashboard::new(Simulation::without_history(world)?, saves.path())?;
        let frames = (0..WARM_UP + FRAMES).map(|_| {
            dashboard.tick();
            (milliseconds(|| dashboard.gather()), milliseconds(|| dashboard.draw()))
        });
        let frames = Vec::from_iter(frames).split_off(WARM_UP);
        let (gathering, drawing) =
            (spread(frames.iter().map(|it| it.0)).0, spread(frames.iter().map(|it| it.1)).0);
        let (median, slowest) = spread(frames.iter().map(|it| it.0 + it.1));
        let (wait, writing) =
            (milliseconds(|| dashboard.start_saving()), milliseconds(|| dashboard.finish_saving()));
        let times = [gathering, drawing, median, slowest, wait, writing].map(|time| format!("{time:.2} ms"));
        println!("| `{world}` | {} |", times.join(" | "));
    }
    Ok(())
}

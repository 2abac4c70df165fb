//! What the dashboard costs as a colony grows: making a frame, and saving.
//!
//! `cargo bench --bench dashboard`. A frame follows one colonist, with that colonist's scores, and
//! is made after each tick, as it is when the game runs.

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

fn main() -> Result<(), Box<dyn Error>> {
    println!(
        "| World | Median frame, ms | Slowest frame, ms | The game waits for a save, ms | Writing it, ms |"
    );
    println!("{}|", "|---".repeat(5));
    for world in ["meadow", "town", "metropolis"] {
        let saves = tempfile::tempdir()?;
        let mut dashboard = Dashboard::new(Simulation::without_history(world)?, saves.path());
        (0..WARM_UP).for_each(|_| dashboard.tick());
        dashboard.frame();
        let mut frames = Vec::from_iter((0..FRAMES).map(|_| {
            dashboard.tick();
            milliseconds(|| dashboard.frame())
        }));
        frames.sort_by(f64::total_cmp);
        let (wait, writing) =
            (milliseconds(|| dashboard.start_saving()), milliseconds(|| dashboard.finish_saving()));
        println!(
            "| {world} | {:.2} | {:.2} | {wait:.1} | {writing:.0} |",
            frames[FRAMES / 2],
            frames[FRAMES - 1]
        );
    }
    Ok(())
}

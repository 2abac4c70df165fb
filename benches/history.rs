//! How long going back, saving and loading take, and what the history costs.
//!
//! `cargo bench --bench history`, or with `-- WORLD` for one of [`GAMES`]. A jump is what scrubbing does: it reaches
//! the tick, and recovers a colonist's last decision as of then.

use std::error::Error;
use std::time::Instant;

use hearthmind::Simulation;

/// As in the game.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const DAY: u32 = 1440;
/// Each world, how many days it is played for, and how many of the last are gone back to.
const GAMES: [(&str, u32, u32); 3] = [("frontier", 30, 1), ("town", 3, 2), ("metropolis", 2, 1)];

fn timed<T, E>(work: impl FnOnce() -> Result<T, E>) -> Result<(T, f64), E> {
    let start = Instant::now();
    work().map(|result| (result, start.elapsed().as_secs_f64()))
}

/// The seconds that it takes to jump to the tick of the last `days` that is farthest from any checkpoint.
fn farthest_jump(colony: &Simulation, now: u32, days: u32) -> Outcome<f64> {
    let tick = (now - days * DAY..now).max_by_key(|&tick| colony.ticks_to_rerun(tick)).unwrap_or(now);
    Ok(timed(|| colony.jump(tick))?.1)
}

fn measure(world: &str, days: u32, recent: u32) -> Outcome {
    let (mut colony, folder) = (Simulation::open(world, None)?, tempfile::tempdir()?);
    colony.order("do = 'steward'")?;
    (0..days * DAY).for_each(|_| colony.step_unheard());
    let (jump, bytes) = (farthest_jump(&colony, days * DAY, recent)?, colony.history_bytes());
    let path = folder.path().join("game.save");
    let ((), saving) = timed(|| colony.save(&path))?;
    drop(colony);
    let (loaded, loading) = timed(|| Simulation::load_to_play(&path))?;
    println!(
        "| `{world}` | {days}, {recent} | {jump:.2} | {:.0} | {:.1} | {saving:.2} | {loading:.2} | {:.2} |",
        bytes as f64 / 1e6,
        path.metadata()?.len() as f64 / 1e6,
        farthest_jump(&loaded, days * DAY, recent)?,
    );
    Ok(())
}

fn main() -> Outcome {
    let asked = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    println!(
        "| World | Days played, and gone back over | Farthest jump, s | History, MB | Save, MB | Saving, s | Loading, s \
         | Farthest jump after loading, s |\n{}|",
        "|---".repeat(8)
    );
    let mut games = GAMES.into_iter().filter(|(world, ..)| asked.as_ref().is_none_or(|asked| asked == world));
    games.try_for_each(|(world, days, recent)| measure(world, days, recent))
}

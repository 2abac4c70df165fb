//! The same work, done by Hearthmind and by the fastest crates for it, in one process.
//!
//! `cargo bench --features peers --bench peers`. It fails if any answers differ.

mod planning;
mod routes;
mod scoring;

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

/// As in the game. The peers get it too.
#[cfg(unix)]
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

const ROUNDS: usize = 7;

/// One piece of work, which has `units` parts.
struct Contest<'a> {
    work: &'a str,
    peer: &'a str,
    units: usize,
}

impl Contest<'_> {
    /// The two take turns, so that a slow spell of the machine falls on both. Each one's best round counts.
    /// Gives the peer's seconds for one unit.
    fn run<A: PartialEq>(&self, mut theirs: impl FnMut() -> A, mut ours: impl FnMut() -> A) -> Outcome<f64> {
        let mut best = [f64::MAX; 2];
        for _ in 0..ROUNDS {
            let ((their_answer, their_time), (our_answer, our_time)) = (timed(&mut theirs), timed(&mut ours));
            if their_answer != our_answer {
                return Err(format!("{}: the answers differ", self.work).into());
            }
            best = [best[0].min(their_time), best[1].min(our_time)];
        }
        self.print(best);
        Ok(best[0] / self.units as f64)
    }

    fn print(&self, seconds: [f64; 2]) {
        let [theirs, ours] = seconds.map(|seconds| readable(seconds / self.units as f64));
        println!("| {} | `{}` | {theirs} | {ours} | {:.2}× |", self.work, self.peer, seconds[0] / seconds[1]);
    }
}

/// There are no answers to compare here: the peer only scores, and the colonist lives.
fn whole_tick(one_agent: f64) -> Outcome {
    const TICKS: usize = 1440;
    rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    let mut colony = hearthmind::Simulation::without_history("metropolis")?;
    let (units, ((), seconds)) =
        (TICKS * colony.count("asleep")[0], timed(|| (0..TICKS).for_each(|_| colony.step_unheard())));
    let work = "A whole colonist-tick on the first day of `metropolis`, against only scoring one agent";
    Contest { work, peer: "emergent", units }.print([one_agent * units as f64, seconds]);
    Ok(())
}

fn timed<A>(work: impl FnOnce() -> A) -> (A, f64) {
    let start = Instant::now();
    (black_box(work()), start.elapsed().as_secs_f64())
}

fn readable(seconds: f64) -> String {
    match seconds {
        ..1e-6 => format!("{:.1} ns", seconds * 1e9),
        ..1e-3 => format!("{:.1} µs", seconds * 1e6),
        _ => format!("{:.1} ms", seconds * 1e3),
    }
}

fn main() -> Outcome {
    println!("| Work | Peer | Its time | Hearthmind's | Faster by |");
    println!("{}|", "|---".repeat(5));
    let one_agent = scoring::compare()?;
    whole_tick(one_agent)?;
    planning::compare()?;
    ["cliff", "wall"].into_iter().try_for_each(routes::compare)
}

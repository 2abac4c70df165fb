//! How far an experiment has got, shared with whoever waits for it.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use crate::base::Tick;
use crate::sim::{Rerun, Sim};

/// Work is counted in ticks.
#[derive(Debug, Default)]
pub struct Progress {
    done: AtomicU64,
    expected: AtomicU64,
    is_cancelled: AtomicBool,
}

impl Progress {
    pub fn expect(&self, ticks: u64) {
        self.expected.fetch_add(ticks, Relaxed);
    }

    /// Fails once the experiment has been cancelled.
    pub fn advance(&self, ticks: u32) -> Result<(), String> {
        self.done.fetch_add(ticks.into(), Relaxed);
        if self.is_cancelled.load(Relaxed) { Err("it was cancelled".to_owned()) } else { Ok(()) }
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    /// From 0 to 1.
    pub fn share(&self) -> f32 {
        (self.done.load(Relaxed) as f32 / self.expected.load(Relaxed).max(1) as f32).min(1.0)
    }

    /// Runs a game's history again as far as `tick`.
    pub(super) fn rerun_to(&self, sim: &Sim, tick: Tick) -> Result<Rerun, String> {
        let mut rerun = sim.rewind(tick, None)?;
        self.expect(tick.since(rerun.sim.now()).into());
        while rerun.sim.now() < tick {
            rerun.step()?;
            rerun.sim.take_events();
            self.advance(1)?;
        }
        rerun.sim.take_events();
        Ok(rerun)
    }
}

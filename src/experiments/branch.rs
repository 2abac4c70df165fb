//! A moment from which a game can be played again and again, with other orders and on other dice.

use super::{Course, Progress};
use crate::base::Tick;
use crate::sim::Sim;
use crate::world::Command;

/// Reruns use numbered sets of dice. This number keeps the game's own.
pub const OWN_DICE: u32 = 0;

pub struct Branch {
    /// Just after the tick, and before the orders that were given then.
    pub sim: Sim,
    /// What the player went on to order, which is ordered again where it still can be.
    later: Vec<(Tick, Command)>,
}

/// How many ticks an experiment may simulate. It is not a time, so that the answer is the same on every machine.
/// In real games, the cost of a tick grows about as the cube of the people, since more of them also own more.
pub fn budget(people: usize) -> u64 {
    (250_000_000 / ((people as u64).saturating_pow(3) + 100)).min(400_000)
}

/// The screen cannot go back to before the first tick.
pub fn earliest_moment(game: &Sim) -> Tick {
    (game.history().start() + 1).max(Tick(2))
}

impl Branch {
    /// Branches from the present.
    pub fn of(game: &Sim) -> Self {
        Self { sim: game.imagined(|_| {}), later: Vec::new() }
    }

    /// From the start of a span of the past, with the orders that were given during it.
    pub fn at(game: &Sim, span: std::ops::Range<Tick>, progress: &Progress) -> Result<Self, String> {
        let mut sim = progress.rerun_to(game, Tick(span.start.0 - 1))?.sim.imagined(|_| {});
        sim.step();
        let later = game.history().log().iter().filter(|(given, _)| span.contains(given));
        Ok(Self { sim, later: later.cloned().collect() })
    }

    /// Plays a copy until `until`, after taking `course`. Returns `None` if the course is refused. `goes_on`
    /// sees the game at the start and after each tick, and can stop the run. `dice` reseeds people and
    /// effects but not the storyteller, so the same incidents come.
    pub(super) fn play(
        &self,
        (course, dice): (Option<&Course>, u32),
        until: Tick,
        progress: &Progress,
        mut goes_on: impl FnMut(&mut Sim) -> bool,
    ) -> Result<Option<Sim>, String> {
        let mut sim = self.sim.imagined(|world| {
            if dice != OWN_DICE {
                world.state.reroll(world.state.seed.wrapping_add(u64::from(dice) << 32));
            }
        });
        if course.is_some_and(|course| course.take(&mut sim).is_err()) {
            return Ok(None);
        }
        let mut later = self.later.iter().peekable();
        while goes_on(&mut sim) && sim.now() < until && !sim.is_over() {
            sim.take_events();
            while let Some((_, command)) = later.next_if(|(given, _)| *given <= sim.now()) {
                sim.command(command.clone()).unwrap_or_default();
            }
            sim.step();
            progress.advance(1)?;
        }
        Ok(Some(sim))
    }
}

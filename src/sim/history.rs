//! The past, as snapshots and a log of commands. Any tick since the oldest snapshot can be had again
//! by running forward from one, which is why traces cost nothing while no one looks.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Sim;
use crate::base::Tick;
use crate::systems::Watching;
use crate::world::{Command, State};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct History {
    origin: Checkpoint,
    log: Vec<(Tick, Command)>,
    /// Shortcuts, oldest first. They are not saved.
    #[serde(skip)]
    checkpoints: Vec<Checkpoint>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Checkpoint {
    state: Arc<State>,
    /// How many of the log's commands it already includes.
    commands: usize,
}

impl History {
    const CHECKPOINT_EVERY: u32 = 250;
    const MOST_CHECKPOINTS: usize = 16;
    const CHECKPOINT_BYTES: usize = 256 << 20;

    pub(super) fn starting_at(state: &State) -> Self {
        Self {
            origin: Checkpoint { state: Arc::new(state.clone()), commands: 0 },
            log: Vec::new(),
            checkpoints: Vec::new(),
        }
    }

    pub(super) fn record(&mut self, tick: Tick, command: Command) {
        self.log.push((tick, command));
    }

    /// Drops the checkpoint that leaves the smallest gap for its age, so the past thins out evenly.
    fn thin(&mut self, now: Tick) {
        let ticks: Vec<Tick> = [&self.origin]
            .into_iter()
            .chain(&self.checkpoints)
            .map(|checkpoint| checkpoint.state.tick)
            .collect();
        let loss = |three: &[Tick]| {
            u64::from(three[2].since(three[0])) * 1000 / u64::from(now.since(three[1]).max(1))
        };
        let least = ticks.windows(3).enumerate().min_by_key(|(_, three)| loss(three));
        self.checkpoints.remove(least.map_or(0, |(place, _)| place));
    }

    pub fn start(&self) -> Tick {
        self.origin.state.tick
    }

    pub fn commands(&self) -> usize {
        self.log.len()
    }
}

impl Sim {
    /// Call after each step to keep the recent past close at hand.
    pub fn keep_checkpoints(&mut self) {
        let (state, history) = (&self.scene.world.state, &mut self.history);
        let latest = history.checkpoints.last().unwrap_or(&history.origin);
        if state.tick.since(latest.state.tick) >= History::CHECKPOINT_EVERY {
            // The map and the objects are mostly shared between clones; the NPCs are not.
            let bytes: usize = state.npcs.values().map(|npc| size_of_val(npc) + npc.knowledge.bytes()).sum();
            let most = (History::CHECKPOINT_BYTES / bytes.max(1)).clamp(1, History::MOST_CHECKPOINTS);
            history
                .checkpoints
                .push(Checkpoint { state: Arc::new(state.clone()), commands: history.log.len() });
            while history.checkpoints.len() > most {
                history.thin(state.tick);
            }
        }
    }

    /// The simulation as it was at the end of `tick`, with that tick's decisions watched. Gives
    /// nothing if that takes more than `most_ticks` of running, or the history does not reach.
    pub fn rerun_to(&self, tick: Tick, watching: Watching, most_ticks: u32) -> Option<Self> {
        let history = &self.history;
        let before = history
            .checkpoints
            .iter()
            .rev()
            .chain([&history.origin])
            .find(|checkpoint| checkpoint.state.tick < tick)?;
        (tick.since(before.state.tick) <= most_ticks)
            .then(|| self.rerun(before, tick, watching).ok())
            .flatten()
    }

    /// Runs the whole history again, from its oldest snapshot to now.
    pub fn replay(&self) -> Result<Self, String> {
        self.rerun(&self.history.origin, self.now(), Watching::NoOne)
    }

    fn rerun(&self, from: &Checkpoint, until: Tick, watching: Watching) -> Result<Self, String> {
        let mut past = Self::resume(Arc::clone(&self.world().rules), State::clone(&from.state), None);
        let mut log = self.history.log.iter().skip(from.commands).peekable();
        loop {
            while let Some((tick, command)) = log.next_if(|(tick, _)| *tick <= past.now()) {
                past.command(command.clone())
                    .map_err(|reason| format!("the order given at tick {} was refused: {reason}", tick.0))?;
            }
            if past.now() >= until {
                return Ok(past);
            }
            past.watch(if past.now() + 1 == until { watching } else { Watching::NoOne });
            past.step();
            past.take_events();
        }
    }
}

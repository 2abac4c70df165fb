//! The public surface. Everything here is a promise, so there is little of it.

use std::path::Path;

use serde_json::Value;

use crate::files;
use crate::sim::Sim;

/// Why a world could not be opened or saved, or an order or a question was refused. Its text names
/// the cause, with the file and line where there is one.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

impl From<files::Error> for Error {
    fn from(error: files::Error) -> Self {
        Self(error.to_string())
    }
}

/// A running world. The same world, seed and orders always give the same future.
///
/// It keeps checkpoints of its past. They take tens of megabytes in a village, and never more than 2 GiB.
#[derive(Clone, Debug)]
pub struct Simulation(pub(crate) Sim);

impl Simulation {
    /// Opens a world file, a save, or a bundled world by name. A `seed` replaces the world's own.
    pub fn open(world: impl AsRef<Path>, seed: Option<u64>) -> Result<Self, Error> {
        Ok(Self::of(files::open(world.as_ref(), seed)?.sim))
    }

    /// Loads a world from the text of a world file. It may include bundled worlds, but not files.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Ok(Self::of(files::from_text("world", text, None)?.sim))
    }

    fn of(mut sim: Sim) -> Self {
        sim.keep_checkpoints();
        Self(sim)
    }

    /// Runs one tick, which is a game minute. Events build up until [`Self::take_events`].
    pub fn step(&mut self) {
        self.0.step();
    }

    /// How many ticks have been run since the world began.
    pub fn tick(&self) -> u64 {
        self.0.now().0.into()
    }

    /// Gives one order now, written as the body of an `[[orders]]` table without `tick`. An order
    /// that is refused changes nothing.
    pub fn order(&mut self, order: &str) -> Result<(), Error> {
        let command = files::parse_command(order, self.0.world())?;
        self.0.command(command).map_err(Error)
    }

    /// What has happened since the last call, as `hearthmind run --events` writes it.
    pub fn take_events(&mut self) -> Vec<Value> {
        self.0.take_events().iter().map(|(tick, event)| self.0.event_json(*tick, event)).collect()
    }

    /// The whole state, as `hearthmind run --json` prints it.
    pub fn state(&self) -> Value {
        serde_json::json!(self.0.report())
    }

    /// An NPC's latest decision, as `hearthmind explain --json` prints it. It is recovered by running
    /// a little of the history again.
    pub fn explain(&self, npc: &str) -> Result<Value, Error> {
        let id = self.0.scene().npc_named(npc).map_err(Error)?;
        Ok(serde_json::json!(self.0.explain_fully(id, None).map_err(Error)?))
    }

    /// Writes a save. If that fails, whatever was at `path` is left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        Ok(files::save(&self.0, path.as_ref())?)
    }
}

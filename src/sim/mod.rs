//! A whole simulation: it steps, takes commands, and keeps the history that lets it be run again.

mod history;
mod invariants;

use std::io::BufWriter;
use std::sync::Arc;

use xxhash_rust::xxh3::Xxh3;

pub use history::{Checkpoint, History, Rerun};

use crate::base::Tick;
use crate::rules::Rules;
use crate::systems::{Decision, Observer, Scene, Watching};
use crate::world::{Command, Event, NpcId, Order, State, World};

#[derive(Clone, Debug)]
pub struct Sim {
    scene: Scene,
    observer: Observer,
    history: History,
}

impl Sim {
    /// Starts a world that has just been laid out.
    pub fn begin(world: World) -> Self {
        let mut scene = Scene::new(world);
        scene.begin();
        Self {
            history: History::starting_at(&scene.world.rules, &scene.world.state),
            scene,
            observer: Observer::default(),
        }
    }

    /// Goes on from a state. Without a history, one begins here.
    pub fn resume(rules: Arc<Rules>, state: State, history: Option<History>) -> Self {
        let history = history.unwrap_or_else(|| History::starting_at(&rules, &state));
        Self {
            scene: Scene::new(World::new(rules, state, crate::jobs::post)),
            observer: Observer::default(),
            history,
        }
    }

    pub fn with_history(self, history: History) -> Self {
        Self { history, ..self }
    }

    /// A copy with no past, to experiment on. `change` may touch only what no index is kept of, such as dice.
    pub fn imagined(&self, change: impl FnOnce(&mut World)) -> Self {
        let mut scene = self.scene.clone();
        scene.world.events.clear();
        change(&mut scene.world);
        Self {
            history: History::starting_at(&scene.world.rules, &scene.world.state),
            scene,
            observer: Observer::default(),
        }
    }

    pub fn step(&mut self) {
        self.scene.tick(&mut self.observer);
        self.history.after_tick(&self.scene.world.rules, &self.scene.world.state);
    }

    /// Takes effect at once, between two ticks, and is logged unless it is refused.
    pub fn command(&mut self, command: Command) -> Result<(), String> {
        let rules = &self.world().rules;
        let revised = match &command.order {
            Order::Tune(tuning) => rules.tuned(tuning)?,
            Order::Reload(text) => rules.reloaded(text)?,
            _ => {
                self.scene.command(&command)?;
                self.history.record(self.now(), command);
                return Ok(());
            }
        };
        let scene = self.scene.revised(revised)?;
        invariants::verify(&scene)
            .map_err(|broken| format!("it does not fit the world as it is ({broken})"))?;
        self.scene = scene;
        self.history.record(self.now(), command);
        // Changing the rules is slow, and a rerun can start after it.
        self.history.take_checkpoint(&self.scene.world.rules, &self.scene.world.state);
        Ok(())
    }

    /// Gives several of the player's orders. It fails only if every one is refused, and then with the first reason.
    pub fn order_all(&mut self, orders: impl IntoIterator<Item = Order>) -> Result<(), String> {
        let outcomes = orders.into_iter().map(|order| self.command(order.into()));
        outcomes.reduce(|so_far, next| so_far.or_else(|first| next.map_err(|_| first))).unwrap_or(Ok(()))
    }

    /// Says which invariant is broken, if any is.
    pub fn verify(&self) -> Result<(), String> {
        invariants::verify(&self.scene)
    }

    pub fn take_events(&mut self) -> Vec<(Tick, Event)> {
        std::mem::take(&mut self.scene.world.events)
    }

    /// Whose decisions keep their breakdown, for the inspector.
    pub fn watch(&mut self, watching: Watching) {
        self.observer.watching = watching;
    }

    /// The latest decision that an NPC made while it was watched.
    pub fn watched_decision(&self, npc: NpcId) -> Option<&Decision> {
        self.observer.latest.get(&npc)
    }

    pub fn watched_decisions(&self) -> impl Iterator<Item = &Decision> {
        self.observer.latest.values()
    }

    /// The whole scene as it was at the latest decision of an NPC that is watched closely.
    pub fn watched_scene(&self) -> Option<&Scene> {
        self.observer.scene.as_deref()
    }

    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    pub fn world(&self) -> &World {
        &self.scene.world
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn now(&self) -> Tick {
        self.world().now()
    }

    /// Covers the whole state, so equal hashes under equal rules mean equal futures.
    pub fn hash(&self) -> String {
        let (mut hasher, (state, map_beliefs)) = (Xxh3::new(), self.world().state.apart_from_map_beliefs());
        // Writing to a hasher cannot fail.
        ciborium::into_writer(&state, BufWriter::new(&mut hasher)).unwrap_or_default();
        map_beliefs.iter().for_each(|belief| belief.hash_into(&mut hasher));
        format!("{:016x}", hasher.digest())
    }
}

#[cfg(test)]
mod tests;

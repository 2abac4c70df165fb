//! The insides, for tests and benchmarks. Nothing here is promised.

use serde_json::{Value, json};

use crate::Simulation;
pub use crate::base::{DIAGONAL, Pos, STRAIGHT};
use crate::base::{Size, Tick};
use crate::game::{Game, Request, SaveSettings};
pub use crate::planner::{Facts, Operator, Pattern, cheapest, relevant};
pub use crate::utility::{Combine, Curve, Formula, Method, Response, Selector, Shape};
use crate::view::ViewRequest;
use crate::world::Reach;

impl Simulation {
    /// Opens a world as `hearthmind run` does, taking no checkpoints.
    pub fn without_history(world: &str) -> Result<Self, crate::Error> {
        Ok(Self(crate::files::open(world.as_ref(), None)?.sim))
    }

    /// The state as it was at an earlier tick, and an NPC's latest decision then, as scrubbing gets them.
    pub fn jump(&self, tick: u32, npc: &str) -> Result<Option<String>, String> {
        let past = self.0.rewind(Tick(tick), None)?.run_to(Tick(tick))?;
        Ok(past.explain(past.scene().npc_named(npc)?, u32::MAX).map(|decision| decision.summary))
    }

    /// The most that the history's checkpoints can take up.
    pub fn history_bytes(&self) -> usize {
        self.0.history().bytes()
    }

    /// Says which invariant is broken, if any is.
    pub fn verify(&self) -> Result<(), String> {
        self.0.verify()
    }

    /// Steps and drops the events, so that turning them into JSON is not timed.
    pub fn step_unheard(&mut self) {
        self.0.step();
        self.0.take_events();
    }

    pub fn hash(&self) -> String {
        self.0.hash()
    }

    pub fn effort(&self) -> Value {
        json!(self.0.effort())
    }

    /// How many are alive, and how many of those have a tag.
    pub fn count(&self, tag: &str) -> [usize; 2] {
        let world = self.0.world();
        let tag = world.rules.names.tags.find(tag).map(crate::base::Id::index);
        let tagged = world.living().filter(|(_, npc)| tag.is_some_and(|tag| npc.tags.contains(tag)));
        [world.living().count(), tagged.count()]
    }

    pub fn sites_of(&self, kind: &str) -> usize {
        let (world, team) = (self.0.world(), crate::world::TeamId::PLAYER);
        world
            .rules
            .names
            .kinds
            .find(kind)
            .map_or(0, |kind| world.ordered(team, kind).filter(|it| it.site.is_some()).count())
    }

    /// The mean size of what a living NPC knows, as if it shared nothing.
    pub fn knowledge_bytes(&self) -> usize {
        let living = || self.0.world().living();
        living().map(|(_, npc)| npc.knowledge.bytes()).sum::<usize>() / living().count().max(1)
    }

    /// The effort of the cheapest route, and how many steps it has.
    pub fn route(&self, from: Pos, to: Pos) -> Option<(u64, usize)> {
        self.0.scene().nav.route(from, Reach::Onto(to)).map(|route| (route.effort, route.steps.len()))
    }
}

/// A game as the dashboard has it, with a map view of 100 by 40 that follows the first colonist.
pub struct Dashboard(Game);

impl Dashboard {
    pub fn new(Simulation(sim): Simulation, saves: &std::path::Path) -> Self {
        let opened =
            crate::files::Opened { sim, warnings: Vec::new(), expectations: Vec::new(), files: Vec::new() };
        let save_settings =
            SaveSettings { folder: crate::files::SaveFolder(saves.to_owned()), autosave_every: None };
        let mut game = Game::new(opened, saves, save_settings);
        let view_request =
            ViewRequest { viewport: Size::new(100, 40), follow: true, ..game.frame().view_request };
        game.handle(Request::Show(Box::new(view_request)));
        game.handle(Request::TogglePause);
        Self(game)
    }

    pub fn tick(&mut self) {
        self.0.tick();
    }

    pub fn frame(&mut self) {
        std::hint::black_box(self.0.frame());
    }

    /// Returns as soon as the game can go on.
    pub fn start_saving(&mut self) {
        self.0.handle(Request::Save { name: "benchmark".to_owned(), replace: true });
    }

    pub fn finish_saving(&mut self) {
        self.0.tend_saves(true);
    }
}

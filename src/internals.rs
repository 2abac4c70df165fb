//! The insides, for tests and benchmarks. Nothing here is promised.

use crossterm::event::{Event, KeyCode};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use serde_json::{Value, json};

use crate::Simulation;
use crate::base::Tick;
pub use crate::base::{DIAGONAL, Pos, STRAIGHT};
use crate::game::{Game, Request, SaveSettings};
pub use crate::planner::{Facts, Operator, Pattern, cheapest, relevant};
use crate::systems::Watching;
use crate::tui::{App, Palette, Settings};
pub use crate::utility::{Combine, Curve, Formula, Method, Response, Selector, Shape};
use crate::view::affordable_ticks;
use crate::world::Reach;

impl Simulation {
    /// Opens a world as `hearthmind run` does, taking no checkpoints.
    pub fn without_history(world: &str) -> Result<Self, crate::Error> {
        Ok(Self(crate::files::open(world.as_ref(), None)?.sim))
    }

    /// Opens a save as the game does, which runs the last day again where that is quick.
    pub fn load_to_play(save: &std::path::Path) -> Result<Self, Box<dyn std::error::Error>> {
        let Self(mut sim) = Self::open(save, None)?;
        sim.restore_checkpoints(affordable_ticks(&sim), |_, _| {})?;
        Ok(Self(sim))
    }

    /// The state as it was at an earlier tick, and the first NPC's latest decision then, as scrubbing gets them.
    pub fn jump(&self, tick: u32) -> Result<Option<String>, String> {
        let mut rerun = self.0.rewind(Tick(tick), None)?;
        rerun.sim.keep_checkpoints();
        let first = self.0.world().living().next().map(|(id, _)| id);
        // The game watches whoever is selected on the way.
        rerun.sim.watch(first.map_or(Watching::NoOne, Watching::One));
        let past = rerun.run_to(Tick(tick))?;
        Ok(first.and_then(|id| past.explain(id, affordable_ticks(&past))).map(|decision| decision.summary))
    }

    /// How far a tick is from the checkpoint before it.
    pub fn ticks_to_rerun(&self, tick: u32) -> u32 {
        Tick(tick).since(self.0.checkpoint_before(Tick(tick)))
    }

    /// About how much the history's checkpoints take up.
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

    /// The effort of the cheapest route, and how many steps it has.
    pub fn route(&self, from: Pos, to: Pos) -> Option<(u64, usize)> {
        self.0.scene().nav.route(from, Reach::Onto(to)).map(|route| (route.effort, route.steps.len()))
    }
}

/// A running game and its screen, 200 by 60 cells in true colour, which follows the first colonist.
pub struct Dashboard {
    game: Game,
    app: App,
    buffer: Buffer,
}

impl Dashboard {
    pub fn new(Simulation(sim): Simulation, saves: &std::path::Path) -> Result<Self, crate::Error> {
        let opened = crate::files::Opened::from(sim);
        let save_settings =
            SaveSettings { folder: crate::files::SaveFolder(saves.to_owned()), autosave_every: None };
        let (mut game, settings) =
            (Game::new(opened, saves, save_settings), Settings::parse("", String::new())?);
        let theme = settings.theme(Some(Palette::Standard), |_| "truecolor".to_owned());
        let mut app = App::new(game.frame(), settings, theme);
        [' ', 'f'].into_iter().for_each(|key| app.input(Event::Key(KeyCode::Char(key).into())));
        Ok(Self { game, app, buffer: Buffer::empty(Rect::new(0, 0, 200, 60)) })
    }

    pub fn tick(&mut self) {
        self.app.take_requests().into_iter().for_each(|request| drop(self.game.handle(request)));
        self.game.tick();
    }

    /// The game's share of a frame: gathering what is to be shown.
    pub fn gather(&mut self) {
        self.app.receive(self.game.frame());
    }

    /// The screen's share: every cell of it.
    pub fn draw(&mut self) {
        self.app.draw(&mut self.buffer);
    }

    /// Returns as soon as the game can go on.
    pub fn start_saving(&mut self) {
        self.game.handle(Request::Save { name: "benchmark".to_owned(), replace: true });
    }

    pub fn finish_saving(&mut self) {
        self.game.tend_saves(true);
    }
}

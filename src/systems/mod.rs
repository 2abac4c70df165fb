//! What changes the world, with one file for each phase of a tick. [`Scene::tick`] lists them in order.

mod act;
mod alteration;
mod ambitions;
mod belonging;
mod board;
mod bodies;
mod decide;
mod director;
mod draft;
mod effects;
mod endings;
mod gossip;
mod ground;
mod growth;
mod holdings;
mod lives;
mod market;
mod missing;
mod newcomers;
mod orders;
mod placement;
mod revision;
mod rumours;
mod scripts;
mod selection;
mod senses;
mod speech;
mod starting;
mod steward;
mod story;
mod surroundings;
mod upkeep;
mod vital_resources;
mod walls;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use decide::{Decision, Observer, Watching};
pub use draft::{Draft, wall_and_door};
pub use endings::leave;
pub use market::Quote;
pub use orders::REFUSED;
pub use placement::{check_place, check_site, site_places};
pub use steward::Proposal;
pub use story::is_open;

use crate::base::text::fold;
use crate::base::{Id, Pos, Rect};
use crate::beliefs::NpcView;
use crate::nav::Nav;
use crate::world::{Crowd, NpcId, TeamId, World};

/// Goes up with any change to the engine that can make a state turn out differently. A history that
/// was saved under another number cannot be run again.
pub const BEHAVIOUR: u32 = 19;

/// How often what no one believes or needs any more is thrown away.
const SWEEP_EVERY: u32 = 500;
/// Snapshots pile up much faster than the rest does.
const SWEEP_SNAPSHOTS_EVERY: u32 = 250;

/// A world, with what is derived from it for getting about.
#[derive(Clone, Debug)]
pub struct Scene {
    pub world: World,
    pub nav: Nav,
    crowd: Crowd,
    /// What effects may still do in this tick.
    budget: effects::Budget,
    /// Every NPC, by its name in lower case.
    names: Arc<FxHashMap<String, NpcId>>,
}

impl Scene {
    pub fn new(world: World) -> Self {
        Self::with_nav(Nav::new(&world), world)
    }

    /// The same world at another moment.
    pub fn at_moment(&self, mut world: World) -> Self {
        Self::with_nav(self.nav.at_moment(&self.world, &mut world), world)
    }

    fn with_nav(nav: Nav, mut world: World) -> Self {
        world.reshaped.clear();
        let names = Arc::new(world.state.npcs.everyone().map(|(id, npc)| (fold(&npc.name), id)).collect());
        let mut crowd = Crowd::new(world.size());
        crowd.rebuild(&world);
        Self { names, nav, crowd, world, budget: effects::Budget::default() }
    }

    /// What happens before the first tick of a new world.
    pub fn begin(&mut self) {
        let everyone = self.world.state.npcs.present_ids();
        self.world.state.occasions.extend(everyone.map(|id| (id, crate::world::Occasion::Arrived)));
        bodies::settle(&mut self.world);
        director::run(self);
        orders::run_script(self);
        story::keep_records(self);
    }

    pub fn tick(&mut self, observer: &mut Observer) {
        self.world.state.tick = self.world.now() + 1;
        self.world.state.npcs.retire();
        self.budget = effects::Budget::default();
        self.world.update_global_tags();
        self.crowd.rebuild(&self.world);
        growth::run(&mut self.world);
        upkeep::run(self);
        senses::run(self);
        gossip::run(self);
        surroundings::run(self);
        board::run(self);
        decide::run(self, observer);
        act::run(self);
        scripts::run(self);
        bodies::run(&mut self.world);
        lives::run(&mut self.world);
        ambitions::run(self);
        story::run(self);
        effects::run(self);
        missing::run(self);
        director::run(self);
        steward::run(self);
        orders::run_script(self);
        if self.world.now().is_turn(SWEEP_SNAPSHOTS_EVERY, 0) {
            self.world.sweep_snapshots();
        }
        if self.world.now().is_turn(SWEEP_EVERY, 0) {
            let now = self.world.now();
            self.world.sweep_deeds();
            self.world.state.teams.values_mut().for_each(|team| team.forget_old_harvests(now));
        }
    }

    /// The living in an area, in order of id, without a pass over everyone.
    pub fn npcs_in(&self, area: Rect) -> Vec<NpcId> {
        /// The crowd is as it was when the tick began, and no one goes farther than this in one.
        const ONE_TICK: i32 = 10;
        let npcs = &self.world.state.npcs;
        let newcomers = (self.crowd.count()..npcs.len()).map(NpcId::from_index);
        let near = self.crowd.within(area.grown(ONE_TICK)).map(|(id, _)| id).chain(newcomers);
        let mut found = Vec::from_iter(near.filter(|&id| npcs[id].is_alive() && area.contains(npcs[id].at)));
        found.sort_unstable();
        found
    }

    /// Open ground at the heart of a team's settlement: its centre, or else where its first member stands.
    fn open_centre(&self, team: TeamId) -> Option<Pos> {
        let (_, member) = self.world.members(team).next()?;
        self.world.centre_of(team).filter(|&centre| self.nav.is_open(centre)).or(Some(member.at))
    }

    pub fn view(&self, npc: NpcId) -> NpcView<'_> {
        NpcView::new(&self.world, &self.nav, npc)
    }
}

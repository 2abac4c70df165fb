//! The parts of a frame that take a pass over everyone: the roster, the board and the colony's figures.
//!
//! While time runs they are made again less often the more NPCs there are, so that the cost of a
//! frame does not grow with the population. In a colony of hundreds, that is in every tick.

use std::sync::Arc;

use super::board::Board;
use super::outlook::{Headline, Tally, Threat};
use super::roster::Roster;
use super::{Due, Filters, ObjectiveProgress, ViewRequest};
use crate::base::Tick;
use crate::sim::Sim;
use crate::world::{NpcId, Suggested, Suggestion, TeamId, World};

/// While time runs, the lists may be one tick out of date for every this many NPCs.
const NPCS_PER_STALE_TICK: usize = 500;

/// All that the lists depend on, apart from time.
#[derive(Clone, PartialEq)]
struct CacheKey {
    filters: Filters,
    selected: Option<NpcId>,

    commands: usize,
    npcs: usize,
    /// Where the rules are in memory. New rules are somewhere else, so this tells when they have changed.
    rules: usize,
}

#[derive(Clone)]
pub struct Lists {
    pub npcs: Arc<Roster>,
    pub board: Arc<Board>,
    pub objective: Option<ObjectiveProgress>,
    pub due: Vec<Due>,
    pub suggestion: Option<Suggestion>,
    pub headlines: Vec<Headline>,
    pub threats: Arc<[Threat]>,
    pub tally: Option<Tally>,
}

#[derive(Default)]
pub struct ListCache(Option<(CacheKey, Tick, Lists)>);

impl ListCache {
    pub fn lists(&mut self, sim: &Sim, view_request: &ViewRequest, is_running: bool) -> Lists {
        let npcs = sim.world().state.npcs.len();
        let asked = CacheKey {
            filters: view_request.filters.clone(),
            selected: view_request.selected,
            commands: sim.history().log().len(),
            npcs,
            rules: Arc::as_ptr(&sim.world().rules).addr(),
        };
        let oldest = if is_running {
            (sim.world().state.npcs.present().len() / NPCS_PER_STALE_TICK) as u32
        } else {
            0
        };
        let kept = self
            .0
            .take()
            .filter(|(before, made, _)| *before == asked && (*made..=*made + oldest).contains(&sim.now()));
        self.0.insert(kept.unwrap_or_else(|| (asked, sim.now(), Lists::of(sim, view_request)))).2.clone()
    }
}

impl Lists {
    fn of(sim: &Sim, asked: &ViewRequest) -> Self {
        let (scene, world) = (sim.scene(), sim.world());
        let selected = asked.selected.map(|id| world.npc(id)).filter(|npc| npc.is_member());
        Self {
            due: Due::all(scene),
            npcs: Arc::new(Roster::of(world, &asked.filters.colonists, asked.selected)),
            board: Arc::new(Board::of(
                sim,
                selected.map_or(TeamId::PLAYER, |npc| npc.team),
                &asked.filters.tasks,
            )),
            objective: ObjectiveProgress::next(scene),
            suggestion: world.state.suggestions.iter().find(|it| !is_followed(world, it.order)).cloned(),
            headlines: Headline::all(scene),
            threats: Threat::all(world).into(),
            tally: Tally::of(world),
        }
    }
}

fn is_followed(world: &World, suggested: Suggested) -> bool {
    let team = TeamId::PLAYER;
    match suggested {
        Suggested::Stock(goods) => world.state.teams[team].targets.iter().any(|target| target.goods == goods),
        Suggested::Build(kind) => world.ordered(team, kind).next().is_some(),
    }
}

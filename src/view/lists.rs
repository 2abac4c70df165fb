//! The parts of a frame that take a pass over everyone: the roster, the board and the colony's figures.
//!
//! While time runs they are made again less often the more NPCs there are, so that the cost of a
//! frame does not grow with the population. In a colony of hundreds, that is in every tick.

use super::board::Board;
use super::filter::finds;
use super::outlook::{Headline, Threat};
use super::roster::Roster;
use std::sync::Arc;

use super::window::{ROWS, Window};
use super::{Filters, ObjectiveProgress, ViewRequest};
use crate::base::text::{fold, spaced};
use crate::base::{TICKS_PER_DAY, Tick};
use crate::inspect::Task;
use crate::rules::Membership;
use crate::sim::Sim;
use crate::world::{Npc, NpcId, Suggested, Suggestion, TeamId, World};

/// Each this many NPCs add a tick to how old the lists may be.
const NPCS_A_TICK: usize = 500;
const MOURNED_FOR: u32 = 2 * TICKS_PER_DAY;

/// All that the lists depend on, apart from time.
#[derive(Clone, PartialEq)]
struct Asked {
    filters: Filters,
    selected: Option<NpcId>,
    first_task: usize,
    commands: usize,
    npcs: usize,
    /// Their address, which changes when they do.
    rules: usize,
}

#[derive(Clone)]
pub struct Lists {
    pub board: Arc<Board>,
    pub npcs: Arc<Roster>,
    /// In order of id. Visitors are in it while they are here, the dead for a while, and whoever is selected always.
    /// Animals are in it only if they are a danger, or a filter finds them.
    pub roster: Arc<[NpcId]>,
    /// How many of those the filter found, and the first.
    pub found: (usize, Option<NpcId>),
    /// Whose the tasks are: the selected colonist's team.
    pub team: TeamId,
    pub tasks: Window<Task>,
    pub objective: Option<ObjectiveProgress>,
    pub suggestion: Option<Suggestion>,
    pub headlines: Vec<Headline>,
    pub threats: Arc<[Threat]>,
}

#[derive(Default)]
pub struct Lister(Option<(Asked, Tick, Lists)>);

impl Lister {
    pub fn lists(&mut self, sim: &Sim, view_request: &ViewRequest, is_running: bool) -> Lists {
        let npcs = sim.world().state.npcs.len();
        let asked = Asked {
            filters: view_request.filters.clone(),
            selected: view_request.selected,
            first_task: view_request.first_task,
            commands: sim.history().log().len(),
            npcs,
            rules: Arc::as_ptr(&sim.world().rules).addr(),
        };
        let oldest =
            if is_running { (sim.world().state.npcs.present().len() / NPCS_A_TICK) as u32 } else { 0 };
        let kept = self
            .0
            .take()
            .filter(|(before, made, _)| *before == asked && (*made..=*made + oldest).contains(&sim.now()));
        self.0.insert(kept.unwrap_or_else(|| (asked, sim.now(), Lists::of(sim, view_request)))).2.clone()
    }
}

impl Lists {
    fn of(sim: &Sim, view_request: &ViewRequest) -> Self {
        let (scene, world) = (sim.scene(), sim.world());
        let is_listed = |npc: &Npc| match (&npc.death, npc.membership) {
            (Some(death), _) => npc.is_member() && sim.now().since(death.tick) < MOURNED_FOR,
            (None, Membership::Animal | Membership::Wild) => {
                world.is_danger(npc) || !view_request.filters.colonists.trim().is_empty()
            }
            (None, _) => true,
        };
        let matching = world.state.npcs.everyone().filter(|(_, npc)| {
            is_listed(npc) && finds(&view_request.filters.colonists, || words_for(npc, world))
        });
        let mut roster = Vec::from_iter(matching.map(|(id, _)| id));
        let found = (roster.len(), roster.first().copied());
        if let Some((id, Err(place))) = view_request.selected.map(|id| (id, roster.binary_search(&id))) {
            roster.insert(place, id);
        }

        let team = view_request
            .selected
            .map(|id| world.npc(id))
            .filter(|npc| npc.is_member())
            .map_or(TeamId::PLAYER, |npc| npc.team);
        let counted = view_request.first_task + 4 * ROWS;
        let tasks = Vec::from_iter(
            sim.tasks(team)
                .filter(|task| finds(&view_request.filters.tasks, || words_for_task(task)))
                .take(counted),
        );
        Self {
            npcs: Arc::new(Roster::of(world, &view_request.filters.colonists, view_request.selected)),
            board: Arc::new(Board::of(sim, team, &view_request.filters.tasks)),
            roster: roster.into(),
            found,
            team,
            tasks: Window {
                first: view_request.first_task,
                length: tasks.len(),
                has_more: tasks.len() == counted,
                rows: tasks.into_iter().skip(view_request.first_task).take(ROWS).collect(),
            },
            objective: ObjectiveProgress::next(scene),
            suggestion: world.state.suggestions.iter().find(|it| !is_followed(world, it.order)).cloned(),
            headlines: Headline::all(scene),
            threats: Threat::all(world).into(),
        }
    }
}

fn words_for(npc: &Npc, world: &World) -> String {
    let rules = &world.rules;
    let jobs = npc
        .roles
        .iter()
        .map(|&(role, _)| &rules.roles[role])
        .filter(|role| role.is_job)
        .map(|role| role.name.as_str());
    let goal = npc.goal().map_or(npc.status(), |goal| &rules.goals[goal].name);
    let words = [
        &*npc.name,
        goal,
        npc.membership.name(),
        &world.state.teams[npc.team].name,
        &rules.ages[npc.age].name,
    ]
    .into_iter()
    .chain(jobs);
    let traits = npc.traits.iter().map(|&(id, _)| rules.traits[id].name.as_str());
    Vec::from_iter(words.chain(traits).chain(npc.conditions().map(|id| rules.conditions[id].name.as_str())))
        .join(" ")
}

fn words_for_task(task: &Task) -> String {
    let state = task.holder.as_deref().unwrap_or(if task.waiting.is_some() { "waits" } else { "open" });
    let [item, waiting] = [&task.item, &task.waiting].map(|text| text.as_deref().unwrap_or_default());
    [task.verb(), item, &task.purpose, task.priority.name(), state, waiting].join(" ")
}

fn is_followed(world: &World, suggested: Suggested) -> bool {
    let team = TeamId::PLAYER;
    match suggested {
        Suggested::Stock(goods) => world.state.teams[team].targets.iter().any(|target| target.goods == goods),
        Suggested::Build(kind) => world.ordered(team, kind).next().is_some(),
    }
}

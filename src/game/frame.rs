//! What the screen asks to see, and the owned answer that it draws.

use std::sync::Arc;

use super::picture::Picture;
use super::place::{OrderPreview, TileInfo};
use super::profile::{self, Need};
use super::{Breakpoint, Game, Layer, Line, Notice, Pace, Profile, SPEEDS};
use super::{ObjectiveProgress, StoryPage};
use crate::base::{Id, Pos, Size, Tick};
use crate::files::SaveEntry;
use crate::rules::{GoodsId, RoleId, Rules};
use crate::sim::{RankedWorker, Task, WorkQuestion};
use crate::world::GameResult;
use crate::world::{Command, NpcId, Priority, Suggestion, TeamId, World};

/// The most rows of a list that a frame carries, however long the list is.
pub(super) const ROWS: usize = 64;
const LOG_LINES: usize = 200;

/// Whose map is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum MapMode {
    #[default]
    Truth,
    TeamMap,
    Beliefs,
}

/// What more the inspector wants to know of the selected NPC.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Detail {
    #[default]
    None,
    Flips {
        decided: bool,
    },
    Tunables,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewRequest {
    pub centre: Pos,
    pub viewport: Size,
    /// Centre on the selected NPC instead.
    pub follow: bool,
    pub map_mode: MapMode,
    pub cursor: Pos,
    pub selected: Option<NpcId>,
    pub first_colonist: usize,
    pub first_task: usize,
    pub filters: super::Filters,
    /// An order to show the effect of, without giving it.
    pub preview: Option<Command>,
    /// The highlighted goal.
    pub goal: Option<String>,
    pub detail: Detail,
    pub layer: Option<Layer>,
    /// How many ticks the timeline shows, while it is open.
    pub timeline: Option<u32>,
    pub question: Option<WorkQuestion>,
    pub lists_saves: bool,
    pub shows_story: bool,
}

impl ViewRequest {
    pub(super) fn first(world: &World) -> Self {
        let first = world.living().find(|(_, npc)| npc.steered).or(world.living().next());
        let centre =
            first.map_or(Pos::new(world.size().width / 2, world.size().height / 2), |(_, npc)| npc.at);
        Self { centre, cursor: centre, selected: first.map(|(id, _)| id), ..Self::default() }
    }
}

/// Part of a list.
#[derive(Clone, Debug)]
pub struct Window<T> {
    pub first: usize,
    pub rows: Vec<T>,
    /// Of the whole list, as far as it has been counted.
    pub length: usize,
    pub has_more: bool,
}

impl<T> Window<T> {
    pub fn get(&self, index: usize) -> Option<&T> {
        self.rows.get(index.checked_sub(self.first)?)
    }
}

#[derive(Clone, Debug)]
pub struct ColonistRow {
    pub id: NpcId,
    pub name: String,
    pub team: TeamId,
    pub at: Pos,
    pub is_alive: bool,
    pub is_danger: bool,
    pub doing: String,
    pub needs: Vec<Need>,
    pub pack: String,
    pub roles: Vec<(RoleId, Priority)>,
}

#[derive(Clone, Debug)]
pub struct Stock {
    pub goods: GoodsId,
    pub owned: i64,
    pub target: u32,
    pub priority: Priority,
}

#[derive(Clone, Debug)]
pub struct Frame {
    /// What was asked for.
    pub view_request: ViewRequest,
    /// How many commands had arrived when this was made.
    pub commands_seen: u32,
    /// Changes when another game is opened.
    pub generation: u32,
    pub rules: Arc<Rules>,
    pub name: String,
    /// The tick that is shown, the one that the player is on the way to, and the present.
    pub now: Tick,
    pub target: Tick,
    pub present: Tick,
    pub pace: Pace,
    pub speed: Option<u32>,
    pub map_size: Size,
    pub picture: Picture,
    pub place: TileInfo,
    pub order_preview: Option<OrderPreview>,
    /// The player's team's: tags first, then items.
    pub stocks: Vec<Stock>,
    pub colonists: Window<ColonistRow>,
    /// Whose each row of that whole list is, in order of id.
    pub roster: Arc<[NpcId]>,
    /// How many of those the filter found, and the first.
    pub found: (usize, Option<NpcId>),
    pub headlines: Vec<(String, f32)>,
    /// The team whose tasks these are: the selected colonist's.
    pub team: (TeamId, String),
    pub tasks: Window<Task>,
    pub selected: Option<Profile>,
    /// Newest first.
    pub log: Vec<Line>,
    pub alerts: Vec<Line>,
    pub objective: Option<ObjectiveProgress>,
    pub story_page: Option<StoryPage>,
    pub result: Option<GameResult>,
    pub is_sheltering: bool,
    pub has_steward: bool,
    /// How the model is doing, if one directs.
    pub director: Option<&'static str>,
    pub suggestion: Option<Suggestion>,
    pub notice: Notice,
    /// The answer to the request's question.
    pub workers: Vec<RankedWorker>,
    pub breakpoints: Vec<Breakpoint>,
    /// The world file has been saved with mistakes, and the game runs on its older rules.
    pub is_file_broken: bool,
    pub saves: Arc<[SaveEntry]>,
}

impl Game {
    pub fn frame(&mut self) -> Frame {
        // In the past, whoever is selected may not have arrived yet.
        let present =
            self.view_request.selected.filter(|&id| self.shown().world().state.npcs.get(id).is_some());
        let selected = present.map(|npc| self.profile(npc));
        let sim = self.past.as_ref().map_or(&self.present, |past| &past.rerun.sim);
        let (view_request, world) =
            (&ViewRequest { selected: present, ..self.view_request.clone() }, sim.world());
        let super::lists::Lists { roster, found, team, tasks, objective, suggestion, headlines } =
            self.lister.lists(sim, view_request, self.pace != Pace::Paused);
        let colonists =
            roster.iter().skip(view_request.first_colonist).take(ROWS).map(|&id| colonist_row(world, id));
        let (colony, journal) = (
            &world.state.teams[TeamId::PLAYER],
            self.past.as_ref().map_or(&self.journal, |past| &past.journal),
        );

        Frame {
            view_request: view_request.clone(),
            commands_seen: self.commands_seen,
            rules: Arc::clone(&world.rules),
            name: world.state.name.clone(),
            generation: self.generation,
            now: sim.now(),
            target: self.past.as_ref().map_or(sim.now(), |past| past.target),
            present: self.present.now(),
            pace: self.pace,
            speed: SPEEDS[self.speed],
            map_size: world.size(),
            picture: Picture::take(sim.scene(), view_request),
            place: TileInfo::under_cursor(sim.scene(), view_request),
            order_preview: view_request
                .preview
                .as_ref()
                .map(|command| OrderPreview::of(sim.scene(), command)),
            stocks: stocks(world),
            colonists: Window {
                first: view_request.first_colonist,
                rows: colonists.collect(),
                length: roster.len(),
                has_more: false,
            },
            roster,
            team: (team, world.state.teams[team].name.clone()),
            tasks,
            found,
            headlines,
            selected,
            log: journal.lines().take(LOG_LINES).cloned().collect(),
            alerts: journal.alerts().cloned().collect(),
            objective,
            story_page: view_request.shows_story.then(|| StoryPage::of(sim.scene())),
            result: world.state.story.result.clone(),
            is_sheltering: colony.is_sheltering,
            has_steward: colony.has_steward,
            director: self.director.as_ref().map(crate::director::Director::status),
            suggestion,
            notice: self.notice.clone(),
            workers: view_request
                .question
                .as_ref()
                .map(|question| sim.rank_workers(question))
                .unwrap_or_default(),
            breakpoints: self.breakpoints.clone(),
            is_file_broken: self.is_file_broken,
            saves: Arc::clone(&self.saves.listing),
        }
    }
}

fn colonist_row(world: &World, id: NpcId) -> ColonistRow {
    let npc = world.npc(id);
    ColonistRow {
        id,
        name: npc.name.to_string(),
        team: npc.team,
        at: npc.at,
        is_alive: npc.is_alive(),
        is_danger: world.rules.types[npc.kind].threat > 0.0,
        doing: match npc.goal() {
            _ if !npc.is_alive() => npc.status().to_owned(),
            Some(goal) => crate::base::text::spaced(&world.rules.goals[goal].name),
            None if npc.steered => "(you)".to_owned(),
            None => "…".to_owned(),
        },
        needs: profile::needs(npc, &world.rules),
        pack: match npc.team == TeamId::PLAYER {
            true => pack(npc, &world.rules),
            false => format!("({}) {}", world.state.teams[npc.team].name, pack(npc, &world.rules)),
        },
        roles: npc.roles.to_vec(),
    }
}

/// The load comes first, since the gear is there all the time.
fn pack(npc: &crate::world::Npc, rules: &Rules) -> String {
    let (gear, load): (Vec<_>, Vec<_>) =
        npc.pack.iter().partition(|&(item, count)| count == 1 && !rules.items[item].grants.is_empty());
    let load = crate::world::Inventory::from_iter(load).describe(rules);
    let gear = gear.into_iter().map(|(item, _)| crate::base::text::spaced(&rules.items[item].name));
    Vec::from_iter((!load.is_empty()).then_some(load).into_iter().chain(gear)).join(", ")
}

fn stocks(world: &World) -> Vec<Stock> {
    let (rules, team) = (&world.rules, TeamId::PLAYER);
    let (items, tags): (Vec<GoodsId>, Vec<GoodsId>) =
        rules.goods.ids().partition(|goods| goods.index() < rules.items.len());
    let stock = |goods| {
        let target = world.state.teams[team].targets.iter().find(|target| target.goods == goods);
        let (target, priority) =
            target.map_or((0, Priority::Normal), |target| (target.count, target.priority));
        Stock { goods, owned: world.index.owned(team, goods, rules), target, priority }
    };
    tags.into_iter().chain(items).map(stock).collect()
}

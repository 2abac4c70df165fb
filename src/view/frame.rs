//! The owned answer to a [`ViewRequest`], which the screen draws.

use super::board::Board;
use super::draft::Preview;
use super::outlook::{Headline, Threat};
use super::overview::Overview;
use super::roster::namesakes;
use super::roster::{NpcRow, Roster};
use super::stores::Stock;
use super::token::Tokens;
use std::sync::Arc;

use super::findings::Findings;
use super::lists::{Lister, Lists};
use super::picture::Picture;
use super::place::{OrderPreview, TileInfo};
use super::profile::{self, Need};
use super::window::{ROWS, Window};
use super::{Journal, Line, ObjectiveProgress, Pace, Profile, Status, StoryPage, Timeline, ViewRequest};
use crate::base::{Id, Pos, Size, Tick};
use crate::inspect::{RankedWorker, Task};
use crate::rules::{GoodsId, RoleId, Rules};
use crate::sim::Sim;
use crate::world::{GameResult, NpcId, Priority, Suggestion, TeamId, World};

const LOG_LINES: usize = 400;
const NEWS_LINES: usize = 16;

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
pub struct Frame {
    /// What was asked for.
    pub view_request: ViewRequest,
    pub rules: Arc<Rules>,
    pub name: String,
    /// The tick that is shown.
    pub now: Tick,
    pub status: Status,
    pub map_size: Size,
    pub picture: Picture,
    /// What is under the cursor, and under the mouse.
    pub place: TileInfo,
    pub pointed: Option<TileInfo>,
    pub preview: Option<Preview>,
    pub order_preview: Option<OrderPreview>,
    /// The player's team's: tags first, then items.
    pub stocks: Vec<Stock>,
    /// Of the selected colonist's team.
    pub board: Arc<Board>,
    pub npcs: Arc<Roster>,
    /// The part of the roster that is in view.
    pub rows: Window<NpcRow>,
    pub colonists: Window<ColonistRow>,
    /// Whose each row of that whole list is, in order of id.
    pub roster: Arc<[NpcId]>,
    /// How many of those the filter found, and the first.
    pub found: (usize, Option<NpcId>),
    pub headlines: Vec<Headline>,
    pub threats: Arc<[Threat]>,
    pub overview: Option<Overview>,
    /// Those whose names hold what the player is searching for.
    pub namesakes: Vec<(NpcId, String)>,
    /// What matters most now, and the most important first.
    pub news: Vec<Line>,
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
    pub suggestion: Option<Suggestion>,
    /// Who would do the work that the request asks about.
    pub workers: Vec<RankedWorker>,
}

/// Makes frames, and keeps what is too dear to work out again for each.
#[derive(Default)]
pub struct Viewer {
    pub timeline: Timeline,
    pub findings: Findings,
    pub lister: Lister,
    pub tokens: Tokens,
}

impl Viewer {
    pub fn frame(&mut self, sim: &Sim, journal: &Journal, asked: &ViewRequest, status: Status) -> Frame {
        let world = sim.world();
        self.tokens.update(world);
        // In the past, whoever is selected may not have arrived yet.
        let selected = asked.selected.filter(|&id| world.state.npcs.get(id).is_some());
        let view_request = &ViewRequest { selected, ..asked.clone() };
        let selected = selected.map(|id| {
            Profile::of(
                sim,
                id,
                view_request,
                &status,
                &mut self.findings,
                self.timeline.chart(),
                &self.tokens,
            )
        });
        let Lists { board, npcs, roster, found, team, tasks, objective, suggestion, headlines, threats } =
            self.lister.lists(sim, view_request, status.pace != Pace::Paused);
        let colonists =
            roster.iter().skip(view_request.first_colonist).take(ROWS).map(|&id| colonist_row(world, id));
        let colony = &world.state.teams[TeamId::PLAYER];
        let mut picture = Picture::take(sim.scene(), view_request, &self.tokens, journal);
        if status.pace == Pace::Running && status.speed.is_none() {
            picture.sky = picture.sky.held_at_noon(&world.rules);
        }

        Frame {
            view_request: view_request.clone(),
            rules: Arc::clone(&world.rules),
            name: world.state.name.clone(),
            now: sim.now(),
            status,
            map_size: world.size(),
            picture,
            place: TileInfo::of(sim.scene(), view_request, view_request.cursor),
            pointed: view_request.pointer.map(|at| TileInfo::of(sim.scene(), view_request, at)),
            preview: view_request.draft.as_ref().map(|draft| Preview::of(sim.scene(), draft)),
            order_preview: view_request
                .preview
                .as_ref()
                .map(|command| OrderPreview::of(sim.scene(), command)),
            stocks: Stock::all(world, view_request.shows_stores.then_some(&journal.stocks)),
            rows: Window {
                first: view_request.first_colonist,
                rows: npcs
                    .ids
                    .iter()
                    .skip(view_request.first_colonist)
                    .take(ROWS)
                    .map(|&id| NpcRow::of(world, id, &self.tokens))
                    .collect(),
                length: npcs.ids.len(),
                has_more: false,
            },
            npcs,
            board,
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
            threats,
            overview: view_request.overview.map(|room| Overview::of(world, room, &self.tokens)),
            namesakes: view_request.search.as_ref().map(|typed| namesakes(world, typed)).unwrap_or_default(),
            news: journal.headlines(sim.now(), NEWS_LINES),
            selected,
            log: journal.lines().take(LOG_LINES).cloned().collect(),
            alerts: journal.alerts().cloned().collect(),
            objective,
            story_page: view_request.shows_story.then(|| StoryPage::of(sim.scene())),
            result: world.state.story.result.clone(),
            is_sheltering: colony.is_sheltering,
            has_steward: colony.has_steward,
            suggestion,
            workers: view_request
                .question
                .as_ref()
                .map(|question| sim.rank_workers(question))
                .unwrap_or_default(),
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
        is_danger: world.is_danger(npc),
        doing: match npc.goal() {
            _ if !npc.is_alive() => npc.status().to_owned(),
            Some(goal) => crate::base::text::spaced(&world.rules.goals[goal].name),
            None if npc.steered => "(you)".to_owned(),
            None => "…".to_owned(),
        },
        needs: profile::needs(npc, &world.rules),
        pack: match npc.team == TeamId::PLAYER {
            true if npc.is_member() => pack(npc, &world.rules),
            true => format!("({}) {}", npc.membership.name(), pack(npc, &world.rules)),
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

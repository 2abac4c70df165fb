//! The owned answer to a [`ViewRequest`], which the screen draws.

use std::sync::Arc;

use super::board::Board;
use super::findings::Findings;
use super::lists::{ListCache, Lists};
use super::market::MarketShown;
use super::outlook::{Headline, Tally, Threat};
use super::overview::Overview;
use super::picture::Picture;
use super::place::TileInfo;
use super::preview::Preview;
use super::questions::QuestionShown;
use super::roster::{NpcRow, Roster, npcs_named};
use super::stores::Stock;
use super::token::Tokens;
use super::window::{ROWS, Window};
use super::{Due, Journal, Line, ObjectiveProgress, Pace, Profile, Status, StoryPage, Timeline, ViewRequest};
use crate::base::{Pos, Size, Tick};
use crate::inspect::{Audit, Blunder, RankedWorker};
use crate::rules::{KindId, Rules};
use crate::sim::Sim;
use crate::world::{GameResult, NpcId, Suggestion, TeamId};

const LOG_LINES: usize = 400;
const NEWS_LINES: usize = 16;

#[derive(Clone, Debug)]
pub struct Frame {
    /// What was asked for.
    pub view_request: ViewRequest,
    pub rules: Arc<Rules>,
    pub name: String,
    pub seed: u64,
    /// The tick that is shown.
    pub now: Tick,
    pub status: Status,

    pub map_size: Size,
    /// The middle of the colony.
    pub home: Option<Pos>,
    pub picture: Picture,
    pub threats: Arc<[Threat]>,
    pub tally: Option<Tally>,
    /// What is under the cursor.
    pub place: TileInfo,

    pub npcs: Arc<Roster>,
    /// The part of the roster that is in view.
    pub rows: Window<NpcRow>,
    pub selected: Option<Profile>,
    /// The tasks of the selected colonist's team.
    pub board: Arc<Board>,
    pub stocks: Vec<Stock>,
    pub headlines: Vec<Headline>,
    pub is_sheltering: bool,
    pub has_steward: bool,
    /// The steward leaves questions to the player.
    pub is_consulted: bool,

    /// What matters most now, and the most important first.
    pub news: Vec<Line>,
    /// Newest first.
    pub alerts: Vec<Line>,
    pub objective: Option<ObjectiveProgress>,
    /// The soonest first.
    pub due: Vec<Due>,
    pub suggestion: Option<Suggestion>,
    pub hint: Option<String>,
    /// The oldest first.
    pub questions: Vec<QuestionShown>,
    /// The markets that are open.
    pub markets: Vec<MarketShown>,
    pub result: Option<GameResult>,
    /// The colonist who has died last, if that was in the last few hours.
    pub just_died: Option<NpcId>,

    // The rest is there only if the request asks for it.
    /// What is under the mouse.
    pub pointed: Option<TileInfo>,
    pub preview: Option<Preview>,
    /// What cannot be built yet, and what each needs.
    pub locks: Vec<(KindId, String)>,
    pub overview: Option<Overview>,
    /// Newest first.
    pub log: Vec<Line>,
    pub story_page: Option<StoryPage>,
    pub lives: Option<super::LivesPage>,
    /// Newest first.
    pub blunders: Vec<Blunder>,
    /// Those whose names hold what the player is searching for.
    pub npcs_named: Vec<(NpcId, String)>,
    /// Who would do the work that the request asks about.
    pub workers: Vec<RankedWorker>,
}

/// Makes frames, and caches what is too slow to work out for each one.
#[derive(Default)]
pub struct Viewer {
    pub timeline: Timeline,
    pub findings: Findings,
    pub list_cache: ListCache,
    pub tokens: Tokens,
    /// The audit always follows the present, even while the past is shown.
    pub audit: Audit,
}

impl Viewer {
    pub fn frame(&mut self, sim: &Sim, journal: &Journal, asked: &ViewRequest, status: Status) -> Frame {
        let (scene, world) = (sim.scene(), sim.world());
        self.tokens.update(world);
        // In the past, whoever is selected may not have arrived yet.
        let selected = asked.selected.filter(|&id| world.state.npcs.get(id).is_some());
        let asked = &ViewRequest { selected, ..asked.clone() };
        let Lists { npcs, board, objective, due, suggestion, headlines, threats, tally } =
            self.list_cache.lists(sim, asked, status.pace != Pace::Paused);
        self.tokens.shows_sides = tally.is_some() && threats.iter().any(|it| !it.is_coming);
        let tokens = &self.tokens;
        let rows =
            npcs.ids.iter().skip(asked.first_colonist).take(ROWS).map(|&id| NpcRow::of(world, id, tokens));
        let colony = &world.state.teams[TeamId::PLAYER];
        let mut picture = Picture::take(scene, asked, tokens, journal);
        if status.pace == Pace::Running && status.speed.is_none() {
            picture.sky = picture.sky.held_at_noon(&world.rules);
        }
        let log =
            asked.log.into_iter().flat_map(|least| journal.lines().filter(move |line| line.tone >= least));
        Frame {
            view_request: asked.clone(),
            rules: Arc::clone(&world.rules),
            name: world.state.name.clone(),
            seed: world.state.seed,
            now: sim.now(),
            map_size: world.size(),
            home: world.centre_of(TeamId::PLAYER),
            threats,
            tally,
            place: TileInfo::of(scene, asked, &picture, &journal.causes, asked.cursor),
            rows: Window { first: asked.first_colonist, rows: rows.collect() },
            npcs,
            selected: selected.map(|id| {
                Profile::of(sim, id, asked, &status, &mut self.findings, self.timeline.chart(), tokens)
            }),
            board,
            stocks: Stock::all(world, asked.shows_stores.then_some(&journal.stocks)),
            headlines,
            is_sheltering: colony.is_sheltering,
            has_steward: colony.has_steward,
            is_consulted: colony.is_consulted,
            news: journal.headlines(sim.now(), NEWS_LINES),
            alerts: journal.alerts().cloned().collect(),
            objective,
            due,
            suggestion,
            hint: super::story_page::hint(world),
            markets: MarketShown::all(scene),
            questions: QuestionShown::all(scene),
            result: world.state.story.result.clone(),
            just_died: journal.just_died(world),
            pointed: asked.pointer.map(|at| TileInfo::of(scene, asked, &picture, &journal.causes, at)),
            preview: asked.draft.as_ref().map(|draft| Preview::of(scene, draft)),
            locks: world
                .rules
                .kinds
                .ids()
                .filter_map(|kind| Some((kind, scene.lock_on_building(TeamId::PLAYER, kind)?.to_owned())))
                .collect(),
            overview: asked.overview.map(|room| Overview::of(world, room, tokens)),
            log: log.take(LOG_LINES).cloned().collect(),
            lives: asked.lives.map(|topic| super::LivesPage::of(scene, topic, selected, tokens)),
            story_page: asked.shows_story.then(|| StoryPage::of(scene, &journal.causes)),
            blunders: self
                .audit
                .blunders
                .iter()
                .rev()
                .take(if asked.lists_blunders { LOG_LINES } else { 0 })
                .cloned()
                .collect(),
            npcs_named: asked.search.as_ref().map(|typed| npcs_named(world, typed)).unwrap_or_default(),
            workers: asked.question.as_ref().map(|question| sim.rank_workers(question)).unwrap_or_default(),
            picture,
            status,
        }
    }
}

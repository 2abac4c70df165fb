//! Everything that is so: the map, NPCs, objects, claims, tasks and beliefs, and the few operations
//! that keep them consistent.
//!
//! [`State`] is plain data, which clones, hashes and serialises. [`World`] adds the rules and
//! indexes that are derived from the state and can be rebuilt at any time without changing a result.

mod activity;
mod atlas;
mod belonging;
mod board;
mod bonds;
mod causes;
mod census;
mod chunk_belief;
mod claiming;
mod claims;
mod crowd;
mod danger;
mod deeds;
mod directing;
mod director;
mod discoveries;
mod ending;
mod event;
mod feelings;
mod flags;
mod footprint;
mod goods;
mod happenings;
mod index;
mod inventory;
mod knowledge;
mod land;
mod map_belief;
mod marking;
mod newcomer;
mod npc;
mod object;
mod object_changes;
mod order;
mod owning;
mod party;
mod pending;
mod relations;
mod renumber;
mod rooms;
mod roster;
mod rumour;
mod sites;
mod snapshot;
mod snapshot_deltas;
mod story;
mod team;
mod team_map;
mod throng;
mod validate;
mod walk;
mod work;

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use serde::Serialize;

pub use activity::{
    Activity, Binding, Burden, Demand, Ending, Failure, PlanStep, Reach, Spot, Stop, Target, TargetCandidate,
    Walk,
};
pub use atlas::Atlas;
pub use board::{Availability, Board, Facility, Post, Posting, Stage, Topic, Work, Workplace};
pub use chunk_belief::{ChunkBelief, Patch, Source};
pub use claims::{Claim, ClaimChanges, Claimed, Ledger, PendingStock, Subject};
pub use crowd::Crowd;
pub use deeds::{Account, Deed, Deeds};
pub use director::{Answer, Author, Directive, DirectorInfluence, Hook, Nudge, Occasion};
pub use event::{Change, Event, Trade};
pub use feelings::Feeling;
pub use flags::Flags;
pub use goods::{Cause, Holder};
pub use happenings::{Antecedent, Happening};
pub use index::{Index, IndexKey};
pub use inventory::Inventory;
pub use knowledge::{DangerReport, Knowledge, Sighting};
pub use map_belief::MapBelief;
pub use marking::Markable;
pub use npc::{Cooldown, Death, Errand, HeldMemory, Level, Npc, Origin, RateModifier};
pub use object::{Object, ScriptRun, Site};
pub use order::{Command, Leanings, MOST_TRADED, Order, Suggested, Suggestion};
pub use party::{Party, Scope};
pub use pending::{Covered, Delayed, Firing, OpenQuestion, Pending};
pub use relations::{Refusal, Relations};
pub use rooms::Room;
pub use roster::Roster;
pub use rumour::Rumour;
pub use snapshot::{Latest, SeenObject, Snapshot, Snapshots};
pub use snapshot_deltas::SnapshotDeltas;
pub use story::{
    ActiveIncident, ChronicleEntry, GameResult, PriceShift, Records, StoryState, UpcomingIncident,
};
pub use team::{Effort, Harvested, StockTarget, Team};
pub use team_map::TeamMap;
pub use throng::PEOPLE_NOTICED;
pub use work::{Mark, Priority, Waiting};

use crate::base::text::spaced;
use crate::base::{Grid, IdSet, Pages, Pos, Rect, Size, Table, Tick, define_id};
use crate::rules::{GoalId, ItemId, ObjectKind, Renumbering, Rules, TerrainId};

define_id! {
    DeedId: u32;
    NpcId: u32;
    ObjectId: u32;
    SnapshotId: u32;
    TeamId: u8;
}

impl TeamId {
    /// The team of a world's first NPC. The story is about it.
    pub const PLAYER: Self = Self(0);
}

/// All that a save keeps, and that the future depends on apart from the rules.
#[derive(Clone, Debug, Serialize)]
pub struct State {
    pub name: String,
    pub seed: u64,
    /// In a forecast, what is still to be decided after this tick goes by this seed.
    #[serde(skip)]
    pub other_future: Option<(Tick, u64)>,
    pub tick: Tick,
    pub terrain: Arc<Grid<TerrainId>>,
    /// Whether any of it has changed since the world began.
    pub is_terrain_changed: bool,
    pub npcs: Roster,
    /// Sites are objects too, and keep their id when finished.
    pub objects: Pages<ObjectId, Object>,
    pub teams: Table<TeamId, Team>,
    pub relations: Relations,
    pub claims: Ledger,
    pub snapshots: Snapshots,
    /// The scripts that are running, by object and offer.
    pub scripts: BTreeMap<(ObjectId, GoalId), ScriptRun>,
    /// When each harvested plant next grows an item back.
    pub growth: BTreeSet<(Tick, ObjectId)>,
    /// The world file's orders that are still to come, soonest first.
    pub script: VecDeque<(Tick, Command)>,
    /// How many of each item have appeared or vanished, by cause. It sums to what exists.
    pub accounts: BTreeMap<(ItemId, Cause), i64>,
    pub effort: Effort,
    /// First orders that the world file suggests to the player.
    pub suggestions: Vec<Suggestion>,
    pub story: StoryState,
    pub pending: Pending,
    pub deeds: Deeds,
    /// What the built-in director has yet to look at.
    pub occasions: Vec<(NpcId, Occasion)>,
}

impl State {
    /// The most that can be alive at one time.
    pub const MOST_NPCS: usize = 50_000;

    pub fn new(name: String, seed: u64, terrain: Grid<TerrainId>, teams: Table<TeamId, Team>) -> Self {
        Self {
            name,
            seed,
            other_future: None,
            tick: Tick(0),
            snapshots: Snapshots::new(terrain.size()),
            terrain: Arc::new(terrain),
            is_terrain_changed: false,
            npcs: Roster::default(),
            objects: Pages::default(),
            teams,
            relations: Relations::default(),
            claims: Ledger::default(),
            scripts: BTreeMap::new(),
            growth: BTreeSet::new(),
            script: VecDeque::new(),
            accounts: BTreeMap::new(),
            effort: Effort::default(),
            suggestions: Vec::new(),
            story: StoryState::new(seed),
            pending: Pending::new(seed),
            deeds: Deeds::default(),
            occasions: Vec::new(),
        }
    }

    /// Makes a state that was kept under other rules, or in a file, ready to run under `rules`.
    pub fn adopt(&mut self, numbers: &Renumbering, rules: &Rules) -> Result<(), String> {
        self.renumber(numbers)?;
        self.validate(rules)?;
        self.recompute(rules);
        Ok(())
    }

    /// Works out again the values that are only copied or summed from others.
    fn recompute(&mut self, rules: &Rules) {
        self.snapshots.resummarise();
        for npc in self.npcs.everyone_mut() {
            npc.levels.iter_mut().flatten().for_each(|level| level.calm = [0.0; 2]);
            npc.refresh(rules);
            npc.knowledge.map_belief.resummarise(&self.snapshots);
        }
        let maps = self.teams.values_mut().flat_map(|team| team.map.map_beliefs_mut());
        maps.for_each(|belief| belief.resummarise(&self.snapshots));
    }

    /// The seed for what is decided at a tick.
    pub fn seed_at(&self, tick: Tick) -> u64 {
        self.other_future.filter(|&(from, _)| tick > from).map_or(self.seed, |(_, seed)| seed)
    }

    /// Gives new dice to everyone, and to effects. The storyteller keeps its own.
    pub fn reroll(&mut self, seed: u64) {
        use crate::base::{Dice, Stream};
        self.pending.dice = Dice::new(seed, Stream::Effects);
        for (number, npc) in self.npcs.present_mut().iter_mut().enumerate() {
            npc.dice = Dice::new(seed, Stream::Npc(number));
        }
    }
}

/// A state, its rules, and the indexes that are derived from the two.
#[derive(Clone, Debug)]
pub struct World {
    pub rules: Arc<Rules>,
    pub state: State,
    pub index: Index,
    pub board: Board,
    /// What has happened since someone last took these.
    pub events: Vec<(Tick, Event)>,
    /// The tags that everyone has: those of the hour, the season and any incident.
    pub global_tags: IdSet,
    /// The share of their usual distance that NPCs can see.
    daylight: f32,
    pub last_frost: Option<Tick>,
    /// Where what blocks feet or sight, or has an aura, has changed, until navigation catches up.
    pub reshaped: Vec<Rect>,
    /// While an effect of an answer is being done, the happening that it follows from.
    pub current_answer: Option<u32>,
}

impl World {
    /// `post` says what work each object needs.
    pub fn new(rules: Arc<Rules>, mut state: State, post: Post) -> Self {
        state.claims.rebuild_index();
        let mut world = Self {
            index: Index::build(&rules, &state),
            board: Board::build(post, &state, &rules),
            rules,
            state,
            events: Vec::new(),
            global_tags: IdSet::NONE,
            daylight: 1.0,
            last_frost: None,
            reshaped: Vec::new(),
            current_answer: None,
        };
        world.update_global_tags();
        world
    }

    pub fn update_global_tags(&mut self) {
        let (rules, now) = (&self.rules, self.now());
        let season = rules.calendar.date(now).map_or(IdSet::NONE, |date| date.season.tags);
        self.last_frost = rules.calendar.last_frost(now);
        self.daylight =
            rules.times.iter().filter(|time| time.hours.include(now)).map(|time| time.sight).product();
        let global_tags = rules.time_tags(now) | season | self.state.story.tags(now, rules);
        if std::mem::replace(&mut self.global_tags, global_tags) != global_tags {
            self.state.npcs.present_mut().iter_mut().for_each(|npc| npc.is_settled = false);
        }
    }

    /// The team of this name, which is made if there is none and there is room.
    pub fn team_named(&mut self, name: &str) -> Option<TeamId> {
        let teams = &mut self.state.teams;
        teams.position(|team| team.name == name).or_else(|| {
            (teams.len() < <TeamId as crate::base::Id>::LIMIT).then(|| {
                self.index.add_team(&self.rules);
                teams.push(Team { name: name.to_owned(), ..Team::default() })
            })
        })
    }

    pub fn now(&self) -> Tick {
        self.state.tick
    }

    pub fn size(&self) -> Size {
        self.state.terrain.size()
    }

    pub fn npc(&self, id: NpcId) -> &Npc {
        &self.state.npcs[id]
    }

    pub fn npc_mut(&mut self, id: NpcId) -> &mut Npc {
        &mut self.state.npcs[id]
    }

    pub fn living(&self) -> impl Iterator<Item = (NpcId, &Npc)> {
        self.state.npcs.living()
    }

    /// Only what members do is counted.
    pub fn count_effort(&mut self, id: NpcId, count: impl FnOnce(&mut Effort)) {
        if self.npc(id).is_member() {
            count(&mut self.state.effort);
        }
    }

    /// Whether the player's team has cause to fear it.
    pub fn is_danger(&self, npc: &Npc) -> bool {
        self.state.relations.threat(TeamId::PLAYER, npc.kind, npc.team, &self.rules) > 0.0
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.state.objects.get(id)
    }

    pub fn object_at(&self, at: Pos) -> Option<(ObjectId, &Object)> {
        let id = self.index.occupant(at)?;
        Some((id, self.object(id)?))
    }

    /// Tenths of a tick to step onto a tile; `None` where no one can stand.
    pub fn footing(&self, at: Pos) -> Option<u8> {
        let cost = self.rules.terrains[*self.state.terrain.get(at)?].cost;
        self.solid_at(at).map_or(cost, |kind| kind.cost.or(cost).filter(|_| !kind.blocks))
    }

    pub fn is_opaque(&self, at: Pos) -> bool {
        self.rules.terrains[self.state.terrain[at]].opaque
            || self.solid_at(at).is_some_and(|kind| kind.opaque)
    }

    fn solid_at(&self, at: Pos) -> Option<&ObjectKind> {
        Some(&self.rules.kinds[self.object_at(at)?.1.solid_at(at, &self.rules)?.kind])
    }

    /// The name of the place, or of the person, that a target is: "bush at 3,4", "Bo".
    pub fn describe(&self, target: Target, rules: &Rules) -> String {
        match target {
            Target::None => String::new(),
            Target::Pack => "in the pack".to_owned(),
            Target::Object(spot) => format!("{} at {}", spaced(&rules.kinds[spot.kind].name), spot.area.at),
            Target::Npc(npc, _) => self.npc(npc).name.to_string(),
            Target::Tile(at) => format!("toward {at}"),
            Target::Edge(at) => {
                format!("{} at {at}", spaced(&self.rules.terrains[self.state.terrain[at]].name))
            }
        }
    }

    /// An NPC's own tags, and those of the whole world.
    pub fn tags_of(&self, npc: &Npc) -> IdSet {
        npc.tags | self.global_tags
    }

    pub fn sight_of(&self, npc: &Npc) -> i32 {
        ((self.rules.types[npc.kind].sight as f32 * self.daylight + 0.5) as i32)
            .clamp(2, crate::rules::LONGEST_SIGHT)
    }

    pub fn emit(&mut self, event: Event) {
        self.events.push((self.now(), event));
    }
}

//! Save format 2, as version 0.2 writes it.
//!
//! These types are frozen, and must never change. When the live state changes, the compiler points to the place in
//! [`convert`] that has to follow, and saves must then be written in a new format.

mod convert;

use std::collections::BTreeMap;

use serde::Deserialize;

use super::frozen::*;

type Inventory = Vec<(Id16, u32)>;
type Flags = Vec<(Id16, f32)>;
type Relations = BTreeMap<(Id8, Id8), Relation>;

/// A list of these is always empty.
#[derive(Deserialize)]
enum Nothing {}

frozen! {
    pub struct Moment { rules: String, tuning: Tuning, names: NameTables, state: State, atlas: Atlas }
    pub struct Past { checkpoints: Vec<(Moment, usize)>, log: Vec<(Tick, Command)> }

    /// Words of 64 bits, the lowest first.
    struct Bits(Vec<u64>);
    struct Dice([u64; 4]);
    /// A row for every id that has been issued. Many are empty, so those are kept small.
    struct Pages<T>(Vec<Option<Box<T>>>);
    /// What the live state shares between its copies.
    struct Shared<T>(T);
    struct MapBelief { chunks: Vec<Nothing> }

    struct NameTables {
        types: Vec<String>, gauges: Vec<String>, traits: Vec<String>, conditions: Vec<String>,
        ages: Vec<String>, roles: Vec<String>, memories: Vec<String>, bonds: Vec<String>, deeds: Vec<String>,
        marks: Vec<String>, zones: Vec<String>, flags: Vec<String>, reactions: Vec<String>,
        questions: Vec<String>, goals: Vec<String>, recipes: Vec<String>, items: Vec<String>,
        goods: Vec<String>, kinds: Vec<String>, terrains: Vec<String>, tags: Vec<String>, axes: Vec<String>,
        actions: Vec<String>, facts: Vec<String>,
    }
    struct State {
        name: String, seed: u64, tick: Tick, terrain: Shared<Grid<Id16>>, is_terrain_changed: bool,
        npcs: Vec<Npc>, objects: Pages<Object>, teams: Vec<Team>, relations: Relations, claims: Ledger,
        snapshots: Snapshots, scripts: BTreeMap<(Id32, Id16), ScriptRun>, growth: Vec<(Tick, Id32)>,
        script: Vec<(Tick, Command)>, accounts: BTreeMap<(Id16, Cause), i64>, effort: Effort,
        suggestions: Vec<Suggestion>, story: StoryState, pending: Pending, deeds: Deeds,
        occasions: Vec<(Id32, Occasion)>,
    }
    struct Effort {
        decisions: u64, routes: u64, started: u64, failed: u64, dropped: u64, idle_ticks: u64,
        walking_ticks: u64, working_ticks: u64, living_ticks: u64,
    }
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Cause {
        Placed, Regrown, Crafted, Consumed, Built, Dismantled, Removed, Spoiled, Withered, Dropped, CarriedOff,
        Gained, Forfeited, Traded, Lost,
    }
    enum Relation { Friendly, Neutral, Hostile }

    // NPCs.
    struct Npc {
        name: String, backstory: String, kind: Id16, age: Id16, aged: Tick, team: Id8, membership: Membership,
        at: Pos, home: Pos, errand: Option<Errand>, bound_for: Option<Pos>, death: Option<Death>,
        marks: Vec<Mark>, flags: Flags, roles: Vec<(Id16, Priority)>, traits: Vec<(Id16, f32)>,
        conditions: Bits, personality: Vec<f32>, incentives: Vec<(Id16, f32)>,
        own_choice: Option<Box<OwnChoice>>, director: DirectorInfluence, memories: Vec<HeldMemory>,
        bonds: Vec<(Id32, Id16)>, fulfilled: Vec<Id16>, facts: Bits, levels: Vec<Option<Level>>,
        rate_modifiers: Vec<RateModifier>, situation: Bits, tags: Bits, speed: f32, pack: Inventory,
        belongings: Inventory, capacity: u32, knowledge: Knowledge, activity: Option<Activity>, wake: Tick,
        decided: Option<Tick>, cooldowns: Vec<Cooldown>, steered: bool, bark: Option<(Tick, String)>, dice: Dice,
    }
    enum Membership { Member, Animal, Guest, Prisoner, Visitor, Wild }
    struct Errand { at: Pos, until: Tick }
    struct Death { tick: Tick, cause: Option<String> }
    struct Level { value: f32, rate: f32, empty_for: u32 }
    struct RateModifier { origin: Origin, on: Id16, rate: f32 }
    enum Origin { Age(Id16), Trait(Id16), Condition(Id16), Use(Id16) }
    struct HeldMemory { of: Option<Id32>, memory: Id16, date: Tick }
    struct Cooldown { goal: Id16, at: Option<Pos>, of: Option<Id32>, failure: Option<Failure>, until: Tick }
    enum Failure {
        NoRoute, Gone, Empty, NotCarried, NoRoom, NothingFound, Unavailable, NoTarget, Dangerous, Cornered,
        Watched,
    }
    struct OwnChoice {
        method: Option<Method>, preference: Option<f32>, incentive: Option<f32>, opinion: Option<f32>,
    }
    enum Method { Best, Weighted, Top, Percentile, Softmax }

    // The director.
    struct DirectorInfluence {
        nudges: Vec<Nudge>, given_axes: Vec<String>, cued: Vec<(String, Option<Id32>, Tick)>,
    }
    struct Nudge {
        directive: Directive<Id16, Id32>, hook: Hook, author: Author, reason: String, since: Tick,
        until: Option<Tick>,
    }
    struct Answer {
        npc: String, hook: Hook, since: Tick, reason: String, directives: Vec<Directive<String, String>>,
    }
    enum Hook { Backstory, Reflection, Offers, Bias, Choice, Plan }
    enum Author { BuiltIn, Model }
    enum Occasion { Arrived, Remembered(Id16, Option<Id32>), Became(Id16) }

    // Activities and claims.
    struct Activity {
        goal: Id16, aim: TargetCandidate, plan: Vec<PlanStep>, plan_step: usize, step: usize, started: Tick,
        best_in_draw: f32, replans: u8, detours: u32, walk: Option<Walk>, worked: u32, effort: f32,
        using: bool, hailed: Option<(Id32, Tick)>, burden: Option<Box<Burden>>, passenger: Option<Id32>,
    }
    struct TargetCandidate {
        target: Target, source: Option<Spot>, destination: Option<Spot>, item: Option<Id16>, count: u32,
        recipe: Option<Id16>, demand: Demand, priority: Priority, work: u32, crowding: f32, shortfall: f32,
        staleness: u32,
    }
    enum Target { None, Pack, Object(Spot), Npc(Id32, Pos), Tile(Pos), Edge(Pos) }
    enum Demand { None, Site(Id16), Stock(Id16), Mark }
    struct Spot { object: Id32, kind: Id16, area: Rect, facing: Facing }
    struct PlanStep { action: Option<Id16>, binding: Binding }
    struct Binding {
        target: Target, item: Option<Id16>, count: u32, slot: Option<u8>, sources: Vec<Stop>,
        destinations: Vec<Stop>,
    }
    struct Stop { spot: Spot, count: u32 }
    struct Walk { to: Reach, steps: Vec<u8>, stride: u32 }
    enum Reach { Onto(Pos), Beside(Rect) }
    struct Burden { kind: Id16, team: Option<Id8>, flags: Flags, remains_of: Option<Id32> }
    struct Ledger { held: Vec<Vec<Claim>> }
    struct Claim { holder: Id32, team: Id8, what: Claimed, count: u32 }
    enum Claimed {
        Take(Id32, Id16), Deliver(Id32, Id16), Gain(Id16), Spend(Id16), UseUp(Id16), Slot(Id32, Id16, u8),
        Work(Id32), Attend(Id32, Id16), Explore(Chunk), Tile(Pos), Marked(Id32),
    }

    // Beliefs. Those about the map are in the atlas, and the state has only their empty places.
    struct Knowledge {
        map_belief: MapBelief, people: Vec<Sighting>, danger_reports: Vec<DangerReport>, rumours: Vec<Rumour>,
        last_news: Vec<(Id32, Tick)>, stranger: Option<Tick>, unbounded: bool, looked: Option<(Tick, Pos)>,
        recent_talks: Vec<(Id32, Tick)>, unfound: Vec<(Id16, Tick)>, mapped: Option<Tick>,
    }
    struct Sighting {
        npc: Id32, kind: Id16, team: Id8, at: Pos, tags: Bits, goal: Option<Id16>, moving: bool, date: Tick,
        source: Source,
    }
    struct DangerReport {
        npc: Id32, kind: Id16, at: Pos, date: Tick, source: Source, is_over: bool, is_leaving: bool,
    }
    struct Rumour {
        deed: Id32, kind: Id16, doer: Id32, other: Option<Id32>, date: Tick, source: Option<Id32>,
        credence: f32, is_tried: bool, is_own_lie: bool,
    }
    enum Source { Seen, Told(Id32), TeamMap, Start }
    struct Snapshots { stored: Vec<Nothing>, things: Pages<SeenObject>, latest: Grid<Latest> }
    struct Latest { snapshot: Option<Id32>, changed: Bits }
    struct SeenObject {
        object: Id32, kind: Id16, at: Pos, facing: Facing, team: Option<Id8>, #[serde(default)] is_site: bool,
        #[serde(default)] holds: Inventory, #[serde(default)] flags: Flags,
    }
    struct Atlas {
        known: Vec<u32>, chunks: Vec<Chunk>, hearsay: Vec<u32>, lists: Vec<u32>, lengths: Vec<u32>,
        snapshots: Vec<Id32>, dates: Vec<Tick>, sources: Vec<u32>, shapes: Vec<u32>, edges: Vec<Bits>,
        deltas: SnapshotDeltas,
    }
    struct SnapshotDeltas {
        bases: Vec<Option<u32>>, lengths: Vec<u16>, tiles: Vec<u8>, things: Vec<Option<Id32>>,
    }

    // Objects and teams.
    struct Object {
        kind: Id16, at: Pos, facing: Facing, team: Option<Id8>, owner: Option<Id32>, holds: Inventory,
        site: Option<Box<Site>>, accepts: Option<Box<Bits>>, since: Tick, remains_of: Option<Id32>,
        #[serde(default)] marks: Vec<Mark>, #[serde(default)] drawn: f32, #[serde(default)] damage: f32,
        #[serde(default)] flags: Flags, #[serde(default)] writings: Vec<Id16>,
    }
    struct Site {
        work_done: u32, priority: Priority, begun: bool, waiting: Option<Waiting>, standing: Vec<Object>,
    }
    struct Mark { team: Id8, kind: MarkKind, priority: Priority, waiting: Option<Waiting> }
    enum MarkKind { Chop, Mine, Forage, Dismantle, Defined(Id16) }
    enum MarkedOn { Object, Npc, Area }
    struct ScriptRun { phase: u8, since: Tick, users: u32 }
    enum Priority { High, Normal, Low }
    enum Waiting {
        Unreachable, NoSource(Id16), Growing(Id16), NoWorker(TaskKind), NoJob(Id16), NoWorkplace(Id16),
        Locked(Id16, u8), NoOneToWorkWith(Id16), NoKnower(Id16, Id16), TooBulky, Unseen, InAPack(Id16),
        ForSite(Pos), VitalResource(Id16), LastSource(Id16), ShutsIn(Id16),
    }
    enum TaskKind { Gather, Haul, Build, Craft, Tidy, Unload, Dismantle, Salvage, Marked, Supply }
    struct Team {
        name: String, targets: Vec<StockTarget>, marked_tiles: BTreeMap<Pos, Mark>,
        zones: Shared<BTreeMap<Pos, Id16>>, flags: Flags, map: Vec<MapBelief>, harvests: Pages<Harvested>,
        review_at: Tick, reviewing: Option<Chunk>, has_orders: bool, new_work: Vec<Pos>,
        alerted: Vec<(String, Tick)>, is_sheltering: bool, has_steward: bool, is_consulted: bool, deaths: u32,
        spoilt: Vec<(Id16, f32)>, worn: Vec<(Id16, f32)>,
    }
    struct StockTarget { goods: Id16, count: u32, priority: Priority, waiting: Option<Waiting>, was_met: bool }
    struct Harvested { date: Tick, left: u32 }

    // Effects that are still to come.
    struct Pending {
        dice: Dice, firings: Vec<Firing>, delayed: Vec<Delayed>, covered: Vec<Covered>,
        questions: Vec<OpenQuestion>, brought: Vec<Id32>, offered: Vec<Id16>,
    }
    struct Firing { reaction: Id16, scope: Scope }
    struct Delayed { due: Tick, effect: String, scope: Scope }
    struct Covered { due: Tick, at: Pos, was: Id16, made: Id16 }
    struct OpenQuestion { question: Id16, until: Tick, scope: Scope, offered: Vec<Id16> }
    struct Scope {
        doer: Party, target: Option<Party>, team: Option<Id8>, made: Option<Party>, deed: Option<Id32>,
        is_answer: bool, follows: Option<u32>,
    }
    enum Party { Npc(Id32), Object(Spot), Tile(Pos), Team(Id8) }

    // The story.
    struct StoryState {
        dice: Dice, next_draw: Option<Tick>, coming: Vec<UpcomingIncident>, happened: Vec<(String, Tick)>,
        under_way: Vec<ActiveIncident>, met: Vec<(String, Tick)>, result: Option<GameResult>,
        chronicle: Vec<ChronicleEntry>, records: Records, happenings: Shared<Vec<Happening>>,
        demand: Vec<PriceShift>, worn_lines: Vec<(u64, Tick)>,
    }
    struct UpcomingIncident { incident: String, due: Tick, from: Pos }
    struct ActiveIncident { incident: String, until: Tick, visitors: Vec<Id32>, carried_off: Inventory }
    struct PriceShift { market: String, item: String, doublings: f32, tick: Tick }
    struct GameResult { outcome: Outcome, tick: Tick, text: String }
    enum Outcome { Won, Lost }
    struct ChronicleEntry { tick: Tick, text: String, is_major: bool }
    struct Records { every: u32, taken: u32, series: Vec<(String, Vec<f32>)> }
    struct Happening {
        number: u32, tick: Tick, at: Pos, milestone: Milestone, of: String, npc: Id32, other: Option<Id32>,
        times: u32, answer: Option<String>, cause: Option<Antecedent>,
    }
    struct Antecedent { happening: u32, teller: Option<Id32>, grown_into: Option<String> }
    enum Milestone {
        Arrived, Born, Grew, Became, Bonded, Unbonded, Remembered, Did, Invented, Accused, Convicted, Cleared,
        Answered, Discovered, Taught, Aspired, Achieved, Left, Died, Found, Buried,
    }
    struct Deeds { issued: u32, kept: BTreeMap<Id32, Shared<Deed>>, unburied: Vec<Id32> }
    struct Deed {
        kind: Id16, doer: Id32, other: Option<Id32>, tick: Tick, at: Pos, inventor: Option<Id32>,
        alibis: Vec<Id32>, remains: Option<Id32>, accounts: Vec<Account>,
    }
    struct Account { npc: Id32, from: Option<Id32>, kind: Id16, tick: Tick, at: Pos }
    struct Suggestion { text: String, order: Suggested }
    enum Suggested { Build(Id16), Stock(Id16) }

    // Orders.
    struct Command { order: Order, team: Option<String> }
    struct Leanings { personality: Vec<(String, f32)>, incentives: Vec<(String, f32)>, choice: OwnChoice }
    enum Order {
        Build { kind: String, at: Pos, to: Pos, facing: Facing, filled: bool },
        Cancel { at: Pos, to: Pos, on: Option<MarkedOn> },
        Mark { mark: String, at: Pos, to: Pos },
        Zone { zone: Option<String>, at: Pos, to: Pos },
        Prioritise { at: Pos, to: Pos, on: Option<MarkedOn>, priority: Priority },
        Stock { item: String, count: u32, priority: Option<Priority> },
        Filter { at: Pos, accepts: Option<Vec<String>> },
        Assign { at: Pos, npc: Option<String> },
        Role { npc: String, role: String, priority: Option<Priority> },
        Shelter(bool),
        Steward(bool),
        Consult,
        Relation { with: String, relation: Relation },
        Incident(String),
        Answer { question: String, option: String },
        Trade { market: String, item: String, count: i32 },
        Steer { npc: String },
        Release { npc: String },
        Pursue { npc: String, goal: String, at: Option<Pos>, item: Option<String> },
        Place { kind: String, at: Pos, facing: Facing },
        Kill { npc: String },
        Remove { at: Pos },
        Set { npc: String, levels: Vec<(String, f32)>, traits: Vec<(String, f32)>, leanings: Leanings },
        Achieve(String),
        Direct(Answer),
        Tune(Tuning),
        Reload(String),
    }
}

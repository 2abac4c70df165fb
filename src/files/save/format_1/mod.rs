//! Save format 1, as the first release wrote it.
//!
//! These types are frozen: they use nothing that can change, and must never change themselves. When
//! the live state changes, the compiler points to the place in [`convert`] that has to follow.

mod convert;

use std::collections::BTreeMap;

use super::frozen::*;

type Inventory = Vec<(Id8, u32)>;

frozen! {
    pub struct Moment {
        rules: String, tuning: Tuning, names: NameTables, state: State,
    }
    struct NameTables {
        types: Vec<String>, gauges: Vec<String>, traits: Vec<String>, conditions: Vec<String>,
        ages: Vec<String>, roles: Vec<String>, memories: Vec<String>, bonds: Vec<String>,
        goals: Vec<String>, recipes: Vec<String>, items: Vec<String>, goods: Vec<String>,
        kinds: Vec<String>, terrains: Vec<String>, tags: Vec<String>, axes: Vec<String>,
        actions: Vec<String>, facts: Vec<String>,
    }
    struct State {
        name: String, seed: u64, tick: Tick, terrain: Grid<Id8>, npcs: Vec<Npc>, objects: Pages<Object>,
        teams: Vec<Team>, claims: Ledger, snapshots: Snapshots, sessions: BTreeMap<(Id32, Id16), Session>,
        growth: Vec<(Tick, Id32)>, script: Vec<(Tick, Command)>, accounts: BTreeMap<(Id8, Cause), i64>,
        effort: Effort, suggestions: Vec<Suggestion>, saga: Saga, occasions: Vec<(Id32, Occasion)>,
    }
    struct Effort {
        decisions: u64, routes: u64, started: u64, failed: u64, dropped: u64,
        idle_ticks: u64, walking_ticks: u64, working_ticks: u64, living_ticks: u64,
    }
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    enum Cause {
        Placed, Regrown, Crafted, Consumed, Built, Dismantled, Removed, Spoiled, Withered, Dropped,
        CarriedOff, Lost,
    }

    // Building blocks.
    struct Bits([u64; 4]);
    struct Dice { s: [u64; 4] }
    /// Each page that is there has 16 rows.
    struct Pages<T> { pages: Vec<Option<Vec<Option<T>>>>, issued: usize }

    // NPCs.
    struct Npc {
        name: String, backstory: String, kind: Id8, age: Id8, aged: Tick, team: Id8, at: Pos, home: Pos,
        errand: Option<Errand>, death: Option<Death>, roles: Vec<(Id8, Priority)>, traits: Vec<(Id8, f32)>,
        conditions: Bits, personality: Vec<f32>, incentives: Vec<(Id16, f32)>, direction: Direction,
        memories: Vec<Recollection>, bonds: Vec<(Id32, Id8)>, facts: u128, levels: Vec<Option<Level>>,
        influences: Vec<Influence>, setting: Bits, tags: Bits, speed: f32, pack: Inventory, capacity: u32,
        knowledge: Knowledge, activity: Option<Activity>, wake: Tick, decided: Option<Tick>,
        shunned: Vec<Shunned>, steered: bool, bark: Option<(Tick, String)>, dice: Dice,
    }
    struct Errand { at: Pos, until: Tick }
    struct Death { tick: Tick, cause: Option<String> }
    struct Level { value: f32, rate: f32, empty_for: u32 }
    struct Influence { origin: Origin, on: Id8, rate: f32 }
    enum Origin { Age(Id8), Trait(Id8), Condition(Id8), Use(Id16) }
    struct Recollection { of: Option<Id32>, memory: Id8, date: Tick }
    struct Shunned { goal: Id16, at: Option<Pos>, failure: Option<Failure>, until: Tick }
    enum Failure { NoRoute, Gone, Empty, NotCarried, NoRoom, NothingFound, Unavailable, NoTarget }

    // The director.
    struct Direction { nudges: Vec<Nudge>, given_axes: Vec<String>, cued: Vec<(String, Option<Id32>, Tick)> }
    struct Nudge {
        directive: Directive<Id16, Id32>, hook: Hook, author: Author, reason: String, since: Tick,
        until: Option<Tick>,
    }
    enum Hook { Backstory, Reflection, Offers, Bias, Choice, Plan }
    enum Author { BuiltIn, Model }
    enum Occasion { Arrived, Remembered(Id8, Option<Id32>), Became(Id8) }

    // Activities and claims.
    struct Activity {
        goal: Id16, lead: Lead, legs: Vec<Leg>, leg: usize, step: usize, started: Tick, bar: f32, replans: u8,
        detours: u32, walk: Option<Walk>, worked: u32, effort: f32, using: bool,
    }
    struct Lead {
        target: Target, source: Option<Spot>, destination: Option<Spot>, item: Option<Id8>, count: u32,
        recipe: Option<Id16>, demand: Demand, priority: Priority, work: u32, crowding: f32, shortfall: f32,
        staleness: u32,
    }
    enum Target { None, Pack, Object(Spot), Npc(Id32, Pos), Tile(Pos), Edge(Pos) }
    enum Demand { None, Site(Id16), Stock(Id16), Mark }
    struct Spot { object: Id32, kind: Id16, area: Rect, facing: Facing }
    struct Leg { action: Option<Id16>, binding: Binding }
    struct Binding {
        target: Target, item: Option<Id8>, count: u32, slot: Option<u8>, sources: Vec<Stop>,
        destinations: Vec<Stop>,
    }
    struct Stop { spot: Spot, count: u32 }
    struct Walk { to: Reach, steps: Vec<u8>, stride: u32 }
    enum Reach { Onto(Pos), Beside(Rect) }
    struct Ledger { held: Vec<Vec<Claim>> }
    struct Claim { holder: Id32, team: Id8, what: Claimed, count: u32 }
    enum Claimed {
        Take(Id32, Id8), Deliver(Id32, Id8), Gain(Id8), Spend(Id8), Slot(Id32, Id16, u8), Work(Id32),
        Attend(Id32, Id16), Explore(Chunk),
    }

    // Beliefs.
    struct Knowledge {
        atlas: Atlas, people: Vec<Sighting>, stranger: Option<Tick>, unbounded: bool,
        looked: Option<(Tick, Pos)>, confidants: Vec<(Id32, Tick)>, barren: Vec<(Id16, Tick)>,
        mapped: Option<Tick>,
    }
    struct Sighting {
        npc: Id32, kind: Id8, team: Id8, at: Pos, tags: Bits, goal: Option<Id16>, moving: bool, date: Tick,
        source: Source,
    }
    enum Source { Seen, Told(Id32), TeamMap, Start }
    struct Atlas { sheets: Vec<Sheet> }
    struct Sheet { chunk: Chunk, hearsay: Option<Source>, patches: Box<[Patch]> }
    struct Patch { snapshot: Id32, tiles: Bits, date: Tick, source: Source }
    struct Snapshots { stored: Pages<Snapshot>, things: Pages<Thing>, latest: Grid<Latest> }
    struct Snapshot { entries: Box<[(u8, Id32)]> }
    struct Latest { snapshot: Option<Id32>, changed: Bits }
    struct Thing {
        object: Id32, kind: Id16, at: Pos, facing: Facing, team: Option<Id8>, is_site: bool, holds: Inventory,
    }

    // Objects and teams.
    struct Object {
        kind: Id16, at: Pos, facing: Facing, team: Option<Id8>, holds: Inventory, site: Option<Site>,
        accepts: Option<Box<Bits>>, marks: Vec<Mark>, drawn: f32,
    }
    struct Site { work_done: u32, priority: Priority, begun: bool, waiting: Option<Waiting> }
    struct Mark { team: Id8, kind: MarkKind, priority: Priority, waiting: Option<Waiting> }
    enum MarkKind { Chop, Mine, Forage, Dismantle }
    struct Session { phase: u8, since: Tick, users: u32 }
    enum Priority { High, Normal, Low }
    enum Waiting {
        Unreachable, NoSource(Id16), Growing(Id16), NoWorker(TaskKind), NoJob(Id8), NoWorkplace(Id16),
        TooBulky, InAPack(Id16), ForSite(Pos), Lifeline(Id8), LastSource(Id8),
    }
    enum TaskKind { Gather, Haul, Build, Craft, Tidy, Unload, Dismantle }
    struct Team {
        name: String, targets: Vec<StockTarget>, map: Vec<Atlas>, harvests: Pages<Harvested>, review_at: Tick,
        reviewing: Option<Chunk>, has_orders: bool, new_work: Vec<Pos>, alerted: Vec<(String, Tick)>,
        is_sheltering: bool, has_steward: bool, spoilt: Vec<(Id8, f32)>, worn: Vec<(Id8, f32)>,
    }
    struct StockTarget { goods: Id16, count: u32, priority: Priority, waiting: Option<Waiting> }
    struct Harvested { date: Tick, left: u32 }

    // The story.
    struct Saga {
        dice: Dice, next_draw: Option<Tick>, coming: Vec<Omen>, happened: Vec<(String, Tick)>,
        under_way: Vec<Episode>, met: Vec<(String, Tick)>, verdict: Option<Verdict>, chronicle: Vec<Passage>,
        records: Records,
    }
    struct Omen { incident: String, due: Tick, from: Pos }
    struct Episode { incident: String, until: Tick, visitors: Vec<Id32> }
    struct Verdict { outcome: Outcome, tick: Tick, text: String }
    enum Outcome { Won, Lost }
    struct Passage { tick: Tick, text: String, is_major: bool }
    struct Records { every: u32, taken: u32, series: Vec<(String, Vec<f32>)> }
    struct Suggestion { text: String, order: Suggested }
    enum Suggested { Build(Id16), Stock(Id16) }

    // The world file's orders that are still to come. Only those that a file can give are ever here.
    struct Command { team: Option<String>, order: Order }
    enum Order {
        Build { kind: String, at: Pos, to: Pos, facing: Facing, filled: bool },
        Cancel { at: Pos, to: Pos },
        Mark { mark: MarkKind, at: Pos, to: Pos },
        Prioritise { at: Pos, to: Pos, priority: Priority },
        Stock { item: String, count: u32, priority: Option<Priority> },
        Filter { at: Pos, accepts: Option<Vec<String>> },
        Role { npc: String, role: String, priority: Option<Priority> },
        Shelter(bool),
        Steward(bool),
        Incident(String),
        Steer { npc: String },
        Release { npc: String },
        Pursue { npc: String, goal: String, at: Option<Pos>, item: Option<String> },
        Place { kind: String, at: Pos, facing: Facing },
        Kill { npc: String },
        Remove { at: Pos },
        Set { npc: String, levels: Vec<(String, f32)>, traits: Vec<(String, f32)> },
    }
}

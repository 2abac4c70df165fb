//! From the types of format 1 to the live state.
//!
//! Each old value is taken apart in full, so leaving a field behind does not compile. Old values are
//! used up as the new ones are made, so the two states are never both whole in memory. Nothing is
//! checked here: the result is validated as any save is.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use smallvec::SmallVec;
use thin_vec::ThinVec;

use super as old;
use crate::base::*;
use crate::files::save::Moment;
use crate::rules::{MarkKind, Membership, NameTables, Outcome, TaskKind, Tuning};
use crate::world::Flags;
use crate::world::*;

trait Upgrade<New> {
    fn upgrade(self) -> New;
}

impl From<old::Moment> for Moment {
    fn from(old::Moment { rules, tuning, names, state }: old::Moment) -> Self {
        Self {
            rules: rules.into(),
            tuning: Tuning::from(tuning),
            names: names.upgrade(),
            state: state.upgrade(),
            atlas: None,
        }
    }
}

/// Conversions that are written out.
macro_rules! conversions {
    ($($old:ty => $new:ty: |$value:pat_param| $conversion:expr;)+) => {$(
        impl Upgrade<$new> for $old {
            fn upgrade(self) -> $new {
                let $value = self;
                $conversion
            }
        }
    )+};
}

macro_rules! unchanged {
    ($($type:ty),+) => { conversions! { $($type => $type: |value| value;)+ } };
}

/// Structs that convert field by field. `old as new` renames a field, and `+ { … }` gives values to
/// the fields that format 1 lacks.
macro_rules! structs {
    ($($old:ident => $new:ident { $($field:ident $(as $renamed:ident)?),+ } $(+ { $($added:ident: $value:expr),+ })?)+) => {$(
        impl Upgrade<$new> for old::$old {
            fn upgrade(self) -> $new {
                let old::$old { $($field),+ } = self;
                $($(let $renamed = $field;)?)+
                structs!(@build $new [$([$($renamed)? $field])+] $($($added: $value),+)?)
            }
        }
    )+};
    (@build $new:ident [$([$field:ident $($was:ident)?])+] $($added:ident: $value:expr),*) => {
        $new { $($field: $field.upgrade(),)+ $($added: $value),* }
    };
}

/// Enums that convert variant by variant. `Old as New` renames one.
macro_rules! enums {
    ($($old:ident => $new:ident { $($variant:ident $(as $renamed:ident)? $(($($part:ident),+))?),+ })+) => {$(
        impl Upgrade<$new> for old::$old {
            fn upgrade(self) -> $new {
                match self {
                    $(old::$old::$variant $(($($part),+))? => {
                        enums!(@build $new [$($renamed)? $variant] $($($part)+)?)
                    })+
                }
            }
        }
    )+};
    (@build $new:ident [$variant:ident $($was:ident)?] $($($part:ident)+)?) => {
        $new::$variant $(($($part.upgrade()),+))?
    };
}

macro_rules! lists {
    ($($list:ty $(where $($bound:ident: $of:path),+)?;)+) => {$(
        impl<Old: Upgrade<New>, New> Upgrade<$list> for Vec<Old> $(where $($bound: $of),+)? {
            fn upgrade(self) -> $list {
                self.into_iter().map(Upgrade::upgrade).collect()
            }
        }
    )+};
}

unchanged!(bool, u8, u32, u64, usize, i32, i64, f32, String);

lists! { Vec<New>; ThinVec<New>; VecDeque<New>; BTreeSet<New> where New: Ord; }

impl<Old: Upgrade<New>, New, const INLINE: usize> Upgrade<SmallVec<[New; INLINE]>> for Vec<Old>
where
    [New; INLINE]: smallvec::Array<Item = New>,
{
    fn upgrade(self) -> SmallVec<[New; INLINE]> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl Upgrade<Roster> for Vec<old::Npc> {
    fn upgrade(self) -> Roster {
        self.into_iter().map(Upgrade::<Npc>::upgrade).collect()
    }
}

impl<Old: Upgrade<New>, New, I> Upgrade<Table<I, New>> for Vec<Old> {
    fn upgrade(self) -> Table<I, New> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Option<New>> for Option<Old> {
    fn upgrade(self) -> Option<New> {
        self.map(Upgrade::upgrade)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Box<New>> for Box<Old> {
    fn upgrade(self) -> Box<New> {
        Box::new((*self).upgrade())
    }
}

impl<A: Upgrade<X>, B: Upgrade<Y>, X, Y> Upgrade<(X, Y)> for (A, B) {
    fn upgrade(self) -> (X, Y) {
        (self.0.upgrade(), self.1.upgrade())
    }
}

impl<A: Upgrade<X>, B: Upgrade<Y>, C: Upgrade<Z>, X, Y, Z> Upgrade<(X, Y, Z)> for (A, B, C) {
    fn upgrade(self) -> (X, Y, Z) {
        (self.0.upgrade(), self.1.upgrade(), self.2.upgrade())
    }
}

impl<K: Upgrade<X>, V: Upgrade<Y>, X: Ord, Y> Upgrade<BTreeMap<X, Y>> for BTreeMap<K, V> {
    fn upgrade(self) -> BTreeMap<X, Y> {
        self.into_iter().map(Upgrade::upgrade).collect()
    }
}

impl<Width: Into<u32>, I: Id> Upgrade<I> for old::Index<Width> {
    fn upgrade(self) -> I {
        I::from_index(self.0.into() as usize)
    }
}

impl<Old: Upgrade<New>, New> Upgrade<Grid<New>> for old::Grid<Old> {
    fn upgrade(self) -> Grid<New> {
        Grid::from_cells(self.size.upgrade(), self.cells.upgrade())
    }
}

impl<Old: Upgrade<New>, New: Clone, I: Id> Upgrade<Pages<I, New>> for old::Pages<Old> {
    fn upgrade(self) -> Pages<I, New> {
        const PAGE: usize = 16;
        let old::Pages { pages, issued } = self;
        let issued = issued.min(pages.len() * PAGE);
        let rows = pages.into_iter().enumerate().flat_map(|(page, rows)| {
            let lines = rows.into_iter().flatten().take(PAGE).enumerate();
            lines.filter_map(move |(line, row)| Some((I::from_index(page * PAGE + line), row?.upgrade())))
        });
        Pages::from_rows(rows, issued)
    }
}

conversions! {
    String => Arc<str>: |text| text.into();
    old::Tick => Tick: |old::Tick(tick)| Tick(tick);
    old::Pos => Pos: |old::Pos(x, y)| Pos::new(x, y);
    old::Chunk => Chunk: |old::Chunk(column, row)| Chunk::from((column, row));
    old::Bits => Bits: |old::Bits(words)| Bits::from_words(&words);
    old::Bits => IdSet: |old::Bits(words)| IdSet::from_words(&words);
    u128 => Bits: |facts| Bits::from_words(&[facts as u64, (facts >> 64) as u64]);
    old::Dice => Dice: |old::Dice { s }| Dice::from_state(s);
    old::Grid<old::Id8> => Arc<Grid<crate::rules::TerrainId>>: |terrain| Arc::new(terrain.upgrade());
    old::Inventory => Inventory: |items| items.into_iter().map(Upgrade::upgrade).collect();
    old::Ledger => Ledger: |old::Ledger { held }| Ledger::from_held(held.upgrade());
    Vec<old::Atlas> => TeamMap: |rows| TeamMap::from_rows(rows.upgrade());
    old::Atlas => MapBelief: |old::Atlas { sheets }| MapBelief::from_chunks(sheets.upgrade());
    old::Sheet => ChunkBelief: |old::Sheet { chunk, hearsay, patches }| {
        ChunkBelief::from_parts(chunk.upgrade(), hearsay.upgrade(), patches.into_iter().map(Upgrade::upgrade).collect())
    };
    old::Patch => Patch: |old::Patch { snapshot, tiles, date, source }| {
        Patch::from_parts(snapshot.upgrade(), tiles.upgrade(), date.upgrade(), source.upgrade())
    };
    old::Site => Box<Site>: |site| Box::new(site.upgrade());
    old::Snapshot => Snapshot: |old::Snapshot { entries }| Vec::from_iter(entries.into_iter().map(Upgrade::upgrade)).into();
    old::Snapshots => Snapshots: |old::Snapshots { stored, things, latest }| {
        Snapshots::from_parts(stored.upgrade(), things.upgrade(), latest.upgrade())
    };
    old::Directive<old::Id16, old::Id32> => Directive: |directive| match directive {
        old::Directive::Personality(shifts) => Directive::Personality(shifts),
        old::Directive::Incentive(goal, by) => Directive::Incentive(goal.upgrade(), by),
        old::Directive::Offer(goal, by) => Directive::Offer(goal.upgrade(), by),
        old::Directive::Visit(goal, at) => Directive::Visit(goal.upgrade(), at.upgrade()),
        old::Directive::Bias(other, by) => Directive::Bias(other.upgrade(), by),
        old::Directive::Choice(goal, at) => Directive::Choice(goal.upgrade(), at.upgrade()),
        old::Directive::Plan(goal, actions) => Directive::Plan(goal.upgrade(), actions),
    };
    old::Order => Order: |order| match order {
        old::Order::Build { kind, at, to, facing, filled } => {
            Order::Build { kind, at: at.upgrade(), to: to.upgrade(), facing: facing.upgrade(), filled }
        }
        old::Order::Cancel { at, to } => Order::Cancel { at: at.upgrade(), to: to.upgrade(), on: None },
        old::Order::Mark { mark, at, to } => {
            let mark = match mark {
                old::MarkKind::Chop => "chop",
                old::MarkKind::Mine => "mine",
                old::MarkKind::Forage => "forage",
                old::MarkKind::Dismantle => "dismantle",
            };
            Order::Mark { mark: mark.to_owned(), at: at.upgrade(), to: to.upgrade() }
        }
        old::Order::Prioritise { at, to, priority } => {
            Order::Prioritise { at: at.upgrade(), to: to.upgrade(), on: None, priority: priority.upgrade() }
        }
        old::Order::Stock { item, count, priority } => Order::Stock { item, count, priority: priority.upgrade() },
        old::Order::Filter { at, accepts } => Order::Filter { at: at.upgrade(), accepts },
        old::Order::Role { npc, role, priority } => Order::Role { npc, role, priority: priority.upgrade() },
        old::Order::Shelter(on) => Order::Shelter(on),
        old::Order::Steward(on) => Order::Steward(on),
        old::Order::Incident(incident) => Order::Incident(incident),
        old::Order::Steer { npc } => Order::Steer { npc },
        old::Order::Release { npc } => Order::Release { npc },
        old::Order::Pursue { npc, goal, at, item } => Order::Pursue { npc, goal, at: at.upgrade(), item },
        old::Order::Place { kind, at, facing } => Order::Place { kind, at: at.upgrade(), facing: facing.upgrade() },
        old::Order::Kill { npc } => Order::Kill { npc },
        old::Order::Remove { at } => Order::Remove { at: at.upgrade() },
        old::Order::Set { npc, levels, traits } => Order::Set { npc, levels, traits, leanings: Default::default() },
    };
}

structs! {
    NameTables => NameTables {
        types, gauges, traits, conditions, ages, roles, memories, bonds, goals, recipes, items, goods, kinds,
        terrains, tags, axes, actions, facts
    } + { deeds: Vec::new(), reactions: Vec::new(), questions: Vec::new(), flags: Vec::new(), zones: Vec::new(), marks: Vec::new() }
    State => State {
        name, seed, tick, terrain, npcs, objects, teams, claims, snapshots, sessions as scripts, growth, script, accounts,
        effort, suggestions, saga as story, occasions
    } + { other_future: None, deeds: Default::default(), pending: Pending::new(0), is_terrain_changed: false, relations: Relations::default() }
    Effort => Effort {
        decisions, routes, started, failed, dropped, idle_ticks, walking_ticks, working_ticks, living_ticks
    }
    Size => Size { width, height }
    Rect => Rect { at, size }
    Npc => Npc {
        name, backstory, kind, age, aged, team, at, home, errand, death, roles, traits, conditions, personality,
        incentives, direction as director, memories, bonds, facts, levels, influences as rate_modifiers, setting as situation, tags, speed, pack, capacity,
        knowledge, activity, wake, decided, shunned as cooldowns, steered, bark, dice
    } + { own_choice: None, fulfilled: Vec::new(), bound_for: None, belongings: Inventory::default(), flags: Flags::default(), is_settled: false, work_pace: 1.0, membership: Membership::Member, marks: ThinVec::new() }
    Errand => Errand { at, until }
    Death => Death { tick, cause }
    Level => Level { value, rate, empty_for } + { calm: [0.0; 2], fatal_after: 0 }
    Influence => RateModifier { origin, on, rate }
    Recollection => HeldMemory { of, memory, date }
    Shunned => Cooldown { goal, at, failure, until }
    Direction => DirectorInfluence { nudges, given_axes, cued }
    Nudge => Nudge { directive, hook, author, reason, since, until }
    Activity => Activity { goal, lead as aim, legs as plan, leg as plan_step, step, started, bar as best_in_draw, replans, detours, walk, worked, effort, using }
        + { hailed: None, burden: None, passenger: None }
    Lead => TargetCandidate {
        target, source, destination, item, count, recipe, demand, priority, work, crowding, shortfall, staleness
    }
    Spot => Spot { object, kind, area, facing }
    Leg => PlanStep { action, binding }
    Binding => Binding { target, item, count, slot, sources, destinations }
    Stop => Stop { spot, count }
    Walk => Walk { to, steps, stride }
    Claim => Claim { holder, team, what, count }
    Knowledge => Knowledge { atlas as map_belief, people, stranger, unbounded, looked, confidants as recent_talks, barren as unfound, mapped }
        + { danger_reports: Vec::new(), rumours: Vec::new(), last_news: Vec::new() }
    Sighting => Sighting { npc, kind, team, at, tags, goal, moving, date, source }
    Latest => Latest { snapshot, changed } + { wild_kinds: 0 }
    Thing => SeenObject { object, kind, at, facing, team, is_site, holds } + { flags: Flags::default() }
    Object => Object { kind, at, facing, team, holds, site, accepts, marks, drawn } + { damage: 0.0, since: Tick(0), remains_of: None, writings: ThinVec::new(), owner: None, flags: Flags::default() }
    Site => Site { work_done, priority, begun, waiting } + { standing: Vec::new() }
    Mark => Mark { team, kind, priority, waiting }
    Session => ScriptRun { phase, since, users }
    Team => Team {
        name, targets, map, harvests, review_at, reviewing, has_orders, new_work, alerted, is_sheltering,
        has_steward, spoilt, worn
    } + { flags: Flags::default(), zones: Arc::default(), deaths: 0, is_consulted: false, marked_tiles: BTreeMap::new() }
    StockTarget => StockTarget { goods, count, priority, waiting } + { was_met: false }
    Harvested => Harvested { date, left }
    Saga => StoryState { dice, next_draw, coming, happened, under_way, met, verdict as result, chronicle, records }
        + { demand: Vec::new(), worn_lines: Vec::new(), happenings: Arc::default() }
    Omen => UpcomingIncident { incident, due, from }
    Episode => ActiveIncident { incident, until, visitors } + { carried_off: Inventory::default() }
    Verdict => GameResult { outcome, tick, text }
    Passage => ChronicleEntry { tick, text, is_major }
    Records => Records { every, taken, series }
    Suggestion => Suggestion { text, order }
    Command => Command { team, order }
}

enums! {
    Cause => Cause {
        Placed, Regrown, Crafted, Consumed, Built, Dismantled, Removed, Spoiled, Withered, Dropped, CarriedOff, Lost
    }
    Facing => Facing { North, East, South, West }
    Origin => Origin { Age(age), Trait(id), Condition(id), Use(goal) }
    Failure => Failure { NoRoute, Gone, Empty, NotCarried, NoRoom, NothingFound, Unavailable, NoTarget }
    Hook => Hook { Backstory, Reflection, Offers, Bias, Choice, Plan }
    Author => Author { BuiltIn, Model }
    Occasion => Occasion { Arrived, Remembered(memory, of), Became(condition) }
    Target => Target { None, Pack, Object(spot), Npc(npc, at), Tile(at), Edge(at) }
    Demand => Demand { None, Site(goods), Stock(goods), Mark }
    Reach => Reach { Onto(at), Beside(area) }
    Claimed => Claimed {
        Take(object, item), Deliver(object, item), Gain(item), Spend(item), Slot(object, goal, slot),
        Work(object), Attend(npc, goal), Explore(chunk)
    }
    Source => Source { Seen, Told(npc), TeamMap, Start }
    MarkKind => MarkKind { Chop, Mine, Forage, Dismantle }
    Priority => Priority { High, Normal, Low }
    Waiting => Waiting {
        Unreachable, NoSource(goods), Growing(goods), NoWorker(task), NoJob(role), NoWorkplace(kind), TooBulky,
        InAPack(goods), ForSite(at), Lifeline as VitalResource(need), LastSource(need)
    }
    TaskKind => TaskKind { Gather, Haul, Build, Craft, Tidy, Unload, Dismantle }
    Outcome => Outcome { Won, Lost }
    Suggested => Suggested { Build(kind), Stock(goods) }
}

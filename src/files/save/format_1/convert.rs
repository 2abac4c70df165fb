//! From the types of format 1 to the live state. Nothing is checked here: the result is validated afterwards.

use std::collections::BTreeMap;
use std::sync::Arc;

use thin_vec::ThinVec;

use super as old;
use crate::base::*;
use crate::files::save::Moment;
use crate::files::save::upgrade::*;
use crate::rules::{MarkKind, Membership, NameTables, Outcome, TaskKind};
use crate::world::*;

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
    Vec<old::Npc> => Roster: |npcs| npcs.into_iter().map(Upgrade::<Npc>::upgrade).collect();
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
    Moment => Moment { rules, tuning, names, state } + { atlas: None }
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
    Npc => Npc {
        name, backstory, kind, age, aged, team, at, home, errand, death, roles, traits, conditions, personality,
        incentives, direction as director, memories, bonds, facts, levels, influences as rate_modifiers, setting as situation, tags, speed, pack, capacity,
        knowledge, activity, wake, decided, shunned as cooldowns, steered, bark, dice
    } + { own_choice: None, fulfilled: Vec::new(), bound_for: None, belongings: Inventory::default(), flags: Flags::default(), is_settled: false, last_goal: None, work_pace: 1.0, membership: Membership::Member, marks: ThinVec::new() }
    Errand => Errand { at, until }
    Death => Death { tick, cause }
    Level => Level { value, rate, empty_for } + { calm: [0.0; 2], fatal_after: 0 }
    Influence => RateModifier { origin, on, rate }
    Recollection => HeldMemory { of, memory, date }
    Shunned => Cooldown { goal, at, failure, until } + { of: None }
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

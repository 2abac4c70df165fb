//! From the types of format 2 to the live state. Nothing is checked here: the result is validated afterwards.

use std::sync::Arc;

use super as old;
use crate::base::*;
use crate::files::save::upgrade::*;
use crate::files::save::{Moment, Past};
use crate::rules::{
    MarkKind, MarkedOn, Membership, Milestone, NameTables, Outcome, OwnChoice, Relation, TaskKind,
};
use crate::utility::Method;
use crate::world::*;

impl<Old: Upgrade<New>, New> Upgrade<Arc<New>> for old::Shared<Old> {
    fn upgrade(self) -> Arc<New> {
        Arc::new(self.0.upgrade())
    }
}

impl<Old: Upgrade<New>, New: Clone, I: Id> Upgrade<Pages<I, New>> for old::Pages<Old> {
    fn upgrade(self) -> Pages<I, New> {
        let (issued, rows) = (self.0.len(), self.0.into_iter().enumerate());
        Pages::from_rows(rows.filter_map(|(id, row)| Some((I::from_index(id), (*row?).upgrade()))), issued)
    }
}

conversions! {
    old::Bits => Bits: |old::Bits(words)| Bits::from_words(&words);
    old::Bits => IdSet: |old::Bits(words)| IdSet::from_words(&words);
    old::Dice => Dice: |old::Dice(words)| Dice::from_state(words);
    old::Inventory => Inventory: |items| items.into_iter().map(Upgrade::upgrade).collect();
    old::Flags => Flags: |values| Flags::from_values(values.upgrade());
    old::Relations => Relations: |pairs| Relations::from_pairs(pairs.upgrade());
    old::Ledger => Ledger: |old::Ledger { held }| Ledger::from_held(held.upgrade());
    old::Atlas => Option<Atlas>: |atlas| Some(atlas.upgrade());
    old::MapBelief => MapBelief: |old::MapBelief { chunks }| chunks.upgrade();
    Vec<old::Nothing> => MapBelief: |_| MapBelief::default();
    Vec<old::Nothing> => Pages<SnapshotId, Snapshot>: |_| Pages::default();
    Vec<old::MapBelief> => TeamMap: |rows| TeamMap::from_rows(rows.upgrade());
    Vec<old::Npc> => Roster: |npcs| npcs.into_iter().map(Upgrade::<Npc>::upgrade).collect();
    old::Snapshots => Snapshots: |old::Snapshots { stored, things, latest }| {
        Snapshots::from_parts(stored.upgrade(), things.upgrade(), latest.upgrade())
    };
}

structs! {
    Moment => Moment { rules, tuning, names, state, atlas }
    Past => Past { checkpoints, log }
    NameTables => NameTables {
        types, gauges, traits, conditions, ages, roles, memories, bonds, deeds, marks, zones, flags, reactions,
        questions, goals, recipes, items, goods, kinds, terrains, tags, axes, actions, facts
    }
    State => State {
        name, seed, tick, terrain, is_terrain_changed, npcs, objects, teams, relations, claims, snapshots,
        scripts, growth, script, accounts, effort, suggestions, story, pending, deeds, occasions
    } + { other_future: None }
    Effort => Effort {
        decisions, routes, started, failed, dropped, idle_ticks, walking_ticks, working_ticks, living_ticks
    }
    Npc => Npc {
        name, backstory, kind, age, aged, team, membership, at, home, errand, bound_for, death, marks, flags,
        roles, traits, conditions, personality, incentives, own_choice, director, memories, bonds, fulfilled, facts,
        levels, rate_modifiers, situation, tags, speed, pack, belongings, capacity, knowledge, activity, wake,
        decided, cooldowns, steered, bark, dice
    } + { work_pace: 1.0, is_settled: false, last_goal: None }
    Errand => Errand { at, until }
    Death => Death { tick, cause }
    Level => Level { value, rate, empty_for } + { calm: [0.0; 2], fatal_after: 0 }
    RateModifier => RateModifier { origin, on, rate }
    HeldMemory => HeldMemory { of, memory, date }
    Cooldown => Cooldown { goal, at, of, failure, until }
    OwnChoice => OwnChoice { method, preference, incentive, opinion }
    DirectorInfluence => DirectorInfluence { nudges, given_axes, cued }
    Nudge => Nudge { directive, hook, author, reason, since, until }
    Answer => Answer { npc, hook, since, reason, directives }
    Activity => Activity {
        goal, aim, plan, plan_step, step, started, best_in_draw, replans, detours, walk, worked, effort, using,
        hailed, burden, passenger
    }
    TargetCandidate => TargetCandidate {
        target, source, destination, item, count, recipe, demand, priority, work, crowding, shortfall,
        staleness
    }
    Spot => Spot { object, kind, area, facing }
    PlanStep => PlanStep { action, binding }
    Binding => Binding { target, item, count, slot, sources, destinations }
    Stop => Stop { spot, count }
    Walk => Walk { to, steps, stride }
    Burden => Burden { kind, team, flags, remains_of }
    Claim => Claim { holder, team, what, count }
    Knowledge => Knowledge {
        map_belief, people, danger_reports, rumours, last_news, stranger, unbounded, looked, recent_talks,
        unfound, mapped
    }
    Sighting => Sighting { npc, kind, team, at, tags, goal, moving, date, source }
    DangerReport => DangerReport { npc, kind, at, date, source, is_over, is_leaving }
    Rumour => Rumour { deed, kind, doer, other, date, source, credence, is_tried, is_own_lie }
    Latest => Latest { snapshot, changed } + { wild_kinds: 0 }
    SeenObject => SeenObject { object, kind, at, facing, team, is_site, holds, flags }
    Atlas => Atlas { known, chunks, hearsay, lists, lengths, snapshots, dates, sources, shapes, edges, deltas }
    SnapshotDeltas => SnapshotDeltas { bases, lengths, tiles, things }
    Object => Object {
        kind, at, facing, team, owner, holds, site, accepts, since, remains_of, marks, drawn, damage, flags, writings
    }
    Site => Site { work_done, priority, begun, waiting, standing }
    Mark => Mark { team, kind, priority, waiting }
    ScriptRun => ScriptRun { phase, since, users }
    Team => Team {
        name, targets, marked_tiles, zones, flags, map, harvests, review_at, reviewing, has_orders, new_work,
        alerted, is_sheltering, has_steward, is_consulted, deaths, spoilt, worn
    }
    StockTarget => StockTarget { goods, count, priority, waiting, was_met }
    Harvested => Harvested { date, left }
    Pending => Pending { dice, firings, delayed, covered, questions, brought, offered }
    Firing => Firing { reaction, scope }
    Delayed => Delayed { due, effect, scope }
    Covered => Covered { due, at, was, made }
    OpenQuestion => OpenQuestion { question, until, scope, offered }
    Scope => Scope { doer, target, team, made, deed, is_answer, follows }
    StoryState => StoryState {
        dice, next_draw, coming, happened, under_way, met, result, chronicle, records, happenings, demand,
        worn_lines
    }
    UpcomingIncident => UpcomingIncident { incident, due, from }
    ActiveIncident => ActiveIncident { incident, until, visitors, carried_off }
    PriceShift => PriceShift { market, item, doublings, tick }
    GameResult => GameResult { outcome, tick, text }
    ChronicleEntry => ChronicleEntry { tick, text, is_major }
    Records => Records { every, taken, series }
    Happening => Happening { number, tick, at, milestone, of, npc, other, times, answer, cause }
    Antecedent => Antecedent { happening, teller, grown_into }
    Deeds => Deeds { issued, kept, unburied }
    Deed => Deed { kind, doer, other, tick, at, inventor, alibis, remains, accounts }
    Account => Account { npc, from, kind, tick, at }
    Suggestion => Suggestion { text, order }
    Command => Command { order, team }
    Leanings => Leanings { personality, incentives, choice }
}

enums! {
    Cause => Cause {
        Placed, Regrown, Crafted, Consumed, Built, Dismantled, Removed, Spoiled, Withered, Dropped, CarriedOff,
        Gained, Forfeited, Traded, Lost
    }
    Relation => Relation { Friendly, Neutral, Hostile }
    Membership => Membership { Member, Animal, Guest, Prisoner, Visitor, Wild }
    Origin => Origin { Age(age), Trait(id), Condition(condition), Use(goal) }
    Failure => Failure {
        NoRoute, Gone, Empty, NotCarried, NoRoom, NothingFound, Unavailable, NoTarget, Dangerous, Cornered,
        Watched
    }
    Method => Method { Best, Weighted, Top, Percentile, Softmax }
    Hook => Hook { Backstory, Reflection, Offers, Bias, Choice, Plan }
    Author => Author { BuiltIn, Model }
    Occasion => Occasion { Arrived, Remembered(memory, npc), Became(condition) }
    Target => Target { None, Pack, Object(spot), Npc(npc, at), Tile(at), Edge(at) }
    Demand => Demand { None, Site(goods), Stock(goods), Mark }
    Reach => Reach { Onto(at), Beside(area) }
    Claimed => Claimed {
        Take(object, item), Deliver(object, item), Gain(item), Spend(item), UseUp(item),
        Slot(object, goal, place), Work(object), Attend(npc, goal), Explore(chunk), Tile(at), Marked(npc)
    }
    Source => Source { Seen, Told(npc), TeamMap, Start }
    MarkKind => MarkKind { Chop, Mine, Forage, Dismantle, Defined(mark) }
    MarkedOn => MarkedOn { Object, Npc, Area }
    Priority => Priority { High, Normal, Low }
    Waiting => Waiting {
        Unreachable, NoSource(goods), Growing(goods), NoWorker(task), NoJob(role), NoWorkplace(kind),
        Locked(recipe, place), NoOneToWorkWith(recipe), NoKnower(recipe, role), TooBulky, Unseen,
        InAPack(goods), ForSite(at), VitalResource(gauge), LastSource(gauge), ShutsIn(kind)
    }
    TaskKind => TaskKind { Gather, Haul, Build, Craft, Tidy, Unload, Dismantle, Salvage, Marked, Supply }
    Party => Party { Npc(npc), Object(spot), Tile(at), Team(team) }
    Outcome => Outcome { Won, Lost }
    Milestone => Milestone {
        Arrived, Born, Grew, Became, Bonded, Unbonded, Remembered, Did, Invented, Accused, Convicted, Cleared,
        Answered, Discovered, Taught, Aspired, Achieved, Left, Died, Found, Buried
    }
    Suggested => Suggested { Build(kind), Stock(goods) }
    Order => Order {
        Build { kind, at, to, facing, filled }, Cancel { at, to, on }, Mark { mark, at, to },
        Zone { zone, at, to }, Prioritise { at, to, on, priority }, Stock { item, count, priority },
        Filter { at, accepts }, Assign { at, npc }, Role { npc, role, priority }, Shelter(value),
        Steward(value), Consult, Relation { with, relation }, Incident(value), Answer { question, option },
        Trade { market, item, count }, Steer { npc }, Release { npc }, Pursue { npc, goal, at, item },
        Place { kind, at, facing }, Kill { npc }, Remove { at }, Set { npc, levels, traits, leanings },
        Achieve(value), Direct(value), Tune(value), Reload(value)
    }
}

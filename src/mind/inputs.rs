//! Reading the raw inputs of considerations, such as a need or a distance, from what an NPC believes.

use super::exposure::ACROSS_A_ROOM;
use crate::base::{IdSet, Nearest, Pos, Rect, STRAIGHT, TICKS_PER_DAY, tiles};
use crate::beliefs::{NpcView, ObjectQuery};
use crate::rules::{Bearer, GaugeId, Input, TargetInput, Verb};
use crate::world::{Reach, Target, TargetCandidate};

/// The distance to something that is not known: farther than any map is wide.
const NOWHERE: f32 = 10_000.0;
const ROOMS_WITHIN: u32 = 48 * STRAIGHT;
/// Those who are this many steps from a place can take a hand in what happens there.
const BESIDE: u32 = 3;
/// Those who are this many steps from a place can be there before much has happened.
const NEAR: u32 = 8;

/// Reads an input for one candidate. The result is always finite.
pub fn read(input: &Input, view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let (me, rules) = (view.me, view.rules);
    if let Some(value) = view.supposed(input) {
        return value;
    }
    match *input {
        Input::Constant(value) => value,
        Input::Motive(gauge) => view.motive(gauge),
        Input::Stat(gauge) => me.value(gauge, rules),
        Input::Forecast(gauge) => view.forecast(gauge, rules.gauges[gauge].forecast as f32),
        Input::ForecastAtFinish(gauge) => forecast_at_finish(gauge, view, candidate),
        Input::Urgency(gauge) => view.urgency(gauge),
        Input::HasItem(goods) => f32::from(me.pack.count_of(goods, rules) > 0),
        Input::ItemCount(goods) => me.pack.count_of(goods, rules) as f32,
        Input::PackFill => me.pack.bulk(rules) as f32 / me.capacity as f32,
        Input::Tag(ref tags) => f32::from(tags.overlaps(&view.tags)),
        Input::TraitStrength(id) => me.strength(id),
        Input::Personality(axis) => me.personality.get(axis).copied().unwrap_or(0.0),
        Input::Knows(kind) => f32::from(view.knows_any(ObjectQuery::Kind(kind), |_| true)),
        Input::DistanceTo(kind) => view.walk_to_nearest(kind).map_or(NOWHERE, tiles),
        Input::RoomWith(ref tags) => {
            let mut nearest = Nearest::new(me.at, 1, ROOMS_WITHIN);
            view.search_indoors(&mut nearest, |at| {
                (view.place_tags(at).overlaps(tags) && view.can_reach(Reach::Onto(at))).then_some(())
            });
            nearest.found().count() as f32
        }
        Input::Threat => me.threat(view.now, view.relations(), view.rules),
        Input::Enemies => {
            let known = me.dangers(view.now, view.relations(), rules).filter(|it| !it.is_leaving(rules));
            let has_way = |at: &Pos| view.can_reach(Reach::Beside(Rect::tile(*at)));
            // In a crowd it keeps few sightings of enemies, but it has a report of each.
            let reported = me.latest_reports(view.now, rules).map(|it| it.at).filter(has_way).count();
            known.map(|seen| seen.at).filter(has_way).count().max(reported) as f32
        }
        Input::EnemiesNear => enemies_within(NEAR, me.at, view),
        Input::ThreatDistance => me
            .dangers(view.now, view.relations(), view.rules)
            .map(|seen| seen.at.distance(me.at))
            .min()
            .map_or(NOWHERE, tiles),
        Input::Allies(ref tags) => {
            view.allies_near(me.at, NEAR).filter(|it| it.tags.overlaps(tags)).count() as f32
        }
        Input::AlliesBeside(ref tags) => {
            view.allies_near(me.at, BESIDE).filter(|it| it.tags.overlaps(tags)).count() as f32
        }
        Input::AlliesGoingTo(goal) => {
            view.allies_near(me.at, NEAR).filter(|it| it.moving && it.goal == Some(goal)).count() as f32
        }
        Input::Exposed => f32::from(view.is_exposed()),
        Input::Dying => f32::from(view.is_dying()),
        Input::Carried => f32::from(view.is_carried()),
        Input::Day => view.now.day() as f32,
        Input::Year => rules.calendar.date(view.now).map_or(1.0, |date| date.year as f32),
        Input::DaysUntil(season) => {
            rules.calendar.ticks_until(season, view.now) as f32 / TICKS_PER_DAY as f32
        }
        Input::DaysIn(season) => rules.calendar.seasons[season].days as f32,
        Input::Colony(ref input) => view.census(input),
        Input::RoomQuality(quality) => view.quality_at(me.at, quality),
        Input::RoomSize => view.room_at(me.at).len() as f32,
        Input::Flag(flag) if rules.flags[flag].on == Bearer::Team => view.team_flag(flag),
        Input::Flag(flag) => me.flags.get(flag),
        Input::Others(ref tags) => {
            me.knowledge.people.iter().filter(|seen| seen.tags.overlaps(tags)).count() as f32
        }
        Input::Doing(goal) => f32::from(me.goal() == Some(goal)),
        Input::Owns(kind) => f32::from(view.own(kind).is_some()),
        Input::Belongings(goods) => me.belongings.count_of(goods, rules) as f32,
        Input::Age => view.now.since(me.aged) as f32,
        Input::Damage | Input::Guilty | Input::Charge => 0.0,
        Input::Bonds(bond) => me.bound_by(bond).count() as f32,
        Input::Remembers(memory) => {
            me.memories.iter().rfind(|it| it.memory == memory).map_or(0.0, |it| it.freshness(view.now, rules))
        }
        Input::Hearsay => {
            let of_others = me.knowledge.rumours.iter().filter(|it| !view.is_teammate(it.doer));
            of_others.fold(0.0, |sum, it| sum + it.opinion(view.now, rules))
        }
        Input::Price(item) => rules.items[item].price,
        Input::Asked(question) => f32::from(view.is_asked(question)),
        Input::TicksUntil(incident) => view.ticks_until(incident).map_or(NOWHERE, |ticks| ticks as f32),
        Input::Hour => view.clock().hour(),
        Input::Stock(goods) => view.stock(goods) as f32,
        Input::TimeToFinish => match view.trip_time {
            Some(known) => *known.get_or_init(|| time_to_finish(view, candidate)),
            None => time_to_finish(view, candidate),
        },
        Input::Target(ref input) => read_target(input, view, candidate),
        Input::Derived(id) => rules.derived[id].value(|operand| read(operand, view, candidate)),
    }
}

fn read_target(input: &TargetInput, view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let known = || view.recall(candidate.target.spot()?);
    let on_board = || known()?.on_board;
    // Remains stand for whoever they were.
    let person = || candidate.target.npc().or_else(|| on_board()?.remains_of);
    let sighting = || view.me.knowledge.sighting_of(candidate.target.npc()?);
    let character = || view.character_of(person()?);
    let discoveries = || -> Option<Vec<_>> {
        Some(match candidate.target.npc() {
            Some(_) => {
                character()?.0.iter().map(|&(id, _)| id).filter(|&id| view.rules.is_discovery(id)).collect()
            }
            None => on_board()?.writings.to_vec(),
        })
    };
    match *input {
        TargetInput::CouldLearn => discoveries()
            .map_or(0, |theirs| view.me.discoveries(view.rules).filter(|id| !theirs.contains(id)).count())
            as f32,
        TargetInput::CouldTeach => {
            discoveries().into_iter().flatten().filter(|&id| view.me.strength(id) == 0.0).count() as f32
        }
        TargetInput::Exists => f32::from(candidate.target != Target::None),
        TargetInput::Distance => distance(view, candidate),
        TargetInput::Object(kind) => f32::from(candidate.target.spot().is_some_and(|spot| spot.kind == kind)),
        TargetInput::Item(goods) => {
            f32::from(candidate.item.is_some_and(|item| view.rules.covers(goods, item)))
        }
        TargetInput::Keeps => days_kept(view, candidate).unwrap_or(NOWHERE),
        TargetInput::Allies => {
            candidate.target.at().map_or(0, |at| view.allies_near(at, BESIDE).count()) as f32
        }
        TargetInput::Enemies => candidate.target.at().map_or(0.0, |at| enemies_within(BESIDE, at, view)),
        TargetInput::EnemiesBetween => candidate.target.at().map_or(0.0, |at| enemies_between(at, view)),
        TargetInput::BeyondADoor => {
            f32::from(candidate.target.area().is_some_and(|area| view.is_beyond_a_door(area)))
        }
        TargetInput::FromTheEnemy => view
            .enemy_approach()
            .zip(candidate.target.area())
            .map_or(0.0, |(from, area)| tiles(view.walk_between(from, area))),
        TargetInput::Count => match (known(), candidate.item) {
            (Some(known), Some(item)) => view.expected(known, item) as f32,
            (Some(known), None) => known.holds.iter().fold(0.0, |total, (_, count)| total + count as f32),
            (None, item) => item.map_or(0.0, |item| view.me.pack.count(item) as f32),
        },
        TargetInput::Staleness => candidate.staleness as f32,
        TargetInput::Crowding => candidate.crowding,
        TargetInput::Shortfall => candidate.shortfall,
        TargetInput::Effect(gauge) => {
            candidate.item.map_or(0.0, |item| view.rules.items[item].effect_on(gauge))
        }
        TargetInput::Tag(ref tags) => f32::from(sighting().is_some_and(|seen| seen.tags.overlaps(tags))),
        TargetInput::Goal(goal) => f32::from(sighting().is_some_and(|seen| seen.goal == Some(goal))),
        TargetInput::Moving => f32::from(sighting().is_some_and(|seen| seen.moving)),
        TargetInput::Bond(bond) => {
            f32::from(person().is_some_and(|npc| view.me.bonds.contains(&(npc, bond))))
        }
        TargetInput::Reserve => on_board().and_then(|object| object.reserve_share(view.rules)).unwrap_or(1.0),
        TargetInput::Place(ref tags) => {
            f32::from(view.place_tags(candidate.target.at().unwrap_or(view.me.at)).overlaps(tags))
        }
        TargetInput::RoomQuality(quality) => {
            candidate.target.at().map_or(0.0, |at| view.quality_at(at, quality))
        }
        TargetInput::Terrain(terrain) => {
            f32::from(candidate.target.at().is_some_and(|at| view.terrain_at(at) == terrain))
        }
        TargetInput::Flag(flag) => match known() {
            Some(known) => known.flags.get(flag),
            None => {
                f32::from(sighting().is_some_and(|seen| seen.tags.overlaps(&view.rules.flags[flag].tags)))
            }
        },
        TargetInput::TraitStrength(id) => character()
            .and_then(|(traits, _)| traits.iter().find(|(held, _)| *held == id))
            .map_or(0.0, |&(_, strength)| strength),
        TargetInput::Personality(axis) => {
            character().and_then(|(_, amounts)| amounts.get(axis).copied()).unwrap_or(0.0)
        }
        TargetInput::Damage => on_board().map_or(0.0, |object| object.damage_share(view.rules)),
        TargetInput::Age => on_board().map_or(0.0, |object| view.now.since(object.since) as f32),
        TargetInput::Mine => f32::from(on_board().is_some_and(|object| object.owner == Some(view.id))),
        TargetInput::Remains => f32::from(on_board().is_some_and(|object| object.remains_of.is_some())),
        TargetInput::Did(kind) => {
            let about_them =
                view.me.knowledge.rumours.iter().filter(|it| it.kind == kind && Some(it.doer) == person());
            about_them.map(|it| it.weight(view.now, view.rules)).fold(0.0, f32::max)
        }
        TargetInput::Accusable => {
            f32::from(person().and_then(|npc| view.me.charge_against(npc, view.now, view.rules)).is_some())
        }
        TargetInput::Affinity => person().map_or(0.0, |npc| view.affinity_with(npc)),
        TargetInput::Opinion => person().map_or(0.0, |npc| view.regard_for(npc)),
    }
}

fn enemies_within(steps: u32, of: Pos, view: &NpcView) -> f32 {
    let known = view.me.dangers(view.now, view.relations(), view.rules);
    known.filter(|it| it.at.steps(of) <= steps && !it.is_leaving(view.rules)).count() as f32
}

/// Those who are well ahead of the NPC, and not far off its straight way to a place.
fn enemies_between(to: Pos, view: &NpcView) -> f32 {
    let (from, margin) = (view.me.at, BESIDE * STRAIGHT);
    let is_between = |at: Pos| {
        from.distance(at) + at.distance(to) <= from.distance(to) + margin
            && at.distance(to) + margin <= from.distance(to)
    };
    let known = view.me.dangers(view.now, view.relations(), view.rules);
    known.filter(|it| is_between(it.at) && !it.is_leaving(view.rules)).count() as f32
}

/// The days until the candidate's item spoils where it is. It is `None` if it never will, as on a plant.
fn days_kept(view: &NpcView, candidate: &TargetCandidate) -> Option<f32> {
    let ticks = view.rules.items[candidate.item?].spoils? as f32;
    let place = candidate.source.map(|spot| &view.rules.kinds[spot.kind]);
    let pace = place.map_or(1.0, |kind| if kind.harvest.is_some() { 0.0 } else { kind.spoilage });
    (pace > 0.0).then(|| (ticks / pace / TICKS_PER_DAY as f32).min(NOWHERE))
}

/// The walk to the target, in tiles.
pub fn distance(view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let Some(area) = candidate.target.area() else { return 0.0 };
    view.supposed(&Input::Target(TargetInput::Distance)).unwrap_or_else(|| tiles(view.walk_to(area)))
}

/// How many steps it is to a candidate's first stop, for putting into words.
pub fn steps_to_start(view: &NpcView, candidate: &TargetCandidate) -> Option<usize> {
    let area = candidate.stops().next()?;
    let route = view.ways().route(view.me.at, Reach::Beside(area))?;
    Some(route.steps.len() + usize::from(!area.contains(view.me.at)))
}

/// The ticks that a candidate would take: all its walking, and its work.
pub fn time_to_finish(view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let walked = tiles(view.walk_through(candidate.stops())) + view.detour;
    let supposed = view.supposed(&Input::Target(TargetInput::Distance)).zip(candidate.target.area());
    let farther = supposed.map_or(0.0, |(distance, area)| distance - tiles(view.walk_to(area)));
    (walked + farther).max(0.0) / view.me.speed + work_of(view, candidate)
}

/// The ticks of work that a task states, or else those of the goal's own `work` steps.
fn work_of(view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let steps = view.goal().into_iter().flat_map(|goal| &view.rules.goals[goal].steps);
    let in_steps = steps.map(|step| if let Verb::Work(ticks) = step.verb { ticks as f32 } else { 0.0 });
    in_steps.sum::<f32>().max(candidate.work as f32)
}

/// A gauge's level when the candidate is finished. It uses the rates on the way and at the target, since someone by
/// a fire will not stay warm in the snow.
fn forecast_at_finish(gauge: GaugeId, view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let (me, rules, ticks) = (view.me, view.rules, read(&Input::TimeToFinish, view, candidate));
    let Some(there) = candidate.target.at().filter(|_| !rules.gauges[gauge].rates_by_place.is_empty()) else {
        return me.forecast(gauge, ticks, rules);
    };
    let working = ticks.min(work_of(view, candidate));
    let (walking, place) = (ticks - working, view.place_tags(there));
    let stays_in = walking <= ACROSS_A_ROOM && view.is_inside(me.at) && view.is_inside(there);
    let on_the_way = view.rate_in(if stays_in { place } else { IdSet::NONE }, gauge);
    (me.value(gauge, rules) + on_the_way * walking + view.rate_in(place, gauge) * working).clamp(0.0, 100.0)
}

//! Reading inputs.

use crate::base::{Nearest, STRAIGHT, TICKS_PER_DAY, tiles};
use crate::beliefs::{NpcView, ObjectQuery};
use crate::rules::{Input, TargetInput};
use crate::world::{Reach, Target, TargetCandidate};

/// The distance to something that is not known: farther than any map is wide.
const NOWHERE: f32 = 10_000.0;
const ROOMS_WITHIN: u32 = 48 * STRAIGHT;

/// Reads an input for one candidate. The result is always finite.
pub fn read(input: &Input, view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let (me, rules) = (view.me, view.rules);
    if let Some(value) = view.supposed(input) {
        return value;
    }
    match *input {
        Input::Constant(value) => value,
        Input::Motive(gauge) | Input::Stat(gauge) => me.value(gauge, rules),
        Input::Forecast(gauge) => view.forecast(gauge, rules.gauges[gauge].forecast as f32),
        Input::ForecastAtFinish(gauge) => {
            me.forecast(gauge, read(&Input::TimeToFinish, view, candidate), rules)
        }
        Input::Urgency(gauge) => view.urgency(gauge),
        Input::HasItem(goods) => f32::from(me.pack.count_of(goods, rules) > 0),
        Input::ItemCount(goods) => me.pack.count_of(goods, rules) as f32,
        Input::PackFill => me.pack.bulk(rules) as f32 / me.capacity as f32,
        Input::Tag(ref tags) => f32::from(tags.overlaps(&view.tags)),
        Input::TraitStrength(id) => me.strength(id),
        Input::Personality(axis) => me.personality.get(axis).copied().unwrap_or(0.0),
        Input::Knows(kind) => f32::from(view.knows_any(ObjectQuery::Kind(kind), |_| true)),
        Input::DistanceTo(kind) => view
            .nearest(ObjectQuery::Kind(kind), |_| true)
            .map_or(NOWHERE, |spot| tiles(spot.area.distance(me.at))),
        Input::RoomWith(ref tags) => {
            let mut nearest = Nearest::new(me.at, 1, ROOMS_WITHIN);
            view.search_indoors(&mut nearest, |at| {
                (view.place_tags(at).overlaps(tags) && view.can_reach(Reach::Onto(at))).then_some(())
            });
            nearest.found().count() as f32
        }
        Input::Threat => me.threat(view.now, view.relations(), view.rules),
        Input::ThreatDistance => me
            .dangers(view.now, view.relations(), view.rules)
            .map(|seen| seen.at.distance(me.at))
            .min()
            .map_or(NOWHERE, tiles),
        Input::Day => view.now.day() as f32,
        Input::Year => rules.calendar.date(view.now).map_or(1.0, |date| date.year as f32),
        Input::DaysUntil(season) => {
            rules.calendar.ticks_until(season, view.now) as f32 / TICKS_PER_DAY as f32
        }
        Input::DaysIn(season) => rules.calendar.seasons[season].days as f32,
        Input::Colony(ref input) => view.census(input),
        Input::Hour => view.now.hour(),
        Input::Stock(goods) => view.stock(goods) as f32,
        Input::TimeToFinish => time_to_finish(view, candidate),
        Input::Target(ref input) => read_target(input, view, candidate),
        Input::Derived(id) => rules.derived[id].value(|operand| read(operand, view, candidate)),
    }
}

fn read_target(input: &TargetInput, view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let person = candidate.target.npc();
    let sighting = || view.me.knowledge.sighting_of(person?);
    match *input {
        TargetInput::Exists => f32::from(candidate.target != Target::None),
        TargetInput::Distance => distance(view, candidate),
        TargetInput::Count => {
            match (candidate.target.spot().and_then(|spot| view.recall(spot)), candidate.item) {
                (Some(known), Some(item)) => view.expected(known, item) as f32,
                (Some(known), None) => known.holds.iter().fold(0.0, |total, (_, count)| total + count as f32),
                (None, item) => item.map_or(0.0, |item| view.me.pack.count(item) as f32),
            }
        }
        TargetInput::Staleness => candidate.staleness as f32,
        TargetInput::Crowding => candidate.crowding,
        TargetInput::Shortfall => candidate.shortfall,
        TargetInput::Effect(gauge) => {
            candidate.item.map_or(0.0, |item| view.rules.items[item].effect_on(gauge))
        }
        TargetInput::Tag(ref tags) => f32::from(sighting().is_some_and(|seen| seen.tags.overlaps(tags))),
        TargetInput::Goal(goal) => f32::from(sighting().is_some_and(|seen| seen.goal == Some(goal))),
        TargetInput::Moving => f32::from(sighting().is_some_and(|seen| seen.moving)),
        TargetInput::Bond(bond) => f32::from(person.is_some_and(|npc| view.me.bonds.contains(&(npc, bond)))),
        TargetInput::Reserve => candidate
            .target
            .spot()
            .and_then(|spot| view.recall(spot)?.on_board?.reserve_share(view.rules))
            .unwrap_or(1.0),
        TargetInput::Place(ref tags) => {
            f32::from(view.place_tags(candidate.target.at().unwrap_or(view.me.at)).overlaps(tags))
        }
        TargetInput::Opinion => person.map_or(0.0, |npc| view.regard_for(npc)),
    }
}

/// In tiles, as if nothing were in the way: scoring never searches for a route.
pub fn distance(view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let Some(area) = candidate.target.area() else { return 0.0 };
    view.supposed(&Input::Target(TargetInput::Distance)).unwrap_or_else(|| tiles(area.distance(view.me.at)))
}

pub fn time_to_finish(view: &NpcView, candidate: &TargetCandidate) -> f32 {
    let stops = [
        candidate.source.map(|spot| spot.area),
        candidate.target.area(),
        candidate.destination.map(|spot| spot.area),
    ];
    let (_, walked) = stops
        .into_iter()
        .flatten()
        .fold((view.me.at, 0), |(from, walked), area| (area.nearest(from), walked + area.distance(from)));
    // Nothing, unless the target is supposed to be elsewhere.
    let farther = distance(view, candidate)
        - tiles(candidate.target.area().map_or(0, |area| area.distance(view.me.at)));
    (tiles(walked) + farther).max(0.0) / view.me.speed + candidate.work as f32
}

//! What an NPC makes of places: how far they are on foot, whether they are safe, and what it is like there.

use std::collections::BTreeMap;

use super::NpcView;
use crate::base::{Id, IdSet, Nearest, Pos, Rect};
use crate::beliefs::{KnownObject, ObjectQuery, Reason};
use crate::nav::{DangerZone, LONGEST_ROOM, Route, Ways};
use crate::rules::{GaugeId, Group, KindId, QualityId, TagQuery, TerrainId, ZoneId};
use crate::world::{Reach, Room, Sighting};

impl<'a> NpcView<'a> {
    /// The ways that it would take, for the goal that this view is for.
    pub fn ways(&self) -> Ways<'a> {
        let opens_doors = !self.rules.types[self.me.kind].stays_outside;
        let mut ways = Ways { nav: self.nav, opens_doors, zones: Vec::new(), is_desperate: false };
        if self.me.knowledge.danger_reports.is_empty() || self.me.steered {
            return ways;
        }
        let goal = self.goal.map(|goal| &self.rules.goals[goal]);
        if !goal.is_some_and(|goal| goal.braves_danger || goal.on_foot) {
            ways.zones = self.danger_zones();
            ways.is_desperate = goal.is_some_and(|goal| goal.group == Group::Needs) && self.is_dying();
        }
        ways
    }

    fn danger_zones(&self) -> Vec<DangerZone> {
        let zones = self.me.feared_places(self.now, self.rules).map(|report| {
            let stays_outside = self.rules.types[report.kind].stays_outside;
            DangerZone::new(
                self.nav,
                report.at,
                report.radius(self.now, self.rules),
                stays_outside,
                self.me.at,
            )
        });
        zones.collect()
    }

    /// Whether it stands where an enemy that it knows of could get at it, whatever it means to do about that.
    pub fn is_exposed(&self) -> bool {
        Self { goal: None, ..*self }.ways().is_exposed(self.me.at)
    }

    /// Whether a need has been empty for so long that an enemy is the lesser risk.
    pub fn is_dying(&self) -> bool {
        self.me.levels.iter().flatten().any(|level| level.empty_for > level.fatal_after / 4)
    }

    pub fn is_carried(&self) -> bool {
        self.world.living().any(|(_, other)| other.bears(self.id))
    }

    /// The length of its walk to an area. With no way there, it is the straight line.
    pub fn walk_to(&self, area: Rect) -> u32 {
        self.ways().length(self.me.at, area).unwrap_or_else(|| area.distance(self.me.at))
    }

    /// The length of anyone's walk from a place to an area, whatever the danger. With no way, it is the straight line.
    pub fn walk_between(&self, from: Pos, area: Rect) -> u32 {
        let ways = Ways { nav: self.nav, opens_doors: true, zones: Vec::new(), is_desperate: false };
        ways.length(from, area).unwrap_or_else(|| area.distance(from))
    }

    /// Whether the shortest way to an area leads through a door or gate of its team's that enemies must break.
    pub fn is_beyond_a_door(&self, area: Rect) -> bool {
        let is_barred = |at: Pos| {
            self.known_at(at).and_then(|known| known.on_board).is_some_and(|it| {
                self.rules.kinds[it.kind].is_barred && it.site.is_none() && it.team == Some(self.me.team)
            })
        };
        let route = self.nav.route(self.me.at, Reach::Beside(area));
        is_barred(self.me.at)
            || route.is_some_and(|route| Route::tiles(self.me.at, &route.steps).any(is_barred))
    }

    /// Teammates who have just been seen or heard within some steps of a place.
    pub fn allies_near(&self, at: Pos, steps: u32) -> impl Iterator<Item = &'a Sighting> {
        const STILL_THERE_FOR: u32 = 15;
        let recent =
            self.me.knowledge.people.iter().take_while(|it| self.now.since(it.date) <= STILL_THERE_FOR);
        recent.filter(move |seen| seen.team == self.me.team && seen.at.steps(at) <= steps)
    }

    /// What a gauge would gain in each tick, in a place with these tags.
    pub fn rate_in(&self, place: IdSet, gauge: GaugeId) -> f32 {
        let (Some(level), rules) = (self.me.level(gauge), self.rules) else { return 0.0 };
        let tags = self.tags & !rules.place_tags | place;
        rules.gauges[gauge].rates_by_place.iter().fold(level.rate, |rate, &(condition, by)| {
            let there = self.me.is_due_with(condition, tags, rules);
            rate + by * (f32::from(there) - f32::from(self.me.conditions.contains(condition.index())))
        })
    }

    /// The needs that can kill, and that some places drain.
    pub fn needs_of_place(&self) -> impl Iterator<Item = GaugeId> {
        let gauges = self.rules.gauges.iter();
        gauges.filter(|(_, it)| !it.rates_by_place.is_empty() && it.fatal_after().is_some()).map(|(id, _)| id)
    }

    /// Whether it could stay in a place with these tags and be none the worse for it.
    pub fn can_bear(&self, place: IdSet) -> bool {
        self.needs_of_place().all(|need| self.rate_in(place, need) >= self.rules.gauges[need].rate.min(0.0))
    }

    pub fn pressing_needs_of_place(&self) -> impl Iterator<Item = GaugeId> {
        self.needs_of_place().filter(|&need| {
            self.me.level(need).is_some_and(|it| self.rules.gauges[need].urgency(it.value) > 0.0)
        })
    }

    /// Whether a need is pressing, and is made worse by where it stands, as warmth is in the snow.
    pub fn is_suffering_here(&self) -> bool {
        let mut needs = self.pressing_needs_of_place();
        needs
            .any(|need| self.me.level(need).is_some_and(|it| it.rate < self.rules.gauges[need].rate.min(0.0)))
    }

    /// Whether its pressing needs would ease in a place with these tags, at least as fast as they do by themselves.
    pub fn would_recover_in(&self, place: IdSet) -> bool {
        let recovers = |need| self.rate_in(place, need) >= self.rules.gauges[need].rate;
        self.can_bear(place) && self.pressing_needs_of_place().all(recovers)
    }

    pub fn is_open(&self, at: Pos) -> bool {
        self.nav.is_open(at)
    }

    pub fn can_reach(&self, reach: Reach) -> bool {
        let is_shut_out = || matches!(reach, Reach::Onto(at) if self.nav.is_behind_doors(at));
        self.nav.can_reach(self.me.at, reach)
            && !(self.rules.types[self.me.kind].stays_outside && is_shut_out())
    }

    /// Rooms, and what warms or lights them, are as much common knowledge as the terrain is.
    pub fn place_tags(&self, at: Pos) -> IdSet {
        self.nav.places.tags(at, self.rules)
            | self.world.state.teams[self.me.team].zone_tags(at, self.rules)
            | self.rules.terrains[self.terrain_at(at)].tags
    }

    /// The ground that its team has set aside.
    pub fn zones(&self) -> &'a BTreeMap<Pos, ZoneId> {
        &self.world.state.teams[self.me.team].zones
    }

    /// Why the NPC is to keep out of a place, if it is.
    pub fn forbidding(&self, at: Pos) -> Option<Reason> {
        let applies =
            |query: &Option<TagQuery>| query.as_ref().is_some_and(|query| query.matches(&self.tags));
        let zone = self.zones().get(&at).copied().filter(|&zone| applies(&self.rules.zones[zone].keeps_out));
        let terrain = || {
            self.world
                .state
                .terrain
                .get(at)
                .copied()
                .filter(|&id| applies(&self.rules.terrains[id].keeps_out))
        };
        let reason = zone.map(Reason::Forbidden).or_else(|| terrain().map(Reason::BadGround));
        reason.filter(|_| !self.is_dying() && !self.me.steered)
    }

    /// The kind of object that makes a place a hazard, such as a fire, if the NPC knows of one there.
    pub fn hazard_at(&self, at: Pos) -> Option<KindId> {
        let is_known = |&kind: &KindId| {
            self.knows_any(ObjectQuery::Kind(kind), |it| {
                it.spot.area.at.steps(at) <= LONGEST_ROOM.unsigned_abs()
            })
        };
        self.rules.has_hazards.then(|| self.nav.places.hazards(at, self.rules).find(is_known))?
    }

    /// The hazard that keeps it from going to a place. It may still go up to the hazard itself.
    pub fn deterred_by(&self, at: Pos, reach: Reach) -> Option<KindId> {
        let is_hazard = |it: KnownObject| self.rules.kinds[it.spot.kind].aura.is_some_and(|aura| aura.hazard);
        let is_facing_it = || matches!(reach, Reach::Beside(_)) && self.known_at(at).is_some_and(is_hazard);
        self.hazard_at(at).filter(|_| !self.is_dying() && !self.me.steered && !is_facing_it())
    }

    pub fn is_doorway(&self, at: Pos) -> bool {
        self.nav.is_doorway(at)
    }

    /// In a room, and not only in its doorway.
    pub fn is_inside(&self, at: Pos) -> bool {
        self.nav.places.is_indoors(at) && !self.is_doorway(at)
    }

    /// The tiles of the room that a place is in, the nearest first.
    pub fn room_at(&self, at: Pos) -> Vec<Pos> {
        self.nav.floor_around(at)
    }

    /// A quality of the room that a place is in. It is 0 out of doors.
    pub fn quality_at(&self, at: Pos, quality: QualityId) -> f32 {
        Room::of(&self.room_at(at), self.world).quality(quality)
    }

    pub fn terrain_at(&self, at: Pos) -> TerrainId {
        self.world.state.terrain[at]
    }

    pub fn search_indoors<R>(&self, nearest: &mut Nearest<R>, accept: impl FnMut(Pos) -> Option<R>) {
        self.nav.places.search_indoors(nearest, accept);
    }
}

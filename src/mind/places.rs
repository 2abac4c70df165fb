//! Targets that are places and not things: a shelter, the end of an errand, a shore, and unseen land.

use crate::base::{Chunk, Id, IdSet, Nearest, Pos, Rect, STRAIGHT, tiles};
use crate::beliefs::{ObjectQuery, Search, nearest_on_foot};
use crate::nav::LONGEST_ROOM;
use crate::rules::{Place, TerrainId};
use crate::world::{Claimed, IndexKey, Reach, Target, TargetCandidate};

/// How far anyone goes for a room that is better than the nearest.
const BETTER_ROOM_WITHIN: u32 = 80 * STRAIGHT;
/// How much farther anyone runs for a room that is not beyond the enemy.
const SAFER_ROOM_WITHIN: u32 = 16 * STRAIGHT;
/// A room that is this near is made for, wherever the enemy stands.
const A_DASH: u32 = 6 * STRAIGHT;

impl Search<'_, '_> {
    pub(super) fn place(&mut self, place: Place) {
        let me = self.view.me;
        let at = match place {
            Place::Shelter => self.best_room().or_else(|| self.hearthside()).or_else(|| self.clear_ground()),
            Place::Home => Some(me.home).filter(|&at| self.check_target(at, Reach::Onto(at)).is_ok()),
            Place::Errand => me.errand.map(|errand| self.closest_approach(errand.at)),
        };
        self.candidates.extend(at.map(|at| TargetCandidate::at(Target::Tile(at))));
    }

    pub(super) fn room(&mut self, tags: &IdSet) {
        let at = self.nearest_room(self.within, |at| self.view.place_tags(at).overlaps(tags));
        self.candidates.extend(at.map(|at| TargetCandidate::at(Target::Tile(at))));
    }

    /// A place in the nearest room that is safe. Unless an enemy is near, it goes farther for a room that meets a
    /// pressing need, such as warmth, or failing that for one that it could at least stay in without harm.
    pub(super) fn best_room(&self) -> Option<Pos> {
        let (view, me) = (self.view, self.view.me);
        let is_there =
            view.is_inside(me.at) && !self.ways.is_exposed(me.at) && view.hazard_at(me.at).is_none();
        let nearest = if is_there { me.at } else { self.nearest_room(self.within, |_| true)? };
        if view.tags.overlaps(&view.rules.tags.danger_near) {
            return self.room_short_of_the_enemy(nearest).or(Some(nearest));
        }
        let is_pressed = view.pressing_needs_of_place().next().is_some();
        let relief = is_pressed.then(|| self.room_that(nearest, |tags| view.would_recover_in(tags)));
        relief.flatten().or_else(|| self.room_that(nearest, |tags| view.can_bear(tags))).or(Some(nearest))
    }

    /// A room to run to in place of `nearest`, if an enemy could cut the way to that one.
    fn room_short_of_the_enemy(&self, nearest: Pos) -> Option<Pos> {
        let (view, from) = (self.view, self.view.me.at);
        let enemies = || view.me.dangers(view.now, view.relations(), view.rules);
        let is_on_this_side = |at: Pos| enemies().all(|enemy| from.distance(at) <= enemy.at.distance(at));
        if from.distance(nearest) <= A_DASH || is_on_this_side(nearest) {
            return None;
        }
        let farthest = view.walk_to(Rect::tile(nearest)) + SAFER_ROOM_WITHIN;
        self.nearest_room(self.within.min(farthest), is_on_this_side)
    }

    /// `nearest` if it suits, and otherwise the nearest room that does, unless the walk there would be its death.
    fn room_that(&self, nearest: Pos, suits: impl Fn(IdSet) -> bool) -> Option<Pos> {
        let (view, me) = (self.view, self.view.me);
        if suits(view.place_tags(nearest)) {
            return Some(nearest);
        }
        let would_last = |&at: &Pos| {
            let ticks = tiles(view.walk_to(Rect::tile(at))) / me.speed;
            view.needs_of_place().filter_map(|need| Some((need, me.level(need)?))).all(|(need, level)| {
                let until_empty = level.value / -view.rate_in(IdSet::NONE, need).min(-f32::EPSILON);
                ticks < until_empty + level.fatal_after.saturating_sub(level.empty_for) as f32 / 2.0
            })
        };
        // Every tile of a room has the same tags, and they come a room at a time.
        let mut last: Option<(IdSet, bool)> = None;
        let is_better = |at| {
            let tags = view.place_tags(at);
            last.take_if(|(asked, _)| *asked != tags);
            last.get_or_insert_with(|| (tags, suits(tags))).1
        };
        self.nearest_room(self.within.min(BETTER_ROOM_WITHIN), is_better).filter(would_last)
    }

    fn nearest_room(&self, within: u32, mut suits: impl FnMut(Pos) -> bool) -> Option<Pos> {
        /// Each takes its own among this many places, so that they do not all stand on one tile.
        const PLACES: usize = 12;
        let view = self.view;
        let is_free = |at: Pos| view.is_inside(at) && self.check_target(at, Reach::Onto(at)).is_ok();
        let mut found = nearest_on_foot(&self.ways, view.me.at, 1, within, |nearest| {
            view.search_indoors(nearest, |at| (suits(at) && is_free(at)).then_some((Rect::tile(at), at)));
        });
        let entrance = found.nearest().next()?;
        let floor =
            view.room_at(entrance).into_iter().filter(|&at| view.known_at(at).is_none() && is_free(at));
        Some(own_place(view.id.index(), floor.take(PLACES)).unwrap_or(entrance))
    }

    fn hearthside(&mut self) -> Option<Pos> {
        let view = self.view;
        let hearth = self.find(ObjectQuery::Own(IndexKey::MapKeepers), view.me.at, 1, Ok).pop()?;
        let is_safe = |&at: &Pos| self.check_target(at, Reach::Onto(at)).is_ok();
        own_place(view.id.index(), hearth.spot.area.grown(1).rim().filter(is_safe))
    }

    /// For someone who is near a hazard: the nearest place that is clear of it.
    fn clear_ground(&self) -> Option<Pos> {
        let (view, here) = (self.view, Rect::tile(self.view.me.at));
        view.hazard_at(here.at)?;
        let mut around =
            (1..=LONGEST_ROOM).flat_map(|radius| here.grown(radius).clipped(view.map_size()).rim());
        around.find(|&at| self.check_target(at, Reach::Onto(at)).is_ok())
    }

    /// The place itself if there is a way to it, and otherwise the foot of the wall or the bank that is in the way.
    fn closest_approach(&self, goal: Pos) -> Pos {
        let (view, from) = (self.view, self.view.me.at);
        let length = goal.steps(from).max(1) as i32;
        let along =
            |done: i32| goal.shifted(((from.x - goal.x) * done / length, (from.y - goal.y) * done / length));
        let is_barrier = |at| !view.is_open(at) || view.is_doorway(at) || view.is_inside(at);
        let has_way = |&at: &Pos| {
            view.can_reach(Reach::Onto(at))
                && (self.ways.opens_doors || self.ways.route(from, Reach::Onto(at)).is_some())
        };
        let ends = (0..length).filter(|&done| done == 0 || is_barrier(along(done - 1)));
        ends.map(along).find(has_way).unwrap_or(from)
    }

    pub(super) fn edges(&mut self, terrain: TerrainId) {
        let mut found = nearest_on_foot(&self.ways, self.view.me.at, 1, self.within, |nearest| {
            self.view.search_edges(terrain, nearest, |at| {
                self.check_target(at, Reach::Beside(Rect::tile(at)))
                    .ok()
                    .map(|()| (Rect::tile(at), Target::Edge(at)))
            });
        });
        self.candidates.extend(found.nearest().map(TargetCandidate::at));
        found.barred.into_iter().for_each(|(target, reason)| self.reject(target, reason));
    }

    /// The nearest unseen tile, in a chunk that no teammate is already heading for.
    pub(super) fn frontier(&mut self) {
        let (view, from) = (self.view, self.view.me.at);
        let chunks = Chunk::count(view.map_size());
        let look = |nearest: &mut Nearest<_>| {
            for radius in 0..chunks.width.max(chunks.height) {
                if Chunk::distance_to_ring(from, radius) > nearest.horizon() {
                    break;
                }
                for chunk in Chunk::of(from).ring(radius).filter(|chunk| chunks.contains(chunk.cell())) {
                    if chunk.area().distance(from) <= nearest.horizon()
                        && view.claimant(Claimed::Explore(chunk)).is_none()
                    {
                        for at in view.unknown_tiles(chunk).iter().map(|bit| chunk.tile(bit)) {
                            let found = (Rect::tile(at), Target::Tile(at));
                            nearest.offer(at, || self.check_target(at, Reach::Onto(at)).ok().map(|()| found));
                        }
                    }
                }
            }
        };
        let mut found = nearest_on_foot(&self.ways, from, 1, self.within, look);
        self.candidates.extend(found.nearest().map(TargetCandidate::at));
    }
}

fn own_place(number: usize, places: impl Iterator<Item = Pos>) -> Option<Pos> {
    let places = Vec::from_iter(places);
    number.checked_rem(places.len()).map(|place| places[place])
}

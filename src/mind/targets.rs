//! Finding a goal's targets among what the NPC knows. Choices come from the surroundings: no chair,
//! no sitting.

use super::search::Search;
use super::view::KnownObject;
use super::{NpcView, ObjectQuery, Reason};
use crate::base::{Chunk, Id, Nearest, Pos, Rect};
use crate::rules::{
    GoalId, GoodsId, ItemId, KindId, Place, Side, TagQuery, TargetSpec, TaskKind, TerrainId, Verb,
};
use crate::world::{Claimed, IndexKey, Reach, Spot, Target, TargetCandidate};

/// A sighting older than this says too little about where someone is.
const WORTH_FOLLOWING: u32 = 180;
/// How many sources are planned for before a goal counts as having none that will do.
const MOST_TRIED: usize = 32;

impl Search<'_, '_> {
    pub fn gather(&mut self, target: &TargetSpec) {
        match target {
            TargetSpec::None => self.candidates.push(TargetCandidate::default()),
            &TargetSpec::Object { kind, optional } => {
                self.objects(kind);
                if optional {
                    self.candidates.push(TargetCandidate::default());
                }
            }
            &TargetSpec::Item { goods, carried, count } => self.items(goods, carried, count),
            TargetSpec::Npc { query, side } => self.people(query, *side),
            &TargetSpec::Task(task) => self.tasks(task),
            &TargetSpec::Place(place) => self.place(place),
            &TargetSpec::Terrain(terrain) => self.edges(terrain),
            TargetSpec::Unexplored { lacking, .. } => {
                let searched =
                    |goal| self.lacks.iter().find(|&&(other, _)| other == goal).map(|&(_, lacks)| lacks);
                if lacking.is_empty()
                    || lacking
                        .iter()
                        .any(|&goal| searched(goal).unwrap_or_else(|| lacks_target(self.view, goal)))
                {
                    self.frontier();
                } else {
                    self.reject(Target::None, Reason::NothingLacking);
                }
            }
        }
    }

    fn objects(&mut self, kind: KindId) {
        let (view, goal) = (self.view, self.goal);
        let found = self.find(ObjectQuery::Kind(kind), view.me.at, self.wanted, |known| {
            view.object_candidate(known, goal)
        });
        self.candidates.extend(found);
        let pointed_at = view.me.director.place_to_visit(goal).and_then(|at| view.known_at(at));
        if let Some(known) = pointed_at.filter(|known| known.spot.kind == kind) {
            match self
                .check_target(known.spot.area.at, Reach::Beside(known.spot.area))
                .and_then(|()| view.object_candidate(known, goal))
            {
                Ok(candidate) => self.candidates.push(candidate),
                Err(reason) => self.reject(Target::Object(known.spot), reason),
            }
        }
    }

    /// Each item gets its own candidates, so that many of one that is no use cannot hide another.
    fn items(&mut self, goods: GoodsId, only_carried: bool, count: Option<u32>) {
        let view = self.view;
        for item in view.rules.items_of(goods) {
            let wanted = count.unwrap_or_else(|| view.appetite(item));
            let carried = view.me.pack.count(item).min(wanted);
            if carried > 0 {
                self.candidates.push(TargetCandidate {
                    target: Target::Pack,
                    item: Some(item),
                    count: carried,
                    ..TargetCandidate::default()
                });
            }
            if only_carried || view.rules.items[item].size > view.me.capacity {
                continue;
            }
            let usual = self.within;
            for query in [ObjectQuery::Stored(item), ObjectQuery::Growing(item)] {
                let sources = self.sources(query, item, view.me.at, self.wanted.min(self.few));
                // No one crosses the map to harvest what is in store, so there is no need to think of doing so.
                if let Some((store, _)) = sources
                    .iter()
                    .find(|&&(_, count)| count >= wanted && self.wanted <= view.selector_settings().targets)
                {
                    self.within = usual.min(store.spot.area.distance(view.me.at) + super::tasks::CLOSE_BY);
                }
                self.candidates
                    .extend(sources.into_iter().map(|(known, _)| view.source_candidate(known, item, wanted)));
            }
            self.within = usual;
        }
    }

    fn people(&mut self, query: &TagQuery, side: Side) {
        let view = self.view;
        let mut nearest = Nearest::new(view.me.at, self.wanted, self.within);
        for seen in &view.me.knowledge.people {
            let staleness = view.now.since(seen.date);
            let is_on_side = side == Side::Any || (side == Side::Own) == (seen.team == view.me.team);
            if staleness > WORTH_FOLLOWING || !is_on_side || !query.matches(&seen.tags) {
                continue;
            }
            let target = Target::Npc(seen.npc, seen.at);
            nearest.offer(seen.at, || {
                let verdict = self
                    .check_target(seen.at, Reach::Onto(seen.at))
                    .and_then(|()| view.unclaimed(Claimed::Attend(seen.npc, self.goal)));
                verdict.map_err(|reason| self.reject(target, reason)).ok()?;
                Some(TargetCandidate { target, staleness, ..TargetCandidate::default() })
            });
        }
        self.candidates.extend(nearest.found());
    }

    fn place(&mut self, place: Place) {
        let me = self.view.me;
        let at = match place {
            Place::Shelter => self.shelter(),
            Place::Home => Some(me.home).filter(|&at| self.check_target(at, Reach::Onto(at)).is_ok()),
            Place::Errand => me.errand.map(|errand| errand.at),
        };
        self.candidates
            .extend(at.map(|at| TargetCandidate { target: Target::Tile(at), ..TargetCandidate::default() }));
    }

    fn shelter(&mut self) -> Option<Pos> {
        /// Each takes its own among this many places, so that they do not all stand on one tile.
        const PLACES: usize = 8;
        let (view, me) = (self.view, self.view.me);
        if view.place_tags(me.at).overlaps(&view.rules.tags.indoors) && !view.is_doorway(me.at) {
            return Some(me.at);
        }
        let mut nearest = Nearest::new(me.at, PLACES, self.within);
        view.search_indoors(&mut nearest, |at| {
            (!view.is_doorway(at) && self.check_target(at, Reach::Onto(at)).is_ok()).then_some(at)
        });
        let indoors = Vec::from_iter(nearest.found());
        view.id.index().checked_rem(indoors.len()).map(|place| indoors[place]).or_else(|| {
            let hearth = self.find(ObjectQuery::Board(IndexKey::MapKeepers), me.at, 1, Ok).pop()?;
            let around =
                Vec::from_iter(hearth.spot.area.grown(1).rim().filter(|&at| view.can_reach(Reach::Onto(at))));
            view.id.index().checked_rem(around.len()).map(|place| around[place])
        })
    }

    fn edges(&mut self, terrain: TerrainId) {
        let mut nearest = Nearest::new(self.view.me.at, 1, self.within);
        self.view.search_edges(terrain, &mut nearest, |at| {
            self.check_target(at, Reach::Beside(Rect::tile(at))).ok().map(|()| at)
        });
        self.candidates.extend(
            nearest
                .found()
                .map(|at| TargetCandidate { target: Target::Edge(at), ..TargetCandidate::default() }),
        );
    }

    /// The nearest unseen tile, in a chunk that no teammate is already heading for.
    fn frontier(&mut self) {
        let (view, from) = (self.view, self.view.me.at);
        let chunks = Chunk::count(view.map_size());
        let mut nearest = Nearest::new(from, 1, self.within);
        for radius in 0..chunks.width.max(chunks.height) {
            if Chunk::distance_to_ring(from, radius) > nearest.horizon() {
                break;
            }
            for chunk in Chunk::of(from).ring(radius).filter(|chunk| chunks.contains(chunk.cell())) {
                if chunk.area().distance(from) <= nearest.horizon()
                    && view.claimant(Claimed::Explore(chunk)).is_none()
                {
                    for at in view.unknown_tiles(chunk).iter().map(|bit| chunk.tile(bit)) {
                        nearest.offer(at, || self.check_target(at, Reach::Onto(at)).ok().map(|()| at));
                    }
                }
            }
        }
        self.candidates.extend(
            nearest
                .found()
                .map(|at| TargetCandidate { target: Target::Tile(at), ..TargetCandidate::default() }),
        );
    }
}

impl NpcView<'_> {
    pub(super) fn source_candidate(&self, known: KnownObject, item: ItemId, count: u32) -> TargetCandidate {
        TargetCandidate {
            target: Target::Object(known.spot),
            source: Some(known.spot),
            item: Some(item),
            count,
            work: self.work_to_collect(known, count),
            staleness: known.staleness,
            ..TargetCandidate::default()
        }
    }

    fn object_candidate(&self, known: KnownObject, goal: GoalId) -> Result<TargetCandidate, Reason> {
        let definition = &self.rules.goals[goal];
        let mut candidate = TargetCandidate {
            target: Target::Object(known.spot),
            staleness: known.staleness,
            ..TargetCandidate::default()
        };
        if let Some(harvest) = self.rules.kinds[known.spot.kind].harvest
            && definition.steps.iter().any(|step| matches!(step.verb, Verb::Collect(_)))
        {
            self.available(known, harvest.item)?;
            candidate = self.source_candidate(known, harvest.item, 1);
        }
        if !self.is_target_of(goal, known.spot) {
            return Ok(candidate);
        }
        let usage = &definition.usage;
        if let Some(&(goods, _)) =
            usage.serves.iter().find(|&&(goods, count)| known.holds.count_of(goods, self.rules) < count)
        {
            return Err(Reason::Unsupplied(goods));
        }
        // No one tends what is wild, and it never runs out.
        let owned = known.on_board.filter(|object| object.team.is_some());
        if owned.and_then(|object| object.reserve(self.rules)).is_some_and(|left| left < usage.draws as f32) {
            return Err(Reason::RunOut);
        }
        if usage.reserve_below.is_some_and(|low| {
            owned.and_then(|object| object.reserve_share(self.rules)).is_none_or(|share| share >= low)
        }) {
            return Err(Reason::FullEnough);
        }
        if self.free_slot(known.spot, goal)?.is_some() {
            candidate.crowding =
                self.slot_holders(known.spot, goal).count() as f32 / usage.slots.len() as f32;
        }
        Ok(candidate)
    }

    /// A goal's slots and script belong to its own target, not to what its plan visits on the way.
    pub(super) fn is_target_of(&self, goal: GoalId, spot: Spot) -> bool {
        matches!(self.rules.goals[goal].target, TargetSpec::Object { kind, .. } if kind == spot.kind)
    }

    pub(super) fn slot_holders(&self, spot: Spot, goal: GoalId) -> impl Iterator<Item = crate::world::NpcId> {
        let slots = 0..self.rules.goals[goal].usage.slots.len() as u8;
        slots.filter_map(move |slot| self.claimant(Claimed::Slot(spot.object, goal, slot)))
    }

    /// The nearest slot that this NPC can take; `None` if the goal has no slots.
    pub(super) fn free_slot(&self, spot: Spot, goal: GoalId) -> Result<Option<u8>, Reason> {
        if self.phase(spot.object, goal).is_some_and(|phase| !phase.is_open()) {
            return Err(Reason::Closed);
        }
        let slots = self.rules.goals[goal].usage.slots.iter().zip(0u8..);
        let verdicts = slots.map(|(slot, number)| match spot.reach_of(slot, self.rules) {
            _ if !slot.when.matches(&self.tags) => Err((3, Reason::SlotNotForThem)),
            Reach::Onto(at) if !self.is_open(at) => Err((2, Reason::SlotBlocked)),
            reach if !self.can_reach(reach) => Err((1, Reason::Unreachable)),
            _ if self.claimant(Claimed::Slot(spot.object, goal, number)).is_some() => {
                Err((0, Reason::NoFreeSlot))
            }
            Reach::Onto(at) => Ok((self.me.at.distance(at), number)),
            Reach::Beside(area) => Ok((area.distance(self.me.at), number)),
        });
        // Failing a slot, report the one that came closest to being usable.
        let best =
            verdicts.min_by_key(|verdict| verdict.map(|(distance, _)| distance).map_err(|(rank, _)| rank));
        best.map(|verdict| verdict.map(|(_, number)| number).map_err(|(_, reason)| reason)).transpose()
    }
}

/// Whether a goal is held back by not knowing of any target, so that going to look could help.
pub fn lacks_target(view: &NpcView, goal: GoalId) -> bool {
    let mut search = Search::new(view, goal);
    let target = &view.rules.goals[goal].target;
    search.gather(target);
    let mut reasons = search.rejected.iter().map(|&(_, reason)| reason);
    match target {
        TargetSpec::Task(_) => search.sourceless().next().is_some(),
        TargetSpec::Item { .. } => search
            .candidates
            .iter()
            .take(MOST_TRIED)
            .all(|candidate| super::prepare(view, goal, candidate).is_err()),
        _ => {
            search.candidates.is_empty()
                && reasons.all(|reason| matches!(reason, Reason::Unreachable | Reason::Empty))
        }
    }
}

/// Some of the goods that a gathering goal knows of no source for; none only if there are none.
pub fn sourceless(view: &NpcView, goal: GoalId) -> Vec<GoodsId> {
    // This is asked at every look of a search, when usually nothing has changed.
    let mut close_by = Search { within: super::tasks::CLOSE_BY, ..Search::new(view, goal) };
    let mut is_close = |item| !close_by.sources(ObjectQuery::Growing(item), item, view.me.at, 1).is_empty();
    if let Some(goods) =
        view.me.knowledge.unfound(view.now).find(|&goods| !view.rules.items_of(goods).any(&mut is_close))
    {
        return vec![goods];
    }
    let mut search = Search::new(view, goal);
    search.tasks(TaskKind::Gather);
    search.sourceless().collect()
}

/// The nearest target of an action or a `find` step of `goal`.
pub fn nearest_candidate(view: &NpcView, goal: GoalId, target: &TargetSpec) -> Option<TargetCandidate> {
    let mut search = Search { wanted: 1, within: u32::MAX, ..Search::new(view, goal) };
    search.gather(target);
    let distance = |candidate: &TargetCandidate| match candidate.target {
        Target::None => u32::MAX,
        target => target.area().map_or(0, |area| area.distance(view.me.at)),
    };
    search.candidates.into_iter().min_by_key(distance)
}

/// The way to pursue a goal at a place that the player has chosen.
pub fn candidate_at(
    view: &NpcView,
    goal: GoalId,
    at: Option<Pos>,
    item: Option<ItemId>,
) -> Result<TargetCandidate, Reason> {
    let target = &view.rules.goals[goal].target;
    if let (TargetSpec::None, Some(at)) = (target, at) {
        return view.free_candidate(goal, at, item);
    }
    let mut search = Search { wanted: 64, within: u32::MAX, ..Search::new(view, goal) };
    search.gather(target);
    let is_there = |target: Target| at.is_none_or(|at| target.area().is_some_and(|area| area.contains(at)));
    let fits = |candidate: &TargetCandidate| {
        is_there(candidate.target) && (item.is_none() || candidate.item == item)
    };
    let rejection = || {
        search
            .rejected
            .iter()
            .find(|(target, _)| is_there(*target))
            .map_or(Reason::KnowsNone, |&(_, reason)| reason)
    };
    search.candidates.iter().copied().find(fits).ok_or_else(rejection)
}

impl NpcView<'_> {
    /// A goal with no target of its own can be aimed at anything: someone, something, or a tile.
    fn free_candidate(&self, goal: GoalId, at: Pos, item: Option<ItemId>) -> Result<TargetCandidate, Reason> {
        if !self.map_size().contains(at) {
            return Err(Reason::Unreachable);
        }
        let does = |verb: fn(&Verb) -> bool| self.rules.goals[goal].steps.iter().any(|step| verb(&step.verb));
        let person =
            self.me.knowledge.people.iter().find(|seen| seen.at == at).filter(|_| does(Verb::needs_person));
        let thing = self.known_at(at).filter(|_| does(Verb::needs_object));
        let target = match (person, thing) {
            (Some(seen), _) => Target::Npc(seen.npc, at),
            (None, _) if does(Verb::needs_person) => return Err(Reason::NoOneThere),
            (None, Some(known)) => Target::Object(known.spot),
            (None, None) if does(|verb| verb.needs_object() && !matches!(verb, Verb::Put(_))) => {
                return Err(Reason::Empty);
            }
            (None, None) if self.is_open(at) => Target::Tile(at),
            (None, None) => Target::Edge(at),
        };
        let area = target.area().unwrap_or(Rect::tile(at));
        if !self.can_reach(if matches!(target, Target::Tile(_)) {
            Reach::Onto(at)
        } else {
            Reach::Beside(area)
        }) {
            return Err(Reason::Unreachable);
        }
        if let Some(known) = thing.filter(|_| does(|verb| matches!(verb, Verb::Collect(_)))) {
            let item =
                item.or_else(|| known.holds.iter().next().map(|(item, _)| item)).ok_or(Reason::Empty)?;
            let room = self.me.room(self.rules) / self.rules.items[item].size;
            let count = self.available(known, item)?.min(room);
            return if count > 0 {
                Ok(self.source_candidate(known, item, count))
            } else {
                Err(Reason::PackFull)
            };
        }
        let item = item
            .or(self.me.pack.iter().next().map(|(item, _)| item))
            .filter(|&item| self.me.pack.count(item) > 0);
        if item.is_none() && does(|verb| matches!(verb, Verb::Put(_) | Verb::Give(_))) {
            return Err(Reason::NotCarried);
        }
        // A load is put down whole, but gifts go one at a time.
        let count = item.map_or(0, |item| if person.is_some() { 1 } else { self.me.pack.count(item) });
        Ok(TargetCandidate { target, item, count, ..TargetCandidate::default() })
    }
}

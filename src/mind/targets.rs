//! Finding a goal's targets among what the NPC knows. A goal with no known target has no candidate.

use crate::base::{Id, Nearest, Pos, Rect};
use crate::beliefs::{CLOSE_BY, KnownObject, NpcView, ObjectQuery, Reason, Search};
use crate::jobs;
use crate::rules::{
    Access, ConditionId, GoalId, GoodsId, KindId, Membership, Side, TagQuery, TargetSpec, TaskKind, Verb,
    ZoneId,
};
use crate::world::{Claimed, Cooldown, Reach, Target, TargetCandidate};

/// A sighting older than this says too little about where someone is.
const WORTH_FOLLOWING: u32 = 180;

impl Search<'_, '_> {
    /// Adds the nearest few candidates for a target of this sort.
    pub fn targets(&mut self, target: &TargetSpec) {
        match target {
            TargetSpec::None => self.candidates.push(TargetCandidate::default()),
            &TargetSpec::Object { optional, floor, .. } => {
                target.kinds().for_each(|kind| self.objects(kind));
                let floor = floor.then(|| self.best_room()).flatten();
                self.candidates.extend(floor.map(|at| TargetCandidate::at(Target::Tile(at))));
                if optional && (self.ways.is_desperate || !self.ways.is_exposed(self.view.me.at)) {
                    self.candidates.push(TargetCandidate::default());
                }
            }
            &TargetSpec::Item { goods, carried, count } => self.items(goods, carried, count),
            TargetSpec::Npc { query, side, membership, bond } => self.people(query, *side, membership, *bond),
            &TargetSpec::Missing(ticks) => self.missing(ticks),
            &TargetSpec::Task(task) => self.tasks(task),
            TargetSpec::Mark(_) => self.tasks(TaskKind::Marked),
            &TargetSpec::Place(place) => self.place(place),
            &TargetSpec::Terrain(terrain) => self.edges(terrain),
            TargetSpec::Room(tags) => self.room(tags),
            &TargetSpec::Zone(zone) => self.zone(zone),
            TargetSpec::Unexplored { .. } => self.frontier(),
        }
    }

    /// A target may be safe while the way there, or the way on from it, is not.
    pub(super) fn drop_unsafe_trips(&mut self) {
        self.drop_outings();
        if self.ways.zones.is_empty() {
            return;
        }
        let view = self.view.for_goal(self.goal);
        for candidate in std::mem::take(&mut self.candidates) {
            match view.legs(candidate.stops()).all(|(walk, _)| walk.is_some()) {
                true => self.candidates.push(candidate),
                false => self.reject(candidate.target, Reason::NoSafeWay),
            }
        }
    }

    /// Drops what is out of doors, if a condition keeps this sort of goal under a roof.
    fn drop_outings(&mut self) {
        let (view, rules) = (self.view, self.view.rules);
        let keeps_in =
            |&id: &ConditionId| rules.conditions[id].under_a_roof.contains(&rules.goals[self.goal].group);
        let Some(condition) = self.candidates.first().and_then(|_| view.me.conditions().find(keeps_in))
        else {
            return;
        };
        for candidate in std::mem::take(&mut self.candidates) {
            match candidate.stops().all(|stop| view.place_tags(stop.at).overlaps(&rules.tags.indoors)) {
                true => self.candidates.push(candidate),
                false => self.reject(candidate.target, Reason::OutOfDoors(condition)),
            }
        }
    }

    fn zone(&mut self, zone: ZoneId) {
        const A_FEW_STEPS: i32 = 3;
        let (view, zones) = (self.view, self.view.zones());
        let suits =
            |&at: &Pos| zones.get(&at) == Some(&zone) && self.check_target(at, Reach::Onto(at)).is_ok();
        let found = if zones.get(&view.me.at) == Some(&zone) {
            // Tiles are taken in turn, since choosing may spend no dice.
            let near = Vec::from_iter(Rect::tile(view.me.at).grown(A_FEW_STEPS).tiles().filter(suits));
            (view.now.0 as usize + 7 * view.id.index()).checked_rem(near.len()).map(|turn| near[turn])
        } else {
            let mut nearest = Nearest::new(view.me.at, 1, self.within);
            zones.keys().for_each(|&at| nearest.offer(at, || Some(at).filter(suits)));
            nearest.found().next()
        };
        self.candidates.extend(found.map(|at| TargetCandidate::at(Target::Tile(at))));
    }

    pub(super) fn tasks(&mut self, task: TaskKind) {
        match self.view.may(Access::Work, Some(self.view.me.team)) {
            Ok(()) => jobs::of(task).candidates(self),
            Err(reason) => {
                self.candidates.clear();
                self.reject(Target::None, reason)
            }
        }
    }

    fn objects(&mut self, kind: KindId) {
        let (view, goal) = (self.view, self.goal);
        let trespasses = view.rules.goals[goal].target.trespasses();
        let query = if trespasses { ObjectQuery::Anyones(kind) } else { ObjectQuery::Kind(kind) };
        let found = self.find(query, view.me.at, self.wanted, |known| view.object_candidate(known, goal));
        let has_more = found.len() == self.wanted;
        self.candidates.extend(found);
        // The nearest few must not hide one that is in the sort of place that the goal looks for.
        for tags in view.rules.goals[goal].sought_places.iter().filter(|_| has_more) {
            let suits = |at: Pos| view.place_tags(at).overlaps(tags);
            if !self.candidates.iter().filter_map(|it| it.target.at()).any(suits) {
                let found = self.find(query, view.me.at, 1, |known| match suits(known.spot.area.at) {
                    true => view.object_candidate(known, goal),
                    false => Err(Reason::KnowsNone),
                });
                self.candidates.extend(found);
            }
        }
        let pointed_at = view.me.director.place_to_visit(goal).and_then(|at| view.known_at(at));
        // The NPC's own object, such as its bed, is a candidate however many others are nearer.
        let is_new =
            |own: &KnownObject| self.candidates.iter().all(|it| it.target != Target::Object(own.spot));
        let own =
            view.own(kind).filter(|own| is_new(own) && own.spot.area.distance(view.me.at) <= self.within);
        for known in pointed_at.filter(|known| known.spot.kind == kind).into_iter().chain(own) {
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
                    self.within = usual.min(view.for_goal(self.goal).walk_to(store.spot.area) + CLOSE_BY);
                }
                self.candidates
                    .extend(sources.into_iter().map(|(known, _)| view.source_candidate(known, item, wanted)));
            }
            self.within = usual;
        }
    }

    fn missing(&mut self, ticks: u32) {
        let view = self.view;
        let overdue = view.me.knowledge.last_news.iter().filter(|&&(_, date)| view.now.since(date) >= ticks);
        for (npc, date, at) in overdue.filter_map(|&(npc, date)| Some((npc, date, view.last_bound_for(npc)?)))
        {
            let (target, staleness) = (Target::Npc(npc, at), view.now.since(date));
            let verdict = self.check_target(at, Reach::Beside(Rect::tile(at)));
            match verdict.and_then(|()| view.unclaimed(Claimed::Attend(npc, self.goal))) {
                Ok(()) => {
                    self.candidates.push(TargetCandidate { target, staleness, ..TargetCandidate::default() })
                }
                Err(reason) => self.reject(target, reason),
            }
        }
    }

    fn people(
        &mut self,
        query: &TagQuery,
        side: Side,
        memberships: &[Membership],
        bond: Option<crate::rules::BondId>,
    ) {
        let view = self.view;
        let mut nearest = Nearest::new(view.me.at, self.wanted, self.within);
        // An arrow can cross a river.
        let range = view.rules.goals[self.goal]
            .steps
            .iter()
            .find_map(|step| match &step.verb {
                Verb::Strike(blow) if blow.range > 1 => Some(blow.range),
                _ => None,
            })
            .unwrap_or(0);
        for seen in &view.me.knowledge.people {
            let staleness = view.now.since(seen.date);
            let is_on_side = view.relations().is_on(side, view.me.team, seen.kind, seen.team, view.rules)
                && view.membership_of(seen.npc).is_among(memberships)
                && bond.is_none_or(|bond| view.me.bonds.contains(&(seen.npc, bond)));
            if staleness > WORTH_FOLLOWING || !is_on_side || !query.matches(&seen.tags) {
                continue;
            }
            // Someone who has not heard may still pass on an old sighting.
            if view.me.knowledge.knows_is_dead(seen.npc, view.rules) {
                continue;
            }
            let target = Target::Npc(seen.npc, seen.at);
            nearest.offer(seen.at, || {
                let is_no_bar = |reason| match reason {
                    Reason::Unreachable => view.me.at.steps(seen.at) <= range,
                    // Someone who is caught in a fire may need help.
                    Reason::NearHazard(_) => true,
                    _ => false,
                };
                let is_left_alone =
                    |it: &Cooldown| it.of == Some(seen.npc) && it.goal == self.goal && it.until > view.now;
                if view.me.cooldowns.iter().any(is_left_alone) {
                    self.reject(target, Reason::JustDone);
                    return None;
                }
                let verdict = self
                    .check_target(seen.at, Reach::Onto(seen.at))
                    .or_else(|reason| if is_no_bar(reason) { Ok(()) } else { Err(reason) })
                    .and_then(|()| view.unclaimed(Claimed::Attend(seen.npc, self.goal)));
                verdict.map_err(|reason| self.reject(target, reason)).ok()?;
                Some(TargetCandidate { target, staleness, ..TargetCandidate::default() })
            });
        }
        self.candidates.extend(nearest.found());
    }
}

impl NpcView<'_> {
    fn object_candidate(&self, known: KnownObject, goal: GoalId) -> Result<TargetCandidate, Reason> {
        let definition = &self.rules.goals[goal];
        if !definition.target.trespasses() || definition.access() != Access::Use {
            self.may_use(definition.access(), known)?;
        }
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
        // What it carries can be laid only where no one else lies, or is about to.
        if self.me.activity.as_ref().is_some_and(|it| it.goal == goal && it.burden.is_some()) {
            known.on_board.and_then(|it| it.remains_of).map_or(Ok(()), |_| Err(Reason::NoRoom))?;
            self.unclaimed(Claimed::Work(known.spot.object))?;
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
        // An NPC on cooldown may use only an object whose script is short of players.
        let has_had_turn =
            || self.me.cooldowns.iter().any(|it| it.goal == goal && it.at.is_none() && it.until > self.now);
        let is_awaited_elsewhere = || {
            let mut waiting = self.short_of_players(goal).peekable();
            waiting.peek().is_some() && waiting.all(|object| object != known.spot.object)
        };
        if is_awaited_elsewhere() && has_had_turn() {
            return Err(Reason::JustDone);
        }
        Ok(candidate)
    }
}

/// Goods that a gathering goal knows of no source for. The list may be partial, but is empty only if there are
/// none.
pub fn sourceless(view: &NpcView, goal: GoalId) -> Vec<GoodsId> {
    // This is asked at every look of a search, when usually nothing has changed.
    let mut close_by = Search { within: CLOSE_BY, ..Search::new(view, goal) };
    let mut is_close = |item| !close_by.sources(ObjectQuery::Growing(item), item, view.me.at, 1).is_empty();
    if let Some(goods) =
        view.me.knowledge.unfound(view.now).find(|&goods| !view.rules.items_of(goods).any(&mut is_close))
    {
        return vec![goods];
    }
    let mut search = Search::new(view, goal);
    jobs::of(TaskKind::Gather).candidates(&mut search);
    search.sourceless().collect()
}

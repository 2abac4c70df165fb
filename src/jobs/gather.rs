//! Gathering: harvesting for a site, for a stock target, because the player has marked the plant, or to save a crop.

use super::destinations::{WORTH_THE_WALK, for_stock};
use super::survey::Survey;
use super::trips::{DETOUR, Trip};
use super::{Claims, Job, Subject};
use crate::base::STRAIGHT;
use crate::beliefs::{CLOSE_BY, KnownObject, NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoalId, GoodsId, Harvest, ItemId, Rules, TaskKind};
use crate::world::{
    Binding, Claimed, Demand, IndexKey, NpcId, Object, ObjectId, Posting, Priority, Spot, StockTarget,
    Target, TargetCandidate, Waiting, Work, Workplace,
};

const LONG_WALK: u32 = 20 * STRAIGHT;
/// There and back, by the walk.
const LONG_TRIP: u32 = 2 * LONG_WALK;

pub struct Gather;

impl Job for Gather {
    fn subject(&self) -> Subject {
        Subject::Goods
    }

    fn post(&self, place: Workplace, each: &mut dyn FnMut(Work)) {
        let Some(harvest) = place.rules.kinds[place.object.kind].harvest else { return };
        for mark in place.object.marks.iter().filter(|mark| mark.kind.is_harvest()) {
            let unclaimed = place.untaken(mark.team, harvest.item);
            each(Work { goods: Some(harvest.item.into()), unclaimed, ..mark.work(TaskKind::Gather) });
        }
    }

    fn candidates(&self, search: &mut Search) {
        let view = search.view;
        view.wanted_by_sites().for_each(|goods| search.gather_for_sites(goods));
        view.stock_targets().iter().for_each(|target| search.gather_for_stock(target));
        Priority::all().for_each(|priority| search.gather_marked(priority));
        search.gather_doomed();
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let item = candidate.item.ok_or(Reason::KnowsNone)?;
        let most = match candidate.demand {
            Demand::Stock(goods) => {
                Some(view.shortfall(goods)).filter(|&count| count > 0).ok_or(Reason::KnowsNone)?
            }
            Demand::Site(goods) => {
                let allowance = candidate.destination.map(|site| view.harvest_allowance(goal, goods, site));
                allowance.filter(|&count| count > 0).ok_or(Reason::InStores(goods))?
            }
            Demand::Mark | Demand::None => u32::MAX,
        };
        let more = match candidate.demand {
            Demand::Mark => ObjectQuery::Posted(Posting::of(TaskKind::Gather, candidate.priority)),
            _ => ObjectQuery::Growing(item),
        };
        let trip = Trip { item, wanted: view.room_for(item).min(most), more: Some(more) };
        let wanted = trip.wanted;
        let (binding, mut claims) = trip.claim(view, goal, candidate)?;
        if binding.count < wanted.min(view.least_harvest(candidate))
            || view.is_a_long_way_for(&binding, candidate)
        {
            return Err(Reason::SmallLoad);
        }
        claims.push(view.claim(Claimed::Gain(item), binding.count));
        Ok((binding, claims))
    }

    fn waits(&self, survey: &mut Survey, _: u32, _: ObjectId, object: &Object) -> Option<Waiting> {
        object.mark_of(survey.team).filter(|mark| mark.kind.is_harvest())?;
        survey.needs(TaskKind::Gather)
    }

    fn needs_wild_sources(&self) -> bool {
        true
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.missing(rules).any(|(goods, _)| rules.is_grown(goods))
            || (object.site.is_none() && rules.kinds[object.kind].harvest.is_some())
    }

    fn supplies(&self, goods: GoodsId, rules: &Rules) -> bool {
        rules.is_grown(goods)
    }

    fn supply_waits(&self, survey: &Survey, asked: &[NpcId], goods: GoodsId, _: u32) -> Option<Waiting> {
        match survey.anyone_knows(asked, goods, ObjectQuery::Growing) {
            _ if survey.is_out_of_season(goods) => Some(Waiting::Growing(goods)),
            true => survey.needs_to_carry(TaskKind::Gather, &[(goods, 1)]),
            false if survey.is_planted(goods) => Some(Waiting::Growing(goods)),
            false => Some(Waiting::NoSource(goods)),
        }
    }
}

impl<'a> Search<'_, 'a> {
    fn gather_for_sites(&mut self, goods: GoodsId) {
        let view = self.view;
        // The way there is by a source, so the walk from here says nothing.
        let Some(queue) = self.by_straight_lines(|it| it.queue_for(goods, view.me.at, &[])) else { return };
        if view.me.pack.count_of(goods, view.rules) > 0
            || view.harvest_allowance(self.goal, goods, queue.sites[0].spot) == 0
        {
            return self.reject(Target::None, Reason::InStores(goods));
        }
        self.harvests(goods, |_, source, item| {
            let site = queue.sites.iter().min_by_key(|site| site.spot.area.distance(source.spot.area.at))?;
            let to_site = view.site_candidate(*site, goods, item, queue.priority);
            let harvest = view.source_candidate(source, item, to_site.count.min(view.room_for(item)));
            Some(TargetCandidate {
                target: harvest.target,
                source: harvest.source,
                work: harvest.work,
                staleness: harvest.staleness,
                ..to_site
            })
        });
    }

    fn gather_for_stock(&mut self, target: &StockTarget) {
        let view = self.view;
        let shortfall = view.shortfall(target.goods);
        let mut grown =
            view.rules.items_of(target.goods).filter(|&item| view.rules.items[item].grown_by != 0).peekable();
        if shortfall == 0 || grown.peek().is_none() {
            return;
        }
        // Not even a source at its feet would be worth it, so there is no need to look for one.
        if grown.all(|item| target.can_wait(shortfall, view.worthwhile_load(0, item))) {
            return self.reject(Target::None, Reason::SmallLoad);
        }
        // The nearest few sources are close together, so one home serves for all of an item's.
        let (mut home, mut unripe) = (None, None::<(ItemId, Spot)>);
        self.harvests(target.goods, |search, source, item| {
            if target.can_wait(shortfall, view.worthwhile_load(source.spot.area.distance(view.me.at), item)) {
                search.reject(Target::None, Reason::SmallLoad);
                return None;
            }
            let candidate = view.source_candidate(source, item, shortfall.min(view.room_for(item)));
            let candidate = for_stock(candidate, target, shortfall);
            let is_close = |(of, other): (ItemId, Spot)| {
                of == item
                    && other.kind == source.spot.kind
                    && other.area.distance(source.spot.area.at) <= DETOUR
            };
            if unripe.is_some_and(is_close) || search.bears_too_little(&candidate) {
                unripe = Some((item, source.spot));
                search.reject(candidate.target, Reason::SmallLoad);
                return None;
            }
            let found = home
                .filter(|&(of, _)| of == item)
                .unwrap_or_else(|| (item, search.home_for_load(item, shortfall, source.spot.area.at)));
            home = Some(found);
            Some(TargetCandidate { destination: found.1, ..candidate })
        });
    }

    /// Whether a plant and those around it are better left to grow. That is most often so, and this rough count is
    /// quicker than finding a home for the load and planning the trip.
    fn bears_too_little(&self, work: &TargetCandidate) -> bool {
        let (view, least) = (self.view, self.view.least_harvest(work).min(work.count));
        // The plant itself bears at least one.
        let (Some(source), Some(item), 2..) = (work.source, work.item, least) else { return false };
        let mut around = Search { within: 2 * DETOUR, on_foot: false, ..Search::new(view, self.goal) };
        let ripe = around.sources(ObjectQuery::Growing(item), item, source.area.at, least as usize);
        ripe.iter().map(|&(_, count)| count).sum::<u32>() < least
    }

    /// Makes a candidate of each of the nearest things that `goods` can be harvested from.
    fn harvests(
        &mut self,
        goods: GoodsId,
        mut candidate: impl FnMut(&mut Self, KnownObject<'a>, ItemId) -> Option<TargetCandidate>,
    ) {
        let view = self.view;
        let mut grown =
            view.rules.items_of(goods).filter(|&item| view.rules.items[item].grown_by != 0).peekable();
        let mut is_lacking = grown.peek().is_some();
        let within = if view.me.knowledge.knows_none_far(goods, view.now) {
            self.within.min(CLOSE_BY)
        } else {
            self.within
        };
        for item in grown {
            let usual = std::mem::replace(&mut self.within, within);
            let mut sources =
                self.sources(ObjectQuery::Growing(item), item, view.me.at, self.wanted.min(self.few));
            // Far scraps that are not worth the walk must not hide a source that is.
            let load = view.worthwhile_load(0, item);
            let is_scrap = |&(source, count): &(KnownObject, u32)| {
                count < load
                    && source.spot.area.distance(view.me.at) > LONG_WALK
                    && view.rules.kinds[source.spot.kind].harvest.is_some_and(|it| it.regrow.is_none())
            };
            if !sources.is_empty() && sources.iter().all(is_scrap) {
                let rich = self.find(ObjectQuery::Growing(item), view.me.at, 1, |known| {
                    let count = view.available(known, item)?;
                    if count >= load { Ok((known, count)) } else { Err(Reason::KnowsNone) }
                });
                sources.extend(rich);
            }
            self.within = usual;
            for (source, _) in sources {
                is_lacking = false;
                if self.has_room(item) {
                    let candidate = candidate(self, source, item);
                    self.candidates.extend(candidate);
                }
            }
        }
        if is_lacking {
            self.reject(Target::None, Reason::NoSource(goods));
        }
    }

    /// The team's own crops are brought in ahead of a loss that it has been warned of, whatever the targets say.
    pub(super) fn gather_doomed(&mut self) {
        let view = self.view;
        let crops = view
            .rules
            .kinds
            .iter()
            .filter_map(|(id, kind)| Some((id, kind.harvest?.item, kind.build.as_ref()?)));
        for (kind, item, _) in crops.filter(|&(kind, ..)| view.is_doomed(kind)) {
            for (known, ripe) in
                self.sources(ObjectQuery::Own(IndexKey::Built(kind)), item, view.me.at, self.wanted)
            {
                if self.has_room(item) {
                    self.candidates.push(TargetCandidate {
                        destination: self.home_for(item, known.spot.area.at),
                        priority: Priority::High,
                        shortfall: 1.0,
                        ..view.source_candidate(known, item, ripe.min(view.room_for(item)))
                    });
                }
            }
        }
    }

    fn gather_marked(&mut self, priority: Priority) {
        let view = self.view;
        let marked = self.find(
            ObjectQuery::Posted(Posting::of(TaskKind::Gather, priority)),
            view.me.at,
            self.wanted,
            |known| {
                let item = view.rules.kinds[known.spot.kind].harvest.ok_or(Reason::KnowsNone)?.item;
                Ok((known, item, view.available(known, item)?))
            },
        );
        for (known, item, available) in marked {
            if self.has_room(item) {
                let candidate = view.source_candidate(known, item, available.min(view.room_for(item)));
                let destination = self.home_for(item, known.spot.area.at);
                self.candidates.push(TargetCandidate {
                    destination,
                    demand: Demand::Mark,
                    priority,
                    shortfall: 1.0,
                    ..candidate
                });
            }
        }
    }
}

impl NpcView<'_> {
    /// The least that is worth a walk to a source: three, and one more for each ten tiles, up to most of a pack.
    fn worthwhile_load(&self, distance: u32, item: ItemId) -> u32 {
        (3 + distance / STRAIGHT / 10).min(self.me.capacity * 3 / 5 / self.rules.items[item].size)
    }

    /// Plants that bear fewer than this between them are better left to grow, unless the store is nearly bare. Nothing
    /// is worth a long walk for one or two, whether that is the way out or the way home.
    fn least_harvest(&self, work: &TargetCandidate) -> u32 {
        let (Demand::Stock(_), Some(source), Some(item)) = (work.demand, work.source, work.item) else {
            return 0;
        };
        let can_wait =
            |it: &Harvest| it.regrow.is_some() && work.shortfall < 0.8 && !self.is_doomed(source.kind);
        let harvest = self.rules.kinds[source.kind].harvest.filter(can_wait);
        let distance = source.area.distance(self.me.at);
        let way_home = work.destination.map_or(0, |home| home.area.distance(source.area.at));
        let for_the_walk = if distance.max(way_home) > LONG_WALK { self.worthwhile_load(0, item) } else { 0 };
        harvest.map_or(0, |it| it.count.min(self.worthwhile_load(distance, item))).max(for_the_walk)
    }

    /// Whether a trip for the stores brings next to nothing, and is long once walls and water are gone round. A target that
    /// is itself only a few is worth it, and so are the last few of one that has never been met.
    fn is_a_long_way_for(&self, trip: &Binding, work: &TargetCandidate) -> bool {
        let (Demand::Stock(goods), Some(item)) = (work.demand, work.item) else { return false };
        let is_worth_it = |it: &StockTarget| {
            it.goods == goods
                && (it.count <= 3 * trip.count || !it.was_met && trip.count >= self.shortfall(goods))
        };
        if trip.count >= self.worthwhile_load(0, item) || self.stock_targets().iter().any(is_worth_it) {
            return false;
        }
        let stops = trip.sources.iter().chain(&trip.destinations).map(|stop| stop.spot.area);
        self.legs(stops).map(|(walk, line)| walk.unwrap_or(line)).sum::<u32>() > LONG_TRIP
    }

    /// How many may be harvested for sites. They are supplied from what the team has before anything
    /// is cut down for them, unless none of that can be had.
    fn harvest_allowance(&self, goal: GoalId, goods: GoodsId, site: Spot) -> u32 {
        let mut stores =
            Search { within: site.area.distance(self.me.at) + 2 * WORTH_THE_WALK, ..Search::new(self, goal) };
        let is_stored = |item| !stores.sources(ObjectQuery::Stored(item), item, self.me.at, 1).is_empty();
        if self.rules.items_of(goods).any(is_stored) { self.site_deficit(goods) } else { u32::MAX }
    }
}

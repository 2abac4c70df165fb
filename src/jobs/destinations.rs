//! Where goods should go: which site is next in the queue, and which store has room.

use crate::base::{Pos, STRAIGHT};
use crate::beliefs::{KnownObject, NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoodsId, ItemId, Rules, TaskKind};
use crate::world::{
    Claim, Claimed, Demand, Facility, IndexKey, NpcId, Object, Posting, Priority, Spot, Stage, StockTarget,
    Target, TargetCandidate, Topic, Waiting,
};

/// How much farther an NPC goes for the better place: a begun site rather than a fresh one, or a
/// store rather than a heap.
pub const WORTH_THE_WALK: u32 = 100 * STRAIGHT;

/// Sites that share a place in the queue for some goods, nearest first.
pub struct Queue<'a> {
    pub priority: Priority,
    pub stage: Stage,
    pub sites: Vec<KnownObject<'a>>,
}

impl<'a> Search<'_, 'a> {
    /// The sites that should be given `goods` next: higher priorities first, and within one, those
    /// that are begun. Sites that could not be finished anyway come last of all.
    pub fn queue_for(&mut self, goods: GoodsId, from: Pos, taken: &[Spot]) -> Option<Queue<'a>> {
        let view = self.view;
        let item = view.rules.items_of(goods).next()?;
        let mut queue = |priority, stage| {
            let sites = self.find(
                ObjectQuery::Posted(Posting {
                    task: TaskKind::Haul,
                    topic: Topic::Material(goods, stage),
                    priority,
                }),
                from,
                self.wanted,
                |site| {
                    if taken.contains(&site.spot) {
                        return Err(Reason::KnowsNone);
                    }
                    view.open_room(site, item)?;
                    if view.must_supply_other_first(site, taken) {
                        Err(Reason::WouldCutOff)
                    } else {
                        Ok(site)
                    }
                },
            );
            let distance = sites.first()?.spot.area.distance(from);
            Some((distance, Queue { priority, stage, sites }))
        };
        let feasible = Priority::all().find_map(|priority| {
            match (queue(priority, Stage::Begun), queue(priority, Stage::Fresh)) {
                (Some(begun), Some(fresh)) if begun.0 > fresh.0 + WORTH_THE_WALK => Some(fresh),
                (begun, fresh) => begun.or(fresh),
            }
        });
        feasible
            .or_else(|| Priority::all().find_map(|priority| queue(priority, Stage::Stalled)))
            .map(|(_, queue)| queue)
    }

    /// The nearest store with room for `item`, leaving out those in `taken`. What spoils goes where it keeps.
    pub fn store_for(&self, item: ItemId, from: Pos, taken: &[Spot], within: u32) -> Option<KnownObject<'a>> {
        self.store_that(item, from, within, |store, _| !taken.contains(&store))
    }

    /// The nearest with room for `item`, whether or not it keeps there.
    pub fn nearest_store(&self, item: ItemId, from: Pos, within: u32) -> Option<KnownObject<'a>> {
        let mut search = self.among_stores(within);
        search
            .find(ObjectQuery::Own(IndexKey::Stores(item)), from, 1, |it| {
                self.view.open_room(it, item).map(|_| it)
            })
            .pop()
    }

    /// A search of its own, since stores that are passed over are not targets to be explained.
    fn among_stores(&self, within: u32) -> Self {
        Search {
            within,
            needs: Some(Facility::Space),
            on_foot: self.on_foot,
            ..Search::new(self.view, self.goal)
        }
    }

    /// The nearest store with room that `suits`, which is told how many it has room for. What spoils goes to a
    /// cellar if one is near.
    fn store_that(
        &self,
        item: ItemId,
        from: Pos,
        within: u32,
        suits: impl Fn(Spot, u32) -> bool,
    ) -> Option<KnownObject<'a>> {
        let view = self.view;
        let accept = |store: KnownObject<'a>| {
            suits(store.spot, view.open_room(store, item)?).then_some(store).ok_or(Reason::KnowsNone)
        };
        let nearest = |query, within| self.among_stores(within).find(query, from, 1, accept).pop();
        let kinds = view.rules.items[item].spoils.iter().flat_map(|_| view.rules.kinds.iter());
        let mut cellars = kinds.filter(|(_, kind)| kind.room > 0 && kind.spoilage < 1.0);
        cellars
            .find_map(|(kind, _)| {
                nearest(ObjectQuery::Own(IndexKey::Built(kind)), within.min(WORTH_THE_WALK))
            })
            .or_else(|| nearest(ObjectQuery::Own(IndexKey::Stores(item)), within))
    }

    /// Where new goods go: a store, unless a hearth to heap them by is far nearer.
    pub fn home_for(&self, item: ItemId, from: Pos) -> Option<Spot> {
        self.home_for_load(item, 1, from)
    }

    /// Like [`Self::home_for`], for a load that is yet to be fetched. No one walks far to fill the last corner of a
    /// store.
    pub fn home_for_load(&self, item: ItemId, count: u32, from: Pos) -> Option<Spot> {
        let is_worth_it =
            |store: Spot, room| room >= count.min(4) || store.area.distance(from) <= 12 * STRAIGHT;
        let hearth = Search::new(self.view, self.goal)
            .by_straight_lines(|it| it.find(ObjectQuery::Own(IndexKey::MapKeepers), from, 1, Ok).pop());
        let within = hearth.map_or(u32::MAX, |hearth| hearth.spot.area.distance(from) + WORTH_THE_WALK);
        self.store_that(item, from, within, is_worth_it).or(hearth).map(|known| known.spot)
    }
}

impl NpcView<'_> {
    /// How many of an item a site or a store can take, after those on their way.
    pub fn open_room(&self, known: KnownObject, item: ItemId) -> Result<u32, Reason> {
        let object = known.on_board.ok_or(Reason::NoRoom)?;
        match room_left(object, item, self.claims_on(known.spot.object), self.rules) {
            (0, first_carrier) => Err(first_carrier.map_or(Reason::NoRoom, Reason::ClaimedBy)),
            (room, _) => Ok(room),
        }
    }

    /// Bringing an item to a site.
    pub fn site_candidate(
        &self,
        site: KnownObject,
        goods: GoodsId,
        item: ItemId,
        priority: Priority,
    ) -> TargetCandidate {
        TargetCandidate {
            target: Target::Object(site.spot),
            destination: Some(site.spot),
            item: Some(item),
            count: self.open_room(site, item).unwrap_or(0),
            demand: Demand::Site(goods),
            priority,
            shortfall: 1.0,
            ..TargetCandidate::default()
        }
    }

    /// A wall that waits for another site gets its materials only once that one is sure of its own.
    fn must_supply_other_first(&self, site: KnownObject, on_this_trip: &[Spot]) -> bool {
        let Some(Waiting::ForSite(at)) = site.on_board.and_then(|object| object.site.as_ref()?.waiting)
        else {
            return false;
        };
        let Some(other) = self.known_at(at).filter(|other| !on_this_trip.contains(&other.spot)) else {
            return false;
        };
        let mut missing = other.on_board.into_iter().flat_map(|object| object.missing(self.rules));
        missing.any(|(goods, _)| self.rules.items_of(goods).any(|item| self.open_room(other, item).is_ok()))
    }
}

/// How many of an item an object can take after the deliveries among `claims`, and the first of their carriers.
pub fn room_left<'a>(
    object: &Object,
    item: ItemId,
    claims: impl Iterator<Item = &'a Claim>,
    rules: &Rules,
) -> (u32, Option<NpcId>) {
    let material = object.missing(rules).map(|(goods, _)| goods).find(|&goods| rules.covers(goods, item));
    let (mut coming, mut first_carrier) = (0, None);
    for claim in claims {
        let Claimed::Deliver(_, carried) = claim.what else { continue };
        if material.is_none_or(|goods| rules.covers(goods, carried)) {
            coming += claim.count * if material.is_some() { 1 } else { rules.items[carried].size };
            first_carrier = Some(first_carrier.map_or(claim.holder, |first| claim.holder.min(first)));
        }
    }
    let coming = if material.is_some() { coming } else { coming.div_ceil(rules.items[item].size) };
    (object.room_for(item, rules).saturating_sub(coming), first_carrier)
}

/// The same work, done toward a stock target.
pub fn for_stock(candidate: TargetCandidate, target: &StockTarget, shortfall: u32) -> TargetCandidate {
    TargetCandidate {
        demand: Demand::Stock(target.goods),
        priority: target.priority,
        shortfall: shortfall as f32 / target.count as f32,
        ..candidate
    }
}

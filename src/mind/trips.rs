//! Checking out work: growing a candidate into one full trip, with as many stops as the pack allows.
//! This runs when the claim is made, against the ledger as it then stands.

use smallvec::{SmallVec, smallvec};

use super::search::Search;
use super::{NpcView, ObjectQuery, Reason};
use crate::base::STRAIGHT;
use crate::rules::{GoalId, ItemId, TaskKind};
use crate::world::{Binding, Demand, IndexKey, Spot, Stage, Stop, TargetCandidate};

pub(super) type Stops = SmallVec<[Stop; 1]>;

/// How far out of its way a trip goes for one more stop.
pub(super) const DETOUR: u32 = 12 * STRAIGHT;
const MOST_STOPS: usize = 16;

pub(super) fn total(stops: &Stops) -> u32 {
    stops.iter().map(|stop| stop.count).sum()
}

/// Shortens a trip so that it handles no more than `count`.
fn limit(stops: &mut Stops, mut count: u32) {
    stops.retain(|stop| {
        stop.count = stop.count.min(count);
        count -= stop.count;
        stop.count > 0
    });
}

/// Adds the stops that `next` finds from the last one, until the trip can handle `wanted`.
fn extend(first: Stop, wanted: u32, mut next: impl FnMut(Spot, &[Spot]) -> Option<Stop>) -> Stops {
    let (mut stops, mut visited): (Stops, SmallVec<[Spot; 4]>) = (smallvec![first], smallvec![first.spot]);
    while total(&stops) < wanted && stops.len() < MOST_STOPS {
        let Some(stop) = next(visited[visited.len() - 1], &visited) else { break };
        visited.push(stop.spot);
        stops.push(stop);
    }
    limit(&mut stops, wanted);
    stops
}

impl Search<'_, '_> {
    /// Up to `wanted` of an item, from `first` and then from others like it.
    pub(super) fn collecting_trip(
        &mut self,
        first: Spot,
        item: ItemId,
        wanted: u32,
        others: &[ObjectQuery],
    ) -> Result<Stops, Reason> {
        let view = self.view;
        let count = view.available(view.recall(first).ok_or(Reason::Empty)?, item)?;
        Ok(extend(Stop { spot: first, count }, wanted, |last, visited| {
            others.iter().find_map(|&query| {
                let more = self.find(query, last.area.at, 1, |known| match visited.contains(&known.spot) {
                    true => Err(Reason::KnowsNone),
                    false => Ok(Stop { spot: known.spot, count: view.available(known, item)? }),
                });
                more.into_iter().next()
            })
        }))
    }

    fn delivering_trip(
        &mut self,
        candidate: &TargetCandidate,
        item: ItemId,
        wanted: u32,
    ) -> Result<Stops, Reason> {
        let view = self.view;
        let Some(first) = candidate.destination else { return Ok(Stops::new()) };
        let known = view.recall(first).ok_or(Reason::NoRoom)?;
        let Demand::Site(goods) = candidate.demand else {
            // What is not a container is only somewhere to heap things.
            let is_store = view.rules.kinds[first.kind].is_container();
            let count = if is_store { view.open_room(known, item)? } else { wanted };
            return Ok(extend(Stop { spot: first, count }, wanted, |last, visited| {
                let store = self.store_for(item, last.area.at, visited, DETOUR)?;
                Some(Stop { spot: store.spot, count: view.open_room(store, item).ok()? })
            }));
        };
        let count = view.open_room(known, item)?;
        let is_begun = known.on_board.and_then(|object| object.site.as_ref()).is_some_and(|site| site.begun);
        // Someone may have begun another site since this one was picked, earlier in the same tick.
        let queue = || Search::new(view, self.goal).queue_for(goods, view.me.at, &[]);
        if !is_begun && queue().is_some_and(|queue| queue.stage == Stage::Begun) {
            return Err(Reason::AnotherSiteFirst);
        }
        Ok(extend(Stop { spot: first, count }, wanted, |last, visited| {
            let site = self.queue_for(goods, last.area.at, visited)?.sites[0];
            Some(Stop { spot: site.spot, count: view.open_room(site, item).ok()? })
        }))
    }
}

/// One trip's worth of a carrying task. Nothing is picked up that cannot be delivered.
pub(super) fn check_out(
    view: &NpcView,
    goal: GoalId,
    task: TaskKind,
    candidate: &TargetCandidate,
    item: ItemId,
) -> Result<Binding, Reason> {
    let mut search = Search { within: DETOUR, ..Search::new(view, goal) };
    let can_carry = match (candidate.source, candidate.recipe) {
        (Some(_), _) => view.room_for(item),
        (None, Some(_)) => candidate.count,
        (None, None) if task == TaskKind::Unload => {
            view.me.pack.count(item).saturating_sub(view.rules.items[item].keep)
        }
        (None, None) => view.me.pack.count(item),
    };
    let wanted = match candidate.demand {
        Demand::Stock(goods) if view.shortfall(goods) == 0 => return Err(Reason::KnowsNone),
        // A recipe makes a whole batch, however few are wanted.
        Demand::Stock(goods) if candidate.recipe.is_none() => can_carry.min(view.shortfall(goods)),
        Demand::Site(goods) if task == TaskKind::Gather => {
            match candidate.destination.map(|site| view.harvest_allowance(goal, goods, site)) {
                Some(0) | None => return Err(Reason::InStores(goods)),
                Some(allowance) => can_carry.min(allowance),
            }
        }
        Demand::Site(goods) if task == TaskKind::Craft && view.site_deficit(goods) == 0 => {
            return Err(Reason::InStores(goods));
        }
        _ => can_carry,
    };
    if wanted == 0 {
        return Err(Reason::PackFull);
    }
    let mut destinations = search.delivering_trip(candidate, item, wanted)?;
    let mut count = if destinations.is_empty() { wanted } else { total(&destinations) };
    let mut sources = Stops::new();
    if let Some(first) = candidate.source {
        let others = match task {
            TaskKind::Tidy => None,
            TaskKind::Gather if candidate.demand == Demand::Mark => {
                Some(ObjectQuery::Board(IndexKey::ToHarvest(candidate.priority)))
            }
            TaskKind::Gather => Some(ObjectQuery::Growing(item)),
            _ => Some(ObjectQuery::Stored(item)),
        };
        sources = search.collecting_trip(first, item, count, others.as_slice())?;
        count = total(&sources);
        limit(&mut destinations, count);
    }
    Ok(Binding { target: candidate.target, item: Some(item), count, slot: None, sources, destinations })
}

/// Another source close to one that has come to nothing, of the same kind and not already on the trip.
pub fn substitute(view: &NpcView, goal: GoalId, lost: Stop, item: ItemId, round: &[Stop]) -> Option<Stop> {
    let query = if view.rules.kinds[lost.spot.kind].harvest.is_some() {
        ObjectQuery::Growing(item)
    } else {
        ObjectQuery::Stored(item)
    };
    let mut found =
        Search { within: DETOUR, ..Search::new(view, goal) }.find(query, lost.spot.area.at, 1, |known| {
            match round.iter().any(|stop| stop.spot == known.spot) {
                true => Err(Reason::KnowsNone),
                false => Ok(Stop { spot: known.spot, count: view.available(known, item)?.min(lost.count) }),
            }
        });
    found.pop()
}

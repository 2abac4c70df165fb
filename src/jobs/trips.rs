//! Work that carries things: growing a candidate into one full trip, with as many stops as the pack allows.
//! This runs when a candidate is drawn, and again if a claim that is granted before its own could change the result.

use smallvec::{SmallVec, smallvec};

use super::Claims;
use crate::base::STRAIGHT;
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::rules::{GoalId, ItemId};
use crate::world::{Binding, Claimed, Demand, Spot, Stage, Stop, TargetCandidate};

pub type Stops = SmallVec<[Stop; 1]>;

/// How far out of its way a trip goes for one more stop.
pub const DETOUR: u32 = 12 * STRAIGHT;
const MOST_STOPS: usize = 16;

pub fn total(stops: &Stops) -> u32 {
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
    pub fn collecting_trip(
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

/// What a job wants of one trip.
pub struct Trip {
    pub item: ItemId,
    /// The most to carry.
    pub wanted: u32,
    /// Where to look for more, if the first source has too few.
    pub more: Option<ObjectQuery>,
}

impl Trip {
    /// Chooses the stops, and claims each. Nothing is picked up that cannot be delivered.
    pub fn claim(
        self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let Self { item, wanted, more } = self;
        if wanted == 0 {
            return Err(Reason::PackFull);
        }
        // Most claims that fail have lost their source to a teammate, which is quick to find out.
        if let Some(first) = candidate.source {
            view.available(view.recall(first).ok_or(Reason::Empty)?, item)?;
        }
        let mut search = Search { within: DETOUR, ..Search::new(view, goal) };
        let mut destinations = search.delivering_trip(candidate, item, wanted)?;
        let mut count = if destinations.is_empty() { wanted } else { total(&destinations) };
        let mut sources = Stops::new();
        if let Some(first) = candidate.source {
            sources = search.collecting_trip(first, item, count, more.as_slice())?;
            count = total(&sources);
            limit(&mut destinations, count);
        }
        let takes = sources.iter().map(|stop| view.claim(Claimed::Take(stop.spot.object, item), stop.count));
        let deliveries =
            destinations.iter().map(|stop| view.claim(Claimed::Deliver(stop.spot.object, item), stop.count));
        let spent =
            matches!(candidate.demand, Demand::Site(_)).then(|| view.claim(Claimed::Spend(item), count));
        let claims = takes.chain(deliveries).chain(spent).collect();
        Ok((
            Binding { target: candidate.target, item: Some(item), count, slot: None, sources, destinations },
            claims,
        ))
    }
}

/// Another source close to one that has come to nothing, of the same kind and not already on the trip.
pub fn substitute(view: &NpcView, goal: GoalId, lost: Stop, item: ItemId, trip: &[Stop]) -> Option<Stop> {
    let query = if view.rules.kinds[lost.spot.kind].harvest.is_some() {
        ObjectQuery::Growing(item)
    } else {
        ObjectQuery::Stored(item)
    };
    let mut found =
        Search { within: DETOUR, ..Search::new(view, goal) }.find(query, lost.spot.area.at, 1, |known| {
            match trip.iter().any(|stop| stop.spot == known.spot) {
                true => Err(Reason::KnowsNone),
                false => Ok(Stop { spot: known.spot, count: view.available(known, item)?.min(lost.count) }),
            }
        });
    found.pop()
}

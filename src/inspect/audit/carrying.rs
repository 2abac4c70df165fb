//! Blunders with loads: a long trip for next to nothing, and carrying in circles.

use std::collections::VecDeque;

use super::BlunderKind;
use super::stint::{Finding, Stint};
use crate::base::text::spaced;
use crate::base::{Pos, TICKS_PER_DAY, Tick};
use crate::rules::{Group, ItemId};
use crate::systems::Scene;
use crate::world::{Demand, Ending, Event, NpcId, StockTarget};

const LONG_TRIP: u32 = 50;

/// Finds a long walk that delivered very little to the stores. Trips for a site or a mark are exempt, since
/// those may need only a little.
pub fn small_load(scene: &Scene, id: NpcId, trip: &Stint, ending: Ending) -> Option<Finding> {
    let aim = trip.aim.filter(|aim| matches!(aim.demand, Demand::Stock(_)) && aim.recipe.is_none())?;
    let item = &scene.world.rules.items[aim.item?];
    let npc = scene.world.npc(id);
    let is_large_share_of = |target: &StockTarget| {
        aim.demand == Demand::Stock(target.goods) && target.count <= 3 * trip.delivered
    };
    let is_small = trip.delivered * item.size * 5 <= npc.capacity
        && !scene.view(id).stock_targets().iter().any(is_large_share_of);
    (ending == Ending::Done && trip.steps >= LONG_TRIP && is_small).then(|| {
        let text = format!("walked {} steps to bring home {}", trip.steps, item.counted(trip.delivered));
        trip.finding(BlunderKind::SmallLoad, text)
    })
}

/// What has lately been carried from one store to another, by anyone: the item, from where, to where, and when.
#[derive(Default)]
pub struct Moves(VecDeque<(ItemId, Pos, Pos, Tick)>);

/// What an NPC last took out of a store, for as long as none of it has been used: how many, where and when.
#[derive(Default)]
pub struct Load(Option<(ItemId, u32, Pos, Tick)>);

impl Load {
    pub fn follow(
        &mut self,
        scene: &Scene,
        stint: &Stint,
        event: &Event,
        moves: &mut Moves,
    ) -> Option<Finding> {
        /// A load that is put back within this many ticks is not reported.
        const LEAST_TICKS_CARRIED: u32 = 12;
        const MOST_MOVES: usize = 256;
        let (world, now) = (&scene.world, scene.world.now());
        let (item, count, to) = match *event {
            Event::Took { item, count, at, .. } => {
                self.0 = Some((item, count, at, now));
                return None;
            }
            Event::Consumed { .. } | Event::Crafted { .. } | Event::Gave { .. } | Event::Harvested { .. } => {
                self.0 = None;
                return None;
            }
            // It is no blunder to drop an errand for an enemy. A goal that was done for someone has used what it took.
            Event::GoalEnded { ending, .. }
                if world.rules.goals[stint.goal].group == Group::Danger
                    || ending == Ending::Done && stint.aim.is_some_and(|aim| aim.target.npc().is_some()) =>
            {
                self.0 = None;
                return None;
            }
            Event::Put { item, count, at, .. } => (item, count, at),
            _ => return None,
        };
        let (_, _, from, taken) = self.0.take().filter(|&(held, all, ..)| held == item && count >= all)?;
        let (_, store) = world.object_at(to).filter(|(_, it)| it.is_container(&world.rules))?;
        let is_undoing = moves.0.iter().any(|&(moved, start, end, when)| {
            (moved, start, end) == (item, to, from) && now.since(when) < TICKS_PER_DAY / 2
        });
        moves.0.push_back((item, from, to, now));
        moves.0.drain(..moves.0.len().saturating_sub(MOST_MOVES));
        let (load, store) =
            (world.rules.items[item].counted(count), spaced(&world.rules.kinds[store.kind].name));
        let text = match from == to {
            true if now.since(taken) >= LEAST_TICKS_CARRIED => {
                format!("took {load} from the {store}, only to put it all back")
            }
            false if is_undoing => {
                format!("carried {load} back to the {store} that it had just been carried from")
            }
            _ => return None,
        };
        Some(stint.finding(BlunderKind::CarriedInCircles, text))
    }
}

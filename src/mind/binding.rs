//! Tying steps to one target: which items, which slot, and what must be claimed for them.

use crate::base::Chunk;
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::jobs::{self, Claims, DETOUR};
use crate::rules::{ActsOn, GoalId, Step, Verb};
use crate::world::{Binding, Claimed, Target, TargetCandidate};

/// Binds a candidate that is not a task for these steps, claiming only what they will touch.
pub fn bind(
    view: &NpcView,
    goal: GoalId,
    candidate: &TargetCandidate,
    steps: &[Step],
) -> Result<(Binding, Claims), Reason> {
    let does = |verb: fn(&Verb) -> bool| steps.iter().any(|step| verb(&step.verb));
    let mut binding = Binding {
        target: candidate.target,
        item: candidate.item,
        count: candidate.count,
        ..Binding::default()
    };
    let mut claims = Claims::new();
    if let (Some(first), Some(item)) =
        (candidate.source.filter(|_| does(|verb| matches!(verb, Verb::Collect(_)))), candidate.item)
    {
        let mut search = Search { within: DETOUR, ..Search::new(view, goal) };
        let others = [ObjectQuery::Stored(item), ObjectQuery::Growing(item)];
        binding.sources = search.collecting_trip(first, item, candidate.count, &others)?;
        binding.count = jobs::total(&binding.sources);
        claims.extend(
            binding.sources.iter().map(|stop| view.claim(Claimed::Take(stop.spot.object, item), stop.count)),
        );
    }
    let exclusive = match candidate.target {
        Target::Object(spot) if does(|verb| matches!(verb, Verb::Lift | Verb::Lay)) => {
            Some(Claimed::Work(spot.object))
        }
        Target::Object(spot) if view.is_target_of(goal, spot) => {
            binding.slot = view.free_slot(spot, goal)?;
            binding.slot.map(|slot| Claimed::Slot(spot.object, goal, slot))
        }
        Target::Object(spot)
            if does(|verb| verb.acts_on() == ActsOn::Building || matches!(verb, Verb::Craft)) =>
        {
            Some(Claimed::Work(spot.object))
        }
        Target::Npc(npc, _) if !does(|verb| matches!(verb, Verb::Flee(_) | Verb::Strike(_))) => {
            Some(Claimed::Attend(npc, goal))
        }
        Target::Tile(at) if does(|verb| matches!(verb, Verb::Explore)) => {
            Some(Claimed::Explore(Chunk::of(at)))
        }
        _ => None,
    };
    if let Some(what) = exclusive {
        view.unclaimed(what)?;
        claims.push(view.claim(what, 1));
    }
    Ok((binding, claims))
}

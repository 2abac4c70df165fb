//! Whose map is shown: the truth, a team's, or one NPC's beliefs.

use super::{MapMode, ViewRequest};
use crate::base::Pos;
use crate::world::{MapBelief, Npc, Patch, SeenObject, TeamId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Belief {
    True,
    /// Believed, but no longer so.
    Stale,
    Unknown,
}

/// The truth, a team's map, or one NPC's beliefs.
#[derive(Clone, Copy)]
pub struct Viewpoint<'a> {
    world: &'a World,
    map_mode: MapMode,
    npc: Option<&'a Npc>,
    pub team: TeamId,
}

/// What a viewpoint has at one tile.
pub struct Sight {
    pub thing: Option<SeenObject>,
    pub belief: Belief,
    /// Where the belief came from, unless it is the truth or the team's own.
    pub patch: Option<Patch>,
}

impl<'a> Viewpoint<'a> {
    pub fn of(world: &'a World, view_request: &ViewRequest) -> Self {
        let selected = view_request.selected.map(|npc| world.npc(npc));
        let team = selected.map(|npc| npc.team).unwrap_or_default();
        Self { world, map_mode: view_request.map_mode, npc: selected, team }
    }

    fn belief_at(self, at: Pos) -> Option<&'a MapBelief> {
        match (self.map_mode, self.npc) {
            (MapMode::Beliefs, Some(npc)) => Some(&npc.knowledge.map_belief),
            _ => self.world.state.teams[self.team].map.belief_at(at),
        }
    }

    pub fn sight(self, at: Pos) -> Sight {
        let actual = self.world.object_at(at);
        let truth = actual.map(|(id, object)| SeenObject::of(id, object));
        let is_on_board = actual
            .is_some_and(|(_, object)| object.team == Some(self.team) || object.mark_of(self.team).is_some());
        if is_on_board || self.map_mode == MapMode::Truth {
            return Sight { thing: truth, belief: Belief::True, patch: None };
        }
        let corner = truth.as_ref().map_or(at, |thing| thing.at);
        let map_belief = self.belief_at(corner);
        let believed = map_belief
            .and_then(|map_belief| map_belief.thing_at(corner, &self.world.state.snapshots))
            .map(|(thing, _)| thing.clone());
        // A team knows at once when something of its own is gone.
        let thing = believed.filter(|thing| thing.team != Some(self.team));
        let patch = map_belief.and_then(|map_belief| map_belief.patch_at(corner));
        let belief = if patch.is_none() {
            Belief::Unknown
        } else if thing == truth {
            Belief::True
        } else {
            Belief::Stale
        };
        Sight { thing, belief, patch }
    }
}

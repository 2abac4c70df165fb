//! Making discoveries, and passing them on.

use std::sync::Arc;

use super::Doing;
use crate::base::text::spaced;
use crate::rules::{Milestone, Requirement, TraitId};
use crate::systems::Scene;
use crate::world::{Event, NpcId, Party, Pending, Scope, TeamId};

/// What was passed over does not come up again for this many offers, while there is anything else.
const OFFERS_REMEMBERED: usize = 4;

impl Scene {
    /// Draws up to `most` discoveries to offer, preferring those that were not offered lately.
    pub(super) fn draw_discoveries(&mut self, most: usize, scope: &Scope) -> Vec<TraitId> {
        let mut open = self.world.within_reach(scope.team.unwrap_or(TeamId::PLAYER));
        open.retain(|&id| {
            self.world.rules.traits[id].discovery.as_ref().is_some_and(|discovery| {
                Requirement::first_unmet(&discovery.requires, |input| self.read_in(scope, input)).is_none()
            })
        });
        let Pending { dice, offered, .. } = &mut self.world.state.pending;
        let (mut stale, mut fresh): (Vec<_>, Vec<_>) = open.into_iter().partition(|id| offered.contains(id));
        let mut draw = || {
            let pool = if fresh.is_empty() { &mut stale } else { &mut fresh };
            (!pool.is_empty()).then(|| pool.swap_remove(dice.below(pool.len() as u32) as usize))
        };
        let drawn = Vec::from_iter((0..most).map_while(|_| draw()));
        offered.extend(&drawn);
        offered.drain(..offered.len().saturating_sub(most * OFFERS_REMEMBERED));
        drawn
    }

    pub(super) fn discover(&mut self, npc: NpcId, id: TraitId) -> Option<()> {
        self.come_to_know(npc, id)?;
        let (discovery, world) = (self.world.rules.traits[id].name.clone(), &mut self.world);
        if world.npc(npc).team == TeamId::PLAYER {
            world.write_down(format!("{} discovered {}.", world.npc(npc).name, spaced(&discovery)), true);
        }
        world.record_as(Milestone::Discovered, npc, None, &discovery);
        world.emit(Event::Discovered { npc, discovery });
        Some(())
    }

    fn come_to_know(&mut self, id: NpcId, discovery: TraitId) -> Option<()> {
        let (rules, now) = (Arc::clone(&self.world.rules), self.world.now());
        let npc =
            Some(self.world.npc_mut(id)).filter(|npc| npc.is_alive() && npc.strength(discovery) == 0.0)?;
        npc.set_trait(discovery, 1.0, &rules);
        let team = npc.team;
        self.world.state.teams[team].review_soon(now);
        Some(())
    }
}

impl Doing<'_> {
    pub(super) fn pass_on(&mut self, from: Party, to: Party) -> Option<()> {
        let world = &self.scene.world;
        let (team, known) = (world.team_of(to).unwrap_or(TeamId::PLAYER), world.discoveries_of(to));
        let new = world.discoveries_of(from).into_iter().filter(|id| !known.contains(id));
        let id = new.min_by_key(|&id| world.knowers(team, id).count())?;
        let (name, everyone) = (world.rules.traits[id].name.clone(), world.state.npcs.present().len());
        self.scene.charge(everyone, &self.effect.rule);
        match (from, to) {
            (Party::Npc(npc), Party::Npc(other)) if self.scene.world.npc(npc).is_alive() => {
                self.scene.come_to_know(other, id)?;
                self.scene.world.record_as(Milestone::Taught, npc, Some(other), &name);
                self.scene.world.emit(Event::Taught { npc, other, discovery: name });
                Some(())
            }
            (Party::Object(_), Party::Npc(reader)) => {
                self.scene.come_to_know(reader, id)?;
                self.report(&name, 1, &format!("has learnt {} by reading", spaced(&name)))
            }
            (Party::Npc(_), Party::Object(spot)) => {
                self.scene.world.edit_object(spot.object, |object| object.writings.push(id))?;
                self.report(&name, 1, &format!("has written down what there is to know of {}", spaced(&name)))
            }
            _ => None,
        }
    }
}

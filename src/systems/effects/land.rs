//! Effects on the ground itself.

use std::sync::Arc;

use super::{Doing, budget};
use crate::base::Pos;
use crate::base::text::spaced;
use crate::rules::{TerrainId, ZoneId};
use crate::systems::Scene;
use crate::world::{Covered, Pending, TeamId};

impl Scene {
    pub(super) fn restore_terrain(&mut self) {
        let now = self.world.now();
        while let Some(Covered { at, was, made, .. }) =
            self.world.state.pending.covered.pop_front_if(|it| it.due <= now && !self.budget.is_spent())
        {
            if self.world.state.terrain[at] == made {
                self.charge(2 * budget::CHANGE, "set_terrain");
                self.world.set_terrain(at, was);
            }
        }
    }
}

impl Doing<'_> {
    pub(super) fn set_terrain(&mut self, terrain: TerrainId, lasts: Option<u32>) -> Option<()> {
        let (rules, at) = (Arc::clone(&self.scene.world.rules), self.scene.world.area_of(self.party).at);
        (self.scene.world.state.terrain[at] != terrain).then_some(())?;
        lasts.map_or(Some(()), |ticks| self.plan_to_restore(at, terrain, ticks))?;
        // The ways round a tile have to be worked out again.
        self.scene.charge(budget::CHANGE, &self.effect.rule);
        let name = &rules.terrains[terrain].name;
        self.report(name, 1, &format!("turned to {}", spaced(name)));
        self.scene.world.set_terrain(at, terrain);
        Some(())
    }

    fn plan_to_restore(&mut self, at: Pos, made: TerrainId, ticks: u32) -> Option<()> {
        let waiting = self.scene.world.state.pending.covered.len();
        self.scene.charge(waiting / 16, &self.effect.rule);
        let world = &mut self.scene.world;
        if waiting >= Pending::MOST_WAITING {
            let limit = format!("at most {} tiles can be changed for a while", Pending::MOST_WAITING);
            world.warn_of_limit(&self.effect.rule, &limit);
            return None;
        }
        let (due, present, covered) =
            (world.now() + ticks, world.state.terrain[at], &mut world.state.pending.covered);
        // Ice on a flood melts to the grass that was under both.
        let earlier = covered.iter().position(|it| it.at == at).and_then(|place| covered.remove(place));
        let was = earlier.filter(|it| it.made == present).map_or(present, |it| it.was);
        covered.insert(covered.partition_point(|it| it.due <= due), Covered { due, at, was, made });
        Some(())
    }

    pub(super) fn set_zone(&mut self, zone: Option<ZoneId>) -> Option<()> {
        let (rules, at) = (Arc::clone(&self.scene.world.rules), self.scene.world.area_of(self.party).at);
        let team = &mut self.scene.world.state.teams[self.scope.team.unwrap_or(TeamId::PLAYER)];
        (team.zones.get(&at).copied() != zone).then(|| team.set_zone(at, zone))?;
        let name = zone.map_or("nothing", |zone| &rules.names.zones[zone]);
        self.report(name, 1, &format!("is set aside as {}", spaced(name)))
    }
}

//! What keeps a team alive, so that its own builders never wall off or take down the last of it.

use std::collections::BTreeSet;

use super::Scene;
use crate::base::{Pos, Rect, SpatialIndex};
use crate::rules::GaugeId;
use crate::world::{Object, ObjectId, Reach, TeamId};

/// One need that falls by itself and can kill, for one team.
pub struct VitalResource<'a> {
    scene: &'a Scene,
    team: TeamId,
    pub need: GaugeId,
}

impl<'a> VitalResource<'a> {
    pub fn all(scene: &'a Scene, team: TeamId) -> impl Iterator<Item = Self> {
        let fatal = scene
            .world
            .rules
            .gauges
            .iter()
            .filter(|(_, gauge)| gauge.fatal_after().is_some() && gauge.rate < 0.0);
        fatal.map(move |(need, _)| Self { scene, team, need })
    }

    pub fn is_needed(&self) -> bool {
        self.scene.world.on_team(self.team).any(|(_, npc)| npc.level(self.need).is_some())
    }

    pub fn is_met_by(&self, object: &Object) -> bool {
        let rules = &self.scene.world.rules;
        let holds_some = || object.holds.iter().any(|(item, _)| rules.items[item].effect_on(self.need) > 0.0);
        object.site.is_none()
            && object.team.is_none_or(|owner| owner == self.team)
            && (rules.kind_meets(object.kind, self.need) || holds_some())
    }

    /// Whether the terrain at a place meets the need, as a lake meets thirst.
    pub fn is_met_at(&self, at: Pos) -> bool {
        let world = &self.scene.world;
        world.rules.terrains_meeting(self.need).any(|terrain| world.state.terrain.get(at) == Some(&terrain))
    }

    /// Every shore that meets it, and every such object that `counts`, in no fixed order.
    pub fn sources(&self, counts: impl Fn(ObjectId, &Object) -> bool) -> impl Iterator<Item = Rect> {
        let Scene { world, nav, .. } = self.scene;
        let shores = world
            .rules
            .terrains_meeting(self.need)
            .filter_map(|terrain| nav.edges_of(terrain))
            .flat_map(SpatialIndex::iter);
        let objects = world
            .state
            .objects
            .iter()
            .filter(move |&(id, object)| self.is_met_by(object) && counts(id, object));
        shores.map(Rect::tile).chain(objects.map(|(_, object)| object.area(&world.rules)))
    }
}

/// The need that taking a building down would leave no way to meet. Of several that are all
/// marked, the newest is the one that stays.
pub fn lost_with(scene: &Scene, team: TeamId, id: ObjectId, building: &Object) -> Option<GaugeId> {
    let from = building.area(&scene.world.rules).grown(1).tiles().find(|&at| scene.nav.is_open(at))?;
    let outlasts = |other: ObjectId, object: &Object| {
        other > id || object.mark_of(team).is_none_or(|mark| !mark.kind.removes(&scene.world.rules))
    };
    let found = VitalResource::all(scene, team).find(|resource| {
        scene.world.rules.kind_meets(building.kind, resource.need)
            && resource.is_needed()
            && !resource.sources(outlasts).any(|area| scene.nav.can_reach(from, Reach::Beside(area)))
    });
    found.map(|resource| resource.need)
}

/// The need that building over all of these would leave no way to meet.
pub fn lost_under(scene: &Scene, team: TeamId, covered: &BTreeSet<ObjectId>) -> Option<GaugeId> {
    let world = &scene.world;
    let found = VitalResource::all(scene, team).find(|resource| {
        let mut objects = covered.iter().filter_map(|&id| world.object(id));
        objects.find(|it| world.rules.kind_meets(it.kind, resource.need)).is_some_and(|lost| {
            let mut others = resource.sources(|id, _| !covered.contains(&id));
            let from = lost.area(&world.rules).grown(1).tiles().find(|&at| scene.nav.is_open(at));
            resource.is_needed()
                && from.is_some_and(|from| !others.any(|area| scene.nav.can_reach(from, Reach::Beside(area))))
        })
    });
    found.map(|resource| resource.need)
}

//! Never walling anyone in, and never cutting off work still to be done, the last food or water, or a
//! building that the team cannot do without.

use std::collections::BTreeSet;

use super::vital_resources::VitalResource;
use super::{Scene, starting};
use crate::base::text::spaced;
use crate::base::{Pos, Rect, SpatialIndex};
use crate::mind;
use crate::nav::{Enclosure, Nav};
use crate::rules::{GaugeId, ItemId, KindId, Recipe, Rules};
use crate::world::{IndexKey, NpcId, Object, ObjectId, Spot, Target, TargetCandidate, TeamId, Waiting};

/// How far from the wall those who have stepped aside can be.
const BYSTANDERS: u32 = 12;

/// The ground that finishing a blocking site would take away: its own, and whatever it encloses.
pub struct Blockage {
    site: Spot,
    enclosure: Enclosure,
}

impl Blockage {
    /// `None` if the site would block nothing.
    pub fn of(scene: &Scene, id: ObjectId) -> Option<Self> {
        let rules = &scene.world.rules;
        let site = scene.world.object(id).filter(|object| rules.kinds[object.kind].blocks)?.spot(id, rules);
        // One wall that takes the place of another blocks nothing new.
        site.area.tiles().find(|&at| scene.nav.is_open(at))?;
        Some(Self { site, enclosure: scene.nav.enclosure(site.area) })
    }

    pub fn takes(&self, at: Pos) -> bool {
        self.site.area.contains(at) || self.enclosure.contains(at)
    }

    fn lost_tiles(&self) -> impl Iterator<Item = Pos> {
        self.site.area.tiles().chain(self.enclosure.tiles().iter().copied())
    }

    /// The objects that could no longer be reached. Some come more than once.
    fn stranded<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Object> {
        let world = &scene.world;
        let touched =
            self.lost_tiles().flat_map(|at| at.sides().chain([at])).filter_map(|at| world.object_at(at));
        touched.filter(move |&(id, _)| id != self.site.object).map(|(_, object)| object).filter(
            move |object| {
                let area = object.area(&world.rules);
                // A wall cannot be finished from on top of itself.
                !self.spares(scene, area, |at| !(area.contains(at) && world.rules.kinds[object.kind].blocks))
            },
        )
    }

    /// Why the wall must not be finished yet, if it must not.
    pub fn objection(&self, scene: &Scene) -> Option<Waiting> {
        let team = scene.world.object(self.site.object)?.team?;
        let other_site =
            self.stranded(scene).find(|object| object.site.is_some() && object.team == Some(team));
        other_site
            .map(|site| Waiting::ForSite(site.at))
            .or_else(|| self.last_vital_resource(scene, team).map(Waiting::VitalResource))
            .or_else(|| self.needed_building(scene, team).map(Waiting::ShutsIn))
    }

    /// A kind of building that it would cut off, and of which those that are left would not be enough.
    fn needed_building(&self, scene: &Scene, team: TeamId) -> Option<KindId> {
        let (world, rules) = (&scene.world, &scene.world.rules);
        let lost = self
            .stranded(scene)
            .filter(|it| it.team == Some(team) && it.site.is_none() && !rules.kinds[it.kind].loose);
        let spared = |key| {
            let filed = world.index.filed(team, key).into_iter().flat_map(SpatialIndex::iter);
            filed.filter_map(|id| world.object(id)).filter(|it| self.spares(scene, it.area(rules), |_| true))
        };
        let is_indoors = |object: &Object| scene.nav.places.is_indoors(object.at);
        let is_needed = |object: &&Object| {
            let mut others = spared(IndexKey::Built(object.kind));
            let is_most_of = |(item, _): (ItemId, u32)| {
                let left: i64 =
                    spared(IndexKey::Holding(item)).map(|it| i64::from(it.holds.count(item))).sum();
                left * 2 < world.index.owned(team, item.into(), rules)
            };
            let is_kitchen =
                || rules.recipes.values().any(|recipe| makes_a_necessity(recipe, object.kind, rules));
            if object.is_container(rules) {
                object.holds.iter().any(is_most_of)
            } else if rules.kinds[object.kind].aura.is_some() && is_indoors(object) {
                // A fire in the open is no substitute for one in a room.
                !others.any(is_indoors)
            } else if rules.is_bed(object.kind) {
                others.count() < world.members(team).count()
            } else {
                (rules.kinds[object.kind].keeps_map || is_kitchen()) && others.next().is_none()
            }
        };
        lost.filter(is_needed).map(|object| object.kind).min()
    }

    /// Whether an area could still be reached from outside.
    fn spares(&self, scene: &Scene, area: Rect, is_usable: impl Fn(Pos) -> bool) -> bool {
        let region = scene.nav.region(self.site.area.at);
        Nav::approaches(area).any(|at| is_usable(at) && scene.nav.region(at) == region && !self.takes(at))
    }

    /// A need that can kill, which the team can meet now and could not afterwards.
    fn last_vital_resource(&self, scene: &Scene, team: TeamId) -> Option<GaugeId> {
        let found = VitalResource::all(scene, team).find(|resource| {
            let loses_one = self.stranded(scene).any(|object| resource.is_met_by(object))
                || self.lost_tiles().flat_map(Pos::sides).any(|at| resource.is_met_at(at));
            loses_one
                && resource.is_needed()
                && !resource.sources(|_, _| true).any(|area| self.spares(scene, area, |_| true))
        });
        found.map(|resource| resource.need)
    }

    /// The tile closest to `from` on which the builder can stand and stay outside.
    pub fn safe_stand(&self, scene: &Scene, from: Pos) -> Option<Pos> {
        let outside = Nav::approaches(self.site.area).filter(|&at| scene.nav.is_open(at) && !self.takes(at));
        outside.min_by_key(|&at| (from.distance(at), at))
    }

    /// Sends away whoever is in the way, and keeps them away. Says whether the ground is clear.
    pub fn clear(&self, scene: &mut Scene) -> bool {
        let make_way = scene.world.rules.defaults.make_way;
        let near: Vec<NpcId> =
            scene.crowd.near(self.site.area.at, BYSTANDERS + 8).map(|(id, _)| id).collect();
        let suspects: Vec<NpcId> = if self.enclosure.tiles().is_empty() {
            near.clone()
        } else {
            scene.world.state.npcs.present_ids().collect()
        };
        let is_in_the_way =
            |id: &NpcId| scene.world.npc(*id).is_alive() && self.takes(scene.world.npc(*id).at);
        let in_the_way: Vec<NpcId> = suspects.into_iter().filter(is_in_the_way).collect();
        for &id in &in_the_way {
            let npc = scene.world.npc(id);
            let activity = npc.activity.as_ref();
            let is_walking = activity.is_some_and(|activity| activity.walk.is_some());
            let is_leaving = activity.is_some_and(|it| {
                it.goal == make_way && it.aim.target.at().is_some_and(|at| !self.takes(at))
            });
            if !(is_leaving || is_walking && self.enclosure.tiles().is_empty()) {
                self.send_away(scene, id);
            }
        }
        for id in near.into_iter().filter(|_| !in_the_way.is_empty()) {
            let waiting = scene
                .world
                .npc_mut(id)
                .activity
                .as_mut()
                .filter(|it| it.goal == make_way && it.aim.destination == Some(self.site));
            if let Some(activity) = waiting {
                activity.worked = 0;
            }
        }
        in_the_way.is_empty()
    }

    fn send_away(&self, scene: &mut Scene, id: NpcId) {
        let Some(refuge) = scene.nav.closest(scene.world.npc(id).at, |at| !self.takes(at)) else { return };
        let goal = scene.world.rules.defaults.make_way;
        let candidate = TargetCandidate {
            target: Target::Tile(refuge),
            destination: Some(self.site),
            ..TargetCandidate::default()
        };
        if let Ok(prepared) = mind::prepare(&scene.view(id), goal, &candidate) {
            // If it cannot be started, the builder asks again in the next tick.
            starting::start(&mut scene.world, id, goal, candidate, prepared, 0.0).ok();
        }
    }

    /// The player may mean to seal something in, so it is allowed, but not in silence.
    pub fn warn_of_sealing(&self, scene: &mut Scene, team: TeamId) {
        let rules = &scene.world.rules;
        let sealed = self.stranded(scene).filter(|object| {
            object.team == Some(team) && !(object.site.is_none() && rules.kinds[object.kind].blocks)
        });
        let names: BTreeSet<String> = sealed.map(|object| spaced(&rules.kinds[object.kind].name)).collect();
        if !names.is_empty() {
            let at = self.site.area.at;
            let text = format!(
                "The wall at {at} has shut in: {}. Dismantle one, and build a door.",
                Vec::from_iter(names).join(", ")
            );
            scene.world.alert(team, text.clone(), text, Some(at));
        }
    }
}

/// Why a site must not be finished yet, if it would block and must not.
pub fn objection_to(scene: &Scene, id: ObjectId) -> Option<Waiting> {
    Blockage::of(scene, id)?.objection(scene)
}

/// Whether anyone stands in an area.
pub fn is_occupied(scene: &Scene, area: Rect) -> bool {
    scene.world.living().any(|(_, npc)| area.contains(npc.at))
}

/// Whether a recipe is worked at this kind of building, and makes what meets a need that can kill.
fn makes_a_necessity(recipe: &Recipe, at: KindId, rules: &Rules) -> bool {
    let is_vital = |item: ItemId| {
        let mut needs = rules.gauges.iter().filter(|(_, gauge)| gauge.fatal_after().is_some());
        needs.any(|(need, _)| rules.items[item].effect_on(need) > 0.0)
    };
    rules.actions[recipe.action].target.kinds().any(|kind| kind == at)
        && recipe.makes.iter().any(|&(item, _)| is_vital(item))
}

//! Never walling anyone in, and never cutting off work that is still to be done.

use super::{Scene, decide};
use crate::base::text::spaced;
use crate::base::{Pos, Rect};
use crate::mind;
use crate::nav::{Enclosure, Nav};
use crate::world::{Lead, NpcId, Object, ObjectId, Spot, Target};

/// How far from the wall those who have stepped aside can be.
const BYSTANDERS: u32 = 12;

/// The ground that finishing a blocking site would take away: its own, and whatever it encloses.
pub struct Closure {
    site: Spot,
    enclosure: Enclosure,
}

impl Closure {
    /// `None` if the site would block nothing.
    pub fn of(scene: &Scene, id: ObjectId) -> Option<Self> {
        let rules = &scene.world.rules;
        let site = scene.world.object(id).filter(|object| rules.kinds[object.kind].blocks)?.spot(id, rules);
        Some(Self { site, enclosure: scene.nav.enclosure(site.area) })
    }

    pub fn takes(&self, at: Pos) -> bool {
        self.site.area.contains(at) || self.enclosure.contains(at)
    }

    /// The objects that could no longer be reached.
    fn stranded<'a>(&'a self, scene: &'a Scene) -> impl Iterator<Item = &'a Object> {
        let (world, region) = (&scene.world, scene.nav.region(self.site.area.at));
        let lost = self.site.area.tiles().chain(self.enclosure.tiles().iter().copied());
        let touched = lost.flat_map(|at| at.sides().chain([at])).filter_map(|at| world.object_at(at));
        touched.filter(move |&(id, _)| id != self.site.object).map(|(_, object)| object).filter(
            move |object| {
                let area = object.area(&world.rules);
                // A wall cannot be finished from on top of itself.
                let is_usable = |at: Pos| !(area.contains(at) && world.rules.kinds[object.kind].blocks);
                !Nav::approaches(area)
                    .any(|at| is_usable(at) && scene.nav.region(at) == region && !self.takes(at))
            },
        )
    }

    /// Where another site of the same team would be cut off.
    pub fn stranded_site(&self, scene: &Scene) -> Option<Pos> {
        let team = scene.world.object(self.site.object)?.team;
        self.stranded(scene)
            .find(|object| object.site.is_some() && object.team == team)
            .map(|object| object.at)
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
            scene.world.state.npcs.ids().collect()
        };
        let is_in_the_way =
            |id: &NpcId| scene.world.npc(*id).is_alive() && self.takes(scene.world.npc(*id).at);
        let in_the_way: Vec<NpcId> = suspects.into_iter().filter(is_in_the_way).collect();
        for &id in &in_the_way {
            let npc = scene.world.npc(id);
            let activity = npc.activity.as_ref();
            let is_walking = activity.is_some_and(|activity| activity.walk.is_some());
            let is_leaving = activity.is_some_and(|it| {
                it.goal == make_way && it.lead.target.at().is_some_and(|at| !self.takes(at))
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
                .filter(|it| it.goal == make_way && it.lead.destination == Some(self.site));
            waiting.into_iter().for_each(|activity| activity.worked = 0);
        }
        in_the_way.is_empty()
    }

    fn send_away(&self, scene: &mut Scene, id: NpcId) {
        let Some(refuge) = scene.nav.closest(scene.world.npc(id).at, |at| !self.takes(at)) else { return };
        let goal = scene.world.rules.defaults.make_way;
        let lead = Lead { target: Target::Tile(refuge), destination: Some(self.site), ..Lead::default() };
        if let Ok(prepared) = mind::prepare(&scene.view(id), goal, &lead) {
            // If it cannot be started, the builder asks again in the next tick.
            decide::start(&mut scene.world, id, goal, lead, prepared, 0.0).ok();
        }
    }

    /// The player may mean to seal something in, so it is allowed, but not in silence.
    pub fn warn_of_sealing(&self, scene: &mut Scene) {
        let (rules, Some(team)) =
            (&scene.world.rules, scene.world.object(self.site.object).and_then(|site| site.team))
        else {
            return;
        };
        let sealed = self.stranded(scene).find(|object| object.team == Some(team) && !object.blocks(rules));
        if let Some((name, at)) = sealed.map(|object| (spaced(&rules.kinds[object.kind].name), object.at)) {
            let text = format!("The {name} at {at} is now walled off. It needs a way in.");
            scene.world.alert(team, text.clone(), text, Some(at));
        }
    }
}

/// The place of a site that finishing this one would cut off.
pub fn site_cut_off_by(scene: &Scene, id: ObjectId) -> Option<Pos> {
    Closure::of(scene, id)?.stranded_site(scene)
}

/// Whether anyone stands in an area.
pub fn is_occupied(scene: &Scene, area: Rect) -> bool {
    scene.world.living().any(|(_, npc)| area.contains(npc.at))
}

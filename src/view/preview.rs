//! What the player is about to order, and what it would do. The preview is made by the code that would
//! carry it out.

use crate::base::english::{counted, listed};
use crate::base::{Pos, Rect};
use crate::rules::{GoodsId, KindId, Rules};
use crate::systems::{Draft, Scene, check_site, site_places};
use crate::world::{Order, Reach, TeamId};

/// Of a draft with more doors than this, only the first are checked.
const MOST_DOORS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Ghost {
    pub kind: KindId,
    pub area: Rect,
    pub fits: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Preview {
    /// One for each site.
    pub ghosts: Vec<Ghost>,
    pub refusal: Option<String>,
    /// Why the first site that does not fit was skipped.
    pub skipped: Option<String>,
    /// Why it may be of no use there, although it can be ordered.
    pub caution: Option<&'static str>,
}

impl Preview {
    pub fn of(scene: &Scene, draft: &Draft) -> Self {
        let (world, (orders, refusal)) = (&scene.world, draft.orders(scene));
        let mut preview = Self { refusal, ..Self::default() };
        for order in &orders {
            let &Order::Build { ref kind, at, to, facing, filled } = order else { continue };
            let Some(kind) = world.rules.names.kinds.find(kind) else { continue };
            let size = facing.turn_size(world.rules.kinds[kind].size);
            let places =
                site_places(facing.turn_size(world.rules.kinds[kind].size), [at, to], filled, world.size());
            // A door takes the place of the wall that was drafted before it.
            preview.ghosts.retain(|ghost| !places.contains(&ghost.area.at));
            for at in places {
                let objection = check_site(world, TeamId::PLAYER, kind, at, facing).err();
                let is_there = world.object_at(at).is_some_and(|(_, it)| world.rules.kinds[it.kind].opaque)
                    || world.is_opaque(at);
                if !(is_there && objection.is_some() && matches!(draft, Draft::Room { .. })) {
                    preview.ghosts.push(Ghost { kind, area: Rect { at, size }, fits: objection.is_none() });
                    preview.skipped = preview.skipped.or(objection);
                }
            }
        }
        let verdicts = Vec::from_iter(orders.into_iter().map(|order| scene.check(&order.into())));
        if verdicts.iter().all(Result::is_err) {
            preview.refusal = preview.refusal.or(verdicts.into_iter().find_map(Result::err));
        }
        preview.caution = preview.caution(scene);
        preview
    }

    fn caution(&self, Scene { world, nav, .. }: &Scene) -> Option<&'static str> {
        let kinds = &world.rules.kinds;
        let fitting = || self.ghosts.iter().filter(|ghost| ghost.fits);
        // A tree in the way can be felled, but a wall or a cliff will stay.
        let is_shut = |at: Pos| {
            world
                .state
                .terrain
                .get(at)
                .is_none_or(|&it| world.rules.terrains[it].cost.is_none() && !nav.is_open(at))
                || world.object_at(at).is_some_and(|(_, it)| it.team.is_some() && kinds[it.kind].blocks)
                || fitting().any(|ghost| kinds[ghost.kind].blocks && ghost.area.contains(at))
        };
        let leads_nowhere = |door: Pos| {
            [(1, 0), (0, 1)]
                .iter()
                .all(|&(x, y)| is_shut(door.shifted((x, y))) || is_shut(door.shifted((-x, -y))))
        };
        let can_be_reached = |ghost: &Ghost| {
            world.members(TeamId::PLAYER).any(|(_, npc)| nav.can_reach(npc.at, Reach::Beside(ghost.area)))
        };
        if fitting().next().is_some() && !fitting().any(can_be_reached) {
            Some("No one can get there yet")
        } else {
            let mut doors = fitting().filter(|ghost| kinds[ghost.kind].is_door()).take(MOST_DOORS);
            doors.any(|door| leads_nowhere(door.area.at)).then_some("The door would open on to a wall")
        }
    }

    /// "13 walls and 1 door".
    pub fn sites(&self, rules: &Rules) -> String {
        let mut fitting =
            Vec::from_iter(self.ghosts.iter().filter(|ghost| ghost.fits).map(|ghost| ghost.kind));
        fitting.sort_by_key(|&kind| self.ghosts.iter().position(|ghost| ghost.kind == kind));
        let kinds = fitting.chunk_by(|a, b| a == b);
        listed(
            &Vec::from_iter(
                kinds.map(|same| counted(same.len(), &crate::base::text::spaced(&rules.kinds[same[0]].name))),
            ),
            "and",
        )
    }

    /// "13 stone and 2 wood", or nothing if the sites are free.
    pub fn cost(&self, rules: &Rules) -> String {
        let blueprints = self
            .ghosts
            .iter()
            .filter(|ghost| ghost.fits)
            .filter_map(|ghost| rules.kinds[ghost.kind].build.as_ref());
        let mut totals = std::collections::BTreeMap::<GoodsId, u32>::new();
        for &(goods, count) in blueprints.flat_map(|blueprint| &blueprint.materials) {
            let total = totals.entry(goods).or_default();
            *total = total.saturating_add(count);
        }
        listed(&Vec::from_iter(totals.into_iter().map(|(goods, count)| rules.counted(goods, count))), "and")
    }
}

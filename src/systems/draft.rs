//! Several orders that the player gives as one, such as all that make up a room.

use super::{Scene, check_site};
use crate::base::{Facing, Pos, Rect};
use crate::nav::{LARGEST_ROOM, LONGEST_ROOM};
use crate::rules::{KindId, Plan, Rules};
use crate::world::{Order, Priority, TeamId};

/// Orders that are given, and undone, together.
#[derive(Clone, Debug, PartialEq)]
pub enum Draft {
    Orders(Vec<Order>),
    /// Walls round the rim, and a door in the middle of one side. What grows or lies inside is cleared.
    Room {
        area: Rect,
        door: Facing,
    },
    /// One of the rules' plans, by its name, with its top left at a place.
    Plan(String, Pos),
    /// Every colonist takes up a job, or drops it.
    JobForAll(String, Option<Priority>),
}

/// What rooms are built of: the first door that can be built, and a wall that it goes into.
pub fn wall_and_door(rules: &Rules) -> Option<(KindId, KindId)> {
    rules.kinds.iter().filter(|(_, kind)| kind.is_door()).find_map(|(door, kind)| {
        let is_wall = |&id: &KindId| {
            rules.kinds[id].opaque && rules.kinds[id].blocks && rules.kinds[id].build.is_some()
        };
        let replaced = kind.build.as_ref()?.replaces.iter().copied();
        Some((replaced.chain(rules.kinds.ids()).find(is_wall)?, door))
    })
}

impl Draft {
    /// The orders that the draft stands for, and why they must not be given, if that is so.
    pub fn orders(&self, scene: &Scene) -> (Vec<Order>, Option<String>) {
        match *self {
            Self::Orders(ref orders) => (orders.clone(), None),
            Self::Room { area, door } => room(scene, area, door),
            Self::Plan(ref name, at) => match scene.world.rules.names.plans.lookup(name) {
                Ok(id) => whole_plan(scene, &scene.world.rules.plans[id], at),
                Err(unknown) => (Vec::new(), Some(unknown)),
            },
            Self::JobForAll(ref role, priority) => {
                let names = scene.world.members(TeamId::PLAYER).map(|(_, npc)| npc.name.to_string());
                (names.map(|npc| Order::Role { npc, role: role.clone(), priority }).collect(), None)
            }
        }
    }
}

fn room(scene: &Scene, area: Rect, side: Facing) -> (Vec<Order>, Option<String>) {
    let (world, rules, inside) = (&scene.world, &scene.world.rules, area.grown(-1));
    let Some((wall, door)) = wall_and_door(rules) else {
        return (Vec::new(), Some("this world has no wall and door to build".to_owned()));
    };
    let (first, last) = (area.at, area.last());
    let middle = Pos::new((first.x + last.x) / 2, (first.y + last.y) / 2);
    let doorway = match side {
        Facing::North => Pos { y: first.y, ..middle },
        Facing::South => Pos { y: last.y, ..middle },
        Facing::West => Pos { x: first.x, ..middle },
        Facing::East => Pos { x: last.x, ..middle },
    };
    let build = |kind: KindId, at, to| Order::Build {
        kind: rules.kinds[kind].name.clone(),
        at,
        to,
        facing: Facing::North,
        filled: false,
    };
    let mut orders = vec![build(wall, first, last), build(door, doorway, doorway)];
    let (shortest, longest) =
        (inside.size.width.min(inside.size.height), inside.size.width.max(inside.size.height));
    if shortest < 1 {
        return (orders, Some("a room is at least 3 by 3, with its walls".to_owned()));
    } else if longest > LONGEST_ROOM || inside.size.area() > LARGEST_ROOM {
        let limit = format!(
            "a room can be at most {LONGEST_ROOM} tiles long inside, with {LARGEST_ROOM} tiles of floor"
        );
        return (orders, Some(limit));
    }
    // A cliff or another room's wall will do as well as a new wall.
    let is_shut =
        |at| world.is_opaque(at) || world.object_at(at).is_some_and(|(_, it)| rules.kinds[it.kind].opaque);
    let objection = |kind, at| check_site(world, TeamId::PLAYER, kind, at, Facing::North).err();
    let has_door = world.object_at(doorway).is_some_and(|(_, it)| rules.kinds[it.kind].is_door());
    let no_door =
        objection(door, doorway).filter(|_| !has_door).map(|why| format!("the door cannot go there: {why}"));
    let gap = area
        .rim()
        .filter(|&at| !world.size().contains(at) || !is_shut(at))
        .find_map(|at| objection(wall, at));
    orders.extend(inside.tiles().filter_map(|at| scene.order_to_clear(at)));
    (orders, gap.map(|why| format!("the wall would have a gap: {why}")).or(no_door))
}

/// It is refused if any piece cannot go where it is drawn, unless that piece is there already.
fn whole_plan(scene: &Scene, plan: &Plan, corner: Pos) -> (Vec<Order>, Option<String>) {
    let (team, world) = (TeamId::PLAYER, &scene.world);
    let pieces = Vec::from_iter(scene.pieces_lacking(team, plan, corner));
    let objection =
        pieces.iter().find_map(|&(kind, at)| check_site(world, team, kind, at, Facing::North).err());
    let objection = objection.or_else(|| shut_door(scene, plan, corner, &pieces));
    let nothing = pieces.is_empty().then(|| "there is no more of it that can be built".to_owned());
    (
        scene.orders_for_plan(plan, corner, &pieces),
        objection.map(|why| format!("it does not fit there: {why}")).or(nothing),
    )
}

/// Says so if one of a plan's doors would open on to a wall, or one of its walls would stand across a door.
fn shut_door(scene: &Scene, plan: &Plan, corner: Pos, pieces: &[(KindId, Pos)]) -> Option<String> {
    let (world, kinds, area) = (&scene.world, &scene.world.rules.kinds, Rect { at: corner, size: plan.size });
    let beside = pieces.iter().flat_map(|&(kind, at)| at.sides().map(move |side| (kind, side)));
    beside.filter(|&(_, side)| !area.contains(side)).find_map(|(kind, side)| {
        let there =
            world.object_at(side).map(|(_, it)| it).filter(|it| it.team.is_some()).map(|it| &kinds[it.kind]);
        let is_walled =
            there.is_some_and(|it| it.blocks) || !scene.nav.is_open(side) && world.object_at(side).is_none();
        if kinds[kind].is_door() && is_walled {
            return Some(format!("its door would be shut at {side}"));
        }
        (kinds[kind].blocks && there.is_some_and(|it| it.is_door()))
            .then(|| format!("it would shut the door at {side}"))
    })
}

impl Scene {
    /// The order that clears a tree, a boulder or the like from a tile.
    fn order_to_clear(&self, at: Pos) -> Option<Order> {
        let rules = &self.world.rules;
        let harvest =
            rules.kinds[self.world.object_at(at)?.1.kind].harvest.filter(|it| it.regrow.is_none())?;
        Some(Order::Mark { mark: harvest.mark.name(rules).to_owned(), at, to: at })
    }

    /// The pieces of a plan that are neither built nor ordered, leaving out those that the team cannot build yet.
    pub(super) fn pieces_lacking<'a>(
        &'a self,
        team: TeamId,
        plan: &'a Plan,
        corner: Pos,
    ) -> impl Iterator<Item = (KindId, Pos)> + 'a {
        plan.pieces.iter().filter_map(move |(offset, kinds)| {
            let at = corner.shifted((offset.x, offset.y));
            let is_there = self
                .world
                .object_at(at)
                .is_some_and(|(_, it)| it.team == Some(team) && kinds.contains(&it.kind));
            let can_build = |&kind: &KindId| {
                !is_there
                    && self.world.rules.kinds[kind].build.is_some()
                    && self.lock_on_building(team, kind).is_none()
            };
            Some((kinds.iter().copied().find(can_build)?, at))
        })
    }

    /// The orders that build some of a plan's pieces, clear its floor and set its zone aside.
    pub(super) fn orders_for_plan(&self, plan: &Plan, corner: Pos, pieces: &[(KindId, Pos)]) -> Vec<Order> {
        let (rules, area) = (&self.world.rules, Rect { at: corner, size: plan.size });
        let sites = pieces.iter().map(|&(kind, at)| Order::build_one(&rules.kinds[kind].name, at));
        let floor = area.tiles().filter(|at| pieces.iter().all(|(_, taken)| taken != at));
        let inside = area.grown(-1);
        let zone = plan.zone.map(|zone| Order::Zone {
            zone: Some(rules.names.zones[zone].to_owned()),
            at: inside.at,
            to: inside.last(),
        });
        sites.chain(floor.filter_map(|at| self.order_to_clear(at))).chain(zone).collect()
    }
}

//! What the player is about to order, and what it would do. The preview is made by the code that would
//! carry it out.

use crate::base::english::{counted, listed};
use crate::base::{Facing, Pos, Rect};
use crate::nav::{LARGEST_ROOM, LONGEST_ROOM};
use crate::rules::{GoodsId, KindId, Rules};
use crate::systems::{Scene, check_site, site_places};
use crate::world::{Order, TeamId};

/// Orders that are given, and undone, together.
#[derive(Clone, Debug, PartialEq)]
pub enum Draft {
    Orders(Vec<Order>),
    /// Walls round the rim, and a door in the middle of one side. What grows or lies inside is cleared.
    Room {
        area: Rect,
        door: Facing,
    },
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
    /// Also says why they must not be given, if that is so.
    pub fn orders(&self, scene: &Scene) -> (Vec<Order>, Option<String>) {
        match *self {
            Self::Orders(ref orders) => (orders.clone(), None),
            Self::Room { area, door } => room(scene, area, door),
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
    orders.extend(inside.tiles().filter_map(|at| {
        let harvest = rules.kinds[world.object_at(at)?.1.kind].harvest.filter(|it| it.regrow.is_none())?;
        Some(Order::Mark { mark: harvest.mark.name(rules).to_owned(), at, to: at })
    }));
    (orders, gap.map(|why| format!("the wall would have a gap: {why}")).or(no_door))
}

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
    /// Why the first of the sites that will not do will not.
    pub skipped: Option<String>,
}

impl Preview {
    pub fn of(scene: &Scene, draft: &Draft) -> Self {
        let (world, (orders, refusal)) = (&scene.world, draft.orders(scene));
        let mut preview = Self { refusal, ..Self::default() };
        for order in &orders {
            let &Order::Build { ref kind, at, to, facing, filled } = order else { continue };
            let Some(kind) = world.rules.names.kinds.find(kind) else { continue };
            let size = facing.turn_size(world.rules.kinds[kind].size);
            let places = site_places(world, kind, [at, to], facing, filled);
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
        preview
    }

    /// "13 walls and 1 door".
    pub fn sites(&self, rules: &Rules) -> String {
        let fitting = Vec::from_iter(self.ghosts.iter().filter(|ghost| ghost.fits).map(|ghost| ghost.kind));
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

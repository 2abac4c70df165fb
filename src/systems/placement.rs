//! Where things may be put.

use crate::base::english::listed;
use crate::base::text::spaced;
use crate::base::{Facing, Pos, Rect, Size};
use crate::rules::KindId;
use crate::world::{Object, TeamId, World};

/// Says why an object cannot go here, if it cannot. Piles are no obstacle: they are moved aside.
pub fn check_place(world: &World, kind: KindId, at: Pos, facing: Facing) -> Result<(), String> {
    check(world, kind, at, facing, |_| false)
}

/// As [`check_place`], for a team's order to build. Whatever is wild and can be harvested gives way too.
pub fn check_site(world: &World, team: TeamId, kind: KindId, at: Pos, facing: Facing) -> Result<(), String> {
    let replaced = world.rules.kinds[kind].build.as_ref().map_or(&[][..], |blueprint| &blueprint.replaces);
    let area = Rect { at, size: facing.turn_size(world.rules.kinds[kind].size) };
    check(world, kind, at, facing, |standing| {
        let is_wild = standing.team.is_none() && world.rules.kinds[standing.kind].harvest.is_some();
        let fits = standing.area(&world.rules).tiles().all(|tile| area.contains(tile));
        fits && (is_wild || standing.team == Some(team) && replaced.contains(&standing.kind))
    })
}

fn check(
    world: &World,
    kind: KindId,
    at: Pos,
    facing: Facing,
    gives_way: impl Fn(&Object) -> bool,
) -> Result<(), String> {
    let rules = &world.rules;
    for tile in (Rect { at, size: facing.turn_size(rules.kinds[kind].size) }).tiles() {
        let Some(&ground) = world.state.terrain.get(tile) else {
            return Err(format!(
                "{tile} is off the map, which is {} by {}",
                world.size().width,
                world.size().height
            ));
        };
        if !rules.kinds[kind].can_stand_on(ground, &rules.terrains[ground]) {
            let suitable = Vec::from_iter(
                rules.kinds[kind].stands_on.iter().map(|&id| spaced(&rules.terrains[id].name)),
            );
            let wanted = if suitable.is_empty() {
                String::new()
            } else {
                format!(", and not {}", listed(&suitable, "or"))
            };
            return Err(format!("{tile} is {}{wanted}", spaced(&rules.terrains[ground].name)));
        }
        if let Some((_, object)) =
            world.object_at(tile).filter(|(_, object)| !rules.kinds[object.kind].loose && !gives_way(object))
        {
            let what = if object.site.is_some() { " site" } else { "" };
            let kind = &rules.kinds[object.kind];
            let remedy = match kind.harvest {
                _ if object.site.is_some() => "; cancel it first".to_owned(),
                Some(harvest) if harvest.regrow.is_none() => {
                    format!("; {} it first", harvest.mark.name(&world.rules))
                }
                _ if object.team.is_some() && kind.build.is_some() => "; dismantle it first".to_owned(),
                _ => String::new(),
            };
            return Err(format!("it overlaps the {}{what} at {tile}{remedy}", spaced(&kind.name)));
        }
    }
    Ok(())
}

/// Where a dragged rectangle puts footprints of a size: along its rim, or all over it.
pub fn site_places(size: Size, corners: [Pos; 2], filled: bool, map: Size) -> Vec<Pos> {
    let dragged = Rect::spanning(corners[0], corners[1]);
    let last = dragged.last();
    let is_on_grid =
        |at: &Pos| (at.x - dragged.at.x) % size.width == 0 && (at.y - dragged.at.y) % size.height == 0;
    let is_on_rim = |at: &Pos| {
        at.x == dragged.at.x
            || at.y == dragged.at.y
            || at.x + size.width > last.x
            || at.y + size.height > last.y
    };
    dragged.clipped(map).tiles().filter(is_on_grid).filter(|at| filled || is_on_rim(at)).collect()
}

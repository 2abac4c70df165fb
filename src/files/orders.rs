//! `[[orders]]`: the player's commands, scripted.

use std::collections::VecDeque;

use super::Error;
use super::districts::Districts;
use super::npc_names::NpcNames;
use crate::base::english::with_article;
use crate::base::{Grid, Rect, Size, Tick};
use crate::rules::declare::*;
use crate::rules::source::{Node, Problems, Sources, Value, quoted_key};
use crate::rules::{Input, ObjectKind, Rules, input};
use crate::systems::{check_site, site_places};
use crate::world::{Command, Order, World};

/// Orders are short to write and can cover the whole map, so together they may cover only this many tiles.
const MOST_TILES: usize = 16 << 20;

table! {
    /// One of the player's orders, scripted. Its names are checked when the world is read. Its places are
    /// judged when it is given, and if it is refused then, the player gets an alert.
    pub struct ScriptedOrder("Order") {
        /// When it is given. 0 is before the first tick.
        tick: Tick = ticks().map(Tick).or(0),
        command: Command = shared(),
    }
}

/// One order, written as in a world file as lines or in braces, but without `tick`.
pub fn parse_command(text: &str, world: &World) -> Result<Command, Error> {
    match text.trim_start().starts_with('{') {
        true => parse_alone("order", &format!("order = {text}"), world, |value, cx| {
            table().read(value.peek("order")?, cx)
        }),
        false => parse_alone("order", text, world, |value, cx| table().read(value, cx)),
    }
}

/// One input, by the name that a consideration would give it.
pub fn parse_input(name: &str, world: &World) -> Result<Input, Error> {
    let text = format!("input = {}", quoted_key(name));
    parse_alone("input", &text, world, |value, cx| input().read(value.peek("input")?, cx))
}

fn parse_alone<T>(
    what: &str,
    text: &str,
    world: &World,
    read: impl Fn(Value, &Context) -> Option<T>,
) -> Result<T, Error> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let tree = Node::parse(sources.add(what, text.to_owned()), text, &problems);
    let people = NpcNames::of(world);
    let parsed = tree
        .and_then(|tree| read(Value::new(&tree, &problems), &Context::of_world(&world.rules, Some(&people))));
    problems.report(&sources).map_err(Error)?;
    parsed.ok_or_else(|| Error(format!("error: this {what} cannot be read")))
}

/// The tiles of a district on which the script builds something that can stand on plain ground.
pub fn building_ground<'a>(
    script: impl Iterator<Item = &'a Command>,
    district: Size,
    rules: &Rules,
) -> Grid<bool> {
    let (ground, mut is_built_on, mut covered) = (rules.defaults.ground, Grid::filled(district, false), 0);
    let is_plain =
        |kind: &&ObjectKind| kind.build.is_some() && kind.can_stand_on(ground, &rules.terrains[ground]);
    for command in script {
        let Order::Build { ref kind, at, to, facing, filled } = command.order else { continue };
        let Some(kind) = rules.names.kinds.find(kind).map(|id| &rules.kinds[id]).filter(is_plain) else {
            continue;
        };
        covered += Rect::spanning(at, to).clipped(district).size.area();
        // Such a script is refused when it is scheduled.
        if covered > MOST_TILES {
            break;
        }
        let size = facing.turn_size(kind.size);
        for at in site_places(size, [at, to], filled, district) {
            Rect { at, size }.clipped(district).tiles().for_each(|tile| is_built_on[tile] = true);
        }
    }
    is_built_on
}

/// Puts orders in the order they are due, and warns of those that can already be seen to fail.
pub fn schedule(
    mut script: Vec<(Value, (Tick, Command))>,
    districts: Districts,
    world: &World,
) -> VecDeque<(Tick, Command)> {
    script.sort_by_key(|(_, (tick, _))| *tick);
    let (mut may_have_changed, mut tiles) = (false, 0);
    for (written, (tick, command)) in &script {
        // Each copy of an order takes some memory too, however small it is.
        let copies = if districts.count() > 1 { districts.count() } else { 0 };
        tiles += 16 * copies
            + districts.count()
                * match command.order.places()[..] {
                    [at, to] => Rect::spanning(at, to).clipped(world.size()).size.area(),
                    // Placing something looks at where everyone stands.
                    _ => {
                        1 + usize::from(matches!(command.order, Order::Place { .. })) * world.state.npcs.len()
                            / 64
                    }
                };
        if tiles > MOST_TILES {
            written.error(
                format!("the orders up to this one cover over {MOST_TILES} tiles together"),
                "give fewer or smaller ones",
            );
            return VecDeque::new();
        }
        may_have_changed |= *tick > Tick(0) || matches!(command.order, Order::Remove { .. });
        let places = command.order.places();
        if let Some((&outside, &to)) = places.first().zip(places.last())
            && Rect::spanning(outside, to).clipped(world.size()).size.area() == 0
        {
            written
                .peek("at")
                .unwrap_or(*written)
                .warn("this order will be refused", format!("{outside} is off the map"));
            continue;
        }
        if let Order::Mark { mark, at, to } = &command.order
            && mark == "dismantle"
            && at == to
            && !may_have_changed
            && let Some((_, object)) = world.object_at(*at).filter(|(_, object)| object.team.is_none())
        {
            let name = &world.rules.kinds[object.kind].name;
            written.warn(
                "this order will be refused",
                format!("the {name} at {at} is wild; give it a team, in the legend or under [[objects]]"),
            );
        }
        let Order::Build { kind, at, to, facing, .. } = &command.order else { continue };
        let Some(kind) = world.rules.names.kinds.find(kind) else { continue };
        let area = Rect { at: *at, size: facing.turn_size(world.rules.kinds[kind].size) };
        let is_final = !may_have_changed || area.tiles().all(|tile| world.object_at(tile).is_none());
        let verdict = match world.rules.kinds[kind].build {
            None => Err(format!("{} cannot be built", with_article(&world.rules.kinds[kind].name))),
            Some(_) if at == to && is_final => {
                let team = command
                    .team
                    .as_ref()
                    .and_then(|name| world.state.teams.position(|team| team.name == *name));
                check_site(world, team.unwrap_or_default(), kind, *at, *facing)
            }
            Some(_) => Ok(()),
        };
        verdict.unwrap_or_else(|reason| {
            written.peek("at").unwrap_or(*written).warn("this order will be refused", reason)
        });
    }
    script.into_iter().flat_map(|(_, order)| districts.spread_order(order)).collect()
}

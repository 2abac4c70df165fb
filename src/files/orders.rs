//! `[[orders]]`: the player's commands, scripted.

use std::collections::VecDeque;

use super::Error;
use super::districts::Districts;
use super::layout::NpcNames;
use crate::base::{Facing, Id, Rect, Tick};
use crate::rules::source::{Fields, Node, Problems, Sources, Value};
use crate::rules::{Gauge, MarkKind, Names, Rules, Trait};
use crate::systems::check_place;
use crate::world::{Command, Order, Priority, World};

/// Orders are short to write and can cover the whole map, so together they may cover only this many tiles.
const MOST_TILES: usize = 16 << 20;

pub const VERBS: [&str; 17] = [
    "build",
    "cancel",
    "mark",
    "prioritise",
    "stock",
    "filter",
    "role",
    "shelter",
    "steward",
    "incident",
    "steer",
    "release",
    "pursue",
    "place",
    "set",
    "kill",
    "remove",
];

/// Names are checked now. Places are judged when the order is given, since the map may have changed.
pub fn read(value: Value, rules: &Rules, npc_names: &NpcNames) -> Option<(Tick, Command)> {
    let fields = value.fields();
    let tick = Tick(fields.read("tick", Value::ticks).unwrap_or(0));
    Some((tick, read_command(&fields, rules, npc_names)?))
}

/// One order, written as in a world file but without its header or `tick`.
pub fn parse_command(text: &str, world: &World) -> Result<Command, Error> {
    let (mut sources, problems) = (Sources::default(), Problems::default());
    let tree = Node::parse(sources.add("order", text.to_owned()), text, &problems);
    let command = tree.and_then(|tree| {
        read_command(&Value::new(&tree, &problems).fields(), &world.rules, &NpcNames::of(world))
    });
    problems.report(&sources).map_err(Error)?;
    command.ok_or_else(|| Error("error: this order cannot be read".to_owned()))
}

fn name_in<I: Id>(names: &Names<I>) -> impl Fn(Value) -> Option<String> {
    |value| names.read(value).map(|id| names[id].to_owned())
}

fn read_command(fields: &Fields, rules: &Rules, npc_names: &NpcNames) -> Option<Command> {
    let names = &rules.names;
    let team = fields.read("team", |value| npc_names.team(value).and(value.folded()));
    let Some(verb) = fields.require("do", |value| value.word("order", &VERBS.map(|verb| (verb, verb))))
    else {
        return fields.abandon();
    };
    // Every key is asked for before any is relied on, so that none is wrongly called unknown.
    let at = || fields.require("at", Value::pos);
    let corners = || (at(), fields.read("to", Value::pos));
    let npc = || fields.require("npc", |value| npc_names.npc(value).and(value.text()));
    let kind = || fields.require("kind", name_in(&names.kinds));
    let facing = || fields.read("facing", |value| value.word("facing", &Facing::NAMED)).unwrap_or_default();
    let priority = |value: Value| value.word("priority", &Priority::NAMED);
    let order = match verb {
        "build" => {
            let (kind, (at, to), facing, filled) = (kind(), corners(), facing(), fields.flag("filled"));
            Order::Build { kind: kind?, at: at?, to: to.or(at)?, facing, filled }
        }
        "place" => {
            let (kind, at, facing) = (kind(), at(), facing());
            Order::Place { kind: kind?, at: at?, facing }
        }
        "cancel" => {
            let (at, to) = corners();
            Order::Cancel { at: at?, to: to.or(at)? }
        }
        "mark" => {
            let (mark, (at, to)) =
                (fields.require("mark", |value| value.word("mark", &MarkKind::NAMED)), corners());
            Order::Mark { mark: mark?, at: at?, to: to.or(at)? }
        }
        "prioritise" => {
            let (priority, (at, to)) = (fields.require("priority", priority), corners());
            Order::Prioritise { priority: priority?, at: at?, to: to.or(at)? }
        }
        "stock" => {
            let (item, count) =
                (fields.require("item", name_in(&names.goods)), fields.require("count", Value::count));
            let priority = fields.read("priority", priority);
            Order::Stock { item: item?, count: count?, priority }
        }
        "filter" => {
            let accepts = fields.get("accepts").map(|_| fields.each("accepts", name_in(&names.goods)));
            Order::Filter { at: at()?, accepts }
        }
        "role" => {
            let [high, normal, low] = Priority::NAMED.map(|(name, priority)| (name, Some(priority)));
            let level =
                fields.read("priority", |value| value.word("priority", &[high, normal, low, ("off", None)]));
            let (npc, role) = (npc(), fields.require("role", name_in(&names.roles)));
            Order::Role { npc: npc?, role: role?, priority: level.unwrap_or(Some(Priority::Normal)) }
        }
        "pursue" => {
            let (npc, goal) = (npc(), fields.require("goal", name_in(&names.goals)));
            let (at, item) = (fields.read("at", Value::pos), fields.read("item", name_in(&names.items)));
            Order::Pursue { npc: npc?, goal: goal?, at, item }
        }
        "set" => {
            let level = |key, is_motive| {
                let gauge = |name| if is_motive { names.motive(name) } else { names.stat(name) };
                fields.pairs(key, |name| gauge(name).map(|id| names.gauges[id].to_owned()), Gauge::read_level)
            };
            let levels = [level("motives", true), level("stats", false)].concat();
            let traits = fields.pairs("traits", name_in(&names.traits), Trait::read_strength);
            Order::Set { npc: npc()?, levels, traits }
        }
        "shelter" => Order::Shelter(fields.read("on", Value::flag).unwrap_or(true)),
        "steward" => Order::Steward(fields.read("on", Value::flag).unwrap_or(true)),
        "incident" => Order::Incident(fields.require("incident", name_in(&names.incidents))?),
        "steer" => Order::Steer { npc: npc()? },
        "release" => Order::Release { npc: npc()? },
        "kill" => Order::Kill { npc: npc()? },
        _ => Order::Remove { at: at()? },
    };
    Some(Command { team, order })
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
        let Order::Build { kind, at, to, facing, .. } = &command.order else { continue };
        let Some(kind) = world.rules.names.kinds.find(kind) else { continue };
        let area = Rect { at: *at, size: facing.turn_size(world.rules.kinds[kind].size) };
        let is_final = !may_have_changed || area.tiles().all(|tile| world.object_at(tile).is_none());
        let verdict = match world.rules.kinds[kind].build {
            None => Err(format!("a {} cannot be built", world.rules.kinds[kind].name)),
            Some(_) if at == to && is_final => check_place(world, kind, *at, *facing),
            Some(_) => Ok(()),
        };
        verdict.unwrap_or_else(|reason| {
            written.peek("at").unwrap_or(*written).warn("this order will be refused", reason)
        });
    }
    script.into_iter().flat_map(|(_, order)| districts.spread_order(order)).collect()
}

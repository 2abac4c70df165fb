//! Writing a game as a world file: its land, its objects and its living people, as they stand.
//!
//! Its past is left behind: what everyone knows and remembers, the date, and the story so far.

use serde_json::{Value as Json, json};
use toml::Table;

use super::drawing::Drawing;
use super::edition::{CURRENT, EDITIONS};
use super::world_file::{self, Text};
use crate::base::text::tidy;
use crate::base::{Facing, Id};
use crate::rules::source::quoted_key;
use crate::rules::{ItemId, Relation, Rules};
use crate::world::{Flags, Inventory, Npc, Object, Priority, TeamId, World};

pub fn export(world: &World) -> String {
    let (state, (heading, rules)) = (&world.state, rules_of(&world.rules));
    let mut drawing = Drawing::of(world, None, |object| is_plain(object, &world.rules));
    // A flood would have gone down, and must not become the land.
    for it in state.pending.covered.iter().filter(|it| state.terrain[it.at] == it.made) {
        let thing = drawing.get(it.at).and_then(|(_, thing)| thing);
        drawing.set(it.at, (it.was, thing), &world.rules);
    }
    let is_drawn = |it: &Object| {
        is_plain(it, &world.rules) && drawing.get(it.at).is_some_and(|(_, thing)| thing.is_some())
    };
    let mut text = format!(
        "{heading}{}\n[map]\nrows = {}\n",
        keys(&json!({ "name": state.name, "seed": state.seed & (u64::MAX >> 1) })),
        drawing.rows()
    );
    let symbols = String::from_iter(
        drawing.new_symbols(world).map(|(symbol, meaning)| format!("{} = {meaning}\n", quoted_key(&symbol))),
    );
    text += &section("[map.legend]", &symbols);
    for (id, team) in
        state.teams.iter().filter(|(id, team)| *id != TeamId::PLAYER || team.flags != Flags::default())
    {
        text += &format!(
            "\n[teams.{}]\n{}",
            quoted_key(&state.teams[id].name),
            keys(&json!({ "flags": flags(&team.flags, &world.rules) }))
        );
    }
    let npcs = world.living().map(|(_, npc)| ("[[npcs]]", npc_keys(npc, world)));
    // A site takes in what it covers, so that is placed first.
    let covered = state.objects.iter().flat_map(|(_, it)| {
        it.site
            .iter()
            .flat_map(|site| &site.standing)
            .chain([it])
            .map(move |part| (part, part.site.is_none() && it.site.is_some()))
    });
    let objects = covered
        .filter(|&(it, is_covered)| is_covered || !is_drawn(it))
        .map(|(it, _)| ("[[objects]]", object_keys(it, world)));
    let orders =
        state.teams.ids().flat_map(|team| standing_orders(team, world)).map(|order| ("[[orders]]", order));
    npcs.chain(objects).chain(orders).for_each(|(header, entry)| text += &section(header, &keys(&entry)));
    if rules.is_empty() {
        text
    } else {
        format!("{text}\n{}", Table::from_iter([("rules".to_owned(), rules.into())]))
    }
}

fn section(header: &str, body: &str) -> String {
    if body.is_empty() { String::new() } else { format!("\n{header}\n{body}") }
}

/// A line for each key. Those that are null or empty are left out, but for those where that means something.
fn keys(entry: &Json) -> String {
    let is_said = |(key, value): &(&String, &Json)| {
        ["holds", "site"].contains(&key.as_str()) || ![json!({}), json!([]), json!("")].contains(value)
    };
    let said = entry.as_object().into_iter().flatten().filter(is_said);
    said.filter_map(|(key, value)| Some(format!("{key} = {}\n", toml::Value::try_from(value).ok()?)))
        .collect()
}

/// Whether a map symbol alone describes this object fully.
fn is_plain(object: &Object, rules: &Rules) -> bool {
    let kind = &rules.kinds[object.kind];
    let full = Inventory::from_iter(kind.harvest.map(|harvest| (harvest.item, harvest.count)));
    let is_untouched = object.holds == full
        && object.drawn == 0.0
        && object.damage == 0.0
        && object.writings.is_empty()
        && object.flags == Flags::default();
    let is_simple =
        kind.size.area() == 1 && object.facing == Facing::North && !kind.keeps_map && !kind.is_container();
    is_untouched && is_simple && object.site.is_none() && object.owner.is_none()
}

fn items(inventory: &Inventory, rules: &Rules) -> Json {
    inventory.iter().map(|(item, count)| (rules.items[item].name.clone(), count)).collect()
}

fn flags(flags: &Flags, rules: &Rules) -> Json {
    flags.iter().map(|(flag, value)| (&rules.names.flags[flag], tidy(value))).collect()
}

fn team_name(team: TeamId, world: &World) -> Option<&str> {
    (team != TeamId::PLAYER).then(|| world.state.teams[team].name.as_str())
}

fn npc_keys(npc: &Npc, world: &World) -> Json {
    let (rules, kind) = (&world.rules, &world.rules.types[npc.kind]);
    let levels = |are_motives: bool| -> Json {
        let of_sort = rules.gauges.iter().filter(|(_, gauge)| gauge.motive.is_some() == are_motives);
        let changed = of_sort.filter_map(|(id, gauge)| {
            Some((gauge, (npc.level(id)?.value * 10.0).ceil() / 10.0)).filter(|&(_, it)| it != gauge.start)
        });
        changed.map(|(gauge, value)| (gauge.name.clone(), tidy(value))).collect()
    };
    let roles = npc
        .roles
        .iter()
        .filter(|&&(role, priority)| !kind.roles.contains(&role) || priority != Priority::Normal);
    let roles: Json = match roles.clone().all(|&(_, priority)| priority == Priority::Normal) {
        true => roles.map(|&(role, _)| &rules.names.roles[role]).collect(),
        false => roles.map(|&(role, priority)| (&rules.names.roles[role], priority.name())).collect(),
    };
    let lost = kind.traits.iter().filter(|&&(id, _)| npc.strength(id) == 0.0).map(|&(id, _)| (id, 0.0));
    let traits = npc
        .traits
        .iter()
        .copied()
        .filter(|held| !kind.traits.contains(held) && !rules.is_discovery(held.0))
        .chain(lost);
    let leanings = rules.axes.iter().zip(&npc.personality).filter(|&(_, &amount)| amount != 0.0);
    json!({
        "name": npc.name,
        "at": npc.at,
        "type": (npc.kind != rules.defaults.npc_type).then_some(&kind.name),
        "age": (npc.age != rules.defaults.age).then(|| &rules.ages[npc.age].name),
        "team": team_name(npc.team, world),
        "membership": (!npc.is_member() || kind.seems_animal).then(|| npc.membership.name()),
        "backstory": npc.backstory,
        "roles": roles,
        "traits": Json::from_iter(traits.map(|(id, strength)| (&rules.names.traits[id], tidy(strength)))),
        "discoveries": Vec::from_iter(npc.discoveries(rules).map(|id| &rules.names.traits[id])),
        "personality": Json::from_iter(leanings.map(|(axis, &amount)| (axis, tidy(amount)))),
        "incentives": Json::from_iter(npc.incentives.iter().map(|&(goal, by)| (&rules.names.goals[goal], tidy(by)))),
        "motives": levels(true),
        "stats": levels(false),
        "capacity": (npc.capacity != rules.usual_capacity(npc.kind, npc.age)).then_some(npc.capacity),
        "carries": items(&npc.pack, rules),
        "belongings": items(&npc.belongings, rules),
        "flags": flags(&npc.flags, rules),
        "knows": npc.knowledge.unbounded.then_some("all"),
    })
}

fn object_keys(object: &Object, world: &World) -> Json {
    let (rules, kind) = (&world.rules, &world.rules.kinds[object.kind]);
    let accepted = object
        .accepts
        .iter()
        .flat_map(|items| items.iter())
        .filter_map(|item| rules.items.get(ItemId::from_index(item)));
    json!({
        "kind": kind.name,
        "at": object.at,
        "facing": (object.facing != Facing::North).then(|| object.facing.name()),
        "team": object.team.map_or(Some("none"), |team| team_name(team, world)),
        "owner": object.owner.map(|id| &world.npc(id).name),
        "site": object.site.as_ref().map(|site| json!({ "work_done": site.work_done, "priority": site.priority.name() })),
        "holds": (!object.holds.is_empty() || kind.harvest.is_some() && object.site.is_none()).then(|| items(&object.holds, rules)),
        "accepts": Vec::from_iter(accepted.map(|item| &item.name)),
        "reserve": object.reserve(rules).filter(|_| object.drawn > 0.0).map(|left| tidy(left.round())),
        "damage": (object.damage > 0.0).then(|| tidy(object.damage)),
        "writings": Vec::from_iter(object.writings.iter().map(|&id| &rules.names.traits[id])),
        "flags": flags(&object.flags, rules),
    })
}

/// A team's stock targets, relations, zones and marks.
fn standing_orders(id: TeamId, world: &World) -> Vec<Json> {
    let (state, rules, team) = (&world.state, &world.rules, &world.state.teams[id]);
    let targets = team.targets.iter().map(|it| {
        json!({ "do": "stock", "item": rules.names.goods[it.goods], "count": it.count, "priority": (it.priority != Priority::Normal).then(|| it.priority.name()) })
    });
    let others = state
        .teams
        .iter()
        .filter(|&(other, _)| other > id && state.relations.between(id, other) != Relation::Neutral);
    let relations = others.map(|(other, it)| json!({ "do": "relation", "with": it.name, "relation": state.relations.between(id, other).name() }));
    let mut zoned = Vec::from_iter(&*team.zones);
    zoned.sort_by_key(|(at, _)| (at.y, at.x));
    let runs = zoned.chunk_by(|(at, zone), (next, its)| at.shifted((1, 0)) == **next && zone == its);
    let zones = runs.map(|run| json!({ "do": "zone", "zone": rules.names.zones[*run[0].1], "at": run[0].0, "to": run[run.len() - 1].0 }));
    let on_objects = state.objects.iter().filter_map(|(_, object)| Some((object.at, *object.mark_of(id)?)));
    let marks = on_objects.chain(world.marks_off_objects(id).map(|(_, at, mark)| (at, mark)));
    let marks = marks.map(|(at, mark)| json!({ "do": "mark", "mark": mark.kind.name(rules), "at": at }));
    let mut orders = Vec::from_iter(targets.chain(relations).chain(zones).chain(marks));
    orders.iter_mut().for_each(|order| order["team"] = json!(team_name(id, world)));
    orders
}

/// The lines that choose the nearest base, and how the rules differ from that.
fn rules_of(rules: &Rules) -> (String, Table) {
    let formats = EDITIONS.into_iter().rev().map(|edition| format!("format = {}\n", edition.format));
    let own = rules.as_table();
    let bases =
        formats.chain([format!("format = {}\nbase = \"blank\"\n", CURRENT.format)]).filter_map(|heading| {
            let bare = world_file::lay_out(Text {
                name: "base",
                text: format!("{heading}map.rows = '.'"),
                path: None,
            })
            .ok()?;
            Some((heading, difference(&bare.rules.as_table(), &own)))
        });
    bases.min_by_key(|(_, changes)| changes.to_string().len()).unwrap_or_default()
}

/// What must be merged over `base` to give `wanted`.
fn difference(base: &Table, wanted: &Table) -> Table {
    let gone = Vec::from_iter(base.keys().filter(|key| !wanted.contains_key(*key)).cloned());
    let changed =
        wanted.iter().filter(|&(key, value)| base.get(key) != Some(value)).map(|(key, value)| {
            match (base.get(key), value) {
                (Some(toml::Value::Table(old)), toml::Value::Table(new)) => {
                    (key.clone(), difference(old, new).into())
                }
                _ => (key.clone(), value.clone()),
            }
        });
    (!gone.is_empty()).then(|| ("unset".to_owned(), gone.into())).into_iter().chain(changed).collect()
}

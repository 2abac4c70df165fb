//! Putting a world together from its map, its objects and its NPCs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::generate::generate;
use super::map::Map;
use super::people::{Knows, Person};
use crate::base::text::{fold, spaced, suggest};
use crate::base::{Bits, Chunk, Facing, Id, Rect, Table, Tick};
use crate::rules::source::{Fields, Problems, Value};
use crate::rules::{ItemId, Rules};
use crate::systems::check_place;
use crate::world::{Cause, Holder, Inventory, NpcId, Object, Patch, Source, State, Team, TeamId, World};

const MOST_NPCS: usize = State::MOST_NPCS;
const DEFAULT_TEAM: &str = "colony";

/// The names of the NPCs and teams, for whatever refers to them.
pub struct Cast {
    npcs: FxHashMap<String, NpcId>,
    npc_names: Vec<String>,
    /// The first is the player's.
    teams: Table<TeamId, String>,
}

impl Cast {
    pub fn enrol(&mut self, written: Value) -> Option<(NpcId, String)> {
        let (name, id) = (written.text()?, NpcId::from_index(self.npc_names.len()));
        if name.is_empty() {
            return written.refuse("a name cannot be empty");
        } else if self.npcs.contains_key(&fold(&name)) {
            return written.refuse(format!("there is already someone named `{name}`"));
        }
        self.npcs.insert(fold(&name), id);
        self.npc_names.push(name.clone());
        Some((id, name))
    }

    pub fn npc(&self, written: Value) -> Option<NpcId> {
        let name = written.text()?;
        let id = self.npcs.get(&fold(&name)).copied();
        if id.is_none() {
            written.error_with(
                format!("no one is named `{name}`"),
                suggest(&name, self.npc_names.iter().map(String::as_str)),
            );
        }
        id
    }

    /// Naming a team in an NPC makes it exist.
    pub fn join(&mut self, written: Value) -> Option<TeamId> {
        let name = written.folded()?;
        match self.teams.position(|team| *team == name) {
            None if name.is_empty() || name == "none" => {
                written.refuse("an NPC needs a team with a name other than `none`")
            }
            None if self.teams.len() >= TeamId::LIMIT => {
                written.refuse(format!("there can be at most {} teams", TeamId::LIMIT))
            }
            known => known.or_else(|| Some(self.teams.push(name))),
        }
    }

    pub fn team(&self, written: Value) -> Option<TeamId> {
        let name = written.folded()?;
        let id = self.teams.position(|team| *team == name);
        if id.is_none() {
            written.error_with(
                format!("no one is on a team named `{name}`"),
                suggest(&name, self.teams.values().map(String::as_str)),
            );
        }
        id
    }

    pub fn of(world: &World) -> Self {
        let npcs = &world.state.npcs;
        Self {
            npcs: npcs.iter().map(|(id, npc)| (fold(&npc.name), id)).collect(),
            npc_names: npcs.values().map(|npc| npc.name.to_string()).collect(),
            teams: world.state.teams.values().map(|team| team.name.clone()).collect(),
        }
    }
}

struct Placed<'a> {
    object: Object,
    /// Without it, a plant starts full and anything else empty.
    holds: Option<Inventory>,
    written_at: Value<'a>,
}

pub struct Layout<'a> {
    pub cast: Cast,
    map: Option<Map>,
    people: Vec<Person<'a>>,
    objects: Vec<Placed<'a>>,
}

pub fn read_inventory(fields: &Fields, key: &'static str, rules: &Rules) -> Inventory {
    fields.pairs(key, |item| rules.names.items.read(item), Value::count).into_iter().collect()
}

impl<'a> Layout<'a> {
    pub fn read(root: &Fields<'a>, rules: &Rules, seed: u64) -> Self {
        let mut cast = Cast {
            npcs: FxHashMap::default(),
            npc_names: Vec::new(),
            teams: Table::from_iter([DEFAULT_TEAM.to_owned()]),
        };
        let map = root.require("map", |value| Map::read(&value.fields(), rules));
        let listed = root.get("npcs").map(Value::list).unwrap_or_default();
        if let Some(extra) = listed.get(MOST_NPCS) {
            extra.error(format!("a world can have at most {MOST_NPCS} NPCs"));
        }
        let people = listed
            .into_iter()
            .take(MOST_NPCS)
            .filter_map(|value| Person::read(&value.fields(), rules, seed, &mut cast))
            .collect();
        let objects = root.each("objects", |value| read_object(&value.fields(), rules, &cast));
        Self { cast, map, people, objects }
    }

    pub fn into_world(
        self,
        name: String,
        seed: u64,
        rules: Arc<Rules>,
        problems: &Problems,
    ) -> Option<World> {
        let Self { cast, map, people, objects } = self;
        let (map, has_bad_rules) = (map?, !rules.is_sound);
        let size = map.size();
        let people_areas = people.iter().map(|person| (Rect::tile(person.npc.at), person.written_at));
        let areas: Vec<(Rect, Value)> =
            people_areas.chain(objects.iter().map(|it| (it.object.area(&rules), it.written_at))).collect();
        let off_map: Vec<_> = areas.iter().filter(|(area, _)| area.clipped(size) != *area).collect();
        for (area, written) in &off_map {
            let help = format!("places run from [0, 0] to [{}, {}]", size.width - 1, size.height - 1);
            written.error_with(
                format!(
                    "{} is off the map, which is {} by {}",
                    if size.contains(area.at) { area.last() } else { area.at },
                    size.width,
                    size.height
                ),
                help,
            );
        }
        if has_bad_rules || !off_map.is_empty() {
            return None;
        }
        let land = match map {
            Map::Drawn(land) => land,
            Map::Generated(size) => {
                let starts =
                    cast.teams.ids().filter_map(|team| people.iter().find(|person| person.npc.team == team));
                let placed: Vec<Rect> = areas.iter().map(|&(area, _)| area).collect();
                generate(size, seed, &rules, &placed, &starts.map(|person| person.npc.at).collect::<Vec<_>>())
            }
        };
        let teams = cast.teams.values().map(|name| Team { name: name.clone(), ..Team::default() }).collect();
        let mut world = World::new(rules, State::new(name, seed, land.terrain, teams));
        for (at, kind) in Rect::whole(size).tiles().filter_map(|at| Some((at, land.things[at]?))) {
            // Something larger than a tile is left out where it does not fit.
            if check_place(&world, kind, at, Facing::North).is_ok() {
                world.add_over_piles(Object::new(kind, at, Facing::North, None), World::add_grown);
            }
        }
        for placed in objects {
            place(&mut world, placed);
        }
        for person in people {
            settle(&mut world, person);
        }
        (!problems.has_errors()).then_some(world)
    }
}

fn read_object<'a>(fields: &Fields<'a>, rules: &Rules, cast: &Cast) -> Option<Placed<'a>> {
    let (kind, at) =
        (fields.require("kind", |value| rules.names.kinds.read(value)), fields.require("at", Value::pos));
    let facing = fields.read("facing", |value| value.word("facing", &Facing::NAMED)).unwrap_or_default();
    let is_wild = |team: &Value| team.folded().as_deref() == Some("none");
    let team = fields
        .get("team")
        .map_or(Some(TeamId::default()), |team| if is_wild(&team) { None } else { cast.team(team) });
    let (holds, accepted) = (
        read_inventory(fields, "holds", rules),
        fields.each("accepts", |value| rules.names.goods.read(value)),
    );
    let accepts = fields
        .get("accepts")
        .map(|_| Box::new(accepted.iter().fold(Bits::NONE, |all, &goods| all | rules.goods[goods])));
    let (definition, object) =
        (&rules.kinds[kind?], Object { accepts, ..Object::new(kind?, at?, facing, team) });
    let written_holds = fields.get("holds");
    let (name, bulk) = (spaced(&definition.name), holds.bulk(rules));
    let is_other = |item: ItemId| definition.harvest.is_some_and(|harvest| harvest.item != item);
    match written_holds {
        Some(written) if holds.iter().any(|(item, _)| is_other(item)) => {
            written.error(format!("a {name} can hold only what is harvested from it"))
        }
        Some(written) if definition.harvest.is_none() && !definition.loose && bulk > definition.room => {
            written.error(format!("a {name} has room for {}, but this takes up {bulk}", definition.room));
        }
        _ => {}
    }
    Some(Placed { object, holds: written_holds.map(|_| holds), written_at: fields.get("at")? })
}

fn place(world: &mut World, Placed { object, holds, written_at }: Placed) {
    let (kind, at) = (object.kind, object.at);
    let overlaps_pile = object.area(&world.rules).tiles().find(|&tile| world.object_at(tile).is_some());
    let verdict = check_place(world, kind, at, object.facing)
        .and(overlaps_pile.map_or(Ok(()), |tile| Err(format!("it overlaps the pile at {tile}"))));
    if let Err(reason) = verdict {
        return written_at
            .error(format!("this {} cannot be here: {reason}", spaced(&world.rules.kinds[kind].name)));
    }
    let Some(holds) = holds else {
        world.add_grown(object);
        return;
    };
    let id = world.add_object(object);
    holds.iter().for_each(|(item, count)| world.create(Holder::Object(id), item, count, Cause::Placed));
    let short = world.rules.kinds[kind].harvest.filter(|harvest| holds.count(harvest.item) < harvest.count);
    world.state.growth.extend(short.and_then(|harvest| harvest.regrow).map(|ticks| (Tick(ticks), id)));
}

fn settle(world: &mut World, Person { npc, carries, knows, written_at }: Person) {
    if world.footing(npc.at).is_none() {
        let terrain = &world.rules.terrains[world.state.terrain[npc.at]].name;
        let obstacle =
            world.object_at(npc.at).map_or(terrain, |(_, object)| &world.rules.kinds[object.kind].name);
        written_at.error(format!("{0} cannot stand on the {2} at {1}", npc.name, npc.at, spaced(obstacle)));
    }
    let (id, size) = (world.state.npcs.push(npc), world.size());
    carries.iter().for_each(|(item, count)| world.create(Holder::Npc(id), item, count, Cause::Placed));
    let mut known: Vec<(Chunk, Bits)> = Vec::new();
    match knows {
        Knows::All => {
            world.npc_mut(id).knowledge.unbounded = true;
            // Those who know everything share one atlas, until they learn something new.
            if let Some(earlier) =
                world.state.npcs.position(|other| other.knowledge.unbounded).filter(|&earlier| earlier != id)
            {
                world.npc_mut(id).knowledge.atlas = world.npc(earlier).knowledge.atlas.clone();
                return;
            }
            let on_map = |chunk: Chunk| chunk.area().clipped(size).tiles().map(Chunk::bit).collect();
            known.extend(Chunk::covering(Rect::whole(size)).map(|chunk| (chunk, on_map(chunk))));
        }
        Knows::Places(places) => {
            for (at, written) in places {
                let corner = world.object_at(at).map_or(at, |(_, object)| object.at);
                match size.contains(at) {
                    true => known.push((Chunk::of(corner), Bits::from_iter([Chunk::bit(corner)]))),
                    false => written.error(format!("{at} is off the map")),
                }
            }
        }
    }
    for (chunk, tiles) in known {
        let (snapshot, state) = (world.snapshot_of(chunk), &mut world.state);
        let patch = Patch::new(chunk, snapshot, tiles, Tick(0), Source::Start, &state.snapshots);
        state.npcs[id].knowledge.atlas.learn(patch, Tick(0), &state.snapshots);
    }
}

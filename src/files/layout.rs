//! Putting a world together from its map, its objects and its NPCs.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::districts::Districts;
use super::generate::generate;
use super::map::Map;
use super::people::{Knows, Person};
use crate::base::text::{fold, spaced};
use crate::base::{Bits, Chunk, Dice, Facing, Id, Rect, Size, Stream, Table, Tick};
use crate::rules::source::{Fields, Value};
use crate::rules::{ItemId, Rules};
use crate::systems::check_place;
use crate::world::{
    Cause, Holder, Inventory, MapBelief, NpcId, Object, Patch, Source, State, Team, TeamId, World,
};

const MOST_NPCS: usize = State::MOST_NPCS;
const LONGEST_NAME: usize = 80;
const DEFAULT_TEAM: &str = "colony";

/// The names of the NPCs and teams, for whatever refers to them.
pub struct NpcNames {
    npcs: FxHashMap<String, NpcId>,
    npc_names: Vec<String>,
    /// The first is the player's.
    teams: Table<TeamId, String>,
}

impl NpcNames {
    pub fn enrol(&mut self, written: Value) -> Option<(NpcId, String)> {
        let name = written.text()?;
        if name.chars().count() > LONGEST_NAME {
            return written.refuse(
                format!("a name can have at most {LONGEST_NAME} letters"),
                "put the rest in `backstory`",
            );
        } else if name.is_empty() {
            return written.refuse("a name cannot be empty", "for example: name = \"Ada\"");
        }
        Some((self.add(&name, written)?, name))
    }

    fn add(&mut self, name: &str, written: Value) -> Option<NpcId> {
        let id = NpcId::from_index(self.npc_names.len());
        if self.npcs.contains_key(&fold(name)) {
            return written.refuse(
                format!("there is already someone named `{name}`"),
                "give each NPC a name of its own; letter case does not tell names apart",
            );
        }
        self.npcs.insert(fold(name), id);
        self.npc_names.push(name.to_owned());
        Some(id)
    }

    pub fn npc(&self, written: Value) -> Option<NpcId> {
        let name = written.text()?;
        let id = self.npcs.get(&fold(&name)).copied();
        id.or_else(|| {
            written.unknown(
                format!("no one is named `{name}`"),
                &name,
                self.npc_names.iter().map(String::as_str),
            )
        })
    }

    /// Naming a team in an NPC makes it exist.
    pub fn join(&mut self, written: Value) -> Option<TeamId> {
        let name = written.folded()?;
        match self.teams.position(|team| *team == name) {
            None if name.is_empty() || name == "none" => written.refuse(
                "an NPC needs a team with a name other than `none`",
                "leave `team` out for the player's, or give another name",
            ),
            None if self.teams.len() >= TeamId::LIMIT => written.refuse(
                format!("there can be at most {} teams", TeamId::LIMIT),
                "put some of these NPCs on the same team",
            ),
            None if crate::base::text::closest(&name, [DEFAULT_TEAM]).is_some() => {
                written.warn(
                    format!("this makes a new team, `{name}`"),
                    format!("did you mean `{DEFAULT_TEAM}`?"),
                );
                Some(self.teams.push(name))
            }
            known => known.or_else(|| Some(self.teams.push(name))),
        }
    }

    pub fn team(&self, written: Value) -> Option<TeamId> {
        let name = written.folded()?;
        let id = self.teams.position(|team| *team == name);
        id.or_else(|| {
            written.unknown(
                format!("no one is on a team named `{name}`"),
                &name,
                self.teams.values().map(String::as_str),
            )
        })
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

#[derive(Clone)]
struct Placed<'a> {
    object: Object,
    /// Without it, a plant starts full and anything else empty.
    holds: Option<Inventory>,
    written_at: Value<'a>,
}

pub struct Layout<'a> {
    pub npc_names: NpcNames,
    pub districts: Option<Districts>,
    map: Option<Map>,
    people: Vec<Person<'a>>,
    objects: Vec<Placed<'a>>,
}

pub fn read_inventory(fields: &Fields, key: &'static str, rules: &Rules) -> Inventory {
    fields.pairs(key, |item| rules.names.items.read(item), Value::count).into_iter().collect()
}

impl<'a> Layout<'a> {
    /// Gives up at once on more NPCs than there can be.
    pub fn read(root: &Fields<'a>, rules: &Rules, seed: u64) -> Option<Self> {
        let mut npc_names = NpcNames {
            npcs: FxHashMap::default(),
            npc_names: Vec::new(),
            teams: Table::from_iter([DEFAULT_TEAM.to_owned()]),
        };
        let listed = root.get("npcs").map(Value::list).unwrap_or_default();
        if let Some(extra) = listed.get(MOST_NPCS) {
            return extra.refuse(
                format!("a world can have at most {MOST_NPCS} NPCs"),
                "remove this one and those after it",
            );
        }
        let map = match root.get("map") {
            Some(map) => Map::read(&map.fields(), rules),
            None => root.table.refuse(
                "`map` is missing",
                "add a [map] with size = [64, 48], or run `hearthmind new` for a world to start from",
            ),
        };
        let people = listed
            .into_iter()
            .filter_map(|value| Person::read(&value.fields(), rules, seed, &mut npc_names))
            .collect();
        let objects = root.each("objects", |value| read_object(&value.fields(), rules, &npc_names));
        let repeat = root.get("repeat");
        let districts = map.as_ref().and_then(|map| Districts::read(repeat, map.size()));
        let mut layout = Self { npc_names, districts, map, people, objects };
        if let Some((written, districts)) = repeat.zip(districts) {
            layout.fill_districts(written, districts, seed)?;
        }
        Some(layout)
    }

    /// Copies the NPCs and objects of the first district into the others, where names get its number.
    fn fill_districts(&mut self, written: Value, districts: Districts, seed: u64) -> Option<()> {
        let (people, objects) =
            (self.people.len() * districts.count(), self.objects.len() * districts.count());
        if people > MOST_NPCS || objects > districts.whole().area() {
            return written.refuse(format!("this makes {people} NPCs and {objects} objects, but a world can have at most {MOST_NPCS} NPCs, and one object to a tile"), "repeat it fewer times");
        }
        let size = self.map.as_ref()?.size();
        self.people.retain(|person| is_on_map(Rect::tile(person.npc.at), size, person.written_at));
        self.objects.retain(|it| is_on_map(Rect::tile(it.object.at), size, it.written_at));
        let (people, objects) = (self.people.clone(), self.objects.clone());
        for (shift, number) in districts.shifts().zip(1..).skip(1) {
            for person in &people {
                let name = format!("{} {number}", person.npc.name);
                let id = self.npc_names.add(&name, person.written_at)?;
                self.people.push(person.copied(&name, shift, Dice::new(seed, Stream::Npc(id.index()))));
            }
            let moved = |it: &Placed<'a>| Placed {
                object: Object { at: it.object.at.shifted(shift), ..it.object.clone() },
                ..it.clone()
            };
            self.objects.extend(objects.iter().map(moved));
        }
        Some(())
    }

    /// It goes on past what cannot be placed, so as to report that too.
    pub fn into_world(self, name: String, seed: u64, rules: Arc<Rules>) -> Option<World> {
        let Self { npc_names, districts, map, mut people, mut objects } = self;
        let (size, map) = (districts?.whole(), districts?.spread(map?));
        people.retain(|person| is_on_map(Rect::tile(person.npc.at), size, person.written_at));
        objects.retain(|it| is_on_map(it.object.area(&rules), size, it.written_at));
        if !rules.can_lay_out {
            return None;
        }
        let land = match map {
            Map::Drawn(land) => land,
            Map::Generated(size) => {
                let firsts = npc_names
                    .teams
                    .ids()
                    .filter_map(|team| people.iter().find(|person| person.npc.team == team));
                let shifts = districts?.shifts();
                let starts =
                    firsts.flat_map(|person| shifts.clone().map(|shift| person.npc.at.shifted(shift)));
                let starts = Vec::from_iter(starts.filter(|&at| size.contains(at)));
                let standing = people.iter().map(|person| Rect::tile(person.npc.at));
                let placed: Vec<Rect> =
                    standing.chain(objects.iter().map(|it| it.object.area(&rules))).collect();
                generate(size, seed, &rules, &placed, &starts)
            }
        };
        let teams =
            npc_names.teams.values().map(|name| Team { name: name.clone(), ..Team::default() }).collect();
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
        let mut whole_map = None;
        for person in people {
            settle(&mut world, person, &mut whole_map);
        }
        Some(world)
    }
}

fn is_on_map(area: Rect, map: Size, written: Value) -> bool {
    let is_on = area.clipped(map) == area;
    if !is_on {
        let outside = if map.contains(area.at) { area.last() } else { area.at };
        let help = format!("places run from [0, 0] to [{}, {}]", map.width - 1, map.height - 1);
        written.error(format!("{outside} is off the map, which is {} by {}", map.width, map.height), help);
    }
    is_on
}

fn read_object<'a>(fields: &Fields<'a>, rules: &Rules, npc_names: &NpcNames) -> Option<Placed<'a>> {
    let (kind, at) =
        (fields.require("kind", |value| rules.names.kinds.read(value)), fields.require("at", Value::pos));
    let facing = fields.read("facing", |value| value.word("facing", &Facing::NAMED)).unwrap_or_default();
    let is_wild = |team: &Value| team.folded().as_deref() == Some("none");
    let team = fields
        .get("team")
        .map_or(Some(TeamId::PLAYER), |team| if is_wild(&team) { None } else { npc_names.team(team) });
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
    if let Some(written) = fields.get("accepts").filter(|_| definition.room == 0) {
        written.warn(
            format!("a {} stores nothing, so `accepts` does nothing", spaced(&definition.name)),
            "leave it out, or use a chest",
        );
    }
    let (name, bulk) = (spaced(&definition.name), holds.bulk(rules));
    let is_other = |item: ItemId| definition.harvest.is_some_and(|harvest| harvest.item != item);
    match written_holds {
        Some(written) if holds.iter().any(|(item, _)| is_other(item)) => written.error(
            format!("a {name} can hold only what is harvested from it"),
            "put other items in a chest or a pile",
        ),
        Some(written) if definition.harvest.is_none() && !definition.loose && bulk > definition.room => {
            written.error(
                format!("a {name} has room for {}, but this takes up {bulk}", definition.room),
                "use a `pile`, which holds any amount, or give its kind more `room`",
            );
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
        return written_at.error(
            format!("this {} cannot be here: {reason}", spaced(&world.rules.kinds[kind].name)),
            "move it to free ground; places are [x, y], from [0, 0] at the top left",
        );
    }
    let Some(holds) = holds else {
        world.add_grown(object);
        return;
    };
    let id = world.add_object(object);
    holds.iter().for_each(|(item, count)| world.create(Holder::Object(id), item, count, Cause::Placed));
    if world.rules.kinds[kind].harvest.is_some_and(|harvest| holds.count(harvest.item) < harvest.count) {
        world.start_growing(id);
    }
}

/// Those who know everything share `whole_map`, until they learn something new.
fn settle(
    world: &mut World,
    Person { npc, carries, knows, written_at }: Person,
    whole_map: &mut Option<MapBelief>,
) {
    if world.footing(npc.at).is_none() {
        let terrain = &world.rules.terrains[world.state.terrain[npc.at]].name;
        let obstacle =
            world.object_at(npc.at).map_or(terrain, |(_, object)| &world.rules.kinds[object.kind].name);
        written_at.error(
            format!("{0} cannot stand on the {2} at {1}", npc.name, npc.at, spaced(obstacle)),
            "move them to open ground; places are [x, y], from [0, 0] at the top left",
        );
    }
    let (id, size) = (world.state.npcs.push(npc), world.size());
    carries.iter().for_each(|(item, count)| world.create(Holder::Npc(id), item, count, Cause::Placed));
    let mut known: Vec<(Chunk, Bits)> = Vec::new();
    match knows {
        Knows::All => {
            world.npc_mut(id).knowledge.unbounded = true;
            if let Some(map_belief) = whole_map {
                world.npc_mut(id).knowledge.map_belief = map_belief.clone();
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
                    false => written.error(
                        format!("{at} is off the map"),
                        "places are [x, y], from [0, 0] at the top left",
                    ),
                }
            }
        }
    }
    for (chunk, tiles) in known {
        world.update_snapshot(chunk);
        let state = &mut world.state;
        let patch = Patch::of_latest(chunk, tiles, Tick(0), Source::Start, &state.snapshots);
        state.npcs[id].knowledge.map_belief.learn(&[(chunk, patch)], Tick(0), &state.snapshots);
    }
    if world.npc(id).knowledge.unbounded {
        *whole_map = Some(world.npc(id).knowledge.map_belief.clone());
    }
}

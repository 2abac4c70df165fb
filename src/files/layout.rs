//! Putting a world together from its map, its objects and its NPCs.

use std::sync::Arc;

use super::districts::Districts;
use super::generate::generate;
use super::map::Map;
use super::npc_names::NpcNames;
use super::objects::{Placed, put_on_map};
use super::people::{Knows, Person};
use super::settlers;
use crate::base::text::spaced;
use crate::base::{Bits, Chunk, Dice, Facing, Grid, Id, Rect, Size, Stream, Tick};
use crate::rules::declare::{Context, Declared, table};
use crate::rules::source::Value;
use crate::rules::{Bearer, FlagId, Membership, Rules, flags_on};
use crate::systems::check_place;
use crate::world::{
    Cause, Flags, Holder, MapBelief, NpcId, Object, Patch, Source, State, Team, TeamId, World,
};

const MOST_NPCS: usize = State::MOST_NPCS;

table! {
    /// A team, which need have no NPCs.
    pub struct TeamKeys("Team") {
        /// The values of its flags.
        flags: Vec<(FlagId, f32)> = flags_on(Bearer::Team),
    }
}

pub struct Layout<'a> {
    pub npc_names: NpcNames,
    pub districts: Option<Districts>,
    map: Option<Map>,
    people: Vec<Person<'a>>,
    objects: Vec<Placed<'a>>,
    team_flags: Vec<(TeamId, Flags)>,
}

impl<'a> Layout<'a> {
    /// Gives up at once on more NPCs than there can be.
    pub fn read(root: Value<'a>, rules: &Rules, seed: u64) -> Option<Self> {
        let (mut npc_names, cx) = (NpcNames::default(), &Context::of_world(rules, None));
        let listed = root.peek("npcs").map(Value::list).unwrap_or_default();
        if let Some(extra) = listed.get(MOST_NPCS) {
            return extra.refuse(
                format!("a world can have at most {MOST_NPCS} NPCs"),
                "remove this one and those after it",
            );
        }
        let mut people = Vec::from_iter(
            listed.into_iter().filter_map(|value| Person::read(value, rules, seed, &mut npc_names, cx)),
        );
        let settlers =
            root.peek("settlers").and_then(|it| settlers::read(it, rules, seed, &mut npc_names, cx));
        people.extend(settlers.unwrap_or_default());
        let team_flags = (root.peek("teams").map(Value::distinct_entries).unwrap_or_default().into_iter())
            .filter_map(|(name, body)| {
                Some((npc_names.join(name)?, Flags::of(&TeamKeys::read(&body.fields(), cx)?.flags, rules)))
            })
            .collect();
        let map = match root.peek("map") {
            Some(map) => Map::read(map, rules, &npc_names, cx),
            None => root.refuse(
                "`map` is missing",
                "add a [map] with size = [64, 48], or run `hearthmind new` for a world to start from",
            ),
        };
        let objects = root.each("objects", |value| Placed::read(value, rules, &npc_names, cx));
        let repeat = root.peek("repeat");
        let districts = map.as_ref().and_then(|map| Districts::read(repeat, map.size(), cx));
        let mut layout = Self { npc_names, districts, map, people, objects, team_flags };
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
            let copy_of = |id: NpcId| NpcId::from_index(id.index() + people.len() * (number - 1));
            let moved = |it: &Placed<'a>| Placed {
                object: Object {
                    at: it.object.at.shifted(shift),
                    owner: it.object.owner.map(copy_of),
                    ..it.object.clone()
                },
                ..it.clone()
            };
            self.objects.extend(objects.iter().map(moved));
        }
        Some(())
    }

    /// It goes on past what cannot be placed, so as to report that too. A generated map leaves `sites` fit to build on.
    pub fn into_world(self, name: String, seed: u64, rules: Arc<Rules>, sites: Grid<bool>) -> Option<World> {
        let Self { npc_names, districts, map, mut people, mut objects, team_flags } = self;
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
                generate(size, seed, &rules, &placed, sites, &starts)
            }
        };
        let teams =
            npc_names.teams.values().map(|name| Team { name: name.clone(), ..Team::default() }).collect();
        let mut world = World::new(rules, State::new(name, seed, land.terrain, teams), crate::jobs::post);
        team_flags.into_iter().for_each(|(team, flags)| world.state.teams[team].flags = flags);
        for (at, (kind, team)) in Rect::whole(size).tiles().filter_map(|at| Some((at, land.things[at]?))) {
            // Something larger than a tile is left out where it does not fit.
            if check_place(&world, kind, at, Facing::North).is_ok() {
                world.add_over_piles(Object::new(kind, at, Facing::North, team), World::add_grown);
            }
        }
        for mut placed in objects {
            let owner = placed.object.owner.and_then(|id| people.get(id.index())).map(|person| &person.npc);
            if let Some(owner) = owner.filter(|owner| Some(owner.team) != placed.object.team) {
                placed.written_at.error(
                    format!("this cannot be {}'s own, as it is not their team's", owner.name),
                    "give both the same `team`",
                );
            }
            placed.object.owner.take_if(|_| owner.is_none());
            put_on_map(&mut world, placed);
        }
        let stated = Vec::from_iter(people.iter().map(|person| (person.membership, person.written_at)));
        let mut whole_map = None;
        for person in people {
            settle(&mut world, person, &mut whole_map);
        }
        world.state.assign_memberships(|id| stated[id.index()].0, &world.rules);
        note_guesses(&world, &stated);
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

/// Those who know everything share `whole_map`, until they learn something new.
fn settle(
    world: &mut World,
    Person { npc, carries, knows, written_at, .. }: Person,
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
            for (at, span) in places {
                let corner = world.object_at(at).map_or(at, |(_, object)| object.at);
                match size.contains(at) {
                    true => known.push((Chunk::of(corner), Bits::from_iter([Chunk::bit(corner)]))),
                    false => written_at.at(span).error(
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

/// Says, once for each type, when one of the player's NPCs has been taken for an animal with nothing to say that it is one.
fn note_guesses(world: &World, stated: &[(Option<Membership>, Value)]) {
    let mut noted = std::collections::BTreeSet::new();
    for ((_, npc), (membership, written)) in world.living().zip(stated) {
        let kind = &world.rules.types[npc.kind];
        if membership.is_none()
            && kind.is_animal.is_none()
            && npc.team == crate::world::TeamId::PLAYER
            && !npc.is_member()
            && noted.insert(npc.kind)
        {
            written.note(format!("{} is taken for an animal, having no work, skill or mood; to settle it, write `animal = true` or `false` in [rules.types.{}]", npc.name, kind.name));
        }
    }
}

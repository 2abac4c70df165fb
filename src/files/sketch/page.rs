//! One change to a world file, while it is being made.

use std::collections::BTreeSet;

use toml_edit::{DocumentMut, InlineTable, Value};

use super::document::{self, List, pair};
use crate::base::text::{capitalised, fold, spaced};
use crate::base::{Facing, Pos, Rect};
use crate::files::drawing::Drawing;
use crate::files::map::Legend;
use crate::rules::{KindId, Rules, TaskKind, TerrainId, TypeId};
use crate::world::{TeamId, World};

/// What is put on tiles. With no team, an object is wild.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    Terrain(TerrainId),
    Object(KindId, Facing, Option<TeamId>),
    Npc(TypeId, TeamId),
    /// Takes away the NPCs and objects that are there.
    Erase,
}

pub struct Page<'a> {
    pub document: DocumentMut,
    /// The world as it was before the change.
    pub world: &'a World,
    /// The places of the objects that are under `[[objects]]`, and not in the drawing.
    pub listed: BTreeSet<Pos>,
    pub drawing: Drawing,
}

impl<'a> Page<'a> {
    /// A map that was generated is drawn as it came out, since it would come out differently round anything new.
    pub fn of(mut document: DocumentMut, world: &'a World, legend: Legend) -> Self {
        let listed = BTreeSet::from_iter(
            List::of(&mut document, "objects").entries().into_iter().filter_map(|it| document::place_of(it)),
        );
        let map = document::get(document.as_table(), "map").and_then(|map| map.as_table_like());
        let drawing = match map.and_then(|map| document::get(map, "rows")?.as_str()) {
            Some(rows) => Drawing::parse(rows, world.size(), legend),
            None => Drawing::of(world, Some(legend), |object| !listed.contains(&object.at)),
        };
        Self { document, world, listed, drawing }
    }

    pub fn into_text(mut self) -> String {
        if let Some(map) = document::table(self.document.as_table_mut(), "map") {
            let rows = self.drawing.rows();
            let letters = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
            // A drawing that has not changed keeps its indentation.
            if document::get(map, "rows").and_then(|old| old.as_str()).map(letters)
                != rows.as_str().map(letters)
            {
                document::replace(map, "size", "rows", rows);
            }
            for (symbol, meaning) in self.drawing.new_symbols(self.world) {
                document::table(map, "legend").map(|legend| legend.insert(&symbol, meaning.into()));
            }
        }
        self.document.to_string()
    }

    /// Tiles that will not do are skipped.
    pub fn paint(&mut self, tiles: &[Pos], paint: Paint) {
        let (world, rules) = (self.world, &*self.world.rules);
        let (standing, mut cleared) =
            (BTreeSet::from_iter(world.living().map(|(_, npc)| npc.at)), BTreeSet::new());
        match paint {
            Paint::Terrain(id) => {
                let terrain = &rules.terrains[id];
                for &at in tiles.iter().filter(|at| terrain.cost.is_some() || !standing.contains(at)) {
                    cleared.extend(
                        world
                            .object_at(at)
                            .filter(|(_, it)| !rules.kinds[it.kind].can_stand_on(id, terrain))
                            .map(|(_, it)| it.at),
                    );
                    self.drawing.set(
                        at,
                        (
                            id,
                            self.drawing
                                .get(at)
                                .and_then(|(_, thing)| thing)
                                .filter(|_| !cleared.contains(&at)),
                        ),
                        rules,
                    );
                }
                self.clear(&cleared);
            }
            Paint::Object(kind, facing, team) => self.place(tiles, kind, facing, team, &standing),
            Paint::Npc(kind, team) => {
                let mut names = BTreeSet::from_iter(world.living().map(|(_, npc)| fold(&npc.name)));
                let team = team_name(team, world).or_else(|| visiting_team(kind, &world.rules));
                for &at in tiles.iter().filter(|&at| world.footing(*at).is_some() && !standing.contains(at)) {
                    team.and_then(|team| self.add_team(team));
                    List::of(&mut self.document, "npcs").push(newcomer(at, kind, team, &mut names, world));
                }
            }
            Paint::Erase => {
                let tiles = BTreeSet::from_iter(tiles.iter().copied());
                List::of(&mut self.document, "npcs").remove(|at| tiles.contains(&at));
                // What someone stands on stays, until they have gone.
                let bare = tiles.iter().filter(|at| tiles.len() > 1 || !standing.contains(at));
                self.clear(&bare.filter_map(|&at| Some(world.object_at(at)?.1.at)).collect());
            }
        }
    }

    /// Takes away the objects whose top left corners these are.
    pub fn clear(&mut self, corners: &BTreeSet<Pos>) {
        List::of(&mut self.document, "objects").remove(|at| corners.contains(&at));
        for (&at, (terrain, _)) in
            Vec::from_iter(corners.iter().filter_map(|at| Some((at, self.drawing.get(*at)?))))
        {
            self.drawing.set(at, (terrain, None), &self.world.rules);
        }
    }

    fn place(
        &mut self,
        tiles: &[Pos],
        id: KindId,
        facing: Facing,
        team: Option<TeamId>,
        standing: &BTreeSet<Pos>,
    ) {
        let (world, rules, kind) = (self.world, &*self.world.rules, &self.world.rules.kinds[id]);
        let (mut taken, mut places) = (BTreeSet::new(), Vec::new());
        for &at in tiles {
            let area = Rect { at, size: facing.turn_size(kind.size) };
            let suits = |tile: Pos| {
                world
                    .state
                    .terrain
                    .get(tile)
                    .is_some_and(|&ground| kind.can_stand_on(ground, &rules.terrains[ground]))
                    && !taken.contains(&tile)
                    && !(kind.blocks && standing.contains(&tile))
            };
            if area.tiles().all(suits) {
                taken.extend(area.tiles());
                places.push(at);
            }
        }
        self.clear(&taken.iter().filter_map(|&at| Some(world.object_at(at)?.1.at)).collect());
        for at in places {
            match kind.size.area() == 1 && facing == Facing::North && !kind.is_container() {
                true => self.drawing.set(at, (world.state.terrain[at], Some((id, team))), rules),
                false => self.list_object(at, id, facing, team),
            }
        }
    }

    pub fn list_object(&mut self, at: Pos, kind: KindId, facing: Facing, team: Option<TeamId>) {
        let keys = [
            ("kind", Some(self.world.rules.kinds[kind].name.as_str().into())),
            ("at", Some(pair(at.x, at.y))),
            ("facing", (facing != Facing::North).then(|| facing.name().into())),
            ("team", team.map_or(Some("none"), |team| team_name(team, self.world)).map(Value::from)),
        ];
        List::of(&mut self.document, "objects").push(entry(keys));
    }
}

fn entry<const N: usize>(keys: [(&str, Option<Value>); N]) -> InlineTable {
    keys.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}

fn team_name(team: TeamId, world: &World) -> Option<&str> {
    (team != TeamId::PLAYER).then(|| world.state.teams[team].name.as_str())
}

/// The team that incidents bring this type from, so that a wolf is not placed as a colonist.
fn visiting_team(kind: TypeId, rules: &Rules) -> Option<&str> {
    let arrivals = rules.incidents.values().filter_map(|incident| incident.arrival.as_ref());
    arrivals
        .filter(|arrival| arrival.newcomer.kind == kind && kind != rules.defaults.npc_type)
        .find_map(|arrival| arrival.team.as_deref())
}

/// With a name that is not among `names`. One of the default type can gather, haul and build.
fn newcomer(
    at: Pos,
    kind: TypeId,
    team: Option<&str>,
    names: &mut BTreeSet<String>,
    world: &World,
) -> InlineTable {
    let rules: &Rules = &world.rules;
    let (is_usual, stem) = (kind == rules.defaults.npc_type, capitalised(&spaced(&rules.types[kind].name)));
    let numbered = (1..).map(|number: u32| format!("{stem} {number}"));
    let name = rules
        .story
        .names
        .iter()
        .filter(|_| is_usual)
        .cloned()
        .chain(numbered)
        .find(|name| names.insert(fold(name)));
    let is_basic = |goal: &_| {
        matches!(rules.goals[*goal].target.task(), Some(TaskKind::Gather | TaskKind::Haul | TaskKind::Build))
    };
    let jobs = rules
        .roles
        .values()
        .filter(|role| is_usual && role.is_job && role.goals.iter().any(is_basic))
        .map(|role| role.name.as_str());
    entry([
        ("name", name.map(Value::from)),
        ("at", Some(pair(at.x, at.y))),
        ("type", (!is_usual).then(|| rules.types[kind].name.as_str().into())),
        ("team", team.map(Value::from)),
        (
            "roles",
            Some(Value::from_iter(jobs)).filter(|jobs| jobs.as_array().is_some_and(|jobs| !jobs.is_empty())),
        ),
    ])
}

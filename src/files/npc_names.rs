//! The names of a world's NPCs and teams.

use rustc_hash::FxHashMap;

use crate::base::text::fold;
use crate::base::{Id, Table};
use crate::rules::declare::People;
use crate::rules::source::Value;
use crate::world::{NpcId, TeamId, World};

const LONGEST_NAME: usize = 80;
const DEFAULT_TEAM: &str = "colony";

/// The names of the NPCs and teams, for whatever refers to them.
pub struct NpcNames {
    npcs: FxHashMap<String, NpcId>,
    npc_names: Vec<String>,
    /// The first is the player's.
    pub teams: Table<TeamId, String>,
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

    pub fn add(&mut self, name: &str, written: Value) -> Option<NpcId> {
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
            npcs: npcs.everyone().map(|(id, npc)| (fold(&npc.name), id)).collect(),
            npc_names: npcs.everyone().map(|(_, npc)| npc).map(|npc| npc.name.to_string()).collect(),
            teams: world.state.teams.values().map(|team| team.name.clone()).collect(),
        }
    }
}

impl Default for NpcNames {
    fn default() -> Self {
        Self {
            npcs: FxHashMap::default(),
            npc_names: Vec::new(),
            teams: Table::from_iter([DEFAULT_TEAM.to_owned()]),
        }
    }
}

impl People for NpcNames {
    fn has_npc(&self, written: Value) -> bool {
        self.npc(written).is_some()
    }

    fn has_team(&self, written: Value) -> bool {
        self.team(written).is_some()
    }
}

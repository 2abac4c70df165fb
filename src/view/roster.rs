//! The lists of NPCs: the colonists, everyone else, and the dead.

use super::filter::finds;
use super::token::{Token, Tokens};
use super::worry::Worry;
use crate::base::text::spaced;
use crate::inspect::phrases::doings;
use crate::rules::{Membership, RoleId};
use crate::world::{Npc, NpcId, Priority, TeamId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Roll {
    Colonists,
    Others,
    Dead,
}

impl Roll {
    pub const ALL: [Self; 3] = [Self::Colonists, Self::Others, Self::Dead];

    fn of(npc: &Npc) -> Self {
        match (npc.is_alive(), npc.is_colonist()) {
            (true, true) => Self::Colonists,
            (true, false) => Self::Others,
            (false, _) => Self::Dead,
        }
    }
}

/// The three lists end to end, each in order of id. Whoever is selected is always in one. Wild animals are
/// listed only if they are a danger or a filter finds them, and of the dead only colonists are.
#[derive(Clone, Debug, Default)]
pub struct Roster {
    pub ids: Vec<NpcId>,
    lengths: [usize; 3],
    /// How many the filter found, and the first.
    pub found: (usize, Option<NpcId>),
}

impl Roster {
    pub(super) fn of(world: &World, filter: &str, selected: Option<NpcId>) -> Self {
        let is_listed = |npc: &Npc| match (npc.is_alive(), npc.membership) {
            (false, _) => npc.is_colonist(),
            (true, Membership::Wild) => world.is_danger(npc) || !filter.trim().is_empty(),
            (true, _) => true,
        };
        let matching = world
            .state
            .npcs
            .everyone()
            .filter(|(_, npc)| is_listed(npc) && finds(filter, || words_for(npc, world)));
        let mut entries = Vec::from_iter(matching.map(|(id, npc)| (Roll::of(npc), id)));
        entries.sort_unstable();
        let found = (entries.len(), entries.first().map(|&(_, id)| id));
        if let Some((entry, Err(place))) =
            selected.map(|id| (Roll::of(world.npc(id)), id)).map(|it| (it, entries.binary_search(&it)))
        {
            entries.insert(place, entry);
        }
        Self {
            lengths: Roll::ALL.map(|roll| entries.iter().filter(|(on, _)| *on == roll).count()),
            ids: entries.into_iter().map(|(_, id)| id).collect(),
            found,
        }
    }

    /// Where one of the lists is in `ids`.
    pub fn rows(&self, roll: Roll) -> std::ops::Range<usize> {
        let first = self.lengths[..roll as usize].iter().sum();
        first..first + self.lengths[roll as usize]
    }

    pub fn row_of(&self, id: Option<NpcId>) -> Option<usize> {
        self.ids.iter().position(|&listed| Some(listed) == id)
    }
}

fn words_for(npc: &Npc, world: &World) -> String {
    let rules = &world.rules;
    let jobs = npc
        .roles
        .iter()
        .map(|&(role, _)| &rules.roles[role])
        .filter(|role| role.is_job)
        .map(|role| role.name.as_str());
    let (doings, worry) =
        (doings(npc, world).join(" "), Worry::of(npc, false, rules).map(|it| it.word).unwrap_or_default());
    let words = [
        &*npc.name,
        &doings,
        npc.goal().map_or("", |goal| &rules.goals[goal].title),
        &worry,
        npc.status(),
        npc.membership.name(),
        &world.state.teams[npc.team].name,
        &rules.ages[npc.age].name,
    ];
    let traits = npc.traits.iter().map(|&(id, _)| rules.traits[id].name.as_str());
    let conditions = npc.conditions().map(|id| rules.conditions[id].name.as_str());
    Vec::from_iter(words.into_iter().chain(jobs).chain(traits).chain(conditions)).join(" ")
}

#[derive(Clone, Debug)]
pub struct NpcRow {
    pub id: NpcId,
    pub name: String,
    pub token: Token,
    /// Ways to say what it is doing, the fullest first.
    pub doings: Vec<String>,
    pub worry: Option<Worry>,
    /// For anyone but a colonist, what it is: "guest", "raiders".
    pub kin: Option<String>,
    pub roles: Vec<(RoleId, Priority)>,
}

impl NpcRow {
    pub(super) fn of(world: &World, id: NpcId, tokens: &Tokens) -> Self {
        let npc = world.npc(id);
        let is_fighting = tokens.of(id, world).sign == Token::FIGHTING;
        let is_hurt_in_danger = npc.is_alive()
            && npc.situation.overlaps(&world.rules.tags.danger_near)
            && super::token::is_hurt(npc, &world.rules);
        Self {
            id,
            name: npc.name.to_string(),
            token: tokens.of(id, world),
            doings: doings(npc, world),
            worry: Worry::of(npc, is_fighting || is_hurt_in_danger, &world.rules),
            kin: match npc.team {
                _ if npc.is_colonist() => None,
                TeamId::PLAYER => Some(npc.membership.name().to_owned()),
                team => Some(spaced(&world.state.teams[team].name)),
            },
            roles: npc.roles.to_vec(),
        }
    }
}

/// The first few of the living whose names hold what has been typed.
pub(super) fn npcs_named(world: &World, typed: &str) -> Vec<(NpcId, String)> {
    let found = world.living().filter(|(_, npc)| finds(typed, || npc.name.to_string()));
    found.take(20).map(|(id, npc)| (id, npc.name.to_string())).collect()
}

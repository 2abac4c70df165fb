//! How teams stand with each other, and what follows: whom to fear, and whose things may be used.

use std::collections::BTreeMap;

use serde::Serialize;

use super::{Npc, Sighting, TeamId};
use crate::rules::{Access, Membership, Relation, Rules, Side, TypeId};

/// Why an NPC may not use something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    BelongsTo(TeamId),
    NotAllowedTo(Membership),
}

/// A relation holds both ways. Pairs that are not listed are neutral.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Relations(pub(super) BTreeMap<(TeamId, TeamId), Relation>);

impl Relations {
    /// The least threat of someone on a hostile team.
    const ENEMY_THREAT: f32 = 0.5;

    pub fn from_pairs(pairs: BTreeMap<(TeamId, TeamId), Relation>) -> Self {
        Self(pairs)
    }

    pub fn between(&self, one: TeamId, other: TeamId) -> Relation {
        match one == other {
            true => Relation::Friendly,
            false => self.0.get(&(one.min(other), one.max(other))).copied().unwrap_or_default(),
        }
    }

    pub fn set(&mut self, one: TeamId, other: TeamId, relation: Relation) {
        self.0.insert((one.min(other), one.max(other)), relation);
        self.0.retain(|_, relation| *relation != Relation::Neutral);
    }

    /// How much those on the team `fearing` fear an NPC of this type and team, from 0 to 1.
    pub fn threat(&self, fearing: TeamId, kind: TypeId, team: TeamId, rules: &Rules) -> f32 {
        match self.between(fearing, team) {
            Relation::Friendly => 0.0,
            Relation::Hostile if rules.types[kind].seems_animal => rules.types[kind].threat,
            Relation::Neutral => rules.types[kind].threat,
            Relation::Hostile => rules.types[kind].threat.max(Self::ENEMY_THREAT),
        }
    }

    /// Whether an NPC of this type and team is on a side, as those on the team `own` see it.
    pub fn is_on(&self, side: Side, own: TeamId, kind: TypeId, team: TeamId, rules: &Rules) -> bool {
        match side {
            Side::Any => true,
            Side::Own => team == own,
            Side::Other => self.between(own, team) != Relation::Friendly,
            Side::Hostile => self.threat(own, kind, team, rules) > 0.0,
        }
    }

    pub fn fears(&self, fearing: TeamId, seen: &Sighting, rules: &Rules) -> bool {
        self.threat(fearing, seen.kind, seen.team, rules) > 0.0
    }

    /// Whether any team at all could fear it.
    pub fn is_fearsome(&self, seen: &Sighting, rules: &Rules) -> bool {
        let has_enemy = |(&(one, other), &relation): (&(TeamId, TeamId), &Relation)| {
            relation == Relation::Hostile && (one == seen.team || other == seen.team)
        };
        rules.types[seen.kind].threat > 0.0 || self.0.iter().any(has_enemy)
    }

    /// The one answer to "may this NPC use that?". What has no `owner` is anyone's.
    pub fn may(&self, npc: &Npc, access: Access, owner: Option<TeamId>) -> Result<(), Refusal> {
        let Some(owner) = owner else { return Ok(()) };
        if owner != npc.team {
            let is_shared = access == Access::Use && self.between(npc.team, owner) == Relation::Friendly;
            return if is_shared { Ok(()) } else { Err(Refusal::BelongsTo(owner)) };
        }
        match (npc.membership, access) {
            (Membership::Guest, Access::Work) | (Membership::Prisoner, Access::Work | Access::Take) => {
                Err(Refusal::NotAllowedTo(npc.membership))
            }
            _ => Ok(()),
        }
    }
}

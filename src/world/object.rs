//! Objects and sites.

use serde::Serialize;
use thin_vec::ThinVec;

use super::flags::Flags;
use super::{Inventory, Mark, NpcId, ObjectId, Priority, Spot, TeamId, Waiting};
use crate::base::{Facing, Id, IdSet, Pos, Rect, Tick};
use crate::rules::{Blueprint, GoodsId, ItemId, KindId, Rules};

/// A building that has been ordered, and is not yet finished.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Site {
    pub work_done: u32,
    pub priority: Priority,
    /// Materials have been promised to it, so it is served before sites that are not begun.
    pub begun: bool,
    pub waiting: Option<Waiting>,
    /// What was there when it was ordered. What is wild is cleared first. A building stays until the new one is finished.
    pub standing: Vec<Object>,
}

/// A running script.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ScriptRun {
    pub phase: u8,
    pub since: Tick,
    /// How many were taking part a tick ago, to notice who joins and leaves.
    pub users: u32,
}

/// Anything that stands on the map: a tree, a pile, a building or the site of one. Most are plants, so what
/// few have is kept behind a pointer, and left out of a save where it is empty.
#[derive(Clone, Debug, Serialize)]
pub struct Object {
    pub kind: KindId,
    /// The top left of its footprint.
    pub at: Pos,
    pub facing: Facing,
    /// An object with none is wild.
    #[serde(skip_serializing_if = "is_default")]
    pub team: Option<TeamId>,
    /// The one member of that team who may use it.
    #[serde(skip_serializing_if = "is_default")]
    pub owner: Option<NpcId>,
    /// What is stored in it, delivered to it, or still to be harvested from it.
    pub holds: Inventory,
    /// The progress of building it. A finished object has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub site: Option<Box<Site>>,
    /// The player's choice of what it stores, in place of its kind's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accepts: Option<Box<IdSet>>,
    #[serde(skip_serializing_if = "ThinVec::is_empty")]
    pub marks: ThinVec<Mark>,
    /// How much of its reserve is gone.
    #[serde(skip_serializing_if = "is_default")]
    pub drawn: f32,
    /// How much of its strength is gone.
    #[serde(skip_serializing_if = "is_default")]
    pub damage: f32,
    /// When it appeared, or was finished.
    pub since: Tick,
    #[serde(skip_serializing_if = "is_default")]
    pub flags: Flags,
    /// The discoveries that are written down in it.
    #[serde(skip_serializing_if = "is_default")]
    pub writings: ThinVec<crate::rules::TraitId>,
    /// Whose body it is, or holds.
    #[serde(skip_serializing_if = "is_default")]
    pub remains_of: Option<NpcId>,
}

impl Object {
    pub fn new(kind: KindId, at: Pos, facing: Facing, team: Option<TeamId>) -> Self {
        Self {
            kind,
            at,
            facing,
            team,
            holds: Inventory::default(),
            site: None,
            accepts: None,
            marks: ThinVec::new(),
            drawn: 0.0,
            damage: 0.0,
            since: Tick(0),
            remains_of: None,
            owner: None,
            flags: Flags::default(),
            writings: ThinVec::new(),
        }
    }

    pub fn area(&self, rules: &Rules) -> Rect {
        Rect { at: self.at, size: self.facing.turn_size(rules.kinds[self.kind].size) }
    }

    pub fn spot(&self, id: ObjectId, rules: &Rules) -> Spot {
        Spot { object: id, kind: self.kind, area: self.area(rules), facing: self.facing }
    }

    /// What is really on one of its tiles: itself, or for a site, whatever still stands there.
    pub fn solid_at(&self, at: Pos, rules: &Rules) -> Option<&Self> {
        self.site
            .as_ref()
            .map_or(Some(self), |site| site.standing.iter().find(|it| it.area(rules).contains(at)))
    }

    /// The next wild thing to be cleared from a site, and the work that this takes.
    pub fn to_clear(&self, rules: &Rules) -> Option<(&Self, u32)> {
        let wild = self.site.as_ref()?.standing.iter().find(|it| it.team.is_none())?;
        let harvest = rules.kinds[wild.kind].harvest;
        Some((wild, harvest.map_or(0, |it| it.work.saturating_mul(wild.holds.count(it.item))).max(10)))
    }

    /// A finished container or a pile.
    pub fn is_container(&self, rules: &Rules) -> bool {
        self.site.is_none() && rules.kinds[self.kind].is_container()
    }

    /// A container whose contents are its team's, and not one person's.
    pub fn is_common_store(&self, rules: &Rules) -> bool {
        self.owner.is_none() && self.is_container(rules)
    }

    pub fn accepted(&self, rules: &Rules) -> IdSet {
        self.accepts.as_deref().copied().unwrap_or(rules.kinds[self.kind].accepts)
    }

    /// What is in it and should be somewhere else.
    pub fn misplaced(&self, rules: &Rules) -> impl Iterator<Item = (ItemId, u32)> {
        let belongs = match self.is_common_store(rules) {
            true if rules.kinds[self.kind].loose => IdSet::NONE,
            true => self.accepted(rules),
            false => IdSet::ALL,
        };
        self.holds.iter().filter(move |(item, _)| !belongs.contains(item.index()))
    }

    /// What is left of its reserve, if it has one.
    pub fn reserve(&self, rules: &Rules) -> Option<f32> {
        rules.kinds[self.kind].reserve.as_ref().map(|reserve| (reserve.holds as f32 - self.drawn).max(0.0))
    }

    pub fn damage_share(&self, rules: &Rules) -> f32 {
        (self.damage / rules.kinds[self.kind].strength).clamp(0.0, 1.0)
    }

    pub fn reserve_share(&self, rules: &Rules) -> Option<f32> {
        Some(self.reserve(rules)? / rules.kinds[self.kind].reserve.as_ref()?.holds as f32)
    }

    /// Whether it changes how its ground is crossed or seen, or what it is like there.
    pub(super) fn shapes_ground(&self, rules: &Rules) -> bool {
        let kind = &rules.kinds[self.kind];
        match &self.site {
            None => {
                kind.blocks || kind.opaque || kind.aura.is_some() || kind.cost.is_some() || kind.furnishes
            }
            Some(site) => site.standing.iter().any(|it| it.shapes_ground(rules)),
        }
    }

    /// Whether it is built, and its reserve has not run out.
    pub fn is_working(&self, rules: &Rules) -> bool {
        self.site.is_none() && self.reserve(rules).is_none_or(|left| left > 0.0)
    }

    pub fn mark_of(&self, team: TeamId) -> Option<&Mark> {
        self.marks.iter().find(|mark| mark.team == team)
    }

    fn blueprint<'a>(&self, rules: &'a Rules) -> Option<&'a Blueprint> {
        self.site.as_ref().and(rules.kinds[self.kind].build.as_ref())
    }

    /// The materials that a site still lacks, not counting any on their way.
    pub fn missing<'a>(&'a self, rules: &'a Rules) -> impl Iterator<Item = (GoodsId, u32)> + 'a {
        let materials = self.blueprint(rules).into_iter().flat_map(|blueprint| &blueprint.materials);
        let lacking =
            materials.map(|&(goods, count)| (goods, count.saturating_sub(self.holds.count_of(goods, rules))));
        lacking.filter(|&(_, count)| count > 0)
    }

    /// How many more of `item` it can take, not counting any on their way.
    pub fn room_for(&self, item: ItemId, rules: &Rules) -> u32 {
        let kind = &rules.kinds[self.kind];
        if self.site.is_some() {
            self.missing(rules).find(|&(goods, _)| rules.covers(goods, item)).map_or(0, |(_, count)| count)
        } else if kind.loose {
            u32::MAX
        } else if self.accepted(rules).contains(item.index()) {
            kind.room.saturating_sub(self.holds.bulk(rules)) / rules.items[item].size
        } else {
            0
        }
    }

    /// All the work that a site takes. The last tick of it is what finishes the building.
    pub fn total_work(&self, rules: &Rules) -> u32 {
        rules.kinds[self.kind].build.as_ref().map_or(0, |blueprint| blueprint.work.max(1))
    }

    /// The work that can be done now: clearing the ground, and then as much as the materials delivered allow.
    pub fn work_open(&self, rules: &Rules) -> u32 {
        let (Some(site), Some(blueprint)) = (&self.site, self.blueprint(rules)) else { return 0 };
        if let Some((_, work)) = self.to_clear(rules) {
            return work;
        }
        let needed: u64 = blueprint.materials.iter().map(|&(_, count)| u64::from(count)).sum();
        let delivered = needed - self.missing(rules).map(|(_, count)| u64::from(count)).sum::<u64>();
        let total = u64::from(self.total_work(rules));
        ((total * delivered).checked_div(needed).unwrap_or(total) as u32).saturating_sub(site.work_done)
    }
}

pub(super) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

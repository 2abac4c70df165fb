//! Objects and sites, and the only ways to change them, which keep the indexes true.

use serde::{Deserialize, Serialize};

use super::{
    Cause, Claimed, Ending, Failure, Inventory, NpcId, ObjectId, Priority, SeenObject, Spot, Subject, TeamId,
    Waiting, World,
};
use crate::base::{Facing, Id, IdSet, Pos, Rect, Tick};
use crate::rules::{Blueprint, GoodsId, ItemId, KindId, MarkKind, Rules};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Site {
    pub work_done: u32,
    pub priority: Priority,
    /// Materials have been promised to it, so it is served before sites that are not begun.
    pub begun: bool,
    pub waiting: Option<Waiting>,
}

/// A team's order to harvest or take down an object.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mark {
    pub team: TeamId,
    pub kind: MarkKind,
    pub priority: Priority,
    pub waiting: Option<Waiting>,
}

/// A running script.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptRun {
    pub phase: u8,
    pub since: Tick,
    /// How many were taking part a tick ago, to notice who joins and leaves.
    pub users: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Object {
    pub kind: KindId,
    /// The top left of its footprint.
    pub at: Pos,
    pub facing: Facing,
    /// `None` is wild.
    pub team: Option<TeamId>,
    /// What is stored in it, delivered to it, or still to be harvested from it.
    pub holds: Inventory,
    /// Present until it is built.
    pub site: Option<Site>,
    /// The player's choice of what it stores, in place of its kind's.
    pub accepts: Option<Box<IdSet>>,
    pub marks: Vec<Mark>,
    /// How much of its reserve is gone.
    pub drawn: f32,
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
            marks: Vec::new(),
            drawn: 0.0,
        }
    }

    pub fn area(&self, rules: &Rules) -> Rect {
        Rect { at: self.at, size: self.facing.turn_size(rules.kinds[self.kind].size) }
    }

    pub fn spot(&self, id: ObjectId, rules: &Rules) -> Spot {
        Spot { object: id, kind: self.kind, area: self.area(rules), facing: self.facing }
    }

    /// Sites block no one.
    pub fn blocks(&self, rules: &Rules) -> bool {
        self.site.is_none() && rules.kinds[self.kind].blocks
    }

    /// A finished container or a pile.
    pub fn is_container(&self, rules: &Rules) -> bool {
        self.site.is_none() && rules.kinds[self.kind].is_container()
    }

    pub fn accepted(&self, rules: &Rules) -> IdSet {
        self.accepts.as_deref().copied().unwrap_or(rules.kinds[self.kind].accepts)
    }

    /// What is in it and should be somewhere else.
    pub fn misplaced(&self, rules: &Rules) -> impl Iterator<Item = (ItemId, u32)> {
        let belongs = match self.is_container(rules) {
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

    pub fn reserve_share(&self, rules: &Rules) -> Option<f32> {
        Some(self.reserve(rules)? / rules.kinds[self.kind].reserve.as_ref()?.holds as f32)
    }

    /// Whether it blocks feet or sight, or has an aura.
    fn shapes_ground(&self, rules: &Rules) -> bool {
        let kind = &rules.kinds[self.kind];
        self.site.is_none() && (kind.blocks || kind.opaque || kind.aura.is_some())
    }

    /// Built, and not run out.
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

    /// The work that can be done with the materials delivered so far.
    pub fn work_open(&self, rules: &Rules) -> u32 {
        let (Some(site), Some(blueprint)) = (&self.site, self.blueprint(rules)) else { return 0 };
        let needed: u64 = blueprint.materials.iter().map(|&(_, count)| u64::from(count)).sum();
        let delivered = needed - self.missing(rules).map(|(_, count)| u64::from(count)).sum::<u64>();
        let total = u64::from(self.total_work(rules));
        ((total * delivered).checked_div(needed).unwrap_or(total) as u32).saturating_sub(site.work_done)
    }
}

impl World {
    /// The caller has checked that the place is free. The object starts empty.
    pub fn add_object(&mut self, object: Object) -> ObjectId {
        let id = self.state.objects.insert(object.clone());
        self.index.file(id, &object, &self.rules);
        self.note_shape(&object);
        id
    }

    /// Adds a finished object, with its harvest if it has one.
    pub fn add_grown(&mut self, object: Object) -> ObjectId {
        let harvest = self.rules.kinds[object.kind].harvest;
        let id = self.add_object(object);
        if let Some(harvest) = harvest {
            self.create(super::Holder::Object(id), harvest.item, harvest.count, Cause::Placed);
        }
        id
    }

    /// `change` must leave the object's kind and place as they are.
    pub fn edit_object<R>(&mut self, id: ObjectId, change: impl FnOnce(&mut Object) -> R) -> Option<R> {
        let object = self.state.objects.get_mut(id)?;
        let looked = SeenObject::of(id, object);
        let shelves = super::index::shelves_of(object, &self.rules);
        self.index.count(object, -1, &self.rules);
        let result = change(object);
        self.index.count(object, 1, &self.rules);
        self.index.refile(id, object, &shelves, &self.rules);
        if looked.is_site != object.site.is_some() {
            let object = object.clone();
            self.note_shape(&object);
        } else if looked != SeenObject::of(id, object) {
            self.state.snapshots.outdate(object.at);
        }
        Some(result)
    }

    /// Takes from an object's reserve, or with a negative amount, adds to it.
    pub fn draw_on(&mut self, id: ObjectId, amount: f32) {
        let rules = &self.rules;
        let Some(object) = self.state.objects.get_mut(id) else { return };
        let (kind, was_working) = (&rules.kinds[object.kind], object.is_working(rules));
        let most = kind.reserve.as_ref().map_or(0.0, |reserve| reserve.holds as f32);
        object.drawn = (object.drawn.min(most) + amount).clamp(0.0, most);
        if kind.aura.is_some() && object.is_working(rules) != was_working {
            self.reshaped.push(object.area(rules));
        }
    }

    /// Has a plant start to grow back, from now.
    pub fn start_growing(&mut self, id: ObjectId) {
        let regrow = self.object(id).and_then(|plant| self.rules.kinds[plant.kind].harvest?.regrow);
        self.state
            .growth
            .extend(regrow.map(|ticks| (self.rules.calendar.after_growing(self.state.tick, ticks), id)));
    }

    pub fn edit_site(&mut self, id: ObjectId, change: impl FnOnce(&mut Site)) {
        self.edit_object(id, |object| object.site.as_mut().map(change));
    }

    /// What it holds vanishes with it. Its team knows at once, so their plans for it end here;
    /// anyone else finds out by looking.
    pub fn remove_object(&mut self, id: ObjectId) {
        let Some(object) = self.state.objects.remove(id) else { return };
        self.index.unfile(id, &object, &self.rules);
        object.holds.iter().for_each(|(item, count)| self.account(item, Cause::Removed, -i64::from(count)));
        self.note_shape(&object);
        self.disappoint(id, |team, _| Some(team) == object.team);
    }

    /// Ends the activities of those whose claim on an object can no longer be met.
    pub fn disappoint(&mut self, object: ObjectId, affected: impl Fn(TeamId, Claimed) -> bool) {
        let claims = self.state.claims.on(Subject::Object(object)).iter();
        let mut holders: Vec<NpcId> =
            claims.filter(|claim| affected(claim.team, claim.what)).map(|claim| claim.holder).collect();
        holders.sort_unstable();
        let ending =
            if self.object(object).is_some() { Ending::Interrupted } else { Ending::Failed(Failure::Gone) };
        for npc in holders {
            self.end_activity(npc, ending);
        }
    }

    /// Where this world has something that shapes the ground, and the other has not, or not in the same state.
    pub fn shapes_lacking_in<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Rect> {
        let rules = &self.rules;
        let shape =
            |it: &Object| it.shapes_ground(rules).then(|| (it.kind, it.area(rules), it.is_working(rules)));
        let differing =
            self.state.objects.iter().filter(move |&(id, it)| {
                shape(it).is_some() && shape(it) != other.object(id).and_then(shape)
            });
        differing.map(|(_, object)| object.area(rules))
    }

    fn note_shape(&mut self, object: &Object) {
        self.state.snapshots.outdate(object.at);
        if object.shapes_ground(&self.rules) {
            self.reshaped.push(object.area(&self.rules));
            self.state.teams.values_mut().for_each(|team| team.review_soon(self.state.tick));
        }
    }
}

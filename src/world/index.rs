//! Indexes over the objects, so that no NPC ever passes over all of them.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{NpcId, Object, ObjectId, State, TeamId, Waiting};
use crate::base::{Grid, Id, Pos, SpatialIndex, Table, Tick};
use crate::rules::{GoodsId, ItemId, KindId, MarkKind, ReactionId, Reactor, Rules, TerrainId};

/// A set of one team's objects that some question asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKey {
    Built(KindId),
    MapKeepers,
    Holding(ItemId),
    /// Containers that hold the item for one person.
    HoldingPrivately(ItemId),
    OwnedBy(NpcId),
    Growing(ItemId),
    /// Containers that accept the item, and have room left.
    Stores(ItemId),

    /// Every site and marked object, including those that wait.
    Ordered,
}

pub(super) type IndexKeys = SmallVec<[(TeamId, IndexKey); 32]>;

#[derive(Clone, Debug)]
pub struct Index {
    occupants: Grid<Option<ObjectId>>,
    filed: FxHashMap<(TeamId, IndexKey), SpatialIndex<ObjectId>>,
    /// By item: in the team's containers, piles and packs.
    owned: Table<TeamId, Vec<i64>>,
    /// By goods: what the team's sites lack.
    lacking: Table<TeamId, Vec<i64>>,
    /// By kind, how many finished objects there are, and by terrain, how many tiles.
    standing: Vec<i64>,
    tiles: Vec<i64>,
    /// The objects that have a reaction at an interval, by the tick of that interval on which it comes.
    timers: BTreeSet<(ReactionId, u32, ObjectId)>,
}

impl Index {
    pub fn build(rules: &Rules, state: &State) -> Self {
        let for_each_team = |length| state.teams.ids().map(|_| vec![0; length]).collect();
        let mut index = Self {
            occupants: Grid::filled(state.terrain.size(), None),
            filed: FxHashMap::default(),
            owned: for_each_team(rules.items.len()),
            lacking: for_each_team(rules.goods.len()),
            standing: vec![0; rules.kinds.len()],
            tiles: vec![0; rules.terrains.len()],
            timers: BTreeSet::new(),
        };
        state.terrain.cells().iter().for_each(|&terrain| index.count_tile(terrain, 1));
        state.objects.iter().for_each(|(id, object)| index.file(id, object, rules));
        for npc in state.npcs.present() {
            npc.pack.iter().for_each(|(item, count)| index.count_owned(npc.team, item, count.into()));
        }
        index
    }

    pub(super) fn add_team(&mut self, rules: &Rules) {
        self.owned.push(vec![0; rules.items.len()]);
        self.lacking.push(vec![0; rules.goods.len()]);
    }

    pub fn occupant(&self, at: Pos) -> Option<ObjectId> {
        *self.occupants.get(at)?
    }

    pub fn filed(&self, team: TeamId, key: IndexKey) -> Option<&SpatialIndex<ObjectId>> {
        self.filed.get(&(team, key)).filter(|things| !things.is_empty())
    }

    /// Everything under a key, oldest first.
    pub fn list(&self, team: TeamId, key: IndexKey) -> Vec<ObjectId> {
        self.filed(team, key).map(SpatialIndex::sorted).unwrap_or_default()
    }

    pub fn owned(&self, team: TeamId, goods: GoodsId, rules: &Rules) -> i64 {
        rules.items_of(goods).map(|item| self.owned[team][item.index()]).sum()
    }

    /// How many finished objects of a kind there are, whoever owns them.
    pub fn standing(&self, kind: KindId) -> i64 {
        self.standing[kind.index()]
    }

    pub fn tiles(&self, terrain: TerrainId) -> i64 {
        self.tiles[terrain.index()]
    }

    pub(super) fn count_tile(&mut self, terrain: TerrainId, change: i64) {
        self.tiles[terrain.index()] += change;
    }

    /// The goods that the team's sites lack, and how many of each.
    pub fn lacking(&self, team: TeamId) -> impl Iterator<Item = (GoodsId, i64)> {
        let counts = self.lacking[team].iter().enumerate().filter(|&(_, &count)| count > 0);
        counts.map(|(goods, &count)| (GoodsId::from_index(goods), count))
    }

    /// The objects whose turn it is for a reaction, oldest first.
    pub fn due(&self, reaction: ReactionId, every: u32, now: Tick) -> impl Iterator<Item = ObjectId> {
        let turn = now.0 % every;
        self.timers
            .range((reaction, turn, ObjectId::default())..(reaction, turn + 1, ObjectId::default()))
            .map(|&(.., id)| id)
    }

    pub(super) fn set_timers(&mut self, id: ObjectId, object: &Object, are_on: bool, rules: &Rules) {
        for &(reaction, every) in &rules.reactions.timed {
            if rules.reactions.all[reaction].reactor == Reactor::Object(object.kind) && object.site.is_none()
            {
                let timer = (reaction, object.since.0 % every, id);
                if are_on {
                    self.timers.insert(timer)
                } else {
                    self.timers.remove(&timer)
                };
            }
        }
    }

    pub(super) fn count_owned(&mut self, team: TeamId, item: ItemId, change: i64) {
        self.owned[team][item.index()] += change;
    }

    pub(super) fn file(&mut self, id: ObjectId, object: &Object, rules: &Rules) {
        object.area(rules).tiles().for_each(|at| self.occupants[at] = Some(id));
        for key in keys_of(object, rules) {
            self.filed.entry(key).or_default().insert(object.at, id);
        }
        self.count(object, 1, rules);
        self.set_timers(id, object, true, rules);
    }

    pub(super) fn unfile(&mut self, id: ObjectId, object: &Object, rules: &Rules) {
        object.area(rules).tiles().for_each(|at| self.occupants[at] = None);
        for key in keys_of(object, rules) {
            self.filed.entry(key).or_default().remove(object.at, id);
        }
        self.count(object, -1, rules);
        self.set_timers(id, object, false, rules);
    }

    /// Moves an object that has changed, and that was filed under the keys `before`. Most changes move it nowhere.
    pub(super) fn refile(&mut self, id: ObjectId, object: &Object, before: &IndexKeys, rules: &Rules) {
        let after = keys_of(object, rules);
        let same = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        let (before, after) = (&before[same..], &after[same..]);
        for key in before.iter().filter(|key| !after.contains(key)) {
            self.filed.entry(*key).or_default().remove(object.at, id);
        }
        for key in after.iter().filter(|key| !before.contains(key)) {
            self.filed.entry(*key).or_default().insert(object.at, id);
        }
    }

    pub(super) fn count(&mut self, object: &Object, sign: i64, rules: &Rules) {
        self.standing[object.kind.index()] += if object.site.is_none() { sign } else { 0 };
        let Some(team) = object.team else { return };
        if object.is_common_store(rules) {
            object
                .holds
                .iter()
                .for_each(|(item, count)| self.count_owned(team, item, sign * i64::from(count)));
        } else if object.site.as_ref().is_some_and(|site| site.waiting != Some(Waiting::Unreachable)) {
            object
                .missing(rules)
                .for_each(|(goods, count)| self.lacking[team][goods.index()] += sign * i64::from(count));
        }
    }
}

pub(super) fn keys_of(object: &Object, rules: &Rules) -> IndexKeys {
    let mut keys = IndexKeys::from_iter(object.marks.iter().map(|mark| (mark.team, IndexKey::Ordered)));
    let Some(team) = object.team else { return keys };
    let mut file_under = |key, belongs: bool| keys.extend(belongs.then_some((team, key)));
    let kind = &rules.kinds[object.kind];
    if object.site.is_some() {
        file_under(IndexKey::Ordered, true);
    } else {
        let is_doomed = object.mark_of(team).is_some_and(|mark| mark.kind == MarkKind::Dismantle);
        file_under(IndexKey::Built(object.kind), true);
        file_under(IndexKey::MapKeepers, kind.keeps_map);
        object.owner.into_iter().for_each(|owner| file_under(IndexKey::OwnedBy(owner), true));
        if !kind.loose
            && !kind.is_output
            && object.owner.is_none()
            && !is_doomed
            && kind.room > object.holds.bulk(rules)
        {
            let accepted = object.accepted(rules).iter().take_while(|&item| item < rules.items.len());
            accepted.for_each(|item| file_under(IndexKey::Stores(ItemId::from_index(item)), true));
        }

        for (item, _) in object.holds.iter() {
            file_under(
                match (kind.harvest, object.owner) {
                    (Some(_), _) => IndexKey::Growing(item),
                    (None, Some(_)) => IndexKey::HoldingPrivately(item),
                    (None, None) => IndexKey::Holding(item),
                },
                true,
            );
        }
    }
    keys
}

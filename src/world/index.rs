//! Indexes over the state, so that no NPC ever passes over all objects or all tasks.
//!
//! The task board is these shelves plus the claims ledger: a site is on a shelf for as long as it
//! wants something, and what is still open is that want less the claims on it.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Object, ObjectId, Priority, State, TeamId, Waiting};
use crate::base::{Grid, Id, Pos, SpatialIndex, Table};
use crate::rules::{GoodsId, ItemId, KindId, MarkKind, Rules};

/// How soon a site should be given a material, so that scarce ones finish what is started.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    Begun,
    Fresh,
    /// It could not be finished anyway, for lack of something else.
    Stalled,
}

/// A set of one team's objects that some question asks about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum IndexKey {
    Built(KindId),
    MapKeepers,
    Holding(ItemId),
    Growing(ItemId),
    /// Containers that accept the item, and have room left.
    Stores(ItemId),
    /// Piles, and containers that hold what they do not accept.
    Untidy,
    /// Every site and marked object, including those that wait.
    Ordered,
    Wanting(GoodsId, Priority, Stage),
    Buildable(Priority),
    ToHarvest(Priority),
    ToDismantle(Priority),
}

pub(super) type IndexKeys = SmallVec<[(TeamId, IndexKey); 32]>;

#[derive(Clone, Debug)]
pub struct Index {
    occupants: Grid<Option<ObjectId>>,
    shelves: FxHashMap<(TeamId, IndexKey), SpatialIndex<ObjectId>>,
    /// By item: in the team's containers, piles and packs.
    owned: Table<TeamId, Vec<i64>>,
    /// By goods: what the team's sites lack.
    lacking: Table<TeamId, Vec<i64>>,
}

impl Index {
    pub fn build(rules: &Rules, state: &State) -> Self {
        let for_each_team = |length| state.teams.ids().map(|_| vec![0; length]).collect();
        let mut index = Self {
            occupants: Grid::filled(state.terrain.size(), None),
            shelves: FxHashMap::default(),
            owned: for_each_team(rules.items.len()),
            lacking: for_each_team(rules.goods.len()),
        };
        state.objects.iter().for_each(|(id, object)| index.file(id, object, rules));
        for npc in state.npcs.values() {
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

    pub fn shelf(&self, team: TeamId, shelf: IndexKey) -> Option<&SpatialIndex<ObjectId>> {
        self.shelves.get(&(team, shelf)).filter(|things| !things.is_empty())
    }

    /// Everything on a shelf, oldest first.
    pub fn list(&self, team: TeamId, shelf: IndexKey) -> Vec<ObjectId> {
        self.shelf(team, shelf).map(SpatialIndex::sorted).unwrap_or_default()
    }

    pub fn owned(&self, team: TeamId, goods: GoodsId, rules: &Rules) -> i64 {
        rules.items_of(goods).map(|item| self.owned[team][item.index()]).sum()
    }

    /// The goods that the team's sites lack, and how many of each.
    pub fn lacking(&self, team: TeamId) -> impl Iterator<Item = (GoodsId, i64)> {
        let counts = self.lacking[team].iter().enumerate().filter(|&(_, &count)| count > 0);
        counts.map(|(goods, &count)| (GoodsId::from_index(goods), count))
    }

    pub(super) fn count_owned(&mut self, team: TeamId, item: ItemId, change: i64) {
        self.owned[team][item.index()] += change;
    }

    pub(super) fn file(&mut self, id: ObjectId, object: &Object, rules: &Rules) {
        object.area(rules).tiles().for_each(|at| self.occupants[at] = Some(id));
        for key in shelves_of(object, rules) {
            self.shelves.entry(key).or_default().insert(object.at, id);
        }
        self.count(object, 1, rules);
    }

    pub(super) fn unfile(&mut self, id: ObjectId, object: &Object, rules: &Rules) {
        object.area(rules).tiles().for_each(|at| self.occupants[at] = None);
        for key in shelves_of(object, rules) {
            self.shelves.entry(key).or_default().remove(object.at, id);
        }
        self.count(object, -1, rules);
    }

    /// Moves an object that has changed, and that was on the shelves `before`. Most changes move it nowhere.
    pub(super) fn refile(&mut self, id: ObjectId, object: &Object, before: &IndexKeys, rules: &Rules) {
        let after = shelves_of(object, rules);
        let same = before.iter().zip(&after).take_while(|(old, new)| old == new).count();
        let (before, after) = (&before[same..], &after[same..]);
        for key in before.iter().filter(|key| !after.contains(key)) {
            self.shelves.entry(*key).or_default().remove(object.at, id);
        }
        for key in after.iter().filter(|key| !before.contains(key)) {
            self.shelves.entry(*key).or_default().insert(object.at, id);
        }
    }

    pub(super) fn count(&mut self, object: &Object, sign: i64, rules: &Rules) {
        let Some(team) = object.team else { return };
        if object.is_container(rules) {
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

/// Work that no one can reach is on no shelf but `Ordered`, so it costs deciding NPCs nothing.
pub(super) fn shelves_of(object: &Object, rules: &Rules) -> IndexKeys {
    let mut shelves = SmallVec::new();
    for mark in &object.marks {
        shelves.push((mark.team, IndexKey::Ordered));
        match mark.kind {
            _ if matches!(mark.waiting, Some(Waiting::Unreachable | Waiting::LastSource(_))) => {}
            MarkKind::Dismantle => shelves.push((mark.team, IndexKey::ToDismantle(mark.priority))),
            _ => shelves.push((mark.team, IndexKey::ToHarvest(mark.priority))),
        }
    }
    let Some(team) = object.team else { return shelves };
    let mut shelve = |shelf, belongs: bool| shelves.extend(belongs.then_some((team, shelf)));
    let kind = &rules.kinds[object.kind];
    if let Some(site) = &object.site {
        shelve(IndexKey::Ordered, true);
        let is_reachable = site.waiting != Some(Waiting::Unreachable);
        for (goods, _) in object.missing(rules) {
            let stage = match site.waiting {
                Some(Waiting::NoSource(other) | Waiting::Growing(other)) if other != goods => Stage::Stalled,
                _ if site.begun => Stage::Begun,
                _ => Stage::Fresh,
            };
            shelve(IndexKey::Wanting(goods, site.priority, stage), is_reachable);
        }
        let must_wait = matches!(site.waiting, Some(Waiting::ForSite(_) | Waiting::VitalResource(_)));
        shelve(IndexKey::Buildable(site.priority), is_reachable && !must_wait && object.work_open(rules) > 0);
    } else {
        let is_doomed = object.mark_of(team).is_some_and(|mark| mark.kind == MarkKind::Dismantle);
        shelve(IndexKey::Built(object.kind), true);
        shelve(IndexKey::MapKeepers, kind.keeps_map);
        if !kind.loose && !is_doomed && kind.room > object.holds.bulk(rules) {
            let accepted = object.accepted(rules).iter().take_while(|&item| item < rules.items.len());
            accepted.for_each(|item| shelve(IndexKey::Stores(ItemId::from_index(item)), true));
        }
        shelve(IndexKey::Untidy, object.misplaced(rules).next().is_some());
        for (item, _) in object.holds.iter() {
            shelve(
                if kind.harvest.is_some() { IndexKey::Growing(item) } else { IndexKey::Holding(item) },
                true,
            );
        }
    }
    shelves
}

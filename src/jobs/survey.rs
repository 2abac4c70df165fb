//! Working out why a task waits, from what a team can reach, do and get.

use std::cell::{RefCell, RefMut};

use rustc_hash::FxHashMap;

use super::all;
use crate::base::{Id, IdSet, Rect};
use crate::beliefs::{NpcView, ObjectQuery};
use crate::nav::Nav;
use crate::rules::{Access, GoodsId, ItemId, RecipeId, Role, RoleId, Rules, TaskKind};
use crate::world::{IndexKey, Npc, NpcId, Object, ObjectId, TeamId, Waiting, World};

/// At most this many workers in each region are asked whether they know of a material.
const WORKERS_ASKED: usize = 48;

/// How far down a chain of recipes a missing material is looked for.
const DEEPEST_RECIPE: u32 = 3;

/// What only the systems can judge: what finishing or removing an object would do, and whether requirements hold.
pub trait Hazards {
    fn of_building(&self, site: ObjectId) -> Option<Waiting>;
    fn lock_on(&self, recipe: RecipeId, worker: NpcId) -> Option<Waiting>;
    fn of_removing(&self, team: TeamId, id: ObjectId, object: &Object) -> Option<Waiting>;
}

/// The workers who are asked, the goods that are wanted, and how many more recipes deep to look.
type Getting = (Vec<NpcId>, GoodsId, u32);

/// Answers why work waits, during one part of a review of the board. It caches its answers, and asks as few workers
/// as it can.
pub struct Survey<'a> {
    world: &'a World,
    nav: &'a Nav,
    pub(super) hazards: &'a dyn Hazards,
    pub(super) rules: &'a Rules,
    pub(super) team: TeamId,
    /// Some of the workers in each region that has been asked about. Only looked up, never iterated.
    workers: RefCell<FxHashMap<Option<u32>, Vec<NpcId>>>,
    answers: RefCell<FxHashMap<Question, bool>>,
    supply: FxHashMap<(u32, GoodsId), Option<Waiting>>,
    /// Recipes branch, and would otherwise be followed down the same ways again and again.
    getting: RefCell<FxHashMap<Getting, Option<Waiting>>>,
}

/// Is there any worker who…
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Question {
    Does(TaskKind),
    Works(RoleId),
    /// …has this job, and may use this recipe?
    Knows(RoleId, RecipeId),
    /// …delivers things, and has a pack of this size?
    CanCarry(u32),
    /// …has these in the pack, and would deliver them?
    Carries(GoodsId),
    /// …has them, and would not?
    Hoards(GoodsId),
}

impl<'a> Survey<'a> {
    pub fn of(world: &'a World, nav: &'a Nav, hazards: &'a dyn Hazards, team: TeamId) -> Self {
        let (workers, answers, supply, getting) = Default::default();
        Self { world, nav, hazards, rules: &world.rules, team, workers, answers, supply, getting }
    }

    pub(super) fn anyone(&self, question: Question) -> bool {
        let rules = self.rules;
        // Someone who works only at certain hours is still a worker.
        let is_active = |npc: &Npc, role: &Role| {
            role.when.matches(&npc.tags)
                || rules.times.iter().any(|time| role.when.matches(&(npc.tags | time.tags)))
        };
        let having = |task| {
            let has_task =
                |role: &Role| role.goals.iter().any(|&goal| rules.goals[goal].target.task() == Some(task));
            IdSet::from_iter(rules.roles.iter().filter(|(_, role)| has_task(role)).map(|(id, _)| id.index()))
        };
        *self.answers.borrow_mut().entry(question).or_insert_with(|| {
            let roles = match question {
                Question::Does(task) => having(task),
                Question::Works(role) | Question::Knows(role, _) => IdSet::from_iter([role.index()]),
                _ => having(TaskKind::Haul) | having(TaskKind::Unload),
            };
            let works = |npc: &Npc| {
                self.may_work(npc)
                    && npc
                        .roles
                        .iter()
                        .any(|&(role, _)| roles.contains(role.index()) && is_active(npc, &rules.roles[role]))
            };
            self.world.on_team(self.team).any(|(_, npc)| match question {
                Question::Does(_) | Question::Works(_) => works(npc),
                Question::Knows(_, recipe) => {
                    works(npc) && rules.actions[rules.recipes[recipe].action].when.matches(&npc.tags)
                }
                Question::CanCarry(bulk) => npc.capacity >= bulk && works(npc),
                Question::Carries(goods) => npc.pack.count_of(goods, rules) > 0 && works(npc),
                Question::Hoards(goods) => npc.pack.count_of(goods, rules) > 0 && !works(npc),
            })
        })
    }

    fn may_work(&self, npc: &Npc) -> bool {
        self.world.state.relations.may(npc, Access::Work, Some(self.team)).is_ok()
    }

    /// The first few of the team's workers in a region, or anywhere.
    fn workers_in(&self, region: Option<u32>) -> RefMut<'_, Vec<NpcId>> {
        let Self { world, nav, .. } = self;
        let there = world
            .on_team(self.team)
            .filter(|(_, npc)| self.may_work(npc) && (region.is_none() || nav.region(npc.at) == region));
        RefMut::map(self.workers.borrow_mut(), |workers| {
            workers.entry(region).or_insert_with(|| there.map(|(id, _)| id).take(WORKERS_ASKED).collect())
        })
    }

    pub(super) fn needs(&self, task: TaskKind) -> Option<Waiting> {
        (!self.anyone(Question::Does(task))).then_some(Waiting::NoWorker(task))
    }

    pub(super) fn needs_to_carry(&self, task: TaskKind, load: &[(GoodsId, u32)]) -> Option<Waiting> {
        let bulk = self.rules.least_bulk(load);
        self.needs(task)
            .or_else(|| (bulk > 0 && !self.anyone(Question::CanCarry(bulk))).then_some(Waiting::TooBulky))
    }

    /// A region with workers in it from which the area can be reached.
    pub(super) fn region_reaching(&self, area: Rect) -> Option<u32> {
        Nav::approaches(area)
            .filter_map(|at| self.nav.region(at))
            .find(|&region| !self.workers_in(Some(region)).is_empty())
    }

    pub fn object_waits(&mut self, id: ObjectId, object: &Object) -> Option<Waiting> {
        let Some(region) = self.region_reaching(object.area(self.rules)) else {
            return Some(Waiting::Unreachable);
        };
        all().find_map(|(_, job)| job.waits(self, region, id, object))
    }

    pub(super) fn view(&self, npc: NpcId) -> NpcView<'a> {
        NpcView::new(self.world, self.nav, npc)
    }

    pub(super) fn anyone_has_seen(&self, region: u32, npc: NpcId) -> bool {
        self.workers_in(Some(region))
            .iter()
            .any(|&id| self.world.npc(id).knowledge.sighting_of(npc).is_some())
    }

    pub(super) fn has_store_for(&self, item: ItemId) -> bool {
        let stores =
            self.world.index.filed(self.team, IndexKey::Stores(item)).into_iter().flat_map(|ids| ids.iter());
        stores.filter_map(|id| self.world.object(id)).any(|store| store.room_for(item, self.rules) > 0)
    }

    pub(super) fn material_waits(&mut self, region: u32, goods: GoodsId) -> Option<Waiting> {
        if let Some(&known) = self.supply.get(&(region, goods)) {
            return known;
        }
        let asked = &self.workers_in(Some(region)).clone();
        let verdict = if self.is_in_hand(goods) {
            None
        } else if self.anyone_knows(asked, goods, ObjectQuery::Stored) {
            // No more is harvested or made while there is some to haul.
            self.needs_to_carry(TaskKind::Haul, &[(goods, 1)])
        } else {
            self.getting_waits(asked, goods, DEEPEST_RECIPE).map(|waiting| {
                if self.anyone(Question::Hoards(goods)) { Waiting::InAPack(goods) } else { waiting }
            })
        };
        *self.supply.entry((region, goods)).or_insert(verdict)
    }

    pub(super) fn is_in_hand(&self, goods: GoodsId) -> bool {
        let pending = self.world.state.claims.pending(self.team, self.rules.items_of(goods), None);
        pending.gain > 0 || pending.spend > 0 || self.anyone(Question::Carries(goods))
    }

    pub(super) fn anyone_knows(
        &self,
        asked: &[NpcId],
        goods: GoodsId,
        query: fn(ItemId) -> ObjectQuery,
    ) -> bool {
        asked
            .iter()
            .any(|&id| self.rules.items_of(goods).any(|item| self.view(id).knows_any(query(item), |_| true)))
    }

    pub fn stock_waits(&self, goods: GoodsId) -> Option<Waiting> {
        let is_coming = self.world.state.claims.pending(self.team, self.rules.items_of(goods), None).gain > 0;
        if is_coming {
            None
        } else {
            self.getting_waits(&self.workers_in(None).clone(), goods, DEEPEST_RECIPE)
        }
    }

    pub(super) fn getting_waits(&self, asked: &[NpcId], goods: GoodsId, depth: u32) -> Option<Waiting> {
        let question = (asked.to_vec(), goods, depth);
        let known = self.getting.borrow().get(&question).copied();
        let verdict = known.unwrap_or_else(|| {
            let ways = all().filter(|(_, job)| job.supplies(goods, self.rules));
            unless_any_is_clear(ways.map(|(_, job)| job.supply_waits(self, asked, goods, depth)))
                .unwrap_or(Some(Waiting::NoSource(goods)))
        });
        self.getting.borrow_mut().insert(question, verdict);
        verdict
    }

    /// A frost has stripped all that bears it, and nothing has grown since.
    pub(super) fn is_out_of_season(&self, goods: GoodsId) -> bool {
        let (world, rules) = (self.world, self.rules);
        let mut bearing =
            rules.kinds.values().filter_map(|kind| kind.harvest).filter(|it| rules.covers(goods, it.item));
        world.last_frost.is_some_and(|frost| rules.calendar.growth_between(frost, world.now()) == 0)
            && bearing.all(|it| it.withers && it.regrow.is_some())
    }

    pub(super) fn is_planted(&self, goods: GoodsId) -> bool {
        let mut bearing = self.rules.kinds.iter().filter(|(_, kind)| {
            kind.harvest.is_some_and(|it| it.regrow.is_some() && self.rules.covers(goods, it.item))
        });
        bearing.any(|(kind, _)| self.world.index.filed(self.team, IndexKey::Built(kind)).is_some())
    }
}

/// Something that can be done in several ways waits only if every way does, and gives the first way's
/// reason. Gives nothing if there are no ways.
pub(super) fn unless_any_is_clear(ways: impl Iterator<Item = Option<Waiting>>) -> Option<Option<Waiting>> {
    ways.reduce(|first, other| other.and(first))
}

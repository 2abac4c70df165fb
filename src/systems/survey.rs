//! Working out why a task waits, from what a team can reach, do and get.

use std::cell::{RefCell, RefMut};

use rustc_hash::FxHashMap;

use super::{Scene, vital_resources, walls};
use crate::base::{Id, IdSet, Rect};
use crate::mind::{ObjectQuery, recipes_for};
use crate::nav::Nav;
use crate::rules::{GoodsId, ItemId, MarkKind, Recipe, Role, RoleId, Rules, TargetSpec, TaskKind};
use crate::world::{Npc, NpcId, Object, ObjectId, TeamId, Waiting};

/// Whether a material is known of is asked of at most this many members in each region. One that
/// someone else is already fetching counts as known.
const MEMBERS_ASKED: usize = 48;

/// How far down a chain of recipes a missing material is looked for.
const DEEPEST_RECIPE: u32 = 3;

/// Who is asked, for what, and how far down.
type Getting = (Vec<NpcId>, GoodsId, u32);

/// Made once for each part of a review. It asks about members only as it must, and the first few usually answer.
pub struct Survey<'a> {
    scene: &'a Scene,
    rules: &'a Rules,
    team: TeamId,
    /// Some of the members in each region that has been asked about. Only looked up, never iterated.
    members: RefCell<FxHashMap<Option<u32>, Vec<NpcId>>>,
    answers: RefCell<FxHashMap<Question, bool>>,
    supply: FxHashMap<(u32, GoodsId), Option<Waiting>>,
    /// Recipes branch, and would otherwise be followed down the same ways again and again.
    getting: RefCell<FxHashMap<Getting, Option<Waiting>>>,
}

/// Is there any member who…
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Question {
    Does(TaskKind),
    Works(RoleId),
    /// …delivers things, and has a pack of this size?
    CanCarry(u32),
    /// …has these in the pack, and would deliver them?
    Carries(GoodsId),
    /// …has them, and would not?
    Hoards(GoodsId),
}

impl<'a> Survey<'a> {
    pub fn of(scene: &'a Scene, team: TeamId) -> Self {
        let (members, answers, supply, getting) = Default::default();
        Self { scene, rules: &scene.world.rules, team, members, answers, supply, getting }
    }

    fn anyone(&self, question: Question) -> bool {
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
                Question::Works(role) => IdSet::from_iter([role.index()]),
                _ => having(TaskKind::Haul) | having(TaskKind::Unload),
            };
            let works = |npc: &Npc| {
                npc.roles
                    .iter()
                    .any(|&(role, _)| roles.contains(role.index()) && is_active(npc, &rules.roles[role]))
            };
            self.scene.world.members(self.team).any(|(_, npc)| match question {
                Question::Does(_) | Question::Works(_) => works(npc),
                Question::CanCarry(bulk) => npc.capacity >= bulk && works(npc),
                Question::Carries(goods) => npc.pack.count_of(goods, rules) > 0 && works(npc),
                Question::Hoards(goods) => npc.pack.count_of(goods, rules) > 0 && !works(npc),
            })
        })
    }

    /// The first few members in a region, or anywhere.
    fn members_in(&self, region: Option<u32>) -> RefMut<'_, Vec<NpcId>> {
        let Scene { world, nav, .. } = self.scene;
        let there =
            world.members(self.team).filter(|(_, npc)| region.is_none() || nav.region(npc.at) == region);
        RefMut::map(self.members.borrow_mut(), |members| {
            members.entry(region).or_insert_with(|| there.map(|(id, _)| id).take(MEMBERS_ASKED).collect())
        })
    }

    fn needs(&self, task: TaskKind) -> Option<Waiting> {
        (!self.anyone(Question::Does(task))).then_some(Waiting::NoWorker(task))
    }

    fn needs_to_carry(&self, task: TaskKind, load: &[(GoodsId, u32)]) -> Option<Waiting> {
        let bulk = self.rules.least_bulk(load);
        self.needs(task)
            .or_else(|| (bulk > 0 && !self.anyone(Question::CanCarry(bulk))).then_some(Waiting::TooBulky))
    }

    /// A region with members in it from which the area can be reached.
    fn region_reaching(&self, area: Rect) -> Option<u32> {
        Nav::approaches(area)
            .filter_map(|at| self.scene.nav.region(at))
            .find(|&region| !self.members_in(Some(region)).is_empty())
    }

    pub fn object_waits(&mut self, id: ObjectId, object: &Object) -> Option<Waiting> {
        let (scene, rules) = (self.scene, self.rules);
        let Some(region) = self.region_reaching(object.area(rules)) else {
            return Some(Waiting::Unreachable);
        };
        if object.site.is_none() {
            return match object.mark_of(self.team)?.kind {
                MarkKind::Dismantle => vital_resources::lost_with(scene, self.team, id, object)
                    .map(Waiting::LastSource)
                    .or(self.needs(TaskKind::Dismantle)),
                _ => self.needs(TaskKind::Gather),
            };
        }
        let unsupplied = object.missing(rules).find_map(|(goods, _)| self.material_waits(region, goods));
        unsupplied.or_else(|| walls::objection_to(scene, id)).or_else(|| self.needs(TaskKind::Build))
    }

    fn material_waits(&mut self, region: u32, goods: GoodsId) -> Option<Waiting> {
        if let Some(&known) = self.supply.get(&(region, goods)) {
            return known;
        }
        let asked = &self.members_in(Some(region)).clone();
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

    fn is_in_hand(&self, goods: GoodsId) -> bool {
        let pending = self.scene.world.state.claims.pending(self.team, self.rules.items_of(goods), None);
        pending.gain > 0 || pending.spend > 0 || self.anyone(Question::Carries(goods))
    }

    fn anyone_knows(&self, asked: &[NpcId], goods: GoodsId, query: fn(ItemId) -> ObjectQuery) -> bool {
        asked.iter().any(|&id| {
            self.rules.items_of(goods).any(|item| self.scene.view(id).knows_any(query(item), |_| true))
        })
    }

    pub fn stock_waits(&self, goods: GoodsId) -> Option<Waiting> {
        let is_coming =
            self.scene.world.state.claims.pending(self.team, self.rules.items_of(goods), None).gain > 0;
        if is_coming {
            None
        } else {
            self.getting_waits(&self.members_in(None).clone(), goods, DEEPEST_RECIPE)
        }
    }

    fn getting_waits(&self, asked: &[NpcId], goods: GoodsId, depth: u32) -> Option<Waiting> {
        let question = (asked.to_vec(), goods, depth);
        let known = self.getting.borrow().get(&question).copied();
        let verdict = known.unwrap_or_else(|| self.every_way_waits(asked, goods, depth));
        self.getting.borrow_mut().insert(question, verdict);
        verdict
    }

    /// Getting more waits only if every way does, and gives the first way's reason.
    fn every_way_waits(&self, asked: &[NpcId], goods: GoodsId, depth: u32) -> Option<Waiting> {
        let gathering =
            self.rules.is_grown(goods).then(|| match self.anyone_knows(asked, goods, ObjectQuery::Growing) {
                _ if self.is_out_of_season(goods) => Some(Waiting::Growing(goods)),
                true => self.needs_to_carry(TaskKind::Gather, &[(goods, 1)]),
                false if self.is_planted(goods) => Some(Waiting::Growing(goods)),
                false => Some(Waiting::NoSource(goods)),
            });
        let crafting = recipes_for(goods, self.rules)
            .map(|(id, ..)| self.recipe_waits(asked, &self.rules.recipes[id], depth));
        let ways: Vec<Option<Waiting>> = gathering.into_iter().chain(crafting).collect();
        if ways.contains(&None) {
            None
        } else {
            ways.first().copied().unwrap_or(Some(Waiting::NoSource(goods)))
        }
    }

    /// A frost has stripped all that bears it, and nothing has grown since.
    fn is_out_of_season(&self, goods: GoodsId) -> bool {
        let (world, rules) = (&self.scene.world, self.rules);
        let mut bearing =
            rules.kinds.values().filter_map(|kind| kind.harvest).filter(|it| rules.covers(goods, it.item));
        world.last_frost.is_some_and(|frost| rules.calendar.growth_between(frost, world.now()) == 0)
            && bearing.all(|it| it.withers && it.regrow.is_some())
    }

    fn is_planted(&self, goods: GoodsId) -> bool {
        let mut bearing = self.rules.kinds.iter().filter(|(_, kind)| {
            kind.harvest.is_some_and(|it| it.regrow.is_some() && self.rules.covers(goods, it.item))
        });
        bearing.any(|(kind, _)| {
            self.scene.world.index.shelf(self.team, crate::world::IndexKey::Built(kind)).is_some()
        })
    }

    fn recipe_waits(&self, asked: &[NpcId], recipe: &Recipe, depth: u32) -> Option<Waiting> {
        if let TargetSpec::Object { kind, .. } = self.rules.actions[recipe.action].target
            && !asked.iter().any(|&id| self.scene.view(id).knows_any(ObjectQuery::Kind(kind), |_| true))
        {
            return Some(Waiting::NoWorkplace(kind));
        }
        // Whoever uses a recipe fetches or harvests its materials, with no other job needed.
        let can_fetch = |goods| {
            self.is_in_hand(goods)
                || self.anyone_knows(asked, goods, ObjectQuery::Stored)
                || !self.is_out_of_season(goods) && self.anyone_knows(asked, goods, ObjectQuery::Growing)
        };
        let mut lacking = recipe.materials.iter().filter(|&&(goods, _)| depth > 0 && !can_fetch(goods));
        let can_use = || {
            self.rules
                .roles
                .iter()
                .filter(|(_, role)| role.goals.iter().any(|&goal| self.rules.goals[goal].takes(recipe)))
                .map(|(id, _)| id)
        };
        let lacking_job =
            can_use().next().filter(|_| can_use().all(|role| !self.anyone(Question::Works(role))));
        lacking_job
            .map(Waiting::NoJob)
            .or_else(|| self.needs_to_carry(TaskKind::Craft, &recipe.materials))
            .or_else(|| lacking.find_map(|&(goods, _)| self.getting_waits(asked, goods, depth - 1)))
    }
}

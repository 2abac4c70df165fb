//! Working out why a task waits, from what a team can reach, do and get.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::{Scene, lifelines, walls};
use crate::base::{Bits, Id, Rect};
use crate::mind::{Seek, recipes_for};
use crate::nav::Nav;
use crate::rules::{GoodsId, ItemId, MarkKind, Recipe, Rules, TargetSpec, TaskKind};
use crate::world::{Npc, NpcId, Object, ObjectId, TeamId, Waiting};

/// Whether a material is known of is asked of at most this many members in each region. One that
/// someone else is already fetching counts as known.
const MEMBERS_ASKED: usize = 48;

/// How far down a chain of recipes a missing material is looked for.
const DEEPEST_RECIPE: u32 = 3;

/// Who is asked, for what, and how far down.
type Getting = (Vec<NpcId>, GoodsId, u32);

/// Made once for a whole review.
pub struct Survey<'a> {
    scene: &'a Scene,
    rules: &'a Rules,
    team: TeamId,
    /// Some of the members in each region that has any. Only looked up, never iterated.
    members: FxHashMap<u32, Vec<NpcId>>,
    first_members: Vec<NpcId>,
    /// One bit for each kind of task that someone can do.
    can_do: u8,
    /// The roles with tasks that someone holds and can use.
    jobs: Bits,
    /// The items in the packs of those who would deliver them.
    carried: Bits,
    /// And in the packs of those who would not.
    hoarded: Bits,
    largest_pack: u32,
    supply: FxHashMap<(u32, GoodsId), Option<Waiting>>,
    /// Recipes branch, and would otherwise be followed down the same ways again and again.
    getting: RefCell<FxHashMap<Getting, Option<Waiting>>>,
}

fn bit(task: TaskKind) -> u8 {
    1 << task as u8
}

impl<'a> Survey<'a> {
    pub fn of(scene: &'a Scene, team: TeamId) -> Self {
        let rules = &*scene.world.rules;
        let (members, supply) = Default::default();
        let mut survey = Self {
            scene,
            rules,
            team,
            members,
            first_members: Vec::new(),
            can_do: 0,
            jobs: Bits::NONE,
            carried: Bits::NONE,
            hoarded: Bits::NONE,
            largest_pack: 0,
            supply,
            getting: RefCell::default(),
        };
        let tasks_of = |role: &crate::rules::Role| {
            role.goals
                .iter()
                .filter_map(|&goal| rules.goals[goal].target.task())
                .fold(0, |all, task| all | bit(task))
        };
        let by_role: Vec<u8> = rules.roles.values().map(tasks_of).collect();
        for (id, npc) in scene.world.living().filter(|(_, npc)| npc.team == team) {
            survey.count_in(id, npc, &by_role);
        }
        survey
    }

    fn count_in(&mut self, id: NpcId, npc: &Npc, tasks_by_role: &[u8]) {
        let region = self.scene.nav.region(npc.at).unwrap_or_default();
        for asked in [self.members.entry(region).or_default(), &mut self.first_members] {
            if asked.len() < MEMBERS_ASKED {
                asked.push(id);
            }
        }
        // Someone who works only at certain hours is still a worker.
        let at_any_hour = || self.rules.times.iter().map(|time| npc.tags | time.tags).chain([npc.tags]);
        let working = npc.roles.iter().filter(|(role, _)| tasks_by_role[role.index()] != 0);
        let active = working
            .filter(|&&(role, _)| at_any_hour().any(|tags| self.rules.roles[role].when.matches(&tags)));
        let jobs: Bits = active.map(|(role, _)| role.index()).collect();
        let tasks = jobs.iter().fold(0, |all, role| all | tasks_by_role[role]);
        self.jobs |= jobs;
        self.can_do |= tasks;
        let items: Bits = npc.pack.iter().map(|(item, _)| item.index()).collect();
        if tasks & (bit(TaskKind::Haul) | bit(TaskKind::Unload)) != 0 {
            self.carried |= items;
            self.largest_pack = self.largest_pack.max(npc.capacity);
        } else {
            self.hoarded |= items;
        }
    }

    fn needs(&self, task: TaskKind) -> Option<Waiting> {
        (self.can_do & bit(task) == 0).then_some(Waiting::NoWorker(task))
    }

    fn needs_to_carry(&self, task: TaskKind, load: &[(GoodsId, u32)]) -> Option<Waiting> {
        self.needs(task).or((self.rules.least_bulk(load) > self.largest_pack).then_some(Waiting::TooBulky))
    }

    /// A region with members in it from which the area can be reached.
    fn region_reaching(&self, area: Rect) -> Option<u32> {
        Nav::approaches(area)
            .filter_map(|at| self.scene.nav.region(at))
            .find(|region| self.members.contains_key(region))
    }

    pub fn object_waits(&mut self, id: ObjectId, object: &Object) -> Option<Waiting> {
        let (scene, rules) = (self.scene, self.rules);
        let Some(region) = self.region_reaching(object.area(rules)) else {
            return Some(Waiting::Unreachable);
        };
        if object.site.is_none() {
            return match object.mark_of(self.team)?.kind {
                MarkKind::Dismantle => lifelines::lost_with(scene, self.team, id, object)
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
        let asked = &self.members[&region];
        let verdict = if self.is_in_hand(goods) {
            None
        } else if self.anyone_knows(asked, goods, Seek::Stored) {
            // No more is harvested or made while there is some to haul.
            self.needs_to_carry(TaskKind::Haul, &[(goods, 1)])
        } else {
            let is_hoarded = self.hoarded.overlaps(&self.rules.goods[goods]);
            self.getting_waits(asked, goods, DEEPEST_RECIPE)
                .map(|waiting| if is_hoarded { Waiting::InAPack(goods) } else { waiting })
        };
        *self.supply.entry((region, goods)).or_insert(verdict)
    }

    fn is_in_hand(&self, goods: GoodsId) -> bool {
        let pledge = self.scene.world.state.claims.pledged(self.team, self.rules.items_of(goods), None);
        self.carried.overlaps(&self.rules.goods[goods]) || pledge.gain > 0 || pledge.spend > 0
    }

    fn anyone_knows(&self, asked: &[NpcId], goods: GoodsId, seek: fn(ItemId) -> Seek) -> bool {
        asked.iter().any(|&id| {
            self.rules.items_of(goods).any(|item| self.scene.view(id).knows_any(seek(item), |_| true))
        })
    }

    pub fn stock_waits(&self, goods: GoodsId) -> Option<Waiting> {
        let is_coming =
            self.scene.world.state.claims.pledged(self.team, self.rules.items_of(goods), None).gain > 0;
        if is_coming { None } else { self.getting_waits(&self.first_members, goods, DEEPEST_RECIPE) }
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
            self.rules.is_grown(goods).then(|| match self.anyone_knows(asked, goods, Seek::Growing) {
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

    fn is_planted(&self, goods: GoodsId) -> bool {
        let mut bearing = self.rules.kinds.iter().filter(|(_, kind)| {
            kind.harvest.is_some_and(|it| it.regrow.is_some() && self.rules.covers(goods, it.item))
        });
        bearing.any(|(kind, _)| {
            self.scene.world.index.shelf(self.team, crate::world::Shelf::Built(kind)).is_some()
        })
    }

    fn recipe_waits(&self, asked: &[NpcId], recipe: &Recipe, depth: u32) -> Option<Waiting> {
        if let TargetSpec::Object { kind, .. } = self.rules.actions[recipe.action].target
            && !asked.iter().any(|&id| self.scene.view(id).knows_any(Seek::Kind(kind), |_| true))
        {
            return Some(Waiting::NoWorkplace(kind));
        }
        // Whoever uses a recipe fetches or harvests its materials, with no other job needed.
        let can_fetch = |goods| {
            self.is_in_hand(goods)
                || self.anyone_knows(asked, goods, Seek::Stored)
                || self.anyone_knows(asked, goods, Seek::Growing)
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
            can_use().next().filter(|_| can_use().all(|role| !self.jobs.contains(role.index())));
        lacking_job
            .map(Waiting::NoJob)
            .or_else(|| self.needs_to_carry(TaskKind::Craft, &recipe.materials))
            .or_else(|| lacking.find_map(|&(goods, _)| self.getting_waits(asked, goods, depth - 1)))
    }
}

//! Keeping the task board honest: work that cannot be done says why, once, and sleeps until the
//! cause changes; new work wakes a few idle hands.

use rustc_hash::FxHashMap;

use super::{Scene, walls};
use crate::base::text::spaced;
use crate::base::{Bits, Id, Nearest, Pos, Rect};
use crate::mind::{Seek, recipes_for};
use crate::nav::Nav;
use crate::rules::{GoodsId, MarkKind, TargetSpec, TaskKind};
use crate::world::{Npc, NpcId, Object, ObjectId, Shelf, TeamId, Waiting, World};

/// Orders, walls and deaths prompt a review at once. This catches the slower causes, such as a
/// discovery.
const REVIEW_EVERY: u32 = 60;
/// Whether a material is known of is asked of at most this many members in each region.
const MEMBERS_ASKED: usize = 12;
const WOKEN_BY_ORDERS: usize = 12;
const WOKEN_BY_NEW_WORK: usize = 3;
const WAKING_RANGE: u32 = 24;

pub fn run(scene: &mut Scene) {
    for team in scene.world.state.teams.ids() {
        let is_prompted = std::mem::take(&mut scene.world.state.teams[team].review_due);
        if is_prompted || scene.world.now().is_turn(REVIEW_EVERY, team.index()) {
            let has_changed = review(scene, team);
            if is_prompted || has_changed {
                let idle =
                    scene.world.living().filter(|(_, npc)| npc.team == team && is_idle(npc, &scene.world));
                let woken: Vec<NpcId> = idle.map(|(id, _)| id).take(WOKEN_BY_ORDERS).collect();
                wake(&mut scene.world, woken);
            }
        }
        for at in std::mem::take(&mut scene.world.state.teams[team].new_work) {
            let mut nearest = Nearest::new(at, WOKEN_BY_NEW_WORK, u32::MAX);
            for (id, stood) in scene.crowd.near(at, WAKING_RANGE) {
                let npc = scene.world.npc(id);
                nearest.offer(stood, || (npc.team == team && is_idle(npc, &scene.world)).then_some(id));
            }
            wake(&mut scene.world, nearest.found());
        }
    }
}

fn is_idle(npc: &Npc, world: &World) -> bool {
    !npc.steered && npc.goal().is_none_or(|goal| world.rules.goals[goal].last_resort)
}

fn wake(world: &mut World, npcs: impl IntoIterator<Item = NpcId>) {
    let now = world.now();
    npcs.into_iter().for_each(|id| world.npc_mut(id).wake = now);
}

/// Says whether any verdict changed.
fn review(scene: &mut Scene, team: TeamId) -> bool {
    let world = &scene.world;
    let (ordered, targets) = (world.index.list(team, Shelf::Ordered), &world.state.teams[team].targets);
    if ordered.is_empty() && targets.is_empty() {
        return false;
    }
    let mut survey = Survey::of(scene, team);
    let mut changed_objects = Vec::new();
    for (id, object) in ordered.into_iter().filter_map(|id| Some((id, world.object(id)?))) {
        let before = object
            .site
            .as_ref()
            .map_or_else(|| object.mark_of(team).and_then(|mark| mark.waiting), |site| site.waiting);
        changed_objects
            .extend(Some(survey.object_waits(id, object)).filter(|now| *now != before).map(|now| (id, now)));
    }
    let verdicts = targets.iter().map(|target| {
        let is_met = world.index.owned(team, target.goods, &world.rules) >= i64::from(target.count);
        if is_met { None } else { survey.stock_waits(target.goods) }
    });
    let changed_targets: Vec<(usize, Option<Waiting>)> =
        verdicts.enumerate().filter(|&(number, now)| now != targets[number].waiting).collect();

    let world = &mut scene.world;
    changed_objects.iter().for_each(|&(id, waiting)| set_waiting(world, team, id, waiting));
    for &(number, waiting) in &changed_targets {
        let target = &mut world.state.teams[team].targets[number];
        target.waiting = waiting;
        let what = format!("The {} target", spaced(&world.rules.names.goods[target.goods]));
        alert(world, team, &what, waiting, None);
    }
    !(changed_objects.is_empty() && changed_targets.is_empty())
}

pub fn set_waiting(world: &mut World, team: TeamId, id: ObjectId, waiting: Option<Waiting>) {
    let changed = world.edit_object(id, |object| {
        object.site.iter_mut().for_each(|site| site.waiting = waiting);
        object.marks.iter_mut().filter(|mark| mark.team == team).for_each(|mark| mark.waiting = waiting);
        (object.kind, object.at)
    });
    if let Some((kind, at)) = changed {
        let what = format!("The {} at {at}", spaced(&world.rules.kinds[kind].name));
        alert(world, team, &what, waiting, Some(at));
    }
}

/// One alert covers all that waits for the same reason. Waiting one's turn needs none.
fn alert(world: &mut World, team: TeamId, what: &str, waiting: Option<Waiting>, at: Option<Pos>) {
    if let Some(waiting) = waiting.filter(|waiting| !matches!(waiting, Waiting::ForSite(_))) {
        let reason = waiting.describe(&world.rules);
        world.alert(team, reason.clone(), format!("{what} waits: {reason}."), at);
    }
}

/// What a team can reach, do and get, worked out once for a whole review.
struct Survey<'a> {
    scene: &'a Scene,
    team: TeamId,
    /// Some of the members in each region that has any. Only looked up, never iterated.
    members: FxHashMap<u32, Vec<NpcId>>,
    first_members: Vec<NpcId>,
    can_do: Vec<TaskKind>,
    carried: Bits,
    supply: FxHashMap<(u32, GoodsId), Option<Waiting>>,
}

impl<'a> Survey<'a> {
    fn of(scene: &'a Scene, team: TeamId) -> Self {
        let rules = &scene.world.rules;
        let (mut members, mut first_members) = (FxHashMap::<u32, Vec<NpcId>>::default(), Vec::new());
        let (mut roles, mut carried) = (Bits::NONE, Bits::NONE);
        for (id, npc) in scene.world.living().filter(|(_, npc)| npc.team == team) {
            let asked = members.entry(scene.nav.region(npc.at).unwrap_or_default()).or_default();
            asked.extend((asked.len() < MEMBERS_ASKED).then_some(id));
            first_members.extend((first_members.len() < MEMBERS_ASKED).then_some(id));
            npc.roles.iter().for_each(|(role, _)| roles.insert(role.index()));
            npc.pack.iter().for_each(|(item, _)| carried.insert(item.index()));
        }
        let held =
            rules.roles.iter().filter(|(id, _)| roles.contains(id.index())).flat_map(|(_, role)| &role.goals);
        let can_do = held.filter_map(|&goal| rules.goals[goal].target.task()).collect();
        Self { scene, team, members, first_members, can_do, carried, supply: FxHashMap::default() }
    }

    fn needs(&self, task: TaskKind) -> Option<Waiting> {
        (!self.can_do.contains(&task)).then_some(Waiting::NoWorker(task))
    }

    /// A region with members in it from which the area can be reached.
    fn region_reaching(&self, area: Rect) -> Option<u32> {
        Nav::approaches(area)
            .filter_map(|at| self.scene.nav.region(at))
            .find(|region| self.members.contains_key(region))
    }

    fn object_waits(&mut self, id: ObjectId, object: &Object) -> Option<Waiting> {
        let rules = &self.scene.world.rules;
        let Some(region) = self.region_reaching(object.area(rules)) else {
            return Some(Waiting::Unreachable);
        };
        let Some(site) = &object.site else {
            let is_dismantling = object.mark_of(self.team)?.kind == MarkKind::Dismantle;
            return self.needs(if is_dismantling { TaskKind::Dismantle } else { TaskKind::Gather });
        };
        if matches!(site.waiting, Some(Waiting::ForSite(_))) {
            return walls::site_cut_off_by(self.scene, id).map(Waiting::ForSite);
        }
        object
            .missing(rules)
            .find_map(|(goods, _)| self.material_waits(region, goods))
            .or_else(|| self.needs(TaskKind::Build))
    }

    fn material_waits(&mut self, region: u32, goods: GoodsId) -> Option<Waiting> {
        if let Some(&known) = self.supply.get(&(region, goods)) {
            return known;
        }
        let asked = &self.members[&region];
        let verdict = if self.carried.overlaps(&self.scene.world.rules.goods[goods]) {
            None
        } else if self.anyone_knows(asked, goods, Seek::Stored) {
            self.needs(TaskKind::Haul)
        } else if self.anyone_knows(asked, goods, Seek::Growing) {
            self.needs(TaskKind::Gather)
        } else {
            Some(Waiting::NoSource(goods))
        };
        *self.supply.entry((region, goods)).or_insert(verdict)
    }

    fn anyone_knows(&self, asked: &[NpcId], goods: GoodsId, seek: fn(crate::rules::ItemId) -> Seek) -> bool {
        let items = || self.scene.world.rules.items_of(goods);
        asked.iter().any(|&id| items().any(|item| self.scene.view(id).knows_any(seek(item), |_| true)))
    }

    /// A target waits only if every way to meet it does; it gives the first way's reason.
    fn stock_waits(&self, goods: GoodsId) -> Option<Waiting> {
        let (rules, asked) = (&self.scene.world.rules, &self.first_members);
        let gathering = self.anyone_knows(asked, goods, Seek::Growing).then(|| self.needs(TaskKind::Gather));
        let crafting = recipes_for(goods, rules).map(|(id, ..)| {
            let recipe = &rules.recipes[id];
            if let TargetSpec::Object { kind, .. } = rules.actions[recipe.action].target
                && !asked.iter().any(|&id| self.scene.view(id).knows_any(Seek::Kind(kind), |_| true))
            {
                return Some(Waiting::NoWorkplace(kind));
            }
            let is_known = |material| {
                self.anyone_knows(asked, material, Seek::Stored)
                    || self.anyone_knows(asked, material, Seek::Growing)
                    || self.carried.overlaps(&rules.goods[material])
                    || recipes_for(material, rules).next().is_some()
            };
            let unknown = recipe.materials.iter().find(|&&(material, _)| !is_known(material));
            self.needs(TaskKind::Craft).or(unknown.map(|&(material, _)| Waiting::NoSource(material)))
        });
        let ways: Vec<Option<Waiting>> = gathering.into_iter().chain(crafting).collect();
        if ways.contains(&None) {
            None
        } else {
            ways.first().copied().unwrap_or(Some(Waiting::NoSource(goods)))
        }
    }
}

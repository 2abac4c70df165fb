//! Crafting: using a recipe, for a site or a stock target. The planner finds the materials.

use smallvec::SmallVec;

use super::destinations::for_stock;
use super::survey::{Question, Survey, unless_any_is_clear};
use super::trips::Trip;
use super::{Claims, Job, Subject};
use crate::beliefs::{NpcView, ObjectQuery, Reason, Search};
use crate::rules::{Access, GoalId, GoodsId, ItemId, KindId, RecipeId, Rules, TargetSpec, TaskKind};
use crate::world::{
    Binding, Claimed, Demand, Facility, NpcId, Object, Sighting, Spot, StockTarget, Target, TargetCandidate,
    Waiting,
};

pub struct Craft;

/// The workstation of each kind that one search has found. Many recipes share a kind.
type Benches = SmallVec<[(KindId, Option<Spot>); 4]>;

impl Job for Craft {
    fn subject(&self) -> Subject {
        Subject::Goods
    }

    fn verb(&self) -> Option<&'static str> {
        Some("make")
    }

    fn candidates(&self, search: &mut Search) {
        let (view, benches) = (search.view, &mut Benches::new());
        view.wanted_by_sites().for_each(|goods| search.craft_for_sites(goods, benches));
        view.stock_targets().iter().for_each(|target| search.craft_for_stock(target, benches));
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        let item = candidate.item.ok_or(Reason::KnowsNone)?;
        match candidate.demand {
            Demand::Stock(goods) if view.shortfall(goods) == 0 => return Err(Reason::KnowsNone),
            Demand::Site(goods) if view.site_deficit(goods) == 0 => return Err(Reason::InStores(goods)),
            _ => {}
        }
        // A recipe makes a whole batch, however few are wanted.
        let (binding, mut claims) =
            Trip { item, wanted: candidate.count, more: None }.claim(view, goal, candidate)?;
        claims.push(view.claim(Claimed::Gain(item), candidate.count));
        let recipe = candidate.recipe.filter(|_| matches!(candidate.demand, Demand::Stock(_)));
        let materials = recipe.into_iter().flat_map(|recipe| &view.rules.recipes[recipe].materials);
        claims.extend(materials.filter_map(|&(goods, count)| {
            Some(view.claim(Claimed::UseUp(view.rules.items_of(goods).next()?), count))
        }));
        Ok((binding, claims))
    }

    fn is_done_on_the_spot(&self) -> bool {
        true
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        let mut workstations = rules.recipes.values().map(|recipe| &rules.actions[recipe.action].target);
        object.missing(rules).any(|(goods, _)| !rules.is_grown(goods))
            || (object.site.is_none()
                && workstations
                    .any(|it| matches!(*it, TargetSpec::Object { kind, .. } if kind == object.kind)))
    }

    fn supplies(&self, goods: GoodsId, rules: &Rules) -> bool {
        recipes_for(goods, rules).next().is_some()
    }

    fn supply_waits(&self, survey: &Survey, asked: &[NpcId], goods: GoodsId, depth: u32) -> Option<Waiting> {
        let rules = survey.rules;
        unless_any_is_clear(recipes_for(goods, rules).map(|(id, ..)| recipe_waits(survey, asked, id, depth)))
            .flatten()
    }
}

impl<'a> Search<'_, 'a> {
    /// One candidate for each recipe that makes the goods and has somewhere free to be made.
    fn recipes(&mut self, goods: GoodsId, benches: &mut Benches) -> SmallVec<[(TargetCandidate, ItemId); 2]> {
        let (rules, goal) = (self.view.rules, &self.view.rules.goals[self.goal]);
        let candidate = |(id, item, count): (RecipeId, ItemId, u32)| {
            let recipe = &rules.recipes[id];
            let target = match rules.actions[recipe.action].target {
                TargetSpec::Object { kind, .. } => Target::Object(self.free_workstation(kind, benches)?),
                _ => Target::None,
            };
            Some((
                TargetCandidate {
                    target,
                    item: Some(item),
                    count,
                    recipe: Some(id),
                    work: recipe.work,
                    ..TargetCandidate::default()
                },
                item,
            ))
        };
        recipes_for(goods, rules)
            .filter(|&(id, ..)| goal.takes(&rules.recipes[id]))
            .filter_map(candidate)
            .collect()
    }

    fn craft_for_sites(&mut self, goods: GoodsId, benches: &mut Benches) {
        let view = self.view;
        let is_wanted = recipes_for(goods, view.rules).next().is_some() && view.site_deficit(goods) > 0;
        let Some(queue) = is_wanted.then(|| self.queue_for(goods, view.me.at, &[])).flatten() else { return };
        for (candidate, _) in self.recipes(goods, benches) {
            let destination = Some(queue.sites[0].spot);
            self.candidates.push(TargetCandidate {
                destination,
                demand: Demand::Site(goods),
                priority: queue.priority,
                shortfall: 1.0,
                ..candidate
            });
        }
    }

    fn craft_for_stock(&mut self, target: &StockTarget, benches: &mut Benches) {
        let shortfall = self.view.shortfall(target.goods);
        if shortfall == 0 {
            return;
        }
        for (candidate, item) in self.recipes(target.goods, benches) {
            let candidate = for_stock(candidate, target, shortfall);
            if let Some(goods) = self.material_kept_for_sites(&candidate) {
                self.reject(candidate.target, Reason::NeededForSite(goods));
                continue;
            }
            let destination = self.home_for(item, candidate.target.at().unwrap_or(self.view.me.at));
            self.candidates.push(TargetCandidate { destination, ..candidate });
        }
    }

    /// A material of the recipe that is in store but reserved for sites, and cannot be harvested instead.
    fn material_kept_for_sites(&self, work: &TargetCandidate) -> Option<GoodsId> {
        let view = self.view;
        let grows = |goods| {
            view.rules.items_of(goods).any(|item| view.knows_any(ObjectQuery::Growing(item), |_| true))
        };
        let mut materials = view.rules.recipes[work.recipe?].materials.iter().copied();
        let is_kept = |&(goods, count): &(GoodsId, u32)| {
            view.stock(goods) > 0 && view.is_kept_for_sites(goods, count, work) && !grows(goods)
        };
        materials.find(is_kept).map(|(goods, _)| goods)
    }

    fn free_workstation(&mut self, kind: KindId, benches: &mut Benches) -> Option<Spot> {
        let known = benches.iter().find(|&&(of, _)| of == kind).map(|&(_, found)| found);
        known.unwrap_or_else(|| {
            let found = self.workstation(kind);
            benches.push((kind, found));
            found
        })
    }

    /// The nearest workstation of a kind that no one is working at.
    pub fn workstation(&mut self, kind: KindId) -> Option<Spot> {
        let view = self.view;
        let usual = self.needs.replace(Facility::Bench);
        let mut found = self.find(ObjectQuery::Kind(kind), view.me.at, 1, |known| {
            view.may_use(Access::Use, known)?;
            view.unclaimed(Claimed::Work(known.spot.object)).map(|()| known.spot)
        });
        self.needs = usual;
        found.pop()
    }
}

/// The recipes that add to a stock, each with what it makes. One that uses the same goods up would
/// only go round in circles.
pub fn recipes_for(goods: GoodsId, rules: &Rules) -> impl Iterator<Item = (RecipeId, ItemId, u32)> {
    rules.recipes.iter().filter_map(move |(id, recipe)| {
        let &(item, count) = recipe.makes.iter().find(|&&(item, _)| rules.covers(goods, item))?;
        let uses_them =
            recipe.materials.iter().any(|&(material, _)| rules.goods[material].overlaps(&rules.goods[goods]));
        (!uses_them).then_some((id, item, count))
    })
}

fn recipe_waits(survey: &Survey, asked: &[NpcId], id: RecipeId, depth: u32) -> Option<Waiting> {
    let recipe = &survey.rules.recipes[id];
    if let Some(Some(lock)) =
        unless_any_is_clear(asked.iter().map(|&worker| survey.hazards.lock_on(id, worker)))
    {
        return Some(lock);
    }
    if let TargetSpec::Object { kind, .. } = survey.rules.actions[recipe.action].target
        && !asked.iter().any(|&id| survey.view(id).knows_any(ObjectQuery::Kind(kind), |_| true))
    {
        return Some(Waiting::NoWorkplace(kind));
    }
    if let TargetSpec::Npc { query, .. } = &survey.rules.actions[recipe.action].target {
        let is_ready = |seen: &Sighting| seen.team == survey.team && query.matches(&seen.tags);
        if !asked.iter().any(|&id| survey.view(id).me.knowledge.people.iter().any(is_ready)) {
            return Some(Waiting::NoOneToWorkWith(id));
        }
    }
    // Whoever uses a recipe fetches or harvests its materials, with no other job needed.
    let can_fetch = |goods| {
        survey.is_in_hand(goods)
            || survey.anyone_knows(asked, goods, ObjectQuery::Stored)
            || !survey.is_out_of_season(goods) && survey.anyone_knows(asked, goods, ObjectQuery::Growing)
    };
    let mut lacking = recipe.materials.iter().filter(|&&(goods, _)| depth > 0 && !can_fetch(goods));
    let can_use = || {
        survey
            .rules
            .roles
            .iter()
            .filter(|(_, role)| role.goals.iter().any(|&goal| survey.rules.goals[goal].takes(recipe)))
            .map(|(id, _)| id)
    };
    let lacking_job =
        can_use().next().filter(|_| can_use().all(|role| !survey.anyone(Question::Works(role))));
    let lacking_knower = || {
        survey.rules.discovery_for(id)?;
        can_use().next().filter(|_| can_use().all(|role| !survey.anyone(Question::Knows(role, id))))
    };
    lacking_job
        .map(Waiting::NoJob)
        .or_else(|| lacking_knower().map(|role| Waiting::NoKnower(id, role)))
        .or_else(|| survey.needs_to_carry(TaskKind::Craft, &recipe.materials))
        .or_else(|| lacking.find_map(|&(goods, _)| survey.getting_waits(asked, goods, depth - 1)))
}

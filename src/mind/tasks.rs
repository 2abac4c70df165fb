//! Reading the task board: what is wanted, less what is claimed, matched with what this NPC knows.

use smallvec::SmallVec;

use super::destinations::WORTH_THE_WALK;
use super::search::Search;
use super::view::KnownObject;
use super::{NpcView, ObjectQuery, Reason};
use crate::base::STRAIGHT;
use crate::rules::{GoalId, GoodsId, ItemId, RecipeId, Rules, TargetSpec, TaskKind};
use crate::world::{Claimed, Demand, IndexKey, Priority, Spot, StockTarget, Target, TargetCandidate};

/// As far as anything just seen can be.
pub(super) const CLOSE_BY: u32 = 16 * STRAIGHT;

impl<'a> Search<'_, 'a> {
    pub(super) fn tasks(&mut self, task: TaskKind) {
        let view = self.view;
        match task {
            TaskKind::Haul => view.wanted_by_sites().for_each(|goods| self.haul(goods)),
            TaskKind::Gather => {
                view.wanted_by_sites().for_each(|goods| self.gather_for_sites(goods));
                view.stock_targets().iter().for_each(|target| self.gather_for_stock(target));
                Priority::all().for_each(|priority| self.gather_marked(priority));
            }
            TaskKind::Build => self.labour(IndexKey::Buildable),
            TaskKind::Dismantle => self.labour(IndexKey::ToDismantle),
            TaskKind::Craft => {
                view.wanted_by_sites().for_each(|goods| self.craft_for_sites(goods));
                view.stock_targets().iter().for_each(|target| self.craft_for_stock(target));
            }
            TaskKind::Tidy => self.tidy(),
            TaskKind::Unload => view.me.pack.iter().for_each(|(item, _)| self.unload(item)),
        }
    }

    fn has_room(&mut self, item: ItemId) -> bool {
        let has_room = self.view.room_for(item) > 0;
        if !has_room {
            self.reject(Target::None, Reason::PackFull);
        }
        has_room
    }

    fn haul(&mut self, goods: GoodsId) {
        let view = self.view;
        let Some(queue) = self.queue_for(goods, view.me.at, &[]) else { return };
        if let Some((item, _)) = view.me.pack.matching(goods, view.rules).next() {
            return self.candidates.extend(
                queue.sites.iter().map(|&site| view.site_candidate(site, goods, item, queue.priority)),
            );
        }
        let mut sources: SmallVec<[(ItemId, KnownObject); 4]> = SmallVec::new();
        for item in view.rules.items_of(goods) {
            let found = self.sources(ObjectQuery::Stored(item), item, view.me.at, 2);
            if !found.is_empty() && self.has_room(item) {
                sources.extend(found.into_iter().map(|(store, _)| (item, store)));
            }
        }
        for &site in &queue.sites {
            let trip = |(_, store): &&(ItemId, KnownObject)| {
                store.spot.area.distance(view.me.at) + site.spot.area.distance(store.spot.area.at)
            };
            match sources.iter().min_by_key(trip) {
                Some(&(item, store)) => self.candidates.push(TargetCandidate {
                    source: Some(store.spot),
                    ..view.site_candidate(site, goods, item, queue.priority)
                }),
                None if self.rejected.is_empty() => {
                    self.reject(Target::Object(site.spot), Reason::NoSource(goods))
                }
                None => {}
            }
        }
    }

    fn gather_for_sites(&mut self, goods: GoodsId) {
        let view = self.view;
        let Some(queue) = self.queue_for(goods, view.me.at, &[]) else { return };
        if view.me.pack.count_of(goods, view.rules) > 0
            || view.harvest_allowance(self.goal, goods, queue.sites[0].spot) == 0
        {
            return self.reject(Target::None, Reason::InStores(goods));
        }
        self.harvests(goods, |_, source, item| {
            let site = queue.sites.iter().min_by_key(|site| site.spot.area.distance(source.spot.area.at))?;
            let to_site = view.site_candidate(*site, goods, item, queue.priority);
            let harvest = view.source_candidate(source, item, to_site.count.min(view.room_for(item)));
            Some(TargetCandidate {
                target: harvest.target,
                source: harvest.source,
                work: harvest.work,
                staleness: harvest.staleness,
                ..to_site
            })
        });
    }

    fn gather_for_stock(&mut self, target: &StockTarget) {
        let view = self.view;
        let shortfall = view.shortfall(target.goods);
        if shortfall > 0 {
            // The nearest few sources are close together, so one home serves for all of an item's.
            let mut home = None;
            self.harvests(target.goods, |search, source, item| {
                let found = home
                    .filter(|&(of, _)| of == item)
                    .unwrap_or_else(|| (item, search.home_for(item, source.spot.area.at)));
                home = Some(found);
                let candidate = view.source_candidate(source, item, shortfall.min(view.room_for(item)));
                Some(TargetCandidate { destination: found.1, ..for_stock(candidate, target, shortfall) })
            });
        }
    }

    /// Makes a candidate of each of the nearest things that `goods` can be harvested from.
    fn harvests(
        &mut self,
        goods: GoodsId,
        mut candidate: impl FnMut(&mut Self, KnownObject<'a>, ItemId) -> Option<TargetCandidate>,
    ) {
        let view = self.view;
        let mut grown =
            view.rules.items_of(goods).filter(|&item| view.rules.items[item].grown_by != 0).peekable();
        let mut is_lacking = grown.peek().is_some();
        let within = if view.me.knowledge.knows_none_far(goods, view.now) {
            self.within.min(CLOSE_BY)
        } else {
            self.within
        };
        for item in grown {
            let usual = std::mem::replace(&mut self.within, within);
            let sources = self.sources(ObjectQuery::Growing(item), item, view.me.at, self.wanted);
            self.within = usual;
            for (source, _) in sources {
                is_lacking = false;
                if self.has_room(item) {
                    let candidate = candidate(self, source, item);
                    self.candidates.extend(candidate);
                }
            }
        }
        if is_lacking {
            self.reject(Target::None, Reason::NoSource(goods));
        }
    }

    fn gather_marked(&mut self, priority: Priority) {
        let view = self.view;
        let marked =
            self.find(ObjectQuery::Board(IndexKey::ToHarvest(priority)), view.me.at, self.wanted, |known| {
                let item = view.rules.kinds[known.spot.kind].harvest.ok_or(Reason::KnowsNone)?.item;
                Ok((known, item, view.available(known, item)?))
            });
        for (known, item, available) in marked {
            if self.has_room(item) {
                let candidate = view.source_candidate(known, item, available.min(view.room_for(item)));
                let destination = self.home_for(item, known.spot.area.at);
                self.candidates.push(TargetCandidate {
                    destination,
                    demand: Demand::Mark,
                    priority,
                    shortfall: 1.0,
                    ..candidate
                });
            }
        }
    }

    /// Building or taking down: one pair of hands at a time.
    fn labour(&mut self, shelf: fn(Priority) -> IndexKey) {
        let view = self.view;
        let shift = view.rules.goals[self.goal].pacing.most.unwrap_or(u32::MAX);
        for priority in Priority::all() {
            let found = self.find(ObjectQuery::Board(shelf(priority)), view.me.at, self.wanted, |known| {
                view.unclaimed(Claimed::Work(known.spot.object))?;
                let object = known.on_board.ok_or(Reason::KnowsNone)?;
                let work = if object.site.is_some() {
                    object.work_open(view.rules)
                } else {
                    object.total_work(view.rules) / 2
                };
                let work = work.min(shift);
                Ok(TargetCandidate {
                    target: Target::Object(known.spot),
                    priority,
                    work,
                    shortfall: 1.0,
                    ..TargetCandidate::default()
                })
            });
            self.candidates.extend(found);
        }
    }

    /// One lead for each recipe that makes the goods and has somewhere free to be made.
    fn recipes(&mut self, goods: GoodsId) -> SmallVec<[(TargetCandidate, ItemId); 2]> {
        let (rules, goal) = (self.view.rules, &self.view.rules.goals[self.goal]);
        let candidate = |(id, item, count): (RecipeId, ItemId, u32)| {
            let recipe = &rules.recipes[id];
            let target = match rules.actions[recipe.action].target {
                TargetSpec::Object { kind, .. } => Target::Object(self.workstation(kind)?),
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

    fn craft_for_sites(&mut self, goods: GoodsId) {
        let view = self.view;
        let is_wanted = recipes_for(goods, view.rules).next().is_some() && view.site_deficit(goods) > 0;
        let Some(queue) = is_wanted.then(|| self.queue_for(goods, view.me.at, &[])).flatten() else { return };
        for (candidate, _) in self.recipes(goods) {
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

    fn craft_for_stock(&mut self, target: &StockTarget) {
        let shortfall = self.view.shortfall(target.goods);
        if shortfall == 0 {
            return;
        }
        for (candidate, item) in self.recipes(target.goods) {
            let destination = self.home_for(item, candidate.target.at().unwrap_or(self.view.me.at));
            self.candidates.push(for_stock(TargetCandidate { destination, ..candidate }, target, shortfall));
        }
    }

    pub(super) fn workstation(&mut self, kind: crate::rules::KindId) -> Option<Spot> {
        let view = self.view;
        self.find(ObjectQuery::Kind(kind), view.me.at, 1, |known| {
            view.unclaimed(Claimed::Work(known.spot.object)).map(|()| known.spot)
        })
        .pop()
    }

    fn tidy(&mut self) {
        let (view, stores) = (self.view, Search::new(self.view, self.goal));
        // Piles are many and kinds of item few, so ask once for each whether it has any home at all.
        let homeless =
            |item| stores.store_for(item, view.me.at, &[], stores.within.saturating_mul(2)).is_none();
        let mut asked: SmallVec<[(ItemId, bool); 8]> = SmallVec::new();
        let found = self.find(ObjectQuery::Board(IndexKey::Untidy), view.me.at, self.wanted, |pile| {
            let mut verdict = Err(Reason::KnowsNone);
            for (item, _) in pile.on_board.into_iter().flat_map(|object| object.misplaced(view.rules)) {
                if asked.iter().all(|&(other, _)| other != item) {
                    asked.push((item, homeless(item)));
                }
                verdict = verdict.or_else(|_| {
                    let count = view.available(pile, item)?.min(view.room_for(item));
                    let store = || stores.store_for(item, pile.spot.area.at, &[pile.spot], stores.within);
                    let store = asked.contains(&(item, false)).then(store).flatten().ok_or(Reason::NoRoom)?;
                    let candidate = TargetCandidate {
                        destination: Some(store.spot),
                        ..view.source_candidate(pile, item, count)
                    };
                    if count > 0 { Ok(candidate) } else { Err(Reason::PackFull) }
                });
            }
            verdict
        });
        self.candidates.extend(found);
    }

    /// Leftovers go to a site that wants them, or to a store. With neither, they stay in the pack
    /// unless they are in the way of work.
    fn unload(&mut self, item: ItemId) {
        let (view, me) = (self.view, self.view.me);
        let count = me.pack.count(item).saturating_sub(view.rules.items[item].keep);
        if count == 0 {
            return;
        }
        for goods in view.wanted_by_sites().filter(|&goods| view.rules.covers(goods, item)) {
            if let Some(queue) = self.queue_for(goods, me.at, &[]) {
                return self.candidates.push(view.site_candidate(
                    queue.sites[0],
                    goods,
                    item,
                    queue.priority,
                ));
            }
        }
        let destination =
            self.home_for(item, me.at).filter(|home| view.rules.kinds[home.kind].is_container());
        let bulkiest = view
            .rules
            .items
            .values()
            .map(|item| item.size)
            .filter(|&size| size <= me.capacity)
            .max()
            .unwrap_or(1);
        if destination.is_some() || me.room(view.rules) < bulkiest.max(me.capacity.div_ceil(2)) {
            let target = destination.map_or(Target::None, Target::Object);
            self.candidates.push(TargetCandidate {
                target,
                destination,
                item: Some(item),
                count,
                ..TargetCandidate::default()
            });
        } else {
            self.reject(Target::Pack, Reason::NoRoom);
        }
    }
}

fn for_stock(candidate: TargetCandidate, target: &StockTarget, shortfall: u32) -> TargetCandidate {
    TargetCandidate {
        demand: Demand::Stock(target.goods),
        priority: target.priority,
        shortfall: shortfall as f32 / target.count as f32,
        ..candidate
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

impl NpcView<'_> {
    pub(super) fn room_for(&self, item: ItemId) -> u32 {
        self.me.room(self.rules) / self.rules.items[item].size
    }

    /// How many may be harvested for sites. They are supplied from what the team has before anything
    /// is cut down for them, unless none of that can be had.
    pub(super) fn harvest_allowance(&self, goal: GoalId, goods: GoodsId, site: Spot) -> u32 {
        let mut stores =
            Search { within: site.area.distance(self.me.at) + 2 * WORTH_THE_WALK, ..Search::new(self, goal) };
        let is_stored = |item| !stores.sources(ObjectQuery::Stored(item), item, self.me.at, 1).is_empty();
        if self.rules.items_of(goods).any(is_stored) { self.site_deficit(goods) } else { u32::MAX }
    }

    fn site_candidate(
        &self,
        site: KnownObject,
        goods: GoodsId,
        item: ItemId,
        priority: Priority,
    ) -> TargetCandidate {
        TargetCandidate {
            target: Target::Object(site.spot),
            destination: Some(site.spot),
            item: Some(item),
            count: self.open_room(site, item).unwrap_or(0),
            demand: Demand::Site(goods),
            priority,
            shortfall: 1.0,
            ..TargetCandidate::default()
        }
    }
}

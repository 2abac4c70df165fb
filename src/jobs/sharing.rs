//! Sharing scarce materials out: what a site is waiting for is not used up for a stock target.

use crate::base::Nearest;
use crate::beliefs::{KnownObject, NpcView, ObjectQuery};
use crate::rules::{GoodsId, TaskKind};
use crate::world::{Demand, Posting, Priority, Stage, TargetCandidate, Topic, Waiting};

impl NpcView<'_> {
    /// Whether taking `count` from the stores for this work would leave a site short that matters as much.
    pub fn is_kept_for_sites(&self, goods: GoodsId, count: u32, work: &TargetCandidate) -> bool {
        if !matches!(work.demand, Demand::Stock(_)) {
            return false;
        }
        let needs = self.wanted_by_sites().map(|wanted| (wanted, self.needed_for(wanted, goods)));
        let pressing =
            needs.filter(|&(wanted, needed)| needed > 0 && self.has_ready_site(wanted, work.priority));
        let kept: i64 = pressing.map(|(_, needed)| needed).sum();
        kept > 0 && self.stock(goods) - self.being_used_up(goods) - i64::from(count) < kept
    }

    /// How many of a `material` it takes to give the sites all of one thing that they lack. It may be that very
    /// thing, or go into it, as logs go into planks.
    fn needed_for(&self, wanted: GoodsId, material: GoodsId) -> i64 {
        let rules = self.rules;
        let overlaps = |goods: GoodsId| rules.goods[goods].overlaps(&rules.goods[material]);
        if overlaps(wanted) {
            return self.lacked_by_sites(wanted);
        }
        let used = super::recipes_for(wanted, rules).find_map(|(recipe, _, made)| {
            let &(_, each) = rules.recipes[recipe].materials.iter().find(|&&(goods, _)| overlaps(goods))?;
            Some(i64::from(self.site_deficit(wanted).div_ceil(made)) * i64::from(each))
        });
        used.unwrap_or(0)
    }

    /// A site that no one can finish holds nothing back.
    fn has_ready_site(&self, goods: GoodsId, least: Priority) -> bool {
        let is_ready = |known: KnownObject| {
            let site = known.on_board.and_then(|object| object.site.as_ref());
            site.is_some_and(|site| matches!(site.waiting, None | Some(Waiting::ForSite(_))))
        };
        Priority::all().filter(|&priority| priority <= least).any(|priority| {
            [Stage::Begun, Stage::Fresh].into_iter().any(|stage| {
                let posting =
                    Posting { task: TaskKind::Haul, topic: Topic::Material(goods, stage), priority };
                let mut nearest = Nearest::new(self.me.at, 1, u32::MAX);
                self.search(ObjectQuery::Posted(posting), None, &mut nearest, |site| {
                    is_ready(site).then_some(()).into()
                });
                nearest.found().next().is_some()
            })
        })
    }
}

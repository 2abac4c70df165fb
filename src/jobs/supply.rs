//! Supplying: any goal that says what it brings in, as hunting brings meat. The goal has its own target and steps, and
//! the job only ties it to a stock target or a site.

use super::destinations::for_stock;
use super::survey::Question;
use super::{Claims, Job, Subject, Survey};
use crate::beliefs::{NpcView, Reason, Search};
use crate::rules::{Goal, GoalId, GoodsId, ItemId, Rules, TaskKind};
use crate::world::{Binding, Claimed, Demand, NpcId, Object, Target, TargetCandidate, Waiting};

pub struct Supply;

impl Job for Supply {
    fn subject(&self) -> Subject {
        Subject::Load
    }

    fn verb(&self) -> Option<&'static str> {
        Some("get")
    }

    /// Attaches a demand to the targets that the goal has found already, or rejects them all if nothing is wanted.
    fn candidates(&self, search: &mut Search) {
        let Some(TargetCandidate { demand, priority, shortfall, .. }) = demand(search.view, search.goal)
        else {
            search.candidates.clear();
            return search.reject(Target::None, Reason::NotWanted);
        };
        for candidate in &mut search.candidates {
            *candidate = TargetCandidate { demand, priority, shortfall, ..*candidate };
        }
    }

    fn claim(
        &self,
        view: &NpcView,
        goal: GoalId,
        candidate: &TargetCandidate,
    ) -> Result<(Binding, Claims), Reason> {
        if candidate.demand != Demand::None && demand(view, goal).is_none() {
            return Err(Reason::NotWanted);
        }
        let gains = view.rules.goals[goal]
            .supplies
            .iter()
            .map(|&(item, count)| view.claim(Claimed::Gain(item), count));
        Ok((Binding::default(), gains.collect()))
    }

    fn concerns(&self, object: &Object, rules: &Rules) -> bool {
        object.missing(rules).any(|(goods, _)| self.supplies(goods, rules))
    }

    fn supplies(&self, goods: GoodsId, rules: &Rules) -> bool {
        rules.goals.values().any(|goal| supplied(goal, goods, rules).is_some())
    }

    fn supply_waits(&self, survey: &Survey, _: &[NpcId], goods: GoodsId, _: u32) -> Option<Waiting> {
        let rules = survey.rules;
        let supplies = |&goal: &GoalId| supplied(&rules.goals[goal], goods, rules).is_some();
        let mut roles = rules
            .roles
            .iter()
            .filter(|(_, role)| role.goals.iter().any(supplies))
            .map(|(id, _)| id)
            .peekable();
        let lack = roles.peek().map_or(Waiting::NoWorker(TaskKind::Supply), |&role| Waiting::NoJob(role));
        let is_done =
            rules.offers.iter().any(supplies) || roles.any(|role| survey.anyone(Question::Works(role)));
        (!is_done).then_some(lack)
    }
}

/// The first of these goods that a goal brings in, and how many.
pub fn supplied(goal: &Goal, goods: GoodsId, rules: &Rules) -> Option<(ItemId, u32)> {
    goal.supplies.iter().copied().find(|&(item, _)| rules.covers(goods, item))
}

/// Who wants what a goal brings in, and how much. Sites come before stock targets.
fn demand(view: &NpcView, goal: GoalId) -> Option<TargetCandidate> {
    let is_supplied = |goods| supplied(&view.rules.goals[goal], goods, view.rules).is_some();
    let of_sites = view.wanted_by_sites().filter(|&goods| is_supplied(goods) && view.site_deficit(goods) > 0);
    let of_sites = of_sites.map(|goods| TargetCandidate {
        demand: Demand::Site(goods),
        shortfall: 1.0,
        ..TargetCandidate::default()
    });
    let targets = view
        .stock_targets()
        .iter()
        .filter(|target| is_supplied(target.goods) && view.shortfall(target.goods) > 0);
    let of_stock =
        targets.map(|target| for_stock(TargetCandidate::default(), target, view.shortfall(target.goods)));
    of_sites.chain(of_stock).min_by_key(|wanted| wanted.priority)
}

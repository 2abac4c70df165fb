//! Steps that move, make or use up items.

use super::{Actor, MOST_DETOURS, Pause, Progress};
use crate::base::{Id, IdSet};
use crate::beliefs::NpcView;
use crate::rules::{ActionId, ActionKind, GoodsId, ItemId, Moment, TargetSpec, Who};
use crate::systems::senses;
use crate::world::{
    Cause, Claimed, Demand, Event, Failure, Harvested, Holder, Inventory, Party, Reach, Stop, Target,
};

impl Actor<'_> {
    /// Takes or harvests at each source in turn. A source that disappoints is passed over; the step
    /// fails only if they all do.
    pub(super) fn collect(&mut self, goods: Option<GoodsId>) -> Progress {
        if self.binding()?.sources.is_empty() {
            // A trip with somewhere to deliver and nowhere to collect is served from the pack.
            let is_in_pack = !self.binding()?.destinations.is_empty();
            match self.binding()?.target {
                Target::Pack => return Ok(()),
                _ if is_in_pack => return Ok(()),
                Target::Object(spot) => self.collect_from_target(spot, goods)?,
                _ => return Err(Failure::NoTarget.into()),
            }
        }
        let item = self.binding()?.item.ok_or(Failure::NoTarget)?;
        let mut last_failure = Failure::Empty;
        while let Some(&stop) = self.binding()?.sources.first() {
            match self.collect_at(stop, item) {
                Ok(count) => self.binding()?.sources[0].count -= count,
                Err(Pause::Failed(failure)) if failure != Failure::Dangerous => {
                    last_failure = failure;
                    self.pass_over(stop, item, failure)?;
                }
                Err(pause) => return Err(pause),
            }
            if self.binding()?.sources[0].count == 0 {
                self.binding()?.sources.remove(0);
                // Its own doing is news too, and the place may be out of sight by its next look.
                senses::look(self.scene, self.id);
            }
        }
        if self.binding()?.count > 0 { Ok(()) } else { Err(last_failure.into()) }
    }

    /// Gives up on the first source. No one walks home from a wood because one tree is gone, so
    /// another close by takes its place, unless the player chose this very one.
    fn pass_over(&mut self, lost: Stop, item: ItemId, failure: Failure) -> Progress {
        let (view, Some(activity)) = (self.scene.view(self.id), &self.npc().activity) else {
            return Err(Pause::Ended);
        };
        let is_free = matches!(failure, Failure::Gone | Failure::Empty)
            && activity.aim.demand != Demand::Mark
            && !view.me.steered;
        let may_look = is_free && activity.detours < MOST_DETOURS;
        let round = activity.binding().map_or(&[][..], |binding| &binding.sources);
        let other = may_look
            .then(|| crate::jobs::substitute(&view, activity.goal, lost, item, round))
            .flatten()
            .unwrap_or(Stop { count: 0, ..lost });
        let claim = view.claim(Claimed::Take(other.spot.object, item), other.count);
        let world = &mut self.scene.world;
        world.settle(self.id, Claimed::Take(lost.spot.object, item), lost.count);
        world.settle(self.id, Claimed::Gain(item), lost.count - other.count);
        world.grant((other.count > 0).then_some(claim).as_slice()).map_err(|_| Failure::Unavailable)?;
        self.activity()?.detours += 1;
        let binding = self.binding()?;
        (binding.sources[0], binding.count) = (other, binding.count.saturating_sub(lost.count - other.count));
        Ok(())
    }

    /// For a step whose candidate bound no item: whatever is there, seen on arrival.
    fn collect_from_target(&mut self, spot: crate::world::Spot, goods: Option<GoodsId>) -> Progress {
        self.approach(spot, Reach::Beside(spot.area))?;
        let held = self.scene.world.object(spot.object).into_iter().flat_map(|object| object.holds.iter());
        let item =
            held.map(|(item, _)| item).find(|&item| goods.is_none_or(|goods| self.rules.covers(goods, item)));
        let view = self.scene.view(self.id);
        let item = item
            .filter(|&item| view.recall(spot).is_some_and(|known| view.available(known, item).is_ok()))
            .ok_or(Failure::Empty)?;
        let binding = self.binding()?;
        (binding.item, binding.count) = (Some(item), 1);
        binding.sources.push(Stop { spot, count: 1 });
        Ok(())
    }

    fn collect_at(&mut self, stop: Stop, item: ItemId) -> Progress<u32> {
        let (source, at) = (stop.spot.object, stop.spot.area.at);
        let seems_empty =
            |view: NpcView| view.recall(stop.spot).is_some_and(|known| view.expected(known, item) == 0);
        if self.has_just_looked() && seems_empty(self.scene.view(self.id)) {
            return Err(self.surprised(Failure::Empty));
        }
        self.approach(stop.spot, Reach::Beside(stop.spot.area))?;
        let there = self.scene.world.object(source).map_or(0, |object| object.holds.count(item));
        if there == 0 {
            return Err(self.surprised(Failure::Empty));
        }
        let harvest = self.rules.kinds[stop.spot.kind].harvest;
        match harvest {
            Some(harvest) => self.skilled_work_at_goal(harvest.work)?,
            None => self.work(1)?,
        }
        let count = self.make_room(item, if harvest.is_some() { 1 } else { stop.count.min(there) })?;
        // Settled first, so that a pile that vanishes with its last item does not end this plan.
        self.scene.world.settle(self.id, Claimed::Take(source, item), count);
        self.scene.world.settle(self.id, Claimed::Gain(item), count);
        let (world, npc) = (&mut self.scene.world, self.id);
        if harvest.is_some() {
            world.notice(Moment::Harvested, item, Party::Npc(npc), Some(Party::Object(stop.spot)));
        }
        world.transfer(Holder::Object(source), Holder::Npc(npc), item, count);
        if harvest.is_some() {
            let (team, date) = (world.npc(npc).team, world.now());
            world.state.teams[team].harvests.put(source, Harvested { date, left: there - count });
        }
        world.emit(if harvest.is_some() {
            Event::Harvested { npc, item, count, at }
        } else {
            Event::Took { npc, item, count, at }
        });
        Ok(count)
    }

    /// Puts down as much of any other load as it must, and says how many of `wanted` now fit.
    fn make_room(&mut self, item: ItemId, wanted: u32) -> Progress<u32> {
        let size = self.rules.items[item].size;
        let (needed, npc, rules) =
            (self.items_in_plan() | IdSet::from_iter([item.index()]), self.npc(), self.rules);
        let spare = |(other, held): (ItemId, u32)| match needed.contains(other.index()) {
            true if other == item => (other, 0),
            true => (other, held.saturating_sub(self.most_asked_for(other))),
            false => (other, held),
        };
        let mut others = Vec::from_iter(npc.pack.iter().map(spare));
        // A spear goes after any load, and a coat last of all.
        others.sort_by_key(|&(other, _)| (rules.items[other].is_worn, npc.keeps(other, rules) > 0));
        for (other, held) in others {
            let lacking = (wanted * size).saturating_sub(self.npc().room(self.rules));
            self.drop(other, lacking.div_ceil(self.rules.items[other].size).min(held));
        }
        Some(wanted.min(self.npc().room(self.rules) / size))
            .filter(|&count| count > 0)
            .ok_or(Failure::NoRoom.into())
    }

    /// What the plan steps still to come have bound, or count on being in the pack.
    fn items_in_plan(&self) -> IdSet {
        let Some(activity) = &self.npc().activity else { return IdSet::NONE };
        let (rules, plan) = (self.rules, &activity.plan[activity.plan_step..]);
        let actions = plan.iter().filter_map(|plan_step| plan_step.action);
        let facts = actions.fold(rules.goals[activity.goal].wants.yes, |facts, action| {
            facts | rules.actions[action].operator.preconditions.yes
        });
        let carried = rules.carrying_facts().filter(|(fact, ..)| facts.contains(*fact));
        let bound: IdSet =
            plan.iter().filter_map(|plan_step| plan_step.binding.item).map(ItemId::index).collect();
        carried.fold(bound, |items, (_, goods, _)| items | rules.goods[goods])
    }

    /// How many of an item the plan's actions count on. Where they name no number, it is all that there are.
    fn most_asked_for(&self, item: ItemId) -> u32 {
        let (Some(activity), rules) = (&self.npc().activity, self.rules) else { return u32::MAX };
        let asked = |id: ActionId| {
            let needs = rules.actions[id].operator.preconditions.yes;
            let carried = rules
                .carrying_facts()
                .filter(move |&(fact, goods, _)| needs.contains(fact) && rules.covers(goods, item));
            carried.map(|(.., count)| count)
        };
        let plan = &activity.plan[activity.plan_step..];
        let is_bound = plan.iter().any(|it| it.binding.item == Some(item));
        let sum: u32 = plan.iter().filter_map(|it| it.action).flat_map(asked).sum();
        if sum == 0 || is_bound { u32::MAX } else { sum }
    }

    fn drop(&mut self, item: ItemId, count: u32) {
        let (npc, here, team) = (self.id, self.npc().at, self.npc().team);
        let world = &mut self.scene.world;
        if count > 0
            && let Some(pile) = world.pile_near(here, Some(team))
        {
            let at = world.object(pile).map_or(here, |pile| pile.at);
            world.transfer(Holder::Npc(npc), Holder::Object(pile), item, count);
            world.emit(Event::Put { npc, item, count, at });
        }
    }

    /// The carried item that a step means: the bound one if it suits, or else the first that does.
    fn carried(&mut self, goods: Option<GoodsId>) -> Progress<(ItemId, u32)> {
        let (bound, rules) = (self.binding()?.item, self.rules);
        let suits = |item: ItemId| {
            goods.map_or(bound.is_none_or(|bound| bound == item), |goods| rules.covers(goods, item))
        };
        let suitable = self.npc().pack.iter().filter(|&(item, _)| suits(item));
        Ok(suitable.min_by_key(|&(item, _)| Some(item) != bound).ok_or(Failure::NotCarried)?)
    }

    /// Delivers to each destination in turn. With none, into the target, or onto the ground.
    pub(super) fn put(&mut self, goods: Option<GoodsId>) -> Progress {
        if self.binding()?.destinations.is_empty() {
            let (item, held) = self.carried(goods)?;
            let (is_task, binding) =
                (self.rules.goals[self.activity()?.goal].target.task().is_some(), self.binding()?);
            let count =
                if binding.count > 0 && binding.item == Some(item) { binding.count.min(held) } else { held };
            return match binding.target.spot().filter(|_| !is_task) {
                Some(spot) => self.put_at(Stop { spot, count }, item),
                None => self.work(1).map(|()| self.drop(item, count)),
            };
        }
        let item = self.binding()?.item.ok_or(Failure::NotCarried)?;
        while let Some(&stop) = self.binding()?.destinations.first() {
            if self.npc().pack.count(item) == 0 {
                break;
            }
            self.put_at(stop, item)?;
            self.binding()?.destinations.remove(0);
        }
        Ok(())
    }

    fn put_at(&mut self, stop: Stop, item: ItemId) -> Progress {
        self.approach(stop.spot, Reach::Beside(stop.spot.area))?;
        self.work(1)?;
        let (npc, rules, to, at) = (self.id, self.rules, stop.spot.object, stop.spot.area.at);
        let (offered, team) = (stop.count.min(self.npc().pack.count(item)), self.npc().team);
        let world = &mut self.scene.world;
        let was_claimed =
            world.state.claims.held_by(npc).iter().any(|claim| claim.what == Claimed::Deliver(to, item));
        world.settle(npc, Claimed::Deliver(to, item), stop.count);
        world.settle(npc, Claimed::Spend(item), stop.count);
        let object = world.object(to).ok_or(Failure::Gone)?;
        if object.site.is_none() && !object.is_container(rules) {
            self.drop(item, offered);
            return Ok(());
        }
        let count = offered.min(object.room_for(item, rules));
        if count == 0 {
            return Err(Failure::NoRoom.into());
        }
        let new_work = object.site.is_some().then_some(at);
        world.state.teams[team].new_work.extend(new_work);
        world.transfer(Holder::Npc(npc), Holder::Object(to), item, count);
        world.emit(Event::Put { npc, item, count, at });
        // A delivery that was not on the board may have met a need that others are still carrying for.
        if new_work.is_some() && !was_claimed {
            world.interrupt_claimants(to, |_, what| matches!(what, Claimed::Deliver(..)));
        }
        Ok(())
    }

    pub(super) fn give(&mut self, goods: Option<GoodsId>, count: Option<u32>) -> Progress {
        let to = self.meet()?;
        let (item, held) = self.carried(goods)?;
        let (world, npc) = (&mut self.scene.world, self.id);
        let wanted = world.npc(npc).activity.as_ref().map_or(1, |activity| activity.aim.count.max(1));
        let (count, them) = (held.min(count.unwrap_or(wanted)), world.npc(to));
        // What does not fit in their pack is left at their feet.
        let (fitting, feet) = (
            count.min(them.room(self.rules) / self.rules.items[item].size),
            Holder::Ground(them.at, Some(them.team)),
        );
        world.transfer(Holder::Npc(npc), Holder::Npc(to), item, fitting);
        world.transfer(Holder::Npc(npc), feet, item, count - fitting);
        world.npc_mut(to).wake = world.now();
        world.emit(Event::Gave { npc, to, item, count });
        Ok(())
    }

    /// Consumes one, and then more for as long as none would be wasted.
    pub(super) fn consume(&mut self, goods: Option<GoodsId>, who: Who) -> Progress {
        let eater = if who == Who::Target { self.meet()? } else { self.id };
        let (item, held) = self.carried(goods)?;
        // Someone else may have fed them since they were last seen.
        if who == Who::Target && self.scene.view(eater).is_sated_with(item) {
            return Ok(());
        }
        let definition = &self.rules.items[item];
        self.work(definition.ticks)?;
        let world = &mut self.scene.world;
        world.destroy(Holder::Npc(self.id), &Inventory::from_iter([(item, 1)]), Cause::Consumed);
        definition.effects.iter().for_each(|&(gauge, by)| world.npc_mut(eater).change(gauge, by));
        world.emit(Event::Consumed { npc: eater, item });
        if let Some(memory) = definition.memory {
            world.remember(eater, None, memory);
        }
        world.notice(Moment::Consumed, item, Party::Npc(eater), None);
        let scope = world.scope(Party::Npc(eater), (eater != self.id).then_some(Party::Npc(self.id)));
        self.scene.apply_effects(&definition.then, &scope);
        if held > 1 && self.scene.view(eater).helpings(item) > 0 { Err(Pause::Busy) } else { Ok(()) }
    }

    pub(super) fn craft(&mut self) -> Progress {
        let (rules, npc) = (self.rules, self.id);
        let activity = self.activity()?;
        let done = activity.step as u32 + 1;
        let Some(ActionKind::Recipe(id, times)) =
            activity.plan[activity.plan_step].action.map(|action| rules.actions[action].kind)
        else {
            return Err(Failure::NoTarget.into());
        };
        let recipe = &rules.recipes[id];
        let materials = self.npc().pack.select(&recipe.materials, rules).ok_or(Failure::NotCarried)?;
        self.go_to_target()?;
        // Someone else may have been there since it was last seen.
        if let (TargetSpec::Npc { query, .. }, Some(other)) =
            (&rules.actions[recipe.action].target, self.binding()?.target.npc())
            && !query.matches(&self.scene.world.npc(other).tags)
        {
            return Err(self.surprised(Failure::Unavailable));
        }
        let skill = recipe.skill.or(self.goal_skill()?);
        self.skilled_work(recipe.work, skill)?;
        let (workstation, here, team) = (self.binding()?.target.spot(), self.npc().at, self.npc().team);
        let at = workstation.map_or(here, |spot| spot.area.at);
        if let Some(spot) = workstation.filter(|_| done == times) {
            self.scene.world.settle(npc, Claimed::Work(spot.object), 1);
        }
        self.scene.world.destroy(Holder::Npc(npc), &materials, Cause::Crafted);
        materials.iter().for_each(|(item, count)| self.scene.world.settle(npc, Claimed::UseUp(item), count));
        let target = Party::aimed_at(self.binding()?.target);
        for &(item, count) in &recipe.makes {
            let fitting = self.make_room(item, count).unwrap_or(0);
            let world = &mut self.scene.world;
            world.create(Holder::Npc(npc), item, fitting, Cause::Crafted);
            world.create(Holder::Ground(here, Some(team)), item, count - fitting, Cause::Crafted);
            world.settle(npc, Claimed::Gain(item), count);
            world.emit(Event::Crafted { npc, item, count, at });
            world.notice(Moment::Crafted, item, Party::Npc(npc), target);
        }
        self.scene.apply_effects(&recipe.then, &self.scene.world.scope(Party::Npc(npc), target));
        Ok(())
    }
}

//! Work that goes faster with skill, tools and good spirits, and that teaches whoever does it.

use super::{Actor, Pause, Progress};
use crate::rules::{GaugeId, GoodsId};
use crate::world::{Cause, Failure, Holder, Inventory};

impl Actor<'_> {
    pub(super) fn goal_skill(&mut self) -> Progress<Option<GaugeId>> {
        Ok(self.rules.goals[self.activity()?.goal].skill)
    }

    /// Trains a skill, more slowly the higher it is, and returns its level before that. It is 0 for someone who
    /// lacks it.
    pub(super) fn practise(&mut self, skill: Option<GaugeId>, ticks: u32) -> f32 {
        let Some((skill, level)) = skill.and_then(|skill| Some((skill, self.npc().level(skill)?.value)))
        else {
            return 0.0;
        };
        let gain = self.rules.gauges[skill].stat.practice * ticks as f32 * (1.0 - level / 100.0);
        self.scene.world.npc_mut(self.id).change(skill, gain);
        level
    }

    /// Spends this tick, and says how many ticks' worth that did. A master does twice as much.
    pub(super) fn exert(&mut self, skill: Option<GaugeId>) -> Progress<u32> {
        /// No condition can make work last for ever.
        const SLOWEST: f32 = 0.1;
        self.spend_tick()?;
        let pace = (1.0 + self.practise(skill, 1) / 100.0) * self.npc().work_pace;
        let activity = self.activity()?;
        let effort = activity.effort + pace.max(SLOWEST);
        activity.effort = effort.fract();
        Ok(effort as u32)
    }

    /// Finishes once `ticks`' worth has been done. What is over goes toward the next piece.
    pub(super) fn skilled_work(&mut self, ticks: u32, skill: Option<GaugeId>) -> Progress {
        let done = if ticks > 0 { self.exert(skill)? } else { 0 };
        let activity = self.activity()?;
        activity.worked = activity.worked.saturating_add(done);
        activity.worked = activity.worked.checked_sub(ticks).ok_or(Pause::Busy)?;
        Ok(())
    }

    pub(super) fn skilled_work_at_goal(&mut self, ticks: u32) -> Progress {
        let skill = self.goal_skill()?;
        self.skilled_work(ticks, skill)
    }

    /// Puts in one item, and then more for as long as none would be wasted.
    pub(super) fn refill(&mut self, goods: Option<GoodsId>) -> Progress {
        let (rules, spot) = (self.rules, self.binding()?.target.spot().ok_or(Failure::NoTarget)?);
        let reserve = rules.kinds[spot.kind].reserve.as_ref().ok_or(Failure::NoTarget)?;
        let is_at_hand = |actor: &Self, item| {
            actor.npc().pack.count(item) > 0 && goods.is_none_or(|goods| rules.covers(goods, item))
        };
        let item = reserve.items.iter().copied().find(|&(item, _)| is_at_hand(self, item));
        if item.is_none() && !reserve.items.is_empty() {
            return Err(Failure::NotCarried.into());
        }
        self.go_to_target()?;
        self.skilled_work_at_goal(reserve.work)?;
        let (used, amount) =
            (item.map(|(item, _)| (item, 1)), item.map_or(reserve.holds, |(_, amount)| amount) as f32);
        self.scene.world.destroy(Holder::Npc(self.id), &Inventory::from_iter(used), Cause::Consumed);
        self.scene.world.draw_on(spot.object, -amount);
        let has_room = self.scene.world.object(spot.object).is_some_and(|object| object.drawn >= amount);
        if has_room && item.is_some_and(|(item, _)| is_at_hand(self, item)) {
            Err(Pause::Busy)
        } else {
            Ok(())
        }
    }
}

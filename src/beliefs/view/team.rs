//! What an NPC's team has, wants and has claimed. Every teammate always knows this.

use super::NpcView;
use crate::base::Pos;
use crate::rules::{FlagId, GaugeId, GoodsId, QuestionId};
use crate::world::{Claim, Claimed, Mark, Markable, NpcId, ObjectId, PendingStock, StockTarget, Subject};

impl<'a> NpcView<'a> {
    /// The claims on an object that this NPC must respect, in no fixed order.
    pub fn claims_on(&self, object: ObjectId) -> impl Iterator<Item = &'a Claim> + use<'a> {
        let (id, team) = (self.id, self.me.team);
        self.world.state.claims.on(Subject::Object(object)).iter().filter(move |claim| claim.binds(id, team))
    }

    pub fn claimed(&self, what: Claimed) -> u32 {
        self.world.state.claims.against(what, self.id, self.me.team).map(|claim| claim.count).sum()
    }

    /// How many are claimed by teammates whose own lives depend on them. Those claims bind even the desperate.
    pub fn claimed_in_need(&self, what: Claimed, need: GaugeId) -> u32 {
        let claims = self.world.state.claims.against(what, self.id, self.me.team);
        claims
            .filter(|claim| self.world.npc(claim.holder).is_desperate_for(need, self.rules))
            .map(|it| it.count)
            .sum()
    }

    pub fn claimant(&self, what: Claimed) -> Option<NpcId> {
        self.world.state.claims.against(what, self.id, self.me.team).map(|claim| claim.holder).min()
    }

    pub fn claim(&self, what: Claimed, count: u32) -> Claim {
        Claim { holder: self.id, team: self.me.team, what, count }
    }

    /// The mark that its own team has put on something.
    pub fn mark_on(&self, thing: Markable) -> Option<Mark> {
        self.world.mark_on(self.me.team, thing)
    }

    pub fn marked_tiles(&self) -> impl Iterator<Item = (Pos, Mark)> + use<'a> {
        self.world.state.teams[self.me.team].marked_tiles.iter().map(|(&at, &mark)| (at, mark))
    }

    pub fn is_asked(&self, question: QuestionId) -> bool {
        self.world.state.pending.question(question).is_some()
    }

    /// The ticks until an incident begins, if the team has been warned of it.
    pub fn ticks_until(&self, incident: crate::rules::IncidentId) -> Option<u32> {
        let (name, definition) = (&self.rules.names.incidents[incident], &self.rules.incidents[incident]);
        let upcoming = self.world.state.story.coming.iter().find(|it| it.incident == name)?;
        (definition.warning.is_some() || definition.deadline.is_some()).then(|| upcoming.due.since(self.now))
    }

    pub fn enemy_approach(&self) -> Option<Pos> {
        self.world.enemy_approach()
    }

    pub fn team_flag(&self, flag: FlagId) -> f32 {
        self.world.state.teams[self.me.team].flags.get(flag)
    }

    pub fn stock_targets(&self) -> &'a [StockTarget] {
        &self.world.state.teams[self.me.team].targets
    }

    pub fn stock(&self, goods: GoodsId) -> i64 {
        self.world.index.owned(self.me.team, goods, self.rules)
    }

    /// How many more the team wants, counting those in hand and on their way.
    pub fn shortfall(&self, goods: GoodsId) -> u32 {
        let wanted = self.world.state.teams[self.me.team].target_of(goods);
        let PendingStock { gain, spend, .. } = self.pending(goods);
        (i64::from(wanted) - (self.stock(goods) + gain - spend).max(0)).max(0) as u32
    }

    /// How many more the team's sites lack than it has or is getting.
    pub fn site_deficit(&self, goods: GoodsId) -> u32 {
        (self.lacked_by_sites(goods) - self.stock(goods) - self.pending(goods).gain).clamp(0, u32::MAX.into())
            as u32
    }

    pub fn lacked_by_sites(&self, goods: GoodsId) -> i64 {
        self.world
            .index
            .lacking(self.me.team)
            .find(|&(wanted, _)| wanted == goods)
            .map_or(0, |(_, count)| count)
    }

    /// How many of what the team owns are about to go into recipes for its stock targets.
    pub fn being_used_up(&self, goods: GoodsId) -> i64 {
        self.pending(goods).used
    }

    fn pending(&self, goods: GoodsId) -> PendingStock {
        self.world.state.claims.pending(self.me.team, self.rules.items_of(goods), Some(self.id))
    }

    /// The goods that the team's sites lack.
    pub fn wanted_by_sites(&self) -> impl Iterator<Item = GoodsId> + use<'a> {
        self.world.index.lacking(self.me.team).map(|(goods, _)| goods)
    }
}

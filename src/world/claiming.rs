//! The only ways to change the claims ledger. They keep the board true.

use smallvec::SmallVec;

use super::{Claim, Claimed, NpcId, ObjectId, TeamId, World};

impl World {
    /// Marks the stock targets that are met, or will be by what is on its way.
    pub fn note_met_targets(&mut self, team: TeamId) {
        for target in self.state.teams[team].targets.iter_mut().filter(|target| !target.was_met) {
            let pending = self.state.claims.pending(team, self.rules.items_of(target.goods), None);
            let expected = self.index.owned(team, target.goods, &self.rules) + pending.gain - pending.spend;
            target.was_met = expected >= i64::from(target.count);
        }
    }

    /// All or nothing: if any part is taken, says by whom, and grants none.
    pub fn grant(&mut self, wanted: &[Claim]) -> Result<(), NpcId> {
        self.state.claims.grant(wanted)?;
        wanted.iter().filter_map(|claim| claim.what.object()).for_each(|id| self.repost(id));
        Ok(())
    }

    /// Strikes off up to `count` of a claim, as it is fulfilled.
    pub fn settle(&mut self, npc: NpcId, what: Claimed, count: u32) {
        self.state.claims.settle(npc, what, count);
        what.object().into_iter().for_each(|id| self.repost(id));
    }

    /// Gives up an NPC's claims on an object that it is about to do away with, so that its own plan goes on.
    pub fn let_go(&mut self, npc: NpcId, object: ObjectId) {
        let held = self.state.claims.held_by(npc).iter().filter(|claim| claim.what.object() == Some(object));
        Vec::from_iter(held.copied()).into_iter().for_each(|claim| self.settle(npc, claim.what, claim.count));
    }

    /// Gives up all of an NPC's claims for those of its new plan, which may be refused.
    pub fn exchange_claims(&mut self, npc: NpcId, wanted: &[Claim]) -> Result<(), NpcId> {
        self.release(npc);
        self.grant(wanted)
    }

    pub(super) fn release(&mut self, npc: NpcId) {
        let held = self.state.claims.held_by(npc).iter().filter_map(|claim| claim.what.object());
        let objects = SmallVec::<[ObjectId; 8]>::from_iter(held);
        self.state.claims.release(npc);
        objects.into_iter().for_each(|id| self.repost(id));
    }

    pub(super) fn repost(&mut self, id: ObjectId) {
        self.board.repost(id, &self.state, &self.rules);
    }
}

//! Weighing a director's advice. It was given some time ago, so it is followed only as far as it
//! still makes sense, and never against anything urgent.

use super::deliberation::Deliberation;
use crate::base::{Pos, STRAIGHT};
use crate::beliefs::{NpcView, ObjectQuery, Search};
use crate::rules::GoalId;
use crate::utility::{Standing, Tier};

/// A director picks among this many of the best goals.
pub const SHORTLIST: usize = 5;
/// Anything closer is found without being pointed at.
const NEARBY: u32 = 16 * STRAIGHT;

impl Deliberation {
    /// After the chances are settled: gives the whole of them to the advised candidate, if it is still among the best.
    pub(super) fn heed_advice(&mut self) {
        self.advised = None;
        let Some((goal, at)) = self.advice.filter(|_| !self.is_reconsidering()) else { return };
        let top_tier = self.entries.iter().filter(|entry| entry.is_ranked()).map(|entry| entry.tier).max();
        if top_tier != Some(Tier::Normal)
            || !self.ranking().iter().take(SHORTLIST).any(|&ranked| ranked == goal)
        {
            return;
        }
        let is_advised = |&index: &usize| {
            let (candidate, entry) = (&self.candidates[index], &self.entries[index]);
            let is_there = at
                .map_or(entry.standing != Standing::Represented, |at| candidate.aim.target.at() == Some(at));
            candidate.goal == goal && is_there && entry.is_ranked() && entry.tier == Tier::Normal
        };
        self.advised = (0..self.candidates.len()).find(is_advised);
        let Some(advised) = self.advised else { return };
        for (index, entry) in self.entries.iter_mut().enumerate() {
            entry.chance = f32::from(index == advised);
            entry.standing = match entry.standing {
                _ if index == advised => Standing::InDraw,
                _ if entry.is_ranked() && self.candidates[index].goal == goal => Standing::Represented,
                Standing::InDraw | Standing::Outscored => Standing::PassedOver,
                standing => standing,
            };
        }
    }
}

/// The closest few known places that make an offer and are not nearby.
pub fn distant_places(view: &NpcView, offer: GoalId) -> Vec<Pos> {
    let Some(kind) = view.rules.offered_by(offer) else { return Vec::new() };
    let is_distant = |at: Pos| at.distance(view.me.at) > NEARBY;
    let mut search = Search { within: u32::MAX, ..Search::new(view, offer) };
    search.find(ObjectQuery::Kind(kind), view.me.at, 2, |known| {
        Some(known.spot.area.at).filter(|&at| is_distant(at)).ok_or(crate::beliefs::Reason::KnowsNone)
    })
}

/// The goals of the NPC's active roles, and every offer.
pub fn goals_held(view: &NpcView) -> Vec<GoalId> {
    super::roles::active_goals(view).into_iter().map(|(goal, _)| goal).collect()
}

//! Drawing a candidate without searching for them all.
//!
//! Looking for a goal's targets is most of what a decision costs, and most goals lose. So a goal enters the draw with
//! the most that it could score, and is searched only if the draw lands on it. It then keeps its win with a chance
//! of its real score over that bound, and otherwise the draw is held again. This is rejection sampling, and it gives
//! each goal the chance that it would have had if all had been scored first. After a lost claim, the goals that are
//! still to be searched see the claims that have been granted since.

use super::deliberation::Unsearched;
use super::{Deliberation, Prepared, prepare, prepare_as_advised};
use crate::beliefs::{NpcView, Reason};
use crate::rules::Interrupt;
use crate::utility::{Entry, Method, Selector, Tier};

/// A candidate that has been drawn and has a plan. Nothing has been claimed yet.
pub struct Proposal {
    pub picked: usize,
    pub prepared: Prepared,
    /// The score that a challenger of its own tier will have to beat. Where there can be none, it is the pick's own.
    pub best_in_draw: f32,
    /// For a decision that is watched, the draw in full.
    pub trace: Option<Box<Deliberation>>,
}

impl Deliberation {
    /// Whether a goal's chance can turn on its rank or on its poorer targets, which no bound can stand in for.
    pub(super) fn needs_every_score(&self) -> bool {
        let is_simple = matches!(self.selector.method, Method::Weighted | Method::Best)
            && self.long_shot == 0.0
            && self.advice.is_none();
        self.draws_among_targets || !is_simple && !self.is_reconsidering()
    }

    /// Draws until it has a candidate with a plan, or none is left.
    pub fn propose(&mut self, view: &NpcView) -> Option<Proposal> {
        loop {
            let picked = self.pick(view)?;
            match self.refuse_if_cut_short(picked, view).and_then(|()| self.plan(picked, view)) {
                Ok(prepared) if self.loses_for_errand(picked, &prepared, view) => {}
                Ok(_) if self.rescore_needs_for_finish(picked, view) => {}
                Ok(prepared) => {
                    let best_in_draw = self.best_rival(picked, view);
                    return Some(Proposal {
                        picked,
                        prepared,
                        best_in_draw,
                        trace: self.trace(view).map(Box::new),
                    });
                }
                Err(reason) => self.withdraw(picked, reason, view),
            }
        }
    }

    /// A pick whose plan lowers its score is thrown back as one with too high a bound is.
    fn loses_for_errand(&mut self, picked: usize, prepared: &Prepared, view: &NpcView) -> bool {
        let Some(kept) = self.rescore_for_errand(picked, prepared, view) else { return false };
        // Its lower score may have put it behind another of the goal's targets, or among the long shots.
        self.settle();
        self.entries[picked].chance == 0.0 || self.dice.fraction() >= kept
    }

    /// Plans a candidate, in the way that the director has advised if that works.
    pub fn plan(&mut self, index: usize, view: &NpcView) -> Result<Prepared, Reason> {
        let (goal, aim) = (self.candidates[index].goal, &self.candidates[index].aim);
        let is_urgent = self.entries[index].tier == Tier::Urgent;
        let advised = (!is_urgent).then(|| prepare_as_advised(view, goal, aim)).flatten();
        self.follows_plan = advised.is_some();
        advised.map_or_else(|| prepare(view, goal, aim), Ok)
    }

    /// The candidate to try next.
    fn pick(&mut self, view: &NpcView) -> Option<usize> {
        loop {
            // For the length of one draw, the bounds stand among the real entries.
            let searched = self.entries.len();
            self.entries.extend(self.unsearched.iter().map(|it| it.at_best));
            let method = self.settle();
            self.heed_advice();
            let is_open = self.entries.iter().filter(|entry| entry.chance > 0.0).count() > 1;
            let drawn = Selector::draw(&self.entries, if is_open { self.dice.fraction() } else { 0.0 });
            self.entries.truncate(searched);
            let Some(place) = drawn?.checked_sub(searched) else { return drawn };

            let Unsearched { goal, at_best, .. } = self.unsearched[place];
            self.search(view, goal);
            let best = self.selector.best_of(&self.entries, at_best.group);
            // A roll that falls in the share by which the bound was too high is thrown back.
            if let Some(best) = best.filter(|&best| self.entries[best].tier == at_best.tier)
                && method == Method::Weighted
                && self.dice.fraction() >= 1.0 - self.entries[best].score / at_best.score
            {
                return Some(best);
            }
        }
    }

    /// The dice are rolled only for an NPC that is free: one that is looking up from an activity takes the best that
    /// is worth switching for.
    pub(super) fn selector_in_force(&self) -> Selector {
        let is_urgent = |entry: &Entry| entry.tier == Tier::Urgent && self.selector.admits(entry);
        let takes_best = self.is_reconsidering() || self.is_firm && self.entries.iter().any(is_urgent);
        Selector { method: if takes_best { Method::Best } else { self.selector.method }, ..self.selector }
    }

    /// Gives each candidate its standing and its chance, and says by which method.
    pub(super) fn settle(&mut self) -> Method {
        let selector = self.selector_in_force();
        selector.settle(&mut self.entries);
        if self.long_shot > 0.0 {
            Selector::drop_long_shots(&mut self.entries, self.long_shot);
        }
        if self.draws_among_targets {
            selector.share_within_groups(&mut self.entries);
        }
        selector.method
    }

    /// The best score in the draw that `picked` won. If something of its own tier could displace it, this searches
    /// every goal that could have scored more.
    fn best_rival(&mut self, picked: usize, view: &NpcView) -> f32 {
        let Entry { tier, score, .. } = self.entries[picked];
        let interrupt = view.rules.goals[self.candidates[picked].goal].pacing.interrupt;
        if interrupt != Interrupt::Better && tier != Tier::Urgent {
            return score;
        }
        loop {
            let rivals = self.entries.iter().filter(|it| it.tier == tier && self.selector.admits(it));
            let best = rivals.fold(score, |best, it| best.max(it.score));
            let better =
                self.unsearched.iter().filter(|it| it.at_best.tier == tier && it.at_best.score > best);
            match better.max_by(|a, b| a.at_best.score.total_cmp(&b.at_best.score)) {
                Some(next) => self.search(view, next.goal),
                None => return best,
            }
        }
    }

    /// For a decision that is watched: a copy in which every goal has been searched, and has its chance. Only what
    /// was drawn has been planned, so the others are not marked down for an errand.
    pub fn trace(&self, view: &NpcView) -> Option<Self> {
        let mut trace = self.notes.is_some().then(|| self.clone())?;
        trace.search_all(view);
        trace.settle();
        trace.heed_advice();
        Some(trace)
    }
}

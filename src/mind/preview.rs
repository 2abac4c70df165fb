//! How an NPC would rank things if it were free to choose now. No dice are rolled, and nothing is claimed.

use super::deliberation::Candidate;
use super::{Deliberation, prepare};
use crate::beliefs::{NpcView, Reason};
use crate::rules::GoalId;
use crate::utility::{Method, Selector};

impl Deliberation {
    /// Unlike a decision, this plans every candidate, so none shows a chance that it could not take.
    pub fn preview(view: &NpcView, keep_notes: bool) -> Self {
        let mut preview = Self::afresh(view, keep_notes);
        preview.leader(view);
        for index in 0..preview.candidates.len() {
            if let Err(reason) = preview.try_out(index, view) {
                preview.fail(index, reason, view);
            }
        }
        preview.settle();
        preview.heed_advice();
        preview
    }

    /// The goal at the top of [`Self::preview`], found without planning the rest.
    pub fn favourite(view: &NpcView) -> Option<GoalId> {
        let mut preview = Self::afresh(view, false);
        preview.leader(view).map(|index| preview.candidates[index].goal)
    }

    fn leader(&mut self, view: &NpcView) -> Option<usize> {
        loop {
            Selector { method: Method::Best, ..self.selector }.settle(&mut self.entries);
            let first = Selector::draw(&self.entries, 0.0)?;
            match self.try_out(first, view) {
                Err(reason) => self.fail(first, reason, view),
                Ok(true) => {}
                Ok(false) if self.rescore_needs_for_finish(first, view) => {}
                Ok(false) => return Some(first),
            }
        }
    }

    /// Plans a candidate, and says whether its plan has lowered its standing.
    fn try_out(&mut self, index: usize, view: &NpcView) -> Result<bool, Reason> {
        let Candidate { goal, aim, withdrawn: None, .. } = self.candidates[index] else { return Ok(false) };
        // A load that is on its way somewhere would otherwise top the ranking as a leftover.
        let is_busy = view.me.goal().is_some_and(|current| current != goal);
        if is_busy && crate::jobs::of_goal(&view.rules.goals[goal]).is_some_and(|job| job.empties_pack()) {
            return Err(Reason::LoadInUse);
        }
        if self.entries[index].base == 0.0 {
            return Ok(false);
        }
        let prepared = prepare(view, goal, &aim)?;
        self.refuse_if_cut_short(index, view)?;
        Ok(self.rescore_for_errand(index, &prepared, view).is_some())
    }
}

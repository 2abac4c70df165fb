//! Going back. The present is left as it is, and a second simulation runs the history again.

use super::Game;
use crate::base::Tick;
use crate::sim::Rerun;
use crate::view::{Journal, Pace, affordable_ticks};

/// The player is never warned of a rerun that is shorter than this, which is more than the usual gap between
/// checkpoints.
const LONG_RERUN: u32 = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Seek {
    By(i32),
    To(Tick),
    PreviousDecision,
    NextDecision,
    Present,
}

pub struct Past {
    pub rerun: Rerun,
    pub journal: Journal,
    /// The tick that the player wants to see, which the rerun may still be on its way to.
    pub target: Tick,
    search: Option<DecisionSearch>,
}

/// A seek to a decision. Its tick is known only by rerunning to a nearby moment, so it takes several moves.
#[derive(Clone, Copy)]
enum DecisionSearch {
    LatestDecision,
    DecisionAfter(Tick),
}

impl Game {
    pub(super) fn is_seeking(&self) -> bool {
        self.past.as_ref().is_some_and(|past| past.rerun.sim.now() < past.target)
    }

    pub(super) fn seek(&mut self, seek: Seek) {
        let (now, earliest) = (self.present.now(), self.present.history().start().max(Tick(1)));
        let from = self.past.as_ref().map_or(now, |past| past.target);
        let (wanted, search) = match seek {
            Seek::By(ticks) => (Tick(from.0.saturating_add_signed(ticks)), None),
            Seek::To(tick) => (tick, None),
            Seek::PreviousDecision | Seek::NextDecision
                if self.past.as_ref().is_some_and(|past| past.search.is_some()) =>
            {
                return;
            }
            Seek::PreviousDecision => (Tick(from.0.saturating_sub(1)), Some(DecisionSearch::LatestDecision)),
            Seek::NextDecision => (from + 1, Some(DecisionSearch::DecisionAfter(from))),
            Seek::Present => (now, None),
        };
        self.pace = Pace::Paused;
        if wanted < earliest && from <= earliest {
            self.complain(format!("The history begins here, on {earliest}."));
        }
        self.start_seeking(wanted, search);
    }

    fn start_seeking(&mut self, wanted: Tick, search: Option<DecisionSearch>) {
        if let Err(cause) = self.go_to(wanted.max(self.present.history().start()).max(Tick(1))) {
            self.give_up_past(&cause);
        }
        if let Some(past) = &mut self.past {
            past.search = search;
        }
        self.follow_selected();
        self.arrive();
    }

    /// On reaching the target, goes on with the search if there is one.
    fn arrive(&mut self) {
        let Some(past) = self.past.as_mut().filter(|past| past.rerun.sim.now() >= past.target) else {
            return;
        };
        let (now, npc) = (
            past.target,
            self.view_request.selected.and_then(|id| past.rerun.sim.world().state.npcs.get(id)),
        );
        let decided = npc.and_then(|npc| npc.decided);
        match past.search.take() {
            Some(DecisionSearch::LatestDecision) => self.start_seeking(decided.unwrap_or(now), None),
            Some(DecisionSearch::DecisionAfter(tick))
                if decided <= Some(tick) && now + 1 < self.present.now() =>
            {
                (past.target, past.search) = (now + 1, Some(DecisionSearch::DecisionAfter(tick)))
            }
            Some(DecisionSearch::DecisionAfter(tick)) if decided <= Some(tick) => {
                self.start_seeking(now + 1, None)
            }
            Some(DecisionSearch::DecisionAfter(_)) | None => self.follow_selected(),
        }
    }

    fn go_to(&mut self, target: Tick) -> Result<(), String> {
        let shortcut = self.present.checkpoint_before(target);
        match &mut self.past {
            _ if target >= self.present.now() => self.past = None,
            Some(past) if (shortcut..=target).contains(&past.rerun.sim.now()) => past.target = target,
            past => {
                let mut rerun = self.present.rewind(target, past.as_ref().map(|past| &past.rerun.sim))?;
                rerun.sim.keep_checkpoints();
                rerun.sim.take_events();
                let (from, affordable) = (rerun.sim.now(), affordable_ticks(&rerun.sim).max(LONG_RERUN));
                *past =
                    Some(Past { journal: self.journal.until(rerun.sim.now()), rerun, target, search: None });
                if target.since(from) > affordable {
                    self.tell(format!(
                        "The history has nothing nearer than {from}, so {} ticks must be run again. <back> gives up.",
                        target.since(from)
                    ));
                }
            }
        }
        Ok(())
    }

    pub(super) fn step_past(&mut self) {
        match self.past.as_mut().map(|past| past.rerun.step()) {
            Some(Err(cause)) => self.give_up_past(&cause),
            _ => {
                self.note_events();
                self.arrive();
            }
        }
    }

    /// Lets time run in the past, until that catches up with the present.
    pub(super) fn play_back(&mut self) {
        let Some(past) = &mut self.past else { return };
        past.target = past.target + 1;
        if past.target >= self.present.now() {
            (self.past, self.pace) = (None, Pace::Paused);
            return self.tell("This is the present again.".to_owned());
        }
        match past.rerun.step() {
            Ok(()) => self.record(),
            Err(cause) => self.give_up_past(&cause),
        }
    }

    fn give_up_past(&mut self, cause: &str) {
        (self.past, self.pace) = (None, Pace::Paused);
        self.complain(format!("The past cannot be run again: {cause}."));
    }

    /// Makes the past that is shown the present. The abandoned future is saved first, so a mistake loses
    /// nothing.
    pub(super) fn branch(&mut self) {
        if self.past.is_none() || self.is_seeking() {
            return self.complain(
                "First go back to the moment to play on from, with <step_back> or <timeline>.".to_owned(),
            );
        }
        let kept = match self.save_branch() {
            Ok(name) => name,
            Err(error) => {
                return self.complain(format!("Not branched, as the present would be lost. {error}"));
            }
        };
        let Some(past) = self.past.take() else { return };
        (self.present, self.journal, self.pace) = (past.rerun.sim, past.journal, Pace::Paused);
        self.undos.clear();
        self.inquirer = Default::default();
        self.viewer.audit.watch(self.present.scene(), &[]);
        self.viewer.timeline.forget_after(self.present.now());
        (self.viewer.findings, self.viewer.list_cache, self.viewer.tokens) = Default::default();
        self.director.iter_mut().for_each(crate::director::Director::start_afresh);
        self.follow_selected();
        self.tell(format!("Playing on from {}. The other branch is saved as {kept}.", self.present.now()));
        self.catch_up_with_files();
    }
}

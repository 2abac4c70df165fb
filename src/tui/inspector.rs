//! The inspector's state, and what keys do while it is open.

use super::actions::stepped;
use super::app::App;
pub use super::keys::View;
use super::keys::{Action, Context};
use crate::game::{Request, Turn};
use crate::inspect::{Candidate, EVENT_FIELDS, Explanation, Flip, Trigger};
use crate::rules::Group;
use crate::view::{Detail, Layer};

/// A turn with Shift is this share of a notch.
const FINE: f32 = 0.2;

#[derive(Clone, Copy, Debug, Default)]
pub struct Inspector {
    pub view: View,
    pub shows_decision: bool,
    /// Whether the arrows move in the view, rather than among the goals.
    pub is_in_view: bool,
    /// The highlighted row of the view, or in `Why`, how far it has scrolled.
    pub row: usize,
    /// Which of the goal's scored targets is opened.
    pub target: usize,
    pub group: Option<Group>,
}

impl Inspector {
    pub fn context(self) -> Context {
        match self.view {
            View::Why => Context::Why,
            View::WhatIf => Context::WhatIf,
            View::Tune => Context::Tuning,
            View::Breakpoints => Context::Breakpoints,
        }
    }

    pub fn detail(self) -> Detail {
        match self.view {
            View::WhatIf => Detail::Flips { decided: self.shows_decision },
            View::Tune => Detail::Tunables,
            View::Why | View::Breakpoints => Detail::None,
        }
    }
}

impl App {
    pub fn is_showing_decision(&self) -> bool {
        self.inspector.map_or(self.shows_decision, |inspector| inspector.shows_decision)
    }

    pub fn explanation(&self) -> Option<&Explanation> {
        self.profile().and_then(|profile| {
            if self.is_showing_decision() { &profile.decision } else { &profile.live }.as_ref()
        })
    }

    /// One for each goal: its best target stands for it.
    pub fn candidates(&self) -> Vec<&Candidate> {
        let group = self.inspector.and_then(|inspector| inspector.group).map(Group::name);
        let mut best: Vec<&Candidate> = Vec::new();
        for candidate in self.explanation().into_iter().flat_map(|explanation| &explanation.candidates) {
            if best.iter().all(|other| other.goal != candidate.goal)
                && group.is_none_or(|group| group == candidate.group)
            {
                best.push(candidate);
            }
        }
        best
    }

    /// The highlighted goal's place in [`Self::candidates`]. Until one is picked, that is the chosen or the best.
    pub fn goal_row(&self) -> usize {
        let candidates = self.candidates();
        let picked = candidates.iter().position(|candidate| Some(&candidate.goal) == self.goal.as_ref());
        picked.or_else(|| candidates.iter().position(|candidate| candidate.chosen)).unwrap_or(0)
    }

    pub fn highlighted_goal(&self) -> Option<String> {
        self.candidates().get(self.goal_row()).map(|candidate| candidate.goal.clone()).or(self.goal.clone())
    }

    /// The highlight then stays on that goal, wherever the ranking takes it.
    pub fn highlight_goal(&mut self, row: usize) {
        self.goal = self.candidates().get(row).map(|candidate| candidate.goal.clone());
    }

    pub fn open_inspector(&mut self, shows_decision: bool) {
        if self.selected.is_none() {
            return self.complain("There is no one to inspect in this world.");
        }
        (self.overlay, self.tool, self.anchor) = (None, None, None);
        let has_decided = self.profile().is_none_or(|profile| profile.decision.is_some());
        self.inspector =
            Some(Inspector { shows_decision: shows_decision && has_decided, ..Inspector::default() });
    }

    /// Those toward the highlighted goal, then the rest.
    pub fn flips(&self) -> Vec<&Flip> {
        let flips = self.profile().and_then(|profile| profile.flips.as_ref());
        flips.into_iter().flat_map(|flips| flips.toward.iter().chain(&flips.any).flatten()).collect()
    }

    /// The highlighted goal, any other that has a breakpoint, every condition and every event.
    pub fn triggers(&self) -> Vec<Trigger> {
        let mut triggers: Vec<Trigger> = self.highlighted_goal().map(Trigger::Goal).into_iter().collect();
        for set in self.frame.status.breakpoints.iter().filter(|set| matches!(set.trigger, Trigger::Goal(_)))
        {
            if !triggers.contains(&set.trigger) {
                triggers.push(set.trigger.clone());
            }
        }
        triggers
            .extend(self.frame.rules.names.conditions.all().map(|name| Trigger::Condition(name.to_owned())));
        triggers.extend(EVENT_FIELDS.map(|(name, _)| Trigger::Event(name)));
        triggers
    }

    /// Says whether the action was the inspector's to take.
    pub fn use_inspector(&mut self, mut it: Inspector, action: Action) -> bool {
        match action {
            Action::Back | Action::Inspect => {
                (self.inspector, self.goal) = (None, None);
                return true;
            }
            Action::Layers => {
                (self.goal, self.layer) = (self.highlighted_goal(), Some(Layer::Targets));
                self.inspector = None;
                if let Some(at) = self.profile().map(|profile| profile.at) {
                    self.jump_to(at);
                }
                return true;
            }
            Action::Show(view) => {
                // Tuning moves the ranking, and a past decision cannot move.
                it.shows_decision &= view != View::Tune;
                (it.view, it.row, it.is_in_view, self.goal) =
                    (view, 0, view != View::Why, self.highlighted_goal());
            }
            Action::Focus(_) => it.is_in_view = !it.is_in_view,
            Action::LiveOrDecided if it.view == View::Tune => {
                self.complain("Tuning moves the live scores, so it shows those.")
            }
            Action::LiveOrDecided => it.shows_decision = !it.shows_decision,
            Action::Group => {
                let next = it.group.map_or(0, |group| group as usize + 1);
                it.group = Group::NAMED.get(next).map(|&(_, group)| group);
            }
            Action::Move(0, dy, far) if it.is_in_view => {
                it.row = stepped(it.row, if far { 8 * dy } else { dy }, self.view_length(it.view))
            }
            Action::Move(0, dy, far) => {
                self.highlight_goal(stepped(
                    self.goal_row(),
                    if far { 8 * dy } else { dy },
                    self.candidates().len(),
                ));
                (it.target, it.row) = (0, if it.view == View::Tune { it.row } else { 0 });
            }
            Action::Move(dx, _, fine) if it.view == View::Tune && it.is_in_view => {
                let (goal, notches) = (self.highlighted_goal(), dx as f32 * if fine { FINE } else { 1.0 });
                if let Some(npc) = self.selected {
                    self.request(Request::Turn(Turn { npc, goal, tunable: it.row, notches }));
                }
            }
            Action::Move(dx, ..) if it.view == View::Why => {
                it.target = stepped(it.target, dx, self.scored_targets().len())
            }
            Action::Move(dx, ..) => it.is_in_view = dx > 0,
            Action::Confirm if !it.is_in_view => it.is_in_view = true,
            Action::Confirm if it.view == View::WhatIf => self.apply_flip(&mut it),
            Action::Confirm if it.view == View::Breakpoints => {
                if let Some(trigger) = self.triggers().into_iter().nth(it.row) {
                    self.request(Request::CycleBreakpoint(trigger, self.selected));
                }
            }
            Action::Confirm => {}
            Action::Cancel => self.request(Request::ClearBreakpoints),
            Action::WriteTuning => self.request(Request::WriteTuning),
            Action::UndoTuning => self.request(Request::UndoTuning),
            _ => return false,
        }
        self.inspector = Some(it);
        true
    }

    pub fn view_length(&self, view: View) -> usize {
        match view {
            View::Why => usize::MAX,
            View::WhatIf => self.flips().len(),
            View::Tune => self.profile().map_or(0, |profile| profile.tunables.len()),
            View::Breakpoints => self.triggers().len(),
        }
    }

    /// Of the highlighted goal, the best first.
    pub fn scored_targets(&self) -> Vec<&Candidate> {
        let candidates = self.explanation().zip(self.highlighted_goal()).map(|(it, goal)| it.of_goal(&goal));
        candidates.into_iter().flatten().filter(|candidate| candidate.score.is_some()).collect()
    }

    fn apply_flip(&mut self, it: &mut Inspector) {
        let Some(flip) = self.flips().get(it.row).map(|&flip| flip.clone()) else { return };
        match flip.order {
            _ if it.shows_decision => {
                (it.shows_decision, it.row) = (false, 0);
                self.complain("That choice is made. These are the live flips: pick one to make it so.");
            }
            Some(order) => {
                self.order(order);
                (self.goal, it.view, it.row, it.is_in_view) = (Some(flip.goal), View::Why, 0, false);
            }
            None => self.complain("Only needs and traits can be set. The rest is up to the world."),
        }
    }
}
